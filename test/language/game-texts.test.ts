// The built-in games are rule text. These tests change that text, as a designer would.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  amend,
  best,
  builtInSystems,
  compileRules,
  defineSystem,
  demon,
  explain,
  rokugan,
  run,
  sensitivity,
  toText,
} from "../../src/index.js";
import { gameTextOf, withRules } from "../../src/language/index.js";
import cases from "../fixtures/program-cases.json";
import { paramsOf } from "../support/arbitrary.js";
import { program } from "../support/programs.js";
import { SIGMAS, standardError } from "../support/statistics.js";
import { cellsOf, measuresOf, named, simulated } from "./support.js";

const on = (game, ...lines) => compileRules([`extends ${game}`, ...lines].join("\n"));
const cellOf = async (system, set, more) => (await cellsOf({ system, set, ...more }))[0];
const success = async (system, set, more) => (await measuresOf(system, set, more)).success.value;
const rollKeep = (roll, keep, tn) => success("roll-keep", { roll, keep, tn });
const valuesOf = (estimates = {}) =>
  Object.fromEntries(
    Object.entries(estimates).map(([name, { value }]) => [name, Number(value.toPrecision(9))]),
  );
const storyOf = async (question, options) =>
  (await explain(question, options)).trial.lines.map(({ text }) => text).join("\n");

describe.each(builtInSystems.map((system) => [system.name, system]))("a copy of %s", (_, game) => {
  const text = gameTextOf(game);
  const brief = game.long ? { days: 4, order: 5, congregation: 3, "year-cost": 1 } : {};

  test("has the same cells, and the same odds once every step counts as changed", async () => {
    const copy = compileRules(text);
    const touched = compileRules(
      `${text.replace(/^step .*:$/gm, '$&\n  say "."').replace("\n", '\nsay "."\n')}`,
    );
    for (const given of fc.sample(paramsOf(game, true), { seed: 29, numRuns: 6 })) {
      const set = { ...given, ...brief };
      const [written, same, changed] = [
        await cellOf(game, set),
        await cellOf(copy, set),
        await cellOf(touched, set),
      ];
      expect(same).toEqual(written);
      expect(changed.status).toBe(written.status);
      expect(valuesOf(changed.measures)).toEqual(valuesOf(written.measures));
    }
  });

  test("says what each step and named rule is", () => {
    const parts = Object.entries({ ...game.steps, ...game.namedRules });
    expect(parts.filter(([, { help }]) => help === "")).toEqual([]);
    expect(Object.keys(game.namedRules)).toEqual(
      expect.arrayContaining(Object.keys(game.origin.game.limits)),
    );
  });
});

const VOID = `stat void = 1 in 0..5
step hold(dice, keep, target):
  spend = false
  if leader.void > 0: choose spend
  leader.void -= spend
  do written(dice + spend, keep + spend, target)
step cast(dice, keep, target):
  more = min(1, leader.void)
  do written(dice + more, keep + more, target)`;
const lifted = (name) => program(name).replace("extends shugenja.rules\n", "");
const ON_ROKUGAN = {
  "void.rules": VOID,
  "campaign.rules": lifted("campaign"),
  "rescue.rules": lifted("rescue"),
};

test.each(cases.filter(({ file }) => ON_ROKUGAN[file]))(
  "$file gives its known answer on top of the game itself (%#)",
  async ({ file, params: { helpers = 2, ...params } = {}, measures: { worth, ...measures } }) => {
    const set = { distraction: "5%", "helper-willpower": 3, participants: helpers + 1, ...params };
    const cell = await cellOf(on("rokugan", ON_ROKUGAN[file]), set);
    if (worth !== undefined) expect(cell.play.worth).toBeCloseTo(worth, 9);
    for (const [name, value] of Object.entries(measures))
      expect(cell.measures[name].value, name).toBeCloseTo(value, 8);
  },
);

