// What `best` says of one ritual besides its list of circles: how many are legal or level with the best, why
// each person is left out of the best, what comes nearest if none meets the targets, and the trade-off.
import type { Evaluator } from "../../engine/evaluator.js";
import { nameCell } from "../../engine/people.js";
import type { Cell, Quantity } from "../../result.js";
import type { Premises } from "../../runner/premises.js";
import { quantitiesOf } from "../../scenario/glossary.js";
import type { CircleFilter } from "../../scenario/party/circle.js";
import type { bestFields } from "../../shapes/best.js";
import type { TypeOf } from "../../shapes/values.js";
import { isAbsent, peopleOf } from "../../systems/party.js";
import { figureOf } from "../figures/figure.js";
import { changeBetween, isSame } from "../figures/noise.js";
import type { Target } from "../targets/parse.js";
import { sortedBy } from "../transforms/sort.js";
import { type Criteria, type Entry, isViable, meritOf, type Ranking } from "./ranking.js";
import { fillIn } from "./together.js";
import { tradeOffOf } from "./trade-off.js";

/** What is known of a single ritual's circles, beyond those that are listed. */
export type Standings = NonNullable<TypeOf<ReturnType<typeof bestFields>>["best"]["standings"]>;
/** Someone who is not in the best circle, and what bringing them would do. */
export type LeftOut = Standings["leftOut"][number];

/** A search at one point of a sweep. */
export interface PointContext {
  evaluator: Evaluator;
  premises: Premises;
  wanted: CircleFilter;
  criteria: Criteria;
  targets: Target[];
}

/** An entry's cell, complete with its values and its people's names. */
export function shownCell({ criteria }: PointContext, { cell, setup, circle }: Entry): Cell {
  if (cell.status === "ok") fillIn(cell, setup);
  nameCell(cell, setup, criteria.party, circle);
  return cell;
}

/** The circle that comes nearest to the targets, or else to being allowed. */
export function nearestOf(ranking: Ranking): Entry | undefined {
  const { entries } = ranking;
  const viable = ranking
    .inOrder(entries.filter(isViable))
    .map((entry) => ({ entry, ...ranking.judge(entry) }));
  const onOdds = viable.filter(({ obstacle }) => obstacle !== "fact");
  // Ties are judged relative to a merit's size. Adding 1 makes that the size of the figures, whose rounding
  // it is, and not that of a small gap between them and a target.
  const [nearest] = sortedBy(
    onOdds.length > 0 ? onOdds : viable,
    ({ shortfall }) => -1 - shortfall,
  );
  const largest = entries.toSorted((a, b) => b.circle.helpers.length - a.circle.helpers.length);
  const unmet = largest.find(({ cell }) => cell.status === "ok" && !cell.unfunded);
  const unfunded = largest.find(({ cell }) => cell.status === "ok");
  // Prefer a reason other than the circle's size, which would not explain why smaller ones are illegal too.
  const illegal = largest.find(
    ({ cell }) => cell.status === "illegal" && cell.parameter !== "roster",
  );
  return nearest?.entry ?? unmet ?? unfunded ?? illegal ?? largest[0];
}

function comparedWithBest(
  best: Cell,
  other: Cell,
  measure: Quantity,
): "worse" | "same" | "unclear" {
  const [from, to] = [figureOf(best, measure), figureOf(other, measure)];
  if (from && to && (from.sampled || to.sampled))
    return changeBetween(from, to).clear ? "worse" : "unclear";
  return isSame(meritOf(best, measure), meritOf(other, measure)) ? "same" : "worse";
}

async function leftOutOf(context: PointContext, ranking: Ranking, best: Entry): Promise<LeftOut[]> {
  const { criteria, targets } = context;
  const { leader, helpers } = best.circle;
  const larger = ranking.entries.filter(
    ({ circle }) =>
      circle.leader === leader &&
      circle.helpers.length === helpers.length + 1 &&
      helpers.every((place) => circle.helpers.includes(place)),
  );
  await ranking.reinstate(larger.filter(({ dropped }) => dropped));
  return criteria.party.members.flatMap((member, place): LeftOut[] => {
    const { name } = member;
    if (place === leader || helpers.includes(place)) return [];
    const entry = larger.find(({ circle }) => circle.helpers.includes(place));
    if (!entry) return [{ name, why: isAbsent(member) ? "absent" : "asked" }];
    const cell = shownCell(context, entry);
    if (cell.status === "illegal") return [{ name, cell, why: "illegal" }];
    if (!isViable(entry)) return [{ name, cell, why: cell.unfunded ? "unfunded" : "unmet" }];
    const missed = criteria.limits[ranking.judge(entry).verdicts.findIndex((each) => !each?.met)];
    const target = targets.find(({ limits }) => limits.includes(missed));
    if (!target) return [{ name, cell, why: comparedWithBest(best.cell, cell, criteria.measure) }];
    return [
      { name, cell, why: "misses", target: { measure: target.quantity.name, text: target.text } },
    ];
  });
}

export async function standingsOf(
  context: PointContext,
  ranking: Ranking,
  ranked: Entry[],
  everyCircle: boolean,
): Promise<Standings> {
  const { party, measure, risk } = context.criteria;
  const [best, ...others] = ranked.filter(isViable);
  const nearest = best ? undefined : nearestOf(ranking);
  if (nearest?.dropped) await ranking.reinstate([nearest]);
  const { system } = context.evaluator;
  const [headline] = quantitiesOf(system);
  const gain = measure.tone === "bad" ? headline : measure;
  const tradeOff = tradeOffOf(ranking, party, { gain, risk }, everyCircle);
  const equals = others.filter(({ cell, circle, dropped }) => {
    const difference = comparedWithBest(best.cell, cell, measure);
    const asFew = circle.helpers.length === best.circle.helpers.length;
    return !dropped && (difference === "unclear" || (difference === "same" && asFew));
  });
  return {
    legal: ranking.entries.filter(({ cell }) => cell.status === "ok").length,
    meeting: best ? others.length + 1 : 0,
    equals: equals.length,
    leftOut: best ? await leftOutOf(context, ranking, best) : [],
    nearest: nearest && shownCell(context, nearest),
    lacks: nearest && system.party?.describe?.(peopleOf(party, nearest.circle), party.needs),
    tradeOff,
  };
}
