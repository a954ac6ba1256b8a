import { type Assumed, BASE, type LegalCell, type Result, type Written } from "../result.js";
import { quantitiesOf } from "../scenario/glossary.js";
import { type Layer, overlay, touches } from "../scenario/layers.js";
import { parametersOf, rulebookOf, type Scenario } from "../scenario/scenario.js";
import type { Params } from "../systems/parameters.js";
import type { Inspection } from "../systems/situation.js";
import { wordedAny, written } from "../systems/written.js";
import { listed } from "../words.js";

/**
 * Collects what a result must tell its reader besides the odds: what was assumed where the game's
 * rules are silent, which values were fixed, and which given values had no effect. Only what matters
 * in some cell is reported, so every legal cell is passed to `add` first.
 */
export class Premises {
  private readonly scenario: Scenario;
  /** The assumed rulings that bear on some cell, by their sentences. */
  private readonly rulings = new Map<string, Assumed>();
  /** The values that each assumed parameter has, in the cells where it has an effect. */
  private readonly assumed = new Map<string, Set<Written>>();
  /** Given parameters that have had no effect in some cell, and why. */
  private readonly idle = new Map<string, string>();
  /** The parameters that have had an effect in some cell. */
  private readonly effective = new Set<string>();
  /** The same for each case, under the base's rules. */
  private readonly effectiveInCase: Map<string, Set<string>>;

  constructor(scenario: Scenario) {
    this.scenario = scenario;
    this.effectiveInCase = new Map(scenario.cases.map(({ name }) => [name, new Set()]));
    for (const [name, { basis }] of Object.entries(parametersOf(scenario))) {
      if (basis === "assumed") this.assumed.set(name, new Set());
    }
  }

  /** Takes in a legal cell, with the values that were given for it and what is known of it without rolling. */
  add({ variant, case: caseName, params }: LegalCell, given: Params, inspection: Inspection): void {
    const { idle, rulings, otherReading } = inspection;
    for (const ruling of rulings) this.rulings.set(ruling, { text: ruling });
    if (otherReading && !(otherReading.parameter in given)) {
      const { parameter, assumed } = otherReading;
      this.rulings.set(assumed, { parameter, text: assumed.replace(` (${parameter})`, "") });
    }
    for (const name in params) {
      const why = idle.get(name);
      if (why && name in given) this.idle.set(name, why);
      if (why) continue;
      this.effective.add(name);
      if (caseName !== undefined && variant === BASE) this.effectiveInCase.get(caseName)?.add(name);
      this.assumed.get(name)?.add(params[name]);
    }
  }

  assumptions(): Pick<Result, "assumptions" | "assumed"> {
    const inUse = [...this.assumed].filter(([, values]) => values.size > 0);
    const parameters = inUse.map(([name, values]) => {
      const parameter = parametersOf(this.scenario)[name];
      return `${parameter.label}: ${wordedAny(parameter, [...values])} (${name}).`;
    });
    return {
      assumptions: [...parameters, ...this.rulings.keys()],
      assumed: [
        ...inUse.map(([parameter, values]) => ({ parameter, values: [...values] })),
        ...this.rulings.values(),
      ],
    };
  }

  /** What was given, and the defaults that a reader would need to picture the situation. */
  fixed(): Result["fixed"] {
    const { system, set, axes, cases, variants } = this.scenario;
    const fixed: Result["fixed"] = {};
    for (const [name, parameter] of Object.entries(system.parameters)) {
      if (axes.some((axis) => axis.name === name)) continue;
      // What a case changes is not fixed. What a variant changes is, as the variant is shown as a change from that value.
      if (cases.some((layer) => touches(system, layer, name))) continue;
      const usual =
        parameter.primary ||
        (!parameter.basis && parameter.default && parameter.default !== "none");
      const value = name in set ? set[name] : parameter.default;
      const informative =
        this.effective.has(name) &&
        value !== null &&
        (variants.some((layer) => touches(system, layer, name)) || usual);
      if (name in set || informative) fixed[name] = written(parameter, value);
    }
    return { ...fixed, ...this.scenario.rulebook?.rules };
  }

  /** The parameters that are given a value in some of a variant's cells. */
  private givenIn(variant: Layer): string[] {
    const { set, axes, cases } = this.scenario;
    const names = [{ set }, ...cases, variant].flatMap((layer) => Object.keys(layer.set));
    return [...new Set([...axes.map(({ name }) => name), ...names])];
  }

  /** For a variant with a system of its own: the defaults in force there that differ from the base's. */
  otherDefaultsOf(variant: Layer): Result["fixed"] {
    const defaults: Result["fixed"] = {};
    const given = this.givenIn(variant);
    for (const [name, parameter] of Object.entries(variant.other?.system.parameters ?? {})) {
      const base = this.scenario.system.parameters[name];
      const differs = base ? base.default !== parameter.default : !parameter.basis;
      if (differs && parameter.default !== null && !given.includes(name))
        defaults[name] = written(parameter, parameter.default);
    }
    return defaults;
  }

  /** A note on the base's measures that a variant's own system lacks, if it lacks any. */
  private lackedMeasuresNote(variant: Layer): string[] {
    if (!variant.other) return [];
    const own = quantitiesOf(rulebookOf(this.scenario).systemUnder(variant)).map(
      ({ name }) => name,
    );
    const lacked = quantitiesOf(this.scenario.system)
      .filter(({ name, kind }) => kind !== "fact" && !own.includes(name))
      .map(({ name }) => name);
    if (lacked.length === 0) return [];
    return [`${variant.name} has no ${listed(lacked, "or")}, so it has no figure for that.`];
  }

  /** A case's values for the parameters that only other cases set, where they have an effect in this one. */
  inheritedBy(layer: Layer): Result["fixed"] {
    const { system, set, axes, cases } = this.scenario;
    const inherited: Result["fixed"] = {};
    const given = overlay(system, set, layer.set);
    for (const name of this.effectiveInCase.get(layer.name) ?? []) {
      if (!Object.hasOwn(system.parameters, name)) continue;
      const value = name in given ? given[name] : system.parameters[name].default;
      const elsewhere = cases.some((other) => touches(system, other, name));
      const own = name in layer.set || axes.some((axis) => axis.name === name);
      if (elsewhere && !own && value !== null)
        inherited[name] = written(system.parameters[name], value);
    }
    return inherited;
  }

  notes(): string[] {
    const byReason = new Map<string, string[]>();
    for (const [name, why] of this.idle)
      if (!this.effective.has(name) && !this.scenario.houseRules?.includes(name))
        byReason.set(why, [...(byReason.get(why) ?? []), name]);
    const idle = [...byReason].map(
      ([why, names]) =>
        `${listed(names)} ${names.length > 1 ? "have" : "has"} no effect here: ${why}.`,
    );
    return [
      ...idle,
      ...this.scenario.variants.flatMap((variant) => this.lackedMeasuresNote(variant)),
    ];
  }
}
