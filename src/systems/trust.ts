// A trusted system is known to be pure: its turns depend on nothing but `p`, the state and the dice.
// The engines need not guard or audit it, and may share its turns between cells. Trust belongs to
// the very object, so a plug-in that spreads a trusted system does not inherit it.
import type { System } from "./definition.js";

const pure = new WeakSet<System>();

export function isTrusted(system: System): boolean {
  return pure.has(system);
}

export function trusted(system: System): System {
  pure.add(system);
  return system;
}

/** For a system that adds only pure rules to `base`. */
export function trustedIf(base: System, system: System): System {
  return isTrusted(base) ? trusted(system) : system;
}
