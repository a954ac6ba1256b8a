import type { JSX } from "preact";
import { OutcomeBar } from "../render/outcome-bar.js";
import type { Result } from "../result.js";
import type { Illegal } from "../systems/definition.js";
import { capitalised } from "../words.js";
import { figureOf, legalCell } from "./odds.js";

/** The headline and the bar, which stay in view while the form scrolls. */
export function Headline({
  result,
  pinned,
  illegal,
  error,
  busy,
}: {
  result?: Result;
  pinned?: Result;
  illegal?: Illegal;
  error?: string;
  busy: boolean;
}): JSX.Element {
  const cell = legalCell(result);
  let content = <p class="roll">{error ? `${capitalised(error)}.` : "Rolling…"}</p>;
  if (illegal) {
    content = (
      <>
        <p class="forbidden">The rules forbid this</p>
        <button
          type="button"
          class="plain"
          onClick={() => document.getElementById(`set-${illegal.parameter}`)?.focus()}
        >
          {capitalised(illegal.reason)}.
        </button>
      </>
    );
  } else if (result && cell) {
    const { quantities } = result.glossary;
    const [value, margin] = figureOf(result, quantities[0]) ?? [];
    content = (
      <>
        <div class="figures">
          <p class="chance">
            <b>{value}</b> {quantities[0].label.toLowerCase()}{" "}
            <small>
              {margin}{" "}
              {pinned && legalCell(pinned) && `pinned ${figureOf(pinned, quantities[0])?.[0]}`}
            </small>
          </p>
          <p class="roll">
            {cell.unfunded ? `Unfunded: ${cell.unfunded}` : capitalised(cell.roll ?? "")}
          </p>
        </div>
        <OutcomeBar cell={cell} quantities={quantities} />
      </>
    );
  }
  return (
    <div class="headline card" role="status" aria-busy={busy}>
      {content}
    </div>
  );
}
