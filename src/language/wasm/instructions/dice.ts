// The code that throws a roll's dice, with their rerolls and explosions. It throws them in the order in
// which dice/hand.ts does, so that the interpreter can replay a recorded trial.
import { MOST_DICE } from "../../../dice/roll.js";
import {
  type Bounds,
  rollBounds,
  sizeWithin,
  thrownBounds,
} from "../../compile/analyses/bounds.js";
import { MOST_THROWS } from "../../compile/front-end/dice.js";
import type { DiceNotation, FaceTestTemplate, Notation } from "../../compile/roll-notation.js";
import {
  CANNOT_COMPILE,
  type FunctionBuilder,
  increase,
  type Local,
} from "../code/function-builder.js";
import type { Throws, Trays } from "../code/trays.js";
import { type FaceCounts, isCountable } from "../terms/face-counts.js";
import {
  type DiceSink,
  type HandCode,
  type Hands,
  type IntOperand,
  inMemory,
  MOST_IN_HAND,
  read,
} from "../terms/hands.js";
import { comparison } from "../terms/numbers.js";
import { type DiceSum, firstOf, MOST_PACKED_SIDES, packedSum } from "../terms/packed.js";

type Take = DiceSink["take"];

/** The code for a kind of die. Its sides are numbered from 1 at the lowest face. */
interface DieCode {
  setup: string;
  sides: IntOperand;
  mostSides: number;
  faceAt(place: string): string;
  /** Its highest face. */
  top: string;
  /** How many of its faces meet a test. */
  meeting(test: FaceTestTemplate | undefined): string;
}

/** Up to so many dice of a known number are thrown with no loop. */
const MOST_UNROLLED = 12;
/** Fewer dice than this are read more quickly one by one. */
const FEWEST_PACKED = 3;
/** A sort of no more steps than this is quicker than face counts. */
const MOST_COMPARISONS = 10;
const LARGEST_BATCH = 8;
/** A batch is the dice of one draw from a tray. It is smaller for dice that reroll or explode, as they take more code. */
const LARGEST_SPECIAL_BATCH = 4;

/** No die may come to more than this, so that the total of a thousand fits 32 bits. */
const LARGEST_DIE = 2 ** 20;

function checkTotal({ least, most, dice }: Bounds): void {
  const largest = Math.min(LARGEST_DIE, Math.max(most, -least));
  if (largest * Math.min(dice, MOST_IN_HAND) >= 2 ** 30) throw CANNOT_COMPILE;
}

export function groupsIn(notation: Notation): DiceNotation[] {
  return "rolls" in notation ? notation.rolls.flatMap(groupsIn) : [notation];
}

function real(code: string): string {
  return `${code} f64.convert_i32_s`;
}

/** Writes one roll. `numbers` and `bounds` are those of its instruction's arguments. */
export class DiceWriter {
  private readonly fn: FunctionBuilder;
  private readonly hands: Hands;
  private readonly trays: Trays;
  private readonly numbers: IntOperand[];
  private readonly bounds: Bounds[];
  private readonly dice = new Map<DiceNotation, DieCode>();

  constructor(
    tools: { fn: FunctionBuilder; hands: Hands; trays: Trays },
    numbers: IntOperand[],
    bounds: Bounds[],
  ) {
    this.fn = tools.fn;
    this.hands = tools.hands;
    this.trays = tools.trays;
    this.numbers = numbers;
    this.bounds = bounds;
  }

  private holds(
    face: string,
    test: FaceTestTemplate | undefined,
    die: Pick<DieCode, "top">,
  ): string {
    return test
      ? `${face} ${read(this.numbers[test.face])} ${comparison(test.sign, "i32")}`
      : `${face} ${die.top} i32.eq`;
  }

