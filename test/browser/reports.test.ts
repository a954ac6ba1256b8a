import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import {
  DESKTOP,
  expectAccessible,
  expectNoSidewaysScroll,
  PHONE,
  useBrowser,
} from "../support/browser.js";
import { follow } from "../support/calculator.js";
import { copied, expectLabelsBack, expectPicture } from "../support/clipboard.js";
import { CLI, words } from "../support/command.js";
import { inProcessSandbox } from "../support/in-process.js";

const { cli, node, path, write } = inProcessSandbox();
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
  expect((await node(CLI, ...words("atlas --out atlas --trials 1k --workers 1"))).code).toBe(0);
});

test("the atlas has a thumbnail, a report and a working calculator link for each study", async () => {
  const page = await open(path("atlas/index.html"));
  const hrefs = (selector) =>
    page.locator(selector).evaluateAll((links) => links.map((link) => link.getAttribute("href")));
  expect((await hrefs("article a:has(svg)")).sort()).toEqual(studies.sort());
  await expectAccessible(page);
  const links = await hrefs("article a[href*='#']");
  expect(links).toHaveLength(studies.length);
  const calculator = await open(path("atlas/calculator.html"));
  await calculator.locator(".headline").waitFor();
  for (const href of links) {
    await follow(calculator, href.split("#v=1&")[1]);
    await calculator.locator(".headline:not(.stale) .chance").waitFor();
    expect(await calculator.locator(".damaged").count()).toBe(0);
  }
  await calculator.goto("about:blank");
  expect(readFileSync(path("atlas/gm-sheet.pdf"), "latin1").match(/\/Type \/Page\b/g)).toHaveLength(
    3,
  );
});

/** Every chart is whole, in type of 11 px or more, and none of its words is cut or lies over another. */
async function expectLegible(page) {
  const charts = page.locator("svg.plot:visible");
  expect(await charts.count()).toBeGreaterThan(0);
  const faults = await charts.evaluateAll((all) =>
    all.flatMap((chart) => {
      const frame = chart.parentNode.getBoundingClientRect();
      const texts = [...chart.querySelectorAll("text")].map((text) => [
        text.textContent,
        text.getBoundingClientRect(),
      ]);
      const overlap = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > a.height / 3;
      return [
        chart.getScreenCTM().a < 0.999 && "small type",
        ...texts.map(
          ([text, box]) =>
            (box.left < frame.left - 1.5 || box.right > frame.right + 1.5) && `${text} is cut`,
        ),
        ...texts.map(
          ([text, box], i) =>
            texts.slice(0, i).some(([, other]) => overlap(box, other)) && `${text} is covered`,
        ),
      ].filter(Boolean);
    }),
  );
  expect(faults).toEqual([]);
  await expectNoSidewaysScroll(page);
}

async function expectLegibleEverywhere(page) {
  for (const { viewport } of [PHONE, DESKTOP]) {
    await page.setViewportSize(viewport);
    await expectLegible(page);
  }
}

test.each(studies)(
  "%s is legible on a phone and a desktop, with no error and no request",
  async (name) => {
    await expectLegibleEverywhere(await open(path(`atlas/${name}`), PHONE));
  },
);

test.each([
  "ceremony --day ordinary,lesser,great --duration instant,sunrise,month,year",
  "ceremony --day ordinary,lesser,great --congregation 0..200 --skill 8 --qp 0",
  "pool --dice 1..30 --difficulty 5..8 --variant ones-cancel=no",
  "sensitivity rokugan --distraction 2%",
])("%s is legible", async (line) => {
  await expectLegibleEverywhere(await report(`${line} --engine exact`));
});

test.each(["3..6", "4"])("long names are whole, with Mastery %s", async (mastery) => {
  const names = [
    "The Phoenix clan delegation, with two novices",
    "The Phoenix clan delegation, with two masters",
    "WAR MAGES OF THE WESTERN WALL",
    "不死鳥一族の使節団と二人の見習い修験者たちの儀式",
    ..."abc",
  ];
  const cases = Object.fromEntries(names.map((name, i) => [name, { ring: i + 2 }]));
  write("names.json", JSON.stringify({ system: "rokugan", engine: "exact", cases }));
  const page = await report(`run names.json --mastery ${mastery}`, PHONE);
  const drawn = await page.locator("svg.plot:visible").first().textContent();
  for (const name of names) expect(drawn.replaceAll(" ", "")).toContain(name.replaceAll(" ", ""));
  await expectLegibleEverywhere(page);
});

test("each study's CSV has a name of its own, and no rule needs :has()", () => {
  const pages = studies.map((name) => readFileSync(path(`atlas/${name}`), "utf8"));
  expect(new Set(pages.map((page) => /download="(.+?)"/.exec(page)[1])).size).toBe(studies.length);
  expect(pages[0]).not.toContain(":has(");
});

