import {
  type Cell,
  cellsPerVariant,
  isIncomparable,
  type Quantity,
  type Result,
  unmetIn,
} from "../../result.js";
import { areComparable } from "../figures.js";
import { changeAt, differs, thresholdFor } from "../noise.js";
import { featuredOf } from "../quantities.js";
import type { Variant } from "./claims.js";
import { greatest, pointOf } from "./series.js";

/** A variant's cell, and the base's cell at the same point. */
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
  return pairs.flatMap(([cell, against]) => {
    const [now, before] = [cell, against].map((each) => pointOf(result, each, quantity));
    const both = [result.cells[cell], result.cells[against]];
    if (!now || !before || !areComparable(both, quantity)) return [];
    // Being unable to pay loses what was wanted, but is no way to be spared a risk.
    const unfunded = Number(now.unfunded) + Number(before.unfunded);
    if (unfunded > (quantity.tone === "good" ? 1 : 0)) return [];
    // A variant that changes nothing in a cell rolls the same dice there, so there is no noise.
    const noisy = changeAt(result, cell, quantity)?.sampled;
    const doubt = noisy ? threshold * Math.hypot(now.error, before.error) : 0;
    const clear = differs(now, before, threshold);
    return { cell, against, by: clear || doubt > 0 ? now.value - before.value : 0, doubt, clear };
  });
}

function turnOf(cell: Cell, against: Cell): keyof Variant["turned"] | undefined {
  if (cell.status !== against.status) return cell.status === "ok" ? "legal" : "illegal";
  const [now, before] = [cell, against].map((each) => each.status === "ok" && !!each.unfunded);
  if (now === before) return undefined;
  return now ? "unfunded" : "funded";
}

/** A habit or another goal may keep the players from an exploit, which is still in the rules. */
function playAlike(...pair: Cell[]): boolean {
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
    weight: 12,
    effects: [],
    unchanged: [],
    turned: { legal: 0, illegal: 0, funded: 0, unfunded: 0 },
    exploits: { opened: 0, closed: 0 },
  };
  for (const [cell, against] of pairs) {
    const turn = turnOf(result.cells[cell], result.cells[against]);
    if (turn) variant.turned[turn]++;
    const [now, before] = [cell, against].map((each) => unmetIn(result.cells[each]) === "exploit");
    if (!turn && now !== before && playAlike(result.cells[cell], result.cells[against]))
      variant.exploits[now ? "opened" : "closed"]++;
  }
  for (const each of featured) {
    const quantity = each.name;
    const differences = differencesIn(result, pairs, each);
    const clear = differences.filter((difference) => difference.clear);
    variant.exact &&= differences.every(({ doubt }) => doubt === 0);
    for (const sign of [1, -1]) {
      const most = greatest(clear, ({ by }) => sign * by);
      if (most && sign * most.by > 0) {
        variant.effects.push({ quantity, cell: most.cell, against: most.against, by: most.by });
      }
    }
    if (differences.length > 0 && clear.length === 0) {
      const margin = differences.reduce(
        (most, { by, doubt }) => Math.max(most, Math.abs(by) + doubt),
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
    // The cells that are left would not stand for the whole sweep.
    if (result.cells.slice(offset, offset + count).some(isIncomparable)) return [];
    const pairs = Array.from({ length: count }, (_, cell): Pair => [offset + cell, cell]);
    return variantOf(result, name, pairs);
  });
}
