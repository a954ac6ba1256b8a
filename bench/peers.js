import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { run } from "ritual-odds";
import { digits, printTable, RITUAL, rateOf } from "./measure.js";

const WORKLOADS = [
  ["16k4 against TN 45", "roll-keep", { roll: 16, keep: 4, tn: 45 }],
  ["10 dice at difficulty 7", "pool", { dice: 10, difficulty: 7 }],
  ["3d6 against 12", "3d6", { skill: 12 }],
  ["a whole ritual", "rokugan", RITUAL],
];

const quietly = ([program, ...args]) =>
  execFileSync(program, args, { stdio: "pipe", encoding: "utf8" });

/** The peers that this machine has, each with its command. */
function peersHere(scratch) {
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
    try {
      quietly(prepare);
      return true;
    } catch {
      console.log(`Skipped ${name}: it is not installed.`);
      return false;
    }
  });
}

function peerRate(command, system) {
  for (let trials = 5000; ; ) {
    const [rate, success] = quietly([...command, system, trials])
      .split(" ")
      .map(Number);
    if (trials / rate > 1) return { rate, trials, success };
    trials = Math.ceil(Math.min(trials * 100, rate * 1.5));
  }
}

function checkOdds(name, { success, trials }, truth) {
  if (Math.abs(success - truth) <= 5 * Math.sqrt((truth * (1 - truth)) / trials) + 1e-6) return;
  throw new Error(
    `${name} gives ${success} from ${trials} trials, and the exact answer is ${truth}`,
  );
}

export async function comparePeers(scratch) {
  const peers = peersHere(scratch);
  const rows = [
    ["million trials per CPU second", "ritual-odds", ...peers.map(([name]) => name), "× C"],
  ];
  for (const [label, system, set] of WORKLOADS) {
    const truth = (await run({ system, set, engine: "exact" })).cells[0].measures.success.value;
    const own = await rateOf({ system, set }, 4);
    checkOdds("ritual-odds", { ...own, success: own.measures.success.value }, truth);
    const rates = peers.map(([name, command]) => {
      const measured = peerRate(command, system);
      checkOdds(name, measured, truth);
      return measured.rate;
    });
    const ratio = peers[0][0] === "C" ? (own.rate / rates[0]).toFixed(1) : "n/a";
    rows.push([label, ...[own.rate, ...rates].map((rate) => digits(rate / 1e6)), ratio]);
  }
  printTable("Against other ways to roll", rows);
}
