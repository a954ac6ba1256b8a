// All that an answer draws with. Plot takes a quarter of a second to load, so an answer is handed
// this module, and only for a format that has charts.

import { drawIn } from "./canvas.js";

export { scatterGroup } from "./scatter.js";
export { figureGroups } from "./subjects.js";
export { targetsGroup } from "./targets.js";
export { tornado } from "./tornado.js";

/** To be awaited before anything is drawn. */
export async function prepareToDraw(): Promise<void> {
  if (!globalThis.document) drawIn((await import("linkedom")).parseHTML("<html></html>").document);
}
