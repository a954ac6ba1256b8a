import { readFileSync } from "node:fs";
import { run } from "ritual-odds";
import { beforeAll, expect } from "vitest";
import { figuresTogether, withMargin } from "../../src/analysis/figure-text.js";
import { figureOf } from "../../src/analysis/figures.js";
import { PHONE, useBrowser } from "./browser.js";
import { sandbox } from "./command.js";

/** Waits until all the work is done, or only that of the `part` selected. */
export async function settled(page, part = "") {
  await page.locator(".headline").waitFor();
  await page.waitForFunction((busy) => !document.querySelector(busy), `${part}[aria-busy='true']`);
  return page;
}

/** A sandbox with the calculator in it. `open` waits for all its work, and `opening` does not. */
export function useCalculator() {
  const box = sandbox();
  const openPage = useBrowser();
  beforeAll(() => box.cli("calculator --out calculator.html"));
  const opening = (fragment, options = PHONE) =>
    openPage(box.path("calculator.html"), options, fragment && `#v=1&${fragment}`);
  return {
    ...box,
    openFile: openPage,
    opening,
    open: async (...where) => settled(await opening(...where)),
  };
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, name) => page.getByRole("spinbutton", { name, exact: true });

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
    .poll(shown, { timeout: 60_000 })
    .toEqual(figures.map((figure, at) => withMargin(figure, quantities[at]).join("")));
}

export async function downloaded(page, label) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, label).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}
