import { checkDeadline } from "../../deadline.js";

const WORK_PER_CLOCK_CHECK = 1e6;

/** Thrown when odds would take more work than was allowed. */
export const TOO_HARD = Symbol("too hard");

/**
 * Counts the work that goes into a roll's odds, and throws `TOO_HARD` once it passes a limit. A
 * unit is about one multiplication. Counting work, and not time, makes a refusal the same on every
 * machine.
 */
export class Effort {
  work = 0;
  private readonly limit: number;
  private nextClockCheck = WORK_PER_CLOCK_CHECK;

  constructor(limit: number) {
    this.limit = limit;
  }

  spend(work: number): void {
    this.work += work;
    if (this.work > this.limit) throw TOO_HARD;
    if (this.work < this.nextClockCheck) return;
    this.nextClockCheck = this.work + WORK_PER_CLOCK_CHECK;
    checkDeadline();
  }

  /**
   * Allocates an array of zeros, at a high price in work, because memory runs out long before time
   * does.
   */
  zeros(length: number): Float64Array {
    this.spend(100 * length);
    return new Float64Array(length);
  }
}
