// Solves the linear equations of one loop, which is a strongly connected component of a graph.
//
// It eliminates states one at a time, joining each edge into a state to each edge out of it (Gaussian
// elimination in the form of Grassmann, Taksar and Heyman). The chance of leaving a state is taken as the sum
// of its edges out, and not as 1 less the chance of staying. With no subtraction there is no cancellation,
// however seldom the loop ends. Elimination can fill a large loop with edges, so if trials leave the loop
// soon enough, the states that are costly to eliminate are solved by Gauss-Seidel iteration instead.
import { sum } from "simple-statistics";
import { beat } from "../heartbeat.js";
import { noUnderflow, TOO_MANY, VANISHING } from "./graph.js";
import { EDGES_PER_STATE } from "./limits.js";

/** The work that all the loops of a graph may still take, counted in edges made. */
export interface LoopAllowance {
  left: number;
}

export function allowanceFor(stateLimit: number): LoopAllowance {
  return { left: stateLimit * EDGES_PER_STATE };
}

/** Some other states, each with the chance of the edge between. */
interface Edges {
  states: number[];
  chances: number[];
}

/** A state's edges at the time when it was eliminated, and its chance of moving at all. */
interface Equation {
  state: number;
  leaving: number;
  ins: Edges;
  outs: Edges;
}

/** Eliminating a state is cheap if it makes no more edges than this. */
const CHEAP = 16;
/** If this many sweeps are enough, iterating is quicker than eliminating the rest. */
const FEW_SWEEPS = 300;
/** This many steps of a sweep cost as much as making one edge. */
const STEPS_PER_EDGE = 20;
/** Iteration ends when no trial has a greater chance than this of still being in the loop. */
export const UNFINISHED = 1e-20;
/** A loop that ends more seldom than this is too near to `VANISHING` to be solved. */
const RAREST_EXIT = 1e-100;
/** The most that rounding can move a result, relative to its size, for each row that is rewritten. */
const ROUNDING_PER_ROW = 1e-15;

function weighed({ states, chances }: Edges, values: Float64Array): number {
  let total = 0;
  for (let i = 0; i < states.length; i++) total += chances[i] * values[states[i]];
  return total;
}

export class Loop {
  /** A bound on the relative error of its solutions. */
  rounding = 0;
  sweeps = 0;
  private readonly eliminated: Equation[] = [];
  private rest: Equation[] = [];
  private readonly outs: Map<number, number>[];
  private readonly ins: Set<number>[];
  private readonly exits: number[];
  private readonly allowance: LoopAllowance;

  /** By state: its edges to the loop's other states, and its chance of leaving the loop. Both are used up. */
  constructor(outs: Map<number, number>[], exits: number[], allowance: LoopAllowance) {
    this.outs = outs;
    this.exits = exits;
    this.allowance = allowance;
    this.ins = outs.map(() => new Set());
    for (const [state, edges] of outs.entries())
      for (const next of edges.keys()) this.ins[next].add(state);
    let left = this.eliminateUpTo([...outs.keys()], CHEAP);
    if (!this.converges(left, FEW_SWEEPS)) {
      left = this.eliminateUpTo(left, Infinity, allowance.left / 2);
      if (!this.converges(left, Infinity)) throw TOO_MANY;
    }
    this.rounding += ROUNDING_PER_ROW * (outs.length + this.sweeps);
    outs.length = 0;
    this.ins.length = 0;
  }

  private costOf(state: number): number {
    return this.ins[state].size * this.outs[state].size;
  }

  /** Eliminates the cheapest states first, until each costs over `most` or just `reserve` is left. Returns the others. */
  private eliminateUpTo(states: number[], most: number, reserve = 0): number[] {
    let left = states;
    while (left.length > 0) {
      const least = left.reduce((best, state) => Math.min(best, this.costOf(state)), Infinity);
      this.allowance.left -= left.length;
      if (least > most || this.allowance.left < reserve) break;
      left = left.filter((state) => {
        if (this.costOf(state) > 1.5 * least + 2 || this.allowance.left < reserve) return true;
        this.eliminate(state);
        return false;
      });
      beat();
    }
    return left;
  }

