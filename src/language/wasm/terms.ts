// The code for each term, as run/terms.ts has a function for each.
import { MOST_DICE } from "../../dice/roll.js";
import { type Bounds, contains, drawnBounds, TRUTH } from "../compile/bounds.js";
import type { Applied, InputTerm, Need, Program, Term } from "../compile/steps.js";
import type { Survey } from "../compile/survey.js";
import type { Comparison } from "../syntax/tree.js";
import { Cards } from "./cards.js";
import { Circle, type List } from "./circle.js";
import { FaceCounts, isCountable } from "./face-counts.js";
import { as, type Frame, Local, typeOf, UNFIT, type Value, widest } from "./frame.js";
import { type Hand, Hands, inMemory, MOST_IN_HAND, read, type Whole } from "./hands.js";
import { comparison, Numbers, negated, type Operand } from "./numbers.js";
import type { Additive } from "./packed.js";
import type { Trays } from "./trays.js";

/** Code up to this long, in letters, is worked out on both sides of a condition, which is quicker than a branch. */
const SHORT = 600;

/** A slot: its number, or the size of its hand, which is in `counts` if it can be and otherwise at `address`. */
export interface Place {
  local: Local;
  counts?: Local;
  address: number;
  most: number;
}

export class Terms {
  readonly hands: Hands;
  readonly faceCounts: FaceCounts;
  readonly cards: Cards;
  readonly circle: Circle;
  readonly numbers: Numbers;
  /** In a roll's step: its dice or their face counts, or for each question the sum that was kept as they fell. */
  rolled: Hand | Local | undefined;
  readonly totals = new Map<Term, Local>();
  private readonly frame: Frame;
  private readonly survey: Survey;
  private readonly input: (term: InputTerm) => Value;
  /** By slot: whether its value could not be worked out, for those where that can be. */
  private readonly spoilable: Map<number, Local>;
  private readonly places = new Map<number, Place>();

  constructor(
    frame: Frame,
    survey: Survey,
    input: (term: InputTerm) => Value,
    spoilable: Map<number, Local>,
    program: Program,
    listOf: (term: InputTerm) => List,
  ) {
    this.frame = frame;
    this.survey = survey;
    this.input = input;
    this.spoilable = spoilable;
    this.hands = new Hands(frame);
    this.faceCounts = new FaceCounts(frame);
    this.circle = new Circle(frame, program, survey.slots, {
      value: (term) => this.value(term),
      unspoilt: (slot) => this.unspoilt(slot),
      listOf,
    });
    this.cards = new Cards(frame, this.hands);
    this.numbers = new Numbers(frame, [...survey.terms.values()]);
  }

  boundsOf(term: Term): Bounds {
    return this.survey.terms.get(term) as Bounds;
  }

  holdsHand(slot: number): boolean {
    return (this.survey.slots.get(slot) as Bounds).isHand;
  }

  placeOf(slot: number): Place {
    let place = this.places.get(slot);
    if (!place) {
      const bounds = this.survey.slots.get(slot) as Bounds;
      const most = Math.min(bounds.dice, MOST_IN_HAND);
      const local = this.frame.local(bounds.isHand ? "i32" : typeOf(bounds));
      place = { local, most, address: bounds.isHand ? this.frame.reserve(4 * most) : 0 };
      if (isCountable(bounds)) place.counts = this.frame.local("v128");
      this.places.set(slot, place);
    }
    return place;
  }

  private unspoilt(slot: number): string {
    const spoilt = this.spoilable.get(slot);
    return spoilt ? this.frame.faultIf(`${spoilt}`) : "";
  }

