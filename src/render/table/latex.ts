import { paragraphs, widthOf } from "../columns.js";
import type { Paper } from "./formats.js";
import type { Sheet } from "./sheet.js";
import { fitted, type Table, type TableCell } from "./table.js";

/** About how many digits of \small type fit across the page. */
const CHARACTERS_ACROSS = 104;
const LONGEST_LABEL = 44;

const COMMANDS: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  '"': "\\textquotedbl{}",
  "`": "\\textasciigrave{}",
  "−": "$-$",
  "≥": "$\\geq$",
  "≤": "$\\leq$",
  "≈": "$\\approx$",
};

function escapeLatex(text: string): string {
  return text.replace(
    /[\\~^<>|"`−≥≤≈]|([{}$&#_%])|([[\]*]|([-',])(?=\3))/g,
    (match, special, grouped) => {
      if (special) return `\\${match}`;
      // Braces keep "[" and "*" from joining the "\\" before them, and "--" from becoming a dash.
      return grouped ? `{${match}}{}` : COMMANDS[match];
    },
  );
}

function cellText({ text, grey }: TableCell): string {
  return (grey ? `\\cellcolor[gray]{${grey}}` : "") + escapeLatex(text);
}

function tableLines({ caption, side, top, columns, rows }: Table): string[] {
  const count = columns.length;
  const long = rows.some(({ label }) => widthOf(label) > LONGEST_LABEL);
  const spanning = ` & \\multicolumn{${count}}{c}{${escapeLatex(top)}} \\\\ \\cmidrule(l){2-${count + 1}}`;
  return [
    `\\begin{longtable}[l]{${long ? "p{0.4\\linewidth}" : "l"}${"r".repeat(count)}}`,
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
export function sheetAsLatex({ title, tables, notes }: Sheet, paper: Paper): string {
  const parts = tables.flatMap((table) =>
    fitted(table, CHARACTERS_ACROSS, (text) => widthOf(text) + 3),
  );
  return paragraphs([
    [
      `\\documentclass[${paper}paper]{article}`,
      "\\usepackage[margin=15mm]{geometry}",
      "\\usepackage{iftex}",
      "\\ifPDFTeX\\usepackage[T1]{fontenc}\\usepackage{lmodern}\\else\\usepackage{fontspec}\\fi",
      "\\usepackage{booktabs,longtable,colortbl}",
      "\\begin{document}",
    ],
    [`\\section*{${escapeLatex(title)}}`, "\\begingroup\\small"],
    ...parts.map(tableLines),
    [
      "\\footnotesize\\raggedright",
      ...notes.map((note) => `${escapeLatex(note)}\\par`),
      "\\endgroup",
    ],
    ["\\end{document}"],
  ]);
}
