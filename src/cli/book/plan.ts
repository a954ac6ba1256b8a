// Turns a book file into checked scenarios, so that any mistake in it is found before anything is run.

import { dirname, join } from "node:path";
import { checkUnconditional } from "../../analysis/transforms/times.js";
import { at, errorAt, InputError, withPlace } from "../../errors.js";
import { extendedGame } from "../../language/index.js";
import type { Book, Exhibit } from "../../render/book/book.js";
import { resolveLabels } from "../../render/sentences/labels.js";
import { placeAxes } from "../../render/table/layout.js";
import type { WrittenParams } from "../../result.js";
import { type DocumentKey, type Draft, emptyDraft } from "../../scenario/draft.js";
import {
  type BookDraft,
  bookFromYaml,
  type ExhibitDraft,
  type Prose,
  requiredText,
} from "../../scenario/files/book-file.js";
import { draftFromFields } from "../../scenario/files/document.js";
import { draftFromYaml } from "../../scenario/files/scenario-file.js";
import { glossaryOf } from "../../scenario/glossary.js";
import { type Layout, laidOver, readLayout } from "../../scenario/layout.js";
import { checkSize, MOST_CELLS, MOST_REPORT_CELLS } from "../../scenario/limits.js";
import { findSystem } from "../../scenario/parse/lookup.js";
import { nameAmong, plain } from "../../scenario/parse/names.js";
import { buildScenario, type Scenario, scenarioGlossary } from "../../scenario/scenario.js";
import { type Subject, subjectOf } from "../../scenario/subject.js";
import { writtenParams } from "../../systems/written.js";
import { capitalised } from "../../words.js";
import { layoutIn } from "../input/layout.js";
import { withRuleFiles } from "../input/rule-files.js";
import { applyOptions } from "../input/scenario.js";
import { readReferenced } from "../input/text-files.js";
import { type ResultView, shapeOf, viewOf } from "../input/view.js";
import type { Invocation } from "../options.js";
import { labelsOf, type SystemWords } from "./labels.js";

/** A table or a figure that is ready to run. */
export interface PlannedExhibit extends Omit<Exhibit, "result"> {
  place?: string;
  scenario: Scenario;
  view: ResultView;
}

/** A book that is ready to run. */
export interface BookPlan extends Omit<Book, "parts"> {
  parts: (Prose | PlannedExhibit)[];
  /** The files that were read, which no output may replace. */
  sources: string[];
}

type BookOptions = Pick<Invocation, "options" | "systems">;

/** The keys that a book's part may have, besides those of a scenario file. */
const OWN_KEYS = ["file", "times", "sort", "top"];

/** Puts a part's place before any input error of `work`, unless that already has a place of its own. */
export function withPlaceOnError<T>(place: string | undefined, work: Promise<T>): Promise<T> {
  return work.catch((error) => {
    throw error instanceof InputError && error.place ? error : withPlace(place, error);
  });
}

/** The text of each of a part's keys that is in `OWN_KEYS`. */
function ownKeysOf(keys: DocumentKey[]): Record<string, string | undefined> {
  const own: Record<string, string> = {};
  for (const key of keys.filter(({ name }) => OWN_KEYS.includes(plain(name)))) {
    at(key.place, () => {
      if (plain(key.name) in own) throw new InputError(`${key.name} is given twice`);
      own[plain(key.name)] = requiredText(key);
    });
  }
  return own;
}

/** A part's own keys, laid over those of its file if it names one. */
async function draftOf(typed: Draft, file: string | undefined, path: string): Promise<Draft> {
  const own = await withRuleFiles(typed, path);
  const named = own.system ?? own.rules ?? own.roll;
  if (!file) {
    if (named) return own;
    throw new InputError(
      'this names no system. Add a line such as "system: rokugan", or "file: circle.yaml"',
    );
  }
  if (named) throw new InputError("give a file or a system, and not both");
  const { path: real, text } = readReferenced(file, path);
  const earlier = await withRuleFiles(draftFromYaml(text, join(dirname(path), file)), real);
  return {
    ...earlier,
    files: [real, ...(earlier.files ?? []), ...(own.files ?? [])],
    title: own.title ?? earlier.title,
    description: own.description ?? earlier.description,
    layers: [...earlier.layers, ...own.layers],
    cases: own.cases.length > 0 ? own.cases : earlier.cases,
    variants: own.variants.length > 0 ? own.variants : earlier.variants,
    settings: [...earlier.settings, ...own.settings],
    party: own.party ?? earlier.party,
    needs: own.needs ?? earlier.needs,
    circle: own.circle ?? earlier.circle,
  };
}

/** What a book may call a part's system: its name, and its rule file's with or without the folder. */
function namesOf({ system: typed }: Draft, { system }: Subject): string[] {
  const file = plain(String(typed?.typed ?? system.name));
  return [...new Set([system.name, file, file.replace(/^.*[/\\]/, "")])];
}

/**
 * The book's values for a system with these `names`: as layers to lay under a part, and as they
 * are printed. A rule file also has those of the game that it extends, less any that it sets itself.
 */
