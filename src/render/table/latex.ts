import { paragraphs } from "../columns.js";
import { textWidth } from "../lettering.js";
import type { Paper } from "./formats.js";
import { escapeLatex, needsUnicode } from "./latex-text.js";
import type { Sheet } from "./sheet.js";
import { columnWidths, fitted, type Table, type TableCell } from "./table.js";

/** In ems of \small type: the width of the page, and the space between two columns. */
const ROOM = 54;
const GAP = 1.3;

/** Latin Modern is narrower than the type that `textWidth` allows for. */
function widthOf(text: string): number {
  return Math.min(ROOM / 2, textWidth(text, 0.92) + GAP);
}

/** Each column has a set width, as longtable would otherwise need several runs to line them up. */
function columnsOf(table: Table): string {
  const [side, ...widths] = columnWidths(table, widthOf);
  const least = widthOf(table.top) / widths.length;
  const column = (align: string, width: number): string =>
    `>{\\ragged${align}\\arraybackslash}p{${(width - GAP).toFixed(1)}em}`;
  return (
    column("right", side) + widths.map((width) => column("left", Math.max(least, width))).join("")
  );
}

function cellText({ text, grey }: TableCell): string {
  return (grey ? `\\cellcolor[gray]{${grey}}` : "") + escapeLatex(text);
}

function tableLines(table: Table): string[] {
  const { caption, side, top, columns, rows } = table;
  const count = columns.length;
  const spanning = ` & \\multicolumn{${count}}{c}{${escapeLatex(top)}} \\\\ \\cmidrule(l){2-${count + 1}}`;
  return [
    `\\begin{longtable}[l]{${columnsOf(table)}}`,
    caption &&
      `\\multicolumn{${count + 1}}{@{}l}{\\rlap{\\parbox[b]{\\textwidth}{\\bfseries ${escapeLatex(caption)}\\strut}}} \\\\`,
    "\\toprule",
    top && spanning,
    `${[side, ...columns].map(escapeLatex).join(" & ")} \\\\`,
    "\\midrule\n\\endhead\n\\bottomrule\n\\endfoot",
    ...rows.map(
      ({ label, cells }) => `${[escapeLatex(label), ...cells.map(cellText)].join(" & ")} \\\\`,
    ),
    "\\end{longtable}",
  ].filter(Boolean);
}

/** A whole document. Its body can be pasted into any other that loads the same three table packages. */
export function sheetAsLatex({ title, description, tables, notes }: Sheet, paper: Paper): string {
  const body = paragraphs([
    [`\\section*{${escapeLatex(title)}}`],
    description ? [escapeLatex(description)] : [],
    ["\\begingroup\\small"],
    ...tables.flatMap((table) => fitted(table, ROOM, widthOf)).map(tableLines),
    [
      "\\footnotesize\\raggedright",
      ...notes.map((note) => `${escapeLatex(note)}\\par`),
      "\\endgroup",
    ],
  ]);
  return paragraphs([
    [
      `\\documentclass[${paper}paper]{article}`,
      "\\usepackage[margin=15mm]{geometry}",
      "\\usepackage{iftex}",
      ...(needsUnicode(body)
        ? ["\\RequireTUTeX % pdfLaTeX lacks some of these letters: use LuaLaTeX or XeLaTeX"]
        : []),
      "\\ifPDFTeX\\usepackage[T1]{fontenc}\\usepackage{lmodern}\\else\\usepackage{fontspec}\\fi",
      "\\usepackage{booktabs,longtable,colortbl}",
      "\\begin{document}",
    ],
    [body.trimEnd()],
    ["\\end{document}"],
  ]);
}
