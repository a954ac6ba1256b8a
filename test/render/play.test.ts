import { expect, test } from "vitest";
import {
  best,
  diff,
  explain,
  findingsOf,
  run,
  sensitivity,
  solve,
  tellingAsText,
  toCsv,
  toJson,
  toScenarioFile,
  toTable,
  toText,
  tune,
} from "../../dist/index.js";
import { inProcessSandbox } from "../support/in-process.js";

const { cli, json, write } = inProcessSandbox();
const said = (result) => toText(result).replace(/\s+/g, " ");

// Each round pays d6 and costs the fee, so it is an exploit while the fee is under 3.5.
const rules = `house fee = 2 in 0..9
fact toll = 2 * fee
play for gold - 2 * sore
while true:
  choose again
  if not again: stop
  add d6 - fee to gold
choose dare
if dare:
  add 3 to gold
  if d2 = 1: mark sore`;
const GUESS = "die = d4\nchoose high\nif high = (die > 1): end won\nend lost";

test("a single question has the card, what the choice is worth, and a habit", async () => {
  const text = said(await run({ rules: GUESS }));
  expect(text).toContain("Figures are under best play for won.");
  expect(text).toContain("How to play, for a worth of 100%");
  expect(text).toContain("This card is as good as best play.");
  expect(text).toContain('25.00 points over always "yes", and 75.00 points over always "no".');
  expect(text).toMatch(/loses nothing: --high .die/);
});

test("a card that falls short says so, and a false choice is named", async () => {
  const result = await run({ rules, set: { fee: 4 } });
  expect(said(result)).toContain(
    'Always taking "yes" loses nothing. Always taking "no" loses 2.00.',
  );
  expect(said(result)).not.toMatch(/as good as best play|false choice/);
  const [advice] = result.cells[0].play.advice;
  advice.cardWorth -= 0.25;
  expect(said(result)).toContain("simpler than best play, and loses 0.25.");
  expect(said(result)).toContain('A false choice: best play never has a use for "yes".');
  advice.cardWorth = undefined;
  expect(said(result)).toContain("might never finish");
});

test("a loss is judged against the size of the worth, however small that is", async () => {
  const rare = `if not chance(1 / 1000000) or not chance(1 / 1000000): end lost\n${GUESS}`;
  const text = said(await run({ rules: rare, "play-for": "won" }));
  expect(text).toContain('gains under 0.000001 points over always "yes"');
  expect(text).toContain("This card is as good as best play.");
});

test("a fair bet loses nothing, though its worth is 0 only to within rounding", async () => {
  const bet = "play for gold\nchoose bet\nif bet:\n  add 3d6 + 3d10 - 27 to gold";
  const result = await run({ rules: bet });
  const { worth, advice } = result.cells[0].play;
  expect(advice[0].always.map((each) => each.worth)).toEqual([worth, worth]);
  expect(said(result)).toContain('loses nothing, and nor does always "yes"');
});

test("the printed habits give the printed worth", async () => {
  const [, worth, flags] = /are worth (\S+), .*\n(.*)/.exec((await cli("push-your-luck")).out);
  expect((await cli(`push-your-luck ${flags}`)).out).toMatch(RegExp(`Worth \\(mean\\) +${worth}`));
});

test("habits and the goal are said, stored and reproduced", async () => {
  const question = { rules: `${rules}\ndefine again = false`, "play-for": "gold - 8 * sore" };
  const result = await run({ ...question, set: { dare: "true" } });
  expect(result.cells[0].play.worth).toBeCloseTo(-1, 12);
  expect(said(result)).toContain("under the habits again = false, dare = true, in place of best");
  expect(toCsv(result)).toMatch(/,worth,worth-low,worth-high,.*\n.*,-1,-1,-1,/);
  write("again.yaml", toScenarioFile(result));
  write("stored.json", toJson(result));
  for (const file of ["again.yaml", "stored.json"])
    expect((await json(`run ${file}`)).cells[0].play).toEqual(result.cells[0].play);
  expect(said(await run(question))).toContain("for gold - 8 * sore, given the habit again = false");
});

test("a condition leaves the worth as that of all trials", async () => {
  const result = await run({ rules, set: { fee: 4 }, when: "sore" });
  expect(said(result)).toContain("Over all trials that is worth 2.");
  expect(toCsv(result)).toMatch(/,play-worth,.*\n.*sore,2,/);
});

