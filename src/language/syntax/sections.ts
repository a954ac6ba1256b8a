// Packs a rule file and the files that it extends into one text, so that results, links and
// scenario files need hold only one. Each further file is a section, under a line such as `===
// base.rules ===`.

/** A whole line. Its group is a file's path from the first file's folder, or an example's name. */
const SECTION = /^=== (\S.*?) ===[ \t]*$/m;

/**
 * Splits a text into the first file and the others. Each of those is padded with blank lines, so
 * that its line numbers are those of the whole text.
 */
export function sectionsOf(whole: string): {
  text: string;
  others: [path: string, text: string][];
} {
  const [text, ...rest] = whole.split(SECTION);
  const breaks = (some: string): number => some.split("\n").length - 1;
  const others: [string, string][] = [];
  for (let index = 0, above = breaks(text); index < rest.length; index += 2) {
    others.push([rest[index], "\n".repeat(above) + rest[index + 1]]);
    above += breaks(rest[index + 1]);
  }
  return { text, others };
}

/** Appends a section for each of `files`, by path, that the text does not hold already. */
export function withSections(whole: string, files: Record<string, string> = {}): string {
  return Object.entries(files).reduce(
    (all, [path, text]) =>
      sectionsOf(all).others.some(([held]) => held === path)
        ? all
        : `${all.trimEnd()}\n\n=== ${path} ===\n${text}`,
    whole,
  );
}
