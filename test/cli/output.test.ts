import { spawn } from "node:child_process";
import { once } from "node:events";
import { lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { CLI, onWindows, sandbox } from "../support/command.js";

const { cli, start, finish, write, path, folder } = sandbox();

function earlierOutput(name) {
  mkdirSync(path(name));
  write(`${name}/index.html`, "earlier");
  return () =>
    expect(
      readdirSync(path(name)).map((file) => readFileSync(path(`${name}/${file}`), "utf8")),
    ).toEqual(["earlier"]);
}

test("the scenario file is never written over", async () => {
  write("study.json", '{"system": "pool"}');
  expect(await cli("run study.json --out ./study.json")).toMatchObject({
    code: 2,
    err: expect.stringContaining("the file being read"),
  });
  expect(readFileSync(path("study.json"), "utf8")).toBe('{"system": "pool"}');
});

test("a reader that stops early ends the command quietly", async () => {
  const child = start(
    "pool --dice 1..50 --difficulty 2..10 --needed 1..30 --trials 10 --format json",
  );
  const complaints = text(child.stderr);
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect([(await once(child, "close"))[0], await complaints]).toEqual([0, ""]);
});

describe.skipIf(onWindows)("with POSIX signals, links and limits", () => {
  /** Presses Ctrl-C once standard error has shown that the run is under way. */
  async function interrupted(line) {
    const child = start(line);
    const [said] = await once(child.stderr, "data");
    child.kill("SIGINT");
    return { said: String(said), code: (await once(child, "close"))[0] };
  }

  test("a long run says how long, and Ctrl-C stops it with nothing written", async () => {
    const untouched = earlierOutput("long");
    expect(await interrupted("rokugan --trials 1e12 --out long/index.html")).toEqual({
      said: expect.stringMatching(/^Rolling will take about \d+ \w+\.\n$/),
      code: 130,
    });
    untouched();
  });

  test("Ctrl-C during the atlas leaves the earlier one whole", async () => {
    const untouched = earlierOutput("stopped");
    expect((await interrupted("atlas --out stopped")).code).toBe(130);
    untouched();
  });

  test.each([
    ["atlas --trials 100", ""],
    ["pool --dice 1..50 --needed 1..30 --trials 10", "/index.html"],
  ])("a write that fails part-way leaves earlier output whole: %s", async (line, file) => {
    const name = `full-${file.length}`;
    const untouched = earlierOutput(name);
    // A limit on the size of files fails a write just as a full disk does.
    const script = `ulimit -f 1000; exec "$0" "$1" ${line} --out ${name}${file}`;
    const { code, err } = await finish(
      spawn("sh", ["-c", script, process.execPath, CLI], { cwd: folder }),
    );
    expect([code, err]).toEqual([1, expect.stringContaining("could not be written")]);
    untouched();
  });

  test("a link is written through, and stays a link", async () => {
    write("real.csv", "earlier");
    symlinkSync("real.csv", path("link.csv"));
    await cli("pool --out link.csv");
    expect(lstatSync(path("link.csv")).isSymbolicLink()).toBe(true);
    expect(readFileSync(path("real.csv"), "utf8")).toMatch(/^dice,/);
  });
});
