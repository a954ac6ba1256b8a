// `atlas`: runs every study in reports/, and writes a website of their reports, with two books and the calculator.
import { existsSync, lstatSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import { threadPool } from "#threads";
import { addCards, filledAnswer } from "../../analysis/findings/study-answer.js";
import { InputError } from "../../errors.js";
import { builtInSystems } from "../../language/built-in.js";
import { writeAnswer } from "../../render/answers/answer.js";
import { bookAnswer } from "../../render/book/answer.js";
import { FORMATS } from "../../render/formats/node.js";
import { CALCULATOR, FRONT_PAGE, installable, type Site } from "../../render/install/index.js";
import { toReport } from "../../render/library.js";
import { type AtlasStudy, atlasIndex } from "../../render/site/atlas.js";
import { calculatorPage } from "../../render/site/calculator.js";
import { runScenario } from "../../runner/run.js";
import { linkFrom } from "../../scenario/link/from-scenario.js";
import { writeLink } from "../../scenario/link/index.js";
import { buildScenario, type Scenario } from "../../scenario/scenario.js";
import { planBook } from "../book/plan.js";
import { runBook } from "../book/run.js";
import { layoutIn } from "../input/layout.js";
import { applyOptions } from "../input/scenario.js";
import { readDraft } from "../input/subject.js";
import { readText } from "../input/text-files.js";
import { type CommandOptions, type Invocation, workersOf } from "../options.js";
import { checkWritable } from "../output/deliver.js";
import { writeWhole } from "../output/files.js";
import { checkReplaceable } from "../output/replaceable.js";
import { duration, withProgress } from "../work/progress.js";

const STUDIES = join(dirname(createRequire(import.meta.url).resolve("#package")), "reports");

/** A folder's scenario files by name, game by game. */
async function scenariosIn(
  folder: string,
  options: CommandOptions,
): Promise<[name: string, scenario: Scenario][]> {
  const scenarios: [string, Scenario][] = [];
  for (const file of readdirSync(folder)
    .filter((name) => name.endsWith(".yaml"))
    .sort()) {
    const draft = applyOptions(await readDraft(join(folder, file)), options);
    scenarios.push([basename(file, ".yaml"), buildScenario(draft, builtInSystems)]);
  }
  const gameOrder = ({ system }: Scenario): number =>
    builtInSystems.findIndex(({ game }) => game === system.game);
  return scenarios.sort(([, a], [, b]) => gameOrder(a) - gameOrder(b));
}

/** One of the books that come with the program, in each of some formats. */
async function bookFiles(
  name: string,
  formats: ("pdf" | "html")[],
  { options, ...rest }: Invocation,
): Promise<Site> {
  const path = join(STUDIES, "books", `${name}.yaml`);
  // The books are computed exactly, so --trials and --engine are not passed on.
  const { paper, workers } = options;
  const invocation = { ...rest, options: { paper, workers }, systems: builtInSystems };
  const book = await runBook(await planBook(await readText(path), path, invocation), invocation);
  const files: Site = new Map();
  for (const format of formats) {
    const content = await writeAnswer(bookAnswer(book), FORMATS[format], { paper: book.paper });
    files.set(`${name}.${format}`, content as string | Uint8Array);
  }
  return files;
}

/** The relative time that some studies take. One with long trials counts as four. */
function effortOf(studies: [string, Scenario][]): number {
  return studies.reduce((sum, [, { system }]) => sum + (system.long ? 4 : 1), 0);
}

function checkFolder(folder: string): void {
  let nearest = resolve(folder);
  while (!existsSync(nearest)) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory())
    throw new InputError(`${folder} cannot be a folder: ${nearest} is a file`);
  checkWritable(nearest, folder);
}

export async function atlasCommand(invocation: Invocation): Promise<void> {
  const { out: folder = "atlas" } = invocation.options;
  // This refuses a bad --paper now, and not after all the studies have been run.
  layoutIn(invocation.options);
  const scenarios = await scenariosIn(STUDIES, invocation.options);
  if (!invocation.options.out && lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink())
    checkReplaceable(folder);
  checkFolder(folder);
  for (const name of [FRONT_PAGE, CALCULATOR, ...scenarios.map(([name]) => `${name}.html`)])
    checkReplaceable(join(folder, name));

  const files: Site = new Map();
  const studies: AtlasStudy[] = [];
  let pool = threadPool(workersOf(invocation.options));
  const started = performance.now();
  try {
    for (const [index, [name, scenario]] of scenarios.entries()) {
      const pace = (performance.now() - started) / 1000 / effortOf(scenarios.slice(0, index));
      const left =
        index >= 3 ? ` (about ${duration(pace * effortOf(scenarios.slice(index)))} left)` : "";
      process.stderr.write(`${index + 1}/${scenarios.length} ${scenario.title ?? name}${left}\n`);
      // Long trials swell a worker's heap, and only ending the worker gives that memory back.
      if (scenario.system.long || scenarios[index - 1]?.[1].system.long) {
        pool?.close();
        pool = threadPool(workersOf(invocation.options));
      }
      const result = await withProgress(
        invocation,
        (work) => runScenario(scenario, { ...work, pool, check: true }),
        { announce: false },
      );
      const calculator = `${CALCULATOR}#${writeLink(linkFrom(scenario))}`;
      const links = [
        { text: "The atlas", href: FRONT_PAGE },
        { text: "Try it in the calculator", href: calculator },
      ];
      const written = join(STUDIES, "answers", `${name}.txt`);
      const text = existsSync(written) ? await readText(written) : "";
      await addCards(text, scenario, result, { pool });
      const answer = filledAnswer(text, result) || undefined;
      files.set(`${name}.html`, await toReport(result, { links, answer }));
      studies.push({
        game: scenario.system.game ?? "",
        result,
        answer,
        report: `${name}.html`,
        calculator,
      });
    }
  } finally {
    pool?.close();
  }
  for (const [name, content] of [
    ...(await bookFiles("gm-sheet", ["pdf"], invocation)),
    ...(await bookFiles("appendix", ["pdf", "html"], invocation)),
  ])
    files.set(name, content);
  const links = [
    { text: "Open the calculator", href: CALCULATOR },
    { text: "Print the GM's sheet (PDF)", href: "gm-sheet.pdf" },
    { text: "Read an example appendix", href: "appendix.html" },
    { text: "The appendix as a PDF", href: "appendix.pdf" },
  ];
  files.set(CALCULATOR, calculatorPage());
  files.set(FRONT_PAGE, await atlasIndex(studies, links));
  mkdirSync(folder, { recursive: true });
  const site = [...installable(files)].map(
    ([name, content]) => [join(folder, name), content] as const,
  );
  for (const [path, content] of site) checkReplaceable(path, content);
  await writeWhole(new Map(site));
  process.stderr.write(`Done. Open ${join(folder, FRONT_PAGE)}\n`);
}
