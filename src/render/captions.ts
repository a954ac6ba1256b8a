import { formatMeasure } from "../analysis/figure-text.js";
import { simulatedOf, sourcesOf } from "../analysis/figures.js";
import { cellName, type Dimension, dimensionsOf, indexAlong } from "../analysis/grid.js";
import { coverageOf } from "../analysis/noise.js";
import { featuredOf } from "../analysis/quantities.js";
import { fixed } from "../analysis/rounding.js";
import type { Cell, IllegalCell, LegalCell, Result, WrittenParams } from "../result.js";
import { percentText, worded } from "../scenario/written.js";
import { capitalised, counted, grouped, listed } from "../words.js";
import { metClause } from "./condition.js";
import { risksIn, rolesIn } from "./people.js";

export function titleOf({ title, glossary }: Result): string {
  return title || glossary.title;
}

/** A text's words as a file's name. It is empty if there are none. */
export function fileNameFrom(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words.join("-")].slice(0, 80).join("").replace(/-$/, "");
}

/** A name for a file of this result, without its extension: from its title, or else from what was asked. */
export function fileNameOf({ title, system, axes, cases, variants, set }: Result): string {
  const names = [...axes, ...cases, ...variants].map(({ name }) => name);
  return fileNameFrom(title ?? "") || fileNameFrom([system, names, Object.entries(set)].join());
}

/** "Ring 5", "Day: great feast": each value in the game's words. */
export function settingsIn(
  { glossary }: Pick<Result, "glossary">,
  params: WrittenParams,
): string[] {
  return Object.entries(params).map(([name, value]) => {
    const term = glossary.parameters[name];
    const text = worded(term, value);
    return `${term.label}${/^[\d−]/.test(text) && term.kind !== "rule" ? "" : ":"} ${text}`;
  });
}

/** An axis's values, or their ends if there are many. */
export function spanOf({ labels }: Dimension): string {
  return labels.length > 6
    ? `${labels.length} values, ${labels[0]} to ${labels.at(-1)}`
    : labels.join(", ");
}

/** What each case and variant sets. A formula's case sets nothing but that formula. */
export function layerLines(result: Result): string[] {
  const cases = (result.roll?.length ?? 0) > 1 ? [] : result.cases;
  return [...cases, ...result.variants]
    .flatMap(({ name, set, inherited }) => {
      const settings = settingsIn(result, { ...set, ...inherited }).join(", ");
      return settings === name ? [] : `${name} — ${settings || "nothing changed"}.`;
    })
    .concat(gapLines(result));
}

/** Why variants with rules of their own have no figure in some cells: once for each parameter at fault. */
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

/** The sentences that go with one cell's answer. */
export function remarksOn(result: Result, cell: Cell): string[] {
  if (cell.status !== "ok") return [];
  const { otherReading: other } = cell;
  const remarks = [
    ...(cell.remarks ?? []),
    ...rolesIn(cell),
    ...risksIn(cell, result.glossary.quantities),
  ];
  if (other?.cell.status !== "ok") return remarks;
  const [quantity] = featuredOf(result).filter(({ kind }) => kind !== "fact");
  const { name, label } = quantity ?? result.glossary.quantities[0];
  const figure = formatMeasure(result, other.cell, name);
  const roll = other.cell.roll ? ` this is ${other.cell.roll}, and` : ",";
  return [...remarks, `${other.name}${roll} ${label} is ${figure}.`];
}

/** The remarks that hold for every legal cell of a sweep. */
function sharedRemarks(result: Result): string[] {
  const legal = result.cells.filter((cell) => cell.status === "ok");
  if (legal.length === 1) return remarksOn(result, legal[0]);
  const everywhere = (remark: string): boolean =>
    legal.every((cell) => cell.remarks?.includes(remark));
  return legal[0]?.remarks?.filter(everywhere) ?? [];
}

/** Each formula of a roll said back in words. */
function rollLines(result: Result): string[] {
  const { roll = [], cells } = result;
  const dimensions = dimensionsOf(result).filter(({ name }) => name !== "case" || roll.length < 2);
  const formulas = roll.length > 1 && dimensionsOf(result).find(({ name }) => name === "case");
  return roll.flatMap((formula, index) => {
    const rolled = cells.filter(
      (cell, place): cell is LegalCell =>
        cell.status === "ok" && (!formulas || indexAlong(formulas, place) === index),
    );
    if (rolled.length === 0) return [];
    const alike = rolled.every((cell) => cell.roll === rolled[0].roll);
    const where = alike ? "" : `with ${cellName(dimensions, cells.indexOf(rolled[0]))}, that is `;
    return [`${formula} — ${where}${rolled[0].roll}.`];
  });
}

const MOST_REMARKS = 4;

/** A sweep's remarks: those on every cell, and then the first few of the rest, each with where it holds. */
export function remarksOnSweep(result: Result): string[] {
  const shared = sharedRemarks(result);
  const places = new Map<string, number[]>();
  for (const [index, cell] of result.cells.entries()) {
    for (const remark of remarksOn(result, cell)) {
      if (shared.includes(remark)) continue;
      if (!places.get(remark)?.push(index)) places.set(remark, [index]);
    }
  }
  const dimensions = dimensionsOf(result);
  const some = [...places].slice(0, MOST_REMARKS).map(([remark, [first, ...others]]) => {
    const more = others.length > 0 ? `, and ${counted(others.length, "more cell")}` : "";
    return `${cellName(dimensions, first)}${more}: ${remark}`;
  });
  const rest = places.size - some.length;
  return [
    ...rollLines(result),
    ...shared,
    ...some,
    ...(rest > 0 ? [`Other cells have ${counted(rest, "more such remark")}.`] : []),
  ];
}

/** How hard the simulator ran, if it did: "simulated with 500 trials, seed 1". */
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

/** What must follow a claim that margins are 95% intervals, if some mean has no known bound. */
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

/** Which kind of figure a report shows: for the top of its `whole` page, or for a copy of one chart. */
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

/** How a simulation fared against the exact engine, if it was checked. */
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
