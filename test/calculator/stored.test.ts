// What the calculator of 0.3.0 stored in a browser, after a visit to each game, must open whole.
import { readFileSync } from "node:fs";
import { formatMeasure } from "ritual-odds";
import { expect, test } from "vitest";
import { GAMES } from "../../src/calculator/state/games.js";
import { parseLink, rememberOutline } from "../../src/calculator/state/outlines.js";
import { differencesOf, partiesFor } from "../../src/calculator/state/shelf.js";
import { withCircleSet } from "../../src/scenario/link/circle.js";
import { writeLink } from "../../src/scenario/link/index.js";
import { outlineOfSystem } from "../../src/scenario/link/outline.js";
import { systemOf } from "../../workers/calculator/compile.js";
import { storage, tabOn } from "../support/tabs.js";
import { ask } from "../support/tasks.js";

const stored = JSON.parse(readFileSync("test/fixtures/0.3.0/storage.json", "utf8"));
const valuesUnder = (all, start) =>
  Object.entries(all).flatMap(([key, text]) => {
    const [, name] = key.split(`ritual-odds: ${start} `);
    return name ? [[name, JSON.parse(text)]] : [];
  });
const pairsOf = (fragment) => [...new URLSearchParams(fragment)].sort();
const newTab = () => tabOn(storage({ ...stored.localStorage }), "", "");

/** Does what a worker would for a link with a text. */
function compile({ system: { name }, text }) {
  if (text !== undefined)
    rememberOutline(name, text, outlineOfSystem(systemOf({ system: name, text })));
}

test.each(valuesUnder(stored.localStorage, "page"))(
  "the page %s is as it was left",
  async (page, left) => {
    const tab = newTab();
    tab.session.pick(page);
    compile(tab.link);
    expect(tab.session.reread()).toEqual([]);
    const { link, party, draft } = tab.session.state;
    expect([link.unread, party, draft]).toEqual([undefined, left.party, left.draft]);
    const unpacked = (fragment) => pairsOf(fragment).filter(([key]) => key !== "rules.packed");
    expect(unpacked(writeLink(link))).toEqual(unpacked(left.fragment));
    expect(link.text).toBe(tab.session.shelf.get(left.draft)?.text);
    if (!stored.headlines[page]) return;
    const result = await ask("odds", {
      ...withCircleSet(link),
      system: link.system.name,
      pinRules: undefined,
    });
    const [headline] = result.glossary.quantities;
    expect(formatMeasure(result, result.cells[0], headline.name)).toBe(stored.headlines[page]);
  },
);

test("the shelf has every party and draft, under the rules that take it", () => {
  const tab = newTab();
  const { shelf } = tab.session;
  expect(tab.labels("draft")).toEqual([
    "Rokugan ritual, with house rules",
    "The watch",
    "Two hits",
  ]);
  expect(shelf.all("draft").flatMap((draft) => differencesOf(draft, []))).toEqual([
    "void",
    "action",
  ]);
  const sizesUnder = (page) => {
    tab.session.pick(page);
    compile(tab.link);
    tab.session.reread();
    return partiesFor(shelf, tab.link.system).length;
  };
  expect(["rokugan", "demon", "ceremony", "Own rules"].map(sizesUnder)).toEqual([2, 1, 1, 1]);
  expect(partiesFor(shelf, GAMES[0]).map(({ name }) => name)).toEqual([
    "The rite at the winter shrine",
  ]);
  const items = valuesUnder(stored.localStorage, "shelf");
  expect(items.map(([id]) => shelf.get(id))).toEqual(items.map(([, item]) => item));
  expect([...shelf.all("party"), ...shelf.all("draft")]).toHaveLength(items.length);
});

test("every step of a tab's history can still be read", () => {
  const steps = valuesUnder(stored.sessionStorage, "history").flatMap(
    ([, history]) => history.steps,
  );
  expect(steps.length).toBeGreaterThan(20);
  for (const { fragment } of steps) {
    compile(parseLink(fragment).link);
    expect(parseLink(fragment).problems).toEqual([]);
  }
});
