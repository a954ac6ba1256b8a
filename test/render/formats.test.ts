import { createRequire } from "node:module";
import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { DOMParser } from "linkedom";
import {
  best,
  run,
  sensitivity,
  solve,
  toBytes,
  toFigure,
  toPdf,
  toTable,
  tune,
} from "ritual-odds";
import { describe, expect, test } from "vitest";
import { rowOf } from "../../src/render/document.js";
import { fitTable } from "../../src/render/formats/fit.js";
import { FORMATS } from "../../src/render/formats/node.js";
import { write as writeDocx } from "../../src/render/formats/paged/docx.js";
import { write as writePdf } from "../../src/render/formats/paged/pdf.js";
import { textWidth, wrapText } from "../../src/render/text-width.js";
import { paperSize } from "../../src/scenario/layout.js";
import { pagesOf, textOf } from "../support/pdf.js";

const exactly = (question) => run({ ...question, engine: "exact" });
const pools = await exactly({ system: "pool", sweep: { dice: "1..2", difficulty: [6, 9] } });
const MATHS = createRequire(import.meta.url).resolve("dejavu-fonts-ttf/ttf/DejaVuMathTeXGyre.ttf");

const partOf = (docx, name) =>
  new DOMParser().parseFromString(strFromU8(unzipSync(docx)[`word/${name}.xml`]), "text/xml");
const all = (xml, name) => [...xml.getElementsByTagName(name)];
const rowsIn = (tsv) =>
  tsv
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));

async function wordsIn(format, bytes) {
  if (format === "pdf") return (await pagesOf(bytes)).map(textOf).join("");
  return format === "docx"
    ? partOf(bytes, "document").documentElement.textContent
    : strFromU8(bytes);
}

