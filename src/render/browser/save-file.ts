/** In a browser: hands some text to the reader as a file. */
export function saveFile(name: string, type: string, text: string | Blob): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
