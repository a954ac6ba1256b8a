// The changes to the rules that `tune` chooses among. With `--vary` they are every combination of
// the named parameters' values. Without it, they change one house rule or two, to values near the
// written ones.

import { at, InputError } from "../../errors.js";
import { exclusiveWith, touches } from "../../scenario/layers.js";
import { findParameter } from "../../scenario/parse/lookup.js";
import { type Progression, searchRange, stepOf } from "../../scenario/parse/numbers.js";
import { parseValues } from "../../scenario/parse/values.js";
import type { PlannedCell } from "../../scenario/plan.js";
import type { Scenario } from "../../scenario/scenario.js";
import { inspectCell, settle } from "../../scenario/settle.js";
import {
  alternatives,
  isNumeric,
  type Parameter,
  type Params,
  type Value,
} from "../../systems/parameters.js";
import { isFormula } from "../../systems/written.js";
import { counted, grouped, quoted } from "../../words.js";

/** A parameter that may be changed. */
export interface Tunable {
  name: string;
  /** Its value as the rules are written. */
  from: Value;
  /** Its other values, each with how many steps away it is. */
  others: { value: Value; steps: number }[];
}

/** New values for some of the rules. */
export interface RuleChange {
  set: Params;
  /** How many rules it changes, and by how many steps in all. */
  ruleCount: number;
  steps: number;
}

export interface SearchSpace {
  rules: Tunable[];
  /** The smallest first, beginning with no change at all. */
  changes: RuleChange[];
  /**
   * Set without `--vary`: rules change at most two at a time, and in a pair by at most so many
   * steps each.
   */
  pairReach?: number;
}

const MOST_CHANGES = 100_000;
/**
 * The limit on changes × cells, by the length of a trial. One cell with long trials can take a
 * second.
 */
const MOST_WORK = { short: 500_000, long: 5000 };
/**
 * Without `--vary`: how many steps a rule may move alone, and in a pair. The search takes the first
 * row that needs no more than a fifth of `MOST_WORK`.
 */
const REACHES = [
  [100, 10],
  [20, 5],
  [10, 3],
  [5, 2],
  [3, 1],
];

function listOf({ count, at: valueAt }: Progression, name: string): number[] {
  if (count <= MOST_CHANGES) return Array.from({ length: count }, (_, index) => valueAt(index));
  throw new InputError(
    `${name} has ${grouped(count)} values, and tune tries at most ${grouped(MOST_CHANGES)} changes. Narrow it, as in --vary ${name}=${valueAt(0)}..${valueAt(20)}`,
  );
}

function valuesOf(parameter: Parameter, name: string, typed: string | undefined): Value[] {
  const range = isNumeric(parameter) && searchRange(parameter, typed, stepOf(parameter));
  if (range) return listOf(range, name);
  const values = typed === undefined ? alternatives(parameter) : parseValues(parameter, typed);
  if (values.length === 0)
    throw new InputError(`${name} has no values of its own. List some after =`);
  return values;
}

/** The values within `reach` steps of a number. */
function valuesNear(parameter: Parameter, centre: Value, reach: number): Value[] {
  if (!isNumeric(parameter)) return alternatives(parameter);
  const middle = typeof centre === "number" ? centre : parameter.min;
  return Array.from({ length: 2 * reach + 1 }, (_, index) =>
    Number((middle + (index - reach) * stepOf(parameter)).toFixed(12)),
  ).filter((value) => value >= parameter.min && value <= parameter.max);
}

/** A parameter's written value, and the number that steps are counted from: for "auto" or a formula, what it comes to. */
function writtenValue({ system, set }: Scenario, name: string, point: PlannedCell): [Value, Value] {
  const from = name in set ? set[name] : system.parameters[name].default;
  const { params, context } = inspectCell(settle(point)).situation;
  const literal = isFormula(from) ? null : from;
  return [from, literal ?? params[name] ?? system.parameters[name].implied?.(context) ?? null];
}

function tunableOf(scenario: Scenario, name: string, values: Value[], point: PlannedCell): Tunable {
  const [from, centre] = writtenValue(scenario, name, point);
  const step = stepOf(scenario.system.parameters[name]);
  const stepsTo = (value: Value): number =>
    typeof value === "number" && typeof centre === "number"
      ? Number((Math.abs(value - centre) / step).toFixed(6))
      : 1;
  const others = values.filter((value) => value !== from);
  return { name, from, others: others.map((value) => ({ value, steps: stepsTo(value) })) };
}

/** Why a parameter cannot be given one value for the whole sweep, if it cannot. */
function whyNotVaried({ system, set, axes, cases }: Scenario, name: string): string | undefined {
  const related = exclusiveWith(system, name);
  const axis = axes.find((each) => each.name === name || related.includes(each.name));
  if (axis) return `the sweep runs over ${axis.name}. A parameter is either swept or varied`;
  const layer = cases.find((each) => touches(system, each, name));
  if (layer) return `the case ${quoted(layer.name)} sets it`;
  const conflicting = related.find((other) => (set[other] ?? null) !== null);
  return conflicting && `${conflicting} is given, and a roster lists every helper`;
}

/** Splits "break-tn, effort-cap=5..20". After an =, a bare word is one more value. */
function splitVary(text: string): string[] {
  const pieces = text.trim().split(/[,;\s]+(?=[a-z][\w-]*\s*=)/i);
  return pieces.flatMap((piece) => (piece.includes("=") ? piece : piece.split(/[,;\s]+(?=\S)/)));
}