describe("people", () => {
  const party = {
    Aiko: { ring: 5, insight: 3, willpower: 3 },
    Daigo: { ring: 4, insight: 1, willpower: 4, distraction: "50%" },
    Emi: { ring: 3, insight: 2, willpower: 2 },
  };
  const circle = { leader: "Aiko", with: ["Daigo", "Emi"] };
  const heir = on(
    "rokugan",
    "step leader-breaks:",
    "  for helper in helpers:",
    "    leader = helper",
    "    return",
    "  do written",
  );
  const handedOver = { "forced-break": "leader", "actions-left": 0, tn: 9 };

  test("a helper who takes the lead rolls their own Ring and Insight Rank", async () => {
    expect(await success(heir, handedOver, { party, circle })).toBeCloseTo(
      await rollKeep(5, 1, 9),
      10,
    );
    expect(await success(heir, { ...handedOver, "helper-insight": 3 })).toBeCloseTo(
      await rollKeep(4, 3, 9),
      10,
    );
    expect(rokugan.parameters["helper-insight"]).toBeUndefined();
  });

  test("and keeps their own distraction", async () => {
    const set = { ...handedOver, "actions-left": 1, "leader-distraction": "100%" };
    const pair = { party, circle: { leader: "Aiko", with: ["Daigo"] } };
    expect((await measuresOf(heir, set, pair)).interrupted.value).toBeCloseTo(0.5, 12);
  });

  test.each([
    ["rokugan", { participants: 3 }, party],
    ["demon", { mudu: 1, khauiki: 1 }, undefined],
    [
      "ceremony",
      { helpers: 2 },
      {
        Aiko: { magery: 3, skill: 9, qp: 4 },
        Daigo: { magery: 1, skill: 9, qp: 4 },
        Emi: { magery: 2, skill: 9, qp: 4 },
      },
    ],
  ])(
    "a stat that is added to %s comes from flags, a roster or the party",
    async (game, set, members) => {
      const system = on(
        game,
        "stat luck = 1 in 0..9",
        "for one in everyone: add one.luck to one.favour",
        "do written",
      );
      const favour = async (more) => (await measuresOf(system, { ...set, ...more })).favour.value;
      expect(await favour({ luck: 4, "helper-luck": 2 })).toBeCloseTo(8, 10);
      expect(await favour({ "roster-luck": "3 9" })).toBeCloseTo(13, 10);
      expect((await cellOf(system, { ...set, "roster-luck": "3" })).reason).toBe(
        "roster-luck lists 1 helper, but the circle has 2",
      );
      if (!members) return;
      const lucky = { ...members, Emi: { ...members.Emi, luck: 7 } };
      const { people } = await cellOf(system, {}, { party: lucky, circle });
      expect(Object.values(people).map(({ favour }) => Math.round(favour.value))).toEqual([
        1, 1, 7,
      ]);
    },
  );

  test("a crowd is refused only by rules that tell its people apart", async () => {
    const crowd = { khauiki: 500 };
    expect((await cellOf(on("demon", "do written", "# and no more"), crowd)).status).toBe("ok");
    const counted = on("demon", "add count(helpers) to heads", "do written");
    expect((await cellOf(counted, crowd)).reason).toMatch(/500 helpers.*30/);
  });

  test("anyone whose share of wounds grows is wounded, by either engine", async () => {
    const system = on("rokugan", "if chance(25%): add 2 to leader.wounds", "do written");
    const pair = { party, circle: { leader: "Aiko", with: ["Emi"] } };
    expect(valuesOf((await cellOf(system, {}, pair)).people.Aiko)).toEqual({
      wounded: 0.25,
      wounds: 0.5,
    });
    const { Aiko } = (await cellOf(system, {}, { ...pair, engine: "simulate", trials: 4000 }))
      .people;
    expect(Math.abs(Aiko.wounded.value - 0.25)).toBeLessThan(SIGMAS * standardError(Aiko.wounded));
  });
});

test("a file's own names never change what the game's lines mean", async () => {
  const set = { distraction: "10%" };
  const written = valuesOf(await measuresOf(rokugan, set));
  const clashing = on(
    "rokugan",
    "given present = 7",
    "given leader = true",
    "given actions-to-go = 1",
    "given helpers = 9",
    "given keep = 50%",
    "fact each = present + leader + actions-to-go + helpers + keep",
    "define wounds:",
    "  everyone = present",
    "  return everyone",
  );
  const cell = await cellOf(clashing, set);
  expect(valuesOf(cell.measures)).toEqual(written);
  expect(cell.facts.each).toBe(18.5);
  const remembering = on(
    "rokugan",
    "target = 1",
    "each = 2",
    "how = try written",
    "add target + each to sum",
    "end how",
  );
  expect(valuesOf(await measuresOf(remembering, set))).toEqual({ ...written, sum: 3 });
});

