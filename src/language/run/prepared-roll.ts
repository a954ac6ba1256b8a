// Turns a roll's instruction into an experiment that the engines can weigh or roll. The compiler
// has listed what the program asks of the dice, such as their sum or how many show 7 or more. Each
// question becomes a reading of the roll, so the experiment has only as many results as those
// readings can tell apart.
import { cacheGeneration, meets, readRoll } from "../../dice/experiments/cache.js";
import type { DiceExperiment } from "../../dice/experiments/experiment.js";
import { WholeHand } from "../../dice/experiments/whole-hand.js";
import type { FaceTest } from "../../dice/faces.js";
import { count } from "../../dice/readings/count.js";
import { among, highest } from "../../dice/readings/ends.js";
import { matches } from "../../dice/readings/matches.js";
import type { Reading } from "../../dice/readings/reading.js";
import { sum } from "../../dice/readings/sum.js";
import { groupsOf, MOST_DICE, type Roll } from "../../dice/roll.js";
import { FIRST_ONES } from "../../dice/shorthands.js";
import { Tuples } from "../../dice/tuples.js";
import type { Params } from "../../systems/parameters.js";
import { numbersOf } from "../compile/passes/questions.js";
import type { Applied, Instruction, Term } from "../compile/program.js";
import { type Hand, type Memory, SPOILT } from "./terms.js";

/** An instruction's experiment, for the values that its arguments have now. */
export interface PreparedRoll {
  experiment: DiceExperiment;
  /** No more results than this are possible. */
  width: number;
  /** Takes what the experiment came to, and puts the answers in the instruction's slots. */
  storeResult(value: unknown): void;
}

/** Gives a question's answer, from the values of all the roll's readings. */
type Answer = (values: readonly number[]) => number | Hand;

/** A whole hand is described by readings only if it takes no more than this many. */
const MOST_LISTED = 100;
const MOST_KEPT = 1024;
/** A target or a face further from 0 than this is beyond any roll, and is clamped. */
const FAR = 1e9;

/** The readings of one roll, each asked for once. */
export class Readings {
  readonly all: Reading[] = [];
  /** Whether the dice themselves are wanted too, and are too many to be readings. */
  needsDice = false;

  ask(reading: Reading): (values: readonly number[]) => number {
    let index = this.all.findIndex(({ key }) => key === reading.key);
    if (index < 0) index = this.all.push(reading) - 1;
    return (values) => values[index];
  }
}

function widthOf(roll: Roll, readings: Reading[]): number {
  if (!("die" in roll) || roll.die.explode) return Infinity;
  const { count: dice, die } = roll;
  const faces = { from: die.faces[0], to: die.faces[die.faces.length - 1] };
  return readings.reduce((all, { inBulk }) => {
    const [least, most] = inBulk?.range({ from: 0, to: dice }, faces) ?? [0, Infinity];
    return all * (most - least + 1);
  }, 1);
}

/** Every die of a roll: read as each die's face, or as how many show each face, whichever is fewer. */
function wholeHand(roll: Roll, readings: Readings): Answer {
  const groups = groupsOf(roll);
  const explodes = (compound: boolean): boolean =>
    groups.some(({ die }) => die.explode?.compound === compound);
  const faces = [...new Set(groups.flatMap(({ die }) => die.faces))].sort((a, b) => b - a);
  const dice = explodes(false) ? Infinity : groups.reduce((all, group) => all + group.count, 0);
  const kinds = explodes(true) ? Infinity : faces.length;
  if (Math.min(dice, kinds) > MOST_LISTED) {
    readings.needsDice = true;
    return (values) => values.slice(readings.all.length);
  }
  if (kinds < dice) {
    const counts = faces.map((face) => readings.ask(count(face)));
    return (values) => faces.flatMap((face, index) => Array(counts[index](values)).fill(face));
  }
  const size = readings.ask({ ...count(), tell: () => "" });
  const each = Array.from({ length: dice }, (_, above) =>
    readings.ask({
      ...among({ end: "highest", dice: above, drop: true }, highest()),
      tell: () => "",
    }),
  );
  return (values) => each.slice(0, size(values)).map((face) => face(values));
}

