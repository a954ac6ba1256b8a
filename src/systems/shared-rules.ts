// What the engine needs of a rule file in order to solve many circles of one leader on a single graph.
// language/run/shared makes it, and engine/circles uses it.
import type { Trial } from "../dice/trial.js";
import type { Params } from "./parameters.js";

/** One of the circles. All of them number their people in the same way, with 0 for the leader. */
export interface SeatedCircle {
  /** Those numbers, in rising order: the leader's, and then each helper's. */
  seats: number[];
  /** What the system's functions receive for this circle. */
  p: Params;
}

/**
 * Rules whose states serve all the circles. States are numbered from 0, in the order in which they are first
 * given out. A state does not say how many passes are left of an outermost `repeat` loop, so one pass
 * stands for them all, and it is the engine that counts.
 */
export interface SharedRules {
  /** Where each circle's trial starts. */
  starts: number[];
  /** Plays from a state, with one roll or chance at most. It gives the next state, or the outcome if the trial ends. */
  turn(trial: Trial, state: number): number | string;
  /** Whether the players choose in a state's turn. Its roll then has a result for each option. */
  isChoice(state: number): boolean;
  /** Parts the rules into stages, which trials go through in rising order. Each such loop is a stage of its own. */
  stageOf(state: number): number;
  /** For a state that enters such a loop: how many passes it will make. */
  passesFrom(state: number): number | undefined;
  /** Whether a state is at the end of a pass. Its turn leaves the loop. */
  endsPass(state: number): boolean;
  /** For such a state: the one that starts another pass instead. */
  nextPass(state: number): number;
}
