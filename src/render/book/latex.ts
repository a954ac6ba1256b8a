import type { Picture } from "../charts/plate.js";
import { paragraphs } from "../columns.js";
import { latexDocument, partsOf, tableLines } from "../table/latex.js";
import { escapeLatex } from "../table/latex-text.js";
import { PAPERS } from "../table/table.js";
import {
  type Block,
  type Captioned,
  continued,
  type FigureBlock,
  isLong,
  isTitled,
  runsOf,
  SHORT,
} from "./blocks.js";
import type { Book } from "./book.js";

/** The margin in millimetres, the type of a table with its em in points, and the space between blocks. */
const STYLES = {
  roomy: { margin: 20, type: "\\small", em: 9.22, gap: "\\bigskipamount", rows: 1.1 },
  compact: { margin: 11, type: "\\footnotesize", em: 8.47, gap: "\\medskipamount", rows: 0.95 },
};
/** The points of a page that a figure leaves for its headings, caption and notes. */
const BESIDE_FIGURE = 130;

interface Setting {
  style: (typeof STYLES)["roomy"];
  page: { width: number; height: number };
  /** Puts a figure's pictures in files beside the book, and gives their names. */
  filed(block: FigureBlock, pictures: Picture[]): string[];
}

/** Some lines that are kept on one page, unless they are `long`. */
interface Piece {
  lines: string[];
  long?: boolean;
}

/** Nothing here floats or refers ahead, which is why one run is enough. */
function preambleOf(title: string, { margin, gap, rows }: Setting["style"]): string[] {
  return [
    "\\usepackage{graphicx}",
    `\\setlength\\footskip{${(margin * 0.45).toFixed(1)}mm}`,
    `\\setlength\\parindent{0pt}\\raggedbottom\\renewcommand\\arraystretch{${rows}}`,
    "\\setlength\\LTpre{0pt}\\setlength\\LTpost{0pt}\\setlength\\emergencystretch{3em}",
    `\\newenvironment{together}{\\par\\addvspace{${gap}}\\begin{minipage}[t]{\\linewidth}}{\\end{minipage}\\par\\addvspace{${gap}}}`,
    "% Starts a new page unless this one has room for the headings and first lines of something long.",
    "\\newcommand\\roomforrows{\\par\\bigskip\\penalty0\\ifdim\\dimexpr\\pagegoal-\\pagetotal<18\\baselineskip\\newpage\\fi}",
    "\\newcommand\\bookheading[2]{{#1\\bfseries\\raggedright\\strut#2\\par}\\nobreak\\smallskip}",
    `\\makeatletter\\def\\@oddfoot{\\footnotesize\\parbox[t]{.9\\textwidth}{${escapeLatex(title)}}\\hfil\\thepage}\\makeatother`,
  ];
}

function captionOf({ name, caption, description }: Captioned): string[] {
  return [
    `\\bookheading{\\normalsize}{${name}. ${escapeLatex(caption)}}`,
    ...(description ? [`${escapeLatex(description)}\\par\\nobreak\\smallskip`] : []),
  ];
}

function piecesOf(block: Block, { style, page, filed }: Setting): Piece[] {
  if ("text" in block)
    return [
      { lines: [`${escapeLatex(block.text)}\\strut\\par`], long: block.text.length > SHORT.text },
    ];
  if (block.kind === "remarks") {
    const items = block.items.map(
      ({ lead, text }) => `\\textbf{${escapeLatex(lead)}} ${escapeLatex(text)}\\par\\smallskip`,
    );
    const lines = [`\\bookheading{\\large}{${block.heading}}`, `{${style.type}`, ...items, "}"];
    return [{ lines, long: items.join().length > 4000 }];
  }
  const room = page.width / style.em - 0.1;
  const pieces: Piece[] =
    block.kind === "table"
      ? continued(
          block.name,
          block.tables.flatMap((table) => partsOf(table, room)),
        ).map((part) => {
          const long = isLong(part);
          return {
            lines: [`{${style.type}\\tabcolsep=0.65em`, ...tableLines(part, room, !long), "}"],
            long,
          };
        })
      : filed(block, block.draw(page)).map((name, index) => ({
          lines: [
            ...(index > 0 ? [`${block.name}, continued\\par\\smallskip`] : []),
            `\\includegraphics{${name}}\\par`,
          ],
        }));
  pieces[0].lines.unshift(...captionOf(block));
  if (block.notes.length > 0) {
    const notes = `\\nobreak\\smallskip{\\footnotesize ${escapeLatex(block.notes.join(" "))}\\strut\\par}`;
    const last = pieces[pieces.length - 1];
    if (notes.length > 1500) pieces.push({ lines: [notes], long: true });
    else last.lines.push(notes);
  }
  return pieces;
}

export function bookAsLatex(book: Book, blocks: Block[], filed: Setting["filed"]): string {
  const { title, paper, compact } = book;
  const style = STYLES[compact ? "compact" : "roomy"];
  const margins = (2 * style.margin * 72) / 25.4;
  const { width, height } = PAPERS[paper];
  const page = { width: width - margins - 0.5, height: height - margins - BESIDE_FIGURE };
  const body = runsOf(blocks).flatMap(({ headings, block }, run) => {
    const [first = { lines: [] }, ...rest] = block ? piecesOf(block, { style, page, filed }) : [];
    const chapter = headings[0]?.kind === "chapter";
    const titled = run === 0 && isTitled(book);
    const opening = [
      ...(titled ? [`\\bookheading{\\huge}{${escapeLatex(title)}}\\medskip`] : []),
      ...headings.map(
        ({ kind, text }) =>
          `\\bookheading{${kind === "chapter" ? "\\LARGE" : "\\Large"}}{${escapeLatex(text)}}`,
      ),
    ];
    const pieces = [{ ...first, lines: [...opening, ...first.lines] }, ...rest];
    return [
      chapter && run > 0 ? ["\\clearpage"] : [],
      ...pieces.map(({ lines, long }) =>
        long ? ["\\roomforrows", ...lines] : ["\\begin{together}", ...lines, "\\end{together}"],
      ),
    ];
  });
  return latexDocument(paragraphs(body), paper, style.margin, preambleOf(title, style));
}
