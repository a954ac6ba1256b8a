// Records each value that a table or chart prints. A book's JSON keeps these records, and `diff`
// compares those of two printings to list the errata.

import { type Dimension, indexAlong, isAxis, placeName } from "../../analysis/figures/grid.js";
import type { Result } from "../../result.js";
import type { printed } from "../../shapes/printing.js";
import type { TypeOf } from "../../shapes/values.js";
import { phrased } from "../../systems/written.js";

/**
 * One printed value: an `id` that stays the same from one printing to the next, its `place` in
 * words, and its `text`.
 */
export type PrintedValue = TypeOf<typeof printed>;

/**
 * Records the `text` that is printed for the measure `name` in one cell. `words` is the measure's
 * label, or "" if no other measure is printed with it.
 */
type Recorder = (cell: number, name: string, words: string, text: string) => PrintedValue;

/** `dimensions` are the result's, with any labels of the book. */
export function recorderFor(result: Result, dimensions: Dimension[]): Recorder {
  const axes = result.axes.map(({ name }) => name).sort();
  const placeOn = (dimension: Dimension, cell: number): string => {
    const index = indexAlong(dimension, cell);
    const axis = isAxis(dimension) && result.axes.find(({ name }) => name === dimension.name);
    return axis
      ? phrased(result.glossary.parameters[axis.name], axis.values[index])
      : placeName(dimension, index);
  };
  // A value such as "auto" is stored as the number that it came to, so two cells can have the same
  // values. The later ones get a counter in their ids.
  const seen = new Map<string, number>();
  return (cell, name, words, text) => {
    // The id is made from the cell's stored names and values, which a book's labels do not change.
    const { variant, case: named = "", params } = result.cells[cell];
    const places = dimensions.map((dimension) => placeOn(dimension, cell));
    const id = [variant, named, ...axes.map((axis) => `${axis}=${params[axis]}`), name].join("|");
    const earlier = seen.get(id) ?? 0;
    seen.set(id, earlier + 1);
    return {
      id: earlier > 0 ? `${id}|${earlier}` : id,
      place: [...places, words].filter(Boolean).join(", "),
      text,
    };
  };
}
