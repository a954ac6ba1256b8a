// Charts in HTML. Each is drawn for a wide screen, and again for a phone if the first would not fit
// one. The style sheet shows one of the two, so text is never shrunk and no script is needed.

import type { JSX } from "preact";
import type { PanelGroup } from "../../charts/panels.js";
import { picturesOf } from "../../charts/picture/paging.js";
import { NARROW, WIDE } from "../../charts/picture/shapes.js";
import type { Chart } from "../../document.js";
import { ChartKey } from "./key.js";

/** The pixels inside a card on a full screen, and between its panels. */
const CARD = 1026;
const GAP = 16;
/** The width in points at which a printed chart is drawn again for a phone. */
const PHONE_POINTS = 218;

/** A group of panels, with the SVG of each. */
export interface GroupMarkup extends PanelGroup {
  markups: string[];
  /** How many panels are seen at one time, and the pixels that the widest needs. */
  count: number;
  width: number;
}

/** Plot places shapes to sixteen digits, and two decimals are enough. */
function markupOf(chart: SVGElement): string {
  return chart.outerHTML.replace(/<(?:rect|circle|line|path|text) [^>]*\.\d{3}[^>]*>/g, (shape) =>
    shape.replace(/(\.\d\d)\d+(?![\de])/g, "$1"),
  );
}

/** `id` keeps its patterns apart from those of the page's other charts. */
export function drawnGroups({ groups, label }: Chart, id: string): GroupMarkup[] {
  return groups.map((group, number) => {
    let width = 0;
    const markups = group.panels.map((panel, index) => {
      const draw = (room: number): SVGElement =>
        panel.draw({ id: `${id}-${number}-${index}-${room}`, label: panel.label ?? label, room });
      const first = draw(group.narrow ? NARROW : WIDE);
      const needed = Number(first.getAttribute("width"));
      width = Math.max(width, needed);
      if (group.narrow || needed <= NARROW) return markupOf(first);
      const second = draw(NARROW);
      first.classList.add("wide");
      second.classList.add("narrow");
      return markupOf(first) + markupOf(second);
    });
    return { ...group, markups, width, count: group.visibleCount ?? markups.length };
  });
}

/**
 * CSS variables that lay out `count` panels of one `width` in as few rows as will fit, with about
 * as many in each.
 */
export function panelStyle(count: number, width: number): Record<string, string | number> {
  const rows = Math.ceil(count / Math.max(1, Math.floor(CARD / (width + GAP))));
  return { "--panel": `${width}px`, "--count": count, "--across": Math.ceil(count / rows) };
}

/** A chart in a report. Its headings and key are HTML, and only the panels are SVG. */
export function LiveChart({ chart, groups }: { chart: Chart; groups: GroupMarkup[] }): JSX.Element {
  return (
    <div class="groups" data-quantity={chart.label} data-notes={JSON.stringify(chart.notes)}>
      {groups.map(({ heading, note, key, panels, markups, count, width }) => (
        <div class="group" style={panelStyle(count, width)}>
          {heading && <h3>{heading}</h3>}
          {note && <p class="note">{note}</p>}
          {key && <ChartKey entries={key} />}
          <div class="panels">
            {panels.map(({ heading, aside, at }, index) => (
              <figure data-at={at}>
                {(heading || aside) && (
                  <figcaption>{[heading, aside].filter(Boolean).join(" · ")}</figcaption>
                )}
                <div class="chart" dangerouslySetInnerHTML={{ __html: markups[index] }} />
              </figure>
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}

/** A chart as it is in print: one picture, with its headings and keys in it. */
export function PrintedChart({ chart }: { chart: Chart }): JSX.Element {
  const [wide] = picturesOf(chart);
  const phone = { ...chart, name: `narrow ${chart.name}`, optional: true };
  const [narrow] =
    wide.width > PHONE_POINTS + 25
      ? picturesOf(phone, { width: PHONE_POINTS, height: Infinity })
      : [];
  const looks = narrow ? { wide, narrow } : { only: wide };
  return (
    <>
      {Object.entries(looks).map(([look, { svg, width }]) => (
        <div
          class={`picture ${look}`}
          style={{ "--width": `${width.toFixed(1)}pt` }}
          dangerouslySetInnerHTML={{ __html: svg }}
        />
      ))}
    </>
  );
}
