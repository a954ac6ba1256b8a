// What a finding asserts, as data, so that a test can check it against the cells. In these types:
// - a cell is an index into `result.cells`
// - an amount is in the quantity's own units, so 0.01 is one percentage point of a chance
// - "clearly" means by more than sampling noise can explain
// - a track is the cells along one numeric axis, in rising order, with every other axis fixed
// - a cell is funded if the ritual's cost can be met there, so that somebody rolls

/**
 * The base weight of each kind of claim, which decides the few that are printed. A claim may add
 * to it for the size of its effect. That a quantity is always 0 is the least interesting.
 */
export const WEIGHTS = {
  variant: 12,
  peak: 9,
  flat: 8.5,
  dip: 8,
  ceiling: 7.5,
  idle: 6,
  cliff: 5,
  zero: 1,
};

interface BaseClaim {
  /** The measure or fact that it is about, and the axis, if there is one. */
  quantity: string;
  axis?: string;
  /** The cells that it is about. Each kind says which those are. */
  cells: number[];
  /** Whether it rests on exact figures alone. If not, it holds to within noise. */
  exact: boolean;
  /** How much it matters. Only the order means anything. */
  weight: number;
}

/** The quantity is constant. `cells` are all the funded ones, and each is within `margin` of `value`. */
export interface Flat extends BaseClaim {
  kind: "flat";
  value: number;
  margin: number;
}

/** The quantity is highest, or lowest, in the middle of a track. `cells` are that track. */
export interface Peak extends BaseClaim {
  kind: "peak";
  axis: string;
  /** 1 for a highest point, and −1 for a lowest. */
  sign: number;
  /** The extreme cell, and all the cells that do not clearly differ from it. */
  at: number;
  ties: number[];
}

/**
 * One step up the axis makes things worse, on a track that improves overall. `cells` are its two
 * ends.
 */
export interface Dip extends BaseClaim {
  kind: "dip";
  axis: string;
}

/** The ritual becomes affordable, or stops being so. `cells` are the two ends of that step. */
export interface Cliff extends BaseClaim {
  kind: "cliff";
  axis: string;
  /** Whether funding changes in the same way at this step of every track. */
  everywhere: boolean;
}

/**
 * The quantity improves and then levels off. `cells` are the plateau. No cell of the base rules is
 * clearly better than the first of them, and none that is as good comes earlier on the axis.
 */
export interface Ceiling extends BaseClaim {
  kind: "ceiling";
  axis: string;
  /** The best of the funded cells that are clearly worse, if there is one. */
  runnerUp?: number;
}

/**
 * The axis has no effect: no two funded cells of a track differ by more than `margin`. `cells` are
 * all those cells.
 */
export interface IdleClaim extends BaseClaim {
  kind: "idle";
  axis: string;
  margin: number;
}

/**
 * The largest clear rise, or fall, in a quantity: the figure of `cell` minus that of the base's
 * cell `against`.
 */
export interface Effect {
  quantity: string;
  cell: number;
  against: number;
  by: number;
}

/**
 * What a variant does. `cells` are its cells, each compared with the base's in every featured
 * quantity.
 */
export interface Variant extends BaseClaim {
  kind: "variant";
  name: string;
  effects: Effect[];
  /** The quantities with no clear change, and the most that noise could hide. */
  unchanged: { quantity: string; margin: number }[];
  /** How many cells become legal, illegal, funded and unfunded. */
  turned: Record<"legal" | "illegal" | "funded" | "unfunded", number>;
  /** In how many cells only it has an exploit, and in how many only the base does. */
  exploits: Record<"opened" | "closed", number>;
}

export type Claim = Flat | Peak | Dip | Cliff | Ceiling | IdleClaim | Variant;
