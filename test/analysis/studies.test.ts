import { readdirSync, readFileSync } from "node:fs";
import { run, toReport, toText } from "ritual-odds";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { addCards, filledAnswer } from "../../src/analysis/findings/study-answer.js";
import { draftFromObject } from "../../src/scenario/files/document.js";
import { buildScenario } from "../../src/scenario/scenario.js";
import { oneWorker } from "../support/workers.js";

const STUDIES = readdirSync("reports").flatMap((file) => /(.*)\.yaml$/.exec(file)?.[1] ?? []);

/** Gives a measure's or a fact's values, in the sweep's order, in the base's cells that have some settings. */
function readerOf({ cells }) {
  return (name, where = {}) => {
    const wanted = Object.entries({ variant: "base", ...where });
    const found = cells.filter(
      (cell) =>
        cell.status === "ok" &&
        !cell.unfunded &&
        wanted.every(([key, value]) => (cell[key] ?? cell.params[key]) === value),
    );
    return found.map(({ measures, facts }) => measures[name]?.value ?? facts[name]);
  };
}

const stepsOf = (values) => values.slice(1).map((value, i) => value - values[i]);
const topOf = (values) => values.indexOf(Math.max(...values));
const gaps = (left, right) => right.map((value, i) => left[i] - value);

function expectPositive(values) {
  expect(values.length).toBeGreaterThan(0);
  expect(Math.min(...values)).toBeGreaterThan(0);
}
const expectRising = (values) => expectPositive(stepsOf(values));
const expectFalling = (values) => expectRising(values.toReversed());

