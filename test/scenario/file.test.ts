import { readdirSync, readFileSync } from "node:fs";
import Ajv from "ajv";
import fc from "fast-check";
import { builtInSystems, run, scenarioSchema, toScenarioFile } from "ritual-odds";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { bookFromYaml } from "../../src/scenario/files/book-file.js";
import { draftFromYaml } from "../../src/scenario/files/scenario-file.js";
import { readLayout } from "../../src/scenario/layout.js";
import { written } from "../../src/systems/written.js";
import { anyValue } from "../support/arbitrary.js";

const CLEAN = `system: rokugan
title: Shūgenja
set: { insight: 3, distraction: 2% }
sweep:
  ring: 2..3
  participants: [1, 6]
cases:
  novices: { helper-ring: 2 }
  Maîtres: { helper-ring: 5, mastery-floor: false }
variants:
  gentler: { break-tn: 3 }
trials: 1k
seed: 7
`;

test("cells run by variant, case and axis, the last fastest", async () => {
  const { cells, seed } = await run(CLEAN);
  expect(seed).toBe(7);
  expect(
    cells
      .map((cell) => [cell.variant, cell.case, cell.params.ring, cell.params.participants].join())
      .slice(2, 9),
  ).toEqual([
    "base,novices,3,1",
    "base,novices,3,6",
    "base,Maîtres,2,1",
    "base,Maîtres,2,6",
    "base,Maîtres,3,1",
    "base,Maîtres,3,6",
    "gentler,novices,2,1",
  ]);
  expect(cells[1]).toMatchObject({
    status: "illegal",
    reason: "6 participants, and the limit for Ring 2 + Insight Rank 3 is 5",
  });
  expect(cells[0].params.distraction).toBe("2%");
});

