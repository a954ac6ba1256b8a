import { readFileSync, truncateSync } from "node:fs";
import { parseHTML } from "linkedom";
import { run } from "ritual-odds";
import { expect, test } from "vitest";
import { inProcessSandbox } from "../support/in-process.js";

const { cli, json, write, path } = inProcessSandbox();
const RITUAL =
  "rokugan --ring 5 --insight 3 --participants 5 --helper-ring 4 --mastery 6 --distraction 2%";

test("bare, it prints help with examples", async () => {
  expect(await cli("")).toMatchObject({
    code: 0,
    out: expect.stringMatching(/tonight's odds +ritual-odds rokugan[\s\S]*Systems[\s\S]*Commands/),
  });
  expect((await cli("demon --help")).out).toMatch(/--mudu-faith[\s\S]*--trials/);
  expect((await cli("rules ceremony")).out).toMatch(
    /holy-applies +all +assumed[\s\S]*wondrous +event/,
  );
});

test("a single question gets the roll, each outcome with its margin, and the assumptions", async () => {
  const { out, err, code } = await cli(RITUAL);
  expect([code, err]).toEqual([0, ""]);
  expect(out).toMatch(
    /\n13k3 against TN 30\n\n +simulated +exact\n {2}Success +47\.\d\d% +± 0\.10 +47\.64% /,
  );
  expect(out).toMatch(/Assumed:\n {2}- Combined Effort/);
});

test("a sweep gets a grid, and names its axes", async () => {
  const { out } = await cli("pool --dice 1..2 --difficulty 2,6 --engine exact");
  expect(out).toContain("Swept: dice (1, 2) × difficulty (2, 6)");
  expect(out).toMatch(/\n2 +81\.0% +65\.0%\n/);
});

test("an illegal situation is an answer, and a note goes to standard error", async () => {
  expect(await cli("rokugan --participants 9")).toMatchObject({
    code: 0,
    out: expect.stringContaining("The rules forbid this: 9 participants"),
  });
  expect(await cli("rokugan --tn 20 --tn-base 5 --format csv")).toMatchObject({
    out: expect.stringMatching(/^mode,/),
    err: expect.stringMatching(/^Note: tn-base has no effect/),
  });
});

test("flags as people type them give the library's result", async () => {
  const { cells } = await json(
    "ROKUGAN --Ring=5 --roster 4/3 3/2 --bonus -2 --distraction 2 % --mastery-floor --Trials 10k --workers 2",
  );
  const set = { ring: 5, roster: "4/3 3/2", bonus: -2, distraction: "2%" };
  const result = await run({ system: "rokugan", set, trials: 10_000 }, { check: true });
  expect(cells).toEqual(result.cells);
});

test("flags are laid over a file, and a value replaces its axis", async () => {
  write("a.yaml", "system: pool\nsweep: { dice: 1..3, needed: 1..2 }\nseed: 3\ntrials: 10\n");
  const { seed, axes, cells } = await json("run a.yaml --dice 5 --difficulty 8,7 --seed 4");
  expect([seed, axes.map(({ name }) => name)]).toEqual([4, ["needed", "difficulty"]]);
  expect(cells.map(({ params }) => `${params.dice} ${params.needed} ${params.difficulty}`)).toEqual(
    ["5 1 8", "5 1 7", "5 2 8", "5 2 7"],
  );
});

test.each([
  `ceremony --qp 0..10:5 --congregation "100, 200" --variant "it's cheap: qp-per-die=0, flaw-on=18" --title "A & B" --trials 5k`,
  "roll 4d6kh3 3d6 2d6+6 --sort total",
  "roll 4d6kh3 3d6 2d6+6 --sort total --top 1",
  "pool --dice 1..3 --needed 1..2 --sort botch --top 4 --times 3 --precision 2% --seed 5",
  "pool --dice 2..3 --distribution --engine simulate --trials 1k --measure 'rout = botch, success'",
  "sensitivity 3d6 --measure warp --engine exact",
  "tune pool --vary difficulty=5..7 --target 'success >= 90%' --top 2",
])("the command at the foot of a report makes that report again: %s", async (asked) => {
  const first = (await cli(`${asked} --format html`)).out;
  const line = [...parseHTML(first).document.querySelectorAll("pre")].at(-1).textContent;
  expect((await cli(line.replace("ritual-odds ", ""))).code).toBe(0);
  expect(readFileSync(path("report.html"), "utf8")).toBe(first);
});

test("formulas that are put in order keep their own words", async () => {
  const { out } = await cli("roll 3d6 4d6kh3 2d6+6 --sort total");
  const said = (text) => text.split("\n").filter((line) => /^\dd6\S* — /.test(line));
  expect(said(out)).toEqual(said((await cli("roll 2d6+6 4d6kh3 3d6")).out));
  expect(said(out)).toHaveLength(3);
});

test("a single question shows only the measures that were asked for", async () => {
  const { out } = await cli("rokugan --engine exact --measure success");
  expect(out).toMatch(/Success +36\.57%/);
  expect(out).not.toMatch(/Failure|Backlash|Dice rolled/);
});

test("--decimals rounds a table's CSV as it does the page", async () => {
  const { out } = await cli("table pool --dice 2,4 --format csv --decimals 1");
  expect(out).toBe("Dice,Success\n2,0.65\n4,0.801\n");
});

test("lists as PowerShell hands them on are lists", async () => {
  const { featured, axes } = await json(
    'pool --measure "success botch" --dice "2 3" --tens "plain again" --trials 10',
  );
  expect([featured, ...axes.map(({ values }) => values)]).toEqual([
    ["success", "botch"],
    [2, 3],
    ["plain", "again"],
  ]);
});

test.each(["atlas", "calculator"])("%s --help gives one default for --out", async (name) => {
  const defaults = (await cli(`${name} --help`)).out
    .replace(/\s+/g, " ")
    .match(/default: (atlas|calculator|standard output)/g);
  expect(defaults).toEqual([`default: ${name}`]);
});

test("a report simulates the distributions that the exact engine cannot give", async () => {
  const { code, err } = await cli(
    "ceremony-upkeep --method tended --tended-roll daily --attendance 80% --engine exact --trials 500 --out year.html",
  );
  expect([code, err]).toEqual([0, expect.stringContaining("are simulated")]);
  expect(readFileSync(path("year.html"), "utf8")).toContain("81.70%");
});

test("table and solve say which engine ran", async () => {
  expect((await cli("table pool --dice 1..3")).out).toContain("Computed exactly");
  expect(
    (
      await cli(
        "table ceremony-upkeep --method tended --attendance 50% --order 45 --congregation 40 --dice 3 --wither --trials 500",
      )
    ).out,
  ).toContain("Simulated with 500 trials");
  expect(await cli('solve pool --for dice --target "success>=80%" --format csv')).toMatchObject({
    code: 0,
    out: expect.stringMatching(/\n4,true,0.80/),
  });
});

test("a solve with no solution exits with 1, and still gives the best", async () => {
  const { code, out } = await cli('solve ceremony --for congregation --target "success>=99%"');
  expect([code, out]).toEqual([1, expect.stringMatching(/none; best 12 +98\.1%/)]);
});

test.each([
  ["rokugan --ring 11", /--ring: "11" is out of range: .* from 1 to 10/],
  ["rokugan --rnig 3", /Did you mean --ring/],
  ["rokugan --ring 3 --ring 4", /given twice/],
  ["rokugan --seed 3 --seed 4", /given twice/],
  ["rokugan 3", /follows no flag/],
  ["rokugna", /Did you mean rokugan/],
  ["ceremony --congregation 1,000", /write 1000/],
  ["solve ceremony --for congregation --target success", /--target "success>=95%"/],
  ["pool --workers 257", /1 to 256/],
  ["explain pool --format png", /cannot be written as png. Choose text, html/],
  ["pool --rows dice", /--rows is an option of solve and table. .*ritual-odds table pool/],
  ["book a.yaml --top 3", /--top is an option of best, run, .*, and not of book/],
  ["table pool --chart outcomes", /--chart outcomes is for figure/],
  ["table pool --paper 6x9 --out a.pdf", /--paper: "6x9" is not a size with its unit/],
  ["table pool --font bad.yaml --out a.pdf", /--font: bad.yaml is not a TrueType or OpenType/],
  ["table pool --out z.xlsx", /cannot be written as \.xlsx. End the name with \.txt, .*\.md/],
  ["pool --out z.rtf", /cannot be written as \.rtf/],
  ["calculator --out z.pdf", /End the name with \.html$/],
  ["table pool --format json --decimals 1", /takes no --decimals/],
  ["pool --trials 1e12 --out missing/a.csv", /no folder missing/],
  [
    "roll-keep --roll 1..101 --tn 1..100 --trials 1e12 --format html",
    /10,100 cells, and a report has at most 10,000/,
  ],
  [
    "roll-keep --roll 1..51 --tn 1..100 --variant keep=1 --trials 1 --format html",
    /10,200 cells, and a report has at most 10,000/,
  ],
  ["book line.yaml", /^ritual-odds: line.yaml, line 4: dice: "99"/],
  ["book part.yaml", /^ritual-odds: part.yaml, line 2: this names no system/],
  [
    "table pool --dice 1..3 --rows needed --trials 1e12 --engine simulate",
    /--rows: "needed" is not an axis/,
  ],
  ["run bad.yaml", /bad.yaml, line 3: dice: "99"/],
  ["run huge.yaml", /larger than 1 MB/],
  ["run wide.yaml", /not UTF-8/],
  [`pool --title ${"x".repeat(301)}`, /a title has at most 300 characters/],
  ["run absent.yaml", /no such file/],
  ["atlas --out bad.yaml/atlas", /is a file/],
])("%s exits with 2, and one line that says why", async (line, message) => {
  write("bad.yaml", "system: pool\nset:\n  dice: 99\n");
  write("line.yaml", "parts:\n  - table:\n      system: pool\n      set: { dice: 99 }\n");
  write("part.yaml", "parts:\n  - table: { rows: dice }\n");
  write("wide.yaml", Buffer.from("\uFEFFsystem: pool\n", "utf16le"));
  write("huge.yaml", "");
  truncateSync(path("huge.yaml"), 100e6);
  const { code, out, err } = await cli(line);
  expect([code, out, err.trim().split("\n")]).toEqual([2, "", [expect.stringMatching(message)]]);
});
