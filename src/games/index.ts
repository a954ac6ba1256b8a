import type { Game } from "../systems/game.js";
import { ceremony } from "./ceremony/index.js";
import { threeD6 } from "./ceremony/three-d6.js";
import { ceremonyUpkeep } from "./ceremony/upkeep.js";
import { demon } from "./demon/index.js";
import { demonLearning } from "./demon/learning.js";
import { pool } from "./demon/pool.js";
import { rokugan } from "./rokugan/index.js";
import { rollKeep } from "./rokugan/roll-keep.js";

export { ceremony, ceremonyUpkeep, demon, demonLearning, pool, rokugan, rollKeep, threeD6 };

/** The descriptions of the built-in games. `language/built-in.ts` has them as systems, which can be played. */
export const games: readonly Game[] = [
  rokugan,
  demon,
  demonLearning,
  ceremony,
  ceremonyUpkeep,
  rollKeep,
  pool,
  threeD6,
];
