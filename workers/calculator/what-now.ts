// The task behind What now?: what each option is worth at one point of a game with choices. A
// solved game may have very many such points, so they stay in the worker, and the page asks for one
// at a time.

import {
  type ChoicePoint,
  ChoiceTable,
  type Dial,
} from "../../src/analysis/interactive/choice-table.js";
import type { TaskContext } from "../../src/analysis/interactive/refine.js";
import { cachedPlanOf } from "../../src/engine/play/plan.js";
import { isTied } from "../../src/engine/play/ties.js";
import { sourceOf } from "../../src/language/source.js";
import { parseFormula } from "../../src/language/syntax/formula.js";
import type { Formula } from "../../src/language/syntax/tree.js";
import { recent } from "../../src/recent.js";
import { inForce } from "../../src/scenario/link/circle.js";
import type { Link } from "../../src/scenario/link/index.js";
import { keyOf, scenarioOf, unconditional } from "../../src/scenario/link/situation.js";
import type { Objective, System } from "../../src/systems/definition.js";
import { peopleOf } from "../../src/systems/party.js";
import { situationOf } from "../../src/systems/situation.js";

export interface WhatNowInput {
  choice?: string;
  /**
   * The value that the player has set for each dial, by its key. A dial is the control for one part
   * of the game's state.
   */
  wanted: Record<string, string>;
}

export interface Option {
  name: string;
  /** -Infinity if the trial might then never end. */
  worth: number;
  best: boolean;
}

/** One point at which the players choose. */
export interface DecisionView {
  /** All the choices that can arise, and the one on show. */
  choices: string[];
  choice: string;
  dials: Dial[];
  /** The best first. */
  options: Option[];
  goal: string;
  isChance: boolean;
  /**
   * The tallies in which the goal is linear. An option's worth leaves out what they have scored so
   * far.
   */
  addedUp: string[];
}

interface SolvedGame extends Pick<DecisionView, "goal" | "isChance" | "addedUp"> {
  tables: Map<string, ChoiceTable>;
}

/** Whether a goal is true or false, so that its mean is a chance. */
function isCondition(formula: Formula, system: System): boolean {
  if (formula.kind === "name")
    return [system.outcomes, system.events ?? {}].some((all) => Object.hasOwn(all, formula.name));
  if (formula.kind === "chain") return ["and", "or"].includes(formula.signs[0]);
  return ["not", "compare", "in"].includes(formula.kind);
}

function solve(link: Link): SolvedGame {
  const { system, set } = scenarioOf(link);
  const { for: goal, linear, choices } = system.play as Objective;
  const situation = situationOf(system, set);
  const plan = choices.length > 0 ? cachedPlanOf(situation) : undefined;
  const { party, circle } = inForce(link) ?? {};
  const names = party && circle ? peopleOf(party, circle).map(({ name }) => name) : [];
  const named = Object.assign({}, situation.context, { names });
  const points = new Map(choices.map((choice): [string, ChoicePoint[]] => [choice, []]));
  for (const { state, option, worths } of plan && "policy" in plan ? plan.policy.values() : []) {
    const described = system.states?.choiceViewAt(state, named);
    if (described) points.get(described.choice)?.push({ ...described, option, worths });
  }
  const arising = [...points].filter(([, all]) => all.length > 0);
  return {
    tables: new Map(arising.map(([choice, all]) => [choice, new ChoiceTable(all)])),
    goal,
    isChance: isCondition(parseFormula(sourceOf(goal)), system),
    addedUp: linear,
  };
}

function ranked({ options, option, worths }: ChoicePoint): Option[] {
  const all = options.map((name, at) => ({
    name,
    worth: worths[at],
    best: isTied(worths[at], worths[option]),
  }));
  const others = all.toSpliced(option, 1);
  return [
    all[option],
    ...others.sort((a, b) => (isTied(a.worth, b.worth) ? 0 : b.worth - a.worth)),
  ];
}

/** The latest game, which is asked about again at each move of a dial. */
const solved = new Map<string, SolvedGame>();

/**
 * Calls `show` with the point nearest to the dials, or with null if the players have no choice
 * left.
 */
export async function whatNow(
  link: Link,
  { choice: chosen = "", wanted }: WhatNowInput,
  _: TaskContext,
  show: (decision: DecisionView | null) => void,
): Promise<void> {
  const { tables, ...game } = recent(solved, 1, keyOf(unconditional(link)), () => solve(link));
  const choices = [...tables.keys()];
  const choice = tables.has(chosen) ? chosen : choices[0];
  const found = tables.get(choice)?.find(wanted);
  show(
    found ? { ...game, choices, choice, dials: found.dials, options: ranked(found.spot) } : null,
  );
}
