// Reads numbers, chances and ranges as people type them. Text that could mean two things, such as
// "1,500" or a chance of "5", is refused with a message that shows how to write each.
import { InputError } from "../../errors.js";
import type { MinMax, Parameter } from "../../systems/parameters.js";
import { percentText, shifted } from "../../systems/written.js";
import { grouped, quoted } from "../../words.js";
import { MOST_CELLS, MOST_PLACES } from "../limits.js";

/** As much of a parameter as it takes to read a number. */
export type Numeric = MinMax & Pick<Parameter, "kind" | "unset">;

export const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,3})?$/;
const RANGE = /^(.+?)\s?\.\.\s?([^.:].*?)(?:\s?:\s?(.+))?$/;
/** "1-6", "1:6", "1...6", "1 to 6": a range, but not in our spelling. */
const NEAR_RANGE = /^([+-]?[\d.]*\d ?%?) ?(?:[-–—:…]|\.\.\.|to) ?([+-]?[\d.]*\d ?%?)$/;

/** A chance as dice give it: "1/6". */
const RATIO = /^(\d{1,15}) ?\/ ?([1-9]\d{0,14})$/;

/** Lower case, single spaces, and a keyboard's minus sign. */
export function tidy(text: string): string {
  return text.trim().toLowerCase().replace(/\s+/g, " ").replaceAll("−", "-");
}

function expected({ kind, min, max, unset }: Numeric): string {
  const range =
    kind === "chance"
      ? "a chance from 0% to 100%"
      : `a ${kind === "whole" ? "whole " : ""}number from ${min} to ${max}`;
  return unset ? `${range}, or ${unset}` : range;
}

/** The number of decimal places. */
function placesOf(value: number): number {
  const [digits, exponent = 0] = String(value).split("e");
  return Math.max(0, (digits.split(".")[1]?.length ?? 0) - Number(exponent));
}

/** The chance that a text such as "1/6" stands for, or nothing if it is not a ratio. */
function ratioIn(text: string): number | undefined {
  const [, some, all] = RATIO.exec(text)?.map(Number) ?? [];
  if (all === undefined) return undefined;
  // "50/50" and "40/60" are the two sides' shares, as people say them.
  if (some + all !== 100) return some / all;
  throw new InputError(`${quoted(text)} is unclear. Write a percentage, such as ${some}%`);
}

/** Reads the number in `text`, without holding it to the parameter's range. */
function parseUnbounded(spec: Numeric, text: string): number {
  const ratio = spec.kind === "chance" ? ratioIn(text) : undefined;
  if (ratio !== undefined) return ratio;
  const percent = spec.kind === "chance" && text.endsWith("%");
  const digits = percent ? text.slice(0, -1).trim() : text;
  if (!NUMBER.test(digits)) {
    const near = NEAR_RANGE.exec(text);
    if (near)
      throw new InputError(
        `${quoted(text)} is unclear. For a range, write ${near[1].trim()}..${near[2]}`,
      );
    throw new InputError(`${quoted(text)} is not ${expected(spec)}`);
  }
  // Adding 0 turns -0 into 0.
  const value = (percent ? shifted(digits, -2) : Number(digits)) + 0;
  if (spec.kind === "chance" && !percent && value >= 1 && value <= 100) {
    const whole = value === 1 ? " or 100%" : "";
    throw new InputError(`${quoted(text)} is unclear as a chance. Write ${value}%${whole}`);
  }
  if (spec.kind === "whole" && /^[1-9]\d{0,2}\.\d{3}$/.test(digits)) {
    throw new InputError(
      `${quoted(text)} is unclear. If that is thousands, write ${digits.replace(".", "")}`,
    );
  }
  if (spec.kind === "whole" && !Number.isInteger(value)) {
    throw new InputError(`${quoted(text)} is not ${expected(spec)}`);
  }
  if (spec.kind === "decimal" && placesOf(value) > MOST_PLACES) {
    throw new InputError(`${quoted(text)} has more than ${MOST_PLACES} decimal places`);
  }
  return value;
}

export function parseNumber(spec: Numeric, text: string): number {
  const value = parseUnbounded(spec, text);
  if (value >= spec.min && value <= spec.max) return value;
  throw new InputError(`${quoted(text)} is out of range: it must be ${expected(spec)}`);
}

/** Evenly spaced values, which are worked out only when they are asked for. */
export interface Progression {
  count: number;
  at(index: number): number;
}

/**
 * The values from `from` to `to`. It counts in whole numbers of the last decimal place, so that
 * 0.1..0.3:0.1 ends on exactly 0.3.
 */
export function rangeOf(from: number, to: number, step: number): Progression {
  const places = Math.min(15, Math.max(placesOf(from), placesOf(to), placesOf(step)));
  const [first, last, stride] = [from, to, step].map((value) => shifted(value, places));
  return {
    count: Math.floor((last - first) / stride) + 1,
    at: (index) =>
      places === 0 ? first + index * stride : shifted(first + index * stride, -places),
  };
}

