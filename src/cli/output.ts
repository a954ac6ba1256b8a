import { once } from "node:events";
import {
  accessSync,
  constants,
  createWriteStream,
  existsSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setImmediate } from "node:timers/promises";
import { getSystemErrorMap } from "node:util";
import { InputError, messageOf, RunError } from "../errors.js";

export type Content = string | Uint8Array | Generator<string>;

/** Files that are still being written, under names of their own. */
const unfinished = new Set<string>();
process.on("exit", () => {
  for (const path of unfinished) rmSync(path, { force: true });
});

export function causeOf(error: unknown): string {
  return (
    getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error)
  );
}

export function checkWritable(path: string, what: string): void {
  try {
    accessSync(path, constants.W_OK);
  } catch (error) {
    throw new InputError(`${what} cannot be written: ${causeOf(error)}`);
  }
}

/** Refuses, before anything is run, a path that could not be written or that is one of the `sources`. */
export function checkOut(out: string | undefined, sources: string[] = []): void {
  if (out === undefined || out === "-") return;
  const existing = existsSync(out) ? statSync(out, { bigint: true }) : undefined;
  if (out === "" || /[/\\]$/.test(out) || existing?.isDirectory())
    throw new InputError(`--out needs a file's name, and "${out}" is not one`);
  if (existing && !existing.isFile()) {
    checkWritable(out, out);
    return;
  }
  if (!existsSync(dirname(out)) || !statSync(dirname(out)).isDirectory()) {
    throw new InputError(`${out} cannot be written: there is no folder ${dirname(out)}`);
  }
  for (const source of sources.map((path) => statSync(path, { bigint: true }))) {
    if (existing?.ino === source.ino && existing.dev === source.dev) {
      throw new InputError(`${out} is the file being read. Give --out another name`);
    }
  }
  for (const path of existing ? [out, dirname(realpathSync(out))] : [dirname(out)])
    checkWritable(path, out);
}

function piecesOf(content: Content): Iterable<string | Uint8Array> {
  return typeof content === "string" || content instanceof Uint8Array ? [content] : content;
}

/** Writes every file or none: each goes to a name of its own first, and all are renamed at the end. */
export async function writeWhole(files: Map<string, Content>): Promise<void> {
  const moves: [from: string, to: string][] = [];
  for (const [path, content] of files) {
    const existing = statSync(path, { throwIfNoEntry: false });
    const final = existing?.isFile() ? realpathSync(path) : path;
    // A device or a pipe, such as /dev/null, is written to and never replaced.
    const direct = existing && !existing.isFile();
    const target = direct
      ? path
      : join(dirname(final), `.${basename(final).slice(0, 64)}.${process.pid}.part`);
    if (!direct) {
      unfinished.add(target);
      moves.push([target, final]);
    }
    await pipeline(piecesOf(content), createWriteStream(target, { mode: existing?.mode })).catch(
      (error) => {
        throw new RunError(`${path} could not be written: ${causeOf(error)}. Nothing was replaced`);
      },
    );
  }
  for (const [from, to] of moves) renameSync(from, to);
}

/** Sends a command's output to its file, or to standard output. */
export async function deliver(out: string | undefined, content: Content): Promise<void> {
  // A Ctrl-C that came while the output was being made is heard here.
  await setImmediate();
  if (out !== undefined && out !== "-") return writeWhole(new Map([[out, content]]));
  for (const piece of piecesOf(content)) {
    if (!process.stdout.write(piece)) await once(process.stdout, "drain");
  }
}

export function tell(notes: string[]): void {
  for (const note of notes) process.stderr.write(`Note: ${note}\n`);
}
