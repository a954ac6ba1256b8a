/** Thrown when odds would take more steps than were allowed. */
export const TOO_HARD = Symbol("too hard");

/** Counts the work that goes into a roll's odds. A step is about one multiplication. */
export class Effort {
  steps = 0;
  private readonly most: number;

  constructor(most: number) {
    this.most = most;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > this.most) throw TOO_HARD;
  }

  /** An array of zeros. It is charged for as memory, which runs out long before time does. */
  zeros(length: number): Float64Array {
    this.spend(100 * length);
    return new Float64Array(length);
  }
}
