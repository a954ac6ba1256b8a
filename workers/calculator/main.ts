// The calculator's Web Worker. Every system's rules are compiled and run here, and none on the page.
import type { ToWorker } from "./messages.js";
import { serve } from "./server.js";

self.onmessage = ({ data }: MessageEvent<ToWorker>) =>
  serve(data, (answer) => self.postMessage(answer));
self.postMessage("ready");
