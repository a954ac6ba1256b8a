// A parameter whose value is a formula of the others, as in `--needed rank`.
import { InputError } from "../../../errors.js";
import type { System } from "../../../systems/definition.js";
import type { Params, Value } from "../../../systems/parameters.js";
import { listed, quoted } from "../../../words.js";
import { compile } from "../../compile/index.js";
import { inFigures } from "../../run/arithmetic.js";
import { fail, sourceOf } from "../../source.js";
import { parseFormula } from "../../syntax/formula.js";
import { refuseLuck } from "../file/declarations.js";
import { parameterInputs } from "../inputs.js";

export interface ParameterFormula {
  /** The parameters that it is worked out from. */
  needs: string[];
  valueIn(params: Params): Value;
}

/** A parameter's value as a formula of the others, if the text names any and is not one of its own values. */
export function parameterFormula(
  system: System,
  name: string,
  text: string,
): ParameterFormula | undefined {
  const parameter = system.parameters[name];
  const inputs = parameterInputs(system.parameters, { asGiven: true });
  const ownWord = (word: string): boolean =>
    word === parameter.unset || Object.hasOwn(parameter.choices ?? {}, word);
  const words: string[] = text.toLowerCase().match(/[a-z](?:[a-z\d]|(?<=[a-z])-(?=[a-z]))*/g) ?? [];
  const isName = (word: string): boolean =>
    inputs.has(word) || (word.includes("-") && word.split("-").every((part) => inputs.has(part)));
  if (!words.some((word) => isName(word) && !ownWord(word)) || ownWord(text.trim().toLowerCase()))
    return undefined;

  const formula = parseFormula(sourceOf(text));
  const { at } = formula;
  const { kind, min, max, choices } = parameter;
  if (kind === "roster") throw new InputError(`${name} is a list, which no formula can give`, name);
  const compiled = compile(inputs, at, (compiler) => {
    if (kind === "switch") return [compiler.condition(formula)];
    if (kind === "whole") return [compiler.whole(formula, { what: name, least: min, most: max })];
    if (!choices) return [compiler.number(formula)];
    const { type, term } = compiler.value(formula);
    return type === "text"
      ? [term]
      : fail(at, `${name} is a choice, so this must come to a text in quotes`);
  });
  refuseLuck(compiled, "a parameter's formula");
  if (compiled.inputs.has(name)) fail(at, `${name} cannot be worked out from itself`);
  return {
    needs: [...compiled.inputs],
    valueIn(params) {
      const defaults = Object.entries(system.parameters).map(([each, { default: value }]) => [
        each,
        value,
      ]);
      const [value] = compiled.machine.values({ ...Object.fromEntries(defaults), ...params });
      if (kind === "switch") return value === 1;
      if (choices) {
        const word = compiled.machine.text(value);
        return Object.hasOwn(choices, word)
          ? word
          : fail(
              at,
              `${name} can be ${listed(Object.keys(choices).map(quoted), "or")}, not ${quoted(word)}`,
            );
      }
      if (value >= min && value <= max) return Number(value.toPrecision(15));
      const shown = (number: number): string =>
        kind === "chance" ? `${inFigures(100 * number)}%` : inFigures(number);
      return fail(
        at,
        `${name} goes from ${shown(min)} to ${shown(max)}, and this comes to ${shown(value)}`,
      );
    },
  };
}
