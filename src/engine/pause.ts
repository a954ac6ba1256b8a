/** Lets other events in, such as Ctrl-C or a tap. */
export function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
