import type { JSX } from "preact";
import { figureOf } from "../../analysis/figures.js";
import { featuredOf, isChance, type Slice, sliceName, slicesOf } from "../../analysis/grid.js";
import { decimalsFor, fixed, meanLabel, scaleOf } from "../../analysis/rounding.js";
import type { Quantity } from "../../result.js";
import { capitalised, grouped, listed } from "../../words.js";
import { changePaint, flatnessOf, type Paint, valuePaint } from "../charts/paint.js";
import { Chart, type Drawn, drawnOnce, drawnTwice, panelStyle } from "./chart.js";
import { Key } from "./key.js";
import { PanelFrame, Selectors, type Source } from "./parts.js";
import { chartOf, isBase, type View } from "./view.js";

/** A quantity's values, or its changes from the base, over the whole sweep. */
interface Plotted extends Source {
  view: View;
  quantity: Quantity;
  paint: Paint;
  changes?: boolean;
}

interface Group extends Plotted {
  panels: { slice: Slice; chart: Drawn }[];
  /** How many of them are seen at one time, and the width of the widest. */
  count: number;
  width: number;
}

/** A larger sweep draws only its featured quantities, and each at one size, to keep its page small. */
const MOST_CELLS_IN_FULL = 4000;

/** A card of up to this many panels is printed on one page. */
const MOST_PANELS_UNBROKEN = 4;

function groupOf(plotted: Plotted): Group {
  const { result, document, view, quantity, paint, changes } = plotted;
  const over = [view.y, view.x].flatMap((dimension) => dimension?.label ?? []).join(" and ");
  const subject = `${changes ? "Change in " : ""}${quantity.label} over ${over}`;
  const panels = view.panels
    .filter((slice) => !(changes && isBase(slice)))
    .map((slice) => {
      const { offset } = slice;
      const label = [subject, sliceName(slice)].filter(Boolean).join(", ");
      const draw = (room?: number): SVGElement => {
        const id = [changes ? "change" : "value", quantity.name, offset, room].join("-");
        return chartOf(view, { document, paint, offset, id, label, room }, quantity, changes);
      };
      const large = result.cells.length > MOST_CELLS_IN_FULL;
      return { slice, chart: large ? drawnOnce(draw()) : drawnTwice(draw) };
    });
  const count = view.selected.reduce((left, { labels }) => left / labels.length, panels.length);
  return { ...plotted, panels, count, width: Math.max(...panels.map(({ chart }) => chart.width)) };
}

function groupsOf(values: Plotted): Group[] {
  const { result, quantity, paint } = values;
  if (result.variants.length === 0 || paint.flat) return [groupOf(values)];
  return [values, { ...values, paint: changePaint(result, quantity), changes: true }].map(groupOf);
}

const PANEL_FLATNESS = { exact: "flat", close: "no difference shows", unsure: "", varies: "" };

/** A word for a panel that is flat, in a figure that is not. */
function asideOn({ result, view, quantity, paint, changes }: Plotted, panel: Slice) {
  const plane = view.y ? [view.y, view.x] : [view.x];
  const cells = slicesOf(plane).map(({ offset }) => panel.offset + offset);
  if (changes || paint.flat || cells.filter((cell) => paint.swatch(cell).interval).length < 2)
    return undefined;
  const flatness = flatnessOf(
    cells.map((cell) => result.cells[cell]),
    quantity,
  );
  return PANEL_FLATNESS[flatness.kind];
}

function Panels(group: Group): JSX.Element {
  const { quantity, view, changes, panels, count, width } = group;
  return (
    <div class="group" style={panelStyle(count, width)}>
      {changes && (
        <>
          <h3>Change from the base rules</h3>
          <p class="note">
            {isChance(quantity) && "In percentage points. "}
            {view.form !== "curves" &&
              group.paint.legend &&
              `Blue is ${quantity.tone ? "better" : "more"}.`}
          </p>
        </>
      )}
      <Key {...group} />
      <div class="panels">
        {panels.map(({ slice, chart }) => (
          <PanelFrame slice={slice} aside={asideOn(group, slice)}>
            <Chart {...chart} />
          </PanelFrame>
        ))}
      </div>
    </div>
  );
}

