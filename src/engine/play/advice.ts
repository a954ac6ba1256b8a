// The advice on each choice of a game, drawn from best play:
// - a card: a decision list that players can follow at the table (card.ts)
// - the worth of always taking one option, which shows how much the choice matters
// - a habit: a shorter card, written as a formula that the user can pass back and edit
//
// Each candidate card is valued exactly, by playing it on the graph (policy-evaluator.ts).
import type { Advice } from "../../result.js";
import type { CardMove, Feature, Vocabulary } from "../../systems/play.js";
import { START } from "../graph/explorer.js";
import type { BestPlay } from "./best-play.js";
import {
  type Card,
  type CardLimits,
  fitCards,
  moveAt,
  rankFeature,
  simplified,
  type TrainingSet,
} from "./card.js";
import { conditionText, formulaOf } from "./card-formulas.js";
import { type FixedChoice, PolicyEvaluator } from "./policy-evaluator.js";

/** One choice, with a row for each node at which it is made. */
export interface ChoicePoints extends Vocabulary {
  choice: string;
  nodes: number[];
  optionsAt(row: number): string[];
}

const CARD_LIMITS: CardLimits = { lines: 10, tests: 4 };
const HABIT_LIMITS: CardLimits = { lines: 3, tests: 2 };
/**
 * A test must gain this share of what the choice is worth, unless it makes the card as good as best
 * play.
 */
const PRICE_OF_A_TEST = { card: 0.002, habit: 0.02 };
/** The most options whose worth when always taken is reported. */
const MOST_ALWAYS = 6;
/** Limits on tuning the habits' numbers: the edges evaluated in all, and the tries. */
const [MOST_TUNING_EDGES, MOST_TUNING_TRIES] = [30_000_000, 60];

interface ValuedCard {
  card: Card;
  worth: number;
  visits: Float64Array;
}

function finite(worth: number): number | undefined {
  return worth === -Infinity ? undefined : worth;
}

/** "2", "3" and "4" as "2..4". */
function asRanges(options: string[]): string[] {
  if (!options.every((each) => /^-?\d+$/.test(each))) return options;
  const runs: number[][] = [];
  for (const value of options.map(Number).sort((a, b) => a - b))
    if (runs.at(-1)?.at(-1) === value - 1) runs.at(-1)?.push(value);
    else runs.push([value]);
  return runs.flatMap((run) => (run.length > 2 ? `${run[0]}..${run.at(-1)}` : run.map(String)));
}

export class Adviser {
  private readonly bestPlay: BestPlay;
  private readonly evaluator: PolicyEvaluator;
  private readonly best: { worth: number; visits: Float64Array };

  constructor(bestPlay: BestPlay) {
    this.bestPlay = bestPlay;
    this.evaluator = new PolicyEvaluator(bestPlay);
    this.best = this.evaluator.evaluate([]);
  }

  /** Whether best play ever reaches the choice. */
  comesTo({ nodes }: ChoicePoints): boolean {
    return nodes.some((node) => this.best.visits[node] > 0);
  }

  /** The choice as a card makes it. */
  private fixedBy({ nodes }: ChoicePoints, card: Card): FixedChoice {
    return { nodes, option: (row) => moveAt(card, row).options[row] };
  }

  private valued(points: ChoicePoints, card: Card, otherChoices: FixedChoice[]): ValuedCard {
    return { card, ...this.evaluator.evaluate([...otherChoices, this.fixedBy(points, card)]) };
  }

