import type { Answer, Share } from "./question.js";

export function shareYesAndNo(yes: number, trials: number, share: Share): void {
  if (yes < trials) share(0, trials - yes);
  if (yes > 0) share(1, yes);
}

/** Draws an answer for each trial, and shares the trials out in the order that answers first came up. */
export function shareOneByOne(draw: () => Answer, trials: number, share: Share): void {
  const seen = new Map<Answer, number>();
  for (let trial = 0; trial < trials; trial++) {
    const answer = draw();
    seen.set(answer, (seen.get(answer) ?? 0) + 1);
  }
  for (const [answer, times] of seen) share(answer, times);
}
