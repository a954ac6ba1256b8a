// The exact odds of any readings of any roll, by dynamic programming over the faces. It goes from
// the highest face down, choosing how many of the remaining dice show each. That is polynomial in
// the number of dice, where listing hands is exponential. Liu's paper on Icepool (AIIDE 2022)
// describes the idea.
//
// A state is a tuple of numbers, and a slot is an index in it. In order, it holds:
// - for each kind of die, how many are still unplaced, and for each keep of the roll, how many dice
//   it has yet to skip and to take
// - for each reading, the same for its own keeps, and then its value so far
// - how many kept dice show the present face
import { checkDeadline } from "../../deadline.js";
import { isAmong } from "../faces.js";
import type { Reading } from "../readings/reading.js";
import { type Dice, type Keep, type Roll, windowOf } from "../roll.js";
import { Tuples } from "../tuples.js";
import { binomialOdds } from "./binomial.js";
import { type Chances, dieOdds, NEGLIGIBLE, throwOdds } from "./die.js";
import type { Effort } from "./effort.js";
import { hypergeometricOdds } from "./hypergeometric.js";
import { descending } from "./kept-sum.js";
import { type Listing, UNLISTED } from "./listing.js";
import { Selector } from "./selector.js";

/** The work of finding or adding a state, for each of its slots. */
const WORK_PER_SLOT = 30;

/** Identical dice, or cards from one deck. */
interface Kind {
  /** The slot that counts those that are unplaced. */
  slot: number;
  /** For each keep that they pass through: the first of its two slots. */
  keeps: number[];
  /** Which roll of a `together` they are from, if a reading tells those apart. */
  part?: number;
  /** By face: the distribution of how many of `left` dice show it, given that none shows more. */
  faces: Map<number, (left: number) => Float64Array>;
}

/** One way for a roll to start: the first slots of its state, and how many dice it will keep. */
interface Start {
  tuple: number[];
  dice: number;
  chance: number;
}

/** Distinct states, each with its chance. */
class States {
  readonly tuples: Tuples;
  readonly chances: number[] = [];

  constructor(width: number) {
    this.tuples = new Tuples(width);
  }

  add(tuple: ArrayLike<number>, chance: number): void {
    const number = this.tuples.numberOf(tuple);
    if (number === this.chances.length) this.chances.push(chance);
    else this.chances[number] += chance;
  }
}

/** Passes `times` equal dice through the keep at `slot`, and returns how many of them it takes. */
function passThroughKeep(tuple: Float64Array, slot: number, times: number): number {
  const skipped = Math.min(times, tuple[slot]);
  const taken = Math.min(times - skipped, tuple[slot + 1]);
  tuple[slot] -= skipped;
  tuple[slot + 1] -= taken;
  return taken;
}

/** Appends a keep's two slots to a start. */
function withKeep(start: Start, keep: Keep): Start {
  const window = windowOf(keep, start.dice);
  return { ...start, tuple: [...start.tuple, ...window], dice: window[1] };
}

class ByFace {
  private readonly effort: Effort;
  private readonly kinds: Kind[] = [];
  private readonly readers: {
    reading: Reading;
    keeps: number[];
    selector?: Selector;
    slot: number;
  }[] = [];
  private width = 0;
  /**
   * The first of the slots that count the kept dice showing the present face: one for each part, or
   * one in all.
   */
  private parts = 0;
  private tail = 0;
  private highestFace = -Infinity;

  constructor(effort: Effort) {
    this.effort = effort;
  }

  private addKind(chances: Chances): void {
    const faces: Kind["faces"] = new Map();
    for (const [face, chance] of descending(chances))
      faces.set(face, (left) => binomialOdds(left, chance));
    this.kinds.push({ slot: this.width++, keeps: [], faces });
  }

  /** `deck` is in order from the lowest. */
  private addCards(deck: readonly number[]): void {
    const faces: Kind["faces"] = new Map();
    for (const face of new Set(deck)) {
      const size = deck.lastIndexOf(face) + 1;
      faces.set(face, (left) => hypergeometricOdds(left, size - deck.indexOf(face), size));
    }
    this.kinds.push({ slot: this.width++, keeps: [], faces });
  }

