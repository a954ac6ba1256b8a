// What "#threads" is in a browser, which has no worker threads and no files.
import type * as inNode from "./threads.js";

export const threadPool: typeof inNode.threadPool = () => undefined;
export const fileOf: typeof inNode.fileOf = async () => undefined;
