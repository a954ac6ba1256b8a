import {
  defineSystem,
  diff,
  findingsOf,
  run,
  times,
  toReport,
  toText,
  tune,
  tuningAsText,
} from "ritual-odds";
import { describe, expect, test } from "vitest";
import { diffOf } from "../../src/analysis/diff/index.js";
import { storedResult } from "../../src/analysis/stored/index.js";
import { sortedOf } from "../../src/analysis/transforms/sort.js";
import { timesOf } from "../../src/analysis/transforms/times.js";

const exact = (question) => run({ system: "pool", engine: "exact", ...question });

describe("--times", () => {
  test("gives what so many rituals in a row give", async () => {
    const rites = (count) =>
      defineSystem({
        name: "rites",
        title: "Rites",
        parameters: {},
        outcomes: { done: { label: "Done" } },
        events: { warp: { label: "Warp" } },
        tallies: { hits: { label: "Hits" } },
        start: () => ({ held: 0 }),
        turn(_, trial, state) {
          const { hits } = trial.pool(2, 8);
          trial.add.hits(hits);
          if (hits === 2) trial.mark.warp();
          return ++state.held === count ? "done" : undefined;
        },
      });
    const [one, seven] = await Promise.all([1, 7].map((n) => exact({ system: rites(n) })));
    const { measures } = timesOf(one, 7).cells[0];
    for (const name of ["done", "warp", "hits"])
      expect(measures[name].value).toBeCloseTo(seven.cells[0].measures[name].value, 10);
  });

  test("converts intervals, exact values and changes, and drops distributions", async () => {
    const variants = { hard: { difficulty: 9 }, same: { difficulty: 6 } };
    const one = await run(
      { system: "pool", trials: 5000, distribution: true, variants },
      { check: true },
    );
    const many = timesOf(one, 20);
    const over = (chance) => 1 - (1 - chance) ** 20;
    const [base, hard, same] = many.cells.map(({ measures }) => measures.botch);
    for (const field of ["value", "low", "high", "exact"])
      expect(hard[field]).toBeCloseTo(over(one.cells[1].measures.botch[field]), 12);
    expect(hard.change.value).toBeCloseTo(hard.value - base.value, 12);
    expect(same.change).toEqual({ value: 0, low: 0, high: 0 });
    expect(JSON.stringify(many.cells)).not.toMatch(/distribution/i);
    expect(many.glossary.quantities.some(({ kind }) => kind === "outcome")).toBe(false);
    expect(findingsOf(many)[0].text).toContain("at least once in 20");
    expect(() => timesOf(many, 3)).toThrow("already about 20 rituals");
  });

  test("does not pass off one ritual's precision as that of twenty", async () => {
    const many = timesOf(await run({ system: "pool", precision: "1%" }), 20);
    expect(toText(many)).not.toContain("±1%");
  });
});

describe("--sort and --top", () => {
  test("list a sweep's best points, each with its own variant's cell", async () => {
    const sweep = { dice: "1..6", difficulty: "4..8" };
    const all = await exact({ sweep, variants: { calm: { botch: "none" } } });
    const top = sortedOf(all, { sort: "botch", top: 4 });
    const botches = (cells) => cells.map(({ measures }) => measures.botch.value);
    expect(botches(top.cells.slice(0, 4))).toEqual(
      botches(all.cells.slice(0, 30))
        .sort((a, b) => a - b)
        .slice(0, 4),
    );
    for (const [index, cell] of top.cells.entries())
      expect(cell.params).toMatchObject(top.cases[index % 4].set);
    expect(storedResult(JSON.parse(JSON.stringify(top)), "it").cells).toHaveLength(8);
  });

  test("put what is illegal or unfunded last, though it never botches", async () => {
    const cases = { poor: { "extra-cost": 9 }, barred: { lore: 0 }, plain: { faith: 2 } };
    const { cases: order } = sortedOf(await exact({ system: "demon", cases }), { sort: "botch" });
    expect(order.map(({ name }) => name)).toEqual(["plain", "poor", "barred"]);
  });
});

