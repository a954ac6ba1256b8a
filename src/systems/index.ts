import { ceremony } from "./ceremony/index.js";
import { ceremonyUpkeep } from "./ceremony/upkeep.js";
import type { System } from "./definition.js";
import { demon } from "./demon/index.js";
import { demonLearning } from "./demon/learning.js";
import { pool } from "./pool.js";
import { rokugan } from "./rokugan/index.js";
import { rollKeep } from "./roll-keep.js";
import { threeD6 } from "./three-d6.js";
import { trusted } from "./trust.js";

export const builtInSystems: readonly System[] = [
  rokugan,
  demon,
  demonLearning,
  ceremony,
  ceremonyUpkeep,
  rollKeep,
  pool,
  threeD6,
].map(trusted);

export function isBuiltIn(system: System): boolean {
  return builtInSystems.includes(system);
}
