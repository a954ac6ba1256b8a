// The one WebAssembly function that a module has, as it is being written. Code is passed around as text,
// such as "local.get 2 i32.const 1 i32.add". This file hands out the function's locals and memory.
//
// Two ideas recur in the files that use it:
// - A guard is code that gives a trial up, leaving it to the interpreter (run/machine.ts). The code never
//   reports a fault in the rules itself: the interpreter plays the trial again and finds the message.
// - A predicate is a local that says whether the present instruction really applies. A short `if` is carried
//   out whatever its condition, and its effects are masked by the predicate (instructions/branches.ts).
import { type Bounds, sizeWithin } from "../../compile/analyses/bounds.js";
import { HOST_NOTE, type ValueType } from "./assembler.js";

export type NumberType = "i32" | "i64" | "f64";

/** Code that leaves one number on the stack. */
export interface Expression {
  code: string;
  type: NumberType;
}

/** Thrown for rules that cannot be compiled. The interpreter then plays all their trials. */
export const CANNOT_COMPILE = Symbol("cannot compile");

const WIDTHS: NumberType[] = ["i32", "i64", "f64"];
const MOST_LOCALS = 20_000;
const MOST_BYTES = 2 ** 26;

/** The narrowest type for some values. An i32 keeps a bit to spare, so that a sum or difference of two cannot overflow. */
export function typeOf(bounds: Bounds): NumberType {
  return !bounds.whole ? "f64" : sizeWithin(bounds, 2 ** 30 - 1) ? "i32" : "i64";
}

export function widest(...types: NumberType[]): NumberType {
  return WIDTHS.findLast((type) => types.includes(type)) as NumberType;
}

/** The code of an expression, converted to another type. */
export function as(wanted: NumberType, { code, type }: Expression): string {
  if (type === wanted) return code;
  const constant = /^\w+\.const (\S+)$/.exec(code);
  if (constant && wanted !== "i32" && type !== "f64") return `${wanted}.const ${constant[1]}`;
  if (wanted === "f64") return `${code} f64.convert_${type}_s`;
  if (type === "f64") return `${code} ${wanted}.trunc_sat_f64_s`;
  return `${code} ${wanted === "i64" ? "i64.extend_i32_s" : "i32.wrap_i64"}`;
}

/** A local variable. In a template string it becomes the code that reads it. */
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

  get value(): Expression {
    return { code: this.get, type: this.type as NumberType };
  }

  toString(): string {
    return this.get;
  }
}

export function increase(local: Local, by: string): string {
  return `${local} ${by} ${local.type}.add ${local.set}`;
}

export class FunctionBuilder {
  readonly locals: ValueType[] = [];
  /** How much memory has been reserved. */
  bytes = 0;
  /** The 32-bit numbers that must be put in memory before the function is called. */
  readonly constants: [address: number, values: number[]][] = [];
  /** The predicate of the present instruction, if it has one. */
  predicate: Local | undefined;
  /** While a value is worked out ahead of its use: the flag that a fault sets, in place of giving up at once. */
  deferredFault: Local | undefined;
  /** How many guards have been written. If it has not changed while a term was written, that term cannot fail. */
  guardCount = 0;
  /** Whether the function tells the host of every throw, so that the interpreter can replay the trial. */
  readonly records: boolean;
  private readonly temporaries: Local[] = [];
  private readonly reals = new Map<number, Local>();
  private readonly taken = new Set<Local>();

  constructor(records: boolean) {
    this.records = records;
  }

  local(type: ValueType): Local {
    if (this.locals.length === MOST_LOCALS) throw CANNOT_COMPILE;
    // Locals 0 and 1 are the function's parameters.
    return new Local(type, 1 + this.locals.push(type));
  }

  /** A local that is free again after `endInstruction`. */
  temporary(type: ValueType): Local {
    let local = this.temporaries.find((each) => each.type === type && !this.taken.has(each));
    if (!local) {
      local = this.local(type);
      this.temporaries.push(local);
    }
    this.taken.add(local);
    return local;
  }

  endInstruction(): void {
    this.taken.clear();
  }

  /** The address of so many bytes, with room after them for a vector to run over. */
  reserve(bytes: number): number {
    const address = this.bytes;
    this.bytes += 16 * Math.ceil(bytes / 16) + 32;
    if (this.bytes > MOST_BYTES) throw CANNOT_COMPILE;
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

  /** The code that loads those doubles, which must start the function. */
  loadReals(): string {
    const addressOf = (value: number): number =>
      this.constant([...new Int32Array(Float64Array.of(value).buffer)]);
    return [...this.reals]
      .map(([value, local]) => `i32.const 0 f64.load ${addressOf(value)} ${local.set}`)
      .join(" ");
  }

  /** Code that leaves the trial to the interpreter if `condition` holds. */
  giveUpIf(condition: string): string {
    this.guardCount++;
    return `${condition} ${this.predicate ? `${this.predicate} i32.and` : ""} br_if $interpret`;
  }

  /** The same for a fault in a formula, which is only noted if it is deferred. */
  faultIf(condition: string): string {
    if (!this.deferredFault) return this.giveUpIf(condition);
    this.guardCount++;
    return `${condition} ${this.deferredFault} i32.or ${this.deferredFault.set}`;
  }

  /** One of two values, by a condition that is 1 or 0. V8 makes a branch of `select` on whole numbers, so those are masked. */
  select(type: ValueType, yes: string, no: string, condition: string): string {
    if (type === "f64") return `${yes} ${no} ${condition} select`;
    const other = this.temporary(type);
    const mask = as(type as NumberType, { type: "i32", code: `i32.const 0 ${condition} i32.sub` });
    if (yes === `${type}.const 1` && no === `${type}.const 0`)
      return as(type as NumberType, { type: "i32", code: condition });
    if (no === `${type}.const 0`) return `${yes} ${mask} ${type}.and`;
    return `${yes} ${no} ${other.tee} ${type}.xor ${mask} ${type}.and ${other} ${type}.xor`;
  }

  /** Code that sets a local, if the instruction applies. */
  assign(local: Local, code: string): string {
    const { predicate } = this;
    return `${predicate ? this.select(local.type, code, `${local}`, `${predicate}`) : code} ${local.set}`;
  }

  /** Code that adds to a local, if the instruction applies. */
  increase(local: Local, by: string): string {
    const { predicate } = this;
    const { type } = local;
    return increase(
      local,
      predicate ? this.select(type, by, `${type}.const 0`, `${predicate}`) : by,
    );
  }

  /** If the function `records`: code that hands the host a number which gives the interpreter the same luck. */
  note(uniform: string, condition = "i32.const 1"): string {
    if (!this.records) return "";
    return `${condition} ${this.predicate ?? "i32.const 1"} i32.and if void ${uniform} call ${HOST_NOTE} end`;
  }
}
