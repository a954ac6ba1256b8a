import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  chownSync,
  cpSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { htmlPage } from "../../src/render/formats/html/page.js";
import { CLI, onWindows, sandbox, withoutEstimates } from "../support/command.js";

const { cli, start, finish, node, write, path, folder } = sandbox();

/** The command, installed with an atlas of one small study and two short books. */
function withSmallAtlas() {
  mkdirSync(path("small/reports/books"), { recursive: true });
  for (const name of ["dist", "package.json"])
    cpSync(name, path(`small/${name}`), { recursive: true });
  symlinkSync(resolve("node_modules"), path("small/node_modules"), "junction");
  write("small/reports/pools.yaml", "system: pool\nsweep: { dice: 1..2 }");
  for (const name of ["gm-sheet", "appendix"])
    write(`small/reports/books/${name}.yaml`, "parts:\n  - table: { system: pool }");
  return path("small/dist/cli.cjs");
}
const SMALL_CLI = withSmallAtlas();

const EARLIER = htmlPage({ title: "Earlier", style: "", body: null });

function earlierOutput(name) {
  mkdirSync(path(name));
  write(`${name}/index.html`, EARLIER);
  return () =>
    expect(
      readdirSync(path(name)).map((file) => readFileSync(path(`${name}/${file}`), "utf8")),
    ).toEqual([EARLIER]);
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
  const child = start("pool --dice 1..50 --needed 1..20 --trials 10 --format json");
  const complaints = text(child.stderr);
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect([(await once(child, "close"))[0], withoutEstimates(await complaints)]).toEqual([0, ""]);
});

const read = (name) => readFileSync(path(name), "utf8");

test("a CSV file has a byte-order mark only if it is not plain ASCII", async () => {
  write("word.yaml", "system: pool\ncases: { shūgenja: {} }\nengine: exact");
  await Promise.all(
    [
      "run word.yaml --out a.csv",
      "table word.yaml --out b.csv",
      "pool --engine exact --out c.csv",
    ].map(cli),
  );
  expect(["a.csv", "b.csv", "c.csv"].map((name) => read(name).slice(0, 5))).toEqual([
    "\uFEFFcase",
    "\uFEFFCase",
    "dice,",
  ]);
  expect((await cli("run word.yaml --format csv")).out).toMatch(/^case,/);
});

