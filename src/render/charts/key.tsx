import type { JSX } from "preact";
import type { Legend } from "./plate.js";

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