/** The step between neighbouring values, unless a range gives its own. */
function usualStep({ kind }: Pick<Numeric, "kind">): number {
  return kind === "chance" ? 0.01 : 1;
}

/** How far a search or a stepper moves a value in one step. */
export function stepOf(spec: Pick<Numeric, "kind">): number {
  return spec.kind === "decimal" ? 0.1 : usualStep(spec);
}

/** A value moved one step up (1) or down (−1), as far as its range allows. */
export function stepped(spec: Numeric, value: number, way: number): number {
  return Math.max(spec.min, Math.min(spec.max, Number((value + way * stepOf(spec)).toFixed(12))));
}

/** Refuses a bare fraction in `part` of a text, such as "0.1,0.5%", as it could be meant to share the % sign. */
export function checkUnits({ kind }: Numeric, text: string, part = text): void {
  const isFraction = (each: string): boolean => Number(each) > 0 && Number(each) < 1;
  if (kind !== "chance" || !part.includes("%") || !part.split(/\.\.|[,:]/).some(isFraction)) return;
  throw new InputError(
    `${quoted(text)} mixes fractions and percentages. Put % after every number but 0`,
  );
}

/** Reads `first..last` or `first..last:step`, or gives nothing if `text` is not a range. */
export function parseRange(
  spec: Numeric,
  text: string,
  usual = usualStep(spec),
): Progression | undefined {
  const match = text.length < 200 && !text.includes("...") && RANGE.exec(text);
  if (!match) return undefined;
  const [, first, last, stride] = match;
  if (spec.kind === "chance" && text.includes("/"))
    throw new InputError(
      `${quoted(text)} needs percentages to be a range. Or list them, as in "1/6, 2/6, 3/6"`,
    );
  if (last.endsWith("%")) checkUnits(spec, text);
  const [from, to] = [first, last].map((end) => parseNumber(spec, end));
  const step = stride === undefined ? usual : parseUnbounded(spec, stride);
  if (from > to) throw new InputError(`${quoted(text)} runs backwards. Write ${last}..${first}`);
  if (step <= 0) {
    const example = spec.kind === "chance" ? percentText(usual) : usual;
    throw new InputError(
      `${quoted(text)} needs a step above 0, such as ${first}..${last}:${example}`,
    );
  }
  return rangeOf(from, to, step);
}

/** The values that a search tries: the range that was typed, or else the parameter's whole range. Gives nothing for a list. */
export function searchRange(
  spec: Numeric,
  typed: string | undefined,
  step: number,
): Progression | undefined {
  if (typed === undefined) return rangeOf(spec.min, spec.max, step);
  checkCommas(spec, tidy(typed));
  return typed.includes(",") ? undefined : parseRange(spec, tidy(typed), step);
}

export function tooManyValues(count: number): InputError {
  const many = count < 1e21 ? grouped(count) : count.toExponential(0);
  return new InputError(
    `that is ${many} values, and a sweep has at most ${grouped(MOST_CELLS)} cells`,
  );
}

/** Refuses a comma that could be a decimal or thousands mark as well as a list's. */
export function checkCommas(spec: Numeric, text: string): void {
  if (!/\d,\d/.test(text)) return;
  const unclear = (number: string, list?: string): InputError =>
    new InputError(
      `${quoted(text)} is unclear. If that is one number, write ${number}` +
        (list ? `; for a list, write ${quoted(list)}` : ""),
    );
  const spaced = text.replace(/, ?/g, ", ");
  // No item of a list starts with a zero, so "1,05" must be one number.
  const padded = /\d,0\d/.test(text);

  if (spec.kind === "whole") {
    const joined = text.replace(/(?<=\d),(?=\d{3}(?!\d))/g, "");
    if (padded) throw joined === text ? unclear("it with no comma") : unclear(joined);
    const numbers = text.split(/\.\.|:/).map((part) => part.trim());
    const asThousands = (part: string): boolean =>
      /^(\d+|[1-9]\d{0,2}(,\d{3})+)$/.test(part) && Number(part.replaceAll(",", "")) <= spec.max;
    if (numbers.every(asThousands)) throw unclear(joined, spaced);
    return;
  }
  if (/\/ ?\d+,\d{3}(?![\d/%])/.test(text)) throw unclear("it with no comma");
  // Both sides of "1/6" are whole, so a comma beside one is a list's.
  const pointed = text.replace(/(?<![\d.]|\/ ?)(\d+),(\d+)(?![\d]|\.\d| ?\/)/g, "$1.$2");
  if (pointed === text) return;
  if (spec.kind === "chance") {
    throw unclear(pointed, padded ? undefined : text.replace(/(?<![\d.])(\d+)(?=,|$)/g, "$1%"));
  }
  if (padded || !/\d,\d/.test(pointed)) throw unclear(pointed, padded ? undefined : spaced);
}
