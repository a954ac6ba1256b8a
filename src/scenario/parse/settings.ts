// Reads the settings of a run (see ../settings.ts), and other single numbers that options take.
import { InputError } from "../../errors.js";
import type { Engine } from "../../result.js";
import { MOST_TRIALS, type Settings } from "../../settings.js";
import { shifted } from "../../systems/written.js";
import { quoted } from "../../words.js";
import { MOST_WORKERS } from "../limits.js";
import { nameAmong } from "./names.js";
import { checkCommas, type Numeric, parseNumber, tidy } from "./numbers.js";
import { parseSwitch } from "./values.js";

/** No tighter than 10¹² trials can reach. */
const FINEST_PRECISION = 1e-6;

function parseSingle(spec: Numeric, text: string): number {
  checkCommas(spec, tidy(text));
  return parseNumber(spec, tidy(text));
}

export function parseWhole(text: string, min: number, max: number): number {
  return parseSingle({ kind: "whole", min, max }, text);
}

/** One chance, such as a precision or a target. */
export function parseChance(text: string): number {
  return parseSingle({ kind: "chance", min: 0, max: 1 }, text);
}

export function parseWorkers(text: string): number {
  return parseWhole(text, 1, MOST_WORKERS);
}

function parseTrials(typed: string): number {
  let text = tidy(typed).replace(/(?<=\d)[_ ](?=\d{3})/g, "");
  // Two commas or more can only be thousands marks.
  if (/^\d{1,3}(,\d{3}){2,}$/.test(text)) text = text.replaceAll(",", "");
  const short = /^(\d+(?:\.\d+)?) ?([kmbg])$/.exec(text);
  if (short) text = String(shifted(short[1], { k: 3, m: 6 }[short[2]] ?? 9));
  if (text.includes(",")) {
    throw new InputError(
      `${quoted(typed)} is unclear. Write it with no comma, as in 1000, 250k or 1.5M`,
    );
  }
  return parseWhole(text, 1, MOST_TRIALS);
}

function parsePrecision(text: string): number {
  const precision = parseChance(text);
  if (precision >= FINEST_PRECISION) return precision;
  throw new InputError(`${quoted(text)} is too fine: the finest is 0.0001%`);
}

export const settingParsers: { [Name in keyof Settings]-?: (text: string) => Settings[Name] } = {
  trials: parseTrials,
  precision: parsePrecision,
  seed: (text) => parseWhole(text, 0, Number.MAX_SAFE_INTEGER),
  engine: (text) => nameAmong(text, ["simulate", "exact"], "an engine") as Engine,
  distribution: parseSwitch,
};
