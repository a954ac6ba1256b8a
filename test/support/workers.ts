import { threadPool } from "../../src/engine/workers/threads.js";

/**
 * Options for runs that would each start threads of their own and warm them up. The one thread serves
 * every file that this process runs, and ends with it.
 */
export const oneWorker = { pool: threadPool(1) };
