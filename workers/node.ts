// The entry point of a worker thread in Node: finds the system of each job, and performs the job.

import { parentPort, workerData } from "node:worker_threads";
import { sharePulse } from "../src/engine/heartbeat.js";
import { type Job, perform, type Reply, type SystemSource } from "../src/engine/workers/job.js";
import { builtInSystems } from "../src/language/built-in.js";
import { rebuild } from "../src/language/index.js";
import type { System } from "../src/systems/definition.js";

const loaded = new Map<string, System[]>();

async function systemsIn(file: string): Promise<System[]> {
  const systems =
    loaded.get(file) ?? (await (await import("../src/cli/plugins.js")).loadPlugins([file]));
  loaded.set(file, systems);
  return systems;
}

/** The systems that a job may name. A `recipe` says how to compile one from its rule text. */
async function systemsFor({ file, recipe }: SystemSource): Promise<readonly System[]> {
  const systems = file ? await systemsIn(file) : builtInSystems;
  return recipe ? [rebuild(recipe, systems)] : systems;
}

function post(message: Reply | number): void {
  parentPort?.postMessage(message);
}

sharePulse(workerData.pulse);
// Replies must keep the order of the jobs, even while a plug-in is being loaded.
let queue = Promise.resolve();
parentPort?.on("message", (job: Job) => {
  queue = queue.then(async () => post(perform(await systemsFor(job.system), job, post)));
});
