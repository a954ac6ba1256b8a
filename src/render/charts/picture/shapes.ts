// Builds SVG pictures as strings. Each function gives a box of known height, and boxes are stacked
// to make a picture. Only plain shapes are used, so that any drawing program can read them.

import { FONT_SIZE, FULL_WIDTH, wrapText } from "../../text-width.js";
import { BLACK, greyHex, greyOf } from "../colour.js";

/**
 * The width in pixels that a chart is drawn at for a phone, and for a larger screen. CSS may
 * enlarge it from there.
 */
export const NARROW = 320;
export const WIDE = 680;

/** One SVG file, and its size in points. */
export interface Picture {
  svg: string;
  width: number;
  height: number;
}

/** Some SVG with its top left corner at the origin. */
export interface SvgBox {
  height: number;
  markup: string;
}

/** A picture's width and scale. */
export interface PictureArea {
  /** In pixels: the width inside the margin, and the margin. */
  width: number;
  margin: number;
  /** The points that a pixel takes on paper. */
  scale: number;
}

/** Escapes text for SVG or HTML, with numeric references only. */
export function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

export function tag(name: string, attributes: Record<string, string | number>, inner = ""): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? +value.toFixed(2) : escaped(value)}"`,
  );
  return `<${name}${written.join("")}${inner ? `>${inner}</${name}>` : "/>"}`;
}

export function translated(x: number, y: number, markup: string): string {
  return tag("g", { transform: `translate(${+x.toFixed(2)} ${+y.toFixed(2)})` }, markup);
}

/** Boxes one under another, `gap` pixels apart. Empty ones take no room. */
export function stacked(boxes: SvgBox[], gap: number): SvgBox {
  let [y, markup] = [0, ""];
  for (const box of boxes.filter(({ height }) => height > 0)) {
    markup += translated(0, y, box.markup);
    y += box.height + gap;
  }
  return { height: Math.max(0, y - gap), markup };
}

/**
 * What to multiply `textWidth` by in a picture. Its fonts are narrower than that allows for, except
 * in bold and in full-width characters.
 */
export function widthFactor(text: string, bold = false): number {
  return bold ? 1.04 : FULL_WIDTH.test(text) ? 1 : 0.92;
}

interface TextStyle {
  bold?: boolean;
  size?: number;
  anchor?: "middle" | "end";
}

/** Text in lines of at most `width` pixels. */
export function textBox(
  text: string | undefined,
  width: number,
  textStyle: TextStyle = {},
): SvgBox {
  const { bold, size = FONT_SIZE, anchor } = textStyle;
  const lines = text ? wrapText(text, width / widthFactor(text, bold), size) : [];
  const leading = size + 3;
  const style = {
    ...(size !== FONT_SIZE && { "font-size": size }),
    ...(bold && { "font-weight": "bold" }),
    ...(anchor && { "text-anchor": anchor }),
  };
  const markup = lines.map((line, n) =>
    tag("text", { y: size + n * leading, ...style }, escaped(line)),
  );
  return { height: lines.length * leading, markup: markup.join("") };
}

/** A horizontal line, `height` pixels thick. */
export function ruleBox(from: number, to: number, height: number): SvgBox {
  return { height, markup: tag("rect", { x: from, width: to - from, height, fill: BLACK }) };
}

export function greyBox(x: number, width: number, height: number, grey: number): string {
  return tag("rect", { x, width, height, fill: greyHex(grey) });
}

/**
 * Wraps a box as a whole SVG file, with no background. `label` is what a screen reader says, and
 * `grey` turns every colour to grey.
 */
export function pictureFrom(
  box: SvgBox,
  area: PictureArea & { label: string; grey?: boolean },
): Picture {
  const { label, margin, scale, grey } = area;
  const [width, height] = [area.width + 2 * margin, Math.ceil(box.height + 2 * margin)];
  const millimetres = (pixels: number): string => `${+((pixels * scale * 25.4) / 72).toFixed(2)}mm`;
  const svg = tag(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      width: millimetres(width),
      height: millimetres(height),
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "font-family": "Helvetica, Arial, sans-serif",
      "font-size": FONT_SIZE,
    },
    tag("title", {}, escaped(label)) + translated(margin, margin, box.markup),
  );
  return {
    // A user's text has no bare quotation mark, so only attributes match.
    svg: `${grey ? svg.replace(/(?<==")#[\da-f]{6}(?=")/g, (colour) => greyOf(colour)) : svg}\n`,
    width: width * scale,
    height: height * scale,
  };
}
