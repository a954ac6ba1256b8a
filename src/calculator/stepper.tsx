import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** Milliseconds before a held button starts to repeat, and between repeats. */
const HOLD = 450;
const REPEAT = 70;

function StepButton({
  label,
  sign,
  spent,
  onStep,
}: {
  label: string;
  sign: string;
  spent: boolean;
  onStep(): void;
}): JSX.Element {
  const hold = useRef({ timer: 0, repeated: false, onStep });
  hold.current.onStep = onStep;
  const release = (): void => clearTimeout(hold.current.timer);
  const repeat = (): void => {
    hold.current.repeated = true;
    hold.current.onStep();
    hold.current.timer = window.setTimeout(repeat, REPEAT);
  };
  useEffect(() => release, []);
  return (
    <button
      type="button"
      aria-label={label}
      aria-disabled={spent}
      tabIndex={-1}
      onPointerDown={() => {
        hold.current.repeated = false;
        hold.current.timer = window.setTimeout(repeat, HOLD);
      }}
      onPointerUp={release}
      onPointerLeave={release}
      onPointerCancel={release}
      onContextMenu={(event) => event.preventDefault()}
      onClick={() => {
        if (!hold.current.repeated) onStep();
        hold.current.repeated = false;
      }}
    >
      {sign}
    </button>
  );
}

export interface StepperProps {
  id: string;
  label: string;
  text: string;
  /** The number that `text` stands for, and its limits, in the units shown. */
  value: number | undefined;
  min: number;
  max: number;
  invalid?: boolean;
  describedBy?: string;
  onStep(way: number): void;
  onText(text: string): void;
}

/** A number with − and + beside it. By keyboard it is one stop, moved with the arrow keys. */
export function Stepper({
  id,
  label,
  text,
  value,
  min,
  max,
  invalid,
  describedBy,
  onStep,
  onText,
}: StepperProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  // The field is not controlled: an answer that arrives while someone types must not undo their typing.
  useEffect(() => {
    if (field.current) field.current.value = text;
  }, [text]);
  return (
    <div class="stepper">
      <StepButton
        label={`Less: ${label}`}
        sign="−"
        spent={value !== undefined && value <= min}
        onStep={() => onStep(-1)}
      />
      <input
        ref={field}
        id={id}
        type="text"
        role="spinbutton"
        inputMode={min < 0 ? "text" : "decimal"}
        autoComplete="off"
        class={text.length > 5 ? "long" : undefined}
        aria-label={label}
        aria-valuenow={value}
        aria-valuetext={text}
        aria-valuemin={min}
        aria-valuemax={max}
        aria-invalid={invalid}
        aria-describedby={describedBy}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onChange={({ currentTarget }) => {
          const typed = currentTarget.value;
          currentTarget.value = text;
          onText(typed);
        }}
        onKeyDown={(event) => {
          const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
          if (!way) return;
          event.preventDefault();
          onStep(way);
        }}
      />
      <StepButton
        label={`More: ${label}`}
        sign="+"
        spent={value !== undefined && value >= max}
        onStep={() => onStep(1)}
      />
    </div>
  );
}
