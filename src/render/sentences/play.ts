// Sentences on how the players of a game with choices play. Their "worth" is the mean of what they
// play for, and best play makes that as high as it can be. A habit is a formula that makes a choice
// in its place, and a card is a short list of rules that comes near it.

import { exactly } from "../../analysis/figures/figure.js";
import { figureText, scaleOf } from "../../analysis/figures/figure-text.js";
import { cellName, dimensionsOf, isAxis } from "../../analysis/figures/grid.js";
import { isChance } from "../../analysis/figures/quantities.js";
import { decimalsFor, fixed } from "../../analysis/figures/rounding.js";
import { isAsGood } from "../../engine/play/ties.js";
import {
  type Advice,
  BEST_PLAY,
  type LegalCell,
  type Play,
  type Quantity,
  type Result,
} from "../../result.js";
import { WORTH } from "../../scenario/glossary.js";
import { counted, listed } from "../../words.js";

const MOST_FALSE_CHOICES = 8;

/**
 * The quantity by which to format a play's worth: the outcome or event that they play for, or else
 * a plain mean.
 */
export function goalOf({ glossary }: Pick<Result, "glossary">, play: Play): Quantity {
  return glossary.quantities.find((each) => each.name === play.for && isChance(each)) ?? WORTH;
}

export function worthText(worth: number, goal = WORTH): string {
  const certain = isChance(goal) && (worth === 0 || worth === 1);
  return figureText({ ...exactly(worth), ...(certain && { certain }) }, goal);
}

/** How far a `worth` falls short of the `best`: "0.18", "2.04 points" of a chance, or "nothing". */
export function lossText(best: number, worth: number, goal = WORTH): string {
  if (isAsGood(worth, best)) return "nothing";
  const loss = (best - worth) * scaleOf(goal);
  const size = loss < 1e-6 ? "under 0.000001" : fixed(loss, decimalsFor(loss, 2, 2));
  return isChance(goal) ? `${size} points` : size;
}

/** "best play for gold, given the habit push = true". */
export function styleOf({ choices = {}, play }: LegalCell): string {
  const all = Object.entries(choices);
  const habits = all.filter(([, how]) => how !== BEST_PLAY).map((pair) => pair.join(" = "));
  const following = `the habit${habits.length > 1 ? "s" : ""} ${habits.join(", ")}`;
  if (habits.length === all.length) return `${following}, in place of best play`;
  return `best play${play ? ` for ${play.for}` : ""}${habits.length > 0 ? `, given ${following}` : ""}`;
}

/** Says that the figures are under best play, or under which habits. */
export function playNotes(result: Result): string[] {
  const layers = dimensionsOf(result).filter((dimension) => !isAxis(dimension));
  const styles = new Map<string, Set<string>>();
  for (const [index, cell] of result.cells.entries()) {
    if (cell.status !== "ok" || !cell.choices || cell.exploit) continue;
    const style = styleOf(cell);
    styles.set(style, (styles.get(style) ?? new Set()).add(cellName(layers, index)));
  }
  const [cell] = result.cells;
  const play = result.cells.length === 1 && cell.status === "ok" && cell.play;
  // Under a condition the worth is not among the figures, as it is still that of every trial.
  const worth =
    play && result.when
      ? ` Over all trials that is worth ${worthText(play.worth, goalOf(result, play))}.`
      : "";
  const sentences = [...styles].map(([style, places], index) =>
    index === 0
      ? `Figures are under ${style}.`
      : `Those for ${listed([...places])} are under ${style}.`,
  );
  return sentences.length > 0 ? [sentences.join(" ") + worth] : [];
}

/**
 * An option in quotes, for use inside a sentence. A number needs none, and a text already has them.
 */
function optionText(take: string): string {
  return /^[-\d.]+$|"/.test(take) ? take : `"${take}"`;
}

/** How to read a card, and how it compares with the worth of `best` play. */
function cardNote({ card, cardWorth }: Advice, best: number, goal: Quantity): string {
  if (cardWorth === undefined) return "A player who kept to this card might never finish.";
  const order = card.length > 2 ? "Take the first line that holds. " : "";
  return isAsGood(cardWorth, best)
    ? `${order}This card is as good as best play.`
    : `${order}This card is simpler than best play, and loses ${lossText(best, cardWorth, goal)}.`;
}

function passesNote({ card }: Advice): string | undefined {
  const counts = card.some(({ when }) => when?.includes("passes left"));
  return counts
    ? "The passes left are those after this one, so on the last there are 0."
    : undefined;
}

/** How always taking one option compares with best play, for the best such options. */
function alwaysNote({ always }: Advice, best: number, goal: Quantity): string | undefined {
  const options = always
    .flatMap(({ take, worth }) => (worth === undefined ? [] : { take: optionText(take), worth }))
    .sort((a, b) => b.worth - a.worth);
  if (options.length === 0) return undefined;
  const enough = options.filter(({ worth }) => isAsGood(worth, best)).map(({ take }) => take);
  if (enough.length > 0) {
    const [first, ...others] = enough;
    const nor = others.length > 0 ? `, and nor does always ${others.join(" or always ")}` : "";
    const worse = options.find(({ worth }) => !isAsGood(worth, best));
    const loss = worse
      ? ` Always taking ${worse.take} loses ${lossText(best, worse.worth, goal)}.`
      : "";
    return `Always taking ${first} loses nothing${nor}.${loss}`;
  }
  const gains = options
    .slice(0, 2)
    .map(({ take, worth }) => `${lossText(best, worth, goal)} over always ${take}`);
  return `Choosing well gains ${gains.join(", and ")}.`;
}

/** Names the options that best play never needs. */
function neverNote({ never }: Advice): string | undefined {
  if (never.length === 0) return undefined;
  const [all, more] = [never.map(optionText), never.length - MOST_FALSE_CHOICES];
  const names = more > 1 ? [...all.slice(0, -more), counted(more, "other")] : all;
  const several = never.length > 1 || /^-?\d+\.\./.test(never[0]);
  return `${several ? "False choices" : "A false choice"}: best play never has a use for ${listed(names, "or")}.`;
}

/** The notes under one choice's card. */
export function adviceNotes(advice: Advice, { worth }: Play, goal = WORTH): string[] {
  const { card, cardWorth } = advice;
  const always = alwaysNote(advice, worth, goal);
  // A card of one line that is as good as best play needs only the note that says so.
  const obvious = card.length === 1 && cardWorth !== undefined && isAsGood(cardWorth, worth);
  if (
    obvious &&
    advice.always.some((each) => each.worth !== undefined && isAsGood(each.worth, worth))
  )
    return [always as string];
  const notes = [passesNote(advice), cardNote(advice, worth, goal), always, neverNote(advice)];
  return notes.filter((note) => note !== undefined);
}
