// How the people of a ritual's circle are held as numbers. A person is a seat number, with 0 for
// whoever leads at the start. A group is a bit mask of seats, and a stat is a list with a value for
// each seat.

export const MOST_HELPERS = 30;

/** Which of those a slot holds. */
export type SeatKind = "person" | "group" | "list";

/** The slots of a program that hold people, groups or stats. */
export interface Seats {
  kinds: Map<number, SeatKind>;
  /** The slots of groups that were saved before a `try`, only to be restored after it. */
  saved: Set<number>;
  /**
   * Whether the rules can change a helper's stats, so that helpers who start alike may come to
   * differ.
   */
  helpersChange: boolean;
}

/** The operations on people, each with what it gives. `undefined` is a plain number. */
export const CIRCLE_OPERATIONS = {
  /** item(stat, person): that person's value. */
  item: undefined,
  /** with(stat, person, value): the stat, with that person's value replaced. */
  with: "list",
  /** alone(person): a group of just that person. */
  alone: "group",
  /** The union, the intersection and the difference of two groups. */
  union: "group",
  common: "group",
  less: "group",
  /** next(group, person?): that person if they are in the group, or else its first. */
  next: "person",
  /** members(group): how many it has. */
  members: undefined,
} as const;

export type CircleOperation = keyof typeof CIRCLE_OPERATIONS;

/** What the circle's slots are called. A stat's list is `STATS_OF` and then its name. */
export const LEADER_SLOT = "who leads";
export const HELPERS_SLOT = "who is still in the circle";
export const STATS_OF = "people's ";
