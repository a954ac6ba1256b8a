// Composes a plate: drawn panels with their headings and keys, as one SVG picture. A report also
// runs this in the reader's browser, to save a chart, so it takes finished SVG elements and does
// not import Plot.

import { LINE_HEIGHT, textWidth } from "../../text-width.js";
import { BLACK } from "../colour.js";
import { LEGEND_LENGTH, type Legend, type PanelGroup } from "../panels.js";
import {
  escaped,
  NARROW,
  pictureFrom,
  type SvgBox,
  stacked,
  tag,
  textBox,
  translated,
  widthFactor,
} from "./shapes.js";

interface DrawnGroup extends Pick<PanelGroup, "heading" | "key"> {
  panels: { heading?: string; chart: Element }[];
}

export interface Plate {
  groups: DrawnGroup[];
  /** In pixels. */
  width: number;
  /** How many panels make a row. Groups of one panel each share rows too. */
  across: number;
  /** Keeps its ids apart from those of other plates in one page. */
  id: string;
}

const GUTTER = 18;
/** Attributes that only a live page needs. */
const UNSAVED = /^(class|style|role|pointer-events|paint-order|xmlns.*|aria-.*|data-.*)$/;
/** Attributes of a panel's <svg> that are dropped when it becomes a <g>. */
const SIZE = /^(width|height|viewBox|font-family)$/i;

export function panelWidth(width: number, across: number): number {
  return Math.floor((width - GUTTER * (across - 1)) / across);
}

/** A panel as a group of plain shapes, which any drawing program can read. */
function plainMarkup(node: Node): string {
  if (node.nodeType !== 1) return escaped(node.textContent ?? "");
  const element = node as Element;
  const { localName } = element;
  if (localName === "title") return "";
  const kept = [...element.attributes].filter(
    ({ name }) => !UNSAVED.test(name) && !(localName === "svg" && SIZE.test(name)),
  );
  const attributes = Object.fromEntries(
    kept.map(({ name, value }) => [name, value === "currentColor" ? BLACK : value]),
  );
  const inner = [...element.childNodes].map(plainMarkup).join("");
  const markup = tag(localName === "svg" ? "g" : localName, attributes, inner);
  // Few programs know paint-order, and would draw a halo over its text. So the text is drawn again.
  return element.hasAttribute("paint-order")
    ? markup + tag(localName, { ...attributes, stroke: "none" }, inner)
    : markup;
}

/** Sets boxes of one `width` in rows of `across`. */
function inRows(boxes: SvgBox[], across: number, width: number): SvgBox {
  const rows: SvgBox[] = [];
  for (let first = 0; first < boxes.length; first += across) {
    const row = boxes.slice(first, first + across);
    rows.push({
      height: Math.max(...row.map(({ height }) => height)),
      markup: row.map(({ markup }, i) => translated(i * (width + GUTTER), 0, markup)).join(""),
    });
  }
  return stacked(rows, 10);
}

function legendBox(
  { colours, ticks }: Legend,
  id: string,
  room: number,
): SvgBox & { width: number } {
  const [before, after] = [ticks[0], ticks.at(-1)].map((tick) => textWidth(tick?.text ?? "") / 2);
  const length = Math.min(LEGEND_LENGTH, room - before - after);
  const stops = colours.map((colour, index) =>
    tag("stop", { offset: index / (colours.length - 1), "stop-color": colour }),
  );
  const bar = { y: 2, width: length, height: 10, stroke: "#b4b9c2", "stroke-width": 0.5 };
  const labels = ticks.map(({ at, text }) =>
    tag("text", { x: at * length, y: 24, "text-anchor": "middle" }, escaped(text)),
  );
  const shapes = [
    tag("linearGradient", { id }, stops.join("")),
    tag("rect", { ...bar, fill: `url(#${id})` }),
    ...labels,
  ];
  return {
    width: before + length + after,
    height: 27,
    markup: translated(before, 0, shapes.join("")),
  };
}