  value(term: Term): Operand {
    const bounds = this.boundsOf(term);
    const type = typeOf(bounds);
    if (term.op === "value") {
      const code =
        type === "f64" ? `${this.frame.real(term.value)}` : `${type}.const ${term.value}`;
      return { type, bounds, code };
    }
    let value: Value;
    if ("args" in term) value = this.operation(term, bounds);
    else if (term.op === "input" && !term.input.isList) value = this.input(term);
    else if (term.op === "slot") {
      const { local } = this.placeOf(term.slot);
      value = { ...local.value, code: `${this.unspoilt(term.slot)} ${local}` };
    } else throw UNFIT;
    return { type, bounds, code: as(type, value) };
  }

  truth(term: Term): string {
    const { type, code, bounds } = this.value(term);
    return contains(TRUTH, bounds) ? code : `${code} ${type}.const 0 ${type}.ne`;
  }

  /** What a term adds to a slot, if it is no more than a sum of whole numbers with that slot first. */
  changeTo(slot: number, term: Term): Value | undefined {
    if (term.op !== "+" && term.op !== "-") return undefined;
    const [first, second] = term.args;
    const isPlain = typeOf(this.boundsOf(term)) === "i32" && !this.spoilable.has(slot);
    if (
      !isPlain ||
      first.op !== "slot" ||
      first.slot !== slot ||
      this.placeOf(slot).local.type === "f64"
    )
      return undefined;
    if (second.op === "value")
      return { type: "i32", code: `i32.const ${term.op === "+" ? second.value : -second.value}` };
    return {
      type: "i32",
      code: `i32.const 0 ${as("i32", this.value(second))} i32.${term.op === "+" ? "add" : "sub"}`,
    };
  }

  /** A whole number that fits 32 bits or is cut down to fit, and the code that works it out. */
  whole(term: Term): [setup: string, whole: Whole] {
    if (term.op === "value") return ["", Math.min(2 ** 30, term.value)];
    const local = this.frame.temporary("i32");
    let value: Value = this.value(term);
    if (value.type !== "i32")
      value = this.numbers.extreme("min", value, { type: "i32", code: `i32.const ${2 ** 30}` });
    return [`${as("i32", value)} ${local.set}`, local];
  }

  /** One of two values. A side that can fail, or is long, is worked out only if it is taken. */
  private choice(condition: Term, sides: (() => Value)[], op?: "and" | "or"): Value {
    const test = this.truth(condition);
    const { guards } = this.frame;
    const values = sides.map((side) => side());
    const type = widest(...values.map((value) => value.type));
    const [yes, no] = values.map((value) => as(type, value));
    const eager = this.frame.guards === guards && yes.length + no.length <= SHORT;
    if (eager && op) return { type, code: `${test} ${op === "and" ? yes : no} i32.${op}` };
    return {
      type,
      code: eager
        ? this.frame.either(type, yes, no, test)
        : `${test} if ${type} ${yes} else ${no} end`,
    };
  }

  /** Plain whole numbers are looked up in a table. Other values are found by halving. */
  private picked({ args: [which, ...values] }: Applied, bounds: Bounds): Value {
    const { frame } = this;
    const type = typeOf(bounds);
    const [setup, place] = this.whole(which);
    if (type === "i32" && values.every((each) => each.op === "value")) {
      const { address } = this.cards.fixed([0, ...values.map(({ value }) => value)]);
      // A step that does not apply may have any place.
      const safe = frame.either(
        "i32",
        read(place),
        "i32.const 0",
        `${read(place)} i32.const ${values.length} i32.le_u`,
      );
      return { type, code: `${setup} ${safe} i32.const 2 i32.shl i32.load ${address}` };
    }
    const among = (from: number, to: number): string => {
      if (from === to) return as(type, this.value(values[from - 1]));
      const half = Math.floor((from + to) / 2);
      return `${read(place)} i32.const ${half} i32.le_s if ${type} ${among(from, half)} else ${among(half + 1, to)} end`;
    };
    return { type, code: `${setup} ${among(1, values.length)}` };
  }

