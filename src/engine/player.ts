import type { Answer, Ask } from "../dice/question.js";
import { type Dealer, Trial } from "../dice/trial.js";
import { RunError } from "../errors.js";
import type { State, System } from "../systems/definition.js";
import type { Params } from "../systems/parameters.js";
import type { Situation } from "../systems/situation.js";
import { grouped, listed } from "../words.js";

export const MOST_TURNS = 200_000;
export const MOST_ROLLS = 1000;
/** What `Player.turn` returns when the trial has not ended. */
export const GOES_ON = -1;

export function endlessTrial(): RunError {
  return new RunError(
    `a trial was still going after ${grouped(MOST_TURNS)} turns: turn() must return an outcome in the end`,
  );
}

export function endlessTurn(): RunError {
  return new RunError(
    `one turn rolled more than ${grouped(MOST_ROLLS)} times: keep a count in the state, and roll again in the next turn`,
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
    this.context = context;
    this.rule = system.unfunded?.(context) ? () => "unfunded" : system.turn;
  }

  start(): State {
    return this.system.start?.(this.context) ?? {};
  }

  /** Plays one turn, changing `state`. Returns the outcome's index, or `GOES_ON`. */
  turn(state: State): number {
    const outcome = this.rule(this.context, this.trial, state);
    if (outcome === undefined) return GOES_ON;
    const index = this.outcomes.indexOf(outcome);
    if (index >= 0) return index;
    throw new RunError(
      `turn() returned ${JSON.stringify(outcome)}, but the outcomes are ${listed(this.outcomes)}`,
    );
  }
}

/** Plays single trials to their end, each question answered as it is asked. */
export class SoloPlayer implements Dealer {
  readonly player: Player;
  /** How many turns it has played in all. */
  turns = 0;
  private readonly dice: Dealer;
  private rolls = 0;

  constructor(situation: Situation, dice: Dealer, say?: (line: string) => void) {
    this.player = new Player(situation, this, say);
    this.dice = dice;
  }

  answer(ask: Ask, a: number, b: number, c: number): Answer {
    if (++this.rolls > MOST_ROLLS) throw endlessTurn();
    return this.dice.answer(ask, a, b, c);
  }

  /** Returns the outcome's index. The trial's scores are left in `player.scores`. */
  finish(state: State): number {
    const { player } = this;
    for (let turn = 1; turn <= MOST_TURNS; turn++) {
      this.rolls = 0;
      const outcome = player.turn(state);
      if (outcome === GOES_ON) continue;
      this.turns += turn;
      return outcome;
    }
    throw endlessTrial();
  }
}
