// The language of formulas and rule files is loaded only for a question that may need it. That keeps
// the command quick to start, and the calculator small.
import { InputError } from "../errors.js";

type Language = typeof import("../language/index.js") & typeof import("../generated/examples.js");

let loaded: Language | undefined;

/** Lets `buildScenario` read formulas and rule files from here on. */
export async function loadLanguage(): Promise<void> {
  loaded ??= {
    ...(await import("../language/index.js")),
    ...(await import("../generated/examples.js")),
  };
}

export function hasLanguage(): boolean {
  return loaded !== undefined;
}

export function language(): Language {
  if (loaded) return loaded;
  throw new InputError("formulas and rule files cannot be used here");
}
