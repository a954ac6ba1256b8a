// Numbers the states of a program as a search comes to them, and puts them back in its slots. There
// may be a million, so they are kept in flat tables, one for each instruction, and not as an object
// each.
import { Tuples } from "../../../dice/tuples.js";
import type { Hand } from "../terms.js";

/** In a table, a list is this plus its number. No value of the rules' own is so large, but for infinity. */
const LIST = 2 ** 52;

/** The states at one instruction, as the values of the slots that are live there. */
interface InstructionStates {
  instruction: number;
  live: number[];
  tuples: Tuples;
  tuple: Float64Array;
  /** By tuple: the number of its state. */
  states: number[];
}

export class StateTable {
  private readonly slots: (number | Hand)[];
  private readonly byInstruction: InstructionStates[];
  /** By state: its instruction's table, and its place there. */
  private readonly tableOf: InstructionStates[] = [];
  private readonly placeOf: number[] = [];
  private readonly lists: Hand[] = [];
  /** A list is looked for as itself, which is quick, and then by its text. */
  private readonly listNumbers = new Map<Hand | string, number>();

  /** `live` has the slots that matter at each instruction. */
  constructor(slots: (number | Hand)[], live: number[][]) {
    this.slots = slots;
    this.byInstruction = live.map((some, instruction) => ({
      instruction,
      live: some,
      tuples: new Tuples(some.length),
      tuple: new Float64Array(some.length),
      states: [],
    }));
  }

  private numberOfList(list: Hand): number {
    const { listNumbers } = this;
    let number = listNumbers.get(list) ?? listNumbers.get(list.join());
    if (number === undefined) {
      number = this.lists.push(list) - 1;
      listNumbers.set(list, number).set(list.join(), number);
    }
    return number;
  }

  /**
   * The number of the state that the slots now have at an instruction. A new one gets the next
   * number, from 0.
   */
  save(instruction: number): number {
    const table = this.byInstruction[instruction];
    const { live, tuple, states } = table;
    for (let i = 0; i < live.length; i++) {
      const value = this.slots[live[i]];
      tuple[i] = typeof value === "number" ? value : LIST + this.numberOfList(value);
    }
    const place = table.tuples.numberOf(tuple);
    if (place === states.length) {
      states.push(this.tableOf.push(table) - 1);
      this.placeOf.push(place);
    }
    return states[place];
  }

  instructionOf(state: number): number {
    return this.tableOf[state].instruction;
  }

  /** Puts a state's values in their slots, and returns its instruction. */
  load(state: number): number {
    const { instruction, live, tuples, tuple } = this.tableOf[state];
    tuples.read(this.placeOf[state], tuple);
    for (let i = 0; i < live.length; i++) {
      const value = tuple[i];
      if (value >= LIST && value < Infinity) this.slots[live[i]] = this.lists[value - LIST];
      else this.slots[live[i]] = value;
    }
    return instruction;
  }
}
