// The transition matrix: for each position, where its turn can lead and with what chance. It outlives a
// cell's graph, so that a row need only be worked out again if its turn has changed.
import type { Experiment } from "../../dice/experiments/experiment.js";
import type { Branch, Chain, Turn } from "../chain/chain.js";
import { NamedChance } from "../chain/named-chance.js";
import type { Position, Positions } from "../chain/positions.js";
import { VANISHING } from "./graph.js";

/** Past this many entries, the rows are written anew as they are wanted. */
const CAPACITY = 1_000_000;

/** Only an experiment with more results than this has any left out for being too rare. */
const WIDE = 64;

/** What is known of one position's row, besides its entries. */
export interface MatrixRow {
  turn: Turn;
  /** Its entries are those from `first` up to `end`. */
  first: number;
  end: number;
  /** The chance that reaches no entry: of dice that exploded too often to follow, and of anything else. */
  highTail: number;
  tail: number;
  /** A bound on the total error in the entries' chances. */
  doubt: number;
  /** Whether any of those three is above 0. */
  inexact: boolean;
  /** The results of a wide experiment that are rarer than this were left to the tail. */
  rarest: number;
  /** Whether any was. */
  pruned: boolean;
  /** How many results of its turn's forks were followed. */
  results: number;
  /** The experiment with the most results, and how many. */
  widest: Experiment | undefined;
  width: number;
  /** The experiment whose odds took the most work, and how much: Infinity if it was given up. */
  hardest: Experiment | undefined;
  work: number;
  /** The chain's version when the row was last seen to hold. */
  version: number;
}

/** A product of named chances, as a result of one of them times an earlier product. Product 0 is 1. */
interface Product {
  chance: NamedChance;
  result: number;
  earlier: number;
}

const known = new WeakMap<Positions, Matrix>();

/**
 * A sparse matrix on flat arrays, with an entry for each leaf of a position's turn. An entry's chance is a
 * fixed number times a product of named chances (those that are parameters). Only the products change from
 * cell to cell, so a row serves every cell that its turn does.
 */
export class Matrix {
  /** By entry: where it leads, its chance, and the product that multiplies that. */
  readonly to: Position[] = [];
  readonly chances: number[] = [];
  readonly product: number[] = [];
  /** By entry: the place of what it scores in the chain's `scoreLists`. */
  readonly labels: number[] = [];
  /** By product: its value in the present cell. */
  readonly productValues: number[] = [1];
  private readonly products: (Product | undefined)[] = [undefined];
  private readonly rows: (MatrixRow | undefined)[] = [];
  private readonly chain: Chain;
  private readonly positions: Positions;

  private constructor(chain: Chain, positions: Positions) {
    this.chain = chain;
    this.positions = positions;
  }

  /** The matrix of some positions, in the cell that their chain stands for. */
  static of(chain: Chain, positions: Positions): Matrix {
    let matrix = known.get(positions);
    if (!matrix || matrix.full) {
      matrix = new Matrix(chain, positions);
      known.set(positions, matrix);
    }
    for (let index = 1; index < matrix.products.length; index++) matrix.evaluate(index);
    return matrix;
  }

  get full(): boolean {
    return this.to.length > CAPACITY;
  }

  private evaluate(index: number): void {
    const { chance, result, earlier } = this.products[index] as Product;
    const factor = result === 1 ? chance.chance : 1 - chance.chance;
    const before = this.productValues[earlier];
    this.productValues[index] = factor > 0 && before > 0 ? Math.max(VANISHING, factor * before) : 0;
  }

  private productOf(earlier: number, chance: NamedChance, result: number): number {
    const found = this.products.findIndex(
      (each) => each?.earlier === earlier && each.chance === chance && each.result === result,
    );
    if (found >= 0) return found;
    this.evaluate(this.products.push({ chance, result, earlier }) - 1);
    return this.products.length - 1;
  }

  /** A position's row. It is left unfinished, and is not kept, once it passes either limit. */
  rowOf(position: Position, mostResults: number, mostWork: number, rarest: number): MatrixRow {
    const { chain, rows } = this;
    let row = rows[position];
    if (row && row.width > WIDE && row.rarest !== rarest) row = undefined;
    if (row?.version === chain.version) return row;
    const turn = chain.turnFrom(this.positions.nodes[position]);
    if (row?.turn !== turn) return this.write(position, turn, mostResults, mostWork, rarest);
    row.version = chain.version;
    return row;
  }

  private write(
    position: Position,
    turn: Turn,
    mostResults: number,
    mostWork: number,
    rarest: number,
  ): MatrixRow {
    const { chain, positions, to, rows } = this;
    const node = positions.nodes[position];
    const row: MatrixRow = {
      turn,
      first: to.length,
      end: 0,
      highTail: 0,
      tail: 0,
      doubt: 0,
      inexact: false,
      rarest,
      pruned: false,
      results: 0,
      widest: undefined,
      width: 0,
      hardest: undefined,
      work: 0,
      version: chain.version,
    };
    const withinLimits = (): boolean => row.results <= mostResults && row.work <= mostWork;
    const follow = (branch: Branch, reached: number, product: number): void => {
      const { experiment } = branch;
      if (experiment === undefined) {
        to.push(positions.after(position, branch));
        this.chances.push(reached);
        this.product.push(product);
        this.labels.push(branch.label);
        return;
      }
      const odds = experiment.odds(mostWork);
      const [work, width] = odds ? [odds.work, odds.results.length] : [Infinity, 0];
      if (work > row.work) [row.hardest, row.work] = [experiment, work];
      if (width > row.width) [row.widest, row.width] = [experiment, width];
      row.results += width;
      if (!odds) return;
      row.doubt += reached * odds.doubt;
      if (odds.tail > 0)
        row[odds.highTail ? "highTail" : "tail"] += Math.max(VANISHING, reached * odds.tail);
      const named = experiment instanceof NamedChance;
      for (let i = 0; i < width && withinLimits(); i++) {
        const result = odds.results[i];
        const chance = named ? reached : reached * odds.chances[i];
        if (chance <= VANISHING) row.tail += VANISHING;
        else if (width > WIDE && chance < rarest) {
          row.tail += chance;
          row.pruned = true;
          row.results--;
        } else {
          const next = branch.next[result] ?? chain.explore(node, turn, branch, result);
          follow(next, chance, named ? this.productOf(product, experiment, result) : product);
        }
      }
    };
    follow(turn.root ?? chain.explore(node, turn), 1, 0);
    row.end = to.length;
    row.inexact = row.doubt + row.tail + row.highTail > 0;
    while (rows.length <= position) rows.push(undefined);
    if (withinLimits() && node.turn === turn) rows[position] = row;
    return row;
  }
}
