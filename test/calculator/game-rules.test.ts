// A game's own rules, edited on its page.
import { describe, expect, test } from "vitest";
import { baselineLink, withPin } from "../../src/calculator/results/pin.js";
import { asWritten, GAMES, writtenText } from "../../src/calculator/state/games.js";
import { rememberOutline } from "../../src/calculator/state/outlines.js";
import { OWN_RULES, pageOf } from "../../src/calculator/state/page-state.js";
import { differencesOf, partiesFor } from "../../src/calculator/state/shelf.js";
import { builtInSystems } from "../../src/language/built-in.js";
import { gameTextOf } from "../../src/language/index.js";
import { withStat } from "../../src/scenario/link/circle.js";
import { writeLink } from "../../src/scenario/link/index.js";
import { outlineOfSystem } from "../../src/scenario/link/outline.js";
import { withText } from "../../src/scenario/link/rules.js";
import { systemOf } from "../../workers/calculator/compile.js";
import { storage, tabOn } from "../support/tabs.js";

const WRITTEN = writtenText("rokugan");
const GENTLE = WRITTEN.replace(/^step hold.*\n/m, "$&  if d2 = 1: end failure\n");
const WITH_VOID = `${WRITTEN}\nstat void = 1 in 0..5\ngiven luck = 0 in 0..3\n`;
const member = (at, name) =>
  `party.${at}=${name}&party.${at}.ring=4&party.${at}.insight=2&party.${at}.willpower=3`;
const START = `system=rokugan&mastery=5&rule.wounds=2&${member(1, "Sayo")}&${member(2, "Rin")}&leader=2&with=1`;

/** Types a text, which a worker then compiles if it can. */
function edit(tab, text) {
  const system = pageOf(tab.link);
  tab.session.change((link) => withText(link, text));
  try {
    rememberOutline(system, text, outlineOfSystem(systemOf({ system, text })));
  } catch {
    return;
  }
  tab.session.reread();
}

const situationOf = ({ link: { set, formulas, party, circle } }) => ({
  set,
  formulas,
  party,
  circle,
});
const textsOf = (tab, kind) => tab.session.shelf.all(kind).map(({ text }) => text);

test.each(builtInSystems)("the page has the text and the named rules of $name", (system) => {
  expect(writtenText(system.name)).toBe(gameTextOf(system));
  expect(GAMES.find(({ name }) => name === system.name).namedRules).toEqual(system.namedRules);
});

describe("an edit of a game's rules", () => {
  test("keeps the situation and the page, through a mistake, a reload and a visit elsewhere", () => {
    const tab = tabOn(storage(), START);
    const before = situationOf(tab);
    edit(tab, GENTLE.replace("d2 = 1", "d2 ="));
    edit(tab, GENTLE);
    tab.load().session.pick(OWN_RULES);
    expect(tab.link.text).toBe("4d6kh3");
    tab.session.pick("rokugan");
    expect([tab.link.text, situationOf(tab)]).toEqual([GENTLE, before]);
    const [draft, ...others] = tab.session.shelf.all("draft");
    expect([draft.text, differencesOf(draft, []), others]).toEqual([GENTLE, ["hold"], []]);

    const stranger = tabOn(storage(), writeLink(tab.link));
    expect([pageOf(stranger.link), situationOf(stranger)]).toEqual(["rokugan", before]);
  });

  test.each([
    ["sound", GENTLE],
    ["broken", `${WRITTEN}if (`],
  ])("that is %s is put back as written, and Undo goes through both", (_, text) => {
    const tab = tabOn(storage(), START);
    const first = writeLink(tab.link);
    edit(tab, text);
    tab.load().session.change(asWritten);
    expect([writeLink(tab.link), textsOf(tab, "draft")]).toEqual([first, [text]]);
    tab.session.go(-1);
    expect(tab.link.text).toBe(text);
    tab.session.go(-1);
    expect(writeLink(tab.link)).toBe(first);
  });

  test("that is typed away again leaves no draft", () => {
    const tab = tabOn(storage(), START);
    edit(tab, `${WRITTEN}#`);
    tab.session.change((link) => withText(link, WRITTEN));
    expect([tab.link.text, textsOf(tab, "draft")]).toEqual([undefined, []]);
  });

  test("is compared with the written rules, or with a pin, which keeps its own either way", () => {
    const tab = tabOn(storage(), START);
    edit(tab, WITH_VOID);
    tab.set({ luck: 2 });
    expect(baselineLink(tab.link)).toMatchObject({ system: GAMES[0], set: { mastery: 5 } });
    expect(baselineLink(tab.link).formulas).toBeUndefined();

    tab.session.change(withPin);
    tab.session.change(asWritten);
    expect(tab.load().link.text).toBeUndefined();
    expect(baselineLink(tab.link)).toMatchObject({ text: WITH_VOID, set: { luck: 2 } });

    tab.session.change((link) => withPin({ ...link, formulas: undefined }));
    edit(tab, GENTLE);
    const pinned = baselineLink(tab.load().link);
    expect([tab.link.text, pinned.text, pinned.system]).toEqual([GENTLE, undefined, GAMES[0]]);
  });

  test("is not touched by a change on the page of the game's other question", () => {
    const tab = tabOn(storage(), "system=ceremony&skill=14");
    const text = `${writtenText("ceremony")}\n# mine`;
    edit(tab, text);
    const before = tab.session.state;
    tab.session.pick("ceremony-upkeep");
    tab.set({ skill: 9 });
    tab.session.pick("ceremony");
    expect(tab.session.state).toMatchObject({
      draft: before.draft,
      link: { text, set: before.link.set },
    });
  });
});

test("a party works under rules that add a stat, and the plain game's is not changed by that stat", () => {
  const tab = tabOn(storage(), START);
  const { shelf } = tab.session;
  const [plain] = shelf.all("party");
  shelf.rename(plain.id, "Fridays");
  edit(tab, WITH_VOID);
  expect([tab.session.state.party, tab.link.misfit]).toEqual([plain.id, undefined]);

  for (const points of [2, 3]) tab.session.change((link) => withStat(link, 0, "void", points));
  expect(tab.load().link.party.members[0].stats.void).toBe(3);
  expect([shelf.get(plain.id).text, tab.labels("party")]).toEqual([
    plain.text,
    ["Fridays", "Fridays"],
  ]);
  expect(partiesFor(shelf, tab.link.system)).toHaveLength(2);
  expect(partiesFor(shelf, GAMES[0]).map(({ id }) => id)).toEqual([plain.id]);

  tab.session.change(asWritten);
  expect([tab.session.state.party, textsOf(tab, "party").length]).toEqual([plain.id, 2]);
  tab.session.go(-1);
  expect(tab.link.party.members[0].stats.void).toBe(3);
});
