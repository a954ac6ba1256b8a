// The fonts of a PDF or a PNG: the user's own if one was given, and DejaVu Sans Condensed for any
// character that it lacks.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { create, type Font } from "fontkit";
import { InputError, messageOf } from "../../errors.js";
import { LONGEST_DESCRIPTION } from "../../scenario/limits.js";
import { wordsUpTo } from "../../scenario/parse/names.js";
import { quoted } from "../../words.js";
import { escaped } from "../charts/picture/shapes.js";

interface LoadedFace {
  path: string;
  bytes: Buffer;
  font: Font;
  /** Its name within its file, if that holds several. */
  member?: string;
}

/** Some characters that are all set in one family. */
interface FontRun {
  text: string;
  font: string;
}

/** Our writers set every line from left to right, so they would put these in the wrong order. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202b\u202e\u2067]/;

function faceAt(path: string): LoadedFace {
  const bytes = readFileSync(path);
  const opened = create(bytes);
  const font = "fonts" in opened ? opened.fonts[0] : opened;
  if (font.type !== "TTF" || !font.familyName || !font.numGlyphs)
    throw new Error("Unknown font format");
  return { path, bytes, font, member: "fonts" in opened ? `${font.postscriptName}` : undefined };
}

const { resolve } = createRequire(import.meta.url);
const OURS = ["", "-Bold", "-Oblique"].map((style) =>
  faceAt(resolve(`dejavu-fonts-ttf/ttf/DejaVuSansCondensed${style}.ttf`)),
);
const OUR_FAMILY = "DejaVu Sans Condensed";

export class Fonts {
  /** Each family's regular, bold and italic faces, in the order in which they are tried. */
  readonly families = new Map<string, LoadedFace[]>();
  private readonly ems = new Map<string, number>();

  /** One file is one face, so the user's font has no bold or italic. */
  constructor(path?: string) {
    if (path !== undefined) {
      try {
        const face = faceAt(path);
        const familyName = `${face.font.familyName}`;
        this.families.set(familyName === OUR_FAMILY ? "Own" : familyName, [face, face, face]);
      } catch (error) {
        throw new InputError(
          `${path} is not a TrueType or OpenType file that can be read: ${messageOf(error)}`,
        );
      }
    }
    this.families.set(OUR_FAMILY, OURS);
  }

  get first(): string {
    return [...this.families.keys()][0];
  }

  /**
   * Splits a text into runs, each in the first family that has its characters. It refuses text that
   * would be printed wrongly.
   */
  runsOf(text: string): FontRun[] {
    const refuse = (problem: string, mend: string): never => {
      throw new InputError(`the font cannot print ${problem}, in ${quoted(text)}. ${mend}`);
    };
    // A stored result has not been held to the limits on a scenario.
    for (const word of text.split(" ")) wordsUpTo(LONGEST_DESCRIPTION, "a word in print", word);
    if (RIGHT_TO_LEFT.test(text)) refuse("from right to left", "Write html, and print that");
    const runs: FontRun[] = [];
    for (const character of text) {
      const code = character.codePointAt(0) ?? 0;
      const [font] =
        [...this.families].find(
          ([, faces]) =>
            code === 10 || faces.slice(0, 2).every((face) => face.font.hasGlyphForCodePoint(code)),
        ) ?? refuse(character, "Give --font a file that has it, or write html");
      if (runs.at(-1)?.font === font) runs[runs.length - 1].text += character;
      else runs.push({ text: character, font });
    }
    return runs;
  }

  /** How many points wide a text is, in bold of `size` points. */
  boldWidth(text: string, size: number): number {
    const width =
      this.ems.get(text) ??
      this.runsOf(text).reduce((total, run) => {
        const { font } = (this.families.get(run.font) as LoadedFace[])[1];
        return total + font.layout(run.text).advanceWidth / font.unitsPerEm;
      }, 0);
    this.ems.set(text, width);
    return width * size;
  }

  /**
   * Rewrites one of our SVG pictures, so that each run of its text names the family that has its
   * characters.
   */
  applyTo(svg: string): string {
    const family = (name: string): string => `font-family="'${escaped(name)}'"`;
    const spans = (markup: string): string =>
      this.runsOf(markup.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code))))
        .map(({ text, font }) =>
          font === this.first ? escaped(text) : `<tspan ${family(font)}>${escaped(text)}</tspan>`,
        )
        .join("");
    return svg
      .trim()
      .replace(/<title>.*?<\/title>/, "")
      .replace(/font-family="[^"]*"/, () => family(this.first))
      .replace(/(?<=>)[^<]+/g, spans);
  }
}
