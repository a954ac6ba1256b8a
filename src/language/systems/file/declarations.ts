// The lines of a rule file that describe it: parameters, facts, defines and what is illegal.
import { RESERVED } from "../../../systems/check.js";
import type { Illegal, Measure, System } from "../../../systems/definition.js";
import {
  chance,
  choice,
  decimal,
  isNumeric,
  type Parameter,
  type Params,
  toggle,
  whole,
} from "../../../systems/parameters.js";
import { grouped, listed, nameInWords, oneLine, quoted } from "../../../words.js";
import type { Input, Names, Rule } from "../../compile/front-end/scope.js";
import { type Compiled, compile } from "../../compile/index.js";
import type { Budget } from "../../compile/program.js";
import { didYouMean, fail, RulesError, type Span, textOf } from "../../source.js";
import { isOnlyFunction } from "../../syntax/keywords.js";
import type { Define, Formula, Given, Name, RuleFile } from "../../syntax/tree.js";

const FLAG_NAME = /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/;
const LONGEST_NAME = 48;
const LONGEST_WORDS = 200;
/** The most parameters, and the most outcomes, events and tallies. */
const MOST_DECLARED = 100;
/** A number that is given no range may go this far each way, or ten times its value. */
const USUAL_REACH = 1000;
const FURTHEST = 1e9;

/** Checks a name that will be seen outside the file: as a flag, a column or a key. `others` is how many of its kind there are already. */
export function checkPublic({ name, at }: Name, others = 0): void {
  if (others >= MOST_DECLARED)
    fail(at, `there are more than ${MOST_DECLARED} of these, which is the limit`);
  if (name.length > LONGEST_NAME) fail(at, `a name has at most ${LONGEST_NAME} letters`);
  if (name in Object.prototype) fail(at, `the name ${name} is taken: choose another`);
  if (FLAG_NAME.test(name)) return;
  const plain = name
    .normalize("NFD")
    .replace(/_+/g, "-")
    .replace(/[^a-z0-9-]|^-|-$/g, "");
  fail(
    at,
    `this name is typed in commands, so it takes only a to z, digits and hyphens${plain ? `: write ${plain}` : ""}`,
  );
}

/** Whether a define's name can be typed as a flag, which makes it a named rule. */
export function isFlagName(name: string): boolean {
  return FLAG_NAME.test(name) && !RESERVED.has(name) && !(name in Object.prototype);
}

export function checkParameterName(named: Name, others: number): void {
  checkPublic(named, others);
  const { name, at } = named;
  if (RESERVED.has(name))
    fail(
      at,
      `${name} is an option of the command, so it cannot name a parameter. Try ${name === "target" ? "tn" : `my-${name}`}`,
    );
}

export function wordsOf(text: string, at: Span): string {
  if (text.length > LONGEST_WORDS)
    fail(at, `a title, label or reason has at most ${LONGEST_WORDS} characters`);
  return oneLine(text);
}

function plainNumber(formula: Formula): number {
  if (formula.kind === "number" && Math.abs(formula.value) <= FURTHEST) return formula.value;
  if (formula.kind === "number")
    fail(formula.at, `a parameter goes no further than ${grouped(FURTHEST)}`);
  const quotes = formula.kind === "name" ? `. A choice goes in quotes: "${formula.name}"` : "";
  return fail(
    formula.at,
    `a plain value is needed here, such as 3, 1.5, 2%, false or "shared"${quotes}`,
  );
}