  /** A question that is a sum over the dice: the code that must come first, what one die adds, and what kind of sum it is. */
  summandOf({ op, sign, args }: Applied): {
    setup: string;
    worth(face: Local): string;
    sum?: Additive;
  } {
    if (op === "size") return { setup: "", worth: () => "i32.const 1", sum: { of: "dice" } };
    if (op !== "count") return { setup: "", worth: (face) => `${face}`, sum: { of: "faces" } };
    const wanted = this.value(args[1]);
    const local = this.frame.temporary(wanted.type);
    const face = args[1].op === "value" ? args[1].value : local;
    return {
      setup: `${wanted.code} ${local.set}`,
      worth: (die) => this.numbers.compare(sign as Comparison, die.value, local.value),
      sum: wanted.type === "i32" ? { of: "test", sign: sign as Comparison, face } : undefined,
    };
  }

  /** The answer to such a question, from that sum. */
  private answerFrom({ op, args }: Applied, total: string): Value {
    if (op !== "meets") return { type: "i32", code: total };
    // To meet a number and 1 is to pass that number.
    const [from, step] = args[1].op === "+" && this.boundsOf(args[1]).whole ? args[1].args : [];
    const passes = step?.op === "value" && step.value === 1;
    const { type, code } = this.value(passes ? from : args[1]);
    return {
      type: "i32",
      code: `${as(type, { type: "i32", code: total })} ${code} ${comparison(passes ? ">" : ">=", type)}`,
    };
  }

  /** What a question comes to from face counts, or for "meets" the sum. Not every question can be answered so. */
  private countedTotal({ op, sign, args }: Applied): string | undefined {
    const { faceCounts } = this;
    const [hand, wanted] = args;
    const { most, dice } = this.boundsOf(hand);
    if (op === "size" || op === "matches") return faceCounts[op](this.counts(hand));
    if (op === "sum" || op === "meets") return faceCounts.sum(this.counts(hand), most * dice);
    if (op !== "count" || typeOf(this.boundsOf(wanted)) !== "i32") return undefined;
    const [setup, face] = this.whole(wanted);
    return `${setup} ${faceCounts.count(this.counts(hand), sign as Comparison, face)}`;
  }

  private question(term: Applied): Value {
    const total = this.totals.get(term);
    if (total) return this.answerFrom(term, `${total}`);
    const counted = this.isCounted(term.args[0]) && this.countedTotal(term);
    if (counted) return this.answerFrom(term, counted);
    const hand = this.hand(term.args[0]);
    const after = ({ type, code }: Value): Value => ({ type, code: `${hand.setup} ${code}` });
    if (term.op === "size") return after({ type: "i32", code: read(hand.size) });
    if (term.op === "matches") return after({ type: "i32", code: this.hands.matches(hand) });
    const { setup, worth } = this.summandOf(term);
    return after(this.answerFrom(term, `${setup} ${this.hands.total(hand, worth)}`));
  }

