// Some files are written under names that the user did not give: a book's figures, and all that is in
// the atlas. Those must never replace a file of the user's, so only our own earlier output is replaced.

import { lstatSync, readFileSync } from "node:fs";
import { extname } from "node:path";
import { InputError } from "../../errors.js";

/** By extension: a pattern that every release's files of that kind match. */
const SIGNATURES: Record<string, RegExp> = {
  ".html": /^<!doctype html>\n<html lang="en">.*?rel="icon" href="[^"]*M8 \.5 15\.5 6 /s,
  ".svg": /^<svg xmlns="[^"]+" width="[\d.]+mm" height="[\d.]+mm" viewBox="[^"]+" role="img" font-/,
  ".pdf": /\(ritual-odds\)|^(?=.*\(pdfmake\)).*\+DejaVuSansCondensed/s,
  ".png": /^.{0,99}tEXtSoftware.ritual-odds/s,
  ".js": /^const FILES = \[\{"name":/,
  ".webmanifest": /^\{\n {2}"name": "Ritual odds"/,
};

/** In bytes. No file of ours comes near it. */
const LARGEST = 200e6;

/** Refuses to follow a link at `path`, or to replace any file but one that we wrote, or that already has this `content`. */
export function checkReplaceable(path: string, content?: string | Uint8Array): void {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (!found) return;
  if (found.isFile() && found.nlink === 1 && found.size < LARGEST) {
    const bytes = readFileSync(path);
    if (content !== undefined && bytes.equals(Buffer.from(content))) return;
    if (SIGNATURES[extname(path)]?.test(bytes.toString("latin1"))) return;
  }
  const linked = found.isSymbolicLink() || (found.isFile() && found.nlink > 1);
  throw new InputError(
    `${path} is in the way: ${linked ? "it is a link" : "ritual-odds did not write it"}. Move it, or give --out another name`,
  );
}
