// The moves from the calculator's situation. With a party, the circle decides some of the
// parameters, so the moves for those are to bring someone in, leave someone out or change the
// leader.

import { decidedIn, inForce } from "../../scenario/link/circle.js";
import type { Link } from "../../scenario/link/index.js";
import { inspectSituation } from "../../scenario/link/situation.js";
import { paramsOf, withCircle } from "../../scenario/party/circle.js";
import { partyRulesOf } from "../../scenario/party/members.js";
import { type Circle, isAbsent, type Party } from "../../systems/party.js";
import { listed } from "../../words.js";
import { circlesOf } from "../best/ranking.js";
import { canMake, type Move, movesOf } from "./moves.js";
import { allowingMoves, combined } from "./repairs.js";

const MOST_CIRCLES_OFFERED = 4;
/** How many of the nearest circles are tried together with changes to other parameters. */
const MOST_CIRCLES_REPAIRED = 64;

function changesBetween(before: Circle, after: Circle): Record<"gone" | "come", number[]> {
  const [was, is] = [before, after].map(({ leader, helpers }) => [leader, ...helpers]);
  return {
    gone: was.filter((place) => !is.includes(place)),
    come: is.filter((place) => !was.includes(place)),
  };
}

function moveBetween({ system }: Link, party: Party, before: Circle, circle: Circle): Move {
  const names = (places: number[]): string =>
    listed(places.map((place) => party.members[place].name));
  const { gone, come } = changesBetween(before, circle);
  const [label, ...more] = [
    circle.leader !== before.leader && `Let ${names([circle.leader])} lead`,
    gone.length > 0 && `Leave out ${names(gone)}`,
    come.length > 0 && `Bring in ${names(come)}`,
  ].filter((part) => part !== false);
  const values = paramsOf(system, party, circle);
  return { kind: "players", label, detail: more.join(". "), values, circle };
}

/** The legal circles that are fewest changes away, or else the nearest that other changes can make legal. */
function allowingCircles(link: Link, party: Party, before: Circle): Move[] {
  const { system, set } = link;
  const decided = decidedIn(link);
  const distanceTo = (circle: Circle): number => {
    const { gone, come } = changesBetween(before, circle);
    return gone.length + come.length + Number(circle.leader !== before.leader);
  };
  const circles = circlesOf(partyRulesOf(system), party, { with: [], without: [] })
    .map((circle) => ({ circle, distance: distanceTo(circle) }))
    .filter(({ distance }) => distance > 0)
    .sort((a, b) => a.distance - b.distance);
  const found: typeof circles = [];
  for (const each of circles) {
    if (found.length === MOST_CIRCLES_OFFERED || each.distance > found[0]?.distance) break;
    if (!inspectSituation(system, withCircle(system, set, party, each.circle)).illegal)
      found.push(each);
  }
  const moves = [
    ...found.map(({ circle }) => moveBetween(link, party, before, circle)),
    ...allowingMoves(system, set, decided),
  ];
  if (moves.length > 0) return moves;
  for (const { circle } of circles.slice(0, MOST_CIRCLES_REPAIRED)) {
    const [rest] = allowingMoves(system, withCircle(system, set, party, circle), decided);
    if (rest) return [combined([moveBetween(link, party, before, circle), rest])];
  }
  return [];
}

/** The moves from a link's situation: those that may improve it, or if it is illegal those that make it legal. */
export function movesFrom(link: Link): Move[] {
  const { system, set } = link;
  const { illegal, unfunded, params } = inspectSituation(system, set);
  const now = inForce(link);
  if (!now) return illegal ? allowingMoves(system, set) : movesOf(system, set);
  const { party, circle: before } = now;
  if (illegal) return allowingCircles(link, party, before);
  const circleMoves = party.members.flatMap((member, place): Move[] => {
    if (place === before.leader || isAbsent(member)) return [];
    const helpers = [...party.members.keys()].filter(
      (each) => before.helpers.includes(each) !== (each === place),
    );
    const circle = { ...before, helpers };
    const next = inspectSituation(system, withCircle(system, set, party, circle));
    const move = moveBetween(link, party, before, circle);
    if (next.illegal || next.unfunded || !canMake(system, params, move)) return [];
    return [unfunded ? { ...move, kind: "funding" } : move];
  });
  const decided = decidedIn(link);
  const others = movesOf(system, set);
  return [
    ...circleMoves,
    ...others.filter(({ values }) => !decided.some((name) => name in values)),
  ];
}
