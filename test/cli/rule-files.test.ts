import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { commandOf } from "../../src/render/data/command.js";
import { toScenarioFile } from "../../src/render/data/scenario-file.js";
import { onWindows } from "../support/command.js";
import { inProcessSandbox } from "../support/in-process.js";

const { cli, json, path, write } = inProcessSandbox();
const LEAP = "given width = 4 in 1..6\nif d6 >= width: end success\nend fall\n";
const success = ({ cells }) => cells.map((cell) => Number(cell.measures.success.value.toFixed(9)));

mkdirSync(path("study/below"), { recursive: true });
write("Long Leap.RULES", `\uFEFF${LEAP.replaceAll("\n", "\r\n")}`);
write("study/below/leap.rules", LEAP);
write("leap.rules", LEAP);

test("a roll has its words, its summary and its distribution", async () => {
  const { out } = await cli("2d4");
  expect(out).toMatch(/two d4/i);
  expect(out).toContain("Mean 5 · Deviation 1.58 · Lower quartile 4 · Median 5 · Upper quartile 6");
  expect(out).toMatch(/4 +18\.75% +81\.25% +37\.50%/);
  expect(out).toContain("Computed exactly.");
});

test("formulas stand side by side, and their command makes them again", async () => {
  const line = "roll '(n)d6' 'max(d8, d4) + 1' --n 2 --variant 'more: n = 3'";
  expect((await cli(line)).out).toMatch(/At least 9 +27\.78% +12\.50% +74\.07% +12\.50%/);
  expect((await cli(`table ${line} --chart values`)).out).toMatch(/Total.*7\.0 .*two d6, summed/s);
  const first = await json(line);
  expect(await json(commandOf(first).replace("ritual-odds ", ""))).toEqual(first);
});

test("a rule file is a system, whose parameter keeps a flag that is also an option", async () => {
  const result = await json("table 'Long Leap.RULES' --width 1,4");
  expect([result.system, ...success(result)]).toEqual(["long-leap", 1, 0.5]);
  expect(success(await json("roll '(times)d2 = 2' --times 2"))).toEqual([0.25]);
  expect((await cli("solve leap.rules --help")).out).toMatch(/--width +4/);
});

test("an example is copied, and runs beside its game", async () => {
  const { out: listing } = await cli("rules");
  expect(listing).toMatch(/demon-run +A run of Demon rituals/);
  expect(listing).not.toContain("demon-ritual");
  await cli("rules demon-ritual --out mine.rules");
  expect(readFileSync(path("mine.rules"))).toEqual(
    readFileSync("examples/retired/demon-ritual.rules"),
  );
  const [base, mine] = success(await json("table demon --variant 'mine: rules = mine.rules'"));
  expect(mine).toBe(base);
  expect((await cli("rules demon-ritual --out mine.rules")).err).toMatch(/already a mine.rules/);
});

test("a plug-in's named rules and measures reach the threads", async () => {
  write(
    "plug.js",
    `import { amend, rokugan } from "ritual-odds";
     export default amend(rokugan, { name: "plug", title: "Plug", rules: { helperDice: () => 0 } });`,
  );
  const flags = "--engine exact --workers 2 --measure 'won = success'";
  const { cells } = await json(`--plugin plug.js plug ${flags}`);
  const [alone] = success(await json("table rokugan --participants 1"));
  expect(cells[0].measures.won.value).toBeCloseTo(alone, 9);
});

test("a scenario reads rule files beside or below it, and no others", async () => {
  write("study/in.yaml", "system: below\\leap.rules\nengine: exact\n");
  expect(success(await json("run study/in.yaml"))).toEqual([0.5]);
  const outside = ["../leap.rules", path("leap.rules"), ...(onWindows ? [] : ["link.rules"])];
  if (!onWindows) symlinkSync(path("leap.rules"), path("study/link.rules"));
  for (const [index, file] of outside.entries()) {
    const key = index > 0 ? `system: ${file}` : `system: pool\nvariants: { a: { rules: ${file} } }`;
    write(`study/out${index}.yaml`, key);
    const { code, err } = await cli(`run study/out${index}.yaml`);
    expect([code, err]).toEqual([
      2,
      expect.stringMatching(/line \d: .* must be in the same folder/),
    ]);
  }
});

test.each([
  ["roll 3d6 + 2", /single quotes: '3d6 \+ 2'/],
  ["roll 'd20 >= dc'", /needs a value for dc.*--dc/],
  ["table roll 'd20 >= dc'", /needs a value for dc.*--dc/],
  ["leap.rules --out leap.rules --format text", /the file being read/],
  ["rokugan --measure 'collapse or failure'", /needs a name/],
  ["missing.rules", /missing.rules could not be read/],
  ["rokugan --variant 'wonds = 1'", /Did you mean wounds/],
])("%s is refused", async (line, message) => {
  const { code, err } = await cli(line);
  expect([code, err]).toEqual([2, expect.stringMatching(message)]);
});

const TWICE = 'how = try written\nif how = "success": end success\ndo written\n';

test("the files that one extends travel in its result and its variants", async () => {
  mkdirSync(path("stack/below"), { recursive: true });
  write("stack/below/leap.rules", LEAP);
  write("stack/below/twice.rules", `extends leap.rules\n${TWICE}`);
  write("stack/wide.rules", "extends below/twice.rules\ngiven width = 6\n");
  write("stack/inline.yaml", "rules: |\n  extends wide.rules\n  given width = 4\n");
  expect(success(await json("table stack/inline.yaml"))).toEqual([0.75]);
  const first = await json(
    "table stack/wide.rules --variant 'near: rules = stack/below/twice.rules'",
  );
  expect(success(first)).toEqual([0.305555556, 0.75]);
  expect(first.rules).toContain(`=== below/leap.rules ===\n${LEAP}`);
  write("moved.yaml", toScenarioFile(first));
  const again = await json("table moved.yaml");
  expect([again.rules, ...success(again)]).toEqual([first.rules, ...success(first)]);
  expect(
    (await cli("table stack/wide.rules --format json --out stack/below/leap.rules")).code,
  ).not.toBe(0);
  expect(readFileSync(path("stack/below/leap.rules"), "utf8")).toBe(LEAP);
});

test.skipIf(onWindows)("a file extends only what is beside or below it", async () => {
  mkdirSync(path("closed"));
  symlinkSync(path("leap.rules"), path("closed/link.rules"));
  write("closed/plain", LEAP);
  for (const [base, problem] of [
    ["link.rules", /line 1, column 9: link.rules must be in the same folder/],
    ["../leap.rules", /only one that is beside it/],
    ["plain", /no system named "plain"/],
    ["top.rules", /cannot extend itself/],
  ]) {
    write("closed/top.rules", `extends ${base}\n`);
    expect((await cli("closed/top.rules")).err).toMatch(problem);
  }
});
