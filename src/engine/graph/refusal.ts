// Why the exact engine gave up, in the rules' own terms.
import { counted, grouped, listed } from "../../words.js";
import { measureNames } from "../chain/turn-runner.js";
import { type Explorer, START } from "./explorer.js";
import { sampleOf } from "./forecast.js";

const MOST_NAMED = 4;
/** This many values of anything are worth naming. */
const MANY = 12;
/** The values are counted over a sample of the states, of up to this many. */
const MOST_LOOKED_AT = 20_000;

/** What trials remember, each with how many values it was seen to have, the most varied first. */
function varietyIn({ chain: { system }, positions, positionOf }: Explorer): [string, number][] {
  const { events, tallies } = measureNames(system);
  const scores = [...events, ...tallies];
  const values = new Map<string, Set<unknown>>();
  const see = (what: string, value: unknown): void =>
    void values.set(what, (values.get(what) ?? new Set()).add(value));
  for (const position of sampleOf(positionOf.slice(START), MOST_LOOKED_AT)) {
    const { state, outcome } = positions.nodes[position];
    if (outcome >= 0) continue;
    if (system.states) for (const [name, value] of system.states.fieldsOf(state)) see(name, value);
    else for (const [field, value] of Object.entries(state)) see(`state.${field}`, String(value));
    const carried = positions.scoresOf(position);
    for (const [index, place] of positions.carried.entries())
      see(`the running total of ${scores[place]}`, carried[index]);
  }
  return [...values]
    .map(([what, seen]): [string, number] => [what, seen.size])
    .sort((a, b) => b[1] - a[1]);
}

export function whyTooMany(explorer: Explorer): string {
  const { hard, widest, positionOf } = explorer;
  if (hard)
    return `${hard.name} has too many ways to fall, for what is read off it. Fewer dice, faces or readings would have fewer`;
  const variety = varietyIn(explorer);
  const fields = variety
    .filter(([, values], index) => values > (index === 0 ? 1 : 2))
    .slice(0, MOST_NAMED);
  const each = fields.map(
    ([what, values], index) => `${grouped(values)}${index === 0 ? " values" : ""} of ${what}`,
  );
  const wide =
    widest.experiment && `${widest.experiment.name} has ${counted(widest.width, "result")}`;
  if (positionOf.length < MANY || fields.length === 0)
    return wide
      ? `${wide}, and the rolls that are made together multiply. Fewer or smaller dice would have fewer`
      : "a trial goes on for too long. Fewer passes of its loops would have fewer states";
  const others = variety.filter(([, values]) => values > 1).length - fields.length;
  const causes = listed([...each, ...(others > 0 ? [counted(others, "more thing")] : [])]);
  const rolls = widest.width >= 10 * MANY ? `, and ${wide}` : "";
  return `a trial must tell apart at least ${causes}${rolls}. A narrower range for ${fields.length > 1 ? "any of these" : "that"} would leave fewer states`;
}
