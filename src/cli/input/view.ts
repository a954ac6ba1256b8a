// The options that change how a result is shown, and need no new run: --times, --sort and --top.
// It also reads the names in --measure.

import { type Order, sortedOf } from "../../analysis/transforms/sort.js";
import { timesOf } from "../../analysis/transforms/times.js";
import { at, InputError } from "../../errors.js";
import type { Quantity, Result } from "../../result.js";
import type { Layout } from "../../scenario/layout.js";
import { MOST_CELLS } from "../../scenario/limits.js";
import { nameAmong } from "../../scenario/parse/names.js";
import { parseWhole } from "../../scenario/parse/settings.js";
import type { Scenario } from "../../scenario/scenario.js";
import type { CommandOptions } from "../options.js";

/** What a result will look like, as far as that is known before anything is run. */
export interface ResultShape {
  /** "variant" and "case" if it has any, and then its axes. */
  dimensions: string[];
  cells: number;
  /** A scenario file's own. A stored result has none. */
  layout?: Layout;
}

/** What `--times`, `--sort` and `--top` ask for. */
export interface ResultView extends Order {
  times?: number;
}

const MOST_TIMES = 1_000_000;

export function topOf({ top }: CommandOptions): number | undefined {
  return top === undefined ? undefined : at("--top", () => parseWhole(top, 1, MOST_CELLS));
}

/** The names in `--measure`, which may be repeated and hold lists. */
export function measuresIn({ measure = [] }: CommandOptions): string[] {
  return measure.flatMap((text) => text.split(/[\s,]+/)).filter(Boolean);
}

export function quantityAmong(quantities: Quantity[], typed: string): string {
  const known = quantities.map(({ name }) => name);
  return nameAmong(typed, known, "a measure or fact");
}

export function viewOf(options: CommandOptions, quantities: Quantity[]): ResultView {
  const { times, sort } = options;
  const view = {
    times: times === undefined ? undefined : at("--times", () => parseWhole(times, 1, MOST_TIMES)),
    sort: sort === undefined ? undefined : at("--sort", () => quantityAmong(quantities, sort)),
    top: topOf(options),
  };
  if (options.distribution && (view.times ?? 1) > 1)
    throw new InputError("--distribution is of one ritual, so it cannot go with --times");
  return view;
}

function isOrdered({ sort, top }: Order): boolean {
  return sort !== undefined || top !== undefined;
}

/** The shape that a result will have once `view` has been applied to it. */
export function shapeOf(
  { axes, cases, variants }: Scenario | Result,
  view: ResultView,
): ResultShape {
  // A sweep that is put in order becomes a list of cases.
  const listed = isOrdered(view) && cases.length === 0;
  const points = axes.reduce((product, { values }) => product * values.length, 1);
  const rows = Math.min(listed ? points : Math.max(1, cases.length), view.top ?? Infinity);
  return {
    dimensions: [
      ...(variants.length > 0 ? ["variant"] : []),
      ...(listed || cases.length > 0 ? ["case"] : []),
      ...(listed ? [] : axes.map(({ name }) => name)),
    ],
    cells: (variants.length + 1) * rows * (listed ? 1 : points),
  };
}

export function applyView(result: Result, view: ResultView): Result {
  return sortedOf(view.times ? timesOf(result, view.times) : result, view);
}
