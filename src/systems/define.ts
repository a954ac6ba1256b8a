// The two ways in which a plug-in makes a system: from its own definition, or by amending another.
import { checkDefinition, checkedRules } from "./check.js";
import type { Definition, Definitions, State, System, ValuesOf } from "./definition.js";
import type { Game } from "./game.js";

/** A system that also remembers its own types, so that `amend` can check against them. */
export type TypedSystem<P extends Definitions, Rules> = System & { parameters: P; rules: Rules };

/** Checks a definition and makes it a system that every command can run. */
export function defineSystem<
  P extends Definitions,
  Outcome extends string,
  Rules = object,
  Derived = object,
  S extends State = Record<string, never>,
  Event extends string = never,
  Tally extends string = never,
>(definition: Definition<P, Rules, Derived, S, Outcome, Event, Tally>): TypedSystem<P, Rules> {
  const system = definition as unknown as TypedSystem<P, Rules>;
  checkDefinition(system);
  // A plug-in that spreads a built-in system copies this, but its own turns may keep other states.
  delete system.states;
  // These are promises about these very rules, so `amend` and `{ ...system }` must not copy them.
  for (const promise of ["signatures", "deepest"] as const)
    if (system[promise]) Object.defineProperty(system, promise, { enumerable: false });
  return system;
}

/** A system's rules, as they look once it has the further parameters `Extra`. */
type Amended<Rules, Extra extends Definitions> = {
  [Name in keyof Rules]?: Rules[Name] extends (p: infer P, ...rest: infer Rest) => infer Answer
    ? (p: P & ValuesOf<Extra>, ...rest: Rest) => Answer
    : never;
};

/** A new system that is `base` with some of its named rules replaced. */
export function amend<
  P extends Definitions,
  Rules,
  Extra extends Definitions = Record<never, never>,
>(
  base: TypedSystem<P, Rules>,
  changes: Pick<System, "name" | "title" | "summary"> & {
    /** Further parameters, or new defaults and ranges for the base's own. */
    parameters?: Extra;
    rules?: Amended<NoInfer<Rules>, NoInfer<Extra>>;
  },
): TypedSystem<P & Extra, Rules> {
  const system = {
    ...base,
    ...changes,
    parameters: { ...base.parameters, ...changes.parameters },
    rules: { ...(base.rules as object), ...checkedRules(base, changes.rules) },
  } as TypedSystem<P & Extra, Rules>;
  checkDefinition(system, base);
  delete system.states;
  const origin = base.origin as { game?: Game; files: unknown[] } | undefined;
  if (!origin?.game || origin.files.length > 0) return system;
  // Files and formulas can still change a game's text, with these functions in it.
  const { name, title, summary, parameters } = system;
  const rules = { ...origin.game.rules, ...checkedRules(base, changes.rules) };
  const game = { ...origin.game, name, title, summary, parameters, rules };
  return Object.defineProperties(system, {
    origin: { value: { ...origin, heading: { name, title }, game } },
    namedRules: { value: base.namedRules },
    steps: { value: base.steps },
  });
}
