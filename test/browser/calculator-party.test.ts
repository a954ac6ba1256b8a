import { copyFileSync, readFileSync } from "node:fs";
import { best, formatMeasure } from "ritual-odds";
import { expect, test } from "vitest";
import {
  DESKTOP,
  expectAccessible,
  expectLegible,
  expectNoSidewaysScroll,
  NARROW,
  PHONE,
} from "../support/browser.js";
import {
  button,
  downloaded,
  expectOdds,
  field,
  follow,
  fragmentOf,
  settled,
  type,
  unfold,
  useCalculator,
} from "../support/calculator.js";

const { cli, json, open, opening, openFile, path, write } = useCalculator();
const person = (page, name) => page.locator(".who", { hasText: name });

test("a party is entered once, tapped in and out, and kept in the link, the device and a file", async () => {
  const page = await open("system=rokugan&distraction=0.05");
  const name = page.getByRole("textbox", { name: "Name" });
  await page.getByText("A party, by name").click();
  await button(page, "Start a party").click();
  await type(name, "愛子 & <b>");
  await type(field(page, "Ring"), "5");
  await button(page, "Add a shugenja").click();
  await type(name, "Bo");
  await type(field(page, "Own distraction"), "10");
  await expectOdds(page, {
    system: "rokugan",
    set: { distraction: "5%", ring: 5, roster: "3/3/10%" },
  });

  await button(page, "Lead: Bo").click();
  const set = { distraction: "5%", "leader-distraction": "10%", roster: "5/3" };
  await expectOdds(page, { system: "rokugan", set });
  write("saved.yaml", await downloaded(page, "Save party"));
  const { people } = (await json("run saved.yaml --engine exact")).cells[0];
  for (const each of ["Bo", "愛子 & <b>"])
    expect(await person(page, each).innerText()).toContain(
      `Wounded ${(100 * people[each].wounded.value).toFixed(2)}%`,
    );
  await expectAccessible(page);
  await expectLegible(page);
  await expectNoSidewaysScroll(page);

  await person(page, "Bo").click();
  await expectOdds(page, {
    system: "rokugan",
    set: { distraction: "5%", ring: 5, participants: 1 },
  });
  const shown = await page.locator(".who").allInnerTexts();
  const link = await fragmentOf(page);
  await follow(page, "system=rokugan");
  await settled(await follow(page, link), ".headline");
  expect(await page.locator(".who").allInnerTexts()).toEqual(shown);

  await page.evaluate(() => location.assign("#v=1&system=rokugan&ring=4"));
  await expectOdds(page, { system: "rokugan", set: { ring: 4 } });
  await page.reload();
  await page.getByText("A party, by name").click();
  await page.locator(".kept", { hasText: "愛子 & <b> and Bo" }).click();
  await expectOdds(page, { system: "rokugan", set: { ring: 5, participants: 1 } });
});

test.each(["rokugan", "demon", "ceremony"])(
  "a %s party's file is opened, and one button finds the command's best circle",
  async (game) => {
    copyFileSync(`examples/parties/${game}.yaml`, path("party.yaml"));
    const page = await opening(`system=${game}`);
    await unfold(page, "A party, by name");
    await page.setInputFiles("[type=file]", path("party.yaml"));
    await button(page, "Find the best circle").click();
    await page.locator(".best .remark").waitFor();
    const result = await best(readFileSync(path("party.yaml"), "utf8"));
    const [cell] = result.cells;
    const present = await page.locator(".who[aria-pressed=true] b").allInnerTexts();
    expect(present.sort()).toEqual([cell.leader, ...cell.helpers].sort());
    expect(await button(page, `Leads: ${cell.leader}`).getAttribute("aria-pressed")).toBe("true");
    await expect
      .poll(() => page.locator(".chance b").innerText())
      .toBe(formatMeasure(result, cell, "success"));
    expect((await best(await downloaded(page, "Save party"))).cells).toEqual(result.cells);
  },
);

