import type { JSX } from "preact";
import { knownOf } from "../../analysis/figures.js";
import {
  featuredOf,
  isChance,
  isUnfunded,
  type Slice,
  sliceName,
  slicesOf,
} from "../../analysis/grid.js";
import { commonValue } from "../../analysis/noise.js";
import { meanLabel } from "../../analysis/rounding.js";
import type { Quantity } from "../../result.js";
import { cellsPerVariant } from "../../result.js";
import { capitalised } from "../../words.js";
import { SERIES } from "../charts/curves.js";
import { Chip, ColourKey } from "../charts/key.js";
import { changePaint, type Paint, type Swatch, valuePaint } from "../charts/paint.js";
import { Chart, PanelFrame, Selectors, type Source } from "./parts.js";
import { chartOf, type View } from "./view.js";

interface Figure extends Source {
  view: View;
  quantity: Quantity;
  paint: Paint;
  changes?: boolean;
}

const CHIPS: Partial<Record<Swatch["kind"], string>> = {
  illegal: "the rules forbid it",
  unfunded: "unfunded, so nobody rolls",
  unclear: "no change that can be told from zero",
  turned: "made legal or illegal",
};

function Key({ result, view, paint, changes }: Figure): JSX.Element {
  const { form, y } = view;
  const first = changes ? cellsPerVariant(result) : 0;
  const kinds = new Set(
    result.cells.slice(first).map((_, index) => paint.swatch(first + index).kind),
  );
  const series =
    form === "curves" && y
      ? [...y.labels.entries()].slice(changes && y.name === "variant" ? 1 : 0)
      : [];
  return (
    <div class="key">
      {form === "heatmap" && paint.legend && <ColourKey {...paint.legend} />}
      {series.map(([index, label]) => (
        <span class="chip">
          <svg width="28" height="8" aria-hidden="true">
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
      {Object.entries(CHIPS).map(
        ([kind, text]) => kinds.has(kind as Swatch["kind"]) && <Chip look={kind} text={text} />,
      )}
    </div>
  );
}

function isFlat({ result, view, quantity }: Figure, panel: Slice): boolean {
  const plane = view.y ? [view.y, view.x] : [view.x];
  const cells = slicesOf(plane).map(({ offset }) => result.cells[panel.offset + offset]);
  const known = cells.flatMap((cell) =>
    isUnfunded(cell, quantity) ? [] : (knownOf(cell, quantity) ?? []),
  );
  return known.length > 1 && commonValue(known) !== undefined;
}

function Panels(figure: Figure): JSX.Element {
  const { document, view, quantity, paint, changes } = figure;
  const isBase = ({ at }: Slice): boolean =>
    at.some(({ dimension, index }) => dimension.name === "variant" && index === 0);
  const over = [view.y, view.x].flatMap((dimension) => dimension?.label ?? []).join(" and ");
  return (
    <>
      <Key {...figure} />
      <div class="panels">
        {view.panels
          .filter((slice) => !(changes && isBase(slice)))
          .map((slice) => {
            const id = `${changes ? "change" : "value"}-${quantity.name}-${slice.offset}`;
            const label = [
              `${changes ? "Change in " : ""}${quantity.label} over ${over}`,
              sliceName(slice),
            ]
              .filter(Boolean)
              .join(", ");
            const panel = { document, paint, offset: slice.offset, id, label };
            return (
              <PanelFrame
                slice={slice}
                aside={!changes && !paint.flat && isFlat(figure, slice) ? "flat" : undefined}
              >
                <Chart svg={chartOf(view, panel, quantity, changes)} />
              </PanelFrame>
            );
          })}
      </div>
    </>
  );
}

function Figures(figure: Figure): JSX.Element {
  const { result, quantity, paint } = figure;
  const unit = isChance(quantity)
    ? "In per cent."
    : quantity.kind === "tally"
      ? "The mean for one trial."
      : "This takes no roll.";
  const colours =
    figure.view.form === "curves" ? "" : ` Blue is ${quantity.tone ? "better" : "more"}.`;
  return (
    <>
      <p class="note">
        {quantity.help && `${capitalised(quantity.help)}. `}
        {unit}
      </p>
      {paint.flat && (
        <p class="flat">
          This is flat: {paint.flat}{" "}
          {quantity.kind === "fact" ? "throughout" : "wherever there is a roll"}.
        </p>
      )}
      <Panels {...figure} />
      {result.variants.length > 0 && !paint.flat && (
        <>
          <h3>Change in {quantity.label} from the base rules</h3>
          <p class="note">
            {isChance(quantity) && "In percentage points."}
            {colours}
          </p>
          <Panels {...figure} paint={changePaint(result, quantity)} changes />
        </>
      )}
    </>
  );
}

/** A figure for each featured quantity, and the others folded away beneath. */
export function Surfaces(source: Source & { view: View }): JSX.Element {
  const { result, view } = source;
  const featured = featuredOf(result);
  const present = result.glossary.quantities.filter((quantity) =>
    result.cells.some((cell) => knownOf(cell, quantity)),
  );
  const figureOf = (quantity: Quantity): Figure => ({
    ...source,
    quantity,
    paint: valuePaint(result, quantity),
  });
  const others = present.filter((quantity) => !featured.includes(quantity)).map(figureOf);
  const flat = others.filter(({ paint }) => paint.flat);
  return (
    <div class="selectable">
      <Selectors dimensions={view.selected} />
      <div class={view.panels.length === 1 ? "figures abreast" : "figures"}>
        {featured.map((quantity) => (
          <section class="card">
            <h2>{meanLabel(quantity)}</h2>
            <Figures {...figureOf(quantity)} />
          </section>
        ))}
      </div>
      <section class="card folded others">
        <h2>Other measures and facts</h2>
        {others
          .filter(({ paint }) => !paint.flat)
          .map((figure) => (
            <details>
              <summary>{meanLabel(figure.quantity)}</summary>
              <Figures {...figure} />
            </details>
          ))}
        {flat.length > 0 && (
          <p class="note">
            Flat wherever there is a roll:{" "}
            {flat.map(({ quantity, paint }) => `${meanLabel(quantity)} ${paint.flat}`).join(" · ")}
          </p>
        )}
      </section>
    </div>
  );
}
