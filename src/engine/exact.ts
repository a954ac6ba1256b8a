import { sum } from "simple-statistics";
import type { Range, System } from "../systems/definition.js";
import { inRulesOf } from "../systems/guards.js";
import type { Params } from "../systems/parameters.js";
import type { Situation } from "../systems/situation.js";
import { isTrusted } from "../systems/trust.js";
import { isAccurate, lossOf, netMean, ROUNDING, TOLERANCE, type Totals } from "./bounds.js";
import { dropChain } from "./chain/index.js";
import { endlessLoop, FAILS, GOES_ON, measureNames } from "./chain/turn-runner.js";
import { sharesCircles, totalsOfCircle } from "./circles/index.js";
import { DEEP, DROPPED, Explorer, RAREST_FAULT, START } from "./graph/explorer.js";
import { lifted, TOO_MANY, VANISHING, zeros } from "./graph/graph.js";
import {
  CHEAP_STATES,
  EDGES_A_STATE,
  MOST_PRUNED,
  MOST_STATES,
  NEGLIGIBLE,
} from "./graph/limits.js";
import { whyTooMany } from "./graph/refusal.js";
import { Solver } from "./graph/solver.js";
import { Scorecard, scoresReadAtEnd } from "./scorecard.js";

/** A distribution leaves out values that are rarer than this. */
const TOO_RARE_TO_LIST = 1e-15;
/** As a share of a tally's mean deviation, this is far less than any simulation's margin. */
const NEXT_TO_NOTHING = 1e-6;
/** No more distributions are tried once so many have proved too large. */
const MOST_REFUSED = 2;

const LOSES_TOO_MUCH =
  "the answer turns on results that are too rare to follow, such as dice that explode dozens of times";
const ROUNDS_TOO_MUCH = "its loops have so many states that rounding could spoil the ninth decimal";

/** A graph with its solution. */
interface Solved {
  explorer: Explorer;
  solver: Solver;
  visits: Float64Array;
  /** The trials that ended, and the nodes of those that count. */
  card: Scorecard;
  counted: number[];
  /** The probability that was not followed, and of that, the probability that met a fault. */
  dropped: number;
  failed: number;
  fault: Error | undefined;
}

/** Where the probability of a solved graph stopped. The card gets the distribution of `tally`. */
function gather(explorer: Explorer, solver: Solver, tally?: number): Solved {
  const { graph, positions, positionOf, chain } = explorer;
  const visits = solver.visits(START);
  const card = new Scorecard(chain.system, chain.p, tally === undefined ? [] : [tally]);
  const solved: Solved = {
    explorer,
    solver,
    visits,
    card,
    counted: [],
    dropped: visits[DROPPED],
    failed: 0,
    fault: undefined,
  };
  let likeliest = 0;
  const fail = (chance: number, fault: Error): void => {
    solved.failed += chance;
    if (chance > likeliest) [likeliest, solved.fault] = [chance, fault];
  };
  for (let node = START; node < graph.size; node++) {
    if (!graph.isSink(node)) continue;
    const { outcome, error } = positions.nodes[positionOf[node]];
    if (outcome === GOES_ON) solved.dropped += visits[node];
    else if (outcome === FAILS) fail(visits[node], error as Error);
    else if (card.add(outcome, positions.allScoresOf(positionOf[node]), visits[node]))
      solved.counted.push(node);
  }
  for (const trap of solver.traps) {
    const states = trap.map((node) => positions.nodes[positionOf[node]].state);
    fail(sum(trap.map((node) => visits[node])), endlessLoop(chain.system, states, chain.p));
  }
  if (solved.failed > RAREST_FAULT) throw solved.fault;
  return solved;
}

/** Finds and solves a situation's graph, or says why it is too large. Positions carry `tally`, if it is given. */
function solve(situation: Situation, limit: number, tally?: number): Solved | (() => string) {
  const explorer = Explorer.of(situation, scoresReadAtEnd(situation.system, tally), limit);
  const allowance = { left: limit * EDGES_A_STATE };
  try {
    let earlier: Map<number, number> | undefined;
    for (let negligible = NEGLIGIBLE; ; negligible *= 1e-3) {
      explorer.explore(negligible, earlier);
      const solver = new Solver(explorer.graph, allowance, explorer.components);
      const solved = gather(explorer, solver, tally);
      const { card, dropped, visits } = solved;
      if (!explorer.pruned || negligible < VANISHING) return solved;
      if (dropped <= MOST_PRUNED * (card.total || MOST_PRUNED)) return solved;
      const found = explorer.positionOf.slice(START);
      earlier = new Map(found.map((position, index) => [position, visits[START + index]]));
    }
  } catch (error) {
    if (error === TOO_MANY) return () => whyTooMany(explorer);
    throw error;
  }
}

