import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isExample, ROLLS } from "../../src/calculator/editor/examples.js";
import { History } from "../../src/calculator/state/history.js";
import { rememberOutline } from "../../src/calculator/state/outlines.js";
import { OWN_RULES } from "../../src/calculator/state/page-state.js";
import {
  contentsOf,
  differencesOf,
  partyIn,
  SHELF_KINDS,
} from "../../src/calculator/state/shelf.js";
import { Store } from "../../src/calculator/state/storage.js";
import { compileRules } from "../../src/language/index.js";
import { withName, withNewMember, withoutMember } from "../../src/scenario/link/circle.js";
import { withoutParty, writeLink } from "../../src/scenario/link/index.js";
import { outlineOfSystem } from "../../src/scenario/link/outline.js";
import { storage, tabOn } from "../support/tabs.js";

const partyOf = (name, system = "rokugan") =>
  `system=${system}&party.1=${name}&` +
  (system === "rokugan" ? ["ring", "insight", "willpower"] : ["magery", "skill", "qp"])
    .map((stat) => `party.1.${stat}=4`)
    .join("&");
const ritual = (title) => `title "${title}"\ngiven n = 3\nif (n)d6 > 9: end success\nend failure`;
const rulesOf = (text) => `system=mine&${new URLSearchParams({ "rules.text": text })}`;
const textsOn = ({ session }) => session.shelf.all("draft").map(({ text }) => text);

describe("a party", () => {
  test("that a second tab edits survives a tap, an Undo and a reload in the first", () => {
    const local = storage();
    const first = tabOn(local, partyOf("Aiko"));
    first.rename("Bo");
    first.set({ mastery: 5 });
    tabOn(local).rename("Chen");
    first.set({ mastery: 6 });
    expect(first.leader).toBe("Chen");
    for (const _ of [1, 2, 3, 4]) first.session.go(-1);
    expect([first.load().leader, first.link.set, first.labels("party")]).toEqual([
      "Chen",
      {},
      ["Chen"],
    ]);
  });

  test("that a second tab edits leaves the first no Undo that would do nothing", () => {
    const local = storage();
    const first = tabOn(local, partyOf("Aiko"));
    const second = tabOn(local);
    second.rename("Bo");
    expect(second.session.canGo(-1)).toBe(true);
    first.session.follow();
    first.rename("Chen");
    second.session.follow();
    expect([second.leader, second.session.canGo(-1)]).toEqual(["Chen", false]);
    first.session.go(-1);
    expect(first.leader).toBe("Bo");
  });

  test("says how it differs from another of its name", () => {
    const tab = tabOn(storage(), partyOf("Aiko"));
    tab.load(`${partyOf("Aiko").replace("ring=4", "ring=5")}&party.1.absent=true`);
    const all = tab.load(partyOf("Bo")).session.shelf.all("party");
    expect(all.flatMap((item) => differencesOf(item, all)).sort()).toEqual([
      "Aiko (ring: 4)",
      "Aiko (ring: 5, absent: true)",
    ]);
  });

  test.each([
    ["a range is narrowed", "1..6", "1..4"],
    ["a stat is renamed", "luck", "fate"],
  ])("waits whole while %s, through a reload", (_, from, to) => {
    const fitting = "stat ring = 3 in 1..6\nstat luck = 1\nif d6 < leader.ring: end won\nend lost";
    const other = fitting.replace(from, to);
    for (const text of [fitting, other])
      rememberOutline("mine", text, outlineOfSystem(compileRules(text)));
    const members = "party.1=Aiko&party.1.ring=4&party.2=Bo&party.2.ring=5&party.2.luck=2&with=2";
    const tab = tabOn(storage(), `${rulesOf(fitting)}&${members}`);
    const { party, circle } = tab.link;
    const edit = (text) => {
      tab.type(text);
      tab.session.reread();
    };
    edit(other);
    expect([tab.link.party, tab.link.misfit]).toEqual([undefined, expect.stringMatching(/^Bo: /)]);
    expect(writeLink(withoutParty(tab.load().link))).not.toMatch(/party|leader=/);
    edit(fitting);
    expect([tab.link.party, tab.link.circle, tab.link.misfit]).toEqual([party, circle, undefined]);
    expect(tab.labels("party")).toEqual(["Aiko and Bo"]);
  });

  test("that two tabs edit at once is kept both ways", () => {
    const local = storage();
    const first = tabOn(local, partyOf("Aiko"));
    tabOn(local).rename("Bo");
    first.rename("Chen");
    expect(first.labels("party")).toEqual(["Bo", "Chen"]);
  });

  test("that is put away outlasts a new one and a stranger's", () => {
    const tab = tabOn(storage(), partyOf("Aiko"));
    tab.session.change((link) => ({ ...link, party: undefined, circle: undefined }));
    tab.session.change((link) => withNewMember(link, 0));
    tab.rename("Bo");
    tab.load(partyOf("Chen")).load(partyOf("Chen"));
    expect(tab.labels("party")).toEqual(["Aiko", "Bo", "Chen"]);
  });

  test("and its house rules are one in a ceremony and its upkeep, whose QP are not", () => {
    const tab = tabOn(storage(), "system=ceremony&qp=7");
    tab.session.pick("ceremony-upkeep");
    tab.set({ qp: 2, "qp-per-die": 3 });
    tab.session.pick("ceremony");
    tab.session.change((link) => withNewMember(link, 0));
    tab.rename("Agnes");
    tab.session.change((link) => ({ ...link, formulas: { bonus: "written + 1" } }));
    expect(tab.link.set).toMatchObject({ qp: 7, "qp-per-die": 3 });
    tab.session.pick("ceremony-upkeep");
    expect([tab.leader, tab.link.formulas, tab.link.set.qp]).toEqual([
      "Agnes",
      { bonus: "written + 1" },
      2,
    ]);
    tab.rename("Bram");
    tab.session.pick("ceremony");
    expect([tab.leader, tab.labels("party")]).toEqual(["Bram", ["Bram"]]);
  });

  test("of one atlas is not another's", () => {
    const local = storage();
    tabOn(local, partyOf("Aiko"), "/a/");
    const other = tabOn(local, "", "/b/");
    expect([other.leader, other.labels("party")]).toEqual([undefined, []]);
  });
});