test("the casting roll is the one that the facts give, past ten dice too", async () => {
  const sets = fc.record({
    ring: fc.integer({ min: 6, max: 10 }),
    insight: fc.integer({ min: 1, max: 10 }),
    "extra-dice": fc.nat(10),
    "extra-keep": fc.nat(6),
  });
  for (const set of fc.sample(sets, { seed: 29, numRuns: 12 })) {
    const cell = await cellOf(rokugan, { ...set, tn: 70 });
    const [, roll, keep, bonus = 0] = /(\d+)k(\d+)\+?(\d+)?/.exec(cell.roll);
    expect(cell.measures.success.value).toBeCloseTo(await rollKeep(+roll, +keep, 70 - bonus), 9);
  }
});

test.each([
  [
    "a game's loop, which has no name for it",
    'extends ceremony\ngutters = 0\ndo written\nstep rite(skill, surplus):\n  how = try written(skill + gutters, surplus)\n  if how = "gutter": gutters += 1\n  end how',
    { skill: 8, congregation: 0, qp: 2, attempts: 3 },
    (56 + (156 * (81 + (131 * 108) / 216)) / 216) / 216,
  ],
  [
    "a loop in a step whose input hides it",
    "n = 0\nstep bump:\n  n += 1\n  if n = 3 and d2 = 1: end success\nstep thrice(n):\n  repeat n: do bump\ndo thrice(3)\nend failure",
    {},
    0.5,
  ],
])("a shared name keeps its changes through %s", async (_, text, set, chance) => {
  expect(await success(compileRules(text), set)).toBeCloseTo(chance, 12);
});

test.each([
  ["step cast(keep, dice, target):\n  do written", 2, "step cast(dice, keep, target):"],
  ["step hold(dice, keep, target):\n  dice += 1", 3, "add a line: do written"],
  ["step cast(dice, keep, target):\n  mark cast", 2, "do written, or end"],
  ["step cast(dice, keep, target):\n  do written\n  add 1 to glory", 4, "how = try written"],
  ["step collapse:\n  if leader.wounds > 2: do written", 3, "stat my-wounds = 0"],
  ["stat wounds = 0", 2, "is a tally of rokugan"],
  ["extends demon", 2, "have one of them extend the other"],
])("the slip %j is refused in the file's own line", (text, line, mend) => {
  expect(() => on("rokugan", text)).toThrow(`rules, line ${line},`);
  expect(() => on("rokugan", text)).toThrow(mend);
});

test("a new default under a misspelt name is remarked on", async () => {
  const { remarks } = await cellOf(on("rokugan", "house brake-tn = 3"), {});
  expect(remarks).toEqual(["No rule uses brake-tn. Did you mean break-tn?"]);
});

test("searches go by what the players play for, and a card names the step that it is for", async () => {
  const glory = on(
    "rokugan",
    "play for glory",
    "step cast(dice, keep, target):",
    "  choose called in 0..4",
    "  how = try written(dice, keep, target + 5 * called)",
    '  if how = "success": add 2 + called to glory',
    "  end how",
  );
  const party = {
    A: { ring: 5, insight: 3, willpower: 3 },
    B: { ring: 4, insight: 4, willpower: 2 },
  };
  expect((await best({ system: glory, party })).best.measure).toBe("glory");
  expect((await sensitivity({ system: glory, engine: "exact" })).sensitivity.quantity.name).toBe(
    "glory",
  );
  const twice = compileRules(
    "step bet(odds):\n  choose risk\n  if risk: add odds to gold\nstep dawn:\n  do bet(1)\nstep dusk:\n  do bet(-1)\nplay for gold\ndo dawn\ndo dusk",
  );
  expect(toText(await run({ system: twice }))).toMatch(/where = "(dawn|dusk)"/);
});

