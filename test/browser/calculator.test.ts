import { readFileSync, statSync } from "node:fs";
import { builtInSystems, formatMeasure, run } from "ritual-odds";
import { beforeAll, describe, expect, test } from "vitest";
import {
  DESKTOP,
  expectAccessible,
  expectNoSidewaysScroll,
  PHONE,
  useBrowser,
} from "../support/browser.js";
import { sandbox } from "../support/command.js";

const { cli, json, path, write } = sandbox();
const openPage = useBrowser();

async function settled(page) {
  await page.locator(".headline").waitFor();
  await page.waitForFunction(() => !document.querySelector("[aria-busy='true']"));
  return page;
}

async function open(fragment, options = PHONE) {
  return settled(await openPage(path("calculator.html"), options, `#v=1&${fragment}`));
}

async function expectOdds(page, question) {
  await settled(page);
  const result = await run({ engine: "exact", ...question }, { check: true });
  for (const name of Object.keys(result.cells[0].measures)) {
    const shown = await page.locator(`[data-quantity='${name}'] td`).first().textContent();
    expect(shown.replace("±", " ±"), name).toBe(formatMeasure(result, result.cells[0], name));
  }
}

async function downloaded(page, label) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: label }).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}

const fragmentOf = (page) => new URL(page.url()).hash.replace("#v=1&", "");

beforeAll(() => cli("calculator --out calculator.html"));

test("it is one file, under 1 MB", () => {
  expect(statSync(path("calculator.html")).size).toBeLessThan(1e6);
});

describe.each([
  ["a phone", PHONE],
  ["a phone in the dark", { ...PHONE, colorScheme: "dark" }],
  ["a desktop", DESKTOP],
])("on %s", (_name, options) => {
  test("steppers move the odds, and the link restores everything", async () => {
    const page = await open("system=rokugan", options);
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
    expect(fragmentOf(page)).toBe(
      "system=rokugan&ring=4&distraction=0.02&roster=3/2+4/2+4/2&pin=true&pin.ring=4&pin.distraction=0.02",
    );

    const again = await open(fragmentOf(page), options);
    expect(await again.locator("main").innerText()).toBe(await page.locator("main").innerText());
    await again.getByRole("button", { name: "Roll the dice" }).click();
    for (const fold of await again.locator("summary").all()) await fold.click();
    await expectNoSidewaysScroll(again);
    await expectAccessible(again);
  });
});

test.each(builtInSystems.map(({ name }) => name))(
  "%s gives the library's exact answer",
  async (system) => {
    const page = await open(`system=${system}`);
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
    "system=ceremony-upkeep&method=tended&order=9000&congregation=900&attendance=0.8&days=60&seed=9",
    {
      system: "ceremony-upkeep",
      set: { method: "tended", order: 9000, congregation: 900, attendance: "80%", days: 60 },
    },
  ],
])("%s simulates to the same numbers as Node", async (fragment, question) => {
  await expectOdds(await open(fragment), { ...question, engine: "simulate", seed: 9 });
});

test("a newer change cancels older work", async () => {
  const page = await openPage(
    path("calculator.html"),
    PHONE,
    "#v=1&system=rokugan&engine=simulate&trials=1000000000000",
  );
  await page.getByText(/Simulated with [\d,]{9,} trials, seed/).waitFor();
  await page.getByText("Simulation", { exact: true }).click();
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
  const month = await open("system=ceremony-upkeep&duration=month&days=40");
  expect(
    await month.locator(".control", { has: month.locator("#set-days") }).innerText(),
  ).toContain("a month has 1 to 29");
});

test("the Back button brings a party back from another game", async () => {
  const page = await open("system=rokugan&ring=5");
  await page.getByRole("button", { name: "Demon" }).click();
  await expectOdds(page, { system: "demon" });
  await page.goBack();
  await page.locator("#set-ring").waitFor();
  await expectOdds(page, { system: "rokugan", set: { ring: 5 } });
});

test("an unclear value is not taken", async () => {
  const page = await open("system=ceremony");
  await page.locator("#set-congregation").fill("1,000");
  await page.keyboard.press("Enter");
  expect(await page.getByRole("alert").innerText()).toContain("write 1000");
  expect([await page.locator("#set-congregation").inputValue(), fragmentOf(page)]).toEqual([
    "20",
    "system=ceremony",
  ]);
});

test("the surface moves the situation by tap and by key, and advice can be taken", async () => {
  const page = await open("system=pool&view.x=dice&view.y=difficulty");
  await page.locator(".surface [data-cell='0']").tap();
  await page.locator(".surface").press("ArrowRight");
  await expectOdds(page, { system: "pool", set: { dice: 3, difficulty: 3 } });
  await page.locator(".lever").first().click();
  await expectOdds(page, { system: "pool", set: { dice: 3, difficulty: 3, "auto-successes": 1 } });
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
  const page = await open("system=rokugan&roster=4/3+3/2&distraction=0.02", {
    ...DESKTOP,
    permissions: ["clipboard-read", "clipboard-write"],
  });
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
  expect(await downloaded(page, "Save SVG")).toMatch(/^<svg xmlns=.*<title>Success over/);
});
