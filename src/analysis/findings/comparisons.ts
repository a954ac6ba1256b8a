import { type Cell, cellsPerVariant, type Quantity, type Result } from "../../result.js";
import { dimensionsOf, featuredOf, slicesOf } from "../grid.js";
import { changeAt, differs, thresholdFor } from "../noise.js";
import type { Choice, Comparison, Peak, Variant } from "./claims.js";
import { fateOf } from "./peaks.js";
import { greatest, readingOf, type Series } from "./series.js";

/** More alternatives than this are a table to be read, not a choice to be put in a sentence. */
const MOST_CHOICES = 3;

/** A cell, and the one that it is set against. */
type Pair = [cell: number, against: number];

interface Difference {
  cell: number;
  against: number;
  by: number;
  /** The most by which noise may have moved it. */
  doubt: number;
  clear: boolean;
}

function differencesIn(result: Result, pairs: Pair[], quantity: Quantity): Difference[] {
  const threshold = thresholdFor(Math.sqrt(result.cells.length));
  const count = cellsPerVariant(result);
  return pairs.flatMap(([cell, against]) => {
    const [now, before] = [cell, against].map((each) => readingOf(result, each, quantity));
    if (!now || !before) return [];
    // Being unable to pay loses what was wanted, but is no way to be spared a risk.
    const unfunded = Number(now.unfunded) + Number(before.unfunded);
    if (unfunded > (quantity.tone === "good" ? 1 : 0)) return [];
    // A variant that changes nothing in a cell rolls the same dice there, so there is no noise.
    const noisy = cell < count || changeAt(result, cell, quantity)?.sampled;
    const doubt = noisy ? threshold * Math.hypot(now.error, before.error) : 0;
    const clear = differs(now, before, threshold);
    return { cell, against, by: clear || doubt > 0 ? now.value - before.value : 0, doubt, clear };
  });
}

function turnOf(cell: Cell, against: Cell): keyof Comparison["turned"] | undefined {
  if (cell.status !== against.status) return cell.status === "ok" ? "legal" : "illegal";
  const [now, before] = [cell, against].map((each) => each.status === "ok" && !!each.unfunded);
  if (now === before) return undefined;
  return now ? "unfunded" : "funded";
}

/** For each featured quantity, the largest rise and the largest fall over some pairs of cells. */
function compared(
  result: Result,
  pairs: Pair[],
): Comparison & Pick<Variant, "quantity" | "cells" | "exact"> {
  const featured = featuredOf(result);
  const turned = { legal: 0, illegal: 0, funded: 0, unfunded: 0 };
  const comparison: Comparison = { effects: [], unchanged: [], turned };
  let exact = true;
  for (const [cell, against] of pairs) {
    const turn = turnOf(result.cells[cell], result.cells[against]);
    if (turn) turned[turn]++;
  }
  for (const each of featured) {
    const quantity = each.name;
    const differences = differencesIn(result, pairs, each);
    const clear = differences.filter((difference) => difference.clear);
    exact &&= differences.every(({ doubt }) => doubt === 0);
    for (const sign of [1, -1]) {
      const most = greatest(clear, ({ by }) => sign * by);
      if (most && sign * most.by > 0) {
        comparison.effects.push({ quantity, cell: most.cell, against: most.against, by: most.by });
      }
    }
    if (differences.length > 0 && clear.length === 0) {
      const margin = differences.reduce(
        (most, { by, doubt }) => Math.max(most, Math.abs(by) + doubt),
        0,
      );
      comparison.unchanged.push({ quantity, margin });
    }
  }
  return { quantity: featured[0].name, cells: pairs.map(([cell]) => cell), exact, ...comparison };
}

/** What each variant does, and what it makes of the base's peak, which is one of `series`. */
export function variantsOf(result: Result, base?: { peak: Peak; series: Series }): Variant[] {
  const count = cellsPerVariant(result);
  return result.variants.map(({ name }, index) => {
    const offset = (index + 1) * count;
    const pairs = Array.from({ length: count }, (_, cell): Pair => [offset + cell, cell]);
    const comparison = compared(result, pairs);
    const peak = base && fateOf(base.series, base.peak, offset);
    const exact = comparison.exact && peak?.exact !== false;
    return { kind: "variant", ...comparison, exact, name, peak, weight: 12 };
  });
}

/** Where the sweep has two or three cases or choices: what each does, against the first. */
export function choicesOf(result: Result): Choice[] {
  const dimensions = dimensionsOf(result).filter(({ name }) => name !== "variant");
  const axis = dimensions.find(
    ({ numbers, labels }) => !numbers && labels.length > 1 && labels.length <= MOST_CHOICES,
  );
  if (!axis) return [];
  const firsts = slicesOf(dimensions.filter((dimension) => dimension !== axis));
  return axis.labels.slice(1).flatMap((_, i) => {
    const pairs = firsts.map(({ offset }): Pair => [offset + (i + 1) * axis.stride, offset]);
    const comparison = compared(result, pairs);
    if (comparison.effects.length + comparison.unchanged.length === 0) return [];
    return { kind: "choice", ...comparison, axis: axis.name, weight: 11 };
  });
}
