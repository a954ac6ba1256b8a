// Finds best play for a situation with choices. It explores the situation's graph with every option
// followed, solves that as a Markov decision process (best-play.ts), and gives back the situation
// with the resulting policy. Under a policy a choice is just a look-up, so neither engine need know
// of choices.
import { InputError } from "../../errors.js";
import type { Objective, Policy, State } from "../../systems/definition.js";
import { inRulesOf } from "../../systems/guards.js";
import type { Params } from "../../systems/parameters.js";
import type { Decision } from "../../systems/play.js";
import type { Situation } from "../../systems/situation.js";
import { listed } from "../../words.js";
import { endlessLoop, FAILS, GOES_ON, measureNames } from "../chain/turn-runner.js";
import { DEEP, DROPPED, Explorer, RAREST_FAULT, START } from "../graph/explorer.js";
import { TOO_MANY } from "../graph/graph.js";
import { MOST_PRUNED, MOST_STATES, NEGLIGIBLE } from "../graph/limits.js";
import { allowanceFor } from "../graph/loop.js";
import { whyTooMany } from "../graph/refusal.js";
import { endingOf, placeOf } from "../scorecard.js";
import { BestPlay, type DecisionProcess, Unbounded } from "./best-play.js";

export interface Plan {
  /** The situation, with the policy in its context. */
  situation: Situation;
  /** The mean of what the players play for. */
  worth: number;
  policy: Policy;
}

/** A solved graph, and the decision that is made at each of its choice nodes. */
export interface Solution {
  bestPlay: BestPlay;
  decisions: Map<number, Decision<State>>;
}

/** Must not keep the solution, whose graph is reused when another is explored. */
type OnSolved = (solution: Solution) => void;

/** The players can gain without limit, so there is no best play. */
export interface Exploit {
  exploit: string;
}

/** Exploring stops if new states still appear after this many turns. */
const LONGEST_GAME = 20_000;
/** If a game that is too large went on for more turns than this, the message suggests an exploit. */
const LONG_GAME = 500;
const MAY_BE_EXPLOIT =
  ". Some play keeps a loop going with ever new values, and if the players gain by that they have an exploit";

function statesAt({ positions, positionOf }: Explorer, nodes: number[]): State[] {
  return nodes.map((node) => positions.nodes[positionOf[node]].state);
}

/**
 * An explored graph as a decision process. Tallies in which the goal is linear become rewards on
 * the edges, and so need no place in the state. The rest of the goal is the worth of each ending.
 */
function decisionProcessOf(explorer: Explorer, { goal, linear }: Objective): DecisionProcess {
  const { graph, components, positions, positionOf, chain } = explorer;
  const { system, p } = chain;
  const [chooses, worths] = [new Uint8Array(graph.size), new Float64Array(graph.size)];
  let rates: number[] | undefined;
  for (let node = START; node < graph.size; node++) {
    const { outcome, state } = positions.nodes[positionOf[node]];
    if (outcome === GOES_ON)
      chooses[node] = Number(!graph.isSink(node) && system.states?.decisionAt(state) !== undefined);
    if (outcome < 0) continue;
    const scores = positions.allScoresOf(positionOf[node]);
    worths[node] = goal.of(p, endingOf(system, outcome, scores));
    // A point of a linear tally is worth the same at every ending, so the first one shows how much.
    rates ??= linear.map(
      (name) =>
        goal.of(p, endingOf(system, outcome, scores.with(placeOf(system, name), 1))) - worths[node],
    );
  }
  const rewards = Float64Array.from(chain.scoreLists, (scores) =>
    linear.reduce(
      (all, name, index) => all + (rates?.[index] ?? 0) * (scores?.[placeOf(system, name)] ?? 0),
      0,
    ),
  );
  const unfollowed = new Set([DEEP, DROPPED, ...sinksOf(explorer, GOES_ON)]);
  return { graph, components, chooses, rewards, worths, unfollowed };
}

/**
 * The sinks with this outcome: `FAILS` for a fault in the rules, or `GOES_ON` for a state that was
 * not explored.
 */
function sinksOf({ graph, positions, positionOf }: Explorer, outcome: number): number[] {
  return [...positionOf.keys()].filter(
    (node) =>
      node >= START && graph.isSink(node) && positions.outcomes[positionOf[node]] === outcome,
  );
}

/** The greatest chance, under any policy, that a trial comes to one of some sinks. */
function mostChanceOf(sinks: number[], mdp: DecisionProcess): number {
  const worths = new Float64Array(mdp.worths.length);
  for (const sink of sinks) worths[sink] = 1;
  const rewards = new Float64Array(mdp.rewards.length);
  return new BestPlay({ ...mdp, worths, rewards }).values[START];
}

function decisionsOf(
  { positions, positionOf }: Explorer,
  bestPlay: BestPlay,
): Solution["decisions"] {
  const { graph, chooses } = bestPlay.mdp;
  const all: Solution["decisions"] = new Map();
  for (let node = START; node < graph.size; node++) {
    if (!chooses[node]) continue;
    const { state } = positions.nodes[positionOf[node]];
    const worths: number[] = [];
    for (let edge = graph.first[node]; edge < graph.end[node]; edge++)
      worths.push(bestPlay.reported(node, bestPlay.worthOf(edge)));
    all.set(node, { state, option: bestPlay.taken[node] - graph.first[node], worths });
  }
  return all;
}

