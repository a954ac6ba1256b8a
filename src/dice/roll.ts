// A roll as an immutable value: which dice are thrown, how they are rerolled or explode, and which
// are kept. This file builds rolls and checks their limits. Nothing here throws a die.
import { RunError } from "../errors.js";
import { grouped, listed } from "../words.js";
import { type Faces, type FaceTest, facesNotation, facesOf, isAmong } from "./faces.js";

export interface Die {
  /** Its faces, lowest first. Each is as likely as the next, and one may be listed twice. */
  faces: readonly number[];
  /** A first throw that shows one of these is thrown again: once, or until it does not. */
  reroll?: Faces & { once: boolean };
  /** Such a face brings another throw, which is added to this die (`compound`) or is a new die. */
  explode?: Faces & { compound: boolean };
}

/** A keep or drop rule. "kh3" is `{ end: "highest", dice: 3, drop: false }`. */
export interface Keep {
  end: "highest" | "lowest";
  dice: number;
  drop: boolean;
}

interface RollBase {
  /** The roll in dice notation, such as "4d6kh3". Equal notation means an equal roll. */
  notation: string;
  keep?: Keep;
}

/** Some dice of one kind. */
export interface Dice extends RollBase {
  count: number;
  die: Die;
  /** Whether they are cards: the faces are then a deck, drawn without replacement. */
  drawn?: boolean;
}

/** Several rolls whose kept dice are pooled, as in "[2d6, 1d8]kh2". */
export interface Together extends RollBase {
  rolls: readonly Roll[];
}

export type Roll = Dice | Together;

/** An option that is false is left out. */
export interface KeepOptions {
  keepHighest?: number | false;
  keepLowest?: number | false;
  dropHighest?: number | false;
  dropLowest?: number | false;
}

export interface DiceOptions extends KeepOptions {
  rerollOnce?: FaceTest | false;
  rerollUntilClear?: FaceTest | false;
  /** These faces add another die. `true` is the highest face. */
  explode?: FaceTest | boolean;
  /** These faces are thrown again and added to the same die. `true` is the highest face. */
  compound?: FaceTest | boolean;
}

export const MOST_DICE = 1000;
export const MOST_FACES = 10_000;
const LARGEST_FACE = 1_000_000;

const KEEPS = ["keepHighest", "keepLowest", "dropHighest", "dropLowest"] as const;
const REROLLS = ["rerollOnce", "rerollUntilClear"] as const;
const EXPLOSIONS = ["explode", "compound"] as const;
const DICE_OPTIONS = [...REROLLS, ...EXPLOSIONS, ...KEEPS];

/** Throws unless `value` is a whole number from `min` to `max`. `what` names it in the message. */
export function checkWhole(what: string, value: number, min: number, max: number): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  const given = typeof value === "string" ? `the text "${value}"` : value;
  throw new RunError(
    `${what} must be a whole number from ${grouped(min)} to ${grouped(max)}, not ${given}`,
  );
}

function checkOptions(options: object, known: readonly string[]): void {
  if (typeof options !== "object")
    throw new RunError(
      `a roll's options are written as in { keepHighest: 3 }, not ${options}. Add a bonus to the total`,
    );
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  // A misspelt variable would otherwise pass for an option that was left out.
  const blank = Object.entries(options).find(([, value]) => value === undefined);
  if (blank) throw new RunError(`a roll's ${blank[0]} is undefined. To leave it out, give false`);
  if (unknown)
    throw new RunError(`a roll has no option ${unknown}. It takes ${listed(known, "or")}`);
}

/** Which of some mutually exclusive options is given, if any. Giving two is an error. */
function givenOption<Name extends keyof DiceOptions>(
  options: DiceOptions,
  names: readonly Name[],
): Name | undefined {
  const given = names.filter((name) => options[name] !== undefined && options[name] !== false);
  if (given.length > 1) throw new RunError(`a roll takes ${listed(given, "or")}, not both`);
  return given[0];
}

function keepOf(options: KeepOptions): Keep | undefined {
  const name = givenOption(options, KEEPS);
  if (!name) return undefined;
  const count = options[name] as number;
  checkWhole(name, count, 0, MOST_DICE);
  const end = name.endsWith("Highest") ? "highest" : "lowest";
  return { end, dice: count, drop: name.startsWith("drop") };
}

export function keepNotation(keep: Keep | undefined): string {
  return keep ? `${keep.drop ? "d" : "k"}${keep.end[0]}${keep.dice}` : "";
}

/**
 * The dice that a keep leaves, out of `total` dice sorted from the highest: it skips the first
 * `skip`, and takes the next `take`.
 */
export function windowOf(keep: Keep | undefined, total: number): [skip: number, take: number] {
  if (!keep) return [0, total];
  const atEnd = Math.min(keep.dice, total);
  const take = keep.drop ? total - atEnd : atEnd;
  return [(keep.end === "highest") === keep.drop ? total - take : 0, take];
}

/** The faces 1 to n, by n, so that rolls of the same die share one list. */
const faceLists = new Map<number, number[]>();

