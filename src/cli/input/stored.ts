// Reads the JSON that an earlier run wrote.
import { existsSync, readFileSync, statSync } from "node:fs";
import { damaged, isStored, storedResult } from "../../analysis/stored/index.js";
import { InputError, messageOf } from "../../errors.js";
import type { Result } from "../../result.js";
import { causeOf } from "../output/files.js";

/** In bytes: room for the largest sweep. */
const LARGEST_STORED = 400 * 1024 * 1024;

/** What a file holds, if it is JSON that this program wrote. Any other file is left for its own reader. */
export function readStoredJson(path: string): unknown {
  let text: string;
  try {
    const file = existsSync(path) ? statSync(path) : undefined;
    // A pipe can be read only once.
    if (!file?.isFile()) return undefined;
    if (file.size > LARGEST_STORED) throw new Error("a stored result has at most 400 MB");
    text = new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw new InputError(`${path} could not be read: ${causeOf(error)}`);
  }
  if (!/^\s*\{/.test(text) || !/"(schema|glossary|cells)"\s*:/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw damaged(path, `its JSON is cut short or broken (${messageOf(error)})`);
  }
}

/** The result that a file holds, or nothing if it is some other kind of file. */
export function readStored(path: string): Result | undefined {
  const json = readStoredJson(path);
  return isStored(json) ? storedResult(json, path) : undefined;
}
