import type { JSX } from "preact";
import type { Result } from "../result.js";
import type { Link } from "../scenario/link.js";
import type { Params } from "../systems/parameters.js";
import { version } from "../version.js";
import { Advice } from "./advice.js";
import { answerCrew, sideCrew } from "./crews.js";
import { DiceSettings } from "./dice-settings.js";
import { Form } from "./form.js";
import { Headline } from "./headline.js";
import { Keep } from "./keep.js";
import { legalCell, Odds } from "./odds.js";
import { OneRitual } from "./one-ritual.js";
import { Picker } from "./picker.js";
import { keyOf, refine, runOptions, scenarioOf, standingOf, withValues } from "./situation.js";
import { Surface } from "./surface.js";
import { type Change, useLink } from "./use-link.js";
import { useWork } from "./use-work.js";

function Calculator({ link, change }: { link: Link; change: Change }): JSX.Element {
  const { system, set, pin } = link;
  const standing = standingOf(system, set);
  const onValues = (values: Params): void => change((now) => withValues(now, values));
  const answer = useWork<Result>(keyOf(link), (signal, show) =>
    refine(scenarioOf(link), runOptions(answerCrew, signal), show),
  );
  const pinnedLink = pin && { ...link, set: pin };
  const pinned = useWork<Result>(pinnedLink ? keyOf(pinnedLink) : "", async (signal, show) => {
    if (pinnedLink) await refine(scenarioOf(pinnedLink), runOptions(sideCrew, signal), show);
  });
  const result = !standing.illegal && legalCell(answer.value) ? answer.value : undefined;
  return (
    <main>
      <Headline
        result={result}
        pinned={pin && pinned.value}
        illegal={standing.illegal}
        error={answer.error}
        busy={answer.busy}
      />
      <section class="card form" aria-labelledby="form-heading">
        <div class="heading">
          <h2 id="form-heading">The situation</h2>
          <button
            type="button"
            class="plain"
            disabled={Object.keys(set).length === 0}
            onClick={() => change((now) => ({ ...now, set: {} }))}
          >
            Start over
          </button>
        </div>
        <Form link={link} standing={standing} onValues={onValues} />
        <DiceSettings link={link} change={change} />
      </section>
      <div class="results">
        <section class="card" aria-labelledby="odds-heading" aria-busy={answer.busy}>
          <div class="heading">
            <h2 id="odds-heading">The odds</h2>
            <button
              type="button"
              disabled={!pin && !result}
              onClick={() => change((now) => ({ ...now, pin: pin ? undefined : now.set }))}
            >
              {pin ? "Unpin" : "Pin to compare"}
            </button>
          </div>
          {result ? (
            <Odds result={result} pinned={pin && pinned.value} />
          ) : (
            <p class="small">
              {standing.illegal && "There are none until the situation is allowed."}
            </p>
          )}
        </section>
        <Surface link={link} standing={standing} change={change} />
        {!standing.illegal && <Advice link={link} onValues={onValues} />}
        {!standing.illegal && <OneRitual link={link} />}
        <Keep link={link} result={answer.busy ? undefined : answer.value} />
      </div>
    </main>
  );
}

export function App(): JSX.Element {
  const { link, problems, change } = useLink();
  return (
    <>
      <header>
        <h1>Ritual odds</h1>
        <Picker
          system={link.system}
          onPick={(system) =>
            change(({ settings: { engine, seed } }) => ({
              system,
              set: {},
              view: {},
              settings: { engine, seed },
            }))
          }
        />
        {problems.length > 0 && (
          <div class="card damaged" role="alert">
            <b>Part of this link could not be read, and was left out.</b>
            <ul>
              {problems.map((problem, index) => (
                <li key={index}>{problem}</li>
              ))}
            </ul>
          </div>
        )}
      </header>
      <Calculator key={link.system.name} link={link} change={change} />
      <footer class="small">
        ritual-odds {version}, an unofficial aid. It works offline, and sends nothing anywhere.
      </footer>
    </>
  );
}
