import type { JSX } from "preact";
import { members, type Parameter, type Params, whole } from "../systems/parameters.js";
import { NumberField, Problem } from "./control.js";

interface RosterProps {
  name: string;
  parameter: Parameter;
  /** Every parameter in force. */
  params: Params;
  illegal?: string;
  onValues(values: Params): void;
}

/** A roster as rows, or the button that turns alike helpers into one. */
export function Roster({ name, parameter, params, illegal, onValues }: RosterProps): JSX.Element {
  const { columns = [], replaces: [count, ...traits] = [], unlisted = 0, label, max } = parameter;
  const write = (rows: unknown[][]): void =>
    onValues(
      rows.length > 0
        ? { [name]: rows.map((row) => row.join("/")).join(" ") }
        : { [count]: unlisted },
    );
  const text = params[name];
  if (typeof text !== "string") {
    const size = Math.min(max, Math.max(1, Number(params[count]) - unlisted));
    return (
      <button
        type="button"
        class="plain wide"
        onClick={() => write(Array(size).fill(traits.map((trait) => params[trait])))}
      >
        List the helpers one by one
      </button>
    );
  }

  const rows = members(text);
  const alike = {
    [count]: rows.length + unlisted,
    ...Object.fromEntries(traits.map((trait, i) => [trait, rows[0][i]])),
  };
  return (
    <fieldset
      class="roster"
      id={`set-${name}`}
      tabIndex={-1}
      style={{ "--columns": columns.length }}
    >
      <legend>{label}</legend>
      <div class="member" aria-hidden="true">
        <span />
        {columns.map((column) => (
          <small key={column.label}>{column.label}</small>
        ))}
      </div>
      {rows.map((row, index) => (
        <div class="member" key={index}>
          <span aria-hidden="true">{index + 1}</span>
          {columns.map((column, place) => (
            <NumberField
              key={column.label}
              id={`set-${name}-${index}-${place}`}
              parameter={whole({
                ...column,
                label: `Helper ${index + 1}: ${column.label}`,
                default: row[place],
              })}
              value={row[place]}
              onValue={(value) => write(rows.with(index, row.with(place, value as number)))}
            />
          ))}
          <button
            type="button"
            class="plain"
            aria-label={`Remove helper ${index + 1}`}
            onClick={() => write(rows.toSpliced(index, 1))}
          >
            ✕
          </button>
        </div>
      ))}
      <Problem reason={illegal} />
      <div class="buttons">
        <button
          type="button"
          disabled={rows.length >= max}
          onClick={() => write([...rows, rows[rows.length - 1]])}
        >
          Add a helper
        </button>
        <button type="button" onClick={() => onValues(alike)}>
          All like the first
        </button>
      </div>
    </fieldset>
  );
}
