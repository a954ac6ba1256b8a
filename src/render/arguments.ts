// Checks the arguments of the library's rendering functions, and makes the answer that they ask
// for. A caller in JavaScript is not bound by the types, so each mistake needs a message.

import { check, checkResult, isObject, isTexts } from "../arguments.js";
import { at } from "../errors.js";
import type { Result } from "../result.js";
import { type Layout, layoutParsers } from "../scenario/layout.js";
import type { Answer } from "./answers/answer.js";
import { figureAnswer } from "./answers/figure.js";
import { resultAnswer } from "./answers/result.js";
import { tableAnswer } from "./answers/table.js";
import type { Page } from "./formats/format.js";
import type { FigureOptions, PageOptions, PrintOptions, ReportOptions } from "./options.js";
import { checkWording, labelsIn } from "./sentences/labels.js";

export function checkedPage(options: PageOptions): Page {
  check(isObject(options), 'the options must be an object, such as { width: "85mm" }');
  const { paper, width, font } = options;
  check(font === undefined || isTexts([font]), "font must be the path of a file");
  return {
    font,
    paper: paper === undefined ? paper : at("paper", () => layoutParsers.paper(String(paper))),
    width:
      width === undefined
        ? width
        : at("width", () =>
            layoutParsers.width(typeof width === "number" ? `${width}pt` : `${width}`),
          ),
  };
}

function checkedLayout(result: Result, options: FigureOptions): Layout {
  checkResult(result);
  const { width } = checkedPage(options);
  checkWording(options);
  const { chart, decimals = 0 } = options;
  check(
    Number.isInteger(decimals) && decimals >= 0 && decimals <= 8,
    "decimals must be a whole number from 0 to 8",
  );
  return {
    ...options,
    width,
    chart: chart && layoutParsers.chart(String(chart)),
    labels: labelsIn(options.labels),
  };
}

export function checkedTable(result: Result, options: PrintOptions): Answer {
  const layout = checkedLayout(result, options);
  const { rows = "", columns = "", measures = [] } = options;
  check(isTexts([rows, columns]), "rows and columns must each name an axis");
  check(isTexts(measures), 'measures must be a list, such as ["success"]');
  return tableAnswer(result, { ...options, ...layout });
}

export function checkedFigure(result: Result, options: FigureOptions): Answer {
  return figureAnswer(result, checkedLayout(result, options));
}

export function checkedResult(result: Result, options?: ReportOptions): Answer {
  checkResult(result);
  return resultAnswer(result, options);
}
