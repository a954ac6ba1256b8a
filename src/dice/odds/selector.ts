// Evaluates a `Selection` as by-face.ts goes down the faces.
//
// Each keep in the selection has one counter in the state tuple. For a keep of the highest dice, it
// is how many dice the keep still applies to. A keep of the lowest must know how many dice are yet
// to come, which is not known in advance. So every such number is tried as a guess, and the states
// whose guess proves wrong are dropped.
import { isAmong } from "../faces.js";
import type { Selection } from "../readings/reading.js";

/**
 * How many selected dice show `face`, or NaN if a guess has proved wrong. From index `parts` on,
 * the tuple says how many dice of each roll show it. This updates the keeps' counters.
 */
type CountSelected = (tuple: Float64Array, face: number, parts: number) => number;

/**
 * Bounds a selection's size: it has at most `uses` times the number of dice rolled, plus `fixed`.
 */
function sizeBound(selection: Selection): { uses: number; fixed: number } {
  if ("part" in selection) return { uses: 1, fixed: 0 };
  if ("faces" in selection) return { uses: 0, fixed: selection.faces.length };
  return ("all" in selection ? selection.all : [selection.of])
    .map(sizeBound)
    .reduce((a, b) => ({ uses: a.uses + b.uses, fixed: a.fixed + b.fixed }));
}

export class Selector {
  /**
   * For each keep: its index in the tuple, its counter's first value unless that is guessed, and
   * the `sizeBound` of the dice that it applies to.
   */
  readonly keeps: { slot: number; start: number | undefined; uses: number; fixed: number }[] = [];
  /** The faces of the selection's fixed dice, which are not rolled. */
  readonly fixed: number[] = [];
  readonly count: CountSelected;
  private readonly firstSlot: number;
  /** If the whole selection is a keep of the highest dice: the index of its counter. */
  private readonly finalKeep: number | undefined;

  constructor(selection: Selection, firstSlot: number) {
    this.firstSlot = firstSlot;
    this.count = this.counterFor(selection);
    const isTop = "keep" in selection && selection.keep.end === "highest" && !selection.keep.drop;
    if (isTop && this.keeps.every(({ start }) => start !== undefined))
      this.finalKeep = this.keeps.at(-1)?.slot;
  }

  private counterFor(selection: Selection): CountSelected {
    if ("part" in selection) {
      return (tuple, _face, parts) => tuple[parts + selection.part];
    }
    if ("faces" in selection) {
      const { faces } = selection;
      this.fixed.push(...faces);
      return (_tuple, face) =>
        faces.includes(face) ? faces.lastIndexOf(face) - faces.indexOf(face) + 1 : 0;
    }
    if ("all" in selection) {
      const each = selection.all.map((part) => this.counterFor(part));
      return (tuple, face, parts) => each.reduce((all, part) => all + part(tuple, face, parts), 0);
    }
    const inner = this.counterFor(selection.of);
    if ("without" in selection) {
      const others = this.counterFor(selection.without);
      return (tuple, face, parts) =>
        Math.max(0, inner(tuple, face, parts) - others(tuple, face, parts));
    }
    if ("only" in selection)
      return (tuple, face, parts) =>
        inner(tuple, face, parts) * Number(isAmong(face, selection.only) !== selection.outside);
    const { end, drop, dice } = selection.keep;
    const slot = this.firstSlot + this.keeps.length;
    this.keeps.push({
      slot,
      start: end === "highest" ? dice : undefined,
      ...sizeBound(selection.of),
    });
    return (tuple, face, parts) => {
      const [times, left] = [inner(tuple, face, parts), tuple[slot]];
      if (end === "lowest" && times > left) return Number.NaN;
      tuple[slot] = Math.max(0, left - times);
      const atEnd = Math.min(left, dice) - Math.min(tuple[slot], dice);
      return drop ? times - atEnd : atEnd;
    };
  }

  /** For each keep: the values that its counter can start with, when so many dice are rolled. */
  starts(dice: number): number[][] {
    return this.keeps.map(({ start, uses, fixed }) =>
      start === undefined
        ? Array.from({ length: uses * dice + fixed + 1 }, (_, guess) => guess)
        : [start],
    );
  }

  /** Whether no lower die can be selected. */
  isDone(tuple: Float64Array): boolean {
    return this.finalKeep !== undefined && tuple[this.finalKeep] === 0;
  }

  /** After the last face: whether every guess was right. */
  guessedRight(tuple: Float64Array): boolean {
    return this.keeps.every(({ slot, start }) => start !== undefined || tuple[slot] === 0);
  }
}
