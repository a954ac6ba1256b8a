// People at run time. As compile/seats.ts explains, a person is a seat number, a group has a bit for each seat,
// and a stat is a list with a value for each seat.
import type { Params } from "../../systems/parameters.js";
import type { CircleOperation, Seats } from "../compile/seats.js";

type StatList = readonly number[];

function firstIn(group: number): number {
  return 31 - Math.clz32(group & -group);
}

function nextIn(group: number, preferred: number): number {
  return group & (1 << preferred) ? preferred : firstIn(group);
}

export function membersOf(group: number): number {
  let count = 0;
  for (let rest = group; rest !== 0; rest &= rest - 1) count++;
  return count;
}

type Operand<Value = number> = (p: Params) => Value;

/**
 * The function that carries out an operation, given those of its arguments. Each operation has its own, and
 * not one that looks the operation up, because V8 then inlines the arguments' functions.
 */
export function circleFunction(
  op: CircleOperation,
  [a, b, c]: Operand[],
): Operand<number | StatList> {
  const list = a as unknown as Operand<StatList>;
  switch (op) {
    case "item":
      return (p) => list(p)[b(p)];
    case "with":
      return (p) => list(p).with(b(p), c(p));
    case "alone":
      return (p) => 1 << a(p);
    case "union":
      return (p) => a(p) | b(p);
    case "common":
      return (p) => a(p) & b(p);
    case "less":
      return (p) => a(p) & ~b(p);
    case "next":
      return b ? (p) => nextIn(a(p), b(p)) : (p) => firstIn(a(p));
    case "members":
      return (p) => membersOf(a(p));
  }
}

/** The slots that are live at one instruction, by what they hold. */
export interface Seated {
  people: number[];
  groups: number[];
  /** The groups that are only kept to be put back after a `try`. */
  saved: number[];
  lists: number[];
}

export function seatedAmong(live: number[], { kinds, saved }: Seats): Seated | undefined {
  const of = (kind: string): number[] => live.filter((slot) => kinds.get(slot) === kind);
  if (!live.some((slot) => kinds.has(slot))) return undefined;
  return {
    people: of("person"),
    groups: of("group").filter((slot) => !saved.has(slot)),
    saved: of("group").filter((slot) => saved.has(slot)),
    lists: of("list"),
  };
}

/** The seats of a group, in order. */
export function seatsIn(group: number, seats: number[] = []): number[] {
  for (let rest = group; rest !== 0; rest &= rest - 1) seats.push(firstIn(rest));
  return seats;
}

/** Sets the stats to 0 of everyone whom nothing refers to any more. Unlike `closeUp`, it leaves the others in their seats. */
export function vacate(
  slots: (number | StatList)[],
  { people, groups, saved, lists }: Seated,
): void {
  let taken = 0;
  for (const slot of people) taken |= 1 << (slots[slot] as number);
  for (const slot of groups) taken |= slots[slot] as number;
  for (const slot of saved) taken |= slots[slot] as number;
  for (const slot of lists) {
    const list = slots[slot] as StatList;
    if (list.some((value, seat) => value !== 0 && !((taken >> seat) & 1)))
      slots[slot] = list.map((value, seat) => ((taken >> seat) & 1 ? value : 0));
  }
}

/**
 * Drops the seats of everyone whom nothing refers to any more, and renumbers the rest. A state then says only
 * what its people are like, and not where they first sat, so circles that have lost different but alike
 * helpers come to the same state. `helpersChange` is whether helpers who start alike can come to differ.
 */
export function closeUp(
  slots: (number | StatList)[],
  { people, groups, saved, lists }: Seated,
  helpersChange: boolean,
): void {
  let active = 0;
  let waiting = 0;
  for (const slot of people) active |= 1 << (slots[slot] as number);
  for (const slot of groups) active |= slots[slot] as number;
  for (const slot of saved) waiting |= slots[slot] as number;
  let order = seatsIn(active | waiting);
  // Those who have left come back after the `try`. If all helpers are alike, and stay so, their order
  // does not matter, so they go last, and more states are equal.
  if (waiting & ~active && !helpersChange) {
    const [helper] = seatsIn(waiting);
    const alike = (list: StatList): boolean =>
      order.every((seat) => seat < helper || list[seat] === list[helper]);
    if (lists.every((slot) => alike(slots[slot] as StatList)))
      order = seatsIn(waiting & ~active, seatsIn(active));
  }
  const staysPut = order.every((seat, place) => seat === place);
  for (const slot of lists) {
    const list = slots[slot] as StatList;
    if (!staysPut || list.length !== order.length) slots[slot] = order.map((seat) => list[seat]);
  }
  if (staysPut) return;
  for (const slot of people) slots[slot] = order.indexOf(slots[slot] as number);
  for (const some of [groups, saved])
    for (const slot of some) {
      const group = slots[slot] as number;
      slots[slot] = order.reduce((all, seat, place) => all | (((group >> seat) & 1) << place), 0);
    }
}
