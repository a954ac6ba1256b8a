// Carries out one `choose` instruction of a running program. Before best play is known it branches
// over every option. Afterwards it looks the option up in the policy.
import type { Policy } from "../../../systems/definition.js";
import type { Params } from "../../../systems/parameters.js";
import { DICE_OF, type Instruction, type Program } from "../../compile/program.js";
import { closeUp, type Seated, seatedAmong } from "../seats.js";
import { type Host, packed } from "../state.js";
import type { Evaluate, Hand, Memory } from "../terms.js";
import { Choice, optionsOf } from "./options.js";

/**
 * The key of a decision in a policy: the instruction's index, and the values that are live there.
 */
export function decisionKey(instruction: number, held: number[]): string {
  return `${instruction} ${held}`;
}

export class Chooser {
  readonly instruction: Instruction & { kind: "choose" };
  readonly program: Program;
  /** The slots that are live at the choice. */
  readonly live: number[];
  /** The names that hold a roll here. */
  readonly rolls: Set<string>;
  private readonly index: number;
  private readonly seated: Seated | undefined;
  private readonly memory: Memory;
  private readonly args: Evaluate<number | Hand>[];
  /** By the number of options: the experiment that branches over them. */
  private readonly choices: Choice[] = [];
  private readonly assignments: Evaluate<number | Hand>[][] = [];

  constructor(program: Program, memory: Memory, index: number, live: number[]) {
    this.instruction = program.instructions[index] as Chooser["instruction"];
    this.index = index;
    this.live = live;
    this.seated = seatedAmong(live, program.seats);
    this.program = program;
    this.memory = memory;
    this.rolls = new Set(
      [...this.instruction.types].flatMap(([slot, type]) =>
        type === "roll" ? program.names[slot].replace(DICE_OF, "") : [],
      ),
    );
    this.args = this.instruction.args
      .slice(0, this.instruction.options)
      .map((term) => memory.function(term));
  }

  get slots(): Memory["slots"] {
    return this.memory.slots;
  }

  private assignmentsTo(slot: number): Evaluate<number | Hand>[] {
    this.assignments[slot] ??= this.program.instructions
      .flatMap(({ sets }) => sets.filter((each) => each.slot === slot))
      .map(({ term }) => this.memory.function(term));
    return this.assignments[slot];
  }

  /** Whether a slot keeps its first value all through a trial. */
  isSetOnce(slot: number): boolean {
    return this.assignmentsTo(slot).length === 1;
  }

  /** What one of the circle's slots holds as a trial starts. */
  startingValueOf(slot: number, p: Params): number | Hand {
    return this.assignmentsTo(slot)[0](p);
  }

  /** The values of the formulas that say what can be chosen. */
  given(p: Params): (number | Hand)[] {
    return this.args.map((each) => each(p));
  }

  options(p: Params): (number | Hand)[] {
    return optionsOf(this.instruction, this.given(p));
  }

  /**
   * The key of the present state, with its people renumbered as they are between turns (see
   * `closeUp`).
   */
  private get key(): string {
    const { index, live, seated } = this;
    const slots = seated ? [...this.memory.slots] : this.memory.slots;
    if (seated) closeUp(slots, seated, this.program.seats.helpersChange);
    return decisionKey(index, packed(slots, live));
  }

  /**
   * Takes the option that `p.policy` gives or, if there is no policy yet, branches. `show` puts an
   * option in words.
   */
  choose(p: Params, host: Host, show: (option: number | Hand) => string): void {
    const chosen = this.chosen(p, host, show);
    for (const { slot } of this.instruction.sets) this.memory.slots[slot] = chosen;
  }

  private chosen(p: Params, host: Host, show: (option: number | Hand) => string): number | Hand {
    const options = this.options(p);
    const policy = p.policy as unknown as Policy["get"] | null;
    if (!policy) {
      this.choices[options.length] ??= new Choice(this.instruction.name, options.length);
      return options[host.perform(this.choices[options.length])];
    }
    // A state has no decision only if it was too unlikely to explore. It then takes the first
    // option.
    const { option = 0, worths } = policy(this.key) ?? {};
    if (worths) host.say?.(worthsInWords(options.map(show), worths, option));
    return options[option];
  }
}

const MOST_SHOWN = 6;

/**
 * For `explain`: "Best first: yes is worth 0.57; no is worth 0.41", with only the best few of many
 * options.
 */
function worthsInWords(options: string[], worths: number[], taken: number): string {
  const best = [...options.keys()].sort(
    (a, b) => Number(b === taken) - Number(a === taken) || worths[b] - worths[a],
  );
  const each = best
    .slice(0, MOST_SHOWN)
    .map(
      (index) =>
        `${options[index]} ${worths[index] === -Infinity ? "never ends" : `is worth ${Number(worths[index].toPrecision(4))}`}`,
    );
  return `Best first: ${each.join("; ")}${options.length > MOST_SHOWN ? `; and ${options.length - MOST_SHOWN} more` : ""}`;
}
