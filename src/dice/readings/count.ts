import { RunError } from "../../errors.js";
import { counted } from "../../words.js";
import { type FaceTest, facesInWords, facesNotation, facesOf, isAmong } from "../faces.js";
import { additive, type Reading } from "./reading.js";

/** How many dice show such a face, or with no test how many dice there are. */
export function count(...tests: [test?: FaceTest]): Reading {
  if (tests.length > 1) throw new RunError('count() takes one test of the faces, such as ">=5"');
  const all = tests.length === 0;
  const faces = all ? { from: -Infinity, to: Infinity } : facesOf(tests[0] as FaceTest);
  return {
    key: all ? "count" : `count ${facesNotation(faces)}`,
    tell: (value) =>
      `${counted(value, "die", "dice")}${all ? "" : ` showing ${facesInWords(faces)}`}`,
    ...additive((face) => Number(isAmong(face, faces))),
    inBulk: { range: (dice) => [0, dice.to], read: (hands) => hands.addCount(faces) },
  };
}
