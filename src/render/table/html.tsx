import type { JSX } from "preact";
import { TABLE_STYLE } from "../../generated/table-style.js";
import { greyHex } from "../charts/colour.js";
import { textWidth } from "../lettering.js";
import { htmlPage } from "../page.js";
import type { Sheet } from "./sheet.js";
import { fitted, type Table } from "./table.js";

/** The width of a printed page in points, and a cell's padding in ems, as table.css has it. */
const ROOM = 510;
const PADDING = 1.2;

function HtmlTable({ caption, side, top, columns, rows }: Table): JSX.Element {
  return (
    <table class="odds" style={{ "--columns": columns.length + 1 }}>
      {caption && <caption>{caption}</caption>}
      <thead>
        {top && (
          <tr>
            <td />
            <th scope="colgroup" colSpan={columns.length} class="top">
              {top}
            </th>
          </tr>
        )}
        <tr>
          {side ? (
            <th scope="col" class="side">
              {side}
            </th>
          ) : (
            <td />
          )}
          {columns.map((column) => (
            <th scope="col">{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ label, cells }) => (
          <tr>
            {label ? (
              <th scope="row" class="side">
                {label}
              </th>
            ) : (
              <td />
            )}
            {cells.map(({ text, grey }) => (
              <td style={grey ? { background: greyHex(grey) } : undefined}>{text}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A table that scrolls on a screen, and is cut into parts on paper, where its type is of `size` points. */
export function FittedTable({ table, size = 10 }: { table: Table; size?: number }): JSX.Element {
  const parts = fitted(table, ROOM / size, (text) => textWidth(text, 1) + PADDING);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus. */}
      <div class={parts.length > 1 ? "scroll whole" : "scroll"} tabIndex={0}>
        <HtmlTable {...table} />
      </div>
      {parts.length > 1 &&
        parts.map((part) => (
          <div class="scroll part">
            <HtmlTable {...part} />
          </div>
        ))}
    </>
  );
}

export function sheetAsHtml({ title, description, tables, notes }: Sheet): string {
  const body = (
    <main>
      <h1>{title}</h1>
      {description && <p>{description}</p>}
      {tables.map((table) => (
        <FittedTable table={table} />
      ))}
      {notes.map((note) => (
        <p class="note">{note}</p>
      ))}
    </main>
  );
  return htmlPage({ title, style: TABLE_STYLE, body });
}
