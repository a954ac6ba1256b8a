import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { solveScenario } from "../../../src/analysis/solve/index.js";
import { tuneScenario } from "../../../src/analysis/tune/index.js";
import { inlinePool } from "../../../src/engine/workers/inline.js";
import { builtInSystems } from "../../../src/language/built-in.js";
import { run } from "../../../src/library.js";
import { toText as tuningAsText } from "../../../src/render/library.js";
import { tuningVerdict } from "../../../src/render/sentences/tune.js";
import { variantFromText } from "../../../src/scenario/draft.js";
import { draftFromObject } from "../../../src/scenario/files/document.js";
import { buildScenario } from "../../../src/scenario/scenario.js";
import { words } from "../../support/command.js";
import { memoized } from "../../support/memo.js";
import { storable } from "../../support/stored.js";

const scenarioOf = (question) => buildScenario(draftFromObject(question), builtInSystems);
const here = ({ system }) => ({ pool: inlinePool(scenarioOf({ system }).system) });
const tune = storable((question, wishes) =>
  tuneScenario(scenarioOf(question), wishes, here(question)),
);
const exactly = memoized((question) => run({ ...question, engine: "exact" }, here(question)));
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);

/** Small searches, in which a change can make a cell illegal or unfunded. Each rule has its written value first. */
const GROUNDS = [
  {
    question: { system: "demon", set: { lore: 3 }, sweep: { faith: [3, 1, 2], rank: [2, 3, 4] } },
    rules: {
      "difficulty-base": [2, 0, 4, 5],
      "extra-cost": [0, 1],
      lore: [3, 2, 4],
      tens: ["plain", "double"],
    },
    measures: ["success", "botch"],
  },
  {
    question: {
      system: "rokugan",
      set: { distraction: "5%", mastery: 3 },
      sweep: { participants: [1, 2, 3, 4, 6] },
    },
    rules: { "break-tn": [5, 2, 3, 7], "ritual-divisor": [2, 1, 4], insight: [2, 1, 3] },
    measures: ["success", "backlash"],
  },
];

function wishesOn({ question, rules, measures }) {
  const axes = Object.keys(question.sweep);
  const [axis, measure] = [axes, measures].map((all) => fc.constantFrom(...all));
  const at = fc.option(fc.record({ axis, index: fc.nat(1) }), { nil: undefined, freq: 2 });
  const percent = fc.integer({ min: 1, max: 99 });
  const level = fc.record({ measure, at, ends: fc.tuple(percent, percent), form: fc.nat(2) });
  const trend = fc.record({ measure, axis, rises: fc.boolean(), by: fc.constantFrom(0, 2, 10) });
  // A floor and a ceiling that are close together, on different cells, are likely to conflict.
  const rivals = fc.tuple(level, axis, percent).map(([third, along, bound]) => [
    ...[0, 1].map((form) => ({
      measure: "success",
      at: { axis: along, index: form },
      ends: [bound, bound],
      form,
    })),
    ...(bound % 2 ? [third] : []),
  ]);
  return fc.record({
    ground: fc.constant({ question, rules }),
    vary: fc.subarray(Object.keys(rules), { minLength: 1, maxLength: 3 }),
    wishes: fc.oneof(fc.array(fc.oneof(level, trend), { minLength: 1, maxLength: 3 }), rivals),
    top: fc.integer({ min: 1, max: 6 }),
  });
}

