import { Kernel } from "../../dice/kernel.js";
import type { Roller } from "../../dice/roller.js";
import type { Block, EndFormula, Player, System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { contains, only } from "../compile/bounds.js";
import type { Machine } from "../run/machine.js";
import { Memory } from "../run/terms.js";
import { RulesError } from "../source.js";
import { Answers } from "./answers.js";
import { type BinomialTable, fillTable } from "./binomials.js";
import { LIST_END } from "./circle.js";
import { type Code, folded } from "./folding.js";
import { typeOf, UNFIT } from "./frame.js";
import {
  ASKS,
  BRIEF,
  type Closing,
  type Compiled,
  compileModule,
  EMPTIED,
  FUEL,
  PLAYED,
} from "./module.js";
import { BLOCK } from "./tallies.js";
import { BITS, TRAY_BYTES, type Tray } from "./trays.js";

type Run = (trials: number, fuel: number) => number;

/** The program of each formula over a trial's end. */
export const machines = new WeakMap<EndFormula["of"], Machine>();

/** So many bytes are put in a tray at a time. */
const FILL = 16_384;
/** A trial that empties a tray is played again, so a tray is given many times what that trial had taken. */
const AHEAD = 32;
/** The share of its steps that a trial has when it must be `brief`. */
const BRIEF_SHARE = 1 / 1000;

let spare: Kernel | undefined;

/** A binomial draw that depends on nothing but its arguments. `uniform` seeds a stream that serves only this draw. */
function seededBinomial(tries: number, chance: number, uniform: number): number {
  spare ??= new Kernel();
  // The kernel multiplies a seed by 3, which must stay exact.
  spare.steps.seed(Math.floor(uniform * 2 ** 51));
  return spare.steps.binomial(tries, chance);
}

/** Plays whole trials in WebAssembly. It leaves any that meets a fault, or anything else that is very rare, to the plain machine. */
class CompiledPlayer implements Player {
  private readonly compile: (records: boolean) => Compiled;
  private readonly layout: Compiled;
  private readonly memory: WebAssembly.Memory;
  private readonly run: Run;
  private record: Run | undefined;
  private tape: number[] = [];
  private readonly hits: Int32Array;
  private readonly words: Int32Array;
  private readonly bytes: Uint8Array;
  private readonly answers: Answers | undefined;
  /** The chance that each table was last filled for. */
  private readonly tabulated = new Map<BinomialTable, number>();
  /** How many it has been asked to play in all. */
  private trials = 0;
  private roller!: Roller;

  constructor(system: System, machine: Code, closings: Closing[]) {
    this.compile = (records) => compileModule(system, machine, closings, records);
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
    this.answers = choices && new Answers(choices, buffer, machine);
    this.run = this.runOf(this.layout);
  }

  private runOf({ module }: Compiled): Run {
    const note = (uniform: number): void => void this.tape.push(uniform);
    const host = { memory: this.memory, note, binomial: seededBinomial };
    return new WebAssembly.Instance(module, { host }).exports.run as Run;
  }

  begin(p: Params, source: Roller): boolean {
    const { buffer } = this.memory;
    const { inputs } = this.layout;
    try {
      for (const { term, address, bounds } of inputs) {
        const values = [term.read(p)].flat();
        const type = typeOf(bounds);
        for (const [seat, value] of values.entries()) {
          if (!contains(bounds, only(value))) return false;
          const at = address + 8 * seat;
          if (type === "i64") new BigInt64Array(buffer, at)[0] = BigInt(value);
          else new (type === "i32" ? Int32Array : Float64Array)(buffer, at)[0] = value;
        }
        if (term.input.isList) this.words[(address + LIST_END) / 4] = 8 * values.length;
      }
      for (const table of this.layout.binomials) {
        const chance = new Memory(0).function(table.chance)(p);
        // Any other chance is a fault, which the code looks out for.
        if (chance >= 0 && chance <= 1 && chance !== this.tabulated.get(table)) {
          fillTable(table, chance, buffer);
          this.tabulated.set(table, chance);
        }
      }
    } catch (error) {
      // An input with no value is a fault only if a trial reads it.
      if (error instanceof RulesError) return false;
      throw error;
    }
    this.answers?.follow(p);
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
      if (sides === BITS) kernel.steps.drawBits(kernel.table, FILL);
      else kernel.steps.throwDice(kernel.table, FILL, sides, 1);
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

  play(trials: number, brief = false): Block | undefined {
    const { layout, words } = this;
    const asked = Math.min(trials, BLOCK);
    for (const { list } of layout.tallies) words[list / 4] = 0;
    let [left, status] = [asked, PLAYED];
    do {
      status = this.run(left, brief ? BRIEF_SHARE * FUEL : FUEL);
      left = words[layout.left / 4];
    } while (
      status === ASKS
        ? this.answers?.add(this.trials + asked - left)
        : status <= EMPTIED && this.refill(layout.trays[EMPTIED - status])
    );
    this.trials += asked;
    if (status !== PLAYED && brief) return undefined;
    const others = layout.tallies.map(
      ({ list }) => new Float64Array(words.buffer, list + 8, words[list / 4] / 8),
    );
    const luck = status === PLAYED ? undefined : this.recorded();
    if (status === ASKS || status <= EMPTIED) this.emptyTrays();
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

function newPlayer(system: System, code: Code): Player | undefined {
  const { endMeasures = [], condition } = system;
  const closings = [...endMeasures, ...(condition ? [condition] : [])].map((formula, index) => ({
    machine: machines.get(formula.of) as Machine,
    name: endMeasures[index]?.name,
  }));
  try {
    return new CompiledPlayer(system, code, closings);
  } catch (error) {
    if (error === UNFIT) return undefined;
    throw error;
  }
}

/**
 * The player of a system whose turns are `machine`'s, unless it cannot be compiled. It is made once, for
 * every situation. One that is made for the one `situation` is quicker.
 */
export function playerOf(system: System, machine: Machine, situation?: Params): Player | undefined {
  if (situation) return newPlayer(system, folded(machine, situation, BRIEF));
  if (!players.has(system)) players.set(system, newPlayer(system, machine));
  return players.get(system);
}
