// A document's table as HTML. The calculator uses it too.

import type { JSX } from "preact";
import { greyHex } from "../../charts/colour.js";
import type { Table, TableCell } from "../../document.js";

/**
 * A column with a text of more characters than this may wrap. On a phone it would otherwise push
 * the figures out of sight.
 */
const LONGEST_UNWRAPPED = 20;

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

function contentOf({ text, margin, asides = [], colour, look }: TableCell): string {
  return (
    (colour ? `<span class="dot" style="background:${colour}"></span>` : "") +
    (look === "code" ? `<code>${escaped(text)}</code>` : escaped(text)) +
    (margin ? `<small> ${escaped(margin)}</small>` : "") +
    asides.map((aside) => `<i> ${escaped(aside)}</i>`).join("")
  );
}

export function HtmlTable({ caption, top, head, align, rows, look, kinds }: Table): JSX.Element {
  const classes = [...align].map((side, column) => {
    if (side === "r") return undefined;
    const wordy = rows.some(({ cells }) => (cells[column]?.text.length ?? 0) > LONGEST_UNWRAPPED);
    return [side === "l" && "said", wordy && "wordy"].filter(Boolean).join(" ") || undefined;
  });
  // The body is built as a string. It may have 100,000 cells, and JSX would take five times as
  // long.
  const cellOf = (cell: TableCell, column: number): string => {
    const name = align[column] === "h" && cell.text ? "th" : "td";
    const style = cell.wide ? "said" : (cell.look ?? classes[column]);
    const attributes =
      (name === "th" ? ' scope="row"' : "") +
      (style ? ` class="${style}"` : "") +
      (cell.wide ? ` colspan="${head.length - column}"` : "") +
      (cell.grey ? ` style="background:${greyHex(cell.grey)}"` : "");
    return `<${name}${attributes}>${contentOf(cell)}</${name}>`;
  };
  const body = rows.map(
    ({ cells, opens }) => `<tr${opens ? ' class="opens"' : ""}>${cells.map(cellOf).join("")}</tr>`,
  );
  return (
    <table
      class={look === "answer" ? look : "numbers"}
      id={look === "cells" ? look : undefined}
      style={{ "--columns": head.length }}
    >
      {caption && <caption>{caption}</caption>}
      {head.some(Boolean) && (
        <thead>
          {top && (
            <tr>
              <td />
              <th scope="colgroup" colSpan={head.length - 1} class="top">
                {top}
              </th>
            </tr>
          )}
          <tr>
            {head.map((text, column) =>
              text ? (
                <th
                  scope="col"
                  class={align[column] === "r" ? undefined : "side"}
                  data-kind={kinds?.[column]}
                >
                  {text}
                </th>
              ) : (
                <td />
              ),
            )}
          </tr>
        </thead>
      )}
      <tbody dangerouslySetInnerHTML={{ __html: body.join("") }} />
    </table>
  );
}
