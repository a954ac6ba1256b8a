import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "ritual-odds";
import { digits, printTable, RITUAL, rateOf } from "./measure.js";
import { ability, coven, emphasis } from "./plugins.js";

/** Each has the peers' name for it, and the question. The first four have every peer, and the rest only C. */
const WORKLOADS = [
  ["16k4 against TN 45", "roll-keep", { system: "roll-keep", set: { roll: 16, keep: 4, tn: 45 } }],
  ["10 dice at difficulty 7", "pool", { system: "pool", set: { dice: 10, difficulty: 7 } }],
  ["3d6 against 12", "3d6", { system: "3d6", set: { skill: 12 } }],
  ["a whole ritual", "rokugan", { system: "rokugan", set: RITUAL }],
  [
    "a tended year",
    "upkeep",
    { system: "ceremony-upkeep", set: { method: "tended", attendance: "80%", order: 100 } },
  ],
  ["4d6 keep 3, from a plug-in", "ability", { system: ability }],
  ["7k4 with ones rerolled, from a plug-in", "emphasis", { system: emphasis }],
  ["a coven's chant, from a plug-in", "coven", { system: coven }],
  ["`4d6kh3 >= 15`, as a formula", "ability", { roll: "4d6kh3 >= 15" }],
  ["`7k4ro1 >= 30`, as a formula", "emphasis", { roll: "7k4ro1 >= 30" }],
  ["the coven, as a rule file", "coven", { rules: readFileSync("bench/coven.rules", "utf8") }],
  [
    "the ritual, with steps replaced",
    "rokugan",
    { rules: readFileSync("bench/house.rules", "utf8"), set: RITUAL },
  ],
  [
    "five hands from a deck, as a rule file",
    "omens",
    { rules: readFileSync("bench/omens.rules", "utf8") },
  ],
  [
    "a choir, as a rule file",
    "choir",
    { rules: readFileSync("bench/choir-by-habit.rules", "utf8") },
  ],
  ["a duel, as a rule file", "duel", { rules: readFileSync("bench/duel.rules", "utf8") }],
  [
    "a circle of seven unlike people, as a rule file",
    "circle",
    {
      rules: readFileSync("bench/circle.rules", "utf8"),
      set: { roster: "2/3 3/5 4/2 1/6 5/4 3/3" },
    },
  ],
];
const FOR_EVERY_PEER = 4;

export const quietly = ([program, ...args]) =>
  execFileSync(program, args, { stdio: "pipe", encoding: "utf8" });

/** The peers that this machine has, each with its command. */
function peersHere(scratch, only) {
  const compiled = join(scratch, "plain.exe");
  const script = [process.execPath, "bench/peers/javascript.js"];
  const python = process.platform === "win32" ? "python" : "python3";
  const peers = [
    ["C", [compiled], ["cc", "-O3", "-o", compiled, "bench/peers/plain.c"]],
    ["NumPy", [python, "bench/peers/vectorised.py"], [python, "-c", "import numpy"]],
    ["plain JS", [...script, "plain"], [...script, "plain", "3d6", "1"]],
    ["rpg-dice-roller", [...script, "library"], [...script, "library", "3d6", "1"]],
  ];
  return peers.filter(([name, , prepare]) => {
    if (only && !only.includes(name)) return false;
    try {
      quietly(prepare);
      return true;
    } catch {
      console.log(`Skipped ${name}: it is not installed.`);
      return false;
    }
  });
}

/** From a run of at least `seconds`. */
export function peerRate(command, system, seconds = 1) {
  for (let trials = 5000; ; ) {
    const [rate, success] = quietly([...command, system, trials])
      .split(" ")
      .map(Number);
    if (trials / rate > seconds) return { rate, trials, success };
    trials = Math.ceil(Math.min(trials * 100, 1.5 * rate * seconds));
  }
}

export function checkOdds(name, { success, trials }, truth) {
  const error = Math.hypot(
    Math.sqrt((truth.value * (1 - truth.value)) / trials),
    (truth.high - truth.low) / 4,
  );
  if (Math.abs(success - truth.value) <= 5 * error + 1e-6) return;
  throw new Error(
    `${name} gives ${success} from ${trials} trials, and the answer is ${truth.value}`,
  );
}

const headlineOf = (measures) => Object.values(measures)[0];

/** C's rate on the benchmark's ritual, if there is a compiler. */
export function ritualsInC(scratch) {
  const c = peersHere(scratch, ["C"])[0];
  return c && peerRate(c[1], "rokugan").rate;
}

export async function comparePeers(scratch) {
  const peers = peersHere(scratch);
  const rows = [
    ["million trials per CPU second", "ritual-odds", ...peers.map(([name]) => name), "× C"],
  ];
  for (const [index, [label, workload, question]] of WORKLOADS.entries()) {
    // Exact, or else a simulation with another seed.
    const truth = headlineOf(
      (await run({ ...question, seed: 2 }, { exactWithin: 2e6 })).cells[0].measures,
    );
    const own = await rateOf(question, 3);
    checkOdds("ritual-odds", { ...own, success: headlineOf(own.measures).value }, truth);
    const rates = peers.map(([name, command]) => {
      if (name !== "C" && index >= FOR_EVERY_PEER) return undefined;
      const measured = peerRate(command, workload);
      checkOdds(name, measured, truth);
      return measured.rate;
    });
    const ratio = peers[0][0] === "C" ? (own.rate / rates[0]).toFixed(1) : "n/a";
    rows.push([
      label,
      ...[own.rate, ...rates].map((rate) => (rate ? digits(rate / 1e6) : "")),
      ratio,
    ]);
  }
  printTable("Against other ways to roll", rows);
}