test("a file that a viewer holds is named, and the rest of the atlas is written", async () => {
  write(
    "held.cjs",
    `const fs = require("node:fs");
    const { renameSync } = fs;
    fs.renameSync = (from, to) => {
      if (to.endsWith(".pdf")) throw Object.assign(new Error("EPERM"), { code: "EPERM" });
      renameSync(from, to);
    };
    require("node:module").syncBuiltinESMExports();`,
  );
  const { code, err } = await node(
    "--require",
    "./held.cjs",
    SMALL_CLI,
    ..."atlas --out held --trials 100".split(" "),
  );
  expect([code, err]).toEqual([
    1,
    expect.stringMatching(
      /gm-sheet.pdf could not be replaced: .*open in another program. Every other file was written\n$/,
    ),
  ]);
  expect(readdirSync(path("held")).filter((name) => !/\.(html|png)$/.test(name))).toEqual([
    "manifest.webmanifest",
    "service-worker.js",
  ]);
  expect(read("held/index.html")).toContain("An atlas of ritual odds");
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
    ["pool --dice 1..50 --needed 1..3 --trials 10", "/index.html"],
  ])("a write that fails part-way leaves earlier output whole: %s", async (line, file) => {
    const name = `full-${file.length}`;
    const untouched = earlierOutput(name);
    // A limit on the size of files fails a write just as a full disk does.
    const script = `ulimit -f 200; exec "$0" "$1" ${line} --out ${name}${file}`;
    const { code, err } = await finish(
      spawn("sh", ["-c", script, process.execPath, SMALL_CLI], { cwd: folder }),
    );
    expect([code, err]).toEqual([1, expect.stringContaining("could not be written")]);
    untouched();
  });

  const shell = (script) =>
    finish(
      spawn("sh", ["-c", `ro() { "$0" "${CLI}" "$@"; }; ${script}`, process.execPath], {
        cwd: folder,
      }),
    );

  test.each([
    ["/dev/stdout", ">>"],
    ["/dev/stderr", "2>>"],
    ["/dev/fd/1", ">>"],
    ["/dev/fd/3", "3>>"],
    ["to-stdout", ">>"],
    ["to-fds/3", "3>>"],
    ...(process.platform === "linux"
      ? [
          ["/proc/self/fd/3", "3>>"],
          ["/proc/$$/fd/3", "3>>"],
        ]
      : []),
  ])("--out %s adds to the log that the shell opened with %s", async (out, redirect) => {
    await shell(
      `ln -sfn /dev/stdout to-stdout; ln -sfn /dev/fd to-fds; echo kept > log; exec ${redirect} log;
      ro pool --engine exact --format csv --out ${out}; echo after >> log`,
    );
    expect(read("log")).toMatch(/^kept\ndice,.*\n6,.*\nafter\n$/);
  });

  test("a file that the shell opened for reading is left alone", async () => {
    const { code } = await shell(
      "echo kept > input; ro pool --engine exact --out /dev/stdin < input",
    );
    expect([code, read("input")]).toEqual([1, "kept\n"]);
  });

  test("a link to no file yet makes that file, and a circle of links is refused", async () => {
    symlinkSync("future.csv", path("dangling.csv"));
    symlinkSync("circle.csv", path("circle.csv"));
    await cli("pool --out dangling.csv");
    expect(lstatSync(path("dangling.csv")).isSymbolicLink()).toBe(true);
    expect(read("future.csv")).toMatch(/^dice,/);
    expect(await cli("pool --out circle.csv")).toMatchObject({
      code: 2,
      err: expect.stringContaining("circle"),
    });
  });

  test("a replaced file keeps its mode, its owner and its other names", async () => {
    for (const name of ["shared.csv", "twin.csv"]) write(name, "earlier");
    chmodSync(path("shared.csv"), 0o666);
    if (process.getuid() === 0) chownSync(path("shared.csv"), 1234, 1234);
    linkSync(path("twin.csv"), path("other-name.csv"));
    const { mode, uid, gid } = statSync(path("shared.csv"));
    await shell("umask 077; ro pool --out shared.csv; ro pool --out twin.csv");
    expect(statSync(path("shared.csv"))).toMatchObject({ mode, uid, gid });
    for (const name of ["shared.csv", "other-name.csv"]) expect(read(name)).toMatch(/^dice,/);
  });

  test("closing the terminal in mid-write leaves nothing behind", async () => {
    const untouched = earlierOutput("hung-up");
    write(
      "hang-up.cjs",
      `const fs = require("node:fs");
      const { createWriteStream } = fs;
      fs.createWriteStream = (...args) =>
        createWriteStream(...args).on("open", () => process.kill(process.pid, "SIGHUP"));`,
    );
    const line =
      "pool --dice 1..50 --needed 1..30 --trials 10 --format json --out hung-up/index.html";
    expect((await node("--require", "./hang-up.cjs", CLI, ...line.split(" "))).code).toBe(129);
    untouched();
  });

  test("a name that was not given is not followed, and replaces only a file of ours", async () => {
    write("b.yaml", "parts:\n  - figure: { system: 3d6 }");
    write("precious.txt", "kept");
    for (const [out, figure] of [
      ["b.md", "b-figure-1.svg"],
      ["b.tex", "b-figure-1.pdf"],
    ]) {
      const book = () => cli(`book b.yaml --out ${out}`);
      symlinkSync("precious.txt", path(figure));
      expect(await book()).toMatchObject({ code: 2, err: expect.stringContaining("is a link") });
      rmSync(path(figure));
      write(figure, "<svg>mine</svg>");
      expect(await book()).toMatchObject({
        code: 2,
        err: expect.stringContaining("did not write"),
      });
      expect([read("precious.txt"), read(figure)]).toEqual(["kept", "<svg>mine</svg>"]);
      rmSync(path(figure));
      expect([(await book()).code, (await book()).code]).toEqual([0, 0]);
    }
  });

  test("the atlas replaces an earlier atlas, and nothing else", async () => {
    const atlas = () => node(SMALL_CLI, ..."atlas --out site --trials 100".split(" "));
    mkdirSync(path("site"));
    write("site/index.html", "my home page");
    expect([(await atlas()).code, read("site/index.html")]).toEqual([2, "my home page"]);
    rmSync(path("site/index.html"));
    symlinkSync("../elsewhere.pdf", path("site/gm-sheet.pdf"));
    expect([(await atlas()).code, readdirSync(path("site"))]).toEqual([2, ["gm-sheet.pdf"]]);
    rmSync(path("site/gm-sheet.pdf"));
    expect((await atlas()).code).toBe(0);
    write("small/reports/pools.yaml", "system: pool\nsweep: { dice: 1..3 }");
    expect((await atlas()).code).toBe(0);
  });

  test("a link is written through, and stays a link", async () => {
    write("real.csv", "earlier");
    symlinkSync("real.csv", path("link.csv"));
    await cli("pool --out link.csv");
    expect(lstatSync(path("link.csv")).isSymbolicLink()).toBe(true);
    expect(readFileSync(path("real.csv"), "utf8")).toMatch(/^dice,/);
  });
});
