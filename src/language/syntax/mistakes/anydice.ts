// Recognises AnyDice's programs and functions, and refuses each with the way to write it here.
import { fail } from "../../source.js";
import type { Scanner } from "../scanner.js";
import { suggest } from "./suggestions.js";

const LOOKS_LIKE_ANYDICE = "this looks like AnyDice";
const FRACTIONS = "Here 7 / 2 is 3.5, so put floor( ) around each division";
const PLAIN_DICE = /^(\d*)d(\d+)$/i;
const LONGEST_SEQUENCE = 100;

/**
 * AnyDice's division drops the fraction and ours does not. This is whether a formula divides
 * without rounding.
 */
function keepsFraction(formula: string): boolean {
  return formula.includes("/") && !/\b(?:floor|ceil|round) *\(/i.test(formula);
}

/**
 * Replaces all that is inside brackets with underscores, so that a pattern sees only the outermost
 * level.
 */
function outermost(text: string): string {
  let depth = 0;
  return text.replace(/./gs, (sign) => {
    if (")]}".includes(sign)) depth--;
    const shown = depth > 0 ? "_" : sign;
    if ("([{".includes(sign)) depth++;
    return shown;
  });
}

/** The groups of a pattern that is matched against the outermost level of some text. */
function matchOutermost(pattern: RegExp, text: string): string[] {
  const places = new RegExp(pattern, "di").exec(outermost(text))?.indices ?? [];
  return places.map((place) => (place ? text.slice(...place) : ""));
}

/** The rest of the line, or "" if it is so long that matching patterns against it would be slow. */
function restOfLine(scan: Scanner): string {
  return scan.peek(/.{0,500}(?!.)/y)?.[0] ?? "";
}

/** The numbers of an AnyDice sequence, such as `6`, `{5, 6}`, `{8..10}` or `{0:4, 1}`. */
export function numbersIn(sequence: string): number[] | undefined {
  const numbers: number[] = [];
  for (const item of sequence.replace(/^\{|\}$/g, "").split(",")) {
    const found = /^ *(-?\d+) *(?:\.\. *(-?\d+) *)?(?:: *(\d+) *)?$/.exec(item);
    if (!found) return undefined;
    const [first, last, times] = [found[1], found[2] ?? found[1], found[3] ?? 1].map(Number);
    if (numbers.length + (Math.abs(last - first) + 1) * times > LONGEST_SEQUENCE) return undefined;
    for (let face = first; face <= last; face++) numbers.push(...Array(times).fill(face));
  }
  return numbers.length > 0 ? numbers : undefined;
}

/**
 * A formula for how many dice of a roll show one of a sequence's numbers, as a list of one, or of
 * none if no formula says it.
 */
export function countAmong(roll: string, sequence: string): string[] {
  const numbers = numbersIn(sequence)?.sort((a, b) => a - b);
  if (!numbers) return /^\w+$/.test(sequence) ? [`count(${roll}, ${sequence})`] : [];
  if (numbers.length === 1) return [`count(${roll}, ${numbers})`];
  const [, count, sides] = PLAIN_DICE.exec(roll) ?? [];
  if (!(Number(sides) <= LONGEST_SEQUENCE)) return [];
  const [first, last] = [numbers[0], numbers[numbers.length - 1]];
  const isRun = numbers.every((number, index) => number === first + index);
  if (isRun && last >= Number(sides)) return [`count(${roll}, >= ${first})`];
  if (isRun && first <= 1) return [`count(${roll}, <= ${last})`];
  const worth = (_: unknown, index: number): number =>
    numbers.filter((each) => each === index + 1).length;
  return [`${count}d{${Array.from({ length: Number(sides) }, worth)}}`];
}

/** Whether some text may be a roll, whose dice can be picked or counted. A number or a sum such as `3d6+1` has none. */
function mayHaveDice(text: string): boolean {
  const [, inner] = matchOutermost(/^\((_*)\)$/, text.trim());
  return inner === undefined
    ? !/[-+*/^<>=]|^\d+$/.test(outermost(text.trim()))
    : mayHaveDice(inner);
}

/** A formula for `taken` dice of a roll, after skipping its `skipped` highest. */
function sliceOfRoll(roll: string, skipped: number, taken: number): string {
  const last = (dice: number): string => (dice === 1 ? ")" : `, ${dice})`);
  if (skipped > 0 && taken === 1) return `nth(${roll}, ${skipped + 1})`;
  const best = `highest(${roll}${last(skipped + taken)}`;
  return skipped === 0 ? best : `lowest(${best}${last(taken)}`;
}

/**
 * Our spelling of one of AnyDice's built-in functions, given what is inside its square brackets, or
 * none.
 */
function spellingOf(call: string): string[] {
  const [, better, a, b] = matchOutermost(/^(highest|lowest) +of +(\S.*?) +and +(\S.*)$/, call);
  if (better) return [`${/^h/i.test(better) ? "max" : "min"}(${a}, ${b})`];
  const [, end, dice, roll] = matchOutermost(/^(highest|lowest|middle) +(\S+) +of +(.+)$/, call);
  if (end && !mayHaveDice(roll)) return [];
  if (/^m/i.test(end ?? "")) {
    const spare = Number(PLAIN_DICE.exec(roll)?.[1]) - Number(dice);
    return spare >= 0 && spare % 2 === 0 ? [sliceOfRoll(roll, spare / 2, Number(dice))] : [];
  }
  if (end)
    return PLAIN_DICE.test(roll) && /^\d+$/.test(dice)
      ? [`${roll}k${end[0].toLowerCase()}${dice}`]
      : [`${end.toLowerCase()}(${roll}, ${dice})`];
  const [, wanted, among] = matchOutermost(/^count +(\S.*?) +in +(\S.*)$/, call);
  if (wanted) return mayHaveDice(among) ? countAmong(among, wanted) : [];
  const [, number] = matchOutermost(/^absolute +(.+)$/, call);
  if (number) return [`abs(${number})`];
  // AnyDice explodes several dice only when their total is the highest, which has no spelling here.
  const [, die] = matchOutermost(/^explode +(1?d\d+)$/, call);
  return die ? [`${die}!!`] : [];
}

/** Refuses a formula of AnyDice's that starts just here: `[highest 3 of 4d6]`, `3d[explode d6]` or `2@3d20`. */
export function refuseAnyDiceFormula(scan: Scanner): void {
  const [source, from] = [scan.source, scan.at];
  const refuse = (all: string, spellings: string[], otherwise: string): never => {
    const at = { source, from, to: from + all.length };
    const line = scan.text.slice(0, from).replace(/^.*\n/s, "") + restOfLine(scan);
    if (spellings.length > 0 && keepsFraction(line.replace(/\s#.*/, "")))
      fail(at, `${LOOKS_LIKE_ANYDICE}. Write ${spellings[0]} for this part. ${FRACTIONS}`);
    return suggest(
      at,
      spellings.length > 0 ? LOOKS_LIKE_ANYDICE : `${LOOKS_LIKE_ANYDICE}. ${otherwise}`,
      ...spellings.map((text) => ({ text, tools: ["AnyDice"] })),
    );
  };
  if (scan.peek(/(?:\d+ ?)?d ?\[|\[ *(?!if |not )\p{L}+ +(?!and |or |in )[\p{L}\d{[]/iuy)) {
    const [all, dice, count, call] = matchOutermost(/^((\d*) ?d ?)?\[(.*?)\]/, restOfLine(scan));
    if (all)
      refuse(
        all,
        dice ? [`rolls(${count || 1}, [${call}])`] : spellingOf(call.trim()),
        "Here a function takes round brackets, as in count(5d6, >= 5), and each die explodes by itself, as in 2d6!!",
      );
  }
  if (scan.peek(/(?:\d+|\{[\d., ]*\}) *@/y)) {
    const [all, sequence, roll] = matchOutermost(
      /^(.+?) *@ *(\w*(?:[([]_*[)\]])?)/,
      restOfLine(scan),
    );
    if (!all) return;
    const places = numbersIn(sequence) ?? [0];
    const isRun = places[0] > 0 && places.every((place, index) => place === places[0] + index);
    refuse(
      all,
      isRun && roll && mayHaveDice(roll) ? [sliceOfRoll(roll, places[0] - 1, places.length)] : [],
      "Here dice are picked with highest(roll, n) and lowest(roll, n)",
    );
  }
}

function asName(words: string): string {
  return (
    words
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("-") ?? ""
  );
}

/** Refuses a line of an AnyDice program, which starts just here. */
export function refuseAnyDiceLine(scan: Scanner, inFile: boolean): void {
  const from = scan.skip();
  const line = restOfLine(scan).trimEnd();
  const at = { source: scan.source, from, to: from + line.length };
  const refuse = (advice: string): never => fail(at, `${LOOKS_LIKE_ANYDICE}. ${advice}`);
  const offer = (formula: string, written: (ours: string) => string): never => {
    if (keepsFraction(formula)) refuse(`${FRACTIONS} in ${written(formula)}`);
    const ours = formula.replace(/\b(\d+)d\(([^()]*d\d[^()]*)\)/g, "rolls($1, $2)");
    return suggest(at, LOOKS_LIKE_ANYDICE, { text: written(ours), tools: ["AnyDice"] });
  };
  if (line[0] === "\\") refuse(`A comment starts with #: # ${line.replaceAll("\\", "").trim()}`);
  const code = line.replace(/\\.*/, "").trimEnd();
  const [, shown, label = ""] = /^output\b *(\S.*?)(?: named +"(.*)")?$/i.exec(code) ?? [];
  if (shown) {
    const tally = asName(label.replace(/\[.*?\]/g, "")).replace(/^[\d-]+/, "") || "total";
    offer(shown, (ours) => (inFile ? `add ${ours} to ${tally}` : ours));
  }
  const [, looped, sequence] = /^loop +(\w+) +over +(\{.*?\}|\w+)/i.exec(code) ?? [];
  if (looped) {
    const [name, values] = [asName(looped), sequence.replace(/[{} ]/g, "")];
    const first = numbersIn(sequence)?.[0] ?? 1;
    refuse(
      `In place of the loop, sweep a parameter: --${name} ${values}. A rule file declares it with given ${name} = ${first}`,
    );
  }
  const [, heading] = /^function *:([^{]*)/i.exec(code) ?? [];
  if (heading) {
    const words = heading
      .replace(/ *: *[nds]\b/g, "")
      .trim()
      .split(/ +/);
    const takes = words.filter((word) => /^[A-Z_]+$/.test(word));
    const name = asName(words.filter((word) => !takes.includes(word)).join(" "));
    refuse(
      `Write define ${name}(${takes.map(asName).join(", ")}): with its lines indented below, and return in place of result:`,
    );
  }
  if (/^set +"/i.test(code))
    refuse("Leave this line out: here dice explode without limit, and nothing needs setting");
  const [, name, value] = /^([a-z_]+) *: *(\S.*)$/i.exec(code) ?? [];
  if (name?.toLowerCase() === "result") refuse(`In a define, write return ${value}`);
  // In AnyDice a named die is rolled anew at each use, as a define is here.
  if (name && name === name.toUpperCase())
    offer(value, (ours) => `define ${name.toLowerCase()} = ${ours}`);
}
