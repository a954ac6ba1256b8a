// The circles of `best` by what each gains and risks.

import type { Best } from "../../analysis/best/index.js";
import type { Spot, TradeOff } from "../../analysis/best/trade-off.js";
import { shown } from "../../analysis/figure-text.js";
import { isChance, quantitiesNamed } from "../../analysis/quantities.js";
import { decimalsFor } from "../../analysis/rounding.js";
import type { Quantity } from "../../result.js";

const PEOPLE: Quantity = { name: "people", kind: "fact", label: "People" };

export function axesOf(result: Best, { gain, risk }: TradeOff): [gain: Quantity, risk: Quantity] {
  const [up, across = PEOPLE] = quantitiesNamed(result, risk ? [gain, risk] : [gain]);
  return [up, across];
}

export function spotText(spot: Spot, key: "gain" | "risk", quantity: Quantity): string {
  const { value } = spot[key];
  const decimals = isChance(quantity) ? (spot[key].sampled ? 0 : 2) : decimalsFor(value, 3);
  return shown(spot[key], quantity, decimals);
}

/** The unbeaten circles, each with a letter. Of those with the same odds, the one with fewest people stands for all. */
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
