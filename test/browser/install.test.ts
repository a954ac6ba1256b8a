import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { h } from "preact";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchOptions } from "../../scripts/browser.js";
import { htmlPage } from "../../src/render/formats/html/page.js";
import { installable } from "../../src/render/install/index.js";
import { calculatorPage } from "../../src/render/site/calculator.js";
import { PHONE } from "../support/browser.js";
import { button, expectOdds } from "../support/calculator.js";
import { sandbox } from "../support/command.js";
import { startHost } from "../support/host.js";

const { path, write } = sandbox();
const PATIENCE = { timeout: 60_000 };

// A profile of its own, as Chromium installs nothing in a private window. Each host is a new origin.
const state = { context: undefined };
beforeAll(async () => {
  state.context = await chromium.launchPersistentContext("", {
    ...launchOptions(),
    ...PHONE,
  });
});
afterAll(() => state.context.close());

const titled = (title) => htmlPage({ title, style: "", body: h("p", null, title) });

/** A small atlas, all of whose files but the study differ from one edition to another. */
function atlas(edition, calculator = titled(`calculator ${edition}`)) {
  return installable(
    new Map([
      ["index.html", titled(`index ${edition}`)],
      ["calculator.html", calculator],
      ["study.html", titled("study")],
      ["sheet.pdf", new TextEncoder().encode(`%PDF ${edition}`)],
    ]),
  );
}

async function open(address) {
  const page = await state.context.newPage();
  onTestFinished(() => page.close());
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(String(error)));
  await page.goto(address);
  return Object.assign(page, { complaints });
}

/** Opens a page, and waits until the atlas is on the device. */
async function visit(address) {
  const page = await open(address);
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  return page;
}

async function titleAt(page, address) {
  await page.goto(address);
  return page.title();
}

/** Uploads a version, and waits on the study, which asks for nothing, until it has taken over. */
async function update(page, folder, upload) {
  await page.goto(`${folder}study.html`);
  await page.evaluate(async () => {
    globalThis.registration = await navigator.serviceWorker.ready;
    globalThis.old = registration.active;
  });
  upload();
  const devtools = await state.context.newCDPSession(page);
  await devtools.send("ServiceWorker.enable");
  let waits = 0;
  const progress = async () => {
    const now = await page.evaluate(() => {
      const { active, installing, waiting } = registration;
      if (active !== old) return active.state;
      if (!installing && !waiting) registration.update();
      return waiting?.state;
    });
    // Now and then Chromium leaves it waiting until the old worker stops, as on closing the app.
    if (now === "installed" && ++waits % 20 === 0)
      await devtools.send("ServiceWorker.stopAllWorkers");
    return now;
  };
  await expect.poll(progress, { ...PATIENCE, interval: 100 }).toBe("activated");
}

/** Brings the page to the front, as a phone does, and returns what becomes of the version that it finds. */
const wake = (page) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    return new Promise((done) => {
      registration.onupdatefound = () => {
        registration.installing.onstatechange = ({ target: { state } }) =>
          ["activated", "redundant"].includes(state) && done(state);
      };
      document.dispatchEvent(new Event("visibilitychange"));
    });
  });

const keptBy = (page) =>
  page.evaluate(async () => {
    const all = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return all.flat().map(({ url }) => new URL(url).pathname);
  });

