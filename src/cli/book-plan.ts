// Turns a book file into checked scenarios, so that any mistake in it is found before anything is run.

import { dirname, join } from "node:path";
import type { Order } from "../analysis/sort.js";
import { at, InputError } from "../errors.js";
import type { Book, Exhibit } from "../render/book/book.js";
import { placeAxes } from "../render/table/layout.js";
import { wordsFor } from "../render/wording.js";
import type { Glossary } from "../result.js";
import {
  type BookDraft,
  bookFromYaml,
  type ExhibitDraft,
  type Prose,
  textIn,
} from "../scenario/book.js";
import { type DocumentKey, draftFromFields } from "../scenario/document.js";
import { type Draft, emptyDraft } from "../scenario/draft.js";
import { draftFromYaml } from "../scenario/file.js";
import { glossaryOf } from "../scenario/glossary.js";
import {
  type Label,
  type Layout,
  laidOver,
  nestedIn,
  readLabels,
  readLayout,
} from "../scenario/layout.js";
import { MOST_CELLS, MOST_REPORT_CELLS } from "../scenario/limits.js";
import { nameAmong, plain } from "../scenario/names.js";
import { buildScenario, checkSize, type Scenario } from "../scenario/scenario.js";
import { writtenParams } from "../scenario/written.js";
import { capitalised } from "../words.js";
import { readBeside } from "./beside.js";
import { layoutIn } from "./layout.js";
import { applyOptions, type Invocation } from "./request.js";
import { shapeOf, viewOf } from "./result-for.js";

export interface PlannedExhibit extends Omit<Exhibit, "result"> {
  place?: string;
  scenario: Scenario;
  view: Order & { times?: number };
}

export interface Plan extends Omit<Book, "parts"> {
  parts: (Prose | PlannedExhibit)[];
  /** The files that were read, which no output may replace. */
  sources: string[];
}

type Asked = Pick<Invocation, "options" | "systems">;

/** The keys of a part that no scenario file has. */
const OWN_KEYS = ["file", "times", "sort", "top"];

/** Puts `place` before the input error of some work that takes time, unless that names its own line. */
export function placed<T>(place: string | undefined, work: Promise<T>): Promise<T> {
  return work.catch((error) =>
    at(/, line \d+: /.test(String(error)) ? undefined : place, () => {
      throw error;
    }),
  );
}

function ownKeysOf(keys: DocumentKey[]): Record<string, string | undefined> {
  const own: Record<string, string> = {};
  for (const key of keys.filter(({ name }) => OWN_KEYS.includes(plain(name)))) {
    at(key.place, () => {
      if (plain(key.name) in own) throw new InputError(`${key.name} is given twice`);
      own[plain(key.name)] = textIn(key);
    });
  }
  return own;
}

/** A part's own keys, laid over those of its file if it names one. */
async function draftOf(own: Draft, file: string | undefined, path: string): Promise<Draft> {
  if (!file) {
    if (own.system) return own;
    throw new InputError(
      'this names no system. Add a line such as "system: rokugan", or "file: circle.yaml"',
    );
  }
  if (own.system) throw new InputError("give a file or a system, and not both");
  const { text } = await readBeside(file, path);
  const earlier = draftFromYaml(text, join(dirname(path), file));
  return {
    ...earlier,
    title: own.title ?? earlier.title,
    description: own.description ?? earlier.description,
    layers: [...earlier.layers, ...own.layers],
    cases: own.cases.length > 0 ? own.cases : earlier.cases,
    variants: own.variants.length > 0 ? own.variants : earlier.variants,
    settings: [...earlier.settings, ...own.settings],
  };
}

/** The book's values for a system, as a scenario of their own. */
function houseRulesOf(
  key: DocumentKey,
  subject: Draft,
  { systems }: Asked,
): [Draft["layers"], Scenario] {
  const { layers } = draftFromFields([{ ...key, name: "set" }]);
  const scenario = buildScenario({ ...emptyDraft(), system: subject.system, layers }, systems);
  at(key.place, () => {
    if (scenario.axes.length > 0)
      throw new InputError(`a house rule has one value, and ${scenario.axes[0].name} has several`);
  });
  return [layers, scenario];
}

