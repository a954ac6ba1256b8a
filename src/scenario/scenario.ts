import { at, InputError } from "../errors.js";
import type { System } from "../systems/definition.js";
import type { Params, Value } from "../systems/parameters.js";
import { grouped } from "../words.js";
import type { Draft, TypedValue } from "./draft.js";
import { type Axis, isSet, type Layer, readLayer, readNamed, rivalsOf } from "./layers.js";
import { type Layout, readLayout } from "./layout.js";
import { LONGEST_DESCRIPTION, LONGEST_NAME, MOST_CELLS } from "./limits.js";
import { findQuantities, findSystem } from "./lookup.js";
import { wordsUpTo } from "./names.js";
import { type Settings, settingParsers } from "./settings.js";

/** A question, checked and ready to run. */
export interface Scenario {
  system: System;
  title?: string;
  description?: string;
  set: Params;
  axes: Axis[];
  cases: Layer[];
  variants: Layer[];
  /** The measures and facts to show first, if any were asked for. */
  featured: string[];
  settings: Settings;
  layout?: Layout;
}

function readSettings(
  system: System,
  entries: TypedValue[],
): Pick<Scenario, "settings" | "featured"> {
  const settings: Record<string, unknown> = {};
  let featured: string[] = [];
  for (const { name, typed, place } of entries) {
    at(place?.startsWith("--") ? place : [place, name].filter(Boolean).join(": "), () => {
      if (name === "measures") featured = findQuantities(system, typed);
      else settings[name] = settingParsers[name as keyof Settings]([typed].flat().join(", "));
    });
  }
  return { settings, featured };
}

export function cellCount({
  axes,
  cases,
  variants,
}: Pick<Scenario, "axes" | "cases" | "variants">): number {
  const layers = Math.max(1, cases.length) * (variants.length + 1);
  return axes.reduce((cells, { values }) => cells * values.length, layers);
}

export function checkSize(cells: number, most: number, what: string): void {
  if (cells <= most) return;
  const count = cells < 1e21 ? grouped(cells) : cells.toExponential(0);
  throw new InputError(
    `that is ${count} cells, and ${what} has at most ${grouped(most)}. Use fewer values or wider steps`,
  );
}

/** Refuses a sweep, cases and variants, for a command that looks at one situation. */
export function checkSingle({ axes, cases, variants }: Scenario, command: string): void {
  if (axes.length > 0)
    throw new InputError(`${command} takes one situation, but ${axes[0].name} has several values`);
  if (cases.length + variants.length > 0)
    throw new InputError(`${command} takes one situation, with no cases or variants`);
}

/** Checks a draft against its system, and settles which layer wins. */
export function buildScenario(draft: Draft, systems: readonly System[]): Scenario {
  const system = at(draft.system?.place, () =>
    findSystem(systems, String(draft.system?.typed ?? "")),
  );
  const given = new Map<string, Value[]>();
  for (const entries of draft.layers) {
    for (const [name, values] of readLayer(system, entries)) {
      if (isSet(values)) for (const rival of rivalsOf(system, name)) given.delete(rival);
      if (given.get(name)?.length === 1) given.delete(name);
      given.set(name, values);
    }
  }
  const set: Record<string, Value> = {};
  const axes: Axis[] = [];
  for (const [name, values] of given) {
    if (values.length > 1) axes.push({ name, values });
    else set[name] = values[0];
  }
  const cases = readNamed(system, "case", draft.cases, axes);
  const variants = readNamed(system, "variant", draft.variants, axes);
  checkSize(cellCount({ axes, cases, variants }), MOST_CELLS, "a sweep");
  const title = draft.title && wordsUpTo(LONGEST_NAME, "a title", draft.title);
  const description =
    draft.description && wordsUpTo(LONGEST_DESCRIPTION, "a description", draft.description);
  return {
    system,
    title,
    description,
    set,
    axes,
    cases,
    variants,
    layout: readLayout(draft.layout),
    ...readSettings(system, draft.settings),
  };
}
