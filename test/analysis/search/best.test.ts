import { readFileSync } from "node:fs";
import fc from "fast-check";
import {
  amend,
  bestAsText,
  best as bestUnchecked,
  defineSystem,
  explain,
  rokugan,
  run,
  solve,
} from "ritual-odds";
import { describe, expect, test } from "vitest";
import { storable } from "../../support/stored.js";
import { oneWorker } from "../../support/workers.js";

const best = storable((question, wish) => bestUnchecked(question, wish, oneWorker));
const example = (game) => readFileSync(`examples/parties/${game}.yaml`, "utf8");
const ALL = 100_000;
const int = (min, max) => fc.integer({ min, max });
const partyOf = (member, most) =>
  fc
    .array(member, { minLength: 1, maxLength: most, size: "max" })
    .map((members) => Object.fromEntries(members.map((stats, i) => [`P${i}`, stats])));
const check = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), { numRuns, seed: 16 });
const keyOf = ({ leader, helpers }) => [leader, ...helpers].join();

function circlesOf(party) {
  const names = Object.keys(party);
  return names.flatMap((leader) => {
    const others = names.filter((name) => name !== leader);
    return Array.from({ length: 2 ** others.length }, (_, set) => ({
      leader,
      helpers: others.filter((_, i) => set & (1 << i)),
    }));
  });
}

/** Asks about each circle by itself, with plain parameters. */
async function tryEvery(question, setOf) {
  const { party, needs, ...rest } = question;
  const circles = circlesOf(party).filter((circle) => setOf(circle));
  if (circles.length === 0) return [];
  const cases = Object.fromEntries(circles.map((circle) => [keyOf(circle), setOf(circle)]));
  const { cells } = await run({ ...rest, cases, engine: "exact" }, oneWorker);
  return cells
    .map((cell, i) => ({ ...cell, ...circles[i] }))
    .filter(({ status }) => status === "ok");
}

function expectRanking(cells, expected, measure, sign = 1) {
  expect(cells.map(keyOf).sort()).toEqual(expected.map(keyOf).sort());
  const byKey = new Map(expected.map((cell) => [keyOf(cell), cell]));
  for (const [index, cell] of cells.entries()) {
    for (const [name, { value }] of Object.entries(byKey.get(keyOf(cell)).measures))
      expect(cell.measures[name].value, name).toBeCloseTo(value, 10);
    const before = cells[index - 1];
    if (!before || cell.unfunded) continue;
    const gap = sign * (before.measures[measure].value - cell.measures[measure].value);
    expect(before.unfunded).toBeUndefined();
    expect(gap).toBeGreaterThan(-1e-10);
    if (gap === 0) expect(before.helpers.length).toBeLessThanOrEqual(cell.helpers.length);
  }
}

const chance = fc.constantFrom("0%", "2%", "7.5%", "30%", "100%");
const shugenja = fc.record(
  { ring: int(1, 7), insight: int(1, 4), willpower: int(1, 5), distraction: chance },
  { requiredKeys: ["ring", "insight", "willpower"] },
);
const spell = fc.record(
  {
    mastery: int(1, 4),
    distraction: fc.constantFrom("0%", "3%", "20%"),
    mode: fc.constantFrom("ritual", "shared"),
    "forced-break": fc.constantFrom("none", "helper", "leader"),
    "leader-distraction": chance,
    "break-tn": int(0, 6),
    "effort-counts": fc.constantFrom("all", "helpers"),
    "effort-cap": int(1, 10),
    "extra-dice": int(0, 8),
    "actions-left": int(0, 3),
    bonus: int(-10, 10),
  },
  { requiredKeys: ["mastery", "distraction"] },
);
const rokuganSet =
  (party) =>
  ({ leader, helpers }) => {
    const { distraction, ...traits } = party[leader];
    const roster = helpers
      .map((name) => party[name])
      .map((each) => [each.ring, each.willpower, each.distraction ?? []].flat().join("/"));
    return {
      ...traits,
      "leader-distraction": distraction,
      ...(helpers.length > 0 ? { roster: roster.join(" ") } : { participants: 1 }),
    };
  };
/** The same rules, but not the built-in system, so that every circle is solved by itself. */
const walked = amend(rokugan, { name: "walked", title: "Walked" });

