// Finds how the players should play a situation. From then on the choices are as good as rules, and
// both engines work as they do for any other game.
import { InputError } from "../../errors.js";
import type { Play, Policy, State } from "../../systems/definition.js";
import { inRulesOf } from "../../systems/guards.js";
import type { Params } from "../../systems/parameters.js";
import type { Decision } from "../../systems/play.js";
import type { Situation } from "../../systems/situation.js";
import { listed } from "../../words.js";
import { endlessLoop, FAILS, GOES_ON, measureNames } from "../chain/turn-runner.js";
import { DEEP, DROPPED, Explorer, RAREST_FAULT, START } from "../graph/explorer.js";
import { TOO_MANY } from "../graph/graph.js";
import { EDGES_A_STATE, MOST_PRUNED, MOST_STATES, NEGLIGIBLE } from "../graph/limits.js";
import { whyTooMany } from "../graph/refusal.js";
import { endingOf, placeOf } from "../scorecard.js";
import { Decisions, type Game, Unbounded } from "./decisions.js";

export interface Plan {
  /** The situation, with the play that was found among its values. */
  situation: Situation;
  /** The mean of what the players play for. */
  worth: number;
  policy: Policy;
}

/** A solved graph, with the decision at each node that has one. */
export interface Solution {
  decisions: Decisions;
  points: Map<number, Decision<State>>;
}

/** It is lent the solution, whose graph lasts only until another is explored. */
type Study = (solution: Solution) => void;

/** The players can gain without limit, so there is no best play. */
export interface Exploit {
  exploit: string;
}

/** The search stops if states are still new after so many turns. After fewer, that is already worth a mention. */
const [LONGEST_GAME, LONG_GAME] = [20_000, 500];
const MAY_BE_EXPLOIT =
  ". Some play keeps a loop going with ever new values, and if the players gain by that they have an exploit";

function statesAt({ positions, positionOf }: Explorer, nodes: number[]): State[] {
  return nodes.map((node) => positions.nodes[positionOf[node]].state);
}

/** An explored graph, with what the players gain along it and where they choose. */
function gameOf(explorer: Explorer, { goal, linear }: Play): Game {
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
    // What a point of each such tally is worth does not depend on the rest, so any ending shows it.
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
  const lost = new Set([DEEP, DROPPED, ...sinksOf(explorer, GOES_ON)]);
  return { graph, components, chooses, rewards, worths, lost };
}

/** The sinks at which a trial has met a fault, or goes on but was not followed. */
function sinksOf({ graph, positions, positionOf }: Explorer, outcome: number): number[] {
  return [...positionOf.keys()].filter(
    (node) =>
      node >= START && graph.isSink(node) && positions.outcomes[positionOf[node]] === outcome,
  );
}

/** The greatest chance, under any play, that a trial comes to one of some sinks. */
function mostChanceOf(sinks: number[], game: Game): number {
  const worths = new Float64Array(game.worths.length);
  for (const sink of sinks) worths[sink] = 1;
  const rewards = new Float64Array(game.rewards.length);
  return new Decisions({ ...game, worths, rewards }, { left: MOST_STATES * EDGES_A_STATE }).values[
    START
  ];
}

function pointsOf({ positions, positionOf }: Explorer, decisions: Decisions): Solution["points"] {
  const { graph, chooses } = decisions.game;
  const all: Solution["points"] = new Map();
  for (let node = START; node < graph.size; node++) {
    if (!chooses[node]) continue;
    const { state } = positions.nodes[positionOf[node]];
    const worths: number[] = [];
    for (let edge = graph.first[node]; edge < graph.end[node]; edge++)
      worths.push(decisions.reported(node, decisions.worthOf(edge)));
    all.set(node, { state, option: decisions.taken[node] - graph.first[node], worths });
  }
  return all;
}

function solve(
  explorer: Explorer,
  situation: Situation,
  play: Play,
  limit: number,
  study?: Study,
): Plan {
  const { system, context } = situation;
  for (let earlier: Map<number, number> | undefined; ; ) {
    explorer.explore(NEGLIGIBLE, earlier);
    const game = gameOf(explorer, play);
    // An option that may lead to a fault has no worth to compare, so it is the author's to mend.
    const faults = sinksOf(explorer, FAILS);
    if (faults.length > 0 && mostChanceOf(faults, game) > RAREST_FAULT)
      throw explorer.positions.nodes[explorer.positionOf[faults[0]]].error;
    const decisions = new Decisions(game, { left: limit * EDGES_A_STATE });
    const worth = decisions.values[START];
    if (worth === -Infinity)
      throw endlessLoop(system, statesAt(explorer, decisions.trapFrom(START)), context);
    if (!explorer.pruned || mostChanceOf([...game.lost], game) <= MOST_PRUNED) {
      const points = pointsOf(explorer, decisions);
      const policy: Policy = new Map();
      for (const each of points.values())
        policy.set(system.states?.decisionAt(each.state) as string, each);
      study?.({ decisions, points });
      const following = { ...context, policy: policy.get.bind(policy) } as unknown as Params;
      return {
        situation: policy.size > 0 ? { ...situation, context: following } : situation,
        worth,
        policy,
      };
    }
    // Some play may make any of these positions likely, so the search goes on from each as if it were sure.
    earlier = new Map(explorer.positionOf.slice(START).map((position) => [position, 1]));
  }
}

/** Says why it is too large, if it takes more than `limit` states. */
export function findPlan(
  situation: Situation,
  limit = MOST_STATES,
  study?: Study,
): Plan | Exploit | { refusal: string } {
  const { system } = situation;
  const play = system.play as Play;
  const { events, tallies } = measureNames(system);
  const watched = play.goal.reads.filter((name) => !play.linear.includes(name));
  const carried = [...events, ...tallies].flatMap((name, place) =>
    watched.includes(name) ? place : [],
  );
  return inRulesOf(system, () => {
    const explorer = Explorer.of(situation, carried, limit);
    explorer.mostTurns = play.choices.length > 0 ? LONGEST_GAME : Infinity;
    try {
      return solve(explorer, situation, play, limit, study);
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

  constructor(refusal: string, choices: string[]) {
    const why = `best play cannot be found, as the game is too large: ${refusal}`;
    super(
      `${why}. To get figures now, say how they play, with a habit for ${listed(choices)}, as in --${choices[0]} 'a formula'`,
    );
    this.why = why;
  }
}

let latest: { key: string; system: Situation["system"]; found: Plan | Exploit } | undefined;

/** The best play of a situation in which the players have a choice. The latest is kept, as each engine asks in turn. */
export function planOf(situation: Situation, study?: Study): Plan | Exploit {
  const { system, params, context } = situation;
  const key = JSON.stringify([params, context.scoresPeople]);
  if (!study && latest?.system === system && latest.key === key) return latest.found;
  latest = undefined;
  const found = findPlan(situation, MOST_STATES, study);
  if ("refusal" in found) {
    const { choices } = system.play as Play;
    throw new Unsolved(found.refusal, choices);
  }
  latest = { key, system, found };
  return found;
}

/** A situation as its trials are played: with best play, if it has choices. */
export function played(situation: Situation): Situation {
  if (!situation.system.play?.choices.length) return situation;
  const plan = planOf(situation);
  if ("exploit" in plan)
    throw new InputError(`there is an exploit, and so no best play: ${plan.exploit}`);
  return plan.situation;
}
