import { spawn } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { CLI, sandbox } from "../support/command.js";

const { cli, finish, json, node, write } = sandbox();

function plugin(name, turn) {
  write(
    name,
    `import { defineSystem, whole } from "ritual-odds";
    import { isMainThread } from "node:worker_threads";
    export default defineSystem({
      name: "coin",
      title: "Coin",
      parameters: { level: whole({ label: "Level", default: 1, min: 1, max: 9 }) },
      outcomes: { heads: { label: "Heads", tone: "good" }, tails: { label: "Tails" } },
      turn(p, trial) { ${turn} },
    });`,
  );
  return `--plugin ${name}`;
}

const ON_A_WORKER =
  'if (isMainThread) throw new Error("no worker"); return trial.sum(1, 10) <= p.level ? "heads" : "tails";';

test.each(["coin.ts", "coin.js", "coin.mjs"])("%s gets flags and workers", async (name) => {
  const flag = plugin(name, ON_A_WORKER);
  const { cells } = await json(`${flag} coin --level 1..3 --engine exact`);
  expect(cells.map(({ measures }) => measures.heads.value)).toEqual(
    [0.1, 0.2, 0.3].map((chance) => expect.closeTo(chance, 12)),
  );
});

test("a plug-in gets help, and the same numbers on any number of workers", async () => {
  const flag = plugin("coin.ts", ON_A_WORKER);
  expect((await json(`coin --level 1..3 ${flag} --trials 140k --workers 1`)).cells).toEqual(
    (await json(`${flag} coin --level 1..3 --trials 140k --workers 2`)).cells,
  );
  expect((await cli(`${flag} coin --help`)).out).toMatch(/--level +1 +Level \[1 to 9\]/);
});

test.each([
  ["throws", 'throw new Error("no dice");', /the rules of coin failed: no dice/],
  ["never ends a trial", "trial.sum(1, 2);", /turn\(\) must return an outcome/],
  [
    "kills its worker",
    'if (trial.chance(0.001)) process.exit(7); return "heads";',
    /a worker stopped .* code 7.* no result/,
  ],
  [
    "runs its worker out of memory",
    "for (const all = []; ; ) all.push(Array(1e6).fill(1));",
    /a worker stopped .*memory/,
  ],
])("a plug-in that %s fails the run, with a message", async (_name, turn, message) => {
  expect(await cli(`${plugin("bad.ts", turn)} coin --workers 1`)).toEqual({
    code: 1,
    out: "",
    err: expect.stringMatching(message),
  });
});

test("a plug-in that loops for ever fails the run, with a message", async () => {
  // The watchdog counts a timer's ticks, which are made to come twenty times as fast.
  write(
    "haste.cjs",
    "const every = setInterval; globalThis.setInterval = (tick, ms) => every(tick, ms / 20);",
  );
  const line = `${plugin("bad.ts", "for (;;);")} coin --workers 1`;
  expect(await node("--require", "./haste.cjs", CLI, ...line.split(" "))).toEqual({
    code: 1,
    out: "",
    err: expect.stringMatching(/has not returned in 10 seconds/),
  });
});

test.each([
  ["export const nothing = 1;", /must end with "export default/],
  ["export default {", /could not be loaded/],
  ['export { pool as default } from "ritual-odds";', /there is already a pool/],
])("the file %j is refused", async (source, message) => {
  write("odd.ts", source);
  expect(await cli("--plugin odd.ts pool")).toMatchObject({
    code: 2,
    err: expect.stringMatching(message),
  });
});

test("a program's system goes to the workers only if a plug-in exports that very one", async () => {
  const file = resolve("test/fixtures/coin.js");
  const script = `
    import { run } from "ritual-odds";
    import coin from ${JSON.stringify(pathToFileURL(file).href)};
    for (const system of [coin, { ...coin }]) {
      const { cells } = await run({ system, trials: 10 }, { plugins: [${JSON.stringify(file)}] });
      console.log(cells[0].measures.heads.value);
    }`;
  const { out } = await finish(spawn(process.execPath, ["--input-type=module", "-e", script]));
  expect(out).toBe("1\n0\n");
});