  /**
   * Weighs each row by its `visits`. With `penaliseTies`, an option that is only tied with the one
   * taken counts as a small loss, since always taking it might never end the trial.
   */
  private trainingSetOf(
    { nodes }: ChoicePoints,
    visits: Float64Array[],
    penaliseTies: boolean,
  ): TrainingSet {
    const { bestPlay } = this;
    const { first } = bestPlay.mdp.graph;
    const scale = Math.max(1, Math.abs(this.best.worth));
    const weights = nodes.map((node) => visits.reduce((all, each) => all + each[node], 0));
    return {
      rows: [...nodes.keys()].filter((row) => weights[row] > 0),
      weight: (row) => weights[row],
      loss(row, option) {
        const [node, edge] = [nodes[row], first[nodes[row]] + option];
        if (bestPlay.isBest(node, edge))
          return penaliseTies && edge !== bestPlay.taken[node] ? 1e-3 * scale : 0;
        return Math.min(1e6 * scale, bestPlay.values[node] - bestPlay.worthOf(edge));
      },
    };
  }

  private losesNothing(worth: number): boolean {
    return this.bestPlay.isEqual(worth, this.best.worth);
  }

  /**
   * The shortest card that loses nothing, if there is one. Otherwise, the best after charging a
   * price for each test. The price is `share` of the stake: what best play gains over the best
   * single move.
   */
  private bestTradeOff(all: ValuedCard[], share: number): ValuedCard {
    const worths = all.map(({ worth }) => worth).filter(Number.isFinite);
    const oneLiners = all.flatMap(({ card, worth }) =>
      card.length === 1 && worth > -Infinity ? worth : [],
    );
    const stake =
      this.best.worth - (oneLiners.length > 0 ? Math.max(...oneLiners) : Math.min(...worths));
    // If the stake is a small part of the whole game's worth, the price is raised, up to tenfold.
    const price = share * Math.max(stake, Math.min(Math.abs(this.best.worth), 10 * stake));
    const merit = ({ worth, card }: ValuedCard): number =>
      worth - (worths.length > 0 ? price * card.flatMap(({ tests }) => tests).length : 0);
    const perfect = all.filter(({ worth }) => this.losesNothing(worth));
    if (perfect.length > 0)
      return perfect.reduce((a, b) => (b.card.length < a.card.length ? b : a));
    return all.reduce((a, b) => (merit(b) > merit(a) ? b : a));
  }

  /**
   * Fits cards and picks one. An imperfect card leads trials to states that best play seldom
   * reaches, so there is a second fit with those visits added.
   */
  private fitCard(
    points: ChoicePoints,
    features: Feature[],
    moves: CardMove[],
    limits: CardLimits,
    share: number,
    otherChoices: FixedChoice[],
  ): ValuedCard {
    const all: ValuedCard[] = [];
    const fit = (visits: Float64Array[], penaliseTies: boolean, defaultMove?: CardMove): void => {
      const training = this.trainingSetOf(points, visits, penaliseTies);
      for (const card of fitCards(training, features, moves, limits, defaultMove))
        all.push(this.valued(points, card, otherChoices));
    };
    const found = (): ValuedCard => this.bestTradeOff(all, share);
    const isSettled = (): boolean => this.losesNothing(found().worth) && found().card.length <= 2;
    fit([this.best.visits], false);
    // With two moves, the exceptions to one may be simpler than those to the other.
    if (moves.length === 2 && !isSettled())
      fit(
        [this.best.visits],
        false,
        moves.find((move) => move !== all[0].card[0].move),
      );
    const { worth, visits, card } = found();
    if (worth === -Infinity) fit([this.best.visits], true);
    else if (!this.losesNothing(worth))
      fit([this.best.visits, visits], false, card[card.length - 1].move);
    const final = found();
    return { ...final, card: simplified(final.card) };
  }

  /** The options that are never best, in any state that best play reaches. */
  private neverBest({ nodes, optionsAt, hasNamedOptions }: ChoicePoints): string[] {
    const { bestPlay } = this;
    const isEver = new Map<string, boolean>();
    for (const [row, node] of hasNamedOptions ? nodes.entries() : [])
      for (const [place, name] of this.best.visits[node] > 0 ? optionsAt(row).entries() : [])
        isEver.set(
          name,
          isEver.get(name) || bestPlay.isBest(node, bestPlay.mdp.graph.first[node] + place),
        );
    return asRanges([...isEver].flatMap(([name, ever]) => (ever ? [] : name)));
  }