interface Labels {
  /** The labels of a graph's edges, in the order in which they first come. */
  used: number[];
  /** By label: how often a trial that counts takes such an edge, and 1 if any leads on to another turn. */
  weights: Float64Array;
  goesOn: Float64Array;
}

function weighLabels(
  { graph, chain }: Explorer,
  visits: Float64Array,
  counts: Float64Array,
): Labels {
  const { size, first, end, to, chance, label } = graph;
  const weights = zeros(chain.scoreLists.length);
  const goesOn = zeros(weights.length);
  const seen = zeros(weights.length);
  const used: number[] = [];
  for (let node = START; node < size; node++) {
    for (let edge = first[node], last = end[node]; edge < last; edge++) {
      const at = label[edge];
      if (at === 0) continue;
      if (seen[at]++ === 0) used.push(at);
      if (end[to[edge]] > 0) goesOn[at] = 1;
      weights[at] += lifted(visits[node] * chance[edge]) * counts[to[edge]];
    }
  }
  return { used, weights, goesOn };
}

/** Adds the events and tallies that turns score to those that the card has from the trials' ends. */
function totalsOf({ explorer, solver, visits, card, counted, ...lost }: Solved): Totals {
  const { graph, chain } = explorer;
  const { system } = chain;
  const { outcomes, events, tallies } = measureNames(system);
  const { size } = graph;
  const scoreLists = chain.scoreLists as number[][];
  const { hits, misses, sums: gains, losses } = card;
  const atEnds = (): Float64Array => {
    const values = zeros(size);
    for (const node of counted) values[node] = 1;
    return values;
  };
  // By node: the chance that a trial from there will count.
  const counts = system.condition ? solver.values(atEnds()) : zeros(size).fill(1);

  const { used, weights, goesOn } = weighLabels(explorer, visits, counts);
  const largest = tallies.map(() => 0);
  for (const at of used) {
    for (let tally = 0; tally < tallies.length; tally++) {
      const amount = scoreLists[at][events.length + tally];
      if (amount > 0) gains[tally] += weights[at] * amount;
      else losses[tally] -= weights[at] * amount;
      largest[tally] = Math.max(largest[tally], Math.abs(amount));
    }
  }
  for (let event = 0; event < events.length; event++) {
    // The card already has an event that positions carry.
    if (explorer.positions.carried.includes(event)) continue;
    const marking = used.filter((at) => scoreLists[at][event] > 0);
    if (marking.length === 0) continue;
    const labels = new Uint8Array(scoreLists.length);
    for (const at of marking) labels[at] = 1;
    // What is marked only as a trial ends is marked once at most, so its chance is a plain sum.
    const hit = marking.some((at) => goesOn[at])
      ? solver.values(zeros(size), { labels, worth: counts })[START]
      : sum(marking.map((at) => weights[at]));
    hits[outcomes.length + event] = hit;
    // A small remainder is found in its own right, as a difference could not tell tiny from none.
    misses[outcomes.length + event] =
      hit > 0.999 * card.total
        ? solver.values(atEnds(), { labels, worth: zeros(size) })[START]
        : card.total - hit;
  }

  const rounding = ROUNDING + solver.rounding;
  const means = gains.map((gain, k) => netMean(gain, losses[k], rounding));
  // Nothing says what a trial would have come to after a fault, so it is allowed far more than any other.
  const unknown = means.map((mean, k) => lost.failed * 1000 * Math.max(Math.abs(mean), largest[k]));
  if (means.some((mean, k) => unknown[k] > TOLERANCE * Math.max(card.total, Math.abs(mean))))
    throw lost.fault;
  const deep = system.deepest && !system.condition ? visits[DEEP] : 0;
  return {
    hits,
    misses,
    means,
    meanErrors: unknown.map((error, k) => error + rounding * (gains[k] + losses[k])),
    dropped: lost.dropped + (visits[DEEP] - deep),
    failed: lost.failed,
    deep,
    doubt: explorer.doubts.reduce(
      (all, [node, each]) => all + visits[node] * each,
      solver.unfinished,
    ),
    rounding,
    condition: system.condition && [card.total, card.passedOver],
  };
}

export interface Computed {
  totals?: Totals;
  /** If there are none: what in the rules made the states multiply. */
  refusal?: string;
}

/** The values of the tally that a graph carried, in rising order, with their chances. */
function distributionOf({ card }: Solved): [value: number, chance: number][] {
  const { total } = card;
  return [...card.histograms[0]]
    .map(([value, chance]): [number, number] => [value, card.passedOver ? chance / total : chance])
    .sort(([left], [right]) => left - right);
}

