// What a game's description still says once files and formulas have changed its text. Its limits, costs
// and facts stand. Its promises, such as a tally's range or that a parameter has no effect, stand only as far
// as the changes cannot have broken them.
import type { System, TallyMeasure } from "../../../systems/definition.js";
import type { Game } from "../../../systems/game.js";
import type { Params } from "../../../systems/parameters.js";
import { listed } from "../../../words.js";
import { callsWritten } from "../../compile/front-end/procedure.js";
import { didYouMean, textOf } from "../../source.js";
import {
  type Define,
  isScore,
  type RuleFile,
  type StepDefinition,
  statementsOf,
  subformulasOf,
} from "../../syntax/tree.js";
import type { Layers } from "../file/scopes.js";
import { formulasOf } from "../file/slips.js";
import { handInWords, inWords } from "../formula/words.js";
import { aliasesOf, certainties } from "../inputs.js";
import { fileOfGame } from "./text.js";

/** The parts of a game's text that are no longer as written. A copy that is left as it was changes nothing. */
export interface Changes {
  statements: boolean;
  steps: StepDefinition[];
  defines: Define[];
}

/** What the exact engine takes a tally's ceiling to be, if it has none. */
const DEFAULT_CEILING = 1e6;
const NO_NAMES: string[] = [];

function isSame(a: unknown, b: unknown): boolean {
  const [one, other] = [a, b].map((tree) =>
    JSON.stringify(tree, (key, value) => (key === "at" ? undefined : value)),
  );
  return one === other;
}

export function changesTo(game: Game, { files, formulas = [] }: Layers): Changes {
  const written = fileOfGame(game);
  const differing = <Part extends Define | StepDefinition>(own: Part[], theirs: Part[]): Part[] =>
    own.filter((part) => theirs.some((old) => old.name === part.name && !isSame(old, part)));
  return {
    statements: files.some(({ body }) => body.length > 0 && !isSame(body, written.body)),
    steps: differing(
      files.flatMap(({ steps }) => steps),
      written.steps,
    ),
    defines: differing([...files.flatMap(({ defines }) => defines), ...formulas], written.defines),
  };
}

/** Copies of a game's facts, as a `good` or `bad` line may change them. A file's own measure of the same name replaces one. */
export function factsOfGame(
  game: Game | undefined,
  files: RuleFile[],
): NonNullable<System["facts"]> {
  const scored = statementsOf(files)
    .filter(isScore)
    .map(({ target }) => target.name);
  const kept = Object.entries(game?.facts ?? {}).filter(([name]) => !scored.includes(name));
  return Object.fromEntries(kept.map(([name, fact]) => [name, { ...fact }]));
}

/**
 * The game's `derive`, extended with the other fields that its compiled text reads from `p`: the
 * rules' functions, whether people's shares of tallies are kept, and the people's names.
 */
export function deriveOf(game: Game, parameters = game.parameters): NonNullable<System["derive"]> {
  const aliased = aliasesOf(parameters, game.parameters);
  const addCertainties = certainties(parameters);
  const isExtended = Object.keys(parameters).length > Object.keys(game.parameters).length;
  return (p, rules) => {
    const derived = isExtended
      ? { ...aliased(p), ...game.derive?.({ ...p, ...aliased(p) }, rules) }
      : (game.derive?.(p, rules) ?? {});
    return addCertainties(
      Object.assign(derived, { rules, scoresPeople: false, names: NO_NAMES }),
      p,
    );
  };
}

/** A changed define as it is added to the account of the roll, with any dice in words. */
function defineInWords({ name, body }: Define): string {
  if (Array.isArray(body)) return `${name} by house rule`;
  const rolls = subformulasOf(body).some(({ kind }) => kind === "dice");
  const words = rolls ? ` (${handInWords(body) ?? inWords(body)})` : "";
  return `${name} = ${textOf(body.at)}${words}`;
}

/** The game's description of its roll, with the changed defines added. */
function rollOf(
  { roll, limits }: Game,
  { defines }: Changes,
  changesProcedure: boolean,
): System["roll"] {
  // A rule that is settled before the trial is already in the roll's numbers.
  const said = defines.filter(({ name }) => limits[name]?.settled !== "before").map(defineInWords);
  return (
    roll && ((p) => [roll(p) + (changesProcedure ? " as written" : ""), ...said].join(", with "))
  );
}

/** The description cannot follow changed steps, so the answer says what it is still true of. */
function remarkOn({ facts }: Game, { statements, steps }: Changes): string | false {
  const names = [...new Set(steps.map(({ name }) => name))];
  const parts = [
    ...(statements ? ["the game's order of events"] : []),
    ...(names.length > 0 ? [`the step${names.length > 1 ? "s" : ""} ${listed(names)}`] : []),
  ];
  const shown = facts
    ? "the game's facts and the summary of its roll do"
    : "the summary of the roll does";
  return (
    parts.length > 0 &&
    `These rules change ${parts.join(", and ")}. The odds include that change, but ${shown} not.`
  );
}

