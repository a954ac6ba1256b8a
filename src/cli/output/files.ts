// Writes files so that a failure or Ctrl-C never leaves one half written, and so that links, devices
// and paths such as /dev/stdout work as they do in a shell.
import {
  chmodSync,
  chownSync,
  createWriteStream,
  existsSync,
  lstatSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { getSystemErrorMap } from "node:util";
import { InputError, messageOf, RunError } from "../../errors.js";
import type { Content } from "../../render/formats/format.js";

/** Where a path leads, once its links have been followed. */
interface Destination {
  path: string;
  /** Whether it is written to and never replaced: a device, a pipe, or something that is already open. */
  stream: boolean;
  /** If this process has it open, as with /dev/stdout or /dev/fd/3: its file descriptor. */
  descriptor?: number;
}

/** The folders that list a process's open files. An entry may look like a link to an ordinary file. */
const OPEN_FILES = /^\/(?:dev|proc\/(\d+)(?:\/task\/\d+)?)\/fd$/;
const MOST_LINKS = 40;

/** Files that are still being written, under names of their own. */
const unfinished = new Set<string>();
process.on("exit", () => {
  for (const path of unfinished) rmSync(path, { force: true });
});

/** A system error in words, such as "no such file or directory". */
export function causeOf(error: unknown): string {
  return (
    getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error)
  );
}

export function piecesOf(content: Content): Iterable<string | Uint8Array> {
  return typeof content === "string" || content instanceof Uint8Array ? [content] : content;
}

function entryAt(path: string, given: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    throw new InputError(`${given} cannot be written: ${causeOf(error)}`);
  }
}

/** Follows links one at a time. `realpath` will not do: the last link may lead to no file yet, and any may stand for an open file. */
export function destinationOf(given: string): Destination {
  let path = given;
  for (let links = 0; links < MOST_LINKS; links++) {
    if (!existsSync(`${dirname(path)}${sep}.`)) return { path, stream: false };
    const folder = realpathSync.native(dirname(path));
    const open = OPEN_FILES.exec(folder);
    if (open) {
      const own = Number(open[1] ?? process.pid) === process.pid;
      return { path, stream: true, descriptor: own ? Number(basename(path)) : undefined };
    }
    const found = entryAt(path, given);
    if (!found?.isSymbolicLink()) {
      const stream = found !== undefined && !found.isFile() && !found.isDirectory();
      return { path: stream ? path : join(folder, basename(path)), stream };
    }
    const target = readlinkSync(path);
    path = isAbsolute(target) ? target : folder + sep + target;
  }
  throw new InputError(`${given} cannot be written: its links lead round in a circle`);
}

/** Gives a new file the owner and mode of the one that it is to replace, if that is allowed. */
function inherit(path: string, { uid, gid, mode }: Stats): boolean {
  try {
    const made = statSync(path);
    if (made.uid !== uid || made.gid !== gid) chownSync(path, uid, gid);
    if (made.mode !== mode) chmodSync(path, mode);
    return true;
  } catch {
    return false;
  }
}

/** Renames a finished file into place, unless that would change a file's owner or break its hard links. Then the content is copied in. */
function putInPlace(part: string, path: string): void {
  const earlier = statSync(path, { throwIfNoEntry: false });
  if (!earlier?.isFile() || (earlier.nlink === 1 && inherit(part, earlier))) renameSync(part, path);
  else writeFileSync(path, readFileSync(part));
}

/** Why a file was not replaced. Windows gives these three codes for one that a viewer holds open. */
function refusal(name: string, error: unknown): string {
  const held = /^(EPERM|EBUSY|EACCES)$/.test((error as NodeJS.ErrnoException).code ?? "");
  const cause = held ? "it is protected, or open in another program" : causeOf(error);
  return `${name} could not be replaced: ${cause}`;
}

/**
 * Writes each file under a name of its own, and only then puts them all in place. So a full disk
 * or Ctrl-C replaces nothing, and a file that cannot be replaced does not hold back the others.
 */
export async function writeWhole(files: Map<string, Content>): Promise<void> {
  const moves: { name: string; part: string; path: string }[] = [];
  for (const [name, content] of files) {
    const { path, stream, descriptor } = destinationOf(name);
    const part = join(
      dirname(path),
      `.${basename(path).slice(0, 48)}.${process.pid}.${moves.length}.part`,
    );
    try {
      if (!stream) {
        unfinished.add(part);
        moves.push({ name, part, path });
      }
      const sink = stream
        ? createWriteStream(path, {
            flags: "a",
            fd: descriptor,
            autoClose: descriptor === undefined,
          })
        : createWriteStream(part, {
            flags: "wx",
            mode: statSync(path, { throwIfNoEntry: false })?.mode,
          });
      await pipeline(piecesOf(content), sink);
    } catch (error) {
      throw new RunError(`${name} could not be written: ${causeOf(error)}. Nothing was replaced`);
    }
  }
  const refused: string[] = [];
  for (const { name, part, path } of moves) {
    try {
      putInPlace(part, path);
    } catch (error) {
      refused.push(refusal(name, error));
    }
  }
  if (refused.length === 0) return;
  if (refused.length < files.size) refused.push("Every other file was written");
  throw new RunError(refused.join(". "));
}
