// The events of a game that no line marks, as they follow from how a trial ended. A clean success is a
// success with no backlash, however a house rule has brought those about.
import type { System } from "../../../systems/definition.js";
import type { Game } from "../../../systems/game.js";
import { sourceOf } from "../../source.js";
import { parseFormula } from "../../syntax/formula.js";
import { type Formula, subformulasOf } from "../../syntax/tree.js";
import { endFormulaOf } from "../formula/end-formulas.js";

export function endEventsOf(game?: Game): Map<string, Formula> {
  const texts = Object.entries(game?.endEvents ?? {});
  return new Map(texts.map(([name, text]) => [name, parseFormula(sourceOf(text))]));
}

/** A formula with some of its names written out. */
export function inlined(formula: Formula, meanings: Map<string, Formula>): Formula {
  const copy = (part: unknown): unknown => {
    if (typeof part !== "object" || part === null || "source" in part) return part;
    if (Array.isArray(part)) return part.map(copy);
    const { kind, name = "" } = part as { kind?: string; name?: string };
    if (kind === "name") return meanings.get(name) ?? part;
    return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, copy(value)]));
  };
  return meanings.size > 0 ? (copy(formula) as Formula) : formula;
}

/** Adds each such event to a system, if what it follows from can still happen and no file has taken its name. */
export function addEndEvents(system: System, game?: Game): void {
  const measures = { ...system.outcomes, ...system.events, ...system.tallies };
  const has = (name: string): boolean => Object.hasOwn(measures, name);
  for (const [name, formula] of endEventsOf(game)) {
    if (has(name) || subformulasOf(formula).some((part) => part.kind === "name" && !has(part.name)))
      continue;
    const { compiled } = endFormulaOf(system, formula, name, (it) => it.condition(formula));
    system.events = { ...system.events, [name]: { label: name, ...game?.events?.[name] } };
    system.endMeasures = [...(system.endMeasures ?? []), { ...compiled, name }];
  }
}
