// A plate is charts with their headings, key and notes, as one SVG that stands alone. Reports run
// this in the reader's browser, so it needs nothing but the charts' own elements.

import { LINE, linesOf, SQUARE, TYPE, textWidth } from "../lettering.js";
import { BLACK, greyOf } from "./colour.js";

/** The least length of a colour scale, in pixels. */
export const RAMP = 200;

export interface Legend {
  /** Colours at even steps along the scale, and labels at shares of its length. */
  colours: string[];
  ticks: { at: number; text: string }[];
}

/** What a figure's colours, lines and marks mean. */
export interface KeyEntries {
  legend?: Legend;
  /** `symbol` is a path about the origin. */
  lines?: { label: string; colour: string; dash: string; symbol?: string }[];
  chips?: [kind: string, words: string][];
  remark?: string;
}

/** The panels that share a key. */
export interface Group {
  heading?: string;
  key?: KeyEntries;
  panels: { heading?: string; chart: Element }[];
}

export interface Plate {
  /** What a screen reader says. */
  label: string;
  caption?: string;
  groups: Group[];
  notes: string[];
  /** In pixels, inside the margin. */
  width: number;
  margin: number;
  /** How many panels make a row. Groups of one panel each share rows too. */
  across: number;
  /** The points that a pixel takes on paper. */
  scale?: number;
  grey?: boolean;
  /** Keeps its ids apart from those of other plates in one page. */
  id?: string;
}

/** A finished plate, and its size in points. */
export interface Picture {
  svg: string;
  width: number;
  height: number;
}

interface Box {
  height: number;
  markup: string;
}

const GUTTER = 18;
const CAPTION = 12.5;
/** What only a live page has a use for, and a chart's size, which a group cannot have. */
const UNSAVED = /^(class|style|role|pointer-events|paint-order|xmlns.*|aria-.*|data-.*)$/;
const SIZE = /^(width|height|viewBox|font-family)$/i;

export function panelWidth(width: number, across: number): number {
  return Math.floor((width - GUTTER * (across - 1)) / across);
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function tag(name: string, attributes: Record<string, string | number>, inner = ""): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? +value.toFixed(2) : escaped(value)}"`,
  );
  return `<${name}${written.join("")}${inner ? `>${inner}</${name}>` : "/>"}`;
}

/** A chart as a group of plain shapes, which any drawing program reads. */
function markupOf(node: Node): string {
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
  const inner = [...element.childNodes].map(markupOf).join("");
  const markup = tag(localName === "svg" ? "g" : localName, attributes, inner);
  // Few programs know paint-order, so type with a halo is set again on top of it.
  return element.hasAttribute("paint-order")
    ? markup + tag(localName, { ...attributes, stroke: "none" }, inner)
    : markup;
}

function moved(x: number, y: number, markup: string): string {
  return tag("g", { transform: `translate(${+x.toFixed(2)} ${+y.toFixed(2)})` }, markup);
}

function stacked(boxes: Box[], gap: number): Box {
  let [y, markup] = [0, ""];
  for (const box of boxes.filter(({ height }) => height > 0)) {
    markup += moved(0, y, box.markup);
    y += box.height + gap;
  }
  return { height: Math.max(0, y - gap), markup };
}

function inRows(boxes: Box[], across: number, width: number): Box {
  const rows: Box[] = [];
  for (let first = 0; first < boxes.length; first += across) {
    const row = boxes.slice(first, first + across);
    rows.push({
      height: Math.max(...row.map(({ height }) => height)),
      markup: row.map(({ markup }, i) => moved(i * (width + GUTTER), 0, markup)).join(""),
    });
  }
  return stacked(rows, 10);
}

/** A plate's fonts are narrower than those that `textWidth` allows for, except in square characters. */
function breadthOf(text: string, bold = false): number {
  return bold ? 1.04 : SQUARE.test(text) ? 1 : 0.92;
}

function words(text: string | undefined, width: number, bold = false, size = TYPE): Box {
  const lines = text ? linesOf(text, width / breadthOf(text, bold), size) : [];
  const leading = size + 3;
  const markup = lines.map((line, n) => tag("text", { y: size + n * leading }, escaped(line)));
  return {
    height: lines.length * leading,
    markup: tag(
      "g",
      { "font-size": size, ...(bold && { "font-weight": "bold" }) },
      markup.join(""),
    ),
  };
}

function rampOf({ colours, ticks }: Legend, id: string, room: number): Box & { width: number } {
  const [before, after] = [ticks[0], ticks.at(-1)].map((tick) => textWidth(tick?.text ?? "") / 2);
  const length = Math.min(RAMP, room - before - after);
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
  return { width: before + length + after, height: 27, markup: moved(before, 0, shapes.join("")) };
}

