import type { JSX } from "preact";
import { isSpread } from "../../analysis/distribution.js";
import { type Spread, spreadOf } from "../../analysis/figures.js";
import { dimensionsOf, slicesOf } from "../../analysis/grid.js";
import { distributionChart } from "../charts/distribution.js";
import { distributionRows } from "../distribution.js";
import { Chart, drawnTwice, panelStyle } from "./chart.js";
import { PanelFrame, Selectors, type Source } from "./parts.js";
import { selectorsAmong } from "./view.js";

/** Each cell has two charts and a table for each tally, so a larger sweep leaves them to the CSV. */
const MOST_CELLS = 300;
const READINGS = [
  ["exactly", "Exactly"],
  ["atLeast", "At least"],
] as const;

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
          {slicesOf(dimensions).map((slice) => {
            const cell = cells[slice.offset];
            if (cell.status === "illegal")
              return (
                <PanelFrame slice={slice} aside={`illegal: ${cell.reason}`}>
                  {null}
                </PanelFrame>
              );
            const spread = spreadOf(cell, quantity) as Spread;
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
                      {[quantity.label, "Exactly", "At least"].map((text) => (
                        <th scope="col">{text}</th>
                      ))}
                    </tr>
                    {rows.map((row) => (
                      <tr>
                        {[row.label, row.exactlyText, row.atLeastText].map((text) => (
                          <td>{text}</td>
                        ))}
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
