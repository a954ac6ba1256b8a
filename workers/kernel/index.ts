// The SIMD kernels: a WebAssembly module, written in AssemblyScript, that rolls and reads the same
// dice for many trials at once. src/dice/bulk/kernel.ts loads it.
//
// Dice are bytes in a table with a row for each die and a column for each trial, so one vector
// instruction handles a die in 16 trials. A byte of 0 is a blank: that trial has no such die. Each
// function is one pass over some rows, with no branch that depends on what the dice show.
//
// Throughout, `at` is the address of a row, `width` is the length of a row (a multiple of 32), and
// `rows` is how many to work on. A die is given as its `sides` and its `least` face.
export { binomial } from "./binomial";
export { addDice, compound } from "./explode";
export { countAtLeast, countResults, EXTREMES, HISTOGRAM } from "./histogram";
export { moveToFront } from "./keep";
export { drawBits, drawUniforms, KEY, seed, UNIFORM_COUNT, UNIFORMS } from "./random";
export { addCounts, addMatches, addSums, addWorths, BLOCK, RESULTS, startResults } from "./read";
export { FACES, rerollOnce, TABLE, TABLE_BYTES, throwDice } from "./throw";
