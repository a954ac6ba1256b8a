import { readFileSync } from "node:fs";
import * as odds from "ritual-odds";
import { expect, test } from "vitest";
import { storedResult } from "../../src/analysis/stored/index.js";

const old = () => JSON.parse(readFileSync("test/fixtures/format-1.json", "utf8"));

test.each([
  [(result) => result.cells.pop(), "it has 3 cells, but its sweep, cases and variants make 4"],
  [(result) => result.cells.reverse(), "cell 1 is out of order"],
  [(result) => delete result.cells[0].measures.wounds, "cell 1 has no figure for wounds"],
  [(result) => Object.assign(result.cells[0].measures.success, { value: 0.9 }), "impossible"],
  [(result) => Object.assign(result.cells[0], { unmet: "exploit" }), "says why it has none"],
  [(result) => Object.assign(result, { schema: 2 }), "a later ritual-odds"],
  [(result) => Object.assign(result.glossary.quantities[0], { tone: "x" }), "glossary"],
  [(result) => Object.assign(result, { tuning: {} }), 'it has no valid "tuning"'],
])("a result that was edited is refused (%#)", (edit, message) => {
  const result = old();
  edit(result);
  expect(() => storedResult(result, "old.json")).toThrow(message);
});

test.each([
  ["sensitivity", /Skill +12 → 11 +−1\d\.\d/],
  ["solve", /\n2 +5 +6\d\.\d%\n30 +none/],
])("a %s that version 0.1.0 stored still opens", async (name, shown) => {
  const json = JSON.parse(readFileSync(`test/fixtures/0.1.0/${name}.json`, "utf8"));
  expect(odds.toText(storedResult(json, name))).toMatch(shown);
});

const pool = { system: "pool", set: { needed: 2 }, sweep: { dice: [2, 3] } };
const circle = {
  system: "rokugan",
  set: { mastery: 3, distraction: "5%" },
  party: {
    Aki: { ring: 3, insight: 2, willpower: 3 },
    Ban: { ring: 4, insight: 1, willpower: 3 },
    Cho: { ring: 1, insight: 1, willpower: 1 },
  },
};
const impossible = ["success in 90%..91%", "botch never rises with dice", "botch>=50% at dice=2"];

const KINDS = {
  "version 0.1.0": old,
  run: () => odds.run({ system: "roll-keep", set: { roll: 11 }, trials: 99, distribution: true }),
  solve: () =>
    odds.solve(pool, { for: "difficulty", targets: ["success in 9%..60% at dice=2..3"] }),
  sensitivity: () => odds.sensitivity({ system: "3d6", engine: "exact" }),
  tune: () => odds.tune(pool, { targets: impossible, vary: ["difficulty=6..7"] }),
  best: () => odds.best(circle, { targets: ["backlash<=20%"], top: 2 }),
  "best by cases": () =>
    odds.best({ ...circle, cases: { easy: { raises: 0 }, hard: { raises: 1 } } }),
};

/** The path to every field. Of a list's items, or of a map's like entries, the first stands for all. */
function pathsIn(json) {
  const paths = new Map();
  const visit = (value, path) => {
    const kind = path
      .join(".")
      .replace(/\d+|(?<=\b(params|parameters|measures|choices)\.)[^.]+/g, "*");
    if (path.length > 0 && !paths.has(kind)) paths.set(kind, path);
    if (typeof value === "object") for (const key in value) visit(value[key], [...path, key]);
  };
  visit(json, []);
  return paths.values();
}

test.each(Object.keys(KINDS))(
  "%s: with any field missing or mistyped, it is refused in words or shown whole",
  async (kind) => {
    const json = JSON.stringify(await KINDS[kind]());
    const show = async (parsed, paged) => {
      const result = storedResult(parsed, "it");
      const page = paged ? await odds.toReport(result) : "";
      return [
        odds.toText(result),
        await odds.toTable(result, "text"),
        odds.toCsv(result),
        page.replace(/<script.*?<\/script>/gs, ""),
      ].join("\n");
    };
    expect(await show(JSON.parse(json))).toContain("Success");

    const faults = [];
    for (const path of pathsIn(JSON.parse(json))) {
      for (const junk of [undefined, null, "x", -1, 99, true, [], {}]) {
        const damaged = JSON.parse(json);
        path.slice(0, -1).reduce((holder, key) => holder[key], damaged)[path.at(-1)] = junk;
        // A page takes a hundred times as long as the rest.
        const paged = junk === undefined && ["tuning", "best", "sensitivity"].includes(path[0]);
        const fault = await show(JSON.parse(JSON.stringify(damaged)), paged).then(
          (shown) => /undefined|NaN|null|\[object/.exec(shown)?.[0],
          (error) => error.name !== "InputError" && error.message,
        );
        if (fault) faults.push(`${path.join(".")} = ${JSON.stringify(junk)}: ${fault}`);
      }
    }
    expect(faults).toEqual([]);
  },
);
