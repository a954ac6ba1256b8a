// Describes the state at a choice as the players see it: each live slot, under the name that the
// rules' author gave it. Every function here reads the state that is loaded in the chooser's slots.
import type { Params } from "../../../systems/parameters.js";
import type { ChoiceView } from "../../../systems/play.js";
import { listed } from "../../../words.js";
import { DICE_OF, PASSES_OF, type Type } from "../../compile/program.js";
import { HELPERS_SLOT, LEADER_SLOT, STATS_OF } from "../../compile/seats.js";
import { lineOf } from "../../source.js";
import { membersOf, seatsIn } from "../seats.js";
import type { Hand } from "../terms.js";
import type { Chooser } from "./chooser.js";
import { startingSeatsAt } from "./who.js";

/** One thing that the players know. */
export interface Known {
  name: string;
  value: number | Hand;
  type: Type;
  /**
   * Whether the name is also a formula that gives this value at the choice. A habit, which is a
   * formula that makes the choice, can then use it.
   */
  isFormula: boolean;
}

/** Puts a value in words. */
export type Show = (value: number | Hand, type: Type, p: Params) => string;

/**
 * A value such as `count(pool, 6)` may be stored in a slot of its own
 * (compile/passes/questions.ts). That slot is named by its formula.
 */
const FORMULA_NAME = /^(count|highest|lowest|nth|matches|only|without)\(/;

/** The stats of each person and each group that the state refers to. */
function peopleAt({ program, live, slots, instruction }: Chooser): Known[] {
  const { names, seats } = program;
  const of = (kind: string): number[] => live.filter((slot) => seats.kinds.get(slot) === kind);
  const stats = of("list").filter((slot) => names[slot].startsWith(STATS_OF));
  const statOf = (list: number): string => names[list].slice(STATS_OF.length);
  const ofPeople = of("person").flatMap((slot) =>
    stats.map((list) => ({
      name: `${names[slot] === LEADER_SLOT ? "leader" : names[slot]}.${statOf(list)}`,
      value: (slots[list] as Hand)[slots[slot] as number],
      type: instruction.types.get(list) ?? "number",
      isFormula: names[slot] === LEADER_SLOT || instruction.types.has(slot),
    })),
  );
  const groups = of("group").flatMap((slot): Known[] => {
    const group = slots[slot] as number;
    const isHelpers = names[slot] === HELPERS_SLOT && !seats.saved.has(slot);
    const name = isHelpers ? "count(helpers)" : names[slot].replace(/^who (is|was)/, "people");
    const theirs = stats.map((list) => ({
      name: `${statOf(list)} of ${isHelpers ? "the helpers" : name}`,
      value: seatsIn(group).map((seat) => (slots[list] as Hand)[seat]),
      type: instruction.types.get(list) ?? "number",
      isFormula: false,
    }));
    return [{ name, value: membersOf(group), type: "number", isFormula: isHelpers }, ...theirs];
  });
  return [...ofPeople, ...groups];
}

/** All that the players know, under distinct names. */
export function knownAt(chooser: Chooser): Known[] {
  const { program, live, slots, instruction } = chooser;
  const impersonal = live.filter((slot) => !program.seats.kinds.has(slot)).sort((a, b) => a - b);
  const loops = impersonal.filter((slot) => program.names[slot].startsWith(PASSES_OF)).length;
  const all = impersonal.map((slot): Known => {
    const name = program.names[slot].replace(DICE_OF, "");
    const value = slots[slot];
    return {
      name: loops === 1 && name.startsWith(PASSES_OF) ? "passes left" : name,
      value,
      type:
        typeof value === "number" || program.lists.has(slot)
          ? (instruction.types.get(slot) ?? "number")
          : "roll",
      isFormula: instruction.types.has(slot) || FORMULA_NAME.test(name) || chooser.rolls.has(name),
    };
  });
  all.push(...peopleAt(chooser));
  // A roll's total is left out where its dice are listed. Equal names, as in a step and its caller,
  // are numbered.
  return all
    .filter(
      ({ name, type }) =>
        type === "roll" || !all.some((it) => it.name === name && it.type === "roll"),
    )
    .map((each, index, kept) => {
      const earlier = kept.slice(0, index).filter(({ name }) => name === each.name).length;
      return earlier ? { ...each, name: `${each.name} (${earlier + 1})`, isFormula: false } : each;
    });
}

/**
 * Where a choice is made, if it is made in more than one place. That is the innermost of its steps that sets it
 * apart from the others, or else its line.
 */
export function placeOf({ instruction, program }: Chooser): string | undefined {
  const all = program.instructions.filter(
    (each): each is typeof instruction => each.kind === "choose" && each.name === instruction.name,
  );
  if (all.length === 1) return undefined;
  const others = all.filter((each) => each !== instruction);
  const { steps, at } = instruction;
  const own = steps.findLast((step) => others.every((other) => !other.steps.includes(step)));
  if (own) return own;
  if (steps.length > 0 && others.every((other) => `${other.steps}` !== `${steps}`))
    return steps.join(", then ");
  const uses = all.filter((each) => each.at.source === at.source && each.at.from === at.from);
  const files = new Set(all.map((each) => each.at.source));
  return `${files.size > 1 ? `${at.source.place}, ` : ""}line ${lineOf(at)}${uses.length > 1 ? `, use ${uses.indexOf(instruction) + 1}` : ""}`;
}

/** A person who may be any of more people than this is known only by their order. */
const MOST_NAMES = 3;

/** The options in words. A person is named, or if the state cannot tell who they are, is "Tam or Wren". */
export function optionsIn(chooser: Chooser, p: Params, show: Show): string[] {
  const { type } = chooser.instruction;
  const options = chooser.options(p);
  if (type !== "person") return options.map((option) => show(option, type, p));
  const startingSeats = startingSeatsAt(chooser, p);
  return options.map((seat, index) => {
    const names = startingSeats[seat as number].map((start) => show(start, type, p));
    return names.length > MOST_NAMES ? `person ${index + 1} of those left` : listed(names, "or");
  });
}

/** The choice, the state and the options, all in words. */
export function choiceViewOf(chooser: Chooser, p: Params, show: Show): ChoiceView {
  const { name: choice } = chooser.instruction;
  const place = placeOf(chooser);
  const fields = knownAt(chooser).map(({ name, value, type }): [string, string] => [
    name,
    typeof value === "number" || type === "roll"
      ? show(value, type, p)
      : value.map((each) => show(each, type, p)).join(", ") || "none",
  ]);
  const options = optionsIn(chooser, p, show);
  return { choice, fields: place ? [["where", place], ...fields] : fields, options };
}
