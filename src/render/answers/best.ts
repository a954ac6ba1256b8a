// What `best` gives: who should lead and help, the circles in rank order, and the party.

import { type Best, circleName, hasAnswer } from "../../analysis/best/index.js";
import type { TradeOff } from "../../analysis/best/trade-off.js";
import { meanLabel } from "../../analysis/figures/figure-text.js";
import { cellName, dimensionsOf } from "../../analysis/figures/grid.js";
import { worded } from "../../systems/written.js";
import { capitalised, counted, grouped } from "../../words.js";
import { axesOf, letteredFront, spotText } from "../charts/trade-off.js";
import {
  type Block,
  blocksOf,
  type Document,
  list,
  paragraph,
  section,
  type Table,
  type TableColumn,
  tableOf,
} from "../document.js";
import type { ReportOptions } from "../options.js";
import {
  bestVerdict,
  leftOutOf,
  ritualSettings,
  searchSummary,
  shownQuantities,
} from "../sentences/best.js";
import { methodNote } from "../sentences/method.js";
import { broughtBy, entryFor, gainsOf, paymentOf, sharesIn } from "../sentences/people.js";
import { commonRemarks } from "../sentences/remarks.js";
import { valueReadouts } from "../table/readouts.js";
import type { RenderContext } from "./answer.js";
import { assumptionsAndMethod, documentStart } from "./common.js";

/** Each member's stats. */
function partyTable({ best: { party, stats } }: Best): Table[] {
  const columns = Object.entries(stats).map(([stat, label]): TableColumn => {
    const texts = party.map((member) =>
      stat in member.stats ? worded({}, member.stats[stat]) : "",
    );
    return [label, texts.some((text) => /\p{L}/u.test(text)) ? "l" : "r", texts];
  });
  return tableOf([["Name", "l", party.map(({ name }) => name)], ...columns], {
    caption: "The party",
  });
}

/** Each person's role and risk in the best circle. A sweep has no such table. */
function partsTable(result: Best): Table[] {
  const [cell] = result.cells;
  if (!result.best.standings || !hasAnswer(result) || cell.status !== "ok") return [];
  const names = [cell.leader ?? "", ...(cell.helpers ?? [])];
  const roles = names.map((name) => entryFor(cell.roles, name));
  const risks = names.map((name) =>
    sharesIn(entryFor(cell.people, name), result.glossary.quantities),
  );
  const columns: TableColumn[] = [
    ["Name", "l", names],
    ["Part", "l", roles.map((role, seat) => role?.role ?? (seat === 0 ? "leader" : "helper"))],
    ["Brings", "l", roles.map((role) => (role ? broughtBy(role) : ""))],
    ["Pays", "l", roles.map((role) => (role ? paymentOf(role) : ""))],
    ["Gains", "l", roles.map((role) => (role ? gainsOf(role) : ""))],
    ...risks[0].map(
      ({ quantity: { kind, label } }, i): TableColumn => [
        kind === "tally" ? `${label} (mean)` : label,
        "r",
        risks.map((shares) => shares[i]?.text ?? ""),
      ],
    ),
  ];
  return tableOf(columns, { caption: "In the best circle" });
}

/**
 * The circles in rank order, or for a sweep the best at each point. On a `screen` the leader and
 * helpers share a column, so that a phone has room for the odds.
 */
function circlesTable(result: Best, screen: boolean): Table[] {
  const { cells, best } = result;
  if (best.standings && !hasAnswer(result)) return [];
  const dimensions = dimensionsOf(result);
  const points = best.standings ? 1 : cells.length / best.top;
  // A sweep stores every point's best circle, then every point's second best, and so on. The table
  // keeps each point's circles together.
  const order = [...cells.keys()].sort((a, b) => (a % points) - (b % points));
  const listed = order.map((index) => cells[index]);
  const [only] = dimensions.length === 1 && result.axes.length === 1 ? dimensions : [];
  const placeOf = (index: number): string => only?.labels[index] ?? cellName(dimensions, index);
  const helpers = listed.map((cell) => {
    if (cell.status !== "ok") return capitalised(cell.reason);
    return screen ? circleName(cell) : cell.helpers?.join(", ") || "nobody";
  });
  const quantities = shownQuantities(result);
  const odds = valueReadouts(result, quantities, 2).map(({ label, text }, place): TableColumn => {
    const texts = listed.map((cell, row) => {
      if (cell.status === "illegal") return "";
      return cell.unfunded && quantities[place].kind !== "fact" ? "unfunded" : text(order[row]);
    });
    return [label, "r", texts];
  });
  const columns: TableColumn[] = [
    best.standings
      ? ["No.", "r", order.map((index) => `${index + 1}`)]
      : [only?.label ?? "At", "l", order.map(placeOf)],
    ["Leader", "l", listed.map(({ leader = "" }) => (screen ? "" : leader))],
    [screen ? "Circle" : "Helpers", "l", helpers],
    ...odds,
  ];
  return tableOf(columns, {
    caption: best.standings ? "The best circles" : "The best circle at each point",
    look: "ranked",
  });
}

