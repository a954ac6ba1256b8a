// Says who the people at a choice are. A state does not record that: it keeps those who still matter,
// in their order, and renumbers them from 0 (see `closeUp`). So they are matched against the circle that
// began the trial, by that order and by the stats that the rules never change.
import type { Params } from "../../../systems/parameters.js";
import { HELPERS_SLOT, LEADER_SLOT } from "../../compile/seats.js";
import { membersOf, seatedAmong, seatsIn } from "../seats.js";
import type { Hand } from "../terms.js";
import type { Chooser } from "./chooser.js";

/** For each seat of a state, the seats at the trial's start whose people may now be in it. The memory must hold the state. */
export function startingSeatsAt(chooser: Chooser, p: Params): number[][] {
  const { program, live, slots } = chooser;
  const {
    people = [],
    groups = [],
    saved = [],
    lists = [],
  } = seatedAmong(live, program.seats) ?? {};
  const [leader, helpers] = [LEADER_SLOT, HELPERS_SLOT].map((name) => program.names.indexOf(name));
  const union = (some: number[]): number => some.reduce((all, slot) => all | +slots[slot], 0);
  const active = people.reduce((all, slot) => all | (1 << +slots[slot]), union(groups));
  const waiting = union(saved) & ~active;
  const circle = seatsIn((chooser.startingValueOf(helpers, p) as number) | 1);
  const fixedStats = lists.filter((slot) => chooser.isSetOnce(slot));

  const fits = (seat: number, start: number): boolean => {
    // Whoever led at the start is never a helper.
    if (start === 0 && live.includes(helpers) && (+slots[helpers] >> seat) & 1) return false;
    // If the lead never changes hands, the leader was never a helper.
    if (start > 0 && live.includes(leader) && chooser.isSetOnce(leader) && slots[leader] === seat)
      return false;
    return fixedStats.every(
      (slot) => +(slots[slot] as Hand)[seat] === +(chooser.startingValueOf(slot, p) as Hand)[start],
    );
  };
  const matches = Array.from({ length: membersOf(active | waiting) }, (_, seat) =>
    circle.filter((start) => fits(seat, start)),
  );
  // While someone waits to come back after a `try`, the order may have been changed.
  if (waiting) return matches;
  // Each sits after the earliest match of the one before, and before the latest match of the next.
  for (let seat = 1; seat < matches.length; seat++)
    matches[seat] = matches[seat].filter((start) => start > Math.min(...matches[seat - 1]));
  for (let seat = matches.length - 2; seat >= 0; seat--)
    matches[seat] = matches[seat].filter((start) => start < Math.max(...matches[seat + 1]));
  return matches;
}
