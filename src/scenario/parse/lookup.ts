// Finds a system, a parameter or a quantity by the name that was typed for it.
import type { System } from "../../systems/definition.js";
import { quantitiesAmong } from "../glossary.js";
import { nameAmong } from "./names.js";
import type { TypedText } from "./values.js";

export function findSystem(systems: readonly System[], typed: string): System {
  const names = systems.map(({ name }) => name);
  return systems[names.indexOf(nameAmong(typed, names, "a system"))];
}

/** A parameter's name, or one of the named `rules`. */
export function findParameter(system: System, typed: string, rules: string[] = []): string {
  const known = [...Object.keys(system.parameters), ...rules];
  return nameAmong(typed, known, `a parameter of ${system.name}`);
}

/** Measures and facts of a system, or of the `others` that it is compared with. */
export function findQuantities(system: System, typed: TypedText, others: System[] = []): string[] {
  const known = quantitiesAmong([system, ...others]).map(({ name }) => name);
  // PowerShell hands on an unquoted a,b as "a b".
  const names = [typed].flat().flatMap((text) => text.trim().split(/\s*,\s*|\s+/));
  return [
    ...new Set(names.map((name) => nameAmong(name, known, `a measure or fact of ${system.name}`))),
  ];
}