  private operation(term: Applied, bounds: Bounds): Value {
    const { numbers } = this;
    const { op, args } = term;
    const of = (index: number): Operand => this.value(args[index]);
    // In a loop, even a truth may be given wide bounds, and so a wide type.
    const second = (): Value => ({ type: "i32", code: this.truth(args[1]) });
    const constant = (value: number) => (): Value => ({ type: "i32", code: `i32.const ${value}` });
    switch (op) {
      case "+":
      case "-":
      case "*":
      case "/":
        return numbers.arithmetic(op, of(0), of(1), bounds);
      case "mod":
        return numbers.remainder(of(0), of(1));
      case "^":
        return numbers.power(
          of(0),
          of(1),
          bounds,
          args[1].op === "value" ? args[1].value : undefined,
        );
      case "pick":
        return this.picked(term, bounds);
      case "and":
        return this.choice(args[0], [second, constant(0)], op);
      case "or":
        return this.choice(args[0], [constant(1), second], op);
      case "not":
        return { type: "i32", code: negated(this.truth(args[0])) };
      case "if":
        return this.choice(args[0], [() => of(1), () => of(2)]);
      case "min":
      case "max":
        return numbers.extreme(op, of(0), of(1));
      case "abs":
        return numbers.abs(of(0));
      case "floor":
      case "ceil":
      case "round": {
        const [inner] = args;
        const [top, by] = op === "floor" && inner.op === "/" ? inner.args : [];
        return (
          (by?.op === "value" && numbers.quotient(this.value(top), by.value)) ||
          numbers.rounded(op, of(0))
        );
      }
      case "require": {
        const { guards } = this.frame;
        const holds = this.truth(args[1]);
        if (this.boundsOf(args[1]).least === 1 && this.frame.guards === guards) return of(0);
        return { ...of(0), code: `${this.frame.faultIf(negated(holds))} ${of(0).code}` };
      }
      case "whole":
        return numbers.whole(of(0), term.need as Need);
      case "sum":
      case "meets":
      case "size":
      case "count":
      case "matches":
        return this.question(term);
      case "item":
      case "alone":
      case "union":
      case "common":
      case "less":
      case "next":
      case "members":
        return this.circle.operation(term, bounds);
      case "zeros":
      case "keep":
      case "join":
      case "copies":
      case "range":
      case "only":
      case "without":
      case "with":
      case "first-ones":
      case "plug-in":
        throw UNFIT;
      default:
        return { type: "i32", code: numbers.compare(op, of(0), of(1)) };
    }
  }

  /** Whether a hand's face counts are to be had without going over its dice. */
  private isCounted(term: Term): boolean {
    if (term.op === "rolled") return this.rolled instanceof Local;
    if (term.op === "slot") return this.placeOf(term.slot).counts !== undefined;
    if (term.op === "keep") return this.isCounted(term.args[0]);
    const fits = (hand: Term): boolean => isCountable(this.boundsOf(hand));
    if (term.op === "without") return fits(term.args[0]) && fits(term.args[1]);
    if (term.op === "only")
      return fits(term.args[0]) && typeOf(this.boundsOf(term.args[1])) === "i32";
    return /^(join|if|faces)$/.test(term.op) && fits(term);
  }

  /** A hand's size, if that is to be had without waiting for its dice. A deal can then start before the last is done. */
  plainSize(term: Term): string | undefined {
    const { fewest, dice } = this.boundsOf(term);
    if (fewest === dice) return `i32.const ${dice}`;
    if (term.op === "slot") return `${this.placeOf(term.slot).local}`;
    if (!("args" in term) || !term.isSubset) return undefined;
    const [all, some] = term.args.slice(0, 2).map((arg) => this.plainSize(arg));
    return all && some && `${all} ${some} i32.sub`;
  }

  /** The face counts of a hand that is countable. */
  counts(term: Term): string {
    const { faceCounts } = this;
    if (!this.isCounted(term)) {
      const hand = this.hand(term);
      return `${hand.setup} ${faceCounts.of((take) => this.hands.each(hand, take))}`;
    }
    if (term.op === "rolled") return `${this.rolled}`;
    if (term.op === "slot") return `${this.unspoilt(term.slot)} ${this.placeOf(term.slot).counts}`;
    if (term.op === "faces") return faceCounts.fixed(term.faces);
    const { op, args, keep } = term as Applied;
    if ((term as Applied).isSubset)
      return `${this.counts(args[0])} ${this.counts(args[1])} i8x16.sub_sat_u`;
    if (op === "without") return faceCounts.without(this.counts(args[0]), this.counts(args[1]));
    if (op === "only") {
      const [setup, face] = this.whole(args[1]);
      return `${setup} ${faceCounts.only(this.counts(args[0]), (term as Applied).sign as Comparison, face)}`;
    }
    if (op === "join")
      return args.map((arg) => this.counts(arg)).reduce((all, part) => `${all} ${part} i8x16.add`);
    if (op === "if")
      return `${this.truth(args[0])} if v128 ${this.counts(args[1])} else ${this.counts(args[2])} end`;
    const [setup, dice] = this.whole(args[1]);
    return `${setup} ${faceCounts.kept(this.counts(args[0]), keep as Required<Applied>["keep"], dice)}`;
  }

