import fc from "fast-check";
import { parseHTML } from "linkedom";
import {
  InputError,
  run,
  sensitivity,
  solve,
  toCsv,
  toPdf,
  toReport,
  toTable,
  toText,
  tune,
} from "ritual-odds";
import { describe, expect, test } from "vitest";
import { textWidth, wrapText } from "../../src/render/text-width.js";

async function pageOf(question, options = {}) {
  const { document } = parseHTML(await toReport(await run(question, { check: true }), options));
  const all = (selector) => [...document.querySelectorAll(selector)];
  return { all, texts: (selector) => all(selector).map((each) => each.textContent) };
}

const SKILLS = { system: "3d6", sweep: { skill: "8..11", "flaw-on": [16, 17] }, measures: "warp" };

describe("a report says what its figures are", () => {
  test.each([
    [{ engine: "exact" }, /^The odds are exact\.$/, "This is flat: 0.46% throughout.", false],
    [{ trials: 500 }, /exact\. A simulation stands/, "This is flat: 0.46% throughout.", true],
    [
      { engine: "simulate" },
      /are simulated with/,
      /^The simulation shows no difference: about 0\.4\d% .*±0\.0\d+ points/,
      true,
    ],
    [
      { engine: "simulate", trials: 500 },
      /are simulated with 500/,
      /^There are too few trials/,
      true,
    ],
  ])("and claims no more than they show: %j", async (settings, kind, flat, margins) => {
    const { texts } = await pageOf({ ...SKILLS, ...settings });
    expect(texts("header .method")[0]).toMatch(kind);
    expect(texts(".flat")[0]).toMatch(flat);
    expect(texts("main")[0].includes("Each ±")).toBe(margins);
  });

  test("exact cells that are equal look equal, whatever the dice did", async () => {
    const { all, texts } = await pageOf({ ...SKILLS, measures: "success", trials: 500 });
    const chart = ".figures .card:first-child svg";
    expect(texts(`${chart} text`).filter((text) => text.includes("."))).toEqual(
      ["25.9", "37.5", "50.0", "62.5"].flatMap((text) => [text, text]),
    );
    expect(new Set(all(`${chart} [data-cell]`).map((cell) => cell.getAttribute("fill"))).size).toBe(
      4,
    );
    expect(texts("#cells tbody td")[1]).toMatch(/^25\.93% simulated \d+% ± \d/);
  });

  test("where only some are exact, the others are marked", async () => {
    const { texts } = await pageOf({
      // With three d100 there are too many states for the quick check.
      rules: `given sides = 4
given odds = 2
a = d(sides)
b = d(sides)
c = d(sides)
repeat 3:
  a += d6
if a * b > c * odds: end won
end lost`,
      sweep: { sides: [4, 100], odds: [20, 50] },
      trials: 2000,
    });
    expect(texts("header .method")[0]).toMatch(
      /exact in 2 cells\. In the other 2 they are simulated/,
    );
    expect(texts(".figures .card:first-child text[font-style=italic]")).toHaveLength(2);
  });

  test("an exact change of nothing is not called too small to tell", async () => {
    const { texts } = await pageOf({
      ...SKILLS,
      measures: "success",
      variants: { same: { "warp-on": 19 } },
      trials: 500,
    });
    expect(texts(".figures .card:first-child .chip")).toEqual(["no change"]);
  });
});

test("a bound is never given a margin as well", async () => {
  const { texts } = await pageOf({
    system: "roll-keep",
    sweep: { tn: "50..70" },
    engine: "simulate",
    trials: 20_000,
  });
  const bounds = texts("#cells td").filter((text) => /^[<>]/.test(text));
  expect(bounds.length).toBeGreaterThan(4);
  expect(bounds.filter((text) => text.includes("±"))).toEqual([]);
});

test("remarks are shown, and say where they hold", async () => {
  const remarks = async (sweep) =>
    (await pageOf({ system: "rokugan", set: { "actions-left": 5 }, sweep, trials: 10 })).texts(
      ".remark",
    );
  const remark = "The whole casting takes 4 actions, so only 4 of those left can count.";
  expect(await remarks({})).toEqual([remark]);
  expect(await remarks({ ring: "3..4" })).toEqual([remark]);
  expect(await remarks({ mastery: "4..5" })).toEqual([`Mastery Level 4: ${remark}`]);
});

test.each([
  { day: "ordinary,lesser,great", congregation: "0..40:2" },
  { day: "ordinary,great", congregation: "0..300" },
  { magery: "3..4", congregation: "0..300" },
  { skill: "20..30", congregation: "40..80" },
])("a surface over %j has values or contours", async (sweep) => {
  const { all } = await pageOf({ system: "ceremony", sweep, measures: "success", engine: "exact" });
  const charts = all(".figures .card:first-child svg.plot");
  expect(charts.length).toBeGreaterThan(0);
  for (const chart of charts) expect(chart.textContent).toMatch(/\d\d\.\d|\d%/);
});

test("on a curve of changes a gain is blue and a loss is red, whichever variant it is", async () => {
  const { all } = await pageOf({
    system: "pool",
    sweep: { dice: "1..3" },
    variants: { easier: { difficulty: 4 }, harder: { difficulty: 8 } },
    measures: "success",
    engine: "exact",
  });
  const [chart] = all("svg[aria-label^='Change']");
  const hueOf = (colour) =>
    Math.sign(Number.parseInt(colour.slice(5), 16) - Number.parseInt(colour.slice(1, 3), 16));
  const hues = (selector, paint) =>
    [...chart.querySelectorAll(selector)].map((each) => hueOf(each.getAttribute(paint)));
  expect(hues("circle[data-cell]", "fill")).toEqual([1, 1, 1, -1, -1, -1]);
  expect(hues("g[stroke-dasharray]", "stroke")).toEqual([0, 0]);
});

