// Reads `--target`, for `solve`, `tune` and `best`. A target has one of three forms, and may end in
// "at" and the cells that it is about:
// - a comparison: "success >= 95% at ring=5"
// - a range: "backlash in 15%..30%"
// - a trend: "success never falls with participants"

import { at, InputError } from "../../errors.js";
import type { Quantity, WrittenTarget } from "../../result.js";
import { quantitiesOf } from "../../scenario/glossary.js";
import type { Axis } from "../../scenario/layers.js";
import { findParameter, findQuantities } from "../../scenario/parse/lookup.js";
import { plain } from "../../scenario/parse/names.js";
import { checkCommas, checkUnits, parseNumber, tidy } from "../../scenario/parse/numbers.js";
import { parseChance } from "../../scenario/parse/settings.js";
import { parseValues } from "../../scenario/parse/values.js";
import type { System } from "../../systems/definition.js";
import { percentText, worded, written } from "../../systems/written.js";
import { oneLine, quoted } from "../../words.js";
import { isChance } from "../figures/quantities.js";
import type { Limit } from "./limits.js";
import { targetText } from "./text.js";

/**
 * A requirement that a quantity never goes the wrong way from one cell to the next, going up an
 * axis.
 */
export interface Trend {
  axis: string;
  /** 1 if it never falls, and −1 if it never rises. */
  sign: number;
  /** How far one step may go the wrong way. */
  allowance: number;
}

export interface Target {
  quantity: Quantity;
  /** One for a comparison, two for a range, and none for a trend. */
  limits: Limit[];
  trend?: Trend;
  /** The values that a cell must have to count. The name "case" stands for its case. */
  at: Axis[];
  /** As the user typed it, and in the parts that a result stores. */
  typed: string;
  parts: WrittenTarget;
  /** "Success ≥ 95% at Ring 5". */
  text: string;
}

/** A target without its "at". */
type Requirement = Pick<Target, "quantity" | "limits" | "trend"> & Pick<WrittenTarget, "condition">;

const ANY_NUMBER = { kind: "decimal", min: -1e12, max: 1e12 } as const;
/** A comma or an "and" that begins another target, and not another value after "at". */
const BETWEEN_TARGETS = /(?:,|\sand\s)(?=\s*[a-z][\w-]*(?:\s*(?:[<>≥≤]|=[<>])|\s+(?:in|never)\s))/i;
const COMPARISON = /^([^<>=≥≤]+)(>=|<=|=>|=<|≥|≤|>|<)([^<>=]+)$/;
const RANGE = /^(\S+) in (.+)$/;
const TREND = /^(\S+) never (falls|rises) with (\S+)(?: by (?:more than )?(.+))?$/;

function quantityNamed(system: System, typed: string): Quantity {
  const [name, other] = findQuantities(system, typed);
  if (other) throw new InputError(`a target is about one measure, and ${quoted(typed)} is several`);
  return quantitiesOf(system).find((each) => each.name === name) as Quantity;
}

function numberFor(quantity: Quantity, typed: string): number {
  const text = tidy(typed);
  if (isChance(quantity)) return parseChance(text);
  checkCommas(ANY_NUMBER, text);
  return parseNumber(ANY_NUMBER, text);
}

function numberText(quantity: Quantity, number: number): string {
  return isChance(quantity) ? worded({}, percentText(number)) : String(number);
}

function comparisonOf(system: System, [, name, operator, number]: string[]): Requirement {
  const quantity = quantityNamed(system, name);
  const bound = numberFor(quantity, number);
  const sign = /[>≥]/.test(operator) ? 1 : -1;
  const strict = operator === ">" || operator === "<";
  const symbol = strict ? operator : sign > 0 ? "≥" : "≤";
  const condition = `${symbol} ${numberText(quantity, bound)}`;
  return { quantity, limits: [{ quantity, sign, strict, bound }], condition };
}

