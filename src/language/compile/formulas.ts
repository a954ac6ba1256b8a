// Checks formulas, and turns each into a term and the steps that roll its dice.
import { listed, quoted } from "../../words.js";
import { checkWhole } from "../run/arithmetic.js";
import { didYouMean, fail, type Span, textOf } from "../source.js";
import { FUNCTIONS } from "../syntax/keywords.js";
import { type Formula, type FormulaOf, partsOf } from "../syntax/tree.js";
import { type Builder, type Exit, isSmall } from "./builder.js";
import { CIRCLE_WORDS, Circle, circles } from "./circle.js";
import { isNotation, KEPT, refuseRolledFaces, shapeOf } from "./dice.js";
import { HAND_FUNCTIONS, joined } from "./hands.js";
import { readItem } from "./lists.js";
import {
  commonType,
  eitherText,
  type Frame,
  type Held,
  type Input,
  type Names,
  type Rule,
  type Typed,
  type Variable,
} from "./scope.js";
import {
  applied,
  constant,
  isLuck,
  isNamedChance,
  type Need,
  type Operation,
  sizeOf,
  type Term,
  type Type,
} from "./steps.js";
import { refuseFunction, refuseName, USAGE } from "./vocabulary.js";

/** A longer term is cut in two, which keeps every recursion over terms shallow. */
const LONGEST_TERM = 100;
const DEEPEST = 400;
const TRIES: Need = { what: "the number of tries", least: 0, most: 1_000_000 };
const KINDS = {
  number: "a number",
  truth: "true or false",
  text: "a text",
  roll: "a roll",
  person: "a person",
};

/** A comparison with something that does not roll, which can be made of each part of a `max` or `min`. */
interface Threshold {
  test(term: Term): Term;
  rising: boolean;
}

export abstract class FormulaCompiler {
  readonly out: Builder;
  protected frame: Frame;
  /** What the users' own lines can name. */
  protected readonly names: Names;
  /** The people, if the file has any. */
  protected readonly circle: Circle | undefined;
  /** The inputs that the program mentions. */
  readonly inputs = new Set<string>();
  readonly read = new Set<Input>();
  /** The inputs that are themselves a number of dice, sides or passes. */
  readonly needs = new Map<string, Need>();
  private depth = 0;

  constructor(out: Builder, names: Names, at: Span) {
    const people = circles.get(names);
    this.circle = people && new Circle(out, people, at);
    this.out = out;
    this.names = names;
    this.frame = { variables: new Map(), assigned: new Set(), outer: names };
  }

  /** Writes a rule out in place. If it is a single formula, `compile` is what is done with that. */
  protected abstract expand(
    rule: Rule,
    args: Formula[],
    at: Span,
    compile?: (body: Formula) => Typed,
  ): Typed;

  protected outer(name: string): ReturnType<Names["get"]> {
    return this.frame.sees?.get(name) ?? this.frame.outer.get(name);
  }

