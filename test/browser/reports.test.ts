import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import {
  DESKTOP,
  expectAccessible,
  expectNoSidewaysScroll,
  PHONE,
  useBrowser,
} from "../support/browser.js";
import { sandbox } from "../support/command.js";

const { cli, path } = sandbox();
const open = useBrowser();
const studies = readdirSync("reports")
  .filter((name) => name.endsWith(".yaml"))
  .map((name) => name.replace(".yaml", ".html"));

async function report(line, options) {
  expect((await cli(`${line} --out report.html`)).code).toBe(0);
  return open(path("report.html"), options);
}

const fills = (chart) =>
  chart
    .locator("rect[data-cell]")
    .evaluateAll((cells) =>
      cells.map((cell) => cell.getAttribute("fill") ?? cell.parentNode.getAttribute("fill")),
    );

beforeAll(async () => {
  expect((await cli("atlas --out atlas --trials 3k")).code).toBe(0);
});

test("the atlas has a thumbnail, a report and a working calculator link for each study", async () => {
  const page = await open(path("atlas/index.html"));
  const hrefs = (selector) =>
    page.locator(selector).evaluateAll((links) => links.map((link) => link.getAttribute("href")));
  expect((await hrefs("article a:has(svg)")).sort()).toEqual(studies.sort());
  await expectAccessible(page);
  for (const href of await hrefs("article a[href*='#']")) {
    const calculator = await open(
      path("atlas/calculator.html"),
      DESKTOP,
      href.slice(href.indexOf("#")),
    );
    await calculator.locator(".headline .chance").waitFor();
    expect(await calculator.locator(".damaged").count()).toBe(0);
    await calculator.close();
  }
  expect(readFileSync(path("atlas/gm-sheet.pdf"), "latin1").match(/\/Type \/Page\b/g)).toHaveLength(
    3,
  );
});

test.each(studies)("%s fits a phone, with no error and no request", async (name) => {
  const page = await open(path(`atlas/${name}`), PHONE);
  expect(await page.locator("svg.plot:visible").count()).toBeGreaterThan(0);
  await expectNoSidewaysScroll(page);
});

test("a heatmap tells illegal, unfunded and flat apart, and reads without JavaScript", async () => {
  const page = await report("ceremony --congregation 0 --dice 5..7 --qp 0..20:5", {
    ...DESKTOP,
    javaScriptEnabled: false,
  });
  const [success, warp] = [0, 1].map((index) => page.locator(".figures .card").nth(index));
  expect(await success.locator("[data-cell='10'] title").textContent()).toBe(
    "Illegal: 7 Magic Dice, but this circle can set 6",
  );
  expect(await success.locator("[data-cell='10']").getAttribute("fill")).toMatch(/hatch/);
  expect(await success.locator("[data-cell='0']").getAttribute("fill")).toMatch(/dots/);
  expect(await success.locator("svg").textContent()).toMatch(/74\.\d/);
  expect(await warp.locator(".flat").textContent()).toContain("This is flat: 0.46%");
  expect(new Set((await fills(warp)).filter((fill) => fill.startsWith("rgb"))).size).toBe(1);
  expect(await page.locator("main").textContent()).toMatch(
    /\d+ of the \d+ intervals checked against the exact engine/,
  );
});

test("pointing at a cell shows its parameters, interval, exact answer and facts", async () => {
  const page = await report(
    "rokugan --insight 3 --helper-ring 4 --mastery 6 --distraction 2% --ring 4..5 --participants 4..5",
  );
  await page.locator("[data-cell='3']").first().hover();
  expect(await page.locator(".tip").textContent()).toMatch(
    /Ring 5 · Participants 5.*13k3 against TN 30.*Success47\.\d\d% ± 0\.10 exact 47\.64%.*Dice rolled 13/,
  );
  await expectAccessible(page);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Download as CSV").click(),
  ]);
  expect(
    readFileSync(await download.path(), "utf8")
      .trim()
      .split("\n"),
  ).toHaveLength(5);
});

test("a change that cannot be told from zero has no colour", async () => {
  const page = await report(
    'rokugan --distraction 3% --ring 3..4 --participants 4..6 --variant "same: duration=5" --variant "wider: insight=3"',
  );
  const changes = page.locator(".figures .card").first().locator("svg[aria-label^='Change']");
  expect((await fills(changes.nth(0))).filter((fill) => fill.startsWith("rgb"))).toEqual([]);
  expect((await fills(changes.nth(1))).filter((fill) => fill.startsWith("rgb"))).toHaveLength(5);
  expect(await changes.nth(1).textContent()).toContain("legal");
});

test("many panels get a selector, and a dense surface gets contours", async () => {
  const page = await report("roll-keep --keep 1..9 --roll 1..20 --tn 10..40 --engine exact");
  await page.getByLabel("Dice kept").first().selectOption({ label: "3" });
  const shown = page.locator(".figures figure:visible");
  expect(await shown.locator("figcaption").allTextContents()).toEqual(["Dice kept 3"]);
  expect(await shown.locator("svg").textContent()).toMatch(/20%40%60%80%/);
});

test("a single question has its distributions, and sensitivity has its tornado", async () => {
  const page = await report("rokugan --distraction 5% --participants 5", PHONE);
  expect(await page.locator("svg[aria-label$='At least']").count()).toBe(2);
  await expectNoSidewaysScroll(page);
  const tornado = await report("sensitivity rokugan --distraction 2% --engine exact");
  expect(await tornado.locator("svg[aria-label='Assumed rulings']").textContent()).toContain(
    "TN per Mastery Level: 5 → 4",
  );
});
