// Ending a search early, so that it gives its best so far.

import { Evaluator } from "../../engine/evaluator.js";
import { type WorkOptions, withContexts } from "../../engine/workers/context.js";
import type { Scenario } from "../../scenario/scenario.js";

export interface SearchOptions extends WorkOptions {
  /** Ends the search with an unfinished answer, where `signal` ends it with an error. */
  stop?: AbortSignal;
}

/**
 * A stop must cut the search short, but not the little work that it then takes to show an answer.
 * So the stop signal applies only to work that is run through `attempt`.
 */
export class Stopper {
  /** Whether a stop has cut any work short. */
  stopped = false;
  /** The signal that ends the current work: inside `attempt`, it includes the stop. */
  signal: AbortSignal | undefined;
  private readonly options: SearchOptions;

  constructor(options: SearchOptions) {
    this.options = options;
    this.signal = options.signal;
  }

  /** What `work` gives, or nothing if the search is stopped first. */
  async attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    const { signal, stop } = this.options;
    this.signal = signal && stop ? AbortSignal.any([signal, stop]) : (stop ?? signal);
    try {
      this.signal?.throwIfAborted();
      return await work();
    } catch (error) {
      if (!stop?.aborted || error !== stop.reason) throw error;
      this.stopped = true;
      return undefined;
    } finally {
      this.signal = signal;
    }
  }
}

/**
 * Runs `use` with an evaluator that obeys the stopper, and keeps its workers and remembered answers
 * after a stop.
 */
export function withStoppable<T>(
  scenario: Scenario,
  options: SearchOptions,
  use: (evaluator: Evaluator, stopper: Stopper) => Promise<T>,
): Promise<T> {
  const stopper = new Stopper(options);
  return withContexts(scenario.known ?? [], options, (contextOf) => {
    const evaluator = new Evaluator(scenario, async (system) => ({
      ...(await contextOf(system)),
      signal: stopper.signal,
    }));
    return use(evaluator, stopper);
  });
}
