// Running `solve`, `tune` or `best`, which may be long enough to be interrupted.

import type { SearchOptions } from "../../analysis/search/stopping.js";
import { TERMINAL } from "../../render/answers/answer.js";
import { resultAnswer } from "../../render/answers/result.js";
import { write } from "../../render/formats/text.js";
import type { Result } from "../../result.js";
import { catchingInterrupt, INTERRUPTED } from "../interrupt.js";
import type { Invocation } from "../options.js";
import { withProgress } from "./progress.js";

/** Milliseconds of searching, after which the user is told how to make it shorter. */
const ADVICE_AFTER = 8000;

interface LongSearch<T> {
  run(options: SearchOptions): Promise<T>;
  /** How to narrow it, as in "name a --leader". */
  narrowing: string;
}

/** Writes a line to standard error, over the progress bar if there is one. */
function say(line: string): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${line}\n`);
}

/**
 * Gives a search's finished result. On Ctrl-C it prints the best so far and ends the process, so
 * that an unfinished answer never replaces a file.
 */
export async function runSearch<T extends Result>(
  invocation: Invocation,
  search: LongSearch<T>,
): Promise<T> {
  const advice = setTimeout(
    () =>
      say(
        `This is a long search. To shorten it, ${search.narrowing}. Ctrl-C gives its best so far.`,
      ),
    ADVICE_AFTER,
  );
  const stop = new AbortController();
  const interrupt = (): void => {
    clearTimeout(advice);
    stop.abort();
    say("Stopping. Press Ctrl-C again to quit at once.");
  };
  const result = await catchingInterrupt(interrupt, () =>
    withProgress(invocation, (work) => search.run({ ...work, stop: stop.signal })),
  ).finally(() => clearTimeout(advice));
  if (!stop.signal.aborted) return result;

  const { out, format = "text" } = invocation.options;
  const heading = `UNFINISHED: the search was interrupted, and this is its best so far.${out ? ` ${out} was not written.` : ""}`;
  const text = `${heading}\n\n${write(resultAnswer(result).document(TERMINAL))}`;
  // Whatever reads another format from standard output could not read this.
  const stream = out || format === "text" ? process.stdout : process.stderr;
  await new Promise((written) => stream.write(text, written));
  process.exit(INTERRUPTED);
}
