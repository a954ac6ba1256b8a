// Turns a joint roll into one experiment, as prepared-roll.ts does a single roll. A joint roll is
// several rolls whose dice are compared with each other, as in `without(3d6, 2d6)`, and so are made
// as one (see compile/analyses/joints.ts). A question is a number that the program reads off the
// dice, such as their sum or a count.
import { cacheGeneration, readRoll } from "../../dice/experiments/cache.js";
import type { Faces } from "../../dice/faces.js";
import { count } from "../../dice/readings/count.js";
import type { Reading, Selection } from "../../dice/readings/reading.js";
import { selected } from "../../dice/readings/selection.js";
import { groupsOf, MOST_DICE, type Roll, together } from "../../dice/roll.js";
import type { Params } from "../../systems/parameters.js";
import { hasRolled, type Joint } from "../compile/analyses/joints.js";
import type { Applied, Term } from "../compile/program.js";
import type { Comparison } from "../syntax/tree.js";
import { answerTo, type PreparedRoll, Readings } from "./prepared-roll.js";
import { type Evaluate, type Hand, type Memory, SPOILT } from "./terms.js";

/**
 * A question's operands: the dice that it is about, and its number, such as the face to count. It
 * is `SPOILT` if working those out met a fault.
 */
type Operands = { selection: Selection; number: number } | number;

function facesThat(sign: Comparison, face: number): { only: Faces; outside: boolean } {
  const outside = sign === "!=" || sign[0] === "<";
  if (sign === "=" || sign === "!=") return { only: { from: face, to: face }, outside };
  const from = sign === ">=" || sign === "<" ? Math.ceil(face) : Math.floor(face) + 1;
  return { only: { from, to: Infinity }, outside };
}

/** Describes a term that makes a hand out of the rolls, in a form that the dice's readings understand. */
function selectionOf(term: Term, memory: Memory): Evaluate<Selection> {
  if (term.op === "rolled") return () => ({ part: term.part as number });
  if (!hasRolled(term)) {
    const faces = memory.function<Hand>(term);
    return (p) => ({ faces: faces(p) });
  }
  const { op, args, keep, sign } = term as Applied;
  if (op === "join" || op === "without") {
    const parts = args.map((arg) => selectionOf(arg, memory));
    return (p) => {
      const all = parts.map((part) => part(p));
      return op === "join" ? { all } : { of: all[0], without: all[1] };
    };
  }
  const [of, number] = [selectionOf(args[0], memory), memory.function(args[1])];
  return keep
    ? (p) => ({ of: of(p), keep: { ...keep, dice: number(p) } })
    : (p) => ({ of: of(p), ...facesThat(sign as Comparison, number(p)) });
}

/** The function that it returns gives nothing if the rolls have too many dice to be made as one. */
export function jointPreparer(
  joint: Joint,
  memory: Memory,
): (p: Params) => PreparedRoll | undefined {
  const { rolls, questions } = joint;
  const args = rolls.map((instruction) => instruction.args.map((term) => memory.function(term)));
  const asking = questions.map(({ slot, term }) => {
    const selection = selectionOf(term.args[0], memory);
    const number = term.args[1] ? memory.function(term.args[1]) : () => 0;
    return memory.leniently(
      slot,
      (p): Operands => ({ selection: selection(p), number: number(p) }),
    );
  });

  function plan(parts: Roll[], asked: Operands[]): PreparedRoll | undefined {
    if (parts.flatMap(groupsOf).reduce((all, group) => all + group.count, 0) > MOST_DICE)
      return undefined;
    const roll = together(parts);
    const readings = new Readings();
    const answers = asked.map((each, index) => {
      if (typeof each === "number") return () => SPOILT;
      const ask = (reading: Reading): ReturnType<Readings["ask"]> =>
        readings.ask(selected(each.selection, reading));
      const question: Applied = { ...questions[index].term, args: [{ op: "rolled" }] };
      return answerTo(question, [each.number], roll, { ask });
    });
    return {
      experiment: readRoll(roll, readings.all.length > 0 ? readings.all : [count()]),
      width: Infinity,
      storeResult(values) {
        for (const [index, { slot }] of questions.entries())
          memory.slots[slot] = answers[index](values as number[]);
      },
    };
  }

  // A turn is replayed with the same arguments for each of its results, so the last experiment is
  // cached.
  let last: { key: string; prepared: PreparedRoll | undefined } | undefined;
  return (p) => {
    const numbers = args.map((each) => each.map((arg) => arg(p)));
    const asked = asking.map((question) => question(p));
    const key = JSON.stringify([cacheGeneration(), numbers, asked]);
    if (last?.key !== key)
      last = {
        key,
        prepared: plan(
          rolls.map((instruction, index) => instruction.roll(numbers[index], p)),
          asked,
        ),
      };
    return last.prepared;
  };
}
