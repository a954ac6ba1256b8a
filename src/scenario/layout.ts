// How a table or a figure is to look. The same keys are read from options, scenario files and books.

import { at, InputError } from "../errors.js";
import { quoted } from "../words.js";
import type { DocumentKey } from "./draft.js";
import { nestedIn } from "./draft.js";
import { LONGEST_DESCRIPTION, LONGEST_NAME } from "./limits.js";
import { nameAmong, wordsUpTo } from "./parse/names.js";
import { tidy } from "./parse/numbers.js";
import { parseWhole } from "./parse/settings.js";
import { parseSwitch, type TypedText } from "./parse/values.js";

/** A paper's name, or its width and height with their unit: "6x9in". */
export type Paper = "a4" | "a5" | "letter" | `${number}x${number}${"mm" | "cm" | "in" | "pt"}`;

/** The charts of a tally's distribution. */
export const DISTRIBUTION_CHARTS = ["exactly", "at-least", "at-most", "side-by-side"] as const;
const CHARTS = [
  "values",
  "changes",
  "outcomes",
  ...DISTRIBUTION_CHARTS,
  "sensitivity",
  "card",
] as const;
export type ChartName = (typeof CHARTS)[number];

/** A book's own word for a name, or with `day=great` for one of a parameter's values. */
export interface Label {
  name: string;
  text: string;
  place?: string;
}

/** How a scenario's tables and figures are laid out and worded. */
export interface Layout {
  rows?: string;
  columns?: string;
  decimals?: number;
  shade?: boolean;
  paper?: Paper;
  chart?: ChartName;
  /** In points. */
  width?: number;
  grey?: boolean;
  caption?: string;
  /** In place of the generated footnotes. */
  notes?: readonly string[];
  /** A later one wins. */
  labels?: readonly Label[];
}

/** The typographic points in each unit. */
const POINTS: Record<string, number> = { mm: 72 / 25.4, cm: 72 / 2.54, in: 72, pt: 1 };
/** In millimetres. A narrower figure has no room for a chart in type of 7 points. */
const [NARROWEST, WIDEST] = [50, 1000];
const LONGEST_LABEL = 80;
const MOST_NOTES = 50;