describe("against trying every circle", () => {
  test("Rokugan: the ranking, the targets and the unbeaten circles", () =>
    check(
      25,
      partyOf(shugenja, 4),
      spell,
      fc.constantFrom("success", "clean-success", "wounds"),
      fc.option(int(1, 60)),
      async (party, set, measure, most) => {
        const question = { system: "rokugan", party, set, measures: measure };
        const targets = most ? [`backlash<=${most}.37%`] : [];
        const result = await best(question, { targets, top: ALL });
        const every = await tryEvery(question, rokuganSet(party));
        const meeting = every.filter(
          ({ measures }) => !most || measures.backlash.value <= most / 100 + 0.0037,
        );
        expectRanking(result.cells, meeting, measure, measure === "wounds" ? -1 : 1);

        const { gain, risk, spots } = result.best.standings.tradeOff;
        const scores = ({ measures, helpers }) => [
          measures[gain].value,
          risk ? -measures[risk].value : -helpers.length,
        ];
        const beats = (a, b, slack) =>
          scores(a).every((score, i) => score >= scores(b)[i] - slack) &&
          scores(a).some((score, i) => score > scores(b)[i] + 1e-9);
        const unbeaten = every.filter((cell) => spots.some((spot) => keyOf(spot) === keyOf(cell)));
        for (const cell of every) {
          if (unbeaten.includes(cell))
            expect(every.some((other) => beats(other, cell, 0))).toBe(false);
          else
            expect(
              unbeaten.some((other) =>
                scores(other).every((score, i) => score >= scores(cell)[i] - 1e-9),
              ),
            ).toBe(true);
        }
      },
    ));

  test("Rokugan: each person's risk is what the rules' own turns give", () =>
    check(6, partyOf(shugenja, 4), spell, async (party, set) => {
      const [quick, slow] = await Promise.all(
        ["rokugan", walked].map((system) => best({ system, party, set }, { top: ALL })),
      );
      expectRanking(slow.cells, quick.cells, "success");
      for (const cell of quick.cells) {
        const { people } = slow.cells.find((other) => keyOf(other) === keyOf(cell));
        expect(Object.keys(cell.people)).toEqual([cell.leader, ...cell.helpers]);
        expect(cell.people[cell.leader].wounds.value).toBeCloseTo(
          cell.measures["leader-wounds"].value,
          10,
        );
        for (const [name, { wounded, wounds }] of Object.entries(cell.people)) {
          expect(wounded.value).toBeCloseTo(people[name].wounded.value, 10);
          expect(wounds.value).toBeCloseTo(people[name].wounds.value, 10);
        }
      }
    }));

  const formulas = fc.record(
    {
      wounds: fc.constantFrom("d3 - 1", "present - 1", "participants"),
      "helper-dice": fc.constant("floor(2 * helper-ring / participants)"),
      "willpower-tn": fc.constant("2 * present + participants + d4"),
      "effort-dice": fc.constant("min(written, 1 + d3)"),
      "casting-roll": fc.constant("(keep)d10 + dice - present"),
      "willpower-roll": fc.constant("(dice)d6"),
    },
    { requiredKeys: [] },
  );

  test("Rokugan with formulas for its rules, which may roll and see the circle's size", () =>
    check(12, partyOf(shugenja, 4), spell, formulas, async (party, set, rules) => {
      const question = { system: "rokugan", party, set: { ...set, ...rules } };
      const { cells } = await best(question, { top: ALL });
      expectRanking(cells, await tryEvery(question, rokuganSet(party)), "success");
    }));

  test.each([
    [{ system: "rokugan-void" }],
    [{ system: "rokugan", when: "not interrupted", measures: "success, sore = wounds >= 3" }],
  ])("every field of a cell that was solved with others: %j", async (asked) => {
    const stats = [3, 4, 5].map((ring) => ({ ring, insight: 2, willpower: 6 - ring }));
    const party = Object.fromEntries(stats.map((each, place) => [`P${place}`, each]));
    const question = { ...asked, party, set: { mastery: 3, distraction: "10%" } };
    const rounded = ({ params, roll, facts, choices, play, when, measures }) =>
      JSON.stringify(
        [params, roll, facts, choices, play?.for, play?.worth, when, measures],
        (_, value) => (typeof value === "number" ? Number(value.toFixed(7)) : value),
      );
    for (const cell of (await best(question, { top: 3 })).cells) {
      const circle = {
        leader: cell.leader,
        with: cell.helpers.length > 0 ? cell.helpers : undefined,
      };
      const [alone] = (await run({ ...question, circle, engine: "exact" })).cells;
      expect(rounded(cell)).toBe(rounded(alone));
    }
  });

  const lore = fc.constantFrom("fire", "wind", "earth");
  const fallen = fc.record({
    faith: int(1, 5),
    "temporary-faith": int(0, 3),
    primary: lore,
    lores: fc.record({ fire: int(0, 5), wind: int(0, 5), earth: int(0, 5) }),
  });
  const human = fc.record({ "faith-potential": int(0, 3), willpower: int(0, 3) });

  test("Demon: real Lores, the cost, and who pays it", () =>
    check(
      60,
      fallen,
      partyOf(fc.oneof(fallen, human), 4),
      fc.uniqueArray(lore, { minLength: 1 }),
      int(1, 4),
      int(0, 5),
      async (first, others, needs, rank, extra) => {
        const party = { ...others, first };
        const question = {
          system: "demon",
          party,
          needs,
          set: { rank, needed: 2, "extra-cost": extra },
        };
        const has = (name) =>
          party[name]["temporary-faith"] ??
          Math.min(party[name]["faith-potential"], party[name].willpower);
        const every = await tryEvery(question, ({ leader, helpers }) => {
          const mudu = helpers.filter((name) => party[name].lores && has(name) > 0);
          const holds = (name, need) => party[name].lores[need] >= rank;
          if (!party[leader].lores || !needs.some((need) => holds(leader, need))) return undefined;
          if (!needs.every((need) => [leader, ...mudu].some((name) => holds(name, need))))
            return undefined;
          return {
            faith: party[leader].faith,
            "temporary-faith": has(leader),
            lore: Math.max(...needs.map((need) => party[leader].lores[need])),
            lores: needs.length,
            "ankida-lores": needs.filter((need) => holds(leader, need)).length,
            "primary-lore": needs.includes(party[leader].primary),
            mudu: mudu.length,
            // One giver for each point that the helpers have.
            khauiki: helpers.reduce((sum, name) => sum + has(name), 0),
          };
        });
        const { cells } = await best(question, { top: ALL });
        expectRanking(cells, every, "success");
        for (const cell of cells.filter(({ unfunded }) => !unfunded)) {
          const roles = Object.entries(cell.roles);
          const paid = (what) => roles.reduce((sum, [, { pays }]) => sum + (pays[what] ?? 0), 0);
          expect(paid("Faith")).toBe(every.find((each) => keyOf(each) === keyOf(cell)).facts.cost);
          expect(paid("Willpower")).toBe(cell.facts["willpower-spent"]);
          expect(roles.flatMap(([, { brings }]) => brings).sort()).toEqual(needs.toSorted());
          for (const [name, { role, pays, brings }] of roles) {
            expect(pays.Faith).toBeLessThanOrEqual(has(name));
            for (const need of brings) expect(party[name].lores[need]).toBeGreaterThanOrEqual(rank);
            if (!party[name].lores) expect(role).toBe("khauiki");
          }
        }
      },
    ));

  const caster = fc.record({ magery: int(1, 4), skill: int(1, 15), qp: int(0, 15) });

  test("Ceremony: an unfunded circle meets no target", () =>
    check(
      40,
      partyOf(caster, 5),
      int(1, 10),
      fc.constantFrom("instant", "month"),
      async (party, dice, duration) => {
        const question = { system: "ceremony", party, set: { dice, duration, congregation: 3 } };
        const every = await tryEvery(question, ({ leader, helpers }) => {
          const { magery, skill, qp } = party[leader];
          const own = qp - Number(duration !== "instant");
          const sum = (names, of) => names.reduce((all, name) => all + of(party[name]), 0);
          // Each way to choose the gifted helpers. The rest give a point, as congregation.
          const ways = Array.from({ length: 2 ** helpers.length }, (_, set) =>
            helpers.filter((_, i) => set & (1 << i)),
          )
            .filter(
              (gifted) =>
                gifted.length <= magery && 2 * magery + sum(gifted, (each) => each.magery) >= dice,
            )
            .map((gifted) => ({
              magery,
              skill,
              qp:
                own +
                sum(helpers, (each) => Math.min(1, each.qp)) +
                sum(gifted, (each) => Math.max(0, each.qp - 1)),
              roster: gifted.map((name) => party[name].magery).join(" ") || undefined,
            }));
          return own >= 0 && ways.sort((a, b) => b.qp - a.qp)[0];
        });
        const { cells } = await best(question, { targets: ["warp<=1%"], top: ALL });
        expectRanking(
          cells,
          every.filter(({ unfunded }) => !unfunded),
          "success",
        );
      },
    ));
});

