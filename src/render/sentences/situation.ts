// Words for what a result is about: its title, its settings, what its cases and variants change,
// and why a cell is illegal.

import type { Dimension } from "../../analysis/figures/grid.js";
import type { IllegalCell, Result, WrittenParams } from "../../result.js";
import { worded } from "../../systems/written.js";

export function titleOf({ title, glossary }: Result): string {
  return title || glossary.title;
}

/** Each parameter with its value, in the game's words: "Ring 5", "Day: great feast". */
export function settingsIn(
  { glossary }: Pick<Result, "glossary">,
  params: WrittenParams,
): string[] {
  return Object.entries(params).map(([name, value]) => {
    const entry = glossary.parameters[name];
    const text = worded(entry, value);
    return `${entry.label}${/^[\d−]/.test(text) && entry.kind !== "rule" ? "" : ":"} ${text}`;
  });
}

/** An axis's values, or their ends if there are many. */
export function spanOf({ labels }: Dimension): string {
  return labels.length > 6
    ? `${labels.length} values, ${labels[0]} to ${labels.at(-1)}`
    : labels.join(", ");
}

/**
 * A line for each case and variant, on what it sets. Several rolls are stored as cases too, but
 * those set nothing worth saying.
 */
export function layerLines(result: Result): string[] {
  const cases = (result.roll?.length ?? 0) > 1 ? [] : result.cases;
  return [...cases, ...result.variants]
    .flatMap(({ name, set, inherited }) => {
      const settings = settingsIn(result, { ...set, ...inherited }).join(", ");
      return settings === name ? [] : `${name} — ${settings || "nothing changed"}.`;
    })
    .concat(gapLines(result));
}

/**
 * A variant with its own rule file may be unable to take some of the base's values. This says so,
 * once for each variant and parameter.
 */
function gapLines({ cells }: Result): string[] {
  const lines = new Map<string, string>();
  for (const cell of cells) {
    if (cell.status !== "illegal" || !cell.incomparable) continue;
    const key = `${cell.variant} ${cell.parameter}`;
    if (!lines.has(key)) lines.set(key, `${cell.variant} has no figure where ${cell.reason}.`);
  }
  return [...lines.values()];
}

/** Why a cell has no odds. */
export function refusalOf({ incomparable, reason }: IllegalCell): string {
  return `${incomparable ? "No figure" : "The rules forbid this"}: ${reason}`;
}

/** The same in fewer words, for a table or a chart's tooltip. */
export function shortRefusalOf({ incomparable, reason }: IllegalCell): string {
  return `${incomparable ? "No figure" : "Illegal"}: ${reason}`;
}
