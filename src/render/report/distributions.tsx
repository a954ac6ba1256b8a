import type { JSX } from "preact";
import { isSpread } from "../../analysis/distribution.js";
import { spreadOf } from "../../analysis/figures.js";
import { dimensionsOf, slicesOf } from "../../analysis/grid.js";
import type { Quantity } from "../../result.js";
import { strokeOf } from "../charts/curves.js";
import { comparisonChart, distributionChart } from "../charts/distribution.js";
import {
  comparisonOf,
  distributionRows,
  SUMMARY_HEADINGS,
  summaryPhrases,
} from "../distribution.js";
import { Chart, drawnTwice, panelStyle } from "./chart.js";
import { PanelFrame, Scroll, Selectors, type Source } from "./parts.js";
import { selectorsAmong } from "./view.js";

/** Each cell has three charts and a table for each tally, so a larger sweep leaves them to the CSV. */
const MOST_CELLS = 300;
const READINGS = [
  ["exactly", "Exactly"],
  ["atLeast", "At least"],
  ["atMost", "At most"],
] as const;

function SideBySide({
  result,
  document,
  quantity,
}: Source & { quantity: Quantity }): JSX.Element | null {
  const comparison = comparisonOf(result, quantity);
  if (!comparison) return null;
  const label = `${quantity.label}, side by side`;
  const chart = drawnTwice((room) => {
    const frame = { document, id: `compared-${quantity.name}-${room}`, room, label, fill: true };
    return comparisonChart(frame, quantity, comparison);
  });
  return (
    <div>
      <h3>At least, side by side</h3>
      <div class="panels" style={panelStyle(1, chart.width)}>
        <Chart {...chart} />
      </div>
      <Scroll label={label}>
        <table class="numbers">
          <tr>
            <td />
            {SUMMARY_HEADINGS.map((text) => (
              <th scope="col">{text}</th>
            ))}
          </tr>
          {comparison.columns.map(({ name, summary }, index) => (
            <tr>
              <th scope="row" class="said">
                <svg width="34" height="8" aria-hidden="true">
                  <path
                    d="M0 4H28"
                    stroke={strokeOf(index, false).colour}
                    stroke-width="2.5"
                    stroke-dasharray={strokeOf(index, false).dash}
                  />
                </svg>
                {name}
              </th>
              {summary.map((text) => (
                <td>{text}</td>
              ))}
            </tr>
          ))}
        </table>
      </Scroll>
    </div>
  );
}

export function Distributions({ result, document }: Source): JSX.Element | null {
  const { cells, glossary } = result;
  const tallies = glossary.quantities.filter((quantity) =>
    cells.some((cell) => isSpread(spreadOf(cell, quantity)?.distribution ?? [])),
  );
  if (tallies.length === 0) return null;
  if (cells.length > MOST_CELLS) {
    return (
      <p class="note">
        Distributions are drawn for up to {MOST_CELLS} cells. These are in the CSV file below.
      </p>
    );
  }
  const dimensions = dimensionsOf(result);
  return (
    <div class="selectable">
      <Selectors dimensions={selectorsAmong(dimensions, 3)} />
      {tallies.map((quantity) => (
        <section class="card">
          <h2>{quantity.label}: the whole distribution</h2>
          <SideBySide result={result} document={document} quantity={quantity} />
          {slicesOf(dimensions).map((slice) => {
            const cell = cells[slice.offset];
            if (cell.status === "illegal")
              return (
                <PanelFrame slice={slice} aside={`illegal: ${cell.reason}`}>
                  {null}
                </PanelFrame>
              );
            const spread = spreadOf(cell, quantity);
            if (!spread) return null;
            const rows = distributionRows(spread);
            const charts = READINGS.map(([reading, heading]) =>
              drawnTwice((room) => {
                const id = `${reading}-${quantity.name}-${slice.offset}-${room}`;
                const frame = { document, id, room, label: `${quantity.label}: ${heading}` };
                return distributionChart(frame, quantity, rows, reading);
              }),
            );
            return (
              <PanelFrame slice={slice} aside={spread.trials ? "simulated" : "computed exactly"}>
                <p class="note">{summaryPhrases(cell, quantity).join(" · ")}</p>
                <div class="panels" style={panelStyle(charts.length, charts[0].width)}>
                  {READINGS.map(([, heading], index) => (
                    <div>
                      <h3>{heading}</h3>
                      <Chart {...charts[index]} />
                    </div>
                  ))}
                </div>
                <details class="unprinted">
                  <summary>As numbers</summary>
                  <table class="numbers">
                    <tr>
                      {[quantity.label, ...READINGS.map(([, heading]) => heading)].map((text) => (
                        <th scope="col">{text}</th>
                      ))}
                    </tr>
                    {rows.map((row) => (
                      <tr>
                        {[row.label, row.exactlyText, row.atLeastText, row.atMostText].map(
                          (text) => (
                            <td>{text}</td>
                          ),
                        )}
                      </tr>
                    ))}
                  </table>
                </details>
              </PanelFrame>
            );
          })}
        </section>
      ))}
    </div>
  );
}
