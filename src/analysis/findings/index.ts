import type { Result } from "../../result.js";
import { featuredOf } from "../quantities.js";
import { ceilings } from "./ceilings.js";
import type { Claim } from "./claims.js";
import { dips } from "./dips.js";
import { flatOf, idleAxis } from "./flatness.js";
import { fundingCliffs } from "./funding.js";
import { peaks } from "./peaks.js";
import { sentenceFor } from "./sentences.js";
import { Series } from "./series.js";
import { variantsOf } from "./variants.js";
import { Vocabulary } from "./vocabulary.js";

/** A claim about a result's cells, and the same in words. */
export type Finding = Claim & { text: string };

const MOST_FINDINGS = 3;
/** A claim that takes more words than this is left to the table. */
const MOST_WORDS = 30;
/** What a finding about a quantity other than the first is worth. */
const SECONDARY = 0.6;

function claimsAbout(series: Series): Claim[] {
  const flat = flatOf(series);
  if (flat) return [flat];
  // Better and worse mean something only for a quantity that the players care about.
  const judged = series.quantity.tone ? [peaks, dips, ceilings] : [];
  return series.dimensions.flatMap((axis) => {
    const tracks = axis.numbers ? series.tracksAlong(axis) : [];
    return [...judged, fundingCliffs, idleAxis].flatMap((find): Claim[] =>
      find(series, axis, tracks),
    );
  });
}

/** Whether a claim would add little to a weightier one. */
function repeats(claim: Claim, earlier: Claim): boolean {
  if (claim.kind === earlier.kind) return claim.kind !== "variant" && claim.kind !== "flat";
  // The climb to a risk's peak is made of steps that hurt.
  const sameCurve = claim.quantity === earlier.quantity && claim.axis === earlier.axis;
  return sameCurve && claim.kind === "dip" && earlier.kind === "peak";
}

/** The few things that a sweep shows and that can be said in a breath, the weightiest first. */
export function findingsOf(result: Result): Finding[] {
  // That a condition is always met by the trials that meet it is no news.
  const featured = featuredOf(result).filter(({ name }) => name !== result.when);
  if (result.search || featured.length === 0) return [];
  const claims = featured.flatMap((quantity, i) =>
    claimsAbout(new Series(result, quantity)).map((claim) =>
      i === 0 ? claim : { ...claim, weight: claim.weight * SECONDARY },
    ),
  );
  const words = new Vocabulary(result);
  const told: Finding[] = [];
  for (const claim of [...variantsOf(result), ...claims].sort((a, b) => b.weight - a.weight)) {
    if (told.length === MOST_FINDINGS) break;
    if (told.some((earlier) => repeats(claim, earlier))) continue;
    const text = sentenceFor(claim, words);
    if (text && text.split(" ").length <= MOST_WORDS) told.push({ ...claim, text });
  }
  return told;
}
