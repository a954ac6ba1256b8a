// The interpreter. It runs a program's instructions on the values in its slots, a turn at a time. A
// turn runs from one roll up to the next. The state between turns is the instruction to go on from,
// with the values that are live there: those that may still be read. A "stretch"
// (compile/analyses/stretches.ts) or a "joint" roll (compile/analyses/joints.ts) is a run of
// several rolls that is played as one.
import { cache, cached } from "../../dice/experiments/cache.js";
import { MOST_TURNS } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { anyShareOf, shareOf } from "../../systems/party.js";
import { type Joint, jointsOf } from "../compile/analyses/joints.js";
import { type Stretch, stretchesOf } from "../compile/analyses/stretches.js";
import {
  type Instruction,
  type Program,
  slotsIn,
  type Term,
  type Type,
} from "../compile/program.js";
import { fail, textOf } from "../source.js";
import { binomialPreparer } from "./binomial.js";
import { Chooser, decisionKey } from "./choices/chooser.js";
import { jointPreparer } from "./joint.js";
import { tooLong } from "./loop-faults.js";
import { type PreparedRoll, rollPreparer } from "./prepared-roll.js";
import { Routine } from "./routine.js";
import { closeUp, type Seated, seatedAmong } from "./seats.js";
import { type Host, type Paused, packed, unpack } from "./state.js";
import { inWords, quotedLine, said } from "./telling.js";
import { type Evaluate, type Hand, Memory } from "./terms.js";

/** The most numbers in a state. Tens of thousands of trials may be between turns at once, each with its own. */
export const MOST_HELD = 500;
/**
 * With no roll, a turn ends after so many instructions, so that the limit on turns bounds all the
 * work of a trial.
 */
export const INSTRUCTIONS_PER_TURN = 128;
/**
 * The simulator pools trials that reach the same state on the same turn. A roll under an `if` would put the
 * trials that make it a turn behind the others. So it joins the turn before it, if that turn then has no
 * more branches than this, and no more rolls than `MOST_ROLLS_A_TURN`.
 */
const WIDEST_TURN = 400;
const MOST_ROLLS_A_TURN = 3;

/** The field of `p` that says whether a chance parameter is 0, 1, or something between (−1). */
export function certaintyOf(parameter: string): string {
  return `certainty of ${parameter}`;
}

/** A turn is replayed for each result of its stretch, so the `latest` routine is nearly always the one wanted. */
type ReadyStretch = Stretch & { machine: Machine; key: string; latest?: Routine };

let stretchCount = 0;

/** The fields of `p` that hold a chance, and say whether it is certain. */
interface ChanceParameter {
  name: string;
  certainty: string;
}

type InstructionOf<Kind> = Instruction & { kind: Kind };

/** An instruction, with its terms made into functions. */
interface ReadyInstruction {
  instruction: Instruction;
  /** Copies of the instruction's own fields. Instructions vary in shape, so V8 reads theirs slowly. */
  kind: Instruction["kind"];
  to: number;
  name: string;
  args: Evaluate[];
  assign: ((p: Params) => void) | undefined;
  prepareRoll: ((p: Params, totals: boolean) => PreparedRoll) | undefined;
  /** The joint roll that starts here, with the rest of its work and the instruction after it. */
  joint:
    | {
        prepareRoll(p: Params): PreparedRoll | undefined;
        rest: ((p: Params) => unknown)[];
        to: number;
      }
    | undefined;
  chooser: Chooser | undefined;
  /** For a chance: the parameter that it is, if it is one. */
  parameter: Evaluate<ChanceParameter | undefined> | undefined;
  /** The live slots that refer to people, if there are any. */
  seated: Seated | undefined;
  /** The stretch that starts here, or until it is first played, a function that makes it. */
  stretch: (() => Stretch) | ReadyStretch | undefined;
  /** How many conditions it is inside. */
  depth: number;
  /** Whether every turn that comes here ends here. */
  pauses: boolean;
}

function valuesOf(args: Evaluate[], p: Params): number[] {
  return args.map((arg) => arg(p));
}

