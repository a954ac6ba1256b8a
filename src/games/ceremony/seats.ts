// Works out each party member's part in a rite: who counts as a gifted helper (one who lends their
// Magery), and how many QP each one gives. QP are the points of power that pay for the rite and buy
// a bonus to its roll.
import type { Illegal, Ruling } from "../../systems/definition.js";
import { members, roster } from "../../systems/parameters.js";

export const pools = roster({
  label: "Each one's QP",
  ofParty: true,
  help: 'how the circle\'s QP are held, by the leader and then each helper: "12 8 10"',
  columns: [{ label: "QP", min: 0, max: 1_000_000 }],
  max: 21,
  replaces: [],
});

interface Given {
  magery: number;
  dice: number;
  helpers: number;
  "helper-magery": number;
  roster: string | null;
  qp: number;
  pools: string | null;
}

export interface Seat {
  role: "leader" | "gifted helper" | "congregation";
  magery: number;
  gives: number;
}

/**
 * What a party gives. `qp` are from the leader and the gifted helpers, and `guests` are the QP from
 * members who are beyond the leader's limit on helpers, and so stand with the congregation.
 */
export interface Gift {
  qp: number;
  guests: number;
}

export interface Seating {
  /** Each gifted helper's Magery. */
  gifted: number[];
  gift: Gift;
  /** With `pools`: the leader, and then the helpers. */
  seats?: Seat[];
  /** Whether the leader keeps a point back. */
  commits?: boolean;
  illegal?: Illegal;
}

interface RiteNeeds {
  commits: boolean;
  mostDice(gifted: number[]): number;
  /** Whether a smaller gift does all that the whole one does. */
  doesAsWell(less: Gift, all: Gift): boolean;
}

function total(seats: Seat[], of: "magery" | "gives"): number {
  return seats.reduce((sum, seat) => sum + seat[of], 0);
}

function giftOf(seats: Seat[]): Gift {
  const guests = total(
    seats.filter(({ role }) => role === "congregation"),
    "gives",
  );
  return { qp: total(seats, "gives") - guests, guests };
}

/**
 * If there are more helpers than the leader can have, picks the team that brings the most QP among
 * those with enough Magery for the working's `dice`, or else the one with most Magery. As in a
 * knapsack problem, it keeps the best team of each size and total Magery.
 */
function chooseGifted(helpers: Seat[], { magery: room, dice }: Given, needs: RiteNeeds): Seat[] {
  // As congregation, anyone with a point would give one in any case.
  const gain = (team: Seat[]): number =>
    team.reduce((sum, { gives }) => sum + Math.max(0, gives - 1), 0);
  const richest = new Map<string, Seat[]>([["", []]]);
  for (const helper of helpers) {
    for (const team of [...richest.values()].filter(({ length }) => length < room)) {
      const larger = [...team, helper];
      const key = `${larger.length} ${total(larger, "magery")}`;
      const known = richest.get(key);
      if (!known || gain(larger) > gain(known)) richest.set(key, larger);
    }
  }
  const teams = [...richest.values()].filter(({ length }) => length === room);
  const able = teams.filter((team) => needs.mostDice(team.map(({ magery }) => magery)) >= dice);
  if (able.length > 0) return able.reduce((best, team) => (gain(team) > gain(best) ? team : best));
  return teams.reduce((best, team) =>
    total(team, "magery") > total(best, "magery") ? team : best,
  );
}

/** Lowers each gift by bisection, starting from the last giver, to the least that still buys the same bonus. */
function trim(seats: Seat[], needs: RiteNeeds): void {
  const all = giftOf(seats);
  const isGuest = ({ role }: Seat): number => Number(role === "congregation");
  for (const seat of seats.toSorted((a, b) => isGuest(a) - isGuest(b)).reverse()) {
    let [least, enough] = [0, seat.gives];
    while (least < enough) {
      seat.gives = Math.floor((least + enough) / 2);
      if (needs.doesAsWell(giftOf(seats), all)) enough = seat.gives;
      else least = seat.gives + 1;
    }
    seat.gives = enough;
  }
}

/** Each helper's Magery. */
export function mageriesOf(p: Pick<Given, "roster" | "helpers" | "helper-magery">): number[] {
  return p.roster ? members(p.roster).flat() : Array(p.helpers).fill(p["helper-magery"]);
}

export function seatingOf(p: Given, needs: RiteNeeds): Seating {
  const mageries = mageriesOf(p);
  const unseated = { gifted: mageries, gift: { qp: p.qp, guests: 0 } };
  if (!p.pools) return unseated;
  const refused = (reason: string): Seating => ({
    ...unseated,
    illegal: { parameter: "pools", reason },
  });
  const seats = members(p.pools).map(
    ([gives], seat): Seat => ({
      role: seat === 0 ? "leader" : "gifted helper",
      magery: mageries[seat - 1] ?? p.magery,
      gives,
    }),
  );
  if (seats.length !== mageries.length + 1 || total(seats, "gives") !== p.qp)
    return refused("pools takes a number for the leader and for each helper, which add up to qp");
  const [leader, ...helpers] = seats;
  if (needs.commits && leader.gives-- === 0)
    return refused("the leader has no QP to commit to the working");
  const gifted = helpers.length > p.magery ? chooseGifted(helpers, p, needs) : helpers;
  for (const seat of helpers)
    if (!gifted.includes(seat))
      Object.assign(seat, { role: "congregation", gives: Math.min(1, seat.gives) });
  trim(seats, needs);
  return {
    gifted: gifted.map(({ magery }) => magery),
    gift: giftOf(seats),
    seats,
    commits: needs.commits,
  };
}

function whenSeating(holds: (seating: Seating) => unknown): (p: unknown) => boolean {
  return (p) => Boolean(holds((p as { seating: Seating }).seating));
}

export const partyRulings: Ruling<unknown>[] = [
  {
    basis: "assumed",
    text: "In a party the leader pays first, and then the helpers in order. None gives QP that would buy no more bonus.",
    when: whenSeating(({ seats }) => seats),
  },
  {
    basis: "assumed",
    text: "A party's leader keeps back the 1 QP that a lasting working commits.",
    when: whenSeating(({ commits }) => commits),
  },
  {
    basis: "assumed",
    text: "A gifted member beyond the leader's limit may give 1 QP as congregation. The helpers are those who bring the most QP and can set the dice.",
    when: whenSeating(({ seats }) => seats?.some(({ role }) => role === "congregation")),
  },
];