/** The chart of every circle's gain against its risk, and a table of the unbeaten ones. */
function tradeOffCard(
  result: Best,
  tradeOff: TradeOff,
  { charts }: RenderContext,
): Block | undefined {
  const { spots } = tradeOff;
  if (!charts || spots.length === 0) return undefined;
  const [up, across] = axesOf(result, tradeOff);
  const front = letteredFront(tradeOff);
  const note = [
    spots.length < tradeOff.circles
      ? "This result keeps only the unbeaten circles."
      : `There is a dot for each circle that can roll, ${grouped(spots.length)} in all; those with the same odds share one.`,
    "A circle is unbeaten if no other does better on one count and as well on the other.",
    !tradeOff.risk && "Every circle runs the same risk, so they are set out by size.",
    spots.some(({ gain, risk }) => gain.sampled || risk.sampled) &&
      "Some of these figures are simulated, so which are unbeaten is only an estimate.",
  ]
    .filter(Boolean)
    .join(" ");
  const circles = front.map(({ spot, alike }) => ({
    text: circleName(spot),
    asides: [
      ...(spot.meets ? [] : ["misses the target"]),
      ...(alike > 0 ? [`${counted(alike, "other")} as good`] : []),
    ],
  }));
  const letters = front.map(({ letter, spot }) => `${letter}: ${circleName(spot)}.`).join(" ");
  const label = `${up.label} against ${across.label}`;
  const table = tableOf([
    ["Mark", "l", front.map(({ letter }) => letter)],
    ["Circle", "l", circles],
    [meanLabel(up), "r", front.map(({ spot }) => spotText(spot, "gain", up))],
    [meanLabel(across), "r", front.map(({ spot }) => spotText(spot, "risk", across))],
  ]);
  const groups = [charts.scatterGroup(result, tradeOff)];
  return section(
    { look: "card" },
    section({ heading: label, print: "whole" }, paragraph(note, "note"), {
      kind: "chart",
      label,
      groups,
      notes: [letters, note],
    }),
    section({ heading: "The unbeaten circles", print: "whole" }, table),
  );
}

/** The flags of `best` that would make this result again. */
function flagsOf({ best: { wanted, targets, top } }: Best): string[][] {
  return [
    ...(wanted.leader === undefined ? [] : [["leader", wanted.leader]]),
    ...wanted.with.map((name) => ["with", name]),
    ...wanted.without.map((name) => ["without", name]),
    ...targets.map(({ typed }) => ["target", typed]),
    ["top", `${top}`],
  ];
}

export function bestDocument(
  result: Best,
  context: RenderContext,
  options: ReportOptions = {},
): Document {
  const { medium, report } = context;
  const { party, needs, cases, targets, engine, standings } = result.best;
  const aims = report ? targets.map(({ text }) => `Target: ${text}`) : [];
  const start = documentStart({ ...result, cases }, context, options, [
    ...ritualSettings(result),
    ...aims,
  ]);
  const verdict = section(
    { heading: bestVerdict(result), look: "verdict" },
    report ? list(leftOutOf(result)) : leftOutOf(result).map((reason) => paragraph(reason)),
  );
  const [circles, parts, members] = [
    circlesTable(result, Boolean(report)),
    partsTable(result),
    partyTable(result),
  ];
  const closing = assumptionsAndMethod(
    result,
    context,
    methodNote(result, shownQuantities(result)),
  );
  const remarks = commonRemarks(result);
  if (medium === "terminal") {
    const question = section(
      { heading: start.title },
      start.opening,
      paragraph(searchSummary(result)),
      remarks.map((remark) => paragraph(remark, "remark")),
    );
    return {
      ...start,
      untitled: true,
      opening: [],
      blocks: blocksOf(verdict, circles, parts, question, closing),
    };
  }
  if (!report) {
    const search = list([searchSummary(result), ...remarks], { look: "notes" });
    return {
      ...start,
      look: "handout",
      blocks: blocksOf(verdict, parts, circles, medium !== "picture" && members, search, closing),
    };
  }
  const cards = (tables: Table[]): Block[] =>
    tables.map(({ caption, ...table }) =>
      section({ heading: caption, look: "card", print: "whole" }, table),
    );
  const details = {
    verb: "best",
    asked: { cases },
    flags: flagsOf(result),
    party: { members: party, needs, engine },
    effort: searchSummary(result),
  };
  const blocks = blocksOf(
    verdict,
    cards([...circles, ...parts]),
    remarks.map((remark) => paragraph(remark, "remark")),
    standings && tradeOffCard(result, standings.tradeOff, context),
    cards(members),
    report.provenance(result, options.plugins, details),
  );
  return { ...start, blocks };
}
