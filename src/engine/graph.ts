import type { Answer, Question } from "../dice/question.js";
import type { State } from "../systems/definition.js";
import { GOES_ON } from "./player.js";
import { hashState, sameState } from "./state.js";

/** A point inside a turn where the rules ask the dice. */
export interface Fork extends Question {
  /** The fork before it in the turn, and the answer there that leads here. */
  parent: Fork | undefined;
  answer: Answer;
  next: Record<Answer, Fork | Leaf | undefined>;
}

/** One way for a turn to end. */
export interface Leaf {
  ask: undefined;
  /** Numbers the kept leaves of one turn, and is -1 for a leaf that is not kept. */
  index: number;
  to: Node;
  /** What the turn marked and added, if anything. */
  scores: number[] | undefined;
}

/** A state between turns, or an outcome. */
export interface Node {
  state: State;
  outcome: number;
  /** As much of its turn as has been seen. */
  turn: Fork | Leaf | undefined;
  leaves: number;
  /** Most nodes have just one position, and are spared a map. */
  first: Position | undefined;
  others: Map<string, Position> | undefined;
  /** Another node with the same hash. */
  rival: Node | undefined;
}

/** A node, with the scores so far. Trials in the same position are alike from here on. */
export interface Position {
  node: Node;
  scores: number[];
  key: string;
  /** What has arrived here in the current turn. */
  weight: number;
  /** Where each leaf of the node's turn leads, by the leaf's index. */
  after: (Position | undefined)[];
}

/** Past this many forks, leaves and positions, the graph stops keeping turns and is begun again. */
const CAPACITY = 250_000;

function nodeOf(state: State, outcome: number, rival?: Node): Node {
  return { state, outcome, turn: undefined, leaves: 0, first: undefined, others: undefined, rival };
}

/** The states that a situation's trials have been seen in, with equal ones merged. */
export class Graph {
  size = 0;
  private readonly nodes = new Map<number, Node>();
  private readonly endings: Node[] = [];

  get full(): boolean {
    return this.size > CAPACITY;
  }

  node(state: State): Node {
    const hash = hashState(state);
    const first = this.nodes.get(hash);
    for (let node = first; node; node = node.rival) if (sameState(node.state, state)) return node;
    const node = nodeOf(state, GOES_ON, first);
    this.nodes.set(hash, node);
    return node;
  }

  ending(outcome: number): Node {
    this.endings[outcome] ??= nodeOf({}, outcome);
    return this.endings[outcome];
  }

  position(node: Node, scores: number[], key = scores.join()): Position {
    const known = node.first?.key === key ? node.first : node.others?.get(key);
    if (known) return known;
    const position = { node, scores, key, weight: 0, after: Array(node.leaves || 4) };
    if (node.first) node.others = (node.others ?? new Map()).set(key, position);
    else node.first = position;
    this.size++;
    return position;
  }
}
