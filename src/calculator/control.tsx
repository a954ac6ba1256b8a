import type { JSX } from "preact";
import { InputError } from "../errors.js";
import { stepped } from "../scenario/numbers.js";
import { parseValues } from "../scenario/values.js";
import { shifted, written } from "../scenario/written.js";
import type { Parameter, Value } from "../systems/parameters.js";
import { capitalised } from "../words.js";
import { Stepper } from "./stepper.js";
import { useMistake } from "./use-mistake.js";

export interface ControlProps {
  id: string;
  parameter: Parameter;
  value: Value;
  /** Where stepping starts while the parameter is not set. */
  start?: number;
  /** Whether it has been moved from its default. */
  given?: boolean;
  illegal?: string;
  idle?: string;
  onValue(value: Value): void;
}

/** What was typed into a field. A chance's field shows per cent, so a bare number there is per cent too. */
function typedValue(parameter: Parameter, typed: string): Value {
  if (typed.trim() === "") return parameter.default;
  const text =
    parameter.kind === "chance" && /^[\d.,\s]+$/.test(typed) ? `${typed.trim()}%` : typed;
  const values = parseValues(parameter, text);
  if (values.length > 1)
    throw new InputError("type one value here. The surface shows many at once");
  return values[0];
}

/** A numeric parameter's stepper, and what was wrong with the last thing typed into it. */
export function NumberField({
  id,
  parameter,
  value,
  start,
  illegal,
  onValue,
}: ControlProps): JSX.Element {
  const [attempt, mistake] = useMistake();
  const { label, min, max, kind } = parameter;
  const inUnits = (number: number): number => (kind === "chance" ? shifted(number, 2) : number);
  return (
    <>
      <Stepper
        id={id}
        label={label}
        text={String(written(parameter, value))}
        value={value === null ? undefined : inUnits(value as number)}
        min={inUnits(min)}
        max={inUnits(max)}
        invalid={illegal !== undefined}
        describedBy={`${id}-about`}
        onStep={(way) =>
          attempt(() =>
            onValue(value === null ? (start ?? min) : stepped(parameter, value as number, way)),
          )
        }
        onText={(typed) => attempt(() => onValue(typedValue(parameter, typed)))}
      />
      {mistake}
    </>
  );
}

function Field(props: ControlProps): JSX.Element {
  const { id, parameter, value, illegal, onValue } = props;
  const common = { id, "aria-describedby": `${id}-about`, "aria-invalid": illegal !== undefined };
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
  if (!parameter.choices) return <NumberField {...props} />;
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

/** One row of the form. */
export function Control(props: ControlProps): JSX.Element {
  const { id, parameter, given, illegal, idle, onValue } = props;
  const { label, help, basis } = parameter;
  return (
    <div class={idle ? "control idle" : "control"}>
      <div class="naming">
        <label for={id}>{label}</label>
        {basis && <span class={`basis ${basis}`}>{basis}</span>}
        <small id={`${id}-about`}>{idle ? `No effect: ${idle}` : help && capitalised(help)}</small>
        {given && !parameter.primary && (
          <button
            type="button"
            class="plain"
            aria-label={`Reset ${label}`}
            onClick={() => onValue(parameter.default)}
          >
            Reset
          </button>
        )}
      </div>
      <Field {...props} />
      <Problem reason={illegal} />
    </div>
  );
}
