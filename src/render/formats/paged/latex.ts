// Writes a LaTeX document.

import { cellText, type Document, type TableCell } from "../../document.js";
import { textWidth } from "../../text-width.js";
import { paragraphs } from "../columns.js";
import type { FittedTable } from "../fit.js";
import type { Page } from "../format.js";
import { keepGroupsOf, pageGeometry, type Typesetter } from "./keep-together.js";
import { escapeLatex, needsUnicode } from "./latex-text.js";

/**
 * For each kind of document: the margin in points, a table's font size and its em in points, the
 * gap between blocks, the spacing of rows, and the widest that a column is stretched, in ems.
 */
const STYLES = {
  sheet: { margin: 42.5, type: "\\small", em: 9.22, gap: "\\bigskip", rows: 1, stretched: 0 },
  roomy: { margin: 56.7, type: "\\small", em: 9.22, gap: "\\bigskip", rows: 1.1, stretched: 13 },
  compact: {
    margin: 31.2,
    type: "\\footnotesize",
    em: 8.47,
    gap: "\\medskip",
    rows: 0.95,
    stretched: 13,
  },
};
const HEADINGS = {
  title: "\\huge",
  chapter: "\\LARGE",
  heading: "\\Large",
  caption: "\\normalsize",
};
/** In ems: the space between two columns. */
const GAP = 1.3;
/**
 * Starts a new page unless this one has room for the headings and first lines of something long.
 */
const ROOM_FOR_ROWS =
  "\\penalty0\\ifdim\\dimexpr\\pagegoal-\\pagetotal<18\\baselineskip\\newpage\\fi";

/**
 * A cell's width in ems. Latin Modern is narrower than the font that `textWidth` allows for, except
 * in capitals.
 */
function widthOf(text: string): number {
  return textWidth(text, /^\p{Lu}+$/u.test(text) ? 1.05 : 0.92) + GAP;
}

/** Each column has a set width, as longtable would otherwise need several runs to line them up. */
function columnsOf({ widths, align, stretch }: FittedTable): string {
  const figures = stretch ? `left\\rightskip=${(stretch / 2).toFixed(2)}em` : "left";
  const columns = widths.map(
    (width, i) =>
      `>{\\ragged${align[i] === "r" ? figures : "right"}\\arraybackslash}p{${(width - GAP).toFixed(2)}em}`,
  );
  return columns.join("");
}

function shaded(cell: TableCell): string {
  return (cell.grey ? `\\cellcolor[gray]{${cell.grey}}` : "") + escapeLatex(cellText(cell));
}

/**
 * A `tabular` can go anywhere, even in one column of two. Only a long table needs a `longtable`.
 */
function tableLines(part: FittedTable, long: boolean, bold: boolean): string[] {
  const { caption, top, head, rows } = part;
  const { length } = head;
  return [
    `\\begin{${long ? "longtable}[l]" : "tabular}[t]"}{${columnsOf(part)}}`,
    caption &&
      `\\multicolumn{${length}}{@{}l}{\\rlap{\\parbox[b]{\\linewidth}{${bold ? "\\bfseries " : ""}${escapeLatex(caption)}\\strut}}} \\\\`,
    "\\toprule",
    top &&
      ` & \\multicolumn{${length - 1}}{c}{${escapeLatex(top)}} \\\\ \\cmidrule(l){2-${length}}`,
    `${head.map(escapeLatex).join(" & ")} \\\\`,
    long ? "\\midrule\n\\endhead\n\\bottomrule\n\\endfoot" : "\\midrule",
    ...rows.map(
      ({ cells, opens }) =>
        `${opens ? "\\addlinespace\n" : ""}${cells.map(shaded).join(" & ")} \\\\`,
    ),
    long ? "\\end{longtable}" : "\\bottomrule\n\\end{tabular}\\par",
  ].filter((line): line is string => Boolean(line));
}

