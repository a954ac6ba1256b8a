// What `diff` gives for two results: the figures that changed, and the cells that came, went or
// changed status.

import type { FigureChange } from "../../analysis/diff/figure-changes.js";
import type { Diff, Difference, Side } from "../../analysis/diff/index.js";
import { conditionName, type Figure } from "../../analysis/figures/figure.js";
import { changeText, figureText, meanLabel, shown } from "../../analysis/figures/figure-text.js";
import { isChance } from "../../analysis/figures/quantities.js";
import type { Result } from "../../result.js";
import { worded } from "../../systems/written.js";
import { counted, grouped, listed } from "../../words.js";
import { type CsvValue, csvRows } from "../data/csv-rows.js";
import { type Block, blocksOf, list, paragraph, section, tableOf } from "../document.js";
import { playNotes } from "../sentences/play.js";
import { MARKS } from "../table/readouts.js";
import type { Answer } from "./answer.js";

const STATUSES: Record<Side["status"], string> = {
  ok: "rolled",
  unfunded: "unfunded",
  illegal: "illegal",
  impossible: "the condition cannot be met",
  exploit: "an exploit",
};
const HEADINGS = { status: "Changed status", came: "Only in the new", went: "Only in the old" };
/**
 * If two figures differ but round alike, these numbers of decimals are tried in turn until they
 * look different.
 */
const FINER = [3, 4, 5, 6, 7, 8];
/** The most changed chances that are listed from one cell's distributions. */
const MOST_VALUES = 20;

function figureTexts({ quantity, old, new: now }: FigureChange): string[] {
  const usual = [old, now].map((figure) => (figure ? figureText(figure, quantity) : MARKS.missing));
  const finer = (decimals: number): string[] =>
    [old, now].map((figure) => shown(figure as Figure, quantity, decimals));
  if (usual[0] !== usual[1]) return usual;
  return FINER.map(finer).find(([from, to]) => from !== to) ?? usual;
}

/** How many of the changes are in a distribution's chance of one value, and not in a measure. */
function valuesIn(moves: FigureChange[]): number {
  return moves.filter(({ value }) => value !== undefined).length;
}

/**
 * The rows for one cell that changed: its name, and each measure's old figure, new figure and
 * change.
 */
function changedRows({ name, old, new: now, moves }: Difference): string[][] {
  const answers = [old?.answer, now?.answer];
  const hidden = valuesIn(moves) - MOST_VALUES;
  const rows = [
    ...(answers[0] === answers[1]
      ? []
      : [["Answer", ...answers.map((each) => `${each ?? MARKS.missing}`)]]),
    ...moves
      .slice(0, hidden > 0 ? -hidden : undefined)
      .map((move) => [
        meanLabel(move.quantity),
        ...figureTexts(move),
        move.change ? changeText(move.change, move.quantity) : "",
      ]),
    ...(hidden > 0 ? [[`and ${grouped(hidden)} more`]] : []),
  ];
  return rows.map((row, index) => [index === 0 ? name : "", ...row]);
}

/** "3 cells changed, 1 changed status and 2 came." */
function diffSummary({ differences, matched, sampled }: Diff): string {
  if (differences.length === 0) {
    const noise = sampled ? " by more than its noise" : "";
    return `No figure changed${noise}, in ${counted(matched, "cell")}.`;
  }
  const verbs = { changed: "changed", status: "changed status", came: "came", went: "went" };
  const counts = Object.entries(verbs)
    .map(([kind, verb]) => ({
      verb,
      count: differences.filter((each) => each.kind === kind).length,
    }))
    .filter(({ count }) => count > 0)
    .map(({ verb, count }, i) => `${i === 0 ? counted(count, "cell") : grouped(count)} ${verb}`);
  const values = valuesIn(differences.flatMap(({ moves }) => moves));
  const spread = values > 0 ? ` In the distributions, ${counted(values, "chance")} changed.` : "";
  return `${listed(counts)}.${spread} The two have ${counted(matched, "cell")} in common.`;
}

