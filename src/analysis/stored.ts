// A stored result is input like any other: it may have been cut short, or edited by hand.

import { sum } from "simple-statistics";
import { isObject, isTexts } from "../arguments.js";
import { InputError } from "../errors.js";
import { BASE, type Cell, type Estimate, type Quantity, type Result } from "../result.js";
import { LONGEST_DESCRIPTION, LONGEST_NAME, MOST_CELLS } from "../scenario/limits.js";
import { wordsUpTo } from "../scenario/names.js";
import { counted, grouped } from "../words.js";
import { type Dimension, dimensionsOf, indexAlong, isChance } from "./grid.js";
import type { Repeated } from "./times.js";

type Test = (value: unknown) => boolean;

/** How far rounding may have moved a stored number. */
const SLACK = 1e-6;

const text: Test = (value) => typeof value === "string";
const number: Test = Number.isFinite;
const count: Test = (value) => Number.isInteger(value) && (value as number) > 0;
const written: Test = (value) => text(value) || number(value) || typeof value === "boolean";
const optional =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value);
const oneOf =
  (...words: string[]): Test =>
  (value) =>
    words.includes(value as string);
const listOf =
  (test: Test, fewest = 0): Test =>
  (value) =>
    Array.isArray(value) && value.length >= fewest && value.every((each) => test(each));
const mapOf =
  (test: Test): Test =>
  (value) =>
    isObject(value) && Object.values(value as object).every((each) => test(each));
const shaped =
  (fields: Record<string, Test>): Test =>
  (value) =>
    isObject(value) && faultyField(value as object, fields) === undefined;

function faultyField(value: object, fields: Record<string, Test>): string | undefined {
  return Object.keys(fields).find((name) => !fields[name](value[name as keyof object]));
}

const params = mapOf(written);
const layers = listOf(
  shaped({ name: text, set: params, rules: optional(text), inherited: optional(params) }),
);
const interval = { value: number, low: number, high: number };
const distribution = optional(listOf(listOf(number, 2), 1));
const term = shaped({
  kind: text,
  label: text,
  choices: optional(mapOf(text)),
  phrase: optional((value) => text(value) || isTexts(value)),
});
const quantity = shaped({
  name: text,
  label: text,
  kind: oneOf("outcome", "event", "tally", "fact"),
  help: optional(text),
});
const estimate = shaped({
  ...interval,
  exact: optional(number),
  change: optional(shaped(interval)),
  distribution,
  exactDistribution: distribution,
});

const names = { leader: text, helpers: isTexts };
const circle = shaped({ ...names, status: text });
const best = shaped({
  measure: text,
  risk: text,
  top: count,
  beside: isTexts,
  needs: isTexts,
  targets: listOf(shaped({ typed: text, text, measure: text })),
  party: listOf(shaped({ name: text, stats: params })),
  stats: mapOf(text),
  wanted: shaped({ with: isTexts, without: isTexts }),
  cases: layers,
  standings: optional(
    shaped({
      leftOut: listOf(shaped({ name: text, cell: optional(circle) })),
      nearest: optional(circle),
      tradeOff: shaped({
        gain: text,
        spots: listOf(shaped({ ...names, gain: estimate, risk: estimate })),
      }),
    }),
  ),
});

const RESULT: Record<string, Test> = {
  best: optional(best),
  version: text,
  system: text,
  rules: optional(text),
  roll: optional(isTexts),
  measures: optional(mapOf(text)),
  title: optional(text),
  description: optional(text),
  engine: oneOf("simulate", "exact"),
  seed: number,
  trials: optional(count),
  precision: optional(number),
  times: optional(count),
  precisionOfOne: optional(number),
  set: params,
  axes: listOf(shaped({ name: text, values: listOf(written, 1) })),
  cases: layers,
  variants: layers,
  fixed: params,
  featured: isTexts,
  assumptions: isTexts,
  notes: isTexts,
  search: optional(shaped({ parameter: text, targets: isTexts, range: text })),
  glossary: shaped({ title: text, parameters: mapOf(term), quantities: listOf(quantity, 1) }),
  cells: listOf(isObject, 1),
};
const ILLEGAL_CELL: Record<string, Test> = { params, reason: text };
const LEGAL_CELL: Record<string, Test> = {
  roles: optional(mapOf(shaped({ role: text, brings: optional(isTexts), pays: mapOf(number) }))),
  people: optional(mapOf(shaped({ wounded: estimate, wounds: estimate }))),
  status: oneOf("ok"),
  params,
  trials: optional(count),
  roll: optional(text),
  unfunded: optional(text),
  remarks: optional(isTexts),
  otherReading: optional(shaped({ name: text, cell: isObject })),
  facts: mapOf(number),
  measures: mapOf(estimate),
};

function isSound({ value, low, high, exact = value }: Estimate, measure: Quantity): boolean {
  const slack = SLACK * Math.max(1, Math.abs(value));
  const possible = [low, high, exact].every((each) => each >= -slack && each <= 1 + slack);
  return low - slack <= value && value <= high + slack && (possible || !isChance(measure));
}

