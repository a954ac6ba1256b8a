// Each option's worth at one point of a game with choices. The decisions may be very many, so they stay here.

import { type ChoicePoint, ChoiceTable, type Dial } from "../../src/analysis/choice-table.js";
import type { TaskContext } from "../../src/analysis/refine.js";
import { planOf } from "../../src/engine/play/plan.js";
import { isTied } from "../../src/engine/play/ties.js";
import { sourceOf } from "../../src/language/source.js";
import { parseFormula } from "../../src/language/syntax/formula.js";
import type { Formula } from "../../src/language/syntax/tree.js";
import { recent } from "../../src/recent.js";
import type { Link } from "../../src/scenario/link.js";
import { keyOf, scenarioOf, unconditional } from "../../src/scenario/link-situation.js";
import type { Play, System } from "../../src/systems/definition.js";
import { situationOf } from "../../src/systems/situation.js";

export interface Asked {
  choice?: string;
  /** The value that the player has set for each dial, by its key. */
  wanted: Record<string, string>;
}

export interface Option {
  name: string;
  /** -Infinity if the trial might then never end. */
  worth: number;
  best: boolean;
}

export interface Outlook {
  /** All the choices that can arise, and the one on show. */
  choices: string[];
  choice: string;
  dials: Dial[];
  /** The best first. */
  options: Option[];
  goal: string;
  isChance: boolean;
  /** The tallies whose points so far are no part of a worth. */
  onward: string[];
}

interface Game extends Pick<Outlook, "goal" | "isChance" | "onward"> {
  tables: Map<string, ChoiceTable>;
}

/** Whether a goal is true or false, so that its mean is a chance. */
function isCondition(formula: Formula, system: System): boolean {
  if (formula.kind === "name")
    return [system.outcomes, system.events ?? {}].some((all) => Object.hasOwn(all, formula.name));
  if (formula.kind === "chain") return ["and", "or"].includes(formula.signs[0]);
  return ["not", "compare", "in"].includes(formula.kind);
}

function gameOf(link: Link): Game {
  const { system, set } = scenarioOf(link);
  const { for: goal, linear, choices } = system.play as Play;
  const situation = situationOf(system, set);
  const plan = choices.length > 0 ? planOf(situation) : undefined;
  const spots = new Map(choices.map((choice): [string, ChoicePoint[]] => [choice, []]));
  for (const { state, option, worths } of plan && "policy" in plan ? plan.policy.values() : []) {
    const standing = system.states?.standingAt(state, situation.context);
    if (standing) spots.get(standing.choice)?.push({ ...standing, option, worths });
  }
  const arising = [...spots].filter(([, all]) => all.length > 0);
  return {
    tables: new Map(arising.map(([choice, all]) => [choice, new ChoiceTable(all)])),
    goal,
    isChance: isCondition(parseFormula(sourceOf(goal)), system),
    onward: linear,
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

const games = new Map<string, Game>();

/** Shows null if no choice is left to the players. */
export async function whatNow(
  link: Link,
  { choice: asked = "", wanted }: Asked,
  _: TaskContext,
  show: (outlook: Outlook | null) => void,
): Promise<void> {
  const { tables, ...game } = recent(games, 1, keyOf(unconditional(link)), () => gameOf(link));
  const choices = [...tables.keys()];
  const choice = tables.has(asked) ? asked : choices[0];
  const found = tables.get(choice)?.find(wanted);
  show(
    found ? { ...game, choices, choice, dials: found.dials, options: ranked(found.spot) } : null,
  );
}
