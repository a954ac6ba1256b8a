// A situation's parameters, as a module takes them. They are passed in memory, so that one module
// serves every cell of a sweep.
import type { Params } from "../../systems/parameters.js";
import { ANY, type Bounds, between, contains, exactly } from "../compile/analyses/bounds.js";
import type { InputTerm } from "../compile/program.js";
import {
  type Expression,
  type FunctionBuilder,
  type Local,
  typeOf,
} from "./code/function-builder.js";
import { LIST_BYTES, LIST_END, type ListStorage } from "./terms/lists.js";

interface Stored {
  term: InputTerm;
  address: number;
  /** The code is right only for values within these. */
  bounds: Bounds;
  /** A number is loaded into this as a call starts. A list stays in memory. */
  local?: Local;
}

/** All that an input can be in any situation. */
export function inputBounds({ input }: InputTerm): Bounds {
  const range = input.range?.();
  return range ? between(range.least, range.most, range.whole) : ANY;
}

export class Parameters {
  private readonly fn: FunctionBuilder;
  private readonly stored = new Map<InputTerm["input"], Stored>();

  constructor(fn: FunctionBuilder) {
    this.fn = fn;
  }

  private storageOf(term: InputTerm, bytes: number): Stored {
    const stored = this.stored.get(term.input) ?? {
      term,
      bounds: inputBounds(term),
      address: this.fn.reserve(bytes),
    };
    this.stored.set(term.input, stored);
    return stored;
  }

  number(term: InputTerm): Expression {
    const stored = this.storageOf(term, 8);
    stored.local ??= this.fn.local(typeOf(stored.bounds));
    return stored.local.value;
  }

  list(term: InputTerm): ListStorage {
    const { address, bounds } = this.storageOf(term, LIST_BYTES);
    return { address, type: typeOf(bounds) };
  }

  /** The code that loads the numbers into their locals. */
  get load(): string {
    return [...this.stored.values()]
      .map(({ address, local }) =>
        local ? `i32.const 0 ${local.type}.load ${address} ${local.set}` : "",
      )
      .join(" ");
  }

  /** Writes a situation's values into the module's memory. Returns whether they are all within their bounds. */
  write(p: Params, buffer: ArrayBuffer): boolean {
    const view = new DataView(buffer);
    for (const { term, address, bounds } of this.stored.values()) {
      const values = [term.read(p)].flat();
      const type = typeOf(bounds);
      for (const [index, value] of values.entries()) {
        if (!contains(bounds, exactly(value))) return false;
        const at = address + 8 * index;
        if (type === "i64") view.setBigInt64(at, BigInt(value), true);
        else view[type === "i32" ? "setInt32" : "setFloat64"](at, value, true);
      }
      if (term.input.isList) view.setInt32(address + LIST_END, 8 * values.length, true);
    }
    return true;
  }
}
