import { readFileSync } from "node:fs";
import fc from "fast-check";
import { best, run } from "ritual-odds";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/errors.js";
import { builtInSystems } from "../../src/language/built-in.js";
import * as edit from "../../src/scenario/link/circle.js";
import { writeLink } from "../../src/scenario/link/index.js";
import { readLink } from "../../src/scenario/link/read.js";
import { parseStat } from "../../src/scenario/party/members.js";
import { openScenario, savedParty } from "../../workers/calculator/files.js";
import { anyValue } from "../support/arbitrary.js";

const example = (game) => readFileSync(`examples/parties/${game}.yaml`, "utf8");
const linkIn = (text) => readLink(openScenario(text, "party.yaml").fragment, builtInSystems).link;
const marked = (text, name, stat) => text.replace(`${name}: { `, `${name}: { ${stat}, `);

const PIECES = [
  ...["fire", "Wind", "winds", "wild", "the ", "Lore of ", "and", " and ", "or ", "愛", "é", "é"],
  ...["0", "3", "4", " 2", "10", "1e3", "0x1", "null", "~", "true", "no", "__proto__", "<<"],
  ...[..." ,;:&/+|#*!%@`'\"\\{}[]()=?.-–、", "  ", ": ", " #", "- ", "//", "```"],
  ...["\u00a0", "\t", "\n", "\u200e", "\u2028", "\ufeff", "\ud83d", "🔥", "’", "“", "ß", "İ", "３"],
];
const jumble = fc.array(fc.constantFrom(...PIECES), { maxLength: 5 }).map((all) => all.join(""));
const lores = fc
  .array(fc.tuple(jumble, fc.nat(5), fc.constantFrom(", ", " and ", " ", "/")), { maxLength: 3 })
  .map((all) => all.map(([name, dots, joiner]) => `${name} ${dots}${joiner}`).join(""));
const typed = fc.oneof(jumble, lores, fc.constantFrom("wind 3", "winds", "fire and wind"));

/** Everything that the party's form can do, with any text that could be typed into it. */
function actionsOf({ party: { kinds, needs } }) {
  const on = (act, ...more) =>
    fc.tuple(fc.nat(11), ...more).map(
      ([n, ...rest]) =>
        (link) =>
          link.party ? act(link, n % link.party.members.length, ...rest) : link,
    );
  const stats = kinds.flatMap(({ stats }, kind) =>
    Object.entries(stats).map(([name, stat]) => {
      const isText = stat.kind === "name" || stat.kind === "ratings";
      return on(
        (link, place, value) =>
          link.party.members[place].kind === kind
            ? edit.withStat(link, place, name, isText ? parseStat(stat, value) : value)
            : link,
        isText ? typed : anyValue(stat),
      );
    }),
  );
  return fc.oneof(
    fc.nat(kinds.length - 1).map((kind) => (link) => edit.withNewMember(link, kind)),
    ...[edit.toggled, edit.ledBy, edit.withoutMember].map((act) => on(act)),
    { weight: 4, arbitrary: on(edit.withName, jumble) },
    { weight: 6, arbitrary: fc.oneof(...stats) },
    ...(needs ? [on((link, _, text) => edit.withNeeds(link, text), typed)] : []),
  );
}

