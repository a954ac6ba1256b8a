// Catches likely typing mistakes. Setting a name, or ending in an outcome, declares it, so a misspelling
// would silently make a new one and give wrong odds. This also refuses a line that no trial can reach.
import { distance } from "fastest-levenshtein";
import { fail, lineOf } from "../../source.js";
import {
  blocksIn,
  everyStatement,
  type Formula,
  formulasIn,
  isScore,
  type Name,
  nameSetBy,
  type RuleFile,
  type Statement,
  subformulasOf,
} from "../../syntax/tree.js";

/** Past so many names, a file was not typed by hand, and comparing every pair would be slow. */
const MOST_COMPARED = 200;

/**
 * Whether a name is worth checking. Short and numbered ones, such as `a` and `b` or `die1` and
 * `die2`, are meant to differ by a letter.
 */
function isWordy(name: string): boolean {
  return name.length >= 3 && !/\d|-.$/.test(name);
}

function isOneLetterOff(typed: string, meant: string): boolean {
  return distance(typed, meant) === 1;
}

/** One letter off, or with two neighbouring letters swapped. */
function isMistyped(typed: string, meant: string): boolean {
  if (typed.length !== meant.length) return isOneLetterOff(typed, meant);
  const at = typed.split("").findIndex((letter, index) => letter !== meant[index]);
  const swapped = typed.slice(0, at) + typed.charAt(at + 1) + typed[at] + typed.slice(at + 2);
  return swapped === meant || isOneLetterOff(typed, meant);
}

function namesReadIn(formulas: Formula[]): string[] {
  return formulas.flatMap(subformulasOf).flatMap((part) => (part.kind === "name" ? part.name : []));
}

/** `sound` are the names that are surely meant. This refuses any other of `names` that looks like a misspelling of one. */
function checkNames(
  names: Name[],
  sound: Set<string>,
  problem: (typed: string, meant: string) => string,
  isSlipFor = isOneLetterOff,
): void {
  const meanings = [...new Set(names.map(({ name }) => name))].filter((name) => sound.has(name));
  if (meanings.length > MOST_COMPARED) return;
  for (const { name, at } of names) {
    if (sound.has(name) || !isWordy(name)) continue;
    const meant = meanings.find((each) => isWordy(each) && isSlipFor(name, each));
    if (meant) fail(at, problem(name, meant));
  }
}

/** Whether no trial goes on from a statement to the line after it. */
function leaves(statement: Statement): boolean {
  if (!/^(if|on)$/.test(statement.kind)) return /^(end|stop|return)$/.test(statement.kind);
  return blocksIn(statement).every((block) => block.some(leaves));
}

function checkReached(block: Statement[]): void {
  const last = block.findIndex(leaves);
  const next = last < 0 ? undefined : block[last + 1];
  // After an if and its else, a last end or return for safety's sake does no harm.
  const spare =
    /^(if|on)$/.test(block[last]?.kind) &&
    last + 2 === block.length &&
    /^(end|return)$/.test(next?.kind ?? "");
  if (next && !spare)
    fail(
      next.at,
      `this line is never reached, as every trial leaves at line ${lineOf(block[last].at)}. Move it above that`,
    );
  for (const inner of block.flatMap(blocksIn)) checkReached(inner);
}

/** `files` are one on top of another, so a name that one sets may be used in the next. */
export function checkSlips(files: RuleFile[]): void {
  const procedure = files.flatMap(({ body, steps }) => [body, ...steps.map((step) => step.body)]);
  const defines: Statement[][] = files.flatMap((file) =>
    file.defines.map(({ body }) => body).filter(Array.isArray),
  );
  for (const block of [...procedure, ...defines]) checkReached(block);
  for (const statements of [procedure.flat(), ...defines].map(everyStatement)) {
    checkNames(
      statements.flatMap((each) => nameSetBy(each) ?? []),
      new Set([
        ...namesReadIn(statements.flatMap(formulasIn)),
        ...statements.flatMap((each) => (each.kind === "end" ? each.target.name : [])),
      ]),
      (typed, meant) => `${typed} is set, but never used. Did you mean ${meant}?`,
      // A file with no steps and no file below may be from 0.2.0, which allowed swapped letters.
      files.length > 1 || files[0].steps.length > 0 ? isMistyped : isOneLetterOff,
    );
  }
  checkNames(
    everyStatement(procedure.flat())
      .filter(isScore)
      .map(({ target }) => target),
    new Set(files.flatMap(({ tones }) => tones.map(({ name }) => name))),
    (typed, meant) =>
      `did you mean ${meant}? If ${typed} is something else, name it in a good or bad line too`,
  );
}

/** Every formula in a file that may read a parameter or a stat. */
export function formulasOf(file: Partial<RuleFile>): Formula[] {
  const {
    body = [],
    steps = [],
    defines = [],
    habits = [],
    facts = [],
    illegals = [],
    goal,
  } = file;
  return [
    body,
    ...[...steps, ...defines, ...habits, ...facts].map((each) => each.body),
    ...illegals.map(({ condition }) => condition),
    goal ?? [],
  ].flatMap((each) => (Array.isArray(each) ? everyStatement(each).flatMap(formulasIn) : each));
}

/** A new default under a misspelt name would be a new parameter or stat, and would change nothing. */
export function checkNewDefaults(files: RuleFile[]): void {
  if (files.length < 2) return;
  const formulas = files.flatMap(formulasOf);
  const read = [
    ...namesReadIn(formulas),
    ...formulas
      .flatMap(subformulasOf)
      .flatMap((part) => (part.kind === "stat" ? part.stat.name : [])),
  ];
  const declared = files.map(({ givens, stats }) => [...givens, ...stats]);
  checkNames(
    declared.flat(),
    new Set([...read, ...declared[0].map(({ name }) => name)]),
    (typed, meant) => `${typed} is new here, and nothing uses it. Did you mean ${meant}?`,
    isMistyped,
  );
}
