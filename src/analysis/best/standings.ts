import type { Evaluator } from "../../engine/evaluator.js";
import { nameCell } from "../../engine/people.js";
import type { Cell, Quantity } from "../../result.js";
import type { Premises } from "../../runner/premises.js";
import type { CircleFilter } from "../../scenario/circle.js";
import { quantitiesOf } from "../../scenario/glossary.js";
import type { bestFields } from "../../shapes/best.js";
import type { TypeOf } from "../../shapes/values.js";
import { isAbsent, peopleOf } from "../../systems/party.js";
import { figureOf } from "../figures.js";
import { changeBetween, isSame } from "../noise.js";
import { sortedBy } from "../sort.js";
import type { Target } from "../targets/parse.js";
import { type Contest, type Entry, isRolled, meritOf, type Ranking } from "./ranking.js";
import { fillIn } from "./together.js";
import { tradeOffOf } from "./trade-off.js";

/** What is known of a single ritual's circles, beyond those that are listed. */
export type Standings = NonNullable<TypeOf<ReturnType<typeof bestFields>>["best"]["standings"]>;
/** Someone who is not in the best circle, and what bringing them would do. */
export type LeftOut = Standings["leftOut"][number];

/** A search at one point of a sweep. */
export interface Search {
  evaluator: Evaluator;
  premises: Premises;
  wanted: CircleFilter;
  contest: Contest;
  targets: Target[];
}

export function named({ contest }: Search, { cell, setup, circle }: Entry): Cell {
  if (cell.status === "ok") fillIn(cell, setup);
  nameCell(cell, setup, contest.party, circle);
  return cell;
}

/** The circle that comes nearest to the targets, or else to being allowed. */
export function nearestOf(ranking: Ranking): Entry | undefined {
  const { entries } = ranking;
  const rolled = ranking
    .inOrder(entries.filter(isRolled))
    .map((entry) => ({ entry, ...ranking.judge(entry) }));
  const onOdds = rolled.filter(({ obstacle }) => obstacle !== "fact");
  // Rounding is a share of the figures, and not of the small gap between them and a target.
  const [nearest] = sortedBy(
    onOdds.length > 0 ? onOdds : rolled,
    ({ shortfall }) => -1 - shortfall,
  );
  const largest = entries.toSorted((a, b) => b.circle.helpers.length - a.circle.helpers.length);
  const unmet = largest.find(({ cell }) => cell.status === "ok" && !cell.unfunded);
  const unfunded = largest.find(({ cell }) => cell.status === "ok");
  // That a circle is too large says least about why the smaller ones are illegal too.
  const telling = largest.find(
    ({ cell }) => cell.status === "illegal" && cell.parameter !== "roster",
  );
  return nearest?.entry ?? unmet ?? unfunded ?? telling ?? largest[0];
}

function differs(best: Cell, other: Cell, measure: Quantity): "worse" | "same" | "unclear" {
  const [from, to] = [figureOf(best, measure), figureOf(other, measure)];
  if (from && to && (from.sampled || to.sampled))
    return changeBetween(from, to).clear ? "worse" : "unclear";
  return isSame(meritOf(best, measure), meritOf(other, measure)) ? "same" : "worse";
}

async function leftOutOf(search: Search, ranking: Ranking, best: Entry): Promise<LeftOut[]> {
  const { contest, targets } = search;
  const { leader, helpers } = best.circle;
  const larger = ranking.entries.filter(
    ({ circle }) =>
      circle.leader === leader &&
      circle.helpers.length === helpers.length + 1 &&
      helpers.every((place) => circle.helpers.includes(place)),
  );
  await ranking.settle(larger.filter(({ dropped }) => dropped));
  return contest.party.members.flatMap((member, place): LeftOut[] => {
    const { name } = member;
    if (place === leader || helpers.includes(place)) return [];
    const entry = larger.find(({ circle }) => circle.helpers.includes(place));
    if (!entry) return [{ name, why: isAbsent(member) ? "absent" : "asked" }];
    const cell = named(search, entry);
    if (cell.status === "illegal") return [{ name, cell, why: "illegal" }];
    if (!isRolled(entry)) return [{ name, cell, why: cell.unfunded ? "unfunded" : "unmet" }];
    const missed = contest.limits[ranking.judge(entry).verdicts.findIndex((each) => !each?.met)];
    const target = targets.find(({ limits }) => limits.includes(missed));
    if (!target) return [{ name, cell, why: differs(best.cell, cell, contest.measure) }];
    return [
      { name, cell, why: "misses", target: { measure: target.quantity.name, text: target.text } },
    ];
  });
}

export async function standingsOf(
  search: Search,
  ranking: Ranking,
  ranked: Entry[],
  everyCircle: boolean,
): Promise<Standings> {
  const { party, measure, risk } = search.contest;
  const [best, ...others] = ranked.filter(isRolled);
  const nearest = best ? undefined : nearestOf(ranking);
  if (nearest?.dropped) await ranking.settle([nearest]);
  const { system } = search.evaluator;
  const [headline] = quantitiesOf(system);
  const gain = measure.tone === "bad" ? headline : measure;
  const tradeOff = tradeOffOf(ranking, party, { gain, risk }, everyCircle);
  const equals = others.filter(({ cell, circle, dropped }) => {
    const difference = differs(best.cell, cell, measure);
    const asFew = circle.helpers.length === best.circle.helpers.length;
    return !dropped && (difference === "unclear" || (difference === "same" && asFew));
  });
  return {
    legal: ranking.entries.filter(({ cell }) => cell.status === "ok").length,
    meeting: best ? others.length + 1 : 0,
    equals: equals.length,
    leftOut: best ? await leftOutOf(search, ranking, best) : [],
    nearest: nearest && named(search, nearest),
    lacks: nearest && system.party?.describe?.(peopleOf(party, nearest.circle), party.needs),
    tradeOff,
  };
}
