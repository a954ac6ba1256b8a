// The lines that `explain` prints as a program runs.
import type { Params } from "../../systems/parameters.js";
import { capitalised, oneLine } from "../../words.js";
import type { Program, Telling, Type } from "../compile/program.js";
import { lineOf, type Span, textOf } from "../source.js";
import { inFigures } from "./arithmetic.js";
import type { Hand } from "./terms.js";

/** A value as a reader knows it. A person is called by name, if a party has given them one. */
export function inWords({ texts }: Program, value: number | Hand, type: Type, p: Params): string {
  if (typeof value !== "number") return value.join(", ") || "none";
  if (type === "truth") return value ? "yes" : "no";
  if (type === "text") return `"${texts[value]}"`;
  if (type !== "person") return inFigures(value);
  return (
    (p.names as unknown as string[])[value] ?? (value === 0 ? "the leader" : `helper ${value}`)
  );
}

/** The sentence of a `say`, with its values filled in. */
export function said(
  program: Program,
  { words, types }: NonNullable<Telling["says"]>,
  values: number[],
  p: Params,
): string {
  const shown = values.map((value, i) => inWords(program, value, types[i], p));
  const line = words.map((some, i) => some + (shown[i] ?? "")).join("");
  // A name that a party gives is left as it is.
  return oneLine(line).replace(/^(the leader|helper \d)/, capitalised);
}

/** "Line 4: ", with the file's name if it is one that the top file extends. */
function placeOf({ instructions }: Program, at: Span): string {
  const { place } = at.source;
  if (place === undefined) return "";
  return `${at.source === instructions.at(-1)?.at.source ? "Line" : `${place}, line`} ${lineOf(at)}: `;
}

/** A line of the rules, followed by the `value` that it came to, unless the line already ends with that. */
export function quotedLine(
  program: Program,
  { at, shows }: Telling,
  value: number | Hand | undefined,
  p: Params,
): string {
  const line = at ? placeOf(program, at) + textOf(at) : "";
  if (!shows || value === undefined) return line;
  const shown = inWords(program, value, shows.type, p);
  const isSaid = line.split(/[ =]/).at(-1) === shown && !/[-+*/]=/.test(line);
  return isSaid && shows.type !== "truth" ? line : `${line} → ${shown}`.trim();
}
