// The calculator's surface is a small sweep around the situation in its form. This chooses the two
// parameters to sweep, and their values.

import type { Axis } from "../../scenario/layers.js";
import { decidedIn } from "../../scenario/link/circle.js";
import type { Link } from "../../scenario/link/index.js";
import type { System } from "../../systems/definition.js";
import {
  alternatives,
  isNumeric,
  type Parameter,
  type Params,
  type Value,
} from "../../systems/parameters.js";
import { roundStep } from "../figures/rounding.js";

/** The values on an axis of chances. */
const CHANCES = [0, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1];

/** The most values on an axis of named choices, of which a rule file may have any number. */
const MOST_CHOICES = 12;

/** The parameters that can be an axis here. */
export function axisChoices(link: Link, params: Params): string[] {
  const decided = decidedIn(link);
  return Object.keys(params).filter(
    (name) =>
      params[name] !== null &&
      link.system.parameters[name].kind !== "roster" &&
      !decided.includes(name),
  );
}

/** The numeric parameters that are marked `primary`, which the form shows first. */
export function usualNumbers({ parameters }: System, params: Params): string[] {
  return Object.keys(params).filter(
    (name) => params[name] !== null && parameters[name].primary && isNumeric(parameters[name]),
  );
}

/**
 * The parameters for the two axes. In order of preference: those that the link names, those used
 * `last` if they still have an effect, and the primary numbers, with the widest as x.
 *
 * `idle` has the parameters with no effect here, and `rolling` those that change the dice rolled.
 */
export function chosenAxes(
  link: Link,
  { params, idle, rolling }: { params: Params; idle: Map<string, string>; rolling: string[] },
  last: string[],
): [x: string, y?: string] {
  const { parameters } = link.system;
  const choices = axisChoices(link, params);
  const effective = choices.filter((name) => !idle.has(name));
  const [lastX, lastY] = last.map((name) => (effective.includes(name) ? name : undefined));
  // Prefer numbers that change the dice rolled, if there are two, as the others may do nothing.
  const [changingRoll, all] = [rolling, usualNumbers(link.system, params)].map((names) =>
    names.filter((name) => effective.includes(name)),
  );
  const usual = changingRoll.length > 1 ? changingRoll : all;
  const pick = (...names: (string | undefined)[]): string =>
    names.find((name) => name && choices.includes(name)) as string;
  const widest = usual.toSorted((a, b) => parameters[b].max - parameters[a].max);
  const x = pick(
    link.view.x,
    ...[lastX, ...widest, ...choices].filter((name) => name !== link.view.y),
  );
  return [
    x,
    pick(...[link.view.y, lastY, ...usual, ...effective, ...choices].filter((name) => name !== x)),
  ];
}

/** The value after `value` on an axis, going up (1) or down (−1), if its range has room. */
function nextValue(
  { kind, min, max }: Parameter,
  value: number,
  direction: number,
  step: number,
): number | undefined {
  if (kind === "chance") {
    const chances = [min, ...CHANCES.filter((each) => each > min && each < max), max];
    return direction > 0
      ? chances.find((each) => each > value)
      : chances.findLast((each) => each < value);
  }
  const next = Math.max(min, Math.min(max, Number((value + direction * step).toFixed(8))));
  return next === value ? undefined : next;
}

/** Up to `count` values around `value`, which is one of them. */
export function valuesAround(parameter: Parameter, value: Value, count: number): Value[] {
  const { kind, min, max } = parameter;
  if (!isNumeric(parameter)) {
    const all = alternatives(parameter);
    const first = Math.min(all.indexOf(value) - MOST_CHOICES / 2, all.length - MOST_CHOICES);
    return all.slice(Math.max(0, first)).slice(0, MOST_CHOICES);
  }
  // A user's number with no range may go far below 0, but is most likely a count or a target.
  const unranged = min <= -1000;
  const size = Math.abs(value as number);
  const round = roundStep(unranged ? size / 20 : Math.max(max > 2000 ? 5 : 1, size / 6));
  const step = kind === "decimal" ? 0.25 : max - min <= 60 ? 1 : round;
  const range = unranged && (value as number) > 0 ? { ...parameter, min: 0 } : parameter;
  const values = [value as number];
  for (let turn = 0; turn < 2 * count && values.length < count; turn++) {
    const direction = turn % 2 ? 1 : -1;
    const next = nextValue(range, values.at(direction > 0 ? -1 : 0) as number, direction, step);
    if (next !== undefined) values.splice(direction > 0 ? values.length : 0, 0, next);
  }
  return values;
}

/**
 * An axis through `value`. The `last` axis is kept while it includes that value, so that the
 * surface holds still when a cell is tapped. If the value is at one end, the axis slides by one
 * step, so that the user can go further.
 */
export function axisThrough(
  name: string,
  parameter: Parameter,
  value: Value,
  count: number,
  last?: Axis,
): Axis {
  const fits = (each: Value): boolean =>
    isNumeric(parameter)
      ? typeof each === "number" && each >= parameter.min && each <= parameter.max
      : alternatives(parameter).includes(each);
  // A short axis covered the whole range, which may since have grown, so it is made again.
  const reusable =
    last?.name === name &&
    last.values.length >= count &&
    last.values.includes(value) &&
    last.values.every(fits);
  if (!reusable) return { name, values: valuesAround(parameter, value, count) };
  const values = last.values as number[];
  const direction = value === values[0] ? -1 : value === values.at(-1) ? 1 : 0;
  if (direction === 0 || !isNumeric(parameter)) return last;
  const next = nextValue(parameter, value as number, direction, values[2] - values[1]);
  if (next === undefined) return last;
  return {
    name,
    values: direction > 0 ? [...values.slice(1), next] : [next, ...values.slice(0, -1)],
  };
}
