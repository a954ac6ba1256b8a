// A self-test that the calculator runs before it shows a simulated figure, as some browsers
// miscompile the dice's SIMD code.

import { pool, rollKeep, threeD6 } from "../../language/built-in.js";
import type { Engine, LegalCell, Result } from "../../result.js";
import { scenarioOf } from "../../scenario/link/situation.js";
import type { Scenario } from "../../scenario/scenario.js";
import type { System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";

export const BAD_DICE =
  "this browser has no WebAssembly or fails a test of its dice, so only exact odds are shown. A newer one, or one that is not in Lockdown Mode, can simulate the rest";

const ROLLS: [System, Params][] = [
  [threeD6, { skill: 10 }],
  [pool, { dice: 5, difficulty: 7, needed: 2 }],
  [rollKeep, { roll: 5, keep: 2, tn: 17 }],
];
const TRIALS = 20_000;
/**
 * How far a simulated chance may be from the exact one, in widths of its 95% interval. That is
 * about eight standard errors.
 */
const TOLERANCE = 2;

/** Whether a small roll of each kind simulates to its exact odds. */
export async function diceAreFair(run: (scenario: Scenario) => Promise<Result>): Promise<boolean> {
  try {
    for (const [system, set] of ROLLS) {
      const measuresBy = async (engine: Engine): Promise<LegalCell["measures"]> => {
        const settings = { engine, trials: TRIALS };
        const { cells } = await run(scenarioOf({ system, set, view: {}, settings }));
        return (cells[0] as LegalCell).measures;
      };
      const [rolled, exact] = [await measuresBy("simulate"), await measuresBy("exact")];
      const agree = Object.entries(rolled).every(
        ([name, { value, low, high }]) =>
          Math.abs(value - exact[name].value) <= TOLERANCE * (high - low),
      );
      if (!agree) return false;
    }
    return true;
  } catch {
    return false;
  }
}
