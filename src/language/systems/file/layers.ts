// One file on top of another, by `extends`: which steps and defines replace which, and the mistakes that
// this invites.
import { counted, listed } from "../../../words.js";
import type { Procedure } from "../../compile/front-end/procedure.js";
import { WRITTEN } from "../../compile/front-end/procedure.js";
import type { Rule } from "../../compile/front-end/scope.js";
import { assignedIn } from "../../compile/front-end/statements.js";
import { didYouMean, fail, lineOf, type Span, sourceOf } from "../../source.js";
import { parseFormula } from "../../syntax/formula.js";
import {
  type Define,
  everyStatement,
  formulasIn,
  type Name,
  nameSetBy,
  type RuleFile,
  type Statement,
  type StepDefinition,
  subformulasOf,
} from "../../syntax/tree.js";

function placeOf(at: Span): string {
  return `${at.source.place}, line ${lineOf(at)}`;
}

function checkOnce(named: Name[], what: string): void {
  const seen = new Set<string>();
  for (const { name, at } of named) {
    if (seen.has(name)) fail(at, `there is already ${what} named ${name}`);
    seen.add(name);
  }
}

/** Formulas as they were typed, by the name of the rule or the measure that each is for. */
export type Formulas = Record<string, string>;

/** Those of some formulas that replace `defines`, as defines themselves. */
export function formulaDefines(formulas: Formulas, defines: { name: string }[]): Define[] {
  return Object.entries(formulas)
    .filter(([name]) => defines.some((define) => define.name === name))
    .map(([name, text]) => {
      const body = parseFormula(sourceOf(text));
      return { name, at: body.at, takes: [], body };
    });
}

/** A define in place of an `old` one. It may leave out the old one's inputs, and still use them by name. */
function replacementFor<Each extends Rule>(old: Rule, rule: Each): Each {
  const inputs = old.takes.map(({ name }) => name);
  const takes = rule.takes.every(({ name }) => inputs.includes(name)) ? old.takes : rule.takes;
  const fits = takes.length === inputs.length;
  // Only a built-in game's define has `outer`, and the game's lines fix its inputs.
  if (!fits && old.outer)
    fail(
      rule.at,
      `${rule.name} needs no brackets. It sees the parameters, ${listed([...inputs, WRITTEN])}`,
    );
  const written: Rule = fits ? { ...old, defaultArgs: takes } : old;
  return { ...rule, takes, limits: old.limits, sees: new Map([[WRITTEN, written]]) };
}

/**
 * Merges the facts or the defines of some files, from the base up. One that has the name of an
 * earlier one replaces it, and can call it as `written`.
 */
export function withReplacements<Each extends Rule>(layers: Each[][]): Each[] {
  return layers.reduce((below: Each[], own) => {
    const replaced = own.map((rule, index) => {
      const old = below.find(({ name }) => name === rule.name);
      if (old && own.findIndex(({ name }) => name === rule.name) < index)
        fail(rule.at, `${rule.name} is defined twice`);
      return old ? replacementFor(old, rule) : rule;
    });
    return [...below.filter((old) => !own.some(({ name }) => name === old.name)), ...replaced];
  }, []);
}

/** Refuses the likely slips in a step that replaces one whose inputs are `wanted`. */
function checkReplacing({ name, takes, body }: StepDefinition, wanted: Name[]): void {
  const inputs = wanted.map((each) => each.name);
  const moved = takes.find((each, place) => ![-1, place].includes(inputs.indexOf(each.name)));
  if (moved)
    fail(
      moved.at,
      `inputs go by their order, which is different in the step that this replaces: step ${name}(${inputs.join(", ")}):`,
    );
  const last = body.at(-1);
  if (last?.kind === "set" && takes.some((each) => each.name === last.target.name))
    fail(
      last.at,
      `this changes ${last.target.name}, but nothing uses it afterward. To carry out the step as it was, with that change, add a line: do written`,
    );
}

