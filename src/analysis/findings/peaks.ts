import { type Dimension, indexAlong, orderOf } from "../grid.js";
import { differs } from "../noise.js";
import type { Extreme, Peak, PeakFate } from "./claims.js";
import {
  allExact,
  cellsOf,
  greatest,
  last,
  type Reading,
  type Series,
  type Track,
  valueAlong,
} from "./series.js";

/** A peak that stands out by less than this share of the scale is not worth telling. */
const WORTH_TELLING = 0.01;
/** A drift is told by this many of its peaks at most. */
const MOST_PEAKS = 5;

interface Summit extends Extreme {
  value: number;
  rolled: Reading[];
  /** How far it stands out from the nearer of its track's ends: 0 if it may be at an end. */
  height: number;
}

function summitOf(series: Series, { rolled }: Track, sign: number): Summit {
  const most = greatest(rolled, ({ value }) => sign * value) as Reading;
  const top = rolled.find((reading) => !differs(reading, most, 0)) as Reading;
  const below = (reading: Reading): number => sign * series.rise(reading, top);
  const ties = cellsOf(rolled.filter((reading) => below(reading) === 0));
  const height = Math.min(below(rolled[0]), below(last(rolled)));
  return { at: top.cell, ties, value: top.value, rolled, height };
}

/**
 * Of the summits of neighbouring tracks, the longest chain in which each lies wholly later along
 * the axis than the one before (or, with a `way` of −1, sooner). One that goes back breaks a chain.
 */
function chainOf(summits: (Summit | undefined)[], axis: Dimension, way: number): Summit[] {
  const beyond = (summit: Summit, other: Summit): boolean => {
    const [early, late] = way > 0 ? [other, summit] : [summit, other];
    return valueAlong(axis, last(early.ties)) < valueAlong(axis, late.ties[0]);
  };
  const chains: Summit[][] = [[]];
  for (const summit of summits) {
    const chain = last(chains);
    if (!summit) chains.push([]);
    else if (chain.length === 0 || beyond(summit, last(chain))) chain.push(summit);
    else if (beyond(last(chain), summit)) chains.push([summit]);
  }
  return greatest(chains, ({ length }) => length) as Summit[];
}

/** The clearest case of a peak that moves one way as another axis rises. */
function driftOf(
  series: Series,
  axis: Dimension,
  summits: Summit[],
): { other: Dimension; way: number; chain: Summit[] } | undefined {
  const drifts = series.dimensions.flatMap((other) => {
    if (other === axis || !other.numbers) return [];
    const order = orderOf(other);
    const families = new Map<number, Summit[]>();
    for (const summit of summits) {
      const index = indexAlong(other, summit.at);
      const key = summit.at - indexAlong(axis, summit.at) * axis.stride - index * other.stride;
      const family = families.get(key) ?? [];
      family[index] = summit;
      families.set(key, family);
    }
    return [...families.values()].flatMap((family) => {
      const inOrder = order.map((index) => family[index]);
      return [1, -1].map((way) => ({ other, way, chain: chainOf(inOrder, axis, way) }));
    });
  });
  return greatest(
    drifts.filter(({ chain }) => chain.length > 1),
    ({ chain }) => chain.length + Math.max(chain[0].height, last(chain).height),
  );
}

function thinned<T>(items: T[]): T[] {
  if (items.length <= MOST_PEAKS) return items;
  const stride = (items.length - 1) / (MOST_PEAKS - 1);
  return Array.from({ length: MOST_PEAKS }, (_, i) => items[Math.round(i * stride)]);
}

/** Where a measure is highest in the middle of an axis or, if it is a risk, lowest; and how that place moves. */
export function peaks(series: Series, axis: Dimension, tracks: Track[]): Peak[] {
  return (series.quantity.tone === "bad" ? [1, -1] : [1]).flatMap((sign) => {
    const summits = tracks
      .map((track) => summitOf(series, track, sign))
      .filter(({ height }) => height > 0);
    const moving = driftOf(series, axis, summits);
    const drift = moving?.chain.some(({ height }) => height >= WORTH_TELLING) ? moving : undefined;
    // What matters of a risk's peak is how bad it gets, and of any other how sharp it is.
    const worst = sign > 0 && series.quantity.tone === "bad";
    const clearest = greatest(
      (drift?.chain ?? summits).filter(({ height }) => height >= WORTH_TELLING),
      ({ value, height }) => (worst ? value : height),
    );
    if (!clearest) return [];
    const { at, ties, rolled, height } = clearest;
    const chain = thinned(drift?.chain ?? []);
    return {
      kind: "peak",
      ...series.about(rolled),
      exact: [clearest, ...chain].every((summit) => allExact(summit.rolled)),
      axis: axis.name,
      sign,
      at,
      ties,
      drift: drift && {
        axis: drift.other.name,
        later: drift.way > 0,
        peaks: chain.map((summit) => ({ at: summit.at, ties: summit.ties })),
      },
      weight: 9 + height,
    };
  });
}

/** What becomes of a peak under the variant whose cells begin at `offset`, if anyone rolls there. */
export function fateOf(series: Series, base: Peak, offset: number): PeakFate | undefined {
  const axis = series.dimensions.find(({ name }) => name === base.axis) as Dimension;
  const track = series.trackThrough(base.at + offset, axis);
  if (track.rolled.length === 0) return undefined;
  const { at, ties, height, rolled } = summitOf(series, track, base.sign);
  const summit = { base, at, ties, cells: cellsOf(rolled), exact: base.exact && allExact(rolled) };
  if (height > 0) {
    const before = new Set(base.ties);
    const stays = ties.some((cell) => before.has(cell - offset));
    return { ...summit, fate: stays ? "stays" : "moves" };
  }
  const tied = new Set(ties);
  const sure = ties.length === 1 || allExact(rolled.filter(({ cell }) => tied.has(cell)));
  return { ...summit, fate: sure ? "gone" : "unclear" };
}
