// Writes HTML. A report is an interactive page (report.css and its script), and any other document
// is a plain page that looks as it will in print (print.css).

import type { ComponentChildren, JSX } from "preact";
import { PRINT_STYLE } from "../../../generated/print-style.js";
import { REPORT_SCRIPT } from "../../../generated/report-script.js";
import { REPORT_STYLE } from "../../../generated/report-style.js";
import { paperSize } from "../../../scenario/layout.js";
import {
  type Block,
  type Chart,
  type Document,
  itemText,
  type List,
  type Section,
  type Table,
} from "../../document.js";
import { textWidth } from "../../text-width.js";
import { fitTable } from "../fit.js";
import { hasChapters } from "../flatten.js";
import type { Page } from "../format.js";
import { drawnGroups, type GroupMarkup, LiveChart, PrintedChart, panelStyle } from "./chart.js";
import { CommandLine } from "./command-line.js";
import { ShareBar } from "./outcome-bar.js";
import { htmlPage } from "./page.js";
import { HtmlTable } from "./table.js";

/**
 * The points of a page's width that a browser leaves blank in print, and a cell's padding in ems,
 * as print.css sets it.
 */
const MARGINS = 85;
const PADDING = 1.2;
/** The CSS classes for each look of a paragraph. */
const PARAGRAPHS = {
  description: "lead",
  verdict: "findings written-answer",
  remark: "remark",
  warning: "flat",
  note: "note",
  method: "note method",
};

/** A wide table, which scrolls sideways and can be reached by keyboard. */
function Scroll({ look, children }: { look?: string; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus.
    <div class={look ? `scroll ${look}` : "scroll"} tabIndex={0}>
      {children}
    </div>
  );
}

/**
 * The menus that choose among a section's panels. A report's script reveals them, and hides the
 * other panels. With no script, or in print, every panel is shown.
 */
function Menus({ menus = [] }: Section): JSX.Element | null {
  if (menus.length === 0) return null;
  return (
    <form class="selectors" hidden>
      {menus.map(({ name, label, labels }) => (
        <label>
          {label}
          <select name={name}>
            {labels.map((text, index) => (
              <option value={index}>{text}</option>
            ))}
          </select>
        </label>
      ))}
    </form>
  );
}

class HtmlWriter {
  /** Set for a report. */
  readonly live: boolean;
  private readonly document: Document;
  private readonly page: Page;
  private readonly drawn = new Map<Chart, GroupMarkup[]>();

  constructor(document: Document, page: Page) {
    this.live = document.look === "report";
    this.document = document;
    this.page = page;
  }

  /** `depth` is the level that a heading among these blocks has: 2 for <h2>. */
  blocks(blocks: Block[], depth: number): ComponentChildren {
    return blocks.map((block) => this.block(block, depth));
  }

  private block(block: Block, depth: number): ComponentChildren {
    switch (block.kind) {
      case "heading": {
        if (block.level === "chapter") return <h2 class="chapter">{block.text}</h2>;
        return hasChapters(this.document) ? <h3>{block.text}</h3> : <h2>{block.text}</h2>;
      }
      case "paragraph":
        return (
          <p class={block.look && PARAGRAPHS[block.look]}>
            {block.opening && <b>{block.opening} </b>}
            {block.text}
          </p>
        );
      case "list":
        return this.list(block, depth);
      case "code":
        return block.text.includes("\n") ? (
          <pre>{block.text}</pre>
        ) : (
          <CommandLine command={block.text} />
        );
      case "download":
        return (
          <p>
            <a class="button" href={block.address} download={block.file}>
              {block.label}
            </a>
          </p>
        );
      case "table":
        return this.table(block);
      case "chart":
        return this.live ? (
          <LiveChart chart={block} groups={this.groupsOf(block)} />
        ) : (
          <PrintedChart chart={block} />
        );
      case "section":
        return this.section(block, depth);
    }
  }

  /**
   * Draws a chart, or recalls it: cards that stand side by side need its width before it is
   * written.
   */
  private groupsOf(chart: Chart): GroupMarkup[] {
    const groups = this.drawn.get(chart) ?? drawnGroups(chart, `c${this.drawn.size}`);
    this.drawn.set(chart, groups);
    return groups;
  }