describe("what the description claims", () => {
  test("a clean success follows from the trial's end, and can be played for", async () => {
    const system = on(
      "rokugan",
      "play for clean-success",
      "choose risk",
      "if risk:",
      "  mark backlash",
      "  end success",
      "do written",
    );
    const cell = await cellOf(system, {});
    expect(cell.play).toMatchObject({ for: "clean-success", habits: { risk: "false" } });
    expect(cell.play.worth).toBeCloseTo(await success(rokugan, {}), 10);
    const rash = await measuresOf(withRules(system, { risk: "true" }));
    expect([rash.success.value, rash["clean-success"].value]).toEqual([1, 0]);
  });

  test("a ruling goes when its step is rewritten, and stays when the step is only added to", () => {
    const rulings = (...lines) => on("rokugan", "step collapse:", ...lines).rulings.length;
    expect(rulings("  mark fell", "  do written")).toBe(rokugan.rulings.length);
    expect(rulings("  end collapse")).toBe(rokugan.rulings.length - 1);
  });

  test("a shortfall is played out if the file may make it up", async () => {
    const set = { "extra-cost": 9 };
    const borrowing = on(
      "demon",
      "how = try written",
      'if how = "unfunded": do cast(dice, difficulty + 3)',
      "end how",
    );
    const cell = await cellOf(borrowing, set);
    expect(cell.unfunded).toBeUndefined();
    expect(cell.measures.success.value).toBeCloseTo(await success(demon, { modifier: 3 }), 10);
    expect(
      (await cellOf(on("demon", "step score(net):", "  add 1 to rolls"), set)).unfunded,
    ).toMatch("it costs 10");
  });

  test("the roll and the facts are said to be as written, and a tally may replace a fact", async () => {
    const system = on(
      "ceremony",
      "step rite(skill, surplus):",
      "  add 20 to withering",
      "  do written",
    );
    const { roll, remarks, facts, measures } = await cellOf(system, {});
    expect(roll).toBe("3d6 against skill 17 as written");
    expect(remarks).toEqual([
      "These rules change the step rite. The odds include that change, but the game's facts and the summary of its roll do not.",
    ]);
    expect([facts.withering, Math.round(measures.withering.value)]).toEqual([undefined, 20]);
  });

  test("a tally may outgrow its written range", async () => {
    const system = on("rokugan", "step wound(who, amount):", "  do written(who, 1000 * amount)");
    const set = { distraction: "10%" };
    const { wounds } = await simulated(system, set, 2000);
    const exact = 1000 * (await measuresOf(rokugan, set)).wounds.value;
    expect(Math.abs(wounds.value - exact)).toBeLessThan(SIGMAS * standardError(wounds));
  });
});

describe("a define is a named rule", () => {
  test("in any file", async () => {
    const system = compileRules("define edge(n) = n + 1\nif d6 <= edge(1): end hit\nend miss");
    expect((await measuresOf(withRules(system, { edge: "written + n" }))).hit.value).toBeCloseTo(
      0.5,
      12,
    );
  });

  test("and `written` is the rule just below", async () => {
    const system = withRules(on("demon", "define dice = written + 2"), { dice: "2 * written" });
    expect((await cellOf(system, {})).facts.dice).toBe(18);
  });
});

describe("plug-ins", () => {
  test("may call a game's turn twice, with a state of their own", async () => {
    const again = defineSystem({
      ...demon,
      name: "again",
      start: () => ({ step: 7, tries: 0 }),
      turn(p, trial, state) {
        const outcome = demon.turn(p, trial, state);
        return outcome === "success" || ++state.tries === 2 ? outcome : undefined;
      },
    });
    const once = await success(demon, { needed: 5 });
    expect(await success(again, { needed: 5 })).toBeCloseTo(1 - (1 - once) ** 2, 10);
  });

  test("replace a rule that the text asks for, by amend or by a formula on a spread copy", async () => {
    const set = { distraction: "10%" };
    const doubled = valuesOf(await measuresOf(withRules(rokugan, { wounds: "2 * present" }), set));
    const rules = { wounds: (p, present) => 2 * rokugan.rules.wounds(p, present) };
    const spread = defineSystem({ ...rokugan, name: "spread" });
    for (const system of [
      amend(rokugan, { name: "twice", title: "Twice", rules }),
      withRules(spread, { wounds: "2 * written" }),
    ])
      expect(valuesOf(await measuresOf(system, set))).toEqual(doubled);
  });

  test("that amend a game can have its steps and formulas changed too", async () => {
    const rules = { mostDice: (_, helpers) => 10 * helpers.length, bonus: () => 1 };
    const amended = amend(named("ceremony"), { name: "amended", title: "Amended", rules });
    const text =
      "extends amended\ndefine most-dice = written + 1\nstep rite(skill, surplus):\n  do written(skill - 3, surplus)";
    const system = compileRules(text, { systems: [amended] });
    expect((await cellOf(system, { helpers: 2, dice: 22 })).reason).toMatch("can set 21");
    expect(await success(system, { helpers: 1 })).toBeCloseTo(0.5, 12);
  });
});