function houseRulesOf(
  { houseRules }: BookDraft,
  names: string[],
  subject: Subject,
  { systems }: BookOptions,
): { layers: Draft["layers"]; written: WrittenParams } {
  const game = extendedGame(subject.system);
  const [key, again] = houseRules.filter(({ name }) => names.includes(plain(name)));
  if (again) throw errorAt(again.place, `${key.name} already has house rules`);
  const gameKey = houseRules.find(({ name }) => plain(name) === game?.name);
  if (!key && !gameKey) return { layers: [], written: {} };
  const layersIn = (each?: DocumentKey): Draft["layers"] =>
    each ? draftFromFields([{ ...each, name: "set" }]).layers : [];
  const inherited = layersIn(gameKey).map((layer) =>
    layer.filter(({ name }) => !game?.overridden.includes(plain(name))),
  );
  const layers = [...inherited, ...layersIn(key)];
  const { axes, set, system, rulebook } = buildScenario(
    { ...emptyDraft(), layers },
    systems,
    subject,
  );
  if (axes.length > 0)
    throw errorAt(
      (key ?? gameKey).place,
      `a house rule has one value, and ${axes[0].name} has several`,
    );
  return { layers, written: { ...writtenParams(system, set), ...rulebook?.rules } };
}

/** A table or a figure with its scenario checked. Its labels and layout are settled once all have been read. */
interface ReadExhibit extends Omit<PlannedExhibit, "name">, SystemWords {
  /** The layout that the part itself gives. `layout` is that of the scenario file which it names. */
  ownLayout: Layout;
  sources: string[];
}

async function readExhibit(
  { kind, place, keys }: ExhibitDraft,
  book: BookDraft,
  path: string,
  asked: BookOptions,
): Promise<ReadExhibit> {
  const { file, ...viewing } = ownKeysOf(keys);
  const own = draftFromFields(keys.filter(({ name }) => !OWN_KEYS.includes(plain(name))));
  const draft = await draftOf({ ...own, layout: [] }, file, path);
  const subject = subjectOf(draft, asked.systems);
  const names = namesOf(draft, subject);
  const game = extendedGame(subject.system);
  const { layers, written } = houseRulesOf(book, names, subject, asked);
  const scenario = buildScenario(
    applyOptions({ ...draft, layers: [...layers, ...draft.layers] }, asked.options),
    asked.systems,
    subject,
  );
  const glossary = scenarioGlossary(scenario);
  return {
    kind,
    place,
    scenario: { ...scenario, houseRules: Object.keys(written) },
    names: game ? [game.name, ...names] : names,
    glossary,
    view: at(place, () => viewOf(viewing, glossary.quantities)),
    game: scenario.system.game ?? scenario.system.title,
    houseRules: written,
    layout: scenario.layout ?? {},
    ownLayout: readLayout(own.layout),
    sources: draft.files ?? [],
  };
}

/**
 * Checks the house rules that no part has a use for, and refuses any under a name that is not a
 * system's.
 */
function checkUnused(book: BookDraft, used: string[], asked: BookOptions): void {
  const { systems } = asked;
  const known = [...new Set([...used, ...systems.map(({ name }) => name)])];
  for (const key of book.houseRules.filter(({ name }) => !used.includes(plain(name)))) {
    const owner = systems.find(({ parameters }) => Object.hasOwn(parameters, plain(key.name)));
    if (owner && !known.includes(plain(key.name))) {
      throw errorAt(
        key.place,
        `house rules go under their system, as in "${owner.name}: { ${key.name}: … }"`,
      );
    }
    const name = at(key.place, () => nameAmong(key.name, known, "a system of this book"));
    houseRulesOf(book, [name], { system: findSystem(systems, name) }, asked);
  }
}

/** Reads the book whose file is at `path` and has this `text`. */
export async function planBook(text: string, path: string, asked: BookOptions): Promise<BookPlan> {
  const book = bookFromYaml(text, path);
  const options = layoutIn(asked.options);
  const parts: (Prose | ReadExhibit)[] = [];
  for (const part of book.parts)
    parts.push(
      "keys" in part
        ? await withPlaceOnError(part.place, readExhibit(part, book, path, asked))
        : part,
    );
  const exhibits = parts.filter((part) => "scenario" in part);
  checkUnused(
    book,
    exhibits.flatMap(({ names }) => names),
    asked,
  );
  const others = asked.systems.map((system) => ({
    names: [system.name],
    glossary: glossaryOf(system),
  }));
  const labelsFor = labelsOf(book.labels, [...exhibits, ...others]);

  let cells = 0;
  /** Settles a part's layout, in which the options win over the part, the part over the book, and the book over a file. */
  const finished = (exhibit: ReadExhibit, number: number): PlannedExhibit => {
    const { ownLayout, sources, names, glossary, ...part } = exhibit;
    const { kind, place, scenario, view } = part;
    const style = { ...book.layout, labels: labelsFor(exhibit) };
    const layout = [style, ownLayout, options].reduce(laidOver, part.layout);
    resolveLabels(glossary, layout.labels);
    const shape = shapeOf(scenario, view);
    cells += shape.cells;
    at(place, () => {
      if ((view.times ?? 1) > 1) checkUnconditional(scenario.rulebook?.when);
      if (kind === "table") placeAxes(shape.dimensions, layout, "");
      checkSize(shape.cells, MOST_REPORT_CELLS, `a ${kind} in a book`);
      checkSize(cells, MOST_CELLS, "a book");
    });
    return { ...part, name: `${capitalised(kind)} ${number}`, layout };
  };
  const counts = { table: 0, figure: 0 };
  return {
    title: book.title,
    compact: book.compact,
    paper: options.paper ?? book.layout.paper ?? "a4",
    parts: parts.map((part) => ("scenario" in part ? finished(part, ++counts[part.kind]) : part)),
    sources: [path, ...exhibits.flatMap(({ sources }) => sources)],
  };
}
