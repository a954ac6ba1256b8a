import type { JSX } from "preact";
import { figureOf } from "../../analysis/figures.js";
import { cellName, dimensionsOf } from "../../analysis/grid.js";
import { changeAt } from "../../analysis/noise.js";
import { changeText, meanLabel, withMargin } from "../../analysis/rounding.js";
import type { Result } from "../../result.js";
import { capitalised } from "../../words.js";
import { OutcomeBar, outcomeColours } from "../outcome-bar.js";

/** One cell in full, for a report on a single question. */
export function Answer({ result, index }: { result: Result; index: number }): JSX.Element {
  const cell = result.cells[index];
  const { quantities } = result.glossary;
  const name = cellName(dimensionsOf(result), index);
  const turned =
    cell.baseStatus &&
    `This is ${cell.status === "ok" ? "illegal" : "legal"} under the base rules.`;
  const headline =
    cell.status === "illegal"
      ? `The rules forbid this: ${cell.reason}`
      : cell.unfunded
        ? `Unfunded: ${cell.unfunded}`
        : capitalised(cell.roll ?? "The odds");
  const colours = outcomeColours(quantities);
  return (
    <section class="card">
      <h2>{name ? `${name}: ${headline}` : headline}</h2>
      {turned && <p class="flat">{turned}</p>}
      {cell.status === "ok" && <OutcomeBar cell={cell} quantities={quantities} />}
      <table class="answer">
        {quantities.map((quantity) => {
          const estimate = figureOf(cell, quantity);
          if (!estimate) return null;
          const [value, margin] = withMargin(estimate, quantity);
          const change = index > 0 ? changeAt(result, index, quantity) : undefined;
          return (
            <tr class={quantity.kind} data-cell={index}>
              <th scope="row">
                {colours.has(quantity.name) && (
                  <span class="dot" style={{ background: colours.get(quantity.name) }} />
                )}
                {meanLabel(quantity)} {quantity.help && <small>{quantity.help}</small>}
              </th>
              <td>{value}</td>
              <td class="margin">{margin}</td>
              {change && (
                <td class={change.clear ? "change" : "margin"}>{changeText(change, quantity)}</td>
              )}
            </tr>
          );
        })}
      </table>
    </section>
  );
}
