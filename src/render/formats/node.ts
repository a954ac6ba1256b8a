import type { FileFormat } from "../options.js";
import type { Format } from "./format.js";
import { PORTABLE_FORMATS } from "./index.js";

/** Every format. PDF, docx and PNG need Node, for their font files. */
export const FORMATS = {
  ...PORTABLE_FORMATS,
  pdf: {
    medium: "paper",
    extensions: ["pdf"],
    takes: ["paper", "shade", "font"],
    binary: true,
    load: () => import("./paged/pdf.js"),
  },
  docx: {
    medium: "paper",
    extensions: ["docx"],
    takes: ["paper", "shade", "font"],
    binary: true,
    load: () => import("./paged/docx.js"),
  },
  png: {
    medium: "picture",
    extensions: ["png"],
    takes: ["width", "shade", "font"],
    binary: true,
    load: () => import("./png.js"),
  },
} satisfies Record<FileFormat, Format>;
