import { readFileSync, statSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { formatMeasure, run } from "ritual-odds";
import { describe, expect, test } from "vitest";
import { ROLLS, RULE_FILES } from "../../src/calculator/editor/examples.js";
import {
  DESKTOP,
  expectAccessible,
  expectLegible,
  expectNoSidewaysScroll,
  NARROW,
  PHONE,
} from "../support/browser.js";
import {
  button,
  downloaded,
  expectOdds,
  field,
  follow,
  fragmentOf,
  settled,
  unfold,
  useCalculator,
} from "../support/calculator.js";

const { cli, json, open, opening, openFile, path, write } = useCalculator();

const COVEN = `title "The coven"
given witches = 3 in 1..8
house needed = 4 in 1..20
good success
bad failure, burns
hits = 0
repeat witches:
  hits += count(3d6, >= 5)
  if chance(10%): add d4 to burns
if hits >= needed: end success
end failure
`;

const withRules = (text) =>
  `system=coven&rules.packed=${deflateRawSync(text).toString("base64url")}`;
const textIn = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");
const hashOf = (page) => page.evaluate(() => location.hash);
const headline = (page) => page.locator(".headline");

async function writing(text, options = DESKTOP, settings = "") {
  const page = await opening(`system=mine&rules.text=d6${settings}`, options);
  await page.locator("#rules").fill(text);
  return settled(page);
}

describe("writing", () => {
  test("a roll is typed, and its distribution is the counted one", async () => {
    const page = await opening("system=3d6", DESKTOP);
    await button(page, "Own rules").click();
    await page.locator("#rules").press("ControlOrMeta+a");
    await page.keyboard.type("2d6 + bonus");
    await field(page, "Bonus").fill("3");
    await page.keyboard.press("Enter");
    await expectOdds(page, { roll: "2d6 + 3" });
    await unfold(await settled(page), "As numbers");
    const rows = await page.locator("[aria-label='Total: exactly'] tr").allInnerTexts();
    const ways = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1];
    expect(rows.slice(1).map((row) => row.split("\t").slice(0, 2))).toEqual(
      ways.map((count, at) => [`${at + 5}`, `${((100 * count) / 36).toFixed(2)}%`]),
    );
    expect(await page.locator(".drawing rect:has(title)").count()).toBe(11);
    expect(await page.locator("[data-cell].marked").innerText()).toMatch(/^10(\.0+)?$/);
    expect(await downloaded(page, "Save chart")).toContain("Bonus 3");
    expect(await page.locator("pre").innerText()).toContain('roll "2d6 + bonus" --bonus 3');
    await expectAccessible(page);
  });

  test("Undo takes back the last edit, by button or by key, and Redo restores it", async () => {
    const page = await writing(COVEN);
    await page.locator("#rules").press("ControlOrMeta+Home");
    await page.keyboard.type("x");
    await button(page, "Undo").click();
    expect(await textIn(page)).toBe(COVEN);
    await button(page, "Redo").click();
    expect(await textIn(page)).toBe(`x${COVEN}`);
    await page.locator("#rules").press("ControlOrMeta+z");
    expect(await textIn(page)).toBe(COVEN);
  });

  test("compared rolls have a row for each value, those left out are named, and the reading is in the link", async () => {
    const page = await writing("d100\n3d6\nd4\nd6\nd8\nd10\nd12\nd20\nd3");
    await page.getByText("Only 8 of the 9 rolls").waitFor();
    await page.getByLabel("The chance of").selectOption("At least");
    const link = await fragmentOf(page);
    await follow(page, "system=3d6");
    await unfold(await settled(await follow(page, link)), "As numbers");
    const values = await page
      .locator("[aria-label='Total: at least'] td:first-child")
      .allInnerTexts();
    expect(values).toEqual(Array.from({ length: 100 }, (_, at) => `${at + 1}`));
  });

  test("a long title fits, and a short link opened at the foot of a long page shows its top", async () => {
    const title = `title "${"A long night ".repeat(5)}"`;
    const page = await open(withRules(COVEN.replace(/.*/, title)), NARROW);
    await expectNoSidewaysScroll(page);
    await button(page, "Copy link").tap();
    await page.evaluate(() => location.assign("#system=x&rules.text=d6>3"));
    await headline(page).getByText("50.00%").waitFor();
    expect(await page.evaluate(() => [scrollY, document.body.style.minHeight])).toEqual([0, ""]);
  });

  test("several chances stand side by side, and exploding dice have a command", async () => {
    const page = await writing("d20 + 5 >= 15\n2d20kh1 + 5 >= 15\nd6!! > 6");
    expect(await page.locator(".lever b").allInnerTexts()).toEqual(["55.00%", "79.75%", "16.67%"]);
    await page.locator(".lever").nth(1).click();
    await headline(page).getByText("79.75%").waitFor();
    const command = await (await settled(page)).locator("pre").innerText();
    const { cells } = await json(command.replace("ritual-odds ", ""));
    expect(cells.map(({ measures }) => measures.success.value.toFixed(4))).toEqual([
      "0.5500",
      "0.7975",
      "0.1667",
    ]);
  });

  test("the form, odds, surface, pin and die-by-die roll follow the text", async () => {
    const page = await writing(COVEN);
    await button(page, "More: Witches").click();
    await expectOdds(page, { rules: COVEN, set: { witches: 4 } });
    await button(page, "Pin to compare").click();
    await button(page, "Roll the dice").click();

    await page.locator(".cm-line", { hasText: "add d4" }).click();
    await page.keyboard.press("End");
    await page.keyboard.type("\n  if d6 = 6:\n    hits += luck");
    await page.keyboard.press("ControlOrMeta+Home");
    await page.keyboard.type("given luck = 2 in 0..3\n");
    const lucky = `given luck = 2 in 0..3\n${COVEN.replace("to burns\n", "to burns\n  if d6 = 6:\n    hits += luck\n")}`;
    expect(await textIn(page)).toBe(lucky);
    await expectOdds(page, { rules: lucky, set: { witches: 4 } });
    await settled(page);
    const [now, before] = await Promise.all(
      [lucky, COVEN].map((rules) => run({ rules, set: { witches: 4 }, engine: "exact" })),
    );
    const expectBoth = async () =>
      expect(
        (await page.locator("[data-quantity=success] td").allInnerTexts()).slice(0, 2),
      ).toEqual([now, before].map((result) => formatMeasure(result, result.cells[0], "success")));
    await expectBoth();
    expect(await field(page, "Luck").inputValue()).toBe("2");
    expect(await page.locator(".trace").innerText()).toContain("if d6 = 6");
    expect(Number(await page.locator("[data-cell].marked").innerText())).toBeCloseTo(
      100 * now.cells[0].measures.success.value,
      0,
    );
    expect(await page.locator(".drawing path:has(title)").allTextContents()).toEqual([
      "now",
      "pinned",
    ]);

    await page.reload();
    await settled(page);
    await expectBoth();
    // A new default in the text wins over the old value in the form.
    await page.locator("#rules").fill(lucky.replace("witches = 3", "witches = 6"));
    await expect.poll(() => field(page, "Witches").inputValue()).toBe("6");
    // An outcome that only the pinned rules have keeps its row.
    await page.locator("#rules").fill(lucky.replaceAll("success", "rung"));
    await page.locator("[data-quantity=rung]").waitFor();
    expect(await page.locator("[data-quantity=success] td").allInnerTexts()).toEqual([
      "–",
      formatMeasure(before, before.cells[0], "success"),
      "",
    ]);
  });

  test("a mistake is marked where it is, whenever it shows, and a broken draft survives a reload", async () => {
    const broken = COVEN.replace("if hits", "if hitz");
    const page = await writing(COVEN, PHONE);
    await button(page, "More: Witches").tap();
    await page.locator("#rules").fill(broken);
    for (const arrive of [
      () => {},
      () => page.reload(),
      () => page.goto(page.url().split("#")[0]),
    ]) {
      await arrive();
      expect(await page.locator(".at-fault .fault").innerText()).toBe("hitz");
      expect(await headline(page).innerText()).toMatch(/Line 10: .*Did you mean hits/);
    }
    await expectAccessible(page);
    await page.locator("#rules").fill(COVEN);
    await expectOdds(page, { rules: COVEN, set: { witches: 4 } });

    for (const [text, line, marked] of [
      ["3d6\n\n  # and\n  2d6 + 4d6r1", 4, "r1"],
      ["given n = 3\nx = d6 - 1\nadd floor(6 / x) to total", 3, "x"],
    ]) {
      await page.locator("#rules").fill(text);
      await headline(page).getByText(`Line ${line}:`).waitFor();
      expect((await page.locator(".at-fault .fault").allInnerTexts()).join("")).toContain(marked);
    }
  });

  test("values outlive half-typed rules, and a pin outlives broken ones", async () => {
    const rules = (range) =>
      `given tn = 10 in ${range}\ngiven luck = 0 in 0..1\nif 9d6 + luck >= tn: end success\nend failure`;
    const page = await writing(rules("1..40"));
    await field(page, "TN").fill("25");
    await page.keyboard.press("Enter");
    for (const text of [rules("1..10"), "giv", `\uFEFF${rules("1..100")}`]) {
      await page.locator("#rules").fill(text);
      await settled(page);
    }
    await expectOdds(page, { rules: rules("1..100"), set: { tn: 25 } });
    expect(await page.locator("[data-cell]").count()).toBe(2 * 10);

    const chance = await page.locator(".chance b").innerText();
    await button(page, "Pin to compare").click();
    await page.locator("#rules").fill("end");
    await settled(page);
    await page.reload();
    await page.getByLabel("Start from").selectOption({ label: ROLLS[1][0] });
    await headline(page).getByText(`pinned ${chance}`).waitFor();

    await page.evaluate(() =>
      location.assign("#system=pool&rule.hits=written&pin&pin.rule.hits=foo("),
    );
    await page.locator(".pinned").getByText("It has no odds").waitFor();
    await expectOdds(page, { system: "pool" });
  });

  test("every example opens, on a phone, and other rules never cost a draft", async () => {
    const page = await writing(COVEN, { ...PHONE, colorScheme: "dark" }, "&trials=500");
    for (const [label, text] of [...ROLLS, ...RULE_FILES]) {
      await page.getByLabel("Start from").selectOption({ label });
      // Best play takes long to find, and has tests of its own.
      if (/^\s*choose /m.test(text)) await page.getByText("Habits and goal").first().waitFor();
      else await settled(page, ".headline").then(() => page.locator(".odds").waitFor());
      expect(await page.locator(".problem").allInnerTexts(), label).toEqual([]);
      expect(await page.locator(".cm-line").first().innerText()).toBe(text.split("\n")[0]);
      await expectNoSidewaysScroll(page);
    }
    await expectLegible(await settled(page));
    await expectAccessible(page);
    await page.evaluate(() => location.assign("#system=x&rules.text=d8"));
    await expectOdds(page, { roll: "d8" });
    await unfold(page, "Your drafts");
    await page.locator(".kept", { hasText: "The coven" }).tap();
    await expectOdds(page, { rules: COVEN });
  });

  test("a named rule takes a formula, beside the written one and its odds", async () => {
    const page = await open("system=demon&faith=4");
    await unfold(page, "House rules");
    await unfold(page, "Formulas in place of rules");
    const row = page.locator(".formula", { has: page.locator("#rule-dice") });
    expect(await row.locator(".written code").innerText()).toMatch(/^faith \+ extra-dice \+ /);
    await page.locator("#rule-dice").fill("written + rnak");
    expect(await row.locator(".fault").innerText()).toBe("rnak");
    await page.locator("#rule-dice").fill("written + rank");
    const question = { system: "demon", set: { faith: 4, dice: "written + rank" } };
    await expectOdds(page, question);
    const plain = await run({ system: "demon", set: { faith: 4 }, engine: "exact" });
    expect(await headline(await settled(page)).innerText()).toContain(
      `as written ${formatMeasure(plain, plain.cells[0], "success")}`,
    );
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);

    // What the form says of funding follows the formula too.
    await page.locator("#rule-cost").fill("written + 20");
    await page.locator(".naming .funding").first().waitFor();
    await page.locator("#rule-cost").fill("");
    write("saved.yaml", await downloaded(await settled(page), "Save scenario"));
    const [cell] = (await json("run saved.yaml")).cells;
    expect(cell.measures).toEqual((await run({ ...question, engine: "exact" })).cells[0].measures);
    expect(await fragmentOf(page)).toBe("system=demon&faith=4&rule.dice=written+%2B+rank");
  });
});

