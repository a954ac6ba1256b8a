import { counted } from "../../words.js";
import { type FaceTest, facesInWords, facesNotation, facesOf, isAmong } from "../faces.js";
import { additive, type Reading } from "./reading.js";

/** How many dice show such a face, or with no test how many dice there are. */
export function count(...tests: [test?: FaceTest]): Reading {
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
