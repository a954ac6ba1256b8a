// Each chart that a report has, described so that it can be drawn at any width.

import { isSpread } from "../../analysis/distribution.js";
import { figureOf, spreadOf } from "../../analysis/figures.js";
import {
  type Dimension,
  isChance,
  quantitiesNamed,
  sliceName,
  slicesOf,
} from "../../analysis/grid.js";
import { meanLabel } from "../../analysis/rounding.js";
import type { Sensitivity } from "../../analysis/sensitivity.js";
import { InputError } from "../../errors.js";
import { cellsPerVariant, type Quantity, type Result } from "../../result.js";
import type { Chart } from "../../scenario/layout.js";
import { bars } from "../charts/bars.js";
import type { Frame, Panel } from "../charts/canvas.js";
import { distributionChart } from "../charts/distribution.js";
import { heatmapLayout } from "../charts/heatmap-layout.js";
import { changePaint, hueOf, inGreys, type Paint, valuePaint } from "../charts/paint.js";
import type { KeyEntries } from "../charts/plate.js";
import { tornado } from "../charts/tornado.js";
import { distributionRows } from "../distribution.js";
import { type Printed, printerFor } from "../printed.js";
import { keyEntries } from "../report/key.js";
import { chartOf, isBase, viewOf } from "../report/view.js";
import { baselineOf, leverGroups, stepEffect, stepName } from "../sensitivity.js";
import { MARKS } from "../table/readouts.js";

export type Canvas = Frame & Pick<Panel, "grey">;

/** What one quantity's panels show. */
export interface Subject {
  quantity: Quantity;
  heading: string;
  key?: KeyEntries;
  /** The titles of its axes, each of which is one line. */
  titles: string[];
  panels: { heading: string; draw(canvas: Canvas): SVGElement }[];
  /** Whether a panel of so many pixels is as good as a wider one. */
  fits(room: number): boolean;
  printed: Printed[];
}

interface Request {
  result: Result;
  dimensions: Dimension[];
  grey?: boolean;
  decimals?: number;
}

const roomy = (room: number): boolean => room >= 300;

function askedOf(result: Result): Quantity[] {
  const asked = quantitiesNamed(result, result.featured);
  return asked.length > 0 ? asked : [result.glossary.quantities[0]];
}

function textAt(paint: Paint, cell: number): string {
  return paint.swatch(cell).text || MARKS.illegal;
}

function sweep({ result, dimensions, grey, decimals }: Request, changes: boolean): Subject[] {
  const view = viewOf(result, dimensions);
  if (!view)
    throw new InputError("that chart needs a sweep or cases. Give a parameter several values");
  if (changes && result.variants.length === 0)
    throw new InputError("a chart of changes needs a variant to compare with the base rules");
  const { form, x, y } = view;
  const print = printerFor(result);
  // Bars have no axis to say what their labels are values of.
  const by = form === "bars" && x.name !== "case" ? ` by ${x.label}` : "";
  return askedOf(result).map((quantity, _, all): Subject => {
    const coloured = changes
      ? changePaint(result, quantity)
      : valuePaint(result, quantity, decimals);
    const paint = grey ? inGreys(coloured) : coloured;
    const label = meanLabel(quantity);
    const unit = changes ? ", in percentage points" : form === "heatmap" ? ", in per cent" : "";
    const cells = [...result.cells.keys()].slice(changes ? cellsPerVariant(result) : 0);
    return {
      quantity,
      heading: `${label}${by}${changes ? ": change from the base rules" : ""}${isChance(quantity) ? unit : ""}`,
      key: keyEntries({ result, view, paint, changes }, grey),
      titles: form === "bars" ? [] : [x.label, ...(form === "heatmap" && y ? [y.label] : [])],
      panels: view.panels
        .filter((slice) => !(changes && isBase(slice)))
        .map((slice) => ({
          heading: sliceName(slice),
          draw: (canvas) =>
            chartOf(view, { ...canvas, paint, offset: slice.offset }, quantity, changes),
        })),
      fits(room) {
        if (form !== "heatmap" || !y) return roomy(room);
        const { bands, dense } = heatmapLayout({ paint, room }, x, y);
        return dense ? roomy(room) : bands === 1 && room >= 200;
      },
      printed: cells.map((cell) =>
        print(cell, quantity.name, all.length > 1 ? label : "", textAt(paint, cell)),
      ),
    };
  });
}