/** What each answer says in words, beyond the figures that are filled in. */
const CLAIMS = {
  "rokugan-1-circle"(of) {
    const sizes = ["0.5%", "1%", "2%", "5%"].map(
      (distraction) => topOf(of("success", { distraction, ring: 5 })) + 1,
    );
    expect(sizes).toEqual([8, 6, 5, 4]);
  },
  "rokugan-2-shared"(of) {
    const [success, backlash] = ["success", "backlash"].map((name) =>
      gaps(of(name, { case: "ritual" }), of(name, { case: "shared spell" })),
    );
    expect(success[0]).toBeLessThan(0);
    expectPositive([...success.slice(1), ...backlash.slice(1)]);
    expect(Math.max(...backlash)).toBeLessThan(0.05);
  },
  "rokugan-3-broken-helper"(of) {
    const calm = { variant: "if nobody had broken" };
    const loss = (where) => gaps(of("success", { ...calm, ...where }), of("success", where));
    expect(loss({ willpower: 2, participants: 9 })).toEqual([Math.max(...loss({}))]);
    expect(new Set(of("success", { ...calm, participants: 9 })).size).toBe(1);
  },
  "rokugan-4-helpers"(of) {
    for (const ring of [2, 3, 4, 5, 6, 7])
      expectRising(of("success", { "helper-ring": ring }).slice(0, 5));
    expectFalling(of("success", { "helper-ring": 7 }).slice(4));
    expectFalling(of("success", { "helper-ring": 1 }));
    expect(new Set(of("dice", { "helper-ring": 1 })).size).toBe(1);
  },
  "rokugan-5-spotting"(of) {
    const needed = (keep) => of("success", { keep }).findIndex((chance) => chance > 0.5) + 1;
    expect([1, 2, 3, 4, 5].map(needed)).toEqual([0, 8, 4, 4, 4]);
  },
  "rokugan-6-tuned"(of) {
    expectRising(of("success", { variant: "Break TN 2", "break-tn": 2 }));
    expect(topOf(of("success", { "break-tn": 5 })) + 1).toBe(5);
  },
  "rokugan-7-void"(of) {
    const best = of("success");
    const loss = (variant) => gaps(best, of("success", { variant }));
    // The sweep starts at Mastery 2, so its fifth cell is Mastery 6.
    for (const lost of [...loss("spending").slice(0, 4), ...loss("keeping").slice(4)])
      expect(lost).toBeCloseTo(0, 9);
    expectPositive([...loss("keeping").slice(0, 4), ...loss("spending").slice(4)]);
  },
  "demon-1-sources"(of) {
    const lead = (source, where) =>
      gaps(of("success", { source: "memory", ...where }), of("success", { source, ...where }));
    expectPositive([...lead("magical"), ...lead("plain")]);
    expectFalling(lead("magical", { rank: 5 }));
    expectPositive(gaps(lead("plain", { faith: 1 }), lead("plain", { faith: 10 })));
  },
  "demon-2-difficulty"(of) {
    expect(of("success", { case: "difficulty 6" }).at(-1)).toBeGreaterThan(0.9);
    expect(Math.max(...of("success", { case: "difficulty 10" }))).toBeLessThan(0.5);
    expectRising(of("botch", { case: "difficulty 10" }).slice(0, 5));
  },
  "demon-3-cost"(of) {
    expect(new Set(of("success")).size).toBe(1);
    expect(of("cost", { lores: 5 })).toEqual([4, 3, 2, 1, 1, 1]);
  },
  "demon-4-learning"(of, { cases }) {
    const sure = cases.filter(({ name }) => of("learned", { case: name }).every((p) => p === 1));
    expect(sure.map(({ name }) => name)).toEqual(["plain record", "magical record"]);
    const days = (name) => {
      const where = { case: name, rank: 5 };
      return of("days", where)[0] - of("days-saved", where)[0];
    };
    expectRising(["gifted teacher", "magical record", "plain record"].map(days));
  },
  "ceremony-1-certainty"(of) {
    expect(of("success", { magery: 4, qp: 45 })[0]).toBeCloseTo(Math.max(...of("success")), 12);
    expect(Math.max(...of("success"))).toBeCloseTo(212 / 216, 12);
    expect(Math.max(...of("success", { magery: 1 }))).toBeCloseTo(0.5, 12);
  },
  "ceremony-2-retries"(of) {
    expect(Math.min(...of("success"))).toBeGreaterThan(0.8);
    const [poor, rich] = [
      of("warp", { magery: 1, qp: 5 })[0],
      of("warp", { magery: 4, qp: 45 })[0],
    ];
    expect(rich).toBeCloseTo(of("warp").at(-1), 12);
    expect(Math.round(poor / rich)).toBe(3);
  },
  "ceremony-3-days"(of) {
    const [feast] = of("success", { case: "great feast", congregation: 26 });
    const ordinary = (congregation) => of("success", { case: "ordinary day", congregation })[0];
    expect(ordinary(56)).toBeCloseTo(feast, 12);
    expect(ordinary(54)).toBeLessThan(feast - 0.01);
  },
  "ceremony-4-ladder"(of) {
    const lacking = (duration) =>
      -of("success", { magery: 4, duration }).reduce((sum, chance) => sum + chance);
    expectRising(["instant", "sunrise", "month", "year"].map(lacking));
    const legal = (duration) => of("success", { magery: 2, duration }).length > 0;
    expect(["sunrise", "month", "year"].map(legal)).toEqual([true, false, false]);
  },
  "ceremony-5-anchor-or-tend"(of) {
    const both = (name, attendance) =>
      ["anchored", "tended"].map((method) => of(name, { method, attendance, order: 45 })[0]);
    for (const attendance of ["75%", "100%"]) {
      const [anchored, tended] = both("qp-spent", attendance);
      expect(anchored).toBeLessThan(tended / 10);
      expect(Math.min(...both("covered", attendance))).toBeGreaterThan(360);
    }
    const [anchored, tended] = both("covered", "50%");
    expect(anchored).toBeLessThan(tended / 4);
    // No cell is funded on paper and yet never holds its rite.
    expectPositive(of("rites"));
  },
  "ceremony-6-a-year-of-warps"(of) {
    expect(Math.min(...of("unbroken", { case: "one roll" }))).toBeGreaterThan(0.9);
    expect(of("unbroken", { case: "a roll each dawn", days: 30 })[0]).toBeLessThan(0.25);
  },
  "ceremony-7-fine-grain"(of) {
    for (let skill = 6; skill <= 16; skill++) {
      const reached = of("success", { skill }).findIndex((chance) => chance > 0.98);
      expect(8 + reached).toBe(8 + 5 * (16 - skill));
    }
    expect(of("success", { congregation: 7 })).toEqual([]);
    expect(Math.max(...of("success", { skill: 5 }))).toBeLessThan(0.98);
  },
  "ceremony-8-withering"(of) {
    // The sweep goes in steps of 5, so its fourth cell is a stake of 20.
    expect(of("withering").findIndex((mean) => mean > 0)).toBe(3);
    // At this skill 56 rolls in 216 succeed with no bonus, and 135 with the most that can be bought.
    const [bare, full, gutterBare, gutterFull] = [56, 135, 156, 77].map((rolls) => rolls / 216);
    const [cheapThenDear] = of("success", { stake: 50 });
    expect(cheapThenDear).toBeCloseTo(full + gutterFull * (bare + gutterBare * full), 9);
  },
};

