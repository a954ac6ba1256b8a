// Findings are the few sentences under a sweep that say what it shows. Each file here looks for one
// kind of claim (see claims.ts). The most important claims are then put into words.

import type { Result } from "../../result.js";
import { featuredOf } from "../figures/quantities.js";
import { ceilings } from "./ceilings.js";
import type { Claim } from "./claims.js";
import { dips } from "./dips.js";
import { flatOf, idleAxis } from "./flatness.js";
import { fundingCliffs } from "./funding.js";
import { peaks } from "./peaks.js";
import { Phrasebook } from "./phrasebook.js";
import { sentenceFor } from "./sentences.js";
import { Series } from "./series.js";
import { variantsOf } from "./variants.js";

/** A claim about a result's cells, and the same in words. */
export type Finding = Claim & { text: string };

const MOST_FINDINGS = 3;
/** A claim that takes more words than this is left to the table. */
const MOST_WORDS = 30;
/** A claim's weight is multiplied by this unless it is about the first featured quantity. */
const SECONDARY = 0.6;

function claimsAbout(series: Series): Claim[] {
  const flat = flatOf(series);
  if (flat) return [flat];
  // Most claims speak of better and worse, which needs a quantity that is marked good or bad.
  const finders = series.quantity.tone
    ? [peaks, dips, ceilings, fundingCliffs, idleAxis]
    : [idleAxis];
  return series.dimensions.flatMap((axis) => {
    const tracks = axis.numbers ? series.tracksAlong(axis) : [];
    return finders.flatMap((find): Claim[] => find(series, axis, tracks));
  });
}

/** Whether a claim would add little to a more important one that has been chosen. */
function repeats(claim: Claim, earlier: Claim): boolean {
  if (claim.kind === earlier.kind) return claim.kind !== "variant" && claim.kind !== "flat";
  // Each step on the way up to a risk's peak is a dip, so the peak covers those.
  const sameCurve = claim.quantity === earlier.quantity && claim.axis === earlier.axis;
  return sameCurve && claim.kind === "dip" && earlier.kind === "peak";
}

/** Up to three things that a sweep shows, each in one short sentence, the most important first. */
export function findingsOf(result: Result): Finding[] {
  // Under `--when x`, x itself is always 100%.
  const featured = featuredOf(result).filter(({ name }) => name !== result.when);
  if (result.search || featured.length === 0) return [];
  const claims = featured.flatMap((quantity, i) =>
    claimsAbout(new Series(result, quantity)).map((claim) =>
      i === 0 ? claim : { ...claim, weight: claim.weight * SECONDARY },
    ),
  );
  const phrases = new Phrasebook(result);
  const findings: Finding[] = [];
  for (const claim of [...variantsOf(result), ...claims].sort((a, b) => b.weight - a.weight)) {
    if (findings.length === MOST_FINDINGS) break;
    if (findings.some((earlier) => repeats(claim, earlier))) continue;
    const text = sentenceFor(claim, phrases);
    if (text && text.split(" ").length <= MOST_WORDS) findings.push({ ...claim, text });
  }
  return findings;
}
