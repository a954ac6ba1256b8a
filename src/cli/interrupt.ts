// What Ctrl-C and other signals do.
/** The exit status after Ctrl-C. */
export const INTERRUPTED = 130;
/** npm and npx pass on a Ctrl-C that the terminal has already sent, so a second one within this time is ignored. */
const ECHO_MS = 300;

/** Leaving through `exit` runs the handlers that remove half-written files and clear the progress bar. */
const HANDLERS = {
  SIGHUP: () => process.exit(129),
  SIGINT: () => process.exit(INTERRUPTED),
  SIGQUIT: () => process.exit(131),
  SIGTERM: () => process.exit(143),
};

export function handleInterrupts(): void {
  for (const [signal, handler] of Object.entries(HANDLERS)) process.on(signal, handler);
}

/**
 * Runs `work`, which must write no file. If it is `long`, it may hold this thread for seconds. A signal
 * handler could not run until then, so the handlers are taken off and Ctrl-C kills the process at once.
 */
export async function blocking<T>(long: boolean, work: () => Promise<T>): Promise<T> {
  if (!long) return work();
  for (const [signal, handler] of Object.entries(HANDLERS)) process.off(signal, handler);
  try {
    return await work();
  } finally {
    handleInterrupts();
  }
}

/** Runs work during which the first Ctrl-C calls `interrupt`, and only a second ends the process. */
export async function catchingInterrupt<T>(
  interrupt: () => void,
  work: () => Promise<T>,
): Promise<T> {
  let first: number | undefined;
  const handler = (): void => {
    if (first === undefined) {
      first = performance.now();
      interrupt();
    } else if (performance.now() - first > ECHO_MS) HANDLERS.SIGINT();
  };
  process.on("SIGINT", handler).off("SIGINT", HANDLERS.SIGINT);
  try {
    return await work();
  } finally {
    if (first === undefined) process.on("SIGINT", HANDLERS.SIGINT).off("SIGINT", handler);
  }
}

/** Whether a result is so large that laying it out takes more than a moment. */
export function isLarge({ cells }: { cells: unknown[] }): boolean {
  return cells.length > 2000;
}
