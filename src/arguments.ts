// Checks on the library's arguments. A JavaScript caller is not bound by the types, so a wrong
// argument is reported as bad input.

import { InputError } from "./errors.js";
import type { Result } from "./result.js";

export function check(valid: boolean, message: string): void {
  if (!valid) throw new InputError(message);
}

export function isObject(given: unknown): boolean {
  return typeof given === "object" && given !== null && !Array.isArray(given);
}

export function isTexts(given: unknown): boolean {
  return Array.isArray(given) && given.every((each) => typeof each === "string");
}

export function checkResult(result: Result): void {
  check(!(result instanceof Promise), "that is a promise of a result: await it first");
  check(
    isObject(result) && Array.isArray(result.cells) && isObject(result.glossary),
    "that is not a result. Give what run or solve gives, or its JSON once parsed",
  );
}
