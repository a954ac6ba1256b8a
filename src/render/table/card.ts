// A card of best play as a table: a few lines for one choice, of which the first whose condition
// holds says what to take.

import { whyNoFigures } from "../../analysis/figures/unmet.js";
import { InputError } from "../../errors.js";
import type { Advice, Play, Result } from "../../result.js";
import { nameInWords } from "../../words.js";
import { rowOf, type Table } from "../document.js";
import { adviceNotes, goalOf } from "../sentences/play.js";
import type { TableSet } from "./grid.js";
import type { TableOptions } from "./layout.js";

/** Each line's condition, and what to take. */
export function cardLines({ card }: Advice): [when: string, take: string][] {
  const last = card.length > 1 ? "otherwise" : "always";
  return card.map(({ when = last, take }) => [when, take.replace(/^"([^"]*)"$/, "$1")]);
}

export function cardTable(advice: Advice): Table {
  return {
    kind: "table",
    head: ["When", nameInWords(advice.choice)],
    align: "ll",
    rows: cardLines(advice).map((line) => rowOf(line)),
  };
}

/**
 * The play of a result whose cards are to be printed. It refuses a sweep, and a result with no
 * advice.
 */
export function advisedPlay({ cells: [cell, other] }: Result): Play & { advice: Advice[] } {
  if (other) throw new InputError("a card is for one situation, with no sweep, cases or variants");
  if (cell.status === "ok" && cell.play?.advice?.length)
    return { ...cell.play, advice: cell.play.advice };
  const why = cell.status === "ok" ? whyNoFigures(cell) : cell.reason;
  const noChoice =
    cell.status === "ok" && cell.play?.advice
      ? "with these values no trial comes to a choice that is left to best play. Give values that lead to one"
      : "no choice is left to best play";
  throw new InputError(`there is no card, as ${why ?? noChoice}`);
}

/** The cards alone, for `table` and for a book. */
export function cardTables(result: Result, options: TableOptions): TableSet {
  const play = advisedPlay(result);
  const { advice } = play;
  const noteOn = (each: Advice): string => adviceNotes(each, play, goalOf(result, play)).join(" ");
  return {
    tables: advice.map(cardTable),
    notes: advice.map(
      (each) => `${advice.length > 1 ? `${nameInWords(each.choice)}: ` : ""}${noteOn(each)}`,
    ),
    quantities: [],
    names: ["How to play"],
    printed: () =>
      advice.flatMap((each) => {
        const [id, name] = [each.choice, nameInWords(each.choice)];
        const lines = cardLines(each).map(([when, take], line) => ({
          id: `${id}|${line}`,
          place: `${name}, line ${line + 1}`,
          text: `${when}: ${take}`,
        }));
        const note = { id: `${id}|note`, place: `footnote on ${name}`, text: noteOn(each) };
        // An author's own footnotes replace that one.
        return options.notes ? lines : [...lines, note];
      }),
  };
}
