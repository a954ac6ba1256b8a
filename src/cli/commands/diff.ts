import { existsSync } from "node:fs";
import { diffOf } from "../../analysis/diff/index.js";
import { isStored, storedResult } from "../../analysis/stored/index.js";
import { timesOf } from "../../analysis/transforms/times.js";
import { InputError } from "../../errors.js";
import { diffAnswer } from "../../render/answers/diff.js";
import { printingDiffAnswer } from "../../render/book/diff-answer.js";
import type { Result } from "../../result.js";
import { diffOfBooks } from "../book/diff.js";
import { loadScenario } from "../input/scenario.js";
import { readStoredJson } from "../input/stored.js";
import { measuresIn, topOf } from "../input/view.js";
import type { Invocation } from "../options.js";
import { checkOutPath } from "../output/deliver.js";
import { FORMATS_FOR } from "../output/formats.js";
import { outputOf, publish } from "../output/publish.js";
import { runForTable } from "./table.js";

export async function diffCommand(invocation: Invocation): Promise<void> {
  const { args, options } = invocation;
  if (args.length !== 2 || args.some((arg) => arg.startsWith("--"))) {
    throw new InputError(
      "diff takes two files and no parameters, as in: ritual-odds diff old.json new.json",
    );
  }
  const missing = args.find((path) => !existsSync(path));
  if (missing) throw new InputError(`there is no file ${missing}`);
  const page = args.find((path) =>
    /\.(pdf|html|tex|md|wiki|mediawiki|svg|png|docx|csv|tsv)$/i.test(path),
  );
  if (page)
    throw new InputError(`${page} cannot be compared. Keep a .json beside it, and give diff that`);
  const output = await outputOf(options, FORMATS_FOR.diff);
  const top = topOf(options);
  const json = args.map(readStoredJson);
  const printed = await diffOfBooks(invocation, json);
  if (printed) {
    await publish(printingDiffAnswer(printed, top), output);
    if (printed.differences.length > 0) process.exitCode = 1;
    return;
  }

  const stored = json.map((each, i) => (isStored(each) ? storedResult(each, args[i]) : undefined));
  const loaded = await Promise.all(
    args.map((path, i) =>
      stored[i] ? undefined : loadScenario({ ...invocation, args: [path], options: {} }),
    ),
  );
  checkOutPath(
    options.out,
    loaded.flatMap((each, i) => each?.sources ?? args[i]),
  );

  // If a stored result was made with --times, the scenario that it is compared with gets the same.
  const times = stored.find(Boolean)?.times ?? 1;
  const results: Result[] = [];
  for (const [i, each] of loaded.entries()) {
    results.push(
      each ? timesOf(await runForTable(invocation, each.scenario), times) : (stored[i] as Result),
    );
  }
  const [old, now] = results;
  const diff = diffOf(old, now, measuresIn(options));
  await publish(diffAnswer(diff, old, now, top), output);
  if (diff.differences.length > 0) process.exitCode = 1;
}
