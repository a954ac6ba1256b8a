// Reads the chain of files that a rule file extends, down to one that extends nothing or a system.
import { InputError } from "../../../errors.js";
import { EXAMPLES } from "../../../generated/examples.js";
import { listed, quoted } from "../../../words.js";
import { didYouMean, fail, MOST_BYTES, type Source, sourceOf } from "../../source.js";
import { parseFile } from "../../syntax/file.js";
import { sectionsOf, withSections } from "../../syntax/sections.js";
import type { Name, RuleFile } from "../../syntax/tree.js";

const MOST_FILES = 8;

/** Gives the text of a `.rules` file by its path from the first file's folder, or of an example by its name. */
export type ReadText = (path: string) => string | undefined;

export interface Stack {
  /** From the base up. */
  files: RuleFile[];
  /** Each text that the top one does not hold, by its path or its name. */
  texts: Record<string, string>;
  /** The system that the first file extends, if it extends one. */
  system?: Name;
}

/** A file's path from the top file's folder, given that of the file which names it. */
function pathOf({ name, at }: Name, from: string): string {
  const parts = name.split(/[\\/]/).filter((part) => part !== ".");
  if (parts.some((part) => part === "" || part === ".." || part.includes(":")))
    fail(
      at,
      "a file can extend only one that is beside it, or in a folder below it. Copy that file here",
    );
  return [...from.split("/").slice(0, -1), ...parts].join("/");
}

/** A text's own file. The others that it holds are added to `held`, by their paths from the top file's folder. */
function unpacked(source: Source, path: string, held: Map<string, Source>): Source {
  const { text, others } = sectionsOf(source.text);
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  for (const [name, other] of others) {
    const key = isFile(name) ? folder + name : name;
    if (!held.has(key)) held.set(key, { text: other, place: source.place });
  }
  return others.length > 0 ? { ...source, text } : source;
}

function isFile(name: string): boolean {
  return /\.rules$/i.test(name);
}

function textAt(path: string, { at }: Name, read: ReadText, systems: string[]): string {
  const attempt = (each: string): string | undefined => {
    try {
      return read(each);
    } catch (error) {
      if (error instanceof InputError) fail(at, error.message);
      throw error;
    }
  };
  const text = attempt(path) ?? (Object.hasOwn(EXAMPLES, path) ? EXAMPLES[path] : undefined);
  if (text !== undefined) return text;
  if (isFile(path))
    fail(
      at,
      `there is no file ${quoted(path)} beside this one. Its text may also follow this one's, under the line === ${path} ===`,
    );
  const near =
    attempt(`${path}.rules`) === undefined
      ? didYouMean(path, [...systems, ...Object.keys(EXAMPLES)])
      : ` For the file, write ${path}.rules`;
  return fail(
    at,
    `there is no system named ${quoted(path)} to extend.${near || ` There are ${listed(systems) || "none"}, the examples, and files that end in .rules`}`,
  );
}

/** `systems` are the names of the built-in games and plug-ins. One of them comes before an example of the same name. */
export function stackOf(whole: Source, read: ReadText, systems: string[]): Stack {
  const held = new Map<string, Source>();
  const stack: Stack = { files: [parseFile(unpacked(whole, "", held))], texts: {} };
  const own = whole.place?.split(/[\\/]/).pop();
  const paths: string[] = [];
  while (stack.files[0].base) {
    const { base } = stack.files[0];
    const name = base.name.toLowerCase();
    if (!isFile(name) && systems.includes(name)) return { ...stack, system: { ...base, name } };
    const path = isFile(name) ? pathOf(base, paths.at(-1) ?? "") : name;
    if (paths.includes(path) || (path === own && !held.has(path)))
      fail(
        base.at,
        `a file cannot extend itself${paths.length > 0 ? ", even by way of another" : ""}. Name the file that it builds on`,
      );
    if (paths.push(path) === MOST_FILES)
      fail(base.at, `at most ${MOST_FILES} files can be on top of one another`);
    let source = held.get(path);
    if (!source) {
      const file = sourceOf(textAt(path, base, read, systems), path);
      source = unpacked(file, path, held);
      stack.texts[path] = source.text;
    } else if (source.place !== whole.place) stack.texts[path] = source.text.replace(/^\n+/, "");
    if (new TextEncoder().encode(withSections(whole.text, stack.texts)).length > MOST_BYTES)
      fail(base.at, "with the files that it extends, this is too long: the limit is 64 kB in all");
    stack.files.unshift(parseFile(source));
  }
  return stack;
}

/** Calls `read` for each file that a text builds on. It stops quietly at a mistake, which compiling the text will report. */
export function readBases(text: string, read: ReadText): void {
  try {
    stackOf(sourceOf(text, "rules"), read, []);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}
