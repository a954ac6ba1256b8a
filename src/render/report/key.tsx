import type { JSX } from "preact";
import { cellsPerVariant, type Result } from "../../result.js";
import { strokeOf } from "../charts/curves.js";
import { Chip, ColourKey } from "../charts/key.js";
import type { Paint, Swatch } from "../charts/paint.js";
import type { KeyEntries } from "../charts/plate.js";
import type { View } from "./view.js";

const CHIPS: Partial<Record<Swatch["kind"], string>> = {
  illegal: "the rules forbid it",
  unfunded: "unfunded, so nobody rolls",
  unclear: "no change",
  turned: "made legal or illegal",
};

interface Keyed {
  result: Result;
  view: View;
  paint: Paint;
  changes?: boolean;
}

export function keyEntries({ result, view, paint, changes }: Keyed, grey = false): KeyEntries {
  const { form, y } = view;
  const first = changes ? cellsPerVariant(result) : 0;
  const swatches = result.cells.slice(first).map((_, index) => paint.swatch(first + index));
  const kinds = new Set<string>(swatches.map(({ kind }) => kind));
  const doubtful = swatches.some(({ kind, sampled }) => kind === "unclear" && sampled);
  const chips = doubtful ? { ...CHIPS, unclear: "no change that can be told from zero" } : CHIPS;
  const series =
    form === "curves" && y
      ? [...y.labels.entries()].slice(changes && y.name === "variant" ? 1 : 0)
      : [];
  return {
    legend: form === "heatmap" ? paint.legend : undefined,
    lines: series.map(([index, label]) => ({ label, ...strokeOf(index, grey) })),
    chips: Object.entries(chips).filter(([kind]) => kinds.has(kind)),
    remark:
      form === "heatmap" && paint.mixed
        ? "Figures in italics are simulated, and the rest exact"
        : undefined,
  };
}

/** What a figure's colours, lines and marks mean. The page's script draws it again for Save SVG. */
export function Key(keyed: Keyed): JSX.Element {
  return <KeyOf entries={keyEntries(keyed)} />;
}

export function KeyOf({ entries }: { entries: KeyEntries }): JSX.Element {
  const { legend, lines = [], chips = [], remark } = entries;
  return (
    <div class="key" data-key={JSON.stringify(entries)}>
      {legend && <ColourKey {...legend} />}
      {lines.map(({ label, colour, dash }) => (
        <span class="chip">
          <svg class="stroke" width="28" height="8" aria-hidden="true">
            <path d="M0 4H28" stroke={colour} stroke-width="2.5" stroke-dasharray={dash} />
          </svg>
          {label}
        </span>
      ))}
      {chips.map(([kind, text]) => (
        <Chip look={kind} text={text} />
      ))}
      {remark && <i>{remark}</i>}
    </div>
  );
}