/** By instruction: how many conditional jumps pass over it. */
function depthsOf(instructions: Instruction[]): number[] {
  const changes: number[] = Array(instructions.length + 1).fill(0);
  for (const [index, instruction] of instructions.entries()) {
    if (instruction.kind !== "jump" || instruction.args.length === 0 || instruction.to <= index)
      continue;
    changes[index + 1]++;
    changes[instruction.to]--;
  }
  let depth = 0;
  return changes.map((change) => {
    depth += change;
    return depth;
  });
}

export class Machine {
  readonly program: Program;
  /** By instruction: the slots whose values may yet matter as it starts. */
  readonly live: number[][];
  readonly memory: Memory;
  private readonly ready: ReadyInstruction[];

  /** A stretch's machine has the memory of the `outer` one that it is part of. */
  constructor(program: Program, live: Set<number>[], outer?: Memory) {
    this.program = program;
    const joints = jointsOf(program, live);
    const answers = Math.max(0, ...[...joints.values()].map(({ questions }) => questions.length));
    this.memory = new Memory(program.names.length + answers, outer);
    const found = outer ? undefined : stretchesOf(program, live);
    this.live = live.map((slots) => [...slots]);
    const depths = depthsOf(program.instructions);
    this.ready = program.instructions.map((instruction, index) => ({
      instruction,
      kind: instruction.kind,
      to: instruction.kind === "jump" ? instruction.to : index + 1,
      name: "name" in instruction ? instruction.name : "",
      depth: depths[index],
      pauses: false,
      seated: outer ? undefined : seatedAmong(this.live[index], program.seats),
      stretch: found?.get(index),
      args:
        instruction.kind === "roll"
          ? []
          : instruction.args.map((term) => this.memory.function(term)),
      assign: instruction.kind === "set" ? this.assigner(instruction) : undefined,
      prepareRoll:
        instruction.kind === "roll"
          ? rollPreparer(instruction, this.memory)
          : instruction.kind === "binomial"
            ? binomialPreparer(instruction, this.memory)
            : undefined,
      joint: this.readyJoint(joints.get(index)),
      chooser:
        instruction.kind === "choose"
          ? new Chooser(program, this.memory, index, this.live[index])
          : undefined,
      parameter:
        instruction.kind === "chance" && instruction.named
          ? this.parameterIn(instruction.args[0])
          : undefined,
    }));
  }

  private parameterIn(term: Term): Evaluate<ChanceParameter | undefined> {
    if (term.op === "if") {
      const test = this.memory.function(term.args[0]);
      const [yes, no] = term.args.slice(1).map((arm) => this.parameterIn(arm));
      return (p) => (test(p) ? yes(p) : no(p));
    }
    const name = term.op === "input" ? term.input.namedChance : undefined;
    const parameter = name === undefined ? undefined : { name, certainty: certaintyOf(name) };
    return () => parameter;
  }

  private readyJoint(joint: Joint | undefined): ReadyInstruction["joint"] {
    if (!joint) return undefined;
    const rest = joint.rest.flatMap((instruction) => [
      ...instruction.args.map((term) => this.memory.function(term)),
      ...[this.assigner(instruction) ?? []].flat(),
    ]);
    return { prepareRoll: jointPreparer(joint, this.memory), rest, to: joint.to };
  }

  private assigner({ sets }: Instruction): ((p: Params) => void) | undefined {
    const { memory } = this;
    const { slots } = memory;
    const values = sets.map(({ slot, term, early }) => {
      const evaluate = memory.function<number | Hand>(term);
      return early ? memory.leniently(slot, evaluate) : evaluate;
    });
    if (sets.length === 0) return undefined;
    const [[{ slot }], [only]] = [sets, values];
    if (sets.length === 1)
      return (p) => {
        slots[slot] = only(p);
      };
    // Every value is worked out before any slot changes.
    const results: (number | Hand)[] = sets.map(() => 0);
    const targets = sets.map((set) => set.slot);
    return (p) => {
      for (let i = 0; i < values.length; i++) results[i] = values[i](p);
      for (let i = 0; i < values.length; i++) slots[targets[i]] = results[i];
    };
  }

  get slots(): Memory["slots"] {
    return this.memory.slots;
  }

  /** Makes a turn end whenever it comes to one of these instructions. */
  pauseAt(instructions: number[]): void {
    for (const instruction of instructions) this.ready[instruction].pauses = true;
  }

