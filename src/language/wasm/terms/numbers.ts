// The code for arithmetic. It must give the very numbers that run/arithmetic.ts does, where sums come out
// as on paper. Whole numbers, halves, quarters and eighths are exact, and skip those corrections.
import { ANY, type Bounds, sizeWithin } from "../../compile/analyses/bounds.js";
import type { Need } from "../../compile/program.js";
import { DENOMINATORS, MOST_ROUNDING, ROUNDING, SUM_ERROR } from "../../run/arithmetic.js";
import type { Comparison } from "../../syntax/tree.js";
import {
  as,
  CANNOT_COMPILE,
  type Expression,
  type FunctionBuilder,
  type Local,
  type NumberType,
  typeOf,
  widest,
} from "../code/function-builder.js";

/** An expression, and the values that it can have. */
export interface Bounded extends Expression {
  bounds: Bounds;
}

/** A little over half of the 15-digit limit. A trial with a result past it is left to the interpreter, which applies the limit itself. */
const SAFE_SIZE = 2 ** 49;

const SIGNS = { "=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge" };

export function comparison(sign: Comparison, type: NumberType): string {
  return `${type}.${SIGNS[sign]}${type === "f64" || sign === "=" || sign === "!=" ? "" : "_s"}`;
}

const OPPOSITES = { eq: "ne", ne: "eq", lt_s: "ge_s", ge_s: "lt_s", gt_s: "le_s", le_s: "gt_s" };

/**
 * Code for the opposite of a condition. If it ends in an integer comparison, that is just flipped.
 */
export function negated(code: string): string {
  const [, last] = /i(?:32|64)\.(\w+)$/.exec(code.slice(-12)) ?? [];
  const opposite = OPPOSITES[last as keyof typeof OPPOSITES];
  return opposite ? code.slice(0, -last.length) + opposite : `${code} i32.const 1 i32.xor`;
}

export class Numbers {
  private readonly fn: FunctionBuilder;

  /**
   * Whether every finite bound is within `SAFE_SIZE`, so that only an unbounded value can come near
   * the limit.
   */
  private readonly finiteBoundsAreSafe: boolean;

  /** `all` are the bounds of every term in the program. */
  constructor(fn: FunctionBuilder, all: Bounds[]) {
    this.fn = fn;
    const isSafe = (end: number): boolean =>
      Math.abs(end) < SAFE_SIZE || Math.abs(end) === Infinity;
    this.finiteBoundsAreSafe = all.every(({ least, most }) => isSafe(least) && isSafe(most));
  }

  /** Puts values in temporary locals, so that they can be read more than once. */
  private held(type: NumberType, ...values: Expression[]): [setup: string, ...Local[]] {
    const locals = values.map(() => this.fn.temporary(type));
    return [values.map((value, i) => `${as(type, value)} ${locals[i].set}`).join(" "), ...locals];
  }

  /** `isNear` of run/arithmetic.ts: whether two numbers differ only by rounding error. */
  private near(a: Local, b: Local, scale: string): string {
    return `${a} ${b} f64.sub f64.abs ${scale} ${this.fn.real(ROUNDING)} f64.mul ${this.fn.real(MOST_ROUNDING)} f64.min f64.le`;
  }

  /** `tidy` of run/arithmetic.ts. A value that is nearly but not quite whole is rare, so one quick test guards the rest. */
  private tidy(code: string): string {
    const [value, whole, gap] = [0, 1, 2].map(() => this.fn.temporary("f64"));
    const scale = `${value} f64.abs`;
    return `${code} ${value.tee} ${value} f64.nearest ${whole.tee} f64.sub f64.abs ${gap.tee}
      ${gap} ${scale} ${this.fn.real(2 * ROUNDING)} f64.mul f64.sub f64.mul f64.const 0 f64.lt
      if void ${this.near(value, whole, scale)} if void ${whole} ${value.set} end end ${value}`;
  }