function namedRules(scenario: Scenario, typed: readonly string[], point: PlannedCell): Tunable[] {
  const { system } = scenario;
  const rules: Tunable[] = [];
  for (const text of typed.flatMap(splitVary)) {
    const [typedName, values] = text.split(/=(.*)/);
    const name = findParameter(system, typedName);
    const duplicate = rules.find((rule) =>
      [name, ...exclusiveWith(system, name)].includes(rule.name),
    );
    const reason = duplicate ? `${duplicate.name} is already varied` : whyNotVaried(scenario, name);
    if (reason) throw new InputError(`${name} cannot be varied, as ${reason}`);
    rules.push(tunableOf(scenario, name, valuesOf(system.parameters[name], name, values), point));
  }
  return rules;
}

/** The house rules that have an effect at some of these points. */
function effectiveHouseRules(scenario: Scenario, points: PlannedCell[]): string[] {
  const { system } = scenario;
  const idle = points.map((point) => inspectCell(settle(point)).inspection.idle);
  const names = Object.keys(system.parameters).filter((name) => {
    const { basis, kind } = system.parameters[name];
    const free = basis && kind !== "roster" && !whyNotVaried(scenario, name);
    return free && idle.some((each) => !each.has(name));
  });
  if (names.length > 0) return names;
  throw new InputError(
    `no house rule of ${system.name} is free to change here. Name what may change, with --vary`,
  );
}

/** A change with one more rule changed, to each of its values within `reach` steps. */
function extended(change: RuleChange, { name, others }: Tunable, reach = Infinity): RuleChange[] {
  return others
    .filter(({ steps }) => steps <= reach)
    .map(({ value, steps }) => ({
      set: { ...change.set, [name]: value },
      ruleCount: change.ruleCount + 1,
      steps: Number((change.steps + steps).toFixed(6)),
    }));
}

const NONE: RuleChange = { set: {}, ruleCount: 0, steps: 0 };

function everyCombination(rules: Tunable[]): RuleChange[] {
  let changes = [NONE];
  for (const rule of rules)
    changes = changes.concat(changes.flatMap((change) => extended(change, rule)));
  return changes;
}

function singlesAndPairs(rules: Tunable[], reach: number): RuleChange[] {
  const pairs = rules.flatMap((rule, index) =>
    extended(NONE, rule, reach).flatMap((first) =>
      rules.slice(index + 1).flatMap((other) => extended(first, other, reach)),
    ),
  );
  return [NONE, ...rules.flatMap((rule) => extended(NONE, rule)), ...pairs];
}

/** How many changes `singlesAndPairs` would make, without making them. */
function countSinglesAndPairs(rules: Tunable[], reach: number): number {
  let [count, near] = [0, 0];
  for (const rule of rules) {
    const inReach = extended(NONE, rule, reach).length;
    count += rule.others.length + inReach * near;
    near += inReach;
  }
  return count;
}

function inOrder(changes: RuleChange[]): RuleChange[] {
  return changes.sort((a, b) => a.ruleCount - b.ruleCount || a.steps - b.steps);
}

/** The changes to try, for targets that count these `points`. A search past the limits is refused. */
export function spaceOf(
  scenario: Scenario,
  vary: readonly string[],
  points: PlannedCell[],
): SearchSpace {
  const { system } = scenario;
  const most = MOST_WORK[system.long ? "long" : "short"];
  const checkWork = (changes: number): void => {
    if (changes <= MOST_CHANGES && changes * points.length <= most) return;
    throw new InputError(
      `that is ${changes < 1e21 ? grouped(changes) : "countless"} changes to try on ${counted(points.length, "cell")}, and tune takes at most ` +
        `${grouped(Math.min(most, MOST_CHANGES))} changes, and ${grouped(most)} cells in all. Name fewer rules with --vary, ` +
        'give each fewer values, as in --vary name=1..5, or narrow the targets with "at"',
    );
  };
  if (vary.length > 0) {
    const rules = at("--vary", () => namedRules(scenario, vary, points[0]));
    const count = rules.reduce((product, { others }) => product * (others.length + 1), 1) - 1;
    if (count === 0)
      throw new InputError("--vary gives only the values that the rules already have");
    checkWork(count);
    return { rules, changes: inOrder(everyCombination(rules)) };
  }

  const names = effectiveHouseRules(scenario, points);
  const options = REACHES.map(([alone, pairReach]) => {
    const rules = names.map((name) => {
      const [, centre] = writtenValue(scenario, name, points[0]);
      return tunableOf(
        scenario,
        name,
        valuesNear(system.parameters[name], centre, alone),
        points[0],
      );
    });
    return { rules, pairReach, count: countSinglesAndPairs(rules, pairReach) };
  });
  const { rules, pairReach, count } =
    options.find((option) => option.count * points.length <= most / 5) ??
    options[options.length - 1];
  checkWork(count);
  return { rules, pairReach, changes: inOrder(singlesAndPairs(rules, pairReach)) };
}

/** Whether `whole` makes every one of the changes that `part` does. */
export function includes(whole: RuleChange, part: RuleChange): boolean {
  return Object.entries(part.set).every(([name, value]) => whole.set[name] === value);
}

export function altersSameRules(left: RuleChange, right: RuleChange): boolean {
  return (
    left.ruleCount === right.ruleCount && Object.keys(left.set).every((name) => name in right.set)
  );
}
