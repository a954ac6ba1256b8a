// Sends output to the `--out` file or to standard output, and notes to standard error.
import { once } from "node:events";
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { InputError } from "../../errors.js";
import type { Content } from "../../render/formats/format.js";
import { causeOf, destinationOf, piecesOf, writeWhole } from "./files.js";

export function checkWritable(path: string, what: string): void {
  try {
    accessSync(path, constants.W_OK);
  } catch (error) {
    throw new InputError(`${what} cannot be written: ${causeOf(error)}`);
  }
}

/** Refuses, before anything is run, a path that could not be written or that is one of the `sources`. */
export function checkOutPath(out: string | undefined, sources: string[] = []): void {
  if (out === undefined || out === "-") return;
  const existing = existsSync(out) ? statSync(out, { bigint: true }) : undefined;
  if (out === "" || /[/\\]$/.test(out) || existing?.isDirectory())
    throw new InputError(`--out needs a file's name, and "${out}" is not one`);
  const { path, stream, descriptor } = destinationOf(out);
  if (descriptor !== undefined && existing) return;
  if (stream) return void checkWritable(path, out);
  if (!existsSync(dirname(path)) || !statSync(dirname(path)).isDirectory()) {
    throw new InputError(`${out} cannot be written: there is no folder ${dirname(path)}`);
  }
  for (const source of sources.map((each) => statSync(each, { bigint: true }))) {
    if (existing?.ino === source.ino && existing.dev === source.dev) {
      throw new InputError(`${out} is the file being read. Give --out another name`);
    }
  }
  for (const each of existing ? [path, dirname(path)] : [dirname(path)]) checkWritable(each, out);
}

/** Sends a command's output to its file, or to standard output. */
export async function deliver(
  out: string | undefined,
  content: Content,
  format?: string,
): Promise<void> {
  // A Ctrl-C that came while the output was being made is heard here.
  await setImmediate();
  const { descriptor, stream } =
    out === undefined || out === "-" ? { descriptor: 1, stream: true } : destinationOf(out);
  const standard = descriptor === 1 ? process.stdout : descriptor === 2 && process.stderr;
  if (standard) {
    for (const piece of piecesOf(content))
      if (!standard.write(piece)) await once(standard, "drain");
    return;
  }
  // A spreadsheet needs a byte-order mark to read a file as UTF-8.
  const marked =
    (format === "csv" || format === "tsv") && !stream
      ? (await import("../../render/data/csv.js")).forSpreadsheet([
          ...piecesOf(content),
        ] as string[])
      : content;
  await writeWhole(new Map([[out as string, marked]]));
}

export function printNotes(notes: string[]): void {
  for (const note of notes) process.stderr.write(`Note: ${note}\n`);
}