  protected deeper<T>(at: Span, compile: () => T): T {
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

  private ruleNamed(formula: Formula): Rule | undefined {
    if (
      formula.kind !== "call" &&
      (formula.kind !== "name" || this.frame.variables.has(formula.name))
    )
      return undefined;
    const outer = this.outer(formula.name);
    return outer && "body" in outer ? outer : undefined;
  }

  /** Whether a formula may need steps of its own, as it does if it rolls. */
  takesSteps(formula: Formula): boolean {
    this.out.budget.spend(1, formula.at);
    if (formula.kind === "dice" || this.ruleNamed(formula)) return true;
    if (formula.kind === "call" && /^(chance|binomial|rolls|draw)$/.test(formula.name)) return true;
    return partsOf(formula).some((part) => this.takesSteps(part));
  }

  value(formula: Formula): Typed {
    const typed = this.deeper(formula.at, () => this.compile(formula));
    if (sizeOf(typed.term) <= LONGEST_TERM) return typed;
    return { ...typed, term: this.out.settle(typed.term, formula.at) };
  }

  protected asNumber({ type, term }: Typed, at: Span): Term {
    if (type === "text" || type === "person")
      fail(
        at,
        `${textOf(at)} is ${KINDS[type]}, and a number is needed here${type === "person" ? `. For a stat of theirs, write ${textOf(at)}.${this.circle?.statNames[0]}` : ""}`,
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
      `this is ${KINDS[type]}, and a condition must be true or false. Did you mean ${fix}?`,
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

  protected person(formula: Formula): Term {
    const { type, term } = this.value(formula);
    if (type === "person") return term;
    return fail(
      formula.at,
      `a person is needed here, and this is ${KINDS[type]}. One comes from leader, or from for helper in helpers:`,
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
      `a roll is needed here, and this ${formula.kind === "name" ? "may be" : "is"} just ${KINDS[type]}. ${advice}`,
    );
  }

  /** A term that is about to wait while `later` formulas are worked out. */
  before(later: Formula[], term: Term, at: Span): Term {
    return later.some((each) => this.takesSteps(each)) ? this.out.settle(term, at) : term;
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
        return (this.circle ?? this.refusePeople(at)).stat(
          this.person(formula.person),
          formula.stat,
          at,
        );
      case "name":
        return this.named(formula.name, at);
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
        return { type: "truth", term: this.inRange(formula) };
      case "call":
        return this.call(formula);
      case "count": {
        const { roll, test } = formula;
        const group = !test && this.groupNamed(roll);
        if (group)
          return {
            type: "number",
            term: applied("members", [(this.circle as Circle).group(group, at)], at),
          };
        if (!test) return { type: "number", term: applied("size", [this.hand(roll)], at) };
        // The face comes first, so that it is known when the dice are rolled.
        const face = this.before([roll], this.number(test.face), test.face.at);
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
          ? this.logic(formula)
          : { type: "number", term: this.fold(formula.parts, formula.signs, at) };
      case "compare":
        return { type: "truth", term: this.compare(formula) };
      case "if":
        return this.choice(formula);
    }
  }

  private named(name: string, at: Span): Typed {
    const { out, frame } = this;
    const variable = frame.variables.get(name);
    const held = variable && out.valueOf(variable, at);
    if (held) return held;
    if (!variable && this.isCircleWord(name)) {
      if (name === "leader") return { type: "person", term: (this.circle as Circle).leader };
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
    this.read.add(outer);
    return out.input(name, outer, at);
  }

  /** Why a name that the author has used elsewhere means nothing here. */
  protected abstract adviceOn(name: string): string;

  private roll(formula: Formula): Term {
    const { numbers, notation, roll } = shapeOf(formula);
    const last = numbers.findLastIndex((each) => this.takesSteps(each.formula));
    const args = numbers.map(({ formula: part, need, faceOf }, index) => {
      const start = this.out.next;
      const term = this.whole(part, need);
      if (faceOf && this.out.program.steps.slice(start).some(isLuck)) refuseRolledFaces(faceOf);
      return index < last ? this.out.settle(term, part.at) : term;
    });
    if (args.every((term) => term.op === "value")) roll(args.map(({ value }) => value));
    const { at } = formula;
    const slot = this.out.slot(textOf(at));
    const sets = [{ slot, term: { op: "rolled" } as Term }];
    this.out.emit({ kind: "roll", at, notation, roll, args, sets });
    return { op: "slot", slot };
  }

  /** Combines numbers from the left. Only the result so far is remembered when the next one rolls. */
  private fold(
    parts: Formula[],
    ops: Operation[],
    at: Span,
    each = (part: Formula): Term => this.number(part),
  ): Term {
    let term = each(parts[0]);
    for (let index = 1; index < parts.length; index++) {
      const soFar = { ...at, to: parts[index - 1].at.to };
      if (sizeOf(term) > LONGEST_TERM || this.takesSteps(parts[index]))
        term = this.out.settle(term, soFar);
      term = applied(ops[index - 1] ?? ops[0], [term, each(parts[index])], at);
    }
    return term;
  }

  /**
   * Some terms of which only one is needed, as one term if none took a step. Otherwise it takes
   * their steps back, as those must be jumped over.
   */
  private lazily(parts: Formula[], compile: () => Typed): Typed | undefined {
    if (parts.some((part) => this.takesSteps(part))) return undefined;
    const start = this.out.next;
    const typed = compile();
    if (this.out.next === start) return typed;
    this.out.program.steps.length = start;
    return undefined;
  }

  private logic({ parts, signs, at }: FormulaOf<"chain">): Typed {
    const { out } = this;
    const plain = this.lazily(parts, () => ({
      type: "truth",
      term: this.fold(parts, signs, at, (part) => this.condition(part)),
    }));
    if (plain) return plain;
    const result = out.variable(textOf(parts[0].at));
    const known: Term = { op: "slot", slot: result.slot };
    const exits: Exit[] = [];
    for (const [index, part] of parts.entries()) {
      if (index > 0)
        exits.push(out.leave(at, signs[0] === "and" ? known : applied("not", [known], at)));
      out.assign(result, { type: "truth", term: this.condition(part) }, at);
    }
    out.arrive(exits);
    out.flow.held.delete(result);
    return { type: "truth", term: known };
  }

  private choice({ condition, yes, no, at }: FormulaOf<"if">): Typed {
    const { out } = this;
    const test = this.condition(condition);
    const plain = this.lazily([yes, no], () => {
      const arms = [this.value(yes), this.value(no)];
      const type = commonType(arms[0].type, arms[1].type);
      if (type === "mixed" || type === "list")
        fail(at, "one side of this is a text or a person, and the other is not");
      const terms = arms.map((arm) => (type === "number" ? this.asNumber(arm, at) : arm.term));
      return {
        type,
        texts: eitherText(arms[0].texts, arms[1].texts),
        term: applied("if", [test, ...terms], at),
      };
    });
    if (plain) return plain;
    const result = out.variable(textOf(condition.at));
    const otherwise = out.leave(at, test);
    out.assign(result, this.value(yes), at);
    const done = out.leave(at);
    out.arrive([otherwise]);
    out.assign(result, this.value(no), at);
    out.arrive([done]);
    return this.takeResult(result, at);
  }

  /** Like `if`, it works out only the value that it takes. */
  private pick([which, ...values]: Formula[], at: Span): Typed {
    const { out } = this;
    const place = this.whole(which, { what: "the place to pick", least: 1, most: values.length });
    const plain = this.lazily(values, () => {
      const arms = values.map((value) => this.value(value));
      const type = arms.map((arm): Held["type"] => arm.type).reduce(commonType);
      if (type === "mixed" || type === "list")
        fail(at, "some of these values are texts, and some are not");
      const terms = arms.map((arm) => (type === "number" ? this.asNumber(arm, at) : arm.term));
      return { type, term: applied("pick", [place, ...terms], at) };
    });
    if (plain && plain.type !== "roll") return plain;
    const held = out.settle(place, which.at);
    const result = out.variable(textOf(at));
    const done = values.map((value, index) => {
      const isLast = index === values.length - 1;
      const others = isLast ? [] : [out.leave(at, applied("=", [held, constant(index + 1)], at))];
      // With one value to pick from, nothing else would check the place.
      if (values.length === 1) out.emit({ kind: "set", at, args: [held] });
      out.assign(result, this.value(value), at);
      const exit = out.leave(at);
      out.arrive(others);
      return exit;
    });
    out.arrive(done);
    return this.takeResult(result, at);
  }

  private inRange({ of, least, most, at }: FormulaOf<"in">): Term {
    const [low, high] = [least, most].map((end) =>
      this.before([most, of], this.number(end), end.at),
    );
    if (low.op === "value" && high.op === "value" && low.value > high.value)
      fail(at, `a range goes upward: ${textOf(most.at)}..${textOf(least.at)}`);
    const number = this.number(of);
    const held = isSmall(number) ? number : this.out.settle(number, of.at);
    return applied("and", [applied(">=", [held, low], at), applied("<=", [held, high], at)], at);
  }

  /** The value of a variable that only served to gather a result from several paths. */
  protected takeResult(result: Variable, at: Span): Typed {
    const typed = this.out.valueOf(result, at) ?? { type: "number" as Type, term: constant(0) };
    this.out.flow.held.delete(result);
    return typed;
  }

  private compare({ sign, left, right, at }: FormulaOf<"compare">): Term {
    if (sign !== "=" && sign !== "!=" && this.takesSteps(left) && !this.takesSteps(right)) {
      const limit = this.number(right);
      const small = isSmall(limit) ? limit : this.out.settle(limit, right.at);
      return this.against(left, {
        test: (term) => applied(sign, [term, small], at),
        rising: sign[0] === ">",
      });
    }
    const first = this.value(left);
    if (first.type === "person") {
      if (sign !== "=" && sign !== "!=") fail(at, "people can only be compared with = or !=");
      return applied(sign, [this.before([right], first.term, left.at), this.person(right)], at);
    }
    const held = this.before(
      [right],
      first.type === "text" ? first.term : this.asNumber(first, left.at),
      left.at,
    );
    const second = this.value(right);
    if (first.type !== "text" && second.type !== "text")
      return applied(sign, [held, this.asNumber(second, right.at)], at);
    if (first.type !== second.type) fail(at, "this compares a text with a number");
    if (sign !== "=" && sign !== "!=") fail(at, "texts can only be compared with = or !=");
    for (const [{ choices }, other] of [
      [first, right],
      [second, left],
    ] as const) {
      if (
        choices &&
        other.kind === "text" &&
        other.at.to > other.at.from &&
        !choices.includes(other.value.toLowerCase().normalize())
      )
        fail(other.at, `it can only be ${listed(choices.map(quoted), "or")}`);
    }
    return applied(sign, [held, second.term], at);
  }

  /** The better of two rolls meets a number if either does, so neither total need be known. */
  private against(formula: Formula, threshold: Threshold): Term {
    const { at } = formula;
    const rule = this.ruleNamed(formula);
    if (rule && !Array.isArray(rule.body) && !rule.call && !(rule.limits && rule.sees)) {
      const args = formula.kind === "call" ? formula.args : [];
      const compile = (body: Formula): Typed => ({
        type: "truth",
        term: this.against(body, threshold),
      });
      return this.deeper(at, () => this.expand(rule, args, at, compile)).term;
    }
    if (formula.kind !== "call" || !/^(min|max)$/.test(formula.name) || formula.args.length < 2)
      return threshold.test(this.number(formula));
    const either = (formula.name === "max") === threshold.rising;
    return this.deeper(at, () =>
      this.fold(formula.args, [either ? "max" : "min"], at, (part) =>
        this.against(part, threshold),
      ),
    );
  }

  /** `binomial(tries, chance)`, or the `min` of that and a number, past which nothing need be counted. */
  private binomialIn(formula: FormulaOf<"call">): Term | undefined {
    const { out } = this;
    const isBinomial = (part: Formula): part is FormulaOf<"call"> =>
      part.kind === "call" &&
      part.name === "binomial" &&
      part.args.length === 2 &&
      !this.ruleNamed(part);
    const isMin = formula.name === "min" && formula.args.length === 2;
    const call = (isMin ? formula.args : [formula]).find(isBinomial);
    if (!call) return undefined;
    const cap = isMin ? formula.args.find((part) => part !== call) : undefined;
    const { args, at } = call;
    const enough = cap ? [out.settle(this.number(cap), cap.at)] : [];
    const tries = this.before([args[1]], this.whole(args[0], TRIES), args[0].at);
    const chance = this.number(args[1]);
    const slot = out.slot(textOf(at));
    const sets = [{ slot, term: { op: "rolled" } as Term }];
    out.emit({ kind: "binomial", at, args: [tries, chance, ...enough], sets });
    const count: Term = { op: "slot", slot };
    return cap ? applied("min", [...enough, count], formula.at) : count;
  }

  private call(formula: FormulaOf<"call">): Typed {
    const { name, args, at } = formula;
    const rule = this.ruleNamed(formula);
    if (rule && formula.sign)
      fail(at, `these rules have their own ${name}, which takes no ${formula.sign}`);
    if (rule) return this.expand(rule, args, at);
    const [least, most] = FUNCTIONS.get(name) ?? refuseFunction(name, at, this.frame);
    if (args.length < least || args.length > most) {
      if (USAGE.has(name)) fail(at, `${name} takes ${USAGE.get(name)}`);
      const forDice = `For one roll's ${name === "max" ? "best die, write highest" : "worst die, write lowest"}(...)`;
      if (least === 2) fail(at, `${name} takes two or more numbers. ${forDice}`);
      fail(
        at,
        most === 2
          ? `${name} takes a roll, and perhaps a number of dice. Several rolls go in square brackets: ${name}([d8, d6])`
          : `${name} takes one value`,
      );
    }
    const count = this.binomialIn(formula);
    if (count) return { type: "number", term: count };
    if (name === "chance") return { type: "truth", term: this.chance(args[0], at) };
    if (name === "pick") return this.pick(args, at);
    if (Object.hasOwn(HAND_FUNCTIONS, name)) return HAND_FUNCTIONS[name](this, formula);
    if (name === "matches" || name === "first-ones")
      return { type: "number", term: applied(name, [this.hand(args[0])], at) };
    if (name === "highest" || name === "lowest") {
      if (args[0].kind === "number" && args[1] && isNotation(args[1]))
        fail(
          at,
          `the roll goes first: ${name}(${textOf(args[1].at)}, ${textOf(args[0].at)}). For the ${name} of two numbers, use ${name === "highest" ? "max" : "min"}`,
        );
      if (
        args[1] &&
        isNotation(args[1]) &&
        isNotation(args[0]) &&
        args[1].at.source.text[args[1].at.from] !== "("
      )
        fail(
          at,
          `for the ${name} die of both rolls, write ${name}([${textOf(args[0].at)}, ${textOf(args[1].at)}]). To roll for the number of dice, put (${textOf(args[1].at)}) in brackets`,
        );
      const dice = args[1] ? this.before([args[0]], this.whole(args[1], KEPT), at) : constant(1);
      return {
        type: "roll",
        term: applied("keep", [this.hand(args[0]), dice], at, { keep: { end: name, drop: false } }),
      };
    }
    const op = name as Operation;
    return {
      type: "number",
      term: least === 2 ? this.fold(args, [op], at) : applied(op, [this.number(args[0])], at),
    };
  }

  private chance(of: Formula, at: Span): Term {
    const term = this.number(of);
    if (term.op === "value" && !(term.value >= 0 && term.value <= 1))
      fail(
        of.at,
        `a chance is from 0% to 100%.${term.value > 1 && term.value <= 100 ? ` Did you mean ${term.value}%?` : ""}`,
      );
    const slot = this.out.slot(textOf(at));
    const sets = [{ slot, term: { op: "rolled" } as Term }];
    this.out.emit({
      kind: "chance",
      at,
      args: [term],
      sets,
      named: isNamedChance(term),
    });
    return { op: "slot", slot };
  }
}
