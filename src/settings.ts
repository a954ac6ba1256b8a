import type { Engine } from "./result.js";
import type { System } from "./systems/definition.js";

/** How the odds are to be found. Each of these can be in a scenario file, or be an option. */
export interface Settings {
  trials?: number;
  precision?: number;
  seed?: number;
  engine?: Engine;
  distribution?: boolean;
}

export const MOST_TRIALS = 1e12;

/** The number of trials for each cell. With a precision, it is the most that a cell may take. */
export function trialsOf({ system, settings }: { system: System; settings: Settings }): number {
  return settings.trials ?? (settings.precision ? MOST_TRIALS : (system.long?.trials ?? 1_000_000));
}
