import fc from "fast-check";
import { run } from "ritual-odds";
import { expect, test } from "vitest";
import { builtInSystems } from "../../src/language/built-in.js";
import { emptyDraft } from "../../src/scenario/draft.js";
import { outlineOfSystem, systemOfOutline } from "../../src/scenario/link/outline.js";
import { readLink } from "../../src/scenario/link/read.js";
import { subjectOf } from "../../src/scenario/subject.js";
import { situationOf } from "../../src/systems/situation.js";
import { written, writtenParams } from "../../src/systems/written.js";
import { PHONE } from "../support/browser.js";
import { button, expectOdds, settled, useCalculator } from "../support/calculator.js";

const { opening } = useCalculator();
const TYPINGS = [
  "1",
  "2",
  "4",
  "5",
  " 7 ",
  "2,5",
  "+3",
  "44",
  "1,000",
  "",
  "x",
  "-1",
  "none",
  "1..3",
];
const RULES = [
  "count((dice)d10, >= 7) >= needed",
  "given dice = 2 in 1..4\ngiven start = 1 in 0..3\nadd (dice)d6 + start to total",
  'given dice = 3\ngiven wild = false\nillegal if dice > 4: "too many"\nif (dice)d6 > 9 or wild: end win\nend lose',
  "extends pool\ngiven luck = 1 in 0..3\ndefine hits = written + luck",
];
const KEYS = ["Enter", "Tab", "Escape", "ArrowUp", "ArrowDown"];

/** The `n`th of the visible elements that match, counting round. */
async function among(page, selector, n) {
  const all = page.locator(selector).filter({ visible: true });
  const count = await all.count();
  return count > 0 ? all.nth(n % count) : undefined;
}

const tapping = (selector) => async (page, n) =>
  (await among(page, `:is(${selector}):not(:disabled, [aria-disabled='true'])`, n))?.tap();

const ACTIONS = {
  step: tapping(".stepper button"),
  press: tapping(
    ".column button.plain, .roster .buttons button, .column [id^=set-][role=switch], .undo, .redo, .results .heading button",
  ),
  game: tapping(".games button"),
  unfold: tapping("details:not([open]) summary"),
  go: async (page, n) => tapping("[data-cell], .lever")(await settled(page), n),
  async choose(page, n, m) {
    const select = await among(page, "#system, .control select", n);
    await select?.selectOption({ index: m % (await select.locator("option").count()) });
  },
  async type(page, n, m) {
    const input = await among(page, "[role=spinbutton]", n);
    await input?.fill(TYPINGS[m % TYPINGS.length]);
    await input?.press(KEYS[n % KEYS.length]);
  },
  async write(page, n) {
    await button(page, "Own rules").tap();
    await page.locator("details.rules").evaluate((card) => card.toggleAttribute("open", true));
    await page.locator("#rules").fill(RULES[n % RULES.length]);
  },
  async back(page) {
    await page.evaluate(async () => {
      if (navigation.currentEntry.index === 0) return;
      await navigation.back().finished;
      await new Promise((resolve) => setTimeout(resolve));
    });
  },
  reload: (page) => page.reload(),
};

/** The system of a link's own rules, as the form has it. */
function systemOfText(name, text) {
  const draft = { ...emptyDraft(), rules: { name, typed: text } };
  return systemOfOutline(name, outlineOfSystem(subjectOf(draft, builtInSystems).system));
}

function fieldsOf({ system, text, set }) {
  const fields = Object.entries(situationOf(system, set).params).flatMap(([name, value]) => {
    const parameter = system.parameters[name];
    // What only a party sets has no field until a link gives it.
    if (parameter.ofParty && !(name in set)) return [];
    if (parameter.kind !== "roster") return [[`set-${name}`, String(written(parameter, value))]];
    return (value?.split(" ") ?? []).flatMap((member, row) =>
      member.split("/").map((number, column) => [`set-${name}-${row}-${column}`, number]),
    );
  });
  return { ...(text === undefined && { system: system.name }), ...Object.fromEntries(fields) };
}

async function expectAgreement(page, story) {
  await settled(page, ".headline");
  const { link, problems } = readLink(
    await page.evaluate(() => location.hash),
    builtInSystems,
    systemOfText,
  );
  expect(problems, story).toEqual([]);
  const fields = () =>
    page
      .locator("#system, :is(input, select)[id^=set-]")
      .evaluateAll((all) =>
        Object.fromEntries(
          all.map((each) => [
            each.id,
            each.type === "checkbox" ? String(each.checked) : each.value,
          ]),
        ),
      );
  await expect.poll(fields, { message: story, timeout: 30_000 }).toEqual(fieldsOf(link));

  const { system, text, set } = link;
  // A roll's names have no default but the form's.
  const given = text?.startsWith("count") ? situationOf(system, set).params : set;
  const question = { system: system.name, rules: text, set: writtenParams(system, given) };
  await settled(page, ".headline");
  const [cell] = (await run({ ...question, trials: 1 })).cells;
  if (cell.status === "illegal") {
    expect((await page.locator(".headline").innerText()).toLowerCase(), story).toContain(
      cell.reason.toLowerCase(),
    );
  } else {
    const simulated = await page.locator(".odds ~ p", { hasText: "Simulated" }).count();
    await expectOdds(page, {
      ...question,
      ...link.settings,
      ...(simulated && { engine: "simulate" }),
    });
  }
  return link;
}

test.each([1, 2])(
  "fields, link and odds agree after each random action, with seed %i",
  async (seed) => {
    const names = [...Object.keys(ACTIONS), "step", "step", "type", "type", "press", "game"];
    const actions = fc.sample(
      fc.noBias(fc.tuple(fc.constantFrom(...names), fc.nat(9999), fc.nat(9999))),
      { seed, numRuns: 40 },
    );
    const page = await opening("system=rokugan&roster=4/3+3/2&distraction=0.02", {
      ...PHONE,
      locale: "fr-FR",
    });
    const left = new Map();
    let story = "";
    for (const [name, n, m] of actions) {
      story += ` ${name}(${n}, ${m})`;
      const before = await page.evaluate(() => location.hash);
      await ACTIONS[name](page, n, m);
      const { system, text } = await expectAgreement(page, story);
      const game = text === undefined ? system.game : "own";
      const now = await page.evaluate(() => location.hash);
      if (name === "reload") expect(now, story).toBe(before);
      if (name === "game" && left.has(game)) expect(now, story).toBe(left.get(game));
      left.set(game, now);
    }
    expect(left.size).toBeGreaterThan(2);
    expect(left.has("own")).toBe(true);
  },
);
