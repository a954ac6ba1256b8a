// Formulas that stand alone, as the system "roll". Their free names are its parameters.
import { InputError, MissingValue } from "../../../errors.js";
import { checkDefinition } from "../../../systems/check.js";
import type { System } from "../../../systems/definition.js";
import { choice, type Parameter, type Params } from "../../../systems/parameters.js";
import { trusted } from "../../../systems/trust.js";
import { listed, nameInWords } from "../../../words.js";
import { compile } from "../../compile/index.js";
import { Budget } from "../../compile/program.js";
import { fail, sourceOf, textOf } from "../../source.js";
import { parseFormula } from "../../syntax/formula.js";
import { isOnlyFunction } from "../../syntax/keywords.js";
import { type Formula, type FormulaOf, type Statement, subformulasOf } from "../../syntax/tree.js";
import { checkParameterName } from "../file/declarations.js";
import { certainties, parameterInputs } from "../inputs.js";
import { compileProcedure, turnsOf } from "../program.js";
import { inWords } from "./words.js";

const MOST_FORMULAS = 20;
const REACH = 10_000;

function freeNames(formula: Formula): FormulaOf<"name">[] {
  return subformulasOf(formula).filter((each) => each.kind === "name");
}

/** Mistyped dice notation is often a valid name, which must not be taken for a parameter. */
function refuseSlips({ name, at }: FormulaOf<"name">): void {
  const [, count, die] = /^([a-z]+?)(-?[dk]\d+(?:[kdr][hlor]?\d*)*)$/.exec(name) ?? [];
  if (die?.[0] === "-") fail(at, `to subtract, write ${count} - ${die.slice(1)}`);
  if (die) fail(at, `a name in a roll goes in brackets: (${count})${die}`);
  if (isOnlyFunction(name)) fail(at, `${name} takes brackets: ${name}(...)`);
}

/** A name is a chance or a switch if it is used as one, and otherwise a whole number. */
function parametersIn(formulas: Formula[]): Record<string, Parameter> {
  const parameters = new Map<string, Parameter>();
  for (const free of formulas.flatMap(freeNames)) {
    if (parameters.has(free.name)) continue;
    checkParameterName(free, parameters.size);
    refuseSlips(free);
    if (free.name === "formula") fail(free.at, "the name formula is taken: choose another");
    parameters.set(free.name, {
      kind: "whole",
      label: nameInWords(free.name),
      primary: true,
      default: null,
      min: -REACH,
      max: REACH,
    });
  }
  const use = (formula: Formula | undefined, kind: Parameter["kind"]): void => {
    if (formula?.kind === "name")
      Object.assign(parameters.get(formula.name) as Parameter, { kind, min: 0, max: 1 });
  };
  for (const formula of formulas.flatMap(subformulasOf)) {
    if (formula.kind === "call" && formula.name === "chance") use(formula.args[0], "chance");
    if (formula.kind === "if") use(formula.condition, "switch");
    if (formula.kind === "not") use(formula.of, "switch");
    if (formula.kind === "chain" && /^(and|or)$/.test(formula.signs[0]))
      for (const part of formula.parts) use(part, "switch");
  }
  return Object.fromEntries(parameters);
}

function statementsOf(formula: Formula, asks: boolean): Statement[] {
  const { at } = formula;
  const end = (name: string): Statement => ({
    kind: "end",
    target: { name, at },
    at: { ...at, to: at.from },
  });
  if (!asks) return [{ kind: "add", amount: formula, target: { name: "total", at }, at }];
  return [
    {
      kind: "if",
      at,
      arms: [{ at, condition: formula, body: [end("success")] }],
      otherwise: [end("failure")],
    },
  ];
}

