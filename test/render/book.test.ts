import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { planBook } from "../../src/cli/book/plan.js";
import { runBook } from "../../src/cli/book/run.js";
import { contentOf } from "../../src/cli/output/publish.js";
import { builtInSystems } from "../../src/language/built-in.js";
import { TERMINAL } from "../../src/render/answers/answer.js";
import { bookAnswer, printingOf } from "../../src/render/book/answer.js";
import { diffOfPrintings } from "../../src/render/book/diff.js";
import { printingDiffAnswer } from "../../src/render/book/diff-answer.js";
import { write as asText } from "../../src/render/formats/text.js";
import { inProcessSandbox } from "../support/in-process.js";
import { pagesOf, textOf } from "../support/pdf.js";

const { cli, folder, path, write } = inProcessSandbox();
const invocation = { options: { workers: "1" }, systems: builtInSystems, plugins: [] };
const plan = (text) => planBook(text, path("book.yaml"), invocation);
const books = new Map();
/** Many tests print the same book, which is worked out only once. */
async function bookOf(text) {
  if (!books.has(text)) books.set(text, await runBook(await plan(text), invocation));
  return books.get(text);
}
const editionOf = (book, format, stem) => contentOf(bookAnswer(book), { format, page: {} }, stem);
const printed = async (text, format = "markdown") =>
  (await editionOf(await bookOf(text), format)).content;
const changes = async (...texts) => {
  const [old, now] = await Promise.all(texts.map(async (text) => printingOf(await bookOf(text))));
  return asText(printingDiffAnswer(diffOfPrintings(old, now)).document(TERMINAL))
    .trim()
    .split("\n")
    .slice(2);
};

write(
  "circle.yaml",
  `system: rokugan
set: { ring: 5, insight: 3, helper-ring: 4, distraction: 2% }
sweep: { mastery: 5..6, participants: 7..8 }
decimals: 3`,
);
const BOOK = `title: Appendix A
house-rules: { rokugan: { break-tn: 5 } }
labels: { mastery: Mastery, participants: Shugenja, pool: { success: Hits enough } }
decimals: 0
parts:
  - heading: Circles
  - text: |
      One
      paragraph.

      Another.
  - table: { caption: Circles by size, file: circle.yaml, notes: [At Ring 5, Insight 3., Rounded.] }
  - figure: { caption: Pools, system: pool, sweep: { dice: 1..3 } }
  - table: { caption: Later editions, file: circle.yaml, set: { tn-base: 5, break-tn: 4 } }
`;
const partOf = (keys) => `parts:\n  - table: { ${keys} }`;

