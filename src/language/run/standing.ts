// How things stand at a choice, in the author's names.
import type { Params } from "../../systems/parameters.js";
import type { Feature, Standing } from "../../systems/play.js";
import { listed } from "../../words.js";
import { HELPERS_SLOT, LEADER_SLOT, STATS_OF } from "../compile/seats.js";
import { DICE_OF, PASSES_OF, type Type } from "../compile/steps.js";
import { lineOf } from "../source.js";
import type { Chooser } from "./chooser.js";
import { membersOf, seatsIn } from "./seats.js";
import { type Hand, largestSet } from "./terms.js";
import { firstSeatsAt } from "./who.js";

/** One thing that the players know. */
interface Known {
  name: string;
  value: number | Hand;
  type: Type;
  /** Whether the name is a formula for it there. */
  isFormula: boolean;
}

export type Show = (value: number | Hand, type: Type, p: Params) => string;

/** The early answer to a question about dice is named for the question. */
const QUESTION = /^(count|highest|lowest|nth|matches|only|without)\(/;
/** A hand's dice are counted by face if it has had no more faces than this. */
const FEW_FACES = 6;

/** Each stat of the people that the state refers to. The memory must hold the state. */
function peopleAt({ program, live, slots, step }: Chooser): Known[] {
  const { names, seats } = program;
  const of = (kind: string): number[] => live.filter((slot) => seats.kinds.get(slot) === kind);
  const stats = of("list").filter((slot) => names[slot].startsWith(STATS_OF));
  const statOf = (list: number): string => names[list].slice(STATS_OF.length);
  const own = of("person").flatMap((slot) =>
    stats.map((list) => ({
      name: `${names[slot] === LEADER_SLOT ? "leader" : names[slot]}.${statOf(list)}`,
      value: (slots[list] as Hand)[slots[slot] as number],
      type: step.types.get(list) ?? "number",
      isFormula: names[slot] === LEADER_SLOT || step.types.has(slot),
    })),
  );
  const groups = of("group").flatMap((slot): Known[] => {
    const group = slots[slot] as number;
    const isHelpers = names[slot] === HELPERS_SLOT && !seats.saved.has(slot);
    const name = isHelpers ? "count(helpers)" : `the people left of "${names[slot]}"`;
    const theirs = stats.map((list) => ({
      name: `${statOf(list)} of ${isHelpers ? "the helpers" : name}`,
      value: seatsIn(group).map((seat) => (slots[list] as Hand)[seat]),
      type: step.types.get(list) ?? "number",
      isFormula: false,
    }));
    return [{ name, value: membersOf(group), type: "number", isFormula: isHelpers }, ...theirs];
  });
  return [...own, ...groups];
}

function knownAt(chooser: Chooser): Known[] {
  const { program, live, slots, step } = chooser;
  const plain = live.filter((slot) => !program.seats.kinds.has(slot)).sort((a, b) => a - b);
  const loops = plain.filter((slot) => program.names[slot].startsWith(PASSES_OF)).length;
  const all = plain.map((slot): Known => {
    const name = program.names[slot].replace(DICE_OF, "");
    const value = slots[slot];
    return {
      name: loops === 1 && name.startsWith(PASSES_OF) ? "passes left" : name,
      value,
      type:
        typeof value === "number" || program.lists.has(slot)
          ? (step.types.get(slot) ?? "number")
          : "roll",
      isFormula: step.types.has(slot) || QUESTION.test(name) || chooser.rolls.has(name),
    };
  });
  all.push(...peopleAt(chooser));
  // A step may have a name of its own that its caller has too. A roll's total follows from its dice.
  return all
    .filter(
      ({ name, type }) =>
        type === "roll" || !all.some((it) => it.name === name && it.type === "roll"),
    )
    .map((each, index, kept) => {
      const earlier = kept.slice(0, index).filter(({ name }) => name === each.name).length;
      return earlier ? { ...each, name: `${each.name} (${earlier + 1})`, isFormula: false } : each;
    });
}

/** Where a choice is made, if that is in more places than one. */
function placeOf({ step, program }: Chooser): string | undefined {
  const all = program.steps.filter((each) => each.kind === "choose" && each.name === step.name);
  if (all.length === 1) return undefined;
  const uses = all.filter(({ at }) => at.source === step.at.source && at.from === step.at.from);
  const files = new Set(all.map(({ at }) => at.source));
  return `${files.size > 1 ? `${step.at.source.place}, ` : ""}line ${lineOf(step.at)}${uses.length > 1 ? `, use ${uses.indexOf(step) + 1}` : ""}`;
}

/** A person who may be any of more people than this is known only by their order. */
const MOST_NAMES = 3;

/** The options in words. A person is named, or if the state cannot tell who they are, is "Tam or Wren". */
export function optionsIn(chooser: Chooser, p: Params, show: Show): string[] {
  const { type } = chooser.step;
  const options = chooser.options(p);
  if (type !== "person") return options.map((option) => show(option, type, p));
  const firstSeats = firstSeatsAt(chooser, p);
  return options.map((seat, index) => {
    const names = firstSeats[seat as number].map((first) => show(first, type, p));
    return names.length > MOST_NAMES ? `person ${index + 1} of those left` : listed(names, "or");
  });
}

/** The memory must hold the state. */
export function standingOf(chooser: Chooser, p: Params, show: Show): Standing {
  const { name: choice } = chooser.step;
  const place = placeOf(chooser);
  const fields = knownAt(chooser).map(({ name, value, type }): [string, string] => [
    name,
    typeof value === "number" || type === "roll"
      ? show(value, type, p)
      : value.map((each) => show(each, type, p)).join(", ") || "none",
  ]);
  const options = optionsIn(chooser, p, show);
  return { choice, fields: place ? [["where", place], ...fields] : fields, options };
}

/** The numbers that the players can tell some states apart by, gathered one state at a time. */
export class Features {
  private readonly all = new Map<string, Feature>();
  private readonly hands = new Map<string, { isFormula: boolean; values: (Hand | undefined)[] }>();
  private readonly places: string[] = [];
  private readonly placeOf = new Map<Chooser, string | undefined>();
  private readonly size: number;

  constructor(size: number) {
    this.size = size;
  }

  private put(row: number, { name, value, type, isFormula }: Known, texts?: string[]): void {
    const feature = this.all.get(name) ?? {
      name,
      isFormula,
      isTruth: type === "truth",
      texts: type === "text" ? texts : undefined,
      values: new Float64Array(this.size).fill(Number.NaN),
    };
    this.all.set(name, feature);
    feature.isFormula &&= isFormula;
    // An answer that was worked out early, and failed, is never read.
    if (Number.isFinite(value)) feature.values[row] = value as number;
  }

  /** The memory must hold the state. */
  add(row: number, chooser: Chooser): void {
    if (!this.placeOf.has(chooser)) this.placeOf.set(chooser, placeOf(chooser));
    const place = this.placeOf.get(chooser);
    if (place) {
      if (!this.places.includes(place)) this.places.push(place);
      const value = this.places.indexOf(place);
      this.put(row, { name: "where", value, type: "text", isFormula: false }, this.places);
    }
    for (const known of knownAt(chooser)) {
      const { name, value, type, isFormula } = known;
      if (typeof value === "number") this.put(row, known, chooser.program.texts);
      else if (type === "roll" || type === "number") {
        const hand = this.hands.get(name) ?? { isFormula, values: [] };
        this.hands.set(name, hand);
        hand.values[row] = value;
      }
    }
  }

  get found(): Feature[] {
    for (const [hand, { isFormula, values }] of this.hands) {
      const faces = [...new Set(values.flatMap((dice) => dice ?? []))].sort((a, b) => a - b);
      const readings: [string, (dice: Hand) => number][] = [
        [`count(${hand})`, (dice) => dice.length],
        ...(faces.length > FEW_FACES ? [] : faces).map((face): (typeof readings)[0] => [
          `count(${hand}, ${face})`,
          (dice) => dice.filter((each) => each === face).length,
        ]),
        [isFormula ? hand : `total ${hand}`, (dice) => dice.reduce((all, face) => all + face, 0)],
        [`highest(${hand})`, (dice) => (dice.length > 0 ? Math.max(...dice) : 0)],
        [`lowest(${hand})`, (dice) => (dice.length > 0 ? Math.min(...dice) : 0)],
        [`matches(${hand})`, (dice) => largestSet(dice.toSorted((a, b) => a - b))],
      ];
      for (const [row, dice] of values.entries())
        for (const [name, read] of dice ? readings : [])
          this.put(row, { name, value: read(dice as Hand), type: "number", isFormula });
    }
    // What never varies, or always agrees with something earlier, tells nothing apart.
    const kept: Feature[] = [];
    for (const feature of this.all.values()) {
      const { values } = feature;
      const repeats = (other: Float64Array): boolean =>
        values.every((value, row) => Object.is(value, other[row]));
      if (
        values.some((value) => !Object.is(value, values[0])) &&
        !kept.some((each) => repeats(each.values))
      )
        kept.push(feature);
      feature.isFormula &&= !values.some(Number.isNaN);
    }
    return kept;
  }
}