function keyOf({ key = {}, panels }: Group, id: string, room: number): Box {
  const { legend, lines = [], chips = [], remark } = key;
  const entry = (sample: string, indent: number, text: string): Box & { width: number } => {
    const { height, markup } = words(text, room - indent);
    return {
      width: indent + textWidth(text) * breadthOf(text),
      height,
      markup: sample + moved(indent, 0, markup),
    };
  };
  const [hatch, dots] = [...panels[0].chart.querySelectorAll("pattern")].map(
    (pattern) => `url(#${pattern.getAttribute("id")})`,
  );
  const entries = [
    ...(legend ? [rampOf(legend, id, room)] : []),
    ...lines.map(({ label, colour, dash, symbol }) => {
      const line = { d: "M0 7H34", stroke: colour, "stroke-width": 2, "stroke-dasharray": dash };
      const mark = symbol ? moved(17, 7, tag("path", { d: symbol, fill: colour })) : "";
      return entry(tag("path", line) + mark, 39, label);
    }),
    ...chips.map(([kind, text]) => {
      const fill = { illegal: hatch, unfunded: dots }[kind] ?? "#ffffff";
      const stroke = kind === "turned" ? "#14181f" : "#b4b9c2";
      return entry(tag("rect", { x: 0.5, y: 1.5, width: 18, height: 11, fill, stroke }), 24, text);
    }),
    ...(remark ? [entry("", 0, remark)] : []),
  ];
  const rows: Box[] = [];
  let x = Infinity;
  for (const { width, height, markup } of entries) {
    if (x + width > room) x = 0;
    const row = (x > 0 && rows.pop()) || { height: 0, markup: "" };
    rows.push({ height: Math.max(row.height, height), markup: row.markup + moved(x, 0, markup) });
    x += width + 14;
  }
  return stacked(rows, 3);
}

function groupsOf({ groups, width, across, id = "" }: Plate): Box {
  const abreast = groups.length > 1 && groups.every(({ panels }) => panels.length === 1);
  const shared = new Set(groups.map(({ key }) => JSON.stringify(key))).size === 1;
  const narrow = panelWidth(width, across);
  const room = abreast ? narrow : width;
  const boxes = groups.map((group, index) => {
    const panels = group.panels.map(({ heading, chart }) => {
      const drawing = { height: Number(chart.getAttribute("height")), markup: markupOf(chart) };
      return stacked([words(heading, narrow, true), drawing], 1);
    });
    const key = shared ? [] : [keyOf(group, `${id}ramp-${index}`, room)];
    return stacked([words(group.heading, room, true), inRows(panels, across, narrow), ...key], 4);
  });
  const key = shared ? [keyOf(groups[0], `${id}ramp`, width)] : [];
  return stacked([inRows(boxes, abreast ? across : 1, room), ...key], 5);
}

export function pictureOf(plate: Plate): Picture {
  const { label, caption, notes, margin, scale = 0.75, grey } = plate;
  const footnotes = notes.map((note) => words(note, plate.width));
  const whole = stacked(
    [words(caption, plate.width, true, CAPTION), groupsOf(plate), stacked(footnotes, 1)],
    LINE / 2,
  );
  const [width, height] = [plate.width + 2 * margin, Math.ceil(whole.height + 2 * margin)];
  const millimetres = (pixels: number): string => `${+((pixels * scale * 25.4) / 72).toFixed(2)}mm`;
  const svg = tag(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      width: millimetres(width),
      height: millimetres(height),
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "font-family": "Helvetica, Arial, sans-serif",
      "font-size": TYPE,
    },
    tag("title", {}, escaped(label)) +
      tag("rect", { width, height, fill: "#ffffff" }) +
      moved(margin, margin, whole.markup),
  );
  return {
    // A user's text has no bare quotation mark, so only attributes match.
    svg: `${grey ? svg.replace(/(?<==")#[\da-f]{6}(?=")/g, (colour) => greyOf(colour)) : svg}\n`,
    width: width * scale,
    height: height * scale,
  };
}

/** One chart from a page, as a file to save. */
export function savedChart(
  chart: Element,
  {
    label,
    caption,
    notes,
    ...group
  }: Pick<Plate, "label" | "caption" | "notes"> & Omit<Group, "panels">,
): string {
  const width = Math.max(320, Number(chart.getAttribute("width")));
  const groups = [{ ...group, panels: [{ chart }] }];
  return pictureOf({ label, caption, notes, groups, width, margin: 12, across: 1 }).svg;
}