  start(): Paused {
    return { instruction: 0, held: [] };
  }

  private resume({ instruction, held }: Paused): void {
    unpack(this.memory.slots, this.live[instruction], held);
  }

  private pause(state: Paused, instruction: number, host: Host): undefined {
    const { seated } = this.ready[instruction];
    if (seated && host.branches)
      closeUp(this.memory.slots, seated, this.program.seats.helpersChange);
    const held = packed(this.memory.slots, this.live[instruction]);
    if (held.length > MOST_HELD)
      fail(
        this.program.instructions[instruction].at,
        `a trial has more than ${MOST_HELD} numbers and dice to remember here, which is the limit`,
      );
    state.instruction = instruction;
    state.held = held;
  }

  /** Plays a whole stretch as one experiment. Returns the instruction that follows, or the outcome if it ends. */
  private playStretch(from: number, p: Params, host: Host): number | string {
    const { slots } = this.memory;
    const now = this.ready[from];
    if (typeof now.stretch === "function") {
      const stretch = now.stretch();
      const machine = new Machine(stretch.program, stretch.live, this.memory);
      now.stretch = { ...stretch, machine, key: `stretch ${++stretchCount}` };
    }
    const stretch = now.stretch as ReadyStretch;
    const { machine, key, inputs, effects, writes, at, to } = stretch;
    for (const [slot, input] of inputs) slots[slot] = input.read(p);
    const held = packed(slots, machine.live[0]);
    if (!stretch.latest?.startsWith(held)) {
      const name = `${key} ${held}`;
      const what = `the rolling that starts with ${textOf(at)}`;
      stretch.latest = cached<Routine>(name) ?? cache(name, new Routine(name, what, machine, held));
    }
    const values = host.perform(stretch.latest);
    let outcome: string | undefined;
    for (let i = 0; i < effects.length; i++) {
      if (values[i] === 0) continue;
      const { kind, name: measure } = effects[i];
      if (kind === "add") host.add[measure](values[i]);
      else if (kind === "mark") host.mark[measure]();
      else outcome = measure;
    }
    unpack(slots, writes, values, effects.length);
    return outcome ?? to;
  }

  /** One turn. It gives the outcome if the program ends, or the values if it returns. With `widest` 0, it has one roll at most. */
  turn(p: Params, host: Host, state: Paused, widest = WIDEST_TURN): string | number[] | undefined {
    this.resume(state);
    const next = this.run(p, host, state.instruction, widest);
    return typeof next === "number" ? this.pause(state, next, host) : next;
  }

  /** The same, on the values that are in `slots` now. If the trial goes on, it gives the instruction to go on from. */
  run(p: Params, host: Host, from: number, widest: number): string | number[] | number {
    const { ready } = this;
    this.memory.showsCards = host.say !== undefined;
    // How many branches the turn has so far, which is 0 before its first roll. A later roll may join the
    // turn only if it is inside more conditions than `depth`.
    let width = 0;
    let depth = 0;
    let rolls = 0;
    // Lines for `explain` are not counted, so that a copy of a built-in game, which has more of them, has the same turns.
    let told = 0;
    for (let index = from, taken = 0; ; taken++) {
      const now = ready[index++];
      if (now.pauses && taken > 0) return index - 1;
      const { args } = now;
      switch (now.kind) {
        case "set":
          if (args.length > 0) args[0](p);
          now.assign?.(p);
          break;
        case "jump":
          if (args.length > 0 && args[0](p)) break;
          if (now.to < index) {
            if (taken - told > INSTRUCTIONS_PER_TURN) return now.to;
            depth = Infinity;
          }
          index = now.to;
          break;
        case "tell":
          told++;
          host.say?.(this.told(now, index - 1, p));
          break;
        case "roll":
        case "binomial":
        case "chance": {
          if (
            width > 0 &&
            (now.depth <= depth || 2 * width > widest || rolls === MOST_ROLLS_A_TURN)
          )
            return index - 1;
          if (now.stretch && host.branches) {
            if (width > 0) return index - 1;
            const next = this.playStretch(index - 1, p, host);
            if (typeof next === "string") return next;
            index = next;
            width = Infinity;
            break;
          }
          rolls++;
          const jointRoll = host.say ? undefined : now.joint?.prepareRoll(p);
          const roll = jointRoll ?? now.prepareRoll?.(p, host.say !== undefined);
          const wider = (width || 1) * (roll?.width ?? 2);
          if (width === 0) depth = now.depth;
          else if (wider > widest) return index - 1;
          width = wider;
          if (roll) roll.storeResult(host.perform(roll.experiment));
          else this.takeChance(now, p, host);
          if (jointRoll && now.joint) {
            for (const work of now.joint.rest) work(p);
            index = now.joint.to;
          }
          break;
        }
        case "choose":
          // While best play is sought, a choice is a turn of its own, with one branch for each option.
          if (!p.policy) {
            if (taken > 0) return index - 1;
            width = depth = Infinity;
          }
          this.choose(now, p, host);
          break;
        case "mark":
          host.mark[now.name]();
          break;
        case "add":
          this.add(now, p, host);
          break;
        case "end":
          return now.name;
        case "return":
          if ((now.instruction as InstructionOf<"return">).packs)
            return packed(this.memory.slots, slotsIn(now.instruction.args));
          return valuesOf(args, p);
      }
    }
  }

