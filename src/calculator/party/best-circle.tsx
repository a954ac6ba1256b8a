import type { JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import { type Best, circleName, hasAnswer } from "../../analysis/best/index.js";
import { withMargin } from "../../analysis/figures/figure-text.js";
import { quantitiesNamed } from "../../analysis/figures/quantities.js";
import { bestVerdict, leftOutOf } from "../../render/sentences/best.js";
import type { Cell } from "../../result.js";
import { inForce } from "../../scenario/link/circle.js";
import type { Link } from "../../scenario/link/index.js";
import { keyOf, unconditional } from "../../scenario/link/situation.js";
import type { Party } from "../../systems/party.js";
import { capitalised } from "../../words.js";
import { ConditionNote } from "../results/condition.js";
import type { ChangeLink } from "../state/use-navigation.js";
import { ask } from "../work/client.js";
import { Pause, useWork } from "../work/use-work.js";

const MOST_SAFER = 3;

/** Circles with less risk than the best one, each of which has the most success for its risk. */
function Safer({
  result,
  onTake,
}: {
  result: Best;
  onTake(circle: Partial<Cell>): void;
}): JSX.Element | null {
  const { gain = "", risk = "", spots = [] } = result.best.standings?.tradeOff ?? {};
  const [up, across] = quantitiesNamed(result, [gain, risk]);
  const safer = spots.filter(
    (spot, index) => index > 0 && spot.risk.value < spots[index - 1].risk.value * 0.999,
  );
  if (!across || safer.length === 0) return null;
  return (
    <>
      <h3>With less {across.label}</h3>
      {safer.slice(0, MOST_SAFER).map((spot) => (
        <button key={circleName(spot)} type="button" class="lever" onClick={() => onTake(spot)}>
          <span>
            {circleName(spot)}
            <small>
              {up.label} {withMargin(spot.gain, up)[0]}, {across.label}{" "}
              {withMargin(spot.risk, across)[0]}
            </small>
          </span>
        </button>
      ))}
    </>
  );
}

/** One button, which tries every circle, takes the best, and says why. `link` has no circle's values in it. */
export function BestCircle({
  link,
  party,
  change,
}: {
  link: Link;
  party: Party;
  change: ChangeLink;
}): JSX.Element {
  const ritual = keyOf({ ...unconditional(link), circle: undefined });
  const halted = useContext(Pause) === "halted";
  const [asked, setAsked] = useState({ ritual: "", times: 0 });
  const wanted = asked.ritual === ritual;
  const take = ({ leader, helpers = [] }: Partial<Cell>): void => {
    const indexOf = (name?: string): number =>
      party.members.findIndex((each) => each.name === name);
    change((now) => ({
      ...now,
      circle: { leader: indexOf(leader), helpers: helpers.map(indexOf) },
    }));
  };
  const { value, error, busy, finished } = useWork<Best>(
    `${ritual} ${asked.times}`,
    async (signal, show) => {
      // The request is forgotten once the ritual changes, so that Undo back to it does not start
      // the search again.
      if (!wanted) return setAsked((now) => ({ ...now, ritual: "" }));
      await ask("best", unconditional(link), {}, { lane: "side", signal }, (result) => {
        show(result);
        if (hasAnswer(result) && !signal.aborted) take(result.cells[0]);
      });
    },
  );
  const result = wanted && finished ? value : undefined;
  return (
    <div class="best" aria-busy={wanted && busy}>
      <button
        type="button"
        class="strong"
        disabled={!inForce(link) || halted}
        onClick={() => setAsked({ ritual, times: asked.times + 1 })}
      >
        Find the best circle
      </button>
      <div role="status">
        {wanted && busy && <p class="small">Trying every circle…</p>}
        {wanted && error && <p class="problem">{capitalised(error)}.</p>}
        {result && (
          <p class="remark">
            <b>{bestVerdict(result)}</b> {leftOutOf(result).join(" ")}
          </p>
        )}
      </div>
      {result && <ConditionNote link={link} ignored />}
      {result && <Safer result={result} onTake={take} />}
    </div>
  );
}