/** A figure's width, such as "85mm" or "3.5in", in points. */
function pointsOf(width: string): number {
  const [, number, unit] =
    /^(\d*[.,]?\d+) ?(mm|cm|pt|in(?:ch(?:es)?)?|["”″])$/.exec(tidy(width)) ?? [];
  if (!unit)
    throw new InputError(`${quoted(width)} is not a width with its unit, such as 85mm or 3.5in`);
  const points = Number(number.replace(",", ".")) * (POINTS[unit] ?? POINTS.in);
  const millimetres = Math.round(points / POINTS.mm);
  if (millimetres >= NARROWEST && millimetres <= WIDEST) return points;
  throw new InputError(`a figure is from ${NARROWEST}mm to ${WIDEST}mm wide, not ${quoted(width)}`);
}

const PAPERS: Record<string, string> = { a4: "210x297mm", a5: "148x210mm", letter: "8.5x11in" };
/** In millimetres, each way. */
const [SMALLEST_PAPER, LARGEST_PAPER] = [90, 550];

/** A paper's size in points. */
export function paperSize(paper: string): { width: number; height: number } {
  const text = tidy(paper).replaceAll(",", ".");
  const size = /^[.\d]/.test(text)
    ? text
    : PAPERS[nameAmong(text, Object.keys(PAPERS), "a paper's name, or a size such as 6x9in")];
  const [, width, first, height, unit] =
    /^(\d*\.?\d+) ?(mm|cm|pt|in|["”″])? ?[x×] ?(\d*\.?\d+) ?(mm|cm|pt|in(?:ch(?:es)?)?|["”″])$/.exec(
      size,
    ) ?? [];
  if (!unit)
    throw new InputError(
      `${quoted(paper)} is not a size with its unit, such as 6x9in or 148x210mm`,
    );
  const points = {
    width: Number(width) * (POINTS[first ?? unit] ?? POINTS.in),
    height: Number(height) * (POINTS[unit] ?? POINTS.in),
  };
  const sides = Object.values(points).map((side) => Math.round(side / POINTS.mm));
  if (sides.every((side) => side >= SMALLEST_PAPER && side <= LARGEST_PAPER)) return points;
  throw new InputError(
    `a paper is from ${SMALLEST_PAPER}mm to ${LARGEST_PAPER}mm each way, not ${quoted(paper)}`,
  );
}

export function labelOf(name: string, typed: string, place?: string): Label {
  const text = wordsUpTo(LONGEST_LABEL, "a label", typed);
  if (text) return { name, text, place };
  throw new InputError(`${quoted(name)} has no label. Write it as "name: your words"`);
}

/** Reads `day: Feast`, `day=great: High feast`, and `day: { great: High feast }`, which is the same. */
export function readLabels(keys: DocumentKey[], prefix = ""): Label[] {
  return keys.flatMap((key) => {
    const name = prefix + key.name;
    const values = prefix ? undefined : nestedIn(key);
    if (values) return readLabels(values, `${name}=`);
    return at(key.place, () => labelOf(name, [key.typed() ?? []].flat().join(", "), key.place));
  });
}

export function parseNotes(typed: TypedText): string[] {
  const notes = [typed].flat().map((note) => wordsUpTo(LONGEST_DESCRIPTION, "a note", note));
  if (notes.length > MOST_NOTES) throw new InputError(`there can be at most ${MOST_NOTES} notes`);
  return notes.filter(Boolean);
}

/** The keys that take one value, which are options too. */
export const layoutParsers = {
  rows: (text) => text,
  columns: (text) => text,
  decimals: (text) => parseWhole(text, 0, 8),
  shade: parseSwitch,
  paper: (text) => paperSize(text) && (tidy(text) as Paper),
  chart: (text) => nameAmong(text, CHARTS, "a chart") as ChartName,
  width: pointsOf,
  grey: parseSwitch,
  caption: (text) => wordsUpTo(LONGEST_NAME, "a caption", text),
} satisfies { [Key in keyof Layout]: (text: string) => Layout[Key] };

const SWITCH = [true, false, "yes", "no"];

/** The JSON Schema of each key of a scenario file that belongs to its layout. */
export const LAYOUT_SCHEMA: Record<keyof Layout, object> = {
  rows: { description: "A table's axis down the side, or cases.", type: "string" },
  columns: { description: "A table's axis along the top.", type: "string" },
  decimals: { description: "Decimal places.", type: "integer", minimum: 0, maximum: 8 },
  shade: { description: "Shades a table's cells in greys.", enum: SWITCH },
  paper: { description: "a4, a5, letter, or a size: 6x9in, 148x210mm.", type: "string" },
  chart: {
    description:
      "Which chart a figure draws, or which distribution a table has. card is the table of how to play.",
    enum: CHARTS,
  },
  width: { description: "A figure's width: 85mm, 3.5in.", type: "string" },
  grey: { description: "Draws a figure for black and white.", enum: SWITCH },
  caption: { description: "The caption of a table or figure.", maxLength: LONGEST_NAME },
  notes: { description: "Footnotes, in place of the generated ones.", type: ["array", "string"] },
  labels: {
    description: "Your own words for parameters, their values and measures.",
    type: ["object", "null"],
  },
};

export function readLayout(keys: DocumentKey[]): Layout {
  return keys.reduce<Layout>((layout, key) => {
    const { name, place } = key;
    if (name === "labels")
      return laidOver(layout, { labels: readLabels(at(place, () => key.fields())) });
    const typed = at(place, () => key.typed());
    if (typed === undefined) return layout;
    const texts = [typed].flat();
    const value = at([place, name].filter(Boolean).join(": "), () =>
      name === "notes"
        ? parseNotes(texts)
        : layoutParsers[name as keyof typeof layoutParsers](texts.join(", ")),
    );
    return laidOver(layout, { [name]: value });
  }, {});
}

/** `earlier`, with `later` laid over it. Labels add up. */
export function laidOver(earlier: Layout | undefined, later: Layout): Layout {
  return { ...earlier, ...later, labels: [...(earlier?.labels ?? []), ...(later.labels ?? [])] };
}
