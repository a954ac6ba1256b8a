import type { Experiment, Shares } from "../dice/experiments/experiment.js";
import type { Estimate, Measures } from "../result.js";
import { inRulesOf } from "../systems/guards.js";
import type { Situation } from "../systems/situation.js";
import { chainOf } from "./chain/index.js";
import { measureNames } from "./chain/turn-runner.js";
import type { Position } from "./positions.js";
import { type Crowding, tooHard, whatMultiplied } from "./refusal.js";
import { Scorecard } from "./scorecard.js";
import { Walk, type Weighing } from "./walk.js";

/** The most states that one cell may pass through: each position at each turn, and each branch from it. */
export const MOST_STATES = 2_000_000;
/** The states that make an exact answer cheap: a few milliseconds' worth. */
export const CHEAP_STATES = 60_000;
/** The share of the limit which may be alive at once. */
const LIVE_SHARE = 1 / 40;
/** The odds of one roll may take this many steps for each state of the limit. */
const STEPS_A_STATE = 1000;
/** In a crowd of positions, one less likely than this is dropped. */
const NEGLIGIBLE = 1e-18;
const CROWD = 32;
/** Anything less likely than this is dropped, well before a double would underflow. */
const VANISHING = 1e-250;
/** A distribution leaves out values that are rarer than this. */
const TOO_RARE_TO_LIST = 1e-15;
/** The allowance for rounding, relative to a measure's size. */
const ROUNDING = 1e-13;

const TOO_MANY = Symbol("too many states");

/** Weighs by probability. */
class Exact implements Weighing {
  readonly card: Scorecard;
  readonly walk: Walk;
  /** The probability that was not followed to an outcome. */
  dropped = 0;
  /** The same for dice that exploded too often to follow, if the system says how those end. */
  deep = 0;
  /** How far the probability that was followed may be out. */
  doubt = 0;
  private readonly situation: Situation;
  private readonly limit: number;
  private readonly turns: number;
  private readonly crowding: Crowding = { live: [], turn: 0, widest: undefined };
  private hard: Experiment | undefined;
  private states = 0;
  private statesBefore = 0;

  /** The card gets the distribution of the `carried` tallies. */
  constructor(situation: Situation, limit: number, carried: number[]) {
    const { system, context } = situation;
    this.situation = situation;
    this.card = new Scorecard(system, carried.length);
    this.limit = limit;
    this.turns = system.long?.turns(context) ?? 0;
    this.walk = new Walk(chainOf(situation), this, carried);
  }

  /** Whether it got to the end within its limit. */
  run(): boolean {
    try {
      this.walk.run(1);
      return true;
    } catch (error) {
      if (error === TOO_MANY) return false;
      throw error;
    }
  }

  whyNot(): string {
    if (this.hard) return tooHard(this.hard);
    const { events, tallies } = measureNames(this.situation.system);
    return whatMultiplied(this.crowding, this.walk.positions, [...events, ...tallies]);
  }

  private spend(states: number, ahead = 0): void {
    this.states += states;
    if (this.states + ahead > this.limit) throw TOO_MANY;
  }

  split(experiment: Experiment, weight: number, shares: Shares): void {
    const odds = experiment.odds(this.limit * STEPS_A_STATE);
    if (!odds) {
      this.hard = experiment;
      throw TOO_MANY;
    }
    const { results, chances, tail } = odds;
    if (results.length > (this.crowding.widest?.results ?? 0))
      this.crowding.widest = { experiment, results: results.length };
    this.spend(results.length);
    this.doubt += weight * odds.doubt;
    if (tail > 0 && odds.highTail && this.situation.system.deepest) this.deep += weight * tail;
    else if (tail > 0) this.dropped += Math.max(VANISHING, weight * tail);
    for (let i = 0; i < results.length; i++) {
      const part = weight * chances[i];
      if (part > VANISHING) shares.add(results[i], part);
      else this.dropped += VANISHING;
    }
  }

  review(live: Position[], turn: number): Position[] {
    const kept = live.length > CROWD ? this.withoutNegligible(live) : live;
    this.crowding.live = kept;
    this.crowding.turn = turn;
    if (kept.length > this.limit * LIVE_SHARE) throw TOO_MANY;
    // Where every trial is known to last so many turns, the last turn's cost foretells the rest.
    const lastTurn = this.states - this.statesBefore;
    this.statesBefore = this.states;
    this.spend(
      kept.length,
      Math.min(lastTurn, this.states / Math.max(1, turn)) * Math.max(0, this.turns - turn),
    );
    return kept;
  }

