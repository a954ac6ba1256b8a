// Checks a formula's names and types, and compiles it. Whatever is left to chance becomes an
// instruction that puts its result in a slot, and the rest becomes a term over those slots. So `2 *
// d6 + n` is an instruction that rolls into a slot, and the term `2 * slot + n`. The larger kinds
// of formula have files of their own, in formulas/.
import { checkWhole } from "../../run/arithmetic.js";
import { didYouMean, fail, type Span, textOf } from "../../source.js";
import { FUNCTIONS } from "../../syntax/keywords.js";
import { type Formula, type FormulaOf, partsOf } from "../../syntax/tree.js";
import {
  applied,
  constant,
  isLuck,
  type Need,
  type Operation,
  sizeOf,
  type Term,
  type Type,
} from "../program.js";
import type { Builder } from "./builder.js";
import { CIRCLE_WORDS, CircleCompiler, circles } from "./circle.js";
import { isNotation, refuseRolledFaces, rollTemplateOf } from "./dice.js";
import { compare, inRange } from "./formulas/comparisons.js";
import { andOr, ifThenElse } from "./formulas/conditionals.js";
import type { FormulaContext } from "./formulas/context.js";
import { builtInCall } from "./formulas/functions.js";
import { readItem } from "./formulas/lists.js";
import { joined } from "./hands.js";
import type { Frame, Input, Names, Rule, Typed, Variable } from "./scope.js";
import { refuseFunction, refuseName } from "./unknown-names.js";

/** A longer term is cut in two, which keeps every recursion over terms shallow. */
const LONGEST_TERM = 100;
/** The deepest that formulas and statements may nest, with every define written out. */
const DEEPEST = 400;
const TYPE_WORDS = {
  number: "a number",
  truth: "true or false",
  text: "a text",
  roll: "a roll",
  person: "a person",
};

export abstract class FormulaCompiler implements FormulaContext {
  readonly out: Builder;
  protected frame: Frame;
  /** What the users' own lines can name. */
  protected readonly names: Names;
  /** The start of the top file. */
  protected readonly top: Span;
  /** The people, if the file has any. */
  protected readonly circle: CircleCompiler | undefined;
  /** The names of the inputs that the program reads. */
  readonly inputs = new Set<string>();
  readonly inputsRead = new Set<Input>();
  /**
   * For each input that is used directly as a number of dice, sides or passes: the range that this
   * allows.
   */
  readonly needs = new Map<string, Need>();
  private depth = 0;

  constructor(out: Builder, names: Names, at: Span) {
    const people = circles.get(names);
    this.circle = people && new CircleCompiler(out, people, at);
    this.out = out;
    this.names = names;
    this.top = at;
    this.frame = { variables: new Map(), assigned: new Set(), outer: names };
  }

  /**
   * Inlines a define or a fact. If its body is one formula, `compile` can be given to compile that.
   */
  abstract expand(rule: Rule, args: Formula[], at: Span, compile?: (body: Formula) => Typed): Typed;

  /** What a name means if it is not a variable: a parameter, a fact or a define. */
  protected outer(name: string): ReturnType<Names["get"]> {
    return this.frame.sees?.get(name) ?? this.frame.outer.get(name);
  }

  /** Compiles something that is nested one level deeper, within the limits on depth and on work. */
  deeper<T>(at: Span, compile: () => T): T {
    if (++this.depth > DEEPEST)
      fail(at, "the rules are nested too deep, with their defines written out");
    this.out.budget.spend(5, at);
    const result = compile();
    this.depth--;
    return result;
  }

  variableNamed(name: string): Variable | undefined {
    return this.frame.variables.get(name);
  }

  /** The define or fact that a formula calls or names, if it is no more than that. */
  ruleNamed(formula: Formula): Rule | undefined {
    if (
      formula.kind !== "call" &&
      (formula.kind !== "name" || this.frame.variables.has(formula.name))
    )
      return undefined;
    const outer = this.outer(formula.name);
    return outer && "body" in outer ? outer : undefined;
  }

  /** Whether a formula may need instructions of its own, as it does if it rolls. */
  needsInstructions(formula: Formula): boolean {
    this.out.budget.spend(1, formula.at);
    if (formula.kind === "dice" || this.ruleNamed(formula)) return true;
    if (formula.kind === "call" && /^(chance|binomial|rolls|draw)$/.test(formula.name)) return true;
    return partsOf(formula).some((part) => this.needsInstructions(part));
  }

  /**
   * Compiles a formula of any type. `number`, `whole`, `condition`, `person` and `hand` each
   * require one type.
   */
  value(formula: Formula): Typed {
    const typed = this.deeper(formula.at, () => this.compile(formula));
    if (sizeOf(typed.term) <= LONGEST_TERM) return typed;
    return { ...typed, term: this.out.toTemporary(typed.term, formula.at) };
  }

