// `sensitivity`: a one-at-a-time sensitivity analysis of a single situation. Each parameter is
// moved one step each way, as a variant, and the parameters are ranked by their largest effect.

import { InputError } from "../errors.js";
import { type Quantity, type Result, unmetIn } from "../result.js";
import { outlineOf } from "../runner/assemble.js";
import { type RunOptions, runScenario } from "../runner/run.js";
import { aimOf, quantitiesOf } from "../scenario/glossary.js";
import type { Layer } from "../scenario/layers.js";
import { stepped } from "../scenario/parse/numbers.js";
import { soleCellOf } from "../scenario/plan.js";
import { checkSingle, type Scenario } from "../scenario/scenario.js";
import { inspectCell, settle } from "../scenario/settle.js";
import type { sensitivityFields } from "../shapes/sensitivity.js";
import type { TypeOf } from "../shapes/values.js";
import type { System } from "../systems/definition.js";
import { alternatives, isNumeric, type Parameter, type Value } from "../systems/parameters.js";
import { written } from "../systems/written.js";
import { measurementOf } from "./figures/figure.js";
import { type Change, changeAt, criticalValue, differs } from "./figures/noise.js";
import { featuredOf } from "./figures/quantities.js";
import { whyNoFigures } from "./figures/unmet.js";

/** A result whose variants are the single steps, with those steps ranked for one quantity. */
export interface Sensitivity extends Result, TypeOf<ReturnType<typeof sensitivityFields>> {}
/** What moving one parameter does. */
export type Lever = Sensitivity["sensitivity"]["levers"][number];
export type Step = Lever["steps"][number];

/** The values one step from `value`: the next number each way, or each other choice. */
export function neighbours(parameter: Parameter, value: Value): Value[] {
  if (!isNumeric(parameter)) return alternatives(parameter).filter((other) => other !== value);
  return [-1, 1]
    .map((direction) => stepped(parameter, value as number, direction))
    .filter((other) => other !== value);
}

/** A variant for each step, up and down, of each parameter that is in force and has an effect. */
function stepsOf(scenario: Scenario): Layer[] {
  const { system } = scenario;
  const { situation, inspection } = inspectCell(settle(soleCellOf(scenario)));
  const { illegal, idle } = inspection;
  if (illegal)
    throw new InputError(
      `the rules forbid this situation, so it has no odds to move: ${illegal.reason}`,
    );
  return Object.entries(situation.params)
    .filter(([name, value]) => value !== null && !idle.has(name))
    .flatMap(([name, value]) =>
      neighbours(system.parameters[name], value).map((to) => ({
        name: `${name}=${written(system.parameters[name], to)}`,
        set: { [name]: to },
      })),
    );
}

/**
 * The change from the base to the variant at `index`. Dozens are compared at once, so to count as
 * clear it must also pass the Bonferroni threshold.
 */
export function stepChange(result: Result, index: number, quantity: Quantity): Change | undefined {
  const { cells } = result;
  const change = changeAt(result, index, quantity);
  const [moved, base] = [cells[index], cells[0]].map((cell) => measurementOf(cell, quantity));
  if (!change || !moved || !base) return undefined;
  const clear = change.clear && differs(moved, base, criticalValue(cells.length));
  return { ...change, clear };
}

/** Groups the variants by the parameter that they move, the largest effect first. */
function leversOf(system: System, result: Result, quantity: Quantity): Lever[] {
  const { cells, variants } = result;
  const levers = new Map<string, Lever>();
  const funded = cells[0].status === "ok" && !cells[0].unfunded;
  for (const [index, { set }] of variants.entries()) {
    const [[parameter, to]] = Object.entries(set);
    const { basis, whose } = system.parameters[parameter];
    const group = basis === "assumed" ? basis : basis ? "house rule" : "situation";
    const lever = levers.get(parameter) ?? {
      parameter,
      group,
      whose: basis ? "gm" : whose,
      from: cells[0].params[parameter],
      steps: [],
      swing: 0,
    };
    const cell = cells[index + 1];
    const change = stepChange(result, index + 1, quantity);
    lever.steps.push(
      cell.status === "illegal"
        ? { to, reason: cell.reason }
        : { to, change, unfunded: funded ? cell.unfunded : undefined, unmet: cell.unmet },
    );
    if (change?.clear) lever.swing = Math.max(lever.swing, Math.abs(change.value));
    levers.set(parameter, lever);
  }
  return [...levers.values()].sort((a, b) => b.swing - a.swing);
}

/** What one step in each parameter does to a single situation's first featured measure. */
export async function sensitivityOf(
  scenario: Scenario,
  options: RunOptions = {},
): Promise<Sensitivity> {
  checkSingle(scenario, "sensitivity");
  if (scenario.featured.length > 1)
    throw new InputError("sensitivity ranks by one measure. Name just one with --measure");
  const { name: aim } = aimOf(scenario.system);
  const isHeadline = aim === quantitiesOf(scenario.system)[0].name;
  const featured = scenario.featured.length > 0 || isHeadline ? scenario.featured : [aim];
  const result = await runScenario(
    { ...scenario, featured, variants: stepsOf(scenario) },
    { check: true, noShares: true, ...options },
  );
  const [quantity] = featuredOf(result);
  if (!measurementOf(result.cells[0], quantity)) {
    const why = whyNoFigures(result.cells[0]);
    throw new InputError(
      `this situation has no ${unmetIn(result.cells[0]) === "exploit" ? "figures" : quantity.name}${why ? `: ${why}` : ""}`,
    );
  }
  const { fixed, assumptions, assumed, notes } = outlineOf(scenario);
  return {
    ...result,
    fixed,
    assumptions,
    assumed,
    notes,
    sensitivity: { quantity, levers: leversOf(scenario.system, result, quantity) },
  };
}
