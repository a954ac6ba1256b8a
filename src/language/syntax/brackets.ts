/**
 * A bracket or a line end. Comments and quoted texts are matched too, so that those inside them are
 * skipped.
 */
const BRACKETS = /#.*|"[^"\n]*"|'(?:[^'\n]|'(?=\p{L}))*'|[()[\]{}\n]/gu;

/**
 * The offsets of the line ends that are between a pair of brackets, where a formula goes on to the
 * next line. A bracket that is never closed does not count.
 */
export function breaksInBrackets(text: string): Set<number> {
  const inside = new Set<number>();
  const open: number[][] = [];
  for (const { 0: sign, index } of text.matchAll(BRACKETS)) {
    if (sign === "\n") open.at(-1)?.push(index);
    else if ("([{".includes(sign)) open.push([]);
    else if (")]}".includes(sign)) for (const place of open.pop() ?? []) inside.add(place);
  }
  return inside;
}
