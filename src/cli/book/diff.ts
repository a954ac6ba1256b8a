// `diff` for books. Each side is a book file, which is run, or a printing: the stored JSON of what a book printed.
import { statSync } from "node:fs";
import { InputError } from "../../errors.js";
import {
  diffOfPrintings,
  isPrinting,
  type Printing,
  type PrintingDiff,
  storedPrinting,
} from "../../render/book/diff.js";
import { isBook } from "../../scenario/files/book-file.js";
import { LARGEST_FILE } from "../../scenario/limits.js";
import { readText } from "../input/text-files.js";
import type { Invocation } from "../options.js";
import { checkOutPath } from "../output/deliver.js";
import { type BookPlan, planBook } from "./plan.js";
import { runBook } from "./run.js";

function isPlan(book: Printing | BookPlan): book is BookPlan {
  return "sources" in book;
}

/** A stored printing, a book that is yet to be run, or nothing for any other file. `json` is what it holds, if that is ours. */
async function bookIn(
  path: string,
  json: unknown,
  { systems }: Invocation,
): Promise<Printing | BookPlan | undefined> {
  if (isPrinting(json)) return storedPrinting(json, path);
  if (json !== undefined || !/\.(ya?ml|json)$/i.test(path)) return undefined;
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file?.isFile() || file.size > LARGEST_FILE) return undefined;
  const text = await readText(path);
  return isBook(text, path) ? planBook(text, path, { systems, options: {} }) : undefined;
}

/** What differs between the two files that were named, if they are books. */
export async function diffOfBooks(
  invocation: Invocation,
  json: unknown[],
): Promise<PrintingDiff | undefined> {
  const { args, options } = invocation;
  const books = await Promise.all(args.map((path, i) => bookIn(path, json[i], invocation)));
  if (!books[0] && !books[1]) return undefined;
  const other = books.indexOf(undefined);
  if (other >= 0) {
    // If the other file cannot even be read, that is the better message.
    await readText(args[other]).catch((error) => {
      if (json[other] === undefined) throw error;
    });
    throw new InputError(
      `${args[1 - other]} is a book and ${args[other]} is not, so they cannot be compared`,
    );
  }
  if (options.measure)
    throw new InputError("books are compared in all that they print, with no --measure");
  const both = books as (Printing | BookPlan)[];
  checkOutPath(
    options.out,
    both.flatMap((book, i) => (isPlan(book) ? book.sources : args[i])),
  );
  const printings: Printing[] = [];
  for (const book of both) {
    if (isPlan(book)) {
      const { printingOf } = await import("../../render/book/answer.js");
      printings.push(await printingOf(await runBook(book, invocation)));
    } else printings.push(book);
  }
  return diffOfPrintings(printings[0], printings[1]);
}
