// Compiles the rules that a job names. A text goes the same way as a rule file given to the
// command.
import { builtInSystems } from "../../src/language/built-in.js";
import { recent } from "../../src/recent.js";
import { emptyDraft } from "../../src/scenario/draft.js";
import { findSystem } from "../../src/scenario/parse/lookup.js";
import { subjectOf } from "../../src/scenario/subject.js";
import type { System } from "../../src/systems/definition.js";

/** The last two texts that were compiled, which are the link's and the pin's. */
const compiled = new Map<string, System>();

/** A built-in system by its name, or that of a text. */
export function systemOf({ system: name, text }: { system: string; text?: string }): System {
  if (text === undefined) return findSystem(builtInSystems, name);
  const file = `${name}.rules`;
  const draft = { system: { name, typed: file }, rules: { name, typed: text, file } };
  const compile = (): System => subjectOf({ ...emptyDraft(), ...draft }, builtInSystems).system;
  return recent(compiled, 2, `${name} ${text}`, compile);
}