/**
 * Nothing in the document floats or refers ahead, so one run of LaTeX is enough. Its body uses no
 * macro of ours, and can be pasted into any document that loads the same packages.
 */
export function write(document: Document, { paper, file }: Page): string {
  const book = document.look === "book";
  const style = STYLES[book ? (document.compact ? "compact" : "roomy") : "sheet"];
  const { size, margin, inside } = pageGeometry(paper, style.margin);
  const page = { ...inside, width: inside.width - 0.5 };
  const typesetter: Typesetter<string[]> = {
    page,
    fit: { room: page.width / style.em - 0.1, widthOf, stretched: style.stretched },
    heading({ level, text }) {
      if (book || level === "caption")
        return [
          `{${HEADINGS[level]}\\bfseries\\raggedright\\strut ${escapeLatex(text)}\\par}\\nobreak\\smallskip`,
        ];
      return [`\\${level === "title" ? "" : "sub"}section*{${escapeLatex(text)}}`];
    },
    paragraph({ text, opening, look }) {
      const words = `\\noindent ${opening ? `\\textbf{${escapeLatex(opening)}} ` : ""}${escapeLatex(text)}\\strut\\par`;
      if (look === "note") return [`\\nobreak\\smallskip{\\footnotesize${words}}`];
      return [opening ? `{${style.type}${words}}` : words];
    },
    list: (items) => [
      "\\begin{itemize}",
      ...items.map((item) => `\\item{} ${escapeLatex(item)}`),
      "\\end{itemize}",
    ],
    code: (text) => text.split("\n").map((line) => `\\noindent\\texttt{${escapeLatex(line)}}\\par`),
    table: (part, long) => [
      `{${style.type}\\tabcolsep=0.65em${long ? "" : "\\noindent"}`,
      ...tableLines(part, long, !book),
      "}",
    ],
    pictures: (pictures, { name = "" }) =>
      (file?.(name, pictures) ?? []).map((each) => [`\\includegraphics{${each}}\\par`]),
  };
  const body = paragraphs(
    keepGroupsOf(document, typesetter).map(({ items, long, opens, close }, index) => [
      opens && index > 0 ? "\\clearpage" : `\\par${close ? "\\smallskip" : style.gap}`,
      ...(long
        ? [...(close ? [] : [ROOM_FOR_ROWS]), ...items.flat()]
        : ["\\noindent\\begin{minipage}[t]{\\linewidth}", ...items.flat(), "\\end{minipage}"]),
    ]),
  );
  const points = (length: number): string => `${length.toFixed(2)}bp`;
  const foot = `\\footnotesize\\parbox[t]{.9\\textwidth}{${escapeLatex(document.title)}}\\hfil\\thepage`;
  const preamble = [
    "\\documentclass{article}",
    `\\usepackage[papersize={${points(size.width)},${points(size.height)}},margin=${points(margin)},footskip=${points(margin * 0.45)}]{geometry}`,
    "\\usepackage{iftex}",
    needsUnicode(body + foot) &&
      "\\RequireTUTeX % pdfLaTeX lacks some of these letters: use LuaLaTeX or XeLaTeX",
    "\\ifPDFTeX\\usepackage[T1]{fontenc}\\usepackage{lmodern}\\else\\usepackage{fontspec}\\fi",
    `\\usepackage{booktabs,longtable,colortbl${book ? ",graphicx" : ""}}`,
    `\\setlength\\parindent{0pt}\\raggedbottom\\renewcommand\\arraystretch{${style.rows}}`,
    "\\setlength\\LTpre{0pt}\\setlength\\LTpost{0pt}\\setlength\\emergencystretch{3em}",
    book && `\\makeatletter\\def\\@oddfoot{${foot}}\\makeatother`,
    "\\begin{document}",
  ];
  return paragraphs([
    preamble.filter((line) => line !== false),
    [body.trimEnd()],
    ["\\end{document}"],
  ]);
}
