/** The least length of a colour scale, in pixels. */
export const LEGEND_LENGTH = 200;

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

/** Where a chart is drawn. */
export interface ChartFrame {
  /** Unique in the page, for its patterns. */
  id: string;
  /** What a screen reader says. */
  label: string;
  /** The most pixels that it may be wide. A phone's, unless given. */
  room?: number;
  /** For print: it takes all of its room. */
  fill?: boolean;
  /** For print in black and white: its curves differ by more than colour. */
  grey?: boolean;
}

/** The panels that share a key, described so that they can be drawn at any width. */
export interface PanelGroup {
  heading?: string;
  key?: KeyEntries;
  panels: {
    heading?: string;
    draw(frame: ChartFrame): SVGElement;
    /** For a screen: a few words after the heading, what a screen reader says, and the reader's choices that show it. */
    aside?: string;
    label?: string;
    at?: string;
  }[];
  /** The titles of its axes, each of which is one line. */
  titles?: string[];
  /** Whether a panel of so many pixels is as good as a wider one. Unless given, one of a phone's width is. */
  fits?(room: number): boolean;
  /** For a screen: a line under the heading, and how many panels are seen at one time. */
  note?: string;
  seen?: number;
  /** For a screen: set if it is drawn only once, at a phone's width. */
  narrow?: boolean;
}
