import { useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "../errors.js";

export interface Work<T> {
  /** The latest answer. It may be that of an earlier question until a new one arrives. */
  value?: T;
  error?: string;
  busy: boolean;
  /** Whether `value` is still that of an earlier question. */
  stale: boolean;
}

/** Runs `task` whenever `key` changes, cancelling the run before it. The task may show several answers. */
export function useWork<T>(
  key: string,
  task: (signal: AbortSignal, show: (value: T) => void) => Promise<void>,
  delay = 0,
): Work<T> {
  const [work, setWork] = useState<{
    value?: T;
    error?: string;
    answered?: string;
    finished?: string;
  }>({});
  useLayoutEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const start = (): void => {
      task(signal, (value) => signal.aborted || setWork({ value, answered: key })).then(
        () => signal.aborted || setWork((shown) => ({ ...shown, finished: key })),
        (error) => signal.aborted || setWork({ error: messageOf(error), finished: key }),
      );
    };
    const timer = delay > 0 ? setTimeout(start, delay) : void start();
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key]);
  return { ...work, busy: work.finished !== key, stale: work.answered !== key };
}
