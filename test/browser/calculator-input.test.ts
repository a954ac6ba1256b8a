import { describe, expect, test } from "vitest";
import { DESKTOP, PHONE } from "../support/browser.js";
import {
  button,
  expectOdds,
  field,
  fragmentOf,
  settled,
  type,
  unfold,
  useCalculator,
} from "../support/calculator.js";

const { open, opening } = useCalculator();
const alerts = (page) => page.getByRole("alert").allInnerTexts();

describe("a field", () => {
  test("reads what a German keypad types, and shows the value in force or says why not", async () => {
    const page = await opening("system=rokugan&ring=5&mastery=6", {
      ...PHONE,
      locale: "de-DE",
      isolated: true,
    });
    const [ring, distraction] = [field(page, "Ring"), field(page, "Distraction")];
    expect(await type(ring, "8", "ArrowUp")).toBe("9");
    expect(await type(ring, "2", "Escape")).toBe("9");
    expect(await type(field(page, "Mastery Level"), "", "Tab")).toBe("6");
    expect(await type(distraction, "+0.5")).toBe("0.5%");
    expect(await type(distraction, "2,5")).toBe("2.5%");
    expect(await type(ring, "4,4")).toBe("9");
    expect(await alerts(page)).toEqual([
      '"4,4" is not a whole number from 1 to 10. Ring is still 9.',
    ]);

    await ring.fill("6");
    expect(await page.locator(".stepper.pending").count()).toBe(1);
    await button(page, "Less: Ring").tap();
    await unfold(page, "Simulation");
    expect(await type(page.locator("#trials"), "10,000", "Tab")).toBe("10000");
    expect(await type(page.locator("#trials"), "many", "Tab")).toBe("10000");
    await type(page.locator("#seed"), "7");
    expect(await alerts(page)).toEqual(['"many" is not a number. Trials is still 10000.']);
    expect(await fragmentOf(page)).toBe(
      "system=rokugan&ring=5&mastery=6&distraction=0.025&trials=10000&seed=7",
    );
    await expectOdds(page, {
      system: "rokugan",
      set: { ring: 5, mastery: 6, distraction: "2.5%" },
    });
  });

  test("that is unset steps from the number that the rules use", async () => {
    const page = await opening("system=rokugan&mastery=6&raises=2");
    await unfold(await settled(page, ".headline"), "More about");
    for (const name of ["Spell's TN", "Actions left"]) await button(page, `Less: ${name}`).tap();
    expect(await fragmentOf(page)).toContain("tn=29&actions-left=5");
    expect(await type(field(page, "Spell's TN"), "")).toBe("none");
    await button(page, "Demon").tap();
    await unfold(await settled(page, ".headline"), "More about");
    await button(page, "More: Miracle's difficulty").tap();
    await expectOdds(page, { system: "demon", set: { modifier: 1 } });
  });

  test("of a helper keeps its message to itself, and the focus stays in the roster", async () => {
    const page = await opening("system=rokugan&roster=4/3+3/2+2/2");
    const width = async () => (await field(page, "Helper 2: Willpower").boundingBox()).width;
    const before = await width();
    await type(field(page, "Helper 2: Ring"), "44");
    expect([await width(), await alerts(page)]).toEqual([
      before,
      [expect.stringContaining("Helper 2: Ring is still 3")],
    ]);
    await button(page, "Remove helper 1").press("Enter");
    expect(await alerts(page)).toEqual([expect.stringContaining("Helper 1: Ring is still 3")]);
    await page.keyboard.press("Enter");
    expect(await alerts(page)).toEqual([]);
    await page.keyboard.press("Enter");
    expect(await fragmentOf(page)).toBe("system=rokugan&participants=1&helper-ring=2");
    expect(await page.locator(":focus").innerText()).toBe("List the helpers one by one");
  });

  test("of a helper goes alone at a double tap, and listing no helpers adds none", async () => {
    const page = await opening("system=rokugan&roster=4/3+3/2");
    // The two clicks of one double click, with the same time, however slow the machine is.
    await button(page, "Remove helper 1").evaluate(async (first) => {
      const clicks = [1, 2].map((detail) => new MouseEvent("click", { bubbles: true, detail }));
      first.dispatchEvent(clicks[0]);
      await Promise.resolve();
      document.querySelector(".remove").dispatchEvent(clicks[1]);
    });
    expect(await fragmentOf(page)).toBe("system=rokugan&roster=3/2");
    await button(page, "Remove helper 1").press("Enter");
    await button(page, "List the helpers one by one").press("Enter");
    expect(await fragmentOf(page)).toBe("system=rokugan&participants=1");
    await button(page, "Add a helper").press("Enter");
    expect(await fragmentOf(page)).toBe("system=rokugan&roster=3/2");
  });

  test("stops climbing when two fingers leave its button", async () => {
    const page = await opening("system=ceremony", { ...PHONE, isolated: true });
    await page.clock.install();
    const more = button(page, "More: Congregation");
    const fingers = async (event) => {
      for (const pointerId of [1, 2]) await more.dispatchEvent(event, { pointerId, button: 0 });
      await page.clock.runFor(1000);
      return Number(await field(page, "Congregation").inputValue());
    };
    expect(await fingers("pointerdown")).toBeGreaterThan(24);
    expect(await fingers("pointerup")).toBe(await fingers("pointerup"));
  });
});

