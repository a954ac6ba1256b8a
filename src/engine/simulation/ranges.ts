// The least and the most that each tally could come to in one trial. The confidence interval of a simulated
// mean uses these to allow for values that were too rare to come up.
import type { Range } from "../../systems/definition.js";
import type { Situation } from "../../systems/situation.js";
import { isTrusted } from "../../systems/trust.js";
import { type Moments, UNBOUNDED } from "../counts.js";
import { likelyRange } from "../exact/distributions.js";

/**
 * By tally: its range, from the first of these that has one: the exact engine (only if the cell `isPooled`, as its chain is then small),
 * the system's own declaration, a formula's bounds, or bounds worked out from the rule text. The first two
 * give an infinite end only for exploding dice, whose tail is thin. Any other infinite range is `unbounded`.
 */
export function rangesOf(
  situation: Situation,
  isPooled: boolean,
): Pick<Moments, "range" | "unbounded">[] {
  const { system, context } = situation;
  const unfunded = system.unfunded?.(context);
  const found = new Map<string, Range>();
  let textBounds: Map<string, Range> | undefined;
  return Object.entries(system.tallies ?? {}).map(([name, { range: declared }], index) => {
    const formula = system.endMeasures?.find((each) => each.name === name);
    // A plug-in may have inherited a range that its own rules outgrow.
    const asksExactEngine = isPooled && !(declared && isTrusted(system));
    let range: Range | undefined =
      unfunded && !formula
        ? [0, 0]
        : ((asksExactEngine ? likelyRange(situation, index) : undefined) ?? declared?.(context));
    const isThinTailed = range !== undefined;
    range ??= formula?.bounds(context, (tally) => found.get(tally) ?? UNBOUNDED);
    if (!range && isTrusted(system)) textBounds ??= system.states?.bounds(context);
    range ??= textBounds ? (textBounds.get(name) ?? [0, 0]) : UNBOUNDED;
    found.set(name, range);
    return { range, unbounded: !isThinTailed && range[1] - range[0] === Infinity };
  });
}