function faultInCell(cell: Cell, measures: Quantity[]): string | undefined {
  const field = faultyField(cell, cell.status === "illegal" ? ILLEGAL_CELL : LEGAL_CELL);
  if (field) return `has no valid "${field}"`;
  if (cell.status === "illegal") return undefined;
  for (const measure of measures) {
    if (!Object.hasOwn(cell.measures, measure.name)) return `has no figure for ${measure.name}`;
    if (!isSound(cell.measures[measure.name], measure))
      return `has an impossible figure for ${measure.name}`;
  }
  const outcomes = measures.flatMap(({ name, kind }) =>
    kind === "outcome" ? [cell.measures[name]] : [],
  );
  // The exact engine's values may fall short of 1 by as much as their bounds allow.
  const [least, most] = [
    sum(outcomes.map(({ value, low }) => (cell.trials ? value : low))),
    sum(outcomes.map(({ value, high }) => (cell.trials ? value : high))),
  ];
  if (outcomes.length > 0 && (least > 1 + SLACK || most < 1 - SLACK))
    return "has outcomes that do not add up to 100%";
  return cell.otherReading && faultInCell(cell.otherReading.cell, measures);
}

/** Whether a cell's own values are those of its place. A word such as "auto" is stored as what it came to. */
function isInPlace(result: Result, dimensions: Dimension[], index: number): boolean {
  const cell = result.cells[index];
  return dimensions.every((dimension) => {
    const { name, labels } = dimension;
    const place = indexAlong(dimension, index);
    if (name === "variant" || name === "case") return (cell[name] ?? BASE) === labels[place];
    const value = result.axes.find((axis) => axis.name === name)?.values[place];
    const isWord = /^\p{L}/u.test(String(value));
    return value === cell.params[name] || (isWord && !result.glossary.parameters[name].choices);
  });
}

/** The measures that a cell has. One system's outcome may be another's event, so none is held to a sum. */
function ownMeasures(cell: Cell, measures: Quantity[]): Quantity[] {
  return measures
    .filter(({ name }) => cell.status === "ok" && cell.measures?.[name])
    .map((measure) => (isChance(measure) ? { ...measure, kind: "event" } : measure));
}

function faultIn(result: Result): string | undefined {
  const field = faultyField(result, RESULT);
  if (field) return `it has no valid "${field}"`;
  const { axes, cases, variants, cells, glossary, fixed, featured, search } = result;
  const layered = [...cases, ...variants].map(({ set, inherited }) => ({ ...set, ...inherited }));
  const unknown =
    [
      ...axes.map(({ name }) => name),
      ...[fixed, ...layered].flatMap(Object.keys),
      ...(search ? [search.parameter] : []),
    ].find((name) => !Object.hasOwn(glossary.parameters, name)) ??
    featured.find((name) => !glossary.quantities.some((each) => each.name === name));
  if (unknown !== undefined) return `its glossary lacks ${unknown}`;

  const dimensions = dimensionsOf(result);
  const due = dimensions.reduce((product, { labels }) => product * labels.length, 1);
  if (due !== cells.length)
    return `it has ${counted(cells.length, "cell")}, but its sweep, cases and variants make ${grouped(due)}`;
  if (due > MOST_CELLS) return `it has more than ${grouped(MOST_CELLS)} cells`;
  const measures = glossary.quantities.filter(({ kind }) => kind !== "fact");
  // A variant may be a whole other system, and each has only its own measures and parameters.
  const mixed = variants.some(({ set }) => "rules" in set);
  for (const [index, cell] of cells.entries()) {
    const fault = mixed
      ? faultInCell(cell, ownMeasures(cell, measures))
      : (faultInCell(cell, measures) ??
        (!isInPlace(result, dimensions, index) && "is out of order"));
    if (fault) return `cell ${grouped(index + 1)} ${fault}`;
  }
  return undefined;
}

export function damaged(name: string, fault: string): InputError {
  return new InputError(`${name} is a damaged result: ${fault}. Make it again with --format json`);
}

/** Whether some parsed JSON is meant to be a result. No scenario has these keys. */
export function isStored(json: unknown): boolean {
  return isObject(json) && ["cells", "glossary"].some((key) => key in (json as object));
}

/** Parsed JSON as a result, once it is known to be whole. `name` is what to call it in a message. */
export function storedResult(json: unknown, name: string): Repeated {
  const result = json as Result;
  if (Number(result.schema) > 1) {
    throw new InputError(
      `${name} is a result of a later ritual-odds (schema ${result.schema}). Upgrade to read it`,
    );
  }
  if ("best" in result && result.cells?.length === 0)
    throw new InputError(`${name} is a search that found no circle, so it has no odds to show`);
  const fault = result.schema === 1 ? faultIn(result) : 'it has no valid "schema"';
  if (fault) throw damaged(name, fault);
  for (const layer of [...result.cases, ...result.variants])
    wordsUpTo(LONGEST_NAME, `a name in ${name}`, layer.name);
  const { title, description } = result;
  return {
    ...result,
    title: title && wordsUpTo(LONGEST_NAME, "a title", title),
    description: description && wordsUpTo(LONGEST_DESCRIPTION, "a description", description),
  };
}
