// Gets a command's result, whether it was given a question to run or a result that was stored.

import { existsSync } from "node:fs";
import { checkUnconditional } from "../../analysis/transforms/times.js";
import { at, InputError, MissingValue } from "../../errors.js";
import type { Result } from "../../result.js";
import { quantitiesOf } from "../../scenario/glossary.js";
import { LONGEST_NAME } from "../../scenario/limits.js";
import { isRuleFile, plain, wordsUpTo } from "../../scenario/parse/names.js";
import type { Scenario } from "../../scenario/scenario.js";
import { type LoadedScenario, loadScenario } from "../input/scenario.js";
import { readStored } from "../input/stored.js";
import {
  applyView,
  measuresIn,
  quantityAmong,
  type ResultShape,
  shapeOf,
  viewOf,
} from "../input/view.js";
import type { Invocation } from "../options.js";
import { checkOutPath } from "../output/deliver.js";

/** The options that only a new run could honour. */
const NEED_NEW_RUN = [
  "trials",
  "precision",
  "seed",
  "engine",
  "variant",
  "distribution",
  "when",
] as const;

/** Applies --title and --measure to a stored result, and refuses options that need a new run. */
function withTitleAndMeasures(stored: Result, { args: [path, flag], options }: Invocation): Result {
  const option = NEED_NEW_RUN.find((name) => options[name] !== undefined);
  const formula = options.measure?.some((text) => text.includes("=")) && "a new measure";
  const refused = flag ?? (option ? `--${option}` : formula);
  if (refused) {
    throw new InputError(
      `${path} is a stored result, which is not run again, and ${refused} would need a new run`,
    );
  }
  const featured = measuresIn(options).map((name) =>
    at("--measure", () => quantityAmong(stored.glossary.quantities, name)),
  );
  return {
    ...stored,
    title: options.title ? wordsUpTo(LONGEST_NAME, "a title", options.title) : stored.title,
    featured: featured.length > 0 ? [...new Set(featured)] : stored.featured,
  };
}

/** The stored result that a command was given, if it was given one. */
function storedIn({ args, systems }: Invocation): Result | undefined {
  const [subject] = args;
  if (subject === undefined || systems.some(({ name }) => name === plain(subject)))
    return undefined;
  if (!existsSync(subject) || isRuleFile(subject)) return undefined;
  return readStored(subject);
}

function needsScenario(path: string): InputError {
  return new InputError(`${path} is a stored result, and a search needs a scenario`);
}

/** Adds to the error for a roll's missing value how to give it on the command line. */
function rethrowWithFlagHint(error: unknown): never {
  if (!(error instanceof MissingValue)) throw error;
  throw new InputError(`${error.message}. Each name is a flag, as in --${error.parameter} 3`);
}

/**
 * The scenario of a search, which cannot start from a stored result. `options` are as for
 * `loadScenario`.
 */
export async function loadSearchScenario(
  invocation: Invocation,
  options?: { choosing?: boolean },
): Promise<LoadedScenario> {
  if (storedIn(invocation)) throw needsScenario(invocation.args[0]);
  return loadScenario(invocation, options);
}

/**
 * A command's result: read from a stored file, or else made by `produce`, and then with `--times`,
 * `--sort` and `--top` applied. Before any work it checks `--out`, and lets `check` refuse the shape.
 */
export async function resultFor(
  invocation: Invocation,
  produce: (scenario: Scenario) => Promise<Result>,
  check: (shape: ResultShape) => void = () => {},
): Promise<Result> {
  const { args, options } = invocation;
  const [subject] = args;
  const stored = storedIn(invocation);
  if (stored) {
    if (options.for !== undefined) throw needsScenario(subject);
    const result = withTitleAndMeasures(stored, invocation);
    const view = viewOf(options, result.glossary.quantities);
    check(shapeOf(result, view));
    checkOutPath(options.out, [subject]);
    return applyView(result, view);
  }
  const { scenario, sources } = await loadScenario(invocation);
  const { system, settings, layout } = scenario;
  const view = viewOf(options, quantitiesOf(system));
  const repeated = (view.times ?? 1) > 1;
  if (repeated) checkUnconditional(scenario.rulebook?.when);
  check({ ...shapeOf(scenario, view), layout });
  checkOutPath(options.out, sources);
  // A distribution describes one ritual, so with --times it is off by default.
  const asked = repeated
    ? { ...scenario, settings: { ...settings, distribution: settings.distribution ?? false } }
    : scenario;
  return applyView(await produce(asked).catch(rethrowWithFlagHint), view);
}
