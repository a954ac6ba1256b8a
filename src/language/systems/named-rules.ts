import type { NamedRule, System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { trustedIf } from "../../systems/trust.js";
import type { Names } from "../compile/scope.js";
import type { Budget } from "../compile/steps.js";
import { fail, textOf } from "../source.js";
import { type Define, within } from "../syntax/tree.js";
import { refuseLuck } from "./declarations.js";
import { compileNumber, compileRoll, inTurn, type Replacement } from "./replacement.js";
import { handInWords, inWords } from "./words.js";

type Rules = Record<string, (p: Params, ...args: unknown[]) => unknown>;

/** What a derived system has replaced, and the rules as they were written. */
const history = new WeakMap<System, { replaced: Map<string, Replacement>; written: Rules }>();

function kebab(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** A system's named rules. A plug-in's have no description, and see only the parameters. */
export function rulesByName(system: System): Map<string, NamedRule> {
  const plain = Object.entries(system.rules ?? {})
    .filter(([, rule]) => typeof rule === "function")
    .map(([key]): [string, NamedRule] => [
      kebab(key),
      { help: "a rule of the plug-in", anyNumber: true, outgrows: true },
    ]);
  return new Map([...plain, ...Object.entries(system.namedRules ?? {})]);
}

function bearsOnRoll({ roll, reads, inTurn: asked }: NamedRule): boolean {
  return Boolean(roll || reads || asked);
}

/** A replacement as it is added to the system's account of its roll, with any dice in words. */
function saidOf({ name, body }: Define): string {
  if (Array.isArray(body)) return `${name} by house rule`;
  const rolls = within(body).some(({ kind }) => kind === "dice");
  const words = rolls ? ` (${handInWords(body) ?? inWords(body)})` : "";
  return `${name} = ${textOf(body.at)}${words}`;
}

function unbounded(tallies: System["tallies"] = {}): System["tallies"] {
  const open = { range: undefined, ceiling: undefined };
  return Object.fromEntries(
    Object.entries(tallies).map(([name, tally]) => [name, { ...tally, ...open }]),
  );
}

/** `base`, with `changes` made to it, and with the rules that `defines` name replaced. */
export function replaceRules(
  base: System,
  defines: Define[],
  names: Names,
  budget: Budget,
  changes: Partial<System> = {},
): System {
  const known = rulesByName(base);
  const { replaced: earlier, written = (base.rules ?? {}) as Rules } = history.get(base) ?? {};
  const replaced = new Map(earlier);
  for (const [index, define] of defines.entries()) {
    if (defines.findIndex(({ name }) => name === define.name) < index)
      fail(define.at, `${define.name} is defined twice`);
    replaced.set(define.name, { define, names });
  }
  const rules = { ...(base.rules as Rules) };
  const house = new Map<string, ReturnType<typeof inTurn>>();
  const read = new Set<string>();
  for (const [name, replacement] of replaced) {
    const rule = known.get(name) as NamedRule;
    const roll = rule.roll ? name : rule.reads?.roll;
    const compiled = roll
      ? compileRoll(roll, known, replaced, budget)
      : compileNumber(name, rule, replacement, budget);
    for (const input of compiled.inputs) read.add(input);
    if (roll || rule.inTurn) {
      house.set(roll ?? name, inTurn(roll ?? name, compiled));
      continue;
    }
    refuseLuck(compiled, `${name} is settled before the trial starts, so it`);
    const key = Object.keys(written).find((each) => kebab(each) === name) as string;
    rules[key] = (p, ...args) => {
      const before = written[key](p, ...args);
      if (before === null) return null;
      const [value] = compiled.machine.values(
        compiled.inputsAt(p, before, rule.seen?.(...args) ?? (args as number[])),
      );
      return typeof before === "boolean" ? value !== 0 : value;
    };
  }
  const changed = { ...base, ...changes };
  const said = defines.filter(({ name }) => bearsOnRoll(known.get(name) as NamedRule)).map(saidOf);
  const outgrown = defines.some(({ name }) => known.get(name)?.outgrows);
  const system: System = {
    ...changed,
    rules,
    tallies: outgrown ? unbounded(base.tallies) : base.tallies,
    idle: (p) =>
      (changed.idle?.(p) ?? []).map(
        (idle) => idle && [idle[0].filter((name) => !read.has(name)), idle[1]],
      ),
    roll: base.roll && ((p) => [base.roll?.(p), ...said].join(", with ")),
    house: (p, trial) =>
      Object.fromEntries([...house].map(([name, bind]) => [name, bind(p, trial)])),
  };
  inheritRules(base, system);
  history.set(system, { replaced, written });
  return trustedIf(base, system);
}

/** Makes a copy of a system keep its named rules, and what has been done to them. */
export function inheritRules(base: System, copy: System): void {
  Object.defineProperty(copy, "namedRules", { value: base.namedRules, enumerable: false });
  const past = history.get(base);
  if (past) history.set(copy, past);
}
