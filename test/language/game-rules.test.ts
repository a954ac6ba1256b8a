// What the games' texts hand to their named rules, and what their descriptions say under a file or a formula.
import { expect, test } from "vitest";
import { compileRules, demon, rokugan, run } from "../../src/index.js";
import { withRules } from "../../src/language/index.js";
import { read, situationOf } from "../../src/systems/situation.js";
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
    (used) => read(situationOf(demon, { ...used, "free-advantage": free })).facts.cost,
  );
  expect(costs).toEqual(extra.map((more) => 1 + more));
});

test("a parameter that the game would not read has an effect once a formula reads it", () => {
  const idleIn = (system) => [...read(situationOf(system, {})).idle.keys()];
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
