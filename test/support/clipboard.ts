import { expect } from "vitest";

/** What a button puts on the clipboard: each text, or a picture's width and its first pixel. */
export async function copied(within, label) {
  // A handle keeps to the same button when its words change.
  const button = await within.getByRole("button", { name: label }).first().elementHandle();
  await button.click();
  await expect.poll(() => button.innerText()).toBe("Copied");
  return button.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    const formOf = async (type) => {
      const blob = await item.getType(type);
      if (type !== "image/png") return [type, await blob.text()];
      const image = await createImageBitmap(blob);
      const brush = new OffscreenCanvas(image.width, image.height).getContext("2d");
      brush.drawImage(image, 0, 0);
      const { data } = brush.getImageData(0, 0, image.width, image.height);
      return [
        type,
        {
          width: image.width,
          corner: [...data.slice(0, 4)],
          inked: data.some((level) => level < 99),
        },
      ];
    };
    return Object.fromEntries(await Promise.all(item.types.map(formOf)));
  });
}

/** Each button that said "Copied" has its own label again after a moment. */
export async function expectLabelsBack(page) {
  await expect.poll(() => page.getByText("Copied", { exact: true }).count()).toBe(0);
}

export async function expectPicture(within) {
  const { width, ...rest } = (await copied(within, "Copy picture"))["image/png"];
  expect(width).toBeGreaterThan(1000);
  expect(rest).toEqual({ corner: [255, 255, 255, 255], inked: true });
}
