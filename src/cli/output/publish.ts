// From an answer to the file or the terminal that was asked for.

import { dirname, join, parse } from "node:path";
import { at, InputError } from "../../errors.js";
import { type Answer, writeAnswer } from "../../render/answers/answer.js";
import type { Picture } from "../../render/charts/picture/shapes.js";
import type { Content, Page } from "../../render/formats/format.js";
import { FORMATS } from "../../render/formats/node.js";
import { type Layout, layoutParsers } from "../../scenario/layout.js";
import { checkSize, MOST_REPORT_CELLS } from "../../scenario/limits.js";
import { blocking } from "../interrupt.js";
import type { CommandOptions } from "../options.js";
import { checkOutPath, deliver, printNotes } from "./deliver.js";
import { destinationOf, writeWhole } from "./files.js";
import { documentFormat, extensionsOf, type FormatName, formatOf } from "./formats.js";
import { checkReplaceable } from "./replaceable.js";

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

/** Checks all that can be checked of the output before anything is run. `handled` are page options that the answer itself follows, in any format. */
export async function outputOf(
  options: CommandOptions,
  formats: readonly FormatName[],
  handled: string[] = [],
): Promise<Output> {
  const { out, paper, width, font } = options;
  const format = formatOf(options, formats);
  const { binary, takes = [] } = documentFormat(format) ?? {};
  if (binary && (out ?? "-") === "-" && process.stdout.isTTY)
    throw new InputError(`${format} needs a file: add --out odds.${extensionsOf(format)[0]}`);
  const ignored = (["paper", "width", "font", "shade"] as const).filter(
    (name) => options[name] !== undefined && !takes.includes(name) && !handled.includes(name),
  );
  const page = {
    paper: paper === undefined ? paper : at("--paper", () => layoutParsers.paper(paper)),
    width: width === undefined ? width : at("--width", () => layoutParsers.width(width)),
    font,
  };
  if (font !== undefined && takes.includes("font")) {
    const { Fonts } = await import("../../render/formats/fonts.js");
    at("--font", () => new Fonts(font));
    checkOutPath(out, [font]);
  }
  printNotes(ignored.map((name) => `--${name} has no effect in ${format}.`));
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

/** An answer in a format. One such as Markdown keeps its pictures in files, whose names start with `stem`. */
export async function contentOf(
  answer: Answer,
  { format, page }: Output,
  stem = "",
): Promise<{ content: Content; pictureFiles: Map<string, Content> }> {
  const pictureFiles = new Map<string, Content>();
  const document = documentFormat(format);
  if (!document)
    return { content: (await answer[format as "json" | "csv"]?.()) ?? "", pictureFiles };
  const { pictures: kind = "svg" } = document;
  const filed = new Map<string, Picture>();
  const file = (name: string, pictures: Picture[]): string[] =>
    pictures.map((picture, index) => {
      // Only such names are safe in LaTeX, in a wiki and in a link alike.
      const words = `${stem} ${name} ${index > 0 ? index + 1 : ""}`
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu);
      const fileName = `${words?.join("-")}.${kind}`;
      filed.set(fileName, picture);
      return fileName;
    });
  const content = await writeAnswer(answer, document, { ...page, file });
  for (const [name, picture] of filed)
    pictureFiles.set(name, await (await FORMATS[kind].load()).writePicture(picture, page));
  return { content, pictureFiles };
}

/** Writes an answer, and any picture files that go with it. */
export async function publish(
  answer: Answer,
  output: Output,
  { layout, slow = false, sources }: Publishing = {},
): Promise<void> {
  const { format, out = "-" } = output;
  const page = { ...output.page, paper: output.page.paper ?? layout?.paper };
  const { content, pictureFiles } = await blocking(slow, () =>
    contentOf(answer, { format, page }, parse(out).name),
  );
  if (pictureFiles.size === 0) return deliver(out, content, format);
  const files = new Map(
    [...pictureFiles].map(([name, picture]) => [join(dirname(out), name), picture]),
  );
  for (const path of files.keys()) {
    checkReplaceable(path);
    checkOutPath(path, sources);
  }
  await writeWhole(files.set(out, content));
}