/** Remarks on each unused new parameter that looks like a misspelling of one that the game has. */
function remarksOnUnused(
  { parameters, values = {} }: Game,
  { files, formulas, habits = [] }: Layers,
): string[] {
  const parts = [...files, { defines: formulas }]
    .flatMap(formulasOf)
    .concat(habits)
    .flatMap(subformulasOf);
  return files
    .flatMap(({ givens }) => givens)
    .filter(({ name }) => !Object.hasOwn(parameters, name))
    .filter(({ name }) => !parts.some((part) => part.kind === "name" && part.name === name))
    .flatMap(({ name }) => {
      const guess = didYouMean(name, Object.keys(parameters));
      return guess || Object.hasOwn(values, name) ? `No rule uses ${name}.${guess}` : [];
    });
}

/** The parameters that the game says have no effect, less any that the changed defines and the files' own lines read. */
function idleOf(game: Game, { files }: Layers, { defines: changed }: Changes): System["idle"] {
  const written = fileOfGame(game).defines;
  const isWritten = (name: string): boolean => written.some((define) => define.name === name);
  const own = files.map(({ facts, illegals, goal, defines }) => ({
    facts,
    illegals,
    goal,
    defines: defines.filter(({ name }) => !isWritten(name)),
  }));
  const parts = [...own, { defines: changed }].flatMap(formulasOf).flatMap(subformulasOf);
  const inputs = written.flatMap(({ takes }) => takes.map(({ name }) => name));
  const read = parts.flatMap((part) =>
    part.kind === "name" || part.kind === "call" ? part.name : [],
  );
  // Any of these reads further parameters, and nothing says which.
  const readsMore = (name: string): boolean =>
    (isWritten(name) && !inputs.includes(name)) || Object.hasOwn(game.values ?? {}, name);
  if (read.some(readsMore) || parts.some(({ kind }) => kind === "stat")) return undefined;
  return (p) =>
    (game.idle?.(p) ?? []).map(
      (idle) => idle && [idle[0].filter((name) => !read.includes(name)), idle[1]],
    );
}

/** A tally without the game's promises on its size. */
function unbounded({ range: _, ceiling = 0, ...tally }: TallyMeasure): TallyMeasure {
  return ceiling > DEFAULT_CEILING ? { ...tally, ceiling } : tally;
}

/** Adds a game's description to the system that was compiled from its text, and from the layers on top. */
export function onGame(game: Game, system: System, layers: Layers, changes: Changes): System {
  const changesProcedure = changes.statements || changes.steps.length > 0;
  const mayExceedRanges =
    changesProcedure || changes.defines.some(({ name }) => game.limits[name]?.mayExceedRanges);
  const rewritten = changes.steps.filter(({ body }) => !callsWritten(body)).map(({ name }) => name);
  // A game does not play a ritual that it finds unfunded. But changed lines may cover the
  // shortfall, so they are played, and the answer only remarks on it. A game with the outcome
  // `unfunded` tests for that before any step, so there only changed statements count.
  const mayCoverShortfall = game.outcomes.unfunded ? changes.statements : changesProcedure;
  const shortfall = (p: Params): string | false => {
    const reason = mayCoverShortfall && game.unfunded?.(p);
    return reason ? `As the game is written, ${reason}.` : false;
  };
  const unused = remarksOnUnused(game, layers);
  const changed = remarkOn(game, changes);
  const tallies = Object.entries(system.tallies ?? {}).map(([name, tally]) => [
    name,
    mayExceedRanges ? unbounded(tally) : tally,
  ]);
  const whole: System = {
    ...system,
    game: game.game,
    summary: game.summary,
    derive: deriveOf(game, system.parameters),
    tallies: Object.fromEntries(tallies),
    rulings: game.rulings?.filter(({ step = "" }) => !rewritten.includes(step)),
    illegal: (p) => system.illegal?.(p) ?? game.illegal?.(p),
    ...(!mayCoverShortfall && { unfunded: game.unfunded, unfundedEnds: game.unfundedEnds }),
    idle: changesProcedure ? undefined : idleOf(game, layers, changes),
    remarks: (p) => [
      ...(game.remarks?.(p) ?? []),
      changed,
      ...unused,
      shortfall(p),
      ...(system.remarks?.(p) ?? []),
    ],
    otherReading: game.otherReading,
    roll: rollOf(game, changes, changesProcedure),
    long: game.long,
  };
  // `deepest` and `signatures` are promises about the exact rules, which any change may break.
  const isAsWritten = !changesProcedure && changes.defines.length === 0 && !game.rules;
  if (isAsWritten) Object.defineProperty(whole, "deepest", { value: game.deepest });
  if (
    isAsWritten &&
    layers.files.every(({ facts, illegals }) => facts.length + illegals.length === 0)
  )
    Object.defineProperty(whole, "signatures", { value: game.signatures });
  return whole;
}