/** What may be said of a quantity whose cells show no difference. Only exact figures prove it flat. */
function flatnessNote({ result, quantity, paint }: Plotted): string | undefined {
  const { flatness, flat } = paint;
  const figures = result.cells.filter((_, index) => paint.swatch(index).interval).length;
  if (flatness.kind === "varies" || figures < 2) return undefined;
  const some = quantity.kind === "fact" ? "wherever it applies" : "wherever there is a roll";
  const where = figures < result.cells.length ? some : "throughout";
  if (flatness.kind === "exact") return `This is flat: ${flat} ${where}.`;
  if (flatness.kind === "unsure") return "There are too few trials to tell these cells apart.";
  const size = flatness.margin * scaleOf(quantity);
  const margin = `±${fixed(size, decimalsFor(size, 2))}${isChance(quantity) ? " points" : ""}`;
  return `The simulation shows no difference: ${flat} ${where}, each to within ${margin}.`;
}

function Groups({ groups }: { groups: Group[] }): JSX.Element {
  const [values] = groups;
  const { quantity } = values;
  const unit = isChance(quantity)
    ? "In per cent."
    : quantity.kind === "tally"
      ? "The mean for one trial."
      : "This takes no roll.";
  const flatness = flatnessNote(values);
  return (
    <>
      <p class="note">
        {quantity.help && `${capitalised(quantity.help)}. `}
        {unit}
      </p>
      {flatness && <p class="flat">{flatness}</p>}
      <div class="groups" data-quantity={meanLabel(quantity)}>
        {groups.map((group) => (
          <Panels {...group} />
        ))}
      </div>
    </>
  );
}

/** The quantities that are not featured: folded away, or in a line if they are flat. */
function Others({
  others,
  style,
}: {
  others: Plotted[];
  style: ReturnType<typeof panelStyle>;
}): JSX.Element {
  const flat = others.filter(({ paint }) => paint.flatness.kind === "exact");
  const varying = others.filter((other) => !flat.includes(other));
  const drawn = others[0].result.cells.length <= MOST_CELLS_IN_FULL;
  return (
    <section class={flat.length > 0 ? "card others" : "card others unprinted"} style={style}>
      <h2>Other measures and facts</h2>
      {drawn &&
        varying.map((other) => (
          <details>
            <summary>{meanLabel(other.quantity)}</summary>
            <Groups groups={groupsOf(other)} />
          </details>
        ))}
      {!drawn && varying.length > 0 && (
        <p class="note">
          Past {grouped(MOST_CELLS_IN_FULL)} cells, these are in the tips and the table, and are
          drawn only if --measure names them: {listed(varying.map(({ quantity }) => quantity.name))}
          .
        </p>
      )}
      {flat.length > 0 && (
        <p class="note">
          Where there is a roll, these never vary:{" "}
          {flat.map(({ quantity, paint }) => `${meanLabel(quantity)} ${paint.flat}`).join(" · ")}
        </p>
      )}
    </section>
  );
}

/** A card for each featured quantity, and one for the others. */
export function Surfaces(source: Source & { view: View }): JSX.Element {
  const { result, view } = source;
  const featured = featuredOf(result);
  const paints = featured.map((quantity) => valuePaint(result, quantity));
  // Every chart leaves room for the featured numbers, so that all have one shape and face one way.
  const plotted = (quantity: Quantity): Plotted => {
    const paint = paints[featured.indexOf(quantity)] ?? valuePaint(result, quantity);
    const most = (kind: keyof Paint["numbers"]): number =>
      Math.max(...[paint, ...paints].map(({ numbers }) => numbers[kind]));
    const numbers = { usual: most("usual"), widest: most("widest") };
    return { ...source, quantity, paint: { ...paint, numbers } };
  };
  const others = result.glossary.quantities
    .filter((quantity) => !featured.includes(quantity))
    .filter((quantity) => result.cells.some((cell) => figureOf(cell, quantity)));
  const cards = featured.map((quantity) => groupsOf(plotted(quantity)));
  const short = cards.every(
    (groups) => groups.flatMap(({ panels }) => panels).length <= MOST_PANELS_UNBROKEN,
  );
  // Every card is given the same room, so that they line up.
  const style = panelStyle(
    Math.max(...cards.map((groups) => groups.reduce((sum, { count }) => sum + count, 0))),
    Math.max(...cards.flat().map(({ width }) => width)),
  );
  return (
    <div class="selectable">
      <Selectors dimensions={view.selected} />
      <div class="figures">
        {cards.map((groups) => (
          <section class={short ? "card whole" : "card"} style={style}>
            <h2>{meanLabel(groups[0].quantity)}</h2>
            <Groups groups={groups} />
          </section>
        ))}
        {others.length > 0 && <Others others={others.map(plotted)} style={style} />}
      </div>
    </div>
  );
}