  /**
   * Adds the kinds for one group of dice, and gives its starts. Most have just one. If explosions
   * add dice, there is a start for each number of explosions, and the dice are split into kinds
   * that are known to explode and kinds that are known not to.
   */
  private startsOfDice({ count, die, drawn }: Dice): Start[] {
    this.highestFace = Math.max(this.highestFace, die.faces[die.faces.length - 1]);
    if (drawn) {
      this.addCards(die.faces);
      return [{ tuple: [count], dice: count, chance: 1 }];
    }
    if (!die.explode || die.explode.compound) {
      const { chances, tail } = dieOdds(die, this.effort);
      this.addKind(chances);
      this.tail += count * tail;
      return [{ tuple: [count], dice: count, chance: 1 }];
    }
    const [firstExplodes, laterExplodes] = [true, false].map((first) => {
      const throws = [...throwOdds(die, first)];
      const [plain, exploding] = [false, true].map((side) =>
        throws.filter(([face]) => isAmong(face, die.explode) === side),
      );
      if (first || die.reroll) for (const side of [plain, exploding]) this.addKind(new Map(side));
      return (
        exploding.reduce((all, [, chance]) => all + chance, 0) /
        throws.reduce((all, [, chance]) => all + chance, 0)
      );
    });
    const starts: Start[] = [];
    for (const [began, likely] of binomialOdds(count, firstExplodes).entries()) {
      // The further explosions of `began` dice have a negative binomial distribution.
      let chance = likely * (1 - laterExplodes) ** began;
      if (chance === 0 && likely > 0) this.tail += likely;
      for (let more = 0; chance > 0; more++) {
        const ratio = (laterExplodes * (began + more)) / (more + 1);
        if (began > 0 && ratio < 1 && chance / (1 - ratio) < NEGLIGIBLE) {
          this.tail += chance / (1 - ratio);
          break;
        }
        const tuple = die.reroll ? [count - began, began, began, more] : [count, began + more];
        starts.push({ tuple, dice: count + began + more, chance });
        this.effort.spend(4 * WORK_PER_SLOT);
        chance *= ratio;
      }
    }
    return starts;
  }

  /** Adds the kinds and keeps of a whole roll, and gives each combination of its parts' starts. */
  private startsOf(roll: Roll, isByPart = false): Start[] {
    const firstKind = this.kinds.length;
    const startsOfPart = (part: Roll, index: number): Start[] => {
      const first = this.kinds.length;
      const starts = this.startsOf(part);
      if (isByPart) for (const kind of this.kinds.slice(first)) kind.part = index;
      return starts;
    };
    const parts = "die" in roll ? [this.startsOfDice(roll)] : roll.rolls.map(startsOfPart);
    let starts: Start[] = [{ tuple: [], dice: 0, chance: 1 }];
    for (const part of parts) {
      this.effort.spend(starts.length * part.length * this.width * WORK_PER_SLOT);
      starts = starts.flatMap((left) =>
        part.map((right) => ({
          tuple: [...left.tuple, ...right.tuple],
          dice: left.dice + right.dice,
          chance: left.chance * right.chance,
        })),
      );
    }
    const { keep } = roll;
    if (!keep) return starts;
    for (const kind of this.kinds.slice(firstKind)) kind.keeps.push(this.width);
    this.width += 2;
    return starts.map((start) => withKeep(start, keep));
  }

  /** The states before the first face. */
  private begin(roll: Roll, readings: readonly Reading[]): States {
    const isByPart = "rolls" in roll && readings.some(({ selection }) => selection);
    const starts = this.startsOf(roll, isByPart);
    for (const reading of readings) {
      const keeps = (reading.keeps ?? []).map((_, index) => this.width + 2 * index);
      const selector = reading.selection && new Selector(reading.selection, this.width);
      this.width += selector ? selector.keeps.length : 2 * keeps.length;
      this.readers.push({ reading, keeps, selector, slot: this.width++ });
    }
    this.parts = this.width;
    this.width += isByPart ? roll.rolls.length : 1;
    const initial = new States(this.width);
    for (const { tuple, dice, chance } of starts) {
      // For each of the readings' slots: the values that it can start with. Every combination is a
      // state.
      const options = this.readers.flatMap(({ reading: { keeps = [] }, selector }) => [
        ...(selector?.starts(dice) ??
          keeps.reduce(withKeep, { tuple: [], dice, chance }).tuple.map((only) => [only])),
        [0],
      ]);
      const ways = options.reduce((all, { length }) => all * length, 1);
      this.effort.spend((ways - 1) * this.width * WORK_PER_SLOT);
      const start = new Float64Array(this.width);
      start.set(tuple);
      for (let way = 0; way < ways; way++) {
        let rest = way;
        for (const [index, numbers] of options.entries()) {
          start[tuple.length + index] = numbers[rest % numbers.length];
          rest = Math.floor(rest / numbers.length);
        }
        initial.add(start, chance);
      }
    }
    return initial;
  }

