// Moves each question about a roll back to where the dice are rolled. The roll then gives just the
// answers, such as its ones and its largest set, and its faces are never listed or remembered. A
// question stays where it is if its own numbers are not known by then.
import { textOf } from "../source.js";
import {
  type Applied,
  applied,
  type Budget,
  constant,
  DICE_OF,
  handsIn,
  isQuestion,
  MIRRORED,
  type Program,
  predecessorsOf,
  type Step,
  settersOf,
  sizeOf,
  slotsIn,
  substituted,
  type Term,
} from "./steps.js";

/** A roll that is thinned again in each pass of a loop would be followed back for ever. */
const LONGEST_QUESTION = 60;
const MOST_THINNED = 12;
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

/** The terms of a question, other than its subject. */
export function numbersOf(term: Term): Term[] {
  return "args" in term ? [...numbersOf(term.args[0]), ...term.args.slice(1)] : [];
}

/** The slots of the hands that a hand is made of. */
function sourcesOf(hand: Term): number[] {
  return hand.op === "slot" ? [hand.slot] : handsIn(hand).flatMap(sourcesOf);
}

/** Equal keys mean equal terms. Two inputs may have one name, so each is numbered as it is met. */
export function keyOf(term: Term, inputs: Map<object, number>): string {
  if (term.op === "input") {
    if (!inputs.has(term.input)) inputs.set(term.input, inputs.size);
    return `@${inputs.get(term.input)}`;
  }
  if (!("args" in term)) return JSON.stringify(term.op === "slot" ? [term.slot] : term);
  const { sign, keep, need, args } = term;
  const op = term.op === "plug-in" ? term.name : term.op;
  const inner = args.map((arg) => keyOf(arg, inputs));
  return `${op} ${sign} ${keep?.end} ${keep?.drop} ${need?.what} (${inner})`;
}

/** Each way to put `side sign other` as whether one roll's total meets a number, or does not. */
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

