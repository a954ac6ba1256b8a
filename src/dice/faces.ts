// A range of faces, such as "9 or more", which says which dice are rerolled, explode or count.
import { RunError } from "../errors.js";

/** Some of a die's faces: those from `from` to `to`. Either end may be infinite. */
export interface Faces {
  from: number;
  to: number;
}

/** How a plug-in names faces: 1, ">=9", "<=2", ">7" or "<3". */
export type FaceTest = number | `${">=" | "<=" | ">" | "<"}${number}`;

export function facesOf(test: FaceTest): Faces {
  const [, sign, digits] = /^(>=|<=|>|<|) ?(-?\d+)$/.exec(String(test)) ?? [];
  if (digits === undefined) {
    throw new RunError(`faces are named as in 1, ">=9" or "<=2", not ${JSON.stringify(test)}`);
  }
  const face = Number(digits) + (sign === ">" ? 1 : sign === "<" ? -1 : 0);
  return { from: sign[0] === "<" ? -Infinity : face, to: sign[0] === ">" ? Infinity : face };
}

export function isAmong(face: number, faces: Faces | undefined): boolean {
  return faces !== undefined && face >= faces.from && face <= faces.to;
}

/** "1", ">=9" or "<=2". */
export function facesNotation({ from, to }: Faces): string {
  return from === to ? `${from}` : to === Infinity ? `>=${from}` : `<=${to}`;
}

/** "1", "9 or more" or "2 or less". */
export function facesInWords({ from, to }: Faces): string {
  return from === to ? `${from}` : to === Infinity ? `${from} or more` : `${to} or less`;
}
