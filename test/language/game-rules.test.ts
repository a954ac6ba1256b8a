// What the games' texts hand to their named rules, and what their descriptions say under a file or a formula.
import { expect, test } from "vitest";
import { compileRules, demon, rokugan, run } from "../../src/index.js";
import { withRules } from "../../src/language/index.js";
import { inspect, situationOf } from "../../src/systems/situation.js";
import { measuresOf } from "./support.js";

test.each(["willpower-roll", "effort-roll"])(
  "%s counts the helper who lost focus among those present",
  async (name) => {
    const others = { "willpower-roll": "99", "effort-roll": "99" };
    const system = withRules(rokugan, { ...others, [name]: "if present = 3 then 99 else 0" });
    const { backlash } = await measuresOf(system, { "forced-break": "helper" });
    expect(backlash.value).toBe(0);
  },
);

test.each([
  ["either", [0, 0, 1]],
  ["prolonged", [0, 1, 1]],
  ["advanced", [1, 0, 1]],
])("with the free advantage %s, a Demon ritual pays only for the other", (free, extra) => {
  const uses = [{ prolonged: true }, { advanced: true }, { prolonged: true, advanced: true }];
  const costs = uses.map(
    (used) => inspect(situationOf(demon, { ...used, "free-advantage": free })).facts.cost,
  );
  expect(costs).toEqual(extra.map((more) => 1 + more));
});

test("a parameter that the game would not read has an effect once a formula reads it", () => {
  const idleIn = (system) => [...inspect(situationOf(system, {})).idle.keys()];
  expect(idleIn(rokugan)).toContain("shared-divisor");
  const idle = idleIn(withRules(rokugan, { "helper-dice": "shared-divisor" }));
  expect(idle).toEqual(idleIn(rokugan).filter((name) => name !== "shared-divisor"));
});

test.each(["void", "helper-void"])("%s cannot be given beside a party", async (name) => {
  const question = {
    system: compileRules("extends rokugan\nstat void = 1"),
    party: { Aiko: { ring: 3, insight: 2, willpower: 3 } },
    circle: { leader: "Aiko" },
    set: { [name]: 2 },
  };
  await expect(run(question)).rejects.toThrow(`${name} comes from the party`);
});

test("a habit reads a helper's own Insight Rank, or is refused if that is not known", async () => {
  const dropping = (line) =>
    `extends rokugan\nfor helper in helpers:\n  ${line}\n  if drop: remove helper\ndo written`;
  const test = "helper.insight < 3";
  const [inline, habit] = [
    dropping(`drop = ${test}`),
    `${dropping("choose drop")}\ndefine drop = ${test}`,
  ];
  const success = async (text) =>
    (await measuresOf(compileRules(text), { insight: 3 })).success.value;
  expect(await success(habit)).toBeCloseTo(await success(inline), 12);
  expect(() => withRules(compileRules(dropping("choose drop")), { drop: test })).toThrow(
    "stat insight = 2",
  );
});

test("a parameter with the name of one of the game's values is refused or remarked on", () => {
  const file = "extends rokugan\ngiven casting-tn = 5";
  expect(() => compileRules(`${file}\ndo cast(5, 2, casting-tn)`)).toThrow("worked out by rokugan");
  expect(compileRules(file).remarks(situationOf(rokugan, {}).context)).toContain(
    "No rule uses casting-tn.",
  );
});