export function askEarly({ steps, names }: Program, budget: Budget): void {
  const before = predecessorsOf(steps);
  const setters = settersOf(steps);
  const indexOf = new Map(steps.map((step, index) => [step, index]));
  const choices = steps.filter(({ kind }) => kind === "choose");
  const hasChoices = choices.length > 0;
  const chosen = new Set(choices.map(({ sets }) => sets[0].slot));
  const answers = new Map<string, number>();
  /** By hand: how many of its questions are about dice that are thinned more than once. */
  const thinned = new Map<number, number>();
  const inputs = new Map<object, number>();
  const waiting = new Set(steps);

  /** Whether some slots are the same at a step as they were when `hand` was last set. */
  function unchanged(slots: Set<number>, hand: number, from: number): boolean {
    if (slots.size === 0) return true;
    const seen = new Set(before[from]);
    for (const index of seen) {
      const { sets } = steps[index];
      budget.spend(1 + sets.length, steps[from].at);
      if (sets.some(({ slot }) => slots.has(slot))) return false;
      if (!sets.some(({ slot }) => slot === hand))
        for (const earlier of before[index]) seen.add(earlier);
    }
    return true;
  }

  /**
   * A question in terms that hold when its hand is set, if it has any. A number that is worked out on
   * the only way from there is replaced by how it is worked out.
   */
  function inEarlyTerms(asked: Applied, hand: number, step: Step): Applied | undefined {
    let question = asked;
    let index = indexOf.get(step) as number;
    for (let passed = 0; question.size <= LONGEST_QUESTION; passed++) {
      const subject = subjectOf(question);
      const slots = new Set(slotsIn(numbersOf(question)));
      if (subject.op !== "slot") {
        for (const slot of slotsIn([question])) slots.add(slot);
        slots.delete(hand);
      }
      if (unchanged(slots, hand, index)) return question;
      if (before[index].length !== 1 || passed === FURTHEST_BACK) break;
      [index] = before[index];
      const { kind, sets } = steps[index];
      if (sets.some(({ slot }) => slot === hand || (kind !== "set" && slots.has(slot)))) break;
      question = substituted(question, sets) as Applied;
    }
    return undefined;
  }

  /** Whether the players may choose something between the setting of a hand and a step. */
  function passesChoice(hand: number, step: Step): boolean {
    const seen = new Set(hasChoices ? before[indexOf.get(step) as number] : []);
    for (const index of seen) {
      if (steps[index].kind === "choose") return true;
      budget.spend(1, step.at);
      if (!steps[index].sets.some(({ slot }) => slot === hand))
        for (const earlier of before[index]) seen.add(earlier);
    }
    return false;
  }

  /** The slot that will hold a question's answer, if it can be asked early. */
  function answerTo(asked: Applied, step: Step): Term | undefined {
    const subject = subjectOf(asked);
    if (subject.op === "slot" && chosen.has(subject.slot)) return undefined;
    // As they choose, the players see a roll's total, and not just whether it is enough.
    if (asked.op === "meets" && subject.op === "slot" && passesChoice(subject.slot, step))
      return undefined;
    // A question about dice that are picked out of several hands goes back to where the last of them is named.
    const isNamed = (hand: number): boolean =>
      setters.get(hand)?.length === 1 && setters.get(hand)?.[0].step.kind === "set";
    const hands =
      subject.op === "only" || subject.op === "without" ? sourcesOf(subject).filter(isNamed) : [];
    for (const hand of subject.op === "slot" ? [subject.slot] : hands) {
      const question = inEarlyTerms(asked, hand, step);
      if (question) return askedOf(hand, question, step);
    }
    return undefined;
  }

  function askedOf(hand: number, question: Applied, step: Step): Term | undefined {
    const key = `${hand} ${keyOf(question, inputs)}`;
    let slot = answers.get(key);
    if (slot === undefined) {
      const many = (thinned.get(hand) ?? 0) + Number(keepsIn(question) > 1);
      if (many > MOST_THINNED && keepsIn(question) > 1) return undefined;
      thinned.set(hand, many);
      const isTotal = question.op === "sum" && question.args[0].op === "slot";
      const own = hasChoices ? textOf(question.at) : names[hand];
      slot = names.push(isTotal ? names[hand].replace(DICE_OF, "") : own) - 1;
      answers.set(key, slot);
      for (const { step: setter } of setters.get(hand) ?? []) {
        const term = substituted(
          question,
          setter.sets.filter((each) => each.slot === hand),
        );
        budget.spend(10 * sizeOf(term) + setter.sets.length, step.at);
        setter.sets.push({ slot, term, early: true });
        waiting.add(setter);
      }
    }
    return { op: "slot", slot };
  }

  function rewrite(term: Term, step: Step): Term {
    if (!("args" in term)) return term;
    budget.spend(1, step.at);
    const { op, args, at } = term;
    if (/^[<>]/.test(op)) {
      const sign = op as Order;
      for (const { meets, met } of [
        ...asMeets(args[1], MIRRORED[sign], args[0]),
        ...asMeets(args[0], sign, args[1]),
      ]) {
        const answer = answerTo(meets, step);
        if (answer) return met ? answer : applied("not", [answer], at);
      }
    }
    if (isQuestion(term)) {
      const answer = answerTo(term, step);
      if (answer) return answer;
      const [hand, ...rest] = args;
      if (op === "meets" && subjectOf(hand).op !== "rolled")
        return applied(
          ">=",
          [rewrite(applied("sum", [hand], at), step), rewrite(rest[0], step)],
          at,
        );
      if (op === "size" && hand.op === "only")
        return rewrite(applied("count", hand.args, at, { sign: hand.sign }), step);
      if (hand.op === "join" && hand.args.length <= 20 && /^(sum|count|size)$/.test(op)) {
        const parts = hand.args.map((part) =>
          rewrite(applied(op, [part, ...rest], at, term), step),
        );
        return parts.reduce((all, part) => applied("+", [all, part], at));
      }
    }
    return applied(
      op,
      args.map((arg) => rewrite(arg, step)),
      at,
      term,
    );
  }

  // A set goes on to what is added to it meanwhile, so this ends when no step has a new question.
  const done = new Map<Step, number>();
  for (const step of waiting) {
    waiting.delete(step);
    if (!done.has(step)) step.args = step.args.map((term) => rewrite(term, step));
    for (let index = done.get(step) ?? 0; index < step.sets.length; index++)
      step.sets[index].term = rewrite(step.sets[index].term, step);
    done.set(step, step.sets.length);
  }
}
