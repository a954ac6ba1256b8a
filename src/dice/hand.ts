// Rolls one die at a time, as a player would, and reads the resulting hand (the dice that a roll
// keeps). It serves `explain`, and dice that the SIMD kernels cannot take.
import { isAmong } from "./faces.js";
import type { Reading } from "./readings/reading.js";
import { selectedFaces } from "./readings/selection.js";
import { type Dice, type Keep, type Roll, windowOf } from "./roll.js";

interface RolledDie {
  value: number;
  /** Whether an explosion added it. */
  added: boolean;
  /** In a roll made by `together`: the index of the roll that it came from. */
  part?: number;
}

/** Gives numbers from [0, 1). */
export interface Uniforms {
  uniform(): number;
}

/**
 * Marsaglia's 32-bit xorshift with a fixed seed, for uses where the quality of the numbers does not
 * matter. It needs no WebAssembly.
 */
export class QuickUniforms implements Uniforms {
  private state = 0x2545f491;

  uniform(): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }
}

function kept(hand: RolledDie[], keep: Keep): RolledDie[] {
  const [skip, take] = windowOf(keep, hand.length);
  return hand.slice(skip, skip + take);
}

/** Adds one group's dice to `hand`, and their throws in words to `shown`. */
function rollDice(
  { count, die, drawn }: Dice,
  source: Uniforms,
  hand: RolledDie[],
  shown?: string[],
): void {
  const { faces, reroll, explode } = die;
  const taken = drawn ? new Set<number>() : undefined;
  const thrown = (): number => {
    let place: number;
    do place = Math.floor(source.uniform() * faces.length);
    while (taken?.has(place));
    taken?.add(place);
    return faces[place];
  };
  for (let rolled = 0; rolled < count; rolled++) {
    let face = thrown();
    let throws = "";
    for (let again = isAmong(face, reroll); again; again = !reroll?.once && isAmong(face, reroll)) {
      if (shown) throws += `(${face})`;
      face = thrown();
    }
    hand.push({ value: face, added: false });
    if (shown) throws += face;
    while (isAmong(face, explode)) {
      face = thrown();
      if (explode?.compound) hand[hand.length - 1].value += face;
      else hand.push({ value: face, added: true });
      if (shown) throws += `${explode?.compound ? "+" : "→"}${face}`;
    }
    shown?.push(throws);
  }
}

/**
 * A roll's kept dice, highest first. `shown` is given each die's throws: a face that was rerolled
 * is in brackets, "+" leads to a compounding throw, and "→" to an added die.
 */
export function rollHand(roll: Roll, source: Uniforms, shown?: string[]): RolledDie[] {
  const hand: RolledDie[] = [];
  if ("die" in roll) rollDice(roll, source, hand, shown);
  else
    for (const [part, each] of roll.rolls.entries())
      for (const die of rollHand(each, source, shown)) hand.push({ ...die, part });
  hand.sort((a, b) => b.value - a.value);
  return roll.keep ? kept(hand, roll.keep) : hand;
}

/** A reading's value for a hand that is sorted from the highest. */
export function readHand(hand: RolledDie[], reading: Reading): number {
  const { keeps = [], firstThrows, selection, fold } = reading;
  const facesOf = (part: number): number[] =>
    hand.filter((die) => die.part === part).map(({ value }) => value);
  const dice = selection
    ? selectedFaces(selection, facesOf).map((value) => ({ value }))
    : keeps.reduce(kept, firstThrows ? hand.filter(({ added }) => !added) : hand);
  // `fold` takes each run of equal dice at once.
  let value = 0;
  for (let first = 0, next = 0; first < dice.length; first = next) {
    while (next < dice.length && dice[next].value === dice[first].value) next++;
    value = fold(value, dice[first].value, next - first);
  }
  return value;
}
