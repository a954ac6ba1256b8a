import { parentPort, workerData } from "node:worker_threads";
import { sharePulse } from "../src/engine/heartbeat.js";
import { type Job, perform, type Reply } from "../src/engine/job.js";
import { builtInSystems } from "../src/systems/index.js";

async function serve(plugins: string[]): Promise<void> {
  const loaded =
    plugins.length > 0 ? await (await import("../src/cli/plugins.js")).loadPlugins(plugins) : [];
  const systems = [...builtInSystems, ...loaded];
  const post = (message: Reply | number): void => parentPort?.postMessage(message);
  parentPort?.on("message", (job: Job) => post(perform(systems, job, post)));
}

sharePulse(workerData.pulse);
void serve(workerData.plugins);
