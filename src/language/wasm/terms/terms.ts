// The code for each term that gives a number. It must agree with the interpreter, which has a function
// for each term in run/terms.ts. A term's bounds decide its type (i32, i64 or f64), and which checks it needs.
import { type Bounds, contains, TRUTH } from "../../compile/analyses/bounds.js";
import type { Survey } from "../../compile/analyses/survey.js";
import type { Applied, InputTerm, Need, Program, Term } from "../../compile/program.js";
import {
  as,
  CANNOT_COMPILE,
  type Expression,
  type FunctionBuilder,
  typeOf,
  widest,
} from "../code/function-builder.js";
import { groupOperation } from "./groups.js";
import { HandTerms } from "./hand-terms.js";
import { type IntOperand, read } from "./hands.js";
import { type ListStorage, Lists } from "./lists.js";
import { type Bounded, Numbers, negated } from "./numbers.js";
import { type NumberTerms, Slots } from "./slots.js";

/** Both sides of a condition are worked out, to save a branch, if their code has no more characters than this. */
const LONGEST_EAGER_CODE = 600;

/** Where the module keeps the values that come from outside the program. */
export interface Inputs {
  number(term: InputTerm): Expression;
  list(term: InputTerm): ListStorage;
}

export class Terms implements NumberTerms {
  readonly slots: Slots;
  readonly numbers: Numbers;
  readonly handTerms: HandTerms;
  readonly lists: Lists;
  private readonly fn: FunctionBuilder;
  private readonly survey: Survey;
  private readonly inputs: Inputs;

  constructor(fn: FunctionBuilder, program: Program, survey: Survey, inputs: Inputs) {
    this.fn = fn;
    this.survey = survey;
    this.inputs = inputs;
    this.slots = new Slots(fn, survey.slots);
    this.numbers = new Numbers(fn, [...survey.terms.values()]);
    this.handTerms = new HandTerms(fn, this);
    this.lists = new Lists(fn, program, this, inputs.list);
  }

  boundsOf(term: Term): Bounds {
    return this.survey.terms.get(term) as Bounds;
  }

  value(term: Term): Bounded {
    const bounds = this.boundsOf(term);
    const type = typeOf(bounds);
    if (term.op === "value") {
      const code = type === "f64" ? `${this.fn.real(term.value)}` : `${type}.const ${term.value}`;
      return { type, bounds, code };
    }
    let value: Expression;
    if ("args" in term) value = this.operation(term, bounds);
    else if (term.op === "input" && !term.input.isList) value = this.inputs.number(term);
    else if (term.op === "slot") {
      const { local } = this.slots.storageOf(term.slot);
      value = { ...local.value, code: `${this.slots.checkRead(term.slot)} ${local}` };
    } else throw CANNOT_COMPILE;
    return { type, bounds, code: as(type, value) };
  }

  /** Code that leaves 1 or 0. */
  truth(term: Term): string {
    const { type, code, bounds } = this.value(term);
    return contains(TRUTH, bounds) ? code : `${code} ${type}.const 0 ${type}.ne`;
  }

  /** If a term is `slot + x` or `slot - x` in small whole numbers: the amount by which it changes the slot. */
  changeTo(slot: number, term: Term): Expression | undefined {
    if (term.op !== "+" && term.op !== "-") return undefined;
    const [first, second] = term.args;
    const isPlain = typeOf(this.boundsOf(term)) === "i32" && !this.slots.spoiltFlags.has(slot);
    if (
      !isPlain ||
      first.op !== "slot" ||
      first.slot !== slot ||
      this.slots.storageOf(slot).local.type === "f64"
    )
      return undefined;
    if (second.op === "value")
      return { type: "i32", code: `i32.const ${term.op === "+" ? second.value : -second.value}` };
    return {
      type: "i32",
      code: `i32.const 0 ${as("i32", this.value(second))} i32.${term.op === "+" ? "add" : "sub"}`,
    };
  }

  /** A whole number as a 32-bit operand, capped at 2³⁰, and the code that must run before it is read. */
  whole(term: Term): [setup: string, whole: IntOperand] {
    if (term.op === "value") return ["", Math.min(2 ** 30, term.value)];
    const local = this.fn.temporary("i32");
    let value: Expression = this.value(term);
    if (value.type !== "i32")
      value = this.numbers.extreme("min", value, { type: "i32", code: `i32.const ${2 ** 30}` });
    return [`${as("i32", value)} ${local.set}`, local];
  }

  /** One of two values. A side that can fail, or is long, is worked out only if it is taken. */
  private conditional(condition: Term, sides: (() => Expression)[], op?: "and" | "or"): Expression {
    const test = this.truth(condition);
    const { guardCount } = this.fn;
    const values = sides.map((side) => side());
    const type = widest(...values.map((value) => value.type));
    const [yes, no] = values.map((value) => as(type, value));
    const eager = this.fn.guardCount === guardCount && yes.length + no.length <= LONGEST_EAGER_CODE;
    if (eager && op) return { type, code: `${test} ${op === "and" ? yes : no} i32.${op}` };
    return {
      type,
      code: eager
        ? this.fn.select(type, yes, no, test)
        : `${test} if ${type} ${yes} else ${no} end`,
    };
  }

  /** `pick`: a look-up in a table if the values are whole constants, and otherwise a binary search. */
  private picked({ args: [which, ...values] }: Applied, bounds: Bounds): Expression {
    const { fn } = this;
    const type = typeOf(bounds);
    const [setup, place] = this.whole(which);
    if (type === "i32" && values.every((each) => each.op === "value")) {
      const { address } = this.handTerms.cards.fixed([0, ...values.map(({ value }) => value)]);
      // Under a false predicate the place may be anything, and must not read outside the table.
      const safe = fn.select(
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

  private operation(term: Applied, bounds: Bounds): Expression {
    const { numbers } = this;
    const { op, args } = term;
    const of = (index: number): Bounded => this.value(args[index]);
    // In a loop, even a truth may be given wide bounds, and so a wide type. `truth` brings it back to i32.
    const second = (): Expression => ({ type: "i32", code: this.truth(args[1]) });
    const constant = (value: number) => (): Expression => ({
      type: "i32",
      code: `i32.const ${value}`,
    });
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
        return this.conditional(args[0], [second, constant(0)], op);
      case "or":
        return this.conditional(args[0], [constant(1), second], op);
      case "not":
        return { type: "i32", code: negated(this.truth(args[0])) };
      case "if":
        return this.conditional(args[0], [() => of(1), () => of(2)]);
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
        const { guardCount } = this.fn;
        const holds = this.truth(args[1]);
        if (this.boundsOf(args[1]).least === 1 && this.fn.guardCount === guardCount) return of(0);
        return { ...of(0), code: `${this.fn.faultIf(negated(holds))} ${of(0).code}` };
      }
      case "whole":
        return numbers.whole(of(0), term.need as Need);
      case "sum":
      case "meets":
      case "size":
      case "count":
      case "matches":
      case "first-ones":
        return this.handTerms.question(term);
      case "item":
        return this.lists.item(term, typeOf(bounds));
      case "alone":
      case "union":
      case "common":
      case "less":
      case "next":
      case "members":
        return { type: "i32", code: groupOperation(term, this, this.fn) };
      case "zeros":
      case "keep":
      case "join":
      case "copies":
      case "range":
      case "only":
      case "without":
      case "with":
      case "plug-in":
        throw CANNOT_COMPILE;
      default:
        return { type: "i32", code: numbers.compare(op, of(0), of(1)) };
    }
  }
}
