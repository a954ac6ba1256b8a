import { type Dimension, isChance } from "../grid.js";
import type { Cliff } from "./claims.js";
import { allExact, greatest, type Reading, type Series, type Track, valueAlong } from "./series.js";

/** A cliff is at least this share of the scale, and in a chance at least so many points. */
const LEAST_SHARE = 0.2;
const LEAST_CHANCE = 0.1;
/** It is this many times as steep as any other step of its track. */
const STEEPER = 2.5;

function stepsOf(readings: Reading[]): Reading[][] {
  return readings.slice(1).map((to, i) => [readings[i], to]);
}

/**
 * The step that is far steeper than all the rest, whatever the noise hides. It must have a step on
 * each side, since the first step of a smooth decay is far steeper than the rest too.
 */
function sheerStep(series: Series, axis: Dimension, { rolled }: Track): Reading[] | undefined {
  const slope = ([from, to]: Reading[], doubt: number): number =>
    (Math.abs(to.value - from.value) +
      doubt * series.threshold * Math.hypot(from.error, to.error)) /
    (valueAlong(axis, to.cell) - valueAlong(axis, from.cell));
  const steps = stepsOf(rolled);
  const steepest = greatest(steps.slice(1, -1), (step) => slope(step, 0));
  const alone = (sheer: Reading[]): boolean =>
    steps.every((step) => step === sheer || slope(step, 1) * STEEPER <= slope(sheer, -1));
  return steepest && alone(steepest) ? steepest : undefined;
}

/** One step that matters far more than those around it. */
export function cliffs(series: Series, axis: Dimension, tracks: Track[]): Cliff[] {
  const { quantity, scale } = series;
  const candidates = tracks.flatMap((track) => {
    const sheer = sheerStep(series, axis, track);
    // Nobody is spared a risk by being unable to pay, so funding counts only for what is wanted.
    const edges = stepsOf(quantity.tone === "good" ? track.legal : []).filter(
      ([from, to]) => from.unfunded !== to.unfunded,
    );
    return [
      ...(sheer ? [{ step: sheer, funding: false, exact: allExact(track.rolled) }] : []),
      ...edges.map((step) => ({ step, funding: true, exact: allExact(step) })),
    ];
  });
  const sizeOf = ({ step }: { step: Reading[] }): number => Math.abs(series.rise(step[0], step[1]));
  const top = greatest(candidates, sizeOf);
  if (!top) return [];
  const size = sizeOf(top);
  if (size < LEAST_SHARE || (isChance(quantity) && size * scale < LEAST_CHANCE)) return [];
  const { step, funding, exact } = top;
  return [
    { kind: "cliff", ...series.about(step), exact, axis: axis.name, funding, weight: 5 + size },
  ];
}
