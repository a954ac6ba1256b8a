import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { stepped } from "../../scenario/parse/numbers.js";
import type { Parameter, Value } from "../../systems/parameters.js";
import { shifted, worded, written } from "../../systems/written.js";
import { typedValue } from "./keypad.js";
import { useTyping } from "./use-typing.js";

/** Milliseconds before a held button starts to repeat, and between repeats. */
const HOLD = 450;
const REPEAT = 70;

/** A − or + button, which repeats while it is held. */
export function StepButton({
  label,
  sign,
  atLimit,
  onStep,
}: {
  label: string;
  sign: string;
  atLimit: boolean;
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
  useEffect(() => {
    addEventListener("blur", release);
    return () => {
      release();
      removeEventListener("blur", release);
    };
  }, []);
  return (
    <button
      type="button"
      aria-label={label}
      aria-disabled={atLimit}
      tabIndex={-1}
      onPointerDown={({ button }) => {
        // A second finger takes over the one timer.
        release();
        hold.current.repeated = false;
        if (button === 0) hold.current.timer = window.setTimeout(repeat, HOLD);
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
  parameter: Parameter;
  value: Value;
  /** The number that the rules use while the parameter is unset. */
  implied?: number;
  invalid?: boolean;
  describedBy?: string;
  onValue(value: Value): void;
}

/**
 * A number field with − and + buttons, and below it why the last thing typed was refused. For the
 * keyboard it is one tab stop, and the arrow keys step it.
 */
export function Stepper(props: StepperProps): JSX.Element {
  const { id, parameter, value, implied, invalid, describedBy, onValue } = props;
  const { label, kind, min, max } = parameter;
  const plain = written(parameter, value);
  const text = kind === "chance" ? worded(parameter, plain) : String(plain);
  // An emptied field keeps its value, unless its default is to be unset.
  const entered = (typed?: string): Value => {
    if (typed?.trim()) return typedValue(parameter, typed);
    return typed !== undefined && parameter.default === null ? null : value;
  };
  const typing = useTyping(label, text, (typed) => onValue(entered(typed)));
  const step = (direction: number): void =>
    typing.end((typed) => {
      const from = (entered(typed) ?? implied) as number | undefined;
      onValue(
        from === undefined ? (parameter.default ?? min) : stepped(parameter, from, direction),
      );
    });
  const [now, least, most] = [value as number | null, min, max].map((number) =>
    number === null ? undefined : shifted(number, kind === "chance" ? 2 : 0),
  );
  const marked = invalid || typing.errorMessage !== null;
  return (
    <>
      <div class={`stepper${marked ? " invalid" : ""}${typing.pending ? " pending" : ""}`}>
        <StepButton
          label={`Less: ${label}`}
          sign="−"
          atLimit={value === min}
          onStep={() => step(-1)}
        />
        <input
          {...typing.input}
          id={id}
          type="text"
          role="spinbutton"
          inputMode={min < 0 ? "text" : "decimal"}
          enterKeyHint="done"
          autoComplete="off"
          class={text.length > 5 ? "long" : undefined}
          aria-label={label}
          aria-valuenow={now}
          aria-valuetext={text}
          aria-valuemin={least}
          aria-valuemax={most}
          aria-invalid={invalid}
          aria-describedby={describedBy}
          onFocus={({ currentTarget }) => currentTarget.select()}
          onKeyDown={(event) => {
            const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
            if (!direction) return typing.input.onKeyDown(event);
            event.preventDefault();
            step(direction);
          }}
        />
        <StepButton
          label={`More: ${label}`}
          sign="+"
          atLimit={value === max}
          onStep={() => step(1)}
        />
      </div>
      {typing.errorMessage}
    </>
  );
}
