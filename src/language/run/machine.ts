// Runs a program's instructions. A turn runs from one roll up to the next, and the state between
// turns is the instruction to go on from, with the values that are live there.
import { cache, cached } from "../../dice/experiments/cache.js";
import { MOST_TURNS } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { anyShareOf, shareOf } from "../../systems/party.js";
import { capitalised, grouped, listed, oneLine } from "../../words.js";
import { type Joint, jointsOf } from "../compile/joints.js";
import type { Input } from "../compile/scope.js";
import {
  applied,
  type Instruction,
  leavesOf,
  type Program,
  slotsIn,
  type Telling,
  type Term,
  type Type,
} from "../compile/steps.js";
import { type Stretch, stretchesOf } from "../compile/stretches.js";
import { fail, lineOf, RulesError, type Span, textOf } from "../source.js";
import { inFigures } from "./arithmetic.js";
import { binomialPreparer } from "./binomial.js";
import { Chooser, decisionKey } from "./chooser.js";
import { type PreparedRoll, rollPreparer } from "./draw.js";
import { jointPreparer } from "./joint.js";
import { Routine } from "./routine.js";
import { closeUp, type Seated, seatedAmong } from "./seats.js";
import { type Paused, packed, type Table, unpack } from "./table.js";
import { type Evaluate, type Hand, Memory } from "./terms.js";

/** Tens of thousands of trials may be between turns at once, each with its own values. */
export const MOST_HELD = 500;
/**
 * With no roll, a turn ends after so many instructions, so that the limit on turns bounds all the
 * work of a trial.
 */
export const INSTRUCTIONS_PER_TURN = 128;
/**
 * A roll that only some trials make is a detour. It joins the turn before it, if that leaves the turn
 * no more branches than this, so that those trials stay in step with the rest and are pooled with them.
 */
const WIDEST_TURN = 400;
const MOST_ROLLS_A_TURN = 3;

/** The field of `p` that says whether a chance parameter is 0, 1, or something between (−1). */
export function certaintyOf(parameter: string): string {
  return `certainty of ${parameter}`;
}

/** A turn is replayed for each result of its stretch, so the `latest` routine is nearly always the one wanted. */
type ReadyStretch = Stretch & { machine: Machine; key: string; latest?: Routine };

let stretches = 0;

/** The fields of `p` that hold a chance, and say whether it is certain. */
interface ChanceParameter {
  name: string;
  certainty: string;
}

type InstructionOf<Kind> = Instruction & { kind: Kind };

interface Ready {
  instruction: Instruction;
  /**
   * Copies of the instruction's own fields. Instructions have many shapes, so those are slow to
   * read.
   */
  kind: Instruction["kind"];
  to: number;
  name: string;
  args: Evaluate[];
  assign: ((p: Params) => void) | undefined;
  draw: ((p: Params, totals: boolean) => PreparedRoll) | undefined;
  /** The joint roll that starts here, with the rest of its work and the instruction after it. */
  joint:
    | { draw(p: Params): PreparedRoll | undefined; rest: ((p: Params) => unknown)[]; to: number }
    | undefined;
  chooser: Chooser | undefined;
  /** For a chance: the parameter that it is, if it is one. */
  parameter: Evaluate<ChanceParameter | undefined> | undefined;
  seated: Seated | undefined;
  stretch: (() => Stretch) | ReadyStretch | undefined;
  /** How many conditions it is inside. */
  depth: number;
  /** Whether every turn that comes here ends here. */
  pauses: boolean;
}