test.each(["rokugan", "demon", "ceremony"])(
  "whatever the form accepts for a %s party opens again unchanged, from its link and its file",
  (game) => {
    const start = linkIn(example(game));
    const property = fc.property(fc.array(actionsOf(start.system), { minLength: 6 }), (actions) => {
      let link = start;
      for (const action of actions) {
        try {
          link = action(link);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }
      fc.pre(link.party !== undefined);
      const fragment = writeLink(link);
      expect(readLink(fragment, builtInSystems)).toEqual({ link, problems: [] });
      const file = savedParty(fragment, "Ours: #1");
      expect(openScenario(file, "party.yaml"), file).toEqual({
        fragment,
        partyName: "Ours: #1",
        lost: [],
      });
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  },
);

describe("Lores", () => {
  const link = linkIn(example("demon"));
  const stat = link.system.party.kinds[0].stats.lores;

  test.each([" and ", " & ", "&", "/", " / ", ", and ", " + ", " - ", " ", "; ", ". "])(
    "may be joined by %j",
    (joiner) => expect(parseStat(stat, `earth 3${joiner}wind 4`)).toBe("earth 3, wind 4"),
  );

  test.each(["earth 3 or wind 4", "earth 3/4", "earth 3 4", "earth (3) wind 4"])(
    "%j is refused",
    (text) => expect(() => parseStat(stat, text)).toThrow(InputError),
  );

  test("that are needed are parted too, unless somebody has one of that very name", () => {
    expect(edit.withNeeds(link, "fire and wind/light").party.needs).toEqual([
      "fire",
      "wind",
      "light",
    ]);
    const held = edit.withStat(link, 0, "lores", "life and death 3, fire 4");
    expect(edit.withNeeds(held, "Life and Death").party.needs).toEqual(["life and death"]);
  });

  test("a misspelt primary is refused by the form, and a link that has one says so and keeps the member", () => {
    expect(() => edit.withStat(link, 1, "primary", "winds")).toThrow("Did you mean wind?");
    const fragment = writeLink(link).replace("primary=wind", "primary=winds");
    const opened = readLink(fragment, builtInSystems);
    expect(opened.problems).toEqual([expect.stringContaining("Did you mean wind?")]);
    expect(opened.link.party.members[1].stats.primary).toBe("winds");
    expect(linkIn(savedParty(writeLink(opened.link))).party).toEqual(opened.link.party);
  });
});

test("a file's title names its party, and what the calculator cannot hold is listed", () => {
  const more = "sweep: { raises: 0..2 }\nvariants: { gentler: { break-tn: 3 } }\nseed: 4\n";
  const { fragment, ...rest } = openScenario(example("rokugan") + more, "party.yaml");
  expect(fragment).toContain("seed=4");
  expect(rest).toEqual({
    partyName: "The rite at the winter shrine",
    lost: ["all values of raises but the middle one", "1 variant"],
  });
});

describe("absent and knows", () => {
  const circles = ({ cells }) => cells.map(({ leader, helpers }) => [leader, ...helpers]);

  test("an absent member is in no circle, and cannot be named for one", async () => {
    const text = marked(example("rokugan"), "Renji", "absent: true");
    const result = await best(text, { top: 100 });
    const without = await best(example("rokugan").replace(/ {2}Renji.*\n/, ""), { top: 100 });
    expect(circles(result)).toEqual(circles(without));
    expect(result.cells[0].leader).toBe("Sayo");
    expect(result.cells[0].measures.success.value).toBeCloseTo(0.4777, 4);
    expect(result.best.standings.leftOut).toContainEqual({ name: "Renji", why: "absent" });
    await expect(run(`${text}circle: { leader: Sayo, with: Renji }`)).rejects.toThrow(
      "Renji cannot take part",
    );
    const rest = await run(`${text}circle: { leader: Sayo, without: Goro }`, { trials: 10 });
    expect(circles(rest)).toEqual([["Sayo", "Rin", "Fumiko", "Hana"]]);
  });

  test("a member who does not know the ritual helps, but does not lead", async () => {
    const text = marked(example("rokugan"), "Renji", "knows: no");
    const all = circles(await best(example("rokugan"), { top: 200 }));
    expect(circles(await best(text, { top: 200 }))).toEqual(all.filter(([who]) => who !== "Renji"));
    await expect(run(`${text}circle: { leader: Renji }`)).rejects.toThrow(
      "Renji cannot lead: they do not know the ritual",
    );
    await expect(best(text.replace(/\{ ring/g, "{ absent: yes, ring"))).rejects.toThrow(
      /nobody is left who can lead.*Renji: they do not know/,
    );
  });

  test("from a Demon record, anyone may lead", async () => {
    const sweep = "sweep: { source: [memory, plain] }\n";
    const usual = await best(example("demon") + sweep);
    const [{ leader }] = usual.cells;
    const { cells } = await best(marked(example("demon"), leader, "knows: false") + sweep);
    expect(cells[0].leader).not.toBe(leader);
    expect([cells[1].leader, cells[1].measures]).toEqual([leader, usual.cells[1].measures]);
  });

  test("the form says when the last who can lead is left out", () => {
    let link = linkIn(example("rokugan"));
    for (const place of [1, 2, 3, 4, 5]) link = edit.withStat(link, place, "knows", false);
    expect(() => edit.toggled(link, 0)).toThrow("Sayo is the only one here who can lead");
    expect(edit.withStat(link, 0, "absent", true).circle).toBeUndefined();
  });
});

describe("a variant that is another rule file", () => {
  const party = {
    Aki: { ring: 4, insight: 3, willpower: 3 },
    Ben: { ring: 3, insight: 1, willpower: 2 },
    Cho: { ring: 2, insight: 2, willpower: 2 },
  };
  const asked = { system: "rokugan", party, set: { distraction: "5%" }, engine: "exact" };
  const variants = { soft: { rules: "extends rokugan\ngiven break-tn = 3" } };
  const alone = { ...asked, set: { ...asked.set, "break-tn": 3 } };
  const figures = ({ leader, helpers, measures, people }) => [
    leader,
    helpers,
    ...[measures.success, people[leader].wounds].map(({ value }) => value.toFixed(9)),
  ];

  test("has its own best circle", async () => {
    const { cells } = await best({ ...asked, variants });
    expect(figures(cells[1])).toEqual(figures((await best(alone)).cells[0]));
    expect(figures(cells[1])).not.toEqual(figures(cells[0]));
  });

  test("has each person's shares in a named circle", async () => {
    const circle = { leader: "Aki", with: "Ben" };
    const { cells } = await run({ ...asked, circle, variants });
    const apart = [await run({ ...asked, circle }), await run({ ...alone, circle })];
    expect(cells.map(figures)).toEqual(apart.map((each) => figures(each.cells[0])));
  });

  test("is refused by best if its people or its measures are not the same", async () => {
    await expect(best({ ...asked, variants: { d: { rules: "demon" } } })).rejects.toThrow(
      'for "d", as its rules do not give people the same stats',
    );
    const rules = (outcome) => `stat ring = 3\nif d6 <= leader.ring: end ${outcome}\nend lost`;
    const own = { rules: rules("won"), party: { Aki: { ring: 2 } } };
    await expect(best({ ...own, variants: { x: { rules: rules("done") } } })).rejects.toThrow(
      "have no won",
    );
  });
});
