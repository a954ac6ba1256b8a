import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isOpen, type Move } from "../analysis/advice/moves.js";
import { axisChoices } from "../analysis/nearby-axes.js";
import { rollsIn } from "../language/syntax/rolls.js";
import type { Result } from "../result.js";
import type { Link } from "../scenario/link.js";
import { decidedIn, withCircleAndValues, withCircleSet } from "../scenario/link-circle.js";
import { hasChoices, isCompiled, isOwn } from "../scenario/link-rules.js";
import { comparedWith, keyOf, withValues } from "../scenario/link-situation.js";
import type { Params } from "../systems/parameters.js";
import { capitalised } from "../words.js";
import { RulesCard } from "./editor/rules-card.js";
import { DiceSettings } from "./form/dice-settings.js";
import { Form } from "./form/form.js";
import { useStanding } from "./form/use-standing.js";
import { MisfitCard, PartyCard } from "./party/party-card.js";
import { PartyOffer } from "./party/party-shelf.js";
import { HowToPlay } from "./play/how-to-play.js";
import { WhatNow } from "./play/what-now.js";
import { Advice } from "./results/advice.js";
import { ConditionPicker } from "./results/condition.js";
import { Distributions } from "./results/distributions.js";
import { Headline } from "./results/headline.js";
import { Keep } from "./results/keep.js";
import { legalCell, Odds } from "./results/odds.js";
import { OneRitual } from "./results/one-ritual.js";
import { SideBySide } from "./results/side-by-side.js";
import { Slow } from "./results/slow.js";
import { Surface } from "./results/surface.js";
import type { Navigation } from "./state/use-navigation.js";
import { ask } from "./work/client.js";
import type { RulesState } from "./work/use-rules.js";
import { lookOf, Pause, useWork } from "./work/use-work.js";

const NO_LEADER = { parameter: "party", reason: "nobody who is here can lead" };

/** The rules are pinned with the situation, so that a change to either shows. */
function pinned(link: Link): Link {
  const { system, text, formulas } = link;
  const pinRules = isOwn(link) ? { system, text, formulas } : undefined;
  return { ...link, pin: withCircleSet(link).set, pinRules };
}

function unpinned(link: Link): Link {
  const unread = link.unread?.filter(([key]) => !key.startsWith("pin."));
  return { ...link, pin: undefined, pinRules: undefined, unread };
}

