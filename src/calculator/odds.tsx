import type { JSX } from "preact";
import { figureOf as cellFigure } from "../analysis/figures.js";
import { changeBetween } from "../analysis/noise.js";
import { changeText, meanLabel, withMargin } from "../analysis/rounding.js";
import { methodOf, remarksOn, settingsIn } from "../render/captions.js";
import { OutcomeBar, outcomeColours } from "../render/outcome-bar.js";
import type { LegalCell, Quantity, Result } from "../result.js";
import type { Link } from "../scenario/link.js";
import { writtenParams } from "../scenario/written.js";
import { situationOf } from "../systems/situation.js";
import { lookOf, type Work } from "./use-work.js";

export function legalCell(result: Result | undefined): LegalCell | undefined {
  return result?.cells[0].status === "ok" ? result.cells[0] : undefined;
}

export function figureOf(
  result: Result,
  quantity: Quantity,
): [value: string, margin: string] | undefined {
  const figure = cellFigure(result.cells[0], quantity);
  return figure && withMargin(figure, quantity);
}

function changeFrom(pinned: Result, result: Result, quantity: Quantity): string {
  const [now, before] = [result, pinned].map(({ cells }) => cellFigure(cells[0], quantity));
  if (!now || !before) return "";
  const change = changeBetween(before, now);
  if (change.clear) return changeText(change, quantity).split(" ")[0];
  return change.sampled && change.value !== 0 ? "≈0" : "same";
}

/** What the pinned situation has that the present one does not, in the words of `result`. */
function pinnedDifferences({ system, set, pin = {} }: Link, result: Result): string {
  const [before, now] = [pin, set].map((given) => situationOf(system, given).params);
  const other = Object.entries(before).filter(([name, value]) => {
    // What follows from the others needs no mention, and nor does the lack of a roster.
    const { default: usual, kind } = system.parameters[name];
    const derived = usual === null && !(name in pin) && !(name in set);
    return value !== now[name] && !derived && !(kind === "roster" && value === null);
  });
  return settingsIn(result, writtenParams(system, Object.fromEntries(other))).join(", ");
}

/** An assumption without the flag that ends it, which is for the command line. */
function withoutFlag(assumption: string): string {
  return assumption.replace(/ \([a-z-]+\)\.$/, ".");
}

/** Every measure and fact, beside those of the pinned situation if there is one. */
export function Odds({
  link,
  result,
  pin,
}: {
  link: Link;
  result: Result;
  pin: Work<Result>;
}): JSX.Element {
  const pinned = pin.stale ? undefined : pin.value;
  const { quantities } = result.glossary;
  const colours = outcomeColours(quantities);
  const groups: [string, Quantity["kind"][]][] = [
    ["Outcomes", ["outcome"]],
    ["Risks and averages", ["event", "tally"]],
    ["The roll and its costs", ["fact"]],
  ];
  const pinnedCell = legalCell(pinned);
  // These are beside each name in the party.
  const unnamed = { ...result.cells[0], roles: undefined, people: undefined };
  return (
    <>
      {remarksOn(result, unnamed).map((remark) => (
        <p key={remark} class="remark figure">
          {remark}
        </p>
      ))}
      {link.pin && (
        <div class="pinned">
          <p class="small">
            Pinned:{" "}
            {pinnedDifferences(link, result) || "this situation. Change something to compare"}
            {pinned && !pinnedCell && ", which the rules forbid"}.
            {pin.error && ` It has no odds: ${pin.error}.`}
          </p>
          {pinnedCell && <OutcomeBar cell={pinnedCell} quantities={quantities} />}
        </div>
      )}
      <table class={link.pin ? "odds figure compared" : "odds figure"}>
        {groups.map(([heading, kinds]) => {
          const rows = quantities.filter(
            (quantity) => kinds.includes(quantity.kind) && figureOf(result, quantity),
          );
          return (
            rows.length > 0 && (
              <tbody key={heading}>
                <tr class="group">
                  <th scope="col">{heading}</th>
                  {link.pin ? (
                    ["now", "pinned", "change"].map((text) => (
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
                    <tr key={quantity.name} data-quantity={quantity.name}>
                      <th scope="row">
                        {colours.has(quantity.name) && (
                          <span class="dot" style={{ background: colours.get(quantity.name) }} />
                        )}
                        {meanLabel(quantity)}
                        {!link.pin && quantity.help && <small>{quantity.help}</small>}
                      </th>
                      <td>
                        <b>{value}</b>
                        {margin && <small>{margin}</small>}
                      </td>
                      {link.pin && (
                        <>
                          <td class={lookOf(pin)}>
                            {pinnedValue}
                            {pinnedMargin && <small>{pinnedMargin}</small>}
                          </td>
                          <td class={lookOf(pin)}>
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
      <p class="small figure">{methodOf(result)}.</p>
      {result.assumptions.length > 0 && (
        <p class="small">Assumed: {result.assumptions.map(withoutFlag).join(" ")}</p>
      )}
    </>
  );
}
