// Notes which parameters a turn reads, so that the chain can reuse that turn in any later cell where those
// have the same values. A set of fields is a bit mask, and a field gets its bit when it is first read.
import { changesP, strictly } from "../../systems/guards.js";
import type { Params } from "../../systems/parameters.js";

interface WatchedField {
  name: string;
  value: unknown;
  /** Its bit in a set of fields, or 0 until a turn has read it. */
  bit: number;
  /** Lists and objects that it has had in earlier cells, the latest first. */
  earlier: unknown[];
}

/** The values, in one cell, of the fields that turns read. Values that are alike are the same object. */
export interface Snapshot {
  readonly values: unknown[];
  /** Cached: the set of fields in which it differs from the cell whose number is `comparedWith`. */
  differences: number;
  comparedWith: number;
}

/** Fields past this many share the last bit, so that a mask stays a small integer. */
const MOST_BITS = 30;
export const EVERY_FIELD = 2 ** MOST_BITS - 1;
const MOST_EARLIER = 32;

/** Whether two values are equal as plain data. Anything else, such as a function, is equal only to itself. */
function alike(left: unknown, right: unknown, depth = 6): boolean {
  if (left === right) return true;
  if (typeof left !== "object" || typeof right !== "object" || !left || !right || depth === 0)
    return false;
  if (Array.isArray(left)) {
    if (!Array.isArray(right) || left.length !== right.length) return false;
    return left.every((each, index) => alike(each, right[index], depth - 1));
  }
  if ([left, right].some((each) => Object.getPrototypeOf(each) !== Object.prototype)) return false;
  const [a, b] = [left, right] as Record<string, unknown>[];
  let fields = 0;
  for (const name in a) {
    if (!alike(a[name], b[name], depth - 1)) return false;
    fields++;
  }
  return fields === Object.keys(b).length;
}

/** A field's value, or an equal one from an earlier cell, so that lists and objects can be compared by identity. */
function canonical({ value, earlier }: WatchedField): unknown {
  if (typeof value !== "object") return value;
  const index = earlier.findIndex((each) => alike(each, value));
  if (index !== 0) earlier.unshift(index < 0 ? value : earlier.splice(index, 1)[0]);
  if (earlier.length > MOST_EARLIER) earlier.pop();
  return earlier[0];
}

function bitOf(index: number): number {
  return 1 << Math.min(MOST_BITS - 1, index);
}

/** The `p` that turns are given. It stands for one cell's values at a time, and notes which are read. */
export class WatchedContext {
  readonly p: Params;
  /** The set of fields that have been read since this was last set to 0. */
  reads = 0;
  snapshot: Snapshot = { values: [], differences: 0, comparedWith: 0 };
  private cells = 0;
  private readonly fields: WatchedField[];
  private readonly everRead: WatchedField[] = [];

  constructor(context: Params) {
    const names = Object.keys(context);
    const p = Object.create(strictly({}, names));
    this.fields = names.map((name) => ({ name, value: undefined, bit: 0, earlier: [] }));
    for (const field of this.fields) {
      Object.defineProperty(p, field.name, {
        enumerable: true,
        get: () => {
          this.reads |= field.bit || this.firstRead(field);
          return field.value;
        },
        set: () => {
          throw changesP(field.name);
        },
      });
    }
    this.p = p;
  }

  private firstRead(field: WatchedField): number {
    field.bit = bitOf(this.everRead.push(field) - 1);
    this.snapshot.values.push(canonical(field));
    return field.bit;
  }

  /** Takes on a cell's values. Returns false if that cell's fields have other names, and it cannot. */
  become(context: Params): boolean {
    let index = 0;
    for (const name in context) {
      const field = this.fields[index++];
      if (field?.name !== name) return false;
      field.value = context[name];
    }
    this.snapshot = {
      values: this.everRead.map(canonical),
      differences: 0,
      comparedWith: ++this.cells,
    };
    return index === this.fields.length;
  }

  /** Whether a set of fields had the same values in an earlier snapshot as they have now. */
  agreesWith(earlier: Snapshot, fields: number): boolean {
    if (earlier.comparedWith !== this.cells) {
      const { values } = this.snapshot;
      earlier.comparedWith = this.cells;
      earlier.differences = 0;
      for (let i = 0; i < earlier.values.length; i++)
        if (earlier.values[i] !== values[i]) earlier.differences |= bitOf(i);
    }
    return (earlier.differences & fields) === 0;
  }
}
