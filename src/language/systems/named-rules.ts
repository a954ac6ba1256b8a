// A system with some of its named rules replaced by formulas.
import { cache, cached } from "../../dice/experiments/cache.js";
import type { Roll } from "../../dice/roll.js";
import type { House, Trial } from "../../dice/trial.js";
import type { NamedRule, System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { trustedIf } from "../../systems/trust.js";
import { listed } from "../../words.js";
import { type Compiled, compile } from "../compile/index.js";
import type { Input, Names, OuterRoll, Rule } from "../compile/scope.js";
import type { Compiler } from "../compile/statements.js";
import type { Budget, Need, Term } from "../compile/steps.js";
import { Routine } from "../run/routine.js";
import { fail, type Span, sourceOf, textOf } from "../source.js";
import { parseFormula } from "../syntax/formula.js";
import type { Define, Formula } from "../syntax/tree.js";
import { refuseLuck } from "./declarations.js";
import type { Field } from "./inputs.js";
import { inWords } from "./words.js";

type Rules = Record<string, (p: Params, ...args: unknown[]) => unknown>;

/** A replacement, with the names that its own text could use. */
interface Replacement {
  define: Define;
  names: Names;
}

/** What a derived system has replaced, and the rules as they were written. */
const history = new WeakMap<System, { replaced: Map<string, Replacement>; written: Rules }>();
let programs = 0;

const WRITTEN = "seen written";
const NEEDS = "seen needs";
const LARGEST = 1e6;

function kebab(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** A system's named rules. A plug-in's have no description, and see only the parameters. */
export function rulesByName(system: System): Map<string, NamedRule> {
  const plain = Object.entries(system.rules ?? {})
    .filter(([, rule]) => typeof rule === "function")
    .map(([key]): [string, NamedRule] => [
      kebab(key),
      { help: "a rule of the plug-in", anyNumber: true },
    ]);
  return new Map([...plain, ...Object.entries(system.namedRules ?? {})]);
}

function seenInput(field: string): Input {
  return { type: "number", what: "handed to this rule", read: (p) => p[field] };
}

function needOf(name: string, { least = -LARGEST, most = LARGEST }: NamedRule): Need {
  return { what: name, least, most };
}

/** A replacement as a rule that sees what its description says, with `written` as given. */
function ruleOf(
  { define, names }: Replacement,
  sees: readonly string[],
  written: Input | Rule | OuterRoll,
  takes: Rule["takes"] = [],
): Rule {
  const stray = define.takes.find(
    ({ name }) => !sees.includes(name) && !takes.some((each) => each.name === name),
  );
  if (stray)
    fail(
      stray.at,
      `${define.name} needs no brackets. It sees the parameters, ${listed([...takes.map(({ name }) => name), ...sees, "written"])}`,
    );
  const own = sees.map((name): [string, Input] => [name, seenInput(`seen ${name}`)]);
  return {
    ...define,
    takes,
    outer: names,
    sees: new Map<string, Input | Rule | OuterRoll>([...own, ["written", written]]),
  };
}

/** One compiled rule, with the fields of `p` that it reads. */
interface Callable extends Compiled {
  /** All that it reads, as a `p` of its own. */
  inputsAt(p: Params, written: unknown, seen: readonly number[], needs?: number): Params;
}

function callable(compiled: Compiled, sees: readonly string[] = []): Callable {
  const fields = [
    ...new Set([...compiled.read].flatMap((input) => (input as Partial<Field>).fields ?? [])),
  ];
  return {
    ...compiled,
    inputsAt(p, written, seen, needs) {
      const inputs: Record<string, unknown> = { [WRITTEN]: written, [NEEDS]: needs };
      for (const field of fields) inputs[field] = p[field];
      for (const [index, name] of sees.entries()) inputs[`seen ${name}`] = seen[index];
      return inputs as Params;
    },
  };
}

function call(name: string, at: Span, args: Formula[] = []): Formula {
  return { kind: "call", name, args, at };
}

/** Where a rule's value is written, for a message about it. */
function placeOf({ define }: Replacement): Span {
  return Array.isArray(define.body) ? define.at : define.body.at;
}

function compileNumber(
  name: string,
  rule: NamedRule,
  replacement: Replacement,
  budget: Budget,
): Callable {
  const at = placeOf(replacement);
  const names = new Map([[name, ruleOf(replacement, rule.sees ?? [], seenInput(WRITTEN))]]);
  const write = (compiler: Compiler): Term[] => [
    rule.anyNumber
      ? compiler.number(call(name, at))
      : compiler.whole(call(name, at), needOf(name, rule)),
  ];
  return callable(compile(names, at, write, budget), rule.sees);
}

/** A roll, and the rules that read its dice, as one program: they must all see the same dice. */
function compileRoll(
  name: string,
  known: Map<string, NamedRule>,
  replaced: Map<string, Replacement>,
  budget: Budget,
): Callable {
  const rule = known.get(name) as NamedRule;
  const { sees = [] } = rule;
  const readers = [...known].filter(([, { reads }]) => reads?.roll === name);
  const own = replaced.get(name);
  const at = placeOf(
    own ?? (readers.map(([each]) => replaced.get(each)).find(Boolean) as Replacement),
  );
  const written: OuterRoll = { roll: (p) => p[WRITTEN] as unknown as Roll };
  const names = new Map<string, Input | Rule | OuterRoll>([[NEEDS, seenInput(NEEDS)]]);
  names.set(name, own ? ruleOf(own, sees, written) : written);
  const roll: Formula = { kind: "name", name, at };
  const write = (compiler: Compiler): Term[] => {
    if (rule.roll === "compared")
      return [
        compiler.condition({
          kind: "compare",
          sign: ">=",
          left: roll,
          right: { kind: "name", name: NEEDS, at },
          at,
        }),
      ];
    if (rule.roll === "total") return [compiler.whole(roll, needOf(name, rule))];
    const dice = compiler.value(roll);
    if (dice.type !== "roll")
      fail(
        at,
        `${name} must be dice, and not just a number: its ${listed(readers.map(([each]) => each))} are read off it. To change those, replace them`,
      );
    compiler.hold("roll", dice, at);
    return readers.map(([each, reader]): Term => {
      const replacement = replaced.get(each);
      const asWritten = writtenReading(reader, sees, at);
      names.set(each, asWritten);
      const args: Formula[] = [{ kind: "name", name: "roll", at }];
      if (replacement) {
        const inPlace = ruleOf(replacement, sees, seenInput(WRITTEN), [
          { name: "roll" },
          { name: "written" },
        ]);
        names.set(`house ${each}`, inPlace);
        args.push(call(each, at, [args[0]]));
      }
      const place = replacement ? placeOf(replacement) : at;
      return compiler.whole(
        call(replacement ? `house ${each}` : each, place, args),
        needOf(each, reader),
      );
    });
  };
  return callable(compile(names, at, write, budget), sees);
}

/** How a system reads its dice, which it says as a formula. `first-ones` is a function that only it has. */
function writtenReading({ reads }: NamedRule, sees: readonly string[], at: Span): Rule {
  const parsed = parseFormula(sourceOf(reads?.written ?? ""));
  const body =
    parsed.kind === "call" && parsed.name === "first-ones"
      ? { ...parsed, name: "first ones" }
      : parsed;
  return {
    name: "written",
    at,
    takes: [{ name: "roll" }],
    body,
    sees: new Map(sees.map((name) => [name, seenInput(`seen ${name}`)])),
  };
}

/** A rule that the system asks for in a turn. If it rolls, it is an experiment like any other. */
function inTurn(
  name: string,
  { machine, luck, inputsAt }: Callable,
): (p: Params, trial: Trial) => House[string] {
  const id = ++programs;
  return (p, trial) => (written, seen, needs) => {
    const inputs = inputsAt(p, written, seen, needs);
    if (!luck) return machine.values(inputs);
    const key = `rule ${id} ${Object.values({ ...inputs, [WRITTEN]: (written as Roll).notation ?? written })}`;
    return trial.perform(
      cached<Routine>(key) ?? cache(key, new Routine(key, name, machine, inputs)),
    );
  };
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
  const said = defines
    .filter(
      ({ name }) => known.get(name)?.roll || known.get(name)?.reads || known.get(name)?.inTurn,
    )
    .map(({ name, body }) => {
      if (Array.isArray(body)) return `${name} by house rule`;
      const words = inWords(body);
      return `${name} = ${textOf(body.at)}${/[dk][\d(%{]/i.test(textOf(body.at)) ? ` (${words})` : ""}`;
    });
  const system: System = {
    ...changed,
    rules,
    // What the written rules promise about a tally's size, other rules may outgrow.
    tallies: Object.fromEntries(
      Object.entries(base.tallies ?? {}).map(
        ([name, { range: _range, ceiling: _ceiling, ...tally }]) => [name, tally],
      ),
    ),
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