function suits(glossary: Glossary, label: Label): boolean {
  try {
    return wordsFor(glossary, [label]).size > 0;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** The labels for each system by its name: those of the whole book that it has a use for, and then its own. */
function labelsBySystem(
  keys: DocumentKey[],
  glossaries: [string, Glossary][],
): (name: string, glossary: Glossary) => Label[] {
  const isScope = (key: DocumentKey): boolean =>
    glossaries.some(([name]) => name === plain(key.name)) && nestedIn(key) !== undefined;
  const scoped = (name?: string): Label[] =>
    readLabels(
      name
        ? keys
            .filter((key) => isScope(key) && plain(key.name) === name)
            .flatMap((key) => key.fields())
        : keys.filter((key) => !isScope(key)),
    );
  const shared = scoped();
  const checkAmong = (labels: Label[], all: Glossary[]): void => {
    const unsuited = labels.filter((label) => !all.some((glossary) => suits(glossary, label)));
    const parameters = Object.assign({}, ...all.toReversed().map((each) => each.parameters));
    wordsFor(
      { title: "", parameters, quantities: all.flatMap((each) => each.quantities) },
      unsuited,
    );
  };
  checkAmong(
    shared,
    glossaries.map(([, glossary]) => glossary),
  );
  for (const [name] of glossaries)
    checkAmong(
      scoped(name),
      glossaries.flatMap(([other, glossary]) => (other === name ? glossary : [])),
    );
  return (name, glossary) => [...shared, ...scoped(name)].filter((label) => suits(glossary, label));
}

interface Opened extends Omit<PlannedExhibit, "name"> {
  /** The part's own, where `layout` is its file's. */
  ownLayout: Layout;
  sources: string[];
}

async function open(
  { kind, place, keys }: ExhibitDraft,
  book: BookDraft,
  path: string,
  asked: Asked,
): Promise<Opened> {
  const { file, ...viewing } = ownKeysOf(keys);
  const own = draftFromFields(keys.filter(({ name }) => !OWN_KEYS.includes(plain(name))));
  const draft = await draftOf({ ...own, layout: [] }, file, path);
  const name = plain(String(draft.system?.typed));
  const key = book.houseRules.find((each) => plain(each.name) === name);
  const [layers, house] = key ? houseRulesOf(key, draft, asked) : [[]];
  const scenario = buildScenario(
    applyOptions({ ...draft, layers: [...layers, ...draft.layers] }, asked.options),
    asked.systems,
  );
  const { system } = scenario;
  return {
    kind,
    place,
    scenario,
    view: viewOf(viewing, glossaryOf(system).quantities),
    game: system.game ?? system.title,
    houseRules: writtenParams(system, house?.set ?? {}),
    layout: scenario.layout ?? {},
    ownLayout: readLayout(own.layout),
    sources: file ? [join(dirname(path), file.replaceAll("\\", "/"))] : [],
  };
}

/** Refuses house rules for what is no system, and checks those that no part has a use for. */
function checkHouseRules({ houseRules }: BookDraft, asked: Asked): void {
  const seen = new Set<string>();
  for (const key of houseRules) {
    const typed = at(key.place, () => {
      const name = nameAmong(
        key.name,
        asked.systems.map((each) => each.name),
        "a system",
      );
      if (seen.has(name)) throw new InputError(`${name} is given twice`);
      return name;
    });
    seen.add(typed);
    houseRulesOf(key, { ...emptyDraft(), system: { name: "system", typed } }, asked);
  }
}

/** Reads the book whose file is at `path` and has this `text`. */
export async function planOf(text: string, path: string, asked: Asked): Promise<Plan> {
  const book = bookFromYaml(text, path);
  const options = layoutIn(asked.options);
  checkHouseRules(book, asked);
  const parts: (Prose | Opened)[] = [];
  for (const part of book.parts)
    parts.push("keys" in part ? await placed(part.place, open(part, book, path, asked)) : part);
  const opened = parts.filter((part) => "scenario" in part);
  const labelsFor = labelsBySystem(
    book.labels,
    [...opened.map(({ scenario }) => scenario.system), ...asked.systems].map((system) => [
      system.name,
      glossaryOf(system),
    ]),
  );

  let cells = 0;
  const finished = ({ ownLayout, sources, ...part }: Opened, number: number): PlannedExhibit => {
    const { kind, place, scenario, view } = part;
    const glossary = glossaryOf(scenario.system);
    const labels = labelsFor(scenario.system.name, glossary);
    const layout = [{ ...book.layout, labels }, ownLayout, options].reduce(laidOver, part.layout);
    wordsFor(glossary, layout.labels);
    const shape = shapeOf(scenario, view);
    cells += shape.cells;
    at(place, () => {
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
    sources: [path, ...opened.flatMap(({ sources }) => sources)],
  };
}
