// The code for terms that are hands of dice, and for the questions that are asked of them (their sum,
// a count, and so on). A hand has one of two forms: face counts in a vector, where its dice are small
// enough (face-counts.ts), or a sorted list in memory (hands.ts). This file chooses between them.
import { MOST_DICE } from "../../../dice/roll.js";
import { drawnBounds } from "../../compile/analyses/bounds.js";
import type { Applied, Term } from "../../compile/program.js";
import type { Comparison } from "../../syntax/tree.js";
import {
  as,
  CANNOT_COMPILE,
  type Expression,
  type FunctionBuilder,
  Local,
  typeOf,
} from "../code/function-builder.js";
import type { Trays } from "../code/trays.js";
import { Cards } from "./cards.js";
import { FaceCounts, isCountable } from "./face-counts.js";
import { type HandCode, Hands, inMemory, read } from "./hands.js";
import { comparison } from "./numbers.js";
import type { DiceSum } from "./packed.js";
import type { NumberTerms } from "./slots.js";

export class HandTerms {
  readonly hands: Hands;
  readonly faceCounts: FaceCounts;
  readonly cards: Cards;
  /**
   * While a roll's instruction is written: the dice that it has rolled, as a list or as the local
   * with their face counts.
   */
  rolled: HandCode | Local | undefined;
  /** For a roll whose dice are not kept: by question, the local in which its answer was added up as they fell. */
  readonly totals = new Map<Term, Local>();
  private readonly fn: FunctionBuilder;
  private readonly terms: NumberTerms;

  constructor(fn: FunctionBuilder, terms: NumberTerms) {
    this.fn = fn;
    this.terms = terms;
    this.hands = new Hands(fn);
    this.faceCounts = new FaceCounts(fn);
    this.cards = new Cards(fn, this.hands);
  }

  /**
   * For a question that is a sum over the dice: the code that must come first, the code for what one die
   * adds, and the same as a `DiceSum` if it can be read off eight dice at once.
   */
  summandOf({ op, sign, args }: Applied): {
    setup: string;
    worth(face: Local, isAdded?: boolean): string;
    sum?: DiceSum;
  } {
    if (op === "size") return { setup: "", worth: () => "i32.const 1", sum: { of: "dice" } };
    if (op === "first-ones")
      return {
        setup: "",
        worth: (face, isAdded) => (isAdded ? "i32.const 0" : `${face} i32.const 1 i32.eq`),
        sum: { of: "test", sign: "=", face: 1 },
      };
    if (op !== "count") return { setup: "", worth: (face) => `${face}`, sum: { of: "faces" } };
    const wanted = this.terms.value(args[1]);
    const local = this.fn.temporary(wanted.type);
    const face = args[1].op === "value" ? args[1].value : local;
    return {
      setup: `${wanted.code} ${local.set}`,
      worth: (die) => this.terms.numbers.compare(sign as Comparison, die.value, local.value),
      sum: wanted.type === "i32" ? { of: "test", sign: sign as Comparison, face } : undefined,
    };
  }

  /**
   * The answer to a question, given the code for its sum over the dice. Only "meets" differs from
   * that sum.
   */
  private answerFrom({ op, args }: Applied, total: string): Expression {
    if (op !== "meets") return { type: "i32", code: total };
    // `total >= n + 1` is quicker as `total > n`.
    const [base, addend] =
      args[1].op === "+" && this.terms.boundsOf(args[1]).whole ? args[1].args : [];
    const isPlusOne = addend?.op === "value" && addend.value === 1;
    const { type, code } = this.terms.value(isPlusOne ? base : args[1]);
    return {
      type: "i32",
      code: `${as(type, { type: "i32", code: total })} ${code} ${comparison(isPlusOne ? ">" : ">=", type)}`,
    };
  }

  /**
   * Code for a question's sum over the dice, taken from their face counts, if those can give it.
   */
  private countedTotal({ op, sign, args }: Applied): string | undefined {
    const { faceCounts } = this;
    const [hand, wanted] = args;
    const { most, dice } = this.terms.boundsOf(hand);
    if (op === "size" || op === "matches") return faceCounts[op](this.counts(hand));
    if (op === "sum" || op === "meets") return faceCounts.sum(this.counts(hand), most * dice);
    if (op === "first-ones") return faceCounts.count(this.counts(hand), "=", 1);
    if (op !== "count" || typeOf(this.terms.boundsOf(wanted)) !== "i32") return undefined;
    const [setup, face] = this.terms.whole(wanted);
    return `${setup} ${faceCounts.count(this.counts(hand), sign as Comparison, face)}`;
  }