describe("every kind of result", async () => {
  const party = {
    Aki: { ring: 3, insight: 2, willpower: 3 },
    Ban: { ring: 4, insight: 1, willpower: 3 },
  };
  const kinds = [
    ["a question", await exactly({ system: "pool", set: { dice: 2 } }), "65.00"],
    ["a sweep", pools, "65.0"],
    ["solve", await solve({ system: "pool" }, { for: "dice", targets: ["success>=60%"] }), "65.0"],
    [
      "sensitivity",
      await sensitivity({ system: "pool", set: { dice: 1 }, engine: "exact" }),
      "+15.00",
    ],
    [
      "tune",
      await tune(
        { system: "pool", set: { dice: 1 } },
        { vary: ["dice=1..2"], targets: ["success>=60%"] },
      ),
      "65.0",
    ],
    ["best", await best({ system: "rokugan", party }), "Ban"],
  ];
  const formats = Object.keys(FORMATS).filter((format) => format !== "png");

  test.each(kinds)("%s has its figures in every format", async (kind, result, figure) => {
    for (const format of formats.filter((each) => kind !== "tune" || each !== "tsv")) {
      const words = await wordsIn(format, await toBytes(result, format));
      expect(words, format).toContain(figure);
      if (format !== "html") expect(words, format).not.toMatch(/undefined|NaN|\[object/);
    }
  });
});

describe("a user's text stays text", async () => {
  const odd = "=[[x]] {{y}} <b>''z''</b> || ~~~~ http://a.b ISBN 1 \"q\" &amp;";
  const result = await exactly({
    system: "pool",
    title: odd,
    cases: { [odd]: {}, "-1+1": { dice: 1 } },
  });

  test("in MediaWiki", async () => {
    const text = await toTable(result, "mediawiki");
    expect(text).not.toMatch(/\[\[|\{\{|<b>|''z|\|\||~~|http:|ISBN|^-/m);
    const [, heading] = /^== (.*) ==$/m.exec(text);
    const signs = { lt: "<", gt: ">", amp: "&" };
    expect(
      heading.replace(/&#?(\w+);/g, (_, code) => signs[code] ?? String.fromCharCode(code)),
    ).toBe(odd);
  });

  test("in TSV", async () => {
    const [, first, second] = rowsIn(await toTable(result, "tsv"));
    expect([first[0], second]).toEqual([`"'${odd.replaceAll('"', '""')}"`, ["'-1+1", "50.0%"]]);
  });

  test("in docx", async () => {
    const xml = strFromU8(
      unzipSync(await toBytes(result, "docx", { as: "table" }))["word/document.xml"],
    );
    expect(xml).not.toContain("<b>");
    expect(xml.split("&lt;b&gt;").length).toBeGreaterThan(2);
    expect(xml).toContain("&amp;amp;");
  });
});

test("TSV is the table as it is printed, and nothing else", async () => {
  expect(rowsIn(await toTable(pools, "tsv", { decimals: 0 }))).toEqual([
    ["Dice ↓ Difficulty →", "6", "9"],
    ["1", "50%", "20%"],
    ["2", "65%", "32%"],
  ]);
});

test("a docx has real headings, tables and pictures, and sets all its type by named styles", async () => {
  const docx = await toBytes(pools, "docx", { paper: "6x9in" });
  const [body, styles] = ["document", "styles"].map((name) => partOf(docx, name));
  const used = all(body, "w:pStyle").map((style) => style.getAttribute("w:val"));
  const defined = all(styles, "w:style").map((style) => style.getAttribute("w:styleId"));
  expect(used).toHaveLength(all(body, "w:p").length);
  expect(used).toEqual(
    expect.arrayContaining(["Title", "TableHeading", "TableFigure", "Figure", "Note"]),
  );
  expect(used.filter((style) => !defined.includes(style))).toEqual([]);
  expect(all(body, "w:tblHeader").length).toBeGreaterThan(0);
  expect(Object.keys(unzipSync(docx)).filter((name) => name.endsWith(".png"))).not.toEqual([]);
  expect(all(body, "w:pgSz")[0].getAttribute("w:w")).toBe(`${6 * 1440}`);
});

test("a PNG for print has 600 dots an inch at its width, and says so", async () => {
  const png = Buffer.from(await toBytes(pools, "png", { as: "figure", width: "2in" }));
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1200]);
  expect(png.readUInt32BE(png.indexOf("pHYs") + 4)).toBe(Math.round(600 / 0.0254));
});

test("pictures for print have nothing behind them", async () => {
  for (const svg of [await toFigure(pools), await toTable(pools, "svg")]) {
    const [, width] = /viewBox="0 0 (\d+)/.exec(svg);
    expect(svg).not.toContain(`<rect width="${width}"`);
  }
});

test("a picture of a table keeps a long heading in one piece", async () => {
  const circles = await run({
    system: "rokugan",
    sweep: { participants: [1, 2], ring: [2, 3] },
    engine: "exact",
  });
  expect(await toTable(circles, "svg", { width: "85mm" })).toContain(">Participants<");
});

test("the user's font sets a PDF, and prints what ours lacks", async () => {
  const options = { caption: "𝗔 Жрец", labels: { dice: "𝗔" }, font: MATHS };
  for (const as of ["table", "figure"]) {
    const pdf = await toBytes(pools, "pdf", { ...options, as });
    expect(strFromU8(pdf, true)).toMatch(
      /\+DejaVuMathTeXGyre.*\+DejaVuSansCondensed|\+DejaVuSansCondensed.*\+DejaVuMathTeXGyre/s,
    );
    expect((await wordsIn("pdf", pdf)).replaceAll(" ", "")).toMatch(/(𝗔|A)Жрец/u);
  }
  await expect(toBytes(pools, "png", { as: "table", caption: "𝗔" })).rejects.toThrow(/--font/);
  await expect(toPdf(pools, { font: "package.json" })).rejects.toThrow(/not a TrueType/);
});

describe("paper", () => {
  test.each([
    ["A5", 420, 595],
    ["6x9in", 432, 648],
    ['6" × 9"', 432, 648],
    ["14,8 x 21 cm", 420, 595],
  ])("%s is %i by %i points", (paper, ...size) => {
    expect(Object.values(paperSize(paper)).map(Math.round)).toEqual(size);
  });

  test.each(["6x9", "b5", "1x1in", "0x0mm"])("%s is refused", (paper) => {
    expect(() => paperSize(paper)).toThrow(/paper|unit/);
  });

  test.each([8, 20, 31])("the smallest loses none of %i rows", async (rows) => {
    const result = await exactly({
      system: "roll-keep",
      sweep: { tn: `101..${100 + rows}`, roll: "1..9" },
    });
    const pages = await pagesOf(await toPdf(result, { paper: "90x90mm" }));
    expect(pages.map(textOf).join("").match(/%/g).length).toBeGreaterThanOrEqual(rows * 9);
    for (const { size, items } of pages)
      for (const { transform, width } of items) expect(transform[4] + width).toBeLessThan(size[0]);
  });
});

test("a table's parts fit their room, and have each of its columns once", () => {
  const text = fc.array(fc.string({ unit: fc.constant("x"), minLength: 1, maxLength: 7 }), {
    minLength: 1,
    maxLength: 5,
  });
  const column = fc.tuple(
    fc.constantFrom("l", "r"),
    text.map((words) => words.join(" ")),
  );
  const property = fc.property(
    fc.array(column, { minLength: 2, maxLength: 20 }),
    fc.integer({ min: 40, max: 200 }),
    (columns, room) => {
      const head = columns.map((_, i) => `${i}`);
      const rows = [rowOf(columns.map(([, words]) => words))];
      const align = `h${columns
        .slice(1)
        .map(([side]) => side)
        .join("")}`;
      const parts = fitTable(
        { head, align, rows },
        { room, widthOf: ({ length }) => length + 1, stretched: 12 },
      );
      expect(parts.flatMap((part) => part.head.slice(1))).toEqual(head.slice(1));
      for (const { widths } of parts)
        expect(widths.reduce((sum, each) => sum + each)).toBeLessThan(room + 1e-9);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each(["鳳凰氏族の石の道場で修行した若き修験者たちの輪と、その師匠", "Supercalifragilistic"])(
  "one long heading, %s, does not cut a grid into parts",
  (name) => {
    const head = ["Dice", name, "b", "c", "d"];
    const rows = [rowOf(["1", "21.0%", "21.0%", "21.0%", "21.0%"])];
    const fit = { room: 300, widthOf: (text) => textWidth(text, 9) + 9 };
    const parts = fitTable({ head, top: "Case", align: "hrrrr", rows }, fit);
    expect(parts.map((part) => part.head)).toEqual([head]);
    expect(parts[0].widths.reduce((sum, each) => sum + each)).toBeLessThan(300 + 1e-9);
  },
);

test("Japanese wraps between characters, but not inside a Latin word or before a comma", () => {
  expect(wrapText("儀式の成功率Phoenix", 90, 10)).toEqual(["儀式の成功率", "Phoenix"]);
  expect(wrapText("儀式の成功、反動", 52, 10)).toEqual(["儀式の成", "功、反動"]);
});

describe("pages", () => {
  const lines = (count) => Array.from({ length: count }, (_, i) => rowOf([`row${i}`, "1%"]));
  const table = (count) => ({ kind: "table", head: ["a", "b"], align: "hr", rows: lines(count) });
  const sheet = (blocks, title = "T") => ({ look: "sheet", title, blocks });
  const textsOf = async (document) =>
    (await pagesOf(await writePdf(document, { paper: "a5" }))).map(textOf);

  test("a heading and its summary stay with their table", async () => {
    const summary = { kind: "list", look: "settings", items: ["Mean 11"] };
    const second = { kind: "section", heading: "2d10", blocks: [summary, table(19)] };
    const [, page] = await textsOf(sheet([table(19), second]));
    expect(page).toMatch(/^2d10Mean 11a/);
  });

  test("long footnotes start under their table", async () => {
    const notes = { kind: "list", look: "notes", items: Array(12).fill("Note.") };
    const [page] = await textsOf(sheet([table(14), table(10), notes]));
    expect(page).toContain("Note.");
  });

  test("the foot has a number, and one line of a long title", async () => {
    const document = sheet([table(40)], "A long title. ".repeat(20));
    expect((await textsOf(document))[1]).toMatch(/… ?2 \/ 2$/);
    const foot = partOf(await writeDocx(document, {}), "footer1").documentElement;
    expect(foot.textContent).toMatch(/^A long title.*…PAGE$/);
  });
});

describe("a distribution as a table", () => {
  test("is a roll's by default, with a row for each value", async () => {
    const rows = rowsIn(await toTable(await run({ roll: "4d6kh3" }), "tsv"));
    expect([rows.length, rows[0], rows[1], rows.at(-1)]).toEqual([
      17,
      ["Total", "Exactly", "At least", "At most"],
      ["3", "0.08%", "100%", "0.08%"],
      ["18", "1.62%", "1.62%", "100%"],
    ]);
    expect(rowsIn(await toTable(await run({ roll: "d200" }), "tsv"))).toHaveLength(201);
  });

  test("has a column for each roll, and gathers an endless tail", async () => {
    const rows = rowsIn(
      await toTable(await run({ roll: ["d4", "d4!"] }), "tsv", { chart: "at-least" }),
    );
    expect(rows.slice(4, 6)).toEqual([
      ["4", "25.00%", "25.00%"],
      ["5", "0%", "25.00%"],
    ]);
    expect(rows.at(-1)[0]).toMatch(/^2\d\+$/);
  });

  test("in CSV has every value, as numbers", async () => {
    expect(await toTable(await run({ roll: "d2 - 2" }), "csv", { chart: "at-most" })).toBe(
      "Total,At most\n-1,0.5\n0,1\n",
    );
  });
});

describe("measures", () => {
  const measures = ["success", "botch"];

  test("can be the rows or the columns", async () => {
    const tsv = (options) => toTable(pools, "tsv", { measures, decimals: 0, ...options });
    expect(rowsIn(await tsv({ rows: "measures" })).slice(0, 4)).toEqual([
      ["Difficulty 6"],
      ["Measure ↓ Dice →", "1", "2"],
      ["Success", "50%", "65%"],
      ["Botch", "10%", "9%"],
    ]);
    expect(rowsIn(await tsv({ columns: "measures" })).slice(1, 3)).toEqual([
      ["Dice", "Success", "Botch"],
      ["1", "50%", "10%"],
    ]);
    expect(await toTable(pools, "csv", { measures, rows: "measures", decimals: 0 })).toMatch(
      /^Difficulty,Measure,Dice 1,Dice 2\n6,Success,0.5,0.65\n/,
    );
  });

  test("of one situation are rows, once they are many", async () => {
    const many = ["success", "failure", "collapse", "backlash", "wounds"];
    const rows = rowsIn(
      await toTable(await exactly({ system: "rokugan" }), "tsv", { measures: many }),
    );
    expect(rows.map(({ length }) => length)).toEqual(Array(6).fill(2));
  });
});
