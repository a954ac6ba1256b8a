// Ranks changes to the rules as if every cell of every one were known, while computing as few as it
// can. Changes are tried from the smallest up, until enough meet the targets. If too few do, the
// nearest misses are found by branch and bound.

import type { Target } from "../targets/parse.js";
import type { Appraisal, Appraiser, Candidate } from "./appraiser.js";
import { altersSameRules, includes, type SearchSpace } from "./changes.js";

/**
 * A minimal set of targets that no change meets together: without any one of them, some change
 * might.
 */
type Conflict = Target[];

export interface Found {
  /** The candidate that changes nothing. */
  unchanged: Candidate;
  /** Those that meet the targets, the smallest first, and then the nearest misses. */
  best: Candidate[];
  /** How many changes were decided, in order. The rest could only have ranked lower. */
  tried: number;
  /** How many of those stay too close to call. */
  closeCalls: number;
  conflicts: Conflict[];
}

/** The most candidates that share a round of the workers. */
const AT_ONCE = { fast: 256, slow: 8 };

/**
 * A pair of changes that misses is listed only if each one helps. Adding it to the other must
 * remove this fraction of the other's distance, or else make up this fraction of all that the pair
 * gains.
 */
const LEAST_CONTRIBUTION = 0.1;

export class TuneSearch {
  private readonly appraiser: Appraiser;
  private readonly targets: Target[];
  private readonly candidates: Candidate[];
  /**
   * Whether to leave out a change that adds little to a smaller one. With `--vary`, every
   * combination is ranked.
   */
  private readonly skipsRedundant: boolean;
  /** The candidates that have been decided, in order. */
  private readonly hits: Candidate[] = [];
  private readonly misses: Candidate[] = [];
  private tried = 0;
  private closeCalls = 0;
  private readonly onProgress: (done: number, total: number) => void;

  constructor(
    appraiser: Appraiser,
    targets: Target[],
    space: SearchSpace,
    onProgress: TuneSearch["onProgress"],
  ) {
    this.appraiser = appraiser;
    this.targets = targets;
    this.candidates = space.changes.map((change) => ({
      ...change,
      probes: new Map(),
      verdicts: new Map(),
    }));
    this.skipsRedundant = space.pairReach !== undefined;
    this.onProgress = onProgress;
  }

  private appraise(candidate: Candidate, targets = this.targets): Appraisal {
    return this.appraiser.appraise(candidate, targets);
  }

  private get atOnce(): number {
    return AT_ONCE[this.appraiser.ladder.slow ? "slow" : "fast"];
  }

  /** Goes through the candidates in order, and yields each once it is ruled out or settled. */
  private async *decided(
    targets: Target[],
    skip: (candidate: Candidate) => boolean = () => false,
  ): AsyncGenerator<[Candidate, Appraisal]> {
    const { candidates } = this;
    for (let first = 0, size = 8; first < candidates.length; size *= 2) {
      this.onProgress(first, candidates.length);
      const batch = candidates.slice(first, first + Math.min(size, this.atOnce));
      first += batch.length;
      const isPending = (candidate: Candidate): boolean => {
        const { ruledOut, settled } = this.appraise(candidate, targets);
        return !ruledOut && !settled && !skip(candidate);
      };
      let pending = batch;
      for (const candidate of batch) {
        while (isPending(candidate)) {
          pending = pending.filter(isPending);
          await this.appraiser.advance(pending, targets);
        }
        if (!skip(candidate)) yield [candidate, this.appraise(candidate, targets)];
      }
    }
  }

  /** Whether a settled miss is a pair, one of whose changes comes almost as near alone. */
  private async hasNeedlessPart(pair: Candidate): Promise<boolean> {
    if (!this.skipsRedundant || pair.ruleCount < 2) return false;
    const { distance } = this.appraise(pair);
    const gain = this.appraise(this.candidates[0]).distance - distance;
    // One change is needless if the other, alone, comes nearer than this.
    const threshold = Math.min(
      distance / (1 - LEAST_CONTRIBUTION),
      distance + LEAST_CONTRIBUTION * gain,
    );
    for (const part of this.candidates.filter(
      (each) => each.ruleCount === 1 && includes(pair, each),
    )) {
      const isNear = (): boolean => this.appraise(part).distance < threshold;
      while (isNear() && !this.appraise(part).settled)
        await this.appraiser.advance([part], this.targets);
      if (isNear()) return true;
    }
    return false;
  }

  /**
   * Whether a miss is worth listing after these nearer ones: it neither includes one, nor changes
   * just the same rules.
   */
  private isWorthListing(listed: Candidate[], miss: Candidate): boolean {
    return (
      !this.skipsRedundant ||
      !listed.some((each) => includes(miss, each) || altersSameRules(miss, each))
    );
  }

