// The hook through which a card gets its figures from a worker.
import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Fault } from "../../../workers/calculator/messages.js";
import { messageOf } from "../../errors.js";

/** How far a task has got with the present question. */
export interface WorkState<T> {
  /** The latest answer. It is that of an earlier question until a new one arrives. */
  value?: T;
  error?: string;
  /** Where the error lies, if that is in a user's rules. */
  fault?: Fault;
  /** Whether the last answer to this question, or its error, has come. */
  finished: boolean;
  /** Whether more is on its way. */
  busy: boolean;
  /** Whether `value` is still that of an earlier question. */
  stale: boolean;
}

/** Why all work is held back, if it is: the rules are being checked, or they have a mistake or were stopped. */
export const Pause = createContext<"checking" | "halted" | undefined>(undefined);

/** The CSS class for figures that answer an earlier question, or that more trials will replace. */
export function freshnessOf({ finished, stale }: WorkState<unknown>): string {
  if (finished) return "";
  return stale ? "stale" : "provisional";
}

/** Each `object` identifies one asking of a question. */
interface Progress<T> extends Pick<WorkState<T>, "value" | "error" | "fault"> {
  answered?: object;
  ended?: object;
}

/**
 * Runs `task` whenever `key` changes, after `delay` milliseconds, and cancels the run before it. The
 * task may show several answers, each better than the last. While `key` is false, nothing is asked.
 */
export function useWork<T>(
  key: string | false,
  task: (signal: AbortSignal, show: (value: T) => void) => Promise<void>,
  delay = 0,
): WorkState<T> {
  const pause = useContext(Pause);
  // Going back to an earlier key is a new question too, as its work was cancelled or has been replaced.
  const question = useMemo(() => ({}), [key]);
  const [progress, setProgress] = useState<Progress<T>>({});
  const ended = progress.ended === question;
  const finished = ended || key === false;
  useLayoutEffect(() => {
    if (pause || finished) return;
    const controller = new AbortController();
    const { signal } = controller;
    const update: typeof setProgress = (next) => {
      if (!signal.aborted) setProgress(next);
    };
    const start = (): void => {
      task(signal, (value) => update({ value, answered: question })).then(
        () => update(({ value, answered }) => ({ value, answered, ended: question })),
        (error) => update({ error: messageOf(error), fault: error?.fault, ended: question }),
      );
    };
    const timer = delay > 0 ? setTimeout(start, delay) : void start();
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key, pause !== undefined]);
  const { value, error, fault } = progress;
  return {
    value,
    ...(ended && { error, fault }),
    finished,
    busy: !finished && pause !== "halted",
    stale: progress.answered !== question,
  };
}
