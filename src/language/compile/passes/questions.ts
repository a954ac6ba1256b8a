// A code-motion pass. A question is a term that reads a number off a hand, such as its sum or a
// count of its ones. Each is hoisted back to where the hand is assigned, and from there on back to
// the roll. The roll then gives just the answers, so its dice are never listed or remembered.
//
// For example, `pool = 6d10` and a later `count(pool, >= 7)` become one roll with one reading. A
// question stays where it is if its own numbers, here the 7, are not yet known at the roll.
import { textOf } from "../../source.js";
import {
  type Applied,
  applied,
  type Budget,
  constant,
  DICE_OF,
  handsIn,
  type Instruction,
  isQuestion,
  MIRRORED,
  type Program,
  predecessorsOf,
  settersOf,
  sizeOf,
  slotsIn,
  substituted,
  type Term,
} from "../program.js";
import { backToAssignments } from "./reaching.js";

/**
 * A hand that loses dice in each pass of a loop would be followed back for ever, so a question's
 * size is limited.
 */
const LONGEST_QUESTION = 60;
/** The most questions of one hand that may be about a keep within a keep. */
const MOST_NESTED_KEEPS = 12;
/** The most instructions that are substituted into a question. */
const FURTHEST_BACK = 40;
type Order = "<" | "<=" | ">" | ">=";

/** The hand that a question is about, before any of its dice are dropped. */
function subjectOf(term: Term): Term {
  return "args" in term && (term.op === "keep" || isQuestion(term))
    ? subjectOf(term.args[0])
    : term;
}

function keepsIn(term: Term): number {
  return "args" in term ? Number(term.op === "keep") + keepsIn(term.args[0]) : 0;
}

/** A question's operands other than its hand, such as the face to count. */
export function numbersOf(term: Term): Term[] {
  return "args" in term ? [...numbersOf(term.args[0]), ...term.args.slice(1)] : [];
}

/** The slots of the hands that a hand is made of. */
function sourcesOf(hand: Term): number[] {
  return hand.op === "slot" ? [hand.slot] : handsIn(hand).flatMap(sourcesOf);
}

/**
 * A text that identifies a term, for finding common subexpressions. Two inputs may share a name, so
 * `inputs` numbers each as it is met.
 */
export function termKey(term: Term, inputs: Map<object, number>): string {
  if (term.op === "input") {
    if (!inputs.has(term.input)) inputs.set(term.input, inputs.size);
    return `@${inputs.get(term.input)}`;
  }
  if (!("args" in term)) return JSON.stringify(term.op === "slot" ? [term.slot] : term);
  const { sign, keep, need, args } = term;
  const op = term.op === "plug-in" ? term.name : term.op;
  const inner = args.map((arg) => termKey(arg, inputs));
  return `${op} ${sign} ${keep?.end} ${keep?.drop} ${need?.what} (${inner})`;
}

/**
 * Each way to rearrange `side sign other` as "this roll's total meets a number", or with `met`
 * false, "does not". That question has two answers, where the total has many.
 */
function* asMeets(
  side: Term,
  sign: Order,
  other: Term,
): Generator<{ meets: Applied; met: boolean }> {
  if (!("args" in side)) return;
  const {
    op,
    at,
    args: [left, right],
  } = side;
  if (op === "sum") {
    const target =
      sign === ">=" || sign === "<"
        ? applied("ceil", [other], at)
        : applied("+", [applied("floor", [other], at), constant(1)], at);
    yield { meets: applied("meets", [left, target], at), met: sign[0] === ">" };
  } else if (op === "+") {
    yield* asMeets(right, sign, applied("-", [other, left], at));
    yield* asMeets(left, sign, applied("-", [other, right], at));
  } else if (op === "-") {
    yield* asMeets(right, MIRRORED[sign], applied("-", [left, other], at));
    yield* asMeets(left, sign, applied("+", [other, right], at));
  }
}

/** No die shows this, so a count of it needs no reading of the dice. */
const NO_FACE = constant(0.5);

