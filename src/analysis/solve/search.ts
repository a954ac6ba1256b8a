/** What trying one candidate showed. */
export interface Trying {
  /** For an illegal candidate: which rule it breaks. */
  illegal?: string;
  /** For each target: how far it is met (below 0 if it is missed), and the noise in that. */
  targets: { met: boolean; slack: number; noise: number }[];
}

/** How hard to look. */
export interface Effort {
  /** Up to this many candidates, every one is tried. */
  exhaustive: number;
  /** Beyond that: how many are tried one by one at each end, and how fast the rungs then spread. */
  dense: number;
  spread: number;
}

/** The most candidates tried for one answer, after which only the final gap is closed. */
const MOST_TRIES = 1500;

export function isHit({ illegal, targets }: Trying): boolean {
  return illegal === undefined && targets.every(({ met }) => met);
}

function shortfall({ illegal, targets }: Trying): number {
  return illegal === undefined
    ? targets.reduce((sum, { slack }) => sum + Math.max(0, -slack), 0)
    : Infinity;
}

function noiseIn({ targets }: Trying): number {
  return targets.reduce((sum, { met, noise }) => sum + (met ? 0 : noise), 0);
}

/** Every index, or else those near each end and ever wider rungs between. */
function rungsOf(count: number, { exhaustive, dense, spread }: Effort): number[] {
  const rungs = new Set<number>();
  for (let i = 0; i < count; i = count <= exhaustive || i < dense ? i + 1 : Math.ceil(i * spread)) {
    if (count <= exhaustive || i <= count / 2) rungs.add(i).add(count - 1 - i);
  }
  return [...rungs].sort((a, b) => a - b);
}

/**
 * Whether the untried candidates between two tried ones might hold an answer. Odds are not
 * monotonic, so a gap counts whenever each target is within twice its change across the gap.
 */
function promising(left: Trying, right: Trying): boolean {
  if (left.illegal !== undefined || right.illegal !== undefined)
    return left.illegal !== right.illegal;
  return left.targets.every((a, i) => {
    const b = right.targets[i];
    const change = Math.abs(a.slack - b.slack) - a.noise - b.noise;
    return a.met || b.met || -Math.max(a.slack, b.slack) <= 2 * change;
  });
}

/** The search for one point of a sweep. It asks for candidates in rounds, so that many points share the workers. */
export class Search {
  readonly tried = new Map<number, Trying>();
  private readonly rungs: number[];
  private climbed = 0;

  constructor(count: number, effort: Effort) {
    this.rungs = rungsOf(count, effort);
  }

  private get order(): number[] {
    return [...this.tried.keys()].sort((a, b) => a - b);
  }

  private get(index: number): Trying {
    return this.tried.get(index) as Trying;
  }

  /** The first candidate that meets every target, or else the first that is as close as any. */
  get best(): number {
    const { order } = this;
    const hit = order.find((index) => isHit(this.get(index)));
    if (hit !== undefined) return hit;
    const least = Math.min(...order.map((index) => shortfall(this.get(index))));
    return (
      order.find((index) => shortfall(this.get(index)) <= least + 2 * noiseIn(this.get(index))) ??
      order[0]
    );
  }

  /** A guess at how many more it will try: half of the rungs left, and the halvings of a gap. */
  get ahead(): number {
    const { order, best } = this;
    if (!order.some((index) => isHit(this.get(index))))
      return (this.rungs.length - this.climbed) / 2;
    return Math.log2(best - (order[order.indexOf(best) - 1] ?? best - 1));
  }

  /** The candidates to try next. There are none once the search is over. */
  next(): number[] {
    const found = [...this.tried.values()].some(isHit);
    if (!found && this.climbed < this.rungs.length) {
      const from = this.climbed;
      this.climbed += Math.max(2, Math.ceil(from / 4));
      return this.rungs.slice(from, this.climbed);
    }
    const { order, best } = this;
    return order.slice(1).flatMap((right, i) => {
      const left = order[i];
      if (right - left < 2 || (found && right > best)) return [];
      const [a, b] = [this.get(left), this.get(right)];
      const pastBest =
        left === best && Math.abs(shortfall(a) - shortfall(b)) > noiseIn(a) + noiseIn(b);
      const worthwhile = this.tried.size < MOST_TRIES && (pastBest || promising(a, b));
      return right === best || worthwhile ? [Math.floor((left + right) / 2)] : [];
    });
  }
}
