import { readFileSync } from "node:fs";
import { best, bestAsText, solve, toTable, tune, tuningAsText } from "ritual-odds";
import { describe, expect, test } from "vitest";
import { onWindows, sandbox } from "../../support/command.js";
import { oneWorker } from "../../support/workers.js";

/** A search's answers when it is stopped at its first report of progress, its second, and so on until it finishes. */
async function stoppedAtEach(search) {
  const answers = [];
  for (let left = 1; ; left = Math.ceil(answers.length ** 1.5) + 1) {
    const stop = new AbortController();
    const onProgress = () => --left === 0 && stop.abort();
    const answer = await search({ ...oneWorker, stop: stop.signal, onProgress });
    if (!stop.signal.aborted) return { answers, finished: answer };
    answers.push(answer);
  }
}

test.each(["exact", "simulate"])(
  "solve, stopped anywhere, claims only what it knows: %s",
  async (engine) => {
    const question = { system: "pool", engine, trials: 20_000, sweep: { difficulty: "6, 8, 10" } };
    const goal = { for: "dice=1..20", targets: ["success>=93%"] };
    const { answers, finished } = await stoppedAtEach((options) => solve(question, goal, options));
    expect(answers[0].cells.map(({ search }) => search.untried)).toEqual([20, 20, 20]);
    expect(answers.some(({ cells }) => cells[2].search.untried % 20 > 0)).toBe(true);
    for (const answer of answers) {
      for (const [index, { search, solved, params, measures }] of answer.cells.entries()) {
        const whole = finished.cells[index];
        expect(measures.success.value).toBeGreaterThan(0);
        if (solved) expect(measures.success.value).toBeGreaterThanOrEqual(0.93);
        if (search.proven) expect(solved).toBe(whole.solved);
        if (search.proven && solved) expect(params).toEqual(whole.params);
        expect(search.ruledOut).toBe(0);
      }
      expect(await toTable(answer, "text")).not.toMatch(/undefined|NaN/);
    }
  },
);

test.each(["exact", "simulate"])(
  "tune, stopped anywhere, keeps what it has found: %s",
  async (engine) => {
    const question = { system: "pool", engine, trials: 20_000, sweep: { needed: "1..2" } };
    const wishes = {
      targets: ["success in 55%..85%"],
      vary: ["dice=1..9", "difficulty=4..9"],
      top: 20,
    };
    const { answers, finished } = await stoppedAtEach((options) => tune(question, wishes, options));
    const hits = ({ proposals }) =>
      proposals.filter(({ meets, open }) => meets && !open).map(({ name }) => name);
    expect(finished.tuning.unfinished).toBeUndefined();
    expect(answers[0].proposals).toEqual([]);
    const partWay = answers.filter(({ tuning }) => tuning.tried < finished.tuning.tried);
    expect(hits(partWay.at(-1)).length).toBeGreaterThan(0);
    for (const answer of answers) {
      expect(hits(answer)).toEqual(hits(finished).slice(0, hits(answer).length));
      expect(answer.tuning).toMatchObject({ unfinished: true, exhaustive: false, conflicts: [] });
      expect(tuningAsText(answer)).not.toMatch(/None|Tried all|no smaller|undefined|NaN/);
    }
  },
);

test.each(["", "sweep: { modifier: 1..2 }"])(
  "best, stopped anywhere, does not say who should lead: %s",
  async (more) => {
    const party = readFileSync("examples/parties/demon.yaml", "utf8");
    const question = `${party}\nengine: simulate\ntrials: 5000\n${more}`;
    const { answers, finished } = await stoppedAtEach((options) =>
      best(question, { top: 2 }, options),
    );
    const unfinished = answers.filter((answer) => answer.best.unfinished);
    expect(unfinished[0]).toBe(answers[0]);
    for (const answer of unfinished) {
      expect(answer.cells[0].measures.success.value).toBeGreaterThan(
        0.5 * finished.cells[0].measures.success.value,
      );
      expect(bestAsText(answer)).toMatch(/^Th.* best circle.* seen/);
      expect(bestAsText(answer)).not.toMatch(/should lead|Leave out|Circles tried|undefined|NaN/);
    }
  },
);

test("a signal still cancels a search that could have been stopped", async () => {
  const options = {
    signal: AbortSignal.abort(new Error("cancelled")),
    stop: new AbortController().signal,
  };
  await expect(
    tune({ system: "pool" }, { targets: ["success>=99%"], vary: ["dice"] }, options),
  ).rejects.toThrow("cancelled");
});

describe.skipIf(onWindows)("Ctrl-C", () => {
  const { cli, write, path } = sandbox();
  // It sends the command the signal of Ctrl-C, once, when the search has passed the first levels.
  write(
    "coin.js",
    `import { defineSystem, whole } from "ritual-odds";
    let sent = false;
    export default defineSystem({
      name: "coin",
      title: "Coin",
      parameters: { level: whole({ label: "Level", default: 1, min: 1, max: 900 }) },
      outcomes: { heads: { label: "Heads", tone: "good" }, tails: { label: "Tails" } },
      turn(p, trial) {
        if (p.level === 40 && !sent) sent = process.kill(process.pid, "SIGINT");
        return trial.chance(p.level === 3 ? 0.6 : 0.5) ? "heads" : "tails";
      },
    });`,
  );

  test.each([
    [
      'tune coin --vary level --target "heads>=55%"',
      "Change Level from 1 to 3: that meets the target.",
    ],
    ['solve coin --for level --target "heads>=70%"', "not found*; closest seen 3"],
  ])("prints the best so far, and leaves the file alone: %s", async (line, words) => {
    write("earlier.json", "earlier");
    const { out, code } = await cli(`--plugin coin.js ${line} --workers 1 --out earlier.json`);
    expect(out).toMatch(/^UNFINISHED: .* earlier.json was not written/);
    expect(out).toContain(words);
    expect(code).toBe(130);
    expect(readFileSync(path("earlier.json"), "utf8")).toBe("earlier");
  });
});
