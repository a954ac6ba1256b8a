// Copies, checks, hashes and compares states. A state is a flat object of numbers, booleans, strings and lists of numbers.
import { RunError } from "../../errors.js";
import type { State } from "../../systems/definition.js";

/** Field by field: spread copies of copies each get a new hidden class, which slows every turn. */
export function copyState(state: State): State {
  const copy: State = {};
  for (const field in state) {
    const value = state[field];
    copy[field] = Array.isArray(value) ? value.slice() : value;
  }
  return copy;
}

/** How many numbers are in a state's lists. */
export function lengthOf(state: State): number {
  let length = 0;
  for (const field in state) {
    const value = state[field];
    if (typeof value === "object") length += value.length;
  }
  return length;
}

function isNumber(value: unknown): boolean {
  return typeof value === "number" && !Number.isNaN(value);
}

/** Refuses a state that could not be copied and compared, or that holds NaN. */
export function checkState(state: State): void {
  if (typeof state !== "object" || state === null || Array.isArray(state)) {
    throw new RunError("start() must return an object with named fields, such as { power: 0 }");
  }
  for (const field in state) {
    const value = state[field];
    if (isNumber(value) || typeof value === "boolean" || typeof value === "string") continue;
    // `findIndex` also visits the holes of a list, where `every` does not.
    if (Array.isArray(value) && value.findIndex((each) => !isNumber(each)) < 0) continue;
    throw new RunError(
      Number.isNaN(value)
        ? `state.${field} is NaN, which is not a number. Does start() give it a value?`
        : `state.${field} must be a number, a boolean, a string or a list of numbers`,
    );
  }
}

const FRACTION = new Float64Array(1);
const FRACTION_BITS = new Int32Array(FRACTION.buffer);

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1) + 1;
  return mixed ^ (mixed >>> 15);
}

function mixNumber(hash: number, value: number): number {
  if (value === (value | 0)) return mix(hash, value);
  FRACTION[0] = value;
  return mix(mix(hash, FRACTION_BITS[0]), FRACTION_BITS[1]);
}

export function hashState(state: State): number {
  let hash = 1;
  for (const field in state) {
    const value = state[field];
    if (typeof value === "number") hash = mixNumber(hash, value);
    else if (typeof value === "boolean") hash = mix(hash, value ? 1 : 2);
    else if (typeof value === "string")
      for (let i = 0; i < value.length; i++) hash = mix(hash, value.charCodeAt(i));
    else for (let i = 0; i < value.length; i++) hash = mixNumber(hash, value[i]);
  }
  return hash >> 2;
}

export function sameState(left: State, right: State): boolean {
  let fields = 0;
  for (const field in left) {
    const a = left[field];
    const b = right[field];
    fields++;
    if (a === b) continue;
    if (typeof a !== "object" || typeof b !== "object" || a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  }
  for (const _ in right) fields--;
  return fields === 0;
}