function faceList(sides: number | readonly number[]): readonly number[] {
  if (Array.isArray(sides)) {
    checkWhole("the number of a die's faces", sides.length, 1, MOST_FACES);
    for (const face of sides) checkWhole("a face", face, -LARGEST_FACE, LARGEST_FACE);
    return sides.toSorted((a, b) => a - b);
  }
  const length = sides as number;
  checkWhole("a die's sides", length, 1, MOST_FACES);
  const faces = faceLists.get(length) ?? Array.from({ length }, (_, index) => index + 1);
  if (length <= 1000) faceLists.set(length, faces);
  return faces;
}

function dieOf(sides: number | readonly number[], options: DiceOptions): Die {
  const faces = faceList(sides);
  const die: Die = { faces, reroll: undefined, explode: undefined };
  const reroll = givenOption(options, REROLLS);
  const explode = givenOption(options, EXPLOSIONS);
  if (reroll)
    die.reroll = { ...facesOf(options[reroll] as FaceTest), once: reroll === "rerollOnce" };
  if (explode) {
    const test = options[explode] === true ? faces[faces.length - 1] : options[explode];
    const exploding = facesOf(test as FaceTest);
    if (faces.some((face) => isAmong(face, exploding)))
      die.explode = { ...exploding, compound: explode === "compound" };
  }
  const coversAll = (some?: Faces): boolean =>
    isAmong(faces[0], some) && isAmong(faces[faces.length - 1], some);
  if (coversAll(die.explode))
    throw new RunError("every face explodes, so this roll would never end");
  if (!die.reroll?.once && coversAll(die.reroll))
    throw new RunError("every face is rerolled, so this roll would never end");
  return die;
}

function notationOf(
  count: number,
  sides: number | readonly number[],
  die: Die,
  keep?: Keep,
): string {
  const { faces, reroll, explode } = die;
  const rerolls = reroll ? `${reroll.once ? "ro" : "rr"}${facesNotation(reroll)}` : "";
  const onlyTop = explode?.from === faces[faces.length - 1];
  const explodes = explode
    ? `${explode.compound ? "!!" : "!"}${onlyTop ? "" : facesNotation(explode)}`
    : "";
  // Compounding d10 with the highest kept have a short form, as in "7k3".
  if (sides === 10 && explode?.compound && keep?.end === "highest" && !keep.drop)
    return `${count}k${keep.dice}${rerolls}${onlyTop ? "" : explodes}`;
  return `${count}d${typeof sides === "number" ? sides : `{${faces}}`}${rerolls}${explodes}${keepNotation(keep)}`;
}

/** Makes arithmetic on a roll, such as `dice(3, 6) + 2` in a plug-in, an error and not nonsense. */
const ROLL_PROTOTYPE = {
  valueOf(): never {
    throw new RunError("a roll has no total until it is rolled, as in trial.roll(dice(3, 6))");
  },
};

function frozenRoll<Made extends Roll>(roll: Made): Made {
  return Object.freeze(Object.assign(Object.create(ROLL_PROTOTYPE), roll));
}

/** A roll of `count` dice, with faces from 1 to `sides`, or with the faces in a list. */
export function dice(
  count: number,
  sides: number | readonly number[],
  options: DiceOptions = {},
): Dice {
  checkWhole("the number of dice", count, 0, MOST_DICE);
  checkOptions(options, DICE_OPTIONS);
  const [die, keep] = [dieOf(sides, options), keepOf(options)];
  return frozenRoll({ count, die, keep, notation: notationOf(count, sides, die, keep) });
}

/** So many cards from a deck, or all of them if it has too few. */
export function drawn(cards: number, deck: readonly number[]): Dice {
  const [count, faces] = [Math.min(cards, deck.length), deck.toSorted((a, b) => a - b)];
  if (count === 0) return dice(0, 1);
  const notation = `draw([${faces}], ${count})`;
  return frozenRoll({ count, die: { faces }, drawn: true, notation });
}

/** Plug-ins are plain JavaScript, and may pass anything as a roll. */
export function checkRoll(roll: Roll): void {
  if (typeof roll?.notation !== "string")
    throw new RunError(
      `a roll is made by dice() or together(), and ${JSON.stringify(roll)} is not one`,
    );
}

/** The groups of identical dice that a roll is made of, however deeply they are nested. */
export function groupsOf(roll: Roll): Dice[] {
  return "die" in roll ? [roll] : roll.rolls.flatMap(groupsOf);
}

/** Several rolls as one. `options` can keep or drop among all of their kept dice. */
export function together(rolls: readonly Roll[], options: KeepOptions = {}): Roll {
  for (const roll of rolls) checkRoll(roll);
  checkOptions(options, KEEPS);
  const total = rolls.flatMap(groupsOf).reduce((all, { count }) => all + count, 0);
  checkWhole("the number of dice", total, 0, MOST_DICE);
  const keep = keepOf(options);
  const notation = `[${rolls.map((roll) => roll.notation).join(", ")}]${keepNotation(keep)}`;
  return frozenRoll({ rolls: [...rolls], keep, notation });
}
