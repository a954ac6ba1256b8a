import type { JSX } from "preact";
import { betterWay } from "../analysis/grid.js";
import { type Sensitivity, sensitivityOf } from "../analysis/sensitivity.js";
import { stepEffect, stepName } from "../render/sensitivity.js";
import type { Link } from "../scenario/link.js";
import { parseValues } from "../scenario/values.js";
import type { Params } from "../systems/parameters.js";
import { capitalised } from "../words.js";
import { sideCrew } from "./crews.js";
import { keyOf, runOptions, scenarioOf, sideTrials, withTrials } from "./situation.js";
import { useWork } from "./use-work.js";

const MOST_SHOWN = 5;

/** The single steps that would most improve the measure on show. Each can be taken with a tap. */
export function Advice({
  link,
  onValues,
}: {
  link: Link;
  onValues(values: Params): void;
}): JSX.Element {
  const { measure } = link.view;
  const { value, error, busy } = useWork<Sensitivity>(
    keyOf(link, measure),
    async (signal, show) => {
      const scenario = { ...scenarioOf(link), featured: measure ? [measure] : [] };
      show(
        await sensitivityOf(
          withTrials(scenario, sideTrials(scenario)),
          runOptions(sideCrew, signal),
        ),
      );
    },
    200,
  );
  const { quantity, levers = [] } = value?.sensitivity ?? {};
  const better = quantity ? betterWay(quantity) : 1;
  const helps = levers
    .filter(({ group }) => group === "situation")
    .flatMap((lever) =>
      lever.steps.map((step) => ({
        lever,
        step,
        gain: step.change?.clear ? better * step.change.value : 0,
      })),
    )
    .filter(({ gain }) => gain > 0)
    .sort((a, b) => b.gain - a.gain)
    .slice(0, MOST_SHOWN);
  const summary = !quantity
    ? "Trying each step…"
    : helps.length > 0
      ? `The change in ${quantity.label} from one step. Tap to take it.`
      : `No single step clearly improves ${quantity.label}.`;
  return (
    <section class={busy ? "card stale" : "card"} aria-labelledby="advice-heading" aria-busy={busy}>
      <h2 id="advice-heading">What would help most</h2>
      <p class="small">{error ? `${capitalised(error)}.` : summary}</p>
      {value &&
        helps.map(({ lever, step, gain }) => {
          const parameter = link.system.parameters[lever.parameter];
          const take = (): void =>
            onValues({ [lever.parameter]: parseValues(parameter, String(step.to))[0] });
          return (
            <button
              key={`${lever.parameter} ${step.to}`}
              type="button"
              class="lever"
              style={{ "--share": `${(100 * gain) / helps[0].gain}%` }}
              onClick={take}
            >
              <span>
                {parameter.label} <small>{stepName(value, lever, step)}</small>
              </span>
              <b>{stepEffect(value, step)}</b>
            </button>
          );
        })}
    </section>
  );
}
