// The function that is being written: its locals, its memory, and its ways of giving up.
import { type Bounds, sizeWithin } from "../compile/bounds.js";
import { HOST_NOTE, type ValueType } from "./assembler.js";

export type NumberType = "i32" | "i64" | "f64";

/** Code that leaves one number on the stack. */
export interface Value {
  code: string;
  type: NumberType;
}

/** Thrown for rules that are beyond what is compiled. The plain machine plays those. */
export const UNFIT = Symbol("unfit to compile");

const WIDTHS: NumberType[] = ["i32", "i64", "f64"];
const MOST_LOCALS = 20_000;
const MOST_BYTES = 2 ** 26;

export function typeOf(bounds: Bounds): NumberType {
  return !bounds.whole ? "f64" : sizeWithin(bounds, 2 ** 30 - 1) ? "i32" : "i64";
}

export function widest(...types: NumberType[]): NumberType {
  return WIDTHS.findLast((type) => types.includes(type)) as NumberType;
}

export function as(wanted: NumberType, { code, type }: Value): string {
  if (type === wanted) return code;
  const constant = /^\w+\.const (\S+)$/.exec(code);
  if (constant && wanted !== "i32" && type !== "f64") return `${wanted}.const ${constant[1]}`;
  if (wanted === "f64") return `${code} f64.convert_${type}_s`;
  if (type === "f64") return `${code} ${wanted}.trunc_sat_f64_s`;
  return `${code} ${wanted === "i64" ? "i64.extend_i32_s" : "i32.wrap_i64"}`;
}

/** A local, as the code that reads it when it is put in a text. */
export class Local {
  readonly type: ValueType;
  readonly set: string;
  readonly tee: string;
  private readonly get: string;

  constructor(type: ValueType, index: number) {
    this.type = type;
    this.get = `local.get ${index}`;
    this.set = `local.set ${index}`;
    this.tee = `local.tee ${index}`;
  }

  get value(): Value {
    return { code: this.get, type: this.type as NumberType };
  }

  toString(): string {
    return this.get;
  }
}

export function increase(local: Local, by: string): string {
  return `${local} ${by} ${local.type}.add ${local.set}`;
}

export class Frame {
  readonly locals: ValueType[] = [];
  /** How much memory is taken, and the 32-bit constants that must be put there first. */
  bytes = 0;
  readonly constants: [address: number, values: number[]][] = [];
  /** In steps that are carried out with no branch: whether they really apply. */
  predicate: Local | undefined;
  /** While a value is worked out ahead of its use: where a fault is noted, to wait until then. */
  spoilt: Local | undefined;
  /** How many guards have been written. */
  guards = 0;
  /** Whether it hands each throw to the host, so that the plain machine can play the trial again. */
  readonly records: boolean;
  private readonly temporaries: Local[] = [];
  private readonly reals = new Map<number, Local>();
  private readonly taken = new Set<Local>();

  constructor(records: boolean) {
    this.records = records;
  }

  local(type: ValueType): Local {
    if (this.locals.length === MOST_LOCALS) throw UNFIT;
    return new Local(type, 1 + this.locals.push(type));
  }

  /** A local that is free again after the step in hand. */
  temporary(type: ValueType): Local {
    let local = this.temporaries.find((each) => each.type === type && !this.taken.has(each));
    if (!local) {
      local = this.local(type);
      this.temporaries.push(local);
    }
    this.taken.add(local);
    return local;
  }

  endStep(): void {
    this.taken.clear();
  }

  /** The address of so many bytes, with room after them for a vector to run over. */
  reserve(bytes: number): number {
    const address = this.bytes;
    this.bytes += 16 * Math.ceil(bytes / 16) + 32;
    if (this.bytes > MOST_BYTES) throw UNFIT;
    return address;
  }

  /** The same at a multiple of 4,096, which fits inside an arm64 instruction that adds it or compares with it. */
  reserveRound(bytes: number): number {
    this.bytes = 4096 * Math.ceil(this.bytes / 4096);
    return this.reserve(bytes);
  }

  /** The address of some 32-bit numbers that never change. */
  constant(values: number[]): number {
    const address = this.reserve(4 * values.length);
    this.constants.push([address, values]);
    return address;
  }

  /** A double that never changes. V8 would build a constant anew at each use, so it is read once into a local. */
  real(value: number): Local {
    const local = this.reals.get(value) ?? this.local("f64");
    this.reals.set(value, local);
    return local;
  }

  /** The code that reads those, which comes before all else. */
  loadReals(): string {
    const addressOf = (value: number): number =>
      this.constant([...new Int32Array(Float64Array.of(value).buffer)]);
    return [...this.reals]
      .map(([value, local]) => `i32.const 0 f64.load ${addressOf(value)} ${local.set}`)
      .join(" ");
  }

  /** Code that leaves the trial to the plain machine if `condition` holds. */
  giveUpIf(condition: string): string {
    this.guards++;
    return `${condition} ${this.predicate ? `${this.predicate} i32.and` : ""} br_if $plain`;
  }

  /** The same for a fault in a formula, which may have to wait. */
  faultIf(condition: string): string {
    if (!this.spoilt) return this.giveUpIf(condition);
    this.guards++;
    return `${condition} ${this.spoilt} i32.or ${this.spoilt.set}`;
  }

  /** One of two values, by a condition that is 1 or 0. V8 makes a branch of `select` on whole numbers, so those are masked. */
  either(type: ValueType, yes: string, no: string, condition: string): string {
    if (type === "f64") return `${yes} ${no} ${condition} select`;
    const other = this.temporary(type);
    const mask = as(type as NumberType, { type: "i32", code: `i32.const 0 ${condition} i32.sub` });
    if (yes === `${type}.const 1` && no === `${type}.const 0`)
      return as(type as NumberType, { type: "i32", code: condition });
    if (no === `${type}.const 0`) return `${yes} ${mask} ${type}.and`;
    return `${yes} ${no} ${other.tee} ${type}.xor ${mask} ${type}.and ${other} ${type}.xor`;
  }

  /** Code that sets a local, if the step applies. */
  assign(local: Local, code: string): string {
    const { predicate } = this;
    return `${predicate ? this.either(local.type, code, `${local}`, `${predicate}`) : code} ${local.set}`;
  }

  /** Code that adds to a local, if the step applies. */
  increase(local: Local, by: string): string {
    const { predicate } = this;
    const { type } = local;
    return increase(
      local,
      predicate ? this.either(type, by, `${type}.const 0`, `${predicate}`) : by,
    );
  }

  /** Code that notes a number from [0, 1) which would give the plain machine the same luck. */
  note(uniform: string, condition = "i32.const 1"): string {
    if (!this.records) return "";
    return `${condition} ${this.predicate ?? "i32.const 1"} i32.and if void ${uniform} call ${HOST_NOTE} end`;
  }
}
