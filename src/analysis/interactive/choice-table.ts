// The calculator's "What now?" look-up. A choice can arise in very many states, each with a worth
// for each option. A player finds theirs by setting a few dials, such as "gold" and "passes left".
// This file finds the fields of the state that are needed as dials, and the values that each can
// take given the earlier ones.

import { isTied } from "../../engine/play/ties.js";

/** One state in which the choice arises. Its `fields` have the names that the rule file uses. */
export interface ChoicePoint {
  fields: [name: string, value: string][];
  options: string[];
  /** The index of the option that best play takes, and the worth of each option. */
  option: number;
  worths: number[];
}

/** One thing to set: a field, or one die of a field that is a roll. */
export interface Dial {
  key: string;
  field: string;
  /** Which die, from 0 for the highest. */
  die?: number;
  /** The values that can arise together with those of the dials before it. */
  values: string[];
  value: string;
}

/** The value of a field that a state does not have, or of a die that its roll lacks. */
export const ABSENT = "–";

/** An extra field, which numbers states that agree in all their fields but not in their worths. */
const OCCASION = "occasion";

/** A roll that can fall in more ways than this is set die by die. */
const MOST_ROLLS = 24;

/** Whether a field counts a loop's passes that are still to come. */
export function isPasses(field: string): boolean {
  return /^(the )?passes left/.test(field);
}

/**
 * Whether a field says how far the trial has come. Those are asked first, as they narrow the rest
 * most.
 */
function isProgress(field: string): boolean {
  return field === "where" || isPasses(field);
}

/** One field over all the states, dictionary-encoded. */
interface Column extends Pick<Dial, "key" | "field" | "die"> {
  /** Its distinct values, sorted. */
  values: string[];
  /** For each state, the index of its value. */
  indices: Int32Array;
}

function inOrder(a: string, b: string): number {
  if (a === ABSENT || b === ABSENT) return a === ABSENT ? -1 : 1;
  return Number(a) - Number(b) || a.localeCompare(b, "en", { numeric: true });
}

function columnOf(field: string, texts: string[], die?: number): Column {
  const values = [...new Set(texts)].sort(inOrder);
  const indexOf = new Map(values.map((value, index) => [value, index]));
  const indices = Int32Array.from(texts, (text) => indexOf.get(text) as number);
  return { key: die === undefined ? field : `${field} #${die}`, field, die, values, indices };
}

/**
 * Groups the states that agree in all these columns. Returns the group of each, and how many groups
 * there are.
 */
function groupsBy(columns: Column[], size: number): { groups: Int32Array; count: number } {
  const groups = new Int32Array(size);
  let count = 1;
  for (const { values, indices } of columns) {
    const numbers = new Map<number, number>();
    for (let row = 0; row < size; row++) {
      const pair = groups[row] * values.length + indices[row];
      if (!numbers.has(pair)) numbers.set(pair, numbers.size);
      groups[row] = numbers.get(pair) as number;
    }
    count = numbers.size;
  }
  return { groups, count };
}

/** Whether two states have the same answer: the same options, worths and best option. */
function isAlike(a: ChoicePoint, b: ChoicePoint): boolean {
  return (
    a.option === b.option &&
    a.options.length === b.options.length &&
    a.options.every((name, at) => name === b.options[at] && isTied(a.worths[at], b.worths[at]))
  );
}

/**
 * Numbers the distinct answers within each group from 0, and returns the number of each state.
 * Returns nothing if a group has more than `most`.
 */
function classesWithin(
  groups: Int32Array,
  points: ChoicePoint[],
  most = Infinity,
): number[] | undefined {
  const seen: ChoicePoint[][] = [];
  const classes: number[] = [];
  for (const [row, point] of points.entries()) {
    seen[groups[row]] ??= [];
    const known = seen[groups[row]];
    const index = known.findIndex((other) => isAlike(other, point));
    classes.push(index < 0 ? known.push(point) - 1 : index);
    if (known.length > most) return undefined;
  }
  return classes;
}

