import { copyFileSync, readFileSync } from "node:fs";
import { parseHTML } from "linkedom";
import { best, toHandout, toReport } from "ritual-odds";
import { expect, test } from "vitest";
import { inProcessSandbox } from "../support/in-process.js";
import { pagesOf, textOf } from "../support/pdf.js";

const { cli, json, path, write } = inProcessSandbox();
copyFileSync("examples/parties/rokugan.yaml", path("party.yaml"));

test("the best circle has the same odds by its names, and its stored result opens", async () => {
  const result = await json('best party.yaml --target "backlash<=30%" --top 3');
  const [{ leader, helpers, measures, people }] = result.cells;
  const { cells } = await json(
    `run party.yaml --engine exact --leader ${leader} --with ${helpers.join(" ")}`,
  );
  expect(cells[0].measures.success.value).toBeCloseTo(measures.success.value, 12);
  expect(cells[0].people.Hana.wounded.value).toBeCloseTo(people.Hana.wounded.value, 12);
  write("stored.json", JSON.stringify(result));
  expect((await cli("table stored.json")).out).toContain("Renji with Fumiko and Hana");
});

test("the file and command at the foot of a named circle's report make that report again", async () => {
  const first = (await cli("run party.yaml --leader Sayo --with Hana --raises 1 --format html"))
    .out;
  const [file, line] = [...parseHTML(first).document.querySelectorAll("pre")].map(
    (pre) => pre.textContent,
  );
  write("again.yaml", file);
  await cli(line.replace("ritual-odds ", "").replace("party.yaml", "again.yaml"));
  expect(first).toContain("Hana is wounded");
  expect(readFileSync(path("report.html"), "utf8")).toBe(first);
});

test("it exits with 1 if no circle meets the targets, and with 2 for a name that is not there", async () => {
  const none = await cli('best party.yaml --target "success>=99%"');
  expect(none).toMatchObject({
    code: 1,
    out: expect.stringMatching(/^No circle meets the target/),
  });
  const typo = await cli("explain party.yaml --leader Akio");
  expect(typo).toMatchObject({ code: 2, err: expect.stringContaining("The nearest name is Sayo") });
});

test("the report has a dot for every circle, and keeps names as text", async () => {
  const name = "<img src=x> & 愛子";
  const file = readFileSync(path("party.yaml"), "utf8").replace("Renji", JSON.stringify(name));
  const result = await best(file, { everyCircle: true });
  const { document } = parseHTML(await toReport(result));
  expect(document.querySelector("img")).toBeNull();
  expect(document.querySelector(".findings h2").textContent).toContain(`${name} should lead`);
  const tips = [...document.querySelectorAll("svg.wide circle")].map((dot) => dot.textContent);
  expect(new Set(tips.filter(Boolean)).size).toBe(result.best.standings.legal);
  const again = await best(document.querySelector("pre").textContent);
  expect(again.cells).toEqual(result.cells);
});

test("the handout of the largest party is one page", async () => {
  const member = (i) => [
    `Isawa no Kaede of the Phoenix ${i}`,
    { ring: 2 + (i % 5), insight: 1 + (i % 4), willpower: 2 + (i % 3) },
  ];
  const party = Object.fromEntries(Array.from({ length: 12 }, (_, i) => member(i)));
  const result = await best({ system: "rokugan", party, set: { mastery: 7, distraction: "0.1%" } });
  expect(result.best.circles).toBe(24_576);
  const pages = await pagesOf(await toHandout(result, { paper: "letter" }));
  expect(pages).toHaveLength(1);
  expect(textOf(pages[0])).toContain("should lead");
});
