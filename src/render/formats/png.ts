// Writes a PNG, by drawing the SVG picture with resvg.

import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { crc32 } from "node:zlib";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { InputError } from "../../errors.js";
import type { Picture } from "../charts/picture/shapes.js";
import type { Document } from "../document.js";
import { Fonts } from "./fonts.js";
import type { Page } from "./format.js";
import { documentAsPicture } from "./svg.js";

/**
 * Dots an inch. A very large picture gets fewer, and is refused if it would get less than the
 * least.
 */
const DPI = { print: 600, screen: 300, least: 150 };
const MOST_PIXELS = 30e6;
/** In bytes: a PNG's signature and its header, after which other chunks may come. */
const HEADER = 33;

let started: Promise<void> | undefined;

/** A PNG chunk: its length, type, data and checksum. */
function chunkOf(type: string, data: Buffer): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/**
 * For print the background is transparent. For a `screen` it is white, as a chat window may be
 * dark. The file records its resolution, so that it is placed at the right size.
 */
export async function writePicture(
  picture: Picture,
  { font }: Page,
  screen = false,
): Promise<Uint8Array> {
  const fonts = new Fonts(font);
  const inches = picture.width / 72;
  const fits = Math.sqrt(MOST_PIXELS / inches / (picture.height / 72));
  if (fits < DPI.least)
    throw new InputError("this is too large for a PNG. Write pdf or svg, or sweep fewer values");
  const pixels = Math.ceil(inches * Math.min(fits, screen ? DPI.screen : DPI.print));

  const wasm = createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm");
  started ??= initWasm(readFile(wasm));
  await started;
  const faces = new Set([...fonts.families.values()].flat());
  const renderer = new Resvg(fonts.applyTo(picture.svg), {
    fitTo: { mode: "width", value: pixels },
    background: screen ? "#ffffff" : undefined,
    font: { fontBuffers: [...faces].map(({ bytes }) => bytes) },
  });
  const image = renderer.render();
  const png = image.asPng();
  image.free();
  renderer.free();

  // Pixels a metre, across and down.
  const density = Buffer.alloc(9, 1);
  for (const at of [0, 4]) density.writeUInt32BE(Math.round(pixels / inches / 0.0254), at);
  return Buffer.concat([
    png.subarray(0, HEADER),
    chunkOf("pHYs", density),
    chunkOf("tEXt", Buffer.from("Software\0ritual-odds")),
    png.subarray(HEADER),
  ]);
}

/** A picture that was given no width is taken to be for a screen. */
export function write(document: Document, page: Page): Promise<Uint8Array> {
  const sized = page.width ?? document.blocks.find((block) => block.kind === "chart")?.width;
  return writePicture(documentAsPicture(document, page, !sized), page, !sized);
}
