// Calls a system's `turn`, checks what it gives back, and words the errors for rules that never end.
import { type DiceSource, Trial } from "../../dice/trial.js";
import { RunError } from "../../errors.js";
import { MOST_TURNS, type State, type System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { grouped, listed } from "../../words.js";
import { checkState, copyState } from "./state.js";

/** What `TurnRunner.turn` returns when the trial has not ended. */
export const GOES_ON = -1;

/** In place of an outcome: the trial has met a fault in the rules. */
export const FAILS = -2;

/** The error for a trial that is still in this state when its turns run out. */
export function endlessTrial(system: System, state: State): Error {
  const error =
    system.states?.endless(state) ??
    new RunError(
      `a trial was still going after ${grouped(MOST_TURNS)} turns: turn() must return an outcome in the end`,
    );
  return Object.assign(error, { tooLong: true });
}

/** The error for states that lead only to each other. */
export function endlessLoop(system: System, states: State[], p: Params): Error {
  return (
    system.states?.trapped(states, p) ??
    new RunError(
      `a trial that comes to the state ${JSON.stringify(states[0])} can never finish: turn() must return an outcome in the end`,
    )
  );
}

export function impureTurn(): RunError {
  return new RunError(
    "the same turn with the same dice went two ways. It may depend only on p, state and trial: move any variable outside it into the state",
  );
}

type MeasureNames = Record<"outcomes" | "events" | "tallies", readonly string[]>;

const namesOf = new WeakMap<System, MeasureNames>();

/** A system's measures, in the order in which the engines hold them. */
export function measureNames(system: System): MeasureNames {
  let names = namesOf.get(system);
  if (!names) {
    const [outcomes, events, tallies] = [system.outcomes, system.events, system.tallies].map(
      (group) => Object.keys(group ?? {}),
    );
    names = { outcomes, events, tallies };
    namesOf.set(system, names);
  }
  return names;
}

/** Runs a system's turns, with luck from one source. */
export class TurnRunner {
  /** What turns have marked and added: each event, then each tally. */
  readonly scores: Float64Array;
  /** How many turns `finish` has run in all. */
  turns = 0;
  private readonly trial: Trial;
  private readonly outcomes: readonly string[];
  private readonly system: System;
  private readonly p: Params;

  constructor(system: System, p: Params, source: DiceSource, say?: (line: string) => void) {
    const { outcomes, events, tallies } = measureNames(system);
    this.scores = new Float64Array(events.length + tallies.length);
    this.trial = new Trial(source, events, tallies, this.scores, say);
    this.outcomes = outcomes;
    this.system = system;
    this.p = p;
  }

  /** The state in which a trial starts, which the caller may change. */
  start(): State {
    const state = this.system.start ? this.system.start(this.p) : {};
    checkState(state);
    return copyState(state);
  }

  /** Runs one turn, changing `state`. Returns the outcome's index, or `GOES_ON`. */
  turn(state: State): number {
    this.trial.rolls = 0;
    const outcome = this.system.turn(this.p, this.trial, state);
    checkState(state);
    return outcome === undefined ? GOES_ON : this.indexOf(outcome);
  }

  /** Plays one trial from `state` to its end, and returns the outcome's index. */
  finish(state: State): number {
    const { p, trial } = this;
    const { turn: rule } = this.system;
    for (let turn = 1; turn <= MOST_TURNS; turn++) {
      trial.rolls = 0;
      const outcome = rule(p, trial, state);
      if (outcome === undefined) continue;
      this.turns += turn;
      checkState(state);
      return this.indexOf(outcome);
    }
    checkState(state);
    throw endlessTrial(this.system, state);
  }

  private indexOf(outcome: string): number {
    const index = this.outcomes.indexOf(outcome);
    if (index >= 0) return index;
    const returned =
      (outcome as unknown) instanceof Promise ? "a promise" : JSON.stringify(outcome);
    throw new RunError(
      `turn() returned ${returned}, but the outcomes are ${listed(this.outcomes)}`,
    );
  }
}