describe("a draft", () => {
  test("outlasts any number of quick rolls in its place", () => {
    const tab = tabOn(storage(), rulesOf(""));
    tab.type(ritual("Mine"));
    for (let sides = 2; sides < 40; sides++) tab.type(`d${sides}`);
    expect(textsOn(tab)).toContain(ritual("Mine"));
  });

  test("outlasts being rubbed out a letter at a time, and leaves no scraps", () => {
    const tab = tabOn(storage(), rulesOf(""));
    const text = ritual("Mine");
    for (let end = 1; end <= text.length; end++) tab.type(text.slice(0, end));
    for (let end = text.length - 1; end >= 0; end--) tab.type(text.slice(0, end));
    expect(textsOn(tab)).toEqual([text]);
  });

  test("that is opened is edited as a copy, which a reload goes on with", () => {
    const tab = tabOn(storage(), rulesOf(ritual("Mine")));
    tab.type(ritual("Mine 2"));
    tab.load().type(ritual("Mine 3"));
    expect(tab.labels("draft")).toEqual(["Mine", "Mine 3"]);
  });

  test("that gains only an empty line leaves no copy", () => {
    const tab = tabOn(storage(), rulesOf(ritual("Mine")));
    tab.type(`${ritual("Mine")}\n`);
    expect(tab.load("rules.text=3d6").labels("draft")).toEqual(["3d6", "Mine"]);
  });

  test("loses only its last edit to Undo, which Redo brings back after a reload", () => {
    const tab = tabOn(storage(), rulesOf(""));
    tab.type("title", "first");
    tab.type(ritual("Mine"), "first");
    tab.type(`${ritual("Mine")}x`, "second");
    tab.session.go(-1);
    expect([tab.link.text, textsOn(tab)]).toEqual([ritual("Mine"), [ritual("Mine")]]);
    tab.load().session.go(1);
    expect([tab.link.text, tab.session.canGo(1)]).toEqual([`${ritual("Mine")}x`, false]);
  });

  test("that is undone far back, and then changed, is kept as it was too", () => {
    const tab = tabOn(storage(), rulesOf(""));
    for (const title of ["A", "AB", "ABC", "ABCD"]) tab.type(ritual(title));
    for (const _ of [1, 2, 3]) tab.session.go(-1);
    tab.type(ritual("AX"));
    expect(tab.labels("draft")).toEqual(["ABCD", "AX"]);
  });
});

