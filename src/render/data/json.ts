import { checkResult } from "../../arguments.js";
import type { Result } from "../../result.js";

/** The JSON document in pieces, a cell to a line, so that a large one is never held whole. */
export function* jsonPieces({ cells, ...rest }: Result): Generator<string> {
  const fields = Object.entries(rest).filter(([, value]) => value !== undefined);
  yield `{\n${fields.map(([key, value]) => `  "${key}": ${JSON.stringify(value)},\n`).join("")}  "cells": [`;
  for (const [index, cell] of cells.entries())
    yield `${index > 0 ? "," : ""}\n    ${JSON.stringify(cell)}`;
  yield "\n  ]\n}\n";
}

export function toJson(result: Result): string {
  checkResult(result);
  return [...jsonPieces(result)].join("");
}
