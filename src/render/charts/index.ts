// The chart functions that answers use. Observable Plot takes a quarter of a second to load, so an
// answer does not import this: it is handed the module if its format has charts.

import { drawIn } from "./canvas.js";

export { scatterGroup } from "./scatter.js";
export { figureGroups } from "./subjects.js";
export { targetsGroup } from "./targets.js";
export { tornado } from "./tornado.js";

/** Must be awaited before anything is drawn. In Node it gives Plot a DOM to draw in. */
export async function prepareToDraw(): Promise<void> {
  if (!globalThis.document) drawIn((await import("linkedom")).parseHTML("<html></html>").document);
}
