// The card that shows one cell in full: its roll, each measure with its margin of error, and its
// facts.

import { conditionOf, type Figure, figureOf } from "../../analysis/figures/figure.js";
import {
  changeParts,
  changeText,
  meanLabel,
  sideBySide,
} from "../../analysis/figures/figure-text.js";
import { cellName, dimensionsOf } from "../../analysis/figures/grid.js";
import { type Change, changeAt } from "../../analysis/figures/noise.js";
import { askedOrAll, betterWay, isChance } from "../../analysis/figures/quantities.js";
import { whyNoFigures } from "../../analysis/figures/unmet.js";
import { cellsPerVariant, type LegalCell, type Quantity, type Result } from "../../result.js";
import { capitalised } from "../../words.js";
import { outcomeColours } from "../charts/colour.js";
import {
  type Block,
  blocksOf,
  figuresAlign,
  list,
  paragraph,
  rowOf,
  section,
  type Table,
  type TableCell,
} from "../document.js";
import { remarksOn } from "../sentences/remarks.js";
import { refusalOf } from "../sentences/situation.js";
import type { RenderContext } from "./answer.js";

/**
 * One measure or fact. `value` and `margin` are the simulation's if there was one, and `exact` is
 * then the exact engine's figure, if that is known.
 */
interface MeasureLine extends Record<"value" | "margin" | "exact", string> {
  quantity: Quantity;
  figure: Figure;
  /** The change from the base rules, in a variant's cell. */
  change?: Change;
  /**
   * Set for the first line of a group. The groups are outcomes, other measures, the condition, and
   * facts.
   */
  opens: boolean;
}

function measureLines(result: Result, index: number): MeasureLine[] {
  const cell = result.cells[index];
  const rank = ({ kind, condition }: Quantity): number =>
    kind === "outcome" ? 0 : kind === "fact" ? 3 : condition ? 2 : 1;
  const quantities = [...askedOrAll(result), ...conditionOf(result)]
    .filter((quantity) => figureOf(cell, quantity))
    .sort((a, b) => rank(a) - rank(b));
  return sideBySide(cell, quantities).map((texts, i) => ({
    ...texts,
    quantity: quantities[i],
    figure: figureOf(cell, quantities[i]) as Figure,
    change: index < cellsPerVariant(result) ? undefined : changeAt(result, index, quantities[i]),
    opens: i > 0 && rank(quantities[i]) > rank(quantities[i - 1]),
  }));
}

/** The measures as rows, each ending in a bar or its change, and then the facts in one line. */
function terminalBlocks(lines: MeasureLine[]): Block[] {
  const measures = lines.filter(({ quantity }) => quantity.kind !== "fact");
  const facts = lines
    .slice(measures.length)
    .map(({ quantity, value }) => `${quantity.label} ${value}`);
  const rows = measures.map(({ quantity, figure, value, margin, exact, change, opens }) => {
    // A mean gets a space in place of the %, so that the digits line up.
    const unit = isChance(quantity) ? "" : " ";
    const noise = change?.sampled && !change.clear ? ", within noise" : "";
    const aside = change ? [`change ${changeText(change, quantity)}${noise}`] : [];
    const bar = isChance(quantity) && !change ? figure.value : undefined;
    return rowOf(
      [meanLabel(quantity), { text: value + unit, margin }, exact && exact + unit, ...aside],
      { bar, opens },
    );
  });
  const head = measures.some(({ exact }) => exact) ? ["", "simulated", "exact"] : ["", "", ""];
  return blocksOf(
    rows.length > 0 && { kind: "table", look: "answer", head, align: "hrrl", rows },
    list(facts, { look: "settings" }),
  );
}

function changeCell({ change, quantity }: MeasureLine): TableCell {
  if (!change) return { text: "" };
  const [text, margin] = changeParts(change, quantity);
  const way = change.value * betterWay(quantity) > 0 ? "better" : "worse";
  return { text, margin, look: change.clear ? quantity.tone && way : "faint" };
}

/**
 * The table for any format but text. Only a report adds the simulation next to an exact figure, and
 * says what each measure means.
 */
function tableOfLines(result: Result, lines: MeasureLine[], screen: boolean): Table {
  const whole = screen && result.featured.length === 0;
  const colours = outcomeColours(whole ? lines.map(({ quantity }) => quantity) : []);
  const both = screen && lines.some(({ exact }) => exact);
  const changed = lines.some(({ change }) => change);
  const only = lines.some(({ figure }) => figure.sampled) ? "Simulated" : "Exact";
  const head = ["", ...(both ? ["Exact", "Simulated"] : [only]), ...(changed ? ["Change"] : [])];
  const rows = lines.map((line) => {
    const { quantity, figure, value, margin, exact, opens } = line;
    const asides = screen && quantity.help ? [quantity.help] : [];
    const cells: (string | TableCell)[] = [
      { text: meanLabel(quantity), asides, colour: colours.get(quantity.name) },
      exact || { text: value, margin },
    ];
    if (both) cells.push(quantity.kind === "fact" ? "" : { text: value, margin, look: "faint" });
    if (changed) cells.push(changeCell(line));
    return rowOf(cells, { opens, bar: figure.value });
  });
  return { kind: "table", look: "answer", head, align: figuresAlign(head.length), rows };
}

function headlineOf(cell: LegalCell): string {
  return cell.unfunded
    ? `Unfunded, so nobody rolls: ${cell.unfunded}.`
    : capitalised(cell.roll ?? "");
}

export function cellCard(result: Result, index: number, { medium }: RenderContext): Block {
  const cell = result.cells[index];
  const screen = medium === "screen";
  const legality = cell.baseStatus
    ? ` (${cell.status === "ok" ? "illegal" : "legal"} in the base rules)`
    : "";
  const headline = cell.status === "ok" ? headlineOf(cell) : `${refusalOf(cell)}.`;
  const heading = [cellName(dimensionsOf(result), index), headline + legality]
    .filter(Boolean)
    .join(": ");
  const card = {
    heading: heading || (screen ? "The odds" : undefined),
    look: "card",
    print: "whole",
  } as const;
  if (cell.status !== "ok") return section(card);
  const lines = measureLines(result, index);
  const colours = screen ? " Blue is better for the players, and red is worse." : "";
  return section(
    card,
    // For a single question, the top of the document already says why there are no figures.
    result.cells.length > 1
      ? paragraph(cell.unmet && `No figures: ${whyNoFigures(cell)}.`)
      : paragraph(screen && cell.exploit && "There are none until the exploit is closed."),
    medium === "terminal"
      ? terminalBlocks(lines)
      : [
          lines.length > 0 && tableOfLines(result, lines, screen),
          paragraph(
            lines.some(({ change }) => change) &&
              `A change is from the base rules, and for a chance is in percentage points.${colours}`,
            "note",
          ),
        ],
    section(
      {},
      remarksOn(result, cell).map((remark) => paragraph(remark, "remark")),
    ),
  );
}
