import type { threadCrew as inNode } from "./threads.js";

/** What "#threads" is in a browser, which has no worker threads. */
export const threadCrew: typeof inNode = () => undefined;
