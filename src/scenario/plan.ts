import { BASE } from "../result.js";
import type { Params } from "../systems/parameters.js";
import { overlay } from "./layers.js";
import type { Scenario } from "./scenario.js";

/** One cell of a scenario, before it is run. */
export interface PlannedCell {
  variant: string;
  case?: string;
  /** The values given for it, by every layer. */
  given: Params;
}

/** Every cell: by variant (the base first), then by case, then by each axis, the last fastest. */
export function planOf({ system, set, axes, cases, variants }: Scenario): PlannedCell[] {
  let sweep: Params[] = [set];
  for (const { name, values } of axes) {
    sweep = sweep.flatMap((params) => values.map((value) => ({ ...params, [name]: value })));
  }
  return [{ name: BASE, set: {} }, ...variants].flatMap((variant) =>
    (cases.length > 0 ? cases : [undefined]).flatMap((each) =>
      sweep.map((params) => ({
        variant: variant.name,
        case: each?.name,
        given: overlay(system, each ? overlay(system, params, each.set) : params, variant.set),
      })),
    ),
  );
}