describe("circles that do equally well", () => {
  // Ring 2 and Ring 3 add the same die, and a helper's Willpower bears only on the risk.
  const helpers = {
    Frail: { ring: 2, insight: 1, willpower: 1 },
    Steady: { ring: 3, insight: 1, willpower: 5 },
  };
  const question = (members) => ({
    system: "rokugan",
    set: { mastery: 4, distraction: "2%" },
    party: { Lead: { ring: 4, insight: 4, willpower: 3 }, ...Object.fromEntries(members) },
  });

  test.each([[Object.entries(helpers)], [Object.entries(helpers).reverse()]])(
    "go by less risk, whatever the party's order",
    async (members) => {
      const { cells } = await best(question(members), { leader: "Lead" });
      const pairs = cells.filter((cell) => cell.helpers.length === 1);
      expect(pairs[0].measures.success.value).toBeCloseTo(pairs[1].measures.success.value, 12);
      expect(pairs.map(keyOf)).toEqual(["Lead,Steady", "Lead,Frail"]);
    },
  );

  test("go by fewer people first", async () => {
    const sure = { ...question(Object.entries(helpers)), set: { mastery: 1, bonus: 20 } };
    const { cells } = await best(sure, { leader: "Lead" });
    expect(cells.map((cell) => cell.helpers.length)).toEqual([0, 1, 1, 2]);
  });

  test("go by less risk when they miss the target too", async () => {
    const { nearest } = (await best(example("rokugan"), { targets: ["success>=90%"] })).best
      .standings;
    const [first, second] = (await best(example("rokugan"))).cells;
    expect(first.measures.success.value).toBeCloseTo(second.measures.success.value, 12);
    expect(nearest.measures.backlash.value).toBeLessThan(second.measures.backlash.value);
    expect(keyOf(nearest)).toBe("Renji,Sayo,Fumiko,Goro,Hana");
  });
});

