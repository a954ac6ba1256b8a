/** Leaving through `exit` runs the handlers that remove half-written files and clear the progress bar. */
const HANDLERS = {
  SIGHUP: () => process.exit(129),
  SIGINT: () => process.exit(130),
  SIGQUIT: () => process.exit(131),
  SIGTERM: () => process.exit(143),
};

export function handleInterrupts(): void {
  for (const [signal, handler] of Object.entries(HANDLERS)) process.on(signal, handler);
}

/**
 * Runs work that may hold this thread for seconds, and writes nothing. A handler would have to
 * wait for it, so meanwhile Ctrl-C is left to end the process by itself.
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

/** Whether a result is so large that laying it out takes more than a moment. */
export function isLarge({ cells }: { cells: unknown[] }): boolean {
  return cells.length > 2000;
}
