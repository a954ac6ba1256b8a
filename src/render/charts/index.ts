// The chart functions that answers use. Observable Plot takes a quarter of a second to load, so an
// answer does not import this: it is handed the module if its format has charts.

import { drawIn } from "./plots/plot.js";

export { figureGroups } from "./figures.js";
export { scatterGroup } from "./plots/scatter.js";
export { targetsGroup } from "./plots/targets.js";
export { tornado } from "./plots/tornado.js";

/** Must be awaited before anything is drawn. In Node it gives Plot a DOM to draw in. */
export async function prepareToDraw(): Promise<void> {
  if (!globalThis.document) drawIn((await import("linkedom")).parseHTML("<html></html>").document);
}
