// A result's cells are one flat list, in row-major order over the variants, the cases and each
// axis. This file gives that list the shape of a grid, and names places in it.

import { BASE, type Result } from "../../result.js";
import { worded } from "../../systems/written.js";

/** One way in which a result's cells differ: an axis, the cases or the variants. */
export interface Dimension {
  /** An axis's parameter, or "case" or "variant". */
  name: string;
  label: string;
  /** Its values in the game's words. */
  labels: string[];
  /** Its values, if they are all numbers. A chance is in per cent. */
  numbers?: number[];
  /** How far apart in `result.cells` two cells are that differ by one step along it. */
  stride: number;
}

/** The cells that are left when some dimensions are each fixed at one value. */
export interface Slice {
  /** The index of its first cell. */
  offset: number;
  /** The index of the value at which each of those dimensions is fixed. */
  at: { dimension: Dimension; index: number }[];
}

/** A result's dimensions, from the one that varies slowest to the fastest. */
export function dimensionsOf({ variants, cases, axes, glossary }: Result): Dimension[] {
  const dimensions: Omit<Dimension, "stride">[] = axes.map(({ name, values }) => {
    const term = glossary.parameters[name];
    const numbers = values.map((value) => Number(String(value).replace(/%$/, "")));
    const numeric = term.kind !== "roster" && !term.choices && numbers.every(Number.isFinite);
    const labels = values.map((value) => worded(term, value));
    return { name, label: term.label, labels, numbers: numeric ? numbers : undefined };
  });
  const named = (layers: Result["cases"]): string[] => layers.map(({ name }) => name);
  if (cases.length > 0) dimensions.unshift({ name: "case", label: "Case", labels: named(cases) });
  if (variants.length > 0) {
    dimensions.unshift({ name: "variant", label: "Rules", labels: [BASE, ...named(variants)] });
  }
  return dimensions.map((dimension, index) => ({
    ...dimension,
    stride: dimensions.slice(index + 1).reduce((cells, { labels }) => cells * labels.length, 1),
  }));
}

/** The indices of a dimension's values: in rising order if they are numbers, and otherwise as given. */
export function orderOf({ labels, numbers }: Dimension): number[] {
  return [...labels.keys()].sort((a, b) => (numbers ? numbers[a] - numbers[b] : 0));
}

export function isAxis({ name }: Dimension): boolean {
  return name !== "case" && name !== "variant";
}

/** The two dimensions to draw as a surface, in their original order: the longest, numeric ones first. */
export function planeOf(dimensions: Dimension[]): Dimension[] {
  const merit = ({ labels, numbers }: Dimension): number => labels.length + (numbers ? 0.5 : 0);
  const best = [...dimensions]
    .reverse()
    .sort((a, b) => merit(b) - merit(a))
    .slice(0, 2);
  return dimensions.filter((dimension) => best.includes(dimension));
}

/** Every combination of the dimensions' values, the last varying fastest. */
export function slicesOf(dimensions: Dimension[]): Slice[] {
  return dimensions.reduce<Slice[]>(
    (slices, dimension) =>
      slices.flatMap(({ offset, at }) =>
        dimension.labels.map((_, index) => ({
          offset: offset + index * dimension.stride,
          at: [...at, { dimension, index }],
        })),
      ),
    [{ offset: 0, at: [] }],
  );
}

/** The index of a cell's value along a dimension. */
export function indexAlong({ stride, labels }: Dimension, cell: number): number {
  return Math.floor(cell / stride) % labels.length;
}

/** "Ring 4", "Day: great feast", or a case's own name. */
export function placeName(dimension: Dimension, index: number): string {
  const value = dimension.labels[index];
  if (dimension.name === "variant" && value === BASE) return "Base rules";
  if (!isAxis(dimension)) return value;
  return `${dimension.label}${dimension.numbers ? "" : ":"} ${value}`;
}

export function sliceName({ at }: Pick<Slice, "at">): string {
  return at.map(({ dimension, index }) => placeName(dimension, index)).join(", ");
}

export function cellName(dimensions: Dimension[], cell: number): string {
  return sliceName({
    at: dimensions.map((dimension) => ({ dimension, index: indexAlong(dimension, cell) })),
  });
}
