import { DOMParser, parseHTML } from "linkedom";
import { builtInSystems, run, toCsv, toPdf, toReport, toTable, toText } from "ritual-odds";
import { describe, expect, test } from "vitest";
import { pagesOf, textOf } from "../support/pdf.js";
import { oneWorker } from "../support/workers.js";

const FORMATS = ["text", "markdown", "dokuwiki", "mediawiki", "html", "latex", "csv", "svg"];
const AWKWARD = '=Shūgenja | 50% & <b>a_b</b> ^"x"';

const exactly = (question) => run({ ...question, engine: "exact" });

/** The cells of a text table's rows, by row label. */
async function rowsOf(result, options) {
  const lines = (await toTable(result, "text", options))
    .split("\n")
    .map((line) => line.trim().split(/ {2,}/));
  return Object.fromEntries(
    lines.filter((cells) => cells.length > 1).map(([label, ...cells]) => [label, cells]),
  );
}

async function pdfPages(result, options) {
  const pages = await pagesOf(await toPdf(result, options));
  return pages.map(({ size, items }) => ({ size: size.map(Math.round), items }));
}

describe("rounding", () => {
  test("keeps 100% and 0% for certainty", async () => {
    const rows = await rowsOf(
      await exactly({
        system: "roll-keep",
        set: { roll: 10, keep: 5 },
        sweep: { tn: [5, 15, 40, 200] },
      }),
      { measures: ["success", "failure"] },
    );
    expect([rows[5], rows[15], rows[200]]).toEqual([
      ["100%", "0%"],
      [">99.9%", "<0.1%"],
      ["<0.1%", ">99.9%"],
    ]);
  });

  test("follows --decimals, and rounds a half up", async () => {
    const result = await exactly({ system: "3d6", sweep: { skill: [9, 12] } });
    expect((await rowsOf(result, { decimals: 0 }))[9]).toEqual(["38%"]);
    expect((await rowsOf(result, { decimals: 4 }))[12]).toEqual(["74.0741%"]);
    expect((await rowsOf(result, { decimals: 8 }))[12]).toEqual(["74.07407407%"]);
  });

  test.each([
    [1e8, /^\d\d\.\d\d%$/],
    [1e6, /^\d\d\.\d%$/],
    [20_000, /^\d\d%$/],
    [500, /^≈\d0%$/],
    [10, /^\?$/],
  ])("prints no digit that %i trials do not support", async (trials, shape) => {
    const result = await run({ system: "3d6", sweep: { skill: [10, 11] }, trials });
    expect((await rowsOf(result, { decimals: 5 }))[10][0]).toMatch(shape);
  });

  test("does not call impossible what was merely not seen", async () => {
    const text = toText(await run({ system: "roll-keep", set: { tn: 200 } }, { check: true }));
    expect(text).toMatch(/Success +<0\.001% +<0\.000001%\n +Failure +>99\.999+%/);
  });
});

test.each([
  ["exactly", ["25%", "50%", "25%"]],
  ["at-least", ["100%", "75%", "25%"]],
  ["at-most", ["25%", "75%", "100%"]],
])("a table of the chance of %s each value is right to its last row", async (chart, chances) => {
  const rows = await rowsOf(await exactly({ roll: "2d2" }), { chart, decimals: 0 });
  expect([rows[2], rows[3], rows[4]].flat()).toEqual(chances);
});

