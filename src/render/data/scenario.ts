// Works back from a result to a scenario that would give it again.

import type { Result, WrittenAxis, WrittenParams } from "../../result.js";
import type { ScenarioDocument } from "../../scenario/files/document.js";
import { MOST_TRIALS } from "../../settings.js";
import { percentText } from "../../systems/written.js";

/** An axis's values as briefly as they can be typed: "1..8", "0%..10%:2%", or else a list. */
function axisText({ values }: WrittenAxis): string {
  const unit = String(values[0]).endsWith("%") ? "%" : "";
  const numbers = values.map((value) => Number(String(value).replace(/%$/, "")));
  const step = Number((numbers[1] - numbers[0]).toPrecision(10));
  const even = numbers.every(
    (value, i) => value === Number((numbers[0] + i * step).toPrecision(12)),
  );
  if (typeof values[0] === "boolean" || values.length < 3 || !(step > 0) || !even) {
    // Only a space after it tells a list's comma from a thousands or decimal mark.
    return values.join(values.some((value) => typeof value === "number") ? ", " : ",");
  }
  return `${values[0]}..${values.at(-1)}${step === 1 ? "" : `:${step}${unit}`}`;
}

/**
 * A result's cases or variants, as a scenario file has them. Several rolls are stored as cases, but
 * the file has them under `roll`.
 */
export function layersOf(result: Result, key: "cases" | "variants"): [string, WrittenParams][] {
  if (key === "cases" && (result.roll?.length ?? 0) > 1) return [];
  return result[key].map(({ name, set, rules }) => [name, rules ? { ...set, rules } : set]);
}

/**
 * The value of the `measures` key: the featured measures in order, with the definition of each that
 * the user defined.
 */
function measuresText({ featured, measures = {} }: Result): string | undefined {
  const defined = Object.keys(measures);
  const names = [...featured, ...defined.filter((name) => !featured.includes(name))];
  // One definition may use another, so they keep the order in which they were given.
  const definitions = Object.entries(measures).map((pair) => pair.join(" = "));
  const items = names.map((name) => (defined.includes(name) ? definitions.shift() : name));
  return items.join(defined.length > 0 ? ", " : ",") || undefined;
}

/** The keys of the scenario file that gives this result again. */
export function scenarioDocumentOf(result: Result): ScenarioDocument {
  const { system, title, description, set, axes, rules, roll, engine, precision } = result;
  const unlessEmpty = <T>(entries: [string, T][]): Record<string, T> | undefined =>
    entries.length > 0 ? Object.fromEntries(entries) : undefined;
  const distribution = result.cells.some(
    (cell) =>
      cell.status === "ok" && Object.values(cell.measures).some((each) => each.distribution),
  );
  const simulationAsked = result.cells.some((cell) => cell.status === "ok" && cell.simulatedOnly);
  return {
    system: roll ? undefined : system,
    rules,
    roll: roll?.length === 1 ? roll[0] : roll,
    title,
    description,
    set: unlessEmpty(Object.entries(set)),
    sweep: unlessEmpty(axes.map((axis) => [axis.name, axisText(axis)])),
    cases: unlessEmpty(layersOf(result, "cases")),
    variants: unlessEmpty(layersOf(result, "variants")),
    measures: measuresText(result),
    when: result.when,
    engine: engine === "exact" || simulationAsked || roll ? engine : undefined,
    precision: precision && percentText(precision),
    trials: precision && result.trials === MOST_TRIALS ? undefined : result.trials,
    seed: engine === "exact" ? undefined : result.seed,
    distribution: distribution || undefined,
  };
}