describe("a book", () => {
  test.each(["markdown", "dokuwiki", "mediawiki", "html", "latex", "pdf"])(
    "in %s has numbered parts in its own words, and its rulings once at the end",
    async (format) => {
      const content = await printed(BOOK, format);
      const whole = format === "pdf" ? (await pagesOf(content)).map(textOf).join("") : content;
      const text = whole.replaceAll(" ", "");
      const places = [
        "Appendix A",
        "One paragraph.",
        "Table 1. Circles by size",
        "Shugenja",
        "At Ring 5, Insight 3.",
        "Figure 1. Pools",
        "Table 2. Later editions",
        "Base TN is 0 (Table 1). Base TN is 5 (Table 2).",
      ].map((part) => text.indexOf(part.replaceAll(" ", "")));
      expect(places).not.toContain(-1);
      expect(places).toEqual(places.toSorted((a, b) => a - b));
      expect(text.split("Acollapsewounds")).toHaveLength(2);
      expect(text).not.toMatch(/tn-base|break-tn|Participants/);
    },
  );

  test("says which parts do not follow a house rule", async () => {
    const text = await printed(
      `house-rules: { rokugan: { break-tn: 3 }, demon: { tens: double } }
parts:
  - table: { system: rokugan }
  - table: { system: rokugan, set: { break-tn: 5 } }
  - table: { system: demon }
  - table: { system: pool }
  - table: { system: roll-keep }
  - table: { system: rokugan, sweep: { break-tn: [3, 4] } }
  - table: { system: rokugan, variants: { hard: { break-tn: 9 } } }`,
      "markdown",
    );
    expect(text).toContain(
      "Break TN per participant 3 (but not throughout Table 2, Table 6 or Table 7).",
    );
    expect(text).toContain("Tens: two hits (but not throughout Table 4).");
  });

  test("lays its house rules under a part's own values, and a system's labels over that system alone", async () => {
    const { parts } = await bookOf(BOOK.replace("break-tn: 5", "break-tn: 3"));
    const exhibits = parts.filter(({ result }) => result);
    expect(exhibits.map(({ result }) => result.cells[0].params["break-tn"])).toEqual([
      3,
      undefined,
      4,
    ]);
    expect(exhibits.map(({ layout }) => layout.labels.map(({ text }) => text))).toEqual([
      ["Mastery", "Shugenja"],
      ["Hits enough"],
      ["Mastery", "Shugenja"],
    ]);
  });

  test("gives a game's house rules and labels to the files that extend it, less what they set themselves", async () => {
    write("mercy.rules", "extends rokugan\nstep wound(who, amount): do written(who, 1)");
    write("stern.rules", "extends rokugan\ngiven break-tn = 7\ndefine wounds(present) = 2");
    const { parts } = await bookOf(`house-rules:
  mercy.rules: { effort-cap: 4 }
  rokugan: { break-tn: 3, effort-cap: 6, wounds: 9, forced-break: leader, participants: 1, willpower: 1 }
labels: { mercy: { success: Spared }, rokugan: { success: Heard } }
parts:
  - table: { system: mercy.rules, measures: success }
  - table: { system: stern.rules, measures: success }`);
    const [mercy, stern] = parts.map(({ result }) => result.cells[0]);
    expect(mercy.params).toMatchObject({ "break-tn": 3, "effort-cap": 4 });
    expect(stern.params).toMatchObject({ "break-tn": 7, "effort-cap": 6 });
    expect(stern.measures.wounds.value).toBeCloseTo(2 * 0.6, 9);
    const printing = await printingOf({ parts });
    expect(printing.map(({ caption }) => caption)).toEqual(["Spared", "Heard"]);
  });

  test("names the variant that a remark holds for", async () => {
    write("soft.rules", "extends pool\nstep score(net): do written(net + 1)");
    const keys = "system: pool, sweep: { dice: 1..3 }, variants: { soft: { rules: soft.rules } }";
    expect(await printed(partOf(keys))).toContain("- soft: These rules change the step score.");
  });

  test("remarks on a part's own value that has no effect, and not on a house rule's", async () => {
    const part = partOf("system: rokugan, set: { tn: 20, tn-per-mastery: 4 }");
    const { parts } = await bookOf(`house-rules: { rokugan: { tn-base: 5 } }\n${part}`);
    expect(parts[0].result.notes).toEqual([
      "tn-per-mastery has no effect here: the spell has its own TN.",
    ]);
  });

  test("in PDF carries notes that are longer than a page on to the next", async () => {
    const notes = Array.from({ length: 45 }, (_, i) => `${"A word. ".repeat(100)}Note ${i}.`);
    const text = JSON.stringify({ parts: [{ table: { system: "3d6", notes } }] });
    const pages = await pagesOf(await printed(text, "pdf"));
    expect(
      pages
        .map(textOf)
        .join("")
        .match(/Note ?\d+\./g),
    ).toHaveLength(45);
  });

  test("gives a simulated table one margin, in its footnote and under Method", async () => {
    const text = await printed(
      partOf("system: 3d6, engine: simulate, trials: 20k, measures: warp"),
    );
    expect(text.match(/±[\d.]+/g)).toEqual(["±0.1", "±0.1"]);
  });

  test("reads the same from Windows", async () => {
    expect(await printed(BOOK.replaceAll("\n", "\r\n"))).toBe(await printed(BOOK));
  });

  test("keeps a user's text as text", async () => {
    const odd = "<script>x</script> \\input{a} [[b]] *c*";
    const text = JSON.stringify({
      title: odd,
      parts: [
        { heading: odd },
        { text: odd },
        { figure: { system: "3d6", caption: odd, notes: [odd] } },
      ],
    });
    const { document } = parseHTML(await printed(text, "html"));
    expect(document.querySelector("script")).toBeNull();
    expect(document.querySelector("figcaption").textContent).toBe(`Figure 1. ${odd}`);
    expect(await printed(text, "latex")).not.toContain("\\input");
    expect(await printed(text, "markdown")).not.toMatch(/(?<!\\)(<script|\[\[|\*c)/);
  });

  test("in PDF numbers its pages, and ends none with a heading or a caption", async () => {
    const sizes = fc.array(fc.integer({ min: 2, max: 45 }), { minLength: 8, maxLength: 8 });
    const book = await bookOf(partOf("system: pool, sweep: { dice: 1..45 }, notes: []"));
    const [{ result, layout, ...table }] = book.parts;
    const firstRows = (count) => ({
      ...result,
      axes: [{ name: "dice", values: result.axes[0].values.slice(0, count) }],
      cells: result.cells.slice(0, count),
    });
    const whole = async (rows) => {
      const parts = rows.flatMap((count, i) => [
        { kind: "heading", text: `Heading ${i}` },
        {
          ...table,
          name: `Table ${i + 1}`,
          layout: { ...layout, caption: `Caption ${i}` },
          result: firstRows(count),
        },
      ]);
      const pages = await pagesOf((await editionOf({ ...book, parts }, "pdf")).content);
      for (const [index, page] of pages.entries()) {
        const text = textOf(page).replaceAll(" ", "");
        expect(text.endsWith(`${index + 1}/${pages.length}`)).toBe(true);
        for (const after of text.split("Heading").slice(1))
          expect(after).toMatch(/^(\d)Table\d\.Caption\1DiceSuccess150\.0%265\.0%/);
      }
    };
    await fc.assert(fc.asyncProperty(sizes, whole), { seed: 1, numRuns: 4 });
  });

  test("carries a figure that is taller than a page on to the next", async () => {
    const sweep = "needed: 1..2, dice: 1..20, difficulty: 2..10";
    const text = `parts:\n  - figure: { system: pool, width: 85mm, sweep: { ${sweep} } }`;
    const { content, pictureFiles } = await editionOf(await bookOf(text), "latex", "My book");
    expect([...pictureFiles.keys()]).toEqual(["my-book-figure-1.pdf", "my-book-figure-1-2.pdf"]);
    expect(content).toMatch(/Figure 1, continued.*\n\\includegraphics\{my-book-figure-1-2.pdf\}/);
  });

  test.each([
    ["system: pool", /is a scenario/],
    ["- heading: A", /has no parts/],
    ['{ "schema": 1, "glossary": {} }', /is a stored result, and not a book/],
    ["parts:\n  - table:\n    system: pool", /line 3: system stands beside table/],
    ["parts:\n  - tabel: { system: pool }", /line 2: .*Did you mean table/],
    ["parts:\n  - heading: Circle #3", /line 2: YAML would drop "#3"/],
    [partOf("file: ../circle.yaml"), /line 2: .*same folder/],
    [partOf("file: circle.yaml, system: pool"), /not both/],
    [partOf("system: pool, rows: dice"), /line 2: rows: "dice" is not an axis/],
    [partOf("system: pool, labels: { ring: A }"), /line 2: "ring" is not a parameter/],
    [`labels: { sucess: A }\n${partOf("system: pool")}`, /line 1: .*Did you mean success/],
    [`house-rules: { rokugan: { break-tn: 1..3 } }\n${partOf("system: pool")}`, /one value/],
    [
      `house-rules: { rokugon: { break-tn: 1 } }\n${partOf("system: pool")}`,
      /Did you mean rokugan/,
    ],
  ])("refuses %j before it runs", (text, message) => expect(plan(text)).rejects.toThrow(message));
});

describe("two printings", () => {
  test("differ in what is printed, and say where in the book's words", async () => {
    const lines = await changes(BOOK, BOOK.replace("break-tn: 5", "break-tn: 3"));
    expect(lines).toHaveLength(4);
    expect(lines).toContain("Table 1, Mastery 6, 8 shugenja: 37% → 63%");
  });

  test("do not differ by new words, a turned table or a change too small to print", async () => {
    const reworded = BOOK.replace("Shugenja", "Priests").replace(
      "caption: Circles by size,",
      "caption: Renamed, rows: participants, set: { distraction: 2.0001% },",
    );
    expect(await changes(BOOK, reworded)).toEqual([]);
  });

  test("differ in the figures of a footnote, unless the author's notes replace it", async () => {
    const guess = (odds) =>
      `chart: card, rules: "choose high\\nif high and chance(${odds}%): end won\\nif not high and d6 > 5: end won\\nend lost"`;
    expect((await changes(partOf("roll: d2"), partOf("roll: d4"))).join(" ")).toMatch(
      /footnote on Total: Mean 1\.50, .* → Mean 2\.50, /,
    );
    expect((await changes(partOf(guess(90)), partOf(guess(1)))).join(" ")).toContain(
      "footnote on High",
    );
    const noted = [90, 1].map((odds) => partOf(`${guess(odds)}, notes: [Ours.]`));
    expect(await changes(...noted)).toEqual(["Table 1, High, line 1: always: yes → always: no"]);
  });

  test("call the base rules by the book's label", async () => {
    const book = (dice) =>
      `labels: { base: As printed }\n${partOf(`system: pool, set: { dice: ${dice} }, measures: success, variants: { easy: { difficulty: 4 } }`)}`;
    expect((await changes(book(1), book(2)))[0]).toBe("Table 1, As printed: 50.0% → 65.0%");
  });

  test("of one book do not differ where two values of an axis come to the same", async () => {
    const text = partOf("system: demon, sweep: { temporary-faith: [auto, 4] }");
    expect(await changes(text, text)).toEqual([]);
  });

  test("follow a table that is renumbered, and list what came and went", async () => {
    const later = BOOK.replace("  - heading: Circles", "  - table: { caption: New, system: 3d6 }")
      .replace("set: { tn-base: 5,", "sweep: { participants: [7, 9] }, set: { tn-base: 5,")
      .replace(/ {2}- figure.*\n/, "");
    expect(await changes(BOOK, later)).toEqual([
      "Table 1 is new: New",
      ...[5, 6].map(
        (level) => `Table 3 (was Table 2), Mastery ${level}, 9 shugenja: not printed → ×`,
      ),
      ...[5, 6].map((level) =>
        expect.stringMatching(`Mastery ${level}, 8 shugenja: \\d+% → not printed`),
      ),
      "The old Figure 1 is gone: Pools",
    ]);
  });
});

test("the command writes a book whole or not at all, and diff reads what it stored", async () => {
  write("book.yaml", BOOK);
  mkdirSync(path("held-figure-1.svg"));
  write("held.md", "kept");
  expect((await cli("book book.yaml --out held.md")).code).toBe(2);
  expect(readFileSync(path("held.md"), "utf8")).toBe("kept");
  expect((await cli("book book.yaml --out book.md")).code).toBe(0);
  expect(existsSync(path("book-figure-1.svg"))).toBe(true);
  expect(readdirSync(folder).filter((name) => name.endsWith(".part"))).toEqual([]);

  await cli("book book.yaml --out last.json");
  write("book.yaml", BOOK.replace("break-tn: 5", "break-tn: 3"));
  const { code, out } = await cli("diff last.json book.yaml");
  expect([code, out.split("\n")[0]]).toEqual([1, "4 of 11 printed figures changed, in Table 1."]);
});

test("table and figure take a scenario file's layout, and an option wins over it", async () => {
  write(
    "own.yaml",
    "system: pool\nsweep: { dice: 1..2 }\ncaption: Ours\nwidth: 3in\ndecimals: 0\nlabels: { dice: Bones, success: Won }",
  );
  const [table, figure] = await Promise.all([
    cli('table own.yaml --label "success: Carried" --note Mine'),
    cli("figure own.yaml"),
  ]);
  expect(table.out).toMatch(/^Ours\n\nBones +Carried\n─+\n1 +50%\n2 +65%\n\nMine\n$/);
  expect(figure.out).toMatch(/^<svg [^>]*width="76.2mm".*>Ours<.*>Won<.*>Bones</);
});

test("a book takes rule files, rolls and formulas, with house rules and labels for them", async () => {
  mkdirSync(path("games"));
  write("games/coin.rules", "given need = 2 in 1..6\nif d6 >= need: end success\nend failure");
  write("games/coin.yaml", "system: coin.rules");
  const text = `
house-rules:
  coin.rules: { need: 4 }
  rokugan: { wounds: 1 }
labels: { coin: { success: Heads }, hurt: Badly hurt }
parts:
  - table: { system: games/coin.rules }
  - table: { file: games/coin.yaml }
  - table: { roll: d4 >= 4 }
  - figure: { roll: [3d6, d20] }
  - table: { system: rokugan, set: { forced-break: leader }, measures: hurt = wounds > 3 }`;
  const printing = await printingOf(await bookOf(text));
  expect(
    printing.map(({ caption, printed }) => [caption, printed[0].text]).toSpliced(2, 2),
  ).toEqual([
    ["Heads", "50.0%"],
    ["Heads", "50.0%"],
    ["Badly hurt", "0%"],
  ]);
  expect(printing[3].caption).toBe("The distribution of Total");
  expect(printing[2].printed[0].text).toBe("25.0%");
  expect(await printed(text, "html")).toMatch(/>3d6<\/text>.*>d20<\/text>/s);
  write("games/out.yaml", "system: ../../coin.rules");
  await expect(plan(partOf("file: games/out.yaml"))).rejects.toThrow(/same folder/);
});
