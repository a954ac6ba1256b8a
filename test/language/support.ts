import { run } from "../../src/index.js";

/** One situation's measures, on this thread. */
export async function measuresOf(system, set = {}, more = {}) {
  const { cells } = await run({ system, set, engine: "exact", ...more }, { workers: 1 });
  return cells[0].measures;
}

export function simulated(system, set = {}, trials = 40_000) {
  return measuresOf(system, set, { engine: "simulate", trials, seed: 1 });
}
