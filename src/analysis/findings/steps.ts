import { counted, listed } from "../../words.js";
import { type Dimension, isChance, placeName } from "../grid.js";
import { commonValue } from "../noise.js";
import {
  between,
  type Finding,
  greatest,
  last,
  type Point,
  type Subject,
  type Track,
  where,
} from "./subject.js";

/** A cliff is at least this share of the scale, and this many times any other step of its track. */
const CLIFF = 0.2;
const STEEPER = 2.5;
/** Noise may hide no more than this share of the scale where we say that nothing changes. */
const HIDDEN = 0.02;
/** A gain of less than this share of the scale is not worth buying. */
const TRIFLE = 0.0005;

/** One step that matters far more than those around it. */
export function cliffs(subject: Subject, axis: Dimension, tracks: Track[]): Finding[] {
  const numbers = axis.numbers ?? [];
  const found = tracks.flatMap(({ withUnfunded, points: rolled, slice }) => {
    const points = subject.quantity.tone === "good" ? withUnfunded : rolled;
    const sizes = subject.steps(points).map(Math.abs);
    const slopes = sizes.map(
      (size, i) => size / (numbers[points[i + 1].index] - numbers[points[i].index]),
    );
    return sizes.flatMap((size, i) => {
      const [from, to] = [points[i], points[i + 1]];
      if (size < CLIFF || (isChance(subject.quantity) && size * subject.scale < 0.1)) return [];
      const alone =
        sizes.length > 2 && slopes.every((slope, j) => j === i || slope * STEEPER <= slopes[i]);
      return alone || from.unfunded !== to.unfunded ? [{ from, to, size, slice }] : [];
    });
  });
  const top = greatest(found, ({ size }) => size);
  if (!top) return [];
  const { from, to, size, slice } = top;
  const funding = from.unfunded
    ? ", as the cost is first met"
    : to.unfunded
      ? ", as the cost is no longer met"
      : "";
  const text = `A cliff: ${between(axis, from, to)}, ${subject.move(from, to)}${funding}${where(slice)}.`;
  return subject.finding("cliff", axis, 5 + size, text);
}

/** The point past which more buys nothing. */
export function ceilings(subject: Subject, axis: Dimension, tracks: Track[]): Finding[] {
  const found = tracks.flatMap(({ points, withUnfunded, slice }) => {
    const end = last(points);
    const level = points.slice(
      points.findLastIndex((point) => Math.abs(subject.gain(point, end)) > TRIFLE) + 1,
    );
    const common = commonValue(level);
    const rose =
      subject.gain(withUnfunded[0], end) > 20 * TRIFLE && subject.best(points).includes(end);
    const flat = level.length >= 3 && subject.blindSpot(end) <= HIDDEN;
    const gain = !common
      ? "next to nothing"
      : common.error > 0
        ? "nothing that can be measured"
        : "nothing";
    return rose && flat ? [{ top: { ...end, ...common }, start: level[0], gain, slice }] : [];
  });
  if (found.length === 0) return [];
  const highest = subject.best(found.map(({ top }) => top));
  const alike = found.filter(({ top }) => highest.includes(top));
  const { top, start, gain, slice } = alike[Math.floor((alike.length - 1) / 2)];
  const nowhereBetter =
    tracks.length > 1 && subject.points.every((point) => subject.gain(top, point) <= 0);
  const text =
    `${subject.quantity.label} stops at ${subject.say(top)}: past ${placeName(axis, start.index)}, more buys ${gain}${where(slice)}.` +
    (nowhereBetter ? " Nothing in this sweep does better." : "");
  return subject.finding(
    "ceiling",
    axis,
    (nowhereBetter || tracks.length === 1 ? 7.5 : 3.5) + found.length / tracks.length / 2,
    text,
  );
}

/** Steps that change nothing wherever they are taken, or a whole axis that does not. */
export function idleSteps(subject: Subject, axis: Dimension, tracks: Track[]): Finding[] {
  const { label } = subject.quantity;
  const seen = ({ points }: Track): boolean =>
    points.every((point) => subject.blindSpot(point) <= HIDDEN);
  if (tracks.every((track) => seen(track) && commonValue(track.points))) {
    const measurable = tracks.some(({ points }) => points.some(({ error }) => error > 0))
      ? " measurable"
      : "";
    return subject.finding(
      "idle",
      axis,
      6,
      `${axis.label} makes no${measurable} difference to ${label}.`,
    );
  }
  // Noise cannot show that a single step is worth exactly nothing, so only exact values count here.
  const steps = new Map<string, { from: Point; to: Point; idle: boolean; followed: boolean }>();
  for (const { points } of tracks) {
    const gains = subject.steps(points);
    const lastLive = gains.findLastIndex((gain) => gain !== 0);
    for (const [i, gain] of gains.entries()) {
      const [from, to] = [points[i], points[i + 1]];
      const key = `${from.index} ${to.index}`;
      const step = steps.get(key) ?? { from, to, idle: true, followed: false };
      step.idle &&= gain === 0 && from.error + to.error === 0;
      step.followed ||= i < lastLive;
      steps.set(key, step);
    }
  }
  const idle = [...steps.values()].filter((step) => step.idle && step.followed);
  if (idle.length === 0) return [];
  const named = idle
    .slice(0, 4)
    .map(({ from, to }) => `${axis.labels[from.index]} to ${axis.labels[to.index]}`);
  const more = idle.length > 4 ? [counted(idle.length - 4, "other")] : [];
  const text = `Some steps of ${axis.label} do nothing for ${label}: ${listed([...named, ...more])}.`;
  return subject.finding("idle", axis, 6.5, text);
}
