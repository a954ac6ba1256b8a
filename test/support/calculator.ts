import { readFileSync } from "node:fs";
import { run } from "ritual-odds";
import { beforeAll, expect } from "vitest";
import { figureOf } from "../../src/analysis/figures/figure.js";
import { figuresTogether, withMargin } from "../../src/analysis/figures/figure-text.js";
import { emptyStorage, PHONE, useBrowser } from "./browser.js";
import { inProcessSandbox } from "./in-process.js";

/** Waits until all the work is done, or only that of the `part` selected. */
export async function settled(page, part = "") {
  await page.waitForFunction(
    (busy) => document.querySelector(".headline") && !document.querySelector(busy),
    `${part}[aria-busy='true']`,
    { polling: 20 },
  );
  return page;
}

/** Goes to a link without loading the page again, and waits until the page has taken it in. */
export async function follow(page, fragment) {
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => setTimeout(resolve), { once: true });
        location.assign(hash);
      }),
    `#v=1&${fragment}`,
  );
  return page;
}

/** A link that is quick to answer, and is on a page that few tests use. Leaving a page resets its cards. */
const AT_REST = "system=demon-learning&trials=1";

/**
 * A sandbox with the calculator in it. `open` waits for all its work, and `opening` does not.
 * Unless it is `isolated`, the page may be one that an earlier test loaded.
 */
export function useCalculator() {
  const box = inProcessSandbox();
  const openPage = useBrowser(async (page) => {
    if (page.url().includes("calculator.html#")) await follow(page, AT_REST);
    else await page.evaluate(emptyStorage).then(() => page.goto("about:blank"));
  });
  beforeAll(() => box.cli("calculator --out calculator.html"));
  const opening = async (fragment, options = PHONE) => {
    const page = await openPage(
      box.path("calculator.html"),
      options,
      fragment && `#v=1&${fragment}`,
    );
    // A new fragment is taken in a moment after it has changed.
    if (options.javaScriptEnabled !== false)
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
    return page;
  };
  return {
    ...box,
    openFile: openPage,
    opening,
    open: async (...where) => settled(await opening(...where)),
  };
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, name) => page.getByRole("spinbutton", { name, exact: true });
export const unfold = (page, heading) =>
  page.locator("summary", { hasText: heading }).first().click();

/** Types into a field, and gives what it shows after the key. */
export async function type(input, text, key = "Enter") {
  await input.fill(text);
  await input.press(key);
  return input.inputValue();
}

/** The address's fragment, without what frames it. */
export async function fragmentOf(page) {
  return /^#v=1&start&(.*)&end$/.exec(await page.evaluate(() => location.hash))[1];
}

export async function expectOdds(page, question) {
  const result = await run({ engine: "exact", ...question }, { check: true });
  const [cell] = result.cells;
  const quantities = result.glossary.quantities.filter(({ name }) => cell.measures[name]);
  const names = quantities.map(({ name }) => name);
  const figures = figuresTogether(quantities, (quantity) => figureOf(cell, quantity));
  const shown = async () => {
    await settled(page, ".headline");
    return page.evaluate(
      (all) =>
        all.map((name) => document.querySelector(`[data-quantity='${name}'] td`)?.textContent),
      names,
    );
  };
  // After Back, the page takes a moment to notice.
  await expect
    .poll(shown, { interval: 20 })
    .toEqual(figures.map((figure, at) => withMargin(figure, quantities[at]).join("")));
}

export async function downloaded(page, label) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, label).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}
