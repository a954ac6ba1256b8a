import { Fragment, type JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { allLike, rosterValues } from "../../analysis/advice/moves.js";
import {
  members,
  type Parameter,
  type Params,
  type RosterColumn,
  rosterNumber,
} from "../../systems/parameters.js";
import { percentText } from "../../systems/written.js";
import { Problem } from "../controls/control.js";
import { Stepper } from "../controls/stepper.js";

/** A phone has room for so many numbers in a row. With more, each has a line of its own. */
const MOST_ACROSS = 2;

interface RosterProps {
  name: string;
  parameter: Parameter;
  /** Every parameter in force. */
  params: Params;
  illegal?: string;
  /** `ownUndoStep` is for a change that discards values: it is not merged with the one before. */
  onValues(values: Params, ownUndoStep?: boolean): void;
}

function Trait(props: {
  id: string;
  column: RosterColumn;
  number: number;
  onNumber(number: number): void;
}): JSX.Element {
  const { id, column, number, onNumber } = props;
  const { kind = "whole", choices, label, min } = column;
  if (kind !== "switch" && !choices) {
    const parameter = { ...column, kind, default: number };
    return (
      <Stepper
        id={id}
        parameter={parameter}
        value={number}
        onValue={(value) => onNumber(value as number)}
      />
    );
  }
  return (
    <select
      id={id}
      aria-label={label}
      onChange={({ currentTarget }) => onNumber(min + currentTarget.selectedIndex)}
    >
      {(choices ? Object.values(choices) : ["no", "yes"]).map((words, index) => (
        <option key={words} selected={min + index === number}>
          {words}
        </option>
      ))}
    </select>
  );
}

/**
 * A roster lists the helpers one by one, with a row of numbers for each. The button above it
 * switches between that and helpers who are all alike.
 */
export function Roster({ name, parameter, params, illegal, onValues }: RosterProps): JSX.Element {
  const { columns = [], replaces: [count, ...traits] = [], unlisted = 0, label, max } = parameter;
  const isStacked = columns.length > MOST_ACROSS;
  const text = params[name];
  const rows = typeof text === "string" ? members(text) : [];
  const holder = useRef<HTMLFieldSetElement>(null);
  // Each helper keeps one Preact key as others are removed, so that a message stays on the right
  // row.
  const { current: keys } = useRef({ ofRows: [] as number[], next: 0 });
  while (keys.ofRows.length < rows.length) keys.ofRows.push(keys.next++);

  const write = (next: number[][], ownUndoStep?: boolean): void =>
    onValues(rosterValues(name, parameter, next, rows[0]), ownUndoStep);
  // A roster cannot be empty. If the user asks to list no helpers, only this flag records it.
  const [listingNone, setListingNone] = useState(false);
  const alike = traits.map((trait, place) => rosterNumber(columns[place], params[trait]));
  const startListing = (): void => {
    const size = Math.min(max, Number(params[count]) - unlisted);
    setListingNone(size < 1);
    if (size > 0) write(Array(size).fill(alike), true);
  };
  const remove = (index: number): void => {
    const buttons = [...(holder.current?.querySelectorAll<HTMLElement>(".remove, .wide") ?? [])];
    // The focus goes to the next row's Remove button, or else to the button before. `buttons[0]` is
    // the one above the rows.
    (buttons[index + 2] ?? buttons[index]).focus({ preventScroll: true });
    keys.ofRows.splice(index, 1);
    write(rows.toSpliced(index, 1), true);
  };
  return (
    <fieldset
      ref={holder}
      class={isStacked ? "roster stacked" : "roster"}
      id={`set-${name}`}
      aria-label={label}
      tabIndex={-1}
      style={{ "--columns": columns.length }}
    >
      <button
        type="button"
        class="plain wide"
        onClick={() =>
          rows[0] ? onValues(allLike(parameter, rows[0], rows.length), true) : startListing()
        }
      >
        {rows[0] ? "All like the first" : "List the helpers one by one"}
      </button>
      {listingNone && params[count] === unlisted && (
        <div class="buttons">
          <button type="button" onClick={() => write([alike])}>
            Add a helper
          </button>
          <p class="small">There are none yet.</p>
        </div>
      )}
      {rows[0] && (
        <>
          <div class="member" aria-hidden="true">
            <span />
            {columns.map((column) => (
              <small key={column.label}>Helper's {column.label}</small>
            ))}
          </div>
          {rows.map((row, index) => (
            <div class="member" key={keys.ofRows[index]}>
              <span aria-hidden="true">{index + 1}</span>
              {columns.map((column, place) => (
                <Fragment key={column.label}>
                  {isStacked && (
                    <small class="trait" aria-hidden="true">
                      {column.label}
                    </small>
                  )}
                  <Trait
                    id={`set-${name}-${index}-${place}`}
                    column={{ ...column, label: `Helper ${index + 1}: ${column.label}` }}
                    number={row[place]}
                    onNumber={(number) => write(rows.with(index, row.with(place, number)))}
                  />
                </Fragment>
              ))}
              <button
                type="button"
                class="plain remove"
                data-once
                aria-label={`Remove helper ${index + 1}`}
                onClick={() => remove(index)}
              >
                ✕
              </button>
              {row.length > columns.length && (
                <small class="own">
                  Own {parameter.ownChance}: {percentText(row[columns.length])}
                </small>
              )}
            </div>
          ))}
          <div class="buttons">
            <button
              type="button"
              aria-disabled={rows.length >= max}
              onClick={() => rows.length < max && write([...rows, rows[rows.length - 1]])}
            >
              Add a helper
            </button>
          </div>
          <Problem reason={illegal} />
        </>
      )}
    </fieldset>
  );
}
