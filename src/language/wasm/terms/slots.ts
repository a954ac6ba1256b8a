// Where the compiled code keeps each of a program's slots.
import type { Bounds } from "../../compile/analyses/bounds.js";
import type { Term } from "../../compile/program.js";
import { type FunctionBuilder, type Local, typeOf } from "../code/function-builder.js";
import { isCountable } from "./face-counts.js";
import { type IntOperand, MOST_IN_HAND } from "./hands.js";
import type { Bounded, Numbers } from "./numbers.js";

export interface SlotStorage {
  /** The slot's number, or for a hand, how many dice it has. */
  local: Local;
  /** A hand's dice as face counts, if they are small enough. Otherwise they are in memory at `address`. */
  counts?: Local;
  address: number;
  /** The most dice that the hand can have. */
  most: number;
}

export class Slots {
  /** By slot: all that it can hold. A slot that is absent is never set. */
  readonly bounds: Map<number, Bounds>;
  /** For each slot that can be spoilt (see `SPOILT` in run/terms.ts): the local that says whether it is. */
  readonly spoiltFlags = new Map<number, Local>();
  private readonly fn: FunctionBuilder;
  private readonly storage = new Map<number, SlotStorage>();

  constructor(fn: FunctionBuilder, bounds: Map<number, Bounds>) {
    this.fn = fn;
    this.bounds = bounds;
  }

  holdsHand(slot: number): boolean {
    return (this.bounds.get(slot) as Bounds).isHand;
  }

  storageOf(slot: number): SlotStorage {
    let storage = this.storage.get(slot);
    if (!storage) {
      const bounds = this.bounds.get(slot) as Bounds;
      const most = Math.min(bounds.dice, MOST_IN_HAND);
      const local = this.fn.local(bounds.isHand ? "i32" : typeOf(bounds));
      storage = { local, most, address: bounds.isHand ? this.fn.reserve(4 * most) : 0 };
      if (isCountable(bounds)) storage.counts = this.fn.local("v128");
      this.storage.set(slot, storage);
    }
    return storage;
  }

  /** Code that must come before a slot is read: it faults if the slot is spoilt. */
  checkRead(slot: number): string {
    const spoilt = this.spoiltFlags.get(slot);
    return spoilt ? this.fn.faultIf(`${spoilt}`) : "";
  }
}

/** What the code for hands, lists and groups needs of the code for numbers, which in turn calls on them. */
export interface NumberTerms {
  readonly slots: Slots;
  readonly numbers: Numbers;
  boundsOf(term: Term): Bounds;
  value(term: Term): Bounded;
  truth(term: Term): string;
  whole(term: Term): [setup: string, operand: IntOperand];
}
