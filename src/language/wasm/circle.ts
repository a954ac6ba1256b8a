// The code for a circle, as run/seats.ts has functions for it. A group is a 31-bit mask, and a stat's
// list is in memory. Seats are never closed up here, as no two trials need to be seen to be alike.
import type { Bounds } from "../compile/bounds.js";
import {
  type Applied,
  type Assignment,
  type InputTerm,
  isList,
  type Program,
  type Term,
} from "../compile/steps.js";
import { as, type Frame, type NumberType, typeOf, UNFIT, type Value } from "./frame.js";
import type { Operand } from "./numbers.js";

/** A list has 8 bytes for each of 32 seats, and after them the number of bytes that are in use. */
export const LIST_END = 256;

export const LIST_BYTES = LIST_END + 16;

export interface List {
  address: number;
  type: NumberType;
}

/** What a circle's code needs of the terms around it. */
interface Around {
  value(term: Term): Operand;
  /** Code that faults if a slot's value could not be worked out. */
  unspoilt(slot: number): string;
  listOf(input: InputTerm): List;
}

function isWith(term: Term): term is Applied & { op: "with" } {
  return term.op === "with";
}

export class Circle {
  private readonly frame: Frame;
  private readonly program: Program;
  private readonly slots: Map<number, Bounds>;
  private readonly around: Around;
  private readonly lists = new Map<number, List>();

  constructor(frame: Frame, program: Program, slots: Map<number, Bounds>, around: Around) {
    this.frame = frame;
    this.program = program;
    this.slots = slots;
    this.around = around;
  }

  isList(term: Term): boolean {
    return isList(term, this.program);
  }

  /** A slot whose list nothing changes has no memory of its own. */
  private listOf(term: Term): List {
    if (term.op === "input") return this.around.listOf(term);
    if (term.op !== "slot") throw UNFIT;
    let list = this.lists.get(term.slot);
    if (!list) {
      const sets = this.program.steps.flatMap((step) => step.sets);
      const [first, other] = sets.filter(({ slot }) => slot === term.slot);
      list =
        first.term.op === "input" && !other
          ? this.listOf(first.term)
          : {
              address: this.frame.reserveRound(LIST_BYTES),
              type: typeOf(this.slots.get(term.slot) as Bounds),
            };
      this.lists.set(term.slot, list);
    }
    return list;
  }

  /** Where a person's value is in a list. In a step that does not apply, the person may be anything. */
  private offsetOf(person: Term): string {
    return `${as("i32", this.around.value(person))} i32.const 31 i32.and i32.const 3 i32.shl`;
  }

  private item(list: Term, offset: string, type: NumberType): string {
    const { frame, around } = this;
    if (list.op === "zeros") return `${offset} drop ${type}.const 0`;
    if (!isWith(list)) {
      const { address, type: held } = this.listOf(list);
      const check = list.op === "slot" ? around.unspoilt(list.slot) : "";
      return as(type, {
        type: held,
        code: `${check} ${offset} i32.const ${address} i32.add ${held}.load 0`,
      });
    }
    const [before, person, value] = list.args;
    const place = frame.temporary("i32");
    const [changed, old] = [as(type, around.value(value)), this.item(before, `${place}`, type)];
    return `${offset} ${place.set} ${frame.either(type, changed, old, `${this.offsetOf(person)} ${place} i32.eq`)}`;
  }

  operation({ op, args }: Applied, bounds: Bounds): Value {
    const { frame } = this;
    const of = (index: number): string => as("i32", this.around.value(args[index]));
    const group = (code: string): Value => ({ type: "i32", code });
    switch (op) {
      case "item":
        return {
          type: typeOf(bounds),
          code: this.item(args[0], this.offsetOf(args[1]), typeOf(bounds)),
        };
      case "alone":
        return group(`i32.const 1 ${of(0)} i32.shl`);
      case "union":
        return group(`${of(0)} ${of(1)} i32.or`);
      case "common":
        return group(`${of(0)} ${of(1)} i32.and`);
      case "less":
        return group(`${of(0)} ${of(1)} i32.const -1 i32.xor i32.and`);
      case "members":
        return group(`${of(0)} i32.popcnt`);
      case "next": {
        // A leader who is still in seat 0 comes first anyway.
        if (args.length === 1 || this.around.value(args[1]).bounds.most === 0)
          return group(`${of(0)} i32.ctz`);
        const [all, first] = [frame.temporary("i32"), frame.temporary("i32")];
        const isIn = `${all} ${first} i32.shr_u i32.const 1 i32.and`;
        return group(
          `${of(0)} ${all.set} ${of(1)} ${first.set} ${frame.either("i32", `${first}`, `${all} i32.ctz`, isIn)}`,
        );
      }
      default:
        throw UNFIT;
    }
  }

  private copy(from: List, to: List): string {
    const offset = this.frame.temporary("i32");
    const value = as(to.type, {
      type: from.type,
      code: `${offset} ${from.type}.load ${from.address}`,
    });
    return `i32.const 0 i32.const 0 i32.load ${from.address + LIST_END} ${offset.tee} i32.store ${to.address + LIST_END}
      loop $seat
        ${offset} i32.const 8 i32.sub ${offset.tee} ${value} ${to.type}.store ${to.address}
        ${offset} br_if $seat
      end`;
  }

  /** The code that works out a list's changes, and the code that then makes them. */
  assignment({ slot, term }: Assignment): [work: string, store: string] {
    const { frame, around } = this;
    const { predicate } = frame;
    const to = this.listOf({ op: "slot", slot });
    let [work, store, from] = ["", "", term];
    for (; isWith(from); from = from.args[0]) {
      const [offset, value] = [frame.temporary("i32"), frame.temporary(to.type)];
      const own = this.offsetOf(from.args[1]);
      // A step that does not apply writes past the list's end, which needs no branch.
      const place = predicate
        ? frame.either("i32", own, `i32.const ${LIST_END + 8}`, `${predicate}`)
        : own;
      work += ` ${place} ${offset.set} ${as(to.type, around.value(from.args[2]))} ${value.set}`;
      store = `${offset} i32.const ${to.address} i32.add ${value} ${to.type}.store 0 ${store}`;
    }
    if (from.op === "slot") work += ` ${around.unspoilt(from.slot)}`;
    if (from.op === "zeros") {
      const clear = Array.from(
        { length: LIST_END / 16 },
        (_, i) => `i32.const ${16 * i} i32.const 0 i32x4.splat v128.store ${to.address}`,
      ).join(" ");
      work += ` ${around.value(from.args[0]).code} drop`;
      return [work, `${predicate ? `${predicate} if void ${clear} end` : clear} ${store}`];
    }
    const source = this.listOf(from);
    if (source.address === to.address) return [work, store];
    const copy = this.copy(source, to);
    return [work, `${predicate ? `${predicate} if void ${copy} end` : copy} ${store}`];
  }
}
