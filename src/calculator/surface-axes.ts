import { roundStep } from "../analysis/rounding.js";
import type { Axis } from "../scenario/layers.js";
import type { Link } from "../scenario/link.js";
import { alternatives, isNumeric, type Parameter, type Value } from "../systems/parameters.js";
import type { Standing } from "./situation.js";

const SMALL_CHANCES = [0, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2];
const LARGE_CHANCES = [0.2, 0.4, 0.5, 0.6, 0.8, 0.9, 1];

/** The parameters that can be an axis here. */
export function axisChoices({ system }: Link, { params }: Standing): string[] {
  return Object.keys(params).filter(
    (name) => params[name] !== null && system.parameters[name].kind !== "roster",
  );
}

/** The link's two axes, or else the first of the usual numbers. */
export function chosenAxes(link: Link, standing: Standing): [x: string, y: string] {
  const { parameters } = link.system;
  const choices = axisChoices(link, standing);
  const usual = choices.filter(
    (name) => parameters[name].primary && isNumeric(parameters[name]) && !standing.idle.has(name),
  );
  const pick = (...names: (string | undefined)[]): string =>
    names.find((name) => name && choices.includes(name)) as string;
  const x = pick(
    link.view.x,
    usual.toSorted((a, b) => parameters[b].max - parameters[a].max)[0],
    choices[0],
  );
  return [x, pick(...[link.view.y, ...usual, ...choices].filter((name) => name !== x))];
}

/** About `count` values round `value`, which is one of them. */
function valuesAround(parameter: Parameter, value: Value, count: number): Value[] {
  const { kind, min, max } = parameter;
  if (!isNumeric(parameter)) return alternatives(parameter);
  const now = value as number;
  if (kind === "chance")
    return [...new Set([...(now > 0.2 ? LARGE_CHANCES : SMALL_CHANCES), now])].sort(
      (a, b) => a - b,
    );
  const round = roundStep(Math.max(max > 1000 ? 5 : 1, Math.abs(now) / 6));
  const step = kind === "decimal" ? 0.25 : max - min <= 60 ? 1 : round;
  const [below, above] = [now - min, max - now].map((room) => Math.floor(room / step));
  const before = Math.min(below, Math.max(Math.floor(count / 2), count - 1 - above));
  const length = Math.min(count, before + 1 + above);
  return Array.from({ length }, (_, index) => Number((now + (index - before) * step).toFixed(8)));
}

/** An axis through the present value. The last one is kept while it has that value, so the surface holds still under a tap. */
export function axisThrough(
  name: string,
  parameter: Parameter,
  value: Value,
  count: number,
  last?: Axis,
): Axis {
  return last?.name === name && last.values.includes(value)
    ? last
    : { name, values: valuesAround(parameter, value, count) };
}
