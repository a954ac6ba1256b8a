// Translates other dice rollers' modifiers, such as the `r1` and `>7` of `6d10r1>7`, into
// suggestions.
//
// The same letters mean different things in different tools. So the text after a roll is split into
// `Modifier`s, each tool's table in `DIALECTS` turns those into a `Meaning`, and `spellingOf`
// writes each meaning in our notation. The error offers every distinct spelling.
import { fail } from "../../source.js";
import type { Scanner } from "../scanner.js";
import { type Suggestion, suggest } from "./suggestions.js";

/** What the modifiers follow: dice, or else a list of rolls or a group of totals. */
export interface ModifiedRoll {
  /** Where it starts and ends. */
  from: number;
  to: number;
  /** Our spelling of it. */
  text: string;
  /**
   * For dice: the text of the count and of the die, the faces if they are plain numbers, and
   * whether it is written as in 7k3.
   */
  dice?: { count: string; die: string; faces?: number[]; rollKeep: boolean };
  /** For a group such as `{3d6, 2d8}`: each of its formulas. */
  totals?: string[];
}

/**
 * One modifier as typed. `ro<2` has the letters "ro", the sign "<" and the number "2". Any may be
 * empty.
 */
interface Modifier {
  letters: string;
  sign: string;
  number: string;
}

interface FaceCondition {
  sign: string;
  face: string;
}

/** What a roll's modifiers mean together, in no particular tool's notation. */
interface Meaning {
  reroll?: FaceCondition & { letters: string };
  explode?: { mark: string; test?: FaceCondition; once?: boolean };
  keep?: string;
  /** Each die is raised or lowered to this. */
  clamp?: { name: "min" | "max"; face: string };
  /** Only these faces are summed, or all but these. */
  only?: FaceCondition & { drop: boolean };
  /** The faces that count as a success. */
  hits?: FaceCondition;
  /** The faces that take a success away. */
  misses?: FaceCondition;
  /** What is then done with the total. */
  after?: string;
}

/**
 * What a modifier adds to the meaning, or nothing if the tool would not accept it. `test` is the
 * faces that it names in that tool.
 */
type Effect = (modifier: Modifier, test: FaceCondition | undefined) => Meaning | undefined;

interface Dialect {
  /** Whether `>7` includes 7. */
  inclusive?: boolean;
  /** Whether modifiers happen in the order typed, and not in a fixed one. */
  inOrder?: boolean;
  effects: Record<string, Effect>;
}

const FACE_ONE: FaceCondition = { sign: "=", face: "1" };
const noEffect: Effect = () => ({});
const keeping =
  (letters: string): Effect =>
  ({ sign, number }) =>
    sign ? undefined : { keep: letters + (number || 1) };
const rerolling =
  (letters: string): Effect =>
  (_, test = FACE_ONE) => ({ reroll: { ...test, letters } });
const exploding =
  (mark: string, once = false): Effect =>
  (_, test) => ({ explode: { mark, test, once } });
const clamping =
  (name: "min" | "max"): Effect =>
  ({ sign, number }) =>
    sign || !number ? undefined : { clamp: { name, face: number } };
const hits: Effect = (_, test) => test && { hits: test };
const misses: Effect = (_, test = FACE_ONE) => ({ misses: test });
const compared: Effect = ({ sign, number }) => ({ after: ` ${sign || "="} ${number}` });
/** Dice Maiden takes no signs: each of its letters has one built in. */
const withImpliedSign =
  (sign: string, effect: Effect): Effect =>
  (modifier) =>
    modifier.sign
      ? undefined
      : effect(modifier, modifier.number ? { sign, face: modifier.number } : undefined);

/** Our own modifiers, which a user may mix with any tool's. */
const OURS: Record<string, Effect> = {
  ...Object.fromEntries(["kh", "kl", "dh", "dl"].map((letters) => [letters, keeping(letters)])),
  k: keeping("kh"),
  ro: rerolling("ro"),
  rr: rerolling("rr"),
  "!": exploding("!"),
  "!!": exploding("!!"),
};