  /** As a number, a roll is its total, and a truth is 1 or 0. */
  asNumber({ type, term }: Typed, at: Span): Term {
    if (type === "text" || type === "person")
      fail(
        at,
        `${textOf(at)} is ${TYPE_WORDS[type]}, and a number is needed here${type === "person" ? `. For a stat of theirs, write ${textOf(at)}.${this.circle?.statNames[0]}` : ""}`,
      );
    return type === "roll" ? applied("sum", [term], at) : term;
  }

  number(formula: Formula): Term {
    return this.asNumber(this.value(formula), formula.at);
  }

  whole(formula: Formula, need: Need): Term {
    const term = this.number(formula);
    if (term.op === "input" && need.least >= 0 && !this.needs.has(term.name))
      this.needs.set(term.name, need);
    if (term.op !== "value") return this.out.whole(term, need, formula.at);
    return constant(checkWhole(term.value, need, formula.at));
  }

  condition(formula: Formula): Term {
    const { type, term } = this.value(formula);
    if (type === "truth") return term;
    const text = textOf(formula.at);
    if (type === "person")
      fail(
        formula.at,
        `this is a person, and a condition must be true or false. Did you mean ${text} = leader?`,
      );
    if (formula.kind === "number" && !text.endsWith("%"))
      fail(
        formula.at,
        `a condition must be true or false. Write each test in full, as in x = 7 or x = ${text}`,
      );
    const isChance = text.endsWith("%") || (term.op === "input" && term.input.isChance);
    const fix = type === "text" ? `${text} = "..."` : isChance ? `chance(${text})` : `${text} > 0`;
    return fail(
      formula.at,
      `this is ${TYPE_WORDS[type]}, and a condition must be true or false. Did you mean ${fix}?`,
    );
  }

  protected isCircleWord(name: string): boolean {
    return this.circle !== undefined && CIRCLE_WORDS.includes(name) && !this.outer(name);
  }

  /** "helpers" or "everyone", if a formula is just that. */
  protected groupNamed(formula: Formula): string | undefined {
    const name =
      formula.kind === "name" && !this.frame.variables.has(formula.name) ? formula.name : "";
    // A game may also have a parameter `helpers`, which is their number.
    return this.circle && name !== "leader" && CIRCLE_WORDS.includes(name) ? name : undefined;
  }

  protected refusePeople(at: Span): never {
    return fail(
      at,
      "this needs people, and a file has them only if it has a stat line, such as: stat ring = 3 in 1..10",
    );
  }

  person(formula: Formula): Term {
    const { type, term } = this.value(formula);
    if (type === "person") return term;
    return fail(
      formula.at,
      `a person is needed here, and this is ${TYPE_WORDS[type]}. One comes from leader, or from for helper in helpers:`,
    );
  }

  hand(formula: Formula): Term {
    const { type, term } = this.value(formula);
    if (type === "roll") return term;
    const advice =
      formula.kind === "compare"
        ? "To count dice, write a comma: count(6d10, >= 8)"
        : formula.kind === "number"
          ? `One die that shows it is written [${textOf(formula.at)}]`
          : "Arithmetic leaves only a total. Several rolls as one are written [d8, 2d6], and the larger of two numbers max(a, b)";
    return fail(
      formula.at,
      `a roll is needed here, and this ${formula.kind === "name" ? "may be" : "is"} just ${TYPE_WORDS[type]}. ${advice}`,
    );
  }

  /**
   * For a term that is used only after some `later` formulas. If those may roll, it is stored in a
   * slot now, so that the state holds its one value and not all its operands.
   */
  holdAcross(later: Formula[], term: Term, at: Span): Term {
    return later.some((each) => this.needsInstructions(each))
      ? this.out.toTemporary(term, at)
      : term;
  }

  private compile(formula: Formula): Typed {
    const { at } = formula;
    switch (formula.kind) {
      case "number":
      case "truth":
        return { type: formula.kind, term: constant(Number(formula.value)) };
      case "text":
        return {
          type: "text",
          term: constant(this.out.textNumber(formula.value)),
          texts: [{ text: formula.value.toLowerCase().normalize(), at }],
        };
      case "stat":
        if (this.isScored(formula.stat.name) && !this.circle?.statNames.includes(formula.stat.name))
          fail(
            formula.stat.at,
            `${formula.stat.name} is reported, and cannot be read back. Keep a stat of your own as well, under another name: stat my-${formula.stat.name} = 0`,
          );
        return (this.circle ?? this.refusePeople(at)).stat(
          this.person(formula.person),
          formula.stat,
          at,
        );
      case "name":
        return this.compileName(formula.name, at);
      case "item":
        return { type: "number", term: readItem(this, formula) };
      case "dice":
      case "list":
        return {
          type: "roll",
          term: isNotation(formula)
            ? this.roll(formula)
            : joined(this, formula as FormulaOf<"list">),
        };
      case "range":
        return { type: "roll", term: joined(this, { kind: "list", rolls: [formula], at }) };
      case "in":
        return { type: "truth", term: inRange(this, formula) };
      case "call":
        return this.call(formula);
      case "count": {
        const { roll, test } = formula;
        const group = !test && this.groupNamed(roll);
        if (group)
          return {
            type: "number",
            term: applied("members", [(this.circle as CircleCompiler).group(group, at)], at),
          };
        if (!test) return { type: "number", term: applied("size", [this.hand(roll)], at) };
        // The face comes first, so that it is known when the dice are rolled.
        const face = this.holdAcross([roll], this.number(test.face), test.face.at);
        return {
          type: "number",
          term: applied("count", [this.hand(roll), face], at, { sign: test.sign }),
        };
      }
      case "minus":
        return { type: "number", term: applied("-", [constant(0), this.number(formula.of)], at) };
      case "not":
        return { type: "truth", term: applied("not", [this.condition(formula.of)], at) };
      case "chain":
        return /^(and|or)$/.test(formula.signs[0])
          ? andOr(this, formula)
          : { type: "number", term: this.fold(formula.parts, formula.signs, at) };
      case "compare":
        return { type: "truth", term: compare(this, formula) };
      case "if":
        return ifThenElse(this, formula);
    }
  }

