import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DESKTOP, PHONE } from "../support/browser.js";
import { follow, settled, useCalculator } from "../support/calculator.js";

const { cli, path, write, open, openFile } = useCalculator();

async function report(line, options = DESKTOP) {
  expect((await cli(`${line} --workers 1 --out report.html`)).code).toBe(0);
  return openFile(path("report.html"), options);
}

/** What a button puts on the clipboard: each text, or a picture's width and its first pixel. */
async function copied(within, label) {
  await within.getByRole("button", { name: label }).first().click();
  const done = within.getByRole("button", { name: "Copied" }).last();
  await expect
    .poll(() => within.getByRole("button", { name: /^Copied|would not/ }).count())
    .toBeGreaterThan(0);
  const forms = await done.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    const formOf = async (type) => {
      const blob = await item.getType(type);
      if (type !== "image/png") return [type, await blob.text()];
      const image = await createImageBitmap(blob);
      const brush = new OffscreenCanvas(image.width, image.height).getContext("2d");
      brush.drawImage(image, 0, 0);
      const { data } = brush.getImageData(0, 0, image.width, image.height);
      return [
        type,
        {
          width: image.width,
          corner: [...data.slice(0, 4)],
          inked: data.some((level) => level < 99),
        },
      ];
    };
    return Object.fromEntries(await Promise.all(item.types.map(formOf)));
  });
  await done.waitFor({ state: "hidden" });
  return forms;
}

async function expectPicture(within) {
  const { width, ...rest } = (await copied(within, "Copy picture"))["image/png"];
  expect(width).toBeGreaterThan(1000);
  expect(rest).toEqual({ corner: [255, 255, 255, 255], inked: true });
}

test("a report's tables and charts paste into a document and a chat, with names as text", async () => {
  write(
    "cases.yaml",
    'system: pool\nengine: exact\ncases: { "=<b>1": { dice: 1 }, two: { dice: 2 } }',
  );
  const page = await report("run cases.yaml");
  const forms = await copied(page, "Copy table");
  expect(forms["text/plain"]).toMatch(/^Case\tRoll\tSuccess\t.*\n'=<b>1\t.*\t50\.00%\t/);
  expect(forms["text/html"]).toMatch(/<table.*>Success<\/th>.*>\u2060=&lt;b&gt;1<\/td>/s);
  await expectPicture(page);
});

test("so do the calculator's odds, its distribution and its surface", async () => {
  const page = await open("system=pool&dice=2", DESKTOP);
  for (const [name, text] of [
    ["The odds", /\nSuccess\t65\.00%\n/],
    ["Around this situation", /→.*\t65\.0%/s],
  ]) {
    const card = page.getByRole("region", { name });
    expect((await copied(card, "Copy table"))["text/plain"]).toMatch(text);
    await expectPicture(card);
  }
  const roll = await settled(await follow(page, "system=mine&rules.text=2d4"));
  const card = roll.getByRole("region", { name: "The distribution" });
  expect((await copied(card, "Copy table"))["text/plain"]).toMatch(/\n5\t25\.00%\t/);
});

test("on a phone a tip keeps clear of its chart", async () => {
  const page = await report(
    "rokugan --ring 3..6 --participants 1..5 --distraction 2% --trials 2k",
    PHONE,
  );
  const chart = page.locator("svg.plot:visible").first();
  await chart.evaluate((svg) => svg.scrollIntoView({ block: "center" }));
  await chart.locator("[data-cell='7']").tap();
  const [tip, box] = await Promise.all([page.locator(".tip").boundingBox(), chart.boundingBox()]);
  expect(tip.y >= box.y + box.height || tip.y + tip.height <= box.y).toBe(true);
});

test("a large report hands over its whole CSV", async () => {
  const line = "pool --dice 1..40 --difficulty 2..10 --needed 1..8 --engine exact";
  const page = await report(line);
  expect(await page.getByText("Download as CSV").getAttribute("download")).toMatch(/\.gz$/);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Download as CSV").click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/\.csv$/);
  expect(readFileSync(await download.path(), "utf8")).toBe((await cli(`${line} --format csv`)).out);
});
