// Loads the WebAssembly module that is built from workers/kernel, and gives typed access to its
// functions and its memory. workers/kernel/index.ts describes how the dice are laid out.
import { sha256 } from "@noble/hashes/sha2.js";
import { RunError } from "../../errors.js";
import { KERNEL } from "../../generated/kernel.js";

/** A die for the kernels: how many faces, and the lowest, or 0 if they are listed in `Kernel.faces`. */
type KernelDie = [sides: number, least: number];
type FaceRange = [from: number, upTo: number];
type Rows = [at: number, width: number, rows: number];

/** The functions of workers/kernel, where each is described. */
export interface KernelFunctions {
  seed(chunk: number): void;
  drawBits(at: number, bytes: number): void;
  drawUniforms(): number;
  binomial(tries: number, chance: number): number;
  throwDice(at: number, bytes: number, ...die: KernelDie): void;
  rerollOnce(at: number, bytes: number, ...rest: [...KernelDie, ...FaceRange]): void;
  compound(at: number, bytes: number, ...rest: [...KernelDie, from: number]): void;
  addDice(...all: [...Rows, most: number, ...KernelDie, ...FaceRange]): number;
  moveToFront(...all: [...Rows, dice: number, lowest: boolean]): void;
  addSums(...all: [...Rows, highest: number, place: number]): void;
  startResults(width: number, value: number): void;
  addWorths(...all: Rows): void;
  addCounts(...all: [...Rows, ...FaceRange, place: number]): void;
  addMatches(...all: [...Rows, place: number]): void;
  countResults(trials: number, size: number): void;
  countAtLeast(trials: number, target: number): number;
}

/** Some browsers switch WebAssembly off for safety, as does `node --jitless`. */
export function canRoll(): boolean {
  return typeof WebAssembly === "object";
}

let compiled: WebAssembly.Module | undefined;

/** The SIMD kernels of workers/kernel, with their memory and a random stream of their own. */
export class Kernel {
  readonly wasm: KernelFunctions;
  /** Where the table of dice starts in `bytes`. */
  readonly table: number;
  readonly tableBytes: number;
  /** The module's whole memory. */
  readonly bytes: Uint8Array;
  /**
   * A 16-byte look-up table that some functions read: a die's faces, or what each face is worth.
   */
  readonly faces: Uint8Array;
  /** A result for each trial of the table. */
  readonly results: Uint16Array;
  readonly uniforms: Float64Array;
  private readonly key: Uint8Array;
  private readonly histogram: Uint32Array;
  private readonly extremes: Uint32Array;
  /** The range of the histogram that may be in use. */
  private lowest = 65536;
  private highest = 0;

  constructor() {
    if (!canRoll())
      throw new RunError(
        "rolling dice needs WebAssembly, which is switched off here. Exact odds do not",
      );
    compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNEL), (c) => c.charCodeAt(0)));
    const { exports } = new WebAssembly.Instance(compiled);
    const { buffer } = exports.memory as WebAssembly.Memory;
    const constant = (name: string): number => (exports[name] as WebAssembly.Global).value;
    // A copy, as V8 looks up the properties of a module's exports slowly.
    this.wasm = { ...exports } as unknown as KernelFunctions;
    this.table = constant("TABLE");
    this.tableBytes = constant("TABLE_BYTES");
    this.bytes = new Uint8Array(buffer);
    this.faces = new Uint8Array(buffer, constant("FACES"), 16);
    this.results = new Uint16Array(buffer, constant("RESULTS"), constant("BLOCK"));
    this.uniforms = new Float64Array(buffer, constant("UNIFORMS"), constant("UNIFORM_COUNT"));
    this.key = new Uint8Array(buffer, constant("KEY"), 32);
    this.histogram = new Uint32Array(buffer, constant("HISTOGRAM"), 65536);
    this.extremes = new Uint32Array(buffer, constant("EXTREMES"), 2);
  }

  /** Sets the generator's key to a hash of `identity`. Each key has its own numbered streams. */
  setKey(identity: string): void {
    this.key.set(sha256(new TextEncoder().encode(identity)));
  }

  /** Adds the first `trials` results, which are below `size`, to the histogram. */
  countResults(trials: number, size: number): void {
    this.wasm.countResults(trials, size);
    this.lowest = Math.min(this.lowest, this.extremes[0]);
    this.highest = Math.max(this.highest, this.extremes[1]);
  }

  /**
   * Calls `take` with each result in the histogram and its count, in rising order, and empties it.
   */
  drain(take: (result: number, trials: number) => void): void {
    const { histogram } = this;
    for (let result = this.lowest; result <= this.highest; result++) {
      if (histogram[result] === 0) continue;
      take(result, histogram[result]);
      histogram[result] = 0;
    }
    this.lowest = 65536;
    this.highest = 0;
  }
}
