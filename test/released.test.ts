// What users have stored or written must go on working, so these fixtures are never edited.
// Those in a folder named for a version were written by or for it. Those in fixtures/plugins are
// examples that the manual has given.
import { cpSync, readFileSync } from "node:fs";
import { run } from "ritual-odds";
import { describe, expect, test } from "vitest";
import { inProcessSandbox } from "./support/in-process.js";
import { oneWorker } from "./support/workers.js";

const { cli, folder, json, path } = inProcessSandbox();
cpSync("test/fixtures/0.2.0", folder, { recursive: true });
cpSync("test/fixtures/0.3.0", path("0.3.0"), { recursive: true });
cpSync("test/fixtures/plugins", folder, { recursive: true });

const stored = (name) => JSON.parse(readFileSync(path(name), "utf8"));

/** Fields that a later version may word or round differently, or find a better one of. */
const FREE = [
  "advice",
  "habits",
  "habitsWorth",
  "assumed",
  "version",
  "glossary",
  "assumptions",
  "notes",
  "remarks",
  "reason",
  "place",
];

/** What a later answer must match: every other field, with numbers to nine places. */
function promised(value) {
  if (typeof value === "number") return expect.closeTo(value, 9);
  if (Array.isArray(value)) return value.map(promised);
  if (value === null || typeof value !== "object") return value;
  const fields = Object.entries(value).filter(([key]) => !FREE.includes(key));
  return Object.fromEntries(fields.map(([key, each]) => [key, promised(each)]));
}

describe.each([
  ["roll.json", "run roll.yaml", /2d4kh1 +3\.13\n\(n\)d\{0,1,3\} +2\.67/],
  [
    "vigil.json",
    "vigil.rules --watchers 1..2 --hours 1 --engine exact --distribution",
    /31\.1% +68\.9% +19\.0% +0\.400/,
  ],
  ["times.json", "run rules.yaml --times 3", /at least once in 3.*80\.2% +92\.8%/s],
  ["formulas.json", "run formulas.yaml", /Grim +3\.43%.*lighter: .*gentle: /s],
  ["circle.json", "run party.yaml", /Renji leads, with Sayo.*Sayo is wounded 2\.09%/s],
  ["best.json", "best party.yaml --target backlash<=30% --top 2", /Sayo +Renji +78\.63% +1\.32%/],
  ["fallen.json", "best fallen.yaml --top 1", /99\.48%.*Belit +mudu +Wind +1 Faith/s],
  [
    "tune.json",
    "tune rules.yaml --edge 0 --vary edge --target 'win in 50%..60%' --top 1",
    /Change Edge from 0 to 1: that meets the target.*58\.3%/s,
  ],
  [
    "0.3.0/watch.json",
    "0.3.0/watch.rules --helpers 1 --grit 1",
    /They flee +43\.75%.*worth of 1\.54.*always +each 2 or more/s,
  ],
  [
    "0.3.0/two-watches.json",
    `0.3.0/two-watches.rules --helpers 0..1 --variant 'wary: stance = "wary"'`,
    /76\.4% +23\.6%.*99\.8% +0\.2%/s,
  ],
  ["0.3.0/words.json", "0.3.0/words.rules --engine exact", /High +42\.86%.*Sums \(mean\) +19/s],
  ["0.3.0/when.json", "run 0.3.0/when.yaml", /57\.81%.*Chill taken \(mean\) +2\.64/s],
  ["0.3.0/stats.json", "run 0.3.0/stats.yaml", /Zeal 0 2.*Success +89\.61%/s],
  ["0.3.0/best.json", "best 0.3.0/party.yaml --top 2", /Sayo +Renji +65\.70% +15\.31%/],
])("%s", (name, command, figures) => {
  test("opens whole, and shows its figures", async () => {
    const [again, { out }] = await Promise.all([json(`run ${name}`), cli(`run ${name}`)]);
    expect(again).toMatchObject(stored(name));
    expect(out).toMatch(figures);
  });

  test(`is still the answer to: ${command}`, async () => {
    expect(await json(command)).toMatchObject(promised(stored(name)));
  });
});

// Each file replaces all of a game's steps and named rules, so it is refused if one is renamed.
test.each(Object.entries(stored("0.3.0/games.json")))(
  "%s keeps its steps and named rules, with their inputs",
  async (game, { set, measures }) => {
    const rules = readFileSync(path(`0.3.0/games/${game}.rules`), "utf8");
    const [cell] = (await run({ rules, set, engine: "exact" }, oneWorker)).cells;
    for (const [name, value] of Object.entries(measures))
      expect(cell.measures[name].value, name).toBeCloseTo(value, 9);
  },
);

test("a scenario file keeps its layout and its own words", async () => {
  expect((await cli("table layout.yaml")).out).toMatch(
    /^Small pools.*Bones.*Hard +30% +45%\n\nOnes cancel\.\n$/s,
  );
});

test("a book file still gives its stored printing, and diff opens that", async () => {
  const [book, diff] = await Promise.all([
    json("book book.yaml"),
    cli("diff printing.json book.yaml"),
  ]);
  const printing = JSON.stringify(stored("printing.json"));
  const remade = printing.replace(
    "Made with ritual-odds 0.2.0",
    `Made with ritual-odds ${book.version}`,
  );
  expect(book).toMatchObject(promised(JSON.parse(remade)));
  expect(diff).toMatchObject({ code: 0, out: expect.stringContaining("the 6 printed figures") });
});

test.each(["coven-faces.ts", "coven-readings.ts"])("the plug-in %s runs", async (name) => {
  const { cells } = await json(
    `--plugin ${name} coven --witches 2 --verses 1 --power 1 --engine exact`,
  );
  expect(cells[0].measures).toMatchObject(
    promised({ success: { value: 1 - (6 / 8) ** 2 }, curse: { value: 1 / 64 } }),
  );
});

test("a plug-in that amends a rule agrees with the same rule as a formula", async () => {
  const ritual = "--participants 5 --distraction 5% --engine exact";
  const [amended, formula] = await Promise.all([
    json(`--plugin capped.js capped ${ritual}`),
    json(`rokugan ${ritual} --variant 'capped: wounds = min(present, 3)'`),
  ]);
  const [written, capped] = formula.cells.map(({ measures }) => measures.wounds.value);
  expect(amended.cells[0].measures.wounds.value).toBeCloseTo(capped, 9);
  expect(capped).toBeLessThan(written);
});
