// The whole distribution of each tally, cut down to what a chart needs.

import { hasSeveralValues } from "../../src/analysis/distribution.js";
import { distributionOf } from "../../src/analysis/figures.js";
import { refine, type TaskContext } from "../../src/analysis/refine.js";
import { settingsIn } from "../../src/render/captions.js";
import { conditionNotes } from "../../src/render/condition.js";
import {
  comparisonAmong,
  type DistributionComparison,
  type DistributionRow,
  distributionRows,
  MOST_COMPARED,
  type NamedCell,
  summaryTexts,
} from "../../src/render/distribution.js";
import type { Quantity, Result } from "../../src/result.js";
import type { Link } from "../../src/scenario/link.js";
import { comparedWith, scenarioOf } from "../../src/scenario/link-situation.js";

/** A distribution in bands, or several side by side. */
export type Banded =
  { rows: DistributionRow[]; summary: string[] } | { comparison: DistributionComparison };

/** One tally's distributions. */
export interface Spreads {
  quantity: Quantity;
  situation: string;
  trials?: number;
  /** What is left out, if anything. */
  note?: string;
  chart: Banded;
  table: Banded;
}

/** A table has a row for each value, if there are no more than this. */
const MOST_ROWS = 1000;

function banded(cells: NamedCell[], quantity: Quantity, mostRows?: number): Banded | undefined {
  const first = distributionOf(cells[0].cell, quantity);
  const comparison = first && comparisonAmong(cells, quantity, mostRows);
  if (comparison) return { comparison };
  if (!first || !hasSeveralValues(first.distribution)) return undefined;
  return {
    rows: distributionRows(first, mostRows),
    summary: summaryTexts(cells[0].cell, quantity),
  };
}

function spreadsAmong(cells: NamedCell[], quantity: Quantity): Omit<Spreads, "situation">[] {
  const chart = banded(cells, quantity);
  if (!chart) return [];
  const all = cells.flatMap(({ cell }) => distributionOf(cell, quantity) ?? []);
  const simulated = all.flatMap(({ trials }) => trials ?? []);
  const trials = simulated.length > 0 ? Math.min(...simulated) : undefined;
  const few = all.every(({ distribution }) => distribution.length <= MOST_ROWS);
  return [{ quantity, trials, chart, table: (few && banded(cells, quantity, MOST_ROWS)) || chart }];
}

/** Several rolls stand side by side, and after them whatever the link is compared with. */
export async function spreads(
  link: Link,
  _: object,
  place: TaskContext,
  show: (all: Spreads[]) => void,
): Promise<void> {
  const settings = { ...link.settings, distribution: true };
  const scenario = scenarioOf(link);
  const other = comparedWith(link);
  const { roll = [] } = scenario;
  const each = roll.map((name, at) => ({ name, set: { formula: `${at + 1}` } }));
  // Those that fit, ending with the roll on show if that is further down.
  const room = MOST_COMPARED - Number(Boolean(other));
  const from = Math.max(0, Number(link.set.formula ?? 1) - room);
  const cases = roll.length > 1 ? each.slice(from, from + room) : [];
  const note =
    roll.length > room
      ? `Only ${room} of the ${roll.length} rolls fit side by side. To see another, choose it under The situation.`
      : undefined;
  let now: Result | undefined;
  let before: NamedCell[] = [];
  const update = (): void => {
    if (!now) return;
    const cells = now.cells.map((cell) => ({ cell, name: cell.case ?? "now" }));
    const situation = [settingsIn(now, now.fixed).join(", "), ...conditionNotes(now)]
      .filter(Boolean)
      .join(". ");
    const all = [...cells, ...before];
    const found = now.glossary.quantities.flatMap((quantity) => spreadsAmong(all, quantity));
    show(found.map((spread) => ({ ...spread, situation, note })));
  };
  await Promise.all([
    refine({ ...scenario, settings, cases }, place, (result) => {
      now = result;
      update();
    }),
    other &&
      refine({ ...scenarioOf(other), settings }, place, ({ cells: [cell] }) => {
        before = [{ cell, name: link.pin ? "pinned" : "as written" }];
        update();
      }).catch(() => {
        // The odds say why there is nothing to compare with.
      }),
  ]);
}