/**
 * Rewrites `if c then count(roll, face) else 0`, where `c` follows from the parameters, as a count
 * of either that face or none. The dice are then read for it only in the situations that need it.
 */
function asOptionalCount({ op, args: [test, yes, no], at }: Applied): Term | undefined {
  if (op !== "if" || yes.op !== "count" || yes.sign !== "=") return undefined;
  if (no.op !== "value" || no.value !== 0 || slotsIn([test]).length > 0) return undefined;
  const [hand, face] = yes.args;
  if (face.op !== "value") return undefined;
  return applied("count", [hand, applied("if", [test, face, NO_FACE], at)], yes.at, yes);
}

export function hoistQuestions({ instructions, names }: Program, budget: Budget): void {
  const predecessors = predecessorsOf(instructions);
  const setters = settersOf(instructions);
  const indexOf = new Map(instructions.map((instruction, index) => [instruction, index]));
  const choices = instructions.filter(({ kind }) => kind === "choose");
  const hasChoices = choices.length > 0;
  const chosen = new Set(choices.map(({ sets }) => sets[0].slot));
  // The slot of each answer that has been hoisted, so that equal questions share one.
  const answers = new Map<string, number>();
  /** By the slot of a hand: how many of its questions are about a keep within a keep. */
  const nestedKeeps = new Map<number, number>();
  const inputs = new Map<object, number>();
  const worklist = new Set(instructions);

  /**
   * Whether some slots still have, at instruction `from`, the values that they had when `hand` was
   * assigned.
   */
  function isUnchanged(slots: Set<number>, hand: number, from: number): boolean {
    if (slots.size === 0) return true;
    for (const { sets } of backToAssignments(instructions, predecessors, hand, from)) {
      budget.spend(1 + sets.length, instructions[from].at);
      if (sets.some(({ slot }) => slots.has(slot))) return false;
    }
    return true;
  }

  /**
   * The question in terms that are valid where its hand is assigned, if there are any. An operand
   * that is computed on the only path from there is replaced by its definition.
   */
  function asOfAssignment(
    asked: Applied,
    hand: number,
    instruction: Instruction,
  ): Applied | undefined {
    let question = asked;
    let index = indexOf.get(instruction) as number;
    for (let passed = 0; question.size <= LONGEST_QUESTION; passed++) {
      const subject = subjectOf(question);
      const slots = new Set(slotsIn(numbersOf(question)));
      if (subject.op !== "slot") {
        for (const slot of slotsIn([question])) slots.add(slot);
        slots.delete(hand);
      }
      if (isUnchanged(slots, hand, index)) return question;
      if (predecessors[index].length !== 1 || passed === FURTHEST_BACK) break;
      [index] = predecessors[index];
      const { kind, sets } = instructions[index];
      if (sets.some(({ slot }) => slot === hand || (kind !== "set" && slots.has(slot)))) break;
      question = substituted(question, sets) as Applied;
    }
    return undefined;
  }

  /** Whether a choice may come between the assignment of a hand and an instruction. */
  function passesChoice(hand: number, instruction: Instruction): boolean {
    if (!hasChoices) return false;
    for (const { kind } of backToAssignments(
      instructions,
      predecessors,
      hand,
      indexOf.get(instruction) as number,
    )) {
      if (kind === "choose") return true;
      budget.spend(1, instruction.at);
    }
    return false;
  }

  /** Hoists a question if it can be, and gives the slot that will hold its answer. */
  function answerTo(asked: Applied, instruction: Instruction): Term | undefined {
    const subject = subjectOf(asked);
    if (subject.op === "slot" && chosen.has(subject.slot)) return undefined;
    // As they choose, the players see a roll's total, and not just whether it is enough.
    if (asked.op === "meets" && subject.op === "slot" && passesChoice(subject.slot, instruction))
      return undefined;
    // A question about dice picked out of several hands goes back to where the last of them is
    // assigned.
    const isNamed = (hand: number): boolean =>
      setters.get(hand)?.length === 1 && setters.get(hand)?.[0].instruction.kind === "set";
    const hands =
      subject.op === "only" || subject.op === "without" ? sourcesOf(subject).filter(isNamed) : [];
    for (const hand of subject.op === "slot" ? [subject.slot] : hands) {
      const question = asOfAssignment(asked, hand, instruction);
      if (question) return hoistTo(hand, question, instruction);
    }
    return undefined;
  }

  /**
   * Adds the question to every instruction that assigns the hand, and queues those to be rewritten
   * in turn.
   */
  function hoistTo(hand: number, question: Applied, instruction: Instruction): Term | undefined {
    const key = `${hand} ${termKey(question, inputs)}`;
    let slot = answers.get(key);
    if (slot === undefined) {
      const many = (nestedKeeps.get(hand) ?? 0) + Number(keepsIn(question) > 1);
      if (many > MOST_NESTED_KEEPS && keepsIn(question) > 1) return undefined;
      nestedKeeps.set(hand, many);
      const isTotal = question.op === "sum" && question.args[0].op === "slot";
      const label = hasChoices ? textOf(question.at) : names[hand];
      slot = names.push(isTotal ? names[hand].replace(DICE_OF, "") : label) - 1;
      answers.set(key, slot);
      for (const { instruction: setter } of setters.get(hand) ?? []) {
        const term = substituted(
          question,
          setter.sets.filter((each) => each.slot === hand),
        );
        budget.spend(10 * sizeOf(term) + setter.sets.length, instruction.at);
        setter.sets.push({ slot, term, early: true });
        worklist.add(setter);
      }
    }
    return { op: "slot", slot };
  }

  /**
   * Replaces each question in a term by its hoisted answer. One that cannot be hoisted whole is
   * split into simpler ones, such as the sum of each part of a joined hand.
   */
  function rewrite(term: Term, instruction: Instruction): Term {
    if (!("args" in term)) return term;
    budget.spend(1, instruction.at);
    const { op, args, at } = term;
    if (/^[<>]/.test(op)) {
      const sign = op as Order;
      for (const { meets, met } of [
        ...asMeets(args[1], MIRRORED[sign], args[0]),
        ...asMeets(args[0], sign, args[1]),
      ]) {
        const answer = answerTo(meets, instruction);
        if (answer) return met ? answer : applied("not", [answer], at);
      }
    }
    const optional = asOptionalCount(term);
    if (optional) return rewrite(optional, instruction);
    if (isQuestion(term)) {
      const answer = answerTo(term, instruction);
      if (answer) return answer;
      const [hand, ...rest] = args;
      if (op === "meets" && subjectOf(hand).op !== "rolled")
        return applied(
          ">=",
          [rewrite(applied("sum", [hand], at), instruction), rewrite(rest[0], instruction)],
          at,
        );
      if (op === "size" && hand.op === "only")
        return rewrite(applied("count", hand.args, at, { sign: hand.sign }), instruction);
      if (hand.op === "join" && hand.args.length <= 20 && /^(sum|count|size)$/.test(op)) {
        const parts = hand.args.map((part) =>
          rewrite(applied(op, [part, ...rest], at, term), instruction),
        );
        return parts.reduce((all, part) => applied("+", [all, part], at));
      }
    }
    return applied(
      op,
      args.map((arg) => rewrite(arg, instruction)),
      at,
      term,
    );
  }

  // Iterating a Set also visits what is added meanwhile, so this ends when no instruction has a new
  // question.
  const done = new Map<Instruction, number>();
  for (const instruction of worklist) {
    worklist.delete(instruction);
    if (!done.has(instruction))
      instruction.args = instruction.args.map((term) => rewrite(term, instruction));
    for (let index = done.get(instruction) ?? 0; index < instruction.sets.length; index++)
      instruction.sets[index].term = rewrite(instruction.sets[index].term, instruction);
    done.set(instruction, instruction.sets.length);
  }
}
