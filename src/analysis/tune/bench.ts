// Where changes are put to the targets. Odds are worked out only as a verdict comes to need them.

import type { Evaluator } from "../../engine/evaluator.js";
import { pause } from "../../engine/pause.js";
import type { Cell, LegalCell } from "../../result.js";
import { cellOf } from "../../runner/cells.js";
import { type PlannedCell, withValues } from "../../scenario/plan.js";
import { type SettledCell, settle } from "../../scenario/settle.js";
import { LOOKS, nextMethod } from "../solve/budget.js";
import { answerAll, type Method } from "../solve/methods.js";
import { type Check, type Checked, checked } from "../targets/checks.js";
import { unitOf } from "../targets/limits.js";
import type { Target } from "../targets/parse.js";
import type { Change } from "./changes.js";

/** One point under one change. */
interface Probe {
  cell: Cell;
  /** The methods that have been tried on it. */
  methods: Method[];
  /** Whether more work would leave it as it is: it is exact, or simulated in full. */
  final: boolean;
}

/** A change, and as much as is known of it. */
export interface Candidate extends Change {
  probes: Map<number, Probe>;
  /** For each check that has a verdict: that, and whether it is final. */
  verdicts: Map<Check, Checked & { final: boolean }>;
}

/** What is known of a candidate on some of the targets. */
export interface Standing {
  /** Whether it surely misses one. */
  out: boolean;
  /** Whether every check has its final verdict. */
  settled: boolean;
  /** Whether it is settled, and its figures meet them all. */
  meets: boolean;
  /** Whether it is settled, and still too close to call. */
  open: boolean;
  /** The sum of its worst miss of each target. Until it is settled, the least that this can be. */
  distance: number;
}

/** The distance of a target with an illegal or unfunded cell, which is further off than any figure. */
const BARRED = 1e6;

/** Chances are set against each other in points, and other figures as a share of their target. */
function missOf({ limits }: Target, margin: number): number {
  return Math.min(BARRED, Math.max(0, -margin) / unitOf(limits));
}

export class Bench {
  /** Whether any verdict rests on dice. */
  simulated = false;
  private readonly evaluator: Evaluator;
  private readonly points: PlannedCell[];
  private checks: Check[];
  /** The measures that a verdict can need. The rest are not kept, as there may be very many cells. */
  private readonly kept: string[];
  private heavy: boolean;

  constructor(evaluator: Evaluator, points: PlannedCell[], checks: Check[]) {
    const { system } = evaluator;
    this.evaluator = evaluator;
    this.points = points;
    this.checks = checks;
    const quantities = checks.map(({ target }) => target.quantity);
    const measures = quantities.filter(({ kind }) => kind !== "fact").map(({ name }) => name);
    this.kept = [...new Set([...Object.keys(system.outcomes), ...measures])];
    this.heavy = system.long !== undefined;
  }

  /** Whether one cell can take about a second. */
  get slow(): boolean {
    return this.heavy;
  }

  /** Puts first the checks that a settled candidate misses worst, of each target in turn: others tend to miss there too. */
  learnFrom({ verdicts }: Candidate): void {
    const marginOf = (check: Check): number => Math.max(-BARRED, verdicts.get(check)?.margin ?? 0);
    const seen = new Map<Target, number>();
    const placed = [...this.checks]
      .sort((a, b) => marginOf(a) - marginOf(b))
      .map((check) => {
        const turn = seen.get(check.target) ?? 0;
        seen.set(check.target, turn + 1);
        return { check, turn };
      });
    placed.sort((a, b) => a.turn - b.turn || a.check.points.length - b.check.points.length);
    this.checks = placed.map(({ check }) => check);
  }

  standing({ verdicts }: Candidate, targets: Target[]): Standing {
    const checks = this.checks.filter(({ target }) => targets.includes(target));
    const settled = checks.every((check) => verdicts.get(check)?.final);
    const worst = new Map<Target, number>();
    let [out, met, sure] = [false, true, true];
    for (const check of checks) {
      const verdict = verdicts.get(check);
      if (!verdict) continue;
      out ||= verdict.sure && !verdict.met;
      met &&= verdict.met;
      sure &&= verdict.sure;
      const miss = verdict.met
        ? 0
        : missOf(check.target, verdict.final ? verdict.margin : verdict.best);
      worst.set(check.target, Math.max(miss, worst.get(check.target) ?? 0));
    }
    const distance = [...worst.values()].reduce((sum, miss) => sum + miss, 0);
    return {
      out,
      settled,
      meets: settled && met,
      open: settled && !out && !sure,
      distance: Number(distance.toPrecision(distance >= BARRED ? 15 : 9)),
    };
  }

  /** The method that gave a point its final odds, if one has. The evaluator remembers those. */
  finalMethod({ probes }: Candidate, point: number): Method | undefined {
    const probe = probes.get(point);
    return probe?.final ? probe.methods.at(-1) : undefined;
  }

  private setupAt({ set }: Change, point: number): SettledCell {
    return settle(withValues(this.points[point], set));
  }

  private probe(candidate: Candidate, point: number): Probe {
    let probe = candidate.probes.get(point);
    if (!probe) {
      const cell = { ...cellOf(this.setupAt(candidate, point)), params: {} };
      probe = { cell, methods: [], final: false };
      candidate.probes.set(point, probe);
    }
    return probe;
  }

  private judge(candidate: Candidate, check: Check): void {
    const probes = check.points.map((point) => this.probe(candidate, point));
    const cells = probes.map(({ cell }) => cell);
    const verdict = checked(check, cells, this.evaluator.system);
    if (!verdict) return;
    const diceless =
      (verdict.barred !== undefined && verdict.sure) || check.target.quantity.kind === "fact";
    const final = diceless || probes.every((probe) => probe.final);
    candidate.verdicts.set(check, Object.assign(verdict, { final }));
  }

  /** The checks to work on next: as many new ones as it has had, or else the close calls, or else the rest. */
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
        const method = nextMethod(this.evaluator, this.heavy, probe.methods, sure);
        const setup = this.setupAt(candidate, point);
        return [{ probe, method, setup, cell: probe.cell as LegalCell }];
      });
    });
    if (asked.length === 0) await pause();
    const replies = await answerAll(this.evaluator, asked);
    for (const [index, { probe, method }] of asked.entries()) {
      const cell = replies[index];
      probe.methods.push(method);
      if (!cell) {
        this.heavy ||= method === "exact";
        continue;
      }
      this.simulated ||= cell.trials !== undefined;
      if (!cell.unmet)
        cell.measures = Object.fromEntries(
          Object.entries(cell.measures).filter(([name]) => this.kept.includes(name)),
        );
      Object.assign(probe, { cell, final: !LOOKS.includes(method) });
    }
    for (const [index, candidate] of candidates.entries())
      for (const check of work[index]) this.judge(candidate, check);
  }
}