  question(term: Applied): Expression {
    const total = this.totals.get(term);
    if (total) return this.answerFrom(term, `${total}`);
    const counted = this.usesFaceCounts(term.args[0]) && this.countedTotal(term);
    if (counted) return this.answerFrom(term, counted);
    const hand = this.hand(term.args[0]);
    const after = ({ type, code }: Expression): Expression => ({
      type,
      code: `${hand.setup} ${code}`,
    });
    if (term.op === "size") return after({ type: "i32", code: read(hand.size) });
    if (term.op === "matches") return after({ type: "i32", code: this.hands.matches(hand) });
    const { setup, worth } = this.summandOf(term);
    return after(this.answerFrom(term, `${setup} ${this.hands.total(hand, worth)}`));
  }

  /** Whether a hand is already held as face counts, or can be worked out from some that are. */
  private usesFaceCounts(term: Term): boolean {
    if (term.op === "rolled") return this.rolled instanceof Local;
    if (term.op === "slot") return this.terms.slots.storageOf(term.slot).counts !== undefined;
    if (term.op === "keep") return this.usesFaceCounts(term.args[0]);
    const fits = (hand: Term): boolean => isCountable(this.terms.boundsOf(hand));
    if (term.op === "without") return fits(term.args[0]) && fits(term.args[1]);
    if (term.op === "only")
      return fits(term.args[0]) && typeOf(this.terms.boundsOf(term.args[1])) === "i32";
    return /^(join|if|faces)$/.test(term.op) && fits(term);
  }

  /** A hand's size, if it does not depend on the hand's dice. The processor can then overlap one deal with the next. */
  knownSize(term: Term): string | undefined {
    const { fewest, dice } = this.terms.boundsOf(term);
    if (fewest === dice) return `i32.const ${dice}`;
    if (term.op === "slot") return `${this.terms.slots.storageOf(term.slot).local}`;
    if (!("args" in term) || !term.isSubset) return undefined;
    const [all, some] = term.args.slice(0, 2).map((arg) => this.knownSize(arg));
    return all && some && `${all} ${some} i32.sub`;
  }

  /** Code that leaves a hand's face counts. The hand must fit them: see `isCountable`. */
  counts(term: Term): string {
    const { faceCounts } = this;
    if (!this.usesFaceCounts(term)) {
      const hand = this.hand(term);
      return `${hand.setup} ${faceCounts.of((take) => this.hands.each(hand, take))}`;
    }
    if (term.op === "rolled") return `${this.rolled}`;
    if (term.op === "slot")
      return `${this.terms.slots.checkRead(term.slot)} ${this.terms.slots.storageOf(term.slot).counts}`;
    if (term.op === "faces") return faceCounts.fixed(term.faces);
    const { op, args, keep } = term as Applied;
    if ((term as Applied).isSubset)
      return `${this.counts(args[0])} ${this.counts(args[1])} i8x16.sub_sat_u`;
    if (op === "without") return faceCounts.without(this.counts(args[0]), this.counts(args[1]));
    if (op === "only") {
      const [setup, face] = this.terms.whole(args[1]);
      return `${setup} ${faceCounts.only(this.counts(args[0]), (term as Applied).sign as Comparison, face)}`;
    }
    if (op === "join")
      return args.map((arg) => this.counts(arg)).reduce((all, part) => `${all} ${part} i8x16.add`);
    if (op === "if")
      return `${this.terms.truth(args[0])} if v128 ${this.counts(args[1])} else ${this.counts(args[2])} end`;
    const [setup, dice] = this.terms.whole(args[1]);
    return `${setup} ${faceCounts.kept(this.counts(args[0]), keep as Required<Applied>["keep"], dice)}`;
  }

