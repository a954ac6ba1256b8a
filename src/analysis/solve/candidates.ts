// Reads `--for`: the parameter to solve for, and the values that it may take.

import { at, InputError } from "../../errors.js";
import { exclusiveWith } from "../../scenario/layers.js";
import { findParameter } from "../../scenario/parse/lookup.js";
import { searchRange } from "../../scenario/parse/numbers.js";
import { parseValues } from "../../scenario/parse/values.js";
import type { Scenario } from "../../scenario/scenario.js";
import { alternatives, isNumeric, type Parameter, type Value } from "../../systems/parameters.js";
import { worded, written } from "../../systems/written.js";
import { listed, quoted } from "../../words.js";

/**
 * The values to try, in order of preference. Each is computed from its index, as there may be a
 * million.
 */
export interface Candidates {
  parameter: string;
  largest: boolean;
  count: number;
  at(index: number): Value;
  /** "0 to 500". */
  range: string;
  /** "0 to 500 in steps of 50", or "3, 5 or 9". */
  among: string;
}

/** The step between candidates, for the kinds of number that are not whole. */
const STEPS: Partial<Record<Parameter["kind"], number>> = { chance: 0.001, decimal: 0.01 };

function valuesOf(
  parameter: Parameter,
  typed: string | undefined,
): Pick<Candidates, "count" | "at"> & { list?: Value[] } {
  const range = isNumeric(parameter) && searchRange(parameter, typed, STEPS[parameter.kind] ?? 1);
  if (range) return range;
  const values = typed === undefined ? alternatives(parameter) : parseValues(parameter, typed);
  if (values.includes(null)) {
    throw new InputError(
      `${parameter.unset} has no place in an order of values. Leave it out, and ask about it by itself`,
    );
  }
  if (values.length === 0)
    throw new InputError(`${parameter.label} has no order of values to search. List some after =`);
  if (isNumeric(parameter)) values.sort((a, b) => Number(a) - Number(b));
  return { count: values.length, at: (index) => values[index], list: values };
}

/** Reads `congregation`, or `congregation=0..500`. */
export function candidatesOf(scenario: Scenario, typed: string, largest: boolean): Candidates {
  return at("--for", () => {
    const { system, set, axes, cases, variants } = scenario;
    const [typedName, typedValues] = typed.split(/=(.*)/);
    const name = findParameter(system, typedName);
    const related = [name, ...exclusiveWith(system, name)];
    if (axes.some((axis) => related.includes(axis.name))) {
      throw new InputError(
        `${name} cannot be both swept and solved for. To narrow the search, write --for ${name}=1..9`,
      );
    }
    const layer = [...cases, ...variants].find((each) => related.some((key) => key in each.set));
    if (layer)
      throw new InputError(`${name} cannot be solved for, as ${quoted(layer.name)} sets it`);
    const parameter = system.parameters[name];
    const conflicting = exclusiveWith(system, name).find((other) => (set[other] ?? null) !== null);
    if (conflicting) {
      throw new InputError(
        `${name} cannot be solved for while ${conflicting} is given: a roster lists every helper`,
      );
    }
    const { count, at: valueAt, list } = valuesOf(parameter, typedValues);
    const inWords = (value: Value): string => worded(parameter, written(parameter, value));
    const range = `${inWords(valueAt(0))} to ${inWords(valueAt(count - 1))}`;
    const rangeWithStep = (): string => {
      const step = Number((Number(valueAt(1)) - Number(valueAt(0))).toPrecision(9));
      return step === 1 && parameter.kind === "whole"
        ? range
        : `${range} in steps of ${inWords(step)}`;
    };
    return {
      parameter: name,
      largest,
      count,
      at: (index) => valueAt(largest ? count - 1 - index : index),
      range,
      among: list
        ? listed(list.map(inWords), "or")
        : count > 1
          ? rangeWithStep()
          : inWords(valueAt(0)),
    };
  });
}
