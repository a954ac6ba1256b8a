import { checkDeadline } from "../../deadline.js";

const STEPS_PER_CLOCK_CHECK = 1e6;

/** Thrown when odds would take more steps than were allowed. */
export const TOO_HARD = Symbol("too hard");

/**
 * Counts the work that goes into a roll's odds, and throws `TOO_HARD` once it passes a limit. A
 * step is about one multiplication. Counting steps, and not time, makes a refusal the same on every
 * machine.
 */
export class Effort {
  steps = 0;
  private readonly limit: number;
  private nextClockCheck = STEPS_PER_CLOCK_CHECK;

  constructor(limit: number) {
    this.limit = limit;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > this.limit) throw TOO_HARD;
    if (this.steps < this.nextClockCheck) return;
    this.nextClockCheck = this.steps + STEPS_PER_CLOCK_CHECK;
    checkDeadline();
  }

  /**
   * Allocates an array of zeros, at a high price in steps, because memory runs out long before time
   * does.
   */
  zeros(length: number): Float64Array {
    this.spend(100 * length);
    return new Float64Array(length);
  }
}
