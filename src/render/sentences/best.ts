// Sentences for `best`, which ranks the circles that a party could form. A circle is a leader and
// some helpers. A single question has a ranking, and a sweep has the best circles at each of its
// points.

import { type Best, circleName, hasAnswer } from "../../analysis/best/index.js";
import type { LeftOut } from "../../analysis/best/standings.js";
import { conditionOf } from "../../analysis/figures/figure.js";
import { formatMeasure, meanLabel } from "../../analysis/figures/figure-text.js";
import { betterWay, quantitiesNamed } from "../../analysis/figures/quantities.js";
import { whyNoFigures } from "../../analysis/figures/unmet.js";
import type { Cell, Quantity } from "../../result.js";
import { capitalised, counted, grouped, listed } from "../../words.js";
import { labelWithCondition } from "./condition.js";
import { settingsIn } from "./situation.js";

/**
 * The measures that circles are judged on: the one that ranks them, the system's first, its risk,
 * and those with a target.
 */
function judgedMeasures({ best, glossary, when }: Best): string[] {
  const aimed = best.targets.map(({ measure }) => measure);
  const others = [glossary.quantities[0].name, best.risk, ...aimed].filter((name) => name !== when);
  return [...new Set([best.measure, ...others])];
}

/** The columns of figures for each circle. */
export function shownQuantities(result: Best): Quantity[] {
  const others = result.featured.length > 0 ? result.featured : result.best.beside;
  const names = new Set([...judgedMeasures(result), ...others]);
  return [...quantitiesNamed(result, [...names]), ...conditionOf(result)];
}

/** What the ritual needs, and the settings that do not depend on who takes part. */
export function ritualSettings(result: Best): string[] {
  const { needs } = result.best;
  const needed = needs.length > 0 ? [`Needs ${listed(needs.map(capitalised))}`] : [];
  return [...needed, ...settingsIn(result, result.fixed)];
}

function oddsText(result: Best, cell: Cell): string {
  const odds = quantitiesNamed(result, judgedMeasures(result)).map(
    (quantity) => `${meanLabel(quantity)} ${formatMeasure(result, cell, quantity.name)}`,
  );
  return labelWithCondition(result, listed(odds));
}

const [ABSENT, ASKED] = ["absent", "left out, as asked"];

/** Why one person is not in the best circle: usually, what would happen if they joined it. */
function reasonFor(result: Best, { why, cell, target }: LeftOut): string {
  if (!cell) return why === "absent" ? ABSENT : ASKED;
  if (cell.status === "illegal") return `the rules would forbid it (${cell.reason})`;
  if (why === "unfunded") return `it would be unfunded (${cell.unfunded})`;
  if (why === "unmet") return whyNoFigures(cell) as string;
  const [quantity] = quantitiesNamed(result, [target?.measure ?? result.best.measure]);
  const [label, figure] = [meanLabel(quantity), formatMeasure(result, cell, quantity.name)];
  if (target) return `${label} would be ${figure}, which misses the target`;
  if (why === "same") return `${label} would be no better`;
  if (why === "unclear") return `${label} would be ${figure}, which is too close to call`;
  return `${label} would ${betterWay(quantity) > 0 ? "fall" : "rise"} to ${figure}`;
}

/** Why each other member of the party is left out. Those with the same reason share a sentence. */
export function leftOutOf(result: Best): string[] {
  if (result.best.unfinished) return [];
  const groups = new Map<string, string[]>();
  for (const each of result.best.standings?.leftOut ?? []) {
    const reason = reasonFor(result, each);
    groups.set(reason, [...(groups.get(reason) ?? []), each.name]);
  }
  return [...groups].map(([reason, names]) => {
    if (reason === ABSENT || reason === ASKED)
      return `${listed(names)} ${names.length > 1 ? "are" : "is"} ${reason}.`;
    const whom = [names[0], "either"][names.length - 1] ?? "any of them";
    return `Leave out ${listed(names)}: with ${whom}, ${reason}.`;
  });
}

