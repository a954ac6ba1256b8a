// The worker's tasks, run in Node through the same messages that the page sends.
import fc from "fast-check";
import { run } from "ritual-odds";
import { describe, expect, test } from "vitest";
import { surfaceViewOf } from "../../src/calculator/surface/view.js";
import { ask } from "../support/tasks.js";

describe("What now?", () => {
  const NAMES = ["Edda", "Tam", "Wren", "Ola"];
  const heirs = (before, among = "helpers") => `stat grit = 3 in 1..9
good won
${before}
choose heir in ${among}
if d10 <= heir.grit: end won
end lost`;
  const LEAVING = "for each in helpers:\n  if d2 = 1: remove each\nif count(helpers) = 0: end lost";

  function linkOf(text, [grit, ...rest]) {
    const members = [grit, ...rest].map((each, at) => ({
      name: NAMES[at],
      kind: 0,
      stats: { grit: each },
    }));
    const circle = { leader: 0, helpers: rest.map((_, at) => at + 1) };
    return { text, set: { grit, roster: rest.join(" ") }, party: { members, needs: [] }, circle };
  }

  /** The options at every setting of the dials. */
  async function everyDecision(link, wanted = {}) {
    const { dials, options } = await ask("whatNow", link, { wanted });
    const next = dials.find(({ key }) => !(key in wanted));
    if (!next) return [options];
    const all = [];
    for (const value of next.values)
      all.push(...(await everyDecision(link, { ...wanted, [next.key]: value })));
    return all;
  }

  test("names the people who can be chosen, even if they are alike", async () => {
    const names = async (link) =>
      (await ask("whatNow", link, { wanted: {} })).options.map(({ name }) => name);
    expect(await names(linkOf(heirs(""), [5, 5, 5, 7]))).toEqual(["Ola", "Tam", "Wren"]);
    expect(await names(linkOf(heirs("", "everyone"), [6, 2]))).toEqual(["Edda", "Tam"]);
    expect(await names({ text: heirs(""), set: { roster: "2 8" } })).toEqual([
      "helper 2",
      "helper 1",
    ]);
  });

  test("lists the options from the best to the worst", async () => {
    const { options } = await ask("whatNow", linkOf(heirs("", "everyone"), [4, 9, 2, 6]), {
      wanted: {},
    });
    expect(options.map(({ name, best }) => [name, best])).toEqual([
      ["Tam", true],
      ["Ola", false],
      ["Edda", false],
      ["Wren", false],
    ]);
  });

  test("says in plain words how far a loop over people has come", async () => {
    const text =
      "stat grit = 3\ngood won\nfor each in helpers:\n  choose dare\n  if d6 + dare > 5: end won\nend lost";
    const { dials } = await ask("whatNow", { text }, { wanted: {} });
    expect(dials.map(({ field }) => field)).toEqual(['people still to come in "for each"']);
  });

  test("names only people who have the option's worth, after some have left or led", async () => {
    const grits = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 3, maxLength: 4 });
    const handOver = "if d2 = 1:\n  for each in helpers:\n    leader = each\n    stop\n";
    const texts = [
      heirs(LEAVING),
      heirs(LEAVING, "everyone"),
      heirs(handOver + LEAVING, "everyone"),
    ];
    for (const text of texts)
      for (const all of fc.sample(grits, { seed: 3, numRuns: 6 }))
        for (const options of await everyDecision(linkOf(text, all)))
          for (const { name, worth } of options.filter((each) => !each.name.startsWith("person")))
            for (const each of name.split(/, | or /))
              expect(all[NAMES.indexOf(each)] / 10, `${name} of ${all}`).toBeCloseTo(worth, 12);
  });

  test("gives both names if either of two alike helpers may be the one who stayed", async () => {
    const decisions = await everyDecision(linkOf(heirs(LEAVING), [5, 5, 5, 7]));
    expect(decisions.map((options) => options.map(({ name }) => name))).toContainEqual([
      "Ola",
      "Tam or Wren",
    ]);
  });
});

describe("a surface", () => {
  const axes = [
    { name: "bonus", values: [0, 1] },
    { name: "size", values: [0, 1, 2] },
  ];
  const given = "given size = 1 in 0..2\ngiven bonus = 0 in 0..1\ngood won\n";

  test.each([
    [
      "its rules go wrong",
      `${given}if d6 + bonus > floor(4 / size): end won\nend lost`,
      /zero|by 0/,
    ],
    [
      "its game is too large",
      `${given}choose far
steps = 0
while size = 0 and far:
  choose more
  if not more: stop
  steps += 1
if d6 + bonus + far > 3 + size + mod(steps, 2): end won
end lost`,
      /too large/,
    ],
  ])("shows the other cells when in some %s", async (_, text, why) => {
    const sweep = await ask("surface", { text }, { axes });
    expect([...sweep.failures.keys()]).toEqual([0, 3]);
    const good = await run({ rules: text, sweep: { bonus: "0,1", size: "1,2" }, engine: "exact" });
    const won = ({ params, measures }) => [params.bonus, params.size, measures.won?.value];
    expect(sweep.result.cells.map(won)).toEqual(
      good.cells.map(won).toSpliced(2, 0, [1, 0, undefined]).toSpliced(0, 0, [0, 0, undefined]),
    );
    const { paint, caption } = surfaceViewOf({ ...sweep, axes }, "won");
    expect([0, 1].map((cell) => paint.swatch(cell).kind)).toEqual(["missing", "value"]);
    expect(caption).toContain("2 cells have no odds: ");
    expect(caption).toMatch(why);
  });

  test("fails if every cell does", async () => {
    const text = `${given}if d6 > floor(4 / (size * 0)): end won\nend lost`;
    await expect(ask("surface", { text }, { axes })).rejects.toThrow(/zero|by 0/);
  });
});

test("a mistake in a game with choices is named, and not taken for a game that is too large", async () => {
  const text = "good won\nchoose far\nif d6 > floor(4 / far): end won\nend lost";
  await expect(ask("odds", { text })).rejects.toThrow(/^this divides by 0/);
});
