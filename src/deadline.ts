// A time limit for work on the calling thread, which must not be blocked for long. Slow loops call
// `checkDeadline`, which throws once the time is up. The unfinished work is then discarded, and a
// worker thread does it from the start, so the clock never changes a result.

const TOO_LATE = Symbol("too late");
let deadline = Number.POSITIVE_INFINITY;

export function hasDeadline(): boolean {
  return deadline !== Number.POSITIVE_INFINITY;
}

/** Gives up at once, for work that is known to be too slow for the calling thread. */
export function missDeadline(): never {
  throw TOO_LATE;
}

export function checkDeadline(): void {
  if (hasDeadline() && performance.now() > deadline) missDeadline();
}

/** What `work` gives, or nothing if it took more than `ms` milliseconds. */
export function within<T>(ms: number, work: () => T): T | undefined {
  deadline = performance.now() + ms;
  try {
    return work();
  } catch (error) {
    if (error === TOO_LATE) return undefined;
    throw error;
  } finally {
    deadline = Number.POSITIVE_INFINITY;
  }
}
