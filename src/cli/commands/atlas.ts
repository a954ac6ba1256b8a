import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import { threadPool } from "#threads";
import { MOST_STATES } from "../../engine/exact.js";
import { runScenario } from "../../engine/run.js";
import type { WorkOptions } from "../../engine/workers/context.js";
import { InputError } from "../../errors.js";
import { atlasIndex, type Study } from "../../render/atlas.js";
import { calculatorPage } from "../../render/calculator.js";
import { blankDocument } from "../../render/document.js";
import { toReport } from "../../render/html.js";
import { pagesAsPdf } from "../../render/pdf.js";
import type { PdfPage } from "../../render/table/pdf.js";
import { sheetOf } from "../../render/table/sheet.js";
import { linkTo, writeLink } from "../../scenario/link.js";
import { buildScenario, type Scenario } from "../../scenario/scenario.js";
import { builtInSystems } from "../../systems/index.js";
import { type Content, writeWhole } from "../files.js";
import { type Options, paperOf, workersOf } from "../options.js";
import { checkWritable } from "../output.js";
import { duration, watched } from "../progress.js";
import { applyOptions, type Invocation, readDraft } from "../request.js";

const STUDIES = join(dirname(createRequire(import.meta.url).resolve("#package")), "reports");
const CALCULATOR = "calculator.html";
const GM_SHEET = "gm-sheet.pdf";

/** A folder's scenario files by name, game by game. */
async function scenariosIn(
  folder: string,
  options: Options,
): Promise<[name: string, scenario: Scenario][]> {
  const scenarios: [string, Scenario][] = [];
  for (const file of readdirSync(folder)
    .filter((name) => name.endsWith(".yaml"))
    .sort()) {
    const draft = applyOptions(await readDraft(join(folder, file)), options);
    scenarios.push([basename(file, ".yaml"), buildScenario(draft, builtInSystems)]);
  }
  const shelf = ({ system }: Scenario): number =>
    builtInSystems.findIndex(({ game }) => game === system.game);
  return scenarios.sort(([, a], [, b]) => shelf(a) - shelf(b));
}

async function gmSheetPages(work: WorkOptions): Promise<PdfPage[]> {
  const pages: PdfPage[] = [];
  for (const [, scenario] of await scenariosIn(join(STUDIES, "gm-sheet"), {})) {
    const result = await runScenario(scenario, { ...work, exactWithin: MOST_STATES });
    if (pages.at(-1)?.heading !== scenario.system.game)
      pages.push({ heading: scenario.system.game, sheets: [] });
    pages[pages.length - 1].sheets.push(sheetOf(result, { shade: true, decimals: 0 }));
  }
  return pages;
}

/** Roughly how long some studies take, in ordinary studies. */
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
  const paper = paperOf(invocation.options);
  const scenarios = await scenariosIn(STUDIES, invocation.options);
  checkFolder(folder);

  const files = new Map<string, Content>();
  const studies: Study[] = [];
  const pool = threadPool(workersOf(invocation.options));
  const started = performance.now();
  try {
    for (const [index, [name, scenario]] of scenarios.entries()) {
      const pace = (performance.now() - started) / 1000 / effortOf(scenarios.slice(0, index));
      const left =
        index >= 3 ? ` (about ${duration(pace * effortOf(scenarios.slice(index)))} left)` : "";
      process.stderr.write(`${index + 1}/${scenarios.length} ${scenario.title ?? name}${left}\n`);
      const result = await watched(invocation, (work) =>
        runScenario(scenario, { ...work, pool, check: true }),
      );
      const calculator = `${CALCULATOR}#${writeLink(linkTo(scenario))}`;
      const links = [
        { text: "The atlas", href: "index.html" },
        { text: "Try it in the calculator", href: calculator },
      ];
      files.set(join(folder, `${name}.html`), await toReport(result, { links }));
      studies.push({
        shelf: scenario.system.game ?? "",
        result,
        report: `${name}.html`,
        calculator,
      });
    }
    files.set(
      join(folder, GM_SHEET),
      await pagesAsPdf("GM's sheet", await gmSheetPages({ pool }), { paper, compact: true }),
    );
  } finally {
    pool?.close();
  }
  const links = [
    { text: "Open the calculator", href: CALCULATOR },
    { text: "Print the GM's sheet (PDF)", href: GM_SHEET },
  ];
  files.set(join(folder, CALCULATOR), calculatorPage());
  files.set(join(folder, "index.html"), atlasIndex(studies, links, await blankDocument()));
  mkdirSync(folder, { recursive: true });
  await writeWhole(files);
  process.stderr.write(`Done. Open ${join(folder, "index.html")}\n`);
}