describe("sharing", () => {
  test("a link gives a GM the finished calculator, with no editor in the way", async () => {
    const designer = await writing(COVEN);
    await button(designer, "More: Witches").click();
    const page = await open(await fragmentOf(designer), { ...PHONE, isolated: true });
    await expectOdds(page, { rules: COVEN, set: { witches: 4 } });
    expect(await page.title()).toBe("The coven · Ritual odds");
    expect(await page.locator(".cm-editor").count()).toBe(0);
    // Nothing in a rule file says what is the players' to change.
    expect(await page.locator("#advice-heading").count()).toBe(0);

    await page.evaluate((hash) => location.assign(hash.slice(0, 90)), await hashOf(designer));
    expect(await page.locator(".damaged").innerText()).toContain("cut short at its rules");
  });

  test("what is saved, the command runs, and opens again as Notepad would save it", async () => {
    const page = await writing("d4\nd6 + 1");
    write("mine.rules", await downloaded(page, "Save rules"));
    expect(await json("mine.rules")).toEqual(await json("roll d4 'd6 + 1'"));

    write("Coven (1).rules.txt", `\uFEFF${COVEN.replaceAll("\n", "\r\n")}`);
    write("wide.rules", Buffer.from(`\uFEFF${COVEN}`, "utf16le"));
    write("long.rules", `${COVEN}#${"x".repeat(70_000)}`);
    for (const [file, cause] of [
      ["wide.rules", "not UTF-8"],
      ["long.rules", "the limit is 64 kB"],
    ]) {
      await page.setInputFiles("[type=file]", path(file));
      await page.getByRole("alert").getByText(cause).waitFor();
    }
    await page.setInputFiles("[type=file]", path("Coven (1).rules.txt"));
    await expectOdds(page, { rules: COVEN });
    expect(await downloaded(page, "Save rules")).toBe(COVEN);

    await page.evaluate(() =>
      location.assign(location.hash.replace("&end", "&engine=simulate&trials=9000&end")),
    );
    await expectOdds(page, { system: "coven-1", rules: COVEN, engine: "simulate", trials: 9000 });
    expect(await page.locator("pre").innerText()).toContain("ritual-odds coven-1.rules");
  });

  test("the command builds rules in, with a party if they extend a game", async () => {
    write("coven.rules", COVEN);
    await cli("calculator coven.rules --witches 5 --out coven.html");
    expect(statSync(path("coven.html")).size).toBeLessThan(2e6);
    const gm = await openFile(path("coven.html"), PHONE);
    await button(gm, "More: Witches").tap();
    await expectOdds(gm, { rules: COVEN, set: { witches: 6 } });

    const party = readFileSync("examples/parties/rokugan.yaml", "utf8");
    write("void.rules", "extends rokugan\ndefine helper-dice = helper-ring\n");
    write("party.yaml", party.replace("system: rokugan", "system: void.rules"));
    await cli("calculator party.yaml --out party.html");
    const page = await openFile(path("party.html"), PHONE);
    await button(page, "Find the best circle").tap();
    const { leader, helpers } = (await json("best party.yaml")).cells[0];
    await page.locator(".best .remark").waitFor();
    expect((await page.locator(".who[aria-pressed=true] b").allInnerTexts()).sort()).toEqual(
      [leader, ...helpers].sort(),
    );

    // A party with no rules of its own comes in under those on show.
    await page.locator("#party [type=file]").setInputFiles("examples/parties/rokugan.yaml");
    await expect
      .poll(() => page.locator(".who[aria-pressed=true]").count())
      .not.toBe(helpers.length + 1);
    expect(await page.locator(".title").innerText()).toBe("Rokugan ritual, with house rules");

    write("typo.rules", COVEN.replace("if hits", "if hitz"));
    expect((await cli("calculator typo.rules --out typo.html")).err).toContain("line 10");
  });
});

