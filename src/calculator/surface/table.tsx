import type { JSX } from "preact";
import { cellName } from "../../analysis/figures/grid.js";
import { inkOn } from "../../render/charts/colour.js";
import { numberOf } from "../../render/charts/paint.js";
import { Chip, ColourKey } from "../../render/formats/html/key.js";
import { widestOf } from "../../render/text-width.js";
import type { Params } from "../../systems/parameters.js";
import { cellAt, type SurfaceView } from "./view.js";

const ARROWS: Record<string, [up: number, right: number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [1, 0],
  ArrowDown: [-1, 0],
};

interface TableProps {
  surface: SurfaceView;
  /** The present situation, whose cell is marked. */
  params: Params;
  /** What follows its caption. */
  hint: string;
  onGo(values: Params): void;
  onStep(rows: number, columns: number): void;
}

/** A surface as a table to tap, not a drawing: its labels wrap and keep their size on a phone, and its cells stay put. */
export function SurfaceTable({ surface, params, hint, onGo, onStep }: TableProps): JSX.Element {
  const { axes, x, y, paint, label, caption, blanks } = surface;
  const marked = cellAt(surface, params);
  const rows = y.numbers ? [...y.labels.keys()].reverse() : [...y.labels.keys()];
  const widest = Math.max(paint.numbers.widest, x.numbers ? widestOf(x.labels) : 0);
  const valuesAt = (cell: number): Params => {
    const places = [Math.floor(cell / y.stride), cell % y.stride].slice(-axes.length);
    return Object.fromEntries(axes.map(({ name, values }, at) => [name, values[places[at]]]));
  };
  const cellOf = (cell: number): JSX.Element => {
    const swatch = paint.swatch(cell);
    const { kind, colour, reason, sampled } = swatch;
    return (
      <td
        data-cell={cell}
        class={cell === marked ? `${kind} marked` : kind}
        title={surface.failures.get(cell) ?? reason}
        style={colour ? { background: colour, color: inkOn(colour) } : {}}
      >
        {paint.mixed && sampled ? <i>{numberOf(swatch)}</i> : numberOf(swatch)}
      </td>
    );
  };
  return (
    <>
      <div
        class="surface figure"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys move the marked cell.
        tabIndex={0}
        aria-label={`${label}. The arrow keys move the situation.${marked === undefined ? "" : ` Now at ${cellName([y, x].slice(-axes.length), marked)}.`}`}
        onClick={({ target }) => {
          const cell = (target as Element).closest("[data-cell]")?.getAttribute("data-cell");
          if (cell) onGo(valuesAt(Number(cell)));
        }}
        onKeyDown={(event) => {
          const step = ARROWS[event.key];
          if (!step) return;
          event.preventDefault();
          onStep(y.numbers ? step[0] : -step[0], step[1]);
        }}
      >
        <p class="axis">{y.label}</p>
        <table
          style={{
            "--cells": `${x.labels.length * (widest + 6)}px`,
            "--labels": `${y.numbers || !y.label ? widestOf(y.labels) : 56}px`,
          }}
        >
          <tbody>
            {rows.map((row) => (
              <tr key={row}>
                {y.label ? <th scope="row">{y.labels[row]}</th> : <td class="none" />}
                {x.labels.map((_, column) => cellOf(row * y.stride + column))}
              </tr>
            ))}
            <tr>
              <td />
              {x.labels.map((text, column) => (
                <th key={column} scope="col">
                  {text}
                </th>
              ))}
            </tr>
          </tbody>
        </table>
        <p class="axis across">{x.label}</p>
      </div>
      <div class="key">
        {paint.legend && <ColourKey {...paint.legend} />}
        {blanks.map(([kind, words]) => (
          <Chip key={kind} look={kind} text={words} />
        ))}
      </div>
      <p class="small">
        {caption} {hint}
      </p>
    </>
  );
}
