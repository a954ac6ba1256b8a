import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { cellName, dimensionsOf, isChance, quantitiesNamed } from "../analysis/grid.js";
import { meanLabel } from "../analysis/rounding.js";
import { methodOf } from "../render/captions.js";
import { heatmap } from "../render/charts/heatmap.js";
import { Chip, ColourKey } from "../render/charts/key.js";
import { valuePaint } from "../render/charts/paint.js";
import { toSpreadsheetCsv } from "../render/csv.js";
import type { Result } from "../result.js";
import type { Axis } from "../scenario/layers.js";
import { Download } from "./download.js";
import { type Standing, withValues } from "./situation.js";
import type { Change } from "./use-link.js";

const ARROWS: Record<string, [rows: number, columns: number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [1, 0],
  ArrowDown: [-1, 0],
};

export interface Drawn {
  result: Result;
  axes: [y: Axis, x: Axis];
}

export function Chart({
  result,
  axes,
  measure,
  standing,
  change,
}: Drawn & { measure: string; standing: Standing; change: Change }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const [quantity] = quantitiesNamed(result, [measure]);
  const [row, column] = axes.map(({ name, values }) => values.indexOf(standing.params[name]));
  const [y, x] = dimensionsOf(result);
  const marked = row < 0 || column < 0 ? undefined : row * y.stride + column;
  const paint = useMemo(() => valuePaint(result, quantity), [result, measure]);
  const label = `${meanLabel(quantity)} over ${y.label} and ${x.label}`;
  const svg = useMemo(
    () => heatmap({ document, paint, offset: 0, id: "surface", label }, x, y, marked),
    [paint, marked],
  );
  useLayoutEffect(() => holder.current?.replaceChildren(svg), [svg]);

  const move = (...to: number[]): void => {
    const values = axes.map(({ name, values: all }, index) => [name, all[to[index]]]);
    if (values.every(([, value]) => value !== undefined))
      change((link) => withValues(link, Object.fromEntries(values)));
  };
  const kinds = new Set(result.cells.map((_, index) => paint.swatch(index).kind));
  return (
    <>
      <div
        ref={holder}
        class="surface"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys move the marked cell.
        tabIndex={0}
        aria-label={`${label}. The arrow keys move the situation.${marked === undefined ? "" : ` Now at ${cellName([y, x], marked)}.`}`}
        onClick={({ target }) => {
          const cell = (target as Element).closest("[data-cell]")?.getAttribute("data-cell");
          if (cell) move(Math.floor(Number(cell) / y.stride), Number(cell) % y.stride);
        }}
        onKeyDown={(event) => {
          const step = ARROWS[event.key];
          if (!step) return;
          event.preventDefault();
          move(row + (y.numbers ? step[0] : -step[0]), column + step[1]);
        }}
      />
      <div class="key">
        {paint.legend && <ColourKey {...paint.legend} />}
        {kinds.has("illegal") && <Chip look="illegal" text="not allowed" />}
        {kinds.has("unfunded") && <Chip look="unfunded" text="unfunded" />}
      </div>
      <p class="small">
        {paint.flat && `This is flat, at ${paint.flat}. `}
        {isChance(quantity) && "In per cent. "}Tap a cell to go there. {methodOf(result)}.
      </p>
      <div class="buttons">
        <Download
          label="Save CSV"
          name={`${result.system}.csv`}
          type="text/csv"
          text={() => toSpreadsheetCsv(result)}
        />
        <Download
          label="Save SVG"
          name={`${result.system}-${measure}.svg`}
          type="image/svg+xml"
          text={() => standalone(svg, label)}
        />
      </div>
    </>
  );
}

/** The chart as a file of its own, which needs a title and a background. */
function standalone(svg: SVGElement, title: string): string {
  const copy = svg.cloneNode(true) as SVGElement;
  copy.prepend(
    Object.assign(document.createElementNS("http://www.w3.org/2000/svg", "title"), {
      textContent: title,
    }),
  );
  copy.style.background = "#fff";
  return new XMLSerializer().serializeToString(copy);
}