  private choose({ instruction, chooser }: ReadyInstruction, p: Params, host: Host): void {
    chooser?.choose(p, host, (value) =>
      this.shown(value, (instruction as InstructionOf<"choose">).type, p),
    );
  }

  private add({ name, args }: ReadyInstruction, p: Params, host: Host): void {
    const value = args[0](p);
    host.add[name](value);
    const seat = args.length > 1 ? args[1](p) : -1;
    if (seat < 0) return;
    host.add[shareOf(name, seat)](value);
    if (value > 0) host.mark[anyShareOf(name, seat)]?.();
  }

  private takeChance(
    { instruction, args, parameter }: ReadyInstruction,
    p: Params,
    host: Host,
  ): void {
    const named = parameter?.(p);
    let happens: boolean;
    if (named) {
      // Both branches of a named chance are explored, so one that cannot happen must not be named.
      const sure = p[named.certainty] as number;
      happens = sure < 0 ? host.chanceNamed(named.name) : sure === 1;
    } else {
      happens = host.chance(
        this.memory.checkedChance(args[0](p), instruction.args[0], instruction.at, p),
      );
    }
    this.memory.slots[instruction.sets[0].slot] = happens ? 1 : 0;
  }

  /** Runs a program that returns values, to its end. One that rolls nothing needs no host. */
  values(p: Params, host = {} as Host, state = this.start()): number[] {
    for (let turn = 0; turn < MOST_TURNS; turn++) {
      const values = this.turn(p, host, state);
      if (values) return values as number[];
    }
    throw tooLong(this.program, state);
  }

  text(number: number): string {
    return this.program.texts[number];
  }

  shown(value: number | Hand, type: Type, p: Params): string {
    return inWords(this.program, value, type, p);
  }

  /** The line of `explain` for an instruction that tells. It is empty if there is nothing to say. */
  private told({ instruction, args }: ReadyInstruction, index: number, p: Params): string {
    const { telling } = instruction as InstructionOf<"tell">;
    if (telling.says) return said(this.program, telling.says, valuesOf(args, p), p);
    const slot = telling.shows?.slot ?? -1;
    const value = this.live[index].includes(slot) ? this.slots[slot] : undefined;
    return quotedLine(this.program, telling, value, p);
  }

  /** The live values of a state, by the author's names for them. */
  fieldsOf(state: Paused): [name: string, value: string][] {
    this.resume(state);
    const { names } = this.program;
    return this.live[state.instruction].map((slot) => [names[slot], `${this.memory.slots[slot]}`]);
  }

  /** The key of the decision that is made from a state, if one is. */
  decisionAt({ instruction, held }: Paused): string | undefined {
    return this.ready[instruction].chooser && decisionKey(instruction, held);
  }

  /** The choice that is made from a state, with that state in its memory. */
  chooserAt(state: Paused): Chooser {
    this.resume(state);
    return this.ready[state.instruction].chooser as Chooser;
  }
}