  /** `summed` of run/arithmetic.ts. For all but large numbers, one try with the finest of `DENOMINATORS` does the work of its loop. */
  private summed(op: string, left: Expression, right: Expression): string {
    const [setup, a, b] = this.held("f64", left, right);
    const [scale, value, candidate] = [0, 1, 2].map(() => this.fn.temporary("f64"));
    const error = `${scale} ${this.fn.real(SUM_ERROR)} f64.mul`;
    const tryParts = (parts: number): string =>
      `${value} ${this.fn.real(parts)} f64.mul f64.const 0.5 f64.add f64.floor ${this.fn.real(parts)} f64.div
      ${candidate.tee} ${value} f64.sub f64.abs ${error} f64.le br_if $found`;
    const finest = DENOMINATORS[DENOMINATORS.length - 1];
    // While the error is under half of 1 / `finest`, rounding to that denominator gives the same
    // number as any coarser one that fits.
    const isSmall = `${scale} ${this.fn.real(0.4 / SUM_ERROR / finest)} f64.lt`;
    const whole = `${value} f64.nearest ${candidate.set} ${this.near(value, candidate, `${scale}`)} br_if $found`;
    const inEighths = `${value} f64.const 8 f64.mul ${a.tee} ${a} f64.floor f64.eq`;
    const finely = `${value} ${this.fn.real(finest)} f64.mul ${a.tee} f64.nearest ${candidate.tee} ${a} f64.sub f64.abs
      ${scale} ${this.fn.real(1.25 * SUM_ERROR * finest)} f64.mul f64.gt br_if $as-it-is
      ${candidate} ${this.fn.real(finest)} f64.div ${candidate.tee} ${value} f64.sub f64.abs ${error} f64.le br_if $found`;
    // The value is either so near a whole number that `finest` rounds to it, or too far to be taken
    // for one.
    const isClear = `${value} ${value} f64.nearest f64.sub f64.abs ${b.tee} ${error} f64.const 0.5 f64.mul f64.sub
      ${b} ${scale} ${this.fn.real(2 * ROUNDING)} f64.mul f64.sub f64.mul f64.const 0 f64.ge`;
    return `${setup} ${a} f64.abs ${b} f64.abs f64.add ${scale.set} ${a} ${b} f64.${op} ${value.set}
      block $found block $as-it-is
        ${isSmall} if void ${isClear} if void ${finely} br $as-it-is end end
        ${whole} ${inEighths} br_if $as-it-is ${DENOMINATORS.map(tryParts).join(" ")}
      end ${value} ${candidate.set} end ${candidate}`;
  }

  /** Fails if a value may have more than 15 digits. */
  private checked(value: Expression, bounds: Bounds): Expression {
    if (sizeWithin(bounds)) return value;
    const { type } = value;
    const local = this.fn.temporary(type);
    const large =
      type === "f64"
        ? `${local} f64.abs ${this.fn.real(SAFE_SIZE)} f64.gt`
        : `${local} i64.const 14 i64.shl i64.const 14 i64.shr_s ${local} i64.ne`;
    return { type, code: `${value.code} ${local.tee} ${this.fn.faultIf(large)}` };
  }

  arithmetic(op: "+" | "-" | "*" | "/", a: Bounded, b: Bounded, bounds: Bounds): Expression {
    const name = { "+": "add", "-": "sub", "*": "mul", "/": "div" }[op];
    const whole = a.bounds.whole && b.bounds.whole;
    let type = widest(a.type, b.type, typeOf(bounds));
    if (op === "*" && !sizeWithin(bounds)) type = "f64";
    let divisor = as(type, b);
    if (op === "/" && b.bounds.least <= 0 && b.bounds.most >= 0) {
      const local = this.fn.temporary(type);
      divisor += ` ${local.tee} ${this.fn.faultIf(`${local} f64.const 0 f64.eq`)}`;
    }
    const isExact = whole || bounds.denominator < Infinity;
    if (!isExact && (op === "+" || op === "-"))
      return this.checked({ type, code: this.summed(name, a, b) }, bounds);
    const code = `${as(type, a)} ${divisor} ${type}.${name}`;
    // A trial may run only so many instructions, which are too few to get from `SAFE_SIZE` to the
    // limit by adding 1,000 at a time. So such sums need no check.
    const isSmallStep =
      type === "i64" && op !== "*" && [a, b].some((part) => sizeWithin(part.bounds, 1000));
    if (isSmallStep && this.finiteBoundsAreSafe) return { type, code };
    // A quotient of whole numbers is not nearly whole unless both are large.
    const plain =
      isExact && (op !== "/" || sizeWithin(b.bounds, 9999) || sizeWithin(a.bounds, 1e12));
    return this.checked({ type, code: plain ? code : this.tidy(code) }, bounds);
  }

