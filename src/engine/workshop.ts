import { threadCrew } from "#threads";
import { at } from "../errors.js";
import { parseWorkers } from "../scenario/settings.js";
import type { System } from "../systems/definition.js";
import { builtInSystems } from "../systems/index.js";
import type { Crew } from "./crew.js";
import type { Progress, Workshop } from "./dispatcher.js";
import { inlineCrew, withHeadStart } from "./inline-crew.js";

export interface WorkOptions {
  /** Worker threads: as many as the machine has cores, unless given. Results do not depend on it. */
  workers?: number;
  /** Files from which workers can load a system of your own. Without one, it runs on this thread. */
  plugins?: string[];
  /** Workers that you keep across runs, in place of those that a run starts and stops. */
  crew?: Crew;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** Lends `use` a crew that can run `system`, and stops it afterwards. */
export async function withWorkshop<T>(
  system: System,
  { workers, plugins = [], crew: kept, signal, onProgress }: WorkOptions,
  use: (workshop: Workshop) => Promise<T>,
): Promise<T> {
  if (kept) return use({ crew: kept, signal, onProgress });
  if (workers !== undefined) at("workers", () => parseWorkers(String(workers)));
  const builtIn = builtInSystems.includes(system);
  const threads =
    builtIn || plugins.length > 0 ? threadCrew(workers, builtIn ? [] : plugins) : undefined;
  const eager = threads && builtIn && workers === undefined;
  const crew = eager ? withHeadStart(threads, system) : (threads ?? inlineCrew(system));
  try {
    return await use({ crew, signal, onProgress });
  } finally {
    crew.close();
  }
}
