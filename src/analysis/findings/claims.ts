/**
 * What findings assert, as data. A cell is an index into `result.cells`, an amount is in the
 * quantity's own units (0.01 is one point of a chance), and "clearly" means by more than noise.
 * A track is the cells along one numeric axis, in rising order, with everything else held still.
 */
interface About {
  /** The measure or fact that it is about, and the axis, if there is one. */
  quantity: string;
  axis?: string;
  /** The cells that it speaks of. Each kind says which. */
  cells: number[];
  /** Whether it rests on exact figures alone. If not, it holds to within noise. */
  exact: boolean;
  /** How much it matters. Only the order means anything. */
  weight: number;
}

/** `cells` are all those that were rolled, and each is within `margin` of `value`. */
export interface Flat extends About {
  kind: "flat";
  value: number;
  margin: number;
}

/** `cells` are all those that were rolled, and each list is an extreme one, then those that cannot be told from it. */
export interface Range extends About {
  kind: "range";
  lowest: number[];
  highest: number[];
}

/** Where a track is highest (or lowest): a cell, and all those that cannot be told from it. */
export interface Extreme {
  at: number;
  ties: number[];
}

/** `cells` are a track, whose extreme is at neither end. */
export interface Peak extends About, Extreme {
  kind: "peak";
  axis: string;
  /** 1 for a highest point, and −1 for a lowest. */
  sign: number;
  /** The peaks of other tracks, in rising order along another axis. Each lies wholly to one side of the last. */
  drift?: { axis: string; later: boolean; peaks: Extreme[] };
}

/** `cells` are a track that ends clearly worse than it begins, with no step that clearly helps. */
export interface Harm extends About {
  kind: "harm";
  axis: string;
  /** Whether every step is known to do no good, though such steps help on other tracks or buy nothing here. */
  only: boolean;
  /** Other measures that are clearly worse at the end too. */
  risks: string[];
  /** A fact that is the same all along the track, though it grows on others. */
  unmoved?: string;
}

/** `cells` are a step that hurts, on a track that recovers. */
export interface Dip extends About {
  kind: "dip";
  axis: string;
  /** How many steps along this axis clearly hurt, on all tracks. */
  steps: number;
}

/** `cells` are a step that is far steeper than the rest of its track, or one with only one side funded. */
export interface Cliff extends About {
  kind: "cliff";
  axis: string;
  funding: boolean;
}

/** `cells` are the end of a track that began clearly worse. No two differ by more than `margin`. */
export interface Ceiling extends About {
  kind: "ceiling";
  axis: string;
  margin: number;
  /** The rolled cell that comes just before them, if there is one. */
  before?: number;
  /** Whether no cell of the base is clearly better than the first of them. */
  unbeaten: boolean;
}

/** Over each span of the axis, no two rolled cells of any track differ by more than `margin`. `cells` are those cells. */
export interface Idle extends About {
  kind: "idle";
  axis: string;
  /** Each span's first and last value, as indices into the axis's values. */
  spans: [from: number, to: number][];
  margin: number;
}

/** The largest clear rise, or fall, in a quantity: `cell` less `against`. */
export interface Effect {
  quantity: string;
  cell: number;
  against: number;
  by: number;
}

/** What one set of cells does to the featured quantities, against another set, cell for cell. */
export interface Comparison {
  effects: Effect[];
  /** The quantities with no clear change, and the most that noise could hide. */
  unchanged: { quantity: string; margin: number }[];
  /** How many cells become legal, illegal, funded and unfunded. */
  turned: Record<"legal" | "illegal" | "funded" | "unfunded", number>;
}

/** The base's peak, and the extreme of the same track, `cells`, under a variant. */
export interface PeakFate extends Extreme, Pick<About, "cells" | "exact"> {
  base: Peak;
  /** It "stays" if the two share a cell, is "gone" if an end is as good, and "unclear" if one may be. */
  fate: "stays" | "moves" | "gone" | "unclear";
}

/** `cells` are a variant's, compared with the base's. */
export interface Variant extends About, Comparison {
  kind: "variant";
  name: string;
  peak?: PeakFate;
}

/** `cells` are those of one case or one choice, compared with those of the first. */
export interface Choice extends About, Comparison {
  kind: "choice";
  axis: string;
}

export type Claim = Flat | Range | Peak | Harm | Dip | Cliff | Ceiling | Idle | Variant | Choice;
