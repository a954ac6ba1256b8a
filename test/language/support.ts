import { inlinePool } from "../../src/engine/workers/inline.js";
import { builtInSystems, run } from "../../src/index.js";

export const named = (name) => builtInSystems.find((system) => system.name === name);

/** Exact unless it says otherwise, and on this thread, as starting another takes longer than the work. */
export async function cellsOf({ system, ...question }, options = {}) {
  const rules = named(system) ?? system;
  return (
    await run(
      { system: rules, engine: "exact", ...question },
      { pool: inlinePool(rules), ...options },
    )
  ).cells;
}

export async function measuresOf(system, set = {}, more = {}) {
  return (await cellsOf({ system, set, ...more }))[0].measures;
}

export function simulated(system, set = {}, trials = 40_000) {
  return measuresOf(system, set, { engine: "simulate", trials, seed: 1 });
}