  private list({ heading, items, look }: List, depth: number): ComponentChildren {
    const texts = items.map(itemText);
    if (look === "notes")
      return (this.document.look === "book" ? [texts.join(" ")] : texts).map((text) => (
        <p class="note">{text}</p>
      ));
    const Tag = depth > 2 ? "h3" : "h2";
    return (
      <>
        {heading && <Tag>{heading}</Tag>}
        <ul class={look === "settings" ? "given" : look}>
          {items.map((item, i) => (
            <li class={typeof item === "object" && item.marked ? "marked" : undefined}>
              {texts[i]}
            </li>
          ))}
        </ul>
      </>
    );
  }

  /**
   * A table that is too wide for the paper is written twice: whole for the screen, and in parts for
   * print.
   */
  private table(table: Table): ComponentChildren {
    const { look, compact } = this.document;
    const type = look === "book" ? (compact ? 7.5 : 8.5) : 10;
    const room = (paperSize(this.page.paper ?? "a4").width - MARGINS) / type;
    const parts = this.live
      ? []
      : fitTable(table, { room, widthOf: (text) => textWidth(text, 1) + PADDING });
    const shares = table.rows.flatMap(({ cells: [{ colour }], bar = 0 }) =>
      colour ? { colour, share: bar } : [],
    );
    return (
      <>
        {shares.length > 0 && <ShareBar shares={shares} />}
        <Scroll look={parts.length > 1 ? "whole" : table.look === "cells" ? "long" : undefined}>
          <HtmlTable {...table} />
        </Scroll>
        {parts.length > 1 &&
          parts.map((part) => (
            <div class="scroll part">
              <HtmlTable {...part} />
            </div>
          ))}
      </>
    );
  }

  private section(section: Section, depth: number): ComponentChildren {
    const { heading, look, blocks, print, open, at } = section;
    const inner = this.blocks(blocks, depth + Number(heading !== undefined));
    if (look === "fold")
      return (
        <details open={open} class={print}>
          <summary>{heading}</summary>
          {inner}
        </details>
      );
    if (look === "panel" || look === "exhibit")
      return (
        <figure {...(look === "exhibit" ? { id: at } : { "data-at": at })}>
          {heading && <figcaption>{heading}</figcaption>}
          {inner}
        </figure>
      );
    if (look === "abreast") {
      // Every card is given the same room, so that they line up.
      const cards = blocks
        .flatMap((card) => (card.kind === "section" ? card.blocks : []))
        .flatMap((block) => (block.kind === "chart" ? [this.groupsOf(block)] : []));
      const counts = cards.map((groups) => groups.reduce((total, { count }) => total + count, 0));
      const style = panelStyle(
        Math.max(1, ...counts),
        Math.max(0, ...cards.flat().map(({ width }) => width)),
      );
      return (
        <div class="figures" style={style}>
          {inner}
        </div>
      );
    }
    const Tag = depth > 2 ? "h3" : "h2";
    return (
      <section
        class={
          [look === "verdict" ? "findings" : look, print].filter(Boolean).join(" ") || undefined
        }
      >
        {heading && <Tag>{heading}</Tag>}
        <Menus {...section} />
        {inner}
      </section>
    );
  }
}

/** One self-contained page. */
export function write(document: Document, page: Page = {}): string {
  const {
    title,
    untitled,
    opening = [],
    blocks,
    look,
    compact,
    maker,
    links = [],
    notes,
  } = document;
  const writer = new HtmlWriter(document, page);
  const body = (
    <main class={compact ? `${look} compact` : look} data-notes={JSON.stringify(notes)}>
      <header>
        {writer.live && (
          <nav>
            <span>{maker ?? "ritual-odds"}</span>
            {links.map(({ text, href }) => (
              <a href={href}>{text}</a>
            ))}
          </nav>
        )}
        {title && !untitled && <h1>{title}</h1>}
        {writer.blocks(opening, 2)}
      </header>
      {writer.blocks(blocks, 2)}
    </main>
  );
  const size =
    page.paper && Object.values(paperSize(page.paper)).map((side) => `${side.toFixed(1)}pt`);
  return htmlPage({
    title: title || "Ritual odds",
    style:
      (writer.live ? REPORT_STYLE : PRINT_STYLE) + (size ? `@page{size:${size.join(" ")}}` : ""),
    script: writer.live ? REPORT_SCRIPT : undefined,
    body,
  });
}
