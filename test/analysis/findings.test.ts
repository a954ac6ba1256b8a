import { readFileSync } from "node:fs";
import { findingsOf, run, toText } from "ritual-odds";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { expectTrue, sheetOf } from "../support/claims.js";

const circle = { ring: 5, insight: 3, "helper-ring": 4, mastery: 6 };

const study = (name) => parse(readFileSync(`reports/${name}.yaml`, "utf8"));
const exactly = async (question) => findingsOf(await run({ ...question, engine: "exact" }));
const told = (findings, kind) =>
  findings.filter((finding) => finding.kind === kind).map(({ text }) => text);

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
      /^Success peaks with 4 participants, at 33\.\d%, and is down to 11\.\d% with 8 \(5% distraction\)/,
    );
    expect(first).toContain(
      "sooner as Distraction goes up: 6 participants with 1% distraction, 5 with 2% distraction and 4 with 5%",
    );
  });

  test("that Ring 1 helpers add risk and no dice", async () => {
    const texts = await found({
      system: "rokugan",
      set: { ...circle, "helper-ring": undefined, distraction: "2%" },
      sweep: { "helper-ring": "1..4", participants: "1..8" },
    });
    expect(texts).toContainEqual(
      expect.stringMatching(
        /from 1 to 8 participants.*\(Ring 1 helpers\).* falls .*Backlash rises.*while Dice rolled stays at 5/,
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
    expect(texts[0]).toMatch(
      /^Success reaches 98\.[12]% with a congregation of 25, .* at every value swept up to 80\.$/,
    );
    expect(texts).toContainEqual(expect.stringMatching(/^Warp .* 0\.46%/));
    expect(texts).toContainEqual(
      expect.stringMatching(/^The cost cannot be met with a congregation of 0, but can with 5/),
    );
  });
});

describe("a claim stays inside the sweep:", () => {
  test("the last tread of a staircase is no ceiling", async () => {
    const findings = await exactly({
      system: "ceremony",
      set: { qp: 0, dice: 6, skill: 8 },
      sweep: { congregation: "0..20" },
    });
    expect(told(findings, "ceiling")).toEqual([]);
  });

  test("a peak on an axis with gaps is the best of the values swept", async () => {
    const set = { ...circle, distraction: "2%" };
    const findings = await exactly({ system: "rokugan", set, sweep: { participants: [8, 2, 4] } });
    expect(told(findings, "peak")).toEqual([
      "Of the values swept, Success peaks with 4 participants, at 46.7%, and is down to 36.7% with 8.",
    ]);
  });

  test("an axis that decides funding makes no difference only when it is funded", async () => {
    const findings = await exactly({
      system: "ceremony",
      set: { qp: 3, congregation: 0 },
      sweep: { dice: "1..6", skill: "10..12" },
    });
    expect(told(findings, "idle")).toEqual([
      "Going from 1 to 3 Magic Dice makes no difference to Success in this sweep when it is funded.",
    ]);
    expect(told(findings, "cliff")).toEqual([
      "The cost can be met with 3 Magic Dice, where Success is 74.1%, but not with 4 (Skill 12).",
    ]);
  });
});

test("a risk that rises and then falls has a peak", async () => {
  const findings = await exactly({
    system: "pool",
    sweep: { dice: "1..12", difficulty: "8..10" },
    measures: ["botch"],
  });
  expect(findings[0].text).toMatch(
    /^Botch peaks with 6 dice, at 26\.9%, and is down to \S+ with 12 \(difficulty 10\)\./,
  );
  expect(findings.filter(({ only }) => only)).toEqual([]);
});

test("a smooth decay is no cliff", async () => {
  expect(told(await exactly(study("ceremony-6-a-year-of-warps")), "cliff")).toEqual([]);
});

test("steps at the end of a track are counted", async () => {
  expect(told(await exactly(study("demon-2-difficulty")), "dip")[0]).toContain("5 such steps");
  expect(told(await exactly(study("rokugan-4-helpers")), "idle")).toEqual([
    "Going from Ring 2 helpers to Ring 3 helpers, from 4 to 5 or from 6 to 7 makes no difference to Success in this sweep.",
  ]);
});

test("steps that change nothing are named only where exact values prove it", async () => {
  const question = { system: "rokugan", sweep: { "helper-ring": "1..6" } };
  const idle = async (options) => told(findingsOf(await run(question, options)), "idle");
  expect(await idle({ check: true })).toEqual([expect.stringContaining("or from 4 to 5 makes no")]);
  expect(await idle({})).toEqual([]);
});

test.each(["rokugan-1-circle", "ceremony-1-certainty"])(
  "the figures in the findings of %s are those of its table",
  async (name) => {
    const result = await run({ ...study(name), trials: 2000 }, { check: true });
    const [table] = toText(result).split("Findings:");
    const figures = findingsOf(result).flatMap(({ text }) => text.match(/\d+\.\d+%/g) ?? []);
    expect(figures.length).toBeGreaterThan(4);
    expect(table.match(/\d+\.\d+%/g)).toEqual(expect.arrayContaining(figures));
  },
);

