import { at, InputError } from "../../errors.js";
import type { Estimate, Quantity } from "../../result.js";
import { quantitiesOf } from "../../scenario/glossary.js";
import { findQuantities } from "../../scenario/lookup.js";
import { checkCommas, parseNumber, tidy } from "../../scenario/numbers.js";
import { parseChance } from "../../scenario/settings.js";
import { percentText } from "../../scenario/written.js";
import type { System } from "../../systems/definition.js";
import { quoted } from "../../words.js";
import { isChance } from "../grid.js";

export interface Target {
  quantity: Quantity;
  /** 1 for "at least", −1 for "at most". */
  sign: number;
  strict: boolean;
  bound: number;
  /** "Success ≥ 95%". */
  text: string;
}

/** An exact 90% may come out as 0.8999999999999999, and still meets 90%. */
const ROUNDING = 1e-12;
const ANY_NUMBER = { kind: "decimal", min: -1e12, max: 1e12 } as const;

function parseTarget(system: System, typed: string): Target {
  const match = /^([^<>=≥≤]+)(>=|<=|=>|=<|≥|≤|>|<)([^<>=]+)$/.exec(typed);
  if (!match) {
    const name = /^[^<>=≥≤]*/.exec(typed)?.[0].trim() || "success";
    const cut = /[<>=]/.test(typed)
      ? ""
      : ` If you typed ${name}>=95% with no quotes, the shell took the > for itself and made a file named "=95%".`;
    throw new InputError(
      `${quoted(typed)} needs >= or <= and a number, in quotes: --target "${name}>=95%".${cut}`,
    );
  }
  const [name] = findQuantities(system, match[1]);
  const quantity = quantitiesOf(system).find((each) => each.name === name) as Quantity;
  const number = tidy(match[3]);
  if (!isChance(quantity)) checkCommas(ANY_NUMBER, number);
  const bound = isChance(quantity) ? parseChance(number) : parseNumber(ANY_NUMBER, number);
  const sign = /[>≥]/.test(match[2]) ? 1 : -1;
  const strict = match[2] === ">" || match[2] === "<";
  const symbol = strict ? match[2] : sign > 0 ? "≥" : "≤";
  return {
    quantity,
    sign,
    strict,
    bound,
    text: `${quantity.label} ${symbol} ${isChance(quantity) ? percentText(bound) : bound}`,
  };
}

export function parseTargets(system: System, typed: readonly string[]): Target[] {
  if (typed.length === 0)
    throw new InputError('solve needs a target, such as --target "success>=95%"');
  const texts = typed.flatMap((text) => text.split(/,(?=\s*[a-z])/i));
  return texts.map((text) => at("--target", () => parseTarget(system, text.trim())));
}

/** How far a value is on the right side of its target, as a share of the target's size. */
export function slackOf({ quantity, sign, bound }: Target, value: number): number {
  return (sign * (value - bound)) / (isChance(quantity) ? 1 : Math.max(1, Math.abs(bound)));
}

export function meets(target: Target, estimate: Estimate, sampled: boolean): boolean {
  const slack = slackOf(target, estimate.value);
  const absolute = isChance(target.quantity) && target.bound === (target.sign > 0 ? 1 : 0);
  if (absolute && !sampled) return estimate.certain === true && slack === 0 && !target.strict;
  return target.strict ? slack > ROUNDING : slack >= -ROUNDING;
}

/** Whether a simulated interval has the target inside it. */
export function straddles({ bound }: Target, { low, high, certain }: Estimate): boolean {
  return !certain && low < high && low <= bound && bound <= high;
}