/** `outcomes` are those that a game declares. */
export function procedureOf(files: RuleFile[], outcomes: string[]): Procedure {
  const steps = new Map<string, StepDefinition[]>();
  for (const file of files) {
    checkOnce(file.steps, "a step");
    for (const step of file.steps) {
      const { name, at, takes } = step;
      const versions = steps.get(name) ?? [];
      const wanted = versions[0]?.takes ?? takes;
      checkOnce(takes, "an input");
      if (wanted.length !== takes.length)
        fail(
          at,
          `the step that this replaces takes ${counted(wanted.length, "value")}. Write step ${name}${wanted.length > 0 ? `(${wanted.map((each) => each.name).join(", ")})` : ""}:`,
        );
      if (versions.length > 0) checkReplacing(step, wanted);
      steps.set(name, [...versions, step]);
    }
  }
  return {
    bodies: files.map(({ body }) => body).filter((body) => body.length > 0),
    steps,
    measures: new Set([
      ...outcomes,
      ...files.flatMap(({ tones }) => tones.map(({ name }) => name)),
    ]),
  };
}

/** Refuses a step or a define of the top file's that replaces nothing and is never used. `used` has "step " before each step. */
export function checkReplacements(files: RuleFile[], used: Set<string>): void {
  const [below, top] = [files.slice(0, -1), files[files.length - 1]];
  const steps = below.flatMap((file) => file.steps.map(({ name }) => name));
  for (const { name, at } of top.steps) {
    if (used.has(`step ${name}`) || steps.includes(name)) continue;
    const advice = didYouMean(name, steps) || ` Add a line, do ${name}, where it belongs`;
    fail(
      at,
      `${below.length > 0 ? "this step replaces none, and nothing carries it out" : "nothing carries out this step"}.${advice}`,
    );
  }
  const defines = below.flatMap((file) => file.defines.map(({ name }) => name));
  if (top.base) refuseUnused(top, used, defines, steps);
}

/** Refuses a define that replaces none of the `rules` below it and that nothing uses, as it is likely misspelt. */
export function refuseUnused(
  { base, defines }: RuleFile,
  used: Set<string>,
  rules: string[],
  steps: string[] = [],
): void {
  for (const { name, at } of defines) {
    if (used.has(name) || rules.includes(name)) continue;
    const advice = steps.includes(name)
      ? ` To replace the step, write step ${name}:`
      : didYouMean(name, rules) || ` Its rules are ${listed(rules) || "none"}`;
    fail(at, `${base?.name} has no rule named ${name}, and nothing here uses it.${advice}`);
  }
}

/** The statements that assign to a name before anything among them has read or assigned it. */
function initialisationsIn(body: Statement[]): Statement[] {
  const seen = new Set<string>();
  return everyStatement(body).filter((each) => {
    for (const part of formulasIn(each).flatMap(subformulasOf))
      if (part.kind === "name") seen.add(part.name);
    const name = nameSetBy(each)?.name;
    return name !== undefined && !seen.has(name) && seen.add(name);
  });
}

/**
 * Finds where a file sets a name that the file below also shares, perhaps without knowing. If the file
 * below would then overwrite it, that is refused. Otherwise it may be meant, and the answer gets a remark.
 */
export function sharedNameRemarks(files: RuleFile[]): string[] {
  return files.flatMap((file, index) => {
    const below = files.slice(0, index);
    const theirs = below.flatMap(({ body }) => initialisationsIn(body)) as (Statement & {
      target: Name;
    })[];
    const clashes = (body: Statement[], known = new Set<string>()): [Name, Name][] =>
      (initialisationsIn(body) as typeof theirs).flatMap(({ target }): [Name, Name][] => {
        const other = theirs.find((each) => each.target.name === target.name)?.target;
        return other && !known.has(target.name) ? [[target, other]] : [];
      });
    const written = everyStatement(file.body).find(
      (each) => "call" in each && each.call.name === WRITTEN,
    );
    const own = written ? clashes(file.body) : [];
    for (const [{ name, at }, other] of own)
      if (at.from < (written as Statement).at.from)
        fail(
          at,
          `${name} is also a name of ${placeOf(other.at)}, which would overwrite this. Choose another, such as my-${name}`,
        );
    const inSteps = file.steps.flatMap(({ name, takes, body }) => {
      const replaced = below.flatMap(({ steps }) => steps).filter((step) => step.name === name);
      return clashes(
        body,
        new Set([
          ...takes.map((each) => each.name),
          ...replaced.flatMap((step) => [...assignedIn(step.body)]),
        ]),
      );
    });
    return [...own, ...inSteps].map(
      ([{ name, at }, other]) =>
        `${placeOf(at)}, sets ${name}, which is shared with ${placeOf(other.at)}. If that is not meant, give it another name.`,
    );
  });
}
