// The distribution of a single die, with its rerolls and explosions.
import { isAmong } from "../faces.js";
import type { Die } from "../roll.js";
import type { Effort } from "./effort.js";

/** While a roll's odds are worked out, an explosion is not followed once it is less likely than this. */
export const NEGLIGIBLE = 1e-28;

/** A distribution: whole numbers, each with its chance. */
export type Chances = Map<number, number>;

export function addChance(chances: Chances, value: number, chance: number): void {
  if (chance > 0) chances.set(value, (chances.get(value) ?? 0) + chance);
}

/**
 * The distribution of one throw. Only the `first` can be rerolled, and not one that an explosion
 * brings.
 */
export function throwOdds({ faces, reroll }: Die, first: boolean): Chances {
  const rerolled = first ? faces.filter((face) => isAmong(face, reroll)).length : 0;
  const { length } = faces;
  const chances: Chances = new Map();
  for (const face of faces) {
    const isKept = Number(rerolled === 0 || !isAmong(face, reroll));
    const chance = reroll?.once
      ? (isKept + rerolled / length) / length
      : isKept / (length - rerolled);
    addChance(chances, face, chance);
  }
  return chances;
}

/**
 * The distribution of a die's total with all of its explosions, when each throw counts for `worth`.
 * `tail` is the chance of explosions too deep to follow.
 */
export function dieOdds(
  die: Die,
  effort: Effort,
  worth: (face: number, first: boolean) => number = (face) => face,
): { chances: Chances; tail: number } {
  const chances: Chances = new Map();
  const later = throwOdds(die, false);
  let tail = 0;
  // The totals so far of the dice that must be thrown again.
  let exploding: Chances = new Map([[0, 1]]);
  for (let first = true; exploding.size > 0; first = false) {
    const throws = first ? throwOdds(die, true) : later;
    const next: Chances = new Map();
    effort.spend(60 * exploding.size * throws.size);
    for (const [soFar, reached] of exploding) {
      if (reached < NEGLIGIBLE) {
        tail += reached;
        continue;
      }
      for (const [face, chance] of throws) {
        const into = isAmong(face, die.explode) ? next : chances;
        addChance(into, soFar + worth(face, first), reached * chance);
      }
    }
    exploding = next;
  }
  return { chances, tail };
}

export function rangeOf(chances: Chances): [least: number, most: number] {
  let [least, most] = [Infinity, -Infinity];
  for (const value of chances.keys())
    [least, most] = [Math.min(least, value), Math.max(most, value)];
  return [least, most];
}
