// Runs in a report. It only adds to the page, which reads without it.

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

/** A cell's row in the table of numbers, laid out as a card. */
function describe(index: number): HTMLElement[] {
  const heads = [...(table?.rows[0].cells ?? [])];
  const cells = [...(table?.tBodies[0].rows[index].cells ?? [])];
  const named = (i: number): string => `${heads[i].textContent} ${cells[i].textContent}`;
  const where = (test: (i: number) => boolean): number[] =>
    [...cells.keys()].filter((i) => cells[i].textContent && test(i));
  const measures = where((i) => (heads[i].dataset.kind ?? "fact") !== "fact");
  return [
    element(
      "b",
      where((i) => cells[i].tagName === "TH")
        .map(named)
        .join(" · "),
    ),
    element("p", cells.find((cell) => cell.className === "said")?.textContent ?? ""),
    element(
      "table",
      ...measures.map((i) =>
        element("tr", element("th", heads[i].textContent ?? ""), cells[i].cloneNode(true)),
      ),
    ),
    element(
      "p",
      where((i) => heads[i].dataset.kind === "fact")
        .map(named)
        .join(" · "),
    ),
  ];
}

function point({ target, clientX, clientY }: PointerEvent): void {
  const index = (target as Element).closest("[data-cell]")?.getAttribute("data-cell");
  tip.hidden = !index;
  if (!index) return;
  if (tip.dataset.index !== index) tip.replaceChildren(...describe(Number(index)));
  tip.dataset.index = index;
  const place = (at: number, size: number, room: number): string =>
    `${Math.max(4, at + 16 + size < room ? at + 16 : at - 16 - size)}px`;
  tip.style.left = place(clientX, tip.offsetWidth, document.documentElement.clientWidth);
  tip.style.top = place(clientY, tip.offsetHeight, innerHeight);
}

addEventListener("pointermove", point);
addEventListener("pointerdown", point);
addEventListener("scroll", () => tip.toggleAttribute("hidden", true), { passive: true });
