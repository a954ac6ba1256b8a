/** A document for Plot to draw in. */
export async function blankDocument(): Promise<Document> {
  return globalThis.document ?? (await import("linkedom")).parseHTML("<html></html>").document;
}
