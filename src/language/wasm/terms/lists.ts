// The code for lists: each stat's values by seat, and the author's own lists. They are held in memory.
// The interpreter makes a new list for each change (the operation "with"); here the change is made in place.
import type { Bounds } from "../../compile/analyses/bounds.js";
import {
  type Applied,
  type Assignment,
  type InputTerm,
  isList,
  type Program,
  type Term,
} from "../../compile/program.js";
import {
  as,
  CANNOT_COMPILE,
  type Expression,
  type FunctionBuilder,
  type NumberType,
  typeOf,
} from "../code/function-builder.js";
import type { NumberTerms } from "./slots.js";

/** A list has 8 bytes for each of 32 items. At this offset, a stat's list then says how many bytes are in use. */
export const LIST_END = 256;
/**
 * Where an instruction under a false predicate writes, which needs no branch and changes no item.
 */
const SCRATCH = LIST_END + 8;
export const LIST_BYTES = SCRATCH + 8;

export interface ListStorage {
  address: number;
  type: NumberType;
}

function isWith(term: Term): term is Applied & { op: "with" } {
  return term.op === "with";
}

export class Lists {
  private readonly fn: FunctionBuilder;
  private readonly program: Program;
  private readonly terms: NumberTerms;
  private readonly input: (term: InputTerm) => ListStorage;
  private readonly storage = new Map<number, ListStorage>();

  constructor(
    fn: FunctionBuilder,
    program: Program,
    terms: NumberTerms,
    input: (term: InputTerm) => ListStorage,
  ) {
    this.fn = fn;
    this.program = program;
    this.terms = terms;
    this.input = input;
  }

  isList(term: Term): boolean {
    return isList(term, this.program);
  }

  /** A slot that is set once, from an input, shares that input's memory. */
  private storageOf(term: Term): ListStorage {
    if (term.op === "input") return this.input(term);
    if (term.op !== "slot") throw CANNOT_COMPILE;
    let list = this.storage.get(term.slot);
    if (!list) {
      const sets = this.program.instructions.flatMap((instruction) => instruction.sets);
      const [first, other] = sets.filter(({ slot }) => slot === term.slot);
      list =
        first.term.op === "input" && !other
          ? this.input(first.term)
          : {
              address: this.fn.reserveRound(LIST_BYTES),
              type: typeOf(this.terms.slots.bounds.get(term.slot) as Bounds),
            };
      this.storage.set(term.slot, list);
    }
    return list;
  }

  /** An item's offset in bytes. It is masked, as under a false predicate the index may be anything. */
  private offsetOf(index: Term): string {
    return `${as("i32", this.terms.value(index))} i32.const 31 i32.and i32.const 3 i32.shl`;
  }

  item({ args: [list, index] }: Applied, type: NumberType): Expression {
    return { type, code: this.itemAt(list, this.offsetOf(index), type) };
  }

  private itemAt(list: Term, offset: string, type: NumberType): string {
    const { fn, terms } = this;
    if (list.op === "zeros") return `${offset} drop ${type}.const 0`;
    if (!isWith(list)) {
      const { address, type: held } = this.storageOf(list);
      const check = list.op === "slot" ? terms.slots.checkRead(list.slot) : "";
      const code = `${check} ${offset} i32.const ${address} i32.add ${held}.load 0`;
      return as(type, { type: held, code });
    }
    // The list has a change that is not yet stored.
    const [before, index, value] = list.args;
    const wanted = fn.temporary("i32");
    const [changed, old] = [as(type, terms.value(value)), this.itemAt(before, `${wanted}`, type)];
    return `${offset} ${wanted.set} ${fn.select(type, changed, old, `${this.offsetOf(index)} ${wanted} i32.eq`)}`;
  }

  private copy(from: ListStorage, to: ListStorage): string {
    const offset = this.fn.temporary("i32");
    const value = as(to.type, {
      type: from.type,
      code: `${offset} ${from.type}.load ${from.address}`,
    });
    return `i32.const 0 i32.const 0 i32.load ${from.address + LIST_END} ${offset.tee} i32.store ${to.address + LIST_END}
      loop $item
        ${offset} i32.const 8 i32.sub ${offset.tee} ${value} ${to.type}.store ${to.address}
        ${offset} br_if $item
      end`;
  }

  private clear({ address }: ListStorage): string {
    return Array.from(
      { length: LIST_END / 16 },
      (_, i) => `i32.const ${16 * i} i32.const 0 i32x4.splat v128.store ${address}`,
    ).join(" ");
  }

  /** The code that works out a list's changes, and the code that then stores them. */
  assignment({ slot, term }: Assignment): [work: string, store: string] {
    const { fn, terms } = this;
    const { predicate } = fn;
    const to = this.storageOf({ op: "slot", slot });
    let [work, store, from] = ["", "", term];
    for (; isWith(from); from = from.args[0]) {
      const [offset, value] = [fn.temporary("i32"), fn.temporary(to.type)];
      const wanted = this.offsetOf(from.args[1]);
      const used = predicate
        ? fn.select("i32", wanted, `i32.const ${SCRATCH}`, `${predicate}`)
        : wanted;
      work += ` ${used} ${offset.set} ${as(to.type, terms.value(from.args[2]))} ${value.set}`;
      store = `${offset} i32.const ${to.address} i32.add ${value} ${to.type}.store 0 ${store}`;
    }
    if (from.op === "zeros") work += ` ${terms.value(from.args[0]).code} drop`;
    else if (from.op === "slot") work += ` ${terms.slots.checkRead(from.slot)}`;
    const source = from.op === "zeros" ? undefined : this.storageOf(from);
    if (source?.address === to.address) return [work, store];
    const start = source ? this.copy(source, to) : this.clear(to);
    return [work, `${predicate ? `${predicate} if void ${start} end` : start} ${store}`];
  }
}
