import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { meanLabel } from "../analysis/rounding.js";
import { fileNameOf } from "../render/captions.js";
import { toSpreadsheetCsv } from "../render/csv.js";
import { quantitiesOf } from "../scenario/glossary.js";
import type { Axis } from "../scenario/layers.js";
import type { Link } from "../scenario/link.js";
import type { Params } from "../systems/parameters.js";
import { capitalised } from "../words.js";
import { Download } from "./download.js";
import { sidePool } from "./pools.js";
import { refine } from "./refine.js";
import { keyOf, type ReadSituation, scenarioOf, withValues } from "./situation.js";
import { axisChoices, axisThrough, chosenAxes } from "./surface-axes.js";
import { Chart } from "./surface-chart.js";
import { type Drawn, pictureOf } from "./surface-picture.js";
import { surfaceSvg } from "./surface-svg.js";
import type { Change } from "./use-link.js";
import { lookOf, useWork } from "./use-work.js";

function Select({
  label,
  value,
  options,
  onPick,
}: {
  label: string;
  value: string;
  options: string[][];
  onPick(value: string): void;
}): JSX.Element {
  return (
    <label>
      {label}
      <select value={value} onChange={({ currentTarget }) => onPick(currentTarget.value)}>
        {options.map(([name, text]) => (
          <option key={name} value={name}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Any measure over any two parameters, with the present situation marked. */
export function Surface({
  link,
  standing,
  change,
}: {
  link: Link;
  standing: ReadSituation;
  change: Change;
}): JSX.Element {
  const { system, view } = link;
  const kept = useRef<Axis[]>([]);
  const [x, y] = chosenAxes(link, standing, kept.current.map(({ name }) => name).reverse());
  const counts = [7, innerWidth < 480 ? 7 : 10];
  const axes = [y, x].map((name, i) =>
    axisThrough(name, system.parameters[name], standing.params[name], counts[i], kept.current[i]),
  ) as Drawn["axes"];
  kept.current = axes;
  const rest = {
    ...link,
    set: Object.fromEntries(Object.entries(link.set).filter(([name]) => name !== x && name !== y)),
  };
  const work = useWork<Drawn>(
    keyOf(rest, axes),
    (signal, show) =>
      refine({ ...scenarioOf(rest), axes }, { pool: sidePool, signal }, (result) =>
        show({ result, axes }),
      ),
    60,
  );
  const { value, error, busy } = work;

  const quantities = quantitiesOf(system);
  const measure = view.measure ?? quantities[0].name;
  const picture = useMemo(() => value && pictureOf(value, measure), [value, measure]);
  const fileName = value && fileNameOf(value.result);
  const parameters = axisChoices(link, standing).map((name) => [
    name,
    system.parameters[name].label,
  ]);
  const look = (next: Link["view"]): void =>
    change((now) => ({ ...now, view: { ...now.view, x, y, ...next } }), "view");
  const go = (values: Params): void => change((now) => withValues(now, values), "surface");
  const step = (rows: number, columns: number): void => {
    const [axis, way] = rows ? [axes[0], rows] : [axes[1], columns];
    const to = axis.values[axis.values.indexOf(standing.params[axis.name]) + way];
    if (to !== undefined) go({ [axis.name]: to });
  };
  return (
    <section class={`card ${lookOf(work)}`} aria-labelledby="surface-heading" aria-busy={busy}>
      <h2 id="surface-heading">Around this situation</h2>
      <div class="selects">
        <Select
          label="Show"
          value={measure}
          options={quantities.map((each) => [each.name, meanLabel(each)])}
          onPick={(name) => look({ measure: name })}
        />
        <Select
          label="Across"
          value={x}
          options={parameters}
          onPick={(name) => look({ x: name, y: name === y ? x : y })}
        />
        <Select
          label="Up"
          value={y}
          options={parameters}
          onPick={(name) => look({ y: name, x: name === x ? y : x })}
        />
      </div>
      {error && <p class="problem">{capitalised(error)}.</p>}
      {picture ? (
        <Chart picture={picture} params={standing.params} busy={busy} onGo={go} onStep={step} />
      ) : (
        !error && <div class="surface waiting" />
      )}
      <div class="buttons">
        <Download
          label="Save CSV"
          name={`${fileName}.csv`}
          type="text/csv"
          busy={busy}
          text={value && (() => toSpreadsheetCsv(value.result))}
        />
        <Download
          label="Save SVG"
          name={`${fileName}-${measure}.svg`}
          type="image/svg+xml"
          busy={busy}
          text={picture && (() => surfaceSvg(picture, standing.params))}
        />
      </div>
    </section>
  );
}