function rangeOf(system: System, [, name, range]: string[]): Requirement {
  const quantity = quantityNamed(system, name);
  const ends = range.split(/ ?\.\. ?/);
  if (ends.length !== 2 || range.includes("...")) {
    const example = isChance(quantity) ? "15%..30%" : "2..5";
    throw new InputError(`${quoted(range)} is not a range. Write it as in "${name} in ${example}"`);
  }
  if (isChance(quantity) && range.endsWith("%"))
    checkUnits({ ...ANY_NUMBER, kind: "chance" }, range);
  const [low, high] = ends.map((end) => numberFor(quantity, end));
  if (low > high)
    throw new InputError(`${quoted(range)} runs backwards. Write ${ends[1]}..${ends[0]}`);
  return {
    quantity,
    limits: [
      { quantity, sign: 1, strict: false, bound: low },
      { quantity, sign: -1, strict: false, bound: high },
    ],
    condition: `from ${numberText(quantity, low)} to ${numberText(quantity, high)}`,
  };
}

function trendOf(system: System, [, name, verb, along, by]: string[]): Requirement {
  const quantity = quantityNamed(system, name);
  const axis = findParameter(system, along);
  const allowance = by === undefined ? 0 : numberFor(quantity, by);
  if (allowance < 0) throw new InputError(`${quoted(by)} is below 0. Give the size of the step`);
  const size = allowance > 0 ? ` by more than ${numberText(quantity, allowance)}` : "";
  return {
    quantity,
    limits: [],
    trend: { axis, sign: verb === "falls" ? 1 : -1, allowance },
    condition: `never ${verb} with ${system.parameters[axis].label}${size}`,
  };
}

function unreadable(typed: string): InputError {
  const name = /^[^<>=≥≤ ]*/.exec(typed)?.[0] || "success";
  if (/ (never|not|always) /.test(typed)) {
    return new InputError(
      `${quoted(typed)} should look like "${name} never falls with <a swept parameter>", or "never rises", and may end in "by 1%"`,
    );
  }
  const hint = /[<>= ]/.test(typed)
    ? ` For a range, write "${name} in 15%..30%".`
    : ` If you typed ${name}>=95% with no quotes, the shell took the > for itself and made a file named "=95%".`;
  return new InputError(
    `${quoted(typed)} needs >= or <= and a number, in quotes: --target "${name}>=95%".${hint}`,
  );
}

function requirementOf(system: System, typed: string): Requirement {
  const [comparison, range, trend] = [COMPARISON, RANGE, TREND].map((pattern) =>
    pattern.exec(typed),
  );
  if (trend) return trendOf(system, trend);
  if (range) return rangeOf(system, range);
  if (comparison) return comparisonOf(system, comparison);
  throw unreadable(typed);
}

/** Reads `rank=4..5, faith=5`. */
function scopeOf(system: System, typed: string): Axis[] {
  const pairs = typed
    .split(/(?: ?[,;] ?| and | )(?=[a-z][\w-]* ?=)/)
    .map((pair) => pair.split("="));
  if (pairs.some((pair) => pair.length !== 2 || /[<>]/.test(pair[0])))
    throw new InputError(`${quoted(`at ${typed}`)} should look like "at rank=4..5, faith=5"`);
  return pairs.map(([typedName, values]) => {
    if (plain(typedName) === "case" && !Object.hasOwn(system.parameters, "case"))
      return { name: "case", values: [plain(values)] };
    const name = findParameter(system, typedName);
    return { name, values: at(name, () => parseValues(system.parameters[name], values)) };
  });
}

function parseTarget(system: System, typed: string): Target {
  if (/^at /.test(tidy(typed)))
    throw new InputError(`in ${quoted(typed)}, "at" goes last, as in "success >= 95% at rank=5"`);
  const [form, where] = tidy(typed).split(/,? at (?!least |most )(.*)/);
  const { condition, ...requirement } = requirementOf(system, form);
  const scope = where === undefined ? [] : scopeOf(system, where);
  const { parameters } = system;
  const places = scope.map(({ name, values }) => ({
    name,
    values: values.map((value) =>
      parameters[name] ? written(parameters[name], value) : String(value),
    ),
  }));
  const parts = { measure: requirement.quantity.name, condition, at: places };
  const text = targetText(parts, { parameters, quantities: [requirement.quantity] });
  return { ...requirement, at: scope, typed, parts, text };
}

/** Reads the targets, of which one text may hold several. `command` is named if there are none. */
export function parseTargets(system: System, typed: readonly string[], command: string): Target[] {
  if (typed.length === 0)
    throw new InputError(`${command} needs a target, such as --target "success >= 95%"`);
  const texts = typed.flatMap((text) => text.split(BETWEEN_TARGETS));
  return texts.map((text) => at("--target", () => parseTarget(system, oneLine(text))));
}
