import { execFileSync } from "node:child_process";
import { run } from "ritual-odds";
import { median } from "simple-statistics";

export const RITUAL = {
  ring: 5,
  insight: 3,
  participants: 5,
  "helper-ring": 4,
  mastery: 6,
  distraction: "2%",
};

export const RITUAL_FLAGS = Object.entries(RITUAL).flatMap(([name, value]) => [
  `--${name}`,
  `${value}`,
]);

/** One run through the public library. Its CPU seconds are the whole process's, start-up and all. */
export async function timed(question, workers = 1) {
  const [before, started] = [process.cpuUsage(), performance.now()];
  const result = await run(question, { workers, plugins: ["bench/plugins.js"] });
  const { user, system } = process.cpuUsage(before);
  return { result, cpu: (user + system) / 1e6, wall: (performance.now() - started) / 1000 };
}

/** Trials per CPU second, from a run of about `seconds`, sized by a shorter one. */
export async function rateOf(question, seconds = 2) {
  let trials = 4096;
  for (;;) {
    const { result, cpu } = await timed({ ...question, trials, engine: "simulate" });
    if (cpu > seconds * 0.7)
      return { rate: trials / cpu, trials, measures: result.cells[0].measures };
    trials = Math.ceil(trials * Math.min(50, (1.2 * seconds) / cpu));
  }
}

// Loading extra certificates would treble the start-up of `node -e 0`, and flatter the comparison.
const { NODE_EXTRA_CA_CERTS, ...env } = process.env;

/** A whole process: its seconds from start to exit, and its peak memory in MB. */
export function spawned(args, repeats = 1) {
  const runs = Array.from({ length: repeats }, () => {
    const started = performance.now();
    const printed = execFileSync(process.execPath, args, {
      stdio: ["ignore", "pipe", "ignore"],
      encoding: "utf8",
      env,
    });
    return { seconds: (performance.now() - started) / 1000, memory: Number(printed) / 1024 };
  });
  return { seconds: median(runs.map(({ seconds }) => seconds)), memory: runs[0].memory };
}

export function digits(value, count = 3) {
  return Number(value.toPrecision(count)).toLocaleString("en", { maximumFractionDigits: 4 });
}

export function printTable(heading, [head, ...rows]) {
  const rule = head.map((_, index) => (index === 0 ? ":--" : "--:"));
  console.log(`\n### ${heading}\n`);
  for (const row of [head, rule, ...rows]) console.log(`| ${row.join(" | ")} |`);
}
