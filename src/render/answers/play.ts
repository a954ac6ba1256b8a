// What an answer advises the players to do: a card for each choice, and habits that come near it.

import { whyNoFigures } from "../../analysis/condition.js";
import { InputError } from "../../errors.js";
import type { Advice, Cell, Play, Quantity, Result } from "../../result.js";
import { nameInWords } from "../../words.js";
import { type Block, paragraph, rowOf, section, type Table } from "../document.js";
import { adviceNotes, goalOf, lossText, worthText } from "../play.js";
import { shellWord } from "../reproduce.js";
import type { Tables } from "../table/grid.js";

/** Each line's condition, and what to take. */
export function cardLines({ card }: Advice): [when: string, take: string][] {
  const last = card.length > 1 ? "otherwise" : "always";
  return card.map(({ when = last, take }) => [when, take.replace(/^"([^"]*)"$/, "$1")]);
}

function cardTable(advice: Advice): Table {
  return {
    kind: "table",
    head: ["When", nameInWords(advice.choice)],
    align: "ll",
    rows: cardLines(advice).map((line) => rowOf(line)),
  };
}

function habitBlocks({ worth, habits = {}, habitsWorth }: Play, goal?: Quantity): Block[] {
  const flags = Object.entries(habits).map(([name, text]) => `--${name} ${shellWord(text)}`);
  if (flags.length === 0 || habitsWorth === undefined) return [];
  const [own, loss] = [worthText(habitsWorth, goal), lossText(worth, habitsWorth, goal)];
  const text =
    flags.length > 1
      ? `These habits are worth ${own}, and lose ${loss}:`
      : `This habit is worth ${own}, and loses ${loss}:`;
  return [section({}, paragraph(text), { kind: "code", text: flags.join(" ") })];
}

/** A cell's advice, if it has any. Its `result` says whether the worth is a chance, and `place` names a cell of a sweep. */
export function adviceBlocks(cell: Cell, result?: Pick<Result, "glossary">, place = ""): Block[] {
  const play = cell.status === "ok" ? cell.play : undefined;
  if (!play?.advice) return [];
  const goal = result && goalOf(result, play);
  const cards = play.advice.map((advice) =>
    section(
      {},
      cardTable(advice),
      adviceNotes(advice, play, goal).map((note) => paragraph(note, "note")),
    ),
  );
  const heading = `How to play${place && ` (${place})`}, for a worth of ${worthText(play.worth, goal)}`;
  return [section({ heading, look: "card", print: "whole" }, cards, habitBlocks(play, goal))];
}

/** The play of a result whose cards are to be printed. */
export function advisedPlay({ cells: [cell, other] }: Result): Play & { advice: Advice[] } {
  if (other) throw new InputError("a card is for one situation, with no sweep, cases or variants");
  if (cell.status === "ok" && cell.play?.advice) return { ...cell.play, advice: cell.play.advice };
  const why = cell.status === "ok" ? whyNoFigures(cell) : cell.reason;
  throw new InputError(`there is no card, as ${why ?? "no choice is left to best play"}`);
}

/** The cards alone, for `table` and for a book. */
export function cardTables(result: Result): Tables {
  const play = advisedPlay(result);
  const { advice } = play;
  return {
    tables: advice.map(cardTable),
    notes: advice.map(
      (each) =>
        `${advice.length > 1 ? `${nameInWords(each.choice)}: ` : ""}${adviceNotes(each, play, goalOf(result, play)).join(" ")}`,
    ),
    quantities: [],
    names: ["How to play"],
    printed: () =>
      advice.flatMap((each) =>
        cardLines(each).map(([when, take], line) => ({
          id: `${each.choice}|${line}`,
          place: `${nameInWords(each.choice)}, line ${line + 1}`,
          text: `${when}: ${take}`,
        })),
      ),
  };
}
