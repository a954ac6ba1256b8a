export { run } from "./library.js";
export { builtInSystems } from "./systems/index.js";
