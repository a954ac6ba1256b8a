import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Result } from "../result.js";
import type { Params } from "../systems/parameters.js";
import { version } from "../version.js";
import { capitalised } from "../words.js";
import { Advice } from "./advice.js";
import { decidedIn, inForce, withCircleSet, withNewMember } from "./company.js";
import { BAD_DICE } from "./dice-check.js";
import { DiceSettings } from "./dice-settings.js";
import { Form } from "./form.js";
import { Headline } from "./headline.js";
import { Keep } from "./keep.js";
import { canUndo } from "./memory.js";
import type { Move } from "./moves.js";
import { legalCell, Odds } from "./odds.js";
import { OneRitual } from "./one-ritual.js";
import { PartyCard, PartyOffer } from "./party.js";
import { Picker } from "./picker.js";
import { answerPool, sidePool } from "./pools.js";
import { fairDice, refine } from "./refine.js";
import { keyOf, readSituation, scenarioOf, withValues } from "./situation.js";
import { Surface } from "./surface.js";
import { type Navigation, useLink } from "./use-link.js";
import { lookOf, useWork } from "./use-work.js";

function Calculator(props: Navigation & { fair: boolean }): JSX.Element {
  const { link: own, change, open, startOver, undo, fair } = props;
  const link = withCircleSet(own);
  const [started, setStarted] = useState(false);
  useEffect(() => setStarted(false), [started]);
  const { system, set, pin } = link;
  const standing = readSituation(system, set);
  const onValues = (values: Params, discards?: boolean): void =>
    change((now) => withValues(now, values), discards ? undefined : Object.keys(values).join());
  const onMove = ({ values, circle }: Move): void =>
    circle ? change((now) => ({ ...now, circle })) : onValues(values, true);
  const answer = useWork<Result>(keyOf(link), (signal, show) =>
    refine({ ...scenarioOf(link), ...inForce(link) }, { pool: answerPool, signal }, show),
  );
  const pinnedLink = pin && { ...link, set: pin, party: undefined, circle: undefined };
  const pinned = useWork<Result>(pinnedLink ? keyOf(pinnedLink) : "", async (signal, show) => {
    if (pinnedLink) await refine(scenarioOf(pinnedLink), { pool: sidePool, signal }, show);
  });
  const result = !standing.illegal && legalCell(answer.value) ? answer.value : undefined;
  const untouched = Object.keys(own.set).length === 0;
  const { illegal } = standing;
  return (
    <main>
      <Headline
        answer={answer}
        pin={pinned}
        illegal={standing.illegal}
        onUndo={canUndo(system) ? undo : undefined}
      />
      <div class="column">
        <div>
          {own.party && (
            <PartyCard
              link={own}
              party={own.party}
              answer={answer}
              illegal={
                illegal && decidedIn(link).includes(illegal.parameter) ? illegal.reason : undefined
              }
              started={started}
              change={change}
              open={open}
            />
          )}
          <section class="card" aria-labelledby="form-heading">
            <div class="heading">
              <h2 id="form-heading">The situation</h2>
              <button
                type="button"
                class="plain"
                aria-disabled={untouched}
                onClick={() => untouched || startOver()}
              >
                Start over
              </button>
            </div>
            <Form link={link} standing={standing} onValues={onValues} />
            {system.party && !own.party && (
              <PartyOffer
                link={own}
                change={change}
                open={open}
                onStart={() => {
                  setStarted(true);
                  change((now) => withNewMember(now, 0));
                }}
              />
            )}
            <DiceSettings link={link} change={change} />
          </section>
        </div>
      </div>
      <div class="results">
        <section
          class={`card ${lookOf(answer)}`}
          aria-labelledby="odds-heading"
          aria-busy={answer.busy || pinned.busy}
        >
          <div class="heading">
            <h2 id="odds-heading">The odds</h2>
            <button
              type="button"
              disabled={!pin && !result}
              onClick={() =>
                change(
                  (now) => ({ ...now, pin: pin ? undefined : withCircleSet(now).set }),
                  pin ? undefined : "pin",
                )
              }
            >
              {pin ? "Unpin" : "Pin to compare"}
            </button>
          </div>
          {result ? (
            <Odds link={link} result={result} pin={pinned} />
          ) : (
            <p class="small">
              {standing.illegal && "There are none until the situation is allowed."}
            </p>
          )}
        </section>
        <Surface link={link} standing={standing} change={change} />
        <Advice link={link} standing={standing} onMove={onMove} />
        <OneRitual link={link} possible={fair && !standing.illegal} />
        <Keep link={own} answer={answer} />
      </div>
    </main>
  );
}

export function App(): JSX.Element {
  const navigation = useLink();
  const { link, problems, pick } = navigation;
  const [fair, setFair] = useState(true);
  useEffect(() => void fairDice.then(setFair), []);
  return (
    <>
      <header>
        <h1>Ritual odds</h1>
        <Picker system={link.system} onPick={pick} />
        {!fair && (
          <p class="card damaged" role="alert">
            {capitalised(BAD_DICE)}.
          </p>
        )}
        {problems.length > 0 && (
          <div class="card damaged" role="alert">
            <b>Part of this link could not be read. Check the situation below.</b>
            <ul>
              {problems.map((problem, index) => (
                <li key={index}>{problem}</li>
              ))}
            </ul>
          </div>
        )}
      </header>
      <Calculator key={link.system.name} {...navigation} fair={fair} />
      <footer class="small">
        ritual-odds {version}, an unofficial aid. It works offline, and sends nothing anywhere.
      </footer>
    </>
  );
}
