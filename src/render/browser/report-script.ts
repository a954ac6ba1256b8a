// The script of a report. The page can be read without it: it adds the copy buttons, the menus that
// choose among panels, and the charts' tooltips.
//
// Each shape in a chart has the index of its cell in `data-cell`, and a tooltip is made from that
// row of the table of numbers.

import { offerTools } from "./report-buttons.js";

offerTools();

for (const form of document.querySelectorAll<HTMLFormElement>("form.selectors")) {
  const show = (): void => {
    const picks = [...form.querySelectorAll("select")].map(({ name, value }) => `${name}=${value}`);
    for (const panel of form.parentElement?.querySelectorAll<HTMLElement>("[data-at]") ?? []) {
      const at = panel.dataset.at?.split(" ");
      panel.hidden = !picks.every((pick) => at?.includes(pick));
    }
  };
  form.hidden = false;
  form.addEventListener("change", show);
  // After Back, the browser puts the reader's choices in again, and fires no change.
  addEventListener("pageshow", show);
  show();
}

const table = document.querySelector<HTMLTableElement>("#cells");
const tip = document.createElement("div");
tip.className = "tip";
tip.hidden = true;
document.body.append(tip);
for (const title of document.querySelectorAll("[data-cell] > title")) title.remove();

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * A tooltip for one cell, from its row in the table of numbers: the whole row, or `only` the
 * quantity with that heading.
 */
function describe(index: number, only?: string): HTMLElement {
  const heads = [...(table?.rows[0].cells ?? [])];
  const cells = [...(table?.tBodies[0].rows[index].cells ?? [])];
  const named = (i: number): string => `${heads[i].textContent} ${cells[i].textContent}`;
  const where = (test: (i: number) => boolean): number[] =>
    [...cells.keys()].filter((i) => cells[i].textContent && test(i));
  const measures = where((i) =>
    only ? heads[i].textContent === only : (heads[i].dataset.kind ?? "fact") !== "fact",
  );
  return element(
    "div",
    element(
      "b",
      where((i) => cells[i].tagName === "TH")
        .map(named)
        .join(" · "),
    ),
    element("p", cells.find((cell) => cell.classList.contains("said"))?.textContent ?? ""),
    element(
      "table",
      ...measures.map((i) =>
        element("tr", element("th", heads[i].textContent ?? ""), cells[i].cloneNode(true)),
      ),
    ),
    element(
      "p",
      where((i) => !only && heads[i].dataset.kind === "fact")
        .map(named)
        .join(" · "),
    ),
  );
}

/**
 * In pixels: how near the pointer must be to a dot, and how close two dots must be to share a
 * tooltip.
 */
const REACH = 14;
const SAME_SPOT = 1.5;
/** A screen of fewer pixels across gets a short tooltip, placed clear of its chart. */
const PHONE = 600;

/** The shape under the pointer, or else the nearest dot and any others that it covers. */
function shapesAt({ target, clientX, clientY }: PointerEvent): Element[] {
  const shape = (target as Element).closest("[data-cell]:not(circle)");
  if (shape) return [shape];
  const dots = [
    ...((target as Element).closest("svg")?.querySelectorAll("circle[data-cell]") ?? []),
  ];
  const distances = dots.map((dot) => {
    const { x, y, width, height } = dot.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  });
  const nearest = Math.min(...distances);
  const { x, y } = dots[distances.indexOf(nearest)]?.getBoundingClientRect() ?? {};
  return dots.filter((dot) => {
    const other = dot.getBoundingClientRect();
    return nearest < REACH && other.x === x && Math.abs(other.y - y) < SAME_SPOT;
  });
}

/** Shows the tooltip for whatever is under the pointer, or hides it. */
function updateTooltip(event: PointerEvent): void {
  const { clientX, clientY } = event;
  const shapes = shapesAt(event);
  tip.hidden = shapes.length === 0;
  if (tip.hidden) return;
  const drawn = shapes[0].closest<HTMLElement>("[data-quantity]")?.dataset.quantity;
  const phone = document.documentElement.clientWidth < PHONE;
  const only = shapes.length > 1 || phone ? drawn : undefined;
  tip.replaceChildren(
    ...shapes.map((shape) => describe(Number(shape.getAttribute("data-cell")), only)),
  );
  const place = (at: number, size: number, room: number): string =>
    `${Math.max(4, at + 16 + size < room ? at + 16 : at - 16 - size)}px`;
  tip.style.left = place(clientX, tip.offsetWidth, document.documentElement.clientWidth);
  tip.style.top = place(clientY, tip.offsetHeight, innerHeight);
  if (!phone) return;
  // There is no room beside a chart, so the tip goes under or over it, or else to the far edge of
  // the screen.
  const { top, bottom } = (shapes[0].closest("svg") as Element).getBoundingClientRect();
  const lowest = innerHeight - tip.offsetHeight - 4;
  const clear = [bottom + 4, top - tip.offsetHeight - 4].find((at) => at >= 4 && at <= lowest);
  tip.style.top = `${clear ?? (clientY > innerHeight / 2 ? 4 : lowest)}px`;
}

addEventListener("pointermove", updateTooltip);
addEventListener("pointerdown", updateTooltip);
addEventListener("scroll", () => tip.toggleAttribute("hidden", true), { passive: true });
