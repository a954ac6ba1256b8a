import { savedChart } from "../../render/charts/picture/plate.js";
import { WIDE } from "../../render/charts/picture/shapes.js";
import { heatmap } from "../../render/charts/plots/heatmap.js";
import { figuresAlign, rowOf, type Table } from "../../render/document.js";
import { settingsIn, titleOf } from "../../render/sentences/situation.js";
import { MARKS } from "../../render/table/readouts.js";
import type { Params } from "../../systems/parameters.js";
import { cellAt, type SurfaceView } from "./view.js";

/** A surface as a file that explains itself: its title and situation, the chart, its key and its caption. */
export function surfaceAsSvg(surface: SurfaceView, params: Params): string {
  const { result, x, y, paint, label, caption, blanks } = surface;
  const panel = { paint, offset: 0, id: "surface", label, room: WIDE };
  const marked = cellAt(surface, params);
  return savedChart(heatmap(panel, x, y, marked), {
    label,
    caption: titleOf(result),
    heading: label,
    key: { legend: paint.legend, chips: blanks },
    notes: [
      settingsIn(result, result.fixed).join(", "),
      `${caption}${marked === undefined ? "" : " The ring marks the situation."}`,
    ],
  });
}

/** A surface as a table, with its rows in their own order. */
export function surfaceAsTable({ x, y, paint, label }: SurfaceView): Table {
  const rows = y.labels.map((name, row) =>
    rowOf([
      name,
      ...x.labels.map((_, column) => paint.swatch(row * y.stride + column).text || MARKS.illegal),
    ]),
  );
  const head = [y.label, ...x.labels];
  return {
    kind: "table",
    caption: label,
    top: x.label,
    head,
    align: figuresAlign(head.length),
    rows,
  };
}
