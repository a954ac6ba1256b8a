// Decides whether pooling a cell's trials is quicker than playing each with a compiled player. Pooling costs
// by the branches that it follows, and the player by the rolls that it makes. So while the first chunk is
// pooled, its rolls earn an allowance of branches, and if that runs out the player takes over. It goes by
// counts and never by the clock, so every worker decides alike.

/** Thrown when the allowance has run out: the trials have spread over too many positions. */
export const ALLOWANCE_SPENT = Symbol("spread out");

/** Following one branch of the chain costs about as much as this many rolls of a compiled player. */
const ROLLS_PER_BRANCH = 48;
/** This many branches are too few to be worth a compiled player. */
const FREE_BRANCHES = 300;
/** No more than this can be saved up, so that trials which spread out late are soon handed to the player. */
const MOST_SAVED = 5000;

/** The branches that may still be followed in one chunk. */
export class Allowance {
  /** A cap for the whole chunk, whatever it earns: one branch a trial, or more if trials are known to be long. */
  private cap: number;
  private earned = FREE_BRANCHES;

  constructor(trials: number, turnsPerTrial = 1) {
    this.cap = FREE_BRANCHES + trials * Math.max(1, turnsPerTrial / ROLLS_PER_BRANCH);
  }

  spend(rolls: number, branches: number): void {
    this.cap -= branches;
    this.earned = Math.min(MOST_SAVED, this.earned + rolls / ROLLS_PER_BRANCH) - branches;
    if (this.cap < 0 || this.earned < 0) throw ALLOWANCE_SPENT;
  }
}