describe("say", () => {
  test("tells a game's story, and a file's own lines are traced beside it", async () => {
    const system = on(
      "rokugan",
      "step collapse:",
      '  say "{leader} cries out, at {Ring}."',
      "  do written",
    );
    const story = await storyOf({ system, set: { distraction: "20%" } }, "collapse");
    expect(story).toMatch(
      /The leader cries out, at 3\.\nLine 4: do written\nThe ritual collapses\./,
    );
    expect(story).not.toContain("add amount");
  });

  test("shows a roll's total, changes no odds, and leaves the word free", async () => {
    const system = compileRules('say = 2d6\nsay "It is {say}."\nif say >= 8: end high\nend low');
    expect(await storyOf({ system })).toMatch(/for (\d+)\nIt is \1\./);
    expect((await measuresOf(system)).high.value).toBeCloseTo(15 / 36, 12);
  });

  test("points at a name that is not known, or that would roll", () => {
    expect(() => compileRules('luck = 1\nsay "A {lcuk} b"\nadd luck to total')).toThrow(
      /line 2, column 9.*Did you mean luck/s,
    );
    expect(() => compileRules('define luck = d6\nsay "{luck}"\nadd luck to total')).toThrow(
      "First write x = luck",
    );
  });
});

describe("a change to a stat that the game's text does not read", () => {
  const poor = { skill: 4, magery: 1, qp: 60 };
  const week = { ...poor, magery: 3, duration: "month", days: 3 };

  test.each([
    ["ceremony", "leader.skill += 2", poor, { skill: 6 }],
    ["ceremony", "for one in everyone: one.magery += 2", poor, { magery: 3 }],
    ["ceremony-upkeep", "if leader.skill > 3: leader.skill -= 1", week, { skill: 3 }],
    ["demon", "leader.faith += 2", { needed: 4 }, { faith: 6 }],
    [
      "ceremony",
      "for one in helpers: leader = one",
      { ...poor, helpers: 1, "helper-magery": 2, "helper-skill": 7 },
      { magery: 2, skill: 7 },
    ],
  ])("in %s, %j is refused with lines that make it count", async (game, line, set, same) => {
    const lines = [line, "do written"];
    const refusal = () => {
      try {
        on(game, ...lines);
      } catch ({ message }) {
        return /line 2,.*would not see this.*add a line: (.*)/.exec(message)[1];
      }
    };
    for (let mend = refusal(); mend && lines.length < 5; mend = refusal()) lines.push(mend);
    expect(lines.length).toBeGreaterThan(2);
    const { "helper-skill": _, ...plain } = set;
    expect(valuesOf(await measuresOf(on(game, ...lines), set))).toEqual(
      valuesOf(await measuresOf(game, { ...plain, ...same })),
    );
  });

  test("is allowed of a helper", () => {
    const tiring = ["for one in helpers:", "  one.skill -= 1", "  if 3d6 > one.skill: mark slip"];
    expect(on("ceremony", ...tiring, "do written").events.slip).toBeDefined();
  });
});

test("Demon's dice and difficulty follow a stat from ritual to ritual", async () => {
  const tiring = on(
    "demon",
    "stat strain = 0",
    "define dice = written - leader.strain",
    "define difficulty = written + leader.strain",
    "how = try written",
    'if how = "success": end success',
    "leader.strain += 1",
    "do written",
  );
  const first = await success(demon, { needed: 5 });
  const second = await success(demon, { needed: 5, faith: 3, modifier: 1 });
  expect(await success(tiring, { needed: 5 })).toBeCloseTo(first + (1 - first) * second, 9);
});

test("a human in a Demon party has no Faith", async () => {
  const system = on("demon", "for one in helpers: add one.faith to one.lent", "do written");
  const party = {
    Ahrimal: { faith: 5, lores: { fire: 4 } },
    Belit: { faith: 3 },
    Marta: { "faith-potential": 2, willpower: 4 },
  };
  const circle = { leader: "Ahrimal", with: ["Belit", "Marta"] };
  const { people } = await cellOf(system, {}, { party, circle, needs: ["fire"] });
  expect(Object.values(people).map(({ lent }) => Math.round(lent.value))).toEqual([0, 3, 0]);
});

test("best says that the facts beside its circles leave out a changed step", async () => {
  const system = on("ceremony", "step roll-skill(effective): do written(effective - 5)");
  const party = { Agnes: { magery: 3, skill: 9, qp: 4 }, Bram: { magery: 1, skill: 9, qp: 4 } };
  expect(toText(await best({ system, party }))).toContain("These rules change the step roll-skill");
});

test("a game's named rule that reads a remembered name is pointed to a step", () => {
  const lines = ["strain = d2", "do written", "define wounds(present) = written + strain"];
  expect(() => on("rokugan", ...lines)).toThrow("use strain in a step instead");
});