  private numbered(place: number): DieCode {
    const sides = this.numbers[place];
    const top = read(sides);
    const count = this.fn.temporary("i32");
    const meeting = (test: FaceTestTemplate | undefined): string => {
      if (!test) return "i32.const 1";
      const face = read(this.numbers[test.face]);
      if (test.sign === "=") return `${face} i32.const 1 i32.sub ${top} i32.lt_u`;
      return `${test.sign === "<=" ? face : `${top} ${face} i32.sub i32.const 1 i32.add`} ${count.tee}
        ${top} ${count} ${top} i32.lt_s select`;
    };
    return {
      setup: "",
      sides,
      mostSides: this.bounds[place].most,
      faceAt: (at) => at,
      top,
      meeting,
    };
  }

  private listed(places: number[]): DieCode {
    const { fn, hands } = this;
    const faces = places.map((place) => this.numbers[place]);
    const { length } = faces;
    let hand: HandCode;
    if (faces.every((face) => typeof face === "number")) {
      const address = fn.constant(faces.toSorted((a, b) => b - a));
      hand = { setup: "", address, size: length, most: length };
    } else {
      const { start, take, finish, hand: sorted } = hands.sorter(length, length);
      const face = fn.temporary("i32");
      const each = faces.map((one) => `${read(one)} ${face.set} ${take(face)}`);
      hand = inMemory({ ...sorted, setup: `${start} ${each.join(" ")} ${finish}` });
    }
    const top = `${read(hand.address)} i32.load 0`;
    return {
      setup: hand.setup,
      sides: length,
      mostSides: length,
      faceAt: (at) =>
        `i32.const ${length} ${at} i32.sub i32.const 2 i32.shl i32.load ${hand.address}`,
      top,
      meeting: (test) => hands.total(hand, (face) => this.holds(`${face}`, test, { top })),
    };
  }

  /** The code that must come before any die is thrown. If the roll may be `illegal`, it gives up wherever that might be so. */
  prepare(notation: Notation, illegal: boolean): string {
    const { fn } = this;
    const groups = groupsIn(notation);
    const counts = groups.map(({ count }) => read(this.numbers[count]));
    const each = groups.map((group, index) => {
      const { sides, reroll, explode } = group;
      const die = typeof sides === "number" ? this.numbered(sides) : this.listed(sides);
      this.dice.set(group, die);
      // On average a die takes (sides / faces that stop it) throws, and a roll may take `MOST_THROWS` in all.
      const guards = [reroll?.once === false && reroll, explode].map((again) => {
        if (!again || !illegal) return "";
        const throws = `${real(counts[index])} ${real(read(die.sides))} f64.mul`;
        const stopping = real(`${read(die.sides)} ${die.meeting(again.test)} i32.sub`);
        const allowed = MOST_THROWS / groups.length / (reroll && explode ? 3 : 1);
        return fn.giveUpIf(`${throws} ${stopping} f64.const ${allowed} f64.mul f64.ge`);
      });
      return `${die.setup} ${guards.join(" ")}`;
    });
    const many = `${counts.reduce((all, count) => `${all} ${count} i32.add`)} i32.const ${MOST_DICE} i32.gt_s`;
    return `${each.join(" ")} ${illegal && groups.length > 1 ? fn.giveUpIf(many) : ""}`;
  }

  /** Puts in `face` what a die shows, given the code for which of its sides is up. */
  private thrown(die: DieCode, side: string, face: Local): string {
    const uniform = `${real(`${face}`)} f64.const 0.5 f64.sub ${real(read(die.sides))} f64.div`;
    return `${side} ${face.set} ${this.fn.note(uniform)} ${die.faceAt(`${face}`)} ${face.set}`;
  }