test("a helper's risk, worked by hand", async () => {
  // B breaks for certain with two present. 1k1 misses TN 10 nine times in ten, for B's 2 wounds,
  // and again for A's Combined Effort, which is capped at that one die and costs A 1 wound.
  const stats = { ring: 2, insight: 1, willpower: 1 };
  const { cells } = await run({
    system: "rokugan",
    set: { mastery: 1, "effort-cap": 1 },
    party: { A: stats, B: { ...stats, distraction: "100%" } },
    circle: { leader: "a", with: "b" },
    trials: 100,
  });
  const figures = Object.values(cells[0].people).flatMap(({ wounded, wounds }) => [
    wounded,
    wounds,
  ]);
  expect(figures.map(({ value }) => Number(value.toFixed(12)))).toEqual([0.9, 0.9, 0.9, 1.8]);
});

test.each(["", "measures: [success, grim = collapse]"])(
  "a simulation drops only circles that the exact ranking puts below those listed: %s",
  async (measures) => {
    const wish = { top: 3, targets: ["backlash<=15%"] };
    const exact = await best(example("rokugan"), wish);
    const rolled = await best(
      `${example("rokugan")}engine: simulate\ntrials: 20k\n${measures}`,
      wish,
    );
    expect(rolled.cells.map(({ trials }) => trials)).toEqual([20_000, 20_000, 20_000]);
    expect(rolled.cells.map(keyOf)).toEqual(exact.cells.map(keyOf));
    expect(rolled.best.dropped).toBeGreaterThan(100);
    expect(bestAsText(rolled).replaceAll("\n", " ")).toContain("beyond doubt");
  },
);

test("a sweep's cells are the best of each ritual asked alone, with a replaced rule too", async () => {
  const party = {
    A: { ring: 4, insight: 3, willpower: 2 },
    B: { ring: 6, insight: 2, willpower: 4 },
    C: { ring: 2, insight: 1, willpower: 3 },
  };
  const set = { distraction: "4%", wounds: "2 * present" };
  const wish = { targets: ["success>=40%"], top: 2 };
  const swept = await best({ system: "rokugan", party, set, sweep: { mastery: "2,4,10" } }, wish);
  for (const [point, mastery] of [2, 4, 10].entries()) {
    const { cells } = await best({ system: "rokugan", party, set: { ...set, mastery } }, wish);
    const here = [swept.cells[point], swept.cells[3 + point]].filter(
      ({ status }) => status === "ok",
    );
    expect(here.map(keyOf)).toEqual(cells.map(keyOf));
    expect(here.map(({ people }) => people)).toEqual(cells.map(({ people }) => people));
  }
  expect(swept.cells[0].people).toBeDefined();
  expect(swept.cells[2].reason).toBe("no circle meets the targets");
});

