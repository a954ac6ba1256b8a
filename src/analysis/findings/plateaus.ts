import { betterWay, type Dimension, indexAlong, orderOf } from "../grid.js";
import { commonValue } from "../noise.js";
import type { Ceiling, Idle } from "./claims.js";
import {
  allExact,
  greatest,
  last,
  type Reading,
  type Series,
  type Track,
  valueAlong,
} from "./series.js";

/** A gain of less than this share of the scale is not worth buying. */
const TRIFLE = 0.0005;
/** A track must gain this share of the scale before it can be said to level off. */
const LEAST_CLIMB = 0.01;
/** More idle spans than this are the grain of the rules, and hardly news. */
const FEW_SPANS = 4;

/** The readings at the end of a track that are within `slack` (a share of the scale) of the last. */
function tailOf(series: Series, rolled: Reading[], slack: number): Reading[] {
  const end = last(rolled);
  const before = rolled.findLastIndex((reading) => Math.abs(series.rise(reading, end)) > slack);
  return rolled.slice(before + 1);
}

/** The longest stretch of the axis that some readings cover with no clear change. */
function longestTread(series: Series, axis: Dimension, readings: Reading[]): number {
  let [start, longest] = [readings[0], 0];
  for (const [i, reading] of readings.entries()) {
    if (i > 0 && series.rise(readings[i - 1], reading) !== 0) start = reading;
    longest = Math.max(longest, valueAlong(axis, reading.cell) - valueAlong(axis, start.cell));
  }
  return longest;
}

/** The level stretch that ends a track, unless it may be only the last tread of a staircase. */
function plateauOf(series: Series, axis: Dimension, track: Track): Reading[] | undefined {
  const { legal, rolled, unbroken } = track;
  const equal = tailOf(series, rolled, 0);
  const level = equal.length >= 3 ? equal : tailOf(series, rolled, TRIFLE);
  if (!unbroken || level.length < 3 || !(allExact(level) || commonValue(level))) return undefined;
  const [start] = level;
  const first = series.quantity.tone === "good" ? legal[0] : rolled[0];
  const climb = rolled.slice(0, -level.length);
  if (series.gain(first, start) < LEAST_CLIMB) return undefined;
  if (climb.some((reading) => series.gain(start, reading) > 0)) return undefined;
  const length = valueAlong(axis, last(level).cell) - valueAlong(axis, start.cell);
  return length >= 2 * longestTread(series, axis, climb) ? level : undefined;
}

/** Where a measure has stopped improving by the end of the sweep. */
export function ceilings(series: Series, axis: Dimension, tracks: Track[]): Ceiling[] {
  const plateaus = tracks.map((track) => plateauOf(series, axis, track)).filter((each) => !!each);
  const best = greatest(plateaus, ([start]) => betterWay(series.quantity) * start.value);
  if (!best) return [];
  // Of those that are as good as the best, the middle one is the most typical.
  const alike = plateaus.filter(([start]) => series.gain(start, best[0]) === 0);
  const level = alike[Math.floor((alike.length - 1) / 2)];
  const top = series.rolled.every((reading) => series.gain(level[0], reading) <= TRIFLE);
  const unbeaten =
    tracks.length > 1 && series.rolled.every((reading) => series.gain(level[0], reading) <= 0);
  const margin = series.widestGap(level);
  const before = series.trackThrough(level[0].cell, axis).rolled.at(-level.length - 1)?.cell;
  return [
    {
      kind: "ceiling",
      ...series.about(level),
      exact: allExact(unbeaten ? series.rolled : level),
      axis: axis.name,
      margin,
      before,
      unbeaten,
      weight: (top ? (margin > 0 ? 6.2 : 7.5) : 3.5) + plateaus.length / tracks.length / 2,
    },
  ];
}

/** The spans of the axis in which no step changes anything, if a step after one of them does. */
function idleSpans(series: Series, tracks: Track[], rankOf: (at: Reading) => number): number[][] {
  // For the step up from each value: whether it does nothing on every track that takes it.
  const idle: (boolean | undefined)[] = [];
  for (const { legal } of tracks) {
    for (const [i, to] of legal.slice(1).entries()) {
      const from = legal[i];
      if (from.unfunded && to.unfunded) continue;
      // Noise cannot show that a single step is worth nothing, so only exact figures count.
      const still =
        from.unfunded === to.unfunded && allExact([from, to]) && series.rise(from, to) === 0;
      for (let rank = rankOf(from); rank < rankOf(to); rank++)
        idle[rank] = still && idle[rank] !== false;
    }
  }
  const spans: number[][] = [];
  for (const [rank, still] of idle.entries()) {
    if (still && idle[rank - 1]) last(spans)[1] = rank + 1;
    else if (still) spans.push([rank, rank + 1]);
  }
  const resumes = tracks.some(({ rolled }) => {
    const live = series.gains(rolled).findLastIndex((gain) => gain !== 0);
    return live >= 0 && rankOf(rolled[live]) >= spans[0]?.[1];
  });
  return resumes ? spans : [];
}

/** A whole axis that changes nothing, or else the steps of it that change nothing wherever they are taken. */
export function idleSteps(series: Series, axis: Dimension, all: Track[]): Idle[] {
  const tracks = all.map(({ rolled }) => rolled).filter(({ length }) => length > 1);
  if (tracks.length === 0) return [];
  const order = orderOf(axis);
  const ranks = new Map(order.map((index, rank) => [index, rank]));
  const rankOf = ({ cell }: Reading): number => ranks.get(indexAlong(axis, cell)) as number;

  const whole = tracks.every((rolled) => commonValue(rolled));
  const reach = tracks.reduce(
    ([from, to], rolled) => [Math.min(from, rankOf(rolled[0])), Math.max(to, rankOf(last(rolled)))],
    [Infinity, 0],
  );
  const spans = whole ? [reach] : idleSpans(series, all, rankOf);
  if (spans.length === 0) return [];
  const spanAt: number[] = [];
  for (const [span, [from, to]] of spans.entries()) {
    for (let rank = from; rank <= to; rank++) spanAt[rank] = span;
  }
  const compared = tracks.flatMap((rolled) =>
    rolled.filter((reading, i) => {
      const span = spanAt[rankOf(reading)];
      const beside = [rolled[i - 1], rolled[i + 1]];
      return span !== undefined && beside.some((each) => each && spanAt[rankOf(each)] === span);
    }),
  );
  return [
    {
      kind: "idle",
      ...series.about(compared),
      axis: axis.name,
      spans: spans.map(([from, to]) => [order[from], order[to]]),
      margin: whole ? tracks.reduce((most, each) => Math.max(most, series.widestGap(each)), 0) : 0,
      weight: whole ? 6 : spans.length > FEW_SPANS ? 4 : 6.5,
    },
  ];
}
