// Why the exact engine gave up, in the rules' own terms.
import type { Experiment } from "../dice/experiments/experiment.js";
import type { System } from "../systems/definition.js";
import { counted, grouped, listed } from "../words.js";
import type { Position, Positions } from "./positions.js";

/** What the exact engine had in hand when it passed its limit. */
export interface Crowding {
  live: Position[];
  turn: number;
  /** The experiment with the most results so far, and how many it has. */
  widest: Experiment | undefined;
  width: number;
}

const MOST_NAMED = 3;
/** So many values of anything are worth naming. */
const MANY = 12;

/** How many values each field of the state has among some positions, and each tally that they carry. */
function varietyIn(
  system: System,
  live: Position[],
  positions: Positions,
  scoreNames: string[],
): [what: string, values: number][] {
  const values = new Map<string, Set<unknown>>();
  const see = (what: string, value: unknown): void =>
    void values.set(what, (values.get(what) ?? new Set()).add(value));
  for (const position of live) {
    const { state } = positions.nodes[position];
    if (system.states) for (const [name, value] of system.states.fieldsOf(state)) see(name, value);
    else for (const [field, value] of Object.entries(state)) see(`state.${field}`, String(value));
    const scores = positions.scoresOf(position);
    for (const [index, place] of positions.carried.entries())
      see(`the running total of ${scoreNames[place]}`, scores[index]);
  }
  return [...values]
    .map(([what, seen]): [string, number] => [what, seen.size])
    .sort((a, b) => b[1] - a[1]);
}

export function whatMultiplied(
  system: System,
  { live, turn, widest, width }: Crowding,
  positions: Positions,
  scoreNames: string[],
): string {
  const variety = varietyIn(system, live, positions, scoreNames);
  const fields = variety
    .filter(([, values], index) => values > (index === 0 ? 1 : 2))
    .slice(0, MOST_NAMED);
  const causes = [];
  if (live.length >= MANY) {
    const each = fields.map(
      ([what, values], index) => `${what} has ${grouped(values)}${index === 0 ? " values" : ""}`,
    );
    causes.push(
      `after ${counted(turn, "turn")} a trial can be in ${grouped(live.length)} states, as ${listed(each)}`,
    );
  }
  if (widest && (width >= MANY || causes.length === 0)) {
    const again = live.length < MANY && turn < MANY ? ", and a turn's rolls multiply" : "";
    causes.push(`${widest.name} has ${counted(width, "result")}${again}`);
  }
  if (live.length < MANY && turn >= MANY)
    causes.push(`a trial is still going after ${grouped(turn)} turns`);
  return causes.join("; ") || "a trial has too many turns";
}

export function tooHard({ name }: Experiment): string {
  return `${name} has too many ways to fall, for what is read off it: fewer dice, faces or readings would have fewer`;
}
