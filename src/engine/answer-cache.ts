// A search asks about the same situations again and again, so its answers are kept.
import type { Measures } from "../result.js";
import type { Params } from "../systems/parameters.js";
import { type Attempt, isAnswer } from "./batches.js";

/** The cache is emptied once it holds this many answers. */
const CAPACITY = 20_000;
/** A batch with more cells than this is a whole sweep, which is asked about once and not kept. */
const LARGEST_KEPT_BATCH = 2000;

/** Callers add fields to the estimates that they are given, so each gets a copy. */
function copyOf(attempt: Attempt): Attempt {
  if (!isAnswer(attempt)) return attempt;
  const measures: Measures = {};
  for (const name in attempt.measures) measures[name] = { ...attempt.measures[name] };
  return { ...attempt, measures, ...(attempt.when && { when: { ...attempt.when } }) };
}

/** The answers that have been found for one system. */
export class AnswerCache {
  private readonly answers = new Map<string, Attempt>();

  /**
   * The answer for each of `cells`. Those that are not in the cache go to `find`, each only once.
   * `method` is plain data that says how `find` works: an answer by another method is not reused.
   */
  async get(
    cells: Params[],
    method: unknown,
    find: (cells: Params[]) => Promise<Attempt[]>,
  ): Promise<Attempt[]> {
    if (cells.length > LARGEST_KEPT_BATCH) return find(cells);
    const keys = cells.map((values) => JSON.stringify([method, values]));
    const known = new Map(keys.map((key) => [key, this.answers.get(key)]));
    const missing = new Map(
      keys.flatMap((key, index) => (known.get(key) ? [] : [[key, cells[index]]])),
    );
    const found = await find([...missing.values()]);
    if (this.answers.size > CAPACITY) this.answers.clear();
    for (const [index, key] of [...missing.keys()].entries()) {
      known.set(key, found[index]);
      this.answers.set(key, found[index]);
    }
    return keys.map((key) => copyOf(known.get(key)));
  }
}
