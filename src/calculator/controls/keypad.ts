// Reads numbers as people type them in a form's field, in any locale.
import { InputError, messageOf } from "../../errors.js";
import { NUMBER, parseNumber, tidy } from "../../scenario/parse/numbers.js";
import type { Parameter, Value } from "../../systems/parameters.js";
import { allowed } from "../../systems/written.js";
import { quoted } from "../../words.js";

const THOUSANDS = /^[+-]?[1-9]\d{0,2}([,. '’_])\d{3}(\1\d{3})*$/;

/**
 * A number as any keypad types it, in the one spelling that the parsers read. A field holds no
 * list, so a comma is a decimal mark, unless it parts the thousands of a whole number.
 */
export function plainNumber(typed: string, whole: boolean): string {
  const text = tidy(typed.normalize("NFKC")).replace(/^[-–—] ?/, "-");
  if (whole && THOUSANDS.test(text)) return text.replace(/[^\d+-]/g, "");
  return text.replaceAll(",", ".");
}

/** What was typed into a parameter's field. A chance's field shows per cent, so a bare number there is per cent too. */
export function typedValue(parameter: Parameter, typed: string): Value {
  const { kind, unset } = parameter;
  const text = plainNumber(typed, kind === "whole");
  if (text === unset) return null;
  if (kind === "chance" && text.includes("/")) return parseNumber(parameter, text);
  const number = kind === "chance" ? text.replace(/ ?%$/, "") : text;
  if (!NUMBER.test(number))
    throw new InputError(
      `${quoted(typed.trim())} is not a number. This takes ${allowed(parameter)}`,
    );
  const plain = kind === "chance" ? `${number}%` : number;
  try {
    return parseNumber(parameter, plain);
  } catch (error) {
    throw new InputError(messageOf(error).replace(quoted(plain), quoted(typed.trim())));
  }
}