/** One system's cards. */
export function Calculator(props: Navigation & { rules: RulesState; fair: boolean }): JSX.Element {
  const { link: own, change, undo, redo, rules, fair } = props;
  const link = withCircleSet(own);
  const [started, setStarted] = useState(false);
  useEffect(() => setStarted(false), [started]);
  const { system, text, pin } = link;
  const [standing, standingWork] = useStanding(link);
  const leaderless = own.party && !own.circle;
  const illegal = leaderless ? NO_LEADER : standing.illegal;
  const onValues = (values: Params, discards?: boolean): void =>
    change((now) => withValues(now, values), discards ? undefined : Object.keys(values).join());
  const onMove = ({ values, circle }: Move): void =>
    change((now) => (circle ? withCircleAndValues(now, circle, values) : withValues(now, values)));
  const answer = useWork<Result>(keyOf(link), (signal, show) =>
    ask("odds", link, {}, { lane: "answer", signal }, show),
  );
  const otherLink = comparedWith(link);
  const other = useWork<Result>(otherLink ? keyOf(otherLink) : "", async (signal, show) => {
    if (otherLink) await ask("odds", otherLink, {}, { lane: "side", signal }, show);
  });
  const otherName = pin ? "pinned" : "as written";
  const faults = answer.fault ? [answer.fault] : rules.faults;
  const result = !illegal && legalCell(answer.value) ? answer.value : undefined;
  const untouched = Object.keys(own.set).length === 0 && !own.formulas;
  const compiled = isCompiled(system);
  // Nothing can be rolled until best play is found, and there is none in a game that is too large or has an exploit.
  const unplayable = hasChoices(system) && (!result || legalCell(result)?.exploit !== undefined);
  const spreads = !unplayable && isOwn(link) && Object.keys(system.tallies ?? {}).length > 0;
  // A roll's total has no outcomes, and its distribution is what was asked for.
  const spreadFirst = Object.keys(system.outcomes).length === 0;
  const several = "formula" in system.parameters && rollsIn(text ?? "") !== undefined;
  return (
    <main>
      <Headline
        answer={{ ...answer, busy: answer.busy || standingWork.busy }}
        other={other}
        otherName={otherName}
        illegal={illegal}
        fault={faults[0]}
        rules={rules}
        undo={undo}
        redo={redo}
      >
        <Slow link={link} waiting={answer.busy} rules={rules} />
      </Headline>
      <div class="column">
        <div>
          {text !== undefined && <RulesCard {...props} fault={faults.find(({ rule }) => !rule)} />}
          {own.misfit && <MisfitCard {...props} />}
          {own.party && (
            <PartyCard
              key={props.ids.party}
              {...props}
              party={own.party}
              answer={answer}
              illegal={
                leaderless || decidedIn(link).includes(illegal?.parameter ?? "")
                  ? illegal?.reason
                  : undefined
              }
              started={started}
            />
          )}
          {compiled && !leaderless && (
            <section class="card" aria-labelledby="form-heading">
              <div class="heading">
                <h2 id="form-heading">The situation</h2>
                <button
                  type="button"
                  class="plain"
                  aria-disabled={untouched}
                  onClick={() =>
                    untouched || change((now) => ({ ...now, set: {}, formulas: undefined }))
                  }
                >
                  Start over
                </button>
              </div>
              <Form
                link={link}
                standing={standing}
                faults={faults}
                onValues={onValues}
                change={change}
              />
              {system.party && !own.party && !own.misfit && (
                <PartyOffer {...props} onStart={() => setStarted(true)} />
              )}
              <DiceSettings link={link} change={change} />
            </section>
          )}
        </div>
      </div>
      {compiled && !leaderless && (
        <div class="results">
          {hasChoices(system) && result && (
            // Once the game is solved, stopping other work does not stop this.
            <Pause.Provider value={undefined}>
              <WhatNow link={link} solved={!answer.stale} />
            </Pause.Provider>
          )}
          {several && !spreads && <SideBySide link={link} onValues={onValues} />}
          {spreads && spreadFirst && <Distributions link={link} change={change} />}
          <section
            class={`card ${lookOf(answer)}`}
            aria-labelledby="odds-heading"
            aria-busy={answer.busy || other.busy}
          >
            <div class="heading">
              <h2 id="odds-heading">The odds</h2>
              <button
                type="button"
                disabled={!pin && (!result || rules.pause !== undefined)}
                onClick={() => change(pin ? unpinned : pinned, pin ? undefined : "pin")}
              >
                {pin ? "Unpin" : "Pin to compare"}
              </button>
            </div>
            <ConditionPicker link={link} change={change} />
            {result ? (
              <Odds
                link={link}
                result={result}
                finished={answer.finished}
                other={otherLink && other}
                otherName={otherName}
              />
            ) : (
              <p class="small">
                {illegal
                  ? "There are none until the situation is allowed."
                  : answer.error && !answer.fault && `${capitalised(answer.error)}.`}
              </p>
            )}
          </section>
          {result && hasChoices(system) && (
            <HowToPlay link={link} answer={answer} change={change} />
          )}
          {spreads && !spreadFirst && <Distributions link={link} change={change} />}
          {standingWork.value && axisChoices(link, standing.params).length > Number(several) && (
            <Surface link={link} standing={standing} change={change} />
          )}
          {Object.values(system.parameters).some(isOpen) && (
            <Advice link={link} illegal={illegal !== undefined} onMove={onMove} />
          )}
          <OneRitual link={link} possible={fair && !illegal && !unplayable} />
          <Keep link={own} answer={answer} />
        </div>
      )}
    </main>
  );
}
