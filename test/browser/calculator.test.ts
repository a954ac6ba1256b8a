import { readFileSync, statSync } from "node:fs";
import { builtInSystems, run } from "ritual-odds";
import { describe, expect, test } from "vitest";
import { KERNEL } from "../../src/generated/kernel.js";
import {
  DESKTOP,
  expectAccessible,
  expectLegible,
  expectNoSidewaysScroll,
  PHONE,
} from "../support/browser.js";
import {
  button,
  downloaded,
  expectOdds,
  follow,
  fragmentOf,
  settled,
  useCalculator,
} from "../support/calculator.js";
import { copied, expectLabelsBack, expectPicture } from "../support/clipboard.js";

const { json, path, write, open, opening } = useCalculator();
const region = (page, name) => page.getByRole("region", { name });

test("it is one file, under 2 MB, and only its workers have the engines and the compiler", () => {
  expect(statSync(path("calculator.html")).size).toBeLessThan(2e6);
  const file = readFileSync(path("calculator.html"), "utf8");
  for (const part of [KERNEL.slice(0, 80), 'who is still in the circle"'])
    expect(file.replaceAll("\\", "").split(part), part).toHaveLength(2);
});

test("steppers move the odds, and the link restores everything, on a phone and a desktop", async () => {
  const page = await open("system=rokugan");
  await page.getByRole("button", { name: "More: Ring", exact: true }).click();
  await page.getByRole("spinbutton", { name: "Distraction", exact: true }).fill("2");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Pin to compare" }).click();
  await page.getByRole("button", { name: "List the helpers one by one" }).click();
  await page.getByRole("spinbutton", { name: "Helper 2: Ring" }).press("ArrowUp");
  await page.getByRole("button", { name: "Add a helper" }).click();
  await expectOdds(page, {
    system: "rokugan",
    set: { ring: 4, distraction: "2%", roster: "3/2 4/2 4/2" },
  });
  expect(await fragmentOf(page)).toBe(
    "system=rokugan&ring=4&distraction=0.02&roster=3/2+4/2+4/2&pin=true&pin.ring=4&pin.distraction=0.02",
  );

  const again = await open(await fragmentOf(page), { ...PHONE, isolated: true });
  const shown = (each) => each.locator(".headline, .column, .odds, .lever").allInnerTexts();
  expect(await shown(again)).toEqual(await shown(await settled(page)));
  await again.getByRole("button", { name: "Roll the dice" }).click();
  for (const fold of await again.locator("summary").all()) await fold.click();
  for (const [{ viewport }, colorScheme] of [
    [PHONE, "light"],
    [PHONE, "dark"],
    [DESKTOP, "light"],
  ]) {
    await again.setViewportSize(viewport);
    await again.emulateMedia({ colorScheme });
    await expectNoSidewaysScroll(again);
    await expectLegible(again);
    await expectAccessible(again);
  }
});

test.each(builtInSystems.map(({ name }) => name))(
  "%s gives the library's exact answer",
  async (system) => {
    const page = await open(`system=${system}&trials=2000`);
    await expectOdds(page, { system });
    expect(await page.locator(".surface [data-cell]").count()).toBeGreaterThan(10);
    await expectNoSidewaysScroll(page);
  },
);

test.each([
  [
    "system=rokugan&distraction=0.05&engine=simulate&seed=9",
    { system: "rokugan", set: { distraction: "5%" } },
  ],
  [
    "system=ceremony-upkeep&method=tended&order=9000&congregation=900&attendance=0.8&days=60&engine=simulate&seed=9",
    {
      system: "ceremony-upkeep",
      set: { method: "tended", order: 9000, congregation: 900, attendance: "80%", days: 60 },
    },
  ],
])("%s simulates to the same numbers as Node", async (fragment, question) => {
  await expectOdds(await opening(fragment), { ...question, engine: "simulate", seed: 9 });
});

test("a newer change cancels older work", async () => {
  const page = await opening("system=rokugan&engine=simulate&trials=1000000000000");
  await region(page, "The odds")
    .getByText(/Simulated with [\d,]{9,} trials, seed/)
    .waitFor();
  await page.locator("summary", { hasText: "Simulation" }).click();
  await page.getByRole("switch", { name: "Always simulate" }).click();
  await expectOdds(page, { system: "rokugan" });
});