  /**
   * The `count` nearest of some misses, by best-first branch and bound. An unsettled candidate's
   * distance is a lower bound, so work goes only to the front of the queue, and a settled candidate
   * there is the nearest.
   */
  private async nearest(misses: Candidate[], count: number): Promise<Candidate[]> {
    const queue = misses.map((candidate, rank) => ({
      candidate,
      rank,
      ...this.appraise(candidate),
    }));
    const listed: Candidate[] = [];
    const adds = ({ candidate }: { candidate: Candidate }): boolean =>
      this.isWorthListing(listed, candidate);
    const proposed = (): Candidate[] => listed.filter(({ ruleCount }) => ruleCount > 0);
    for (let size = 4; queue.length > 0; size *= 2) {
      queue.sort((a, b) => a.distance - b.distance || a.rank - b.rank);
      let taken = 0;
      for (; taken < queue.length && (queue[taken].settled || !adds(queue[taken])); taken++) {
        const { candidate } = queue[taken];
        if (adds(queue[taken]) && !(await this.hasNeedlessPart(candidate))) listed.push(candidate);
        if (proposed().length === count) return proposed();
      }
      queue.splice(0, taken);
      // For the progress bar: a miss further off than `count` settled ones will need no more work.
      const cutoff = queue.filter(({ settled }) => settled)[count]?.distance ?? Infinity;
      const left = queue.filter(({ settled, distance }) => !settled && distance < cutoff);
      this.onProgress(cutoff < Infinity ? misses.length - left.length : 0, misses.length);
      const next = queue
        .slice(0, Math.min(size, this.atOnce))
        .filter((entry) => !entry.settled && adds(entry));
      await this.appraiser.advance(
        next.map(({ candidate }) => candidate),
        this.targets,
      );
      for (const entry of next) Object.assign(entry, this.appraise(entry.candidate));
    }
    return proposed();
  }

  /** Whether every change surely misses one of these targets. */
  private async isImpossible(targets: Target[]): Promise<boolean> {
    if (targets.length === 0) return false;
    for await (const [, { ruledOut }] of this.decided(targets)) if (!ruledOut) return false;
    return true;
  }

  /**
   * Each target that cannot be met even alone, and then one minimal set of the others that cannot
   * be met together. That is found by a deletion filter: drop each target in turn if the rest are
   * still impossible.
   */
  private async conflicts(): Promise<Conflict[]> {
    const alone: Target[] = [];
    for (const target of this.targets) if (await this.isImpossible([target])) alone.push(target);
    let rest = this.targets.filter((target) => !alone.includes(target));
    const singles = alone.map((target) => [target]);
    if (!(await this.isImpossible(rest))) return singles;
    for (const target of [...rest].reverse()) {
      const without = rest.filter((other) => other !== target);
      if (await this.isImpossible(without)) rest = without;
    }
    return [...singles, rest];
  }

  /** Finds the `top` best changes. */
  async run(top: number): Promise<Found> {
    const { appraiser, targets, candidates, hits, misses } = this;
    const [unchanged] = candidates;
    while (!this.appraise(unchanged).settled) await appraiser.advance([unchanged], targets);
    appraiser.orderChecksBy(unchanged);

    const sureHits: Candidate[] = [];
    const extendsHit = (candidate: Candidate): boolean =>
      this.skipsRedundant && sureHits.some((hit) => includes(candidate, hit));
    for await (const [candidate, appraisal] of this.decided(targets, extendsHit)) {
      (appraisal.meets ? hits : misses).push(candidate);
      this.tried = candidates.indexOf(candidate, this.tried);
      if (appraisal.tooClose) this.closeCalls++;
      else if (appraisal.meets) sureHits.push(candidate);
      if (hits.length === top || (this.skipsRedundant && sureHits[0] === unchanged))
        return this.found([]);
    }
    this.tried = candidates.length - 1;
    const conflicts = hits.length === 0 ? await this.conflicts() : [];
    return this.found(await this.nearest(misses, top - hits.length), conflicts);
  }

  /** The best of what was decided before `run` was stopped. Misses are ranked by their lower bounds. */
  soFar(top: number): Found {
    const misses = this.misses
      .map((candidate) => ({ candidate, distance: this.appraise(candidate).distance }))
      .sort((a, b) => a.distance - b.distance);
    const listed: Candidate[] = [];
    const proposed = (): Candidate[] => listed.filter(({ ruleCount }) => ruleCount > 0);
    for (const { candidate } of misses) {
      if (this.hits.length + proposed().length === top) break;
      if (this.isWorthListing(listed, candidate)) listed.push(candidate);
    }
    return this.found(proposed());
  }

  private found(nearest: Candidate[], conflicts: Conflict[] = []): Found {
    const { hits, tried, closeCalls, candidates } = this;
    return { unchanged: candidates[0], best: [...hits, ...nearest], tried, closeCalls, conflicts };
  }
}
