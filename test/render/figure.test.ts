import fc from "fast-check";
import { DOMParser } from "linkedom";
import {
  builtInSystems,
  run,
  sensitivity,
  solve,
  toFigure,
  toFigurePdf,
  toTable,
} from "ritual-odds";
import { describe, expect, test } from "vitest";
import { timesOf } from "../../src/analysis/transforms/times.js";
import { inkOn, luminanceOf } from "../../src/render/charts/colour.js";
import { valuePaint } from "../../src/render/charts/paint.js";
import { LEGEND_LENGTH } from "../../src/render/charts/panels.js";
import { textWidth } from "../../src/render/text-width.js";
import { pagesOf, textOf } from "../support/pdf.js";

const exactly = (question) => run({ ...question, engine: "exact" });
const CIRCLE = { system: "rokugan", set: { ring: 4, insight: 3, distraction: "2%" } };
const GENTLER = { gentler: { "break-tn": 3 } };
const surface = await exactly({ ...CIRCLE, sweep: { mastery: "4..6", participants: "1..8" } });
const curves = await exactly({ ...CIRCLE, sweep: { participants: "1..7" }, variants: GENTLER });
const single = await exactly({ ...CIRCLE, distribution: true });
const textsOf = (svg) =>
  [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map(
    (text) => text.textContent,
  );

describe("a figure", async () => {
  const charts = [
    ["values", surface, "the rules forbid it"],
    ["values", curves, "gentler"],
    ["changes", curves, "percentage points"],
    ["outcomes", single, "Interrupted"],
    ["exactly", single, "Wounds"],
    ["at-least", single, "at least"],
    ["sensitivity", await sensitivity({ system: "pool", engine: "exact" }), "Dice: 6 → 7"],
  ];

  test.each(charts)(
    "of %s is as wide as asked, with all its text on it at 7 pt or more",
    async (chart, result, words) => {
      for (const [width, points] of [
        ["50mm", 141.73],
        ["7in", 504],
      ]) {
        const pages = await pagesOf(
          await toFigurePdf(result, { chart, width, caption: "Shūgenja" }),
        );
        expect(pages).toHaveLength(1);
        const [{ size, items }] = pages;
        expect(size[0]).toBeCloseTo(points, 1);
        for (const { str, transform, width: length } of items.filter(({ str }) => str.trim())) {
          const [, , , height, x, y] = transform;
          expect(Math.abs(height), str).toBeGreaterThanOrEqual(7);
          expect(x >= -0.1 && x + length <= size[0] + 0.1 && y > 0 && y < size[1], str).toBe(true);
        }
        for (const part of ["Shūgenja", words])
          expect(textOf(pages[0]).replaceAll(" ", "")).toContain(part.replaceAll(" ", ""));
      }
    },
  );

  test.each(charts)("of %s in grey has no colour", async (chart, result) => {
    const svg = await toFigure(result, { chart, grey: true });
    const paints = [...svg.matchAll(/ (?:fill|stroke|stop-color)="([^"]*)"/g)].map(
      ([, paint]) => paint,
    );
    expect(paints.filter((paint) => !/^(none|url\(.*\)|#(..)\2\2)$/.test(paint))).toEqual([]);
  });

  test("prints the figures that a table does", async () => {
    const cells = (await toTable(surface, "text", { notes: [] })).match(/[\d.]+(?=%)/g);
    expect(cells).toHaveLength(21);
    const texts = textsOf(await toFigure(surface, { width: "85mm" }));
    expect(texts.filter((text) => /^\d+\.\d$/.test(text))).toEqual(cells);
  });

  test("keeps a user's text as text", async () => {
    const odd = '<b a="#ff0000">&amp;';
    const svg = await toFigure(curves, { caption: odd, labels: { participants: odd }, grey: true });
    expect(svg).not.toContain("<b");
    expect(svg.split("&#60;b a=&#34;#ff0000&#34;&#62;&#38;amp;")).toHaveLength(4);
  });

  test.each([
    [{ width: "85" }, /with its unit/],
    [{ width: "2cm" }, /from 50mm/],
    [{ chart: "changes" }, /needs a variant/],
    [{ chart: "pie" }, /not a chart/],
    [{ labels: { partcipants: "x" } }, /Did you mean participants/],
    [{ width: "50mm", labels: { participants: "many ".repeat(12) } }, /too long for an axis/],
  ])("refuses %j", (options, message) =>
    expect(toFigure(surface, options)).rejects.toThrow(message),
  );
});

test("type stands out from any colour by 4.5 to 1", () => {
  const colours = fc.nat(0xffffff).map((code) => `#${code.toString(16).padStart(6, "0")}`);
  const contrast = (colour) => {
    const lights = [colour, inkOn(colour)].map((each) => luminanceOf(each) + 0.05);
    return Math.max(...lights) / Math.min(...lights);
  };
  expect(luminanceOf("#777777")).toBeCloseTo(0.1845, 4);
  fc.assert(
    fc.property(colours, (colour) => contrast(colour) >= 4.5),
    { seed: 1, numRuns: 3000 },
  );
});

test("the labels of a square-root scale do not meet", async () => {
  const result = await exactly({ system: "pool", sweep: { dice: "1..20", difficulty: "2..7" } });
  const botch = result.glossary.quantities.find(({ name }) => name === "botch");
  const { ticks } = valuePaint(result, botch).legend;
  expect(ticks.length).toBeGreaterThan(3);
  for (const [i, { at, text }] of ticks.slice(1).entries())
    expect((at - ticks[i].at) * LEGEND_LENGTH).toBeGreaterThan(textWidth(text + ticks[i].text) / 2);
});

describe("a book's own words", () => {
  test("replace those for parameters, values, measures and headings, and leave the numbers", async () => {
    const result = await exactly({
      system: "ceremony",
      sweep: { day: "ordinary,great", skill: "8..9" },
      variants: { "qp-per-bonus=4": { "qp-per-bonus": 4 } },
    });
    const labels = {
      Day: "Feast",
      "day=great": "High feast",
      "skill=9": "Adept",
      success: "It holds",
      "holy-applies=all": "every gift",
    };
    const text = await toTable(result, "markdown", { labels, caption: "Feasts" });
    for (const part of [
      "## Feasts",
      "Feast ↓",
      "High feast",
      "Adept",
      "It holds — QP per +1 4",
      "every gift.",
    ])
      expect(text).toContain(part);
    expect(text).not.toMatch(/Success|great feast|qp-per-bonus/);
    expect(text.match(/[\d.]+%/g)).toEqual((await toTable(result, "markdown")).match(/[\d.]+%/g));
  });

  test("keep what is said of several rituals, and reach a search's targets", async () => {
    const labels = { success: "Won" };
    expect(await toTable(timesOf(surface, 20), "text", { labels })).toContain(
      "Won at least once in 20",
    );
    const found = await solve({ system: "pool" }, { for: "dice", targets: ["success>=50%"] });
    expect(await toTable(found, "text", { labels })).toContain("gives Won ≥ 50%");
    const ranged = await solve(
      { system: "pool", sweep: { difficulty: "6..7" } },
      { for: "dice", targets: ["success in 1/3..90% at difficulty=6..7"] },
    );
    const own = { ...labels, difficulty: "Hurdle", "difficulty=7": "steep" };
    expect(await toTable(ranged, "text", { labels: own })).toContain(
      "gives Won from 1/3 to 90% at Hurdle 6 or steep.",
    );
    delete ranged.search.parts;
    expect(await toTable(ranged, "text", { labels })).toContain(
      "gives Won from 1/3 to 90% at difficulty 6 or 7.",
    );
  });

  test("in notes take the place of the generated ones", async () => {
    const text = await toTable(surface, "text", { notes: ["Our note."] });
    expect(text).toMatch(/\n\nOur note\.\n$/);
  });

  test.each(builtInSystems.filter(({ long }) => !long).map((system) => [system.name, system]))(
    "leave no flag of %s in print",
    async (system, { parameters }) => {
      const set = { "roll-keep": { roll: 12 }, rokugan: { distraction: "1%" } }[system];
      const text = await toTable(await exactly({ system, set }), "markdown");
      for (const name of Object.keys(parameters)) expect(text).not.toContain(`(${name})`);
    },
  );
});

test("a roll for a total is drawn by that total, and can be tabled by its mean", async () => {
  const result = await run({ roll: "2d6", engine: "exact" });
  expect(await toTable(result, "text", { chart: "values" })).toMatch(
    /Total \(mean\)\n─+\n +7\.00\n/,
  );
  expect(await toFigure(result)).toContain("Total: the chance of exactly");
  expect(await toFigure(result)).not.toContain("at a time");
  expect(await toFigure(await run({ roll: "d1000" }))).toContain("Total, 20 values at a time");
});

test("each of several rolls takes a label, by its formula or its place", async () => {
  const result = await run({ roll: ["3d6", "2d8 + 1"] });
  const labels = { "3D6": "Sword", "formula=2": "Axe" };
  for (const text of [
    await toFigure(result, { labels }),
    await toTable(result, "markdown", { labels }),
  ])
    expect(text).toMatch(/Sword.*Axe/s);
});

test("the numbers of neighbouring cells in a heatmap keep apart", async () => {
  const result = await exactly({
    system: "rokugan",
    set: { mastery: 5, distraction: "2%" },
    sweep: { ring: "5..6", participants: "1..8" },
    variants: { easy: { "break-tn": 2 } },
  });
  const svg = await toFigure(result, { chart: "changes", width: "80mm" });
  const changes = [...svg.matchAll(/<text ([^>]*)>(\+\d+\.\d+)</g)].map(([, attributes, text]) => {
    const read = (name) => Number(RegExp(`\\b${name}="(.*?)"`).exec(attributes)?.[1]);
    return { x: read("x"), y: read("y"), width: read("textLength") || textWidth(text) };
  });
  const gaps = changes
    .slice(1)
    .flatMap(({ x, y, width }, i) =>
      y === changes[i].y ? x - changes[i].x - (width + changes[i].width) / 2 : [],
    );
  expect(gaps.length).toBeGreaterThan(8);
  expect(Math.min(...gaps)).toBeGreaterThan(3.9);
});

test.each(["success", "failure"])(
  "in a chart of what moves %s, only a step for the better is blue",
  async (measures) => {
    const rules =
      "given skill = 3\ngood success\nbad failure\nif d6 <= skill: end success\nend failure";
    const svg = await toFigure(await sensitivity({ rules, measures }));
    const fills = [...svg.matchAll(/<rect [^>]*fill="#(..)..(..)"/g)];
    expect([...svg.matchAll(/3 → (\d)/g)].map(([, to]) => to)).toEqual(["2", "4"]);
    expect(fills.map(([, red, blue]) => (blue > red ? "blue" : "orange"))).toEqual([
      "orange",
      "blue",
    ]);
  },
);
