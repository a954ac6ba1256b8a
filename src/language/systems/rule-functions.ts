// Defines as JavaScript functions, and the other way round. A game's description calls some of its text's
// defines to work out costs and limits, and a plug-in can replace those with functions of its own.
import type { Game, RuleFunctions, RuleLimits } from "../../systems/game.js";
import type { Params } from "../../systems/parameters.js";
import { circles } from "../compile/circle.js";
import { type Compiled, compile } from "../compile/index.js";
import type { Input, Names, Rule } from "../compile/scope.js";
import { Budget } from "../compile/steps.js";
import type { Define, Formula } from "../syntax/tree.js";
import { refuseLuck } from "./declarations.js";

/** Nobody can type this name, so it hides none of the author's. */
const CALLED = "the rule";

export function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

export function kebabCase(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** Compiles a define that cannot roll. `names` are those that it sees. */
export function functionOf(
  rule: Rule,
  names: Names,
  budget = new Budget(),
): Pick<Compiled, "inputs"> & { call(p: Params, args: number[]): number } {
  const { at } = rule;
  const scope = new Map(names).set(CALLED, rule);
  const circle = circles.get(names);
  if (circle) circles.set(scope, circle);
  let handed: number[] = [];
  const compiled = compile(
    scope,
    at,
    (compiler, out) => {
      const args = rule.takes.map(({ name }, index): Formula => {
        const input: Input = { type: "number", what: "an input", read: () => handed[index] };
        compiler.hold(name, out.input(name, input, at), at);
        return { kind: "name", name, at };
      });
      return [compiler.number({ kind: "call", name: CALLED, args, at })];
    },
    budget,
  );
  refuseLuck(compiled, `${rule.name} is settled before the trial starts, so it`);
  return {
    inputs: compiled.inputs,
    call(p, args) {
      handed = args;
      return compiled.machine.values(p)[0];
    },
  };
}

/** The arguments of the latest call to each function, for one whose define is handed something else. */
const latestArguments = new WeakMap<RuleLimits, unknown[]>();

/** A plug-in's functions, as defines that replace those of a game's text. */
export function definesOf(
  functions: RuleFunctions,
  game: Game,
  written: Define[],
): (Define & Rule)[] {
  return written.flatMap((define) => {
    const [rule, limits] = [functions[camelCase(define.name)], game.limits[define.name]];
    if (!rule || !limits?.settled) return [];
    const call = (p: Params, args: number[]): number =>
      Number(rule(p, ...(latestArguments.get(limits) ?? args)));
    return [{ ...define, call }];
  });
}

/** A game's `rules`. Each is compiled when it is first called, from the define that `find` gives. */
export function functionsOf(game: Game, find: (name: string) => [Rule, Names]): RuleFunctions {
  const settled = Object.entries(game.limits).filter(([, limits]) => limits.settled);
  return Object.fromEntries(
    settled.map(([name, limits]) => {
      let compiled: ReturnType<typeof functionOf> | undefined;
      const rule = (p: Params, ...args: unknown[]): number => {
        compiled ??= functionOf(...find(name));
        if (!limits.inputsOf) return compiled.call(p, args as number[]);
        latestArguments.set(limits, args);
        return compiled.call(p, limits.inputsOf(...(args as never[])));
      };
      return [camelCase(name), rule];
    }),
  );
}
