import { InputError } from "../../errors.js";
import { plain } from "../../scenario/parse/names.js";
import type { PlannedCell } from "../../scenario/plan.js";
import { inspectCell, settle } from "../../scenario/settle.js";
import type { System } from "../../systems/definition.js";
import { quoted } from "../../words.js";
import type { Target } from "./parse.js";

/**
 * The indices of the points that a target's "at" selects. To select none is an error, as the target
 * would always be met.
 */
export function pointsCounted(system: System, target: Target, points: PlannedCell[]): number[] {
  let counted = [...points.keys()];
  for (const { name, values } of target.at) {
    const isParameter = Object.hasOwn(system.parameters, name);
    counted = counted.filter((index) => {
      const { given, case: caseName = "" } = points[index];
      if (!isParameter) return values.includes(plain(caseName));
      return (
        values.includes(given[name]) ||
        values.includes(inspectCell(settle(points[index])).situation.params[name])
      );
    });
    if (counted.length > 0) continue;
    const remedy = isParameter ? `Give --${name} that value too` : "Check the case's name";
    throw new InputError(
      `--target: no cell of this sweep has the ${name} that ${quoted(target.typed)} asks about. ${remedy}`,
    );
  }
  return counted;
}
