// The player: a rule file compiled to WebAssembly, which plays whole trials one at a time. This file is the
// host's side. It fills the module's memory with parameters and dice, calls it, and reads back its counts.
import type { Roller } from "../../dice/roller.js";
import type { EndFormula, PlayedTrials, Player, System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import type { Machine } from "../run/machine.js";
import { RulesError } from "../source.js";
import { CANNOT_COMPILE } from "./code/function-builder.js";
import { BITS, TRAY_BYTES, type Tray } from "./code/trays.js";
import { folded, type ProgramCode } from "./folding.js";
import { fillTable, seededBinomial } from "./instructions/binomials.js";
import { ChoiceFiller } from "./instructions/choice-filler.js";
import {
  BRIEF,
  type CompiledModule,
  compileModule,
  type EndProgram,
  FUEL,
  NEEDS_CHOICE,
  PLAYED,
  TRAY_EMPTY,
} from "./module.js";
import { BLOCK } from "./tallies.js";

type Run = (trials: number, fuel: number) => number;

/** The program of each formula over a trial's end. */
export const machines = new WeakMap<EndFormula["of"], Machine>();

/** So many bytes are put in a tray at a time. */
const FILL = 16_384;
/** A trial that empties a tray is played again. So that this is rare, the tray is given so many times what that trial took. */
const AHEAD = 32;
/** The share of the usual fuel that a trial has when there is a deadline. */
const BRIEF_SHARE = 1 / 1000;

/** A trial that meets a fault, or anything else that is very rare, is handed back with its luck for the interpreter to replay. */
class CompiledPlayer implements Player {
  private readonly compile: (records: boolean) => CompiledModule;
  private readonly layout: CompiledModule;
  private readonly memory: WebAssembly.Memory;
  private readonly run: Run;
  /** A second module, over the same memory, which notes each throw on the `tape`. It is compiled when first needed. */
  private record: Run | undefined;
  private tape: number[] = [];
  private readonly hits: Int32Array;
  private readonly words: Int32Array;
  private readonly bytes: Uint8Array;
  private readonly choiceFiller: ChoiceFiller | undefined;
  /** How many trials it has been asked to play in all. */
  private trials = 0;
  private roller!: Roller;

  constructor(system: System, machine: ProgramCode, endPrograms: EndProgram[]) {
    this.compile = (records) => compileModule(system, machine, endPrograms, records);
    this.layout = this.compile(false);
    const { pages, constants, hits } = this.layout;
    this.memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const { buffer } = this.memory;
    for (const [address, values] of constants) new Int32Array(buffer, address).set(values);
    const measures = Object.keys({ ...system.outcomes, ...system.events }).length;
    this.hits = new Int32Array(buffer, hits, measures);
    this.bytes = new Uint8Array(buffer);
    this.words = new Int32Array(buffer);
    const { choices } = this.layout;
    this.choiceFiller = choices && new ChoiceFiller(choices, buffer, machine);
    this.run = this.runOf(this.layout);
  }

  private runOf({ module }: CompiledModule): Run {
    const note = (uniform: number): void => void this.tape.push(uniform);
    const host = { memory: this.memory, note, binomial: seededBinomial };
    return new WebAssembly.Instance(module, { host }).exports.run as Run;
  }

  begin(p: Params, source: Roller): boolean {
    const { buffer } = this.memory;
    try {
      if (!this.layout.parameters.write(p, buffer)) return false;
      for (const table of this.layout.binomials) fillTable(table, p, buffer);
    } catch (error) {
      // An input with no value is a fault only if a trial reads it.
      if (error instanceof RulesError) return false;
      throw error;
    }
    this.choiceFiller?.follow(p);
    this.roller = source;
    this.drain(() => {});
    this.emptyTrays();
    return true;
  }

  private emptyTrays(): void {
    for (const { saved, bottom } of this.layout.trays) this.words[saved / 4] = bottom;
  }

  /** Puts more dice under those that are left in a tray. Returns whether there was room. */
  private refill({ sides, bottom, saved }: Tray): boolean {
    const { kernel } = this.roller;
    const left = this.words[saved / 4] - bottom;
    const fills = Math.ceil((AHEAD * left + 1) / FILL);
    const more = FILL * Math.min(fills, Math.floor((TRAY_BYTES - left) / FILL));
    if (more === 0) return false;
    const { bytes } = this;
    bytes.copyWithin(bottom + more, bottom, bottom + left);
    for (let at = 0; at < more; at += FILL) {
      if (sides === BITS) kernel.wasm.drawBits(kernel.table, FILL);
      else kernel.wasm.throwDice(kernel.table, FILL, sides, 1);
      bytes.set(kernel.bytes.subarray(kernel.table, kernel.table + FILL), bottom + at);
    }
    this.words[saved / 4] += more;
    return true;
  }

  /** The luck of the next trial, as far as it is played here. */
  recorded(): number[] {
    this.record ??= this.runOf(this.compile(true));
    this.tape = [];
    this.record(1, FUEL);
    return this.tape;
  }

  play(trials: number, brief = false): PlayedTrials | undefined {
    const { layout, words } = this;
    const asked = Math.min(trials, BLOCK);
    for (const { list } of layout.tallies) words[list / 4] = 0;
    let [left, status] = [asked, PLAYED];
    // A missing choice or an empty tray is put right, and the call goes on from the same trial.
    do {
      status = this.run(left, brief ? BRIEF_SHARE * FUEL : FUEL);
      left = words[layout.left / 4];
    } while (
      status === NEEDS_CHOICE
        ? this.choiceFiller?.add(this.trials + asked - left)
        : status <= TRAY_EMPTY && this.refill(layout.trays[TRAY_EMPTY - status])
    );
    this.trials += asked;
    if (status !== PLAYED && brief) return undefined;
    const others = layout.tallies.map(
      ({ list }) => new Float64Array(words.buffer, list + 8, words[list / 4] / 8),
    );
    const luck = status === PLAYED ? undefined : this.recorded();
    if (status === NEEDS_CHOICE || status <= TRAY_EMPTY) this.emptyTrays();
    return { played: asked - left, others, luck };
  }

  drain(take: Parameters<Player["drain"]>[0]): number[] {
    const hits = [...this.hits];
    this.hits.fill(0);
    for (const [tally, { histogram, least, bins }] of this.layout.tallies.entries()) {
      const counts = this.words.subarray(histogram / 4, histogram / 4 + bins);
      take(tally, least, counts);
      counts.fill(0);
    }
    return hits;
  }
}

const players = new WeakMap<System, Player | undefined>();

function newPlayer(system: System, code: ProgramCode): Player | undefined {
  const { endMeasures = [], condition } = system;
  const endPrograms = [...endMeasures, ...(condition ? [condition] : [])].map((formula, index) => ({
    machine: machines.get(formula.of) as Machine,
    name: endMeasures[index]?.name,
  }));
  try {
    return new CompiledPlayer(system, code, endPrograms);
  } catch (error) {
    if (error === CANNOT_COMPILE) return undefined;
    throw error;
  }
}

/**
 * The player of a system whose turns are `machine`'s, unless it cannot be compiled. With no `situation` it serves
 * them all, and is compiled only once. Given one, it is compiled anew for just that one, and is quicker.
 */
export function playerOf(system: System, machine: Machine, situation?: Params): Player | undefined {
  if (situation) return newPlayer(system, folded(machine, situation, BRIEF));
  if (!players.has(system)) players.set(system, newPlayer(system, machine));
  return players.get(system);
}
