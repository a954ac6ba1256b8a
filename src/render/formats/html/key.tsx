// A chart's key as HTML, for a report and the calculator. charts/picture/plate.ts draws the same as
// SVG.

import type { JSX } from "preact";
import type { KeyEntries, Legend } from "../../charts/panels.js";

export function ColourKey({ colours, ticks }: Legend): JSX.Element {
  const ends = `Colours run from ${ticks[0]?.text} to ${ticks.at(-1)?.text}`;
  return (
    <span
      class="ramp"
      role="img"
      aria-label={ends}
      style={{ backgroundImage: `linear-gradient(to right, ${colours.join(", ")})` }}
    >
      {ticks.map(({ at, text }) => (
        <span style={{ left: `${(at * 100).toFixed(1)}%` }}>{text}</span>
      ))}
    </span>
  );
}

export function Chip({ look, text }: { look: string; text: string }): JSX.Element {
  return (
    <span class="chip">
      <span class={`sample ${look}`} />
      {text}
    </span>
  );
}

/**
 * The entries are also kept in `data-key`, so that the key can be drawn again when the chart is
 * copied.
 */
export function ChartKey({ entries }: { entries: KeyEntries }): JSX.Element {
  const { legend, lines = [], chips = [], remark } = entries;
  return (
    <div class="key" data-key={JSON.stringify(entries)}>
      {legend && <ColourKey {...legend} />}
      {lines.map(({ label, colour, dash, symbol }) => (
        <span class="chip">
          <svg class="stroke" width="28" height="12" aria-hidden="true">
            <path d="M0 6H28" stroke={colour} stroke-width="2.5" stroke-dasharray={dash} />
            {symbol && <path d={symbol} transform="translate(14 6)" fill={colour} />}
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