  /** `floor(a / by)` for whole numbers, where that needs no floating point. */
  quotient(a: Bounded, by: number): Expression | undefined {
    const { type, code, bounds } = a;
    if (!bounds.whole || !Number.isInteger(by) || by < 1 || by > 9999) return undefined;
    if ((by & (by - 1)) === 0)
      return { type, code: `${code} ${type}.const ${Math.log2(by)} ${type}.shr_s` };
    // Division rounds toward 0, so a number that may be negative is first raised by a multiple of `by`.
    const below = Math.max(0, Math.ceil(-bounds.least / by));
    if (below * by >= 2 ** 30) return undefined;
    return {
      type,
      code: `${code} ${type}.const ${below * by} ${type}.add ${type}.const ${by} ${type}.div_u ${type}.const ${below} ${type}.sub`,
    };
  }

  remainder(a: Bounded, b: Bounded): Expression {
    const { fn } = this;
    const type = widest(a.type, b.type);
    const [setup, value, by] = this.held(type, a, b);
    const divisor = /^\w+\.const [1-9]\d*$/.test(b.code) ? as(type, b) : `${by}`;
    const canBeZero = b.bounds.least <= 0 && b.bounds.most >= 0;
    const zero = `${by} ${type}.const 0 ${type}.eq`;
    const checked = `${setup} ${canBeZero ? fn.faultIf(zero) : ""}`;
    if (type === "f64") {
      // Between whole numbers this is exact only while they are small.
      const large = sizeWithin(a.bounds, 1e12)
        ? ""
        : fn.giveUpIf(`${value} f64.abs f64.const 1e12 f64.gt`);
      const taken = this.tidy(`${by} ${this.tidy(`${value} ${by} f64.div`)} f64.floor f64.mul`);
      return {
        type,
        code: `${checked} ${large} ${this.summed("sub", value.value, { type, code: taken })}`,
      };
    }
    // Under a false predicate the divisor may be anything, and 0 would trap.
    const safe =
      divisor === `${by}` ? `${by} ${as(type, { type: "i32", code: zero })} ${type}.or` : divisor;
    if (a.bounds.least >= 0 && b.bounds.least >= 0)
      return { type, code: `${checked} ${value} ${safe} ${type}.rem_u` };
    const wrong = `${value} ${by} ${type}.xor ${type}.const 0 ${type}.lt_s ${value} ${type}.eqz i32.eqz i32.and`;
    return {
      type,
      code: `${checked} ${value} ${safe} ${type}.rem_s ${value.tee}
        ${fn.select(type, `${by}`, `${type}.const 0`, wrong)} ${type}.add`,
    };
  }

