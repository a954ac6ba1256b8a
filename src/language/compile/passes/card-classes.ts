// A pass that merges cards which the rules cannot tell apart into equivalence classes. A deck of 54
// that is only asked for its court cards is then remembered as so many court cards and so many
// others.
//
// Slots and terms that pass cards to each other form a family, found by union-find. If a family's
// cards are only ever compared with numbers that are fixed for the situation, those numbers cut the
// faces into ranges, and one card can stand for all those in its range.
import { FACE } from "../front-end/dice.js";
import {
  type Applied,
  applied,
  constant,
  handsIn,
  type Instruction,
  MIRRORED,
  type Program,
  settersOf,
  sizeOf,
  type Term,
} from "../program.js";
import { termKey } from "./questions.js";
import { subsetProver } from "./subsets.js";

/** A node of the union-find structure. What is known of a family is spread over all its nodes. */
class Family {
  /** Whether the faces themselves are used, as in a sum. The cards then cannot be merged. */
  readsFaces = false;
  /** Thresholds. Each separates the faces below it from the rest. */
  readonly cuts: Term[] = [];
  /** The faces that the text lists. */
  readonly faces: number[] = [];
  /**
   * The draws and the `without` terms. Those are where a card is replaced by the one that stands
   * for its class.
   */
  readonly users: (Instruction | Applied)[] = [];
  private parent: Family | undefined;

  get root(): Family {
    let root: Family = this;
    while (root.parent) root = root.parent;
    if (root !== this) this.parent = root;
    return root;
  }

  join(other: Family): Family {
    if (other.root !== this.root) other.root.parent = this.root;
    return this;
  }
}

/**
 * Limits on the work: the size of a threshold's term, and the assignments that are followed to find
 * it.
 */
const LARGEST_CUT = 200;
const FURTHEST = 20;

/**
 * Wherever cards can be merged, appends arguments to each draw and `without`: the family's faces,
 * and then its thresholds.
 */