test("an illegal situation gives its reason beside the control, even a folded one", async () => {
  const page = await open("system=demon&minutes=5");
  const control = page.locator(".control", { has: page.locator("#set-minutes") });
  expect(await control.getByRole("alert").innerText()).toBe(
    "Not allowed: 5 minutes of casting, but a ritual needs 10.",
  );
  await expectAccessible(page);
  const month = await settled(
    await follow(page, "system=ceremony-upkeep&duration=month&days=40&trials=500"),
  );
  expect(
    await month.locator(".control", { has: month.locator("#set-days") }).innerText(),
  ).toContain("40 days, but a month has 29");
});

test("the surface moves the situation by tap and by key, and advice can be taken", async () => {
  const page = await open("system=pool&view.x=dice&view.y=difficulty");
  await page.locator(".surface [data-cell='0']").tap();
  await page.locator(".surface").press("ArrowRight");
  await expectOdds(page, { system: "pool", set: { dice: 4, difficulty: 3 } });
  await settled(page);
  await page.locator(".lever").first().click();
  await expectOdds(page, { system: "pool", set: { dice: 4, difficulty: 3, "auto-successes": 1 } });
});

test("advice that cannot be worked out says why", async () => {
  const page = await open("system=rokugan&view.measure=duration");
  const advice = await page.getByRole("region", { name: "What would help most" }).innerText();
  expect(advice).not.toContain("Trying each step");
  expect(advice).toMatch(/duration/i);
});

test("a damaged link says what it could not read, as text", async () => {
  const page = await open("system=pool&dice=3&<img src=x onerror=alert(1)>=<b>1</b>");
  expect(await page.locator(".damaged").innerText()).toContain("<img src=x");
  expect(await page.locator("img").count()).toBe(0);
  await expectOdds(page, { system: "pool", set: { dice: 3 } });
});

test("the command and the downloads are of the situation on show", async () => {
  const page = await open("system=rokugan&roster=4/3+3/2&distraction=0.02", DESKTOP);
  const { cells } = await run({
    system: "rokugan",
    set: { roster: "4/3 3/2", distraction: "2%" },
    engine: "exact",
  });
  await page.getByRole("button", { name: "Copy command" }).click();
  const command = await page.evaluate(() => navigator.clipboard.readText());
  expect((await json(command.replace("ritual-odds ", ""))).cells).toEqual(cells);
  write("saved.yaml", await downloaded(page, "Save scenario"));
  expect((await json("run saved.yaml")).cells).toEqual(cells);
  expect((await downloaded(page, "Save CSV")).trim().split("\n")).toHaveLength(71);
  const svg = await downloaded(page, "Save SVG");
  expect(svg).toMatch(/^<svg xmlns=.*<title>Success over/);
  for (const words of [
    "Rokugan ritual",
    "4/3 3/2",
    "Distraction 2%",
    "in per cent",
    "url(#ramp)",
    "not allowed",
  ])
    expect(svg).toContain(words);

  await page.getByText("The command is copied").waitFor();
  await page.evaluate(() => document.querySelector("[aria-label='More: Distraction']").click());
  const [headings, first] = (await downloaded(page, "Save CSV"))
    .split("\n")
    .map((line) => line.split(","));
  expect(first[headings.indexOf("distraction")]).toBe("3%");
  expect(await page.getByText("is copied").count()).toBe(0);
});

test("the pinned line names what was unset, and a change to unfunded is rounded", async () => {
  const page = await opening("system=3d6");
  const pinned = async (fragment) =>
    region(await settled(await follow(page, `${fragment}&pin=true`)), "The odds").innerText();
  expect(await pinned("system=rokugan&tn=25&actions-left=9")).toMatch(
    /only 4 of those left can count.*Pinned: Spell's TN: none, Actions left: all\./s,
  );
  expect(await pinned("system=demon&miracle-difficulty=8&extra-cost=9")).toMatch(
    /Pinned: Extra Faith cost 0, Miracle's difficulty: none\..*\+100\.00\s/s,
  );
});