test("a page with a link built in keeps its values, though another page comes between two visits", () => {
  const local = storage();
  const visit = (start) => tabOn(local, "", "/", start);
  visit("system=pool&dice=5").set({ dice: 8 });
  expect(visit("system=pool&needed=3").link.set).toEqual({ needed: 3 });
  expect(visit("system=pool&dice=5").link.set).toEqual({ dice: 8 });
});

test("a ceremony takes its upkeep's duration only when that is what changed", () => {
  const tab = tabOn(storage(), "system=ceremony&duration=sunrise");
  const ceremonyAfter = (values) => {
    tab.session.pick("ceremony-upkeep");
    tab.set(values);
    tab.session.pick("ceremony");
    return tab.link.set;
  };
  expect(ceremonyAfter({ skill: 15 })).toMatchObject({ skill: 15, duration: "sunrise" });
  expect(ceremonyAfter({ duration: "month" }).duration).toBe("month");
});

test("a history keeps its last 200 steps, and Undo goes through them in order", () => {
  const history = new History(new Store(storage, ""), "page", []);
  for (let step = 0; step <= 210; step++) history.push({ fragment: `${step}` });
  const undone = [];
  while (history.can(-1, ({ fragment }) => fragment))
    undone.push(Number(history.go(-1)[0].fragment));
  expect(undone).toEqual(Array.from({ length: 200 }, (_, back) => 209 - back));
});

test("a full storage is noticed, and the tab still has everything", () => {
  const local = storage();
  Object.getPrototypeOf(local).setItem = () => {
    throw new Error("full");
  };
  const tab = tabOn(local, partyOf("Aiko"));
  tab.session.arrive(partyOf("Bo"));
  expect([tab.session.shelf.lasts, tab.labels("party")]).toEqual([false, ["Aiko", "Bo"]]);
});

test("all that 0.2.0 stored is still there, in each atlas, and what is removed stays so", () => {
  const stored = JSON.parse(readFileSync("test/fixtures/0.2.0/storage.json", "utf8"));
  const local = storage({ ...stored });
  for (const folder of ["/a/", "/b/"]) {
    const tab = tabOn(local, "", folder);
    expect(tab.link.text).toBe("count((dice)d10, >= 8) >= 2");
    expect(tab.link.unread).toEqual([["dice", "2"]]);
    expect(tab.labels("draft")).toEqual(["The coven", "count((dice)d10, >= 8) >= 2"]);
    expect(tab.labels("party").map((label) => label.split(",")[0])).toEqual([
      "Agnes",
      "Belit",
      "Sayo",
      "Stranger",
    ]);
    tab.session.pick("demon");
    expect(tab.link.party.members[0].stats.primary).toBe("winds");
    tab.session.pick("rokugan");
    expect([tab.leader, tab.link.set]).toEqual([undefined, { ring: 4 }]);
    for (const _ of [1, 2]) tab.session.go(-1);
    expect(tab.leader).toBe("Stranger");
    tab.session.shelf.remove(tab.session.shelf.all("draft").at(-1).id);
    expect(tab.load().labels("draft")).toHaveLength(1);
  }
  expect(local).toMatchObject(stored);
});