describe("layout", () => {
  test("takes its rows and columns as told, with a table for each value of a further axis", async () => {
    const result = await exactly({
      system: "pool",
      sweep: { dice: "1..2", difficulty: [2, 6], needed: "1..2" },
    });
    const text = await toTable(result, "markdown", {
      rows: "Difficulty",
      columns: "dice",
      measures: ["success", "botch"],
      decimals: 0,
    });
    expect(text.match(/\*\*.*\*\*/g)).toEqual([
      "**Success / Botch — Successes needed 1**",
      "**Success / Botch — Successes needed 2**",
    ]);
    expect(text).toMatch(
      /\| Difficulty ↓ Dice → \| +1 \| +2 \|\n.*\n\| 2 +\| 90% \/ 10% \| 81% \/ 1% \|/,
    );
    await expect(toTable(result, "text", { rows: "tens" })).rejects.toThrow(
      /"tens" is not an axis here/,
    );
  });

  test.each(FORMATS.filter((format) => format !== "csv"))(
    "in %s marks illegal and unfunded cells, and has a footnote",
    async (format) => {
      const result = await exactly({
        system: "ceremony",
        set: { congregation: 0 },
        sweep: { dice: [2, 7], qp: [1, 9] },
      });
      const text = (await toTable(result, format)).replace(/<\/text><text[^>]*>|\s+/g, " ");
      for (const part of [
        "Magic Dice",
        "× marks what the rules forbid",
        "– marks what is unfunded",
        "Fixed: Magery 3, Skill 12",
        "Assumed: A flawed",
        "Computed exactly. ritual-odds ",
      ]) {
        expect(text).toContain(part);
      }
    },
  );

  test.each(FORMATS.filter((format) => format !== "csv"))(
    "in %s keeps the description",
    async (format) => {
      const result = await exactly({ system: "pool", description: "For the second printing" });
      expect(await toTable(result, format)).toContain("For the second printing");
    },
  );

  test("gives every LaTeX column a width, so that one run lines them up", async () => {
    const text = await toTable(
      await exactly({ system: "pool", sweep: { dice: "1..2", needed: "1..3" } }),
      "latex",
    );
    expect(text).toMatch(/\\begin\{tabular\}\[t\]\{(>\{[^}]+\}p\{[\d.]+em\}){4}\}/);
  });

  test("keeps full precision in CSV", async () => {
    const result = await exactly({
      system: "ceremony",
      set: { congregation: 0 },
      sweep: { dice: [2, 7], qp: [1, 2] },
    });
    expect(await toTable(result, "csv")).toBe(
      `Magic Dice,Circle's QP 1: Success,Circle's QP 2: Success\n2,unfunded,${result.cells[1].measures.success.value}\n7,illegal,illegal\n`,
    );
  });

  test("shades in light greys alone, and not at all where it is flat", async () => {
    const result = await exactly({ system: "3d6", sweep: { skill: "3..16" } });
    const greys = async (measure) =>
      new Set(
        (await toTable(result, "html", { shade: true, measures: [measure] })).match(
          /(?<=style="background:)#\w+/g,
        ),
      );
    expect([...(await greys("success"))]).toEqual(["#f0f0f0", "#e0e0e0", "#cfcfcf", "#bababa"]);
    expect((await greys("warp")).size).toBe(0);
  });

  test("repeats a PDF's headers on every page, and keeps wide tables on the paper", async () => {
    const pages = await pdfPages(
      await exactly({ system: "roll-keep", sweep: { tn: "1..80", roll: "1..16" } }),
      { paper: "letter" },
    );
    expect(pages.length).toBeGreaterThan(3);
    for (const page of pages.slice(0, -1)) {
      expect(page.size).toEqual([612, 792]);
      expect(textOf(page)).toMatch(/Dice rolled ?TN/);
      expect(
        Math.max(...page.items.map(({ transform, width }) => transform[4] + width)),
      ).toBeLessThan(580);
    }
  });
});

