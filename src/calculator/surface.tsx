import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { meanLabel } from "../analysis/rounding.js";
import { quantitiesOf } from "../scenario/glossary.js";
import type { Axis } from "../scenario/layers.js";
import type { Link } from "../scenario/link.js";
import { capitalised } from "../words.js";
import { sideCrew } from "./crews.js";
import {
  keyOf,
  refine,
  runOptions,
  type Standing,
  scenarioOf,
  sideTrials,
  withTrials,
} from "./situation.js";
import { axisChoices, axisThrough, chosenAxes } from "./surface-axes.js";
import { Chart, type Drawn } from "./surface-chart.js";
import type { Change } from "./use-link.js";
import { useWork } from "./use-work.js";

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
  standing: Standing;
  change: Change;
}): JSX.Element {
  const { system, view } = link;
  const [x, y] = chosenAxes(link, standing);
  const kept = useRef<Axis[]>([]);
  const counts = [7, innerWidth < 480 ? 8 : 10];
  const axes = [y, x].map((name, i) =>
    axisThrough(name, system.parameters[name], standing.params[name], counts[i], kept.current[i]),
  ) as Drawn["axes"];
  kept.current = axes;
  const rest = {
    ...link,
    set: Object.fromEntries(Object.entries(link.set).filter(([name]) => name !== x && name !== y)),
  };
  const { value, error, busy, stale } = useWork<Drawn>(
    keyOf(rest, axes),
    (signal, show) => {
      const scenario = { ...scenarioOf(rest), axes };
      return refine(
        withTrials(scenario, sideTrials(scenario)),
        runOptions(sideCrew, signal),
        (result) => show({ result, axes }),
      );
    },
    60,
  );

  const quantities = quantitiesOf(system);
  const measure = view.measure ?? quantities[0].name;
  const parameters = axisChoices(link, standing).map((name) => [
    name,
    system.parameters[name].label,
  ]);
  const look = (next: Link["view"]): void =>
    change((now) => ({ ...now, view: { ...now.view, x, y, ...next } }));
  return (
    <section
      class={stale ? "card stale" : "card"}
      aria-labelledby="surface-heading"
      aria-busy={busy}
    >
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
      {value ? (
        <Chart {...value} measure={measure} standing={standing} change={change} />
      ) : (
        <div class="surface waiting" />
      )}
    </section>
  );
}
