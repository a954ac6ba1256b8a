import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { explainScenario, type Trace } from "../analysis/explain.js";
import { verdictOf } from "../render/trace.js";
import type { Link } from "../scenario/link.js";
import { inForce } from "./company.js";
import { keyOf, scenarioOf } from "./situation.js";

/** One trial, die by die, with fresh dice at each press. */
export function OneRitual({ link, possible }: { link: Link; possible: boolean }): JSX.Element {
  const [told, setTold] = useState<{ key: string; trace: Trace }>();
  const trace = told?.key === keyOf(link) ? told.trace : undefined;
  const roll = async (): Promise<void> => {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    setTold({
      key: keyOf(link),
      trace: await explainScenario({ ...scenarioOf(link), ...inForce(link), settings: { seed } }),
    });
  };
  return (
    <section class="card" aria-labelledby="ritual-heading">
      <div class="heading">
        <h2 id="ritual-heading">Roll it once</h2>
        <button type="button" class="strong" disabled={!possible} onClick={roll}>
          {trace ? "Roll again" : "Roll the dice"}
        </button>
      </div>
      <p class="verdict" role="status">
        {trace && verdictOf(trace)}
      </p>
      {trace?.trial && trace.trial.lines.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must take the focus.
        <ol class="trace" tabIndex={0} aria-label="Die by die">
          {trace.trial.lines.map(({ kind, text }, index) => (
            <li key={index} class={kind}>
              {text}
            </li>
          ))}
        </ol>
      )}
      {trace && <p class="small">Seed {trace.outline.seed}.</p>}
    </section>
  );
}
