// The parts that only an HTML report has. They draw charts, and so are loaded only when a report is
// written.

export { distributions } from "./distributions.js";
export { numbers } from "./numbers.js";
export { provenance } from "./provenance.js";
export { surfaces } from "./surfaces.js";
