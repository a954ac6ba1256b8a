// Readings of dice that are picked out of several rolls, as when one roll's dice cancel another's.
import { isAmong } from "../faces.js";
import { windowOf } from "../roll.js";
import type { Reading, Selection } from "./reading.js";

/** The faces of one hand, less one for each equal face of another. Both are in order from the highest. */
export function facesWithout(faces: readonly number[], others: readonly number[]): number[] {
  let next = 0;
  return faces.filter((face) => {
    while (others[next] > face) next++;
    if (others[next] !== face) return true;
    next++;
    return false;
  });
}

/** The faces that a selection picks, from the highest. `part` gives those of each roll. */
export function selectedFaces(
  selection: Selection,
  part: (index: number) => number[],
): readonly number[] {
  if ("part" in selection) return part(selection.part);
  if ("faces" in selection) return selection.faces;
  if ("all" in selection)
    return selection.all.flatMap((each) => selectedFaces(each, part)).sort((a, b) => b - a);
  const faces = selectedFaces(selection.of, part);
  if ("without" in selection) return facesWithout(faces, selectedFaces(selection.without, part));
  if ("only" in selection)
    return faces.filter((face) => isAmong(face, selection.only) !== selection.outside);
  const [skip, take] = windowOf(selection.keep, faces.length);
  return faces.slice(skip, skip + take);
}

/** Applies a reading to only the selected dice. */
export function selected(selection: Selection, { key, tell, fold }: Reading): Reading {
  const whole = { key: `${key} of ${JSON.stringify(selection)}`, tell, fold, selection };
  if (key !== "sum" || !("keep" in selection)) return whole;
  // The single lowest die is a special case. Faces come highest first, so it is simply the last
  // face seen, and its exact odds need far fewer states than a keep from the low end does.
  const { end, dice, drop } = selection.keep;
  if (end === "highest" || drop || dice !== 1) return whole;
  return { ...whole, selection: selection.of, fold: (_soFar, face) => face };
}
