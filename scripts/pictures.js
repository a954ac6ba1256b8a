// Takes the pictures in docs/ from the atlas. Run `npm start` first.
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { findBrowser } from "./browser.js";

const browser = await chromium.launch({ executablePath: findBrowser() });

async function open(name, viewport, fragment = "") {
  const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5 });
  await page.goto(pathToFileURL(`reports/atlas/${name}`).href + fragment);
  return page;
}

const report = await open("rokugan-1-circle.html", { width: 1120, height: 900 });
await report.locator(".figures .card").first().screenshot({ path: "docs/surface.png" });

const party =
  "#v=1&system=rokugan&ring=5&insight=3&participants=5&helper-ring=4&mastery=6&distraction=0.02";
const calculator = await open("calculator.html", { width: 360, height: 660 }, party);
await calculator.locator(".headline .chance").waitFor();
await calculator.screenshot({ path: "docs/calculator.png" });

await browser.close();
