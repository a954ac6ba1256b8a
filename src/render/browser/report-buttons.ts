// Runs in a report: adds the buttons that copy or save each chart and table. What they give is made
// from the page itself, so the file need not hold a second copy.

import { savedChart } from "../charts/picture/plate.js";
import { fileNameFrom } from "../data/file-name.js";
import { copyAndAnnounce, copyPicture, copyTable, tableAsPicture, tableIn } from "./copy.js";
import { saveFile } from "./save-file.js";

/** A longer table makes a picture that nobody could read. */
const MOST_PICTURED_ROWS = 100;

/**
 * The captions for a copy: those of the chart that an element is in, if any, and those of the whole
 * report.
 */
function notesOf(element: Element): string[] {
  const holders = [element.closest<HTMLElement>(".groups"), element.closest("main")];
  return holders.flatMap((holder) => JSON.parse(holder?.dataset.notes ?? "[]"));
}

/** The chart that is on show, wide or narrow, as an SVG file with its key and captions. */
function chartIn(holder: Element): { svg: string; label: string } {
  const charts = [...holder.querySelectorAll("svg")];
  const chart = charts.find((each) => each.getClientRects().length > 0) ?? charts[0];
  const group = holder.closest(".group");
  const label = chart.getAttribute("aria-label") ?? "";
  const key = JSON.parse(group?.querySelector<HTMLElement>("[data-key]")?.dataset.key ?? "{}");
  const groupNote = group?.querySelector(":scope > .note")?.textContent;
  // A group with a note, such as the changes from the base, has other units than its card's note
  // says.
  const notes = groupNote
    ? [groupNote, ...notesOf(document.querySelector("main") as Element)]
    : notesOf(holder);
  return {
    label,
    svg: savedChart(chart, { label, caption: document.title, heading: label, key, notes }),
  };
}

function save(holder: Element): void {
  const { label, svg } = chartIn(holder);
  const name = fileNameFrom(`${document.title.slice(0, 40)} ${label}`, 120);
  saveFile(`${name}.svg`, "image/svg+xml", svg);
}

function buttonFor(label: string, press: (button: HTMLElement) => void): HTMLElement {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    textContent: label,
  });
  button.addEventListener("click", () => press(button));
  return button;
}

function copier(label: string, copy: () => Promise<void>): HTMLElement {
  return buttonFor(label, (button) =>
    copyAndAnnounce(copy, (words = label) => button.replaceChildren(words)),
  );
}

function offer(holder: Element, buttons: HTMLElement[]): void {
  const tools = Object.assign(document.createElement("div"), {
    className: "tools",
    ariaLive: "polite",
  });
  tools.append(...buttons);
  holder.after(tools);
}

/** A large report holds its CSV gzipped. This unpacks it when the link is clicked. */
function offerUnpacked(link: HTMLAnchorElement): void {
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    const bytes = Uint8Array.from(atob(link.href.split(",")[1]), (byte) => byte.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    saveFile(link.download.replace(/\.gz$/, ""), "text/csv", await new Response(unpacked).blob());
  });
}

export function offerTools(): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[download$='.gz']"))
    offerUnpacked(link);
  for (const holder of document.querySelectorAll(".chart"))
    offer(holder, [
      copier("Copy picture", () => copyPicture(chartIn(holder).svg)),
      buttonFor("Save SVG", () => save(holder)),
    ]);
  for (const table of document.querySelectorAll<HTMLTableElement>(".scroll > table")) {
    const caption =
      table.closest("figure, section")?.querySelector("figcaption, h2, h3")?.textContent ?? "";
    const picture = (): string =>
      tableAsPicture({ ...tableIn(table), caption }, document.title, notesOf(table));
    offer(table.parentElement as Element, [
      copier("Copy table", () => copyTable(tableIn(table))),
      ...(table.rows.length <= MOST_PICTURED_ROWS
        ? [copier("Copy picture", () => copyPicture(picture()))]
        : []),
    ]);
  }
}