test("Chromium would install the calculator, from a sub-path, with icons of the stated sizes", async () => {
  const host = await startHost();
  const site = atlas(1);
  const folder = host.upload("/our%20games/odds/", site);
  const ask = async (page, question) => (await state.context.newCDPSession(page)).send(question);
  const obstacles = async (page) =>
    (await ask(page, "Page.getInstallabilityErrors")).installabilityErrors.map(
      ({ errorId }) => errorId,
    );
  expect(await obstacles(await open(`${folder}study.html`))).toContain("no-manifest");
  for (const name of ["", "calculator.html"]) {
    const page = await visit(folder + name);
    expect(await obstacles(page)).toEqual([]);
    const { errors, manifest } = await ask(page, "Page.getAppManifest");
    expect(errors).toEqual([]);
    const start = `${folder}calculator.html`;
    expect(manifest).toMatchObject({ id: start, startUrl: start, scope: folder });
    expect(page.complaints).toEqual([]);
  }

  const page = await open(folder);
  const { icons } = JSON.parse(Buffer.from(site.get("manifest.webmanifest")));
  const apple = await page.locator("[rel=apple-touch-icon]").getAttribute("href");
  for (const { src, sizes } of [...icons, { src: apple, sizes: "180x180" }]) {
    const drawn = await page.evaluate(async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.width}x${image.height}`;
    }, src);
    expect(drawn).toBe(sizes);
  }
  expect(icons.map(({ purpose }) => purpose)).toContain("maskable");
});

test("after one visit to the front page, any link opens offline, and an update keeps the situation", async () => {
  const host = await startHost();
  const folder = host.upload("/odds/", atlas(1, calculatorPage()));
  const page = await visit(folder);
  await page.goto(`${folder}calculator.html#v=1&system=pool&dice=4`);
  await button(page, "More: Dice").click();
  const situation = { system: "pool", set: { dice: 5 } };
  await expectOdds(page, situation);
  await page.getByText("All of it is kept on this device").waitFor();

  await page.evaluate(() => Object.assign(globalThis, { untouched: true }));
  host.upload("/odds/", atlas(2, calculatorPage().replace("<body>", '<body id="new">')));
  expect(await wake(page)).toBe("activated");
  expect(await page.evaluate(() => globalThis.untouched)).toBe(true);
  expect(page.complaints).toEqual([]);

  host.stop();
  await page.close();
  const again = await open(`${folder}calculator.html`);
  expect(await again.locator("body").getAttribute("id")).toBe("new");
  await expectOdds(again, situation);
  await again.goto(`${folder}calculator.html?from=chat#v=1&system=pool&dice=7`);
  await expectOdds(again, { system: "pool", set: { dice: 7 } });
  await again.getByRole("link", { name: "The atlas" }).click();
  await again.waitForURL(`${folder}index.html`);
  expect(await titleAt(again, `${folder}study.html`)).toBe("study");
});

test("a host may tidy addresses and rewrite pages", async () => {
  const host = await startHost({ tidy: true });
  const site = atlas(1);
  for (const name of ["index.html", "calculator.html"])
    site.set(name, site.get(name).replace("</body>", "<p>Hosted for free</p></body>"));
  const folder = host.upload("/", site);
  const page = await visit(`${folder}calculator.html`);
  expect(page.url()).toBe(`${folder}calculator`);
  host.stop();
  for (const name of ["calculator", "calculator.html"])
    expect(await titleAt(page, `${folder}${name}#v=1`)).toBe("calculator 1");
  for (const name of ["", "index.html"]) expect(await titleAt(page, folder + name)).toBe("index 1");
});

test("an update fetches only what changed, and leaves other atlases alone", async () => {
  const host = await startHost();
  const inner = host.upload("/odds/old/", atlas(0));
  const outer = host.upload("/odds/", atlas(1));
  await visit(inner);
  const page = await visit(outer);
  const before = (await keptBy(page)).sort();

  host.asked.length = 0;
  await update(page, outer, () => host.upload("/odds/", atlas(2)));
  expect(host.asked).toContain("/odds/sheet.pdf");
  expect(host.asked).not.toContain("/odds/study.html");
  expect((await keptBy(page)).sort()).toEqual(before);
  host.stop();
  expect(await titleAt(page, `${outer}calculator.html`)).toBe("calculator 2");
  expect(await titleAt(page, `${inner}calculator.html`)).toBe("calculator 0");
});

test("the old version stays until every file of the new one has come whole", async () => {
  const host = await startHost();
  const old = atlas(1);
  const folder = host.upload("/", old);
  const page = await visit(folder);
  for (const [edition, fault, name, broken] of [
    [2, "missing", "calculator.html", () => (response) => response.writeHead(404).end()],
    [
      3,
      "cut off",
      "calculator.html",
      () => (response) => response.write("<p>", () => response.destroy()),
    ],
    [4, "half uploaded", "calculator.html", (next) => next.get("calculator.html").slice(0, -80)],
    [5, "another page", "calculator.html", (next) => next.get("index.html")],
    [6, "the old page", "calculator.html", () => old.get("calculator.html")],
    [7, "the old PDF", "sheet.pdf", () => old.get("sheet.pdf")],
  ]) {
    // An edition for each, as the device keeps whatever did arrive of the one before.
    const next = atlas(edition);
    host.upload("/", [...next, [name, broken(next)]]);
    expect(await wake(page), fault).toBe("redundant");
  }
  expect(await titleAt(page, `${folder}calculator.html`)).toBe("calculator 1");
  expect(await titleAt(page, folder)).toBe("index 1");
  await update(page, folder, () => host.upload("/", atlas(7)));
  expect(await titleAt(page, `${folder}calculator.html`)).toBe("calculator 7");
});

test("opening a page is enough to fetch a new version", async () => {
  const host = await startHost();
  const folder = host.upload("/", atlas(1));
  const page = await visit(folder);
  host.upload("/", atlas(2));
  host.asked.length = 0;
  await page.reload();
  await expect.poll(() => host.asked, PATIENCE).toContain("/calculator.html");
});

test("files that the device has lost are fetched again", async () => {
  const host = await startHost();
  const folder = host.upload("/", atlas(1));
  const page = await visit(folder);
  const { length } = await keptBy(page);
  await page.evaluate(async () => caches.delete((await caches.keys())[0]));
  expect(await titleAt(page, folder)).toBe("index 1");
  await expect.poll(() => keptBy(page), PATIENCE).toHaveLength(length);
  host.stop();
  expect(await titleAt(page, `${folder}calculator.html`)).toBe("calculator 1");
});

test("the copy outlives an emptied host, but gives way to another site at its address", async () => {
  const host = await startHost();
  const folder = host.upload("/", atlas(1));
  const page = await visit(`${folder}calculator.html`);
  host.files.clear();
  for (const _ of [1, 2, 3]) expect(await titleAt(page, folder)).toBe("index 1");
  host.upload("/", [["index.html", titled("a blog")]]);
  await expect.poll(() => titleAt(page, folder), PATIENCE).toBe("a blog");
  expect(await keptBy(page)).toEqual([]);
});

test("it gives way too on a host that answers any path with the new site's front page", async () => {
  const host = await startHost();
  const folder = host.upload("/", atlas(1));
  const page = await visit(`${folder}calculator.html`);
  host.upload("/", [
    ["index.html", titled("a blog")],
    [
      "service-worker.js",
      (response) => response.setHeader("content-type", "text/html").end(titled("a blog")),
    ],
  ]);
  await expect.poll(() => titleAt(page, folder), PATIENCE).toBe("a blog");
});

test("in the app, a PDF is a download even offline, and a book has a way back and to print", async () => {
  const host = await startHost();
  const front = htmlPage({
    title: "front",
    style: "",
    body: h("a", { href: "sheet.pdf" }, "Sheet"),
  });
  const site = new Map([
    ["index.html", front],
    ["book.html", titled("book")],
    ["sheet.pdf", new TextEncoder().encode("%PDF 1")],
  ]);
  const folder = host.upload("/", installable(site));
  const page = await visit(folder);
  host.stop();
  await page.addInitScript(() => {
    globalThis.matchMedia = (query) => ({ matches: query.includes("standalone") });
    globalThis.print = () => Object.assign(document, { title: "printed" });
  });
  await page.goto(`${folder}book.html`);
  await button(page, "Print").tap();
  expect(await page.title()).toBe("printed");
  await page.getByRole("link", { name: "The atlas" }).tap();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Sheet").tap(),
  ]);
  expect([
    download.suggestedFilename(),
    readFileSync(await download.path(), "utf8"),
    await page.title(),
  ]).toEqual(["sheet.pdf", "%PDF 1", "front"]);
});

test("from disk, the pages ask for nothing and report nothing", async () => {
  for (const [name, content] of atlas(1)) write(name, content);
  const page = await open(pathToFileURL(path("calculator.html")).href);
  const { url } = await (await state.context.newCDPSession(page)).send("Page.getAppManifest");
  expect([url, page.complaints]).toEqual(["", []]);
});

test("only an atlas's pages may load anything, and then only from their host", () => {
  const policyOf = (page) => /Security-Policy" content="(.*?)"/.exec(page)[1];
  const alone = policyOf(calculatorPage());
  expect(alone).not.toContain("self");
  const site = atlas(1, calculatorPage());
  const hosted = policyOf(site.get("calculator.html"));
  expect(policyOf(site.get("study.html"))).toBe(hosted);
  expect(hosted.match(/\S+(?= 'self')/g)).toEqual(["worker-src", "img-src", "manifest-src"]);
  expect(hosted.replaceAll(" 'self'", "")).toBe(`${alone}; manifest-src`);
});
