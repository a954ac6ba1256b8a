import { vi } from "vitest";
import { runProgram } from "../../src/cli/program.js";
import { sandbox, withoutEstimates, words } from "./command.js";

/** Collects what is written to a stream. The function that it returns stops that, and gives the text. */
function capture(stream) {
  const pieces = [];
  const spy = vi.spyOn(stream, "write").mockImplementation((piece) => pieces.push(piece) > 0);
  return () => {
    spy.mockRestore();
    return pieces.join("");
  };
}

/**
 * A sandbox whose `cli` and `json` run the command in this process, which saves starting one each time.
 * The runs share the working folder and the streams, so each waits for the one before it.
 */
export function inProcessSandbox() {
  const box = sandbox();
  const runHere = async (line) => {
    const home = process.cwd();
    const [out, err] = [process.stdout, process.stderr].map(capture);
    process.chdir(box.folder);
    await runProgram(words(line));
    process.chdir(home);
    const code = process.exitCode ?? 0;
    process.exitCode = undefined;
    return { out: out(), err: withoutEstimates(err()), code };
  };
  let last = Promise.resolve();
  const cli = (line) => {
    // A plug-in imports the built package, so it needs the built command.
    if (words(line).includes("--plugin")) return box.cli(line);
    last = last.then(() => runHere(line));
    return last;
  };
  const json = async (line) => {
    const { out, err, code } = await cli(`${line} --format json`);
    if (code !== 0) throw new Error(err);
    return JSON.parse(out);
  };
  return { ...box, cli, json };
}
