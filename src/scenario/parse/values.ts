// Reads what was typed for a parameter of any kind: one value, a list, or a range.
import { InputError } from "../../errors.js";
import {
  isNumeric,
  type Parameter,
  type RosterColumn,
  rosterNumber,
  rosterText,
  type Value,
} from "../../systems/parameters.js";
import { quoted } from "../../words.js";
import { MOST_CELLS } from "../limits.js";
import { nameAmong } from "./names.js";
import {
  checkCommas,
  checkUnits,
  parseNumber,
  parseRange,
  tidy,
  tooManyValues,
} from "./numbers.js";

/** What was typed for a parameter: some text, or the items of a list that YAML has already split. */
export type TypedText = string | readonly string[];

/** In pairs, with what is true first. */
const SWITCHES = ["true", "false", "yes", "no", "on", "off"];

export function parseSwitch(text: string): boolean {
  const word = nameAmong(text, SWITCHES, "a switch's value");
  return SWITCHES.indexOf(word) % 2 === 0;
}

/** A switch or a choice may be given in its own words, or by its number. */
function parseColumn(column: RosterColumn, text: string): number {
  const { kind = "whole" } = column;
  if (kind !== "switch" && kind !== "choice") return parseNumber({ ...column, kind }, text);
  if (/^\d+$/.test(text)) return parseNumber({ ...column, kind: "whole" }, text);
  return rosterNumber(column, parseOne({ ...column, kind, default: null }, text));
}

/** A roster is members with spaces between, each as numbers with slashes between: "3/2 4/3/5%". */
function parseRoster(parameter: Parameter, text: string): string {
  const { columns = [], ownChance, max } = parameter;
  const party = text
    .replace(/ ?\/ ?/g, "/")
    .replaceAll(" %", "%")
    .split(" ");
  if (party.length > max)
    throw new InputError(`a roster has at most ${max} members, not ${party.length}`);
  const shape = columns.map(({ label }) => label).join("/");
  const rows = party.map((member) => {
    const numbers = member.split("/");
    const own = ownChance && numbers.at(-1)?.endsWith("%") ? numbers.pop() : undefined;
    if (numbers.length !== columns.length) {
      throw new InputError(`${quoted(member)} is not a member's ${shape}`);
    }
    const row = columns.map((column, i) => parseColumn(column, numbers[i]));
    return own ? [...row, parseNumber({ kind: "chance", min: 0, max: 1 }, own)] : row;
  });
  return rosterText(parameter, rows);
}

function parseOne(parameter: Parameter, text: string): Value {
  if (text === parameter.unset) return null;
  if (parameter.kind === "switch") return parseSwitch(text);
  if (parameter.kind === "roster") return parseRoster(parameter, text);
  if (parameter.choices)
    return nameAmong(text, Object.keys(parameter.choices), "one of its values");
  return parseNumber(parameter, text);
}

/** PowerShell hands on an unquoted 2,3,5 as "2 3 5", so a space between two values is a list's comma. */
function withCommas(parameter: Parameter, text: string): string {
  if (isNumeric(parameter)) {
    const { unset = "" } = parameter;
    const words = text.split(/(?<=[\da-z%]) (?=[\da-z]|[-+.]\d)/);
    return words.every((word) => word === unset || /\d/.test(word)) ? words.join(",") : text;
  }
  const known = parameter.kind === "switch" ? SWITCHES : Object.keys(parameter.choices ?? {});
  return text.split(" ").every((word) => known.includes(word)) ? text.replaceAll(" ", ",") : text;
}

/** Splits a list into its items, and refuses one whose commas could be read in two ways. */
function itemsOf(parameter: Parameter, typed: TypedText): string[] {
  const texts = (typeof typed === "string" ? [typed] : typed).map((text) =>
    withCommas(parameter, tidy(text)),
  );
  if (isNumeric(parameter)) {
    for (const text of texts) checkCommas(parameter, text);
    // YAML splits [1,000] and [0,02] itself, and leaves the tell-tale zeros.
    const padded = texts.findIndex((text, index) => index > 0 && /^0\d/.test(text));
    if (padded > 0) checkCommas(parameter, `${texts[padded - 1]},${texts[padded]}`);
    const list = texts.join(", ");
    checkUnits(parameter, list, list.slice(0, list.indexOf("%") + 1));
  }
  const items = texts.flatMap((text) => text.split(",")).map((item) => item.trim());
  if (items.length > 1 && items.at(-1) === "") items.pop();
  if (items.length === 0 || items.includes("")) throw new InputError("a value is missing");

  const single = (item: string): boolean => item !== parameter.unset && !/\d \d/.test(item);
  if (parameter.kind === "roster" && items.length > 1 && items.every(single)) {
    throw new InputError(
      `${quoted(items.join(", "))} could be one circle or several. For one, write ${quoted(items.join(" "))}; for several, use cases`,
    );
  }
  return items;
}

/** The one parser of values, for flags, files and links. A list or a range gives several. */
export function parseValues(parameter: Parameter, typed: TypedText): Value[] {
  const values = new Set<Value>();
  let count = 0;
  for (const item of itemsOf(parameter, typed)) {
    const range = isNumeric(parameter) ? parseRange(parameter, item) : undefined;
    count += range?.count ?? 1;
    if (count > MOST_CELLS) throw tooManyValues(count);
    if (!range) values.add(parseOne(parameter, item));
    else for (let index = 0; index < range.count; index++) values.add(range.at(index));
  }
  return [...values];
}
