import type { PortableFormat } from "../options.js";
import type { Format } from "./format.js";

/**
 * The formats that a browser can write too. Each is loaded when it is used, which keeps start-up
 * short.
 */
export const PORTABLE_FORMATS = {
  text: { medium: "terminal", extensions: ["txt"], load: () => import("./text.js") },
  html: {
    medium: "screen",
    extensions: ["html", "htm"],
    takes: ["paper", "shade"],
    load: () => import("./html/index.js"),
  },
  markdown: {
    medium: "markup",
    extensions: ["md", "markdown"],
    pictures: "svg",
    load: () => import("./markup/markdown.js"),
  },
  dokuwiki: {
    medium: "markup",
    extensions: ["wiki", "dokuwiki"],
    pictures: "svg",
    load: () => import("./markup/dokuwiki.js"),
  },
  mediawiki: {
    medium: "markup",
    extensions: ["mediawiki"],
    takes: ["shade", "font"],
    pictures: "png",
    load: () => import("./markup/mediawiki.js"),
  },
  latex: {
    medium: "markup",
    extensions: ["tex"],
    takes: ["paper", "shade", "font"],
    pictures: "pdf",
    load: () => import("./paged/latex.js"),
  },
  tsv: { medium: "markup", extensions: ["tsv"], load: () => import("./tsv.js") },
  svg: {
    medium: "picture",
    extensions: ["svg"],
    takes: ["width", "shade"],
    load: () => import("./svg.js"),
  },
} satisfies Record<PortableFormat, Format>;
