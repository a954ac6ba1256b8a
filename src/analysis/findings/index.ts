import type { Result } from "../../result.js";
import { featuredOf } from "../grid.js";
import { extent, variantEffects } from "./overview.js";
import { peaks } from "./peaks.js";
import { dips, harms } from "./setbacks.js";
import { ceilings, cliffs, idleSteps } from "./steps.js";
import { type Finding, Subject } from "./subject.js";

export type { Finding };

const MOST_FINDINGS = 6;
/** What a finding about a quantity other than the first is worth. */
const SECONDARY = 0.6;

function findingsAbout(subject: Subject, first: boolean): Finding[] {
  const whole = [...extent(subject), ...(first ? variantEffects(subject) : [])];
  if (whole.some(({ kind }) => kind === "flat")) return whole;
  // Better and worse mean something only for a quantity that the players care about.
  const judged = subject.quantity.tone
    ? [peaks, dips, ceilings, ...(first && subject.quantity.kind !== "fact" ? [harms] : [])]
    : [];
  return subject.dimensions.reduce((found, axis) => {
    const tracks = subject.tracksAlong(axis);
    if (tracks.length === 0) return found;
    return found.concat(
      [...judged, cliffs, idleSteps].flatMap((find) => find(subject, axis, tracks)),
    );
  }, whole);
}

/** What a sweep shows, in plain words, the weightiest first. No finding rests on noise. */
export function findingsOf(result: Result): Finding[] {
  if (result.search) return [];
  const all = featuredOf(result).flatMap((quantity, index) =>
    findingsAbout(new Subject(result, quantity), index === 0).map((finding) => ({
      ...finding,
      weight: finding.weight * (index === 0 || finding.kind === "flat" ? 1 : SECONDARY),
    })),
  );
  all.sort((a, b) => b.weight - a.weight);
  // Only the weightiest of each kind is told, unless each is news of its own.
  const told = all.filter(
    ({ kind }, index) =>
      kind === "variant" ||
      kind === "flat" ||
      all.findIndex((other) => other.kind === kind) === index,
  );
  // Along a single axis, the peak has already given the best and the worst.
  const peaked =
    result.axes.length + result.cases.length === 1 && told.some(({ kind }) => kind === "peak");
  const ofBase = (finding: Finding): Finding =>
    finding.kind === "variant"
      ? finding
      : { ...finding, text: `In the base rules: ${finding.text}` };
  return told
    .filter(({ kind }) => !peaked || kind !== "range")
    .slice(0, MOST_FINDINGS)
    .map((finding) => (result.variants.length > 0 ? ofBase(finding) : finding));
}