/** A wish as it is typed, and its least margin over some cells, worked out with nothing of tune's. */
function targetOf({ measure, at, ends, form, axis, rises, by }, { sweep }) {
  const value = (cell) =>
    cell.status === "ok" && !cell.unfunded ? cell.measures[measure].value : undefined;
  const least = (margins) =>
    Math.min(...margins.map((each) => (Number.isNaN(each) ? -Infinity : each)));
  const legal = (base) => [...base.keys()].filter((i) => base[i].status === "ok");
  if (axis) {
    const margin = (cells, base) =>
      least(
        legal(base).flatMap((i) => {
          const others = Object.keys(sweep).filter((name) => name !== axis);
          const [next] = legal(base)
            .filter((j) => others.every((name) => base[j].params[name] === base[i].params[name]))
            .filter((j) => base[j].params[axis] > base[i].params[axis])
            .sort((a, b) => base[a].params[axis] - base[b].params[axis]);
          if (next === undefined) return [];
          return (rises ? -1 : 1) * (value(cells[next]) - value(cells[i])) + by / 100;
        }),
      );
    return {
      typed: `${measure} never ${rises ? "rises" : "falls"} with ${axis} by ${by}%`,
      margin,
    };
  }
  const [low, high] = [Math.min(...ends) - 0.123, Math.max(...ends) + 0.123].map(
    (end) => +end.toFixed(3),
  );
  const only = at && sweep[at.axis][at.index];
  const room = (v) =>
    Math.min(form === 1 ? Infinity : v - low / 100, form === 0 ? Infinity : high / 100 - v);
  return {
    typed:
      [`${measure}>=${low}%`, `${measure} < ${high}%`, `${measure} in ${low}%..${high}%`][form] +
      (at ? ` at ${at.axis}=${only}` : ""),
    margin: (cells, base) =>
      least(
        legal(base)
          .filter((i) => !at || base[i].params[at.axis] === only)
          .map((i) => room(value(cells[i]))),
      ),
  };
}

/** Every change with its margins, the smallest first. */
async function bruteForce(question, written, sets, targets) {
  const variants = Object.fromEntries(sets.slice(1).map((set, i) => [`v${i}`, set]));
  const { cells } = await exactly({ ...question, variants });
  const size = cells.length / sets.length;
  return sets
    .map((set, i) => {
      const own = cells.slice(i * size, (i + 1) * size);
      const margins = targets.map(({ margin }) => margin(own, cells.slice(0, size)));
      const met = margins.map((margin) => margin >= -1e-9);
      const steps = Object.entries(set).map(([name, to]) =>
        typeof to === "number" ? Math.abs(to - written[name]) : 1,
      );
      return {
        set,
        margins,
        met,
        meets: met.every(Boolean),
        size: 1000 * steps.length + steps.reduce((sum, each) => sum + each, 0),
        distance: margins.reduce((sum, margin) => sum + Math.min(1e6, Math.max(0, -margin)), 0),
      };
    })
    .sort((a, b) => a.size - b.size);
}

function truthOf(all, { changes }) {
  const text = (set) => JSON.stringify(Object.entries(set).sort());
  return all.find(({ set }) => text(set) === text(changes));
}

function expectTrue(result, all) {
  const { proposals, tuning } = result;
  for (const entry of [{ ...tuning.written, changes: {} }, ...proposals]) {
    const truth = truthOf(all, entry);
    expect(entry.meets).toBe(truth.meets);
    expect(entry.open).toBeUndefined();
    for (const [i, { met, margin = -Infinity }] of entry.targets.entries()) {
      expect(met).toBe(truth.met[i]);
      expect(margin).toBeCloseTo(truth.margins[i], 9);
    }
  }
  const possible = (indexes) => all.some(({ met }) => indexes.every((i) => met[i]));
  const indexes = [...tuning.targets.keys()];
  expect(tuning.changes).toBe(all.length - 1);
  expect(tuning.conflicts.length > 0).toBe(!possible(indexes));
  expect(
    tuningVerdict(result).startsWith("None of") || /^The one/.test(tuningVerdict(result)),
  ).toBe(!possible(indexes));
  for (const i of indexes.filter((each) => !possible([each])))
    expect(tuning.conflicts).toContainEqual([i]);
  for (const conflict of tuning.conflicts) {
    expect(possible(conflict)).toBe(false);
    for (const i of conflict) expect(possible(conflict.filter((each) => each !== i))).toBe(true);
  }
  expect(tuningAsText(result)).not.toMatch(/undefined|NaN|Infinity/);
}