describe("a stranger's rules", () => {
  test("run off the page, which answers meanwhile, and Stop ends them", async () => {
    // The fact takes long to work out, and the dice would take days.
    const endless = `given n = 3
define slow(a):
  sum = 0
  repeat 100000:
    repeat 5: sum += a
  return sum
fact big = slow(n)
repeat 150000: add 1000d10000 to total`;
    const page = await opening(withRules(endless));
    await button(page, "More: N").tap();
    expect(await field(page, "N").inputValue()).toBe("4");
    await button(page, "Stop").tap();
    await settled(page);
    expect(await headline(page).innerText()).toContain("Stopped");
    // A worker that is still rolling cannot answer.
    const allIdle = () =>
      Promise.race([
        Promise.all(page.workers().map((worker) => worker.evaluate(() => true))).then(
          Boolean,
          () => false,
        ),
        page.waitForTimeout(1000),
      ]);
    await expect.poll(allIdle, { timeout: 60_000 }).toBe(true);
    await button(page, "Go on").tap();
    await button(page, "Stop").waitFor();
    await unfold(page, "The rules");
    await page.locator("#rules").fill("3d6");
    await expectOdds(page, { roll: "3d6" });
  });

  test("that are compiled to WebAssembly run under the page's content policy", async () => {
    const rules = readFileSync("bench/duel.rules", "utf8");
    const page = await settled(await opening(`${withRules(rules)}&trials=100000`), ".headline");
    const shown = await page.locator("[data-quantity='bound'] td").first().textContent();
    const { value } = (await run({ rules, engine: "simulate", trials: 100_000 })).cells[0].measures
      .bound;
    expect(Math.abs(Number.parseFloat(shown) - 100 * value)).toBeLessThan(1);
  });

  test("that are busy in WebAssembly are stopped too", async () => {
    const page = await opening(
      withRules(`hand = 400d1000
repeat 100000:
  repeat 50: hand = [lowest(hand, 399), highest(hand)]
add highest(hand, 2) to total`),
    );
    // The button appears after a second of work.
    await button(page, "Stop").tap();
    await settled(page);
    expect(await headline(page).innerText()).toContain("Stopped");
  });

  test("that are slow say which line to change", async () => {
    const page = await opening(withRules("x = 0\nrepeat 150000: x += 1000d100kh3\nadd x to sum"));
    await headline(page).getByText("Line 2 rolls about 150,000,000 dice").waitFor();
  });

  test("are only ever text", async () => {
    const markup = "</script><img src=x onerror=alert(1)>";
    const rules = `title "${markup}"\ngiven start = 3 in 1..6 "${markup}"\nillegal if start > 3: "${markup}"\nadd (start)d6 to total # ${markup}`;
    write("markup.rules", rules);
    await cli("calculator markup.rules --out markup.html");
    const page = await settled(await openFile(path("markup.html"), PHONE));
    await expectOdds(page, { rules });
    await unfold(page, "The rules");
    for (const label of ["Save chart", "Save SVG"]) {
      const svg = await downloaded(page, label);
      expect(svg).toContain("img src=x");
      expect(svg).not.toContain("<img");
    }
    await button(page, `More: ${markup}`).tap();
    await headline(page).getByText(markup).waitFor();
    expect(await page.locator(".title").innerText()).toBe(markup);
    expect(await page.locator("img").count()).toBe(0);
    await page.reload();
    expect(await field(page, markup).inputValue()).toBe("4");
  });

  test("cannot flood the page with a long trial or a choice of thousands", async () => {
    const choices = Array.from({ length: 2000 }, (_, at) => `"a${at}"`).join(", ");
    const rules = `given pick = "a900" in ${choices}\nrepeat 3000: add 1 to steps`;
    const page = await open(withRules(rules));
    await button(page, "Roll the dice").tap();
    await page.getByText("lines left out").waitFor();
    expect(await page.locator(".trace li").count()).toBe(501);
    expect(await page.locator("[data-cell]").count()).toBe(12);
  });
});

