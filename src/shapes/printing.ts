// What `book` stores of each printing, so that `diff` can say which printed figures have changed in
// the next.

import * as v from "valibot";
import { text } from "./values.js";

/** One number, as a table or a chart prints it. */
export const printed = v.object({
  /** The same in every printing, whatever the words and the layout. */
  id: text,
  /** Where it is, in the book's words: "Mastery 6, 8 shugenja". */
  place: text,
  text,
});

/** A table or a chart of a book. */
export const exhibit = v.object({
  kind: v.picklist(["table", "figure"]),
  /** "Table 3". */
  name: text,
  caption: text,
  printed: v.array(printed),
});

/** What `book` stores, as far as `diff` reads it. */
export const printing = v.object({
  parts: v.array(
    v.variant("kind", [
      exhibit,
      v.object({ kind: v.pipe(text, v.notValues(["table", "figure"])) }),
    ]),
  ),
});
