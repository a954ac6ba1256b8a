import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { whyNoFigures } from "../../analysis/condition.js";
import { changeText, figuresTogether, meanLabel, withMargin } from "../../analysis/figure-text.js";
import { figureOf as cellFigure, type Figure } from "../../analysis/figures.js";
import { changeBetween } from "../../analysis/noise.js";
import { isChance } from "../../analysis/quantities.js";
import {
  intervalException,
  methodOf,
  remarksOn,
  settingsIn,
  titleOf,
} from "../../render/captions.js";
import { outcomeColours } from "../../render/charts/colour.js";
import { conditionNotes } from "../../render/condition.js";
import { tableAsPicture, tableIn } from "../../render/copy.js";
import type { Table } from "../../render/document.js";
import { OutcomeBar } from "../../render/outcome-bar.js";
import { plainAssumptions } from "../../render/wording.js";
import type { LegalCell, Quantity, Result } from "../../result.js";
import { glossaryOf } from "../../scenario/glossary.js";
import type { Link } from "../../scenario/link.js";
import { isOwn } from "../../scenario/link-rules.js";
import { givenOrDefault } from "../../scenario/link-situation.js";
import { writtenParams } from "../../scenario/written.js";
import { capitalised } from "../../words.js";
import { CopyButtons } from "../controls/copy.js";
import { lookOf, type Work } from "../work/use-work.js";

export function legalCell(result: Result | undefined): LegalCell | undefined {
  return result?.cells[0].status === "ok" ? result.cells[0] : undefined;
}

/** Other rules may have given the quantity's name to something of another kind. */
function figureIn({ cells, glossary }: Result, quantity: Quantity): Figure | undefined {
  const { kind } = glossary.quantities.find(({ name }) => name === quantity.name) ?? {};
  const alike =
    kind && (kind === quantity.kind || (isChance({ ...quantity, kind }) && isChance(quantity)));
  if (!alike) return undefined;
  const place = glossary.quantities.findIndex(({ name }) => name === quantity.name);
  return figuresTogether(glossary.quantities, (each) => cellFigure(cells[0], each))[place];
}

export function figureOf(
  result: Result,
  quantity: Quantity,
): [value: string, margin: string] | undefined {
  const figure = figureIn(result, quantity);
  return figure && withMargin(figure, quantity);
}

function changeFrom(pinned: Result, result: Result, quantity: Quantity): string {
  const [now, before] = [result, pinned].map((each) => figureIn(each, quantity));
  if (!now || !before) return "";
  const change = changeBetween(before, now);
  if (change.clear) return changeText(change, quantity).split(" ")[0];
  return change.sampled && change.value !== 0 ? "≈0" : "same";
}

/** What the pinned situation has that the present one does not. */
function pinnedDifferences(link: Link): string[] {
  const { system, text, formulas = {}, set, pin = {} } = link;
  const { system: then, text: textThen, formulas: formulasThen = {} } = link.pinRules ?? { system };
  const [before, now] = [givenOrDefault(then, pin), givenOrDefault(system, set)];
  const values = Object.entries(before).filter(([name, value]) => {
    // What follows from the others needs no mention, and nor does the lack of a roster.
    const { default: usual, kind } = then.parameters[name];
    const derived = usual === null && !(name in pin) && !(name in set);
    return value !== now[name] && !derived && !(kind === "roster" && value === null);
  });
  const rules = Object.keys({ ...formulasThen, ...formulas })
    .filter((name) => formulas[name] !== formulasThen[name])
    .map((name) => [name, formulasThen[name] ?? "as written"]);
  const other = {
    ...writtenParams(then, Object.fromEntries(values)),
    ...Object.fromEntries(rules),
  };
  const glossary = glossaryOf(then, [], Object.keys(other));
  return [...(textThen === text ? [] : ["the earlier rules"]), ...settingsIn({ glossary }, other)];
}

