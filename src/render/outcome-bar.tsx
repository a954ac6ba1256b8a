import type { JSX } from "preact";
import { type Figure, figureOf } from "../analysis/figures.js";
import type { LegalCell, Quantity } from "../result.js";

const GOOD = ["#1f6fb5", "#6baed6", "#b3d4ea"];
const OTHER = ["#9aa3b0", "#eda73b", "#c9481d", "#6d3f8f", "#3a3f48"];

/** Each outcome's colour, by name: blues for the good ones, then ever graver colours. */
export function outcomeColours(quantities: Quantity[]): Map<string, string> {
  const outcomes = quantities.filter(({ kind }) => kind === "outcome");
  return new Map(
    outcomes.map((quantity) => {
      const good = quantity.tone === "good";
      const place = outcomes.filter(({ tone }) => (tone === "good") === good).indexOf(quantity);
      const palette = good ? GOOD : OTHER;
      return [
        quantity.name,
        quantity.name === "unfunded" ? "#cfcbbf" : palette[place % palette.length],
      ];
    }),
  );
}

/** All of a cell's outcomes as one bar. The numbers stand beside it, so it is hidden from screen readers. */
export function OutcomeBar({
  cell,
  quantities,
}: {
  cell: LegalCell;
  quantities: Quantity[];
}): JSX.Element {
  return (
    <div class="outcome-bar" aria-hidden="true">
      {[...outcomeColours(quantities)].map(([name, colour]) => {
        const { value } = figureOf(cell, { name, kind: "outcome", label: name }) as Figure;
        return (
          <span
            key={name}
            class={value > 1e-4 ? "seen" : undefined}
            style={{ flexGrow: value * 1000, background: colour }}
          />
        );
      })}
    </div>
  );
}
