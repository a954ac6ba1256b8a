// Finds rolls that are made only to be filtered against each other, as in `highest(without(10d6,
// 10d6))`. Rolled one after another, each would have to be listed die by die. Merged into one joint
// roll, they give just the answers that are wanted (dice/odds/selector.ts).
//
// It executes a straight run of instructions symbolically, from a roll until none of the dice is
// live.
import {
  type Applied,
  type Assignment,
  applied,
  handsIn,
  type Instruction,
  isQuestion,
  leavesOf,
  type Program,
  sizeOf,
  type Term,
} from "../program.js";

/**
 * A run of instructions as one roll. The terms of `rolls` and `questions` read the slots as they
 * are before the run.
 */
export interface Joint {
  rolls: (Instruction & { kind: "roll" })[];
  /** What is asked of their dice, with a new slot for each answer. */
  questions: { slot: number; term: Applied }[];
  /** The rest of the run's work, as assignments that read those answers. */
  rest: Instruction[];
  /** The index of the instruction after the run. */
  to: number;
}

/** The most instructions in a run. */
const LONGEST = 40;
const LARGEST_TERM = 200;

/** Each keep of a selection's lowest dice multiplies the work, so with more it is quicker to list the hands. */
const MOST_LOW_KEEPS = 2;

function lowKeepsIn(term: Term): number {
  if (!("args" in term)) return 0;
  return term.args.reduce((all, arg) => all + lowKeepsIn(arg), Number(term.keep?.end === "lowest"));
}

export function hasRolled(term: Term): boolean {
  return leavesOf(term).some(({ op }) => op === "rolled");
}

/**
 * Whether a question or a hand can be evaluated a face at a time: none of its numbers depends on
 * the dice.
 */
function isSelection(term: Term): boolean {
  if (!("args" in term) || !hasRolled(term)) return true;
  if (term.op === "first-ones" || (term.op === "without" && term.args.length > 2)) return false;
  const hands = isQuestion(term) ? term.args.slice(0, 1) : handsIn(term);
  return hands.every(isSelection) && !term.args.slice(hands.length).some(hasRolled);
}

/** Whether the new dice go through `only` or `without`. */
function isFiltered(term: Term): boolean {
  return (
    "args" in term &&
    hasRolled(term) &&
    (/^(only|without)$/.test(term.op) || term.args.some(isFiltered))
  );
}

function jointAt(
  { instructions, names }: Program,
  live: Set<number>[],
  from: number,
): Joint | undefined {
  const joint: Joint = { rolls: [], questions: [], rest: [], to: from };
  // Each slot that the run has assigned, as a term over the slots before it.
  const values = new Map<number, Term>();
  /** The slots that hold dice of these rolls. */
  const holdsDice = new Set<number>();
  let isPossible = true;
  const asOfStart = (term: Term): Term => {
    if (term.op === "rolled") return { op: "rolled", part: joint.rolls.length - 1 };
    if (term.op === "slot") return values.get(term.slot) ?? term;
    return "args" in term ? applied(term.op, term.args.map(asOfStart), term.at, term) : term;
  };
  const isOfTheseRolls = (term: Term): boolean =>
    term.op === "rolled" ||
    (term.op === "slot" ? holdsDice.has(term.slot) : handsIn(term).some(isOfTheseRolls));
  // Replaces each question about the new dice by a slot for its answer. Any other use of them rules
  // the run out.
  const withAnswers = (term: Term): Term => {
    if (isOfTheseRolls(term)) isPossible = false;
    if (!("args" in term)) return term;
    if (!isQuestion(term) || !isOfTheseRolls(term.args[0]))
      return { ...term, args: term.args.map(withAnswers) };
    const question = {
      slot: names.length + joint.questions.length,
      term: asOfStart(term) as Applied,
    };
    isPossible &&= isSelection(question.term);
    joint.questions.push(question);
    return { op: "slot", slot: question.slot };
  };
  do {
    const instruction = instructions[joint.to++];
    if (instruction.kind === "tell") continue;
    const args = instruction.args.map(instruction.kind === "roll" ? asOfStart : withAnswers);
    if (instruction.kind === "roll" && instruction.notation && !args.some(hasRolled))
      joint.rolls.push({ ...instruction, args });
    else if (instruction.kind !== "set") return undefined;
    const made = instruction.sets.map(({ slot, term }) => ({
      slot,
      isHand: isOfTheseRolls(term),
      term: asOfStart(term),
    }));
    const sets = instruction.sets
      .filter(({ term }) => !isOfTheseRolls(term))
      .map((set): Assignment => ({ ...set, term: withAnswers(set.term) }));
    joint.rest.push({
      kind: "set",
      at: instruction.at,
      args: instruction.kind === "set" ? args : [],
      sets,
    });
    for (const { slot, isHand, term } of made) {
      values.set(slot, term);
      holdsDice[isHand ? "add" : "delete"](slot);
      isPossible &&= sizeOf(term) <= LARGEST_TERM;
    }
    if (!isPossible || joint.to - from > LONGEST) return undefined;
  } while ([...holdsDice].some((slot) => live[joint.to].has(slot)));
  const asked = joint.questions.map(({ term }) => term);
  const lowKeeps = asked.reduce((all, term) => all + lowKeepsIn(term), 0);
  return asked.some(isFiltered) && lowKeeps <= MOST_LOW_KEEPS ? joint : undefined;
}

/** Every joint roll of a program, by the index of its first instruction. */
export function jointsOf(program: Program, live: Set<number>[]): Map<number, Joint> {
  const joints = new Map<number, Joint>();
  for (const [from, { kind, sets }] of program.instructions.entries()) {
    const keepsDice = kind === "roll" && sets.some(({ term }) => term.op === "rolled");
    const joint = keepsDice && jointAt(program, live, from);
    if (joint) joints.set(from, joint);
  }
  return joints;
}
