import { threadPool } from "#threads";
import type { WorkerPool } from "../../engine/workers/pool.js";
import type { Book, Exhibit } from "../../render/book/book.js";
import { applyView } from "../input/view.js";
import type { Invocation } from "../options.js";
import { workersOf } from "../options.js";
import { printNotes } from "../output/deliver.js";
import { runForPrint, tableChartOf } from "../work/print.js";
import { withProgress } from "../work/progress.js";
import { type BookPlan, type PlannedExhibit, withPlaceOnError } from "./plan.js";

async function runExhibit(
  { scenario, view, place, ...exhibit }: PlannedExhibit,
  invocation: Invocation,
  pool?: WorkerPool,
): Promise<Exhibit> {
  const { kind, layout } = exhibit;
  const chart = kind === "figure" ? layout.chart : tableChartOf(layout.chart);
  const result = await withProgress(invocation, (work) =>
    runForPrint(scenario, { ...work, pool }, chart),
  );
  printNotes(result.notes.map((note) => `${exhibit.name}: ${note}`));
  return { ...exhibit, result: applyView(result, view) };
}

/** Works out the odds of every table and figure. */
export async function runBook(
  { sources, ...plan }: BookPlan,
  invocation: Invocation,
): Promise<Book> {
  const parts: Book["parts"] = [];
  const pool = threadPool(workersOf(invocation.options));
  try {
    for (const part of plan.parts)
      parts.push(
        "scenario" in part
          ? await withPlaceOnError(part.place, runExhibit(part, invocation, pool))
          : part,
      );
  } finally {
    pool?.close();
  }
  return { ...plan, parts };
}
