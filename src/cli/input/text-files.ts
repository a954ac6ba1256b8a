// Reads the files that users write: scenarios, books and rule files.
import { createReadStream, existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { InputError } from "../../errors.js";
import { checkFileSize, textOfFile } from "../../scenario/files/text-file.js";
import { LARGEST_FILE } from "../../scenario/limits.js";
import { isRuleFile } from "../../scenario/parse/names.js";
import { causeOf } from "../output/files.js";

function unreadable(name: string): (error: unknown) => never {
  return (error) => {
    throw new InputError(`${name} could not be read: ${causeOf(error)}`);
  };
}

/** A file that the user wrote, as text. */
export async function readText(path: string): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: LARGEST_FILE })).catch(unreadable(path));
  return textOfFile(bytes, path);
}

/**
 * Reads the file that the file `from` names as `path`. `from` may be a stranger's, so it can name
 * only what lies in its own folder or below, once links are followed.
 */
export function readReferenced(path: string, from: string): { path: string; text: string } {
  const attempt = <T>(name: string, act: () => T): T => {
    try {
      return act();
    } catch (error) {
      return unreadable(name)(error);
    }
  };
  const folder = attempt(from, () => realpathSync.native(dirname(from)));
  const checkInside = (file: string): void => {
    const way = relative(folder, file);
    if (isAbsolute(way) || way.split(sep)[0] === "..")
      throw new InputError(`${path} must be in the same folder as ${from}, or in one below it`);
  };
  // A file written on Windows has backslashes.
  const named = resolve(folder, path.replaceAll("\\", "/"));
  checkInside(named);
  const real = attempt(path, () => realpathSync.native(named));
  checkInside(real);
  const entry = statSync(real);
  if (!entry.isFile()) throw new InputError(`${path} is not a file`);
  checkFileSize(entry.size, path);
  const bytes = attempt(path, () => readFileSync(real));
  return { path: real, text: textOfFile(bytes, path) };
}

/** A function that reads a rule file which the file `from` extends, and adds its path to `read`. */
export function baseReader(from: string, read: string[]): (path: string) => string | undefined {
  return (path) => {
    if (!isRuleFile(path) || !existsSync(resolve(dirname(from), path))) return undefined;
    const file = readReferenced(path, from);
    if (!read.includes(file.path)) read.push(file.path);
    return file.text;
  };
}
