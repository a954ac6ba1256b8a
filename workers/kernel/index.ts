// The WebAssembly module, in AssemblyScript. src/dice/kernel.ts is its only caller.
export { binomial } from "./binomial";
export { pool } from "./pool";
export { drawUniforms, KEY, seed, UNIFORM_COUNT, UNIFORMS } from "./random";
export { BLOCK, count, countAtLeast, EXTREMES, HISTOGRAM, RESULTS } from "./results";
export { rollKeep } from "./roll-keep";
export { sum } from "./sum";
