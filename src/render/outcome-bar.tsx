import type { JSX } from "preact";
import type { LegalCell, Quantity } from "../result.js";

const GOOD = ["#1f6fb5", "#6baed6", "#b3d4ea"];
const OTHER = ["#9aa3b0", "#eda73b", "#c9481d", "#6d3f8f", "#3a3f48"];

/** The outcomes, each with its colour: blues for the good ones, then ever graver colours. */
export function colouredOutcomes(quantities: Quantity[]): { quantity: Quantity; colour: string }[] {
  const outcomes = quantities.filter(({ kind }) => kind === "outcome");
  return outcomes.map((quantity) => {
    const good = quantity.tone === "good";
    const place = outcomes.filter(({ tone }) => (tone === "good") === good).indexOf(quantity);
    const palette = good ? GOOD : OTHER;
    return {
      quantity,
      colour: quantity.name === "unfunded" ? "#cfcbbf" : palette[place % palette.length],
    };
  });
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
      {colouredOutcomes(quantities).map(({ quantity, colour }) => {
        const { value } = cell.measures[quantity.name];
        return (
          <span
            key={quantity.name}
            class={value > 1e-4 ? "seen" : undefined}
            style={{ flexGrow: value * 1000, background: colour }}
          />
        );
      })}
    </div>
  );
}
