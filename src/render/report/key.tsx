import type { JSX } from "preact";
import { cellsPerVariant, type Result } from "../../result.js";
import { SERIES } from "../charts/curves.js";
import { Chip, ColourKey } from "../charts/key.js";
import type { Paint, Swatch } from "../charts/paint.js";
import type { View } from "./view.js";

const CHIPS: Partial<Record<Swatch["kind"], string>> = {
  illegal: "the rules forbid it",
  unfunded: "unfunded, so nobody rolls",
  unclear: "no change",
  turned: "made legal or illegal",
};

/** What a figure's colours, lines and marks mean. */
export function Key({
  result,
  view,
  paint,
  changes,
}: {
  result: Result;
  view: View;
  paint: Paint;
  changes?: boolean;
}): JSX.Element {
  const { form, y } = view;
  const first = changes ? cellsPerVariant(result) : 0;
  const swatches = result.cells.slice(first).map((_, index) => paint.swatch(first + index));
  const kinds = new Set(swatches.map(({ kind }) => kind));
  const doubtful = swatches.some(({ kind, sampled }) => kind === "unclear" && sampled);
  const chips = doubtful ? { ...CHIPS, unclear: "no change that can be told from zero" } : CHIPS;
  const series =
    form === "curves" && y
      ? [...y.labels.entries()].slice(changes && y.name === "variant" ? 1 : 0)
      : [];
  return (
    <div class="key">
      {form === "heatmap" && paint.legend && <ColourKey {...paint.legend} />}
      {series.map(([index, label]) => (
        <span class="chip">
          <svg class="stroke" width="28" height="8" aria-hidden="true">
            <path
              d="M0 4H28"
              stroke={SERIES[index].colour}
              stroke-width="2.5"
              stroke-dasharray={SERIES[index].dash}
            />
          </svg>
          {label}
        </span>
      ))}
      {Object.entries(chips).map(
        ([kind, text]) => kinds.has(kind as Swatch["kind"]) && <Chip look={kind} text={text} />,
      )}
      {form === "heatmap" && paint.mixed && (
        <span>
          <i>Figures in italics are simulated</i>, and the rest exact
        </span>
      )}
    </div>
  );
}