function valuesOf(args: Evaluate[], p: Params): number[] {
  return args.map((arg) => arg(p));
}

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
  private readonly memory: Memory;
  private readonly ready: Ready[];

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
      draw:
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

  private readyJoint(joint: Joint | undefined): Ready["joint"] {
    if (!joint) return undefined;
    const rest = joint.rest.flatMap((instruction) => [
      ...instruction.args.map((term) => this.memory.function(term)),
      ...[this.assigner(instruction) ?? []].flat(),
    ]);
    return { draw: jointPreparer(joint, this.memory), rest, to: joint.to };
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

  private pause(state: Paused, instruction: number, table: Table): undefined {
    const { seated } = this.ready[instruction];
    if (seated && table.branches)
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

  /**
   * Plays a whole stretch as one experiment. Returns the instruction that follows, or the outcome
   * if it ends.
   */
  private playStretch(from: number, p: Params, table: Table): number | string {
    const { slots } = this.memory;
    const now = this.ready[from];
    if (typeof now.stretch === "function") {
      const stretch = now.stretch();
      const machine = new Machine(stretch.program, stretch.live, this.memory);
      now.stretch = { ...stretch, machine, key: `stretch ${++stretches}` };
    }
    const stretch = now.stretch as ReadyStretch;
    const { machine, key, inputs, effects, writes, at, to } = stretch;
    for (const [slot, input] of inputs) slots[slot] = input.read(p);
    const held = packed(slots, machine.live[0]);
    if (!stretch.latest?.startsWith(held)) {
      const name = `${key} ${held}`;
      const what = `the rolling that starts with ${textOf(at)}`;
      stretch.latest =
        cached<Routine>(name) ?? cache(name, new Routine(name, what, machine, {}, held));
    }
    const values = table.perform(stretch.latest);
    let outcome: string | undefined;
    for (let i = 0; i < effects.length; i++) {
      if (values[i] === 0) continue;
      const { kind, name: measure } = effects[i];
      if (kind === "add") table.add[measure](values[i]);
      else if (kind === "mark") table.mark[measure]();
      else outcome = measure;
    }
    unpack(slots, writes, values, effects.length);
    return outcome ?? to;
  }

  /** One turn. It gives the outcome if the program ends, or the values if it returns. With `widest` 0, it has one roll at most. */
  turn(
    p: Params,
    table: Table,
    state: Paused,
    widest = WIDEST_TURN,
  ): string | number[] | undefined {
    this.resume(state);
    const next = this.run(p, table, state.instruction, widest);
    return typeof next === "number" ? this.pause(state, next, table) : next;
  }

  /**
   * The same, on the values that are in `slots` now. If the trial goes on, it gives the instruction
   * to go on from.
   */
  run(p: Params, table: Table, from: number, widest: number): string | number[] | number {
    const { ready } = this;
    this.memory.showsCards = table.say !== undefined;
    // The turn's branches so far (0 before its first roll), and the depth past which a roll is a detour.
    let width = 0;
    let depth = 0;
    let rolls = 0;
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
            if (taken > INSTRUCTIONS_PER_TURN) return now.to;
            depth = Infinity;
          }
          index = now.to;
          break;
        case "tell":
          table.say?.(this.told((now.instruction as InstructionOf<"tell">).telling, index - 1, p));
          break;
        case "roll":
        case "binomial":
        case "chance": {
          if (
            width > 0 &&
            (now.depth <= depth || 2 * width > widest || rolls === MOST_ROLLS_A_TURN)
          )
            return index - 1;
          if (now.stretch && table.branches) {
            if (width > 0) return index - 1;
            const next = this.playStretch(index - 1, p, table);
            if (typeof next === "string") return next;
            index = next;
            width = Infinity;
            break;
          }
          rolls++;
          const jointDraw = table.say ? undefined : now.joint?.draw(p);
          const draw = jointDraw ?? now.draw?.(p, table.say !== undefined);
          const wider = (width || 1) * (draw?.width ?? 2);
          if (width === 0) depth = now.depth;
          else if (wider > widest) return index - 1;
          width = wider;
          if (draw) draw.settle(table.perform(draw.experiment));
          else this.takeChance(now, p, table);
          if (jointDraw && now.joint) {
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
          this.choose(now, p, table);
          break;
        case "mark":
          table.mark[now.name]();
          break;
        case "add":
          this.add(now, p, table);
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

  private choose({ instruction, chooser }: Ready, p: Params, table: Table): void {
    chooser?.choose(p, table, (value) =>
      this.shown(value, (instruction as InstructionOf<"choose">).type, p),
    );
  }

  private add({ name, args }: Ready, p: Params, table: Table): void {
    const value = args[0](p);
    table.add[name](value);
    const seat = args.length > 1 ? args[1](p) : -1;
    if (seat < 0) return;
    table.add[shareOf(name, seat)](value);
    if (value > 0) table.mark[anyShareOf(name, seat)]?.();
  }

  private takeChance({ instruction, args, parameter }: Ready, p: Params, table: Table): void {
    const named = parameter?.(p);
    let happens: boolean;
    if (named) {
      // Both branches of a named chance are explored, so one that cannot happen must not be named.
      const sure = p[named.certainty] as number;
      happens = sure < 0 ? table.chanceNamed(named.name) : sure === 1;
    } else {
      happens = table.chance(
        this.memory.checkedChance(args[0](p), instruction.args[0], instruction.at, p),
      );
    }
    this.memory.slots[instruction.sets[0].slot] = happens ? 1 : 0;
  }

  /** Runs a program that returns values, to its end. One that rolls nothing needs no table. */
  values(p: Params, table = {} as Table, state = this.start()): number[] {
    for (let turn = 0; turn < MOST_TURNS; turn++) {
      const values = this.turn(p, table, state);
      if (values) return values as number[];
    }
    throw this.endless(state);
  }

  text(number: number): string {
    return this.program.texts[number];
  }

  /** "Line 4: ", with the file's name if it is one that the top file extends. */
  private placeOf(at: Span): string {
    const { place } = at.source;
    if (place === undefined) return "";
    return `${at.source === this.program.instructions.at(-1)?.at.source ? "Line" : `${place}, line`} ${lineOf(at)}: `;
  }

  shown(value: number | Hand, type: Type, p: Params): string {
    if (typeof value !== "number") return value.join(", ") || "none";
    if (type === "truth") return value ? "yes" : "no";
    if (type === "text") return `"${this.text(value)}"`;
    if (type !== "person") return inFigures(value);
    return (
      (p.names as unknown as string[])[value] ?? (value === 0 ? "the leader" : `helper ${value}`)
    );
  }

  /** A line of `explain`, which is empty if there is nothing to say. */
  private told({ at, shows, says }: Telling, index: number, p: Params): string {
    if (says) {
      const values = this.ready[index].args.map((arg, i) => this.shown(arg(p), says.types[i], p));
      const line = says.words.map((words, i) => words + (values[i] ?? "")).join("");
      // A name that a party gives is left as it is.
      return oneLine(line).replace(/^(the leader|helper \d)/, capitalised);
    }
    const line = at ? this.placeOf(at) + textOf(at) : "";
    if (!shows || !this.live[index].includes(shows.slot)) return line;
    const shown = this.shown(this.memory.slots[shows.slot] as number, shows.type, p);
    const isSaid = line.split(/[ =]/).at(-1) === shown && !/[-+*/]=/.test(line);
    return isSaid && shows.type !== "truth" ? line : `${line} → ${shown}`.trim();
  }

  /** The live values of a state, by the author's names for them. */
  fieldsOf(state: Paused): [name: string, value: string][] {
    this.resume(state);
    const { names } = this.program;
    return this.live[state.instruction].map((slot) => [names[slot], `${this.memory.slots[slot]}`]);
  }

  /** The place of a loop that holds all these instructions: the outermost, or the innermost. */
  private loopAround(some: number[], which: "find" | "findLast"): Span {
    const { instructions } = this.program;
    const loop = instructions[which](
      (each, index) =>
        each.kind === "jump" &&
        some.every((instruction) => each.to <= instruction && index >= instruction),
    );
    return (loop ?? instructions[some[0]]).at;
  }

  /** The error for a trial that is still in this state when its turns run out. */
  endless({ instruction }: Paused): RulesError {
    return new RulesError(
      this.loopAround([instruction], "findLast"),
      `a trial was still in this loop after ${grouped(MOST_TURNS)} passes or rolls, which is the limit. Can it always finish?`,
    );
  }

  /** The loop that some states go round, and " once gold is 3" for how things stand in the first. */
  private circling(states: Paused[]): { at: Span; once: string } {
    const values = this.fieldsOf(states[0]).filter(([name]) =>
      /^[\p{L}_][\p{L}\p{M}\d_-]*$/u.test(name),
    );
    const where = listed(values.slice(0, 6).map(([name, value]) => `${name} is ${value}`));
    const at = this.loopAround([...new Set(states.map(({ instruction }) => instruction))], "find");
    return { at, once: where && ` once ${where}` };
  }

  /** The numbers from outside, such as parameters, that the loop at this place reads. */
  private numbersReadIn(loop: Span): Term[] {
    const { instructions } = this.program;
    const last = instructions.findLastIndex(({ kind, at }) => kind === "jump" && at === loop);
    const back = instructions[last];
    return instructions
      .slice(back?.kind === "jump" ? back.to : last + 1, last + 1)
      .flatMap(({ args, sets }) => [...args, ...sets.map(({ term }) => term)])
      .flatMap((term) => leavesOf(term))
      .filter(
        (leaf) =>
          leaf.op === "input" && (leaf.input as Input).type === "number" && !leaf.input.isList,
      );
  }

  /** The error for states that lead only to each other. */
  trapped(states: Paused[], p?: Params): RulesError {
    const { at, once } = this.circling(states);
    const where = p ? this.memory.where(applied("max", this.numbersReadIn(at), at), p) : "";
    const chosen = this.ready.some(({ chooser }) => chooser) ? " or chosen" : "";
    return new RulesError(
      at,
      `this loop can never finish${once}${where}: whatever is rolled${chosen}, it goes round again`,
    );
  }

  decisionAt({ instruction, held }: Paused): string | undefined {
    return this.ready[instruction].chooser && decisionKey(instruction, held);
  }

  /** The choice that is made from a state, with that state in its memory. */
  chooserAt(state: Paused): Chooser {
    this.resume(state);
    return this.ready[state.instruction].chooser as Chooser;
  }

  exploited(states: Paused[], goal: string): string {
    const { at } = this.circling(states);
    const choices = new Set(
      states.flatMap(({ instruction }) => this.ready[instruction].chooser?.instruction.name ?? []),
    );
    return `the players can raise ${goal} without limit, by their choice of ${listed([...choices])} in the loop "${textOf(at)}" (${at.source.place}, line ${lineOf(at)})`;
  }
}
