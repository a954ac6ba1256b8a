import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";

import { findingsOf } from "../../src/analysis/findings/index.js";
import { storedResult } from "../../src/analysis/stored/index.js";
import {
  best,
  diff,
  explain,
  run,
  sensitivity,
  solve,
  times,
  toCsv,
  tune,
} from "../../src/index.js";
import { commandOf } from "../../src/render/data/command.js";
import { words } from "../support/command.js";
import { inProcessSandbox } from "../support/in-process.js";
import { oneWorker } from "../support/workers.js";

const { cli, json, path, write } = inProcessSandbox();

/** The die hits on `tn` or more, and a hit deals what it shows. So a hit at TN 7 cannot happen. */
const rules = `given tn = 4 in 1..7
die = d6
if die < tn: end miss
add die to damage
end hit`;
const question = { rules, when: "hit", measures: "damage", engine: "exact" };
const sweep = { ...question, sweep: { tn: "5..7" } };

describe("in the library", () => {
  test("a cell where it cannot happen has no figures, and no change from the base", async () => {
    const variants = { easy: { tn: 5 }, hard: { tn: 7 } };
    const { when, cells } = await run({ ...question, variants }, oneWorker);
    expect(when).toBe("hit");
    expect(cells[1].measures.damage.change.value).toBeCloseTo(0.5, 12);
    expect(cells[2]).toMatchObject({ unmet: "impossible", when: { value: 0, certain: true } });
    expect(cells[2].measures).toEqual({});
    expect(cells[2].when.change.value).toBeCloseTo(-0.5, 12);
  });

  test("a variant's other system is under the same condition, or is refused", async () => {
    const other = (text) => run({ ...question, variants: { d8: { rules: text } } }, oneWorker);
    const { cells } = await other(rules.replace("d6", "d8"));
    expect(cells[1].measures.damage.value).toBeCloseTo(6, 12);
    await expect(other(rules.replace("end hit", "end struck"))).rejects.toThrow(
      /the condition must also suit/,
    );
  });

  test("a finding says that some cells have no figure", async () => {
    const flat = { ...sweep, measures: "hurt = damage > 0" };
    expect(findingsOf(await run(flat, oneWorker)).map(({ text }) => text)).toEqual([
      "Hurt is 100% throughout this sweep where it has a figure.",
    ]);
  });

  test("a cell with no figures meets no target, and is in doubt only if it was merely unseen", async () => {
    const goal = { for: "tn", largest: true, targets: ["damage <= 5.5"] };
    const [exact] = (await solve(question, goal, oneWorker)).cells;
    expect(exact).toMatchObject({ params: { tn: 5 }, solved: true, search: { proven: true } });
    const rolled = { ...question, engine: "simulate", trials: 4000 };
    const [cell] = (await solve(rolled, { ...goal, targets: ["damage <= 5.8"] }, oneWorker)).cells;
    expect(cell).toMatchObject({ params: { tn: 5 }, tooClose: [7], search: { proven: false } });
  });

  test("tune does not take a missing figure for 0", async () => {
    const wishes = { targets: ["damage <= 3"], vary: ["tn"] };
    const { proposals } = await tune(question, wishes, oneWorker);
    expect(proposals.filter(({ meets }) => meets)).toEqual([]);
    expect(proposals[0].changes).toEqual({ tn: 1 });
  });

  test("sensitivity marks a step that leaves no figure, and refuses a start with none", async () => {
    const result = await sensitivity({ ...question, set: { tn: 6 } }, oneWorker);
    const [down, up] = result.sensitivity.levers[0].steps;
    expect(down.change.value).toBeCloseTo(-0.5, 12);
    expect([up.change, up.unmet]).toEqual([undefined, "impossible"]);
    await expect(sensitivity({ ...question, set: { tn: 7 } }, oneWorker)).rejects.toThrow(
      "the condition cannot be met",
    );
  });

  test("best ranks only circles with figures, and each person's risk is conditional too", async () => {
    const party = {
      Aki: { ring: 3, insight: 2, willpower: 3 },
      Ben: { ring: 2, insight: 1, willpower: 2 },
    };
    const asked = { system: "rokugan", party, when: "backlash", measures: "wounds" };
    const [cell] = (await best({ ...asked, set: { distraction: "5%" } }, {}, oneWorker)).cells;
    const risks = Object.values(cell.people).map(({ wounds }) => wounds.value);
    expect(risks.reduce((a, b) => a + b)).toBeCloseTo(cell.measures.wounds.value, 9);
    expect(cell.measures.wounds.value).toBeGreaterThanOrEqual(1 - 1e-9);
    const none = await best({ ...asked, when: "wounds < 0" }, {}, oneWorker);
    expect(none.best.standings).toMatchObject({ meeting: 0, nearest: { unmet: "impossible" } });
  });

  test("explain tells the first trial that meets it", async () => {
    const { trial } = await explain({ rules, when: "damage = 6" });
    expect(trial.tallies.damage).toBe(6);
    await expect(explain({ rules, when: "miss", trials: 50 }, "hit")).rejects.toThrow(
      "none of the first 50 trials gave hit together with miss",
    );
  });

  test("diff compares the condition's chance too, and only like with like", async () => {
    const at = (tn, more) => run({ ...question, set: { tn }, ...more }, oneWorker);
    const [five, six, seven] = await Promise.all([5, 6, 7].map((tn) => at(tn)));
    const names = diff(five, six).differences[0].moves.map(({ quantity }) => quantity.name);
    expect(names).toEqual(expect.arrayContaining(["when", "damage"]));
    expect(diff(six, seven).differences[0].new.status).toBe("impossible");
    const unseen = await at(7, { engine: "simulate", trials: 100 });
    expect(diff(seven, unseen).differences).toEqual([]);
    const always = await at(5, { when: undefined });
    expect(() => diff(always, five)).toThrow("cannot be compared");
    expect(() => times(five, 3)).toThrow("--times cannot go with --when");
  });

  test("CSV has the condition's chance, and why a row is empty", async () => {
    const [head, , , last] = toCsv(await run(sweep, oneWorker)).split("\n");
    const row = Object.fromEntries(head.split(",").map((name, i) => [name, last.split(",")[i]]));
    expect(row).toMatchObject({
      condition: "hit",
      when: "0",
      damage: "",
      reason: "the condition cannot be met",
    });
  });

  test("a stored result opens, unless it has lost its condition", async () => {
    const stored = JSON.parse(JSON.stringify(await run(sweep, oneWorker)));
    expect(storedResult(stored, "it").cells).toHaveLength(3);
    expect(() => storedResult({ ...stored, when: undefined }, "it")).toThrow("damaged");
  });
});

