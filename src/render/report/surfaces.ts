// A report's charts of a sweep: a card for each featured quantity, and one for all the others. A
// quantity is "flat" if it has the same value in every cell.

import { conditionOf, figureOf } from "../../analysis/figures/figure.js";
import { meanLabel, scaleOf } from "../../analysis/figures/figure-text.js";
import { type Slice, slicesOf } from "../../analysis/figures/grid.js";
import { featuredOf, isChance } from "../../analysis/figures/quantities.js";
import { decimalsFor, fixed } from "../../analysis/figures/rounding.js";
import type { Quantity, Result } from "../../result.js";
import { capitalised, grouped, listed } from "../../words.js";
import { changePaint, flatnessOf, type Paint, valuePaint } from "../charts/paint.js";
import type { PanelGroup } from "../charts/panels.js";
import { type Plotted, sweepGroup, sweepViewOf } from "../charts/view.js";
import { type Block, blocksOf, paragraph, section } from "../document.js";

/**
 * To keep its page small, a larger sweep draws only its featured quantities, and draws no second
 * copy of each for wide screens.
 */
const MOST_CELLS_IN_FULL = 4000;

/** A card of up to this many panels is printed on one page. */
const MOST_PANELS_UNBROKEN = 4;

const PANEL_FLATNESS = { exact: "flat", close: "no difference shows", unsure: "", varies: "" };

/** A few words for the heading of a panel that is flat, when the whole sweep is not. */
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

/**
 * The panels of a quantity's values and, if there are variants, those of its changes from the base.
 */
function valueAndChangeGroups(values: Plotted): PanelGroup[] {
  const { result, quantity, paint } = values;
  const groupOf = (plotted: Plotted): PanelGroup => ({
    ...sweepGroup(plotted, false, (slice) => asideOn(plotted, slice)),
    narrow: result.cells.length > MOST_CELLS_IN_FULL,
  });
  if (result.variants.length === 0 || paint.flat) return [groupOf(values)];
  const changes = { ...values, paint: changePaint(result, quantity), changes: true };
  const note = [
    isChance(quantity) && "In percentage points.",
    changes.paint.legend && `Blue is ${quantity.tone ? "better" : "more"}.`,
  ];
  return [
    groupOf(values),
    {
      ...groupOf(changes),
      heading: "Change from the base rules",
      note: note.filter(Boolean).join(" "),
    },
  ];
}

/**
 * What may be said of a quantity whose cells show no difference. Only exact figures prove it flat.
 */
function flatnessNote({ result, quantity, paint }: Plotted): string | undefined {
  const { flatness, flat } = paint;
  const figures = result.cells.filter((_, index) => paint.swatch(index).interval).length;
  if (flatness.kind === "varies" || figures < 2) return undefined;
  const rolled = result.when ? "wherever it has a figure" : "wherever there is a roll";
  const some = quantity.kind === "fact" ? "wherever it applies" : rolled;
  const where = figures < result.cells.length ? some : "throughout";
  if (flatness.kind === "exact") return `This is flat: ${flat} ${where}.`;
  if (flatness.kind === "unsure") return "There are too few trials to tell these cells apart.";
  const size = flatness.margin * scaleOf(quantity);
  const margin = `±${fixed(size, decimalsFor(size, 2))}${isChance(quantity) ? " points" : ""}`;
  return `The simulation shows no difference: ${flat} ${where}, each to within ${margin}.`;
}

function chartBlocks(values: Plotted): Block[] {
  const { quantity } = values;
  const unit = isChance(quantity)
    ? "In per cent."
    : quantity.kind === "tally"
      ? "The mean for one trial."
      : "This takes no roll.";
  const meaning = `${quantity.help ? `${capitalised(quantity.help)}. ` : ""}${unit}`;
  return blocksOf(paragraph(meaning, "note"), paragraph(flatnessNote(values), "warning"), {
    kind: "chart",
    label: meanLabel(quantity),
    groups: valueAndChangeGroups(values),
    notes: [meaning],
  });
}

/** The quantities that are not featured: folded away, or in a line if they are flat. */
function othersCard(others: Plotted[]): Block {
  const flat = others.filter(({ paint }) => paint.flatness.kind === "exact");
  const varying = others.filter((other) => !flat.includes(other));
  const names = listed(varying.map(({ quantity }) => quantity.name));
  const constants = flat
    .map(({ quantity, paint }) => `${meanLabel(quantity)} ${paint.flat}`)
    .join(" · ");
  return section(
    {
      heading: "Other measures and facts",
      look: "card",
      print: flat.length > 0 ? undefined : "unprinted",
    },
    others[0].result.cells.length <= MOST_CELLS_IN_FULL
      ? varying.map((other) =>
          section({ heading: meanLabel(other.quantity), look: "fold" }, chartBlocks(other)),
        )
      : paragraph(
          names &&
            `Past ${grouped(MOST_CELLS_IN_FULL)} cells, these are in the tips and the table, and are drawn only if --measure names them: ${names}.`,
          "note",
        ),
    paragraph(constants && `Where there is a roll, these never vary: ${constants}`, "note"),
  );
}

export function surfaces(result: Result): Block | undefined {
  const view = sweepViewOf(result);
  if (!view) return undefined;
  const featured = [...featuredOf(result), ...conditionOf(result)];
  const paints = featured.map((quantity) => valuePaint(result, quantity));
  // Every heatmap's cells are made wide enough for the featured quantities' numbers. All then get
  // the same layout, and none is transposed unless the others are.
  const plotted = (quantity: Quantity): Plotted => {
    const paint = paints[featured.indexOf(quantity)] ?? valuePaint(result, quantity);
    const most = (kind: keyof Paint["numbers"]): number =>
      Math.max(...[paint, ...paints].map(({ numbers }) => numbers[kind]));
    const numbers = { usual: most("usual"), widest: most("widest") };
    return { result, view, quantity, paint: { ...paint, numbers } };
  };
  const others = result.glossary.quantities
    .filter((quantity) => !featured.includes(quantity))
    .filter((quantity) => result.cells.some((cell) => figureOf(cell, quantity)));
  const panels = view.slices.length * (result.variants.length > 0 ? 2 : 1);
  const print = panels <= MOST_PANELS_UNBROKEN ? "whole" : undefined;
  const cards = featured.map((quantity) =>
    section({ heading: meanLabel(quantity), look: "card", print }, chartBlocks(plotted(quantity))),
  );
  return section(
    { menus: view.menus },
    section({ look: "abreast" }, cards, others.length > 0 && othersCard(others.map(plotted))),
  );
}
