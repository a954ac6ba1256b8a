import type { Evaluator } from "../../engine/evaluator.js";
import type { Cell, LegalCell, Result } from "../../result.js";
import { cellOf } from "../../runner/cells.js";
import { checkSize, MOST_CELLS } from "../../scenario/limits.js";
import { planOf } from "../../scenario/plan.js";
import type { Scenario } from "../../scenario/scenario.js";
import { settle } from "../../scenario/settle.js";
import { worded, written, writtenParams } from "../../scenario/written.js";
import type { tuningFields } from "../../shapes/tuning.js";
import type { TypeOf } from "../../shapes/values.js";
import type { System } from "../../systems/definition.js";
import { featuredOf } from "../grid.js";
import { nextMethod } from "../solve/budget.js";
import { answerAll, type Method, resultOfFound } from "../solve/methods.js";
import { type SearchOptions, withStoppable } from "../stopping.js";
import { type Check, type Checked, checked, checksOf } from "../targets/checks.js";
import { parseTargets, type Target } from "../targets/parse.js";
import { Bench } from "./bench.js";
import { type Change, type Rule, spaceOf } from "./changes.js";
import { type Found, Search } from "./search.js";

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
export type Assessment = Tuning["tuning"]["written"];
export type Margin = Assessment["targets"][number];
export type TargetEntry = Tuning["tuning"]["targets"][number];

export const USUAL_TOP = 5;

function nameOf(system: System, rules: Rule[], { set }: Change): string {
  const moves = rules
    .filter(({ name }) => name in set)
    .map(({ name, from }) => {
      const parameter = system.parameters[name];
      const ends = [from, set[name]].map((value) => worded(parameter, written(parameter, value)));
      return `${parameter.label}${ends.every((end) => /^[\d−]/.test(end)) ? "" : ":"} ${ends.join(" → ")}`;
    });
  return moves.join(", ") || "No change";
}

/** Every cell of a scenario, each by the first method that gives its odds. `next` is told those that did not. */
async function finalResult(
  evaluator: Evaluator,
  scenario: Scenario,
  next: (cell: number, tried: Method[]) => Method,
): Promise<Result> {
  const found = planOf(scenario)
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

function marginOn(checks: Check[], cells: Cell[], offset: number, system: System): Margin {
  const all = checks.map((check) => {
    const places = check.points.map((point) => offset + point);
    const own = places.map((place) => cells[place]);
    return { places, ...(checked(check, own, system) as Checked) };
  });
  const missed = all.filter(({ met }) => !met);
  const { places, margin, barred } = (missed.length > 0 ? missed : all).reduce((worst, each) =>
    each.margin < worst.margin ? each : worst,
  );
  const open = !missed.some(({ sure }) => sure) && all.some(({ sure }) => !sure);
  return {
    met: missed.length === 0,
    ...(open && { open }),
    ...(barred ? { barred } : { margin }),
    cells: places,
    misses: missed.length,
  };
}

function assessmentOf(margins: Margin[]): Assessment {
  const out = margins.some(({ met, open }) => !met && !open);
  const open = !out && margins.some((margin) => margin.open);
  return { meets: margins.every(({ met }) => met), ...(open && { open }), targets: margins };
}

function pointsIn(checks: Check[]): number[] {
  return [...new Set(checks.flatMap(({ points }) => points))].sort((a, b) => a - b);
}

function entryOf({ typed, text, quantity, limits, trend }: Target, checks: Check[]): TargetEntry {
  const [low, high] = [1, -1].map((way) => limits.find(({ sign }) => sign === way)?.bound);
  return { typed, text, measure: quantity.name, low, high, trend, cells: pointsIn(checks) };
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
  const points = planOf(scenario);
  const asWritten = points.map((point) => cellOf(settle(point)));
  const checks = targets.map((target) => checksOf(scenario, target, points, asWritten));
  const counted = pointsIn(checks.flat()).map((point) => points[point]);
  const { rules, changes, pairReach } = spaceOf(scenario, vary, counted);
  checkSize(points.length * (Math.min(top, changes.length) + 1), MOST_CELLS, "a result");

  const quiet = { ...options, onProgress: undefined };
  const stage = settings.engine ?? "exact";
  const { result, found, simulated, unfinished } = await withStoppable(
    scenario,
    quiet,
    async (evaluator, stopper) => {
      const bench = new Bench(evaluator, points, checks.flat());
      const search = new Search(bench, targets, { rules, changes, pairReach }, (done, total) => {
        stopper.signal?.throwIfAborted();
        options.onProgress?.({ stage, done, total });
      });
      const proposing = ({ best }: Found): Scenario => ({
        ...scenario,
        variants: best.map((change) => ({ name: nameOf(system, rules, change), set: change.set })),
      });
      const found = (await stopper.attempt(() => search.run(top))) ?? search.soFar(top);
      const inFull = (_: number, tried: Method[]): Method =>
        settings.engine || tried.length > 0 ? "full" : "exact";
      // After a stop, a cell whose odds are not at hand gets only a look. Together they cost half of one full cell.
      const inHaste = (cell: number, tried: Method[]): Method => {
        const candidate = [found.written, ...found.best][Math.floor(cell / points.length)];
        const known = bench.finalMethod(candidate, cell % points.length);
        const method = known ?? nextMethod(scenario, true, tried, false);
        return typeof method === "number"
          ? 1 / (2 * points.length * (found.best.length + 1))
          : method;
      };
      const result =
        (await stopper.attempt(() => finalResult(evaluator, proposing(found), inFull))) ??
        (await finalResult(evaluator, proposing(found), inHaste));
      return { result, found, simulated: bench.simulated, unfinished: stopper.stopped };
    },
  );

  const assess = (variant: number): Assessment =>
    assessmentOf(checks.map((own) => marginOn(own, result.cells, variant * points.length, system)));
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
      open: found.open,
      exhaustive: !unfinished && found.tried === changes.length - 1,
      ...(unfinished && { unfinished }),
      simulated,
      conflicts: found.conflicts.map((conflict) => conflict.map((each) => targets.indexOf(each))),
    },
  };
}