  /** What follows a die's first throw, which is in `face`: its rerolls and explosions. */
  private afterThrow(group: DiceNotation, source: Throws, face: Local, take: Take): string {
    const { reroll, explode } = group;
    const die = this.dice.get(group) as DieCode;
    const more = this.fn.temporary("i64");
    const again = (test: FaceTestTemplate | undefined, then: string, repeats = true): string => {
      const holds = this.holds(`${face}`, test, die);
      const once = `${source.draw(more, 1)} ${this.thrown(die, source.next(more, 0), face)} ${then}`;
      return `${holds} if void ${repeats ? `loop $again ${once} ${holds} br_if $again end` : once} end`;
    };
    const rerolled = reroll ? again(reroll.test, "", !reroll.once) : "";
    if (!explode) return `${rerolled} ${take(face)}`;
    if (!explode.compound)
      return `${rerolled} ${take(face)} ${again(explode.test, take(face, undefined, true))}`;
    const total = this.fn.temporary("i32");
    const tooLarge = `${total} i32.const ${LARGEST_DIE} i32.add i32.const ${2 * LARGEST_DIE} i32.gt_u`;
    const fits = sizeWithin(thrownBounds(group, this.bounds), LARGEST_DIE);
    const added = `${increase(total, `${face}`)} ${fits ? "" : this.fn.giveUpIf(tooLarge)}`;
    return `${rerolled} ${face} ${total.set} ${again(explode.test, added)} ${take(total)}`;
  }

  /** Throws some alike dice, a batch at a time, and gives each to `take`. */
  private group(group: DiceNotation, take: Take): string {
    const die = this.dice.get(group) as DieCode;
    const count = this.numbers[group.count];
    const { least, most } = this.bounds[group.count];
    const special = group.reroll || group.explode;
    const source = this.trays.throwsOf(die.sides, die.mostSides, most);
    const batch = Math.min(most, source.batch, special ? LARGEST_SPECIAL_BATCH : LARGEST_BATCH);
    if (batch === 0) return "";
    const [bits, face, left] = [
      this.fn.temporary("i64"),
      this.fn.temporary("i32"),
      this.fn.temporary("i32"),
    ];
    const isOneBatch = most <= batch && !group.explode;
    const rest = (index: number): string =>
      this.afterThrow(group, source, face, (each, _, isAdded) =>
        take(each, isOneBatch ? index : undefined, isAdded),
      );
    const each = (dice: number, after = (_thrown: number): string => ""): string =>
      Array.from(
        { length: dice },
        (_, index) =>
          `${this.thrown(die, source.next(bits, index), face)} ${rest(index)} ${after(index + 1)}`,
      ).join(" ");
    if (typeof count === "number" && count <= (special ? 2 * batch : MOST_UNROLLED)) {
      const batches = Array.from({ length: Math.ceil(count / batch) }, (_, index) => {
        const dice = Math.min(batch, count - index * batch);
        return `${source.draw(bits, dice)} ${each(dice)}`;
      });
      return batches.join(" ");
    }
    const done = (thrown: number): string =>
      most <= batch && (thrown < least || thrown === most)
        ? ""
        : `${left} i32.const ${thrown} i32.eq br_if $thrown`;
    const start = `${read(count)} ${left.set} block $thrown ${least > 0 ? "" : done(0)}`;
    if (most <= batch)
      return `${start} ${source.draw(bits, batch, `${left}`)} ${each(batch, done)} end`;
    return `${start} loop $batch ${source.draw(bits, batch)} ${each(batch, done)}
      ${increase(left, `i32.const ${-batch}`)} br $batch end end`;
  }

