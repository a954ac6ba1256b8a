import { InputError } from "../../errors.js";
import { LARGEST_FILE } from "../limits.js";

export function checkFileSize(size: number, name: string): void {
  if (size > LARGEST_FILE)
    throw new InputError(`${name} is larger than 1 MB, the limit for a file`);
}

/** A file that the user wrote, as text. It is enough to have read one byte past the limit. */
export function textOfFile(bytes: Uint8Array, name: string): string {
  checkFileSize(bytes.length, name);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${name} is not UTF-8 text. Save it again with that encoding`);
  }
}
