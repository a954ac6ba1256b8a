// The exact odds of many circles of one leader, found together. A circle that loses a helper becomes a
// smaller circle, so they have most of their states in common. `explore.ts` finds one graph for them all,
// and `backward.ts` works from its outcomes back to every circle's start, keeping the values of `columns.ts`.
import { InputError, RunError } from "../../errors.js";
import type { Range, System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import type { SeatedCircle } from "../../systems/shared-rules.js";
import { read, type Situation, situationOf } from "../../systems/situation.js";
import { isTrusted } from "../../systems/trust.js";
import { isAccurate, ROUNDING, type Totals } from "../bounds.js";
import { measureNames } from "../chain/turn-runner.js";
import { TOO_MANY } from "../graph/graph.js";
import { MOST_STATES } from "../graph/limits.js";
import { beat } from "../heartbeat.js";
import { placeOf } from "../scorecard.js";
import { Backward } from "./backward.js";
import { Columns } from "./columns.js";
import { type CircleGraph, exploreCircles } from "./explore.js";

/** A state here takes so many times less work than one of the ordinary exact engine, whose limits these are. */
const CHEAPER = 4;
/** For each state of the limit: how many values may be kept at once, and how many may be read along edges in all. */
const KEPT_A_STATE = 12;
const WORK_A_STATE = 500;

/** The least and the most that a tally can be at any point of a trial: all its losses, and all its gains, on the worst path. */
function rangeOfTally(found: CircleGraph, backward: Backward, place: number): Range {
  const { first, end, to, label } = found.graph;
  const amounts = found.scoreLists.map((scores) => scores[place]);
  const values = backward.solve([], 2, (node, totals, at) => {
    let losses = 0;
    let gains = 0;
    for (let edge = first[node]; edge < end[node]; edge++) {
      const amount = amounts[label[edge]];
      losses = Math.max(losses, totals[2 * to[edge]] + Math.max(0, -amount));
      gains = Math.max(gains, totals[2 * to[edge] + 1] + Math.max(0, amount));
    }
    totals[at] = losses;
    totals[at + 1] = gains;
  });
  const [losses, gains] = [0, 1].map((side) =>
    found.starts.reduce((most, node) => Math.max(most, values[2 * node + side]), 0),
  );
  return [0 - losses, gains];
}

/** The places of the circles, grouped so that the system's formulas over a trial's end are the same within a group. */
function byFormulas({ endMeasures = [], condition }: System, circles: SeatedCircle[]): number[][] {
  const formulas = condition ? [...endMeasures, condition] : endMeasures;
  const groups = new Map<string, number[]>();
  for (const [place, { p }] of circles.entries()) {
    const key = formulas.map((formula) => formula.inputs(p)).join();
    if (!groups.get(key)?.push(place)) groups.set(key, [place]);
  }
  return [...groups.values()];
}

function solve(
  system: System,
  circles: SeatedCircle[],
  found: CircleGraph,
  limit: number,
): (Totals | undefined)[] {
  const backward = new Backward(found, limit * WORK_A_STATE);
  const ranges = new Map(
    measureNames(system).events.map((name): [string, Range] => [name, [0, 1]]),
  );
  const rangeOf = (score: string): Range => {
    if (!ranges.has(score))
      ranges.set(score, rangeOfTally(found, backward, placeOf(system, score)));
    return ranges.get(score) as Range;
  };
  const all: (Totals | undefined)[] = circles.map(() => undefined);
  for (const group of byFormulas(system, circles)) {
    const columns = new Columns(system, circles[group[0]].p, found.scoreLists, rangeOf);
    const { width } = columns;
    if (width * (found.graph.size + found.scoreLists.length) > limit * KEPT_A_STATE) throw TOO_MANY;
    const values = backward.solve(columns.atEnds(), width, columns.updater(found));
    const rounding = ROUNDING + backward.rounding;
    for (const place of group) {
      const start = found.starts[place] * width;
      const totals = columns.totalsIn(values.subarray(start, start + width), rounding);
      if (totals && isAccurate(totals)) all[place] = totals;
    }
  }
  return all;
}

/** Whether a system is rule text with people, and simple enough for its circles to be solved together. */
export function sharesCircles(system: System): boolean {
  // A plug-in, which is not trusted, may have replaced the turns that the text describes.
  return isTrusted(system) && !!system.states?.shared && !system.play;
}

/** What `work` gives, or nothing if that passes a limit or meets a fault. The ordinary engines can then say which, and whether it matters. */
function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error === TOO_MANY || error instanceof InputError || error instanceof RunError)
      return undefined;
    throw error;
  }
}

function totalsOf(system: System, circles: SeatedCircle[], limit: number): (Totals | undefined)[] {
  const rules = circles.length > 0 && sharesCircles(system) && system.states?.shared?.(circles);
  const size = Math.min(MOST_STATES, CHEAPER * limit);
  return rules ? solve(system, circles, exploreCircles(system, rules, size), size) : [];
}

/** One of a leader's circles, as it is sent to a worker. */
export interface CircleValues extends Pick<SeatedCircle, "seats"> {
  values: Params;
}

export interface SolvedCircle {
  facts: Record<string, number>;
  totals: Totals;
}

/** Solves some circles that have one leader. There is nothing for one that is illegal or unfunded, or that must be computed by itself. */
export function solveCircles(
  system: System,
  circles: CircleValues[],
  limit = MOST_STATES,
): (SolvedCircle | undefined)[] {
  const solved: (SolvedCircle | undefined)[] = circles.map(() => undefined);
  unlessRefused(() => {
    const legal = circles.flatMap(({ seats, values }, place) => {
      if (place % 256 === 0) beat();
      const situation = situationOf(system, values);
      const { illegal, unfunded, facts } = read(situation);
      return illegal || unfunded ? [] : { seats, p: situation.context, facts, place };
    });
    for (const [index, totals] of totalsOf(system, legal, limit).entries())
      if (totals) solved[legal[index].place] = { facts: legal[index].facts, totals };
  });
  return solved;
}

/** A circle by itself keeps its own numbering, and has no more people than a group has bits. */
const OWN_SEATS = Array.from({ length: 31 }, (_, seat) => seat);

/** The totals of one legal circle, if this method can find them within `limit`. */
export function totalsOfCircle({ system, context }: Situation, limit: number): Totals | undefined {
  if (system.unfunded?.(context)) return undefined;
  return unlessRefused(() => totalsOf(system, [{ seats: OWN_SEATS, p: context }], limit)[0]);
}
