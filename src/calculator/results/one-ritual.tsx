import type { JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Trace } from "../../analysis/explain.js";
import { trialEnding } from "../../render/answers/trace.js";
import type { Link } from "../../scenario/link/index.js";
import { hasChoices, hasUserRules } from "../../scenario/link/rules.js";
import { keyOf } from "../../scenario/link/situation.js";
import { Card, Failure } from "../controls/card.js";
import { ask } from "../work/client.js";
import { Pause, useWork } from "../work/use-work.js";
import { ConditionNote } from "./condition.js";

/**
 * One trial, die by die, with new dice at each press. Under a user's rules the same seed is played
 * again after each edit, which helps to check them.
 */
export function OneRitual({ link, possible }: { link: Link; possible: boolean }): JSX.Element {
  const halted = useContext(Pause) === "halted";
  const [pressed, setPressed] = useState<{ key: string; seed: number }>();
  const seed = pressed?.seed ?? 0;
  const wanted = pressed && possible && (hasUserRules(link) || pressed.key === keyOf(link));
  // The worker that found the odds already knows the best play.
  const lane = hasChoices(link.system) ? "answer" : "form";
  const work = useWork<Trace>(wanted ? keyOf(link, seed) : false, (signal, show) =>
    ask("trial", link, { seed }, { lane, signal }, show),
  );
  const trace = wanted ? work.value : undefined;
  const roll = (): void =>
    setPressed({ key: keyOf(link), seed: crypto.getRandomValues(new Uint32Array(1))[0] });
  return (
    <Card
      name="ritual"
      heading="Roll it once"
      work={work}
      action={
        <button type="button" class="strong" disabled={!possible || halted} onClick={roll}>
          {trace ? "Roll again" : "Roll the dice"}
        </button>
      }
    >
      <ConditionNote link={link} />
      <p class="verdict figure" role="status">
        {trace && trialEnding(trace)}
      </p>
      {trace?.trial && trace.trial.lines.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must take the focus.
        <ol class="trace figure" tabIndex={0} aria-label="Die by die">
          {trace.trial.lines.map(({ kind, text }, index) => (
            <li key={index} class={kind}>
              {text}
            </li>
          ))}
        </ol>
      )}
      <Failure of={work} />
      {trace && <p class="small">Seed {trace.outline.seed}.</p>}
    </Card>
  );
}
