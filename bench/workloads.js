import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { median } from "simple-statistics";
import { digits, printTable, rateOf, spawned, timed } from "./measure.js";
import { ritualsInC } from "./peers.js";

const ROLLS = "1k1 2k2 3k2 5k3 8k4 10k5 10k10 16k4 20k10 30k8 50k15 100k20 200k1 200k20";

const TWELVE_HELPERS = `
help = 0
repeat 12:
  if 5k3 >= 20: help += 1
  else: add 1 to strain
if (4 + help)k4 >= 40: end success
end failure`;

export async function measureRollSizes() {
  const rows = [["roll", "million rolls per CPU second", "million dice per CPU second"]];
  for (const name of ROLLS.split(" ")) {
    const [roll, keep] = name.split("k").map(Number);
    const { rate } = await rateOf({ system: "roll-keep", set: { roll, keep } }, 1);
    rows.push([name, digits(rate / 1e6), digits((rate * roll) / 1e6, 2)]);
  }
  printTable("From 1k1 to 200k20", rows);
}

export async function measureUpkeep() {
  const tended = { method: "tended", attendance: "80%" };
  const years = [
    ["order of 100", { order: 100 }],
    ["order of 1,000,000", { order: 1e6 }],
    ["order of 1,000,000, with 100,000 called a day", { order: 1e6, congregation: 1e5 }],
    ["order of 16, with 4 called a day", { order: 16, congregation: 4 }],
    ["order of 140, with a roll each dawn", { "tended-roll": "daily" }],
    [
      "order of 1,000,000, with 100,000 called a day and a roll each dawn",
      { order: 1e6, congregation: 1e5, "tended-roll": "daily" },
    ],
  ];
  const rows = [["a tended year at 80% attendance", "years per CPU second"]];
  for (const [label, set] of years) {
    rows.push([
      label,
      digits((await rateOf({ system: "ceremony-upkeep", set: { ...tended, ...set } }, 3)).rate, 2),
    ]);
  }
  printTable("Upkeep", rows);
}

/** One exact roll in a new process, so that nothing is cached. Smaller rolls have warmed the compiler up. */
function exactRoll(set) {
  const script = `
    import { run } from "ritual-odds";
    const ask = (set) => run({ system: "roll-keep", set: { "ten-dice": false, ...set }, engine: "exact" });
    await ask({ roll: "2..9", keep: 2 });
    const started = performance.now();
    await ask(${JSON.stringify(set)});
    console.log(performance.now() - started);`;
  const runs = Array.from({ length: 5 }, () =>
    Number(execFileSync(process.execPath, ["--input-type=module", "-e", script])),
  );
  return `${digits(median(runs), 2)} ms`;
}

const programAt = (name) => `test/fixtures/programs/${name}.rules`;

async function exactProgram(name, set) {
  const rules = readFileSync(programAt(name), "utf8");
  return `${digits((await timed({ rules, set, engine: "exact" })).wall, 2)} s`;
}

/** The time and memory of a whole process that finds a game to be too large. */
function refusalOf(question) {
  const script = `
    import { run } from "ritual-odds";
    const error = await run(${JSON.stringify({ ...question, engine: "exact" })}, { workers: 1 }).catch((error) => error);
    if (!/too large/.test(error.message)) process.exit(1);
    console.log(process.resourceUsage().maxRSS);`;
  const { seconds, memory } = spawned(["--input-type=module", "-e", script], 3);
  return `${digits(seconds, 2)} s, ${digits(memory, 2)} MB`;
}

export async function measureExact(scratch) {
  const inC = ritualsInC(scratch);
  const sweep = { ring: "5..9", participants: "1..10", mastery: "1..10", distraction: "1%..20%" };
  const swept = (subject) => timed({ ...subject, set: { insight: 5 }, sweep, engine: "exact" });
  const [cells, written] = [
    await swept({ system: "rokugan" }),
    await swept({ rules: readFileSync("bench/house.rules", "utf8") }),
  ];
  const twelve = await timed({ rules: TWELVE_HELPERS, engine: "exact" });
  const set = {
    ring: 5,
    insight: 4,
    mastery: 6,
    distraction: "2%",
    roster: "4/3 3/2 2/2 5/3 3/3 2/4 4/1 6/2",
  };
  const roster = async (engine) =>
    `${digits((await timed({ system: "rokugan", set, engine })).wall, 2)} s`;
  printTable("The exact engine, and rosters", [
    ["on one worker", "time"],
    ["16k4, exactly", exactRoll({ roll: 16, keep: 4 })],
    ["7k4 with ones rerolled, exactly", exactRoll({ roll: 7, keep: 4, emphasis: true })],
    ["30k8, exactly", exactRoll({ roll: 30, keep: 8 })],
    ["200k20, exactly", exactRoll({ roll: 200, keep: 20 })],
    ["10,000 `rokugan` cells, exactly", `${digits(cells.wall, 2)} s`],
    [
      "the same, as the rituals that C rolls in that time",
      inC ? `${digits((cells.wall * inC) / 1e6, 2)} million` : "n/a",
    ],
    ["the same cells, with steps replaced", `${digits(written.wall, 2)} s`],
    ["a rule file with 12 helpers who each roll, exactly", `${digits(twelve.wall, 2)} s`],
    ["8 unlike helpers, exactly", await roster("exact")],
    ["8 unlike helpers in a rule file, exactly", await exactProgram("unlike-helpers")],
    ["8 unlike helpers, 1M trials", await roster("simulate")],
    [
      "a fair bet with 1,000 coins, exactly",
      await exactProgram("gamble", { coins: 1000, mine: 300 }),
    ],
    ["the drowned choir, played by habit, exactly", await exactProgram("choir-by-habit")],
    [
      "finding that the duel is too large",
      refusalOf({ rules: readFileSync(programAt("duel"), "utf8") }),
    ],
    [
      "finding that a tended month with an order of 45 is too large",
      refusalOf({
        system: "ceremony-upkeep",
        set: { method: "tended", duration: "month", order: 45, attendance: "80%" },
      }),
    ],
  ]);
}
