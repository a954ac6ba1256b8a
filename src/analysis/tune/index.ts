// `tune`: the smallest changes to the rules that meet some targets over a whole sweep. changes.ts
// lists the changes and search.ts ranks them. This file makes the best of them the variants of a
// result.

import type { Evaluator } from "../../engine/evaluator.js";
import type { LegalCell, Result } from "../../result.js";
import { cellOf } from "../../runner/cells.js";
import { checkSize, MOST_CELLS } from "../../scenario/limits.js";
import { plannedCells } from "../../scenario/plan.js";
import type { Scenario } from "../../scenario/scenario.js";
import { settle } from "../../scenario/settle.js";
import type { tuningFields } from "../../shapes/tuning.js";
import type { TypeOf } from "../../shapes/values.js";
import type { System } from "../../systems/definition.js";
import { worded, written, writtenParams } from "../../systems/written.js";
import { featuredOf } from "../figures/quantities.js";
import { answerAll, isPilot, type Method } from "../search/ladder.js";
import { resultOfFound } from "../search/result.js";
import { type SearchOptions, withStoppable } from "../search/stopping.js";
import { checksOf } from "../targets/checks.js";
import { parseTargets } from "../targets/parse.js";
import { Appraiser } from "./appraiser.js";
import { type Assessment, assessmentOf, entryOf, marginOn, pointsIn } from "./assessment.js";
import { type RuleChange, spaceOf, type Tunable } from "./changes.js";
import { type Found, TuneSearch } from "./search.js";

/** What `tune` is asked for. */
export interface Wishes {
  /** Such as "backlash in 15%..30% at participants=5". All must be met. */
  targets: readonly string[];
  /** The parameters that may change, perhaps with values: "effort-cap=5..20". The house rules, unless given. */
  vary?: readonly string[];
  /** How many proposals to list: 5 unless given. */
  top?: number;
}

/** A result whose variants are the proposals, in their order. */
export interface Tuning extends Result, TypeOf<ReturnType<typeof tuningFields>> {}
export type Proposal = Tuning["proposals"][number];
export type { Assessment, Margin, TargetEntry } from "./assessment.js";

export const USUAL_TOP = 5;

/** "Break TN 5 → 2, Effort cap 15 → 10". */
function nameOf(system: System, rules: Tunable[], { set }: RuleChange): string {
  const moves = rules
    .filter(({ name }) => name in set)
    .map(({ name, from }) => {
      const parameter = system.parameters[name];
      const ends = [from, set[name]].map((value) => worded(parameter, written(parameter, value)));
      return `${parameter.label}${ends.every((end) => /^[\d−]/.test(end)) ? "" : ":"} ${ends.join(" → ")}`;
    });
  return moves.join(", ") || "No change";
}

/**
 * Gets the odds of every cell of a scenario. `next` chooses a cell's method, given those that have
 * failed on it.
 */
async function finalResult(
  evaluator: Evaluator,
  scenario: Scenario,
  next: (cell: number, tried: Method[]) => Method,
): Promise<Result> {
  const found = plannedCells(scenario)
    .map(settle)
    .map((point, index) => ({
      point,
      index,
      cell: cellOf(point),
      tried: [] as Method[],
    }));
  let left = found.filter(({ cell }) => cell.status === "ok");
  while (left.length > 0) {
    const requests = left.map(({ point, index, cell, tried }) => ({
      setup: point,
      cell: cell as LegalCell,
      method: next(index, tried),
    }));
    const replies = await answerAll(evaluator, requests);
    for (const [i, entry] of left.entries()) {
      entry.cell = replies[i] ?? entry.cell;
      entry.tried.push(requests[i].method);
    }
    left = left.filter((_, i) => !replies[i]);
  }
  return resultOfFound(scenario, found);
}

