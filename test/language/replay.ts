// Checks a system's WebAssembly player against the interpreter, trial by trial, with the very same dice.
import { deepStrictEqual, ok } from "node:assert";
import { Roller } from "../../src/dice/roller.js";
import { TurnRunner } from "../../src/engine/chain/turn-runner.js";
import { withBestPlay } from "../../src/engine/play/plan.js";
import { closeTrial } from "../../src/engine/scorecard.js";
import { diceOf } from "../../src/engine/simulation/one-by-one.js";
import { RulesError } from "../../src/language/index.js";
import { situationOf } from "../../src/systems/situation.js";

const [roller, spare] = [new Roller(), new Roller()];
const inOrder = (values) => values.map((value) => value + 0).sort((a, b) => a - b);

/** What the player has counted, with each tally's values as a list. */
function counted(player, others) {
  const tallies = others.map((values) => [...values]);
  const hits = player.drain((tally, least, counts) => {
    for (let bin = 0; bin < counts.length; bin++)
      for (let trial = 0; trial < counts[bin]; trial++) tallies[tally].push(least + bin);
  });
  return { hits, tallies: tallies.map(inOrder) };
}

/** The same of one trial by the interpreter, and how much of its luck that used. */
function playedPlainly(system, context, luck) {
  let used = 0;
  const watched = new Proxy(luck, {
    get(all, key) {
      if (key !== "length") used = Number(key) + 1;
      return all[key];
    },
  });
  const runner = new TurnRunner(system, context, diceOf(watched, spare, context));
  const outcome = runner.finish(runner.start());
  const counts = closeTrial(system, context, outcome, runner.scores);
  const scores = [...runner.scores];
  const events = scores.splice(0, Object.keys(system.events ?? {}).length);
  const hits = [...Object.keys(system.outcomes).map((_, i) => +(i === outcome)), ...events];
  const tallies = scores.map((score) => (counts ? [score + 0] : []));
  return { used, hits: hits.map((hit) => (counts ? hit : 0)), tallies };
}

/** One trial's luck. The player plays it, and then its trays are put back to record it. */
function nextTrial(player) {
  const { run, words, layout } = player;
  let tops = [];
  player.run = (...all) => {
    tops = layout.trays.map(({ saved }) => words[saved / 4]);
    return run(...all);
  };
  const block = player.play(1);
  player.run = run;
  if (block.luck) return block;
  const result = counted(player, block.others);
  for (const [index, { saved }] of layout.trays.entries()) words[saved / 4] = tops[index];
  const luck = player.recorded();
  player.drain(() => {});
  return { luck, result };
}

/** Of so many trials: those that the player `finished`, the `faults` of the rest, and how many it `left` with no fault. */
export function replay(system, given, trials, tailored = false) {
  const { context } = withBestPlay(situationOf(system, given));
  const player = system.states.player(system, tailored ? context : undefined);
  ok(player, "the rules compile");
  const begin = () => {
    roller.seed(1);
    ok(player.begin(context, roller), "the player takes the situation");
  };
  begin();
  spare.seed(2);
  const summary = { finished: 0, left: 0, faults: [] };
  const none = () => Object.keys(system.tallies ?? {}).map(() => []);
  const all = counted(player, none());
  for (let trial = 0; trial < trials; trial++) {
    const { luck, result } = nextTrial(player);
    if (result) {
      deepStrictEqual({ used: luck.length, ...result }, playedPlainly(system, context, luck));
      for (const [index, hit] of result.hits.entries()) all.hits[index] += hit;
      for (const [index, values] of result.tallies.entries()) all.tallies[index].push(...values);
      summary.finished++;
    } else
      try {
        playedPlainly(system, context, luck);
        summary.left++;
      } catch (error) {
        if (!(error instanceof RulesError)) throw error;
        summary.faults.push(error.message);
      }
  }

  // In one call, a trial starts with whatever the last one left in the locals.
  begin();
  const others = none();
  for (let done = 0; done < trials; ) {
    const block = player.play(trials - done);
    for (const [index, values] of block.others.entries()) others[index].push(...values);
    done += block.played + (block.luck ? 1 : 0);
  }
  deepStrictEqual(counted(player, others), { ...all, tallies: all.tallies.map(inOrder) });
  return summary;
}
