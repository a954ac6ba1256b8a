// Setting a name, or ending in an outcome, declares it. So a slip of the pen would make a new one,
// and wrong odds, unless it is caught here.
import { distance } from "fastest-levenshtein";
import { fail } from "../source.js";
import {
  everyStatement,
  type Formula,
  type Name,
  type RuleFile,
  type Statement,
  within,
} from "../syntax/tree.js";

/** Past so many names, a file was not typed by hand, and comparing every pair would be slow. */
const MOST_COMPARED = 200;

/** Short names and numbered ones, such as `a` and `b` or `die1` and `die2`, are meant to differ. */
function isSlipFor(typed: string, meant: string): boolean {
  const wordy = (name: string): boolean => name.length >= 3 && !/\d|-.$/.test(name);
  return wordy(typed) && wordy(meant) && distance(typed, meant) === 1;
}

function formulasIn(statement: Statement): Formula[] {
  if (statement.kind === "if") return statement.arms.map(({ condition }) => condition);
  if (statement.kind === "repeat") return [statement.times];
  if (statement.kind === "while") return [statement.condition];
  if (statement.kind === "add") return [statement.amount];
  return "value" in statement ? [statement.value] : [];
}

/** Refuses one of `names` that is not `sound`, and is one letter from another that is. */
function checkNames(
  names: Name[],
  sound: Set<string>,
  problem: (typed: string, meant: string) => string,
): void {
  const meanings = [...new Set(names.map(({ name }) => name))].filter((name) => sound.has(name));
  if (meanings.length > MOST_COMPARED) return;
  for (const { name, at } of names) {
    const meant = !sound.has(name) && meanings.find((each) => isSlipFor(name, each));
    if (meant) fail(at, problem(name, meant));
  }
}

export function checkSlips({ body, defines, tones }: RuleFile): void {
  const blocks = [body, ...defines.map((define) => define.body).filter(Array.isArray)];
  for (const statements of blocks.map(everyStatement)) {
    const parts = statements.flatMap(formulasIn).flatMap(within);
    checkNames(
      statements.flatMap((each) => (each.kind === "set" ? [each.target] : [])),
      new Set(parts.flatMap((part) => (part.kind === "name" ? [part.name] : []))),
      (typed, meant) => `${typed} is set, but never used. Did you mean ${meant}?`,
    );
  }
  checkNames(
    everyStatement(body).flatMap((each) =>
      each.kind !== "set" && "target" in each ? [each.target] : [],
    ),
    new Set(tones.map(({ name }) => name)),
    (typed, meant) =>
      `did you mean ${meant}? If ${typed} is something else, name it in a good or bad line too`,
  );
}
