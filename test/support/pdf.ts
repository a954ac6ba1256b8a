import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";

/** Each page's size in points, and its pieces of text in the order of drawing. */
export async function pagesOf(bytes) {
  const pdf = await getDocument({ data: new Uint8Array(bytes), verbosity: 0 }).promise;
  return Promise.all(
    Array.from({ length: pdf.numPages }, async (_, index) => {
      const page = await pdf.getPage(index + 1);
      return { size: page.view.slice(2), items: (await page.getTextContent()).items };
    }),
  );
}

export const textOf = ({ items }) => items.map(({ str }) => str).join("");