/** The dice of a text such as "4, 1, 1" or "none", if it is a roll. */
function diceIn(text: string): string[] | undefined {
  const dice = text === "none" || text === ABSENT ? [] : text.split(", ");
  return dice.every((die, at) => Number(die) <= Number(dice[at - 1] ?? die)) ? dice : undefined;
}

/** Splits a column of rolls that has too many values into a column for each die. */
function dieByDie(column: Column): Column[] {
  const { field, values, indices } = column;
  const rolls = values.map(diceIn).filter((dice) => dice !== undefined);
  const length = rolls.reduce((most, dice) => Math.max(most, dice.length), 0);
  if (values.length <= MOST_ROLLS || rolls.length < values.length || length < 2) return [column];
  return Array.from({ length }, (_, die) =>
    columnOf(
      field,
      Array.from(indices, (index) => rolls[index][die] ?? ABSENT),
      die,
    ),
  );
}

/** The columns that are needed to tell apart states with different answers. */
function columnsOf(points: ChoicePoint[]): Column[] {
  const size = points.length;
  const texts = new Map<string, string[]>();
  for (const [row, { fields }] of points.entries())
    for (const [name, value] of fields) {
      if (!texts.has(name)) texts.set(name, Array(size).fill(ABSENT));
      (texts.get(name) as string[])[row] = value;
    }
  let columns = [...texts].map(([name, all]) => columnOf(name, all));
  columns.sort((a, b) => Number(isProgress(b.field)) - Number(isProgress(a.field)));
  const classes = classesWithin(groupsBy(columns, size).groups, points) as number[];
  const occasions = classes.map((index) => `${index + 1}`);
  columns.push({ ...columnOf(OCCASION, occasions), key: `#${OCCASION}` });

  // Drop each column that splits states which have the same answer, and is not needed to tell any apart.
  let { count } = groupsBy(columns, size);
  for (const column of columns.toReversed()) {
    const rest = columns.filter((other) => other !== column);
    const without = groupsBy(rest, size);
    if (without.count < count && classesWithin(without.groups, points, 1))
      [columns, count] = [rest, without.count];
  }
  // Drop each column that is determined by those before it, as its dial would have only one value.
  const counts = columns.map((_, at) => groupsBy(columns.slice(0, at + 1), size).count);
  return columns.filter((_, at) => counts[at] > (counts[at - 1] ?? 1)).flatMap(dieByDie);
}

/** Of some values, the one that is wanted, or the number nearest to it if there is one. */
function nearest(values: string[], wanted?: string): string | undefined {
  if (wanted !== undefined && values.includes(wanted)) return wanted;
  const distance = (value: string): number => Math.abs(Number(value) - Number(wanted));
  return values.filter((value) => distance(value) > 0).sort((a, b) => distance(a) - distance(b))[0];
}

export class ChoiceTable {
  private readonly points: ChoicePoint[];
  private readonly columns: Column[];

  constructor(points: ChoicePoint[]) {
    this.points = points;
    this.columns = columnsOf(points);
  }

  /**
   * The state nearest to the `wanted` value of each dial, by its key. Earlier dials take priority,
   * so there is always one.
   */
  find(wanted: Record<string, string>): { dials: Dial[]; spot: ChoicePoint } {
    const asked = new Map(Object.entries(wanted));
    let rows = [...this.points.keys()];
    const dials = this.columns.map(({ indices, values: all, ...dial }): Dial => {
      const arises = new Uint8Array(all.length);
      for (const row of rows) arises[indices[row]] = 1;
      const values = all.filter((_, index) => arises[index]);
      const value = nearest(values, asked.get(dial.key)) ?? all[indices[rows[0]]];
      const index = all.indexOf(value);
      rows = rows.filter((row) => indices[row] === index);
      return { ...dial, values, value };
    });
    return { dials, spot: this.points[rows[0]] };
  }
}