  private equationOf(state: number): Equation {
    const from = [...this.ins[state]];
    const ins = { states: from, chances: from.map((each) => this.outs[each].get(state) as number) };
    const outs = { states: [...this.outs[state].keys()], chances: [...this.outs[state].values()] };
    const leaving = sum(outs.chances) + this.exits[state];
    if (leaving < RAREST_EXIT) throw TOO_MANY;
    return { state, leaving, ins, outs };
  }

  private eliminate(state: number): void {
    const equation = this.equationOf(state);
    const { leaving, ins, outs } = equation;
    this.eliminated.push(equation);
    this.allowance.left -= this.costOf(state);
    this.rounding += ROUNDING_PER_ROW * ins.states.length;
    for (const next of outs.states) this.ins[next].delete(state);
    for (const [index, from] of ins.states.entries()) {
      const share = ins.chances[index] / leaving;
      const edges = this.outs[from];
      edges.delete(state);
      this.exits[from] += noUnderflow(share * this.exits[state]);
      for (let i = 0; i < outs.states.length; i++) {
        const next = outs.states[i];
        if (next === from) continue;
        const before = edges.get(next);
        if (before === undefined) this.ins[next].add(from);
        edges.set(next, (before ?? 0) + noUnderflow(share * outs.chances[i]));
      }
    }
    this.outs[state].clear();
  }

  /** Whether iterating over these states leaves nearly no trial among them within so many sweeps. */
  private converges(states: number[], most: number): boolean {
    const { allowance } = this;
    this.rest = states.map((state) => this.equationOf(state));
    const cost = sum(states.map((state) => 1 + this.outs[state].size)) / STEPS_PER_EDGE;
    const staying = new Float64Array(this.outs.length).fill(1);
    this.sweeps = 0;
    for (let worst = Number(states.length > 0); worst > UNFINISHED; this.sweeps++) {
      allowance.left -= cost;
      if (this.sweeps === most || allowance.left < 0) return false;
      beat();
      worst = 0;
      for (const { state, leaving, outs } of this.rest) {
        staying[state] = weighed(outs, staying) / leaving;
        worst = Math.max(worst, staying[state]);
      }
    }
    return true;
  }

  /**
   * Backward, it takes what each state gains at once by leaving the loop, and gives what each gains in
   * the end. Forward, it takes the trials that enter at each state, and gives how often each is visited.
   */
  solve(given: Float64Array, forward: boolean): Float64Array {
    const [spread, gather] = forward ? (["outs", "ins"] as const) : (["ins", "outs"] as const);
    for (const equation of this.eliminated) {
      const { states, chances } = equation[spread];
      const share = given[equation.state] / equation.leaving;
      for (let i = 0; i < states.length; i++) given[states[i]] += noUnderflow(share * chances[i]);
    }
    const solved = new Float64Array(given.length);
    // The sweeps may end before a long path is followed, and 0 would say that there is none.
    if (given.some((each) => each > 0))
      for (const { state } of this.rest) solved[state] = VANISHING;
    const settle = (equation: Equation): void => {
      const { state, leaving } = equation;
      solved[state] = noUnderflow((given[state] + weighed(equation[gather], solved)) / leaving);
    };
    // One more sweep than was needed backward covers the same paths forward, in the reverse order.
    const rest = forward ? this.rest.toReversed() : this.rest;
    for (let sweep = 0; sweep <= this.sweeps; sweep++) {
      for (const equation of rest) settle(equation);
      if (sweep % 16 === 15) beat();
    }
    for (let i = this.eliminated.length - 1; i >= 0; i--) settle(this.eliminated[i]);
    return solved;
  }
}
