// The abstract syntax tree of formulas and rule files, and helpers for walking it. Names are in
// lower case, and `at` is always the span of text that a node came from.
import type { Span } from "../source.js";

export type Comparison = "=" | "!=" | "<" | "<=" | ">" | ">=";
export type Operator = "+" | "-" | "*" | "/" | "^" | "and" | "or";

/** A test of a die's face, such as `>= 7`. A bare number has the sign "=". */
export interface FaceComparison {
  sign: Comparison;
  face: Formula;
}

/** A keep or a drop, such as `kh3`. */
export interface KeepSome {
  end: "highest" | "lowest";
  drop: boolean;
  dice: Formula;
}

export interface DiceFormula {
  kind: "dice";
  at: Span;
  count: Formula;
  /** The number of sides, or each face. */
  sides: Formula | Formula[];
  reroll?: { once: boolean; test: FaceComparison };
  /** With no test, the highest face explodes. */
  explode?: { compound: boolean; test?: FaceComparison };
  keep?: KeepSome;
}

export interface Name {
  name: string;
  at: Span;
}

export type Formula =
  | DiceFormula
  | ({ at: Span } & (
      | { kind: "number"; value: number }
      | { kind: "truth"; value: boolean }
      | { kind: "text"; value: string }
      | { kind: "name"; name: string }
      /** `leader.ring`. */
      | { kind: "stat"; person: Formula; stat: Name }
      /** One place of a list of numbers: `gifts[3]`. */
      | { kind: "item"; list: Name; place: Formula }
      /** Square brackets, which make one roll of several: `[d8, 2d6]kh2`. */
      | { kind: "list"; rolls: Formula[]; keep?: KeepSome }
      /** `1..13` in square brackets: one die for each number. */
      | { kind: "range"; least: Formula; most: Formula }
      /** `x in 1..3`. */
      | { kind: "in"; of: Formula; least: Formula; most: Formula }
      /** In `only`, a `sign` may stand before the last argument. */
      | { kind: "call"; name: string; args: Formula[]; sign?: Comparison }
      | { kind: "count"; roll: Formula; test?: FaceComparison }
      | { kind: "minus" | "not"; of: Formula }
      /**
       * A run of operators of one precedence. `signs[i]` stands between `parts[i]` and `parts[i +
       * 1]`, so a long sum makes a flat node and not a deep tree.
       */
      | { kind: "chain"; parts: Formula[]; signs: Operator[] }
      | { kind: "compare"; sign: Comparison; left: Formula; right: Formula }
      | { kind: "if"; condition: Formula; yes: Formula; no: Formula }
    ));

export type FormulaOf<Kind extends Formula["kind"]> = Formula & { kind: Kind };

/** One `if` or `else if`. Its span runs up to its colon. */
export interface Arm {
  at: Span;
  condition: Formula;
  body: Statement[];
}

export type Statement = { at: Span } & (
  | { kind: "set"; target: Name; value: Formula }
  | { kind: "if"; arms: Arm[]; otherwise: Statement[] }
  | { kind: "repeat"; times: Formula; body: Statement[] }
  | { kind: "while"; condition: Formula; body: Statement[] }
  | { kind: "stop" }
  /** Over a roll or some people, or with `upTo` over a range. */
  | { kind: "for"; target: Name; over: Formula; upTo?: Formula; body: Statement[] }
  /** A table: the first row that has the value is carried out. */
  | { kind: "on"; value: Formula; rows: Row[] }
  /** `end` finishes the trial with an outcome, and `mark` records an event. */
  | { kind: "end" | "mark"; target: Name; label?: string }
  /** Adds to a tally, or with a `person` to their share of it. */
  | { kind: "add"; amount: Formula; target: Name; label?: string; person?: Formula }
  | { kind: "return"; value?: Formula }
  /** Carries out a step. */
  | { kind: "do"; call: Call }
  /**
   * Carries out a step, and gives `target` the outcome that it ends with, without ending the trial.
   */
  | { kind: "try"; target: Name; call: Call }
  /** Sets a person's stat. */
  | { kind: "change"; person: Formula; stat: Name; value: Formula }
  /** `gifts[3] = 2`, or with a `sign`, `gifts[3] += 2`. */
  | { kind: "put"; item: FormulaOf<"item">; sign?: Operator; value: Formula }
  /** Takes a person out of the circle. */
  | { kind: "remove"; person: Formula }
  /** A line for `explain`. The value of each of the `names` goes between two of the `words`. */
  | { kind: "say"; words: string[]; names: Formula[] }
  | { kind: "choose"; target: Name; options: Options }
);

/** A row of a table. The row `else` has no values. */
export interface Row {
  at: Span;
  values: ({ at: Span } & ({ least: number; most: number } | { text: string }))[];
  body: Statement[];
}