/** Asks for the readings that answer a question. `numbers` are the values of its keeps' sizes, from the innermost out, and then of its own number. */
export function answerTo(
  question: Applied,
  numbers: number[],
  roll: Roll,
  readings: Pick<Readings, "ask">,
): Answer {
  const keeps: Applied[] = [];
  for (let [hand] = question.args; "args" in hand; [hand] = hand.args) keeps.unshift(hand);
  const ask = (reading: Reading): ((values: readonly number[]) => number) =>
    readings.ask(
      keeps.reduceRight(
        (inner, { keep }, index) =>
          among(
            { ...(keep as Required<Applied>["keep"]), dice: Math.min(MOST_DICE, numbers[index]) },
            inner,
          ),
        reading,
      ),
    );
  const last = Math.max(-FAR, Math.min(FAR, numbers[numbers.length - 1]));
  switch (question.op) {
    case "size":
      return ask(count());
    case "matches":
      return ask(matches());
    case "first-ones":
      return ask(keeps.length === 0 && "die" in roll && !roll.keep ? FIRST_ONES : count(1));
    case "meets": {
      const total = ask(sum());
      return (values) => Number(total(values) >= numbers[numbers.length - 1]);
    }
    case "count": {
      const { sign } = question;
      if (sign !== "=" && sign !== "!=") {
        const face = sign === ">=" || sign === "<" ? Math.ceil(last) : Math.floor(last);
        return ask(count(`${sign}${face + 0}` as FaceTest));
      }
      const equal = Number.isInteger(last) ? ask(count(last)) : () => 0;
      if (sign === "=") return equal;
      const all = ask(count());
      return (values) => all(values) - equal(values);
    }
    default:
      return ask(sum());
  }
}

/**
 * The function that prepares an instruction's roll, each time that a trial comes to it. With
 * `totals`, as `explain` wants, the experiment gives a total even where it would be enough to know
 * that it meets a number.
 */
export function rollPreparer(
  instruction: Instruction & { kind: "roll" },
  memory: Memory,
): (p: Params, totals: boolean) => PreparedRoll {
  const { slots } = memory;
  const args = (instruction.draws ? [instruction.args[1]] : instruction.args).map((term) =>
    memory.function(term),
  );
  const deck = instruction.draws
    ? memory.cards(instruction.args[0], instruction.args.slice(2))
    : undefined;
  const asked = instruction.sets.map(({ slot, term }) =>
    numbersOf(term).map((each: Term) => memory.leniently(slot, memory.function(each))),
  );

  function plan(roll: Roll, numbers: number[][], totals: boolean): PreparedRoll {
    const [{ slot, term }, ...others] = instruction.sets;
    const onlyMeets = others.length === 0 && term.op === "meets" && term.args[0].op === "rolled";
    if (onlyMeets && !totals && Math.abs(numbers[0][0]) <= FAR) {
      return {
        experiment: meets(roll, numbers[0][0]),
        width: 2,
        storeResult(met) {
          slots[slot] = met ? 1 : 0;
        },
      };
    }
    const readings = new Readings();
    const answers = instruction.sets.map(({ term: question }, index): Answer => {
      if (numbers[index].includes(SPOILT)) return () => SPOILT;
      return "args" in question
        ? answerTo(question, numbers[index], roll, readings)
        : wholeHand(roll, readings);
    });
    const unlisted = readings.needsDice || readings.all.length > 2 * MOST_LISTED;
    return {
      experiment: unlisted
        ? new WholeHand(roll, readings.all)
        : readRoll(roll, readings.all.length > 0 ? readings.all : [count()]),
      width: unlisted ? Infinity : widthOf(roll, readings.all),
      storeResult(values) {
        for (let i = 0; i < answers.length; i++)
          slots[instruction.sets[i].slot] = answers[i](values as number[]);
      },
    };
  }

  function planFor(numbers: number[], cards: Hand, p: Params, totals: boolean): PreparedRoll {
    const roll = instruction.roll(numbers.splice(0, args.length).concat(cards), p);
    return plan(
      roll,
      asked.map(({ length }) => numbers.splice(0, length)),
      totals,
    );
  }

  // Prepared rolls are cached by their numbers. A deck is given a number too, by way of its text.
  const terms = args.concat(asked.flat());
  const key = new Float64Array(terms.length + 2);
  const texts = new Map<string, number>();
  let keys = new Tuples(key.length);
  let known: PreparedRoll[] = [];
  let generation = cacheGeneration();
  return (p, totals) => {
    if (generation !== cacheGeneration() || keys.size >= MOST_KEPT) {
      generation = cacheGeneration();
      keys = new Tuples(key.length);
      known = [];
      texts.clear();
    }
    for (let i = 0; i < terms.length; i++) key[i] = terms[i](p);
    key[terms.length] = totals ? 1 : 0;
    const cards = deck?.(p);
    if (cards) {
      const text = cards.join();
      if (!texts.has(text)) texts.set(text, texts.size);
      key[terms.length + 1] = texts.get(text) as number;
    }
    const index = keys.numberOf(key);
    known[index] ??= planFor([...key], cards ?? [], p, totals);
    return known[index];
  };
}
