// Lists the moves that a card (a short list of rules of thumb) may use for one choice. A move is a
// way to pick an option that works in every state where the choice is made, such as "the most" or
// "each 5 or more". engine/play/card.ts then decides which move to make when.
import type { Params } from "../../../systems/parameters.js";
import type { CardMove, Decision, Feature, Vocabulary } from "../../../systems/play.js";
import { STATS_OF } from "../../compile/seats.js";
import type { Machine } from "../machine.js";
import type { Paused } from "../state.js";
import type { Hand } from "../terms.js";
import type { Chooser } from "./chooser.js";
import { Features } from "./features.js";

/** One state in which a choice is made. */
interface ChoicePoint {
  chooser: Chooser;
  /** The values of the formulas that say what can be chosen, and the options that they come to. */
  given: (number | Hand)[];
  options: (number | Hand)[];
  /** The index of the best option. */
  best: number;
  /** For a choice of a person: each stat, by seat. */
  stats?: Map<string, Hand>;
}

/** The index of the option that a move takes. `row` is the point's index among all the points. */
type Take = (point: ChoicePoint, row: number) => number;
/** A move before it has been tried at each point. Its parts are as in `CardMove`. */
type Candidate = [words: string, formula: string | undefined, take: Take, isPlain?: boolean];

/** The most numbers, or faces, that get a move of their own. */
const MOST_NUMBERS = 16;

function statsAt({ program, live, slots, instruction }: Chooser): ChoicePoint["stats"] {
  if (instruction.form !== "person") return undefined;
  const lists = live.filter(
    (slot) => program.names[slot].startsWith(STATS_OF) && instruction.types.get(slot) !== "text",
  );
  return new Map(
    lists.map((slot) => [program.names[slot].slice(STATS_OF.length), slots[slot] as Hand]),
  );
}

/** The values that come up most often, in rising order. */
function commonest(values: number[]): number[] {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const ranked = [...counts.keys()].sort(
    (a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0) || a - b,
  );
  return ranked.slice(0, MOST_NUMBERS).sort((a, b) => a - b);
}

/** A count of one face in words, as in "the number of 6s in pool". Any other formula stays as it is. */
function inWords(formula: string): string {
  return formula.replace(/^count\(([^(),]+), (\d+)\)$/, "the number of $2s in $1");
}

/**
 * The words and the formula for taking a value, when it may fall outside the range of options. `min`
 * and `max` are the formulas of the ends that it passes somewhere.
 */
function withinEnds(value: string, min?: string, max?: string): [words: string, formula: string] {
  const limits = [min && `at least ${min}`, max && `at most ${max}`].filter(Boolean).join(" and ");
  const capped = max ? `min(${value}, ${max})` : value;
  return [inWords(value) + (limits && `, but ${limits}`), min ? `max(${min}, ${capped})` : capped];
}

/** For `choose n in first..last`: either end, a fixed number, or a feature's value. An end with no one formula is undefined. */
function rangeMoves(
  points: ChoicePoint[],
  features: Feature[],
  [first, last]: (string | undefined)[],
): Candidate[] {
  const clamped = (value: string, wanted: (row: number) => number, isPlain = false): Candidate => {
    const below = points.some(({ given }, row) => wanted(row) < (given[0] as number));
    const above = points.some(({ given }, row) => wanted(row) > (given[1] as number));
    const take: Take = ({ given, options }, row) =>
      Math.max(0, Math.min(options.length - 1, wanted(row) - (given[0] as number)));
    if ((below && !first) || (above && !last))
      return [`${inWords(value)}, or as near as is allowed`, undefined, take, isPlain];
    return [
      ...withinEnds(value, below ? first : undefined, above ? last : undefined),
      take,
      isPlain,
    ];
  };
  const ends = points.flatMap(({ given }) => given as number[]);
  const varies = (end: number): boolean =>
    ends.some((value, place) => place % 2 === end && value !== ends[end]);
  const fixed = [0, 1].flatMap((end) => (varies(end) ? [] : ends[end]));
  const taken = commonest(points.map(({ options, best }) => options[best] as number));
  return [
    ...(varies(0) ? [["the least", first, () => 0, true] satisfies Candidate] : []),
    ...(varies(1)
      ? [["the most", last, ({ options }) => options.length - 1, true] satisfies Candidate]
      : []),
    ...[...new Set([...fixed, ...taken])]
      .sort((a, b) => a - b)
      .map((value) => clamped(`${value}`, () => value, true)),
    ...features
      .filter(
        ({ isFormula, isTruth, texts, values }) =>
          isFormula && !isTruth && !texts && values.every(Number.isInteger),
      )
      .map(({ name, values }) => clamped(name, (row) => values[row])),
  ];
}

const indexesByOptions = new WeakMap<object, Map<string, number>>();

function indexAmong(options: (number | Hand)[], dice: Hand): number {
  if (!indexesByOptions.has(options))
    indexesByOptions.set(options, new Map(options.map((each, place) => [`${each}`, place])));
  return indexesByOptions.get(options)?.get(`${dice}`) as number;
}

/**
 * For `choose some from roll`: which dice to take. `roll` is the formula of the dice, if there is
 * just one.
 */
