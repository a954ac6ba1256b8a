import { serve } from "../../workers/calculator/server.js";

/** The last thing that one of the calculator's tasks shows. */
export async function ask(name, link, input = {}) {
  const sent = [];
  const job = { name, link: { system: "mine", set: {}, view: {}, settings: {}, ...link }, input };
  await serve({ id: 1, job }, (message) => sent.push(message));
  if (sent.at(-1).error) throw new Error(sent.at(-1).error);
  return sent.at(-2).value;
}
