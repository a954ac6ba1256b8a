import type { LegalCell } from "../../result.js";
import { capitalised, counted, listed } from "../../words.js";
import { figureOf, knownOf } from "../figures.js";
import { type Dimension, featuredOf } from "../grid.js";
import { shown } from "../rounding.js";
import {
  between,
  type Finding,
  greatest,
  last,
  type Point,
  Subject,
  type Track,
  where,
} from "./subject.js";

function overall(subject: Subject, { points }: Track): number {
  return subject.gain(points[0], last(points));
}

/** A step that hurts, on an axis where more usually helps. */
export function dips(subject: Subject, axis: Dimension, tracks: Track[]): Finding[] {
  const found = tracks.flatMap((track) => {
    const steps = subject.steps(track.points);
    const recovers = steps.findLastIndex((gain) => gain > 0);
    const helps = overall(subject, track) > 0;
    return steps.flatMap((gain, i) =>
      helps && gain < 0 && i < recovers ? [{ track, i, loss: -gain }] : [],
    );
  });
  const worst = greatest(found, ({ loss }) => loss);
  if (!worst || worst.loss < 0.002) return [];
  const [from, to] = worst.track.points.slice(worst.i);
  const others = found.length > 1 ? ` The sweep has ${counted(found.length, "such step")}.` : "";
  const text = `More can hurt: ${between(axis, from, to)}, ${subject.move(from, to)}${where(worst.track.slice)}.${others}`;
  return subject.finding("dip", axis, 8 + worst.loss, text);
}

/** The other featured risks that grow between two cells. */
function risksBetween({ result, quantity }: Subject, from: Point, to: Point): string[] {
  const risks = featuredOf(result).filter(
    ({ name, tone, kind }) => name !== quantity.name && tone === "bad" && kind !== "fact",
  );
  return risks.flatMap((risk) => {
    const subject = new Subject(result, risk);
    const [start, end] = [from, to].map((point) => ({
      ...point,
      ...knownOf(result.cells[point.cell], risk),
    }));
    return subject.gain(start, end) < 0 ? [subject.move(start, end)] : [];
  });
}

/** The first good fact that does not grow along a track: what the extra was meant to buy. */
function unmovedFact({ result }: Subject, track: Track, others: Track[]): string | undefined {
  for (const fact of result.glossary.quantities.filter(
    ({ kind, tone }) => kind === "fact" && tone === "good",
  )) {
    const at = ({ cell }: Point): number | undefined => figureOf(result.cells[cell], fact)?.value;
    const still = ({ points }: Track): boolean =>
      points.every((point) => at(point) === at(points[0]));
    const value = at(track.points[0]);
    if (value === undefined || !still(track) || (others.length > 0 && others.every(still)))
      continue;
    return `${fact.label} stays at ${shown({ value, low: value, high: value }, fact, 0)}`;
  }
  return undefined;
}

/** Whether a track's ends make the same roll, though some fact differs: more is spent, for nothing. */
function spendsInVain({ result }: Subject, { points }: Track): boolean {
  const [first, end] = [points[0], last(points)].map(({ cell }) => result.cells[cell] as LegalCell);
  return first.roll === end.roll && JSON.stringify(first.facts) !== JSON.stringify(end.facts);
}

/** Where more only ever does harm. That is news if it helps elsewhere, or is paid for in vain. */
export function harms(subject: Subject, axis: Dimension, tracks: Track[]): Finding[] {
  const helps = ({ points }: Track): boolean => !subject.best(points).includes(points[0]);
  const helped = tracks.filter(helps);
  const harmed = tracks.filter((track) => !helps(track));
  const vain = harmed.filter((track) => spendsInVain(subject, track));
  const worst = greatest(vain.length > 0 ? vain : harmed, (track) => -overall(subject, track));
  if (!worst) return [];
  const [from, to] = [worst.points[0], last(worst.points)];
  const loss = -overall(subject, worst);
  const risks = risksBetween(subject, from, to);
  if (loss < 0.01 && risks.length === 0) return [];
  const fact = vain.length > 0 ? unmovedFact(subject, worst, helped) : undefined;
  const moves = listed([...(loss > 0 ? [subject.move(from, to)] : []), ...risks]);
  const story = `${between(axis, from, to)}, ${moves}${fact ? `, while ${fact}` : ""}`;
  if (helped.length <= harmed.length / 4 && !fact) {
    return subject.finding("harm", axis, 2 + loss, `${capitalised(story)}${where(worst.slice)}.`);
  }
  const text = `Here more only does harm${where(worst.slice)}: ${story}.`;
  return subject.finding("harm", axis, (fact ? 8.5 : 6) + loss, text);
}