function isListed([, chance]: [number, number]): boolean {
  return chance >= TOO_RARE_TO_LIST;
}

/** Each tally's distribution, where that is within the limit. A graph for each is far smaller than one for them all. */
function spreadsOf(situation: Situation, limit: number): Totals["spreads"] {
  let refused = 0;
  const { system, context } = situation;
  return Object.entries(system.tallies ?? {}).map(([name, tally], index) => {
    const solved = refused < MOST_REFUSED && solve(situation, limit, index);
    if (typeof solved !== "object") return void refused++;
    const values = distributionOf(solved);
    const whole = solved.dropped + solved.failed === 0;
    const highest = whole && solved.visits[DEEP] === 0;
    const lowest = highest || (whole && system.deepest && !system.condition);
    const written = !highest && isTrusted(system) ? system.states?.bounds(context) : undefined;
    const range = tally.range?.(context) ?? written?.get(name) ?? [-Infinity, Infinity];
    const least = lowest ? values[0][0] : range[0];
    const most = highest ? values[values.length - 1][0] : range[1];
    return {
      distribution: values.filter(isListed),
      ...(least > -Infinity && { least }),
      ...(most < Infinity && { most }),
    };
  });
}

/** A situation's totals from its own graph, or else a function that says why there are none. */
function totalsByGraph(situation: Situation, limit: number): Totals | (() => string) {
  const solved = solve(situation, limit);
  if (typeof solved === "function") return solved;
  let totals: Totals;
  try {
    totals = totalsOf(solved);
  } catch (error) {
    if (error === TOO_MANY) return () => whyTooMany(solved.explorer);
    throw error;
  }
  if (isAccurate(totals)) return totals;
  if (solved.fault) throw solved.fault;
  return () => (lossOf(totals) > TOLERANCE / 2 ? LOSES_TOO_MUCH : ROUNDS_TOO_MUCH);
}

function hasRoster({ parameters }: System, params: Params): boolean {
  for (const name in params) if (params[name] && parameters[name].kind === "roster") return true;
  return false;
}

/**
 * The method for circles has far fewer states where many helpers are unlike. But a small graph is quicker
 * still, as it merges helpers who are alike and serves the next cell too, so that is tried first.
 */
function totalsByAnyMethod(situation: Situation, limit: number): Totals | (() => string) {
  const { system, params } = situation;
  const mayHelp = limit >= CHEAP_STATES && sharesCircles(system) && hasRoster(system, params);
  if (!mayHelp) return totalsByGraph(situation, limit);
  const cheap = totalsByGraph(situation, CHEAP_STATES);
  if (typeof cheap !== "function") return cheap;
  return (
    totalsOfCircle(situation, limit) ??
    (limit > CHEAP_STATES ? totalsByGraph(situation, limit) : cheap)
  );
}

/** Where a legal situation's probability goes, if that takes no more than `limit` states. */
export function computeExactly(
  situation: Situation,
  distribution: boolean,
  limit = MOST_STATES,
): Computed {
  return inRulesOf(situation.system, () => {
    const totals = totalsByAnyMethod(situation, limit);
    if (typeof totals === "function") return { refusal: totals() };
    if (distribution && totals.condition?.[0] !== 0) totals.spreads = spreadsOf(situation, limit);
    return { totals };
  });
}

/** The top of a distribution, but for values so rare that they add next to nothing to its mean. */
function likelyTop(values: [value: number, chance: number][]): number {
  const mean = sum(values.map(([value, chance]) => value * chance));
  const deviation = sum(values.map(([value, chance]) => Math.abs(value - mean) * chance));
  let beyond = 0;
  const top = values.findLast(([value, chance]) => {
    beyond += Math.abs(value - mean) * chance;
    return beyond >= NEXT_TO_NOTHING * deviation;
  });
  return (top ?? values[0])[0];
}

/** The least and the most that a tally is at all likely to come to, if that is cheap to compute. */
export function likelyRange(situation: Situation, tally: number): Range | undefined {
  try {
    const solved = solve(situation, CHEAP_STATES, tally);
    const values = typeof solved === "object" ? distributionOf(solved) : [];
    return values.length > 0
      ? [(values.find(isListed) ?? values[0])[0], likelyTop(values)]
      : undefined;
  } catch (error) {
    // Nobody asked for this, so a fault in the rules is left for the trials that really meet it.
    if (typeof error === "symbol") throw error;
    dropChain();
    return undefined;
  }
}
