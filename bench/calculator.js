import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { median } from "simple-statistics";
import { findBrowser, launchOptions } from "../scripts/browser.js";
import { digits, printTable, spawned } from "./measure.js";

const QUESTIONS = [
  [
    "a Rokugan ritual",
    "system=rokugan&ring=5&insight=3&participants=5&helper-ring=4&mastery=6&distraction=0.02",
    "Ring",
  ],
  ["a Demon ritual", "system=demon", "Faith"],
  ["a ceremony", "system=ceremony", "Skill"],
  [
    "a tended year (its first estimate)",
    "system=ceremony-upkeep&method=tended&attendance=0.8",
    "Skill",
  ],
  [
    "a Rokugan ritual with a formula",
    "system=rokugan&distraction=0.02&rule.helper-dice=written%2B1",
    "Ring",
  ],
  [
    "a Rokugan ritual with steps replaced",
    new URLSearchParams({
      "rules.text": readFileSync("bench/house.rules", "utf8"),
      distraction: "2%",
    }),
    "Ring",
  ],
];

/** In the page: the milliseconds from a tap to the frame after the odds have changed. */
function timeTap(label) {
  return new Promise((resolve) => {
    const started = performance.now();
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - started));
    });
    observer.observe(document.querySelector(".odds"), { subtree: true, characterData: true });
    document.querySelector(`[aria-label="${label}"]`).click();
  });
}

export async function measureCalculator(scratch) {
  if (!findBrowser()) return console.log("Skipped the calculator: there is no browser.");
  const file = join(scratch, "calculator.html");
  spawned(["dist/cli.cjs", "calculator", "--out", file]);
  const browser = await chromium.launch(launchOptions());
  const rows = [["from a tap to new odds", "median of 10", "slowest"]];
  for (const [name, fragment, parameter] of QUESTIONS) {
    const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
    await page.goto(`${pathToFileURL(file)}#${fragment}`);
    await page.locator(".odds").waitFor();
    const times = [];
    for (let tap = 0; tap < 10; tap++) {
      await page.waitForFunction(() => document.querySelector(".headline").ariaBusy === "false");
      await page.waitForTimeout(300);
      times.push(await page.evaluate(timeTap, `${tap % 2 ? "More" : "Less"}: ${parameter}`));
    }
    rows.push([name, ...[median(times), Math.max(...times)].map((ms) => `${digits(ms, 2)} ms`)]);
    await page.close();
  }
  await browser.close();
  printTable("The calculator, in headless Chromium", rows);
}
