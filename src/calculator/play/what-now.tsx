import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { DecisionView, Option, WhatNowInput } from "../../../workers/calculator/what-now.js";
import { shown } from "../../analysis/figures/figure-text.js";
import { decimalsFor, fixed } from "../../analysis/figures/rounding.js";
import type { Link } from "../../scenario/link/index.js";
import { keyOf } from "../../scenario/link/situation.js";
import { capitalised, grouped, listed, nameInWords } from "../../words.js";
import { Card, Failure } from "../controls/card.js";
import { ConditionNote } from "../results/condition.js";
import { ask } from "../work/client.js";
import { useWork } from "../work/use-work.js";
import { Dials } from "./dials.js";

/** So many options are listed until all are asked for. */
const FEW = 5;

/** Each worth as text, with the decimals that it takes to tell the best from the next. */
function worthTexts({ options, isChance }: DecisionView): string[] {
  const next = options.find(({ best, worth }) => !best && worth > -Infinity);
  const lead = next ? options[0].worth - next.worth : 0;
  const decimals = isChance ? decimalsFor(100 * lead, 1, 1) : decimalsFor(lead, 1, 2);
  return options.map(({ worth: value }) => {
    if (value === -Infinity) return "may never end";
    if (!isChance) return fixed(value, decimals);
    const certain = value === 0 || value > 1 - 1e-14;
    const near = certain ? Math.round(value) : value;
    const figure = { value: near, low: near, high: near, certain: certain || undefined };
    return shown(figure, { name: "", label: "", kind: "event" }, decimals);
  });
}

function Options({ decision }: { decision: DecisionView }): JSX.Element {
  const [all, setAll] = useState(false);
  const { options, choice, goal, isChance, addedUp } = decision;
  const texts = worthTexts(decision);
  const ties = options.filter(({ best }) => best).length;
  const share = ({ worth }: Option): string => `${isChance ? 100 * Math.max(0, worth) : 0}%`;
  const many = options.length > FEW + 1;
  return (
    <div class="figure">
      <h3 class="options-heading">
        <span>{nameInWords(choice)}?</span>
        <span>
          {isChance ? "Chance of" : "Mean of"} <code>{goal}</code>
        </span>
      </h3>
      <ol class="options" aria-live="polite">
        {options.slice(0, many && !all ? FEW : undefined).map((option, at) => (
          <li
            key={at}
            class={option.best ? "lever best" : "lever"}
            style={{ "--share": share(option) }}
          >
            <span>
              <bdi>{capitalised(option.name)}</bdi>{" "}
              {option.best && <span class="count">{ties > 1 ? "equal best" : "best"}</span>}
            </span>
            <b>{texts[at]}</b>
          </li>
        ))}
      </ol>
      {many && (
        <button type="button" class="plain" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? "Show the best few" : `Show all ${grouped(options.length)}`}
        </button>
      )}
      <p class="small">
        Exact, with best play from then on.
        {addedUp.length > 0 && ` What has been added to ${listed(addedUp)} so far is not counted.`}
      </p>
    </div>
  );
}

/** For a player at the table: what each option is worth as things stand. It waits until the game is `solved`. */
export function WhatNow({ link, solved }: { link: Link; solved: boolean }): JSX.Element | null {
  const [asked, setAsked] = useState<WhatNowInput & { set?: WhatNowInput["wanted"] }>({
    wanted: {},
  });
  const work = useWork<DecisionView | null>(solved && keyOf(link, asked), (signal, show) =>
    ask("whatNow", link, asked, { lane: "answer", signal }, show),
  );
  const { value: decision, error, stale } = work;
  if (!decision && !error) return null;
  const { set } = asked;
  // `set` has the dials that the player has moved. `wanted` adds the present values of the rest, so
  // that those stay put if they can.
  const onShow = Object.fromEntries(decision?.dials.map(({ key, value }) => [key, value]) ?? []);
  const onSet = (values: Record<string, string>): void =>
    setAsked((now) => ({
      ...now,
      set: { ...now.set, ...values },
      wanted: { ...onShow, ...now.set, ...values },
    }));
  return (
    <Card
      name="now"
      class="what-now"
      heading="What now?"
      work={work}
      action={
        decision &&
        decision.dials.length > 0 && (
          <button
            type="button"
            class="plain"
            aria-disabled={!set}
            onClick={() => setAsked({ choice: asked.choice, wanted: {} })}
          >
            Reset
          </button>
        )
      }
    >
      <ConditionNote link={link} ignored />
      <Failure of={work} />
      {decision && decision.choices.length > 1 && (
        <fieldset class="games choices" aria-label="The choice">
          {decision.choices.map((choice) => (
            <button
              key={choice}
              type="button"
              aria-pressed={choice === decision.choice}
              onClick={() => setAsked({ ...asked, choice })}
            >
              {nameInWords(choice)}
            </button>
          ))}
        </fieldset>
      )}
      {decision && (
        <div class="now">
          <div>
            {decision.dials.length > 0 && <h3>How things stand</h3>}
            <Dials dials={decision.dials} wanted={set ?? {}} settled={!stale} onSet={onSet} />
          </div>
          <Options decision={decision} />
        </div>
      )}
    </Card>
  );
}
