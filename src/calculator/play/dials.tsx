// The controls with which a player says how the game stands at a choice. Each is a "dial": one
// thing that the rules remember, offering only the values that can arise with the dials above it.
import type { JSX } from "preact";
import { ABSENT, type Dial, isPasses } from "../../analysis/interactive/choice-table.js";
import { capitalised, nameInWords } from "../../words.js";
import { StepButton } from "../controls/stepper.js";

interface DialProps {
  dial: Dial;
  /** What the player last set it to. */
  wanted?: string;
  onSet(values: Record<string, string>): void;
}

/** A field that is named by a formula keeps its spelling. */
function labelOf(field: string): string {
  if (/[(.]/.test(field)) return field;
  return field.includes('"') ? capitalised(field) : nameInWords(field);
}

/** What the player has set shows at once, before the worker has answered. */
function shownValue({ dial: { values, value }, wanted }: DialProps): string {
  return wanted !== undefined && values.includes(wanted) ? wanted : value;
}

function Values(props: DialProps & { id?: string; label?: string }): JSX.Element {
  const { dial, id, label, onSet } = props;
  return (
    <select
      id={id}
      aria-label={label}
      value={shownValue(props)}
      onChange={({ currentTarget }) => onSet({ [dial.key]: currentTarget.value })}
    >
      {dial.values.map((value) => (
        <option key={value} value={value}>
          {value}
        </option>
      ))}
    </select>
  );
}

function Field(props: DialProps & { id: string; label: string }): JSX.Element {
  const { dial, id, label, onSet } = props;
  const { key, values } = dial;
  const value = shownValue(props);
  if (values.every((each) => each === "yes" || each === "no"))
    return (
      <input
        id={id}
        type="checkbox"
        role="switch"
        aria-checked={value === "yes"}
        checked={value === "yes"}
        disabled={values.length === 1}
        onChange={({ currentTarget }) => onSet({ [key]: currentTarget.checked ? "yes" : "no" })}
      />
    );
  if (values.some((each) => each !== ABSENT && Number.isNaN(Number(each))))
    return <Values {...props} label={undefined} />;
  const button = (direction: number, word: string, sign: string): JSX.Element => {
    const next = values[values.indexOf(value) + direction];
    return (
      <StepButton
        label={`${word}: ${label}`}
        sign={sign}
        atLimit={next === undefined}
        onStep={() => next === undefined || onSet({ [key]: next })}
      />
    );
  };
  return (
    <div class="stepper">
      {button(-1, "Less", "−")}
      <Values {...props} label={undefined} />
      {button(1, "More", "+")}
    </div>
  );
}

/** How things stand: a row for each field. A roll of many dice has a list for each die. */
export function Dials({
  dials,
  wanted,
  settled,
  onSet,
}: Pick<DialProps, "onSet"> & {
  dials: Dial[];
  wanted: Record<string, string>;
  /** Whether the dials are the answer to what is wanted. */
  settled: boolean;
}): JSX.Element {
  const rows = dials.filter(({ die }) => !die);
  const wantedOf = ({ key }: Dial): string | undefined =>
    Object.hasOwn(wanted, key) ? wanted[key] : undefined;
  return (
    <>
      {rows.map((dial, row) => {
        const [id, label] = [`now-${row}`, labelOf(dial.field)];
        if (dial.die === undefined) {
          const set = wantedOf(dial);
          const moved = settled && set !== undefined && set !== dial.value;
          return (
            <div key={dial.key} class="control">
              <div class="naming">
                <label for={id}>{label}</label>
                {isPasses(dial.field) && <small>After this one</small>}
                {moved && <small class="funding">Cannot be {set} here</small>}
              </div>
              <Field dial={dial} wanted={set} id={id} label={label} onSet={onSet} />
            </div>
          );
        }
        const dice = dials.filter(
          ({ field, values }) => field === dial.field && values.some((each) => each !== ABSENT),
        );
        return (
          <fieldset key={dial.key} class="hand">
            <legend>
              {label} <small>highest first</small>
            </legend>
            {dice.map((die, at) => (
              <Values
                key={die.key}
                dial={die}
                wanted={wantedOf(die)}
                label={`${label}: die ${at + 1}`}
                onSet={onSet}
              />
            ))}
          </fieldset>
        );
      })}
    </>
  );
}
