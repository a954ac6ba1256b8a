import { type Job, perform } from "../src/engine/workers/job.js";
import { builtInSystems } from "../src/systems/index.js";

self.onmessage = ({ data }: MessageEvent<Job>) => self.postMessage(perform(builtInSystems, data));