test("pointing at a dot gives its own tip, and a curve's gaps lie below the axis", async () => {
  const page = await open(path("atlas/ceremony-3-days.html"));
  const chart = page.locator("svg.plot:visible").first();
  await chart.scrollIntoViewIfNeeded();
  const { dots, wrong, floor, gaps } = await chart.evaluate((svg) => {
    const dots = [...svg.querySelectorAll("circle[data-cell]")];
    const wrong = dots.filter((dot) => {
      const { x, y, width } = dot.getBoundingClientRect();
      const at = { clientX: x + width / 2, clientY: y + width / 2, bubbles: true };
      document
        .elementFromPoint(at.clientX, at.clientY)
        .dispatchEvent(new PointerEvent("pointermove", at));
      const [day, size] = document.querySelector("#cells tbody").rows[dot.dataset.cell].cells;
      const headings = [...document.querySelectorAll(".tip b")].map((each) => each.textContent);
      return !headings.includes(`Case ${day.textContent} · Congregation ${size.textContent}`);
    });
    const gaps = [...svg.querySelectorAll("rect[data-cell]")].map((gap) => gap.getBBox().y);
    const floor = Math.max(...dots.map((dot) => dot.cy.baseVal.value));
    return { dots: dots.length, wrong: wrong.length, floor, gaps };
  });
  expect([dots + gaps.length, wrong]).toEqual([108, 0]);
  expect(Math.min(...gaps)).toBeGreaterThan(floor + 4);
});

test("a selector agrees with its panels after Back, and all of them are printed", async () => {
  const page = await report(
    "rokugan --ring 3..6 --participants 1..6 --distraction 1%,2%,5% --mastery 3..6 --engine exact",
  );
  const captions = page.locator(".figures .card").first().locator("figcaption:visible");
  await page.locator("select").selectOption({ label: "5%" });
  await page.goto("about:blank");
  await page.goBack();
  const chosen = await page.locator("option:checked").textContent();
  expect(await captions.allTextContents()).toEqual(
    [3, 4, 5, 6].map((ring) => `Ring ${ring}, Distraction ${chosen}`),
  );
  await page.emulateMedia({ media: "print" });
  expect(await captions.count()).toBe(12);
});

test("a wide HTML table is printed in parts that fit the paper", async () => {
  const page = await report(
    "table ceremony --skill 8..14 --congregation 0..60:3 --measure success,wondrous",
    { viewport: { width: 700, height: 900 } },
  );
  expect(await page.locator("table:visible").count()).toBe(1);
  await page.emulateMedia({ media: "print" });
  expect(await page.locator("table:visible th[scope=col]:not(.side)").count()).toBe(21);
  await expectNoSidewaysScroll(page);
});

test("a variant's changes are headed and coloured, beside both engines' figures, on a phone", async () => {
  const page = await report(
    'rokugan --distraction 2% --variant "harder: tn=25, break-tn=3" --trials 20k',
    PHONE,
  );
  const table = page.locator(".answer").last();
  expect(await table.locator("thead th").allTextContents()).toEqual([
    "Exact",
    "Simulated",
    "Change",
  ]);
  const change = (name) => table.locator(`tr:has(th:text-matches("^ *${name}")) td`).last();
  expect([
    await change("Success").getAttribute("class"),
    await change("Backlash").getAttribute("class"),
  ]).toEqual(["worse", "better"]);
  await expectLegible(page);
});

test("a heatmap tells illegal, unfunded and flat apart, and reads without JavaScript", async () => {
  const page = await report("ceremony --congregation 0 --dice 5..7 --qp 0..20:5", {
    ...DESKTOP,
    javaScriptEnabled: false,
    isolated: true,
  });
  const [success, warp] = [0, 1].map((index) => page.locator(".figures .card").nth(index));
  expect(await success.locator("[data-cell='10'] title").textContent()).toBe(
    "Illegal: 7 Magic Dice, but this circle can set 6",
  );
  expect(await success.locator("[data-cell='10']").getAttribute("fill")).toMatch(/hatch/);
  expect(await success.locator("[data-cell='0']").getAttribute("fill")).toMatch(/dots/);
  expect(await success.locator("svg").textContent()).toMatch(/74\.\d/);
  expect(await warp.locator(".flat").textContent()).toContain("This is flat: 0.46%");
  expect(
    new Set((await fills(warp)).filter((fill) => fill.startsWith("#") && fill !== "#ffffff")).size,
  ).toBe(1);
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
    /Ring 5 · Participants 5.*13k3 against TN 30.*Success47\.64% simulated 47\.\d\d% ± 0\.10.*Dice rolled 13/,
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
  expect(
    (await fills(changes.nth(0))).filter((fill) => fill.startsWith("#") && fill !== "#ffffff"),
  ).toEqual([]);
  expect(
    (await fills(changes.nth(1))).filter((fill) => fill.startsWith("#") && fill !== "#ffffff"),
  ).toHaveLength(5);
  expect(await changes.nth(1).textContent()).toContain("legal");
});

