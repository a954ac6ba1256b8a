import { InputError } from "../../errors.js";
import type { Invocation } from "../request.js";
import { runCommand } from "./run.js";

/** A roll is a subject like any other, so this is `run` with that subject. */
export async function rollCommand(invocation: Invocation): Promise<void> {
  try {
    await runCommand({ ...invocation, args: ["roll", ...invocation.args] });
  } catch (error) {
    if (!(error instanceof InputError && error.message.includes("needs a value for"))) throw error;
    throw new InputError(`${error.message}. Each name is a flag, as in --${error.parameter} 3`);
  }
}