  /** `known` is the exponent, if it is a plain number. */
  power(a: Bounded, b: Bounded, bounds: Bounds, known?: number): Expression {
    const { fn } = this;
    if (known && known <= 8 && bounds.whole && sizeWithin(bounds)) {
      const type = widest(a.type, typeOf(bounds));
      const [setup, base] = this.held(type, a);
      return { type, code: `${setup} ${base} ${`${base} ${type}.mul `.repeat(known - 1)}` };
    }
    const [setup, square, exponent] = this.held("f64", a, b);
    if (known === 0.5) {
      const negative = fn.faultIf(`${square} f64.const 0 f64.lt`);
      return { type: "f64", code: `${setup} ${negative} ${this.tidy(`${square} f64.sqrt`)}` };
    }
    // WebAssembly has no other roots.
    if (known !== undefined && !b.bounds.whole) throw CANNOT_COMPILE;
    const root = b.bounds.whole ? "" : fn.giveUpIf(`${exponent} ${exponent} f64.floor f64.ne`);
    const [result, left] = [fn.temporary("f64"), fn.temporary("i64")];
    const code = `${setup} ${root} f64.const 1 ${result.set} ${exponent} f64.abs i64.trunc_sat_f64_s ${left.set}
      loop $square
        ${result} ${square} f64.mul ${result} ${left} i32.wrap_i64 i32.const 1 i32.and select ${result.set}
        ${square} ${square} f64.mul ${square.set}
        ${left} i64.const 1 i64.shr_u ${left.tee} i64.eqz i32.eqz br_if $square
      end
      ${this.tidy(`f64.const 1 ${result} f64.div ${result} ${exponent} f64.const 0 f64.lt select`)}`;
    return this.checked({ type: "f64", code }, b.bounds.least < 0 ? ANY : bounds);
  }

  compare(sign: Comparison, left: Expression, right: Expression): string {
    const type = widest(left.type, right.type);
    if (type !== "f64") return `${as(type, left)} ${as(type, right)} ${comparison(sign, type)}`;
    const [setup, a, b] = this.held(type, left, right);
    const equal = this.near(a, b, `${a} f64.abs`);
    if (sign === "=" || sign === "!=") return `${setup} ${equal} ${sign === "=" ? "" : "i32.eqz"}`;
    return `${setup} ${a} ${b} ${comparison(sign, type)} ${equal} ${sign.length > 1 ? "i32.or" : "i32.eqz i32.and"}`;
  }

  extreme(op: "min" | "max", left: Expression, right: Expression): Expression {
    const type = widest(left.type, right.type);
    const [setup, a, b] = this.held(type, left, right);
    // Such numbers are too small for their difference to overflow, so its sign can mask it.
    if (type !== "f64") {
      const below = this.fn.temporary(type);
      const shortfall = `${a} ${b} ${type}.sub ${below.tee} ${below} ${type}.const ${type === "i32" ? 31 : 63} ${type}.shr_s ${type}.and`;
      return {
        type,
        code: `${setup} ${op === "min" ? `${b} ${shortfall} ${type}.add` : `${a} ${shortfall} ${type}.sub`}`,
      };
    }
    const first = `${a} ${b} ${comparison(op === "min" ? "<" : ">", type)}`;
    return { type, code: `${setup} ${this.fn.select(type, `${a}`, `${b}`, first)}` };
  }

  abs(value: Expression): Expression {
    const { type } = value;
    const [setup, a] = this.held(type, value);
    const { code } = this.extreme("max", a.value, {
      type,
      code: `${type}.const 0 ${a} ${type}.sub`,
    });
    return { type, code: `${setup} ${code}` };
  }

  rounded(op: "floor" | "ceil" | "round", value: Expression): Expression {
    if (value.type !== "f64") return value;
    if (op !== "round") return { type: "f64", code: `${value.code} f64.${op}` };
    const [setup, a] = this.held("f64", value);
    return {
      type: "f64",
      code: `${setup} ${this.tidy(`${a} f64.abs f64.const 0.5 f64.add`)} f64.floor ${a} f64.copysign`,
    };
  }

  /** Fails unless a value is whole, and within what is needed. */
  whole(value: Bounded, { least, most }: Need): Expression {
    const { type, bounds } = value;
    const local = this.fn.temporary(type);
    const faults = [
      !bounds.whole && `${local} ${local} f64.floor f64.ne`,
      bounds.least < least && `${local} ${type}.const ${least} ${comparison("<", type)}`,
      bounds.most > most && `${local} ${type}.const ${most} ${comparison(">", type)}`,
    ];
    const guards = faults.map((fault) => (fault ? this.fn.faultIf(fault) : ""));
    return faults.some(Boolean)
      ? { type, code: `${value.code} ${local.tee} ${guards.join(" ")}` }
      : value;
  }
}
