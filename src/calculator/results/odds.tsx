import type { JSX } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { meanLabel } from "../../analysis/figures/figure-text.js";
import { whyNoFigures } from "../../analysis/figures/unmet.js";
import { tableAsPicture, tableIn } from "../../render/browser/copy.js";
import { outcomeColours } from "../../render/charts/colour.js";
import type { Table } from "../../render/document.js";
import { OutcomeBar } from "../../render/formats/html/outcome-bar.js";
import { conditionNotes } from "../../render/sentences/condition.js";
import { assumptionsForReaders } from "../../render/sentences/labels.js";
import { intervalException, methodOf } from "../../render/sentences/method.js";
import { remarksOn } from "../../render/sentences/remarks.js";
import { settingsIn, titleOf } from "../../render/sentences/situation.js";
import type { Quantity, Result } from "../../result.js";
import type { Link } from "../../scenario/link/index.js";
import { hasUserRules } from "../../scenario/link/rules.js";
import { capitalised } from "../../words.js";
import { Card } from "../controls/card.js";
import { CopyButtons } from "../controls/copy.js";
import type { ChangeLink } from "../state/use-navigation.js";
import { freshnessOf, Pause, type WorkState } from "../work/use-work.js";
import { ConditionPicker } from "./condition.js";
import { type Baseline, changeFrom, firstCellIfLegal, valueAndMargin } from "./figures.js";
import { pinnedDifferences, withoutPin, withPin } from "./pin.js";

/** Every measure and fact, beside those of what the link is compared with, if anything. */
function Odds({
  link,
  result,
  finished,
  baseline,
}: {
  link: Link;
  result: Result;
  finished: boolean;
  baseline?: Baseline;
}): JSX.Element {
  const [explained, setExplained] = useState(false);
  const other = baseline && !baseline.stale ? baseline.value : undefined;
  const { quantities } = result.glossary;
  const colours = outcomeColours(quantities);
  const groups: [string, Quantity["kind"][]][] = [
    ["Outcomes", ["outcome"]],
    ["Risks and averages", ["event", "tally"]],
    ["The roll and its costs", ["fact"]],
  ];
  const roll = firstCellIfLegal(result)?.roll;
  const onlyInOther = (other?.glossary.quantities ?? []).filter(
    (each) => other && valueAndMargin(other, each) && !valueAndMargin(result, each),
  );
  const otherCell = firstCellIfLegal(other);
  const unbounded = intervalException(result);
  const table = useRef<HTMLTableElement>(null);
  const copied = (): Table => tableIn(table.current as HTMLTableElement);
  const notes = [
    settingsIn(result, result.fixed).join(", "),
    ...conditionNotes(result),
    `${methodOf(result)}.`,
  ];
  // The party's card has the figures for each person, so the remarks leave them out.
  const withoutPeople = { ...result.cells[0], roles: undefined, people: undefined };
  return (
    <>
      {hasUserRules(link) && roll && <p class="small figure">{capitalised(roll)}.</p>}
      {[...conditionNotes(result), ...remarksOn(result, withoutPeople)].map((remark) => (
        <p key={remark} class="remark figure">
          {remark}
        </p>
      ))}
      {baseline && (
        <div class="pinned">
          <p class="small">
            {link.pin
              ? `Pinned: ${pinnedDifferences(link).join(", ") || "this situation. Change something to compare"}`
              : "Beside the same situation under the written rules"}
            {other && !otherCell && ", which the rules forbid"}.
            {otherCell?.unmet && ` It has no figures, as ${whyNoFigures(otherCell)}.`}
            {baseline.error && ` It has no odds: ${baseline.error}.`}
          </p>
          {other && otherCell && !otherCell.unmet && (
            <OutcomeBar cell={otherCell} quantities={other.glossary.quantities} />
          )}
        </div>
      )}
      <table
        ref={table}
        class={`odds figure${baseline ? " compared" : ""}${explained ? " explained" : ""}`}
      >
        {groups.map(([heading, kinds]) => {
          const rows = [
            ...quantities.filter((each) => valueAndMargin(result, each)),
            ...onlyInOther,
          ].filter(({ kind }) => kinds.includes(kind));
          return (
            rows.length > 0 && (
              <tbody key={heading}>
                <tr class="group">
                  <th scope="col">{heading}</th>
                  {baseline ? (
                    ["now", baseline.name, "change"].map((text) => (
                      <th key={text} scope="col">
                        {text}
                      </th>
                    ))
                  ) : (
                    <td />
                  )}
                </tr>
                {rows.map((quantity) => {
                  const [value, margin] = valueAndMargin(result, quantity) ?? [];
                  const [otherValue, otherMargin] =
                    (other && valueAndMargin(other, quantity)) ?? [];
                  return (
                    <tr key={quantity.kind + quantity.name} data-quantity={quantity.name}>
                      <th scope="row">
                        {colours.has(quantity.name) && (
                          <span class="dot" style={{ background: colours.get(quantity.name) }} />
                        )}
                        {meanLabel(quantity)}
                        {!baseline && quantity.help && <small>{quantity.help}</small>}
                      </th>
                      <td>
                        <b>{value ?? "–"}</b>
                        {margin && <small>{margin}</small>}
                      </td>
                      {baseline && (
                        <>
                          <td class={freshnessOf(baseline)}>
                            {otherValue}
                            {otherMargin && <small>{otherMargin}</small>}
                          </td>
                          <td class={freshnessOf(baseline)}>
                            {other && changeFrom(other, result, quantity)}
                          </td>
                        </>
                      )}
                    </tr>
                  );
                })}
              </tbody>
            )
          );
        })}
      </table>
      <p class="small figure">
        {methodOf(result)}.{unbounded && ` Each ± is a 95% interval${unbounded}.`}
        {!baseline && quantities.some(({ help }) => help) && (
          <button
            type="button"
            class="plain explain"
            aria-pressed={explained}
            onClick={() => setExplained(!explained)}
          >
            What these mean
          </button>
        )}
      </p>
      {result.assumptions.length > 0 && (
        <p class="small">Assumed: {assumptionsForReaders(result).join(" ")}</p>
      )}
      <div class="buttons">
        <CopyButtons
          ready={finished && (!baseline || baseline.finished)}
          table={copied}
          picture={() => tableAsPicture(copied(), titleOf(result), notes)}
        />
      </div>
    </>
  );
}

interface OddsProps {
  link: Link;
  answer: WorkState<Result>;
  baseline?: Baseline;
  illegal: boolean;
  change: ChangeLink;
}

export function OddsCard({ link, answer, baseline, illegal, change }: OddsProps): JSX.Element {
  const { pin } = link;
  const paused = useContext(Pause) !== undefined;
  const result = !illegal && firstCellIfLegal(answer.value) ? answer.value : undefined;
  const pinButton = (
    <button
      type="button"
      disabled={!pin && (!result || paused)}
      onClick={() => (pin ? change(withoutPin) : change(withPin, "pin"))}
    >
      {pin ? "Unpin" : "Pin to compare"}
    </button>
  );
  const work = { ...answer, busy: answer.busy || Boolean(baseline?.busy) };
  return (
    <Card name="odds" heading="The odds" action={pinButton} work={work}>
      <ConditionPicker link={link} change={change} />
      {result ? (
        <Odds link={link} result={result} finished={answer.finished} baseline={baseline} />
      ) : (
        <p class="small">
          {illegal
            ? "There are none until the situation is allowed."
            : answer.error && !answer.fault && `${capitalised(answer.error)}.`}
        </p>
      )}
    </Card>
  );
}