test("an unfunded ritual marks the fields that can fund it, and its first advice does so", async () => {
  const page = await open("system=ceremony&skill=10&dice=6&qp=2&congregation=2&view.measure=warp");
  const marked = () =>
    page.locator("[aria-invalid='true']").evaluateAll((all) => all.map(({ id }) => id));
  expect(await marked()).toEqual(["set-qp", "set-congregation"]);
  await expectAccessible(page);
  expect(await page.locator(".lever").first().innerText()).toMatch(/^2 more QP fund it/);
  await page.locator(".lever").first().tap();
  await expectOdds(page, {
    system: "ceremony",
    set: { skill: 10, dice: 6, qp: 4, congregation: 2 },
  });
  expect(await marked()).toEqual([]);
});

test("advice is exact wherever it can be, and says what a step costs in success", async () => {
  const page = await opening("system=3d6");
  const advice = async (fragment) =>
    region(await settled(await follow(page, fragment)), "What would help most").innerText();
  expect(await advice("system=ceremony-upkeep&trials=2000")).toMatch(/a lunar month\s+\+16\.67\s/);
  const { cells } = await run({
    system: "rokugan",
    set: { distraction: "1%" },
    sweep: { participants: "3, 2" },
    engine: "exact",
  });
  const cost = 100 * (cells[0].measures.success.value - cells[1].measures.success.value);
  expect(await advice("system=rokugan&distraction=0.01&view.measure=backlash")).toContain(
    `3 → 2 (counting the leader)\nSuccess −${cost.toFixed(2)}`,
  );
});

describe("the surface", () => {
  test("follows the situation past its edge, by key and by tap", async () => {
    const page = await open("system=rokugan&ring=8&insight=4&mastery=9");
    for (let press = 0; press < 6; press++) await page.locator(".surface").press("ArrowRight");
    for (let tap = 0; tap < 3; tap++)
      await (await settled(page)).locator(".surface tr:has(.marked) td").last().tap();
    expect(await page.locator("#set-participants").inputValue()).toBe("12");
  });

  test("starts on axes that do something", async () => {
    const page = await open("system=demon");
    expect(await page.locator(".surface").getAttribute("aria-label")).toMatch(
      /^Success over Lore and Faith/,
    );
  });

  test("hatches days past the month's end, and gives no safe 0 where nobody can pay", async () => {
    const page = await open(
      "system=ceremony-upkeep&duration=month&view.x=days&view.y=congregation&view.measure=warp&trials=500",
    );
    const row = (label) =>
      page.locator(".surface tr", { has: page.locator(`th[scope=row]:text-is("${label}")`) });
    const kinds = (label) =>
      row(label)
        .locator("td")
        .evaluateAll((all) => all.map(({ classList }) => classList[0]));
    expect(await kinds(20)).toEqual([...Array(4).fill("value"), ...Array(3).fill("illegal")]);
    expect((await kinds(5))[0]).toBe("unfunded");
  });

  test("gives its margin, and does not call noise flat", async () => {
    const page = await open(
      "system=3d6&view.x=skill&view.y=flaw-on&view.measure=warp&engine=simulate&trials=2000",
    );
    expect(await region(page, "Around this situation").innerText()).toMatch(
      /The margin is at most ± 0\.\d+\. There are too few trials to tell/,
    );
    expect(new Set(await page.locator("[data-cell]").allInnerTexts()).size).toBeGreaterThan(2);
  });

  test("is legible on a phone over two choices, and its key matches its cells in the dark", async () => {
    const page = await open("system=ceremony&qp=0&congregation=3&view.x=duration&view.y=day", {
      ...PHONE,
      colorScheme: "dark",
    });
    await expectLegible(page);
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
    const paint = (selector) =>
      page
        .locator(selector)
        .first()
        .evaluate((each) => getComputedStyle(each).backgroundImage);
    for (const kind of ["illegal", "unfunded"])
      expect(await paint(`.sample.${kind}`)).toBe(await paint(`td.${kind}`));
  });
});

test("old odds look stale, and early ones provisional", async () => {
  const page = await opening("system=rokugan&engine=simulate&trials=1000000000000");
  await page.locator(".headline.provisional", { hasText: "so far" }).waitFor();
  const looks = await page.evaluate(async () => {
    const headline = document.querySelector(".headline");
    const changed = new Promise((resolve) =>
      new MutationObserver(resolve).observe(headline, { attributes: true }),
    );
    document.querySelector("[aria-label='More: Ring']").click();
    await changed;
    return [headline, document.querySelector(".odds")].map(
      (each) => each.closest(".stale") !== null,
    );
  });
  expect(looks).toEqual([true, true]);
  await page.locator(".headline.provisional").waitFor();
  await button(page, "Pin to compare").click();
  await page.locator(".headline", { hasText: "pinned" }).waitFor();
  await expectNoSidewaysScroll(page);
});

