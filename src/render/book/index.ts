import { version } from "../../version.js";
import type { Picture } from "../charts/plate.js";
import { blankDocument } from "../document.js";
import { jsonPieces } from "../json.js";
import { type Block, blocksOf, type FigureBlock } from "./blocks.js";
import type { Book, BookFormat, Edition } from "./book.js";
import type { Printing } from "./diff.js";
import { bookAsHtml } from "./html.js";
import { bookAsLatex } from "./latex.js";
import { bookAsMarkup, DOKUWIKI, MARKDOWN } from "./markup.js";

/** What a book prints in its tables and figures. */
export async function printingOf(book: Book): Promise<Printing> {
  return blocksOf(book, await blankDocument()).filter((block) => "printed" in block);
}

/** Each part as it is printed, and a table or figure with its whole result. */
function* bookAsJson({ title, parts }: Book, blocks: Block[]): Generator<string> {
  yield `{\n"schema": 1,\n"version": "${version}",\n"title": ${JSON.stringify(title)},\n"parts": [`;
  for (const [index, block] of blocks.entries()) {
    const part = parts[index];
    const own = JSON.stringify({ ...block, tables: undefined });
    yield index > 0 ? ",\n" : "\n";
    if (part && "result" in part)
      yield* [`${own.slice(0, -1)},"result":`, ...jsonPieces(part.result), "}"];
    else yield own;
  }
  yield "\n]\n}\n";
}

function unshaded(book: Book): Book {
  const parts = book.parts.map((part) =>
    "layout" in part ? { ...part, layout: { ...part.layout, shade: false } } : part,
  );
  return { ...book, parts };
}

/** A book in a format. The files of its figures have names that start with `stem`. */
export async function editionOf(book: Book, format: BookFormat, stem = "book"): Promise<Edition> {
  const plain = format === "markdown" || format === "dokuwiki";
  const blocks = blocksOf(plain ? unshaded(book) : book, await blankDocument());
  if (format === "json") return { content: bookAsJson(book, blocks) };
  if (format === "html") return { content: bookAsHtml(book, blocks) };
  if (format === "pdf")
    return { content: await (await import("./pdf.js")).bookAsPdf(book, blocks) };

  const pictures = new Map<string, Picture>();
  const filed = ({ name }: FigureBlock, drawn: Picture[]): string[] =>
    drawn.map((picture, index) => {
      // Only such names are safe in LaTeX, in a wiki and in a link alike.
      const words = `${stem} ${name} ${index > 0 ? index + 1 : ""}`
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu);
      const file = `${words?.join("-")}.${format === "latex" ? "pdf" : "svg"}`;
      pictures.set(file, picture);
      return file;
    });
  const content =
    format === "latex"
      ? bookAsLatex(book, blocks, filed)
      : bookAsMarkup(format === "markdown" ? MARKDOWN : DOKUWIKI, book, blocks, filed);
  const beside: Edition["beside"] = new Map();
  for (const [file, picture] of pictures) {
    const pdf = format === "latex" && (await import("../pdf-document.js")).pictureAsPdf(picture);
    beside.set(file, pdf ? await pdf : picture.svg);
  }
  return { content, beside };
}
