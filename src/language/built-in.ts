// The built-in games as systems, each compiled from its own rule text.
import * as games from "../games/index.js";
import type { System } from "../systems/definition.js";
import { systemOfGame } from "./systems/game/system.js";

export const rokugan = systemOfGame(games.rokugan);
export const demon = systemOfGame(games.demon);
export const demonLearning = systemOfGame(games.demonLearning);
export const ceremony = systemOfGame(games.ceremony);
export const ceremonyUpkeep = systemOfGame(games.ceremonyUpkeep);
export const rollKeep = systemOfGame(games.rollKeep);
export const pool = systemOfGame(games.pool);
export const threeD6 = systemOfGame(games.threeD6);

export const builtInSystems: readonly System[] = [
  rokugan,
  demon,
  demonLearning,
  ceremony,
  ceremonyUpkeep,
  rollKeep,
  pool,
  threeD6,
];

export function isBuiltIn(system: System): boolean {
  return builtInSystems.includes(system);
}
