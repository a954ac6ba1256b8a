// Keeps whatever was last pressed where it is, while messages, rows and tables come and go above it.
// Browsers' own scroll anchoring holds the top of the view instead, and Safari has none.

interface Hold {
  /** What scrolls, and the one element that fills it. */
  scroller: Element;
  content: HTMLElement;
  /** The pressed element and its ancestors, each with its distance from the top of `content`. The first that is still there counts. */
  places: [Element, number][];
}

function offsetIn(content: Element, element: Element): number {
  return element.getBoundingClientRect().top - content.getBoundingClientRect().top;
}

/**
 * Gives the content a least height, so that the view does not jump up when the content gets
 * shorter.
 */
function reserve({ scroller, content }: Omit<Hold, "places">, scrollTop: number): void {
  content.style.minHeight = `${scrollTop + scroller.clientHeight}px`;
}

function holdOn(target: Element): Hold | undefined {
  const page = { scroller: document.documentElement, content: document.body };
  reserve(page, scrollY);
  if (target.closest(".headline")) return undefined;
  const column = target.closest(".column");
  const { scroller, content } =
    column && getComputedStyle(column).overflowY === "auto"
      ? { scroller: column, content: column.firstElementChild as HTMLElement }
      : page;
  const places: Hold["places"] = [];
  for (let each: Element | null = target; each && each !== content; each = each.parentElement)
    places.push([each, offsetIn(content, each)]);
  return { scroller, content, places };
}

/**
 * Scrolls by a distance. The top cannot be scrolled past, so with `mayLeaveGap` a margin there
 * makes up the rest.
 */
function scrollBy(hold: Hold, distance: number, mayLeaveGap: boolean): void {
  const { scroller, content } = hold;
  const wanted = scroller.scrollTop + distance - (Number.parseFloat(content.style.marginTop) || 0);
  content.style.marginTop = mayLeaveGap && wanted < 0 ? `${-wanted}px` : "";
  reserve(hold, wanted);
  scroller.scrollTop = Math.max(0, wanted);
}

/** After a change to the page, scrolls by as much as the pressed element has moved. */
function compensate(hold: Hold): void {
  const { content } = hold;
  hold.places = hold.places.filter(([element]) => element.getClientRects().length > 0);
  if (hold.places.length === 0) return;
  const [[element, before]] = hold.places;
  const moved = offsetIn(content, element) - before;
  if (Math.abs(moved) < 0.5) return;
  scrollBy(hold, moved, true);
  hold.places = hold.places.map(([each]) => [each, offsetIn(content, each)]);
}

export function holdStill(root: Element): void {
  let hold: Hold | undefined;
  const set = (next?: Hold): void => {
    if (hold?.content.style.marginTop && hold.content !== next?.content) scrollBy(hold, 0, false);
    hold = next;
    document.documentElement.classList.toggle("held", hold !== undefined);
  };
  addEventListener("pointerdown", ({ target }) => set(holdOn(target as Element)), true);
  // A touch that turns into a scroll is cancelled.
  for (const type of ["pointercancel", "wheel", "keydown"])
    addEventListener(type, () => set(), { passive: true });
  addEventListener("hashchange", () => {
    set();
    // The room that was reserved for the last page would leave a shorter one out of sight.
    for (const content of [document.body, ...root.querySelectorAll<HTMLElement>(".column > *")])
      content.style.minHeight = "";
  });
  new MutationObserver(() => hold && compensate(hold)).observe(root, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["class", "open"],
  });
}