test("nothing but flatness is found in noise, and not that from too few trials", async () => {
  const noise = {
    system: "demon",
    set: { modifier: 6 },
    sweep: { minutes: "10..19", "faith-potential": "0..5" },
  };
  for (let seed = 1; seed <= 40; seed++)
    expect(findingsOf(await run({ ...noise, trials: 2000, seed }))).toEqual([]);
  expect(findingsOf(await run({ ...noise, trials: 200_000 }))).toMatchObject([
    { kind: "flat", exact: false, text: expect.stringContaining("always within") },
    { kind: "flat", exact: false },
  ]);
});

describe("a variant's finding", () => {
  test("gives its gains and harms in every featured measure, however many variants there are", async () => {
    const willpowers = [5, 1, 3, 4, 6, 7, 8, 2];
    const findings = await exactly({
      system: "rokugan",
      set: { distraction: "2%" },
      sweep: { ring: "3..6", participants: "2..5" },
      variants: Object.fromEntries(willpowers.map((n) => [`w${n}`, { "helper-willpower": n }])),
    });
    const texts = told(findings, "variant");
    expect(texts).toHaveLength(8);
    expect(texts[0]).toMatch(
      /^"w5" lowers Backlash by up to 14\.8 points \(.*\)\. It makes no difference to Success\.$/,
    );
    expect(texts[1]).toMatch(/^"w1" raises Backlash by up to/);
    expect(texts[7]).toBe('"w2" makes no difference to Success or Backlash.');
  });

  test("says what became of the base's peak", async () => {
    const findings = await exactly({
      system: "rokugan",
      set: { ...circle, distraction: "2%" },
      sweep: { participants: "1..8" },
      variants: { x: { "break-tn": 4 }, y: { "break-tn": 0 }, z: { "helper-willpower": 3 } },
    });
    expect(told(findings, "variant").map((text) => text.split(". ").at(-1))).toEqual([
      "Success still peaks, but with 6 participants, at 53.9%.",
      "The peak is gone from this sweep: Success is highest with 8 participants, at 69.4%.",
      "Success still peaks with 5 participants, at 47.6%.",
    ]);
  });

  test("does not say that forbidding everything makes no difference", async () => {
    const variants = { deep: { level: 4 }, same: { "year-cost": 7 } };
    const findings = await exactly({ system: "ceremony", sweep: { skill: "8..10" }, variants });
    expect(told(findings, "variant")).toEqual([
      '"deep" makes 3 cells illegal.',
      '"same" makes no difference to Success, Warp or Wondrous.',
    ]);
  });

  test("does not count an unfunded cell as spared a risk", async () => {
    const findings = await exactly({
      system: "ceremony",
      set: { qp: 0 },
      sweep: { congregation: "2..4" },
      variants: { dear: { "qp-per-die": 2 } },
      measures: ["success", "warp"],
    });
    expect(told(findings, "variant")).toEqual([
      '"dear" lowers Success by up to 74.1 points (a congregation of 2). It leaves 2 more cells ' +
        "unfunded. It makes no difference to Warp where both are funded.",
    ]);
  });
});

test("the checker of claims refuses false ones", async () => {
  const result = await run({ ...study("rokugan-4-helpers"), engine: "exact" });
  const claim = (kind) => findingsOf(result).find((finding) => finding.kind === kind);
  const next = claim("peak").at + 1;
  for (const wrong of [
    { ...claim("peak"), at: next, ties: [next] },
    { ...claim("range"), highest: [next] },
    { ...claim("idle"), spans: [[2, 3]] },
    { ...claim("harm"), cells: claim("peak").cells },
  ])
    expect(() => expectTrue(sheetOf(result), wrong)).toThrow();
});

test("a choice is told by its main effect first, and a step that funds the ritual is not idle", async () => {
  const findings = await exactly({
    system: "ceremony-upkeep",
    set: { duration: "month" },
    sweep: { method: "anchored, tended", order: "0..30:5" },
  });
  expect(told(findings, "choice")[0]).toMatch(
    /^Changing Method from "anchored" to "tended" lowers Unbroken by up to 90.7 points/,
  );
  expect(told(findings, "idle").join()).not.toContain("5 to 10");
});

test("a variant that levels a peak is not said to have a highest point", async () => {
  const findings = await exactly({
    system: "pool",
    set: { difficulty: 10 },
    sweep: { dice: "1..8" },
    variants: { kind: { botch: "none" } },
  });
  expect(told(findings, "variant")[0]).toContain("Botch is the same with 1 to 8 dice, at 0%.");
});
