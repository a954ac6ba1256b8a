// Settling a cell turns what was given for it into plain values of its own system's parameters,
// which is all that an engine takes. Two things need that: a value may be a formula of other
// parameters, and a variant may have another system, whose parameters differ from the base's.

import { InputError } from "../errors.js";
import type { ParameterFormula } from "../language/index.js";
import { parameterFormula, RulesError } from "../language/index.js";
import type { Illegal, System } from "../systems/definition.js";
import type { Parameter, Params, Value } from "../systems/parameters.js";
import { type Inspection, inspect, type Situation, situationOf } from "../systems/situation.js";
import { isFormula, written } from "../systems/written.js";
import { listed } from "../words.js";
import { MOST_PLACES } from "./limits.js";
import { parseValues } from "./parse/values.js";
import { type PlannedCell, soleCellOf } from "./plan.js";
import type { Scenario } from "./scenario.js";

export function hasFormulas(given: Params): boolean {
  for (const name in given) if (isFormula(given[name])) return true;
  return false;
}

/** A variant's cell whose own system cannot take a value that was given for the base. It has no odds to compare. */
type Incomparable = Illegal & { incomparable: true };

export interface SettledCell extends PlannedCell {
  /** Plain values, of its own system's parameters. If it is `illegal`, they are as they were given. */
  values: Params;
  /** Set if a value cannot be had, or is not one that its parameter takes. */
  illegal?: Illegal;
}

/** The formulas that have been read, by the base's system, then the cell's, then their text. */
const formulas = new WeakMap<System, WeakMap<System, Map<string, ParameterFormula>>>();

/** A formula may name the parameters of the cell's system and of the base's. */
function formulaOf(base: System, system: System, name: string, value: string): ParameterFormula {
  const bySystem = formulas.get(base) ?? new WeakMap();
  const known = bySystem.get(system) ?? new Map();
  formulas.set(base, bySystem.set(system, known));
  if (!known.has(name + value)) {
    const scope = { ...system, parameters: { ...base.parameters, ...system.parameters } };
    known.set(name + value, parameterFormula(scope, name, value.slice(1)));
  }
  return known.get(name + value);
}

/** Those of `values` for which `system` has a parameter. */
function ownValues(system: System, values: Params): Params {
  return Object.fromEntries(
    Object.entries(values).filter(([name]) => Object.hasOwn(system.parameters, name)),
  );
}

/**
 * Replaces each formula in `values` with its value, going depth first through the parameters that it
 * needs. Says why, if one has no value in this cell. Formulas that need each other are an error.
 */
function evaluateFormulas(
  base: System,
  system: System,
  values: Record<string, Value>,
): Illegal | undefined {
  const parameterOf = (name: string): Parameter => system.parameters[name] ?? base.parameters[name];
  const plainValues = (): Params =>
    Object.fromEntries(
      Object.entries(ownValues(system, values)).filter(([, value]) => !isFormula(value)),
    );
  /** The automatic parameters that a formula has read, with the values that the system gave them. */
  const filledIn: Record<string, Value> = {};
  const cycleError = (names: string[]): InputError =>
    new InputError(
      `the formulas go in a circle: ${listed(names)} ${names.length > 1 ? "depend on each other" : "depends on itself"}`,
      names[0],
    );

  const resolve = (name: string, waiting: string[]): Illegal | undefined => {
    const text = values[name];
    if (!isFormula(text)) return undefined;
    if (waiting.includes(name)) throw cycleError(waiting.slice(waiting.indexOf(name)));
    const formula = formulaOf(base, system, name, text);
    const refused = (why: string): Illegal => ({
      parameter: name,
      reason: `in ${name} = ${text.slice(1)}, ${why}`,
    });
    const seen: Record<string, Value> = {};
    for (const need of formula.needs) {
      const illegal = resolve(need, [...waiting, name]);
      if (illegal) return illegal;
      const replaced = Object.keys(values).some(
        (other) => values[other] !== null && parameterOf(other).replaces?.includes(need),
      );
      if (replaced) return refused(`a roster has replaced ${need}`);
      seen[need] = need in values ? values[need] : parameterOf(need).default;
      if (seen[need] !== null) continue;
      seen[need] = filledIn[need] = situationOf(system, plainValues()).params[need] ?? null;
      if (seen[need] === null) return refused(`${need} is not set`);
    }
    try {
      const value = formula.valueIn(seen);
      const isDecimal = parameterOf(name).kind === "decimal";
      values[name] = isDecimal ? Number((value as number).toFixed(MOST_PLACES)) : value;
      return undefined;
    } catch (error) {
      if (error instanceof RulesError) return refused(error.problem);
      throw error;
    }
  };

  // The system works out an automatic parameter from the others, so formulas that read one go last.
  // If those then change it, it depends on itself.
  const readsAutomatic = (name: string): boolean =>
    isFormula(values[name]) &&
    formulaOf(base, system, name, values[name] as string).needs.some(
      (need) => (values[need] ?? parameterOf(need).default) === null,
    );
  const names = Object.keys(values);
  const last = names.filter(readsAutomatic);
  for (const name of [...names.filter((each) => !last.includes(each)), ...last]) {
    const illegal = resolve(name, []);
    if (illegal) return illegal;
  }
  for (const name in filledIn)
    if (situationOf(system, plainValues()).params[name] !== filledIn[name])
      throw cycleError([...last, name]);
  return undefined;
}

