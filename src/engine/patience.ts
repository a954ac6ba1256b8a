/**
 * Work on the calling thread must not block it for long, and one chunk can take any time at all.
 * So the engines look at the clock as they go, and the work is dropped whole if it runs late. A
 * worker then does it from the start: the clock decides who rolls, never what is rolled.
 */

const OUT_OF_PATIENCE = Symbol("out of patience");
let deadline = Number.POSITIVE_INFINITY;

/** It rises while the engines are at work. A worker shares it, to show that it is not stuck in a plug-in's loop. */
let pulse: Int32Array = new Int32Array(1);

export function sharePulse(shared: Int32Array): void {
  pulse = shared;
}

export function checkPatience(): void {
  pulse[0]++;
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

/** Lets other events in, such as Ctrl-C or a tap. */
export function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
