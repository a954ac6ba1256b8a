// Lists whose items may be formulas, and so may have commas, spaces and equals signs of their own.

/** `name = ...`, which a comparison with `==` is not. */
const DEFINITION = /^\s*([a-z][\w-]*)\s*=(?!=)(.*)$/is;
/** A formula cannot end on an operator, or on one of these words. */
const UNFINISHED = /(?:[-+*/<>=!]|(?<![\w-])(?:if|then|else|and|or|not))$/i;

/** Cuts a text at each separator that is outside brackets and quotes, and that `cuts` accepts. */
function cutAt(
  text: string,
  separator: RegExp,
  cuts: (before: string, found: string, after: string) => boolean = () => true,
): string[] {
  const pieces: string[] = [];
  let [start, depth] = [0, 0];
  const marks = new RegExp(`["“][^"”]*["”]|([([{])|([)\\]}])|(${separator.source})`, "g");
  for (const { 1: opens, 2: closes, 3: found, index } of text.matchAll(marks)) {
    if (opens) depth++;
    if (closes && depth > 0) depth--;
    if (!found || depth > 0) continue;
    const end = index + found.length;
    if (!cuts(text.slice(Math.max(start, index - 8), index), found, text.slice(end, end + 100)))
      continue;
    pieces.push(text.slice(start, index));
    start = end;
  }
  return [...pieces, text.slice(start)].map((piece) => piece.trim());
}

/** The items of `a, max(b, c)`, or of a list that YAML has cut at every comma. */
export function itemsIn(typed: string | readonly string[]): string[] {
  return cutAt([typed].flat().join(", "), /,/);
}

/** The changes in `a=1, b=min(c, 2) d=3`. */
export function changesIn(text: string): string[] {
  return cutAt(
    text,
    /[\s,;]+/,
    (before, found, after) =>
      DEFINITION.test(after) && (found.trim() !== "" || !UNFINISHED.test(before)),
  );
}

export function definitionIn(text: string): [name: string, value: string] | undefined {
  const match = DEFINITION.exec(text);
  return match ? [match[1], match[2].trim()] : undefined;
}

export function hasOpenBracket(text: string): boolean {
  return text.split("(").length > text.split(")").length;
}