export interface Call extends Name {
  args: Formula[];
}

/** What can be chosen: false or true, a number between two, one of some values or of a group, or some of a roll's dice. */
export interface Options {
  kind: "truth" | "range" | "values" | "dice";
  of: Formula[];
}

/** `step name(a, b):`, a named piece of the procedure. `takes` are its parameters. */
export interface StepDefinition extends Name {
  takes: Name[];
  body: Statement[];
}

/**
 * `define name(a, b)`, a named rule that gives a value. Its body is a formula, or a block that
 * returns one.
 */
export interface Define extends Name {
  takes: Name[];
  body: Formula | Statement[];
}

/**
 * A parameter or a stat, with its default `value`. It is `house` if it was declared as a house
 * rule.
 */
export interface Given extends Name {
  house: boolean;
  value: Formula;
  range?: [least: Formula, most: Formula];
  choices?: FormulaOf<"text">[];
  label?: string;
}

export interface RuleFile {
  title?: string;
  /** What it `extends`. */
  base?: Name;
  givens: Given[];
  /** The measures that are declared `good` or `bad`. */
  tones: (Name & { tone: "good" | "bad" })[];
  illegals: { condition: Formula; reason: string }[];
  facts: (Define & { body: Formula })[];
  defines: Define[];
  stats: Given[];
  steps: StepDefinition[];
  /** The formula after `play for`. */
  goal?: Formula;
  /** The defines that are named for a choice, once they have been told from the other `defines`. */
  habits?: Define[];
  body: Statement[];
}

/** The formulas directly inside one. */
export function partsOf(formula: Formula): Formula[] {
  const present = (...parts: (Formula | undefined)[]): Formula[] =>
    parts.filter((part) => part !== undefined);
  switch (formula.kind) {
    case "dice": {
      const { count, sides, reroll, explode, keep } = formula;
      return [count, sides, present(reroll?.test.face, explode?.test?.face, keep?.dice)].flat();
    }
    case "list":
      return formula.rolls.concat(present(formula.keep?.dice));
    case "range":
      return [formula.least, formula.most];
    case "in":
      return [formula.of, formula.least, formula.most];
    case "call":
      return formula.args;
    case "count":
      return present(formula.roll, formula.test?.face);
    case "stat":
      return [formula.person];
    case "item":
      return [{ kind: "name", ...formula.list }, formula.place];
    case "minus":
    case "not":
      return [formula.of];
    case "chain":
      return formula.parts;
    case "compare":
      return [formula.left, formula.right];
    case "if":
      return [formula.condition, formula.yes, formula.no];
    default:
      return [];
  }
}

/** A formula and all that are inside it, in the order in which they are written. */
export function subformulasOf(formula: Formula): Formula[] {
  return [formula].concat(partsOf(formula).flatMap(subformulasOf));
}

/** The blocks directly inside a statement. */
export function blocksIn(statement: Statement): Statement[][] {
  if (statement.kind === "if")
    return [...statement.arms.map(({ body }) => body), statement.otherwise];
  if (statement.kind === "on") return statement.rows.map(({ body }) => body);
  return "body" in statement ? [statement.body] : [];
}

/** Some statements and all that are inside them, in the order in which they are written. */
export function everyStatement(body: Statement[]): Statement[] {
  return body.flatMap((statement) => [statement, ...blocksIn(statement).flatMap(everyStatement)]);
}

/** The name that a statement assigns to. A `for` loop's own name does not count. */
export function nameSetBy(statement: Statement): Name | undefined {
  const { kind } = statement;
  return kind === "set" || kind === "try" || kind === "choose" ? statement.target : undefined;
}

/** A statement that records something about the trial. */
export type Score = Statement & { kind: "end" | "mark" | "add" };

export function isScore(statement: Statement): statement is Score {
  return /^(end|mark|add)$/.test(statement.kind);
}

/** The formulas of a statement itself, and not of those inside it. */
export function formulasIn(statement: Statement): Formula[] {
  if (statement.kind === "if") return statement.arms.map(({ condition }) => condition);
  if (statement.kind === "choose") return statement.options.of;
  if (statement.kind === "say") return statement.names;
  if (statement.kind === "put") return [statement.item.place, statement.value];
  if ("call" in statement) return statement.call.args;
  const { times, condition, amount, value, person, over, upTo } = statement as unknown as Record<
    string,
    Formula | undefined
  >;
  return [times, condition, amount, value, person, over, upTo].filter((each) => each !== undefined);
}

/** Every statement of some files, with those of their steps. Those of defines are left out. */
export function statementsOf(files: RuleFile[]): Statement[] {
  return everyStatement(
    files.flatMap(({ body, steps }) => [body, ...steps.map((step) => step.body)]).flat(),
  );
}
