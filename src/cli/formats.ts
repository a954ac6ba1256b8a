import { extname } from "node:path";
import { at } from "../errors.js";
import { nameAmong, plain } from "../scenario/names.js";
import type { Options } from "./options.js";

const EXTENSIONS: Record<string, string> = {
  txt: "text",
  json: "json",
  csv: "csv",
  html: "html",
  htm: "html",
  md: "markdown",
  markdown: "markdown",
  dokuwiki: "dokuwiki",
  wiki: "dokuwiki",
  tex: "latex",
  svg: "svg",
  pdf: "pdf",
  rules: "rules",
};

/** The format that was named, or that the output's extension stands for, or else the first. */
export function formatOf<Format extends string>(
  { format, out = "" }: Options,
  formats: readonly Format[],
): Format {
  const standsFor = (word: string): string | undefined =>
    Object.hasOwn(EXTENSIONS, word) ? EXTENSIONS[word] : undefined;
  const wanted = format
    ? (standsFor(plain(format)) ?? format)
    : (standsFor(plain(extname(out).slice(1))) ?? formats[0]);
  return at(
    format ? "--format" : `--out ${out}`,
    () => nameAmong(wanted, formats, "a format of this command") as Format,
  );
}