  /** Any hand as a list of its dice. */
  hand(term: Term): HandCode {
    const { fn, hands } = this;
    const { fewest, dice } = this.terms.boundsOf(term);
    if (term.op === "faces") return this.cards.fixed(term.faces);
    if (this.usesFaceCounts(term)) return this.faceCounts.listed(this.counts(term), dice);
    if (term.op === "rolled") return this.rolled as HandCode;
    if (term.op === "slot") {
      const { local, address, most } = this.terms.slots.storageOf(term.slot);
      return {
        setup: this.terms.slots.checkRead(term.slot),
        address,
        size: fewest === dice ? dice : local,
        most: Math.min(most, dice),
      };
    }
    const { op, args, keep } = term as Applied;
    if (op === "copies" || op === "range") {
      const [[first, a], [second, b]] = args.map((arg) => this.terms.whole(arg));
      const setup = `${first} ${second}`;
      return op === "range"
        ? this.cards.range(setup, a, b, dice)
        : this.cards.run(setup, a, b, 0, dice);
    }
    if (op === "only") {
      const { setup, worth } = this.summandOf({ ...(term as Applied), op: "count" });
      return this.cards.only(this.hand(args[0]), setup, worth);
    }
    if (op === "without") return this.cards.without(this.hand(args[0]), this.hand(args[1]));
    if (op === "keep") {
      const hand = this.hand(args[0]);
      const [setup, count] = this.terms.whole(args[1]);
      const kept = hands.kept(
        { ...hand, setup: `${hand.setup} ${setup}` },
        keep as Required<Applied>["keep"],
        count,
        dice,
      );
      return fewest === dice && !fn.deferredFault && !kept.faces ? { ...kept, size: dice } : kept;
    }
    if (op === "join") return this.joined(args.map((arg) => this.hand(arg)));
    if (op !== "if") throw CANNOT_COMPILE;
    const [address, size] = [fn.temporary("i32"), fn.temporary("i32")];
    const sides = [this.hand(args[1]), this.hand(args[2])].map(inMemory);
    const [yes, no] = sides.map(
      (side) => `${side.setup} ${read(side.address)} ${address.set} ${read(side.size)} ${size.set}`,
    );
    const most = Math.max(sides[0].most, sides[1].most);
    return {
      setup: `${this.terms.truth(args[0])} if void ${yes} else ${no} end`,
      address,
      size,
      most,
    };
  }

  /** The code that draws some cards from a deck. They become `rolled`. */
  draw([deck, many]: Term[], trays: Trays): string {
    const { fn, cards, faceCounts } = this;
    const [setup, wanted] = this.terms.whole(many);
    const all = this.terms.boundsOf(deck);
    const { fewest, dice } = drawnBounds([all, this.terms.boundsOf(many)]);
    if (isCountable(all)) {
      const counts = this.counts(deck);
      this.rolled = fn.temporary("v128");
      return `${setup} ${faceCounts.draw({ counts, size: this.knownSize(deck) }, all, wanted, trays, this.rolled)}`;
    }
    const from = inMemory(this.hand(deck));
    const face = fn.temporary("i32");
    const { start, take, finish, hand } = this.hands.sorter(
      Math.min(dice, from.most),
      fewest === dice ? dice : undefined,
    );
    const taken = (place: Local): string =>
      `${read(from.address)} ${place} i32.const 2 i32.shl i32.add i32.load 0 ${face.set} ${take(face)}`;
    this.rolled = hand;
    return `${setup} ${from.setup} ${start} ${cards.draw(from, wanted, trays, taken)} ${finish}`;
  }

  private joined(parts: HandCode[]): HandCode {
    const { fn, hands } = this;
    const most = parts.reduce((all, part) => all + part.most, 0);
    const known = parts.every(({ size }) => typeof size === "number");
    const size = known ? parts.reduce((all, part) => all + (part.size as number), 0) : undefined;
    const { start, take, finish, hand } = hands.sorter(Math.min(most, MOST_DICE), size);
    const total = parts
      .map((part) => read(part.size))
      .reduce((all, part) => `${all} ${part} i32.add`);
    const guard = most > MOST_DICE ? fn.faultIf(`${total} i32.const ${MOST_DICE} i32.gt_s`) : "";
    const each = parts.map((part) => hands.each(part, take));
    return {
      ...hand,
      setup: `${parts.map(({ setup }) => setup).join(" ")} ${guard} ${start} ${each.join(" ")} ${finish}`,
    };
  }
}
