// Says a formula back in plain words, so that its author can see whether it was read as meant.
import type { Params } from "../../../systems/parameters.js";
import { listed } from "../../../words.js";
import { textOf } from "../../source.js";
import { FUNCTIONS as ARITIES } from "../../syntax/keywords.js";
import type {
  DiceFormula,
  FaceComparison,
  Formula,
  FormulaOf,
  KeepSome,
} from "../../syntax/tree.js";

const NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split(" ");
const SIGNS = {
  "+": "plus",
  "-": "minus",
  "*": "times",
  "/": "divided by",
  "^": "to the power of",
  and: "and",
  or: "or",
};
const COMPARED = {
  "=": "is",
  "!=": "is not",
  "<": "is under",
  "<=": "is at most",
  ">": "is over",
  ">=": "is at least",
};
const FUNCTIONS = new Map([
  ["floor", "#, rounded down"],
  ["ceil", "#, rounded up"],
  ["round", "#, rounded"],
  ["abs", "the size of #"],
  ["chance", "a chance of # comes up"],
]);
/** A longer account would hide a misreading as well as the formula does. */
const LONGEST = 600;

class Teller {
  private readonly p: Params;

  constructor(p: Params) {
    this.p = p;
  }

  private valueOf(formula: Formula): number | undefined {
    const value =
      formula.kind === "number"
        ? formula.value
        : formula.kind === "name"
          ? this.p[formula.name]
          : undefined;
    return typeof value === "number" ? value : undefined;
  }

  /** A formula inside another, in brackets unless it is a word or two. */
  private part(formula: Formula): string {
    const words = this.say(formula);
    return /^(one )?\S+$/.test(words) ? words : `(${words})`;
  }

  private howMany(formula: Formula): string {
    const value = this.valueOf(formula);
    if (value === undefined) return `(${this.say(formula)})`;
    return NUMBERS[value] ?? String(value);
  }

  private faces({ sign, face }: FaceComparison): string {
    const value = this.valueOf(face);
    if (sign === "=" && value !== undefined)
      return value === 6 ? "sixes" : `${(value > 0 && NUMBERS[value]) || value}s`;
    const shown = this.part(face);
    return {
      "=": `faces of ${shown}`,
      "!=": `faces other than ${shown}`,
      ">=": `faces of ${shown} or more`,
      "<=": `faces of ${shown} or less`,
      ">": `faces over ${shown}`,
      "<": `faces under ${shown}`,
    }[sign];
  }

  private keep(keep: KeepSome | undefined): string {
    if (!keep) return "";
    return `; ${keep.drop ? "all but " : ""}the ${keep.end === "highest" ? "best" : "worst"} ${this.howMany(keep.dice)}`;
  }

  private dice({ count, sides, reroll, explode, keep }: DiceFormula): string {
    const kind = this.valueOf(count) === 1 ? "die" : "dice";
    const die = Array.isArray(sides)
      ? `${kind} with the faces ${listed(sides.map((face) => this.part(face)))}`
      : this.valueOf(sides) === undefined
        ? `${kind} of ${this.part(sides)} sides`
        : `d${this.valueOf(sides)}`;
    const words = [`${this.howMany(count)} ${die}`];
    if (reroll)
      words.push(`${this.faces(reroll.test)} rerolled ${reroll.once ? "once" : "until clear"}`);
    if (explode) {
      const test =
        explode.test ?? (Array.isArray(sides) ? undefined : { sign: "=" as const, face: sides });
      words.push(
        `${test ? this.faces(test) : "the highest face"} ${explode.compound ? "exploding" : "adding another die"}`,
      );
    }
    return words.join(", ") + this.keep(keep);
  }

  /** Whether a call has as many values as the function of that name takes. A file's own may have others. */
  private isComplete({ name, args }: FormulaOf<"call">): boolean {
    const [least, most] = ARITIES.get(name) ?? [0, 0];
    return args.length >= least && args.length <= most;
  }

