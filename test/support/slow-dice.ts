import { createHash } from "node:crypto";

/** The obvious way to roll, from SHAKE-256, sharing nothing with the kernels. */
export function slowDice(seed) {
  let bytes = Buffer.alloc(0);
  let [at, block] = [0, 0];
  const die = (sides) => {
    if (at === bytes.length) {
      bytes = createHash("shake256", { outputLength: 60_000 })
        .update(`${seed} ${block++}`)
        .digest();
      at = 0;
    }
    at += 6;
    return 1 + (bytes.readUIntLE(at - 6, 6) % sides);
  };
  const dice = (count, sides) => Array.from({ length: count }, () => die(sides));
  const exploding = () => {
    const face = die(10);
    return face === 10 ? 10 + exploding() : face;
  };
  const total = (values) => values.reduce((sum, value) => sum + value, 0);
  return {
    dice,
    sum: (count, sides) => total(dice(count, sides)),
    rollKeep: (roll, keep) =>
      total(
        Array.from({ length: roll }, exploding)
          .sort((a, b) => b - a)
          .slice(0, keep),
      ),
    pool(count, difficulty, tens) {
      const faces = dice(count, 10);
      const ones = faces.filter((face) => face === 1).length;
      let hits = 0;
      for (const face of faces) {
        if (face >= difficulty) hits++;
        if (face === 10 && tens === "double") hits++;
        if (face === 10 && tens === "again") faces.push(die(10));
      }
      return { hits, ones };
    },
  };
}
