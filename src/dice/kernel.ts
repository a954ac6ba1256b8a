import { sha256 } from "@noble/hashes/sha2.js";
import { KERNEL } from "../generated/kernel.js";
import { Ask, type Share } from "./question.js";

interface Exports {
  memory: WebAssembly.Memory;
  BLOCK: WebAssembly.Global;
  EXTREMES: WebAssembly.Global;
  HISTOGRAM: WebAssembly.Global;
  KEY: WebAssembly.Global;
  RESULTS: WebAssembly.Global;
  UNIFORM_COUNT: WebAssembly.Global;
  UNIFORMS: WebAssembly.Global;
  seed(chunk: number): void;
  drawUniforms(): number;
  binomial(tries: number, chance: number): number;
  rollKeep(trials: number, roll: number, keep: number): void;
  pool(trials: number, dice: number, difficulty: number, tens: number): void;
  sum(trials: number, dice: number, sides: number): void;
  count(trials: number): void;
  countAtLeast(trials: number, target: number): number;
}

let compiled: WebAssembly.Module | undefined;

/** The SIMD kernels of workers/kernel, with a random stream of their own. */
export class Kernel {
  /** The most trials that one call of `roll` takes. */
  readonly block: number;
  /** Fills `uniforms` with numbers from [0, 1), and returns how many. */
  readonly drawUniforms: () => number;
  readonly uniforms: Float64Array;
  readonly binomial: (tries: number, chance: number) => number;
  /** How many of the last roll's first `trials` results reach `target`. */
  readonly countAtLeast: (trials: number, target: number) => number;
  /** What the last `roll` gave. */
  readonly results: Uint16Array;
  private readonly wasm: Exports;
  private readonly key: Uint8Array;
  private readonly histogram: Uint32Array;
  private readonly extremes: Uint32Array;
  private lowest = Number.POSITIVE_INFINITY;
  private highest = 0;

  constructor() {
    compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNEL), (c) => c.charCodeAt(0)));
    const wasm = new WebAssembly.Instance(compiled).exports as unknown as Exports;
    const { buffer } = wasm.memory;
    this.wasm = wasm;
    this.block = wasm.BLOCK.value;
    this.drawUniforms = wasm.drawUniforms;
    this.uniforms = new Float64Array(buffer, wasm.UNIFORMS.value, wasm.UNIFORM_COUNT.value);
    this.binomial = wasm.binomial;
    this.countAtLeast = wasm.countAtLeast;
    this.results = new Uint16Array(buffer, wasm.RESULTS.value, this.block);
    this.key = new Uint8Array(buffer, wasm.KEY.value, 32);
    this.histogram = new Uint32Array(buffer, wasm.HISTOGRAM.value, 65536);
    this.extremes = new Uint32Array(buffer, wasm.EXTREMES.value, 2);
  }

  /** Chooses the family of streams that `identity` names. */
  name(identity: string): void {
    this.key.set(sha256(new TextEncoder().encode(identity)));
  }

  /** Starts that family's stream number `index` from its beginning. */
  seed(index: number): void {
    this.wasm.seed(index);
  }

  roll(trials: number, ask: Ask, a: number, b: number, c: number): void {
    if (ask === Ask.pool) this.wasm.pool(trials, a, b, c);
    else if (ask === Ask.sum) this.wasm.sum(trials, a, b);
    else this.wasm.rollKeep(trials, a, b);
  }

  /** Adds the last roll's first `trials` results to the histogram. */
  count(trials: number): void {
    this.wasm.count(trials);
    this.lowest = Math.min(this.lowest, this.extremes[0]);
    this.highest = Math.max(this.highest, this.extremes[1]);
  }

  /** Hands over the histogram in rising order, and empties it. */
  drain(share: Share): void {
    const { histogram } = this;
    for (let result = this.lowest; result <= this.highest; result++) {
      if (histogram[result] === 0) continue;
      share(result, histogram[result]);
      histogram[result] = 0;
    }
    this.lowest = Number.POSITIVE_INFINITY;
    this.highest = 0;
  }
}