export function mergeEquivalentCards({ instructions, seats }: Program): void {
  if (!instructions.some((instruction) => instruction.kind === "roll" && instruction.draws)) return;
  // Best play is found for the real cards that the players hold, and described by those.
  if (instructions.some(({ kind }) => kind === "choose")) return;
  const setters = settersOf(instructions);
  const isSubset = subsetProver(instructions);
  const families = new Map<number | Term | Instruction, Family>();
  const familyOf = (key: number | Term | Instruction): Family =>
    families.get(key) ?? (families.set(key, new Family()).get(key) as Family);

  /** A term with no slots that has the same value, if there is one. */
  function asFixed(term: Term, depth = 0): Term | undefined {
    if (term.op === "rolled" || depth > FURTHEST) return undefined;
    if (term.op === "slot") {
      const [only, other] = setters.get(term.slot) ?? [];
      const isPlain = only?.instruction.kind === "set" && !other && !seats.kinds.has(term.slot);
      return isPlain ? asFixed(only.term, depth + 1) : undefined;
    }
    if (!("args" in term)) return term;
    const args: Term[] = [];
    for (const arg of term.args) {
      const value = asFixed(arg, depth);
      if (!value || sizeOf(value) > LARGEST_CUT) return undefined;
      args.push(value);
    }
    return applied(term.op, args, term.at, term);
  }

  /** Whether a hand never has two dice, so that its total is a face or 0. */
  function isSingle(hand: Term, instruction: Instruction, seen = new Set<number>()): boolean {
    const isOne = (count: Term): boolean => count.op === "value" && count.value <= 1;
    if (hand.op === "rolled")
      return instruction.kind === "roll" && !!instruction.draws && isOne(instruction.args[1]);
    if (hand.op === "faces") return hand.faces.length <= 1;
    if (hand.op === "slot") {
      if (seen.has(hand.slot)) return true;
      seen.add(hand.slot);
      return (setters.get(hand.slot) ?? []).every((each) =>
        isSingle(each.term, each.instruction, seen),
      );
    }
    if (!("args" in hand)) return false;
    const { op, keep, args } = hand;
    if ((op === "copies" || keep?.drop === false) && isOne(args[1])) return true;
    if (op === "if") return args.slice(1).every((side) => isSingle(side, instruction, seen));
    return /^(keep|only|without)$/.test(op) && isSingle(args[0], instruction, seen);
  }

  for (const [index, instruction] of instructions.entries()) {
    const read = (term: Term): void => {
      visit(term).readsFaces = true;
    };
    const compare = (cards: Term, sign: string, other: Term, { at }: Applied): void => {
      const number = asFixed(other);
      read(other);
      if (!number) return void read(cards);
      const { cuts } = visit(cards);
      if (sign !== ">" && sign !== "<=") cuts.push(applied("ceil", [number], at));
      if (sign !== "<" && sign !== ">=")
        cuts.push(applied("+", [applied("floor", [number], at), constant(1)], at));
    };
    /** Records how a term uses its cards, and gives the family of the cards that it results in. */
    const visit = (term: Term): Family => {
      if (term.op === "slot") return familyOf(term.slot);
      if (term.op === "rolled") return familyOf(instruction);
      const family = familyOf(term);
      if (term.op === "faces") family.faces.push(...term.faces);
      if (!("args" in term)) return family;
      const { op, args } = term;
      const [first, second] = args;
      // The cards of `some` flow into this term's result, and `others` are used as plain numbers.
      const passOn = (some: Term[], others: Term[]): Family => {
        others.forEach(read);
        return some.reduce((all, each) => all.join(visit(each)), family);
      };
      if (Object.hasOwn(MIRRORED, op)) {
        if (asFixed(second)) compare(first, op, second, term);
        else compare(second, MIRRORED[op as "="], first, term);
      } else if (op === "count") compare(first, term.sign as string, second, term);
      else if (op === "meets" && isSingle(first, instruction)) compare(first, ">=", second, term);
      else if (op === "size") visit(first);
      else if (op === "only") {
        compare(first, term.sign as string, second, term);
        family.join(
          familyOf(first.op === "slot" ? first.slot : first.op === "rolled" ? instruction : first),
        );
      } else if (op === "without") {
        passOn(handsIn(term), []).users.push(term);
        // `without` cancels equal faces, so merged cards would cancel where the real ones do not.
        // That is safe only if each face taken away has a class of its own, or if all are known to
        // be in the hand.
        if (second.op === "faces")
          family.cuts.push(...second.faces.flatMap((face) => [face, face + 1]).map(constant));
        else {
          term.isSubset = term.isSubset !== false && isSubset(second, first, index);
          family.readsFaces ||= !term.isSubset;
        }
      } else if (op === "join" || op === "min" || op === "max") passOn(args, []);
      else if (op === "if" || op === "pick") passOn(args.slice(1), [first]);
      else if (
        /^(keep|copies|require)$/.test(op) ||
        term.need === FACE ||
        (op === "sum" && isSingle(first, instruction))
      )
        passOn([first], args.slice(1));
      else passOn([], args);
      return family;
    };
    if (instruction.kind === "roll" && instruction.draws) {
      familyOf(instruction).join(visit(instruction.args[0])).users.push(instruction);
      read(instruction.args[1]);
    } else instruction.args.forEach(instruction.kind === "set" ? visit : read);
    for (const { slot, term } of instruction.sets) familyOf(slot).join(visit(term));
  }

  const members = new Map<Family, Family[]>();
  for (const family of families.values()) {
    if (!members.has(family.root)) members.set(family.root, []);
    members.get(family.root)?.push(family);
  }
  for (const all of members.values()) {
    const users = new Set(all.flatMap((each) => each.users));
    if (all.some(({ readsFaces }) => readsFaces) || ![...users].some((user) => "kind" in user))
      continue;
    const inputs = new Map<object, number>();
    const cuts = new Map(
      all.flatMap((each) => each.cuts).map((cut) => [termKey(cut, inputs), cut]),
    );
    const faces = [...new Set(all.flatMap((each) => each.faces))].sort((a, b) => b - a);
    for (const user of users) user.args = [...user.args, { op: "faces", faces }, ...cuts.values()];
  }
}
