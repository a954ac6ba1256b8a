// Lays out a scenario as its cells: one for each variant, case and point of the sweep.
import { BASE } from "../result.js";
import type { System } from "../systems/definition.js";
import type { Params } from "../systems/parameters.js";
import { type Layer, overlay } from "./layers.js";
import { rulebookOf, type Scenario } from "./scenario.js";

/** One cell of a scenario, as it was asked for. `settle` (settle.ts) makes it ready for an engine. */
export interface PlannedCell {
  variant: string;
  case?: string;
  /** The scenario's system, for which the sweep's values were read. */
  base: System;
  /** The system that the cell is played by. It is `base`, unless a case or a variant changes the rules. */
  system: System;
  /** The values that were given for it, by every layer. Some may be formulas. */
  given: Params;
  /** The named rules that the scenario replaces, and that a variant's own system does not have. */
  lackedRules?: string[];
}

/** Every cell: by variant (the base first), then by case, then by each axis, the last fastest. */
export function plannedCells(scenario: Scenario): PlannedCell[] {
  const { system: base, set, axes, cases, variants } = scenario;
  const rulebook = rulebookOf(scenario);
  let sweep: Params[] = [set];
  for (const { name, values } of axes) {
    sweep = sweep.flatMap((params) => values.map((value) => ({ ...params, [name]: value })));
  }
  return [{ name: BASE, set: {} }, ...variants].flatMap((variant: Layer) =>
    (cases.length > 0 ? cases : [undefined]).flatMap((each) => {
      const changed = each?.rules || variant.rules || variant.other;
      const system = changed ? rulebook.systemUnder(each ?? {}, variant) : base;
      const lackedRules = variant.other && rulebook.rulesLackedBy(variant.other.system, each);
      return sweep.map((params) => {
        const inCase = each ? overlay(base, params, each.set) : params;
        const given = variant.name === BASE ? inCase : overlay(system, inCase, variant.set);
        return { variant: variant.name, case: each?.name, base, system, given, lackedRules };
      });
    }),
  );
}

/** The only cell of a scenario that has no sweep, cases or variants. */
export function soleCellOf({ system, set }: Pick<Scenario, "system" | "set">): PlannedCell {
  return { variant: BASE, base: system, system, given: set };
}

/** The same cell with more values laid over its own, as a search tries them. */
export function withGiven(cell: PlannedCell, values: Params): PlannedCell {
  return { ...cell, given: overlay(cell.system, cell.given, values) };
}
