// Compares each variant with the base rules, cell by cell, and sums that up as one claim.

import {
  type Cell,
  cellsPerVariant,
  isIncomparable,
  type Quantity,
  type Result,
  unmetIn,
} from "../../result.js";
import { areComparable } from "../figures/figure.js";
import { changeAt, criticalValue, differs } from "../figures/noise.js";
import { featuredOf } from "../figures/quantities.js";
import { type Variant, WEIGHTS } from "./claims.js";
import { maxBy, pointOf } from "./series.js";

/** A variant's cell, and the base's cell at the same point. */
type Pair = [cell: number, against: number];

interface Comparison {
  cell: number;
  against: number;
  by: number;
  /** The most by which noise may have moved `by`. */
  margin: number;
  clear: boolean;
}

function comparisonsIn(result: Result, pairs: Pair[], quantity: Quantity): Comparison[] {
  const threshold = criticalValue(result.cells.length);
  return pairs.flatMap(([cell, against]) => {
    const [now, before] = [cell, against].map((each) => pointOf(result, each, quantity));
    const both = [result.cells[cell], result.cells[against]];
    if (!now || !before || !areComparable(both, quantity)) return [];
    // An unfunded cell counts as 0 of a good quantity. Anything else needs both cells funded.
    const unfunded = Number(now.unfunded) + Number(before.unfunded);
    if (unfunded > (quantity.tone === "good" ? 1 : 0)) return [];
    // A variant that changes nothing in a cell rolls the same dice there, so there is no noise.
    const noisy = changeAt(result, cell, quantity)?.sampled;
    const margin = noisy ? threshold * Math.hypot(now.error, before.error) : 0;
    const clear = differs(now, before, threshold);
    return { cell, against, by: clear || margin > 0 ? now.value - before.value : 0, margin, clear };
  });
}

/** What a variant's cell has become, if it differs from the base's in being legal or funded. */
function statusChange(cell: Cell, against: Cell): keyof Variant["turned"] | undefined {
  if (cell.status !== against.status) return cell.status === "ok" ? "legal" : "illegal";
  const [now, before] = [cell, against].map((each) => each.status === "ok" && !!each.unfunded);
  if (now === before) return undefined;
  return now ? "unfunded" : "funded";
}

/**
 * Whether two cells have the same habits and goal. If not, an exploit that shows in only one may
 * still be in the rules of both.
 */
function arePlayedAlike(...pair: Cell[]): boolean {
  const [now, before] = pair.map((cell) =>
    JSON.stringify([cell.status === "ok" && cell.choices, cell.params["play-for"]]),
  );
  return now === before;
}

/** For each featured quantity, the largest rise and the largest fall over a variant's cells. */
function variantOf(result: Result, name: string, pairs: Pair[]): Variant {
  const featured = featuredOf(result);
  const variant: Variant = {
    kind: "variant",
    name,
    quantity: featured[0].name,
    cells: pairs.map(([cell]) => cell),
    exact: true,
    weight: WEIGHTS.variant,
    effects: [],
    unchanged: [],
    turned: { legal: 0, illegal: 0, funded: 0, unfunded: 0 },
    exploits: { opened: 0, closed: 0 },
  };
  for (const [cell, against] of pairs) {
    const change = statusChange(result.cells[cell], result.cells[against]);
    if (change) variant.turned[change]++;
    const [now, before] = [cell, against].map((each) => unmetIn(result.cells[each]) === "exploit");
    if (!change && now !== before && arePlayedAlike(result.cells[cell], result.cells[against]))
      variant.exploits[now ? "opened" : "closed"]++;
  }
  for (const each of featured) {
    const quantity = each.name;
    const comparisons = comparisonsIn(result, pairs, each);
    const clear = comparisons.filter((comparison) => comparison.clear);
    variant.exact &&= comparisons.every(({ margin }) => margin === 0);
    for (const sign of [1, -1]) {
      const most = maxBy(clear, ({ by }) => sign * by);
      if (most && sign * most.by > 0) {
        variant.effects.push({ quantity, cell: most.cell, against: most.against, by: most.by });
      }
    }
    if (comparisons.length > 0 && clear.length === 0) {
      const margin = comparisons.reduce(
        (most, each) => Math.max(most, Math.abs(each.by) + each.margin),
        0,
      );
      variant.unchanged.push({ quantity, margin });
    }
  }
  // Among variants, the one that moves the first quantity furthest matters most.
  const sizes = variant.effects.map(({ quantity, by }) =>
    quantity === variant.quantity ? Math.abs(by) : 0,
  );
  return { ...variant, weight: variant.weight + Math.max(0, ...sizes) };
}

/** What each variant does, in the result's order. */
export function variantsOf(result: Result): Variant[] {
  const count = cellsPerVariant(result);
  return result.variants.flatMap(({ name }, index) => {
    const offset = (index + 1) * count;
    // If its rules cannot take some of the sweep's values, a claim about the rest would mislead.
    if (result.cells.slice(offset, offset + count).some(isIncomparable)) return [];
    const pairs = Array.from({ length: count }, (_, cell): Pair => [offset + cell, cell]);
    return variantOf(result, name, pairs);
  });
}
