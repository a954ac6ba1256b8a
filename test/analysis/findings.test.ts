import { findingsOf, run } from "ritual-odds";
import { describe, expect, test } from "vitest";

const circle = { ring: 5, insight: 3, "helper-ring": 4, mastery: 6 };

describe.each(["exact", "simulate"])("with the engine %s, findings discover", (engine) => {
  const found = async (question) =>
    findingsOf(await run({ ...question, engine })).map(({ text }) => text);

  test("that a circle has a best size, which shrinks as distraction grows", async () => {
    const [first] = await found({
      system: "rokugan",
      set: circle,
      sweep: { distraction: "1%, 2%, 5%", participants: "1..9" },
    });
    expect(first).toMatch(
      /^Success is best at Participants 4, .* More makes it worse: 11\.\d% at Participants 8/,
    );
    expect(first).toContain("shrinks as Distraction rises: 6 at 1%, 5 at 2% and 4 at 5%");
  });

  test("that Ring 1 helpers add risk and no dice", async () => {
    const texts = await found({
      system: "rokugan",
      set: { ...circle, "helper-ring": undefined, distraction: "2%" },
      sweep: { "helper-ring": "1..4", participants: "1..8" },
    });
    expect(texts).toContainEqual(
      expect.stringMatching(
        /only does harm \(Helpers' Ring 1\).*Backlash rises.*while Dice rolled stays at 5/,
      ),
    );
  });

  test("that an extra die can hurt a pool", async () => {
    const [first] = await found({
      system: "demon",
      set: { source: "plain", modifier: -1 },
      sweep: { faith: "1..8" },
    });
    expect(first).toMatch(
      /^More can hurt: from Faith 1 to 2, Success falls from (89|90)\.\d% to 8[01]\.\d%/,
    );
  });

  test("that Ceremony's success stops at 98.1%, its warp is flat, and funding is a cliff", async () => {
    const texts = await found({
      system: "ceremony",
      set: { qp: 0, dice: 5 },
      sweep: { congregation: "0..80:5" },
    });
    expect(texts[0]).toMatch(/^Success stops at 98\.1%: past Congregation 25, more buys nothing/);
    expect(texts).toContainEqual(expect.stringMatching(/^Warp is flat: 0\.46%/));
    expect(texts).toContainEqual(
      expect.stringMatching(/^A cliff: from Congregation 0 to 5, .* as the cost is first met/),
    );
  });
});

test("steps that change nothing are named, where exact values prove it", async () => {
  const question = { system: "rokugan", sweep: { "helper-ring": "1..6" } };
  const idle = async (options) =>
    findingsOf(await run(question, options)).filter(({ kind }) => kind === "idle");
  expect(await idle({ check: true })).toMatchObject([
    { text: "Some steps of Helpers' Ring do nothing for Success: 2 to 3 and 4 to 5." },
  ]);
  expect(await idle({})).toEqual([]);
});

test("nothing but flatness is found in noise", async () => {
  for (let seed = 1; seed <= 40; seed++) {
    const sweep = { minutes: "10..19", "faith-potential": "0..5" };
    const result = await run({ system: "demon", set: { modifier: 6 }, sweep, trials: 2000, seed });
    expect(findingsOf(result).map(({ kind }) => kind)).toEqual(["flat", "flat"]);
  }
});

test("a variant that forbids everything is not said to make no difference", async () => {
  const variants = { deep: { level: 4 }, same: { "year-cost": 7 } };
  const result = await run({
    system: "ceremony",
    sweep: { skill: "8..10" },
    variants,
    engine: "exact",
  });
  const found = findingsOf(result).filter(({ kind }) => kind === "variant");
  expect(found.map(({ text }) => text)).toEqual([
    '"deep" makes 3 cells illegal.',
    '"same" makes no difference to Success.',
  ]);
});
