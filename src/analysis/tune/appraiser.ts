// Tests changes to the rules against the targets, lazily. A target is a list of checks on cells of
// the sweep, and one sure miss rules a change out. So checks are taken a few at a time, and each
// cell climbs the ladder of methods only as far as its verdict needs.

import type { Evaluator } from "../../engine/evaluator.js";
import { pause } from "../../engine/pause.js";
import type { LegalCell } from "../../result.js";
import { cellOf } from "../../runner/cells.js";
import { type PlannedCell, withGiven } from "../../scenario/plan.js";
import { type SettledCell, settle } from "../../scenario/settle.js";
import { answerAll, Ladder, type Method, type Probe } from "../search/ladder.js";
import { type Check, type CheckResult, runCheck } from "../targets/checks.js";
import { unitOf } from "../targets/limits.js";
import type { Target } from "../targets/parse.js";
import type { RuleChange } from "./changes.js";

/** A change, and as much as is known of it. */
export interface Candidate extends RuleChange {
  /** The cells that have been looked at under it, by their index in the sweep. */
  probes: Map<number, Probe>;
  /** The verdict on each check that has one, and whether more work could change it. */
  verdicts: Map<Check, CheckResult & { final: boolean }>;
}

/** What is known of a candidate on some of the targets. */
export interface Appraisal {
  /** Whether it surely misses one of them. */
  ruledOut: boolean;
  /** Whether every check has its final verdict. */
  settled: boolean;
  /** Whether it is settled, and its figures meet them all. */
  meets: boolean;
  /** Whether it is settled, and still too close to call. */
  tooClose: boolean;
  /**
   * The sum, over the targets, of its worst miss of each. Until it is settled, this is a lower
   * bound.
   */
  distance: number;
}

/** What a miss counts as if its cell is illegal or unfunded: more than any figure can miss by. */
const BARRED_DISTANCE = 1e6;

/** The size of a miss, in units that can be added across targets (see `unitOf`). */
function missOf({ limits }: Target, margin: number): number {
  return Math.min(BARRED_DISTANCE, Math.max(0, -margin) / unitOf(limits));
}

export class Appraiser {
  /** Whether any verdict rests on dice. */
  simulated = false;
  readonly ladder: Ladder;
  private readonly evaluator: Evaluator;
  private readonly points: PlannedCell[];
  private checks: Check[];
  /** The measures that a verdict can need. The rest are discarded, as there may be very many cells. */
  private readonly kept: string[];

  constructor(evaluator: Evaluator, points: PlannedCell[], checks: Check[]) {
    const { system } = evaluator;
    this.evaluator = evaluator;
    this.points = points;
    this.checks = checks;
    const quantities = checks.map(({ target }) => target.quantity);
    const measures = quantities.filter(({ kind }) => kind !== "fact").map(({ name }) => name);
    this.kept = [...new Set([...Object.keys(system.outcomes), ...measures])];
    this.ladder = new Ladder(evaluator);
  }

  /**
   * Reorders the checks so that those which a settled candidate misses worst come first, taking
   * each target in turn. Other candidates tend to miss there too, and so are ruled out sooner.
   */
  orderChecksBy({ verdicts }: Candidate): void {
    const marginOf = (check: Check): number =>
      Math.max(-BARRED_DISTANCE, verdicts.get(check)?.margin ?? 0);
    const seen = new Map<Target, number>();
    const placed = [...this.checks]
      .sort((a, b) => marginOf(a) - marginOf(b))
      .map((check) => {
        const rank = seen.get(check.target) ?? 0;
        seen.set(check.target, rank + 1);
        return { check, rank };
      });
    placed.sort((a, b) => a.rank - b.rank || a.check.points.length - b.check.points.length);
    this.checks = placed.map(({ check }) => check);
  }