/** Every measure and fact, beside those of what the link is compared with, if anything. */
export function Odds({
  link,
  result,
  finished,
  other,
  otherName,
}: {
  link: Link;
  result: Result;
  finished: boolean;
  other?: Work<Result>;
  otherName: string;
}): JSX.Element {
  const [explained, setExplained] = useState(false);
  const pinned = other && !other.stale ? other.value : undefined;
  const { quantities } = result.glossary;
  const colours = outcomeColours(quantities);
  const groups: [string, Quantity["kind"][]][] = [
    ["Outcomes", ["outcome"]],
    ["Risks and averages", ["event", "tally"]],
    ["The roll and its costs", ["fact"]],
  ];
  const roll = legalCell(result)?.roll;
  // What only the pinned rules have.
  const gone = (pinned?.glossary.quantities ?? []).filter(
    (each) => pinned && figureOf(pinned, each) && !figureOf(result, each),
  );
  const pinnedCell = legalCell(pinned);
  const unbounded = intervalException(result);
  const table = useRef<HTMLTableElement>(null);
  const copied = (): Table => tableIn(table.current as HTMLTableElement);
  const notes = [
    settingsIn(result, result.fixed).join(", "),
    ...conditionNotes(result),
    `${methodOf(result)}.`,
  ];
  // These are beside each name in the party.
  const unnamed = { ...result.cells[0], roles: undefined, people: undefined };
  return (
    <>
      {isOwn(link) && roll && <p class="small figure">{capitalised(roll)}.</p>}
      {[...conditionNotes(result), ...remarksOn(result, unnamed)].map((remark) => (
        <p key={remark} class="remark figure">
          {remark}
        </p>
      ))}
      {other && (
        <div class="pinned">
          <p class="small">
            {link.pin
              ? `Pinned: ${pinnedDifferences(link).join(", ") || "this situation. Change something to compare"}`
              : "Beside the same situation under the written rules"}
            {pinned && !pinnedCell && ", which the rules forbid"}.
            {pinnedCell?.unmet && ` It has no figures, as ${whyNoFigures(pinnedCell)}.`}
            {other.error && ` It has no odds: ${other.error}.`}
          </p>
          {pinned && pinnedCell && !pinnedCell.unmet && (
            <OutcomeBar cell={pinnedCell} quantities={pinned.glossary.quantities} />
          )}
        </div>
      )}
      <table
        ref={table}
        class={`odds figure${other ? " compared" : ""}${explained ? " explained" : ""}`}
      >
        {groups.map(([heading, kinds]) => {
          const rows = [...quantities.filter((each) => figureOf(result, each)), ...gone].filter(
            ({ kind }) => kinds.includes(kind),
          );
          return (
            rows.length > 0 && (
              <tbody key={heading}>
                <tr class="group">
                  <th scope="col">{heading}</th>
                  {other ? (
                    ["now", otherName, "change"].map((text) => (
                      <th key={text} scope="col">
                        {text}
                      </th>
                    ))
                  ) : (
                    <td />
                  )}
                </tr>
                {rows.map((quantity) => {
                  const [value, margin] = figureOf(result, quantity) ?? [];
                  const [pinnedValue, pinnedMargin] = (pinned && figureOf(pinned, quantity)) ?? [];
                  return (
                    <tr key={quantity.kind + quantity.name} data-quantity={quantity.name}>
                      <th scope="row">
                        {colours.has(quantity.name) && (
                          <span class="dot" style={{ background: colours.get(quantity.name) }} />
                        )}
                        {meanLabel(quantity)}
                        {!other && quantity.help && <small>{quantity.help}</small>}
                      </th>
                      <td>
                        <b>{value ?? "–"}</b>
                        {margin && <small>{margin}</small>}
                      </td>
                      {other && (
                        <>
                          <td class={lookOf(other)}>
                            {pinnedValue}
                            {pinnedMargin && <small>{pinnedMargin}</small>}
                          </td>
                          <td class={lookOf(other)}>
                            {pinned && changeFrom(pinned, result, quantity)}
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
        {!other && quantities.some(({ help }) => help) && (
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
        <p class="small">Assumed: {plainAssumptions(result).join(" ")}</p>
      )}
      <div class="buttons">
        <CopyButtons
          ready={finished && (!other || other.finished)}
          table={copied}
          picture={() => tableAsPicture(copied(), titleOf(result), notes)}
        />
      </div>
    </>
  );
}