  /**
   * Folds the kept dice of one face into the readings, and zeroes the count of any dice that can no
   * longer matter, so that more states merge. Returns whether the state is still possible.
   */
  private readFace(tuple: Float64Array, face: number): boolean {
    const { parts, width } = this;
    let isStillReading = false;
    for (const { reading, keeps, selector, slot } of this.readers) {
      let taken = selector ? selector.count(tuple, face, parts) : tuple[parts];
      if (Number.isNaN(taken)) return false;
      for (const keep of keeps) taken = passThroughKeep(tuple, keep, taken);
      if (taken > 0) tuple[slot] = reading.fold(tuple[slot], face, taken);
      isStillReading ||= selector
        ? !selector.isDone(tuple)
        : keeps.every((keep) => tuple[keep + 1] > 0);
    }
    for (let part = parts; part < width; part++) tuple[part] = 0;
    for (const { slot, keeps } of this.kinds) {
      if (!isStillReading || keeps.some((keep) => tuple[keep + 1] === 0)) tuple[slot] = 0;
    }
    return true;
  }

  /** Chooses how many dice of one kind show a face. After the `last` kind, the face is read. */
  private placeDice(
    before: States,
    { slot, keeps, faces, part = 0 }: Kind,
    face: number,
    last: boolean,
  ): States {
    const after = new States(this.width);
    const tuple = new Float64Array(this.width);
    const showing: Float64Array[] = [];
    // The work is charged first, so that no memory goes on a table that could not be finished.
    let choices = 0;
    for (let number = 0; number < before.chances.length; number++)
      choices += before.tuples.read(number, tuple)[slot] + 1;
    this.effort.spend(choices * this.width * WORK_PER_SLOT);
    for (const [number, reached] of before.chances.entries()) {
      const left = before.tuples.read(number, tuple)[slot];
      showing[left] ??= (faces.get(face) as (left: number) => Float64Array)(left);
      if (number % 1024 === 0) checkDeadline();
      for (let times = 0; times <= left; times++) {
        const chance = reached * showing[left][times];
        if (times > 0 && face > this.highestFace && chance < NEGLIGIBLE) this.tail += chance;
        else if (chance > 0) {
          before.tuples.read(number, tuple)[slot] -= times;
          let taken = times;
          for (const keep of keeps) taken = passThroughKeep(tuple, keep, taken);
          tuple[this.parts + part] += taken;
          if (!last || this.readFace(tuple, face)) after.add(tuple, chance);
        }
      }
    }
    return after;
  }

  odds(roll: Roll, readings: readonly Reading[]): Listing {
    let tuples = this.begin(roll, readings);
    const fixed = this.readers.flatMap(({ selector }) => selector?.fixed ?? []);
    const faces = new Set([...this.kinds.flatMap((kind) => [...kind.faces.keys()]), ...fixed]);
    for (const face of [...faces].sort((a, b) => b - a)) {
      const kinds = this.kinds.filter((kind) => kind.faces.has(face));
      // A face that only fixed dice show must still be read, so it gets a kind with no dice.
      if (kinds.length === 0)
        kinds.push({
          slot: this.parts,
          keeps: [],
          faces: new Map([[face, () => Float64Array.of(1)]]),
        });
      for (const kind of kinds) tuples = this.placeDice(tuples, kind, face, kind === kinds.at(-1));
    }
    const read = new States(readings.length);
    const tuple = new Float64Array(this.width);
    for (const [number, chance] of tuples.chances.entries()) {
      tuples.tuples.read(number, tuple);
      if (this.readers.some(({ selector }) => selector?.guessedRight(tuple) === false)) continue;
      read.add(
        this.readers.map(({ slot }) => tuple[slot]),
        chance,
      );
    }
    const listing: Listing = { values: [], chances: [], tail: this.tail };
    for (const [number, chance] of read.chances.entries()) {
      if (this.tail > 0 && chance < UNLISTED / read.chances.length) listing.tail += chance;
      else {
        listing.values.push(read.tuples.read(number, []));
        listing.chances.push(chance);
      }
    }
    return listing;
  }
}

export function byFaceOdds(roll: Roll, readings: readonly Reading[], effort: Effort): Listing {
  return new ByFace(effort).odds(roll, readings);
}