const DIALECTS: Record<string, Dialect> = {
  Roll20: {
    inclusive: true,
    effects: {
      // These sort the dice, or colour some of them.
      ...{ s: noEffect, sa: noEffect, sd: noEffect, cs: noEffect, cf: noEffect },
      ...{ "": hits, f: misses, r: rerolling("rr"), d: keeping("dl") },
    },
  },
  Foundry: {
    inOrder: true,
    effects: {
      ...{ r: rerolling("ro"), x: exploding("!"), xo: exploding("!", true), d: keeping("dl") },
      ...{ cs: hits, cf: hits, df: misses, min: clamping("max"), max: clamping("min") },
    },
  },
  Avrae: {
    inOrder: true,
    effects: {
      ...{ "": compared, ph: keeping("dh"), pl: keeping("dl") },
      ...{ mi: clamping("max"), ma: clamping("min") },
      e: (modifier, test) => test && exploding("!")(modifier, test),
      k: (modifier, test) =>
        modifier.sign && test ? { only: { ...test, drop: false } } : OURS.k(modifier, test),
      p: (_, test) => test && { only: { ...test, drop: true } },
    },
  },
  "Dice Maiden": {
    effects: {
      ...{
        e: withImpliedSign(">=", exploding("!", true)),
        ie: withImpliedSign(">=", exploding("!")),
      },
      ...{ r: withImpliedSign("<=", rerolling("ro")), ir: withImpliedSign("<=", rerolling("rr")) },
      ...{
        t: withImpliedSign(">=", hits),
        tl: withImpliedSign("<=", hits),
        f: withImpliedSign("<=", misses),
      },
      d: keeping("dl"),
    },
  },
  AnyDice: { effects: { "": compared } },
};

const LETTERS = [OURS, ...Object.values(DIALECTS).map(({ effects }) => effects)]
  .flatMap(Object.keys)
  .sort((a, b) => b.length - a.length);
const MODIFIER = new RegExp(
  `(${LETTERS.join("|")})(?:([<>]=?|==?|[≥≤]) *(-?\\d+|\\([^()\\n]*\\))|(\\d+|\\([^()\\n]*\\)))?`,
  "iy",
);
/** Dice Maiden puts a space before each modifier. */
export const SPACED = / +(?=(?:(?:[kd][hl]?|i?r|r[or]|tl?|f)\d+|i?e\d*|[kd][hl])(?![\p{L}\d_]))/iuy;
const SIGNS: Record<string, string> = { "≥": ">=", "≤": "<=", "==": "=" };
const MOST_LISTED = 20;
const OUR_MODIFIERS = "A roll may end in ro1, rr1, !, !!, kh3, kl1, dh1 or dl1";

/** Which of some faces meet a test, if all are plain numbers. */
export function facesMeeting(
  faces: number[] | undefined,
  { sign, face }: FaceCondition,
): number[] | undefined {
  const wanted = Number(face);
  if (Number.isNaN(wanted)) return undefined;
  return faces?.filter((each) => sign.includes(each === wanted ? "=" : each < wanted ? "<" : ">"));
}

/** The faces that a modifier names, with a strict sign made into `>=` or `<=`. */
function testOf({ sign, number }: Modifier, inclusive = false): FaceCondition | undefined {
  if (!number) return undefined;
  if (sign !== "<" && sign !== ">") return { sign: sign || "=", face: number };
  if (inclusive) return { sign: `${sign}=`, face: number };
  const step = sign === ">" ? 1 : -1;
  const face = number[0] === "(" ? `(${number} ${step > 0 ? "+" : "-"} 1)` : Number(number) + step;
  return { sign: `${sign}=`, face: String(face) };
}

/**
 * What some modifiers mean in one tool, or nothing if it would refuse them or our notation cannot
 * say the same.
 */
function meaningOf(modifiers: Modifier[], dialect: Dialect): Meaning | undefined {
  const { inclusive, inOrder, effects } = dialect;
  const all: Meaning = {};
  for (const modifier of modifiers) {
    const effect = effects[modifier.letters] ?? OURS[modifier.letters];
    const more = effect?.(modifier, testOf(modifier, inclusive));
    if (!more || all.after) return undefined;
    // Roll20's r1r2 is one reroll, of either face.
    const [first, next] = [all.reroll, more.reroll];
    const fromOne = first && (first.sign === "<=" || first.face === "1");
    if (
      inclusive &&
      fromOne &&
      next?.sign === "=" &&
      Number(next.face) === Number(first.face) + 1
    ) {
      all.reroll = { ...next, sign: "<=" };
      continue;
    }
    if (Object.keys(more).some((key) => key in all)) return undefined;
    const isOutOfOrder = more.reroll
      ? Object.keys(all).length > 0
      : more.explode && (all.keep || all.hits);
    if (inOrder && (isOutOfOrder || (all.hits && (more.keep || more.clamp)))) return undefined;
    Object.assign(all, more);
  }
  // Where the order is fixed, a reroll also applies to the dice that an explosion brings, which
  // ours does not.
  return !inOrder && all.reroll && all.explode ? undefined : all;
}

