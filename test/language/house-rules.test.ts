import { expect, test } from "vitest";
import { amend, builtInSystems, defineSystem, explain, rokugan } from "../../src/index.js";
import {
  compileRules,
  namedRulesOf,
  parameterFormula,
  rebuild,
  withMeasures,
  withRules,
} from "../../src/language/index.js";
import { isTrusted } from "../../src/systems/trust.js";
import { SIGMAS, standardError } from "../support/statistics.js";
import { cellsOf, measuresOf, named, simulated } from "./support.js";

const success = async (system, set) => (await measuresOf(system, set)).success.value;
const rollKeep = (roll, keep, tn, more) => success("roll-keep", { roll, keep, tn, ...more });
const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
const TROUBLE = { ring: 5, participants: 4, distraction: "5%" };

/** Both engines must come to `value`. */
async function expectSuccess(system, set, value) {
  expect(await success(system, set)).toBeCloseTo(value, 10);
  const sampled = (await simulated(system, set)).success;
  expect(Math.abs(sampled.value - value)).toBeLessThan(SIGMAS * standardError(sampled));
}

test("helpers add the leader's Insight", async () => {
  const system = withRules(rokugan, { "helper-dice": "floor((helper-ring + insight) / 2)" });
  await expectSuccess(system, { roster: "4/2 1/2" }, await rollKeep(3 + 3 + 1, 2, 20));
});

test("a Void reroll, of the better of two or only after a miss", async () => {
  const twice = 1 - (1 - (await rollKeep(5, 2, 17))) ** 2;
  await expectSuccess(
    withRules(rokugan, { "casting-roll": "max(written, written)" }),
    { bonus: 3 },
    twice,
  );
  const file =
    "extends rokugan\ndefine casting-roll:\n  first = written\n  if first + bonus >= tn: return first\n  return written";
  await expectSuccess(compileRules(file), { bonus: 3 }, twice);
});

test("nines explode", async () => {
  const system = withRules(rokugan, { "casting-roll": "(dice)k(keep)!!>=9" });
  await expectSuccess(system, {}, await rollKeep(5, 2, 20, { "explode-on": 9 }));
});

test("tens cancel ones", async () => {
  let made = 0;
  for (let hand = 0; hand < 10_000; hand++) {
    const faces = [...String(hand).padStart(4, "0")].map((digit) => Number(digit) + 1);
    const count = (test) => faces.filter(test).length;
    const ones = Math.max(0, count((face) => face === 1) - count((face) => face === 10));
    if (count((face) => face >= 6) - ones >= 2) made++;
  }
  const system = withRules(named("pool"), { ones: "max(0, written - count(roll, 10))" });
  await expectSuccess(system, { dice: 4, needed: 2 }, made / 10_000);
});

test("a rank needs that many successes", () => {
  const { needs, valueIn } = parameterFormula(named("demon"), "needed", "Rank");
  expect([needs, valueIn({ rank: 4 })]).toEqual([["rank"], 4]);
  expect(parameterFormula(named("demon"), "needed", "1..3")).toBeUndefined();
  expect(() => parameterFormula(rokugan, "willpower", "ring + d6")).toThrow("cannot roll");
  expect(() => parameterFormula(rokugan, "willpower", "ring / 2").valueIn({})).toThrow(
    "floor(ring / 2)",
  );
});

test("each Ceremony helper rolls, and a failure costs 1", async () => {
  const system = compileRules(`extends ceremony
given helper-skill = 10 in 3..18
define effective-skill:
  left = written
  repeat helpers:
    if 3d6 > helper-skill: left -= 1
  return left`);
  const set = { magery: 10, helpers: 10, qp: 10, skill: 14 };
  let expected = 0;
  for (let failures = 0; failures <= 10; failures++)
    expected +=
      (choose(10, failures) / 1024) * (await success("ceremony", { ...set, modifier: -failures }));
  await expectSuccess(system, set, expected);
  const { trial } = await explain({ system, set }, "gutter");
  expect(trial.outcome).toBe("gutter");
  expect(trial.lines.filter(({ text }) => text.startsWith("3d6"))).toHaveLength(11);
});

