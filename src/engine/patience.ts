/**
 * Work on the calling thread must not block it for long, and one chunk can take any time at all.
 * So the engines look at the clock as they go, and the work is dropped whole if it runs late. A
 * worker then does it from the start: the clock decides who rolls, never what is rolled.
 */

const OUT_OF_PATIENCE = Symbol("out of patience");
let deadline = Number.POSITIVE_INFINITY;

export function checkPatience(): void {
  if (deadline !== Number.POSITIVE_INFINITY && performance.now() > deadline) throw OUT_OF_PATIENCE;
}

/** What `work` gives, or nothing if it took more than `ms` milliseconds. */
export function within<T>(ms: number, work: () => T): T | undefined {
  deadline = performance.now() + ms;
  try {
    return work();
  } catch (error) {
    if (error === OUT_OF_PATIENCE) return undefined;
    throw error;
  } finally {
    deadline = Number.POSITIVE_INFINITY;
  }
}
