import type { JSX } from "preact";
import { figureOf as cellFigure } from "../analysis/figures.js";
import { changeBetween } from "../analysis/noise.js";
import { changeText, meanLabel, withMargin } from "../analysis/rounding.js";
import { methodOf, settingsIn } from "../render/captions.js";
import { OutcomeBar, outcomeColours } from "../render/outcome-bar.js";
import type { LegalCell, Quantity, Result } from "../result.js";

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

/** What the pinned situation has that the present one does not. */
function pinnedDifferences(pinned: Result, result: Result): string {
  const [before, now] = [pinned, result].map(({ cells }) => cells[0].params);
  const given = Object.keys({ ...pinned.set, ...result.set, ...pinned.fixed });
  const other = given
    .filter((name) => name in before && before[name] !== now[name])
    .map((name) => [name, before[name]]);
  return settingsIn(pinned, Object.fromEntries(other)).join(", ");
}

/** Every measure and fact, beside those of the pinned situation if there is one. */
export function Odds({ result, pinned }: { result: Result; pinned?: Result }): JSX.Element {
  const { quantities } = result.glossary;
  const colours = outcomeColours(quantities);
  const groups: [string, Quantity["kind"][]][] = [
    ["Outcomes", ["outcome"]],
    ["Risks and averages", ["event", "tally"]],
    ["The roll and its costs", ["fact"]],
  ];
  const pinnedCell = legalCell(pinned);
  return (
    <>
      {pinned && (
        <div class="pinned">
          <p class="small">
            Pinned:{" "}
            {pinnedDifferences(pinned, result) || "this situation. Change something to compare"}
            {!pinnedCell && ", which the rules forbid"}.
          </p>
          {pinnedCell && <OutcomeBar cell={pinnedCell} quantities={quantities} />}
        </div>
      )}
      <table class="odds">
        {groups.map(([heading, kinds]) => {
          const rows = quantities.filter(
            (quantity) => kinds.includes(quantity.kind) && figureOf(result, quantity),
          );
          return (
            rows.length > 0 && (
              <tbody key={heading}>
                <tr class="group">
                  <th scope="col">{heading}</th>
                  {pinned ? (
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
                  return (
                    <tr key={quantity.name} data-quantity={quantity.name}>
                      <th scope="row">
                        {colours.has(quantity.name) && (
                          <span class="dot" style={{ background: colours.get(quantity.name) }} />
                        )}
                        {meanLabel(quantity)}
                        {!pinned && quantity.help && <small>{quantity.help}</small>}
                      </th>
                      <td>
                        <b>{value}</b>
                        {margin && <small>{margin}</small>}
                      </td>
                      {pinned && <td>{figureOf(pinned, quantity)?.[0]}</td>}
                      {pinned && <td>{changeFrom(pinned, result, quantity)}</td>}
                    </tr>
                  );
                })}
              </tbody>
            )
          );
        })}
      </table>
      <p class="small">{methodOf(result)}.</p>
      {result.assumptions.length > 0 && (
        <p class="small">Assumed: {result.assumptions.join(" ")}</p>
      )}
    </>
  );
}
