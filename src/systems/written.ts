// A parameter's value as text. It is *written* as a user would type it, which is also how results store
// it, and *worded* as it reads in a heading or a sentence.
import type { GlossaryEntry, Written, WrittenParams } from "../result.js";
import { grouped, listed } from "../words.js";
import type { System } from "./definition.js";
import type { Parameter, Params, Value } from "./parameters.js";

/** `value` × 10^`places`, by moving the decimal point: 0.07 × 100 would give 7.000000000000001. */
export function shifted(value: number | string, places: number): number {
  const [digits, exponent = 0] = String(value).split("e");
  return Number(`${digits}e${Number(exponent) + places}`);
}

export function percentText(chance: number): string {
  // The quick way, for the usual chance of a few digits. A sweep writes some for every cell.
  const millionths = Math.round(chance * 1e6);
  if (millionths / 1e6 === chance) return `${millionths / 1e4}%`;
  const percent = shifted(chance, 2);
  if (shifted(percent, -2) === chance) return `${percent}%`;
  // A chance with seventeen digits may have no exact hundredfold among the doubles.
  const [, whole, rest] = /^0\.(\d\d)(\d+)$/.exec(String(chance)) ?? [];
  if (rest) return `${Number(whole)}.${rest}%`;
  return `${chance.toExponential().replace(/(?<=e).*/, (exponent) => String(Number(exponent) + 2))}%`;
}

/** A parameter's formula is kept as its text after an equals sign, with which no value starts. */
export function asFormula(text: string): Value {
  return `=${text}`;
}

export function isFormula(value: Value | undefined): value is `=${string}` {
  return typeof value === "string" && value.startsWith("=");
}

/** A value as a user would type it. The parser reads it back unchanged. */
export function written(parameter: Parameter, value: Value): Written {
  if (value === null) return parameter.unset ?? "none";
  if (isFormula(value)) return value.slice(1);
  return parameter.kind === "chance" ? percentText(value as number) : value;
}

export function writtenParams(
  system: Pick<System, "parameters">,
  params: Params,
  keepUnset = true,
): WrittenParams {
  const entries: WrittenParams = {};
  for (const name in params) {
    // Leaving a value out stands for its default, so that is safe only if the default is unset too.
    if (keepUnset || params[name] !== null || system.parameters[name].default !== null)
      entries[name] = written(system.parameters[name], params[name]);
  }
  // The copy is a quarter of the size of an object that was built key by key.
  return { ...entries };
}

/** The most faces of a die, or ways for dice to fall, that `shortened` looks for. */
const MOST_WAYS = 10_000;

/** A percentage whose digits never end, as "1/6" or else rounded. Other text stays as it is. */
function shortened(text: string): string {
  if (!/^\d+\.\d{10,}%$/.test(text)) return text;
  const percent = Number.parseFloat(text);
  for (let all = 3; all <= MOST_WAYS; all++) {
    const ways = (percent / 100) * all;
    const some = Math.round(ways);
    // "1/99" would not be read back, as it looks like two shares.
    if (Math.abs(some - ways) < 1e-14 * ways && some + all !== 100) return `${some}/${all}`;
  }
  const rounded = Number(percent.toPrecision(4));
  return rounded >= 0.001 && rounded < 100 ? `${rounded}%` : text;
}

/** A written value in the game's words, for headings and sentences. */
export function worded(term: Pick<GlossaryEntry, "choices">, value: Written): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number")
    return (value > 9999 ? grouped(value) : `${value}`).replace("-", "−");
  return term.choices?.[value] ?? shortened(value);
}

/** A parameter with its value, as it reads in a sentence: "4 participants", "Ring 5", "Day: great feast". */
export function phrased(
  term: Pick<GlossaryEntry, "label" | "phrase" | "choices">,
  value: Written,
): string {
  const text = worded(term, value);
  if (!/^[\d−]/.test(text)) return `${term.label}: ${text}`;
  if (!term.phrase) return `${term.label} ${text}`;
  const [one, many = one] = [term.phrase].flat();
  return (value === 1 ? one : many).replace("#", text);
}

/** What a parameter may be, in a few words. */
export function allowed(parameter: Parameter): string {
  const { kind, min, max, unset } = parameter;
  const values = {
    whole: () => `${min} to ${max}`,
    decimal: () => `${min} to ${max}, decimals too`,
    chance: () => "0% to 100%",
    switch: () => "true, false",
    choice: () => Object.keys(parameter.choices ?? {}).join(", "),
    roster: () => `up to ${max} of ${parameter.columns?.map(({ label }) => label).join("/")}`,
  }[kind]();
  return unset ? `${values}, or ${unset}` : values;
}

/** The values that a parameter had in one cell or another: "3 or 5", or the ends of a longer run. */
export function wordedAny(term: Parameters<typeof worded>[0], values: Written[]): string {
  const words = values.map((value) => worded(term, value));
  return words.length > 4 ? `${words[0]} to ${words.at(-1)}` : listed(words, "or");
}