/** The smallest changes to the rules that meet the targets over the whole sweep, and the nearest misses. */
export async function tuneScenario(
  asked: Scenario,
  { targets: typed, vary = [], top = USUAL_TOP }: Wishes,
  options: SearchOptions = {},
): Promise<Tuning> {
  const settings = { ...asked.settings, distribution: false };
  const scenario = { ...asked, variants: [], settings };
  const { system } = scenario;
  const targets = parseTargets(system, typed, "tune");
  const points = plannedCells(scenario);
  const unchanged = points.map((point) => cellOf(settle(point)));
  const checks = targets.map((target) => checksOf(scenario, target, points, unchanged));
  const counted = pointsIn(checks.flat()).map((point) => points[point]);
  const { rules, changes, pairReach } = spaceOf(scenario, vary, counted);
  checkSize(points.length * (Math.min(top, changes.length) + 1), MOST_CELLS, "a result");

  const quiet = { ...options, onProgress: undefined };
  const stage = settings.engine ?? "exact";
  const { result, found, simulated, unfinished } = await withStoppable(
    scenario,
    quiet,
    async (evaluator, stopper) => {
      const appraiser = new Appraiser(evaluator, points, checks.flat());
      const search = new TuneSearch(
        appraiser,
        targets,
        { rules, changes, pairReach },
        (done, total) => {
          stopper.signal?.throwIfAborted();
          options.onProgress?.({ stage, done, total });
        },
      );
      const proposing = ({ best }: Found): Scenario => ({
        ...scenario,
        variants: best.map((change) => ({ name: nameOf(system, rules, change), set: change.set })),
      });
      const found = (await stopper.attempt(() => search.run(top))) ?? search.soFar(top);
      const { ladder } = appraiser;
      const inFull = (_: number, tried: Method[]): Method => ladder.finalMethods[tried.length];
      // After a stop, a cell with no final odds gets a pilot run. Together those cost about half of one full cell.
      const inHaste = (cell: number, tried: Method[]): Method => {
        const candidate = [found.unchanged, ...found.best][Math.floor(cell / points.length)];
        const known = appraiser.finalMethod(candidate, cell % points.length);
        const method = known ?? ladder.next(tried, false);
        const share = ladder.fullTrials / (2 * points.length * (found.best.length + 1));
        return isPilot(method) ? Math.max(method, Math.ceil(share)) : method;
      };
      let result = await stopper.attempt(() => finalResult(evaluator, proposing(found), inFull));
      if (!result) {
        ladder.slow = true;
        result = await finalResult(evaluator, proposing(found), inHaste);
      }
      return { result, found, simulated: appraiser.simulated, unfinished: stopper.stopped };
    },
  );

  const assess = (variant: number): Assessment =>
    assessmentOf(
      checks.map((ofTarget) => marginOn(ofTarget, result.cells, variant * points.length, system)),
    );
  const proposals = found.best.map(({ set, steps }, index): Proposal => {
    const pairs = Object.entries(writtenParams(system, set));
    return {
      name: result.variants[index].name,
      changes: Object.fromEntries(pairs),
      steps,
      variant: pairs.map((pair) => pair.join("=")).join(", ") || undefined,
      ...assess(index + 1),
    };
  });
  const shown = [...targets.map(({ quantity }) => quantity), ...featuredOf(result)];
  const ignored = "The scenario's own variants are left out: tune makes its own.";
  return {
    ...result,
    featured: [...new Set(shown.map(({ name }) => name))],
    notes: [...result.notes, ...(asked.variants.length > 0 ? [ignored] : [])],
    proposals,
    tuning: {
      targets: targets.map((target, index) => entryOf(target, checks[index])),
      written: assess(0),
      question: {
        engine: settings.engine ?? "simulate",
        trials: settings.trials,
        precision: settings.precision,
        featured: scenario.featured,
      },
      vary: [...vary],
      top,
      rules: rules.map(({ name, from, others }) => ({
        parameter: name,
        from: written(system.parameters[name], from),
        values: [from, ...others.map(({ value }) => value)]
          .sort((a, b) => (typeof a === "number" && typeof b === "number" ? a - b : 0))
          .map((value) => written(system.parameters[name], value)),
      })),
      pairReach,
      changes: changes.length - 1,
      tried: found.tried,
      open: found.closeCalls,
      exhaustive: !unfinished && found.tried === changes.length - 1,
      ...(unfinished && { unfinished }),
      simulated,
      conflicts: found.conflicts.map((conflict) => conflict.map((each) => targets.indexOf(each))),
    },
  };
}
