import { join } from "node:path";
import { digits, printTable, RITUAL, RITUAL_FLAGS, spawned, timed } from "./measure.js";

const PEAK =
  'data:text/javascript,import{isMainThread as m}from"node:worker_threads";m&&process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

async function speedUp(question) {
  const [one, two] = [await timed(question, 1), await timed(question, 2)];
  return `${(one.wall / two.wall).toFixed(2)} ×`;
}

export async function measureScaling(scratch) {
  const command = (line, file = "out.csv") =>
    spawned(["--import", PEAK, "dist/cli.cjs", ...line.split(" "), "--out", join(scratch, file)]);
  const ritual = `rokugan ${RITUAL_FLAGS.join(" ")}`;
  const bare = spawned(["-e", "0"], 21).seconds;
  const question = spawned(["dist/cli.cjs", "rokugan", ...RITUAL_FLAGS], 21).seconds;
  const [few, many] = ["0..3", "0..39"].map((values) =>
    command(`${ritual} --bonus 0..9 --tn ${values}`),
  );
  const [short, long] = ["50M", "500M"].map((trials) => command(`${ritual} --trials ${trials}`));
  const sweep = "demon --faith 1..10 --modifier -4..5 --khauiki 1..1000 --trials 1k";
  const [json, csv] = ["out.json", "out.csv"].map((file) => command(sweep, file));
  const atlas = command("atlas", "atlas");
  const large = { system: "rokugan", set: RITUAL, trials: 5e8 };
  const small = (tn) => ({ ...large, sweep: { bonus: "-50..49", tn }, trials: 1e5 });
  printTable("Scaling", [
    ["what", "measured"],
    ["two workers against one, on one cell of 500M rituals", await speedUp(large)],
    ["two workers against one, on 10,000 cells of 100k rituals", await speedUp(small("1..100"))],
    ["two workers against one, on 2,000 cells of 100k rituals", await speedUp(small("1..20"))],
    [
      "one ritual question at 1M trials, against `node -e 0`",
      `${(question / bare).toFixed(1)} × (${digits(question * 1000)} ms, ${digits(bare * 1000, 2)} ms)`,
    ],
    ["time for 400 cells against 40", `${(many.seconds / few.seconds).toFixed(1)} ×`],
    ["time for 500M trials against 50M", `${(long.seconds / short.seconds).toFixed(1)} ×`],
    [
      "peak memory at 50M and at 500M trials",
      `${digits(short.memory)} MB, ${digits(long.memory)} MB`,
    ],
    [
      "peak memory for 100,000 cells, as JSON and as CSV",
      `${digits(json.memory)} MB, ${digits(csv.memory)} MB`,
    ],
    ["the atlas", `${digits(atlas.seconds, 2)} s, ${digits(atlas.memory)} MB`],
  ]);
}
