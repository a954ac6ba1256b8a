// The library in Node: all that a browser gets, and PDF.

export * from "./index.js";
export { toFigurePdf, toHandout, toPdf } from "./render/pdf.js";