const PRESS = `given needed = 9 in 2..12
good won
first = d6
choose again
if again: first = d6
if first + d6 >= needed: end won
end lost`;

async function expectOptions(page, options) {
  const shown = async () =>
    (await page.locator(".options li").allInnerTexts()).map((text) => text.replace(/\s+/g, " "));
  await expect.poll(shown, { timeout: 60_000 }).toEqual(options);
}

test("a player sees each option's odds, and can play by a habit that the link keeps", async () => {
  const page = await open(withRules(PRESS), NARROW);
  // A new die wins 10 times in 36. Keeping a 5 wins on 4 to 6, and keeping a 4 on 5 or 6.
  await page.getByRole("combobox", { name: "First" }).selectOption("5");
  await expectOptions(page, ["No best 50.0%", "Yes 27.8%"]);
  await button(page, "Less: First").tap();
  await expectOptions(page, ["No best 33.3%", "Yes 27.8%"]);
  await button(page, "Less: First").tap();
  await expectOptions(page, ["Yes best 27.8%", "No 16.7%"]);
  expect(await page.innerText(".headline .chance b")).toBe("38.89%");
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);

  expect(await page.locator(".surface").count()).toBe(0);
  await button(page, "Work it out").tap();
  await page.locator(".surface").waitFor();

  await button(page, "Play by habit").tap();
  await page.locator(".what-now").waitFor({ state: "detached" });
  expect(await page.innerText(".headline .chance b")).toBe("38.89%");
  await page.getByRole("textbox", { name: "Again" }).fill("false");
  await expect.poll(() => fragmentOf(page)).toContain("rule.again=false");
  await headline(page).getByText("27.78%").waitFor();
});

