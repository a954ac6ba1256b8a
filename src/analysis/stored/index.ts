// Checks a result that is read from JSON, as the file may have been cut short or edited by hand.
// Its fields must have the shapes in src/shapes, its cells must fit its sweep, and its figures must
// be possible. Each `fault…` function returns what is wrong, or nothing.

import { sum } from "simple-statistics";
import * as v from "valibot";
import { isObject } from "../../arguments.js";
import { InputError } from "../../errors.js";
import { BASE, type Cell, type Estimate, type Quantity, type Result } from "../../result.js";
import { LONGEST_DESCRIPTION, LONGEST_NAME, MOST_CELLS } from "../../scenario/limits.js";
import { wordsUpTo } from "../../scenario/parse/names.js";
import { bestFields } from "../../shapes/best.js";
import { cell as cellShape } from "../../shapes/cell.js";
import { result as resultShape } from "../../shapes/result.js";
import { sensitivityFields } from "../../shapes/sensitivity.js";
import { tuningFields } from "../../shapes/tuning.js";
import { faultyField, indexInto, nonEmpty, oneOf } from "../../shapes/values.js";
import { counted, grouped } from "../../words.js";
import { type Dimension, dimensionsOf, indexAlong } from "../figures/grid.js";
import { isChance } from "../figures/quantities.js";
import type { Tuning } from "../tune/index.js";
import { kindOf } from "./kind.js";

/** How far rounding may have moved a stored number. */
const TOLERANCE = 1e-6;

/** Whether an estimate lies in its own interval and, if it is a chance, between 0 and 1. */
function isSound({ value, low, high, exact = value }: Estimate, measure: Quantity): boolean {
  const tolerance = TOLERANCE * Math.max(1, Math.abs(value));
  const possible = [low, high, exact].every((each) => each >= -tolerance && each <= 1 + tolerance);
  return low - tolerance <= value && value <= high + tolerance && (possible || !isChance(measure));
}

function faultInCell(cell: Cell, measures: Quantity[]): string | undefined {
  if (cell.status === "illegal") return undefined;
  if (cell.when && !isSound(cell.when, { name: "when", label: "", kind: "event" }))
    return "has an impossible chance of its condition";
  if (cell.unmet && Object.keys(cell.measures).length > 0)
    return "has figures, though it says why it has none";
  const required = cell.unmet ? [] : measures.filter(({ worth }) => !worth);
  for (const measure of required) {
    if (!Object.hasOwn(cell.measures, measure.name)) return `has no figure for ${measure.name}`;
    if (!isSound(cell.measures[measure.name], measure))
      return `has an impossible figure for ${measure.name}`;
  }
  const outcomes = required.flatMap(({ name, kind }) =>
    kind === "outcome" ? [cell.measures[name]] : [],
  );
  // The exact engine's values may fall short of 1 by as much as their bounds allow.
  const [least, most] = [
    sum(outcomes.map(({ value, low }) => (cell.trials ? value : low))),
    sum(outcomes.map(({ value, high }) => (cell.trials ? value : high))),
  ];
  if (outcomes.length > 0 && (least > 1 + TOLERANCE || most < 1 - TOLERANCE))
    return "has outcomes that do not add up to 100%";
  return cell.otherReading && faultInCell(cell.otherReading.cell, measures);
}

/**
 * Whether a cell's values are those that its index implies. An axis value that is a word, such as
 * "auto", cannot be checked, as the cell has the number that it stood for.
 */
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

/**
 * The measures that a cell has, in a result that mixes systems. An outcome of one may be an event
 * of another, so all become events, which need not add up to 100%.
 */
function measuresPresent(cell: Cell, measures: Quantity[]): Quantity[] {
  return measures
    .filter(({ name }) => cell.status === "ok" && cell.measures[name])
    .map((measure) => (isChance(measure) ? { ...measure, kind: "event" } : measure));
}

/**
 * The first invalid field among those that `solve`, `sensitivity`, `tune` or `best` adds to a
 * result.
 */
