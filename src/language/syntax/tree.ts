// What the parser makes of a text. Names are in lower case.
import type { Span } from "../source.js";

export type Comparison = "=" | "!=" | "<" | "<=" | ">" | ">=";
export type Operator = "+" | "-" | "*" | "/" | "^" | "and" | "or";

/** Which faces: `>= 7`, or with "=" just the one. */
export interface FaceTest {
  sign: Comparison;
  face: Formula;
}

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
  reroll?: { once: boolean; test: FaceTest };
  /** With no test, the highest face explodes. */
  explode?: { compound: boolean; test?: FaceTest };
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
      | { kind: "stat"; person: Formula; stat: Name }
      /** One place of a list of numbers: `gifts[3]`. */
      | { kind: "item"; list: Name; place: Formula }
      | { kind: "list"; rolls: Formula[]; keep?: KeepSome }
      | { kind: "range"; least: Formula; most: Formula }
      | { kind: "in"; of: Formula; least: Formula; most: Formula }
      /** In `only`, a `sign` may stand before the last argument. */
      | { kind: "call"; name: string; args: Formula[]; sign?: Comparison }
      | { kind: "count"; roll: Formula; test?: FaceTest }
      | { kind: "minus" | "not"; of: Formula }
      /** `signs[i]` stands between `parts[i]` and `parts[i + 1]`. A long sum is flat, and not deep. */
      | { kind: "chain"; parts: Formula[]; signs: Operator[] }
      | { kind: "compare"; sign: Comparison; left: Formula; right: Formula }
      | { kind: "if"; condition: Formula; yes: Formula; no: Formula }
    ));

export type FormulaOf<Kind extends Formula["kind"]> = Formula & { kind: Kind };

/** One `if` or `else if`. Its place runs up to its colon. */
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
  | { kind: "on"; value: Formula; rows: Row[] }
  | { kind: "end" | "mark"; target: Name; label?: string }
  | { kind: "add"; amount: Formula; target: Name; label?: string; person?: Formula }
  | { kind: "return"; value?: Formula }
  | { kind: "do"; call: Call }
  | { kind: "try"; target: Name; call: Call }
  | { kind: "change"; person: Formula; stat: Name; value: Formula }
  /** `gifts[3] = 2`, or with a `sign`, `gifts[3] += 2`. */
  | { kind: "put"; item: FormulaOf<"item">; sign?: Operator; value: Formula }
  | { kind: "remove"; person: Formula }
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

export interface StepDefinition extends Name {
  takes: Name[];
  body: Statement[];
}

export interface Define extends Name {
  takes: Name[];
  body: Formula | Statement[];
}

export interface Given extends Name {
  house: boolean;
  value: Formula;
  range?: [least: Formula, most: Formula];
  choices?: FormulaOf<"text">[];
  label?: string;
}

export interface RuleFile {
  title?: string;
  base?: Name;
  givens: Given[];
  tones: (Name & { tone: "good" | "bad" })[];
  illegals: { condition: Formula; reason: string }[];
  facts: (Define & { body: Formula })[];
  defines: Define[];
  stats: Given[];
  steps: StepDefinition[];
  /** What the players play for. */
  goal?: Formula;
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
export function within(formula: Formula): Formula[] {
  return [formula].concat(partsOf(formula).flatMap(within));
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

/** The name that a statement gives a value to, other than a `for`'s own. */
export function nameSetBy(statement: Statement): Name | undefined {
  const { kind } = statement;
  return kind === "set" || kind === "try" || kind === "choose" ? statement.target : undefined;
}

export type Score = Statement & { kind: "end" | "mark" | "add" };

export function isScore(statement: Statement): statement is Score {
  return /^(end|mark|add)$/.test(statement.kind);
}

/** The formulas of a statement itself, and not of those inside it. */
export function formulasIn(statement: Statement): Formula[] {
  if (statement.kind === "if") return statement.arms.map(({ condition }) => condition);
  if (statement.kind === "choose") return statement.options.of;
  if (statement.kind === "put") return [statement.item.place, statement.value];
  if ("call" in statement) return statement.call.args;
  const { times, condition, amount, value, person, over, upTo } = statement as unknown as Record<
    string,
    Formula | undefined
  >;
  return [times, condition, amount, value, person, over, upTo].filter((each) => each !== undefined);
}