test("another goal is played for, and an exploit is named", async () => {
  const page = await open(`${withRules(PRESS)}&rule.play-for=lost`);
  await expectOptions(page, ["No best 100%", "Yes 72.2%"]);
  const mine = "play for gold\nwhile true:\n  choose dig\n  if not dig: stop\n  add 1 to gold";
  const exploited = await settled(await follow(page, withRules(mine)));
  expect(await exploited.innerText(".headline")).toMatch(/have an exploit.*gold without limit/s);
  expect(await exploited.locator(".what-now").count()).toBe(0);
});

describe("a game's own rules", () => {
  const party = {
    Sayo: { ring: 5, insight: 3, willpower: 3 },
    Rin: { ring: 4, insight: 2, willpower: 2 },
  };
  const members = Object.entries(party).flatMap(([name, stats], at) => [
    `party.${at + 1}=${name}`,
    ...Object.entries(stats).map(([stat, value]) => `party.${at + 1}.${stat}=${value}`),
  ]);
  const START = `system=rokugan&distraction=0.05&rule.wounds=2&${members.join("&")}&leader=1&with=2`;
  const question = {
    party,
    circle: { leader: "Sayo", with: ["Rin"] },
    set: { distraction: "5%", wounds: "2" },
  };

  test("are edited in place, beside the written ones, and put back", async () => {
    const page = await opening(START, NARROW);
    await unfold(page, "The rules");
    const written = await downloaded(page, "Save rules");
    expect(written).toBe(
      await cli("rules rokugan --out rokugan.rules").then(() =>
        readFileSync(path("rokugan.rules"), "utf8"),
      ),
    );
    await page.locator("#rules").press("ControlOrMeta+Home");
    await page.keyboard.press("End");
    await page.keyboard.insertText("\nif d4 = 1: end failure");
    const rules = written.replace("\n", "\nif d4 = 1: end failure\n");
    await expectOdds(page, { ...question, rules });
    await headline(page)
      .getByText(/^as written/)
      .waitFor();
    expect(await button(page, "Rokugan").getAttribute("aria-pressed")).toBe("true");
    await expectNoSidewaysScroll(await settled(page));
    await expectAccessible(page);

    await button(page, "Put back as written").tap();
    await expectOdds(page, { ...question, system: "rokugan" });
    expect(await fragmentOf(page)).toBe(START);
    await button(page, "Undo").tap();
    await page.reload();
    await expectOdds(page, { ...question, rules });
  });

  test("can gain a stat and a choice, with the party, a formula and the cards of play together", async () => {
    const page = await opening(START, DESKTOP);
    await unfold(page, "The rules");
    const rules = `extends rokugan
stat charms = 1 in 0..3
step helper-breaks(helper):
  choose giver in everyone
  if d4 > giver.charms: do written(helper)`;
    write("charms.rules", rules);
    await page.setInputFiles(".rules [type=file]", path("charms.rules"));
    await button(page, "Edit: Rin").click();
    await button(page, "More: Charms").click();
    const charmed = { ...party, Rin: { ...party.Rin, charms: 2 } };
    await expectOdds(page, { ...question, party: charmed, rules });
    await expect.poll(() => page.locator(".options bdi").allInnerTexts()).toEqual(["Rin", "Sayo"]);
    await page.locator(".how-to-play .figure").waitFor();
    const fieldsIn = (heading) =>
      page
        .locator("details", { has: page.locator(`> summary:has-text("${heading}")`) })
        .locator(".formula input")
        .evaluateAll((all) => all.map(({ id }) => id));
    expect(await fieldsIn("Habits and goal")).toEqual(["rule-giver", "rule-play-for"]);
    expect(await fieldsIn("Formulas in place")).toContain("rule-wounds");
    expect(await fieldsIn("Formulas in place")).not.toContain("rule-giver");
  });
});