test("a file opens in its own game, and a mistake in it names the person and the line", async () => {
  const page = await open("system=rokugan");
  await page.getByText("A party, by name").click();
  const text = readFileSync("examples/parties/demon.yaml", "utf8");
  write("typo.yaml", text.replace("faith: 3", "fath: 3"));
  write("windows.yaml", `\uFEFF${text.replaceAll("\n", "\r\n")}`);
  await page.setInputFiles("[type=file]", path("typo.yaml"));
  expect(await page.getByRole("alert").innerText()).toMatch(/typo.yaml, line 8: Belit: "fath"/);
  await page.setInputFiles("[type=file]", path("windows.yaml"));
  await expect.poll(() => person(page, "Belit").innerText()).toContain("Mudu: brings Wind");
});

test("neither Add nor Done hides a refusal, and refused words stay to be mended", async () => {
  const page = await open("system=demon");
  await page.getByText("A party, by name").click();
  await button(page, "Start a party").click();
  const lores = page.getByRole("textbox", { name: "Lores", exact: true });
  await lores.fill("wind 3 and earth");
  await button(page, "Add a human").tap();
  expect(await page.locator(".editor .problem").innerText()).toContain("Lores is still empty");
  expect([await lores.inputValue(), await page.locator(".who").count()]).toEqual([
    "wind 3 and earth",
    1,
  ]);
  await type(lores, "wind 3 and earth 2");
  await page.locator("#member-primary").fill("winds");
  const done = page.getByRole("button", { name: /^Done/ });
  await done.click();
  expect(await page.locator(".editor .problem").innerText()).toContain("Did you mean wind?");
  await done.click();
  await expect.poll(() => page.locator(".editor").count()).toBe(0);
  expect(await downloaded(page, "Save party")).toContain("lores: { wind: 3, earth: 2 }");
});

test("an absent player is in no circle but stays in the file, at 320 px and in a second tab", async () => {
  const page = await open("system=rokugan", NARROW);
  await page.getByText("A party, by name").click();
  write(
    "swept.yaml",
    `${readFileSync("examples/parties/rokugan.yaml", "utf8")}sweep: { raises: [1, 0] }`,
  );
  await page.setInputFiles("[type=file]", path("swept.yaml"));
  expect(await page.getByRole("alert").innerText()).toContain(
    "all values of raises but the middle",
  );

  const second = await page.context().newPage();
  await second.goto(page.url().split("#")[0]);
  await button(second, "Absent: Renji").click();
  // A tab in the background draws about one frame a second, and each tap waits for several.
  await page.bringToFront();
  await person(page, "Renji").getByText("Absent tonight").waitFor();
  await button(page, "Find the best circle").tap();
  expect(await page.locator(".best .remark").innerText()).toMatch(
    /^Sayo should lead.*47.77%.*Renji is absent/,
  );
  expect(await downloaded(page, "Save party")).toMatch(
    /^title: The rite at.*Renji: [^\n]*absent: true/s,
  );
  await expectNoSidewaysScroll(page);

  for (const name of ["Rin", "Fumiko", "Goro", "Hana"]) await button(page, `Absent: ${name}`).tap();
  await person(page, "Sayo").tap();
  await page.getByText("Sayo is the only one here who can lead").waitFor();
  await button(page, "Absent: Sayo").tap();
  await page.locator(".headline").getByText("Nobody who is here can lead").waitFor();
  await second.close();
});

test("a party on the shelf is renamed, and removed only when the user says so twice", async () => {
  const page = await open(
    "system=rokugan&party.1=Bo&party.1.ring=3&party.1.insight=1&party.1.willpower=2",
  );
  await button(page, "Put it away").tap();
  await page.getByText("A party, by name (1 kept)").click();
  await button(page, "Manage: Bo").tap();
  await type(page.getByLabel("Call it"), "Fridays");
  await button(page, "Remove…").press("Enter");
  await expectAccessible(page);
  expect(await page.locator(".shelf bdi").allInnerTexts()).toEqual(["Fridays"]);
  await button(page, "Remove for good").press("Enter");
  await page.reload();
  await page.getByText("A party, by name", { exact: true }).waitFor();
});

