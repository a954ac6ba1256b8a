// Formulas that are worked out when a trial ends: a user's own `--measure`, and the condition of `--when`.
import { checkDefinition } from "../../../systems/check.js";
import type { EndFormula, Ending, Measure, System } from "../../../systems/definition.js";
import { trustedIf } from "../../../systems/trust.js";
import { nameInWords } from "../../../words.js";
import { between, TRUTH } from "../../compile/analyses/bounds.js";
import { rangeOf, survey, THOROUGH, valueBounds } from "../../compile/analyses/survey.js";
import type { Compiler } from "../../compile/front-end/procedure.js";
import type { Input } from "../../compile/front-end/scope.js";
import { compile } from "../../compile/index.js";
import { AMOUNT, type Term } from "../../compile/program.js";
import { fail, sourceOf, textOf } from "../../source.js";
import { parseFormula } from "../../syntax/formula.js";
import type { Formula } from "../../syntax/tree.js";
import { machines } from "../../wasm/player.js";
import { checkPublic, refuseLuck } from "../file/declarations.js";
import { parameterInputs } from "../inputs.js";

/** All that such a formula sees: the parameters, the facts, and the measures of the trial that is `ending`. */
function namesAtEnd(base: System, ending: () => Ending): Map<string, Input> {
  const names = new Map<string, Input>(parameterInputs(base.parameters));
  for (const [fact, { of }] of Object.entries(base.facts ?? {})) {
    const parameter = names.get(fact);
    const read: Input["read"] = (p, place) =>
      parameter && p[fact] !== null
        ? parameter.read(p, place)
        : (of(p) ?? fail(place, `${fact} has no value here`));
    names.set(fact, { type: "number", what: "a fact", ...parameter, read, range: undefined });
  }
  for (const name of Object.keys(base.outcomes)) {
    const read = (): boolean => ending().outcome === name;
    names.set(name, { type: "truth", what: "an outcome", measure: "outcome", read });
  }
  for (const [group, type, measure] of [
    [base.events, "truth", "event"],
    [base.tallies, "number", "tally"],
  ] as const)
    for (const name of Object.keys(group ?? {}))
      names.set(name, { type, what: "a measure", measure, read: () => ending().score(name) });
  return names;
}

/** Compiles a formula over how a trial of `base` ended. `inputs` are all the names that it reads. */
export function endFormulaOf(
  base: System,
  formula: Formula,
  what: string,
  write: (compiler: Compiler) => Term,
): { compiled: EndFormula; inputs: Set<string> } {
  let ending: Ending;
  const names = namesAtEnd(base, () => ending);
  const { machine, inputs, ...rest } = compile(names, formula.at, (compiler) => [write(compiler)]);
  refuseLuck({ machine, inputs, ...rest }, what);
  const givens = [...rest.inputsRead].filter(({ measure }) => !measure);
  const compiled: EndFormula = {
    reads: [...inputs].filter((each) => names.get(each)?.what === "a measure"),
    inputs: (p) => givens.map(({ read }) => read(p, formula.at)),
    of(p, now) {
      ending = now;
      return machine.values(p)[0];
    },
    bounds(p, tally) {
      const { program, live } = machine;
      const { terms } = survey(
        program,
        live,
        (term) => {
          const { measure } = term.input;
          if (measure === "tally") return between(...tally(term.name));
          return measure ? TRUTH : valueBounds(term, p);
        },
        THOROUGH,
      );
      return rangeOf(
        terms.get(program.instructions[program.instructions.length - 1].args[0]) ?? TRUTH,
      );
    },
  };
  machines.set(compiled.of, machine);
  return { compiled, inputs };
}

/** Compiles a formula, and gives `base` with the parameters that it reads no longer idle. */
function withFormula(
  base: System,
  formula: Formula,
  what: string,
  write: (compiler: Compiler) => Term,
): { system: System; compiled: EndFormula } {
  const { compiled, inputs } = endFormulaOf(base, formula, what, write);
  const system: System = {
    ...base,
    idle: (p) =>
      (base.idle?.(p) ?? []).map(
        (idle) => idle && [idle[0].filter((each) => !inputs.has(each)), idle[1]],
      ),
  };
  for (const key of ["namedRules", "steps", "deepest"] as const)
    Object.defineProperty(system, key, { value: base[key] });
  return { system: trustedIf(base, system), compiled };
}

/** `base` with one more event, if the formula is true or false, or else one more tally. */
export function withMeasure(base: System, name: string, text: string): System {
  const named = sourceOf(name);
  const at = { source: named, from: 0, to: named.text.length };
  checkPublic({ name, at });
  if (
    [base.outcomes, base.events, base.tallies, base.facts].some((group) =>
      Object.hasOwn(group ?? {}, name),
    )
  )
    fail(at, `${base.name} already has a measure or a fact named ${name}`);

  const formula = parseFormula(sourceOf(text));
  let group = "tallies" as "events" | "tallies";
  const { system, compiled } = withFormula(base, formula, "a measure", (compiler) => {
    if (compiler.value(formula).type !== "truth")
      return compiler.whole(formula, { ...AMOUNT, what: `a trial's ${name}` });
    group = "events";
    return compiler.condition(formula);
  });
  const measure: Measure = { label: nameInWords(name), help: textOf(formula.at), featured: true };
  system[group] = { ...base[group], [name]: measure };
  system.endMeasures = [...(base.endMeasures ?? []), { ...compiled, name }];
  checkDefinition(system);
  return system;
}

/** The outcomes and events that a condition plainly fixes: `collapse and not backlash` fixes every outcome, and backlash. */
function settledBy(formula: Formula, outcomes: string[]): string[] {
  if (formula.kind === "name") return outcomes.includes(formula.name) ? outcomes : [formula.name];
  if (formula.kind === "not" && formula.of.kind === "name") return [formula.of.name];
  if (formula.kind !== "chain" || formula.signs.some((sign) => sign !== "and")) return [];
  return formula.parts.flatMap((part) => settledBy(part, outcomes));
}

/** `base`, with only the trials counted for which a formula is true. */
export function withConditionOf(base: System, text: string): System {
  const formula = parseFormula(sourceOf(text));
  const { system, compiled } = withFormula(base, formula, "a condition", (compiler) =>
    compiler.condition(formula),
  );
  system.condition = { ...compiled, settles: settledBy(formula, Object.keys(base.outcomes)) };
  return system;
}