describe("against brute force", () => {
  test("named rules: the ranking, the margins, the conflicts and the variants", async () => {
    const seen = { met: 0, unmet: 0, conflict: 0, barred: 0, cut: 0 };
    const check = async ({ ground: { question, rules }, vary, wishes, top }) => {
      const targets = wishes.map((wish) => targetOf(wish, question));
      const written = Object.fromEntries(vary.map((name) => [name, rules[name][0]]));
      let sets = [{}];
      for (const name of vary)
        sets = sets.flatMap((set) => [
          set,
          ...rules[name].slice(1).map((to) => ({ ...set, [name]: to })),
        ]);
      const all = await bruteForce(question, written, sets, targets);
      const result = await tune(question, {
        targets: targets.map(({ typed }) => typed),
        vary: vary.map((name) => `${name}=${rules[name].join(", ")}`),
        top,
      });
      expectTrue(result, all);

      const misses = all.filter(({ meets, size }) => !meets && size > 0);
      const due = [
        ...all.filter(({ meets }) => meets),
        ...misses.sort((a, b) => a.distance - b.distance),
      ];
      const score = ({ meets, size, distance }) => (meets ? -size : distance);
      expect(result.proposals).toHaveLength(Math.min(top, due.length));
      for (const [i, proposal] of result.proposals.entries())
        expect(score(truthOf(all, proposal))).toBeCloseTo(score(due[i]), 7);
      if (!result.tuning.exhaustive) expect(result.proposals.at(-1).meets).toBe(true);

      const last = result.proposals.at(-1);
      if (last.variant) {
        const draft = {
          ...draftFromObject(question),
          variants: [variantFromText(last.variant, "")],
        };
        const [{ set }] = buildScenario(draft, builtInSystems).variants;
        const { cells } = await exactly({ ...question, variants: { again: set } });
        const odds = (some) =>
          some.slice(-cells.length / 2).map(({ measures }) => measures?.success.value);
        expect(odds(result.cells)).toEqual(
          odds(cells).map((each) => (each === undefined ? each : expect.closeTo(each, 12))),
        );
      }
      seen[result.proposals[0].meets ? "met" : "unmet"]++;
      seen.conflict += result.tuning.conflicts.some(({ length }) => length > 1);
      seen.barred += result.proposals.some((each) => each.targets.some(({ barred }) => barred));
      seen.cut += !result.tuning.exhaustive;
    };
    await fc.assert(fc.asyncProperty(fc.oneof(...GROUNDS.map(wishesOn)), check), {
      seed: 5,
      numRuns: 120,
    });
    for (const [what, count] of Object.entries(seen)) expect(count, what).toBeGreaterThan(2);
  });

  test("unnamed rules: every one and two of those that bear on it, less the needless pairs", async () => {
    const question = { system: "demon", set: { lore: 4 }, sweep: { rank: [2, 3, 4] } };
    const written = {
      "difficulty-base": 2,
      sigil: 1,
      incantation: 1,
      "ones-cancel": true,
      botch: "revised",
      tens: "plain",
    };
    const values = [
      range(0, 10),
      range(0, 5),
      range(0, 5),
      [false],
      ["classic", "none"],
      ["double", "again"],
    ];
    const singles = Object.keys(written).map((name, i) =>
      values[i].filter((to) => to !== written[name]).map((to) => ({ [name]: to })),
    );
    const pairs = singles.flatMap((own, i) =>
      own.flatMap((first) =>
        singles
          .slice(i + 1)
          .flat()
          .map((second) => ({ ...first, ...second })),
      ),
    );
    const isPart = (part, whole) =>
      part !== whole && Object.entries(part.set).every(([name, to]) => whole.set[name] === to);
    let padded = 0;
    const check = async ({ wishes, top }) => {
      const targets = wishes.map((wish) => targetOf(wish, question));
      const all = await bruteForce(question, written, [{}, ...singles.flat(), ...pairs], targets);
      const result = await tune(question, { targets: targets.map(({ typed }) => typed), top });
      expectTrue(result, all);
      const hits = all.filter(({ meets }) => meets);
      const due = hits.filter((hit) => !hits.some((other) => isPart(other, hit))).slice(0, top);
      const listed = result.proposals.map((proposal) => truthOf(all, proposal));
      expect(listed.filter(({ meets }) => meets).map(({ size }) => size)).toEqual(
        due.map(({ size }) => size),
      );
      const isPadded = (pair) =>
        all.slice(1).some((part) => {
          const worth = 0.1 * Math.min(part.distance, all[0].distance - pair.distance);
          return isPart(part, pair) && part.distance - pair.distance < worth;
        });
      expect(listed.filter((each) => !each.meets && isPadded(each))).toEqual([]);
      if (hits.length > 0) return;
      const sorted = all.toSorted((a, b) => a.distance - b.distance);
      const nearest = sorted.find((each) => !isPadded(each));
      padded += nearest.distance > sorted[0].distance + 1e-7;
      expect((listed[0] ?? all[0]).distance).toBeCloseTo(nearest.distance, 7);
    };
    const wishes = wishesOn({ question, rules: written, measures: ["success", "botch"] });
    await fc.assert(fc.asyncProperty(wishes, check), { seed: 2, numRuns: 20 });
    expect(padded).toBeGreaterThan(0);
  });
});

