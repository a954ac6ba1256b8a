import { type Dealer, Trial } from "../dice/trial.js";
import { RunError } from "../errors.js";
import type { State, System } from "../systems/definition.js";
import type { Params } from "../systems/parameters.js";
import type { Situation } from "../systems/situation.js";
import { grouped, listed } from "../words.js";

export const MOST_TURNS = 200_000;

/** What `Player.turn` returns when the trial has not ended. */
export const GOES_ON = -1;

export function endlessTrial(): RunError {
  return new RunError(
    `a trial was still going after ${grouped(MOST_TURNS)} turns: turn() must return an outcome in the end`,
  );
}

/** A system's measures, in the order in which the engines hold them. */
export function measureNames(system: System): Record<"outcomes" | "events" | "tallies", string[]> {
  return {
    outcomes: Object.keys(system.outcomes),
    events: Object.keys(system.events ?? {}),
    tallies: Object.keys(system.tallies ?? {}),
  };
}

/** Plays a situation's turns with one dealer's dice. */
export class Player {
  /** What turns have marked and added: each event, then each tally. */
  readonly scores: Float64Array;
  /** How many turns `finish` has played in all. */
  turns = 0;
  private readonly trial: Trial;
  private readonly outcomes: string[];
  private readonly system: System;
  private readonly context: Params;
  private readonly rule: System["turn"];

  constructor({ system, context }: Situation, dealer: Dealer, say?: (line: string) => void) {
    const { outcomes, events, tallies } = measureNames(system);
    this.scores = new Float64Array(events.length + tallies.length);
    this.trial = new Trial(dealer, events, tallies, this.scores, say);
    this.outcomes = outcomes;
    this.system = system;
    // Rebuilt so that every cell's context has the same hidden class, and turns stay optimised.
    this.context = Object.fromEntries(Object.entries(context));
    this.rule = system.unfunded?.(context) ? () => "unfunded" : system.turn;
  }

  start(): State {
    return this.system.start?.(this.context) ?? {};
  }

  /** Plays one turn, changing `state`. Returns the outcome's index, or `GOES_ON`. */
  turn(state: State): number {
    this.trial.rolls = 0;
    const outcome = this.rule(this.context, this.trial, state);
    return outcome === undefined ? GOES_ON : this.indexOf(outcome);
  }

  /** Plays one trial from `state` to its end, and returns the outcome's index. */
  finish(state: State): number {
    const { rule, context, trial } = this;
    for (let turn = 1; turn <= MOST_TURNS; turn++) {
      trial.rolls = 0;
      const outcome = rule(context, trial, state);
      if (outcome === undefined) continue;
      this.turns += turn;
      return this.indexOf(outcome);
    }
    throw endlessTrial();
  }

  private indexOf(outcome: string): number {
    const index = this.outcomes.indexOf(outcome);
    if (index >= 0) return index;
    throw new RunError(
      `turn() returned ${JSON.stringify(outcome)}, but the outcomes are ${listed(this.outcomes)}`,
    );
  }
}