describe("a user's text stays text", async () => {
  const result = await exactly({
    system: "pool",
    title: AWKWARD,
    sweep: { dice: "1..2" },
    cases: { [AWKWARD]: {}, other: { needed: 2 } },
  });

  test.each([
    ["markdown", '| =Shūgenja \\| 50% \\& \\<b>a\\_b\\</b> \\^"x" |'],
    ["dokuwiki", `^ <nowiki>${AWKWARD}</nowiki> |`],
    [
      "latex",
      "=Shūgenja \\textbar{} 50\\% \\& \\textless{}b\\textgreater{}a\\_b\\textless{}/b\\textgreater{} \\textasciicircum{}\\textquotedbl{}x\\textquotedbl{} &",
    ],
    ["csv", `\n"'=Shūgenja | 50% & <b>a_b</b> ^""x""",0.5`],
  ])("in %s", async (format, escaped) => {
    expect(await toTable(result, format)).toContain(escaped);
  });

  test.each(["LOL", "FIXME later", "DELETEME"])("%s is no picture in DokuWiki", async (title) => {
    expect(await toTable({ ...result, title }, "dokuwiki")).toContain(
      `**<nowiki>${title}</nowiki>**`,
    );
  });

  test("in LaTeX, with accents that pdfLaTeX can read, or else a demand for an engine that can", async () => {
    const latin = await toTable({ ...result, title: "Ḥasan Nguyễn" }, "latex");
    expect(latin).toContain("\\section*{\\d{H}asan Nguy\\~{\\^{e}}n}");
    expect(latin).not.toContain("RequireTUTeX");
    expect(await toTable({ ...result, title: "Жрец" }, "latex")).toContain("\\RequireTUTeX");
  });

  test("in HTML, SVG and reports", async () => {
    const documents = [
      parseHTML(await toTable(result, "html")).document,
      parseHTML(await toReport(result)).document,
      new DOMParser().parseFromString(await toTable(result, "svg"), "image/svg+xml"),
    ];
    for (const document of documents) {
      expect(document.querySelector("b")).toBeNull();
      expect(
        [...document.querySelectorAll("h1, th, text")].filter(
          (node) => node.textContent === AWKWARD,
        ).length,
      ).toBeGreaterThan(1);
    }
  });

  test("in a sweep's CSV, where a negative number stays a number", async () => {
    expect(
      toCsv(await exactly({ system: "roll-keep", set: { bonus: -2 }, cases: { "-1+1": {} } })),
    ).toMatch(/\n'-1\+1,5,2,20,-2,10,ok,/);
  });

  test("in PDF, or else it is refused", async () => {
    const [page] = await pdfPages(result);
    expect(page.size).toEqual([595, 842]);
    expect(textOf(page).replaceAll(" ", "")).toContain(AWKWARD.replaceAll(" ", ""));
    await expect(toPdf({ ...result, title: "陰陽" })).rejects.toThrow(/font cannot print 陰/);
    for (const title of ["טקס", "طقس"])
      await expect(toPdf({ ...result, title })).rejects.toThrow(/right to left/);
    await expect(toPdf({ ...result, assumptions: ["𝗔"] })).rejects.toThrow(/cannot print 𝗔/);
    await expect(toPdf({ ...result, title: "x".repeat(8000) })).rejects.toThrow(/at most 3,000/);
    expect(textOf((await pdfPages({ ...result, description: "Kept" }))[0])).toContain("Kept");
  });
});

test.each(builtInSystems.map((system) => [system.name, system]))(
  "%s comes out in every format, over any shape of sweep",
  async (system, { parameters, long }) => {
    const numbers = Object.keys(parameters).filter(
      (name) => parameters[name].kind === "whole" && parameters[name].default !== null,
    );
    const axis = (name) => [
      name,
      [0, 1].map((step) => Math.min(parameters[name].default, parameters[name].max - 1) + step),
    ];
    const last = numbers.at(-1);
    const shapes = [0, 1, 2].map((count) => ({
      sweep: Object.fromEntries(numbers.slice(0, count).map(axis)),
    }));
    const layers = {
      cases: { one: {}, two: {} },
      variants: { house: { [last]: long ? axis(last)[1][1] : parameters[last].max } },
    };
    for (const shape of [...shapes, ...shapes.map((each) => ({ ...each, ...layers }))]) {
      const result = await run(
        { system, ...shape, trials: long ? 20 : 2000, distribution: true },
        { ...oneWorker, check: !long },
      );
      const { document } = parseHTML(await toReport(result));
      for (const code of document.querySelectorAll("script, style")) code.remove();
      const outputs = [
        toText(result),
        toCsv(result),
        document.body.innerHTML,
        ...(await Promise.all(FORMATS.map((format) => toTable(result, format)))),
      ];
      for (const output of outputs) expect(output).not.toMatch(/undefined|NaN|Infinity|\[object/);
    }
  },
);
