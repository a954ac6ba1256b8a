// Names for the files that a page offers to save.

import type { Result } from "../../result.js";

/** A text's words in lower case, joined by hyphens. It is empty if the text has none. */
export function fileNameFrom(text: string, longest = 80): string {
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return [...words.join("-")].slice(0, longest).join("").replace(/-$/, "");
}

/**
 * A name for a file of this result, without its extension: from its title, or else from what was
 * asked.
 */
export function fileNameOf({ title, system, axes, cases, variants, set }: Result): string {
  const names = [...axes, ...cases, ...variants].map(({ name }) => name);
  return fileNameFrom(title ?? "") || fileNameFrom([system, names, Object.entries(set)].join());
}