function faultyCommandField(result: Result, measures: Quantity[]): string | undefined {
  const { glossary, axes, variants, cells, search } = result;
  const references = {
    parameter: oneOf(Object.keys(glossary.parameters)),
    measure: oneOf(glossary.quantities.map(({ name }) => name)),
    axis: oneOf(axes.map(({ name }) => name)),
    cells: nonEmpty(indexInto(cells.length)),
  };
  const isNamed = ({ leader, helpers }: Cell): boolean =>
    leader !== undefined && helpers !== undefined;
  switch (kindOf(result)) {
    case "odds":
      return undefined;
    case "solve": {
      const { parameter = "", parts = [] } = search ?? {};
      const known =
        v.is(references.parameter, parameter) &&
        parts.every(({ measure }) => v.is(references.measure, measure));
      return known && cells.every(({ params }) => parameter in params) ? undefined : "search";
    }
    case "sensitivity":
      return faultyField(sensitivityFields(references), result);
    case "tune": {
      const targets = (result as Tuning).tuning?.targets?.length ?? 0;
      return faultyField(tuningFields(references, variants.length, targets), result);
    }
    case "best": {
      if (!cells.every((cell) => cell.status === "illegal" || isNamed(cell))) return "cells";
      const circle = v.pipe(
        cellShape,
        v.check((cell) => isNamed(cell) && !faultInCell(cell, measures)),
      );
      return faultyField(bestFields(references, circle), result);
    }
  }
}

function faultIn(result: Result): string | undefined {
  const field =
    faultyField(resultShape, result) ?? (Array.isArray(result.cells) ? undefined : "cells");
  if (field) return `it has no valid "${field}"`;
  const { axes, cases, variants, cells, glossary, fixed, featured } = result;
  const layered = [...cases, ...variants].map(({ set, inherited }) => ({ ...set, ...inherited }));
  const unknown =
    [...axes.map(({ name }) => name), ...[fixed, ...layered].flatMap(Object.keys)].find(
      (name) => !Object.hasOwn(glossary.parameters, name),
    ) ?? featured.find((name) => !glossary.quantities.some((each) => each.name === name));
  if (unknown !== undefined) return `its glossary lacks ${unknown}`;

  const dimensions = dimensionsOf(result);
  const expected = dimensions.reduce((product, { labels }) => product * labels.length, 1);
  if (expected !== cells.length)
    return `it has ${counted(cells.length, "cell")}, but its sweep, cases and variants make ${grouped(expected)}`;
  if (expected > MOST_CELLS) return `it has more than ${grouped(MOST_CELLS)} cells`;
  const measures = glossary.quantities.filter(({ kind }) => kind !== "fact");
  // A variant may be a whole other system, and each has only its own measures and parameters.
  const mixed = variants.some(({ set }) => "rules" in set);
  for (const [index, cell] of cells.entries()) {
    const invalid = faultyField(cellShape, cell);
    if (invalid) return `cell ${grouped(index + 1)} has no valid "${invalid}"`;
    if (cell.status === "ok" && (result.when === undefined) !== (cell.when === undefined))
      return `cell ${grouped(index + 1)} does not agree with its "when"`;
    const fault = mixed
      ? faultInCell(cell, measuresPresent(cell, measures))
      : (faultInCell(cell, measures) ??
        (!isInPlace(result, dimensions, index) && "is out of order"));
    if (fault) return `cell ${grouped(index + 1)} ${fault}`;
  }
  const invalid = faultyCommandField(result, measures);
  return invalid && `it has no valid "${invalid}"`;
}

export function damaged(name: string, fault: string): InputError {
  return new InputError(`${name} is a damaged result: ${fault}. Make it again with --format json`);
}

/** Whether some parsed JSON is meant to be a result. No scenario has these keys. */
export function isStored(json: unknown): boolean {
  return isObject(json) && ["cells", "glossary"].some((key) => key in (json as object));
}

/** Checks parsed JSON, and returns it as a result. `name` is what to call it in a message. */
export function storedResult(json: unknown, name: string): Result {
  const result = json as Result;
  if (Number(result.schema) > 1) {
    throw new InputError(
      `${name} is a result of a later ritual-odds (schema ${result.schema}). Upgrade to read it`,
    );
  }
  if (kindOf(result) === "best" && result.cells?.length === 0)
    throw new InputError(`${name} is a search that found no circle, so it has no odds to show`);
  const fault = faultIn(result);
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
