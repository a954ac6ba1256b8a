// Arithmetic on colours, and the colours of outcomes.

import type { Quantity } from "../../result.js";

/** The relative luminance of a colour such as "#1f6fb5", from 0 to 1, as WCAG defines it. */
export function luminanceOf(colour: string): number {
  const [red, green, blue] = [1, 3, 5].map((at) => {
    const level = Number.parseInt(colour.slice(at, at + 2), 16) / 255;
    return level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** A grey from 0 (black) to 1 (white). */
export function greyHex(grey: number): string {
  const level = Math.round(grey * 255).toString(16);
  return `#${level.padStart(2, "0").repeat(3)}`;
}

/** The grey of the same luminance as a colour. A `strength` below 1 lightens it toward white. */
export function greyOf(colour: string, strength = 1): string {
  const light = luminanceOf(colour);
  const grey = light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055;
  return greyHex(1 - strength * (1 - grey));
}

export const BLACK = "#000000";

/**
 * Black or white, whichever is easier to read on this colour. One of them always has WCAG's
 * contrast of 4.5 to 1.
 */
export function inkOn(colour: string): string {
  return luminanceOf(colour) < 0.179 ? "#ffffff" : BLACK;
}

const GOOD = ["#1f6fb5", "#6baed6", "#b3d4ea"];
const PLAIN = ["#9aa3b0", "#c5cad3", "#6f7885"];
const BAD = ["#eda73b", "#c9481d", "#6d3f8f", "#3a3f48"];

/**
 * Each outcome's colour, by name: blues for the good ones, greys for those with no tone, and orange
 * to dark purple for the bad.
 */
export function outcomeColours(quantities: Quantity[]): Map<string, string> {
  const outcomes = quantities.filter(({ kind }) => kind === "outcome");
  // If every outcome is good or bad, the first bad one is an ordinary failure, and so is grey.
  const bad = outcomes.every(({ tone }) => tone) ? [PLAIN[0], ...BAD] : BAD;
  // If no outcome is good or bad, greys alone would be too hard to tell apart.
  const untoned = outcomes.some(({ tone }) => tone) ? PLAIN : [PLAIN[0], ...BAD];
  return new Map(
    outcomes.map((quantity) => {
      const place = outcomes.filter(({ tone }) => tone === quantity.tone).indexOf(quantity);
      const palette = quantity.tone ? { good: GOOD, bad }[quantity.tone] : untoned;
      return [
        quantity.name,
        quantity.name === "unfunded" ? "#cfcbbf" : palette[place % palette.length],
      ];
    }),
  );
}
