// Fills the hash table of choices.ts, an entry at a time as trials need them. It decodes the missing key into
// the interpreter's slots, and asks the interpreter what the players choose there.
import type { Params } from "../../../systems/parameters.js";
import { Chooser } from "../../run/choices/chooser.js";
import type { Host } from "../../run/state.js";
import { type Hand, Memory, SPOILT } from "../../run/terms.js";
import { RulesError } from "../../source.js";
import type { ProgramCode } from "../folding.js";
import { facesOf, packedCounts } from "../terms/face-counts.js";
import {
  BUCKET_BYTES,
  ENTRY_BYTES,
  LONGEST_ENTRY,
  type PolicyTable,
  type SlotFormat,
} from "./choices.js";

type Value = number | Hand;

export class ChoiceFiller {
  private readonly table: PolicyTable;
  private readonly view: DataView;
  private readonly bytes: Uint8Array;
  private readonly live: number[][];
  private readonly memory: Memory;
  private readonly choosers: Map<number, Chooser>;
  private p: Params = {};
  /** The address after the last entry. */
  private end = 0;
  /** The last trial that found the table full. */
  private clearedFor = -1;

  constructor(table: PolicyTable, buffer: ArrayBuffer, { program, live }: ProgramCode) {
    this.table = table;
    this.view = new DataView(buffer);
    this.bytes = new Uint8Array(buffer);
    this.live = live;
    this.memory = new Memory(program.names.length);
    this.choosers = new Map(
      [...table.formats.keys()].map((instruction) => [
        instruction,
        new Chooser(program, this.memory, instruction, live[instruction]),
      ]),
    );
  }

  /** Follows a situation's policy from now on. It has none if hardly any trial comes to a choice. */
  follow(p: Params): void {
    if (p.policy !== this.p.policy) this.clear();
    this.p = p;
  }

  private clear(): void {
    const { buckets, entries } = this.table;
    this.bytes.fill(0, buckets, buckets + BUCKET_BYTES);
    this.end = entries;
  }

  /**
   * What is chosen at an instruction whose live slots have these values, unless its options have a
   * fault.
   */
  private chosen(instruction: number, values: Value[]): Value | undefined {
    if (!this.p.policy) return undefined;
    const { slots } = this.memory;
    const chooser = this.choosers.get(instruction) as Chooser;
    for (const [index, slot] of this.live[instruction].entries()) slots[slot] = values[index];
    try {
      chooser.choose(this.p, {} as Host, String);
    } catch (error) {
      // Reading a spoilt slot throws `undefined` here, as this memory never saw the error that spoilt it.
      if (error === undefined || error instanceof RulesError) return undefined;
      throw error;
    }
    return slots[chooser.instruction.sets[0]?.slot] ?? 0;
  }

  /** Adds the entry that trial number `trial` wants. Returns whether it could. */
  add(trial: number): boolean {
    const { wanted, entries, formats } = this.table;
    if (this.end + LONGEST_ENTRY > entries + ENTRY_BYTES) {
      // A full table is emptied, unless this one trial has filled it and so would do so again.
      if (trial === this.clearedFor) return false;
      this.clear();
      this.clearedFor = trial;
    }
    const { view, bytes, end } = this;
    const instruction = view.getInt32(wanted + 4, true);
    const { key, chosen } = formats.get(instruction) as { key: SlotFormat[]; chosen?: SlotFormat };
    let at = wanted + 8;
    const word = (): number => {
      at += 8;
      return view.getInt32(at - 4, true) * 2 ** 32 + view.getUint32(at - 8, true);
    };
    const read = ({ kind, most }: SlotFormat): Value => {
      const first = word();
      if (kind === "f64") return view.getFloat64(at - 8, true) + 0;
      if (kind === "dice") return Array.from({ length: most }, word).slice(0, first);
      if (kind !== "counts") return first;
      word();
      return facesOf(bytes.subarray(at - 16, at));
    };
    const values = key.map((form) => {
      const isSpoilt = form.spoilable && word() !== 0;
      const value = read(form);
      return isSpoilt ? SPOILT : value;
    });
    const value = this.chosen(instruction, values);
    if (value === undefined) return false;

    const bucket = view.getInt32(wanted, true);
    bytes.copyWithin(end, wanted, at);
    view.setInt32(end, view.getInt32(bucket, true), true);
    view.setInt32(bucket, end, true);
    this.end += at - wanted;
    if (chosen) this.end += this.put(value, chosen);
    return true;
  }

  /** Writes what was chosen at the end of the entries, and returns how many bytes that takes. */
  private put(value: Value, { kind }: SlotFormat): number {
    const { view, end } = this;
    if (typeof value === "number") {
      if (kind === "f64") view.setFloat64(end, value, true);
      else view.setBigInt64(end, BigInt(value), true);
      return 8;
    }
    if (kind === "counts") {
      this.bytes.set(packedCounts(value), end);
      return 16;
    }
    for (const [i, number] of [value.length, ...value].entries())
      view.setInt32(end + 4 * i, number, true);
    return 8 * Math.ceil((value.length + 1) / 2);
  }
}