/** Some faces as they are written after `ro` or `!`. A single face needs no sign. */
function facesText(test: FaceCondition, faces: number[] | undefined): string {
  const met = facesMeeting(faces, test);
  return test.sign === "=" || (met?.length === 1 && `${met}` === test.face)
    ? test.face
    : test.sign + test.face;
}

function counting(roll: string, { sign, face }: FaceCondition): string {
  return `count(${roll}, ${sign === "=" ? "" : `${sign} `}${face})`;
}

/** Our notation for the dice of a meaning, before any are counted, if there is one. */
function rollOf(
  { reroll, explode, keep = "", clamp }: Meaning,
  subject: ModifiedRoll,
): string | undefined {
  if (!subject.dice) return reroll || explode || clamp ? undefined : subject.text + keep;
  const { count, die, faces, rollKeep } = subject.dice;
  for (const test of [reroll, explode?.test]) {
    const met = test && facesMeeting(faces, test);
    if (met?.length === 0 || (met && met.length === faces?.length)) return undefined;
  }
  const rerolls = reroll ? reroll.letters + facesText(reroll, faces) : "";
  const onTop = !explode?.test || `${facesMeeting(faces, explode.test)}` === `${faces?.at(-1)}`;
  const on = explode?.test && !(faces && onTop) ? facesText(explode.test, faces) : "";
  if (rollKeep)
    return keep || clamp || explode?.once
      ? undefined
      : `${subject.text}${rerolls}${on && `!!${on}`}`;
  if (clamp && explode) return undefined;
  if (clamp) {
    const each = `rolls(${count || 1}, ${clamp.name}(${clamp.face}, ${die}${rerolls}))`;
    return keep ? `[${each}]${keep}` : each;
  }
  if (!explode?.once) return subject.text + rerolls + (explode ? explode.mark + on : "") + keep;
  const sides = Number(die.slice(1));
  if (!onTop || rerolls || keep || !(sides > 1)) return undefined;
  return `rolls(${count || 1}, if ${die} = ${sides} then ${sides} + ${die} else d${sides - 1})`;
}

/** The same dice with each face replaced by what it is worth, as in `4d{0,0,0,4,5,6}`. */
function relabelled(
  { dice, text }: ModifiedRoll,
  roll: string,
  worth: (face: number) => number,
): string | undefined {
  if (!dice?.faces || dice.faces.length > MOST_LISTED || dice.rollKeep || roll !== text)
    return undefined;
  return `${dice.count}d{${dice.faces.map(worth)}}`;
}

/** Our formula for a whole meaning, if there is one. */
function spellingOf(meaning: Meaning, subject: ModifiedRoll): string | undefined {
  const { keep, only, hits, misses, explode } = meaning;
  const roll = rollOf(meaning, subject);
  if (!roll || (explode?.once && hits) || (misses && !hits)) return undefined;
  if ([only, misses && hits, misses].some((test) => test?.face[0] === "(")) return undefined;
  const meets = (test: FaceCondition, face: number): number =>
    facesMeeting([face], test)?.length ?? 0;
  if (only)
    return relabelled(subject, roll, (face) =>
      Boolean(meets(only, face)) === only.drop ? 0 : face,
    );
  if (hits && misses)
    return relabelled(subject, roll, (face) => meets(hits, face) - meets(misses, face));
  if (hits) return counting(roll, hits);
  const { totals = [] } = subject;
  const [, action, end, dice] = /^(.)(.)(\d+)$/.exec(keep ?? "") ?? [];
  const left = action === "k" ? Number(dice) : totals.length - Number(dice);
  if (totals.length < 2 || left !== 1) return roll;
  return `${(end === "h") === (action === "k") ? "max" : "min"}(${totals.join(", ")})`;
}

/** Takes every modifier after a subject. A number that no die can show is left, to be compared with the total. */
function takeModifiers(scan: Scanner, { to, dice }: ModifiedRoll): Modifier[] {
  const modifiers: Modifier[] = [];
  for (scan.at = to; ; ) {
    const before = scan.at;
    scan.at += scan.peek(SPACED)?.[0].length ?? 0;
    const [all, letters, sign = "", compares, plain] = scan.peek(MODIFIER) as RegExpExecArray;
    const modifier = {
      letters: letters.toLowerCase(),
      sign: SIGNS[sign] ?? sign,
      number: compares ?? plain ?? "",
    };
    const isNoFace = facesMeeting(dice?.faces, { sign: "=", face: modifier.number })?.length === 0;
    if (!letters && (!sign || (isNoFace && !modifiers.some((each) => each.letters === "!!")))) {
      scan.at = before;
      return modifiers;
    }
    scan.at += all.length;
    modifiers.push(modifier);
  }
}

