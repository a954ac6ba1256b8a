import type { LegalCell } from "../../result.js";
import { betterWay, type Dimension, featuredOf } from "../grid.js";
import { differs } from "../noise.js";
import type { Dip, Harm } from "./claims.js";
import {
  allExact,
  greatest,
  last,
  type Reading,
  readingOf,
  type Series,
  type Track,
} from "./series.js";

/** The least loss that is worth telling, as a share of the scale: at one step, and over a whole track. */
const LEAST_DIP = 0.002;
const LEAST_HARM = 0.01;

function overall(series: Series, { rolled }: Track): number {
  return series.gain(rolled[0], last(rolled));
}

/** The worst step that hurts, on a track where more helps in the end. */
export function dips(series: Series, axis: Dimension, tracks: Track[]): Dip[] {
  const hurting = tracks.flatMap((track) => {
    const gains = series.gains(track.rolled);
    const recovery = overall(series, track) > 0 ? gains.findLastIndex((gain) => gain > 0) : -1;
    return gains.flatMap((gain, i) =>
      gain < 0 ? { step: track.rolled.slice(i, i + 2), loss: i < recovery ? -gain : 0 } : [],
    );
  });
  const worst = greatest(hurting, ({ loss }) => loss);
  if (!worst || worst.loss < LEAST_DIP) return [];
  return [
    {
      kind: "dip",
      ...series.about(worst.step),
      exact: allExact(series.rolled),
      axis: axis.name,
      steps: hurting.length,
      weight: 8 + worst.loss,
    },
  ];
}

/** Whether some cell of a track is clearly better than the one before it, or than the worst before it. */
function everImproves(series: Series, { rolled }: Track): boolean {
  let worst = rolled[0];
  return rolled.some((reading, i) => {
    if (betterWay(series.quantity) * (reading.value - worst.value) < 0) worst = reading;
    return series.gain(worst, reading) > 0 || (i > 0 && series.gain(rolled[i - 1], reading) > 0);
  });
}

/** The other featured risks that clearly grow from one cell to another, and their readings there. */
function risksBetween(series: Series, ends: Reading[]): { name: string; readings: Reading[] }[] {
  return featuredOf(series.result).flatMap((risk) => {
    if (risk === series.quantity || risk.tone !== "bad" || risk.kind === "fact") return [];
    const [from, to] = ends.map(({ cell }) => readingOf(series.result, cell, risk) as Reading);
    const grows = to.value > from.value && differs(from, to, series.threshold);
    return grows ? { name: risk.name, readings: [from, to] } : [];
  });
}

function cellAt({ result }: Series, { cell }: Reading): LegalCell {
  return result.cells[cell] as LegalCell;
}

/** Whether a track's ends make the same roll, though some fact differs: more is spent, for nothing. */
function spendsInVain(series: Series, { rolled }: Track): boolean {
  const [first, end] = [rolled[0], last(rolled)].map((reading) => cellAt(series, reading));
  return first.roll === end.roll && JSON.stringify(first.facts) !== JSON.stringify(end.facts);
}

/** A good fact that stands still along a track and moves along others: what the extra was meant to buy. */
function unmovedFact(series: Series, track: Track, others: Track[]): string | undefined {
  return series.result.glossary.quantities.find(({ name, kind, tone }) => {
    if (kind !== "fact" || tone !== "good") return false;
    const at = (reading: Reading): number | undefined => cellAt(series, reading).facts[name];
    const still = ({ rolled }: Track): boolean =>
      rolled.every((reading) => at(reading) === at(rolled[0]));
    return at(track.rolled[0]) !== undefined && still(track) && !others.every(still);
  })?.name;
}

/** Where more makes it worse. That is news if it helps elsewhere, or is paid for in vain. */
export function harms(series: Series, axis: Dimension, tracks: Track[]): Harm[] {
  const helped = tracks.filter((track) => everImproves(series, track));
  const harmed = tracks.filter(
    (track) => -overall(series, track) >= LEAST_HARM && !everImproves(series, track),
  );
  const vain = harmed.filter((track) => spendsInVain(series, track));
  const worst = greatest(vain.length > 0 ? vain : harmed, (track) => -overall(series, track));
  if (!worst) return [];
  const { rolled } = worst;
  const risks = risksBetween(series, [rolled[0], last(rolled)]);
  const unmoved = vain.length > 0 ? unmovedFact(series, worst, tracks) : undefined;
  const news = vain.length > 0 || helped.length > harmed.length / 4;
  // A step that is lost in the noise might be a small gain.
  const steady = series
    .gains(rolled)
    .every((gain, i) => gain < 0 || allExact(rolled.slice(i, i + 2)));
  return [
    {
      kind: "harm",
      ...series.about(rolled),
      exact: allExact([...rolled, ...risks.flatMap(({ readings }) => readings)]),
      axis: axis.name,
      only: news && steady && worst.unbroken,
      risks: risks.map(({ name }) => name),
      unmoved,
      weight: (unmoved ? 8.5 : news ? 6 : 2) - overall(series, worst),
    },
  ];
}
