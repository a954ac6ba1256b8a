// Errors lose their class and fields between threads, so they cross as plain data.
import { InputError, messageOf, RunError } from "../../errors.js";
import { type Mistake, mistakeIn } from "../../language/source.js";

/** An error as plain data. */
export interface Failure {
  /** Its message. */
  error: string;
  /** Whether it is an `InputError`. */
  input: boolean;
  mistake?: Mistake;
  /** Whether a trial passed the limit on its length. */
  tooLong?: boolean;
}

export function isTooLong(error: unknown): boolean {
  return (
    error instanceof Error && (Reflect.get(error, "tooLong") === true || isTooLong(error.cause))
  );
}

export function failureOf(error: unknown): Failure {
  const input = error instanceof InputError;
  return { error: messageOf(error), input, mistake: mistakeIn(error), tooLong: isTooLong(error) };
}

export function errorOf({ error, input, mistake, tooLong }: Failure): Error {
  return Object.assign(new (input ? InputError : RunError)(error), mistake, tooLong && { tooLong });
}