export function systemOfRoll(texts: readonly string[]): System {
  if (texts.length === 0 || texts.length > MOST_FORMULAS)
    throw new InputError(`a roll takes from 1 to ${MOST_FORMULAS} formulas, such as 4d6kh3`);
  const formulas = texts.map((text) => parseFormula(sourceOf(text)));
  const typed = formulas.map(({ at }) => textOf({ ...at, from: 0, to: Infinity }));
  const parameters = parametersIn(formulas);
  const free = Object.keys(parameters);
  if (formulas.length > 1)
    parameters.formula = choice({
      label: "Formula",
      choices: Object.fromEntries(typed.map((text, index) => [index + 1, text])),
      default: "1",
    });
  const inputs = parameterInputs(parameters, { namesChances: true });
  const addCertainties = certainties(parameters);
  const derive = (p: Params): Params => addCertainties({}, p);
  const budget = new Budget();
  const asking = formulas.map((formula) => {
    let asks = false;
    compile(
      inputs,
      formula.at,
      (compiler) => {
        asks = compiler.value(formula).type === "truth";
        return [];
      },
      budget,
    );
    return asks;
  });
  const [asks] = asking;
  if (asking.includes(!asks))
    fail(
      formulas[asking.indexOf(!asks)].at,
      `this is ${asks ? "a number" : "true or false"}, and the first formula is not, so they cannot stand side by side`,
    );

  const arms = formulas.map((formula, index) => {
    const at = { ...formula.at, to: formula.at.from };
    const [left, right]: Formula[] = [
      { kind: "name", name: "formula", at },
      { kind: "text", value: `${index + 1}`, at },
    ];
    return {
      at,
      condition: { kind: "compare", sign: "=", left, right, at } as Formula,
      body: statementsOf(formula, asks),
    };
  });
  const { at, body: otherwise } = arms.pop() as (typeof arms)[number];
  const bodies: Statement[][] = [[{ kind: "if", at, arms, otherwise }]];
  const compiled = compileProcedure(
    { bodies, steps: new Map(), measures: new Set(["success", "failure"]) },
    inputs,
    at,
    budget,
  );
  for (const [name, { least, most }] of compiled.needs) {
    if (parameters[name].kind === "whole" && formulas.length === 1)
      Object.assign(parameters[name], { min: Math.max(-REACH, least), max: Math.min(REACH, most) });
  }
  const used = formulas.map((formula) => [...new Set(freeNames(formula).map(({ name }) => name))]);
  const chosen = (p: Record<string, unknown>): number =>
    formulas.length > 1 ? Number(p.formula) - 1 : 0;
  const system: System = {
    name: "roll",
    title: formulas.length > 1 ? "Rolls side by side" : typed[0],
    parameters,
    derive(p) {
      const missing = used[chosen(p)].filter((name) => p[name] === null);
      if (missing.length > 0)
        throw new MissingValue(
          `${typed[chosen(p)]} needs a value for ${listed(missing)}`,
          missing[0],
        );
      return derive(p);
    },
    ...(asks
      ? {
          outcomes: {
            success: { label: "Success", help: "the formula is true", tone: "good" },
            failure: { label: "Failure", help: "it is false", tone: "bad" },
          },
        }
      : {
          outcomes: { done: { label: "Done" } },
          tallies: { total: { label: "Total", tone: "good", featured: true } },
        }),
    idle: (p) => [
      [free.filter((name) => !used[chosen(p)].includes(name)), "this formula does not use it"],
    ],
    roll: (p) => inWords(formulas[chosen(p)], p),
    ...turnsOf(compiled),
  };
  checkDefinition(system);
  return trusted(system);
}

/** Whether some text starts as a formula with dice in it does, and so is not a mistyped name. */
export function looksLikeRoll(text: string): boolean {
  return (
    !/\.(rules|ya?ml|json|[cm]?[jt]s)$/i.test(text) &&
    /(?<![\p{L}_/\\.])(?:d[\d%{(]|df\b)|[\d)]k[\d(]|\b(?:chance|draw)\(/iu.test(text.slice(0, 2000))
  );
}