  private withoutNegligible(live: Position[]): Position[] {
    const kept: Position[] = [];
    for (const position of live) {
      if (position.weight >= NEGLIGIBLE) kept.push(position);
      else this.dropped += position.weight;
    }
    return kept;
  }

  finish(outcome: number, scores: Float64Array, weight: number): void {
    this.card.add(outcome, scores, weight);
  }
}

/** A chance, from the probability that has it, the probability that lacks it, and what might go either way. */
function chanceOf(hit: number, miss: number, unknown: number, doubt: number): Estimate {
  if (unknown === 0 && (hit === 0 || miss === 0)) {
    const value = hit === 0 ? 0 : 1;
    return { value, low: value, high: value, certain: true };
  }
  const value = hit <= miss ? hit : 1 - miss - unknown;
  const error = doubt + ROUNDING * value;
  return { value, low: Math.max(0, value - error), high: Math.min(1, value + error + unknown) };
}

function measuresOf({ system }: Situation, { card, walk, dropped, deep, doubt }: Exact): Measures {
  const { outcomes, events, tallies } = measureNames(system);
  const { hits, misses } = card;
  const measures: Measures = {};
  for (const [index, name] of outcomes.entries()) {
    const [hit, miss] = name === system.deepest ? [deep, 0] : [0, deep];
    measures[name] = chanceOf(hits[index] + hit, misses[index] + miss, dropped, doubt + deep);
  }
  for (const [index, name] of events.entries()) {
    const place = outcomes.length + index;
    measures[name] = chanceOf(hits[place], misses[place], dropped + deep, doubt);
  }
  for (const [index, name] of tallies.entries()) {
    const value = walk.sums[events.length + index];
    const unknown = dropped + deep + (value === 0 ? 0 : doubt);
    const error = unknown * (system.tallies?.[name].ceiling ?? 1e6) + ROUNDING * Math.abs(value);
    measures[name] = { value, low: value - error, high: value + error };
  }
  return measures;
}

/** One tally's values in rising order with their chances, and whether the first is the least that is possible. */
function spreadOf({ card, dropped }: Exact): { values: [number, number][]; complete: boolean } {
  return {
    values: [...card.histograms[0]].sort(([left], [right]) => left - right),
    complete: dropped === 0,
  };
}

export interface Computed {
  measures?: Measures;
  /** If there are none: what in the rules made the states multiply. */
  refusal?: string;
}

/** Every measure of a legal situation, if that takes no more than `limit` states. */
export function computeExactly(
  situation: Situation,
  distribution: boolean,
  limit = MOST_STATES,
): Computed {
  const { system, context } = situation;
  return inRulesOf(system, () => {
    const plain = new Exact(situation, limit, []);
    if (!plain.run()) return { refusal: plain.whyNot() };
    const measures = measuresOf(situation, plain);
    // A walk for each tally has far fewer positions than one for them all.
    for (const [index, [name, tally]] of Object.entries(
      distribution ? (system.tallies ?? {}) : {},
    ).entries()) {
      const exact = new Exact(situation, limit, [index]);
      if (!exact.run()) return { refusal: exact.whyNot() };
      const { values, complete } = spreadOf(exact);
      const least = complete ? values[0][0] : (tally.range?.(context)[0] ?? -Infinity);
      measures[name].distribution = values.filter(([, chance]) => chance >= TOO_RARE_TO_LIST);
      if (least > -Infinity) measures[name].least = least;
    }
    return { measures };
  });
}

/** The least and the most that a tally is at all likely to come to, if that is cheap to compute. */
export function likelyRange(
  situation: Situation,
  tally: number,
): [least: number, most: number] | undefined {
  const exact = new Exact(situation, CHEAP_STATES, [tally]);
  if (!exact.run()) return undefined;
  const values = spreadOf(exact).values.filter(([, chance]) => chance >= TOO_RARE_TO_LIST);
  return [values[0][0], values[values.length - 1][0]];
}
