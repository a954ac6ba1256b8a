import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../errors.js";
import { capitalised } from "../words.js";

/** A way to try what a user entered, and the alert that says why the last try failed, if it did. */
export function useMistake(): [attempt: (action: () => void) => void, alert: JSX.Element | null] {
  const [mistake, setMistake] = useState<string>();
  const attempt = (action: () => void): void => {
    try {
      action();
      setMistake(undefined);
    } catch (error) {
      setMistake(messageOf(error));
    }
  };
  return [
    attempt,
    mistake ? (
      <p class="problem" role="alert">
        {capitalised(mistake)}.
      </p>
    ) : null,
  ];
}
