// Turns the states in which a choice is made into the features that a card may test: named numbers,
// each with a value in every state. A hand of dice gives several, such as its total and its highest die.
import type { Feature } from "../../../systems/play.js";
import { type Hand, largestSet } from "../terms.js";
import type { Chooser } from "./chooser.js";
import { type Known, knownAt, placeOf } from "./view.js";

/** A hand gets a feature for the count of each face only if it has no more different faces than this. */
const FEW_FACES = 6;

/**
 * Gathers features one state at a time. Each state is a row, and a feature is NaN in a row that
 * lacks it.
 */
export class Features {
  private readonly all = new Map<string, Feature>();
  private readonly hands = new Map<string, { isFormula: boolean; values: (Hand | undefined)[] }>();
  private readonly places: string[] = [];
  private readonly placeByChooser = new Map<Chooser, string | undefined>();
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
    // A hoisted value whose computation failed is not finite. The rules never read it, so it is
    // left out.
    if (Number.isFinite(value)) feature.values[row] = value as number;
  }

  /** Adds the state that is loaded in the chooser's slots. */
  add(row: number, chooser: Chooser): void {
    if (!this.placeByChooser.has(chooser)) this.placeByChooser.set(chooser, placeOf(chooser));
    const place = this.placeByChooser.get(chooser);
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

  /** The features of all the rows that were added. */
  finish(): Feature[] {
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
    // A feature that never varies, or always equals an earlier one, cannot tell any states apart.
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
