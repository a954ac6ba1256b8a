import type { JSX } from "preact";
import { TABLE_STYLE } from "../../generated/table-style.js";
import { htmlPage } from "../page.js";
import { FittedTable } from "../table/html.js";
import { type Block, ENDLESS_PAGE, type FigureBlock, type TableBlock } from "./blocks.js";
import type { Book } from "./book.js";

function Pictures({ block }: { block: FigureBlock }): JSX.Element {
  return (
    <>
      {block.draw(ENDLESS_PAGE).map(({ svg, width }) => (
        <div
          class="scroll picture"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus.
          tabIndex={0}
          style={{ "--width": `${width.toFixed(1)}pt` }}
          dangerouslySetInnerHTML={{ __html: svg }}
        />
      ))}
    </>
  );
}

function Exhibit({ block, size }: { block: TableBlock | FigureBlock; size: number }): JSX.Element {
  const { name, caption, description, notes } = block;
  return (
    <figure id={name.toLowerCase().replace(" ", "-")}>
      <figcaption>{`${name}. ${caption}`}</figcaption>
      {description && <p>{description}</p>}
      {block.kind === "table" ? (
        block.tables.map((table) => <FittedTable table={table} size={size} />)
      ) : (
        <Pictures block={block} />
      )}
      {notes.length > 0 && <p class="note">{notes.join(" ")}</p>}
    </figure>
  );
}

export function bookAsHtml({ title, compact }: Book, blocks: Block[]): string {
  const Heading = blocks.some(({ kind }) => kind === "chapter") ? "h3" : "h2";
  const partOf = (block: Block): JSX.Element => {
    if ("text" in block) {
      if (block.kind === "chapter") return <h2 class="chapter">{block.text}</h2>;
      return block.kind === "text" ? <p>{block.text}</p> : <Heading>{block.text}</Heading>;
    }
    if (block.kind !== "remarks") return <Exhibit block={block} size={compact ? 7.5 : 8.5} />;
    return (
      <section class="remarks">
        <h2>{block.heading}</h2>
        {block.items.map(({ lead, text }) => (
          <p>
            <b>{lead}</b> {text}
          </p>
        ))}
      </section>
    );
  };
  const body = (
    <main class={compact ? "book compact" : "book"}>
      {title && <h1>{title}</h1>}
      {blocks.map(partOf)}
    </main>
  );
  return htmlPage({ title: title || "Ritual odds", style: TABLE_STYLE, body });
}
