import type { System } from "../systems/definition.js";
import { quantitiesOf } from "./glossary.js";
import { nameAmong } from "./names.js";
import type { Typed } from "./values.js";

export function findSystem(systems: readonly System[], typed: string): System {
  const names = systems.map(({ name }) => name);
  return systems[names.indexOf(nameAmong(typed, names, "a system"))];
}

export function findParameter(system: System, typed: string): string {
  return nameAmong(typed, Object.keys(system.parameters), `a parameter of ${system.name}`);
}

export function findQuantities(system: System, typed: Typed): string[] {
  const known = quantitiesOf(system).map(({ name }) => name);
  // PowerShell hands on an unquoted a,b as "a b".
  const names = [typed].flat().flatMap((text) => text.trim().split(/\s*,\s*|\s+/));
  return [
    ...new Set(names.map((name) => nameAmong(name, known, `a measure or fact of ${system.name}`))),
  ];
}
