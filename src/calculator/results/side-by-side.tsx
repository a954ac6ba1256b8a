import type { JSX } from "preact";
import type { Sweep } from "../../../workers/calculator/surface.js";
import { figureOf } from "../../analysis/figures/figure.js";
import { figureText } from "../../analysis/figures/figure-text.js";
import { unmetMark } from "../../analysis/figures/unmet.js";
import { methodOf } from "../../render/sentences/method.js";
import type { Link } from "../../scenario/link/index.js";
import { keyOf, without, withValues } from "../../scenario/link/situation.js";
import { Card, Failure } from "../controls/card.js";
import type { ChangeLink } from "../state/use-navigation.js";
import { ask } from "../work/client.js";
import { useWork } from "../work/use-work.js";
import { ConditionNote } from "./condition.js";

/** The chance of each of several rolls that are true or false. A tap makes one the roll on show. */
export function SideBySide({ link, change }: { link: Link; change: ChangeLink }): JSX.Element {
  const { formula = "1" } = link.set;
  const axes = [
    { name: "formula", values: Object.keys(link.system.parameters.formula.choices ?? {}) },
  ];
  const work = useWork<Sweep>(keyOf(without(link, ["formula"])), (signal, show) =>
    ask("surface", link, { axes }, { lane: "answer", signal }, show),
  );
  const { value: { result, failures } = {}, stale } = work;
  return (
    <Card name="side" heading="Side by side" work={work}>
      <ConditionNote link={link} />
      <Failure of={work} />
      {result?.cells.map((cell, index) => {
        const [success] = result.glossary.quantities;
        const [figure, name] = [figureOf(cell, success), `${index + 1}`];
        return (
          <button
            key={name}
            type="button"
            class="lever figure"
            style={{ "--share": `${100 * (figure?.value ?? 0)}%` }}
            aria-pressed={name === formula}
            onClick={() => stale || change((now) => withValues(now, { formula: name }), "formula")}
          >
            <span>
              {result.roll?.[index]} <small>{failures?.get(index)}</small>
            </span>
            <b>{figure ? figureText(figure, success) : unmetMark(cell, success)}</b>
          </button>
        );
      })}
      {result && <p class="small figure">{methodOf(result)}.</p>}
    </Card>
  );
}
