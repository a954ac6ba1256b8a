// Sentences on where a result's figures come from, the exact engine or the simulator, and how far
// they can be trusted.

import { figureOf, simulatedOf, sourcesOf } from "../../analysis/figures/figure.js";
import { scaleOf } from "../../analysis/figures/figure-text.js";
import { coverageOf } from "../../analysis/figures/noise.js";
import { isChance } from "../../analysis/figures/quantities.js";
import { decimalsFor, fixed } from "../../analysis/figures/rounding.js";
import { margin } from "../../engine/simulation/intervals.js";
import type { Quantity, Result } from "../../result.js";
import { percentText } from "../../systems/written.js";
import { capitalised, counted, grouped, listed } from "../../words.js";

/** " (380 met the condition)", to follow the number of trials of a result that has a condition. */
function metClause({ cells }: Result): string {
  const counts = cells
    .flatMap((cell) => (cell.status === "ok" ? (cell.met ?? []) : []))
    .sort((a, b) => a - b);
  if (counts.length === 0) return "";
  const ends = new Set([counts[0], counts[counts.length - 1]]);
  return ` (${[...ends].map((count) => grouped(count)).join(" to ")} met the condition)`;
}

/** "simulated with 500 trials, seed 1". It is undefined if the simulator did not run. */
export function simulationOf(result: Result): string | undefined {
  const { cells, seed, precision } = result;
  const counts = new Set(
    cells.flatMap((cell) => (cell.status === "ok" && cell.trials ? [cell.trials] : [])),
  );
  const sorted = [...counts].sort((a, b) => a - b);
  if (sorted.length === 0) return undefined;
  const fewest = sorted.length > 1 ? `${grouped(sorted[0])} to ` : "";
  const trials = `${fewest}${counted(sorted[sorted.length - 1], "trial")}${cells.length > 1 ? " a cell" : ""}`;
  const capped = cells.filter((cell) => cell.status === "ok" && cell.capped).length;
  const short = capped > 0 ? ` (not reached in ${counted(capped, "cell")})` : "";
  return `simulated${precision ? ` to ±${percentText(precision)}${short}` : ""} with ${trials}${metClause(result)}, seed ${seed}`;
}

/**
 * A clause to follow "± is a 95% interval". It names the tallies with no known bound, for whose
 * means that is not guaranteed.
 */
export function intervalException({ cells, glossary }: Result): string {
  const labels = glossary.quantities
    .filter((quantity) => cells.some((cell) => simulatedOf(cell, quantity)?.unbounded))
    .map(({ label }) => label);
  if (labels.length === 0) return "";
  return `, except for the mean of ${listed(labels)}, which cannot allow for a huge result too rare to have come up`;
}

/** Where the figures come from: the exact engine, the simulator, or each in part. */
export function methodOf(result: Result): string {
  if (result.engine === "exact") return "Computed exactly";
  const simulation = simulationOf(result);
  const { exact, simulated } = sourcesOf(result);
  if (!simulation) return exact > 0 ? "Computed exactly" : "Nothing was rolled";
  if (exact === 0) return capitalised(simulation);
  if (simulated === 0) return `Computed exactly, and as a check ${simulation}`;
  return `Computed exactly in ${counted(exact, "cell")}; the other ${simulated === 1 ? "is" : `${grouped(simulated)} are`} ${simulation}`;
}

/**
 * Whether a report's figures are exact or simulated. The top of the `whole` page also mentions the
 * check, which a copied chart does not have.
 */
export function figuresNote(result: Result, whole = false): string {
  const { exact, simulated } = sourcesOf(result);
  if (exact + simulated === 0) return "Nothing was rolled.";
  const simulation = simulationOf(result);
  if (!simulation) return "The odds are exact.";
  if (exact === 0) return `The odds are ${simulation}, so each has a margin of error.`;
  if (simulated === 0)
    return `The odds are exact.${whole ? " A simulation stands beside the numbers, as a check." : ""}`;
  return `The odds are exact in ${counted(exact, "cell")}. In the other ${grouped(simulated)} they are ${simulation}, and have a margin of error.`;
}

/** How many of the simulation's intervals contain the exact answer, if both engines ran. */
export function selfCheckOf(result: Result): string | undefined {
  if (result.engine === "exact") return undefined;
  const { checked, contain } = coverageOf(result);
  if (checked === 0) return undefined;
  const share = contain < checked ? Math.min(99.9, (100 * contain) / checked) : 100;
  return (
    `${grouped(contain)} of the ${counted(checked, "interval")} checked against the exact engine ` +
    `contain its answer (${fixed(share, 1)}%). About 95% should${contain < checked ? ', and the table marks the rest "off by chance"' : ""}.`
  );
}

/**
 * `methodOf` as a footnote. For a simulation it adds the widest margin among the chances of
 * `quantities`.
 */
export function methodNote(result: Result, quantities: Quantity[]): string {
  const widest = (quantity: Quantity): number =>
    result.cells.reduce((most, cell) => {
      const figure = figureOf(cell, quantity);
      return figure?.sampled ? Math.max(most, margin(figure) * scaleOf(quantity)) : most;
    }, 0);
  const width = Math.max(0, ...quantities.filter(isChance).map(widest));
  const chances =
    width > 0
      ? `; 95% intervals of chances are within ±${fixed(width, decimalsFor(width, 1, 1))} points`
      : "";
  return `${methodOf(result)}${chances}.`;
}