function diceMoves(points: ChoicePoint[], roll: string | undefined): Candidate[] {
  const hands = points.map(({ given }) => given[0] as Hand);
  const candidate = (
    words: string,
    formula: string | undefined,
    keep: (dice: Hand) => Hand,
    isPlain = false,
  ): Candidate => [
    words,
    roll && formula,
    ({ options }, row) => indexAmong(options, keep(hands[row])),
    isPlain,
  ];
  const faces = commonest(hands.flat());
  const most = hands.reduce((all, dice) => Math.max(all, dice.length), 0);
  const counts = Array.from({ length: Math.min(6, most - 1) }, (_, index) => index + 1);
  const alike = (dice: Hand, face: number): Hand => dice.filter((each) => each === face);
  return [
    candidate("none", `highest(${roll}, 0)`, () => [], true),
    candidate("all", roll, (dice) => dice, true),
    candidate("the largest set", undefined, (dice) =>
      dice.reduce(
        (all: Hand, face) => (alike(dice, face).length > all.length ? alike(dice, face) : all),
        [],
      ),
    ),
    candidate("one of each face", undefined, (dice) => [...new Set(dice)]),
    ...faces.flatMap((face) => [
      candidate(`each ${face}`, `only(${roll}, ${face})`, (dice) => alike(dice, face)),
      candidate(`each ${face} or more`, `only(${roll}, >= ${face})`, (dice) =>
        dice.filter((each) => each >= face),
      ),
      candidate(`each ${face} or less`, `only(${roll}, <= ${face})`, (dice) =>
        dice.filter((each) => each <= face),
      ),
    ]),
    ...counts.flatMap((count) => [
      candidate(`the highest ${count}`, `highest(${roll}, ${count})`, (dice) =>
        dice.slice(0, count),
      ),
      candidate(`the lowest ${count}`, `lowest(${roll}, ${count})`, (dice) => dice.slice(-count)),
    ]),
  ];
}

/** For a choice of a person: by their order, or by one of their stats. */
function personMoves(points: ChoicePoint[]): Candidate[] {
  const stats = new Set(points.flatMap((point) => [...(point.stats?.keys() ?? [])]));
  const extreme = (stat: string, words: string, sign: number): Candidate => [
    `the first with the ${words} ${stat}`,
    undefined,
    (point) => {
      const values = point.options.map(
        (seat) => sign * (point.stats?.get(stat)?.[seat as number] ?? 0),
      );
      return values.indexOf(Math.max(...values));
    },
    true,
  ];
  return [
    ["the first", undefined, () => 0, true],
    ["the last", undefined, ({ options }) => options.length - 1, true],
    ...[...stats].flatMap((stat) => [extreme(stat, "highest", 1), extreme(stat, "lowest", -1)]),
  ];
}

function candidatesOf(points: ChoicePoint[], features: Feature[]): Candidate[] {
  const instructions = [...new Set(points.map(({ chooser }) => chooser.instruction))];
  const [{ form, written }] = instructions;
  // One choice may be made on several lines. A move has a formula only if its options are written
  // alike on all.
  const shared = written.map((text, place) =>
    instructions.every((instruction) => instruction.written[place] === text) ? text : undefined,
  );
  const alike = instructions.every(
    (instruction) => instruction.form === form && instruction.written.length === written.length,
  );
  if (!alike || (form === "values" && shared.includes(undefined)))
    return [
      ["the first option", undefined, () => 0, true],
      ["the last option", undefined, ({ options }) => options.length - 1, true],
    ];
  if (form === "truth")
    return [0, 1].map(
      (value): Candidate => [value ? "yes" : "no", `${value === 1}`, () => value, true],
    );
  if (form === "range") return rangeMoves(points, features, shared);
  if (form === "dice") return diceMoves(points, shared[0]);
  if (form === "person") return personMoves(points);
  return written.map(
    (text, place): Candidate => [
      text,
      text,
      ({ options, given }) => options.indexOf(given[place]),
      true,
    ],
  );
}

/**
 * Tries each candidate at every point. Of those that always take the same option, only the first is
 * kept.
 */
function movesOf(points: ChoicePoint[], features: Feature[]): CardMove[] {
  const moves: CardMove[] = [];
  for (const [words, formula, take, isPlain = false] of candidatesOf(points, features)) {
    const options = Int32Array.from(points, take);
    if (!moves.some((move) => move.options.every((option, row) => option === options[row])))
      moves.push({ words, formula, isPlain, options });
  }
  return moves;
}

/** The features and the moves from which a card for these decisions can be made. */
export function vocabularyOf(
  machine: Machine,
  decisions: Decision<Paused>[],
  p: Params,
): Vocabulary {
  const gathered = new Features(decisions.length);
  const points = decisions.map(({ state, option: best }, row): ChoicePoint => {
    const chooser = machine.chooserAt(state);
    gathered.add(row, chooser);
    return {
      chooser,
      given: chooser.given(p),
      options: chooser.options(p),
      best,
      stats: statsAt(chooser),
    };
  });
  const features = gathered.finish();
  const hasNamedOptions = points.every(
    ({ chooser }) => !/roll|person/.test(chooser.instruction.type),
  );
  return { features, moves: movesOf(points, features), hasNamedOptions };
}
