// What to tell the players and the designer of each choice: a card, what the choice is worth, and a habit.
import type { Advice } from "../../result.js";
import type { Feature, Move, Vocabulary } from "../../systems/play.js";
import { START } from "../graph/explorer.js";
import { type Card, type Cases, cardsFor, moveAt, type Room, ranked, trimmed } from "./card.js";
import type { Decisions } from "./decisions.js";
import { type Orders, OtherPlays } from "./other-plays.js";
import { conditionOf, formulaOf } from "./wording.js";

/** One choice, with a row for each node at which it is made. */
export interface Chosen extends Vocabulary {
  choice: string;
  nodes: number[];
  optionsAt(row: number): string[];
}

const CARD: Room = { lines: 10, tests: 4 };
const HABIT: Room = { lines: 3, tests: 2 };
/** A test stays only if it wins back this share of what the choice is worth, unless it helps to lose nothing at all. */
const WORTH_A_TEST = { card: 0.002, habit: 0.02 };
const MOST_ALWAYS = 6;
/** Habits are tried on so many edges in all, and so many times at most, as their numbers are nudged. */
const [EDGES_TO_NUDGE, MOST_NUDGES] = [30_000_000, 60];

interface Tried {
  card: Card;
  worth: number;
  visits: Float64Array;
}

function finite(worth: number): number | undefined {
  return worth === -Infinity ? undefined : worth;
}

/** "2", "3" and "4" as "2..4". */
function inRuns(options: string[]): string[] {
  if (!options.every((each) => /^-?\d+$/.test(each))) return options;
  const runs: number[][] = [];
  for (const value of options.map(Number).sort((a, b) => a - b))
    if (runs.at(-1)?.at(-1) === value - 1) runs.at(-1)?.push(value);
    else runs.push([value]);
  return runs.flatMap((run) => (run.length > 2 ? `${run[0]}..${run.at(-1)}` : run.map(String)));
}

export class Adviser {
  private readonly decisions: Decisions;
  private readonly others: OtherPlays;
  private readonly best: { worth: number; visits: Float64Array };

  constructor(decisions: Decisions) {
    this.decisions = decisions;
    this.others = new OtherPlays(decisions.game, decisions);
    this.best = this.others.follow([]);
  }

  comesTo({ nodes }: Chosen): boolean {
    return nodes.some((node) => this.best.visits[node] > 0);
  }

  private ordersOf({ nodes }: Chosen, card: Card): Orders {
    return { nodes, option: (row) => moveAt(card, row).options[row] };
  }

  private tried(chosen: Chosen, card: Card, beside: Orders[]): Tried {
    return { card, ...this.others.follow([...beside, this.ordersOf(chosen, card)]) };
  }

  /** With `strict`, an option that is only as good as the one taken counts as a small loss, as it may stall. */
  private casesOf({ nodes }: Chosen, visits: Float64Array[], strict: boolean): Cases {
    const { decisions } = this;
    const { first } = decisions.game.graph;
    const scale = Math.max(1, Math.abs(this.best.worth));
    const weights = nodes.map((node) => visits.reduce((all, each) => all + each[node], 0));
    return {
      rows: [...nodes.keys()].filter((row) => weights[row] > 0),
      weight: (row) => weights[row],
      loss(row, option) {
        const [node, edge] = [nodes[row], first[nodes[row]] + option];
        if (decisions.isBest(node, edge))
          return strict && edge !== decisions.taken[node] ? 1e-3 * scale : 0;
        return Math.min(1e6 * scale, decisions.values[node] - decisions.worthOf(edge));
      },
    };
  }

  private losesNothing(worth: number): boolean {
    return this.decisions.isEqual(worth, this.best.worth);
  }

  /** The shortest of some cards that is nearly as good as any, or that loses nothing. */
  private shortest(all: Tried[], share: number): Tried {
    const worths = all.map(({ worth }) => worth).filter(Number.isFinite);
    const flat = all.flatMap(({ card, worth }) =>
      card.length === 1 && worth > -Infinity ? worth : [],
    );
    const stake = this.best.worth - (flat.length > 0 ? Math.max(...flat) : Math.min(...worths));
    // A choice that is a small part of the game's worth is given fewer words.
    const price = share * Math.max(stake, Math.min(Math.abs(this.best.worth), 10 * stake));
    const merit = ({ worth, card }: Tried): number =>
      worth - (worths.length > 0 ? price * card.flatMap(({ tests }) => tests).length : 0);
    const perfect = all.filter(({ worth }) => this.losesNothing(worth));
    if (perfect.length > 0)
      return perfect.reduce((a, b) => (b.card.length < a.card.length ? b : a));
    return all.reduce((a, b) => (merit(b) > merit(a) ? b : a));
  }

