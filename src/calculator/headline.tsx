import type { JSX } from "preact";
import { OutcomeBar } from "../render/outcome-bar.js";
import type { Result } from "../result.js";
import type { Illegal } from "../systems/definition.js";
import { capitalised } from "../words.js";
import { figureOf, legalCell } from "./odds.js";
import { lookOf, type Work } from "./use-work.js";

/** The headline, the bar and Undo, which stay in view while the form scrolls. */
export function Headline({
  answer,
  pin,
  illegal,
  onUndo,
}: {
  answer: Work<Result>;
  pin: Work<Result>;
  illegal?: Illegal;
  /** Left out if there is nothing to undo. */
  onUndo?(): void;
}): JSX.Element {
  const { value: result, error, busy, stale } = answer;
  const cell = legalCell(result);
  let content = <p class="roll">{error && !busy ? `${capitalised(error)}.` : "Rolling…"}</p>;
  if (illegal) {
    content = (
      <>
        <p class="forbidden">The rules forbid this</p>
        <button
          type="button"
          class="plain"
          onClick={() =>
            (
              document.getElementById(`set-${illegal.parameter}`) ??
              document.getElementById("party")
            )?.focus()
          }
        >
          {capitalised(illegal.reason)}.
        </button>
      </>
    );
  } else if (result && cell) {
    const { quantities } = result.glossary;
    const [value, margin] = figureOf(result, quantities[0]) ?? [];
    const pinned = !pin.stale && pin.value && figureOf(pin.value, quantities[0]);
    content = (
      <>
        <div class="figures figure">
          <p class="chance">
            <b>{value}</b> {quantities[0].label.toLowerCase()}
            <span class="asides">
              <small>{busy && !stale ? `${margin} so far` : margin}</small>
              {pinned && <small class={lookOf(pin)}>pinned {pinned[0]}</small>}
            </span>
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
    <div class={`headline card ${lookOf(answer)}`} aria-busy={busy}>
      <div class="news" role="status">
        {content}
      </div>
      <button type="button" class="plain undo" aria-disabled={!onUndo} onClick={onUndo}>
        Undo
      </button>
    </div>
  );
}
