// A search needs the odds of many situations, but most need only be known well enough to rule them
// out. So it tries the methods in order of cost, and stops as soon as its verdict is sure. With
// simulations of growing size this is sequential testing. `solve`, `tune` and `best` all climb this
// one ladder of methods, and the calculator refines its figures by the same sizes.

import type { CellOdds } from "../../engine/batches.js";
import type { Evaluator, Setup } from "../../engine/evaluator.js";
import { CHEAP_STATES } from "../../engine/graph/limits.js";
import type { Cell, LegalCell } from "../../result.js";
import { withOdds } from "../../runner/cells.js";
import { trialsOf } from "../../settings.js";

/**
 * A way to get a situation's odds.
 * - "quick exact" and "exact": the exact engine, with a low or its usual limit on states. Past that it gives nothing.
 * - A number: a pilot run, which is a short simulation of so many trials.
 * - "full": the scenario's own settings. That is a simulation of all its trials, or with
 *   `--engine exact` an error if there are too many states.
 */
export type Method = "quick exact" | "exact" | number | "full";

/** A situation under test, and what is known of it so far. */
export interface Probe {
  cell: Cell;
  tried: Method[];
  /** Whether more work would leave the cell as it is: it is illegal, exact, or simulated in full. */
  final: boolean;
}

/** The trials of the first pilot run. It is short, as one trial of a user's rules may take any time. */
const FIRST_PILOT = 256;
/** Each pilot run has this many times the trials of the one before. */
export const PILOT_GROWTH = 8;

export function isPilot(method: Method): method is number {
  return typeof method === "number";
}

/** The sizes of the pilot runs that lead up to a simulation of `trials`. None is over half of that. */
export function pilotSizes(trials: number): number[] {
  const sizes: number[] = [];
  for (let size = FIRST_PILOT; 2 * size <= trials; size *= PILOT_GROWTH) sizes.push(size);
  return sizes;
}

/** The order in which one search tries the methods. */
export class Ladder {
  /**
   * Whether one situation may take about a second: its trials are long, or the exact engine has
   * given up once. The pilot runs then come before the full exact engine, and not after it.
   */
  slow: boolean;
  /** The trials of a full simulation, leaving aside any `--precision`. */
  readonly fullTrials: number;
  /** There is always at least one. */
  readonly pilots: number[];
  /** The methods to try in turn on a situation whose odds will be printed. */
  readonly finalMethods: Method[];
  private readonly engine;

  constructor({ system, settings }: Pick<Evaluator, "system" | "settings">) {
    this.slow = system.long !== undefined;
    this.fullTrials = trialsOf({ system, settings: { trials: settings.trials } });
    const sizes = pilotSizes(this.fullTrials);
    this.pilots = sizes.length > 0 ? sizes : [Math.min(FIRST_PILOT, this.fullTrials)];
    this.engine = settings.engine;
    this.finalMethods = settings.engine ? ["full"] : ["exact", "full"];
  }

  private get methods(): Method[] {
    if (this.engine === "exact") return ["quick exact", "exact", "full"];
    if (this.engine === "simulate") return [...this.pilots, "full"];
    return this.slow
      ? ["quick exact", ...this.pilots, "exact", "full"]
      : ["quick exact", "exact", ...this.pilots, "full"];
  }

  /** The cheapest method not yet `tried`. Once the verdict is `sure`, pilot runs have nothing to add. */
  next(tried: Method[], sure: boolean): Method {
    const isUseful = (method: Method): boolean =>
      !tried.includes(method) && !(sure && isPilot(method));
    return this.methods.find(isUseful) as Method;
  }

  /** Updates a probe with the cell that a method gave, or with its having given none. */
  record(probe: Probe, method: Method, cell: LegalCell | undefined): void {
    probe.tried.push(method);
    if (cell) Object.assign(probe, { cell, final: !isPilot(method) });
    else this.slow ||= method === "exact";
  }
}

/** Each situation's odds by one method, where it can give them. `quickStates` is the limit for "quick exact". */
export async function oddsBy(
  evaluator: Evaluator,
  method: Method,
  setups: Setup[],
  quickStates = CHEAP_STATES,
): Promise<(CellOdds | undefined)[]> {
  if (isPilot(method)) return evaluator.pilot(setups, method);
  if (method === "full") return (await evaluator.evaluate(setups)).answers;
  return evaluator.exact(setups, method === "quick exact" ? quickStates : undefined);
}

export interface OddsRequest {
  setup: Setup;
  /** Its cell so far, to which the odds are added in a copy. */
  cell: LegalCell;
  method: Method;
}

/** For each request, its cell with the odds, or nothing if its method could not give them. */
export type Replies = (LegalCell | undefined)[];

/** Answers a round of requests. Those of one method go to the workers together. */
export async function answerAll(evaluator: Evaluator, requests: OddsRequest[]): Promise<Replies> {
  const replies = new Map<OddsRequest, LegalCell>();
  for (const method of new Set(requests.map((request) => request.method))) {
    const asked = requests.filter((request) => request.method === method);
    const setups = asked.map(({ setup }) => setup);
    for (const [index, odds] of (await oddsBy(evaluator, method, setups)).entries()) {
      const { setup, cell } = asked[index];
      if (odds)
        replies.set(asked[index], withOdds(setup.system, { ...cell, trials: undefined }, odds));
    }
  }
  return requests.map((request) => replies.get(request));
}