  /** A card leads trials to where best play seldom goes, so it is fitted again with those visits too. */
  private fitted(
    chosen: Chosen,
    features: Feature[],
    moves: Move[],
    room: Room,
    share: number,
    beside: Orders[],
  ): Tried {
    const all: Tried[] = [];
    const fit = (visits: Float64Array[], strict: boolean, usual?: Move): void => {
      const cases = this.casesOf(chosen, visits, strict);
      for (const card of cardsFor(cases, features, moves, room, usual))
        all.push(this.tried(chosen, card, beside));
    };
    const found = (): Tried => this.shortest(all, share);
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
    return { ...final, card: trimmed(final.card) };
  }

  private neverBest({ nodes, optionsAt, hasNamedOptions }: Chosen): string[] {
    const { decisions } = this;
    const isEver = new Map<string, boolean>();
    for (const [row, node] of hasNamedOptions ? nodes.entries() : [])
      for (const [place, name] of this.best.visits[node] > 0 ? optionsAt(row).entries() : [])
        isEver.set(
          name,
          isEver.get(name) || decisions.isBest(node, decisions.game.graph.first[node] + place),
        );
    return inRuns([...isEver].flatMap(([name, ever]) => (ever ? [] : name)));
  }

  adviceOn(chosen: Chosen): Advice {
    const { choice, features, moves } = chosen;
    const worthOf = (card: Card): number | undefined =>
      finite(this.decisions.reported(START, this.others.worthOf([this.ordersOf(chosen, card)])));
    const { card } = this.fitted(chosen, features, moves, CARD, WORTH_A_TEST.card, []);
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
      card: card.map((line) => ({ when: conditionOf(line) || undefined, take: line.move.words })),
      cardWorth: worthOf(card),
      always: always.filter((each) => kept.includes(each)),
      never: this.neverBest(chosen),
    };
  }

  /** Each card that differs from one by a step in one of its numbers. */
  private *nudgesOf(card: Card, { nodes }: Chosen): Generator<Card> {
    for (const [at, line] of card.entries())
      for (const [place, test] of line.tests.entries()) {
        const { levels } = ranked(test.feature, [...nodes.keys()]);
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

  /** A formula for each choice that can have one. Each is fitted with the earlier ones in force. */
  habitsFor(all: Chosen[]): Record<string, string> {
    const cards = new Map<Chosen, Card>();
    const beside = (chosen: Chosen): Orders[] =>
      [...cards].flatMap(([other, card]) => (other === chosen ? [] : this.ordersOf(other, card)));
    let worth = this.best.worth;
    for (const chosen of all) {
      const features = chosen.features.filter(({ isFormula }) => isFormula);
      const moves = chosen.moves.filter(({ formula }) => formula);
      if (moves.length === 0) continue;
      const found = this.fitted(chosen, features, moves, HABIT, WORTH_A_TEST.habit, beside(chosen));
      // The best move for some dice may have no formula, and then a habit would mislead.
      const hasBetter = (): boolean =>
        chosen.moves.some(
          (move) =>
            !move.formula &&
            this.tried(chosen, [{ tests: [], move }], beside(chosen)).worth > found.worth,
        );
      if (found.worth === -Infinity || hasBetter()) continue;
      cards.set(chosen, found.card);
      worth = found.worth;
    }
    let tries = Math.min(MOST_NUDGES, EDGES_TO_NUDGE / this.decisions.game.graph.edges);
    for (let before = -Infinity; worth > before && !this.losesNothing(worth); ) {
      before = worth;
      for (const [chosen, card] of cards)
        for (const nudged of this.nudgesOf(card, chosen)) {
          const tried = tries-- > 0 ? this.tried(chosen, nudged, beside(chosen)).worth : worth;
          if (tried <= worth || this.decisions.isEqual(tried, worth)) continue;
          cards.set(chosen, nudged);
          worth = tried;
        }
    }
    return Object.fromEntries([...cards].map(([{ choice }, card]) => [choice, formulaOf(card)]));
  }
}
