import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { messageOf } from "../errors.js";

export interface Work<T> {
  /** The latest answer. It may be that of an earlier question until a new one arrives. */
  value?: T;
  error?: string;
  busy: boolean;
  /** Whether `value` is still that of an earlier question. */
  stale: boolean;
}

/** The class that shows figures to be those of an earlier question, or not yet final. */
export function lookOf({ busy, stale }: Work<unknown>): string {
  if (!busy) return "";
  return stale ? "stale" : "provisional";
}

/** Runs `task` whenever `key` changes, cancelling the run before it. The task may show several answers. */
export function useWork<T>(
  key: string,
  task: (signal: AbortSignal, show: (value: T) => void) => Promise<void>,
  delay = 0,
): Work<T> {
  // Going back to an earlier key is a new question too, as its work was cancelled or has been replaced.
  const question = useMemo(() => ({}), [key]);
  const [work, setWork] = useState<{
    value?: T;
    error?: string;
    answered?: object;
    finished?: object;
  }>({});
  useLayoutEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const start = (): void => {
      task(signal, (value) => signal.aborted || setWork({ value, answered: question })).then(
        () => signal.aborted || setWork((shown) => ({ ...shown, finished: question })),
        (error) => signal.aborted || setWork({ error: messageOf(error), finished: question }),
      );
    };
    const timer = delay > 0 ? setTimeout(start, delay) : void start();
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key]);
  return { ...work, busy: work.finished !== question, stale: work.answered !== question };
}
