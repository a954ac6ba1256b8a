import { listed } from "../../words.js";
import { type Dimension, placeName } from "../grid.js";
import {
  type Finding,
  greatest,
  last,
  type Point,
  type Subject,
  type Track,
  where,
} from "./subject.js";

/** A fall from the top of less than this share is not worth a warning. */
const WORTH_TELLING = 0.01;

interface Summit extends Track {
  /** The points that tie for best. */
  top: Point[];
  /** How much is lost by going on to the end, if the best is in the middle; else 0. */
  fall: number;
}

/** A track's best, if it climbs to it and then only falls. */
function summitOf(subject: Subject, track: Track): Summit[] {
  const { points } = track;
  const top = subject.best(points);
  const at = points.indexOf(top[0]);
  if (subject.steps(points).some((gain, step) => (step < at ? gain < 0 : gain > 0))) return [];
  return [{ ...track, top, fall: at > 0 ? Math.max(0, subject.gain(last(points), top[0])) : 0 }];
}

function topName(axis: Dimension, { top }: Summit): string {
  const [first, final] = [top[0], last(top)].map(({ index }) => axis.labels[index]);
  return first === final ? first : `${first} to ${final}`;
}

/** The clearest run of summits, along another axis, in which the best value moves one way. */
function drift(
  subject: Subject,
  axis: Dimension,
  summits: Summit[],
): { text: string; run: Summit[] } | undefined {
  const position = (point: Point): number => axis.numbers?.[point.index] ?? 0;
  const candidates = subject.dimensions.flatMap((other) => {
    const { numbers } = other;
    if (other === axis || !numbers) return [];
    const indexOf = ({ slice }: Summit): number =>
      slice.at.find(({ dimension }) => dimension === other)?.index ?? 0;
    const runs = new Map<number, Summit[]>();
    for (const summit of summits) {
      const key = summit.slice.offset - indexOf(summit) * other.stride;
      runs.set(key, [...(runs.get(key) ?? []), summit]);
    }
    return [...runs.values()].flatMap((all) => {
      // A best value that only follows the edge of what is legal is no discovery.
      const run = all
        .filter(({ points, top }) => points.length === all[0].points.length && top.length <= 2)
        .sort((a, b) => numbers[indexOf(a)] - numbers[indexOf(b)]);
      if (run.length < 2 || !run.some(({ fall }) => fall > 0)) return [];
      const tops = run.map(({ top }) => position(top[0]));
      const sign = Math.sign(last(tops) - tops[0]);
      const apart = !run[0].top.some(({ index }) =>
        last(run).top.some((point) => point.index === index),
      );
      if (!apart || tops.some((top, i) => i > 0 && sign * (top - tops[i - 1]) < 0)) return [];
      const turns = run.filter((_, i) => i === 0 || tops[i] !== tops[i - 1]);
      const told = turns.filter(
        (_, i) =>
          turns.length <= 5 || i % Math.ceil(turns.length / 4) === 0 || i === turns.length - 1,
      );
      const values = told.map(
        (summit) => `${topName(axis, summit)} at ${other.labels[indexOf(summit)]}`,
      );
      const rest = { at: run[0].slice.at.filter(({ dimension }) => dimension !== other) };
      const text = `The best value of ${axis.label} ${sign < 0 ? "shrinks" : "grows"} as ${other.label} rises: ${listed(values)}${where(rest)}.`;
      return [{ text, run, merit: turns.length + Math.abs(last(tops) - tops[0]) / 100 }];
    });
  });
  return greatest(candidates, ({ merit }) => merit);
}

/** The best value along an axis, past which more makes it worse, and how that value moves. */
export function peaks(subject: Subject, axis: Dimension, tracks: Track[]): Finding[] {
  const summits = tracks.flatMap((track) => summitOf(subject, track));
  const moving = drift(subject, axis, summits);
  const height = ({ points, top, fall }: Summit): number =>
    Math.min(fall, subject.gain(points[0], top[0]));
  const clearest = greatest(moving?.run ?? summits, height);
  if (!clearest || clearest.fall < WORTH_TELLING) return [];
  const { top, points, slice, fall } = clearest;
  const text =
    `${subject.quantity.label} is best at ${axis.label} ${topName(axis, clearest)}, with ${subject.say(top[0])}${where(slice)}. ` +
    `More makes it worse: ${subject.say(last(points))} at ${placeName(axis, last(points).index)}.`;
  return subject.finding("peak", axis, 9 + fall, moving ? `${text} ${moving.text}` : text);
}
