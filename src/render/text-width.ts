// Estimates how wide a text is, and wraps it. Pages and pictures are laid out with no browser to
// measure text, and the reader's device picks the font. So the estimates are generous: they suit
// DejaVu Sans, the widest font in common use.

/** In pixels: the size of a chart's text, and the distance between its lines. */
export const FONT_SIZE = 11;
export const LINE_HEIGHT = 13;

/**
 * Full-width characters, as in Chinese, Japanese and Korean. Each is an em wide, and takes two
 * columns of a terminal.
 */
export const FULL_WIDTH =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u30ff\uff01-\uff60\p{Emoji_Presentation}]/u;

/** The width of each kind of character, in ems. The first pattern that matches counts. */
const WIDTHS: [RegExp, number][] = [
  [/[\p{Mn}\p{Cf}]/u, 0],
  [/[ .,:;'’|/Iijl]/, 0.32],
  [/[-!()[\]frt]/, 0.42],
  [/[\d–a-hknopqsuvxyz]/, 0.64],
  [/\p{Emoji_Presentation}/u, 1.3],
  [FULL_WIDTH, 1.02],
  [/[MWmw%@—…ÆŒæœЖМШЩЮжшщю]/, 1],
  [/\p{Ll}/u, 0.66],
  [/[A-Z]/, 0.76],
];

const ems = new Map<string, number>();

/** About how many pixels wide a text is, in a font of `size` pixels. */
export function textWidth(text: string, size = FONT_SIZE): number {
  let width = 0;
  for (const character of text) {
    const em = ems.get(character) ?? WIDTHS.find(([kind]) => kind.test(character))?.[1] ?? 0.84;
    ems.set(character, em);
    width += em;
  }
  return width * size;
}

export function widestOf(texts: readonly string[]): number {
  return Math.ceil(texts.reduce((most, text) => Math.max(most, textWidth(text)), 0));
}

/**
 * Where a line may break with no space: next to a full-width character, but not after an opening
 * bracket, nor before an accent, punctuation or a length mark.
 */
const CJK_BREAK = new RegExp(
  String.raw`(?:(?<=${FULL_WIDTH.source})|(?=${FULL_WIDTH.source}))(?<!\p{Ps})(?![\p{M}\p{Pe}\p{Po}\p{Lm} ])`,
  "u",
);

/**
 * The pieces of a text that should each stay on one line. Japanese and Chinese have no spaces, and
 * break between characters.
 */
export function unbreakableWords(text: string): string[] {
  return text.split(" ").flatMap((word) => word.split(CJK_BREAK));
}

/**
 * A whole text in lines that fit `room` pixels. A word is broken only if it is too long for a line.
 */
export function wrapText(text: string, room: number, size = FONT_SIZE): string[] {
  const fits = (line: string): boolean => textWidth(line.trimEnd(), size) <= room;
  const pieces = text
    .split(/(?<= )/)
    .flatMap((word) => (fits(word) ? [word] : word.split(CJK_BREAK)))
    .flatMap((word) => (fits(word) ? [word] : (word.match(/.\p{M}* ?/gu) ?? [])));
  const lines: string[] = [];
  for (const piece of pieces) {
    if (lines.length > 0 && fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}

/**
 * Wraps each label to fit `room` pixels, and gives the size of a box that would hold any of them.
 */
export function wrapLabels(
  labels: readonly string[],
  room: number,
): { lines: string[][]; width: number; height: number } {
  const lines = labels.map((label) => wrapText(label, room));
  const tallest = lines.reduce((most, { length }) => Math.max(most, length), 1);
  return { lines, width: widestOf(lines.flat()), height: tallest * LINE_HEIGHT };
}
