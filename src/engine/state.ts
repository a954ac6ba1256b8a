import { RunError } from "../errors.js";
import type { State } from "../systems/definition.js";

/** Field by field: spread copies of copies each get a new hidden class, which slows every turn. */
export function copyState(state: State): State {
  const copy: State = {};
  for (const field in state) {
    const value = state[field];
    copy[field] = typeof value === "object" ? value.slice() : value;
  }
  return copy;
}

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** Equal states hash alike. This is also where a state of the wrong shape is caught. */
export function hashState(state: State): number {
  let hash = 1;
  for (const field in state) {
    const value = state[field];
    if (typeof value === "number") hash = mix(hash, value * 16);
    else if (typeof value === "boolean") hash = mix(hash, value ? 1 : 2);
    else if (typeof value === "string") {
      for (let i = 0; i < value.length; i++) hash = mix(hash, value.charCodeAt(i));
    } else if (Array.isArray(value) && (value.length === 0 || typeof value[0] === "number")) {
      for (let i = 0; i < value.length; i++) hash = mix(hash, value[i] + 1);
    } else {
      throw new RunError(
        `state.${field} must be a number, a boolean, a string or a list of numbers`,
      );
    }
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
