import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../errors.js";
import { capitalised } from "../../words.js";

export interface Typing {
  /** For the text field. */
  input: {
    value: string;
    onInput(event: { currentTarget: HTMLInputElement }): void;
    onBlur(): void;
    onKeyDown(event: KeyboardEvent): void;
  };
  /** Whether the field shows something that is not yet in force. */
  pending: boolean;
  /** Ends the typing, and gives what was typed, if anything, to `use`. If that throws, the field says why. */
  end(use: (typed?: string) => void): void;
  /** A paragraph on why the last entry was refused, if it was. */
  errorMessage: JSX.Element | null;
}

/**
 * The state of a text field that shows `text`, except while someone is typing in it. Enter, or
 * leaving the field, gives what was typed to `accept`, which may throw to refuse it. Escape drops
 * it. With `keepsRefused`, refused text stays in the field to be corrected.
 */
export function useTyping(
  label: string,
  text: string,
  accept: (typed: string) => void,
  keepsRefused = false,
): Typing {
  const [shown, setShown] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  // Events can come faster than renders, and what was typed must be taken only once.
  const typed = useRef<string | undefined>(undefined);
  const setTyped = (next?: string): void => {
    typed.current = next;
    setShown(next);
  };
  const end: Typing["end"] = (use) => {
    const entered = typed.current;
    setTyped();
    try {
      use(entered);
      setRefusal(undefined);
    } catch (error) {
      setRefusal(messageOf(error));
      if (keepsRefused) setTyped(entered);
    }
  };
  const enter = (): void => {
    if (typed.current !== undefined) end((entered) => accept(entered as string));
  };
  // A new value clears the typing and its message. So does removing the field, as Chrome then sends
  // a last blur.
  useLayoutEffect(
    () => () => {
      setTyped();
      setRefusal(undefined);
    },
    [text],
  );
  return {
    input: {
      value: shown ?? text,
      onInput: ({ currentTarget }) => setTyped(currentTarget.value),
      onBlur: enter,
      onKeyDown({ key }) {
        if (key === "Enter") enter();
        if (key === "Escape") end(() => {});
      },
    },
    pending: shown !== undefined && shown !== text,
    end,
    errorMessage: refusal ? (
      <p class="problem" role="alert">
        {capitalised(refusal).replace(/\.$/, "")}. {label} is still {text || "empty"}.
      </p>
    ) : null,
  };
}

/** Typing that goes on within so many milliseconds is one edit, for Undo. */
const BURST = 500;
let last = { field: "", time: 0, count: 0 };

/**
 * The Undo group for a keystroke in a field. A new group starts after a pause, or with
 * `startsStep`.
 */
export function typingGroup(field: string, startsStep = false): string {
  const time = performance.now();
  const same = !startsStep && field === last.field && time - last.time < BURST;
  last = { field, time, count: last.count + Number(!same) };
  return `typing ${last.count}`;
}
