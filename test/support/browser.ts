import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchOptions } from "../../scripts/browser.js";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
export const NARROW = { ...PHONE, viewport: { width: 320, height: 640 } };
export const DESKTOP = { viewport: { width: 1280, height: 900 }, hasTouch: true };

/** Few tests run long enough to repay V8's slowest optimiser, which would take a sixth of their time. */
export function testLaunchOptions() {
  const options = launchOptions();
  return { ...options, args: [...options.args, "--js-flags=--no-turbofan"] };
}

/**
 * Returns a way to open pages. A console error, or a request to anywhere else, fails the test.
 *
 * A new browser context costs more than most tests, so each is used again by later tests, with its
 * storage emptied. A test that leaves a mark on its page, such as an init script, asks for `isolated`.
 * `park` puts a page to rest between tests.
 */
export function useBrowser(park = async () => {}) {
  const state = { browser: undefined, tabs: [], complaints: [] };
  beforeAll(async () => {
    state.browser = await chromium.launch(testLaunchOptions());
  });
  afterAll(() => state.browser.close());
  afterEach(async ({ task }) => {
    for (const tab of state.tabs.filter(({ inUse }) => inUse)) {
      if (tab.isolated || task.result?.state === "fail") await tab.page.context().close();
      else await park(tab.page);
      tab.inUse = false;
    }
    state.tabs = state.tabs.filter(({ page }) => !page.isClosed());
    expect(state.complaints.splice(0)).toEqual([]);
  });

  async function newTab(options) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await (
      await state.browser.newContext({ ...options, permissions, reducedMotion: "reduce" })
    ).newPage();
    const tab = { page, kind: JSON.stringify(options) };
    const complain = (text) => state.complaints.push(text);
    page.on("console", (said) => /error|warning/.test(said.type()) && complain(said.text()));
    page.on("pageerror", (error) => complain(String(error)));
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(tab.home) && !/^(data|blob):/.test(url)) complain(url);
    });
    state.tabs.push(tab);
    return tab;
  }

  return async (place, options = DESKTOP, fragment = "") => {
    const { viewport, colorScheme = "light", isolated, ...rest } = options;
    const url = place.startsWith("http") ? place : pathToFileURL(place).href;
    const free = state.tabs.filter(({ inUse, kind }) => !inUse && kind === JSON.stringify(rest));
    const used = !isolated && (free.find(({ home }) => home === url) ?? free.at(-1));
    const tab = used || (await newTab(rest));
    const home = place.startsWith("http") ? new URL(url).origin : url;
    const { page } = Object.assign(tab, { home, isolated, inUse: true });
    if (used) await page.evaluate(emptyStorage);
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme, media: "screen" });
    await page.goto(url + fragment);
    return page;
  };
}

export function emptyStorage() {
  if (location.protocol === "about:") return;
  localStorage.clear();
  sessionStorage.clear();
}

export async function expectAccessible(page) {
  // Figures that are still being worked out are faded, and would lack contrast.
  await page.locator("[aria-busy='true']").first().waitFor({ state: "detached" });
  if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axe.source);
  const serious = await page.evaluate(async () => {
    const { violations } = await globalThis.axe.run({ resultTypes: ["violations"] });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  });
  expect(serious).toEqual([]);
}

export async function expectNoSidewaysScroll(page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    page.viewportSize().width,
  );
}

/** Every visible piece of text is drawn at 11 px or more, whatever scales it. */
export async function expectLegible(page) {
  const small = await page.evaluate(() =>
    [...document.querySelectorAll("body *")]
      .filter((element) => element.checkVisibility())
      .filter(({ childNodes }) =>
        [...childNodes].some((node) => node.nodeType === 3 && node.data.trim()),
      )
      .map((element) => {
        const { a = 1, b = 0 } = element.getScreenCTM?.() ?? {};
        const size = Number.parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
        return { size, text: element.textContent.slice(0, 40) };
      })
      .filter(({ size }) => size < 10.99),
  );
  expect(small).toEqual([]);
}