/** A group's key. Its entries run on like words, and wrap to fit the `room`. */
function keyBox({ key = {}, panels }: DrawnGroup, id: string, room: number): SvgBox {
  const { legend, lines = [], chips = [], remark } = key;
  const entry = (sample: string, indent: number, text: string): SvgBox & { width: number } => {
    const { height, markup } = textBox(text, room - indent);
    return {
      width: indent + textWidth(text) * widthFactor(text),
      height,
      markup: sample + translated(indent, 0, markup),
    };
  };
  const [hatch, dots] = [...panels[0].chart.querySelectorAll("pattern")].map(
    (pattern) => `url(#${pattern.getAttribute("id")})`,
  );
  const entries = [
    ...(legend ? [legendBox(legend, id, room)] : []),
    ...lines.map(({ label, colour, dash, symbol }) => {
      const line = { d: "M0 7H34", stroke: colour, "stroke-width": 2, "stroke-dasharray": dash };
      const mark = symbol ? translated(17, 7, tag("path", { d: symbol, fill: colour })) : "";
      return entry(tag("path", line) + mark, 39, label);
    }),
    ...chips.map(([kind, text]) => {
      const fill = { illegal: hatch, unfunded: dots }[kind] ?? "#ffffff";
      const stroke = kind === "turned" ? "#14181f" : "#b4b9c2";
      return entry(tag("rect", { x: 0.5, y: 1.5, width: 18, height: 11, fill, stroke }), 24, text);
    }),
    ...(remark ? [entry("", 0, remark)] : []),
  ];
  const rows: SvgBox[] = [];
  let x = Infinity;
  for (const { width, height, markup } of entries) {
    if (x + width > room) x = 0;
    const row = (x > 0 && rows.pop()) || { height: 0, markup: "" };
    rows.push({
      height: Math.max(row.height, height),
      markup: row.markup + translated(x, 0, markup),
    });
    x += width + 14;
  }
  return stacked(rows, 3);
}

/** If every group has the same key, it is drawn once at the foot. */
export function plateBox({ groups, width, across, id }: Plate): SvgBox {
  const abreast = groups.length > 1 && groups.every(({ panels }) => panels.length === 1);
  const shared = new Set(groups.map(({ key }) => JSON.stringify(key))).size === 1;
  const narrow = panelWidth(width, across);
  const room = abreast ? narrow : width;
  const boxes = groups.map((group, index) => {
    const panels = group.panels.map(({ heading, chart }) => {
      const drawing = { height: Number(chart.getAttribute("height")), markup: plainMarkup(chart) };
      return stacked([textBox(heading, narrow, { bold: true }), drawing], 1);
    });
    const key = shared ? [] : [keyBox(group, `${id}ramp-${index}`, room)];
    return stacked(
      [textBox(group.heading, room, { bold: true }), inRows(panels, across, narrow), ...key],
      4,
    );
  });
  const key = shared ? [keyBox(groups[0], `${id}ramp`, width)] : [];
  return stacked([inRows(boxes, abreast ? across : 1, room), ...key], 5);
}

interface Saved extends Omit<DrawnGroup, "panels"> {
  label: string;
  caption: string;
  notes: string[];
}

/**
 * One panel from a page as an SVG file, with a caption, key and notes so that it can be read on its
 * own.
 */
export function savedChart(chart: Element, { label, caption, notes, ...group }: Saved): string {
  const width = Math.max(NARROW, Number(chart.getAttribute("width")));
  const boxes = [
    textBox(caption, width, { bold: true, size: 12.5 }),
    plateBox({ groups: [{ ...group, panels: [{ chart }] }], width, across: 1, id: "" }),
    stacked(
      notes.map((note) => textBox(note, width)),
      1,
    ),
  ];
  return pictureFrom(stacked(boxes, LINE_HEIGHT / 2), { label, width, margin: 12, scale: 0.75 })
    .svg;
}
