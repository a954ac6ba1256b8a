// The decisions of one choice, arranged so that a player can find theirs by saying how things stand.

import { isTied } from "../engine/play/ties.js";

/** One decision, in the author's names. */
export interface ChoicePoint {
  fields: [name: string, value: string][];
  options: string[];
  /** The place of the option that best play takes, and what each is worth. */
  option: number;
  worths: number[];
}

/** One thing to set: a field, or one die of a field that is a roll. */
export interface Dial {
  key: string;
  field: string;
  /** Which die, from 0 for the highest. */
  die?: number;
  /** Those that can arise together with the values of the dials before it. */
  values: string[];
  value: string;
}

/** The value of a field that a decision does not have, and of a die that its roll lacks. */
export const ABSENT = "–";

/** Tells apart decisions that are alike in all their fields, and not in their worths. */
const OCCASION = "occasion";

/** A roll that can fall in more ways than this is set die by die. */
const MOST_ROLLS = 24;

/** Whether a field counts a loop's passes that are still to come. */
export function isPasses(field: string): boolean {
  return /^(the )?passes left/.test(field);
}

/** How far the trial has come is asked first, as it narrows the rest most. */
function isPlace(field: string): boolean {
  return field === "where" || isPasses(field);
}

interface Column extends Pick<Dial, "key" | "field" | "die"> {
  /** In order. */
  values: string[];
  /** For each decision, the place of its value. */
  places: Int32Array;
}

function inOrder(a: string, b: string): number {
  if (a === ABSENT || b === ABSENT) return a === ABSENT ? -1 : 1;
  return Number(a) - Number(b) || a.localeCompare(b, "en", { numeric: true });
}

function columnOf(field: string, texts: string[], die?: number): Column {
  const values = [...new Set(texts)].sort(inOrder);
  const placeOf = new Map(values.map((value, place) => [value, place]));
  const places = Int32Array.from(texts, (text) => placeOf.get(text) as number);
  return { key: die === undefined ? field : `${field} #${die}`, field, die, values, places };
}

/** A number for each decision, which two share if they agree in all of some columns; and how many numbers there are. */
function groupsBy(columns: Column[], size: number): { groups: Int32Array; count: number } {
  const groups = new Int32Array(size);
  let count = 1;
  for (const { values, places } of columns) {
    const numbers = new Map<number, number>();
    for (let row = 0; row < size; row++) {
      const pair = groups[row] * values.length + places[row];
      if (!numbers.has(pair)) numbers.set(pair, numbers.size);
      groups[row] = numbers.get(pair) as number;
    }
    count = numbers.size;
  }
  return { groups, count };
}

function isAlike(a: ChoicePoint, b: ChoicePoint): boolean {
  return (
    a.option === b.option &&
    a.options.length === b.options.length &&
    a.options.every((name, at) => name === b.options[at] && isTied(a.worths[at], b.worths[at]))
  );
}

/** For each decision, which of its group's unlike kinds it is, from 0. */
function kindsWithin(
  groups: Int32Array,
  spots: ChoicePoint[],
  most = Infinity,
): number[] | undefined {
  const seen: ChoicePoint[][] = [];
  const kinds: number[] = [];
  for (const [row, spot] of spots.entries()) {
    seen[groups[row]] ??= [];
    const known = seen[groups[row]];
    const kind = known.findIndex((other) => isAlike(other, spot));
    kinds.push(kind < 0 ? known.push(spot) - 1 : kind);
    if (known.length > most) return undefined;
  }
  return kinds;
}

/** The dice of a text such as "4, 1, 1" or "none", if it is a roll. */
function diceIn(text: string): string[] | undefined {
  const dice = text === "none" || text === ABSENT ? [] : text.split(", ");
  return dice.every((die, at) => Number(die) <= Number(dice[at - 1] ?? die)) ? dice : undefined;
}

function dieByDie(column: Column): Column[] {
  const { field, values, places } = column;
  const rolls = values.map(diceIn).filter((dice) => dice !== undefined);
  const length = rolls.reduce((most, dice) => Math.max(most, dice.length), 0);
  if (values.length <= MOST_ROLLS || rolls.length < values.length || length < 2) return [column];
  return Array.from({ length }, (_, die) =>
    columnOf(
      field,
      Array.from(places, (place) => rolls[place][die] ?? ABSENT),
      die,
    ),
  );
}

/** The columns that it takes to tell unlike decisions apart. */
function columnsOf(spots: ChoicePoint[]): Column[] {
  const size = spots.length;
  const texts = new Map<string, string[]>();
  for (const [row, { fields }] of spots.entries())
    for (const [name, value] of fields) {
      if (!texts.has(name)) texts.set(name, Array(size).fill(ABSENT));
      (texts.get(name) as string[])[row] = value;
    }
  let columns = [...texts].map(([name, all]) => columnOf(name, all));
  columns.sort((a, b) => Number(isPlace(b.field)) - Number(isPlace(a.field)));
  const kinds = kindsWithin(groupsBy(columns, size).groups, spots) as number[];
  const occasions = kinds.map((kind) => `${kind + 1}`);
  columns.push({ ...columnOf(OCCASION, occasions), key: `#${OCCASION}` });

  // One that follows from the others may still be the easiest way to find them, so it stays unless dropping it spares a question.
  let { count } = groupsBy(columns, size);
  for (const column of columns.toReversed()) {
    const rest = columns.filter((other) => other !== column);
    const without = groupsBy(rest, size);
    if (without.count < count && kindsWithin(without.groups, spots, 1))
      [columns, count] = [rest, without.count];
  }
  // One that follows from those before it would never have a second value to offer.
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
  private readonly spots: ChoicePoint[];
  private readonly columns: Column[];

  constructor(spots: ChoicePoint[]) {
    this.spots = spots;
    this.columns = columnsOf(spots);
  }

  /** The decision that is nearest to what is `wanted` of each dial, by its key, taking the dials in order. There always is one. */
  find(wanted: Record<string, string>): { dials: Dial[]; spot: ChoicePoint } {
    const asked = new Map(Object.entries(wanted));
    let rows = [...this.spots.keys()];
    const dials = this.columns.map(({ places, values: all, ...dial }): Dial => {
      const arises = new Uint8Array(all.length);
      for (const row of rows) arises[places[row]] = 1;
      const values = all.filter((_, place) => arises[place]);
      const value = nearest(values, asked.get(dial.key)) ?? all[places[rows[0]]];
      const place = all.indexOf(value);
      rows = rows.filter((row) => places[row] === place);
      return { ...dial, values, value };
    });
    return { dials, spot: this.spots[rows[0]] };
  }
}