test("tune names each choice and each set of rules that it draws", async () => {
  const question = { system: "pool", set: { dice: 1 }, sweep: { tens: "plain,again,double" } };
  const result = await tune(question, { vary: ["difficulty=5..6"], targets: ["success>=60%"] });
  const { document } = parseHTML(await toReport(result));
  const panels = [...document.querySelectorAll(".figures .card:first-child figure")];
  expect(new Set(panels.map((panel) => panel.querySelector("figcaption").textContent)).size).toBe(
    3,
  );
  for (const { textContent } of panels)
    expect(textContent).toMatch(/As written.*1\. Difficulty 6 → 5/);
  expect(document.querySelector("h2").textContent).toBe(
    "Change Difficulty from 6 to 5: that meets the target.",
  );
});

test("a large report draws only its featured measures, and names the rest", async () => {
  const result = await run({
    system: "pool",
    sweep: { dice: "1..50", difficulty: "2..10", needed: "1..9" },
    engine: "exact",
  });
  const page = await toReport(result);
  expect(page).toMatch(/drawn only if --measure names them: failure/);
  expect(page.length / result.cells.length).toBeLessThan(1000);
});

describe("the way to make a report again", () => {
  const way = async (question, options) =>
    (await pageOf({ system: "pool", engine: "exact", ...question }, options))
      .texts("pre")
      .join("\n");

  test("is quoted for PowerShell and cmd too", async () => {
    expect(await way({ measures: "success,botch" }, { plugins: ["rules\\my dice.ts"] })).toContain(
      '--plugin "rules\\my dice.ts" pool --measure "success,botch"',
    );
  });

  test.each([{ description: "Kept" }, { title: 'The "$5" rite' }])(
    "is a file for %j",
    async (words) => {
      const text = await way(words);
      expect(
        await run(text.replace("ritual-odds run study.yaml --out report.html", "")),
      ).toMatchObject(words);
    },
  );
});

test("wrapped text loses nothing, and fits its room", () => {
  const text = fc.string({ unit: fc.constantFrom(..."aiW 語é,🎲"), maxLength: 80 });
  const property = fc.property(text, fc.integer({ min: 20, max: 200 }), (typed, room) => {
    const lines = wrapText(typed, room);
    expect(lines.join("").replaceAll(" ", "")).toBe(typed.replaceAll(" ", ""));
    for (const line of lines) expect(textWidth(line)).toBeLessThanOrEqual(room);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ["an unknown format", (result) => toTable(result, "md"), /not a table format/],
  [
    "a string for measures",
    (result) => toTable(result, "text", { measures: "botch" }),
    /must be a list/,
  ],
  ["too many decimals", (result) => toPdf(result, { decimals: 200 }), /from 0 to 8/],
  ["no question", () => run(null), /a question is/],
  ["no system", () => run({ system: null }), /not a system/],
  ["no workers", () => run({ system: "pool" }, { workers: 0 }), /workers: /],
  ["no goal", () => solve({ system: "pool" }), /a goal names/],
  [
    "a string for targets",
    () => solve({ system: "pool" }, { for: "dice", targets: "success>=9%" }),
    /must be a list/,
  ],
  ["a promise", (result) => toText(Promise.resolve(result)), /await it/],
  ["JSON that was not parsed", (result) => toCsv(JSON.stringify(result)), /not a result/],
  ["no result", () => toReport(), /not a result/],
])("the library meets %s with an input error", async (_name, call, message) => {
  const error = await run({ system: "pool", engine: "exact" })
    .then(call)
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("a single question that is too large for the quick check points to the exact engine", async () => {
  const rules =
    "a = d100\nb = d100\nc = d100\nrepeat 3:\n  a += d6\nif a * b > c * 50: end won\nend lost";
  const notesOf = async (more) =>
    (await run({ rules, trials: 100, ...more }, { check: true })).notes;
  expect(await notesOf({})).toEqual([expect.stringContaining("--engine exact")]);
  expect(await notesOf({ engine: "simulate" })).toEqual([]);
  expect(await notesOf({ rules: "if d6 > 2: end won\nend lost" })).toEqual([]);
});

test("the table of cells gives once a remark that holds in all of them", async () => {
  const result = await run({
    system: "rokugan",
    set: { "actions-left": 9 },
    sweep: { ring: "3..5" },
  });
  const { document } = parseHTML(await toReport(result));
  const table = [...document.querySelectorAll("table")].at(-1);
  expect(table.textContent).not.toContain("The whole casting takes");
  expect(table.closest("details").textContent.match(/The whole casting takes/g)).toHaveLength(1);
});

test("an unfunded ritual says so in its sensitivity, and claims no trials", async () => {
  const short = { system: "demon", set: { "temporary-faith": 1, "extra-cost": 3 } };
  expect(toText(await sensitivity(short))).toContain(
    "Unfunded, so nobody rolls: 1 Faith is offered",
  );
  expect(toText(await run(short))).toMatch(/Nothing was rolled\.\s*$/);
});

test("a name that is like no parameter gets no false lead", async () => {
  await expect(run({ system: "ceremony", set: { givers: 3 } })).rejects.toThrow(/of ceremony\.?$/);
});
