// Prepares a cell of a game with choices: finds best play for the engines to follow and, if asked,
// the advice that goes into the cell's answer.
import { InputError } from "../../errors.js";
import type { LegalCell, Play } from "../../result.js";
import type { State, System } from "../../systems/definition.js";
import { inRulesOf } from "../../systems/guards.js";
import type { Params } from "../../systems/parameters.js";
import type { Decision } from "../../systems/play.js";
import { type Situation, situationOf } from "../../systems/situation.js";
import { START } from "../graph/explorer.js";
import { TOO_MANY } from "../graph/graph.js";
import { Adviser, type ChoicePoints } from "./advice.js";
import { cachedPlanOf, findPlan, type Solution } from "./plan.js";

export interface Prepared {
  /**
   * The situation with its policy. There is none if the players have an exploit: a way to gain
   * without limit.
   */
  situation?: Situation;
  /** What the cell's answer says about play. */
  played?: Pick<LegalCell, "play" | "exploit">;
}

/** Groups the decisions by the choice that they belong to. */
function choicesOf({ system, context }: Situation, { decisions }: Solution): ChoicePoints[] {
  const states = system.states as NonNullable<System["states"]>;
  const entries = [...decisions];
  return (system.play?.choices ?? []).flatMap((choice) => {
    const here = entries.filter(([, { state }]) => states.choiceAt(state) === choice);
    const made = here.map(([, decision]): Decision<State> => decision);
    if (here.length === 0) return [];
    return {
      choice,
      nodes: here.map(([node]) => node),
      optionsAt: (row) => states.optionsAt(made[row].state, context),
      ...states.vocabularyOf(made, context),
    };
  });
}

/**
 * Adds the habits' worth. It is found by compiling the game with them, so it is what a user who
 * passes them back will get.
 */
function withHabits(
  system: System,
  given: Params,
  habits: Record<string, string>,
  { bestPlay }: Solution,
): Partial<Play> {
  try {
    const plan = findPlan(situationOf(system.play?.withHabits?.(habits) as System, given));
    return "worth" in plan ? { habits, habitsWorth: bestPlay.reported(START, plan.worth) } : {};
  } catch (error) {
    if (error instanceof InputError) return {};
    throw error;
  }
}

function adviceOn(situation: Situation, given: Params, solution: Solution): Partial<Play> {
  try {
    const adviser = new Adviser(solution.bestPlay);
    const choices = choicesOf(situation, solution).filter((each) => adviser.comesTo(each));
    if (choices.length === 0) return { advice: [] };
    const advice = choices.map((each) => adviser.adviceOn(each));
    const habits = adviser.habitsFor(choices);
    return {
      advice,
      ...(Object.keys(habits).length > 0 && withHabits(situation.system, given, habits, solution)),
    };
  } catch (error) {
    // The loops of a card's policy may be too large to solve. The odds are then given without
    // advice.
    if (error === TOO_MANY) return {};
    throw error;
  }
}

/**
 * With `advise`, the answer also gets cards and habits. If habits already make every choice, there
 * is nothing to solve, and their worth is found only if that takes at most `limit` states.
 */
export function prepare(system: System, given: Params, limit = 0, advise = false): Prepared {
  const situation = situationOf(system, given);
  const { play } = system;
  if (!play) return { situation };
  let advice: Partial<Play> | undefined;
  const onSolved = (solution: Solution): void => {
    advice = inRulesOf(system, () => adviceOn(situation, given, solution));
  };
  const plan =
    play.choices.length > 0
      ? cachedPlanOf(situation, advise ? onSolved : undefined)
      : limit > 0 && findPlan(situation, limit);
  if (!plan || "refusal" in plan) return { situation };
  if ("exploit" in plan) return { played: plan };
  return {
    situation: plan.situation,
    played: { play: { for: play.for, worth: plan.worth, ...advice } },
  };
}
