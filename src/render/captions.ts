import type { Dimension } from "../analysis/grid.js";
import { coverageOf } from "../analysis/noise.js";
import { fixed } from "../analysis/rounding.js";
import type { Result, WrittenParams } from "../result.js";
import { percentText, worded } from "../scenario/written.js";
import { counted, grouped } from "../words.js";

export function titleOf({ title, glossary }: Result): string {
  return title || glossary.title;
}

/** "Ring 5", "Day: great feast": each value in the game's words. */
export function settingsIn({ glossary }: Result, params: WrittenParams): string[] {
  return Object.entries(params).map(([name, value]) => {
    const term = glossary.parameters[name];
    const text = worded(term, value);
    return `${term.label}${/^[\d−]/.test(text) ? "" : ":"} ${text}`;
  });
}

/** An axis's values, or their ends if there are many. */
export function spanOf({ labels }: Dimension): string {
  return labels.length > 6
    ? `${labels.length} values, ${labels[0]} to ${labels.at(-1)}`
    : labels.join(", ");
}

/** What each case and variant sets. */
export function layerLines(result: Result): string[] {
  return [...result.cases, ...result.variants].map(
    ({ name, set }) => `${name} — ${settingsIn(result, set).join(", ") || "nothing changed"}.`,
  );
}

/** Which engine ran, and how hard. */
export function methodOf({ engine, cells, seed, precision }: Result): string {
  if (engine === "exact") return "Computed exactly";
  const counts = new Set(
    cells.flatMap((cell) => (cell.status === "ok" && cell.trials ? [cell.trials] : [])),
  );
  const sorted = [...counts].sort((a, b) => a - b);
  if (sorted.length === 0) return "Nothing was rolled";
  const fewest = sorted.length > 1 ? `${grouped(sorted[0])} to ` : "";
  const trials = `${fewest}${counted(sorted[sorted.length - 1], "trial")}${cells.length > 1 ? " a cell" : ""}`;
  const capped = cells.filter((cell) => cell.status === "ok" && cell.capped).length;
  const short = capped > 0 ? ` (not reached in ${counted(capped, "cell")})` : "";
  return `Simulated${precision ? ` to ±${percentText(precision)}${short}` : ""} with ${trials}, seed ${seed}`;
}

/** How a simulation fared against the exact engine, if it was checked. */
export function selfCheckOf(result: Result): string | undefined {
  if (result.engine === "exact") return undefined;
  const { checked, contain } = coverageOf(result);
  if (checked === 0) return undefined;
  const share = contain < checked ? Math.min(99.9, (100 * contain) / checked) : 100;
  return (
    `${grouped(contain)} of the ${counted(checked, "interval")} checked against the exact engine ` +
    `contain its answer (${fixed(share, 1)}%). About 95% should.`
  );
}
