import { existsSync } from "node:fs";
import type { Order } from "../analysis/sort.js";
import { at, InputError, MissingValue } from "../errors.js";
import type { Quantity, Result } from "../result.js";
import { quantitiesOf } from "../scenario/glossary.js";
import type { Layout } from "../scenario/layout.js";
import { LONGEST_NAME, MOST_CELLS } from "../scenario/limits.js";
import { isRuleFile, nameAmong, plain, wordsUpTo } from "../scenario/names.js";
import type { Scenario } from "../scenario/scenario.js";
import { parseWhole } from "../scenario/settings.js";
import type { Options } from "./options.js";
import { checkOut } from "./output.js";
import { type Invocation, type Request, requestOf } from "./request.js";

/** What a result will look like, as far as that is known before anything is run. */
export interface Shape {
  /** "variant" and "case" if it has any, and then its axes. */
  dimensions: string[];
  cells: number;
  /** A scenario file's own. A stored result has none. */
  layout?: Layout;
}

interface View extends Order {
  times?: number;
}

const MOST_TIMES = 1_000_000;
/** The options that only a new run could honour. */
const RUN_OPTIONS = [
  "trials",
  "precision",
  "seed",
  "engine",
  "variant",
  "distribution",
  "when",
] as const;

export function topOf({ top }: Options): number | undefined {
  return top === undefined ? undefined : at("--top", () => parseWhole(top, 1, MOST_CELLS));
}

/** The names in `--measure`, which may be repeated and hold lists. */
export function measuresIn({ measure = [] }: Options): string[] {
  return measure.flatMap((text) => text.split(/[\s,]+/)).filter(Boolean);
}

function quantityAmong(quantities: Quantity[], typed: string): string {
  const known = quantities.map(({ name }) => name);
  return nameAmong(typed, known, "a measure or fact");
}

export function viewOf(options: Options, quantities: Quantity[]): View {
  const { times, sort } = options;
  const view = {
    times: times === undefined ? undefined : at("--times", () => parseWhole(times, 1, MOST_TIMES)),
    sort: sort === undefined ? undefined : at("--sort", () => quantityAmong(quantities, sort)),
    top: topOf(options),
  };
  if (options.distribution && (view.times ?? 1) > 1)
    throw new InputError("--distribution is of one ritual, so it cannot go with --times");
  return view;
}

function isOrdered({ sort, top }: Order): boolean {
  return sort !== undefined || top !== undefined;
}

export function shapeOf({ axes, cases, variants }: Scenario | Result, view: View): Shape {
  // A sweep that is put in order becomes a list of cases.
  const listed = isOrdered(view) && cases.length === 0;
  const points = axes.reduce((product, { values }) => product * values.length, 1);
  const rows = Math.min(listed ? points : Math.max(1, cases.length), view.top ?? Infinity);
  return {
    dimensions: [
      ...(variants.length > 0 ? ["variant"] : []),
      ...(listed || cases.length > 0 ? ["case"] : []),
      ...(listed ? [] : axes.map(({ name }) => name)),
    ],
    cells: (variants.length + 1) * rows * (listed ? 1 : points),
  };
}

async function viewed(result: Result, view: View): Promise<Result> {
  const repeated = view.times
    ? (await import("../analysis/times.js")).timesOf(result, view.times)
    : result;
  return isOrdered(view)
    ? (await import("../analysis/sort.js")).sortedOf(repeated, view)
    : repeated;
}

/** A stored result, with the heading and measures that were asked for. */
function restyled(stored: Result, { args: [path, flag], options }: Invocation): Result {
  const option = RUN_OPTIONS.find((name) => options[name] !== undefined);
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
async function storedIn({ args, systems }: Invocation): Promise<Result | undefined> {
  const [subject] = args;
  if (subject === undefined || systems.some(({ name }) => name === plain(subject)))
    return undefined;
  if (!existsSync(subject) || isRuleFile(subject)) return undefined;
  return (await import("./stored.js")).readStored(subject);
}

function needsScenario(path: string): InputError {
  return new InputError(`${path} is a stored result, and a search needs a scenario`);
}

function namingItsFlag(error: unknown): never {
  if (!(error instanceof MissingValue)) throw error;
  throw new InputError(`${error.message}. Each name is a flag, as in --${error.parameter} 3`);
}

/** What a search is asked about. `choosing` is for one that chooses a party's circle. */
export async function searchRequestOf(
  invocation: Invocation,
  choosing?: boolean,
): Promise<Request> {
  if (await storedIn(invocation)) throw needsScenario(invocation.args[0]);
  return requestOf(invocation, choosing);
}

/**
 * A command's result: read from a stored file, or else made by `produce`, and then with `--times`,
 * `--sort` and `--top` applied. Before any work it checks `--out`, and lets `check` refuse the shape.
 */
export async function resultFor(
  invocation: Invocation,
  produce: (scenario: Scenario) => Promise<Result>,
  check: (shape: Shape) => void = () => {},
): Promise<Result> {
  const { args, options } = invocation;
  const [subject] = args;
  const stored = await storedIn(invocation);
  if (stored) {
    if (options.for !== undefined) throw needsScenario(subject);
    const result = restyled(stored, invocation);
    const view = viewOf(options, result.glossary.quantities);
    check(shapeOf(result, view));
    checkOut(options.out, [subject]);
    return viewed(result, view);
  }
  const { scenario, sources } = await requestOf(invocation);
  const { system, settings, layout } = scenario;
  const view = viewOf(options, quantitiesOf(system));
  if ((view.times ?? 1) > 1)
    (await import("../analysis/times.js")).checkUnconditional(scenario.rulebook?.when);
  check({ ...shapeOf(scenario, view), layout });
  checkOut(options.out, sources);
  const asked =
    (view.times ?? 1) > 1
      ? { ...scenario, settings: { ...settings, distribution: settings.distribution ?? false } }
      : scenario;
  return viewed(await produce(asked).catch(namingItsFlag), view);
}
