// How `solve` and `best` judge one cell against all of its limits at once, and measure how far it
// falls short.

import type { Cell, LegalCell } from "../../result.js";
import type { System } from "../../systems/definition.js";
import { figureOf } from "../figures/figure.js";
import { boundsOf, type Limit, unitOf, type Verdict, verdictOn, wantUnfunded } from "./limits.js";

/**
 * What can keep a cell from meeting the targets, from the nearest miss to the furthest: its odds, a
 * `--when` condition that is not met, an exploit, a target on a fact, being unfunded, or being
 * illegal.
 */
export const OBSTACLES = [
  "odds",
  "condition",
  "exploit",
  "fact",
  "nobody rolls",
  "illegal",
] as const;

/** The verdict on all the targets together. */
export interface Judgement extends Verdict {
  obstacle: (typeof OBSTACLES)[number];
  /**
   * The sum of its misses (see `unitOf`). If a fact is the obstacle, only the targets on facts
   * count.
   */
  shortfall: number;
  /** Confidence bounds on the shortfall. */
  shortfallRange: [least: number, most: number];
  /** The verdict on each limit. A limit on the odds has none until they are known. */
  verdicts: (Verdict | undefined)[];
}

/** Whether an engine has answered, if only to say that a condition is not met, or that there is an exploit. */
export function hasOdds(cell: LegalCell): boolean {
  return (
    cell.when !== undefined || cell.exploit !== undefined || Object.keys(cell.measures).length > 0
  );
}

function distance(
  cell: LegalCell,
  targets: Limit[],
): Pick<Judgement, "shortfall" | "shortfallRange"> {
  let [shortfall, least, most] = [0, 0, 0];
  for (const target of targets) {
    const figure = figureOf(cell, target.quantity);
    if (!figure) return { shortfall: Infinity, shortfallRange: [Infinity, Infinity] };
    const { value, low, high } = boundsOf(figure, target.quantity);
    const unit = unitOf(targets.filter(({ quantity }) => quantity.name === target.quantity.name));
    const missAt = (each: number): number =>
      Math.max(0, target.sign * (target.bound - each)) / unit;
    const ends = [low, high].map(missAt);
    shortfall += missAt(value);
    least += Math.min(...ends);
    most += Math.max(...ends);
  }
  return { shortfall, shortfallRange: [least, most] };
}

/** Judges a cell by what is known of it so far. If that is a sure miss, its odds need never be found. */
export function judge(cell: Cell, targets: Limit[], system: System): Judgement {
  const miss = { met: false, sure: true, shortfall: 0, verdicts: [] };
  const barred = (obstacle: Judgement["obstacle"]): Judgement => ({
    ...miss,
    obstacle,
    shortfallRange: [0, 0],
  });
  if (cell.status === "illegal") return barred("illegal");
  if (cell.unfunded && !wantUnfunded(targets)) return barred("nobody rolls");

  const isFact = ({ quantity }: Limit): boolean => quantity.kind === "fact";
  const answered = hasOdds(cell);
  const verdicts = targets.map((target) =>
    answered || isFact(target) ? verdictOn(target, cell, system) : undefined,
  );
  if (targets.some((target, i) => isFact(target) && !verdicts[i]?.met)) {
    return { ...barred("fact"), ...distance(cell, targets.filter(isFact)), verdicts };
  }
  if (!answered) return { ...barred("odds"), sure: false, verdicts };
  if (cell.exploit) return { ...barred("exploit"), verdicts };
  if (cell.unmet && !(targets.length > 0 && targets.every(isFact)))
    return { ...barred("condition"), sure: cell.unmet === "impossible", verdicts };

  const all = verdicts as Verdict[];
  const missed = all.some(({ met, sure }) => !met && sure);
  return {
    obstacle: "odds",
    met: all.every(({ met }) => met),
    sure: missed || all.every(({ sure }) => sure),
    ...distance(cell, targets),
    verdicts,
  };
}
