// The atlas's front page: a gallery of its studies, game by game, each with a thumbnail of its
// chart.

import type { JSX } from "preact";
import { featuredOf } from "../../analysis/figures/quantities.js";
import { REPORT_STYLE } from "../../generated/report-style.js";
import type { Result } from "../../result.js";
import { version } from "../../version.js";
import { grouped } from "../../words.js";
import { prepareToDraw } from "../charts/index.js";
import { valuePaint } from "../charts/paint.js";
import { drawPanel, sweepViewOf } from "../charts/view.js";
import type { Document } from "../document.js";
import { htmlPage } from "../formats/html/page.js";
import { titleOf } from "../sentences/situation.js";

export interface AtlasStudy {
  game: string;
  result: Result;
  answer?: string;
  /** The address of its report. `calculator` is a link that opens it in the calculator. */
  report: string;
  calculator: string;
}

function StudyCard({ study }: { study: AtlasStudy }): JSX.Element {
  const { result, answer, report, calculator } = study;
  const view = sweepViewOf(result);
  const [quantity] = featuredOf(result);
  const offset = view?.slices[Math.floor((view.slices.length - 1) / 2)].offset ?? 0;
  const panel = {
    paint: valuePaint(result, quantity),
    offset,
    id: report.replace(/\W/g, "-"),
    label: quantity.label,
    thumbnail: true,
  };
  return (
    <article class="card">
      <a class="study" href={report}>
        {view && (
          <div
            class="chart"
            dangerouslySetInnerHTML={{ __html: drawPanel(view, panel, quantity).outerHTML }}
          />
        )}
        <h3>{titleOf(result)}</h3>
      </a>
      <p class="note">{answer ?? result.description}</p>
      <a href={calculator}>Try it in the calculator</a>
    </article>
  );
}

export async function atlasIndex(
  studies: AtlasStudy[],
  links: Document["links"] = [],
): Promise<string> {
  await prepareToDraw();
  const cells = studies.flatMap(({ result }) => result.cells);
  const trials = cells.reduce(
    (sum, cell) => sum + (cell.status === "ok" ? (cell.trials ?? 0) : 0),
    0,
  );
  const body = (
    <main>
      <header>
        <nav>
          <span>ritual-odds {version}</span>
        </nav>
        <h1>An atlas of ritual odds</h1>
        <p class="lead">
          {studies.length} studies of group magic in three games, over {grouped(cells.length)}{" "}
          situations
          {trials > 0 && ` and ${grouped(trials)} simulated trials`}. Each shows where the odds
          move, what it assumes, and how to run it with your own numbers.
        </p>
        <p class="actions">
          {links.map(({ text, href }) => (
            <a class="button" href={href}>
              {text}
            </a>
          ))}
        </p>
      </header>
      {[...new Set(studies.map(({ game }) => game))].map((game) => (
        <section>
          <h2>{game}</h2>
          <div class="gallery">
            {studies
              .filter((study) => study.game === game)
              .map((study) => (
                <StudyCard study={study} />
              ))}
          </div>
        </section>
      ))}
      <p class="note">An unofficial aid. The games belong to their makers.</p>
    </main>
  );
  return htmlPage({ title: "An atlas of ritual odds", style: REPORT_STYLE, body });
}