  /** Any hand as a list of its dice. */
  hand(term: Term): Hand {
    const { frame, hands } = this;
    const { fewest, dice } = this.boundsOf(term);
    if (term.op === "faces") return this.cards.fixed(term.faces);
    if (this.isCounted(term)) return this.faceCounts.listed(this.counts(term), dice);
    if (term.op === "rolled") return this.rolled as Hand;
    if (term.op === "slot") {
      const { local, address, most } = this.placeOf(term.slot);
      return {
        setup: this.unspoilt(term.slot),
        address,
        size: fewest === dice ? dice : local,
        most: Math.min(most, dice),
      };
    }
    const { op, args, keep } = term as Applied;
    if (op === "copies" || op === "range") {
      const [[first, a], [second, b]] = args.map((arg) => this.whole(arg));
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
      const [setup, count] = this.whole(args[1]);
      const kept = hands.kept(
        { ...hand, setup: `${hand.setup} ${setup}` },
        keep as Required<Applied>["keep"],
        count,
        dice,
      );
      return fewest === dice && !frame.spoilt && !kept.faces ? { ...kept, size: dice } : kept;
    }
    if (op === "join") return this.joined(args.map((arg) => this.hand(arg)));
    if (op !== "if") throw UNFIT;
    const [address, size] = [frame.temporary("i32"), frame.temporary("i32")];
    const sides = [this.hand(args[1]), this.hand(args[2])].map(inMemory);
    const [yes, no] = sides.map(
      (side) => `${side.setup} ${read(side.address)} ${address.set} ${read(side.size)} ${size.set}`,
    );
    const most = Math.max(sides[0].most, sides[1].most);
    return { setup: `${this.truth(args[0])} if void ${yes} else ${no} end`, address, size, most };
  }

  /** The code that draws so many cards from a deck, which are then what was `rolled`. */
  draw([deck, many]: Term[], trays: Trays): string {
    const { frame, cards, faceCounts } = this;
    const [setup, wanted] = this.whole(many);
    const all = this.boundsOf(deck);
    const { fewest, dice } = drawnBounds([all, this.boundsOf(many)]);
    if (isCountable(all)) {
      const counts = this.counts(deck);
      this.rolled = frame.temporary("v128");
      return `${setup} ${faceCounts.draw({ counts, size: this.plainSize(deck) }, all, wanted, trays, this.rolled)}`;
    }
    const from = inMemory(this.hand(deck));
    const face = frame.temporary("i32");
    const { start, take, finish, hand } = this.hands.sorter(
      Math.min(dice, from.most),
      fewest === dice ? dice : undefined,
    );
    const taken = (place: Local): string =>
      `${read(from.address)} ${place} i32.const 2 i32.shl i32.add i32.load 0 ${face.set} ${take(face)}`;
    this.rolled = hand;
    return `${setup} ${from.setup} ${start} ${cards.draw(from, wanted, trays, taken)} ${finish}`;
  }

  private joined(parts: Hand[]): Hand {
    const { frame, hands } = this;
    const most = parts.reduce((all, part) => all + part.most, 0);
    const known = parts.every(({ size }) => typeof size === "number");
    const size = known ? parts.reduce((all, part) => all + (part.size as number), 0) : undefined;
    const { start, take, finish, hand } = hands.sorter(Math.min(most, MOST_DICE), size);
    const total = parts
      .map((part) => read(part.size))
      .reduce((all, part) => `${all} ${part} i32.add`);
    const guard = most > MOST_DICE ? frame.faultIf(`${total} i32.const ${MOST_DICE} i32.gt_s`) : "";
    const each = parts.map((part) => hands.each(part, take));
    return {
      ...hand,
      setup: `${parts.map(({ setup }) => setup).join(" ")} ${guard} ${start} ${each.join(" ")} ${finish}`,
    };
  }
}