export function parameterOf({ name, at, house, value, range, choices, label }: Given): Parameter {
  const described = {
    label: wordsOf(label ?? "", at) || nameInWords(name),
    ...(house ? ({ basis: "text", whose: "gm" } as const) : ({ primary: true } as const)),
  };
  if (value.kind === "truth") {
    if (range || choices) fail(at, `${name} is true or false, so it takes no "in"`);
    return toggle({ ...described, default: value.value });
  }
  if (value.kind === "text") {
    if (!choices)
      fail(value.at, `list what it can be: ${textOf(value.at)} in ${textOf(value.at)}, "other"`);
    const keyOf = (text: string): string => oneLine(text).normalize("NFKC").toLowerCase();
    for (const each of choices) {
      const key = keyOf(each.value);
      if (
        !/^[\p{L}\d][\p{L}\p{M}\d' -]{0,47}$/u.test(key) ||
        key in Object.prototype ||
        key !== each.value.toLowerCase().normalize()
      )
        fail(
          each.at,
          "a choice is a word or a few, with only letters, digits, single spaces and hyphens",
        );
    }
    const wordings = Object.fromEntries(choices.map((each) => [keyOf(each.value), each.value]));
    if (!Object.hasOwn(wordings, keyOf(value.value)))
      fail(
        value.at,
        `this is not among its choices, which are ${listed(Object.keys(wordings).slice(0, 16).map(quoted))}`,
      );
    return choice({ ...described, choices: wordings, default: keyOf(value.value) });
  }
  const start = plainNumber(value);
  if (choices) fail(choices[0].at, `${name} is a number, so it takes a range such as 1..8`);
  const typed = [value, ...(range ?? [])].map((each) => textOf(each.at)).join();
  const isChance = /[%/]/.test(typed);
  const reach = Math.min(FURTHEST, Math.max(USUAL_REACH, Math.ceil(10 * Math.abs(start))));
  const [min, max] = range?.map(plainNumber) ?? (isChance ? [0, 1] : [-reach, reach]);
  if (range && min > max) fail(range[0].at, "a range goes from its least value to its greatest");
  if (start < min || start > max)
    fail(value.at, `this is outside its range${range ? "" : ", 0% to 100%"}`);
  if (!isChance)
    return (typed.includes(".") ? decimal : whole)({ ...described, default: start, min, max });
  if (min < 0 || max > 1)
    fail(at, "a chance is from 0% to 100%. Write % after each of its numbers");
  return { ...chance({ ...described, default: start }), min, max };
}

/** A file's parameters, after those of the system that it extends, to which it may give new defaults. */
export function parametersOf(
  givens: Given[],
  inherited: System["parameters"] = {},
): Record<string, Parameter> {
  const own = new Map<string, Parameter>();
  for (const given of givens) {
    const { name, at, range, label, value } = given;
    checkParameterName(given, own.size);
    if (own.has(name)) fail(at, `there is already a parameter named ${name}`);
    const old = Object.hasOwn(inherited, name) ? inherited[name] : undefined;
    const listing =
      old?.choices &&
      Object.keys(old.choices).map((each) => ({ kind: "text" as const, value: each, at }));
    const parameter = parameterOf({ ...given, choices: listing || given.choices });
    if (!old) own.set(name, parameter);
    else {
      const fits =
        parameter.kind === old.kind || (parameter.kind === "whole" && old.kind === "decimal");
      const [min, max] = range ? [parameter.min, parameter.max] : [old.min, old.max];
      const start = parameter.default as number;
      if (!fits)
        fail(
          value.at,
          `the system already has a parameter ${name}, which takes another kind of value`,
        );
      if (isNumeric(old) && (Math.min(min, start) < old.min || Math.max(max, start) > old.max))
        fail(
          value.at,
          `the system already has a parameter ${name}, which goes from ${old.min} to ${old.max}`,
        );
      own.set(name, {
        ...old,
        min,
        max,
        default: start,
        label: label ? parameter.label : old.label,
      });
    }
  }
  return { ...inherited, ...Object.fromEntries(own) };
}

/** What formulas in a file can name: its inputs, then its facts and defines. */
export function namesOf(inputs: ReadonlyMap<string, Input>, rules: (Define & Rule)[]): Names {
  const names = new Map<string, Input | Rule>(inputs);
  for (const rule of rules) {
    if (names.has(rule.name) || isOnlyFunction(rule.name))
      fail(
        rule.at,
        `the name ${rule.name} is already that of ${inputs.has(rule.name) ? "a parameter" : names.has(rule.name) ? "a define or a fact" : "a function"}`,
      );
    const twice = rule.takes
      .slice(0, MOST_DECLARED)
      .find(({ name }, index) => rule.takes.findIndex((each) => each.name === name) < index);
    if (twice) fail(twice.at, `${twice.name} is in these brackets twice`);
    names.set(rule.name, rule);
  }
  return names;
}

/**
 * Compiles a define that nothing uses, to find its mistakes. Its inputs have no known types, so
 * each is given a roll, and a type error that may come of that is ignored.
 */
export function checkUnused({ name, takes, at }: Define, names: Names, budget: Budget): void {
  const one: Formula = { kind: "number", value: 1, at };
  const args = takes.map((): Formula => ({ kind: "dice", count: one, sides: one, at }));
  try {
    compile(
      names,
      at,
      (compiler) => [compiler.value({ kind: "call", name, args, at }).term],
      budget,
    );
  } catch (error) {
    const mayFollow =
      error instanceof RulesError &&
      takes.length > 0 &&
      /condition must be|a text/.test(error.problem);
    if (!mayFollow) throw error;
  }
}

/** Refuses a parameter or a fact whose name the system that is extended has for something else. */
export function checkNewNames(
  { givens, facts }: RuleFile,
  base: Pick<System, "name" | "parameters" | "outcomes" | "events" | "tallies" | "facts">,
  namedRules: string[],
): void {
  for (const { name, at } of givens)
    if (namedRules.includes(name) && !Object.hasOwn(base.parameters, name))
      fail(at, `${name} is a named rule of ${base.name}: replace it with define ${name} = ...`);
  const taken = { ...base.outcomes, ...base.events, ...base.tallies, ...base.facts };
  for (const { name, at } of facts)
    if (Object.hasOwn(taken, name))
      fail(at, `${base.name} already has a measure or a fact named ${name}`);
}

/** Gives measures their tones. One that a file below names, and that can no longer happen, is passed over. */
export function applyTones(files: RuleFile[], groups: Record<string, Measure>[]): void {
  for (const { tones } of files) {
    const seen = new Map<string, string>();
    for (const { name, at, tone } of tones) {
      const group = groups.find((each) => Object.hasOwn(each, name));
      if (!group && tones !== files.at(-1)?.tones) continue;
      if (!group)
        fail(
          at,
          `no outcome, event, tally or fact is named ${quoted(name)}.${didYouMean(name, groups.flatMap(Object.keys)) || ` One comes from a line such as end ${name}, mark ${name}, or add ... to ${name}`}`,
        );
      if ((seen.get(name) ?? tone) !== tone) fail(at, `${name} cannot be both good and bad`);
      seen.set(name, tone);
      group[name].tone = tone;
    }
  }
}

export function refuseLuck({ luck }: Compiled, what: string): void {
  if (luck) fail(luck, `${what} cannot roll dice or take a chance`);
}

export function factsOf(
  facts: Define[],
  names: Names,
  budget: Budget,
): Record<string, Measure & { of(p: Params): number }> {
  return Object.fromEntries(
    facts.map((fact, index) => {
      const { name, at } = fact;
      checkPublic(fact, index);
      const compiled = compile(
        names,
        at,
        (compiler) => [compiler.number({ kind: "name", name, at })],
        budget,
      );
      refuseLuck(compiled, "a fact");
      return [name, { label: nameInWords(name), of: (p: Params) => compiled.machine.values(p)[0] }];
    }),
  );
}

export function illegalOf(
  illegals: RuleFile["illegals"],
  names: Names,
  budget: Budget,
): (p: Params) => Illegal | undefined {
  const tests = illegals.map(({ condition, reason }) => {
    const compiled = compile(
      names,
      condition.at,
      (compiler) => [compiler.condition(condition)],
      budget,
    );
    refuseLuck(compiled, 'an "illegal" line');
    const [parameter = ""] = compiled.inputs;
    return {
      machine: compiled.machine,
      illegal: { parameter, reason: wordsOf(reason, condition.at) },
    };
  });
  return (p) => tests.find(({ machine }) => machine.values(p)[0])?.illegal;
}
