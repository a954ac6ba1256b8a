import type { JSX } from "preact";
import type { Value } from "../../systems/parameters.js";
import { capitalised } from "../../words.js";
import { Stepper, type StepperProps } from "./stepper.js";

export interface ControlProps extends Pick<StepperProps, "id" | "parameter" | "value" | "implied"> {
  /** Whether it has been moved from its default. */
  given?: boolean;
  /** Why the rules forbid its value, if they do. */
  illegal?: string;
  /** Why it has no effect in this situation, if it has none. */
  idle?: string;
  /** How it could pay for a ritual that is unfunded. */
  funding?: string;
  /** `ownUndoStep` keeps the change from being merged with the one before. */
  onValue(value: Value, ownUndoStep?: boolean): void;
}

function Field(props: ControlProps): JSX.Element {
  const { id, parameter, value, illegal, funding, onValue } = props;
  const invalid = illegal !== undefined || funding !== undefined;
  const common = { id, "aria-describedby": `${id}-about`, "aria-invalid": invalid };
  if (parameter.kind === "switch") {
    return (
      <input
        {...common}
        type="checkbox"
        role="switch"
        aria-checked={value === true}
        checked={value === true}
        onChange={({ currentTarget }) => onValue(currentTarget.checked)}
      />
    );
  }
  if (!parameter.choices)
    return <Stepper {...props} invalid={invalid} describedBy={`${id}-about`} />;
  return (
    <select
      {...common}
      value={String(value)}
      onChange={({ currentTarget }) => onValue(currentTarget.value)}
    >
      {Object.entries(parameter.choices).map(([name, words]) => (
        <option key={name} value={name}>
          {words}
        </option>
      ))}
    </select>
  );
}

export function Problem({ reason }: { reason?: string }): JSX.Element | null {
  return reason ? (
    <p class="problem" role="alert">
      Not allowed: {reason}.
    </p>
  ) : null;
}

/** One row of the form: a parameter's label, help, field and any problem. */
export function Control(props: ControlProps): JSX.Element {
  const { id, parameter, given, illegal, idle, funding, onValue } = props;
  const { label, help, basis, primary, unset } = parameter;
  const shortcut = (words: string, name: string, value: Value): JSX.Element => (
    <button type="button" class="plain" aria-label={name} onClick={() => onValue(value, true)}>
      {words}
    </button>
  );
  return (
    <div class={idle ? "control idle" : "control"}>
      <div class="naming">
        <label for={id}>{label}</label>
        {basis && <span class={`basis ${basis}`}>{basis}</span>}
        <small id={`${id}-about`} class={funding ? "funding" : undefined}>
          {funding ?? (idle ? `No effect: ${idle}` : help && capitalised(help))}
        </small>
        {given && !primary && shortcut("Reset", `Reset ${label}`, parameter.default)}
        {/* A keypad has no letters to type the word with. */}
        {unset &&
          parameter.default !== null &&
          props.value !== null &&
          shortcut(capitalised(unset), `${label}: ${unset}`, null)}
      </div>
      <Field {...props} />
      <Problem reason={illegal} />
    </div>
  );
}
