// The charts that `figure` and a book can print, one function for each value of `--chart`.

import { distributionOf, figureOf } from "../../analysis/figures/figure.js";
import { meanLabel } from "../../analysis/figures/figure-text.js";
import { type Dimension, sliceName, slicesOf } from "../../analysis/figures/grid.js";
import { isChance, quantitiesNamed } from "../../analysis/figures/quantities.js";
import type { Tagged } from "../../analysis/stored/upgrade.js";
import { InputError } from "../../errors.js";
import { cellsPerVariant, type Quantity, type Result } from "../../result.js";
import type { ChartName, Layout } from "../../scenario/layout.js";
import { checkSize, MOST_REPORT_CELLS } from "../../scenario/limits.js";
import { type PrintedValue, recorderFor } from "../book/printed.js";
import { dimensionsIn } from "../sentences/labels.js";
import { baselineOf, leverGroups, stepEffect, stepName } from "../sentences/sensitivity.js";
import {
  comparisonOf,
  distributionRows,
  type Relation,
  relationWords,
  talliesOf,
} from "../table/distribution-rows.js";
import { MARKS, valueReadouts } from "../table/readouts.js";
import { changePaint, hueOf, inGreys, type Paint, type Swatch, valuePaint } from "./paint.js";
import type { ChartFrame, PanelGroup } from "./panels.js";
import { bars } from "./plots/bars.js";
import { comparisonChart, comparisonKey, distributionChart } from "./plots/distribution.js";
import { tornado } from "./plots/tornado.js";
import { sweepGroup, sweepViewOf } from "./view.js";

/** A group of panels, with what a caption, the footnotes and `diff` need to know of it. */
interface FigureGroup extends PanelGroup {
  quantities: Quantity[];
  /** What a caption would call it. */
  name: string;
  printed: PrintedValue[];
}

interface FigureRequest {
  result: Tagged;
  dimensions: Dimension[];
  grey?: boolean;
  decimals?: number;
}

/** The measures that were asked for, or else the system's first. */
function askedOf(result: Result): Quantity[] {
  const asked = quantitiesNamed(result, result.featured);
  return asked.length > 0 ? asked : [result.glossary.quantities[0]];
}

function textAt(paint: Paint, cell: number): string {
  return paint.swatch(cell).text || MARKS.illegal;
}

/** A group for each measure: its values over the sweep, or its `changes` from the base rules. */
function sweep(
  { result, dimensions, grey, decimals }: FigureRequest,
  changes: boolean,
): FigureGroup[] {
  const view = sweepViewOf(result, dimensions);
  if (!view)
    throw new InputError("that chart needs a sweep or cases. Give a parameter several values");
  if (changes && result.variants.length === 0)
    throw new InputError("a chart of changes needs a variant to compare with the base rules");
  const { form, x } = view;
  const record = recorderFor(result, dimensions);
  // Bars have no axis to say what their labels are values of.
  const by = form === "bars" && x.name !== "case" ? ` by ${x.label}` : "";
  return askedOf(result).map((quantity, _, all): FigureGroup => {
    const coloured = changes
      ? changePaint(result, quantity)
      : valuePaint(result, quantity, decimals);
    const paint = grey ? inGreys(coloured) : coloured;
    const label = meanLabel(quantity);
    const unit = changes ? ", in percentage points" : form === "heatmap" ? ", in per cent" : "";
    const cells = [...result.cells.keys()].slice(changes ? cellsPerVariant(result) : 0);
    return {
      quantities: [quantity],
      name: changes ? `The change in ${label}` : label,
      heading: `${label}${by}${changes ? ": change from the base rules" : ""}${isChance(quantity) ? unit : ""}`,
      ...sweepGroup({ result, view, quantity, paint, changes }, grey),
      printed: cells.map((cell) =>
        record(cell, quantity.name, all.length > 1 ? label : "", textAt(paint, cell)),
      ),
    };
  });
}

/** A bar for each outcome of each cell, or for each chance that was asked for. */
function outcomes({ result, dimensions, decimals = 1 }: FigureRequest): FigureGroup[] {
  const { quantities } = result.glossary;
  const asked = quantitiesNamed(result, result.featured);
  const other = asked.find((quantity) => !isChance(quantity));
  if (other) {
    throw new InputError(
      `${other.name} is not a chance, so it has no bar among the outcomes. For its distribution, choose a chart: --chart exactly, at-least or at-most. Or give a parameter several values`,
    );
  }
  const outcomeList = quantities.filter(({ kind }) => kind === "outcome");
  const chances =
    [asked, outcomeList, quantities.filter(isChance)].find(({ length }) => length > 0) ?? [];
  if (chances.length === 0) throw new InputError("this has no outcomes to draw");
  const paints = chances.map((quantity) => valuePaint(result, quantity, decimals));
  const readouts = valueReadouts(result, chances, decimals);
  const swatchOf = (index: number, cell: number): Swatch => {
    const swatch = paints[index].swatch(cell);
    return swatch.interval ? { ...swatch, text: readouts[index].text(cell) } : swatch;
  };
  const names = { name: "case", label: "", labels: chances.map(({ label }) => label), stride: 1 };
  const record = recorderFor(result, dimensions);
  const group: FigureGroup = {
    quantities: chances,
    name: "The outcomes",
    heading: "",
    panels: slicesOf(dimensions).map((slice) => ({
      heading: sliceName(slice),
      draw(frame) {
        const swatch: Paint["swatch"] = (index) => {
          const bar = swatchOf(index, slice.offset);
          return bar.interval ? { ...bar, colour: hueOf(chances[index]) } : bar;
        };
        return bars(
          { ...frame, offset: 0, paint: { ...paints[0], domain: [0, 100], swatch } },
          names,
        );
      },
    })),
    printed: result.cells.flatMap((_, cell) =>
      chances.map(({ name, label }, i) =>
        record(cell, name, label, swatchOf(i, cell).text || MARKS.illegal),
      ),
    ),
  };
  return [group];
}

