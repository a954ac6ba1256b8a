// What the engine needs of a rule file in order to solve many circles of one leader on a single graph.
// language/run/shared-rules.ts makes it, and engine/circles uses it.
import type { Trial } from "../dice/trial.js";
import type { Params } from "./parameters.js";

/** One of the circles. All of them number their people in the same way, with 0 for the leader. */
export interface SeatedCircle {
  /** Those numbers, in rising order: the leader's, and then each helper's. */
  seats: number[];
  /** What the system's functions receive for this circle. */
  p: Params;
}

/** A trial between turns: the step to go on from, and the values that it remembers. */
export type SharedState = { step: number; held: number[] };

/**
 * Rules whose states serve all the circles. A state does not say how many passes are left of an
 * outermost `repeat` loop, so one pass stands for them all, and it is the engine that counts.
 */
export interface SharedRules {
  /** Where each circle's trial starts. */
  starts: SharedState[];
  /** Changes the state, with one roll or chance at most. It returns the outcome if the trial ends. */
  turn(trial: Trial, state: SharedState): string | undefined;
  /** Parts the rules into stages, which trials go through in rising order. Each such loop is a stage of its own. */
  stageOf(state: SharedState): number;
  /** For a state that enters such a loop: how many passes it will make. */
  passesFrom(state: SharedState): number | undefined;
  /** For a state at the end of a pass, whose turn leaves the loop: the state that starts another pass instead. */
  nextPass(state: SharedState): SharedState | undefined;
}