  adviceOn(points: ChoicePoints): Advice {
    const { choice, features, moves } = points;
    const worthOf = (card: Card): number | undefined =>
      finite(this.bestPlay.reported(START, this.evaluator.worthOf([this.fixedBy(points, card)])));
    const { card } = this.fitCard(points, features, moves, CARD_LIMITS, PRICE_OF_A_TEST.card, []);
    const plain = moves.filter(({ isPlain }) => isPlain);
    const always = plain.map((move) => ({
      take: move.words,
      worth: worthOf([{ tests: [], move }]),
    }));
    const kept = always
      .toSorted((a, b) => (b.worth ?? -1e300) - (a.worth ?? -1e300))
      .slice(0, MOST_ALWAYS);
    return {
      choice,
      card: card.map((line) => ({ when: conditionText(line) || undefined, take: line.move.words })),
      cardWorth: worthOf(card),
      always: always.filter((each) => kept.includes(each)),
      never: this.neverBest(points),
    };
  }

  /** Each card that has one end of one test moved to the feature's next value. */
  private *neighboursOf(card: Card, { nodes }: ChoicePoints): Generator<Card> {
    for (const [at, line] of card.entries())
      for (const [place, test] of line.tests.entries()) {
        const { levels } = rankFeature(test.feature, [...nodes.keys()]);
        for (const end of test.feature.texts || test.feature.isTruth
          ? []
          : (["least", "most"] as const))
          for (const step of Number.isFinite(test[end]) ? [-1, 1] : []) {
            const moved = { ...test, [end]: levels[levels.indexOf(test[end]) + step] };
            if (moved.least <= moved.most)
              yield card.with(at, { ...line, tests: line.tests.with(place, moved) });
          }
      }
  }

  /**
   * A formula for each choice that can have one. Each is fitted with the earlier ones in force, and
   * then their numbers are tuned together by hill climbing.
   */
  habitsFor(all: ChoicePoints[]): Record<string, string> {
    const cards = new Map<ChoicePoints, Card>();
    const otherChoices = (points: ChoicePoints): FixedChoice[] =>
      [...cards].flatMap(([other, card]) => (other === points ? [] : this.fixedBy(other, card)));
    let worth = this.best.worth;
    for (const points of all) {
      const features = points.features.filter(({ isFormula }) => isFormula);
      const moves = points.moves.filter(({ formula }) => formula);
      if (moves.length === 0) continue;
      const found = this.fitCard(
        points,
        features,
        moves,
        HABIT_LIMITS,
        PRICE_OF_A_TEST.habit,
        otherChoices(points),
      );
      // The best move for some dice may have no formula, and then a habit would mislead.
      const hasBetter = (): boolean =>
        points.moves.some(
          (move) =>
            !move.formula &&
            this.valued(points, [{ tests: [], move }], otherChoices(points)).worth > found.worth,
        );
      if (found.worth === -Infinity || hasBetter()) continue;
      cards.set(points, found.card);
      worth = found.worth;
    }
    let tries = Math.min(MOST_TUNING_TRIES, MOST_TUNING_EDGES / this.bestPlay.mdp.graph.edges);
    for (let before = -Infinity; worth > before && !this.losesNothing(worth); ) {
      before = worth;
      for (const [points, card] of cards)
        for (const neighbour of this.neighboursOf(card, points)) {
          const valued =
            tries-- > 0 ? this.valued(points, neighbour, otherChoices(points)).worth : worth;
          if (valued <= worth || this.bestPlay.isEqual(valued, worth)) continue;
          cards.set(points, neighbour);
          worth = valued;
        }
    }
    return Object.fromEntries([...cards].map(([{ choice }, card]) => [choice, formulaOf(card)]));
  }
}
