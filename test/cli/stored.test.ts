import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inProcessSandbox } from "../support/in-process.js";

const { cli, write } = inProcessSandbox();
const stored = readFileSync("test/fixtures/format-1.json", "utf8");

test("a stored result is shown as it is, and never run again", async () => {
  write("old.json", `\uFEFF${stored.replaceAll("\n", "\r\n")}`);
  write("cut.json", stored.slice(0, -200));
  const [table, report, flag, cut, over] = await Promise.all([
    cli("table old.json --measure backlash"),
    cli("run old.json --times 20 --format html"),
    cli("run old.json --seed 2"),
    cli("run cut.json"),
    cli("run old.json --out old.json"),
  ]);
  expect(table.out).toMatch(/Backlash.*seed 7/s);
  expect(report.out.replace(/<[^>]*>/g, "")).toMatch(
    /at least once in 20.*--precision 0.1% --times 20/s,
  );
  expect(flag).toMatchObject({ code: 2, err: expect.stringContaining("--seed would need a new") });
  expect(cut).toMatchObject({ code: 2, err: expect.stringContaining("cut short") });
  expect(over).toMatchObject({ code: 2, err: expect.stringContaining("the file being read") });
});

test("a stored sweep is shown again with the figures of its first answer", async () => {
  const sweep = "rokugan --participants 2..4 --distraction 1% --trials 500";
  const [first] = await Promise.all([cli(sweep), cli(`${sweep} --out kept.json`)]);
  expect(first.out).toContain("Computed exactly");
  expect((await cli("run kept.json")).out).toBe(first.out);
});

test("diff exits with 1 only if something differs", async () => {
  const scenario = readFileSync("test/fixtures/format-1.yaml", "utf8");
  write("printed.json", stored);
  write("same.yaml", scenario);
  write("other.yaml", scenario.replace(/insight: 3/, "insight: 2"));
  const [same, other] = await Promise.all(
    ["same", "other"].map((name) => cli(`diff printed.json ${name}.yaml`)),
  );
  expect(same).toMatchObject({ code: 0, out: expect.stringContaining("No figure changed") });
  expect(other).toMatchObject({ code: 1, out: expect.stringContaining("Insight Rank 3 → 2") });
});