const SITUATIONS = {
  rokugan: TROUBLE,
  demon: { tens: "again" },
  pool: { tens: "double" },
  "demon-learning": { tens: "again" },
  "ceremony-upkeep": { days: 5 },
  "roll-keep": { emphasis: true },
};

test.each(builtInSystems.map((system) => [system.name, system]))(
  "in %s, every rule can be replaced by what is written",
  async (name, system) => {
    const rules = namedRulesOf(system).map((rule) => [rule.name, "written"]);
    expect(rules.length).toBeGreaterThan(0);
    const before = await measuresOf(system, SITUATIONS[name]);
    const after = await measuresOf(withRules(system, Object.fromEntries(rules)), SITUATIONS[name]);
    for (const [measure, { value }] of Object.entries(before))
      expect(after[measure].value, measure).toBeCloseTo(value, 10);
  },
);

test("a file's parameter may share a name with what the system works out, and a sweep of it is right", async () => {
  const system = compileRules(
    "extends rokugan\nhouse keep = 1 in 1..9\ndefine wounds = min(present, keep)",
  );
  const cells = await cellsOf({ system, set: TROUBLE, sweep: { keep: "1..3" } });
  for (const [index, { measures }] of cells.entries()) {
    const rules = { wounds: (_p, present) => Math.min(present, index + 1) };
    const capped = await measuresOf(
      amend(rokugan, { name: "capped", title: "Capped", rules }),
      TROUBLE,
    );
    expect(measures.wounds.value).toBeCloseTo(capped.wounds.value, 12);
  }
});

test("a measure of one's own is a chance or a mean, in both engines", async () => {
  const system = withMeasures(rokugan, {
    grim: "collapse or leader-wounds >= 4",
    others: "wounds - leader-wounds",
    both: "grim and backlash",
  });
  const exact = await measuresOf(system, TROUBLE, { distribution: true });
  const fours = exact["leader-wounds"].distribution.find(([wounds]) => wounds === 4)[1];
  expect(exact.grim.value).toBeCloseTo(exact.collapse.value + fours, 12);
  expect(exact.both.value).toBeCloseTo(exact.grim.value, 12);
  expect(exact.others.value).toBeCloseTo(exact.wounds.value - exact["leader-wounds"].value, 12);
  for (const trials of [100, 40_000]) {
    const { others, wounds, ...rest } = await simulated(system, TROUBLE, trials);
    expect(others.value).toBeCloseTo(wounds.value - rest["leader-wounds"].value, 12);
  }
});

test("a measure also counts a ritual that nobody rolls for", async () => {
  const system = withMeasures(named("demon"), { lost: "not success", short: "cost - offered" });
  for (const measures of [measuresOf, simulated]) {
    const { lost, short, unfunded } = await measures(system, { "extra-cost": 9, faith: 1 });
    expect([unfunded.value, lost.value, short.value > 0]).toEqual([1, 1, true]);
  }
});

test("a recipe is plain data that makes the same system, and a plug-in inherits no trust", () => {
  const file = compileRules("extends rokugan\ndefine wounds = 1");
  const system = withMeasures(withRules(file, { wounds: "written + 1" }), { hurt: "wounds > 0" });
  expect(rebuild(structuredClone(system.recipe), builtInSystems)).toBe(system);
  expect(Object.keys(system)).not.toContain("recipe");
  const plugin = defineSystem({ ...system, name: "mine" });
  expect([system, plugin, withMeasures(plugin, { won: "success" })].map(isTrusted)).toEqual([
    true,
    false,
    false,
  ]);
});

test("a simulated mean's interval allows for what was too rare to come up", async () => {
  const jackpot = compileRules("add d6 to gold\nif chance(0.01%): add 100000 to gold");
  expect((await simulated(jackpot, {}, 1000)).gold.high).toBeGreaterThan(13.5);
  const harsh = withRules(rokugan, { wounds: "1000 * written" });
  const rare = { ...TROUBLE, distraction: "0.001%" };
  const { value } = (await measuresOf(harsh, rare)).wounds;
  expect((await simulated(harsh, rare, 1000)).wounds.high).toBeGreaterThan(value);
});