/** Reads `values` again as another system's parameters, whose ranges and kinds may differ from the base's. */
function convertValues(
  base: System,
  system: System,
  values: Record<string, Value>,
): Incomparable | undefined {
  for (const name in ownValues(system, values)) {
    const [parameter, from] = [system.parameters[name], base.parameters[name]];
    if (!from || from === parameter || isFormula(values[name])) continue;
    if (values[name] === null && !parameter.unset) delete values[name];
    if ((values[name] ?? null) === null) continue;
    try {
      const typed = written(from.kind === "chance" ? from : parameter, values[name]);
      [values[name]] = parseValues(parameter, String(typed));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const reason = `its rules cannot take what is given for ${name} (${error.message})`;
      return { parameter: name, reason, incomparable: true };
    }
  }
  return undefined;
}

/**
 * Makes a cell incomparable if its variant's system lacks a parameter or a named rule that was
 * changed for the base, as its figures would then be for a different situation. `values` have had
 * their formulas worked out.
 */
function checkNoneLacked(
  { base, system, lackedRules = [] }: PlannedCell,
  values: Params,
): Incomparable | undefined {
  const names = Object.keys(values)
    .filter(
      (name) =>
        !Object.hasOwn(system.parameters, name) && values[name] !== base.parameters[name].default,
    )
    .concat(lackedRules);
  if (names.length === 0) return undefined;
  const reason = `its rules cannot take what is given for ${listed(names)}`;
  return { parameter: names[0], reason, incomparable: true };
}

export function settle(cell: PlannedCell): SettledCell {
  const { base, system, given } = cell;
  if (system === base && !hasFormulas(given)) return { ...cell, values: given };
  const values = { ...given };
  const illegal =
    convertValues(base, system, values) ??
    evaluateFormulas(base, system, values) ??
    (system === base ? undefined : checkNoneLacked(cell, values));
  return { ...cell, values: ownValues(system, illegal ? given : values), illegal };
}

/** A cell's situation, and what can be said of it without rolling. */
export function inspectCell({ system, values, illegal }: SettledCell): {
  situation: Situation;
  inspection: Inspection;
} {
  if (!illegal) {
    const situation = situationOf(system, values);
    return { situation, inspection: inspect(situation) };
  }
  const defaults = Object.entries(system.parameters).map(([name, each]) => [name, each.default]);
  const params = { ...Object.fromEntries(defaults), ...values };
  return {
    situation: { system, params, context: params },
    inspection: { illegal, facts: {}, idle: new Map(), rulings: [] },
  };
}

/** A single situation with its formulas worked out, if they can be. */
export function workedOut(scenario: Scenario): Scenario {
  const { values, illegal } = settle(soleCellOf(scenario));
  return illegal ? scenario : { ...scenario, set: values };
}
