// Recognises the idioms of other dice rollers, spreadsheets and programming languages, such as `/r
// 2d6`, `a && b` and `{3d6, 3d6}kh1`, and refuses each with the way to write it here.
import { fail } from "../../source.js";
import type { Scanner } from "../scanner.js";
import { type Formula, subformulasOf } from "../tree.js";
import { refuseModifiers } from "./dialects.js";
import { suggest, typedAt } from "./suggestions.js";

/** Other languages' signs, and what to write for each. */
const SIGNS: [RegExp, string][] = [
  [/&&?/y, 'write "and"'],
  [/\|\|?/y, 'write "or"'],
  [/!(?!=)/y, 'write "not", or for exploding dice put ! straight after the die, as in d6!'],
  [/\*\*/y, "the sign for a power is ^, as in n ^ 2"],
  [/%/y, "% goes straight after a number, as in 5%. For a remainder, write mod(a, b)"],
  [/\?/y, "write if a then b else c"],
  [/\/\//y, "a comment starts with #. To divide and round down, write floor(a / b)"],
  [
    /\.\./y,
    'a range goes after "in", or in square brackets. Faces are named by a comparison, as in count(6d10, >= 8)',
  ],
  [/[@$]/y, "a name needs no sign before it"],
];

/**
 * Refuses a sign from another language, or a reference such as Roll20's `@{strength}`, if one comes
 * next.
 */
export function refuseSigns(scan: Scanner): void {
  const from = scan.skip();
  const field = scan.takeHere(/[@?]\{[^}\n]*\}|@\p{L}[\p{L}\d_.]*/uy);
  if (field) {
    const words = (field[0] === "?" ? field.split("|")[0] : field.split("|").at(-1)) as string;
    const name = words.match(/[a-z\d]+/g)?.join("-");
    suggest(
      scan.spanFrom(from),
      "a value from outside is just a name, which becomes a parameter",
      name ?? "n",
    );
  }
  for (const [sign, advice] of SIGNS) if (scan.takeHere(sign)) fail(scan.spanFrom(from), advice);
}

/** Refuses a chat command, or a spreadsheet's sign, before a formula. */
export function refuseCommand(scan: Scanner): void {
  if (scan.take(/(?:\/(?:gm?)?r(?:oll)?|!r(?:r|oll)?)\s+|= */iy))
    suggest(scan.spanFrom(0), "a formula needs nothing before it", "");
}

/** `6#4d6kh3`, `6x 4d6` and `6 4d6` ask for a roll six times over. */
export function refuseRepeats(scan: Scanner): void {
  const from = scan.at;
  const [all, times, roll] =
    scan.peek(/(\d+)(?:#|x? +(?=\d)|x(?=\d))(\d*[dk][\d%f][^#\n]*)/iy) ?? [];
  if (!all) return;
  const formula = roll.replace(/ to .*|:.*/, "").trimEnd();
  const to = from + all.length - roll.length + formula.length;
  suggest(
    { source: scan.source, from, to },
    `this asks some dice rollers for ${times} separate rolls`,
    { text: formula, purpose: "for each" },
    { text: `rolls(${times}, ${formula})`, purpose: "for their sum" },
    ...(all[times.length] === "x"
      ? [{ text: `${times} * ${formula}`, purpose: "to multiply" }]
      : []),
  );
}

/** Refuses everyday words after a formula, such as "drop lowest" or "vs DC 15". */
export function refuseWords(scan: Scanner): void {
  const { source, at: next } = scan;
  const from = scan.text.slice(0, next).trimEnd().length;
  const suggestFor = (pattern: RegExp, reason: string, ours: (found: string[]) => string): void => {
    const found = scan.peek(pattern);
    if (found) suggest({ source, from, to: next + found[0].length }, reason, ours(found));
  };
  suggestFor(/\[[^[\]\n]*\]/y, "a roll takes no label", () => "");
  suggestFor(/x *(?=\d)/iy, "the sign for times is *", () => " * ");
  suggestFor(
    /(?:vs\.?|against) +(?:(?:dc|tn|ac) *)?/iy,
    "the sign for meeting a number is >=",
    () => " >= ",
  );
  suggestFor(
    /(drop|keep) +(?:the +)?(?:(\d+) +)?(highest|lowest|best|worst)(?: +(\d+))?/iy,
    "keeping and dropping have letters of their own",
    ([, verb, before, end, after]) =>
      `${verb[0].toLowerCase()}${/^[hb]/i.test(end) ? "h" : "l"}${before ?? after ?? 1}`,
  );
  if (/(?<![\p{L}\d])\d+$/u.test(scan.text.slice(Math.max(0, from - 20), from)))
    suggestFor(/(?=[dk]\d)/iy, "a roll has no spaces in it", () => "");
}

/** Refuses Roll20's `[[1d20+5]]`, given the items of a list that began at `from` and has just closed. */
export function refuseInline(scan: Scanner, [inner, ...others]: Formula[], from: number): void {
  if (others.length > 0 || inner.kind !== "list" || inner.rolls.length > 1 || inner.keep) return;
  const [{ kind, at }] = inner.rolls;
  if (!/^(chain|compare|number|count)$/.test(kind) && !scan.peek(/d[\d%]/iy)) return;
  const formula = typedAt(at).replace(/(d\d+[<>])(?=\d)/gi, "$1=");
  const alone = from === 0 && scan.at === scan.text.length;
  suggest(
    scan.spanFrom(from),
    "a formula needs no double brackets",
    alone ? formula : `(${formula})`,
  );
}

/** Refuses `{3d6, 3d6}kh1` and `(3d6, 3d6)kh1`, which keep whole totals, where our list keeps single dice. */
export function refuseGroup(scan: Scanner, items: Formula[], from: number): never {
  const totals = items.map(({ at }) => typedAt(at));
  const at = scan.spanFrom(from);
  if (!scan.peek(/[a-z]|[<>=]=?\d/iy)) {
    if (items.every(({ kind }) => kind === "number"))
      fail(at, `faces go straight after a d, as in d{${totals}}`);
    suggest(at, "this is another dice roller's group of rolls", `(${totals.join(" + ")})`);
  }
  const isDie = (item: Formula): boolean =>
    item.kind === "dice" && /^1?d(\d+|%)$/i.test(typedAt(item.at));
  const [only] = items;
  const dice = subformulasOf(only).filter(({ kind }) => kind === "dice");
  const subject = { from, to: scan.at };
  if (items.length > 1 || (dice.length === 1 && isDie(dice[0]))) {
    const each = items.map((item, index) =>
      isDie(item) ? totals[index] : `rolls(1, ${totals[index]})`,
    );
    const tools = scan.text[from] === "(" ? ["Avrae"] : ["Roll20", "Foundry"];
    refuseModifiers(scan, { ...subject, text: `[${each.join(", ")}]`, totals }, tools);
  }
  // In Roll20, a group with one item applies its modifier to that item's separate dice.
  const parts =
    only.kind === "chain" && only.signs.every((sign) => sign === "+") ? only.parts : items;
  const [count, die] = /^(\d+)(d\d+ *[-+] *\d+)$/i.exec(totals[0])?.slice(1) ?? [];
  const isPool = parts.every(({ kind }) => kind === "dice");
  if (!isPool && !(die && scan.peek(/[<>=]/y)))
    fail(at, "several rolls as one go in square brackets, as in [d8, 2d6]");
  const text = isPool
    ? `[${parts.map((part) => typedAt(part.at)).join(", ")}]`
    : `rolls(${count}, ${die})`;
  return refuseModifiers(scan, { ...subject, text }, ["Roll20"]);
}
