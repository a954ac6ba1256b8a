import { oddsOf } from "../dice/odds/index.js";
import { handCount } from "../dice/odds/plain-dice.js";
import { Ask, type Question, type Share } from "../dice/question.js";
import type { Estimate, Measures } from "../result.js";
import { inRulesOf, type Situation } from "../systems/situation.js";
import type { Position } from "./graph.js";
import { measureNames } from "./player.js";
import { Scorecard } from "./scorecard.js";
import { type Walk, Walker } from "./walker.js";

/** The most states that one cell may pass through: each position at each turn, and each branch from it. */
export const MOST_STATES = 2_000_000;
/** The share of that limit which may be alive at once. */
const LIVE_SHARE = 1 / 40;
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

/** The weight that it walks is a probability. */
class ExactWalk implements Walk {
  readonly card: Scorecard;
  /** The probability that was not followed to an outcome. */
  dropped = 0;
  /** The probability that went to a stand-in answer. */
  blurred = 0;
  private readonly limit: number;
  private readonly turns: number;
  private states = 0;
  private statesBefore = 0;

  constructor({ system, context }: Situation, limit: number) {
    this.card = new Scorecard(system);
    this.limit = limit;
    this.turns = system.long?.turns(context) ?? 0;
  }

  private spend(states: number, ahead = 0): void {
    this.states += states;
    if (this.states + ahead > this.limit) throw TOO_MANY;
  }

  split(question: Question, weight: number, share: Share): void {
    if (question.ask === Ask.faces) this.spend(0, 10 * handCount(question.a, question.b));
    if (question.ask === Ask.count) this.spend(0, question.a);
    const { answers, chances, blurred, omitted = 0 } = oddsOf(question);
    this.spend(answers.length);
    this.blurred += weight * blurred;
    this.dropped += weight * omitted;
    for (let i = answers.length - 1; i >= 0; i--) {
      const part = weight * chances[i];
      if (part > VANISHING) share(answers[i], part);
      else this.dropped += VANISHING;
    }
  }

  review(live: Position[], turn: number): Position[] {
    const least = live.length > CROWD ? NEGLIGIBLE : 0;
    const kept = live.filter(({ weight }) => {
      if (weight < least) this.dropped += weight;
      return weight >= least;
    });
    if (kept.length > this.limit * LIVE_SHARE) throw TOO_MANY;
    // Where every trial is known to last so many turns, the last turn's cost foretells the rest.
    const lastTurn = this.states - this.statesBefore;
    this.statesBefore = this.states;
    this.spend(kept.length, Math.max(lastTurn, kept.length) * Math.max(0, this.turns - turn));
    return kept;
  }

  finish(outcome: number, scores: ArrayLike<number>, weight: number): void {
    this.card.add(outcome, scores, weight);
  }
}

function chanceOf(hit: number, miss: number, { dropped, blurred }: ExactWalk): Estimate {
  if (dropped === 0 && (hit === 0 || miss === 0)) {
    const value = hit === 0 ? 0 : 1;
    return { value, low: value, high: value, certain: true };
  }
  const value = hit <= miss ? hit : 1 - miss - dropped;
  const error = dropped + blurred + ROUNDING * value;
  return { value, low: Math.max(0, value - error), high: Math.min(1, value + error) };
}

function meanOf(value: number, ceiling: number, { dropped, blurred }: ExactWalk): Estimate {
  if (value === 0 && dropped === 0) return { value, low: 0, high: 0 };
  const error = (dropped + blurred) * ceiling + ROUNDING * Math.abs(value);
  return { value, low: value - error, high: value + error };
}

/** Every measure of a legal situation, or nothing if that takes more than `limit` states. */
export function exactMeasures(
  situation: Situation,
  distribution: boolean,
  limit = MOST_STATES,
): Measures | undefined {
  const { system } = situation;
  return inRulesOf(system, () => {
    const walk = new ExactWalk(situation, limit);
    const walker = new Walker(situation, walk, distribution);
    try {
      walker.run(1);
    } catch (error) {
      if (error === TOO_MANY) return undefined;
      throw error;
    }

    const { outcomes, events, tallies } = measureNames(system);
    const { hits, misses, histograms } = walk.card;
    const measures: Measures = {};
    for (const [index, name] of [...outcomes, ...events].entries()) {
      measures[name] = chanceOf(hits[index], misses[index], walk);
    }
    for (const [index, name] of tallies.entries()) {
      const values = [...histograms[index]].sort(([left], [right]) => left - right);
      const mean = values.reduce(
        (sum, [value, chance]) => sum + value * chance,
        walker.sums[events.length + index],
      );
      measures[name] = meanOf(mean, system.tallies?.[name].ceiling ?? 1e6, walk);
      if (distribution) {
        measures[name].distribution = values.filter(([, chance]) => chance >= TOO_RARE_TO_LIST);
        const least =
          walk.dropped === 0 ? values[0][0] : system.tallies?.[name].range?.(situation.context)[0];
        if (least !== undefined && least > -Infinity) measures[name].least = least;
      }
    }
    return measures;
  });
}