test("where no script runs, it says to host the file", async () => {
  const page = await opening("", { ...PHONE, javaScriptEnabled: false, isolated: true });
  expect(await page.locator("#app > p").innerText()).toContain("Put this file on any web host");
});

test("a browser whose dice fail their test says so, and shows only exact odds", async () => {
  const page = await opening("system=pool", { ...PHONE, isolated: true });
  // Its workers cannot add up their dice.
  await page.addInitScript(() => {
    const spoil = `{ const { Instance } = WebAssembly;
      WebAssembly.Instance = function (...parts) {
        const { exports } = new Instance(...parts);
        return { exports: { ...exports, addSums() {} } };
      }; }`;
    globalThis.Blob = class extends Blob {
      constructor(parts, options) {
        super([spoil, ...parts], options);
      }
    };
  });
  await page.reload();
  await page.getByRole("alert").getByText("fails a test of its dice").waitFor();
  await expectOdds(page, { system: "pool" });
  expect(await button(page, "Roll the dice").isDisabled()).toBe(true);
  await page.evaluate(() => location.assign("#system=pool&engine=simulate"));
  await page.locator(".headline").getByText("fails a test").waitFor();
  expect(await (await settled(page)).locator(".odds, [data-cell], .lever").count()).toBe(0);
});

test("with no WebAssembly it gives exact odds, and says why it cannot simulate", async () => {
  const page = await opening("system=rokugan&distraction=0.02", { ...PHONE, isolated: true });
  await page.addInitScript(() => {
    delete globalThis.WebAssembly;
    globalThis.Blob = class extends Blob {
      constructor(parts, options) {
        super(["delete globalThis.WebAssembly;", ...parts], options);
      }
    };
  });
  await page.reload();
  await page.getByRole("alert").getByText("no WebAssembly").waitFor();
  await expectOdds(page, { system: "rokugan", set: { distraction: "2%" } });
  expect(await (await settled(page)).locator("[data-cell]").count()).toBeGreaterThan(10);
  await page.evaluate(() => location.assign("#system=x&rules.text=4d6kh3"));
  await expectOdds(page, { roll: "4d6kh3" });
  await page.evaluate(() => location.assign("#system=pool&engine=simulate"));
  await page.locator(".headline").getByText("no WebAssembly").waitFor();
});

test("the odds can be narrowed to an event, which the link and a saved scenario keep", async () => {
  const question = { system: "rokugan", set: { distraction: "5%" } };
  const page = await open("system=rokugan&distraction=0.05");
  const count = page.getByRole("combobox", { name: "Count" });
  await count.selectOption("backlash");
  await expectOdds(page, { ...question, when: "backlash" });
  expect(await page.innerText("main")).toContain(
    "Conditional on Backlash, which has a chance of 37.94%",
  );
  expect(page.url()).toContain("view.when=backlash");
  expect(await downloaded(page, "Save scenario")).toContain("when: backlash");
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  await count.selectOption("");
  await expectOdds(page, question);
});

test("a condition that cannot be met has no odds, and says so", async () => {
  const page = await open("system=rokugan&view.when=backlash");
  await expect
    .poll(() => page.innerText(".headline"), { timeout: 60_000 })
    .toContain("No odds when Backlash: the condition cannot be met.");
  expect(await page.locator("[data-quantity='wounds']").count()).toBe(0);
});

test("the odds, the distribution and the surface paste into a document and a chat", async () => {
  const page = await open("system=pool&dice=2", DESKTOP);
  for (const [name, text] of [
    ["The odds", /\nSuccess\t65\.00%\n/],
    ["Around this situation", /→.*\t65\.0%/s],
  ]) {
    const card = page.getByRole("region", { name });
    expect((await copied(card, "Copy table"))["text/plain"]).toMatch(text);
    await expectPicture(card);
  }
  await expectLabelsBack(page);
  const roll = await settled(await follow(page, "system=mine&rules.text=2d4"));
  const card = roll.getByRole("region", { name: "The distribution" });
  expect((await copied(card, "Copy table"))["text/plain"]).toMatch(/\n5\t25\.00%\t/);
});