  appraise({ verdicts }: Candidate, targets: Target[]): Appraisal {
    const checks = this.checks.filter(({ target }) => targets.includes(target));
    const settled = checks.every((check) => verdicts.get(check)?.final);
    const worst = new Map<Target, number>();
    let [ruledOut, met, sure] = [false, true, true];
    for (const check of checks) {
      const verdict = verdicts.get(check);
      if (!verdict) continue;
      ruledOut ||= verdict.sure && !verdict.met;
      met &&= verdict.met;
      sure &&= verdict.sure;
      const miss = verdict.met
        ? 0
        : missOf(check.target, verdict.final ? verdict.margin : verdict.bestMargin);
      worst.set(check.target, Math.max(miss, worst.get(check.target) ?? 0));
    }
    const distance = [...worst.values()].reduce((sum, miss) => sum + miss, 0);
    return {
      ruledOut,
      settled,
      meets: settled && met,
      tooClose: settled && !ruledOut && !sure,
      distance: Number(distance.toPrecision(distance >= BARRED_DISTANCE ? 15 : 9)),
    };
  }

  /**
   * The method that gave a point its final odds, if one has. To ask again by that method costs
   * nothing, as the evaluator remembers.
   */
  finalMethod({ probes }: Candidate, point: number): Method | undefined {
    const probe = probes.get(point);
    return probe?.final ? probe.tried.at(-1) : undefined;
  }

  private setupAt({ set }: RuleChange, point: number): SettledCell {
    return settle(withGiven(this.points[point], set));
  }

  private probe(candidate: Candidate, point: number): Probe {
    let probe = candidate.probes.get(point);
    if (!probe) {
      const cell = { ...cellOf(this.setupAt(candidate, point)), params: {} };
      probe = { cell, tried: [], final: false };
      candidate.probes.set(point, probe);
    }
    return probe;
  }

  private judge(candidate: Candidate, check: Check): void {
    const probes = check.points.map((point) => this.probe(candidate, point));
    const cells = probes.map(({ cell }) => cell);
    const verdict = runCheck(check, cells, this.evaluator.system);
    if (!verdict) return;
    const needsNoOdds =
      (verdict.barred !== undefined && verdict.sure) || check.target.quantity.kind === "fact";
    const final = needsNoOdds || probes.every((probe) => probe.final);
    candidate.verdicts.set(check, Object.assign(verdict, { final }));
  }

  /**
   * The checks to work on next: new ones, in batches that double; or else the close calls; or else
   * all that are not final.
   */
  private nextChecks({ verdicts }: Candidate, targets: Target[]): Check[] {
    const left = this.checks.filter(
      (check) => targets.includes(check.target) && !verdicts.get(check)?.final,
    );
    const fresh = left.filter((check) => !verdicts.has(check));
    if (fresh.length > 0) return fresh.slice(0, Math.max(1, verdicts.size));
    const close = left.filter((check) => !verdicts.get(check)?.sure);
    return close.length > 0 ? close : left;
  }

  /** Takes each candidate one round nearer to being settled on these targets. */
  async advance(candidates: Candidate[], targets: Target[]): Promise<void> {
    const work = candidates.map((candidate) => this.nextChecks(candidate, targets));
    const asked = candidates.flatMap((candidate, index) => {
      for (const check of work[index]) this.judge(candidate, check);
      const unsettled = work[index].filter((check) => !candidate.verdicts.get(check)?.final);
      const sure = unsettled.every((check) => candidate.verdicts.get(check)?.sure);
      return [...new Set(unsettled.flatMap(({ points }) => points))].flatMap((point) => {
        const probe = this.probe(candidate, point);
        if (probe.final) return [];
        const method = this.ladder.next(probe.tried, sure);
        const setup = this.setupAt(candidate, point);
        return [{ probe, method, setup, cell: probe.cell as LegalCell }];
      });
    });
    if (asked.length === 0) await pause();
    const replies = await answerAll(this.evaluator, asked);
    for (const [index, { probe, method }] of asked.entries()) {
      const cell = replies[index];
      this.ladder.record(probe, method, cell);
      if (!cell) continue;
      this.simulated ||= cell.trials !== undefined;
      if (!cell.unmet)
        cell.measures = Object.fromEntries(
          Object.entries(cell.measures).filter(([name]) => this.kept.includes(name)),
        );
    }
    for (const [index, candidate] of candidates.entries())
      for (const check of work[index]) this.judge(candidate, check);
  }
}