describe("diff", () => {
  test("matches cells by their values when a sweep has grown or turned", async () => {
    const old = await exact({ sweep: { dice: "2..4" }, set: { difficulty: 7 } });
    const now = await exact({ sweep: { difficulty: "8, 7", dice: "5, 4, 3" } });
    const { differences, matched } = diffOf(old, now);
    expect(matched).toBe(2);
    expect(differences.map(({ kind, at }) => `${kind} ${at.dice}/${at.difficulty}`)).toEqual([
      "came 5/8",
      "came 4/8",
      "came 3/8",
      "came 5/7",
      "went 2/7",
    ]);
  });

  test("lists changes largest first, and then changes of status", async () => {
    const ask = (set) => exact({ system: "demon", sweep: { faith: "1..6" }, set });
    const diff = diffOf(await ask({}), await ask({ modifier: 3, "extra-cost": 1 }), ["success"]);
    const sizes = diff.differences.slice(0, 5).map(({ moves }) => Math.abs(moves[0].change.value));
    expect(sizes).toEqual([...sizes].sort((a, b) => b - a));
    expect(diff.differences[5]).toMatchObject({ kind: "status", new: { status: "unfunded" } });
    expect(diff.settings).toContainEqual({ name: "modifier", old: 0, new: 3 });
  });

  test("compares distributions value by value, and names one that only a side has", async () => {
    const ask = (roll, more) => run({ roll, distribution: true, engine: "exact", ...more });
    const [twice, mixed] = [await ask("2d6"), await ask("d4 + d8")];
    const [{ moves }] = diffOf(twice, mixed).differences;
    expect(moves.map(({ value }) => value).sort((a, b) => a - b)).toEqual([
      2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12,
    ]);
    expect(moves[0]).toMatchObject({ value: 7, quantity: { name: "total=7" } });
    expect(moves[0].change.value).toBeCloseTo(1 / 8 - 1 / 6, 12);
    expect(diffOf(twice, await ask("d6 + d6")).differences).toEqual([]);
    expect(diffOf(twice, await ask("2d6", { distribution: false })).unmatched).toMatchObject([
      { name: "the distribution of total" },
    ]);

    const rolled = (roll, seed) => ask(roll, { engine: "simulate", trials: 20_000, seed });
    expect(diffOf(twice, await rolled("d4 + d8", 1)).differences[0].moves[0].value).toBe(7);
    for (const seed of [1, 2, 3]) {
      const left = await rolled("3d20!", seed);
      expect(diffOf(await ask("3d20!"), left).differences).toEqual([]);
      expect(diffOf(await rolled("3d20!", seed + 10), left).differences).toEqual([]);
    }
  });

  test("sees no change in noise, however many cells there are, and sees a real one", async () => {
    const sweep = { dice: "1..20", difficulty: "2..10" };
    const roll = (seed, set = {}) => run({ system: "pool", sweep, set, seed, trials: 2000 });
    const truth = await exact({ sweep });
    for (const seed of [1, 2, 3]) {
      const [left, right] = [await roll(seed), await roll(seed + 10)];
      expect(diffOf(left, right).differences).toEqual([]);
      expect(diffOf(truth, left).differences).toEqual([]);
      expect(diffOf(timesOf(truth, 20), timesOf(left, 20)).differences).toEqual([]);
    }
    expect(diffOf(truth, await roll(1, { needed: 2 })).differences.length).toBeGreaterThan(60);
  });
});

test("the library tunes, repeats and compares", async () => {
  const tuned = await tune(
    { system: "pool", set: { dice: 1 } },
    { targets: ["success>=70%"], vary: ["difficulty"], top: 1 },
  );
  expect(tuningAsText(tuned)).toContain("Difficulty 6 → 4");
  expect(await toReport(tuned)).toContain("--vary");
  const one = await exact({ set: { dice: 1 } });
  const twice = times(one, 2);
  expect(twice.cells[0].measures.success.value).toBeCloseTo(0.75, 12);
  expect(await toReport(twice)).toContain("--times 2");
  expect(diff(one, one).differences).toEqual([]);
  expect(diff(one, await exact({ set: { dice: 1, difficulty: 7 } })).differences).not.toEqual([]);
});
