// How a chart is described before it is drawn. A panel is one plot with its own axes, and a chart
// is one or more groups of panels. Each panel is a function that draws itself, so that a format can
// draw it at whatever width it has.

/** The least length of a legend's colour bar, in pixels. */
export const LEGEND_LENGTH = 200;

/** A colour bar. */
export interface Legend {
  /** Colours at even steps along the scale, and labels at shares of its length. */
  colours: string[];
  ticks: { at: number; text: string }[];
}

/** A chart's key: what its colours, lines and patterns mean. */
export interface KeyEntries {
  legend?: Legend;
  /** A sample of each curve. `symbol` is an SVG path, centred on the origin. */
  lines?: { label: string; colour: string; dash: string; symbol?: string }[];
  /** A small sample of each special kind of cell, such as "illegal", with its meaning. */
  chips?: [kind: string, words: string][];
  remark?: string;
}

/** What a panel is told when it is drawn. */
export interface ChartFrame {
  /** A prefix for the ids of its SVG patterns, which must be unique in the page. */
  id: string;
  /** What a screen reader says. */
  label: string;
  /** The width available to it, in pixels. The default is a phone's width. */
  room?: number;
  /** Set for print, where it takes all of its room. */
  fill?: boolean;
  /** For print in black and white: its curves differ by more than colour. */
  grey?: boolean;
}

/** Panels that share a key. */
export interface PanelGroup {
  heading?: string;
  key?: KeyEntries;
  panels: {
    heading?: string;
    draw(frame: ChartFrame): SVGElement;
    /** For a report: a few words after the heading. */
    aside?: string;
    /** What a screen reader says, if not the chart's label. */
    label?: string;
    /** For a report: the drop-down menus' values that show it, such as "ring=0 case=2". */
    at?: string;
  }[];
  /**
   * The titles of its axes. They cannot wrap, so a figure that is too narrow for one is refused.
   */
  axisTitles?: string[];
  /**
   * Whether a panel reads well at this many pixels, which decides how many share a row in print.
   * Unless given, about a phone's width is enough.
   */
  fits?(room: number): boolean;
  /** For a report: a line under the heading. */
  note?: string;
  /** For a report: how many panels are on show at once, if menus hide the rest. */
  visibleCount?: number;
  /** For a report: set if it is drawn only at a phone's width, and not for wide screens too. */
  narrow?: boolean;
}
