// Lists the options of a `choose` at run time. Their order matters, as a tie goes to the first.
import { type Experiment, type Odds, simpleOdds } from "../../../dice/experiments/experiment.js";
import { grouped } from "../../../words.js";
import type { Instruction } from "../../compile/program.js";
import { fail } from "../../source.js";
import { seatsIn } from "../seats.js";
import type { Hand } from "../terms.js";

const MOST_OPTIONS = 2000;

/**
 * Every distinct subset of a hand's dice: the smallest first, and among those the lowest total. It
 * stops early once there are too many.
 */
function subsetsOf(hand: Hand): Hand[] {
  let all: Hand[] = [[]];
  for (const face of new Set(hand)) {
    const alike = hand.filter((each) => each === face);
    all = all.flatMap((some) => [
      some,
      ...alike.map((_, index) => [...some, ...alike.slice(0, index + 1)]),
    ]);
    if (all.length > MOST_OPTIONS) return all;
  }
  const total = (dice: Hand): number => dice.reduce((sum, face) => sum + face, 0);
  // They are already in order of their highest dice, which settles equal totals.
  return all.sort((a, b) => a.length - b.length || total(a) - total(b));
}

const subsetsByHand = new Map<string, Hand[]>();
const MOST_KEPT = 2000;

/**
 * The options of a choice. `given` are the values of its instruction's arguments, such as the two
 * ends of a range.
 */
export function optionsOf(
  { form, name, at }: Instruction & { kind: "choose" },
  given: (number | Hand)[],
): (number | Hand)[] {
  const [first, last] = given as number[];
  let options: (number | Hand)[];
  if (form === "truth") return [0, 1];
  if (form === "values") options = [...new Set(given)];
  else if (form === "person") options = seatsIn(first);
  else if (form === "range")
    options = Array.from(
      { length: Math.min(MOST_OPTIONS + 1, last - first + 1) },
      (_, index) => first + index,
    );
  else {
    if (subsetsByHand.size > MOST_KEPT) subsetsByHand.clear();
    const key = `${first}`;
    subsetsByHand.set(key, subsetsByHand.get(key) ?? subsetsOf(given[0] as Hand));
    options = subsetsByHand.get(key) as Hand[];
  }
  if (options.length > MOST_OPTIONS)
    fail(at, `${name} has more than ${grouped(MOST_OPTIONS)} options here, which is the limit`);
  if (options.length > 0) return options;
  return fail(
    at,
    `there is nothing to choose here, as ${form === "range" ? `the range is ${first}..${last}` : "nobody is left"}. Put it under an if`,
  );
}

/**
 * A choice as an experiment, for exploring the graph before best play is known. Every option is a
 * result with a chance of 1, so that the chain follows them all. It is never rolled.
 */
export class Choice implements Experiment<number> {
  readonly key: string;
  readonly name: string;
  private readonly cachedOdds: Odds;

  constructor(name: string, options: number) {
    this.key = `choice of ${options}`;
    this.name = `the choice of ${name}`;
    const results = Array.from({ length: options }, (_, option) => option);
    this.cachedOdds = simpleOdds(results, Array(options).fill(1));
  }

  valueOf(result: number): number {
    return result;
  }

  odds(): Odds {
    return this.cachedOdds;
  }

  any(): number {
    return 0;
  }

  once(): never {
    throw new Error("a choice is not left to chance");
  }

  split(): void {
    this.once();
  }
}
