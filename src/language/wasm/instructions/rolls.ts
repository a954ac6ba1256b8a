// The code for a roll's instruction. It throws the dice, and answers the program's questions of
// them, such as their sum or a count of hits. Guards and predicates are explained in
// code/function-builder.ts, and trays of random dice in code/trays.ts.
import { exactly, union } from "../../compile/analyses/bounds.js";
import type { Applied, Assignment, Instruction, Term } from "../../compile/program.js";
import type { Notation } from "../../compile/roll-notation.js";
import { RulesError } from "../../source.js";
import {
  CANNOT_COMPILE,
  type FunctionBuilder,
  increase,
  type Local,
} from "../code/function-builder.js";
import type { Trays } from "../code/trays.js";
import type { DiceSum } from "../terms/packed.js";
import type { Terms } from "../terms/terms.js";
import type { Assignments } from "./assignments.js";
import { isAdditive } from "./branches.js";
import { DiceWriter, groupsIn } from "./dice.js";

type RollInstruction = Instruction & { kind: "roll" };

interface Writers {
  fn: FunctionBuilder;
  trays: Trays;
  terms: Terms;
  assignments: Assignments;
}

/** How many of a roll's highest dice a term looks at. */
function depthOf(term: Term, terms: Terms): number {
  if (!("args" in term)) return Infinity;
  const [hand, dice] = term.args;
  if (hand.op !== "rolled") return depthOf(hand, terms);
  return term.keep?.end === "highest" && !term.keep.drop ? terms.boundsOf(dice).most : Infinity;
}

/** Whether some values of a roll's numbers may make it illegal, as when every face explodes. */
function mayBeIllegal({ roll, args, notation }: RollInstruction, terms: Terms): boolean {
  const faces = groupsIn(notation as Notation).flatMap(({ sides, reroll, explode }) =>
    reroll || explode ? [sides, reroll?.test.face ?? [], explode?.test?.face ?? []].flat() : [],
  );
  if (faces.some((place) => args[place].op !== "value")) return true;
  try {
    roll(
      args.map((term) => terms.boundsOf(term).most),
      {},
    );
    return false;
  } catch (error) {
    if (error instanceof RulesError) return true;
    throw error;
  }
}

/** Keeps the dice, as face counts or sorted, and then asks the questions of them. */
function answerFromHand(
  notation: Notation,
  sets: Assignment[],
  dice: DiceWriter,
  { fn, terms, assignments }: Writers,
): string {
  const { handTerms, slots } = terms;
  // Once the dice are sorted, those that an explosion added cannot be told from the rest.
  const addsDice = "count" in notation && notation.explode?.compound === false && !notation.keep;
  if (addsDice && sets.some(({ term }) => term.op === "first-ones" && isAdditive(term)))
    throw CANNOT_COMPILE;
  const depth = Math.max(...sets.map(({ term }) => depthOf(term, terms)));
  const isStoredAsCounts = sets.some(({ slot }) => slots.storageOf(slot).counts);
  const counts = dice.counts(notation, handTerms.faceCounts, depth, isStoredAsCounts);
  if (counts) {
    handTerms.rolled = fn.temporary("v128");
    return `${counts} ${handTerms.rolled.set} ${assignments.all(sets)}`;
  }
  const hand = dice.hand(notation, depth);
  handTerms.rolled = { ...hand, setup: "" };
  return `${hand.setup} ${assignments.all(sets)}`;
}

/** Adds up each question's answer as the dice fall, and keeps none of them. */
function answerFromRunningTotals(
  notation: Notation,
  sets: Assignment[],
  dice: DiceWriter,
  { fn, terms: { handTerms }, assignments }: Writers,
): string {
  const faults = new Map<Assignment, Local>();
  const readers = sets.map((set) => {
    const [total, fault] = [fn.temporary("i32"), fn.temporary("i32")];
    const { guardCount } = fn;
    fn.deferredFault = fault;
    const { setup, worth, sum } = handTerms.summandOf(set.term as Applied);
    if (fn.guardCount > guardCount) faults.set(set, fault);
    fn.deferredFault = undefined;
    return { total, worth, sum, setup: `i32.const 0 ${total.tee} ${fault.set} ${setup}` };
  });
  const sums = readers.flatMap(({ sum, total }): [DiceSum, Local][] => (sum ? [[sum, total]] : []));
  const thrown =
    (sums.length === readers.length && dice.packed(notation, sums)) ||
    dice.each(notation, (face, _, isAdded) =>
      readers.map(({ total, worth }) => increase(total, worth(face, isAdded))).join(" "),
    );
  for (const [index, { term }] of sets.entries()) handTerms.totals.set(term, readers[index].total);
  return `${readers.map(({ setup }) => setup).join(" ")} ${thrown} ${assignments.all(sets, faults)}`;
}

export function rollCode(instruction: RollInstruction, writers: Writers): string {
  const { fn, trays, terms, assignments } = writers;
  const { notation, args, sets } = instruction;
  if (instruction.draws) return `${terms.handTerms.draw(args, trays)} ${assignments.all(sets)}`;
  if (!notation) throw CANNOT_COMPILE;
  const numbers = args.map((term) => terms.whole(term));
  // Under a false predicate the number of dice may be anything, so it is made 0.
  const count = "count" in notation ? numbers[notation.count] : undefined;
  if (fn.predicate && typeof count?.[1] === "object")
    count[0] += ` ${count[1]} ${fn.predicate} i32.mul ${count[1].set}`;
  const dice = new DiceWriter(
    { fn, trays, hands: terms.handTerms.hands },
    numbers.map(([, operand]) => operand),
    args.map((term) =>
      fn.predicate && term.op !== "value"
        ? union(terms.boundsOf(term), exactly(0))
        : terms.boundsOf(term),
    ),
  );
  const ready = `${numbers.map(([setup]) => setup).join(" ")} ${dice.prepare(notation, mayBeIllegal(instruction, terms))}`;
  const needsDice = notation.keep || !sets.every(({ term }) => isAdditive(term));
  return `${ready} ${(needsDice ? answerFromHand : answerFromRunningTotals)(notation, sets, dice, writers)}`;
}
