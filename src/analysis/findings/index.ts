import type { Result } from "../../result.js";
import { featuredOf } from "../grid.js";
import type { Claim, Peak } from "./claims.js";
import { cliffs } from "./cliffs.js";
import { choicesOf, variantsOf } from "./comparisons.js";
import { overviewOf } from "./overview.js";
import { peaks } from "./peaks.js";
import { ceilings, idleSteps } from "./plateaus.js";
import { sentenceFor } from "./sentences.js";
import { last, Series } from "./series.js";
import { dips, harms } from "./setbacks.js";
import { Vocabulary } from "./vocabulary.js";

/** A claim about a result's cells, and the same in words. */
export type Finding = Claim & { text: string };

/** The most that are told of the base. Each variant has one besides. */
const MOST_FINDINGS = 6;
/** What a finding about a quantity other than the first is worth. */
const SECONDARY = 0.6;

function claimsAbout(series: Series, first: boolean): Claim[] {
  const overview = overviewOf(series);
  if (overview?.kind === "flat") return [overview];
  const { tone, kind } = series.quantity;
  // Better and worse mean something only for a quantity that the players care about.
  const judged = tone ? [peaks, dips, ceilings, ...(first && kind !== "fact" ? [harms] : [])] : [];
  const along = series.dimensions.flatMap((axis) => {
    const tracks = axis.numbers ? series.tracksAlong(axis) : [];
    return [...judged, cliffs, idleSteps].flatMap((find): Claim[] => find(series, axis, tracks));
  });
  return overview ? [overview, ...along] : along;
}

/** Whether a claim would only say again what a weightier one has said. */
function repeats(claim: Claim, earlier: Claim, single: boolean): boolean {
  if (claim.kind === earlier.kind) return !["flat", "range", "choice"].includes(claim.kind);
  if (claim.quantity !== earlier.quantity) return false;
  // Along a single axis, a peak has given the extreme, and a steady fall has given both.
  if (claim.kind === "range") return single && ["peak", "harm"].includes(earlier.kind);
  if (claim.kind === "harm" && earlier.kind === "range") {
    const ends = new Set([...earlier.lowest, ...earlier.highest]);
    const plain = !claim.only && claim.risks.length === 0;
    return plain && ends.has(claim.cells[0]) && ends.has(last(claim.cells));
  }
  // The climb to a risk's peak is made of steps that hurt.
  return claim.kind === "dip" && earlier.kind === "peak" && earlier.axis === claim.axis;
}

/** What a sweep shows, the weightiest first. */
export function findingsOf(result: Result): Finding[] {
  const all = featuredOf(result).map((quantity) => new Series(result, quantity));
  if (result.search || all.length === 0) return [];
  const single = all[0].dimensions.length === 1;
  const claims = all.flatMap((series, i) =>
    claimsAbout(series, i === 0).map((claim) =>
      i === 0 ? claim : { ...claim, weight: claim.weight * SECONDARY },
    ),
  );
  const told: Claim[] = [];
  for (const claim of [...choicesOf(result), ...claims].sort((a, b) => b.weight - a.weight)) {
    const fresh = !told.some((earlier) => repeats(claim, earlier, single));
    if (fresh && told.length < MOST_FINDINGS) told.push(claim);
  }
  const peak = told.find((claim): claim is Peak => claim.kind === "peak");
  const series = all.find(({ quantity }) => quantity.name === peak?.quantity);
  const words = new Vocabulary(result);
  return [...variantsOf(result, peak && series && { peak, series }), ...told].map((claim) => ({
    ...claim,
    text: sentenceFor(claim, words),
  }));
}