test("the worths of two goals are not compared", async () => {
  const variants = { greedy: { "play-for": "gold" } };
  const result = await run({ rules, sweep: { fee: "4,5" }, variants });
  expect(
    findingsOf(result)
      .map(({ text }) => text)
      .join(),
  ).not.toContain("raises Worth");
  expect(said(result)).toContain("a change in worth between two goals");
});

test("an exploit is named alone, marked in a sweep, and seen by diff", async () => {
  const [open, closed] = [await run({ rules }), await run({ rules, set: { fee: 4 } })];
  expect(said(open)).toMatch(/There is an exploit.* in the loop "while true"/);
  expect(diff(open, closed).differences[0]).toMatchObject({
    kind: "status",
    old: { status: "exploit" },
  });
  const variants = { dear: { fee: 4 }, meek: { again: "false" } };
  const texts = findingsOf(await run({ rules, variants })).map(({ text }) => text);
  expect(texts.filter((text) => text.includes("exploit"))).toEqual(['"dear" closes the exploit.']);
  expect(said(await run({ rules, sweep: { fee: "2..5" } }))).toContain('In 2 cells ("exploit")');
  expect(said(await sensitivity({ rules, set: { fee: 4 } }))).toContain(
    "One step opens an exploit: Fee.",
  );
});

test.each(["worth >= 0", "sore <= 100%", "toll >= 6"])(
  "an exploit does not meet %s",
  async (target) => {
    const [cell] = (await solve({ rules }, { for: "fee", targets: [target] })).cells;
    expect(cell).toMatchObject({ solved: true, params: { fee: 4 }, search: { proven: true } });
    expect(said(await tune({ rules }, { targets: [target] }))).toContain("Change Fee from 2 to 4");
  },
);

test("best passes over a circle that has an exploit", async () => {
  const game = `stat luck = 1 in 0..9\ngood won\nplay for gold\n${rules.split("\n").slice(3, 7).join("\n").replace("d6 - fee", "leader.luck - d6")}\nif d10 <= leader.luck: end won\nend lost`;
  const party = { Ana: { luck: 5 }, Bo: { luck: 3 } };
  expect((await best({ rules: game, party })).cells[0].leader).toBe("Bo");
  expect(said(await best({ rules: game, party: { Ana: party.Ana } }))).toContain("without limit");
});

test("a book prints the card", async () => {
  write("guess.rules", GUESS);
  write("book.yaml", "parts:\n  - table: { system: guess.rules, chart: card }");
  expect((await cli("book book.yaml --format markdown")).out).toMatch(
    /\| When \| High \|.*otherwise/s,
  );
  expect((await cli("table pool --chart card")).err).toContain("there is no card");
});

test("explain names the goal, or the exploit", async () => {
  expect(tellingAsText(await explain({ rules: GUESS }))).toContain("under best play for won.");
  await expect(explain({ rules })).rejects.toThrow("there is an exploit, and so no best play");
});

test("an answer says so if best play comes to no choice, and the result opens again", async () => {
  const game = "choose enter\nif enter:\n  choose dash\n  if dash: end won\nend lost";
  const result = await run({ rules: game, set: { enter: "false" } });
  expect(said(result)).toContain("There is nothing to decide: no trial comes to a choice");
  await expect(toTable(result, "text", { chart: "card" })).rejects.toThrow(
    "with these values no trial comes to a choice",
  );
  write("unreached.json", toJson(result));
  expect((await json("run unreached.json")).cells[0].play).toEqual({
    for: "won",
    worth: 0,
    advice: [],
  });
});

test("a card says how its passes are counted", async () => {
  const game =
    "play for gold\nr = d6\nrepeat 2:\n  choose again\n  if again: r = d6\nadd r to gold";
  const text = said(await run({ rules: game }));
  expect(text).toMatch(/passes left.* those after this one/);
  expect(said(await run({ rules: GUESS }))).not.toContain("passes left");
});

test("options that are all as good are said to be so", async () => {
  const text = said(await run({ rules: "choose odd\nif odd = (d2 = 1): end won\nend lost" }));
  expect(text).toContain('Always taking "no" loses nothing, and nor does always "yes".');
});
