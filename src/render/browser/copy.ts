// Runs in a browser: copies tables and pictures to the clipboard, in forms that word processors,
// spreadsheets and chat windows accept.

import { escaped } from "../charts/picture/shapes.js";
import { bodyOf, flatHead, list, rowOf, type Table } from "../document.js";
import { documentAsPicture } from "../formats/svg.js";
import { tableAsTsv } from "../formats/tsv.js";

/**
 * A copied picture is enlarged this many times, so that its text is sharp, up to the most pixels
 * that a phone's canvas holds.
 */
const SHARPNESS = 3;
const MOST_PIXELS = 16e6;

/** Reads an HTML table back from the page, without its small print. */
export function tableIn(element: HTMLTableElement): Table {
  const textOf = (cell: Element): string => {
    const copy = cell.cloneNode(true) as Element;
    for (const aside of copy.querySelectorAll("i, th > small")) aside.remove();
    for (const margin of copy.querySelectorAll("small")) margin.before(" ");
    return (copy.textContent ?? "").replace(/\s+/g, " ").trim();
  };
  const lines = [...element.rows].map(({ cells }) =>
    [...cells].flatMap((cell) => [textOf(cell), ...Array<string>(cell.colSpan - 1).fill("")]),
  );
  const width = lines.reduce((most, { length }) => Math.max(most, length), 0);
  const [head, ...body] = lines.map((line) =>
    Array.from({ length: width }, (_, i) => line[i] ?? ""),
  );
  const isFigures = (column: number): boolean =>
    body.every((row) => !/^\p{L}{2}/u.test(row[column]));
  const align = head.map((_, i) => (i === 0 ? "h" : isFigures(i) ? "r" : "l")).join("");
  return { kind: "table", head, align, rows: body.map((row) => rowOf(row)) };
}

/** Every style is written on its element, as a word processor ignores style sheets. */
function tableAsHtml(table: Table): string {
  const { align, caption } = table;
  const line = (name: string, texts: string[]): string =>
    `<tr>${texts.map((text, i) => `<${name} style="padding:2px 8px;text-align:${align[i] === "r" ? "right" : "left"}">${escaped(text)}</${name}>`).join("")}</tr>`;
  // A spreadsheet pastes this form too, and would run text that starts like a formula. An invisible
  // word joiner before it prevents that.
  const inert = (texts: string[]): string[] =>
    texts.map((text) => text.replace(/^(?=[=@]|[-+][^\d]|[-+].*[\p{L}(])/u, "\u2060"));
  const body = bodyOf(table).map((row) => line("td", inert(row)));
  return `<meta charset="utf-8"><table border="1" style="border-collapse:collapse">${caption ? `<caption>${escaped(inert([caption])[0])}</caption>` : ""}<thead>${line("th", inert(flatHead(table)))}</thead><tbody>${body.join("")}</tbody></table>`;
}

export function copyTable(table: Table): Promise<void> {
  const forms = { "text/html": tableAsHtml(table), "text/plain": tableAsTsv(table) };
  const blobs = Object.entries(forms).map(([type, text]) => [type, new Blob([text], { type })]);
  return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
}

/** A table as an SVG, with a title and notes so that it can be read away from its page. */
export function tableAsPicture(table: Table, title: string, notes: string[]): string {
  return documentAsPicture({
    look: "sheet",
    title,
    blocks: [table, ...list(notes, { look: "notes" })],
  }).svg;
}

/** The background is white, since black text would be lost in a dark chat window. */
async function pngOf(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(SHARPNESS, Math.sqrt(MOST_PIXELS / image.width / image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.floor(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const brush = canvas.getContext("2d") as CanvasRenderingContext2D;
  brush.fillStyle = "#ffffff";
  brush.fillRect(0, 0, width, height);
  brush.drawImage(image, 0, 0, width, height);
  return new Promise((done, fail) =>
    canvas.toBlob((blob) => (blob ? done(blob) : fail(new Error("no picture")))),
  );
}

export function copyPicture(svg: string): Promise<void> {
  // Safari allows a write only during the tap itself, so it is given a promise of the picture.
  return navigator.clipboard.write([new ClipboardItem({ "image/png": pngOf(svg) })]);
}

/**
 * Runs a copy, and tells `say` how it went. After a moment `say` is called again with no words, to
 * clear them.
 */
export async function copyAndAnnounce(
  copy: () => Promise<void>,
  say: (words?: string) => void,
): Promise<void> {
  try {
    await copy();
    say("Copied");
  } catch {
    say("This browser would not copy it");
  }
  setTimeout(say, 2500);
}