  private compileName(name: string, at: Span): Typed {
    const { out, frame } = this;
    const variable = frame.variables.get(name);
    const held = variable && out.valueOf(variable, at);
    if (held) return held;
    if (!variable && this.isCircleWord(name)) {
      if (name === "leader")
        return { type: "person", term: (this.circle as CircleCompiler).leader };
      fail(
        at,
        `${name} is a group of people. Write count(${name}) for how many, or go through them with for person in ${name}:`,
      );
    }
    const outer = this.outer(name);
    if (variable || (!outer && frame.assigned.has(name))) {
      if (!out.flow.reached) return { type: "number", term: constant(0) };
      const set = [...frame.variables].filter(([, each]) => out.flow.held.has(each));
      const guess = didYouMean(
        name,
        set.map(([each]) => each).filter((each) => each.length > 2),
      );
      fail(
        at,
        `${name} may not have been set by here.${guess ? `${guess} If not, give` : " Give"} it a first value further up, outside any block: ${name} = 0`,
      );
    }
    if (!outer) return refuseName(name, at, frame, this.adviceOn(name), this.circle !== undefined);
    if ("body" in outer) return this.expand(outer, [], at);
    this.inputs.add(name);
    this.inputsRead.add(outer);
    return out.input(name, outer, at);
  }

  /** Whether some line makes this name an outcome, an event or a tally. */
  protected abstract isScored(name: string): boolean;

  /** Why a name that the author has used elsewhere means nothing here. */
  protected abstract adviceOn(name: string): string;

  /**
   * Writes the instruction for dice notation, after the instructions for any numbers in it that
   * roll.
   */
  private roll(formula: Formula): Term {
    const { numbers, notation, roll } = rollTemplateOf(formula);
    const last = numbers.findLastIndex((each) => this.needsInstructions(each.formula));
    const args = numbers.map(({ formula: part, need, faceOf }, index) => {
      const start = this.out.next;
      const term = this.whole(part, need);
      if (faceOf && this.out.program.instructions.slice(start).some(isLuck))
        refuseRolledFaces(faceOf);
      return index < last ? this.out.toTemporary(term, part.at) : term;
    });
    if (args.every((term) => term.op === "value")) roll(args.map(({ value }) => value));
    const { at } = formula;
    const slot = this.out.slot(textOf(at));
    const sets = [{ slot, term: { op: "rolled" } as Term }];
    this.out.emit({ kind: "roll", at, notation, roll, args, sets });
    return { op: "slot", slot };
  }

  /**
   * Combines some parts from the left, by `ops` in turn or by a single one throughout. When the next part rolls,
   * only the result so far is remembered.
   */
  fold(
    parts: Formula[],
    ops: Operation[],
    at: Span,
    each = (part: Formula): Term => this.number(part),
  ): Term {
    let term = each(parts[0]);
    for (let index = 1; index < parts.length; index++) {
      const soFar = { ...at, to: parts[index - 1].at.to };
      if (sizeOf(term) > LONGEST_TERM || this.needsInstructions(parts[index]))
        term = this.out.toTemporary(term, soFar);
      term = applied(ops[index - 1] ?? ops[0], [term, each(parts[index])], at);
    }
    return term;
  }

  /** The value of a variable that only served to gather a result from several paths. */
  takeResult(result: Variable, at: Span): Typed {
    const typed = this.out.valueOf(result, at) ?? { type: "number" as Type, term: constant(0) };
    this.out.flow.held.delete(result);
    return typed;
  }

  /** A rule with the call's name comes before the language's own function. */
  private call(formula: FormulaOf<"call">): Typed {
    const { name, args, at } = formula;
    const rule = this.ruleNamed(formula);
    if (!rule)
      return builtInCall(
        this,
        formula,
        FUNCTIONS.get(name) ?? refuseFunction(name, at, this.frame),
      );
    if (formula.sign)
      fail(at, `these rules have their own ${name}, which takes no ${formula.sign}`);
    return this.expand(rule, args, at);
  }
}
