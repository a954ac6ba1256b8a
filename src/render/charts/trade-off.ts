// What the chart of `best` shares with the table under it. Each circle is a spot, placed by its
// gain and its risk. The unbeaten circles are the Pareto front: no other does better on one count
// and as well on the other.

import type { Best } from "../../analysis/best/index.js";
import type { Spot, TradeOff } from "../../analysis/best/trade-off.js";
import { shown } from "../../analysis/figures/figure-text.js";
import { isChance, quantitiesNamed } from "../../analysis/figures/quantities.js";
import { decimalsFor } from "../../analysis/figures/rounding.js";
import type { Quantity } from "../../result.js";

const PEOPLE: Quantity = { name: "people", kind: "fact", label: "People" };

/**
 * The quantities up and across the chart. If every circle runs the same risk, the number of people
 * goes across.
 */
export function axesOf(result: Best, { gain, risk }: TradeOff): [gain: Quantity, risk: Quantity] {
  const [up, across = PEOPLE] = quantitiesNamed(result, risk ? [gain, risk] : [gain]);
  return [up, across];
}

/** A circle's gain or risk, rounded for show. */
export function spotText(spot: Spot, key: "gain" | "risk", quantity: Quantity): string {
  const { value } = spot[key];
  const decimals = isChance(quantity) ? (spot[key].sampled ? 0 : 2) : decimalsFor(value, 3);
  return shown(spot[key], quantity, decimals);
}

/**
 * The unbeaten circles, lettered A to Z and then A2 and so on. Of several with the same odds only
 * the first is given, which has the fewest people, and `alike` counts the others.
 */
export function letteredFront({
  spots,
}: TradeOff): { spot: Spot; letter: string; alike: number }[] {
  const places = new Map<string, Spot[]>();
  for (const spot of spots.filter(({ unbeaten }) => unbeaten)) {
    const key = [spot.gain, spot.risk].map(({ value }) => value.toPrecision(11)).join();
    if (!places.get(key)?.push(spot)) places.set(key, [spot]);
  }
  return [...places.values()].map(([spot, ...others], index) => ({
    spot,
    letter: String.fromCharCode(65 + (index % 26)) + (index < 26 ? "" : Math.floor(index / 26) + 1),
    alike: others.length,
  }));
}