describe("by simulation", () => {
  const question = { system: "pool", sweep: { dice: "3..5" }, engine: "simulate", trials: "40k" };

  test("it ranks as the exact engine does, where nothing is close", async () => {
    const wishes = {
      targets: ["success in 45%..70%"],
      vary: ["difficulty", "needed=1..3"],
      top: 3,
    };
    const [rolled, exact] = await Promise.all(
      ["simulate", "exact"].map((engine) => tune({ ...question, engine }, wishes)),
    );
    const ranking = ({ proposals }) =>
      proposals.map(({ name, meets, open }) => [name, meets, open]);
    expect(ranking(rolled)).toEqual(ranking(exact));
    expect(rolled.cells.every(({ trials }) => trials === 40_000)).toBe(true);
  });

  test("a target at the very odds stays open, and nothing is claimed of it", async () => {
    // One die at difficulty 8 succeeds 3 times in 10.
    const result = await tune(
      { ...question, sweep: {}, set: { dice: 1 } },
      { targets: ["success in 30%..30%"], vary: ["difficulty"] },
    );
    expect(result.proposals[0]).toMatchObject({ changes: { difficulty: 8 }, open: true });
    expect(result.tuning).toMatchObject({ open: 1, conflicts: [] });
    expect(tuningVerdict(result)).toMatch(/though one may|too close to call/);
  });
});

describe("targets", () => {
  const ceremony = { system: "ceremony", sweep: { skill: [9, 10] } };
  const solve = (targets) =>
    solveScenario(scenarioOf(ceremony), { for: "congregation", targets }, here(ceremony));

  test("solve takes a range, and a different target at each point", async () => {
    const answers = async (targets) =>
      (await solve(targets)).cells.map(({ params }) => params.congregation);
    const [low, high] = await Promise.all(
      ["70%", "90%"].map((bound) => answers([`success>=${bound}`])),
    );
    expect(
      await answers(["success in 70%..95% at skill=9, day=ordinary, success>=90% at skill=10"]),
    ).toEqual([low[0], high[1]]);
    await expect(solve(["success never falls with skill"])).rejects.toThrow("use tune with --vary");
    await expect(solve(["success>=9% at congregation=3"])).rejects.toThrow("what is solved for");
  });

  test.each([
    ["success in 15..30%", "unclear as a chance"],
    ["success in 30%..15%", "runs backwards"],
    ["success in 15%-30%", "is not a range"],
    ["success never drops with skill", 'should look like "success never falls'],
    ["success never falls with qp", "needs a sweep of qp"],
    ["success never falls with skill at skill=9", "no two legal cells"],
    ["success>=50% at skill=11", "no cell of this sweep has the skill"],
    ["success>=50% at skill 9", "should look like"],
    ["sucess>=50%", "Did you mean success?"],
    ["at skill=10 success>=50%", /"at" goes last/],
    ["success>=50% at skill>=10", /should look like "at rank=4..5/],
  ])("%s is refused", async (target, message) => {
    await expect(tune(ceremony, { targets: [target] })).rejects.toThrow(message);
  });

  test.each([
    [["skill"], "the sweep runs over skill"],
    [["qp"], "Narrow it"],
    [["qp-per-bonus", "month-cost"], "999,999 changes"],
    [["magery", "magery=1..2"], "already varied"],
  ])("--vary %j is refused at once", async (vary, message) => {
    await expect(tune(ceremony, { targets: ["success>=50%"], vary })).rejects.toThrow(message);
  });
});

test("the atlas's tuned circle has the variants that the command in its comment proposes", async () => {
  const text = readFileSync("reports/rokugan-6-tuned.yaml", "utf8");
  const study = parse(text);
  const typed = words(text.match(/(?<=^# {3}).*/gm).join(" "));
  const given = (flag) => typed.filter((_, i) => typed[i - 1] === `--${flag}`);
  for (const [name, value] of Object.entries({ ...study.set, ...study.sweep }))
    expect(given(name)).toEqual([String(value)]);
  const { proposals } = await tune(study, { targets: given("target"), top: Number(given("top")) });
  expect(proposals.every(({ meets }) => meets)).toBe(true);
  expect(proposals.map(({ changes }) => changes)).toEqual(Object.values(study.variants));
});
