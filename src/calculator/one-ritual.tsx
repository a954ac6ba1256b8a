import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { explainScenario, type Telling } from "../analysis/explain.js";
import { verdictOf } from "../render/telling.js";
import type { Link } from "../scenario/link.js";
import { keyOf, scenarioOf } from "./situation.js";

/** One trial, die by die, with fresh dice at each press. */
export function OneRitual({ link, possible }: { link: Link; possible: boolean }): JSX.Element {
  const [told, setTold] = useState<{ key: string; telling: Telling }>();
  const telling = told?.key === keyOf(link) ? told.telling : undefined;
  const roll = async (): Promise<void> => {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    setTold({
      key: keyOf(link),
      telling: await explainScenario({ ...scenarioOf(link), settings: { seed } }),
    });
  };
  return (
    <section class="card" aria-labelledby="ritual-heading">
      <div class="heading">
        <h2 id="ritual-heading">Roll it once</h2>
        <button type="button" class="strong" disabled={!possible} onClick={roll}>
          {telling ? "Roll again" : "Roll the dice"}
        </button>
      </div>
      <p class="verdict" role="status">
        {telling && verdictOf(telling)}
      </p>
      {telling?.trial && telling.trial.lines.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must take the focus.
        <ol class="telling" tabIndex={0} aria-label="Die by die">
          {telling.trial.lines.map(({ kind, text }, index) => (
            <li key={index} class={kind}>
              {text}
            </li>
          ))}
        </ol>
      )}
      {telling && <p class="small">Seed {telling.outline.seed}.</p>}
    </section>
  );
}