test("many panels get a selector, and a dense surface gets contours", async () => {
  const page = await report("roll-keep --keep 1..9 --roll 1..20 --tn 10..40 --engine exact");
  await page.getByLabel("Dice kept").first().selectOption({ label: "3" });
  const shown = page.locator(".figures figure:visible");
  expect(await shown.locator("figcaption").allTextContents()).toEqual(["Dice kept 3"]);
  expect(await shown.locator("svg:visible").textContent()).toMatch(/20%40%60%80%/);
});

test("a single question has its distributions, and sensitivity has its tornado", async () => {
  const page = await report("rokugan --distraction 5% --participants 5 --trials 20k", PHONE);
  expect(await page.locator("svg[aria-label$='At least']:visible").count()).toBe(2);
  await expectNoSidewaysScroll(page);
  const tornado = await report("sensitivity rokugan --distraction 2% --engine exact");
  expect(
    await tornado.locator("svg[aria-label='Assumed rulings']:visible").textContent(),
  ).toContain("TN per Mastery Level: 5 → 4");
});

test("every chart of a report can be saved, as well-formed SVG with its key and situation", async () => {
  const page = await open(path("atlas/rokugan-3-broken-helper.html"));
  expect(await page.locator(".chart + .tools").count()).toBe(await page.locator(".chart").count());
  const saving = page.waitForEvent("download");
  await page.getByText("Save SVG").first().click();
  await (await saving).saveAs(path("saved.svg"));
  const saved = await open(path("saved.svg"));
  expect(await saved.locator("parsererror").count()).toBe(0);
  const texts = await saved.locator("text").allTextContents();
  const onPage = await page.locator(".chart svg").first().locator("text").allTextContents();
  expect(texts).toEqual(
    expect.arrayContaining([...onPage, "What one broken helper costs", "100%"]),
  );
  expect(texts.join(" ")).toMatch(/In per cent.*Ring 6/);
});

test("the atlas links its example appendix, which reads on a phone", async () => {
  const index = await open(path("atlas/index.html"));
  for (const name of ["appendix.html", "appendix.pdf"])
    expect(await index.locator(`a[href="${name}"]`).count()).toBe(1);
  const page = await open(path("atlas/appendix.html"), PHONE);
  const boxes = await page
    .locator("figure svg:visible")
    .evaluateAll((all) =>
      all.map((svg) => [svg.getBoundingClientRect().right, svg.getScreenCTM().a]),
    );
  expect(boxes).toHaveLength(4);
  for (const [right, scale] of boxes) expect([right <= 360, scale >= 0.99]).toEqual([true, true]);
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});

test("best's plot saves as an SVG, with its key and the circles that its letters stand for", async () => {
  const party = readFileSync("examples/parties/rokugan.yaml", "utf8");
  write("party.yaml", party.replaceAll("Renji", "<b>R&J"));
  expect((await cli('best party.yaml --target "backlash<=20%" --out best.html')).code).toBe(0);
  const page = await open(path("best.html"), PHONE);
  await expectNoSidewaysScroll(page);
  for (const table of await page.locator(".scroll").all())
    expect(await table.evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth)).toBe(
      true,
    );
  const marks = await page
    .locator("section:has(> h2:text('The unbeaten')) td:first-child")
    .allTextContents();
  expect(marks.length).toBeGreaterThan(5);
  expect(await page.locator(".chart svg:visible text").allTextContents()).toEqual(
    expect.arrayContaining(marks),
  );
  const saving = page.waitForEvent("download");
  await page.getByText("Save SVG").click();
  await (await saving).saveAs(path("saved.svg"));

  const saved = await open(path("saved.svg"));
  const plot = page.locator(".chart svg:visible");
  expect(await saved.locator("circle").count()).toBe(await plot.locator("circle").count());
  const texts = await saved.locator("text").allTextContents();
  const onPage = await plot.locator("text").or(page.locator(".key .chip")).allTextContents();
  expect(texts).toEqual(expect.arrayContaining(onPage));
  expect(texts.join(" ")).toMatch(/C: <b>R&J with Fumiko and Hana\..*Target: Backlash ≤ 20%/);
  const [axis, key] = await Promise.all([
    saved.getByText("Backlash →").boundingBox(),
    saved.getByText("the best").boundingBox(),
  ]);
  expect(key.y).toBeGreaterThan(axis.y);
});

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
  await expectLabelsBack(page);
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
  const line =
    "pool --dice 1..12 --difficulty 2..10 --needed 1..27 --engine exact --measure success";
  const page = await report(line);
  expect(await page.getByText("Download as CSV").getAttribute("download")).toMatch(/\.gz$/);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Download as CSV").click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/\.csv$/);
  expect(readFileSync(await download.path(), "utf8")).toBe((await cli(`${line} --format csv`)).out);
});