  /** Adds up some sums over a roll's dice eight at a time, if they are plain dice from a tray. */
  packed(notation: Notation, sums: [DiceSum, Local][]): string | undefined {
    if (
      "rolls" in notation ||
      notation.reroll ||
      notation.explode ||
      typeof notation.sides !== "number"
    )
      return undefined;
    const { fn } = this;
    const die = this.dice.get(notation) as DieCode;
    const count = this.numbers[notation.count];
    const { most } = this.bounds[notation.count];
    const source = this.trays.throwsOf(die.sides, die.mostSides, most);
    if (!source.isPacked || die.mostSides > MOST_PACKED_SIDES || most < FEWEST_PACKED)
      return undefined;
    const [bits, face, left] = [fn.temporary("i64"), fn.temporary("i32"), fn.temporary("i32")];
    const batch = (dice: IntOperand): string => {
      const notes = Array.from(
        { length: fn.records ? 8 : 0 },
        (_, index) =>
          `${read(dice)} i32.const ${index} i32.gt_s if void ${this.thrown(die, source.next(bits, index), face)} end`,
      );
      const largest = Math.min(8, most) * die.mostSides;
      const added = sums.map(([sum, total]) =>
        increase(total, packedSum(sum, bits, dice, largest, fn)),
      );
      return `${source.draw(bits, 8, read(dice))} ${notes.join(" ")} ${dice === 8 ? "" : firstOf(bits, dice, fn)} ${added.join(" ")}`;
    };
    if (most <= 8) return batch(count);
    return `${read(count)} ${left.set} loop $batch ${left} i32.const 8 i32.gt_s if void
      ${batch(8)} ${increase(left, "i32.const -8")} br $batch end end ${batch(left)}`;
  }

  /** Gives each die that a roll throws to `take`, in no order. */
  private thrownBy(notation: Notation, take: Take): string {
    if (!("rolls" in notation)) return this.group(notation, take);
    return notation.rolls.map((roll) => this.each(roll, (face) => take(face))).join(" ");
  }

  /** Gives each die that a roll keeps to `take`, in no order. */
  each(notation: Notation, take: Take): string {
    checkTotal(rollBounds(notation, this.bounds));
    if (!notation.keep) return this.thrownBy(notation, take);
    const hand = this.hand(notation);
    return `${hand.setup} ${this.hands.each(hand, take)}`;
  }

  /** How many of a roll's highest dice must be put in order. */
  private needed(notation: Notation, wanted: number): number {
    const { keep } = notation;
    const { dice } = thrownBounds(notation, this.bounds);
    const highest = keep?.end === "highest" && !keep.drop;
    return Math.min(dice, keep ? (highest ? this.bounds[keep.dice].most : dice) : wanted);
  }

  /**
   * The dice that a roll keeps, as face counts. It gives nothing if they are too large for that, or if sorting
   * the highest `wanted` is quicker and no slot is to hold them as counts (`held`).
   */
  counts(
    notation: Notation,
    faceCounts: FaceCounts,
    wanted: number,
    held: boolean,
  ): string | undefined {
    const thrown = thrownBounds(notation, this.bounds);
    const comparisons = thrown.dice * this.needed(notation, wanted);
    if (!isCountable(thrown) || (comparisons <= MOST_COMPARISONS && !held)) return undefined;
    const all = faceCounts.of((take) => this.thrownBy(notation, take));
    const { keep } = notation;
    return keep ? faceCounts.kept(all, keep, this.numbers[keep.dice]) : all;
  }

  /** The dice that a roll keeps, of which none after the highest `wanted` will be looked at. */
  hand(notation: Notation, wanted = Infinity): HandCode {
    const { fn, hands } = this;
    const { keep } = notation;
    const thrown = thrownBounds(notation, this.bounds);
    const { fewest, dice } = thrown;
    checkTotal(thrown);
    const needed = this.needed(notation, wanted);
    const room = Math.min(needed, MOST_IN_HAND);
    const { start, take, finish, hand } = hands.sorter(
      room,
      fewest === dice || fewest >= room ? fewest : undefined,
    );
    const overflow =
      needed > room ? fn.giveUpIf(`${read(hand.size)} i32.const ${room} i32.eq`) : "";
    const all = {
      ...hand,
      setup: `${start} ${this.thrownBy(notation, take)} ${finish} ${overflow}`,
    };
    return keep
      ? hands.kept(all, keep, this.numbers[keep.dice], rollBounds(notation, this.bounds).dice)
      : all;
  }
}
