// A built-in game as a system. Its text is compiled when it is first played, so a question pays only for its own game.
import { defineSystem, type TypedSystem } from "../../../systems/define.js";
import type { Definitions, System } from "../../../systems/definition.js";
import type { Game } from "../../../systems/game.js";
import { trusted } from "../../../systems/trust.js";
import { type Scopes, scopesOf } from "../file/scopes.js";
import { type RuleSet, systemOfText } from "../rule-set.js";
import { deriveOf } from "./changes.js";
import { functionsOf } from "./rule-functions.js";
import { described, fileOfGame } from "./text.js";

export function systemOfGame<P extends Definitions, Rules>(
  typed: Game<P, Rules>,
): TypedSystem<P, Rules> {
  const game = typed as Game;
  const { files, limits, values, circle, endEvents, ...description } = game;
  const origin: RuleSet = { game, files: [], heading: { name: game.name, title: game.title } };
  let scopes: Scopes | undefined;
  const rules = functionsOf(game, () => {
    scopes ??= scopesOf(origin);
    return scopes;
  });
  let known: System | undefined;
  const compiled = (): System => {
    known ??= systemOfText(origin, {}, rules);
    return known;
  };
  const system = defineSystem({
    ...description,
    rules,
    derive: deriveOf(game),
    start: (p) => compiled().start?.(p) ?? {},
    turn: (p, trial, state) => compiled().turn(p, trial, state),
  } as System);
  Object.defineProperties(system, {
    origin: { value: origin },
    namedRules: { get: () => described(fileOfGame(game).defines) },
    steps: { get: () => described(fileOfGame(game).steps) },
    states: { get: () => compiled().states, enumerable: true },
    ...(endEvents && { endMeasures: { get: () => compiled().endMeasures, enumerable: true } }),
  });
  return trusted(system) as TypedSystem<P, Rules>;
}
