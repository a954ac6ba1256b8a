// A scenario can change its system with formulas: replace a named rule, add a measure, or count only
// the trials that meet a condition. Each such change is compiled into a new system, here.
import { at, InputError } from "../errors.js";
import { namedRulesOf, withCondition, withMeasures, withRules } from "../language/index.js";
import type { Formulas } from "../language/systems/file/layers.js";
import type { System } from "../systems/definition.js";
import type { Subject } from "./subject.js";

export type { Formulas };

/** What a case or a variant does to the rules. */
export interface RuleChanges {
  /** The named rules that it replaces. */
  rules?: Formulas;
  /** A variant's whole other system. `name` is what the user called that. */
  other?: Subject & { name: string };
}

const replaced = new WeakMap<System, Formulas>();

/** The named rules that a scenario has replaced to make this system. */
export function rulesReplacedIn(system: System): Formulas | undefined {
  return replaced.get(system);
}

export function ruleNamesOf(system: System): string[] {
  return namedRulesOf(system).map(({ name }) => name);
}

/** A system, and what a scenario makes of it: named rules replaced, measures added, and a condition set. */
export class Rulebook {
  /** The system before any change. */
  readonly origin: System;
  /** The named rules that are replaced in every cell. */
  readonly rules: Formulas;
  readonly measures: Formulas;
  readonly when?: string;
  /** The systems made so far, by the one that they were made from, and then by their replaced rules. */
  private readonly made = new Map<System, Map<string, System>>();

  constructor(origin: System, rules: Formulas, measures: Formulas, when?: string) {
    this.origin = origin;
    this.rules = rules;
    this.measures = measures;
    this.when = when;
  }

  /** The system for a cell of a case and a variant. With no `layers`, it is the base's. */
  systemUnder(...layers: RuleChanges[]): System {
    const from = layers.at(-1)?.other?.system ?? this.origin;
    let rules: Formulas = Object.assign({}, this.rules, ...layers.map((layer) => layer.rules));
    if (from !== this.origin) {
      const known = ruleNamesOf(from);
      rules = Object.fromEntries(Object.entries(rules).filter(([name]) => known.includes(name)));
    }
    const made = this.made.get(from) ?? new Map<string, System>();
    const key = JSON.stringify(rules);
    const system = made.get(key) ?? this.make(from, rules);
    this.made.set(from, made.set(key, system));
    return system;
  }

  /** The named rules that are replaced in the base, or in one of its cases, and that another system does not have. */
  rulesLackedBy(other: System, layer?: RuleChanges): string[] {
    const rules = { ...this.rules, ...layer?.rules };
    const known = ruleNamesOf(other);
    // The formula `written` stands for the rule as it was, so it changes nothing.
    return Object.keys(rules).filter((name) => !known.includes(name) && rules[name] !== "written");
  }

  private make(from: System, rules: Formulas): System {
    const amended = Object.keys(rules).length > 0;
    const measured = this.measured(amended ? withRules(from, rules) : from, from);
    const system = this.conditioned(measured, from);
    if (amended) replaced.set(system, rules);
    return system;
  }

  /** Another system must be able to read the condition, or its figures would answer another question. */
  private conditioned(system: System, from: System): System {
    const { when } = this;
    if (when === undefined) return system;
    const place = from === this.origin ? undefined : `the condition must also suit ${from.name}`;
    return at(place, () => withCondition(system, when));
  }

  /** Another system gets each measure whose formula it can read, and goes without the rest. */
  private measured(system: System, from: System): System {
    if (Object.keys(this.measures).length === 0) return system;
    if (from === this.origin) return withMeasures(system, this.measures);
    const kept: Formulas = {};
    let measured = system;
    for (const [name, formula] of Object.entries(this.measures)) {
      try {
        measured = withMeasures(system, { ...kept, [name]: formula });
        kept[name] = formula;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
    return measured;
  }
}
