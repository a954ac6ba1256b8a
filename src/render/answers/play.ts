// The "How to play" section of a game with choices: a card for each choice, and the habits that
// come near best play.

import type { Cell, Play, Quantity, Result } from "../../result.js";
import { shellWord } from "../data/command.js";
import { type Block, paragraph, section } from "../document.js";
import { adviceNotes, goalOf, lossText, worthText } from "../sentences/play.js";
import { cardTable } from "../table/card.js";

/** The flags that would put the habits in force, and what following them loses. */
function habitBlocks({ worth, habits = {}, habitsWorth }: Play, goal?: Quantity): Block[] {
  const flags = Object.entries(habits).map(([name, text]) => `--${name} ${shellWord(text)}`);
  if (flags.length === 0 || habitsWorth === undefined) return [];
  const [habitual, loss] = [worthText(habitsWorth, goal), lossText(worth, habitsWorth, goal)];
  const text =
    flags.length > 1
      ? `These habits are worth ${habitual}, and lose ${loss}:`
      : `This habit is worth ${habitual}, and loses ${loss}:`;
  return [section({}, paragraph(text), { kind: "code", text: flags.join(" ") })];
}

/**
 * A cell's advice, if it has any. Its `result` says whether the worth is a chance, and `place`
 * names a cell of a sweep.
 */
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
  const unreached =
    cards.length === 0 &&
    "There is nothing to decide: no trial comes to a choice that is left to best play.";
  const heading = `How to play${place && ` (${place})`}, for a worth of ${worthText(play.worth, goal)}`;
  return [
    section(
      { heading, look: "card", print: "whole" },
      paragraph(unreached),
      cards,
      habitBlocks(play, goal),
    ),
  ];
}
