/** A second tap within so many milliseconds and pixels of the first is part of a double tap. */
const SOON = 500;
const NEAR = 30;

/**
 * A button marked `data-once` removes something, and another may slide into its place. This
 * swallows the second tap of a double tap on one, which would remove that too.
 */
export function ignoreDoubleTaps(root: HTMLElement): void {
  let first: MouseEvent | undefined;
  const onClick = (click: MouseEvent): void => {
    // A click from the keyboard has a count of 0.
    if (click.detail === 0) return;
    const again =
      first &&
      click.timeStamp - first.timeStamp < SOON &&
      Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) < NEAR;
    if (again) {
      click.stopPropagation();
      click.preventDefault();
    } else first = (click.target as Element).closest("[data-once]") ? click : undefined;
  };
  root.addEventListener("click", onClick, true);
  addEventListener("hashchange", () => {
    first = undefined;
  });
}