test("leader, with and without narrow the choice, and the reasons are of real circles", async () => {
  const wish = { leader: "Sayo", with: ["Rin"], without: "Hana, Goro", top: ALL };
  const { cells, best: found } = await best(example("rokugan"), wish);
  expect(cells.map(keyOf).sort()).toEqual([
    "Sayo,Renji,Rin",
    "Sayo,Renji,Rin,Fumiko",
    "Sayo,Rin",
    "Sayo,Rin,Fumiko",
  ]);
  for (const { name, why, cell } of found.standings.leftOut) {
    expect(why === "asked").toBe(["Hana", "Goro"].includes(name));
    if (cell) expect(cell.helpers.toSorted()).toEqual([...cells[0].helpers, name].sort());
  }
});

test("a plug-in with turns of its own gives no risks, and not wrong ones", async () => {
  const turn = (_p, trial) => {
    trial.add.wounds(3);
    return "success";
  };
  const system = defineSystem({ ...rokugan, name: "own", turn });
  const { cells } = await best({ system, party: { A: { ring: 3, insight: 2, willpower: 2 } } });
  expect(cells[0].measures.wounds.value).toBe(3);
  expect(cells[0].people).toBeUndefined();
});

describe("a circle by its names", () => {
  const named = (game, circle) => `${example(game)}circle: ${JSON.stringify(circle)}\n`;

  test("is checked for real Lores at each rank of a sweep and a search", async () => {
    const file = named("demon", { leader: "Ahrimal", without: "Noel" }).replace("rank: 3, ", "");
    const { cells } = await run(`${file}sweep: { rank: 2..5 }\nengine: exact`);
    expect(cells.map(({ parameter }) => parameter)).toEqual([
      undefined,
      undefined,
      "lowest-lore",
      "lore",
    ]);
    const solved = await solve(file, { for: "rank", largest: true, targets: ["success>50%"] });
    expect(solved.cells[0].params.rank).toBe(3);
  });

  test("is told by those names, even where two people have the same stats", async () => {
    const stats = { ring: 4, insight: 3, willpower: 2 };
    const question = {
      system: "rokugan",
      set: { "forced-break": "leader" },
      party: { 愛子: stats, Bo: stats, Cy: stats },
      circle: { leader: "Bo", with: "Cy, 愛子" },
    };
    const { trial } = await explain(question);
    const rollers = trial.lines.filter(({ text }) => text.includes(" rolls Willpower against"));
    expect(rollers.map(({ text }) => text.split(" ")[0])).toEqual(["Bo", "愛子", "Cy"]);
  });
});

test.each([
  [
    "rokugan",
    "willpower: 2 }",
    "wilpower: 2 }",
    /line 8: Rin: "wilpower" is not a stat. Did you mean willpower/,
  ],
  ["rokugan", "insight: 1, ", "", /line 10: Goro: insight is missing/],
  ["rokugan", "ring: 6", "ring: 11", /line 11: Hana: ring: .*1 to 10/],
  ["rokugan", "ring: 6", "ring:6", /line 11: Hana: "ring:6" needs a space/],
  ["rokugan", "ring: 6", "ring: 3..6", /line 11: Hana: ring: a member has one value/],
  [
    "rokugan",
    "distraction: 1%",
    "distraction: 1,5%",
    /line 11: Hana: distraction: "1,5%" is unclear/,
  ],
  ["rokugan", "Goro:", "RIN:", /line 10: there is already a member named "RIN"/],
  ["rokugan", "mastery: 6", "ring: 6", /line 4: ring comes from the party/],
  [
    "rokugan",
    "system: rokugan\nset: { mastery: 6, distraction: 2% }",
    "system: pool",
    /pool has no party/,
  ],
  [
    "rokugan",
    "party:\n",
    `party:\n${[..."abcdefg"].map((name) => `  ${name}:\n`).join("")}`,
    /at most 12 members, and this has 13/,
  ],
  ["demon", "needs: [fire, wind]\n", "", /needs: \[fire, wind\]/],
  ["demon", "primary: fire", "primary: Fier", /line 7: Ahrimal: "fier" is not among.*fire\?/],
  ["demon", "fire: 4", "fire: 6", /line 7: Ahrimal: lores: fire: .*0 to 5/],
  ["demon", ", willpower: 4", "", /line 10: Marta: willpower is missing/],
  ["demon", "primary: wind", "willpower: 3", /line 8: Belit: a Fallen has no willpower/],
])("in a %s party, %j as %j is refused", (game, from, to, message) =>
  expect(best(example(game).replace(from, to))).rejects.toThrow(message),
);

test("Lores need no commas between them", async () => {
  const spaced = example("demon").replace(
    /lores: \{ fire: 4, (\w+): (\d) \}/,
    "lores: fire 4 $1 $2",
  );
  expect(spaced).not.toBe(example("demon"));
  expect((await best(spaced)).best.party).toEqual((await best(example("demon"))).best.party);
});
