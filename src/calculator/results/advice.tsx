import type { JSX } from "preact";
import type { TriedMoves } from "../../../workers/calculator/tasks.js";
import type { Move } from "../../analysis/advice/moves.js";
import { type Tip, tipsOf } from "../../analysis/advice/tips.js";
import { figureOf } from "../../analysis/figures/figure.js";
import { changeText } from "../../analysis/figures/figure-text.js";
import { isChance } from "../../analysis/figures/quantities.js";
import type { Quantity, Result } from "../../result.js";
import { quantitiesOf } from "../../scenario/glossary.js";
import { withCircleAndValues } from "../../scenario/link/circle.js";
import type { Link } from "../../scenario/link/index.js";
import { keyOf, unconditional, withValues } from "../../scenario/link/situation.js";
import { capitalised } from "../../words.js";
import { Card } from "../controls/card.js";
import type { ChangeLink } from "../state/use-navigation.js";
import { ask } from "../work/client.js";
import { useWork } from "../work/use-work.js";
import { ConditionNote } from "./condition.js";

const GROUPS: [kind: Move["kind"], heading: string, most: number][] = [
  ["funding", "To fund it", 4],
  ["players", "What the players can do now", 4],
  ["character", "As the characters grow", 3],
];

function summaryOf(result: Result, quantity: Quantity, tips: Tip[]): string {
  const { label } = quantity;
  if (!figureOf(result.cells[0], quantity)) return `This situation has no ${label} to improve.`;
  if (tips.length === 0) return `No single step open to the players clearly improves ${label}.`;
  return `The change in ${label}${isChance(quantity) ? ", in points" : ""}. Tap a step to take it.`;
}

/** The steps open to the players that would most improve the measure on show. Each can be taken with a tap. */
export function Advice({
  link,
  illegal,
  change,
}: {
  link: Link;
  illegal: boolean;
  change: ChangeLink;
}): JSX.Element {
  const work = useWork<TriedMoves>(
    keyOf(unconditional(link)),
    (signal, show) => ask("advice", unconditional(link), {}, { lane: "side", signal }, show),
    illegal ? 0 : 200,
  );
  const onMove = ({ values, circle }: Move): void =>
    change((now) => (circle ? withCircleAndValues(now, circle, values) : withValues(now, values)));
  const { value, error, busy, finished, stale } = work;
  const quantities = quantitiesOf(link.system);
  const [headline] = quantities;
  // Advice is on the measure on show, if that is good or bad. An unfunded ritual has no risks, so
  // there it is on the headline.
  const chosen = quantities.find(({ name, tone }) => name === link.view.measure && tone);
  const quantity = value?.unfunded ? headline : (chosen ?? headline);
  const { result, moves = [] } = value ?? {};
  const tips = result && !illegal ? tipsOf(link.system, result, moves, quantity) : [];
  const best = Math.max(...tips.map(({ gain }) => gain)) || 1;
  const remedies = illegal && !result ? moves : [];

  let summary = busy ? "Trying each step…" : "";
  if (remedies.length > 0) summary = "Each of these makes the situation legal. Tap one to take it.";
  else if (illegal) summary = "There is no advice until the situation is allowed.";
  else if (error) summary = `${capitalised(error)}.`;
  else if (result && (tips.length > 0 || finished)) summary = summaryOf(result, quantity, tips);
  return (
    <Card name="advice" heading="What would help most" work={work}>
      <p class="small">{summary}</p>
      <ConditionNote link={link} ignored />
      {remedies.map(({ label, detail }, index) => (
        <button
          key={index}
          type="button"
          class="lever"
          onClick={() => stale || onMove(remedies[index])}
        >
          <span>
            {label} <small>{detail}</small>
          </span>
        </button>
      ))}
      {GROUPS.map(([kind, heading, most]) => {
        const group = tips.filter((tip) => tip.kind === kind).slice(0, most);
        return (
          group.length > 0 && (
            <div key={kind} class="figure">
              <h3>{heading}</h3>
              {group.map(({ label, detail, change: difference, gain, costs }, index) => (
                <button
                  key={index}
                  type="button"
                  class="lever"
                  style={{ "--share": `${(100 * gain) / best}%` }}
                  aria-disabled={stale}
                  onClick={() => stale || onMove(group[index])}
                >
                  <span>
                    {label} <small>{detail}</small>
                    {costs.map(([harmed, cost]) => (
                      <small key={harmed.name} class="cost">
                        {harmed.label} {changeText(cost, harmed)}
                      </small>
                    ))}
                  </span>
                  <b>{changeText(difference, quantity)}</b>
                </button>
              ))}
            </div>
          )
        );
      })}
    </Card>
  );
}
