/** Something that the user gave cannot be used. The command exits with 2. */
export class InputError extends Error {
  override name = "InputError";
  /** The parameter at fault, when there is one. */
  readonly parameter: string | undefined;
  /** The flag, or the file and line, that its message starts with, if it has been given one. */
  declare readonly place?: string;

  /**
   * `instanceof` goes by the name, as the command, the worker and the library are separate bundles,
   * each with its own copy of this class.
   */
  static override [Symbol.hasInstance](error: unknown): boolean {
    return error instanceof Error && error.name === "InputError";
  }

  constructor(message: string, parameter?: string) {
    super(message);
    this.parameter = parameter;
  }
}

/** A roll uses a name, held in `parameter`, that was given no value. */
export class MissingValue extends InputError {
  readonly missing = true;

  static override [Symbol.hasInstance](error: unknown): boolean {
    return error instanceof InputError && "missing" in error;
  }
}

/** A run that could not be finished. The command exits with 1. */
export class RunError extends Error {
  override name = "RunError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An input error with `place` before its message. Any other error is returned as it is. */
export function withPlace(place: string | undefined, error: unknown): unknown {
  if (!place || !(error instanceof InputError)) return error;
  return Object.assign(new InputError(`${place}: ${error.message}`), error, { place });
}

/** An input error about `place`: a flag, or a file and line. */
export function errorAt(place: string | undefined, problem: string): unknown {
  return withPlace(place, new InputError(problem));
}

/** Runs `read`, and puts `place` before any input error that it throws. */
export function at<T>(place: string | undefined, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw withPlace(place, error);
  }
}