function distributions({ result, dimensions }: FigureRequest, relation: Relation): FigureGroup[] {
  const record = recorderFor(result, dimensions);
  const words = relationWords(relation);
  return talliesOf(result).map((quantity) => {
    const slices = slicesOf(dimensions).flatMap((slice) => {
      const found = distributionOf(result.cells[slice.offset], quantity);
      return found ? { slice, rows: distributionRows(found) } : [];
    });
    return {
      quantities: [quantity],
      name: `The distribution of ${quantity.label}`,
      heading: `${quantity.label}: the chance of ${words} each value`,
      axisTitles: [quantity.label],
      panels: slices.map(({ slice, rows }) => ({
        heading: sliceName(slice),
        draw: (frame) => distributionChart(frame, quantity, rows, relation),
      })),
      printed: slices.flatMap(({ slice, rows }) =>
        rows.flatMap((row) => {
          const band = `${words} ${{ exactly: row.label, atLeast: row.from, atMost: row.to }[relation]}`;
          const [id, place] = [quantity.name, quantity.label].map((each) => `${each} ${band}`);
          const text = row[`${relation}Text`];
          return text ? record(slice.offset, id, place, text) : [];
        }),
      ),
    };
  });
}

function sideBySide(request: FigureRequest): FigureGroup[] {
  return distributions(request, "atLeast").map((group) => {
    const [quantity] = group.quantities;
    const comparison = comparisonOf(request.result, quantity);
    if (!comparison) throw new InputError("that chart sets from 2 to 8 distributions side by side");
    const draw = (frame: ChartFrame): SVGElement => comparisonChart(frame, quantity, comparison);
    return {
      ...group,
      key: comparisonKey(comparison),
      panels: [{ heading: "", draw }],
    };
  });
}

function sensitivityBars({ result: given }: FigureRequest): FigureGroup[] {
  if (given.kind !== "sensitivity")
    throw new InputError("that chart needs a scenario, or a result of sensitivity");
  const { sensitivity, glossary } = given;
  const [quantity] = quantitiesNamed(given, [sensitivity.quantity.name]);
  const result = { ...given, sensitivity: { ...sensitivity, quantity } };
  const groups = leverGroups(result).filter((group) => group.levers.length > 0);
  if (groups.length === 0 || !figureOf(result.cells[0], quantity))
    throw new InputError(
      `no step in any parameter moves ${quantity.name}, so there is nothing to draw`,
    );
  const figure: FigureGroup = {
    quantities: [quantity],
    name: `What moves ${meanLabel(quantity)}`,
    heading: baselineOf(result),
    panels: groups.map((group) => ({
      heading: group.heading,
      draw: (frame) => tornado(frame, result, group.levers),
    })),
    fits: () => false,
    printed: sensitivity.levers.flatMap((lever) =>
      lever.steps.map((step) => ({
        id: `${lever.parameter}=${step.to}`,
        place: `${glossary.parameters[lever.parameter].label} ${stepName(result, lever, step)}`,
        text: stepEffect(result, step),
      })),
    ),
  };
  return [figure];
}

const CHARTS: Record<Exclude<ChartName, "card">, (request: FigureRequest) => FigureGroup[]> = {
  values: (request) => sweep(request, false),
  changes: (request) => sweep(request, true),
  outcomes,
  exactly: (request) => distributions(request, "exactly"),
  "at-least": (request) => distributions(request, "atLeast"),
  "at-most": (request) => distributions(request, "atMost"),
  "side-by-side": sideBySide,
  sensitivity: sensitivityBars,
};

/** The chart to draw if none is named. */
function usualChart(result: Tagged): ChartName {
  if (result.kind === "sensitivity") return "sensitivity";
  const [first] = askedOf(result);
  const spread = result.cells.some((cell) => distributionOf(cell, first));
  if (spread && result.roll && result.axes.length === 0)
    return comparisonOf(result, first) ? "side-by-side" : "exactly";
  if (sweepViewOf(result)) return "values";
  return spread ? "exactly" : "outcomes";
}

/** The chart that a layout asks for. Any labels must already have been applied to the result. */
export function figureGroups(result: Tagged, layout: Layout = {}): FigureGroup[] {
  checkSize(result.cells.length, MOST_REPORT_CELLS, "a figure");
  const dimensions = dimensionsIn(result, layout.labels);
  const { chart = usualChart(result) } = layout;
  if (chart === "card") throw new InputError("a card is a table, and not a figure: use table");
  return CHARTS[chart]({ ...layout, result, dimensions });
}
