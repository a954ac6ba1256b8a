import type { Scenario } from "../../scenario/scenario.js";
import { hasOdds, judge } from "../targets/judge.js";
import type { Method, Replies, Request } from "./methods.js";
import { type Problem, type Run, setupAt } from "./runs.js";

/** Work that stops to have its requests answered, so that many points can share a round of the workers. */
export type Steps<T = void> = Generator<Request[], T, Replies>;

/**
 * What the costly methods take, in units of a quick exact answer, which is a few milliseconds at
 * most. Work is counted and never timed, so that a search gives the same answer on every machine.
 */
const COSTS = { light: { exact: 3, full: 8 }, heavy: { exact: 60, full: 256 } };
/** A method that costs this much is used on one value at a time, as a hit makes the later ones needless. */
const COSTLY = 8;

/** Shares of the trials. Most misses are plain after the first. */
export const LOOKS: Method[] = [1 / 256, 1 / 64, 1 / 16, 1 / 4];

function methodsFor({ settings }: Pick<Scenario, "settings">, heavy: boolean): Method[] {
  if (settings.engine === "exact") return ["quick exact", "exact", "full"];
  if (settings.engine === "simulate") return [...LOOKS, "full"];
  return heavy
    ? ["quick exact", ...LOOKS, "exact", "full"]
    : ["quick exact", "exact", ...LOOKS, "full"];
}

/** The cheapest method not yet `tried`. A brief look can only settle a close call, so it is no use once the verdict is `sure`. */
export function nextMethod(
  scenario: Pick<Scenario, "settings">,
  heavy: boolean,
  tried: Method[],
  sure: boolean,
): Method {
  return methodsFor(scenario, heavy).find(
    (method) => !tried.includes(method) && !(sure && LOOKS.includes(method)),
  ) as Method;
}

/** Whether more work could change what is made of a run. Only a sure miss may rest on a few trials. */
export function isOpen({ final, judgement }: Run): boolean {
  return !final && (judgement.met || !judgement.sure);
}

export function isHit({ final, judgement }: Run): boolean {
  return final && judgement.met;
}

/** Whether a run's cell has figures to show, if only those of a brief look. */
export function isShown({ cell }: Run): boolean {
  return cell.status !== "ok" || hasOdds(cell);
}

/** Gets odds for one point's runs, by the cheapest method that decides each, and counts what that costs. */
export class Budget {
  spent = 0;
  stopped = false;
  private readonly problem: Problem;
  /** Whether one value can take about a second: its trials are long, or the exact engine has given up once. */
  private heavy: boolean;

  constructor(problem: Problem) {
    this.problem = problem;
    this.heavy = problem.scenario.system.long !== undefined;
  }

  /** Spends all that is left, and from now on takes the quickest way to a figure. */
  stop(): void {
    this.stopped = true;
    this.spent = Infinity;
    this.heavy = true;
  }

  private nextMethod({ methods, judgement }: Run): Method {
    return nextMethod(this.problem.scenario, this.heavy, methods, judgement.sure && !this.stopped);
  }

  private costOf(method: Method): number {
    const costs = COSTS[this.heavy ? "heavy" : "light"];
    if (typeof method === "number") return method * costs.full;
    return method === "quick exact" ? 1 : costs[method];
  }

  private *advance(runs: Run[]): Steps {
    const { problem } = this;
    const requests = runs.map((run) => ({
      setup: setupAt(problem, run.first),
      cell: run.cell as Request["cell"],
      method: this.nextMethod(run),
    }));
    const replies = yield requests;
    // A round that was stopped has none.
    if (replies.length === 0) return;
    for (const [index, run] of runs.entries()) {
      const [{ method }, cell] = [requests[index], replies[index]];
      if (method === "exact" && !cell) this.heavy = true;
      this.spent += this.costOf(method);
      run.methods.push(method);
      if (!cell) continue;
      run.cell = cell;
      run.final = !LOOKS.includes(method);
      run.judgement = judge(cell, problem.targets, problem.point.system);
    }
  }

  /** Decides runs, in order as far as the first hit, unless `limit` is spent first. */
  *decide(runs: Run[], limit = Infinity): Steps {
    while (this.spent < limit) {
      const hit = runs.findIndex(isHit);
      const open = runs.slice(0, hit < 0 ? undefined : hit).filter(isOpen);
      if (open.length === 0) return;
      yield* this.advance(
        open.filter((run, i) => i === 0 || this.costOf(this.nextMethod(run)) < COSTLY),
      );
    }
  }

  /** Makes a run's cell fit to print. */
  *finish(run: Run): Steps {
    while (!(this.stopped ? isShown(run) : run.final)) yield* this.advance([run]);
  }
}
