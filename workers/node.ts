import { parentPort, workerData } from "node:worker_threads";
import { type Job, perform } from "../src/engine/job.js";
import { sharePulse } from "../src/engine/patience.js";
import { builtInSystems } from "../src/systems/index.js";

async function serve(plugins: string[]): Promise<void> {
  const loaded =
    plugins.length > 0 ? await (await import("../src/cli/plugins.js")).loadPlugins(plugins) : [];
  const systems = [...builtInSystems, ...loaded];
  parentPort?.on("message", (job: Job) => parentPort?.postMessage(perform(systems, job)));
}

sharePulse(workerData.pulse);
void serve(workerData.plugins);