/** What may be meant by the last modifier, though no dice roller says so. */
function everydaySuggestions(modifiers: Modifier[], subject: ModifiedRoll): Suggestion[] {
  const { letters, sign, number } = modifiers[modifiers.length - 1];
  const before = meaningOf(modifiers.slice(0, -1), { inOrder: true, effects: {} });
  const roll = before && spellingOf(before, subject);
  if (!roll || modifiers.slice(0, -1).some((each) => /^[<>]$/.test(each.sign))) return [];
  if (letters === "x" && number && !sign)
    return [{ text: `${roll} * ${number}`, purpose: "to multiply" }];
  if (letters === "k" && sign)
    return [{ text: `${roll}kh1 ${sign} ${number}`, purpose: "to compare the highest die" }];
  if (letters === "e" && !number && subject.dice?.rollKeep)
    return [
      { text: roll, purpose: "for tens that explode" },
      { text: `${roll}ro1`, purpose: "for an emphasis too" },
    ];
  if (letters === "d" && Number(number) > 1 && subject.dice && modifiers.length === 1)
    return [{ text: `(${roll})d${number}`, tools: ["AnyDice"] }];
  return [];
}

function reasonFor(modifiers: Modifier[]): string {
  const has = (letters: string): boolean => modifiers.some((each) => each.letters === letters);
  const strict = modifiers.find(
    ({ letters, sign }) => /^[<>]$/.test(sign) && /^(!|r)/.test(letters),
  );
  if (has("")) return "this could count the dice, or compare their total";
  if (has("r")) return "r rerolls once in some dice rollers, and until the die is clear in others";
  if (strict)
    return `${strict.sign}${strict.number} takes in ${strict.number} on Roll20, and leaves it out elsewhere`;
  return "this is another dice roller's notation";
}

/** Refuses the modifiers after a subject. `tools` are those that may have been meant, if not all. */
export function refuseModifiers(
  scan: Scanner,
  subject: ModifiedRoll,
  tools = Object.keys(DIALECTS),
): never {
  const modifiers = takeModifiers(scan, subject);
  const at = { source: scan.source, from: subject.from, to: scan.at };
  if (modifiers.length === 0 || scan.peek(/[\p{L}!]/uy))
    fail(
      { ...at, from: subject.to, to: scan.at + (scan.peek(/[\p{L}\d!]*/uy)?.[0].length ?? 0) },
      subject.dice
        ? `this is not dice notation. ${OUR_MODIFIERS}, and a name in a roll goes in brackets, as in 5d10kh(insight)`
        : "only kh, kl, dh or dl may follow a list of rolls",
    );
  const spaced = / [a-z]/i.test(scan.text.slice(subject.to, scan.at));
  const suggestions = new Map<string, Suggestion & { tools: string[] }>();
  let instead = `One formula cannot say it here. ${OUR_MODIFIERS}`;
  for (const tool of spaced ? ["Dice Maiden"] : tools) {
    const meaning = meaningOf(modifiers, DIALECTS[tool]);
    if (!meaning) continue;
    const { hits, misses, after = "", keep } = meaning;
    // No tool's user means to drop every die.
    if (
      keep?.[0] === "d" &&
      subject.dice &&
      Number(keep.slice(2)) >= Number(subject.dice.count || 1)
    )
      continue;
    const [spelling, roll] = [spellingOf(meaning, subject), rollOf(meaning, subject)];
    if (hits && misses && roll && !meaning.explode?.once)
      instead = `In a rule file, name the roll with pool = ${roll}, and then use ${counting("pool", hits)} - ${counting("pool", misses)}`;
    if (!spelling) continue;
    const text = spelling + after;
    const purpose = after ? "for the total" : hits && !misses ? "to count" : undefined;
    suggestions.set(text, {
      text,
      purpose,
      tools: [...(suggestions.get(text)?.tools ?? []), tool],
    });
  }
  const [, die] = /^ +(d\d+)$/i.exec(scan.text.slice(subject.to, scan.at)) ?? [];
  const added = die ? [{ text: `${subject.text} + ${die}`, purpose: "to add a die" }] : [];
  const everyday = spaced ? added : everydaySuggestions(modifiers, subject);
  const all = [
    ...everyday,
    ...[...suggestions.values()].filter(({ text }) => !everyday.some((each) => each.text === text)),
  ];
  const reason = reasonFor(modifiers);
  return suggest(at, all.length > 0 ? reason : `${reason}. ${instead}`, ...all);
}
