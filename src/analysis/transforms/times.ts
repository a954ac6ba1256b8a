// `--times`: turns the odds of one ritual into those of several independent ones. Each chance
// becomes that of "at least once", and each mean becomes a total.

import { difference } from "../../engine/simulation/intervals.js";
import { InputError } from "../../errors.js";
import {
  type Cell,
  cellsPerVariant,
  type Estimate,
  type Quantity,
  type Result,
} from "../../result.js";
import { MOST_TRIALS } from "../../settings.js";
import { percentText } from "../../systems/written.js";
import { grouped } from "../../words.js";
import { isChance } from "../figures/quantities.js";
import { kindOf } from "../stored/kind.js";

/** 1 − (1 − chance)ⁿ, in a way that keeps the digits of a very small chance. */
function atLeastOnce(chance: number, times: number): number {
  return 0 - Math.expm1(times * Math.log1p(-Math.max(0, Math.min(1, chance))));
}

/** What asking about several rituals adds to a label. Without it the figures would mislead. */
export function timesSuffix(quantity: Quantity, times: number): string {
  if (isChance(quantity)) return ` at least once in ${grouped(times)}`;
  return quantity.kind === "fact" || quantity.worth
    ? " each time"
    : ` in ${grouped(times)} rituals`;
}

function quantityOver(quantity: Quantity, times: number, featured: boolean): Quantity {
  const { kind, help } = quantity;
  const label = quantity.label + timesSuffix(quantity, times);
  // Over several rituals, outcomes do not exclude one another.
  if (isChance(quantity)) return { ...quantity, kind: "event", label };
  if (kind === "fact") return featured ? { ...quantity, label } : quantity;
  if (quantity.worth) return { ...quantity, label };
  const trial = `a trial here is all ${grouped(times)} rituals`;
  return { ...quantity, label, help: [help, trial].filter(Boolean).join("; ") };
}

/**
 * Both conversions are monotonic, so an interval's ends convert like its value. A distribution is
 * dropped.
 */
function estimateOver(estimate: Estimate, quantity: Quantity, times: number): Estimate {
  const { value, low, high, exact, certain, unbounded } = estimate;
  const over = (one: number): number =>
    isChance(quantity) ? atLeastOnce(one, times) : one * times;
  return {
    value: over(value),
    low: over(low),
    high: over(high),
    ...(certain && { certain }),
    ...(unbounded && { unbounded }),
    ...(exact !== undefined && { exact: over(exact) }),
  };
}

function cellOver(cell: Cell, measures: Quantity[], times: number): Cell {
  if (cell.status !== "ok") return cell;
  const { otherReading: other, capped, ...rest } = cell;
  const present = measures.filter(({ name }) => cell.measures[name]);
  const estimates = present.map((quantity) => [
    quantity.name,
    estimateOver(cell.measures[quantity.name], quantity, times),
  ]);
  return {
    ...rest,
    ...(other && { otherReading: { ...other, cell: cellOver(other.cell, measures, times) } }),
    measures: Object.fromEntries(estimates),
  };
}

/**
 * Recomputes each variant's change from the base in the converted `cells`. `one` is the result for
 * one ritual.
 */
function recomputeChanges(one: Result, cells: Cell[]): void {
  const points = cellsPerVariant(one);
  for (let index = points; index < cells.length; index++) {
    const [before, cell, base] = [one.cells[index], cells[index], cells[index % points]];
    if (before.status !== "ok" || cell.status !== "ok" || base.status !== "ok") continue;
    for (const [name, estimate] of Object.entries(cell.measures)) {
      const { change } = before.measures[name];
      if (!base.measures[name]) continue;
      const none = change?.low === 0 && change.high === 0;
      estimate.change = none
        ? change
        : difference(estimate, base.measures[name], one.engine === "exact");
    }
  }
}

/**
 * Refuses the result of a search or of `sensitivity`, whose conclusions would no longer fit its
 * cells.
 */
export function checkPlain(result: Result, what: string): void {
  const kind = kindOf(result);
  if (kind !== "odds") throw new InputError(`${what} does not apply to a result of ${kind}`);
}

/**
 * Refuses a condition. Only some of several rituals would meet it, so its figures do not add up
 * over them.
 */
export function checkUnconditional(when: string | undefined): void {
  if (when !== undefined)
    throw new InputError(
      "--times cannot go with --when: of several rituals, only some would meet the condition",
    );
}

/** The same result, for so many independent rituals. */
export function timesOf(result: Result, times: number): Result {
  if (times === (result.times ?? 1)) return result;
  if (result.times)
    throw new InputError(`that result is already about ${grouped(result.times)} rituals`);
  checkPlain(result, "--times");
  checkUnconditional(result.when);
  const { glossary, featured, precision, trials } = result;
  const measures = glossary.quantities.filter(({ kind }) => kind !== "fact");
  const cells = result.cells.map((cell) => cellOver(cell, measures, times));
  recomputeChanges(result, cells);
  const hadDistributions = result.cells.some(
    (cell) =>
      cell.status === "ok" && measures.some(({ name }) => cell.measures[name]?.distribution),
  );
  const notes = [
    `These odds are for ${grouped(times)} independent rituals, so the chances need not add up to 100%. Facts are those of one.`,
    hadDistributions && "The distributions are those of one ritual, and are left out.",
    precision &&
      `The precision of ±${percentText(precision)} is that of one ritual's chances. Each of these has its own margin.`,
  ];
  return {
    ...result,
    times,
    ...(precision && {
      precision: undefined,
      precisionOfOne: precision,
      trials: trials === MOST_TRIALS ? undefined : trials,
    }),
    notes: [...result.notes, ...notes.filter((note) => typeof note === "string")],
    glossary: {
      ...glossary,
      quantities: glossary.quantities.map((quantity) =>
        quantityOver(quantity, times, quantity.featured || featured.includes(quantity.name)),
      ),
    },
    cells,
  };
}

/** The options that a scenario file cannot hold, and that it takes to get this result again. */
export function timesFlags({ times, precisionOfOne }: Result): string[] {
  return [
    ...(precisionOfOne ? [`--precision ${percentText(precisionOfOne)}`] : []),
    ...(times ? [`--times ${times}`] : []),
  ];
}
