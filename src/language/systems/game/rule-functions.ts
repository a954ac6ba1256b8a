// Defines as JavaScript functions, and the other way round. A game's description calls some of its text's
// defines to work out costs and limits, and a plug-in can replace those with functions of its own.
import type { System } from "../../../systems/definition.js";
import type { Game, RuleFunctions, RuleLimits } from "../../../systems/game.js";
import type { Params } from "../../../systems/parameters.js";
import { namesWith } from "../../compile/front-end/circle.js";
import type { Input, Names, Rule } from "../../compile/front-end/scope.js";
import { type Compiled, compile } from "../../compile/index.js";
import { Budget } from "../../compile/program.js";
import type { Define, Formula } from "../../syntax/tree.js";
import { refuseLuck } from "../file/declarations.js";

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
  const scope = namesWith(names, [[CALLED, rule]]);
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

/**
 * The arguments of the latest call to each function that has `inputsOf`. If a formula's `written` is a
 * plug-in's function, that needs these, and not the define's inputs.
 */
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

/**
 * A game's `rules`, from the defines in its scopes. Those that are `changed` are compiled at once, so
 * that a mistake is reported with the rest of its file. The others wait until they are first called.
 */
export function functionsOf(
  game: Game,
  scopes: () => { names: Names; gameNames: Names },
  changed: Define[] = [],
  budget?: Budget,
): RuleFunctions {
  const settled = Object.entries(game.limits).filter(([, limits]) => limits.settled);
  return Object.fromEntries(
    settled.map(([name, limits]) => {
      const compileRule = (shared?: Budget): ReturnType<typeof functionOf> =>
        functionOf(scopes().gameNames.get(name) as Rule, scopes().names, shared);
      const isEager = limits.settled === "before" && changed.some((define) => define.name === name);
      let compiled = isEager ? compileRule(budget) : undefined;
      const rule = (p: Params, ...args: unknown[]): number => {
        compiled ??= compileRule();
        if (!limits.inputsOf) return compiled.call(p, args as number[]);
        latestArguments.set(limits, args);
        try {
          return compiled.call(p, limits.inputsOf(...(args as never[])));
        } finally {
          latestArguments.delete(limits);
        }
      };
      return [camelCase(name), rule];
    }),
  );
}

/**
 * The turn of a game's system. A plug-in may copy that system with other `rules`, and keep this turn. It
 * then plays the text as `compileWith` compiles it, with the plug-in's functions in place of those defines.
 */
export function followingRules(
  { turn, rules: written }: System,
  compileWith: (functions: RuleFunctions) => System,
): System["turn"] {
  const turns = new WeakMap<object, System["turn"]>();
  return (p, trial, state) => {
    const rules = p.rules as unknown as RuleFunctions;
    if (rules === written) return turn(p, trial, state);
    if (!turns.has(rules)) {
      const own = Object.entries(rules).filter(
        ([key, rule]) => rule !== (written as RuleFunctions)[key],
      );
      turns.set(rules, own.length > 0 ? compileWith(Object.fromEntries(own)).turn : turn);
    }
    return turns.get(rules)?.(p, trial, state);
  };
}
