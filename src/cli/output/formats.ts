// Which format a command writes: the one that is named, or that its file's extension stands for.

import { extname } from "node:path";
import { at, InputError } from "../../errors.js";
import type { Format } from "../../render/formats/format.js";
import { FORMATS } from "../../render/formats/node.js";
import { nameAmong, plain } from "../../scenario/parse/names.js";
import { listed } from "../../words.js";
import type { CommandOptions } from "../options.js";

export type FormatName = keyof typeof FORMATS | "json" | "csv" | "rules";

const DOCUMENTS = Object.keys(FORMATS) as FormatName[];

/** The formats of documents in one of some media. */
function formatsFor(...media: Format["medium"][]): FormatName[] {
  return DOCUMENTS.filter((name) =>
    media.includes(documentFormat(name)?.medium as Format["medium"]),
  );
}

/** The formats that can hold sentences, and not just a table or a picture. */
const PROSE = formatsFor("terminal", "screen", "markup", "paper").filter((name) => name !== "tsv");

/** The formats that suit each kind of answer, its usual one first. */
export const FORMATS_FOR = {
  odds: [...DOCUMENTS, "json", "csv"],
  tune: [...DOCUMENTS.filter((name) => name !== "tsv"), "json", "csv"],
  diff: [...PROSE, "json", "csv"],
  explain: [...PROSE, "json"],
  rules: [...PROSE, "json", "rules"],
  figure: formatsFor("picture").concat(formatsFor("paper", "screen")),
  book: ["markdown", ...PROSE.filter((name) => name !== "markdown" && name !== "text"), "json"],
} satisfies Record<string, FormatName[]>;

/** The format of documents with this name. JSON, CSV and rules are data, and have none. */
export function documentFormat(name: FormatName): Format | undefined {
  return Object.hasOwn(FORMATS, name) ? FORMATS[name as keyof typeof FORMATS] : undefined;
}

export function extensionsOf(name: FormatName): string[] {
  return documentFormat(name)?.extensions ?? [name];
}

/** The one of `formats` that `--format` names, or that `--out` ends in, or else the first. */
export function formatOf(
  { format, out = "" }: CommandOptions,
  formats: readonly FormatName[],
): FormatName {
  const named = (word: string): FormatName | undefined =>
    formats.find((name) => extensionsOf(name).includes(plain(word)));
  const unsuited = [...FORMATS_FOR.odds, "rules" as const].filter(
    (name) => !formats.includes(name),
  );
  if (format && unsuited.some((name) => name === plain(format)))
    throw new InputError(
      `--format: this cannot be written as ${plain(format)}. Choose ${listed(formats, "or")}`,
    );
  if (format)
    return (
      named(format) ??
      at("--format", () => nameAmong(format, formats, "a format of this answer") as FormatName)
    );
  const extension = extname(out).slice(1);
  const wanted = extension ? named(extension) : formats[0];
  if (wanted) return wanted;
  const endings = formats.map((name) => `.${extensionsOf(name)[0]}`);
  throw new InputError(
    `--out ${out}: this cannot be written as .${extension}. End the name with ${listed(endings, "or")}`,
  );
}
