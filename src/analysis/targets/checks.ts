// How `tune` judges a target over a whole sweep. The target becomes a list of checks: one for each
// cell that it is about or, for a trend, one for each step between neighbouring cells.

import { difference } from "../../engine/simulation/intervals.js";
import { InputError } from "../../errors.js";
import type { Cell, Interval, LegalCell } from "../../result.js";
import type { PlannedCell } from "../../scenario/plan.js";
import type { Scenario } from "../../scenario/scenario.js";
import type { System } from "../../systems/definition.js";
import { quoted } from "../../words.js";
import { type Figure, figureOf } from "../figures/figure.js";
import { hasOdds } from "./judge.js";
import { boundsOf, type Verdict, verdictOn, wantUnfunded } from "./limits.js";
import type { Target, Trend } from "./parse.js";
import { pointsCounted } from "./scope.js";

export interface Check {
  target: Target;
  /** Indices into the sweep: one point, or the two ends of a step. */
  points: number[];
}

export interface CheckResult extends Verdict {
  /** Why there is no figure to judge, if there is none. */
  barred?: "illegal" | "unfunded" | "missing" | "unmet";
  /** How far inside the target the figures are, in the measure's own units. A miss is negative. */
  margin: number;
  /** An upper confidence bound on the margin. */
  bestMargin: number;
}

/** A step that goes the wrong way by no more than this is only rounding. */
const STEP_TOLERANCE = 1e-9;

/**
 * Each step up a trend's axis, from one of the `counted` points to the next, with every other axis
 * fixed.
 */
function stepsAmong({ axes }: Scenario, target: Target, counted: number[]): number[][] {
  const { axis: name } = target.trend as Trend;
  const place = axes.findIndex((axis) => axis.name === name);
  if (place < 0) {
    throw new InputError(
      `--target: ${quoted(target.typed)} needs a sweep of ${name}. Give --${name} several values`,
    );
  }
  const { values } = axes[place];
  const stride = axes.slice(place + 1).reduce((cells, axis) => cells * axis.values.length, 1);
  const along = (point: number): number => Math.floor(point / stride) % values.length;
  const numeric = values.every((value) => typeof value === "number");
  const position = (point: number): number =>
    numeric ? Number(values[along(point)]) : along(point);
  const previous = new Map<number, number>();
  return [...counted]
    .sort((a, b) => position(a) - position(b))
    .flatMap((point) => {
      const track = point - along(point) * stride;
      const from = previous.get(track);
      previous.set(track, point);
      return from === undefined ? [] : [[from, point]];
    });
}

/**
 * A target's checks. `unchanged` has each point's cell under the unchanged rules, and the illegal
 * ones are left out.
 */
export function checksOf(
  scenario: Scenario,
  target: Target,
  points: PlannedCell[],
  unchanged: Cell[],
): Check[] {
  const picked = pointsCounted(scenario.system, target, points);
  const counted = picked.filter((point) => unchanged[point].status === "ok");
  const first = unchanged[picked[0]];
  if (counted.length === 0 && first.status === "illegal") {
    throw new InputError(
      `--target: the rules forbid every cell that ${quoted(target.typed)} is about: ${first.reason}`,
    );
  }
  const groups = target.trend ? stepsAmong(scenario, target, counted) : counted.map((one) => [one]);
  if (groups.length === 0)
    throw new InputError(`--target: ${quoted(target.typed)} has no two legal cells to compare`);
  return groups.map((group) => ({ target, points: group }));
}

function checkLimits({ quantity, limits }: Target, cell: LegalCell, system: System): CheckResult {
  const figure = figureOf(cell, quantity) as Figure;
  const { value } = figure;
  const { low, high } = figure.sampled ? boundsOf(figure, quantity) : { low: value, high: value };
  const verdicts = limits.map((limit) => verdictOn(limit, cell, system));
  return {
    met: verdicts.every(({ met }) => met),
    sure: verdicts.some(({ met, sure }) => sure && !met) || verdicts.every(({ sure }) => sure),
    margin: Math.min(...limits.map(({ sign, bound }) => sign * (value - bound))),
    bestMargin: Math.min(
      ...limits.map(({ sign, bound }) => (sign > 0 ? high - bound : bound - low)),
    ),
  };
}

function checkStep({ quantity, trend }: Target, figures: Figure[]): CheckResult {
  const { sign, allowance } = trend as Trend;
  const sampled = figures.some((figure) => figure.sampled);
  const [from, to] = figures.map((figure): Interval => boundsOf(figure, quantity));
  const { value, low, high } =
    sign > 0 ? difference(to, from, !sampled) : difference(from, to, !sampled);
  const floor = -allowance - STEP_TOLERANCE;
  return {
    met: value >= floor,
    sure: low >= floor || high < floor,
    margin: value + allowance,
    bestMargin: (sampled ? high : value) + allowance,
  };
}

/** The verdict on a check, given its cells. It is nothing if it needs odds that they do not have yet. */
export function runCheck(
  { target }: Check,
  cells: Cell[],
  system: System,
): CheckResult | undefined {
  const { quantity, limits, trend } = target;
  const miss = { met: false, sure: true, margin: -Infinity, bestMargin: -Infinity };
  const legal = cells.filter((cell) => cell.status === "ok");
  if (legal.length < cells.length) return { ...miss, barred: "illegal" };
  if (legal.some((cell) => cell.unfunded) && !wantUnfunded(limits))
    return { ...miss, barred: "unfunded" };
  // In a game with choices even a fact needs the odds, as a cell with an exploit misses every target.
  if ((quantity.kind !== "fact" || system.play) && !legal.every(hasOdds)) return undefined;
  if (legal.some((cell) => cell.exploit)) return { ...miss, barred: "unmet" };
  const unmet = quantity.kind === "fact" ? [] : legal.flatMap((cell) => cell.unmet ?? []);
  // More trials may yet meet a condition that was not seen, and then the target too.
  if (unmet.includes("impossible")) return { ...miss, barred: "unmet" };
  if (unmet.length > 0) return { ...miss, sure: false, bestMargin: Infinity, barred: "unmet" };
  const figures = legal.flatMap((cell) => figureOf(cell, quantity) ?? []);
  if (figures.length < cells.length) return { ...miss, barred: "missing" };
  return trend ? checkStep(target, figures) : checkLimits(target, legal[0], system);
}
