import type { JSX } from "preact";
import { figureOf } from "../../../analysis/figures/figure.js";
import type { LegalCell, Quantity } from "../../../result.js";
import { outcomeColours } from "../../charts/colour.js";

/**
 * A stacked bar of shares of a whole. It is hidden from screen readers, as the numbers are always
 * next to it.
 */
export function ShareBar({ shares }: { shares: { colour: string; share: number }[] }): JSX.Element {
  return (
    <div class="outcome-bar" aria-hidden="true">
      {shares.map(({ colour, share }) => (
        <span
          class={share > 1e-4 ? "seen" : undefined}
          style={{ flexGrow: share * 1000, background: colour }}
        />
      ))}
    </div>
  );
}

/** The stacked bar of a cell's outcomes. */
export function OutcomeBar({
  cell,
  quantities,
}: {
  cell: LegalCell;
  quantities: Quantity[];
}): JSX.Element {
  const shares = [...outcomeColours(quantities)].map(([name, colour]) => ({
    colour,
    share: figureOf(cell, { name, kind: "outcome", label: name })?.value ?? 0,
  }));
  return <ShareBar shares={shares} />;
}
