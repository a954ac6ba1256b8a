/** Something that the user gave cannot be used. The command exits with 2. */
export class InputError extends Error {
  override name = "InputError";
  /** The parameter at fault, when there is one. */
  readonly parameter: string | undefined;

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

/** Runs `read`, and puts `place` (a flag, or a file and line) before any input error. */
export function at<T>(place: string | undefined, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!place || !(error instanceof InputError)) throw error;
    throw Object.assign(new InputError(`${place}: ${error.message}`), error);
  }
}