/** A bar for each outcome of each cell, or for each chance that was asked for. */
function outcomes({ result, dimensions, decimals = 1 }: Request): Subject[] {
  const { quantities } = result.glossary;
  const asked = quantitiesNamed(result, result.featured);
  const other = asked.find((quantity) => !isChance(quantity));
  if (other) {
    throw new InputError(
      `${other.name} is not a chance, so it has no bar among the outcomes. Give a parameter several values, to draw it over those`,
    );
  }
  const own = quantities.filter(({ kind }) => kind === "outcome");
  const chances = [asked, own, quantities.filter(isChance)].find(({ length }) => length > 0) ?? [];
  if (chances.length === 0) throw new InputError("this has no outcomes to draw");
  const paints = chances.map((quantity) => valuePaint(result, quantity, decimals));
  const names = { name: "case", label: "", labels: chances.map(({ label }) => label), stride: 1 };
  const print = printerFor(result);
  const subject: Subject = {
    quantity: chances[0],
    heading: "",
    titles: [],
    panels: slicesOf(dimensions).map((slice) => ({
      heading: sliceName(slice),
      draw(canvas) {
        const swatch: Paint["swatch"] = (index) => ({
          ...paints[index].swatch(slice.offset),
          colour: hueOf(chances[index]),
        });
        return bars(
          { ...canvas, offset: 0, paint: { ...paints[0], domain: [0, 100], swatch } },
          names,
        );
      },
    })),
    fits: roomy,
    printed: result.cells.flatMap((_, cell) =>
      chances.map(({ name, label }, i) => print(cell, name, label, textAt(paints[i], cell))),
    ),
  };
  return [subject];
}

function distributions({ result, dimensions }: Request, reading: "exactly" | "atLeast"): Subject[] {
  const { cells, featured, glossary } = result;
  const spread = (featured.length > 0 ? askedOf(result) : glossary.quantities).filter((quantity) =>
    cells.some((cell) => isSpread(spreadOf(cell, quantity)?.distribution ?? [])),
  );
  if (spread.length === 0) {
    const tallies = glossary.quantities.filter(({ kind }) => kind === "tally");
    const hint = tallies.map(({ name }) => name).join(", ") || "none";
    throw new InputError(
      `that chart needs the distribution of a tally that varies, in one ritual (this system's tallies: ${hint})`,
    );
  }
  const print = printerFor(result);
  const words = reading === "exactly" ? "exactly" : "at least";
  return spread.slice(0, featured.length || 1).map((quantity) => {
    const slices = slicesOf(dimensions).flatMap((slice) => {
      const found = spreadOf(cells[slice.offset], quantity);
      return found ? { slice, rows: distributionRows(found) } : [];
    });
    return {
      quantity,
      heading: `${quantity.label}: the chance of ${words} so much`,
      titles: [quantity.label],
      panels: slices.map(({ slice, rows }) => ({
        heading: sliceName(slice),
        draw: (canvas) => distributionChart(canvas, quantity, rows, reading),
      })),
      fits: roomy,
      printed: slices.flatMap(({ slice, rows }) =>
        rows.map((row) => {
          const band = `${words} ${reading === "exactly" ? row.label : row.from}`;
          const [id, place] = [quantity.name, quantity.label].map((each) => `${each} ${band}`);
          return print(slice.offset, id, place, row[`${reading}Text`]);
        }),
      ),
    };
  });
}

function levers({ result: given }: Request): Subject[] {
  if (!("sensitivity" in given))
    throw new InputError("that chart needs a scenario, or a result of sensitivity");
  const { sensitivity, glossary } = given as Sensitivity;
  const [quantity] = quantitiesNamed(given, [sensitivity.quantity.name]);
  const result = { ...given, sensitivity: { ...sensitivity, quantity } };
  const groups = leverGroups(result).filter((group) => group.levers.length > 0);
  if (groups.length === 0 || !figureOf(result.cells[0], quantity))
    throw new InputError(
      `no step in any parameter moves ${quantity.name}, so there is nothing to draw`,
    );
  const subject: Subject = {
    quantity,
    heading: baselineOf(result),
    titles: [],
    panels: groups.map((group) => ({
      heading: group.heading,
      draw: (canvas) => tornado(canvas, result, group.levers),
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
  return [subject];
}

const SUBJECTS: Record<Chart, (request: Request) => Subject[]> = {
  values: (request) => sweep(request, false),
  changes: (request) => sweep(request, true),
  outcomes,
  exactly: (request) => distributions(request, "exactly"),
  "at-least": (request) => distributions(request, "atLeast"),
  sensitivity: levers,
};

export function subjectsOf(request: Request, chart?: Chart): Subject[] {
  const { result } = request;
  const usual = "sensitivity" in result ? "sensitivity" : viewOf(result) ? "values" : "outcomes";
  return SUBJECTS[chart ?? usual](request);
}
