// A rule file or a formula on top of a plug-in. A plug-in's turns are JavaScript, so only its parameters,
// facts, limits and `rules` functions can be changed.
import type { NamedRule, System } from "../../systems/definition.js";
import type { RuleFunctions } from "../../systems/game.js";
import { listed } from "../../words.js";
import { WRITTEN } from "../compile/front-end/procedure.js";
import type { Input } from "../compile/front-end/scope.js";
import { Budget } from "../compile/program.js";
import { fail } from "../source.js";
import type { RuleFile } from "../syntax/tree.js";
import {
  applyTones,
  checkNewNames,
  factsOf,
  illegalOf,
  namesOf,
  parametersOf,
} from "./file/declarations.js";
import { refuseUnused } from "./file/layers.js";
import { camelCase, functionOf, kebabCase } from "./game/rule-functions.js";
import { aliasesOf, parameterInputs } from "./inputs.js";

export function rulesOfPlugIn({ rules = {} }: System): Record<string, NamedRule> {
  const functions = Object.entries(rules as object).filter(([, it]) => typeof it === "function");
  return Object.fromEntries(
    functions.map(([key]) => [kebabCase(key), { help: "a rule of the plug-in" }]),
  );
}

export function onPlugIn(base: System, file: RuleFile): System {
  const [statement] = [
    ...file.body,
    ...file.steps,
    ...file.stats,
    ...(file.goal ? [file.goal] : []),
  ];
  if (statement)
    fail(
      statement.at,
      `${base.name} is a plug-in, so a file that extends it can have only given, house, illegal, fact and define lines`,
    );
  const budget = new Budget();
  const known = Object.keys(rulesOfPlugIn(base));
  checkNewNames(file, base, known);
  const parameters = parametersOf(file.givens, base.parameters);
  const aliased = aliasesOf(parameters, base.parameters);
  const helping = file.defines.filter(({ name }) => !known.includes(name));
  const names = namesOf(parameterInputs(parameters), [...file.facts, ...helping]);
  const facts = factsOf(file.facts, names, budget);
  const illegal = illegalOf(file.illegals, names, budget);
  applyTones([file], [facts]);

  const written = base.rules as RuleFunctions;
  const rules = { ...written };
  const replacing = file.defines.filter((define) => !helping.includes(define));
  for (const define of replacing) {
    const { name, takes } = define;
    const key = Object.keys(written).find((each) => kebabCase(each) === name) ?? camelCase(name);
    if (rules[key] !== written[key]) fail(define.at, `${name} is defined twice`);
    if (takes.length > 0)
      fail(
        takes[0].at,
        `${name} needs no brackets. It sees ${listed(["the parameters", WRITTEN])}`,
      );
    let before: unknown;
    const input: Input = { type: "number", what: "the rule", read: () => before as number };
    const { call } = functionOf({ ...define, sees: new Map([[WRITTEN, input]]) }, names, budget);
    rules[key] = (p, ...args) => {
      before = written[key](p, ...args);
      if (before === null) return null;
      return typeof before === "boolean" ? call(p, []) !== 0 : call(p, []);
    };
  }
  refuseUnused(file, budget.rules, known);
  // A new rule may take a tally outside the range that the plug-in gives.
  const tallies = Object.entries(base.tallies ?? {}).map(([name, tally]) => [
    name,
    replacing.length > 0 ? { ...tally, range: undefined, ceiling: undefined } : tally,
  ]);
  return {
    ...base,
    parameters,
    rules,
    derive: (p, inForce) => ({ ...aliased(p), ...base.derive?.({ ...p, ...aliased(p) }, inForce) }),
    tallies: Object.fromEntries(tallies),
    facts: { ...base.facts, ...facts },
    illegal: (p) => illegal(p) ?? base.illegal?.(p),
    // The file may read a parameter that the plug-in says has no effect.
    ...(file.facts.length + file.illegals.length + replacing.length > 0 && { idle: undefined }),
  };
}
