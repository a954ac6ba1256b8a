// The task that finds each tally's distribution. One may have very many values, so it is grouped
// into bands here, and only those go to the page.

import { hasSeveralValues } from "../../src/analysis/figures/distribution.js";
import { distributionOf } from "../../src/analysis/figures/figure.js";
import { refine, type TaskContext } from "../../src/analysis/interactive/refine.js";
import { conditionNotes } from "../../src/render/sentences/condition.js";
import { settingsIn } from "../../src/render/sentences/situation.js";
import {
  comparisonAmong,
  type DistributionComparison,
  type DistributionRow,
  distributionRows,
  MOST_COMPARED,
  type NamedCell,
  summaryTexts,
} from "../../src/render/table/distribution-rows.js";
import type { Quantity, Result } from "../../src/result.js";
import type { Link } from "../../src/scenario/link/index.js";
import { scenarioOf } from "../../src/scenario/link/situation.js";

/** A distribution in bands, or several side by side. */
export type Banded =
  { rows: DistributionRow[]; summary: string[] } | { comparison: DistributionComparison };

/** All that the page shows of one tally. */
export interface TallyView {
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

function viewsOf(cells: NamedCell[], quantity: Quantity): Omit<TallyView, "situation">[] {
  const chart = banded(cells, quantity);
  if (!chart) return [];
  const all = cells.flatMap(({ cell }) => distributionOf(cell, quantity) ?? []);
  const simulated = all.flatMap(({ trials }) => trials ?? []);
  const trials = simulated.length > 0 ? Math.min(...simulated) : undefined;
  const few = all.every(({ distribution }) => distribution.length <= MOST_ROWS);
  return [{ quantity, trials, chart, table: (few && banded(cells, quantity, MOST_ROWS)) || chart }];
}

/**
 * Each tally's distribution. Several rolls are shown side by side, and after them the link's pin.
 */
export async function distributions(
  link: Link,
  { pinName }: { pinName: string },
  context: TaskContext,
  show: (all: TallyView[]) => void,
): Promise<void> {
  const settings = { ...link.settings, distribution: true };
  const scenario = scenarioOf(link);
  const { system, pin, pinRules = { system } } = link;
  const other = pin && { ...pinRules, set: pin, view: link.view, settings };
  const { roll = [] } = scenario;
  const each = roll.map((name, at) => ({ name, set: { formula: `${at + 1}` } }));
  // Only so many rolls fit in a chart. They are the first ones, unless the roll on show comes after
  // those.
  const room = MOST_COMPARED - Number(Boolean(other));
  const from = Math.max(0, Number(link.set.formula ?? 1) - room);
  const cases = roll.length > 1 ? each.slice(from, from + room) : [];
  const note =
    roll.length > room
      ? `Only ${room} of the ${roll.length} rolls fit side by side. To see another, choose it under The situation.`
      : undefined;
  let now: Result | undefined;
  let pinned: NamedCell[] = [];
  const update = (): void => {
    if (!now) return;
    const cells = now.cells.map((cell) => ({ cell, name: cell.case ?? "now" }));
    const situation = [settingsIn(now, now.fixed).join(", "), ...conditionNotes(now)]
      .filter(Boolean)
      .join(". ");
    const all = [...cells, ...pinned];
    const found = now.glossary.quantities.flatMap((quantity) => viewsOf(all, quantity));
    show(found.map((view) => ({ ...view, situation, note })));
  };
  await Promise.all([
    refine({ ...scenario, settings, cases }, context, (result) => {
      now = result;
      update();
    }),
    other &&
      refine({ ...scenarioOf(other), settings }, context, ({ cells: [cell] }) => {
        pinned = [{ cell, name: pinName }];
        update();
      }).catch(() => {
        // The odds say why there is nothing to compare with.
      }),
  ]);
}
