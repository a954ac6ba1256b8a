import type { JSX } from "preact";
import { TABLE_STYLE } from "../../generated/table-style.js";
import { htmlPage } from "../page.js";
import type { Sheet } from "./sheet.js";
import { greyHex, type Table } from "./table.js";

function HtmlTable({ caption, side, top, columns, rows }: Table): JSX.Element {
  return (
    <table class="odds">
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

export function sheetAsHtml({ title, tables, notes }: Sheet): string {
  const body = (
    <main>
      <h1>{title}</h1>
      {tables.map((table) => (
        <div class="scroll">
          <HtmlTable {...table} />
        </div>
      ))}
      {notes.map((note) => (
        <p class="note">{note}</p>
      ))}
    </main>
  );
  return htmlPage({ title, style: TABLE_STYLE, body });
}
