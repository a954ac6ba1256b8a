// From an answer to the file or the terminal that was asked for.

import { dirname, join, parse } from "node:path";
import { at, InputError } from "../errors.js";
import { type Answer, writeAnswer } from "../render/answers/answer.js";
import type { Picture } from "../render/charts/shapes.js";
import type { Content, Page } from "../render/formats/format.js";
import { FORMATS } from "../render/formats/node.js";
import { type Layout, layoutParsers } from "../scenario/layout.js";
import { checkSize, MOST_REPORT_CELLS } from "../scenario/limits.js";
import { destinationOf, writeWhole } from "./files.js";
import { documentFormat, extensionsOf, type FormatName, formatOf } from "./formats.js";
import { blocking } from "./interrupt.js";
import type { Options } from "./options.js";
import { checkOut, deliver, tell } from "./output.js";
import { checkReplaceable } from "./unnamed.js";

/** Where an answer is to go, and in what form. */
export interface Output {
  format: FormatName;
  out?: string;
  page: Page;
}

export function isStreamed({ out = "-" }: Output): boolean {
  return out === "-" || destinationOf(out).stream;
}

/** Whether a format lays its answer out as a page or a picture, which is slow for very many cells. */
function isDrawn({ format }: Output): boolean {
  return ["screen", "paper", "picture"].includes(documentFormat(format)?.medium ?? "");
}

export function checkCells(output: Output, cells: number, what = "a report"): void {
  if (isDrawn(output))
    checkSize(
      cells,
      MOST_REPORT_CELLS,
      output.format === "html" ? what : `${what} in ${output.format}`,
    );
}

/** Checks all that can be checked of the output before anything is run. `own` are options that the answer follows itself. */
export async function outputOf(
  options: Options,
  formats: readonly FormatName[],
  own: string[] = [],
): Promise<Output> {
  const { out, paper, width, font } = options;
  const format = formatOf(options, formats);
  const { binary, takes = [] } = documentFormat(format) ?? {};
  if (binary && (out ?? "-") === "-" && process.stdout.isTTY)
    throw new InputError(`${format} needs a file: add --out odds.${extensionsOf(format)[0]}`);
  const idle = (["paper", "width", "font", "shade"] as const).filter(
    (name) => options[name] !== undefined && !takes.includes(name) && !own.includes(name),
  );
  const page = {
    paper: paper === undefined ? paper : at("--paper", () => layoutParsers.paper(paper)),
    width: width === undefined ? width : at("--width", () => layoutParsers.width(width)),
    font,
  };
  if (font !== undefined && takes.includes("font")) {
    const { Fonts } = await import("../render/formats/fonts.js");
    at("--font", () => new Fonts(font));
    checkOut(out, [font]);
  }
  tell(idle.map((name) => `--${name} has no effect in ${format}.`));
  return { format, out, page };
}

interface Publishing {
  /** Its paper holds unless an option gives another. */
  layout?: Layout;
  /** Set if laying it out may take more than a moment. */
  slow?: boolean;
  /** The files that were read, which no picture beside the output may replace. */
  sources?: string[];
}

/** An answer in a format, and the pictures that go beside it, by names that start with `stem`. */
export async function contentOf(
  answer: Answer,
  { format, page }: Output,
  stem = "",
): Promise<{ content: Content; beside: Map<string, Content> }> {
  const beside = new Map<string, Content>();
  const document = documentFormat(format);
  if (!document) return { content: (await answer[format as "json" | "csv"]?.()) ?? "", beside };
  const { pictures: kind = "svg" } = document;
  const filed = new Map<string, Picture>();
  const file = (name: string, pictures: Picture[]): string[] =>
    pictures.map((picture, index) => {
      // Only such names are safe in LaTeX, in a wiki and in a link alike.
      const words = `${stem} ${name} ${index > 0 ? index + 1 : ""}`
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu);
      const own = `${words?.join("-")}.${kind}`;
      filed.set(own, picture);
      return own;
    });
  const content = await writeAnswer(answer, document, { ...page, file });
  for (const [name, picture] of filed)
    beside.set(name, await (await FORMATS[kind].load()).writePicture(picture, page));
  return { content, beside };
}

export async function publish(
  answer: Answer,
  output: Output,
  { layout, slow = false, sources }: Publishing = {},
): Promise<void> {
  const { format, out = "-" } = output;
  const page = { ...output.page, paper: output.page.paper ?? layout?.paper };
  const { content, beside } = await blocking(slow, () =>
    contentOf(answer, { format, page }, parse(out).name),
  );
  if (beside.size === 0) return deliver(out, content, format);
  const files = new Map([...beside].map(([name, picture]) => [join(dirname(out), name), picture]));
  for (const path of files.keys()) {
    checkReplaceable(path);
    checkOut(path, sources);
  }
  await writeWhole(files.set(out, content));
}
