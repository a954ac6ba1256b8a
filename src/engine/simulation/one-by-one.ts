// Plays a chunk's trials one after another, with a system's compiled player. If the player cannot finish a trial, it
// hands back the luck that the trial has had so far, and the system's own turns play it again from the start.
import { sum } from "simple-statistics";
import { hasDeadline, missDeadline } from "../../deadline.js";
import { Binomial } from "../../dice/experiments/binomial.js";
import type { Uniforms } from "../../dice/hand.js";
import { RealDice } from "../../dice/real-dice.js";
import type { Roller } from "../../dice/roller.js";
import type { DiceSource } from "../../dice/trial.js";
import type { Player } from "../../systems/definition.js";
import type { Situation } from "../../systems/situation.js";
import { measureNames, TurnRunner } from "../chain/turn-runner.js";
import { addBins, addValues, type Counts } from "../counts.js";
import { beat } from "../heartbeat.js";
import type { Scorecard } from "../scorecard.js";

/** A block of trials grows until it takes this long, in milliseconds. */
const BLOCK_MS = 5;

/** Dice that fall as some recorded `luck` says, with a number for each throw, and are rolled afresh once that runs out. */
export function diceOf(luck: number[], roller: Roller, p: Situation["context"]): DiceSource {
  let next = 0;
  const real = new RealDice(roller, p);
  const told: Uniforms = { uniform: () => luck[next++] ?? roller.uniform() };
  return {
    roll(experiment) {
      if (next >= luck.length) return real.roll(experiment);
      // The luck of a binomial is its count itself.
      return experiment instanceof Binomial ? (luck[next++] as never) : experiment.told(told).value;
    },
    count: (_tries, chance) => Number(told.uniform() < chance),
    chanceNamed: (name) => told.uniform() < (p[name] as number),
  };
}

export interface Chunk {
  situation: Situation;
  trials: number;
  /** Where the trials that the player finishes are added. */
  counts: Counts;
  /** The dice and the scorecard for the trials that the player cannot finish. */
  source: Roller;
  scorecard: Scorecard;
  onProgress(share: number): void;
}

/** The player's `begin` must have been called for this chunk. */
export function playOneByOne(player: Player, chunk: Chunk): void {
  const { situation, trials, counts, source, scorecard } = chunk;
  const { system, context } = situation;
  let played = 0;
  // The size of a block changes no number, as the dice go on from one to the next.
  for (let done = 0, size = 1; done < trials; ) {
    const started = performance.now();
    const block = player.play(Math.min(size, trials - done), hasDeadline()) ?? missDeadline();
    for (const [index, values] of block.others.entries())
      if (values.length > 0) addValues(counts.tallies[index], values);
    played += block.played;
    done += block.played;
    if (block.luck) {
      const runner = new TurnRunner(system, context, diceOf(block.luck, source, context));
      scorecard.add(runner.finish(runner.start()), runner.scores, 1);
      done++;
    }
    if (performance.now() - started < BLOCK_MS) size = Math.min(trials, 4 * size);
    beat();
    chunk.onProgress(done / trials);
  }
  const hits = player.drain((tally, least, bins) => addBins(counts.tallies[tally], least, bins));
  const counted = sum(hits.slice(0, measureNames(system).outcomes.length));
  counts.trials += counted;
  counts.rejected += played - counted;
  for (const [index, trials] of hits.entries()) counts.hits[index] += trials;
}