describe("in the command", () => {
  write("hit.rules", rules);

  test.each([
    "hit.rules --tn 5..7 --when hit --trials 1k",
    "hit.rules --tn 5..7 --when hit --trials 1k --distribution --format html",
    "table hit.rules --tn 5..7 --when hit --note Mine --format markdown",
    "figure hit.rules --tn 5..7 --when hit --measure damage --format svg",
  ])("%s says what is conditional, and what has no figure", async (line) => {
    const { out } = await cli(line);
    expect(out).toContain("Conditional on Hit, which has a chance of 0% to 33.33%");
    expect(out).toContain("In 1 cell");
    expect(out.replace(/<script.*/s, "")).not.toContain("NaN");
  });

  test("a book's part has its own", async () => {
    write("book.yaml", "parts:\n  - table: { system: hit.rules, when: hit, measures: damage }\n");
    expect((await cli("book book.yaml --format markdown")).out).toMatch(/ 5\b[\s\S]*chance of 50/);
  });

  test("a report's command gives the same result, and a stored one takes no new condition", async () => {
    await cli('roll 3d6 --when "total >= 16" --out high.json');
    const stored = JSON.parse(readFileSync(path("high.json"), "utf8"));
    const again = await json(commandOf(stored).replace("ritual-odds ", ""));
    expect(words(commandOf(stored))).toContain("total >= 16");
    expect(again.cells).toEqual(stored.cells);
    expect((await cli("run high.json --when done")).err).toContain("would need a new run");
  });

  test("a parameter named when keeps the flag", async () => {
    write("own.rules", "given when = 2\nif d6 > when: end late\nend early");
    const { when, cells } = await json("own.rules --when 3 --engine exact");
    expect([when, cells[0].measures.late.value]).toEqual([undefined, 0.5]);
  });
});

test("a sweep whose condition settles the usual measures shows one that is still open", async () => {
  const { out } = await cli(
    "rokugan --participants 2,3 --ring 3,4 --distraction 5% --when collapse --engine exact",
  );
  expect(out).toMatch(/^Wounds \(mean\)$/m);
  expect(out).not.toMatch(/^Success$/m);
});