test.each([
  ["a byte-order mark", `\uFEFF${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["CR", CLEAN.replaceAll("\n", "\r")],
  [
    "other letter case",
    CLEAN.replace("system: rokugan", "System: ROKUGAN")
      .replace("ring: 2..3", "Ring: 2..3")
      .replace("false", "No"),
  ],
  ["stray spaces", CLEAN.replaceAll("\n", "  \n").replace("2%", "2 %").replace("seed:", "seed :")],
  ["no-break spaces", CLEAN.replaceAll(": ", ":\u00a0")],
  ["empty sections", `---\n# a comment\n${CLEAN}description:\nmeasures:\n`],
  ["quoted numbers", CLEAN.replace("insight: 3", 'insight: "3"').replace("seed: 7", "seed: '7'")],
  ["decomposed accents", CLEAN.normalize("NFD")],
  ["JSON", JSON.stringify(parse(CLEAN))],
])("a file with %s gives the clean file's result", async (_name, text) => {
  expect(await run(text)).toEqual(await run(CLEAN));
});

test.each(
  [
    ["set: { distraction: 0,02 }", /line 2: distraction: "0,02" is unclear/],
    ["set:\n  distraction: 0,02", /line 3: distraction: .*write 0.02/],
    ["sweep: { distraction: [0,5%] }", /write 0.5%/],
    ["sweep: { duration: [1,500, 2,500] }", /write 1500/],
    ["set: { distraction: 1 }", /1% or 100%/],
    ["set:\n\tring: 3", /line 3: .*tab/],
    ["set:\n  ring: 3\n  Ring: 4", /line 4: ring is given twice/],
    ["set: { ring: 3 }\nsweep: { ring: 1..4 }", /line 3: ring is given twice/],
    ["seed: 1\nseed: 2", /line 3: seed is given twice/],
    ["set:\n  mastry: 3", /line 3: "mastry" .* Did you mean mastery/],
    ["swep: {}", /line 2: .*Did you mean sweep/],
    ["set:\n  ring:", /line 3: "ring" has no value/],
    ["set: { roster: 3/2, participants: 2 }", /not both/],
    [
      "sweep: { ring: 1..3 }\ncases: { a: { ring: 2 } }",
      /line 3: the case "a" sets ring, but the sweep runs over ring/,
    ],
    [
      "sweep: { participants: 1..3 }\nvariants: { a: { roster: 2/2 } }",
      /the sweep runs over participants/,
    ],
    ["variants: { Base: { ring: 2 } }", /already a variant named "Base"/],
    ["plugin: ./code.js", /"plugin" is not a scenario's key/],
    ["out: ./report.html", /"out" is not a scenario's key/],
    [
      "sweep: { tn: 1..1000, duration: 1..100000, casting-actions: 1..1000, ring: 1..10 }",
      /1,000,000,000,000 cells/,
    ],
    ["sweep:\n  ring: &a [1, 2]\n  tn: &b [*a, *a]\n  bonus: [*b, *b]", /list of plain values/],
    [`set: ${"[".repeat(500_000)}`, /nested more than/],
    [
      `set:\n${Array.from({ length: 1200 }, (_, depth) => `${" ".repeat(depth + 1)}a:`).join("\n")}`,
      /nested more than/,
    ],
    [`set:\n${"- ".repeat(100_000)}`, /nested more than/],
    ["title: !Kung circle", /line 2: .*starts with ! .* quotes/],
    ["title: ! circle", /line 2: YAML would drop "!"/],
    ["title: &Co circle", /line 2: YAML would drop "&Co"/],
    ["title: Circle #3", /line 2: YAML would drop "#3"/],
    ["cases:\n  !Kung elders: { ring: 2 }", /line 3: .*starts with !/],
    ["seed: 1\n```", /line 3: .*Markdown fence/],
    ['cases: { // ours\n "a": {} }', /line 2: .*no \/\/ or/],
    [`title: ${"x".repeat(301)}`, /a title has at most 300 characters/],
    [`cases: { ${"x".repeat(301)}: {} }`, /line 2: a case's name has at most 300/],
    [`description: ${"x".repeat(3001)}`, /a description has at most 3,000/],
    [`title: ${"x".repeat(1_100_000)}`, /larger than 1 MB/],
  ].map((each) => [each[0].slice(0, 50), ...each]),
)("%j is refused, with the cause", async (_name, text, message) => {
  await expect(run(`system: rokugan\n${text}\n`)).rejects.toThrow(message);
});

test.each([
  ["```yaml\nsystem: pool\n```\n", /line 1: .*Markdown fence/],
  ['{\n  // the system\n  "system": "pool"\n}', /line 2: .*no \/\/ or/],
])("%j is refused as what it is", async (text, message) => {
  await expect(run(text)).rejects.toThrow(message);
});

test.each([
  [`"${"[".repeat(70)}"`, "[".repeat(70)],
  ["|\n  ```\n  // a line", "``` // a line"],
  ["see https://example.org # a comment", "see https://example.org"],
  ['"!Kung circle #3"', "!Kung circle #3"],
])("the description %j is only text", async (typed, description) => {
  expect(await run(`system: pool\nengine: exact\ndescription: ${typed}\n`)).toMatchObject({
    description,
  });
});

test("a later layer's roster replaces alike helpers, and the other way round", async () => {
  const cases = { party: { roster: "4/3 1/1" }, usual: {} };
  const { cells } = await run({
    system: "rokugan",
    set: { participants: 4 },
    cases,
    variants: { pair: { participants: 2 } },
    engine: "exact",
  });
  expect(cells.map(({ params }) => [params.roster, params.participants])).toEqual([
    ["4/3 1/1", undefined],
    [undefined, 4],
    [undefined, 2],
    [undefined, 2],
  ]);
});

test("a parameter with no effect earns a note, unless some cell uses it", async () => {
  const notes = async (tn) =>
    (await run({ system: "rokugan", set: { "tn-base": 5, tn }, trials: 1 })).notes;
  expect(await notes(20)).toEqual(["tn-base has no effect here: the spell has its own TN."]);
  expect(await notes("20, none")).toEqual([]);
});

test("the scenario file that the product writes gives the same result", async () => {
  const { parameters } = builtInSystems.find(({ name }) => name === "ceremony");
  const axis = fc
    .constantFrom(...Object.keys(parameters).filter((name) => name !== "roster"))
    .chain((name) =>
      fc
        .uniqueArray(anyValue(parameters[name]), { minLength: 1, maxLength: 4 })
        .map((values) => [name, values.map((value) => written(parameters[name], value))]),
    );
  const property = fc.asyncProperty(
    fc.array(axis, { maxLength: 2 }),
    fc.string({ minLength: 1 }),
    async (axes, name) => {
      const result = await run({
        system: "ceremony",
        title: `"${name}"`,
        sweep: Object.fromEntries(axes),
        cases: { [`${name}!`]: {} },
        trials: 10,
      });
      expect(await run(toScenarioFile(result))).toEqual(result);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 150 });
});

describe("the JSON Schema", () => {
  const valid = new Ajv({ strict: false }).compile(scenarioSchema(builtInSystems));

  test("passes every study", () => {
    const studies = readdirSync("reports").filter((name) => name.endsWith(".yaml"));
    expect(studies.length).toBeGreaterThan(15);
    for (const name of studies)
      expect(valid(parse(readFileSync(`reports/${name}`, "utf8"))), name).toBe(true);
    expect(valid(parse(CLEAN))).toBe(true);
  });

  test.each([
    { roll: ["3d6", "2d8 + 1"] },
    { system: "coven", rules: "end success" },
    { system: "below/coven.rules", set: { witches: 3 } },
    { system: "rokugan", set: { willpower: "ring - 1", wounds: "min(present, 3)" } },
    { system: "pool", variants: { mine: { rules: "mine.rules", edge: 1 } } },
    { system: "pool", measures: ["success", "bad = botch or failure"] },
  ])("passes %j", (document) => expect(valid(document)).toBe(true));

  test.each([
    { set: { rnig: 3 } },
    { set: { ring: 11 } },
    { sweep: { mode: ["ritual", "solo"] } },
    { cases: { a: { faith: 2 } } },
    { measures: ["warp"] },
    { out: "x" },
  ])("fails %j", (part) => expect(valid({ system: "rokugan", ...part })).toBe(false));
});

test("a caption and notes are read as they were typed, or refused", () => {
  const layout = (more) => readLayout(draftFromYaml(`system: pool\n${more}`, "a.yaml").layout);
  expect(() => layout("caption: Circle #3")).toThrow('YAML would drop "#3"');
  expect(layout("notes: [At Ring 5, Insight 3., Rounded.]").notes).toEqual([
    "At Ring 5, Insight 3.",
    "Rounded.",
  ]);
});

test.each([
  ["system: pool\ntitle: “Ward: the vigil”", /line 2: .*curly quotes/],
  ["system: rokugan\nsweep:\n  participants:1..3", /line 3: .*"participants: 1..3"/],
  ["system: pool\nsweep:\n  needed: 1..2\n  dice:1..3", /line 4: .*"dice: 1..3"/],
  ["system: pool\nsweep:\n  dice:1..3\n  needed: 1..2", /line 3: .*"dice: 1..3"/],
  ["system: pool\nset:\n  dice = 3", /line 3: .*"dice: 3"/],
  ["system:pool", /line 1: .*"system: pool"/],
])("%j is refused for its cause", (text, message) => {
  expect(() => draftFromYaml(text, "a.yaml")).toThrow(message);
});

test.each([
  ["  – heading: Pools", /line 3: .*plain hyphen/],
  ["– heading: Pools", /line 3: .*plain hyphen/],
  ["  - heading: A\n  • heading: B", /line 4: .*plain hyphen/],
  ["  -heading: Pools", /line 3: .*a space after it/],
  ["  - heading:Pools", /line 3: .*"heading: Pools"/],
])("a book with the parts %j is refused for its cause", (parts, message) => {
  expect(() => bookFromYaml(`title: T\nparts:\n${parts}`, "a.yaml")).toThrow(message);
});

test("unseen marks and curly quotes round a value change nothing, and other scripts keep their marks", () => {
  const read = (text) => draftFromYaml(text, "a.yaml");
  expect(read("\u200Esystem: “pool”\u200E\nsweep:\n\u200E  dice: \u200E1..3")).toEqual(
    read("system: pool\nsweep:\n  dice: 1..3"),
  );
  expect(read("system: pool\ntitle: שלום!\u200F").title).toBe("שלום!\u200F");
});

test.each([
  ["title: A\nparts: []", /is a book, and not a scenario/],
  ['{ "schema": 1, "parts": [] }', /is a stored printing of a book/],
])("%j is named as a book's file", (text, message) => expect(run(text)).rejects.toThrow(message));