/** The first `top` differences, as a table and lists. */
function diffBlocks({ differences }: Diff, top = Infinity): Block[] {
  const kept = differences.slice(0, top);
  const rows = kept.filter(({ kind }) => kind === "changed").flatMap(changedRows);
  const table = tableOf(
    ["", "", "old", "new", "change"].map((heading, i) => [
      heading,
      i < 2 ? "h" : "r",
      rows.map((row) => row[i] ?? ""),
    ]),
  );
  const others = Object.entries(HEADINGS).map(([kind, heading]) => {
    const lines = kept
      .filter((each) => each.kind === kind)
      .map(({ name, old, new: now }) => {
        const turn = old && now ? `${STATUSES[old.status]} → ${STATUSES[now.status]}` : "";
        return [name, turn].filter(Boolean).join(": ") || "the single question";
      });
    return list(lines, { heading, look: "steps" });
  });
  const more = differences.length - kept.length;
  return blocksOf(table, others, paragraph(more > 0 && `And ${counted(more, "more cell")}.`));
}

/** How the players choose in each result, said once if it is the same in both. */
function playBetween(old: Result, now: Result): string[] {
  const [from, to] = [old, now].map((result) => playNotes(result).join(" "));
  if (from === to) return from ? [from] : [];
  return [from && `Old: ${from}`, to && `New: ${to}`].filter(Boolean);
}

function diffBody(diff: Diff, old: Result, now: Result, top?: number): Block[] {
  const { settings, unmatched, sampled, differences } = diff;
  const asked = [
    ...(old.system === now.system ? [] : [`${old.system} → ${now.system}`]),
    ...settings.map((setting) => {
      const entry = now.glossary.parameters[setting.name];
      return `${entry.label} ${worded(entry, setting.old)} → ${worded(entry, setting.new)}`;
    }),
  ];
  const points = differences.some(({ moves }) => moves.some(({ quantity }) => isChance(quantity)));
  const notes = [
    now.when !== undefined && `Both are conditional on ${conditionName(now)}.`,
    ...playBetween(old, now),
    points && "Changes in a chance are in percentage points.",
    sampled && "Some figures are simulated, so a change within their noise would not show.",
    unmatched.length > 0 &&
      `Not compared, as only one result has them: ${listed(unmatched.map(({ name }) => name))}.`,
  ];
  return blocksOf(
    section(
      {},
      paragraph(diffSummary(diff)),
      paragraph(asked.length > 0 && `What was asked differs: ${asked.join(", ")}.`),
    ),
    diffBlocks(diff, top),
    list(
      notes.filter((note) => note !== false),
      { look: "notes" },
    ),
  );
}

/**
 * A row for each figure that moved, and for each other cell that differs. Chances are fractions.
 */
function diffAsCsv({ differences }: Diff, top?: number): string {
  const places = [...new Set(differences.flatMap(({ at }) => Object.keys(at)))];
  const rows = differences.slice(0, top).flatMap(({ kind, at, old, new: now, moves }) => {
    const start = [...places.map((name) => at[name]), kind];
    const lines: CsvValue[][] = [];
    if (kind !== "changed") lines.push(["status", old?.status, now?.status, undefined]);
    else if (old?.answer !== now?.answer)
      lines.push(["answer", old?.answer, now?.answer, undefined]);
    for (const move of moves)
      lines.push([move.quantity.name, move.old?.value, move.new?.value, move.change?.value]);
    return lines.map((row) => [...start, ...row]);
  });
  return csvRows([[...places, "difference", "measure", "old", "new", "change"], ...rows]);
}

export function diffAnswer(diff: Diff, old: Result, now: Result, top?: number): Answer {
  return {
    forPrint: true,
    document: ({ medium }) => ({
      look: "sheet",
      title: "What changed",
      untitled: medium === "terminal",
      blocks: diffBody(diff, old, now, top),
    }),
    json: () =>
      `${JSON.stringify({ schema: 1, ...diff, differences: diff.differences.slice(0, top) }, undefined, 2)}\n`,
    csv: () => diffAsCsv(diff, top),
  };
}
