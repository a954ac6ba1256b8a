import { glossaryOf } from "../scenario/glossary.js";
import type { Point } from "../scenario/points.js";
import type { Layer, Scenario } from "../scenario/scenario.js";
import { worded, written, writtenParams } from "../scenario/written.js";
import type { Params } from "../systems/parameters.js";
import { read, situationOf } from "../systems/situation.js";
import { version } from "../version.js";
import { listed } from "../words.js";
import { CONFIDENCE } from "./intervals.js";
import type { Cell, Engine, Result, Written, WrittenLayer } from "./result.js";

/** Reads a scenario's cells without rolling, and gathers what they rest on. */
export class Survey {
  private readonly scenario: Scenario;
  private readonly rulings = new Set<string>();
  /** The values that each assumed parameter has, in the cells where it has an effect. */
  private readonly assumed = new Map<string, Set<Written>>();
  /** Given parameters: why each had no effect, or null once it has had one. */
  private readonly idle = new Map<string, string | null>();

  constructor(scenario: Scenario) {
    this.scenario = scenario;
    for (const [name, { basis }] of Object.entries(scenario.system.parameters)) {
      if (basis === "assumed") this.assumed.set(name, new Set());
    }
  }

  /** A cell with all but its measures. */
  cell({ given, variant, case: caseName }: Point): Cell {
    const { system } = this.scenario;
    const situation = situationOf(system, given);
    const { illegal, unfunded, roll, facts, idle, rulings } = read(situation);
    const params = writtenParams(system, situation.params, false);
    if (illegal) return { variant, case: caseName, params, status: "illegal", ...illegal };

    for (const ruling of rulings) this.rulings.add(ruling);
    for (const [name, values] of this.assumed)
      if (!idle.has(name) && name in params) values.add(params[name]);
    for (const name in given)
      if (this.idle.get(name) !== null) this.idle.set(name, idle.get(name) ?? null);
    return {
      variant,
      case: caseName,
      params,
      status: "ok",
      trials: undefined,
      roll,
      unfunded,
      facts,
      measures: {},
    };
  }

  private assumptions(): string[] {
    const inUse = [...this.assumed].filter(([, values]) => values.size > 0);
    const parameters = inUse.map(([name, values]) => {
      const parameter = this.scenario.system.parameters[name];
      const words = [...values].map((value) => worded(parameter, value));
      const shown = words.length > 4 ? `${words[0]} to ${words.at(-1)}` : listed(words, "or");
      return `${parameter.label}: ${shown} (${name}).`;
    });
    return [...parameters, ...this.rulings];
  }

  private notes(): string[] {
    const byReason = new Map<string, string[]>();
    for (const [name, why] of this.idle)
      if (why) byReason.set(why, [...(byReason.get(why) ?? []), name]);
    return [...byReason].map(
      ([why, names]) =>
        `${listed(names)} ${names.length > 1 ? "have" : "has"} no effect here: ${why}.`,
    );
  }

  result(engine: Engine, cells: Cell[], trials: number): Result {
    const { system, title, description, set, axes, cases, variants, featured, settings } =
      this.scenario;
    const inWriting = (params: Params): Result["set"] => writtenParams(system, params);
    const layerOf = (layer: Layer): WrittenLayer => ({
      name: layer.name,
      set: inWriting(layer.set),
    });
    return {
      schema: 1,
      version,
      system: system.name,
      title,
      description,
      engine,
      seed: settings.seed ?? 1,
      confidence: CONFIDENCE,
      ...(engine === "simulate" && { trials, precision: settings.precision }),
      set: inWriting(set),
      axes: axes.map(({ name, values }) => ({
        name,
        values: values.map((value) => written(system.parameters[name], value)),
      })),
      cases: cases.map(layerOf),
      variants: variants.map(layerOf),
      featured,
      assumptions: this.assumptions(),
      notes: this.notes(),
      glossary: glossaryOf(system),
      cells,
    };
  }
}