/** The verdict when no circle will do. `cell` is the one that came nearest. */
function whyNone(result: Best, cell: Cell): string {
  const name = circleName(cell);
  if (cell.status === "illegal")
    return `No circle is legal. For ${name}: ${cell.reason}. ${result.best.standings?.lacks ?? ""}`.trim();
  if (cell.unfunded) return `No circle can pay for it. For ${name}: ${cell.unfunded}.`;
  if (cell.unmet) return `No circle has any figures. For ${name}: ${whyNoFigures(cell)}.`;
  const plural = result.best.targets.length > 1 ? "s" : "";
  return `No circle meets the target${plural}. The nearest is ${name}: ${oddsText(result, cell)}.`;
}

/** The verdict of a search that was interrupted. */
function unfinishedVerdict(result: Best): string {
  const { cells, best } = result;
  if (!hasAnswer(result)) return "No circle has yet been seen to do.";
  if (!best.standings) return "These are the best circles that were seen.";
  return `The best circle that was seen is ${circleName(cells[0])}: ${oddsText(result, cells[0])}.`;
}

/** The answer in a sentence. */
export function bestVerdict(result: Best): string {
  const { cells, best } = result;
  if (best.unfinished) return unfinishedVerdict(result);
  if (best.standings?.nearest) return whyNone(result, best.standings.nearest);
  if (best.standings) {
    const { leader, helpers = [] } = cells[0];
    const who = helpers.length > 0 ? `, helped by ${listed(helpers)}` : ", with no helpers";
    return `${leader} should lead${who}: ${oddsText(result, cells[0])}.`;
  }
  if (!hasAnswer(result)) return "No circle will do, at any point.";
  const winners = cells.slice(0, cells.length / best.top);
  const found = winners.filter(({ status }) => status === "ok");
  const where = found.length < winners.length ? "wherever any circle will do" : "at every point";
  const leaders = [...new Set(found.map(({ leader }) => leader as string))];
  if (new Set(found.map(circleName)).size === 1)
    return `The best circle is ${circleName(found[0])}, ${where}.`;
  return leaders.length === 1
    ? `${leaders[0]} should lead ${where}, but not always with the same helpers.`
    : `The best leader is ${listed(leaders, "or")}, depending on the ritual.`;
}

/** How the circles were ranked, and how many were tried. */
export function searchSummary(result: Best): string {
  const { measure, targets, wanted, circles, dropped, tooClose, standings } = result.best;
  const [quantity] = quantitiesNamed(result, [measure]);
  const conditions = [
    wanted.leader !== undefined && `${wanted.leader} as leader`,
    wanted.with.length > 0 && `with ${listed(wanted.with)}`,
    wanted.without.length > 0 && `without ${listed(wanted.without, "or")}`,
    ...targets.map(({ text }) => text),
  ].filter(Boolean);
  const simulated = result.engine === "simulate";
  const way = betterWay(quantity) > 0 ? "highest" : "lowest";
  const counts = [
    `Circles tried${standings ? "" : " at each point"}: ${grouped(circles)}`,
    standings && `legal: ${grouped(standings.legal)}`,
    standings &&
      targets.length > 0 &&
      `on target: ${dropped > 0 ? "about " : ""}${grouped(standings.meeting)}`,
  ].filter(Boolean);
  const asked = [
    `Ranked by ${meanLabel(quantity)}, the ${way} first, and then by fewer people.`,
    ...(conditions.length > 0 ? [`Asked for: ${conditions.join("; ")}.`] : []),
  ].join(" ");
  if (result.best.unfinished) return `${asked} Some circles got only a first look, or none.`;
  return [
    asked,
    `${counts.join("; ")}.`,
    standings?.equals &&
      `The first is level on ${quantity.label} with ${simulated ? "at least " : ""}${counted(standings.equals, "other circle")}${simulated ? ", as far as the trials can tell" : " of its size"}.`,
    dropped > 0 &&
      `${counted(dropped, "circle")} got only a first look, which showed each beyond doubt to miss a target or to be beaten by those listed.`,
    tooClose > 0 && `For ${grouped(tooClose)} of those listed, a target is too close to call.`,
  ]
    .filter(Boolean)
    .join(" ");
}