  /** The dice of a roll, or nothing if the formula is not one. */
  hand(formula: Formula): string | undefined {
    if (formula.kind === "dice") return this.dice(formula);
    const inner = (roll: Formula): string => {
      const words = this.hand(roll) ?? this.say(roll);
      return /[,;]/.test(words) ? `(${words})` : words;
    };
    if (formula.kind === "range")
      return `${this.part(formula.least)} to ${this.part(formula.most)}`;
    if (formula.kind === "list")
      return (listed(formula.rolls.map(inner)) || "no dice") + this.keep(formula.keep);
    if (formula.kind !== "call" || !this.isComplete(formula)) return undefined;
    const { name, args, sign = "=" } = formula;
    const [first, second] = args;
    const among = (roll: Formula): string => `(${this.hand(roll) ?? this.say(roll)})`;
    switch (name) {
      case "rolls":
        return `${this.howMany(first)} of (${this.say(second)}), each rolled apart`;
      case "only":
        return `the ${this.faces({ sign, face: second })} among ${among(first)}`;
      case "without":
        return `${inner(first)}, less one for each equal die among ${among(second)}`;
      case "draw":
        return `${second ? this.howMany(second) : "one"} drawn from ${among(first)}`;
      case "highest":
      case "lowest":
        return `the ${name === "highest" ? "best" : "worst"} ${second ? this.howMany(second) : "die"} of ${inner(first)}`;
      default:
        return undefined;
    }
  }

  say(formula: Formula): string {
    const hand = this.hand(formula);
    if (hand)
      return /^(one (d\d+|die|drawn)|the \w+ die)(?!.*adding)|(?<!but) the \w+ one$/.test(hand)
        ? hand
        : `${hand}, summed`;
    const dice = (roll: Formula): string => `(${this.hand(roll) ?? this.say(roll)})`;
    switch (formula.kind) {
      case "name":
        return Object.hasOwn(this.p, formula.name) ? String(this.p[formula.name]) : formula.name;
      case "count":
        return `the number of ${formula.test ? this.faces(formula.test) : "dice"} among ${dice(formula.roll)}`;
      case "minus":
      case "not":
        return `${formula.kind} ${this.part(formula.of)}`;
      case "chain":
        return formula.parts
          .map(
            (part, index) =>
              `${index ? `${SIGNS[formula.signs[index - 1]]} ` : ""}${this.part(part)}`,
          )
          .join(" ");
      case "compare": {
        const left = this.say(formula.left);
        const plain = /^(compare|if)$/.test(formula.left.kind)
          ? `(${left})`
          : left.includes(",") && !left.endsWith(")")
            ? `${left},`
            : left;
        return `${plain} ${COMPARED[formula.sign]} ${this.part(formula.right)}`;
      }
      case "in":
        return `${this.part(formula.of)} is from ${this.part(formula.least)} to ${this.part(formula.most)}`;
      case "if":
        return `if ${this.say(formula.condition)}, then ${this.part(formula.yes)}, or else ${this.part(formula.no)}`;
      case "call": {
        const { name, args } = formula;
        if (name === "matches") return `the largest set of equal dice among ${dice(args[0])}`;
        const builtIn = this.isComplete(formula) && name;
        if (builtIn === "nth")
          return `die number ${this.part(args[1])}, from the highest, of ${dice(args[0])}`;
        if (builtIn === "binomial")
          return `the successes in ${this.part(args[0])} tries, each with a chance of ${this.part(args[1])}`;
        if (builtIn === "mod")
          return `the remainder of ${this.part(args[0])} divided by ${this.part(args[1])}`;
        if (builtIn === "pick")
          return `the value whose place is ${this.part(args[0])} among ${listed(args.slice(1).map((arg) => this.part(arg)))}`;
        const parts = listed(args.map((arg) => this.part(arg)));
        if (name === "max" || name === "min")
          return `the ${name === "max" ? "greatest" : "least"} of ${parts}`;
        return (FUNCTIONS.get(name) ?? `${name} of #`).replace("#", () => parts);
      }
      default: {
        const text = textOf(formula.at).replace(/^\((.*)\)$/, "$1");
        // The faces of dF are numbers that nobody typed.
        return formula.kind === "number" && !/\d/.test(text) ? String(formula.value) : text;
      }
    }
  }
}

/** A formula that is just dice, for a rule that may count them and not sum them. */
export function handInWords(formula: Formula): string | undefined {
  return new Teller({}).hand(formula);
}

/** The formula must have been checked. Names that have a value in `p` are said as that. */
export function inWords(formula: Formula, p: Params = {}): string {
  const words = new Teller(p).say(formula);
  return words.length > LONGEST ? `${words.slice(0, LONGEST)}...` : words;
}
