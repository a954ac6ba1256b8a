// Loads plug-ins: JavaScript or TypeScript files that export systems.
import { access } from "node:fs/promises";
import { resolve } from "node:path";
import { createJiti } from "jiti";
import { LOADED_FROM } from "../engine/workers/threads.js";
import { InputError, messageOf } from "../errors.js";
import * as library from "../index.js";
import { checkDefinition } from "../systems/check.js";
import type { System } from "../systems/definition.js";

async function exportOf(path: string): Promise<unknown> {
  // A plug-in gets this very library, wherever its file is and whatever is installed there.
  // With interopDefault, every access to it would pass through a proxy, and slow the turns.
  const jiti = createJiti(import.meta.url, {
    interopDefault: false,
    fsCache: false,
    virtualModules: { "ritual-odds": library },
  });
  try {
    await access(path);
    return (await jiti.import<{ default?: unknown }>(resolve(path))).default;
  } catch (error) {
    throw new InputError(`the plug-in ${path} could not be loaded: ${messageOf(error)}`);
  }
}

/** The systems that these files export by default: one each, or a list. */
export async function loadPlugins(paths: string[]): Promise<System[]> {
  const systems: System[] = [];
  for (const path of paths) {
    for (const system of [await exportOf(path)].flat() as System[]) {
      if (typeof system !== "object" || system === null) {
        throw new InputError(
          `the plug-in ${path} must end with "export default defineSystem({ ... })"`,
        );
      }
      checkDefinition(system);
      if ([...library.builtInSystems, ...systems].some(({ name }) => name === system.name)) {
        throw new InputError(
          `the plug-in ${path} needs another name: there is already a ${system.name}`,
        );
      }
      systems.push(
        Object.defineProperty(system, LOADED_FROM, { value: resolve(path), configurable: true }),
      );
    }
  }
  return systems;
}