async function studied(name) {
  const study = parse(readFileSync(`reports/${name}.yaml`, "utf8"));
  // Only a study that cannot be computed sets its trials.
  return run({ ...study, ...(study.trials ? { trials: 500 } : { engine: "exact" }) }, oneWorker);
}

test.each(STUDIES)("the answer of %s is true, and has its table's figures", async (name) => {
  const result = await studied(name);
  CLAIMS[name](readerOf(result), result);
  const written = readFileSync(`reports/answers/${name}.txt`, "utf8");
  const answer = filledAnswer(written, result);
  expect(answer).not.toMatch(/[{}\n]/);
  expect(answer.split(" ").length).toBeLessThanOrEqual(50);
  const printed = toText(result).split("Findings:")[0].split(/\s+/);
  for (const place of written.match(/\{(?!card\s).*?\}/gs))
    expect(printed).toContain(filledAnswer(place, result).replace("about ", "≈"));
});

test("an answer takes the place of the findings, and a figure must be that of one cell", async () => {
  const result = await studied("rokugan-6-tuned");
  const text = "{success at participants=5}, or {success at variant=Break TN 2, participants=8}.";
  const answer = filledAnswer(text, result);
  expect(answer).toBe("47.6%, or 69.3%.");
  const page = await toReport(result, { answer });
  expect(page).toMatch(/<\/h1><p[^>]*>47\.6%, or 69\.3%\.</);
  expect(page).not.toContain("<h2>Findings");
  for (const wrong of [
    "{success at ring=5}",
    "{success at participants=9}",
    "{luck at participants=5}",
  ])
    expect(() => filledAnswer(wrong, result)).toThrow("does not name one figure");
});

test("a study shows the card of each cell that its answer names, as that question alone would", async () => {
  const rules =
    "given sides = 4 in 2..9\ngiven least = 2\ndie = d(sides)\nchoose high\nif high = (die >= least): end won\nend lost";
  const study = { rules, sweep: { sides: "6, 4" }, variants: { hard: { least: 4 } } };
  const result = await run(study, oneWorker);
  const scenario = buildScenario(draftFromObject(study), []);
  const text = "Look first. {card at sides=4} {card at variant=hard,\nsides=6}";
  await addCards(text, scenario, result, oneWorker);
  expect(filledAnswer(text, result)).toBe("Look first.");
  const alone = async (set) => (await run({ rules, set }, oneWorker)).cells[0].play.advice;
  expect(result.cells.map(({ play }) => play.advice)).toEqual([
    undefined,
    await alone({ sides: 4 }),
    await alone({ sides: 6, least: 4 }),
    undefined,
  ]);
  expect((await toReport(result)).match(/How to play \(.*?\)/g)).toEqual([
    "How to play (Base rules, Sides 4)",
    "How to play (hard, Sides 6)",
  ]);
  await expect(addCards("{card at sides=5}", scenario, result)).rejects.toThrow("one cell");
});