/**
 * Explores and solves, and explores further for as long as some policy is likely to reach an
 * unexplored state.
 */
function solve(
  explorer: Explorer,
  situation: Situation,
  play: Objective,
  limit: number,
  onSolved?: OnSolved,
): Plan {
  const { system, context } = situation;
  for (let earlier: Map<number, number> | undefined; ; ) {
    explorer.explore(NEGLIGIBLE, earlier);
    const mdp = decisionProcessOf(explorer, play);
    // An option that may lead to a fault has no worth to compare, so the fault is reported even if
    // best play would avoid it.
    const faults = sinksOf(explorer, FAILS);
    if (faults.length > 0 && mostChanceOf(faults, mdp) > RAREST_FAULT)
      throw explorer.positions.nodes[explorer.positionOf[faults[0]]].error;
    const bestPlay = new BestPlay(mdp, allowanceFor(limit));
    const worth = bestPlay.values[START];
    if (worth === -Infinity)
      throw endlessLoop(system, statesAt(explorer, bestPlay.trapFrom(START)), context);
    if (!explorer.pruned || mostChanceOf([...mdp.unfollowed], mdp) <= MOST_PRUNED) {
      const decisions = decisionsOf(explorer, bestPlay);
      const policy: Policy = new Map();
      for (const each of decisions.values())
        policy.set(system.states?.decisionAt(each.state) as string, each);
      onSolved?.({ bestPlay, decisions });
      const withPolicy = { ...context, policy: policy.get.bind(policy) } as unknown as Params;
      return {
        situation: policy.size > 0 ? { ...situation, context: withPolicy } : situation,
        worth,
        policy,
      };
    }
    // Some policy may make any of these positions likely, so the next search treats each as certain
    // to be reached.
    earlier = new Map(explorer.positionOf.slice(START).map((position) => [position, 1]));
  }
}

/**
 * Finds best play, or an exploit. If that takes more than `limit` states, it gives the reason
 * instead.
 */
export function findPlan(
  situation: Situation,
  limit = MOST_STATES,
  onSolved?: OnSolved,
): Plan | Exploit | { refusal: string } {
  const { system } = situation;
  const play = system.play as Objective;
  const { events, tallies } = measureNames(system);
  // Scores that the goal depends on in any other way than linearly must be carried in the state.
  const watched = play.goal.reads.filter((name) => !play.linear.includes(name));
  const carried = [...events, ...tallies].flatMap((name, place) =>
    watched.includes(name) ? place : [],
  );
  return inRulesOf(system, () => {
    const explorer = Explorer.of(situation, carried, limit);
    explorer.mostTurns = play.choices.length > 0 ? LONGEST_GAME : Infinity;
    try {
      return solve(explorer, situation, play, limit, onSolved);
    } catch (error) {
      if (error === TOO_MANY)
        return {
          refusal: whyTooMany(explorer) + (explorer.turn > LONG_GAME ? MAY_BE_EXPLOIT : ""),
        };
      if (!(error instanceof Unbounded)) throw error;
      return {
        exploit: system.states?.exploited(statesAt(explorer, error.nodes), play.for) as string,
      };
    }
  });
}

/** A game is too large for its best play to be found. */
export class Unsolved extends InputError {
  /** The message, without its advice on flags. */
  readonly why: string;

  /** The test that it inherits would pass any `InputError`. */
  static override [Symbol.hasInstance](error: unknown): boolean {
    return error instanceof InputError && "why" in error;
  }

  constructor(refusal: string, choices: string[]) {
    const why = `best play cannot be found, as the game is too large: ${refusal}`;
    super(
      `${why}. To get figures now, say how they play, with a habit for ${listed(choices)}, as in --${choices[0]} 'a formula'`,
    );
    this.why = why;
  }
}

let latest: { key: string; system: Situation["system"]; found: Plan | Exploit } | undefined;

/**
 * Like `findPlan`, but throws `Unsolved` if the game is too large. The latest plan is cached, as
 * each engine asks for it in turn.
 */
export function cachedPlanOf(situation: Situation, onSolved?: OnSolved): Plan | Exploit {
  const { system, params, context } = situation;
  const key = JSON.stringify([params, context.scoresPeople]);
  if (!onSolved && latest?.system === system && latest.key === key) return latest.found;
  latest = undefined;
  const found = findPlan(situation, MOST_STATES, onSolved);
  if ("refusal" in found) {
    const { choices } = system.play as Objective;
    throw new Unsolved(found.refusal, choices);
  }
  latest = { key, system, found };
  return found;
}

/** A situation as its trials are played: with best play, if it has choices. */
export function withBestPlay(situation: Situation): Situation {
  if (!situation.system.play?.choices.length) return situation;
  const plan = cachedPlanOf(situation);
  if ("exploit" in plan)
    throw new InputError(`there is an exploit, and so no best play: ${plan.exploit}`);
  return plan.situation;
}
