// In a browser: tables and pictures for the clipboard, in the forms that documents and chat windows take.

import { escaped } from "./charts/shapes.js";
import { bodyOf, flatHead, list, rowOf, type Table } from "./document.js";
import { documentAsPicture } from "./formats/svg.js";
import { tableAsTsv } from "./formats/tsv.js";

/** Pixels of a copied picture to each of its own, so that its type is sharp, and the most that a phone's canvas holds. */
const SHARPNESS = 3;
const MOST_PIXELS = 16e6;

/** A page's table as it reads, without its asides. */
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

/** A word processor keeps only the styles that are written on each element. */
function tableAsHtml(table: Table): string {
  const { align, caption } = table;
  const line = (name: string, texts: string[]): string =>
    `<tr>${texts.map((text, i) => `<${name} style="padding:2px 8px;text-align:${align[i] === "r" ? "right" : "left"}">${escaped(text)}</${name}>`).join("")}</tr>`;
  // A spreadsheet reads this form too, and would run a name that starts as a formula does.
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

/** A table as an SVG that explains itself. */
export function tableAsPicture(table: Table, title: string, notes: string[]): string {
  return documentAsPicture({
    look: "sheet",
    title,
    blocks: [table, ...list(notes, { look: "notes" })],
  }).svg;
}

/** It is on white, as a chat window may be dark. */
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

/** Runs a copy, and says for a moment how it went. `say` is then called with nothing. */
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
