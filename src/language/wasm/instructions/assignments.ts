// The code that stores an instruction's results in their slots.
import { type Bounds, contains, TRUTH } from "../../compile/analyses/bounds.js";
import type { Assignment } from "../../compile/program.js";
import { as, type FunctionBuilder, type Local, type NumberType } from "../code/function-builder.js";
import { read } from "../terms/hands.js";
import type { Terms } from "../terms/terms.js";

export class Assignments {
  /** Under a predicate: the slots that must keep their values if it is false, as they will still be read. */
  stillNeeded: ReadonlySet<number> = new Set();
  private readonly fn: FunctionBuilder;
  private readonly terms: Terms;

  constructor(fn: FunctionBuilder, terms: Terms) {
    this.fn = fn;
    this.terms = terms;
  }

  /** Code that sets one of a slot's locals. */
  set(slot: number, local: Local, code: string): string {
    return this.stillNeeded.has(slot) ? this.fn.assign(local, code) : `${code} ${local.set}`;
  }

  /**
   * Makes an instruction's assignments all at once: every value is worked out before any is stored. A hand is
   * not copied until it is stored, and only the first assignment can be to a hand that another reads,
   * so they are stored from the last.
   *
   * A fault in an `early` assignment only spoils its slot. `faults` has the flags of those whose roll may
   * already have met one.
   */
  all(sets: Assignment[], faults?: Map<Assignment, Local>): string {
    const { fn } = this;
    const { spoiltFlags } = this.terms.slots;
    const parts = sets.map((set) => {
      const { slot, early } = set;
      const { guardCount } = fn;
      const earlier = faults?.get(set);
      const fault = early ? (earlier ?? fn.temporary("i32")) : undefined;
      fn.deferredFault = fault;
      const [work, store] = this.one(set, sets.length === 1);
      fn.deferredFault = undefined;
      if (fault && (fn.guardCount > guardCount || earlier) && !spoiltFlags.has(slot))
        spoiltFlags.set(slot, fn.local("i32"));
      const flag = spoiltFlags.get(slot);
      return [
        `${fault && !earlier ? `i32.const 0 ${fault.set}` : ""} ${work}`,
        `${store} ${flag ? this.set(slot, flag, `${fault ?? "i32.const 0"}`) : ""}`,
      ];
    });
    return [...parts.map(([work]) => work), ...parts.map(([, store]) => store).reverse()].join(" ");
  }

  private one(set: Assignment, isAlone: boolean): [work: string, store: string] {
    const { fn, terms } = this;
    const { handTerms } = terms;
    const { slot, term } = set;
    if (terms.lists.isList(term)) return terms.lists.assignment(set);
    const { local, address, counts } = terms.slots.storageOf(slot);
    if (counts) {
      const [result, size] = [fn.temporary("v128"), fn.temporary("i32")];
      return [
        `${handTerms.counts(term)} ${result.set} ${handTerms.knownSize(term) ?? handTerms.faceCounts.size(`${result}`)} ${size.set}`,
        `${result} ${counts.set} ${size} ${local.set}`,
      ];
    }
    if (terms.boundsOf(term).isHand) {
      const hand = handTerms.hand(term);
      return [hand.setup, `${handTerms.hands.copy(hand, address)} ${read(hand.size)} ${local.set}`];
    }
    const type = local.type as NumberType;
    // Under a predicate, setting a bit or adding a masked amount is quicker than choosing between two values.
    const isMasked = fn.predicate && this.stillNeeded.has(slot);
    const isTruth = contains(TRUTH, terms.slots.bounds.get(slot) as Bounds);
    if (isMasked && isTruth && term.op === "value" && term.value === 1)
      return ["", `${local} ${fn.predicate} i32.or ${local.set}`];
    const change = isAlone && isMasked && terms.changeTo(slot, term);
    if (change) return ["", fn.increase(local, as(type, change))];
    const result = fn.temporary(type);
    return [`${as(type, terms.value(term))} ${result.set}`, this.set(slot, local, `${result}`)];
  }
}