test("a party waits while the rules do not fit it, and is saved under its name", async () => {
  const rules = "stat nerve = 3 in 1..6\nif d6 <= leader.nerve: end success\nend failure";
  write("own.rules", rules);
  write("own.yaml", "system: own.rules\nparty: { Bo: { nerve: 5 } }");
  await cli("calculator own.yaml --out own.html");
  const page = await openFile(path("own.html"), PHONE);
  await page.setInputFiles("#party [type=file]", path("own.rules"));
  await page.getByText("own.rules is a rule file").waitFor();
  await page.getByText("The rules", { exact: true }).click();
  await page.locator(".cm-content").fill(rules.replace("1..6", "1..4"));
  await page.getByText(/leave the party out until it fits these rules\. Bo: nerve/).waitFor();
  await page.locator(".cm-content").fill(rules);
  await person(page, "Bo").getByText("Nerve 5").waitFor();
  await page.getByText("Your parties").click();
  await button(page, "Manage: Bo").tap();
  await type(page.getByLabel("Call it"), "Friday night");
  const saving = page.waitForEvent("download");
  await button(page, "Save party").tap();
  expect((await saving).suggestedFilename()).toBe("friday-night.yaml");
});

const WATCH = `title "The watch"
stat grit = 3 in 1..6
stat keen = false
stat clan = "crab" in "crab", "crane"
stat slip = 10%
good sealed
bad frostbite
seals = 0
for warden in everyone:
  if chance(warden.slip): add 2 to warden.frostbite
  else if d6 + warden.grit + warden.keen + (warden.clan = "crane") >= 8: seals += 1
if seals >= 2: end sealed
end dawn
`;
const TWICE = 'how = try written\nif how = "sealed": end sealed\ndo written\n';

test("a rule file's party opens with its page, is edited and kept, and is saved whole", async () => {
  write("watch.rules", WATCH);
  write("twice.rules", `extends watch.rules\n${TWICE}`);
  write(
    "wardens.yaml",
    "system: twice.rules\nparty:\n  Edda: { grit: 5, keen: yes }\n  Tam: { slip: 50% }\n  Wren: {}\n",
  );
  await cli("calculator wardens.yaml --out wardens.html");
  const page = await settled(await openFile(path("wardens.html"), PHONE));
  await button(page, "Edit: Wren").click();
  await page.locator(".editor").getByLabel("Clan").selectOption("crane");
  const party = { Edda: { grit: 5, keen: true }, Tam: { slip: "50%" }, Wren: { clan: "crane" } };
  const circle = { leader: "Edda", with: ["Tam", "Wren"] };
  const rules = `extends watch.rules\n${TWICE}=== watch.rules ===\n${WATCH}`;
  await expectOdds(page, { rules, party, circle });
  await settled(page);
  expect(await page.locator(".person").nth(1).innerText()).toMatch(/Mean frostbite 1\.\d\d/);
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  write("saved.yaml", await downloaded(page, "Save party"));
  expect((await json("table saved.yaml")).circle.party[2].stats).toEqual({ clan: "crane" });

  await button(page, "Put it away").click();
  await unfold(page, "A party, by name (1 kept)");
  await button(page, "List the helpers one by one").click();
  await page.getByLabel("Helper 2: Clan").selectOption("crane");
  await expectOdds(page, { rules, set: { roster: "3/no/crab/10% 3/no/crane/10%" } });
  await expectNoSidewaysScroll(page);
});

test("a draft extends another from the shelf, and a mistake is marked only in its own text", async () => {
  const page = await opening("system=mine&rules.text=d6", DESKTOP);
  await page.locator("#rules").fill(WATCH);
  await expectOdds(page, { rules: WATCH });
  await page.locator("#rules").fill(`extends watch.rules\n${TWICE}`);
  await page.getByLabel("Take watch.rules from a draft").selectOption("The watch");
  const rules = `extends watch.rules\n${TWICE}\n=== watch.rules ===\n${WATCH}`;
  await expectOdds(page, { rules });
  expect(await downloaded(page, "Save rules")).toBe(rules);

  await page.locator("#rules").fill(rules.replace("seals >= 2", "seels >= 2"));
  await page
    .getByText(/^Line 18: nothing is named "seels"/)
    .first()
    .waitFor();
  await page.locator("#rules").fill("extends drowned-bell\nstep mishap(who): notes = true and 1");
  await page
    .getByText(/^Line 2: /)
    .first()
    .waitFor();
  await page.locator("#rules").fill('extends demon-ritual\ndefine burden() = "high"');
  await page
    .getByText(/^In demon-ritual, line \d+: /)
    .first()
    .waitFor();
});
