// A cell of a game with choices: how its trials are played, and what its answer says of that.
import { InputError } from "../../errors.js";
import type { LegalCell, Play } from "../../result.js";
import type { State, System } from "../../systems/definition.js";
import { inRulesOf } from "../../systems/guards.js";
import type { Params } from "../../systems/parameters.js";
import type { Decision } from "../../systems/play.js";
import { type Situation, situationOf } from "../../systems/situation.js";
import { START } from "../graph/explorer.js";
import { TOO_MANY } from "../graph/graph.js";
import { Adviser, type Chosen } from "./advice.js";
import { findPlan, planOf, type Solution } from "./plan.js";

export interface Prepared {
  /** With best play among its values. There is none if the players have an exploit. */
  situation?: Situation;
  played?: Pick<LegalCell, "play" | "exploit">;
}

function choicesOf({ system, context }: Situation, { points }: Solution): Chosen[] {
  const states = system.states as NonNullable<System["states"]>;
  const all = [...points];
  return (system.play?.choices ?? []).flatMap((choice) => {
    const own = all.filter(([, { state }]) => states.choiceAt(state) === choice);
    const decisions = own.map(([, decision]): Decision<State> => decision);
    if (own.length === 0) return [];
    return {
      choice,
      nodes: own.map(([node]) => node),
      optionsAt: (row) => states.optionsAt(decisions[row].state, context),
      ...states.vocabularyOf(decisions, context),
    };
  });
}

/** The worth of some habits is that of the game compiled with them, just as when a user passes them back. */
function withHabits(
  system: System,
  given: Params,
  habits: Record<string, string>,
  { decisions }: Solution,
): Partial<Play> {
  try {
    const plan = findPlan(situationOf(system.play?.withHabits?.(habits) as System, given));
    return "worth" in plan ? { habits, habitsWorth: decisions.reported(START, plan.worth) } : {};
  } catch (error) {
    if (error instanceof InputError) return {};
    throw error;
  }
}

function adviceOn(situation: Situation, given: Params, solution: Solution): Partial<Play> {
  try {
    const adviser = new Adviser(solution.decisions);
    const choices = choicesOf(situation, solution).filter((each) => adviser.comesTo(each));
    if (choices.length === 0) return {};
    const advice = choices.map((each) => adviser.adviceOn(each));
    const habits = adviser.habitsFor(choices);
    return {
      advice,
      ...(Object.keys(habits).length > 0 && withHabits(situation.system, given, habits, solution)),
    };
  } catch (error) {
    // Another play's loops may be too large to solve, which is no reason to withhold the odds.
    if (error === TOO_MANY) return {};
    throw error;
  }
}

/** If habits make every choice, their worth is found only within `limit` states. */
export function prepare(system: System, given: Params, limit = 0, advise = false): Prepared {
  const situation = situationOf(system, given);
  const { play } = system;
  if (!play) return { situation };
  let advice: Partial<Play> | undefined;
  const study = (solution: Solution): void => {
    advice = inRulesOf(system, () => adviceOn(situation, given, solution));
  };
  const plan =
    play.choices.length > 0
      ? planOf(situation, advise ? study : undefined)
      : limit > 0 && findPlan(situation, limit);
  if (!plan || "refusal" in plan) return { situation };
  if ("exploit" in plan) return { played: plan };
  return {
    situation: plan.situation,
    played: { play: { for: play.for, worth: plan.worth, ...advice } },
  };
}