describe("nothing is lost", () => {
  test("by a visit to another game, a reload, or an address with no situation", async () => {
    const page = await opening("system=rokugan&ring=5&roster=4/3+3/2");
    const party = { system: "rokugan", set: { ring: 5, roster: "4/3 3/2" } };
    await button(page, "Demon").tap();
    await field(page, "Faith").fill("7");
    await button(page, "Rokugan").tap();
    await expectOdds(page, party);
    await page.goto(page.url().replace(/#.*/, ""));
    await expectOdds(page, party);
    await button(page, "Demon").tap();
    await expectOdds(page, { system: "demon", set: { faith: 7 } });
    await page.goBack();
    await expectOdds(page, party);
  });

  test("between a ceremony and its upkeep, which share their values; a plain roll shares none", async () => {
    const page = await opening("system=ceremony&magery=5&skill=14&congregation=30&day=great");
    const ask = async (system) => {
      await page.locator("#system").selectOption(system);
      return fragmentOf(page);
    };
    expect(await ask("ceremony-upkeep")).toBe("system=ceremony-upkeep&magery=5&skill=14");
    await button(page, "More: Skill").tap();
    expect(await ask("3d6")).toBe("system=3d6");
    await button(page, "Less: Skill").tap();
    expect(await ask("ceremony")).toBe(
      "system=ceremony&magery=5&skill=15&congregation=30&day=great",
    );
    await page.evaluate(() => location.assign("#system=ceremony&skill=9"));
    await expectOdds(page, { system: "ceremony", set: { skill: 9 } });
    expect(await ask("ceremony-upkeep")).toBe("system=ceremony-upkeep&magery=3&skill=9");
    await page.locator(".lever", { hasText: "Magery" }).tap();
    expect(await fragmentOf(page)).toBe("system=ceremony-upkeep&skill=9");
  });

  test("by what discards it, as Undo and Back both bring it back", async () => {
    const fragment = "system=rokugan&roster=4/3+3/2&pin=true";
    const page = await opening(fragment);
    for (const name of ["Start over", "All like the first", "Remove helper 1", "Unpin"]) {
      for (const takeBack of [() => button(page, "Undo").tap(), () => page.goBack()]) {
        await button(page, name).tap();
        expect(await fragmentOf(page)).not.toBe(fragment);
        await takeBack();
        await expectOdds(page, { system: "rokugan", set: { roster: "4/3 3/2" } });
        expect(await fragmentOf(page)).toBe(fragment);
      }
    }
  });

  test("by Undo, which takes back one run of steps and no more", async () => {
    const page = await opening("system=pool");
    for (const name of [
      "More: Difficulty",
      "More: Dice",
      "Less: Dice",
      "Less: Dice",
      "Less: Dice",
      "Undo",
    ])
      await button(page, name).tap();
    expect(await fragmentOf(page)).toBe("system=pool&difficulty=7");
  });

  test("by opening someone else's link", async () => {
    const page = await opening("system=pool&dice=9");
    await page.evaluate(() => location.assign("#system=pool&needed=3"));
    await expectOdds(page, { system: "pool", set: { needed: 3 } });
    await page.reload();
    await button(page, "Undo").tap();
    await expectOdds(page, { system: "pool", set: { dice: 9 } });
  });
});

describe.each([
  ["a phone", PHONE],
  ["a desktop", DESKTOP],
])("on %s, what is under the finger stays put", (_name, options) => {
  test.each([
    ["system=demon", "[aria-label='More: Rank']"],
    ["system=demon&rank=5", "[aria-label='Less: Rank']"],
    ["system=rokugan&roster=3/2+3/2+3/2", "text=Add a helper"],
    ["system=rokugan&ring=2&insight=1", ".surface [data-cell='4']"],
    ["system=ceremony&helpers=1", ".roster .wide", "More about"],
  ])("%s, at %s", async (fragment, selector, fold) => {
    const page = await open(fragment, options);
    if (fold) await unfold(page, fold);
    const target = page.locator(selector);
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    const before = await fragmentOf(page);
    for (const tap of [1, 2]) {
      await page.touchscreen.tap(x + width / 2, y + height / 2);
      await settled(page);
      if (tap === 1) expect(await fragmentOf(page)).not.toBe(before);
      expect(Math.abs((await target.boundingBox()).y - y)).toBeLessThan(2);
    }
  });
});
