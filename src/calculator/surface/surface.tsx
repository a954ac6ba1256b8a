import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { meanLabel } from "../../analysis/figures/figure-text.js";
import type { FormInfo } from "../../analysis/interactive/form-info.js";
import { axisChoices, axisThrough, chosenAxes } from "../../analysis/interactive/nearby-axes.js";
import { toSpreadsheetCsv } from "../../render/data/csv.js";
import { fileNameOf } from "../../render/data/file-name.js";
import { quantitiesOf } from "../../scenario/glossary.js";
import type { Axis } from "../../scenario/layers.js";
import type { Link } from "../../scenario/link/index.js";
import { hasChoices } from "../../scenario/link/rules.js";
import { keyOf, without, withValues } from "../../scenario/link/situation.js";
import type { Params } from "../../systems/parameters.js";
import { Card } from "../controls/card.js";
import { CopyButtons } from "../controls/copy.js";
import { Download } from "../controls/download.js";
import { Select } from "../controls/select.js";
import type { ChangeLink } from "../state/use-navigation.js";
import { ask } from "../work/client.js";
import { useWork } from "../work/use-work.js";
import { surfaceAsSvg, surfaceAsTable } from "./copies.js";
import { SurfaceTable } from "./table.js";
import { type SurfaceView, type SweepOver, surfaceViewOf } from "./view.js";

/**
 * The surface is a heatmap of one measure over two parameters (or one), around the present
 * situation, whose cell is marked.
 */
export function Surface({
  link,
  info,
  change,
}: {
  link: Link;
  info: FormInfo;
  change: ChangeLink;
}): JSX.Element {
  const { system, view } = link;
  const lastAxes = useRef<Axis[]>([]);
  const [x, y] = chosenAxes(link, info, lastAxes.current.map(({ name }) => name).reverse());
  // Best play must be found for each cell, so such a surface is small, and waits to be asked for.
  const costly = hasChoices(system);
  const counts = costly ? [5, 5] : [7, innerWidth < 480 ? 7 : 10];
  const axes = [y, x].flatMap((name, i) => {
    const last = lastAxes.current.at(i - 2);
    return name
      ? axisThrough(name, system.parameters[name], info.params[name], counts[i], last)
      : [];
  });
  lastAxes.current = axes;
  const key = keyOf(without(link, [x, y]), axes);
  const [requested, setRequested] = useState("");
  const wanted = !costly || requested === key;
  const work = useWork<SweepOver & { text?: string }>(
    wanted && key,
    (signal, show) =>
      ask("surface", link, { axes }, { lane: "side", signal }, (sweep) =>
        show({ ...sweep, axes, text: link.text }),
      ),
    60,
  );
  const { error, busy, finished } = work;
  const value = costly && work.stale ? undefined : work.value;

  const quantities = quantitiesOf(system);
  const measure = view.measure ?? quantities[0].name;
  const surface = useMemo(() => value && surfaceViewOf(value, measure), [value, measure]);
  const hint = finished ? "Tap a cell to go there." : busy ? "Still working…" : "It is unfinished.";
  const fileName = value && fileNameOf(value.result);
  const parameters = axisChoices(link, info.params).map((name) => [
    name,
    system.parameters[name].label,
  ]);
  const setView = (next: Link["view"]): void =>
    change((now) => ({ ...now, view: { ...now.view, x, y, ...next } }), "view");
  // The surface of an earlier text stays on show for a moment, and its values may no longer fit.
  const go = (values: Params): void => {
    if (value?.text === link.text) change((now) => withValues(now, values), "surface");
  };
  const step = (rows: number, columns: number): void => {
    const [axis, way] = rows ? [axes.at(-2), rows] : [axes.at(-1), columns];
    if (!axis) return;
    const to = axis.values[axis.values.indexOf(info.params[axis.name]) + way];
    if (to !== undefined) go({ [axis.name]: to });
  };
  return (
    <Card name="surface" heading="Around this situation" work={work}>
      <div class="selects">
        <Select
          label="Show"
          value={measure}
          options={quantities.map((each) => [each.name, meanLabel(each)])}
          onPick={(name) => setView({ measure: name })}
        />
        {y && (
          <>
            <Select
              label="Across"
              value={x}
              options={parameters}
              onPick={(name) => setView({ x: name, y: name === y ? x : y })}
            />
            <Select
              label="Up"
              value={y}
              options={parameters}
              onPick={(name) => setView({ y: name, x: name === x ? y : x })}
            />
          </>
        )}
      </div>
      {error && <p class="problem">These situations have no odds: {error}.</p>}
      {surface && (
        <SurfaceTable surface={surface} params={info.params} hint={hint} onGo={go} onStep={step} />
      )}
      {!surface && !error && !costly && <div class="surface waiting" />}
      {!surface && !error && costly && (
        <div class="heading">
          <p class="small" role="status">
            {wanted && busy
              ? "Finding best play for each cell…"
              : "Best play must be found for each cell, which may take a minute or more."}
          </p>
          <button type="button" class="ask" onClick={() => setRequested(wanted ? "" : key)}>
            {wanted ? "Cancel" : "Work it out"}
          </button>
        </div>
      )}
      <div class="buttons" hidden={costly && !surface}>
        <CopyButtons
          ready={Boolean(finished && surface)}
          table={() => surfaceAsTable(surface as SurfaceView)}
          picture={() => surfaceAsSvg(surface as SurfaceView, info.params)}
        />
        <Download
          label="Save CSV"
          name={`${fileName}.csv`}
          type="text/csv"
          busy={!finished}
          text={value && (() => toSpreadsheetCsv(value.result))}
        />
        <Download
          label="Save SVG"
          name={`${fileName}-${measure}.svg`}
          type="image/svg+xml"
          busy={!finished}
          text={surface && (() => surfaceAsSvg(surface, info.params))}
        />
      </div>
    </Card>
  );
}