describe("over two tabs", () => {
  const SYSTEMS = ["rokugan", "ceremony", "ceremony-upkeep"];
  const onParty = (edit) => (tab, n) =>
    tab.link.party && tab.session.change((link) => edit(link, n));
  const onText = (edit) => (tab, n) =>
    tab.link.text !== undefined && tab.type(edit(tab.link.text, n), n % 2 ? "typing" : undefined);
  const going = (direction) => (tab) => {
    tab.session.follow();
    const [offered, from] = [tab.session.canGo(direction), writeLink(tab.link)];
    tab.session.go(direction);
    expect(writeLink(tab.link) !== from, "it does something if it is offered").toBe(offered);
  };
  /** These may change the thing on show. Nothing else may change anything. */
  const EDITS = {
    rename: onParty((link, n) => withName(link, 0, `Name ${n}`)),
    add: onParty((link) => (link.party.members.length < 5 ? withNewMember(link, 0) : link)),
    drop: onParty((link) => withoutMember(link, 0)),
    write: onText((text, n) => `${text}\n# ${n}`),
    rub: onText((text, n) => text.slice(0, -1 - (n % 15))),
    undo: going(-1),
    redo: going(1),
  };
  const OTHERS = {
    typeOver: onText((_, n) =>
      n % 3 ? `${n}d6 + ${n}`.repeat(n % 4) : `# ${n}\n${ritual(n)}\n#${n}`,
    ),
    putAway: onParty((link) => ({ ...link, party: undefined, circle: undefined })),
    start: ({ link, session }) =>
      link.system.party && !link.party && session.change((now) => withNewMember(now, 0)),
    set: (tab, n) => tab.link.system.name === "rokugan" && tab.set({ mastery: 1 + (n % 9) }),
    pick: ({ session }, n) => session.pick([...SYSTEMS, OWN_RULES, OWN_RULES][n % 5]),
    partyLink: ({ session }, n) => session.arrive(partyOf(`Guest ${n % 4}`, SYSTEMS[n % 3])),
    rulesLink: ({ session }, n) => session.arrive(rulesOf(ritual(n % 4))),
    example: ({ session }) => session.arrive(rulesOf(ROLLS[1][1])),
    back: (tab, n) => tab.session.arrive(tab.visited[n % tab.visited.length]),
    fromShelf({ link, session }, n) {
      const all = session.shelf.all("party").filter(({ system }) => system === link.system.name);
      const item = all.sort((a, b) => a.text.localeCompare(b.text))[n % all.length];
      if (item) session.open({ ...link, ...partyIn(item, link.system) }, { party: item.id });
    },
    reload: (tab) => tab.load(),
    bare: (tab) => tab.load(""),
    wake: ({ session }) => session.follow(),
  };
  const names = [...Object.keys(OTHERS), ...Object.keys(EDITS), ...Object.keys(EDITS)];
  const steps = fc.array(fc.tuple(fc.nat(1), fc.constantFrom(...names), fc.nat(999)), {
    maxLength: 60,
    size: "max",
  });

  test("no sequence of actions loses a party or a draft", () => {
    const property = fc.property(fc.boolean(), steps, (drafting, actions) => {
      const local = storage();
      const first = drafting ? rulesOf(ritual("First")) : partyOf("First");
      const tabs = [first, ""].map((start) =>
        Object.assign(tabOn(local, start), { visited: [first] }),
      );
      const items = () => SHELF_KINDS.flatMap((kind) => tabs[0].session.shelf.all(kind));
      const shownIn = (tab) =>
        SHELF_KINDS.flatMap((kind) => contentsOf(tab.link, kind)?.text ?? []);
      /** Who last changed each thing, and the texts that were only left over from rubbing one out. */
      const [writers, scraps] = [new Map(), new Set()];
      const undoneTo = [new Set(), new Set()];
      for (const [who, name, n] of actions) {
        const tab = tabs[who];
        const [before, shown, state] = [items(), shownIn(tab), tab.session.state];
        (EDITS[name] ?? OTHERS[name])(tab, n);
        tab.visited.push(writeLink(tab.link));
        const texts = items().map(({ text }) => text);
        // A tab that has done nothing may still show what the other has changed.
        for (const text of tab.session.state === state ? [] : shownIn(tab))
          expect(isExample(text) || texts.includes(text), `${name} shows ${text}`).toBe(true);
        for (const { id, kind, text } of before.filter(({ text }) => !texts.includes(text))) {
          if (texts.some((each) => each.trimEnd() === text.trimEnd())) continue;
          const undoing = name === "undo" || name === "redo";
          const small = name === "typeOver" && (text.length < 40 || scraps.has(text));
          const allowed = undoing
            ? writers.get(id) === who || (name === "redo" && undoneTo[who].has(text))
            : (name in EDITS || small) && shown.includes(text) && (kind === "party" || state.typed);
          expect(allowed, `${name} lost ${text}`).toBe(true);
        }
        for (const { id, text } of items())
          if (before.find((old) => old.id === id)?.text !== text) writers.set(id, who);
        if (name === "undo") for (const text of shownIn(tab)) undoneTo[who].add(text);
        if (name === "rub") scraps.add(tab.link.text);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});
