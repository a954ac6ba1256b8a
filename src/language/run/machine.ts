// Runs a program's steps. A turn runs from one roll up to the next, and the state between turns
// is the step to go on from, with the values that are live there.
import type { Trial } from "../../dice/trial.js";
import type { Params } from "../../systems/parameters.js";
import { grouped } from "../../words.js";
import type { Program, Step, Telling } from "../compile/steps.js";
import { fail, lineOf, RulesError, textOf } from "../source.js";
import { inFigures } from "./arithmetic.js";
import { type Draw, drawer } from "./draw.js";
import { type Evaluate, type Hand, Memory } from "./terms.js";

/** A hand is held as its dice, after minus infinity and their number. */
export type Paused = { step: number; held: number[] };

/** What a program needs of a trial. */
export type Table = Pick<Trial, "perform" | "chance" | "chanceNamed" | "say" | "mark" | "add">;

const HAND = -Infinity;
/** With no roll, a turn ends after so many steps, so that the limit on turns bounds all the work of a trial. */
const STEPS_A_TURN = 400;
export const MOST_TURNS = 200_000;

/** The field of `p` that says whether a chance parameter is 0, 1, or something between (−1). */
export function certaintyOf(parameter: string): string {
  return `certainty of ${parameter}`;
}

interface Ready {
  step: Step;
  args: Evaluate[];
  assign: ((p: Params) => void) | undefined;
  draw: ((p: Params, totals: boolean) => Draw) | undefined;
  certainty: string | undefined;
}

export class Machine {
  private readonly program: Program;
  private readonly memory: Memory;
  private readonly ready: Ready[];
  private readonly live: number[][];

  constructor(program: Program, live: Set<number>[]) {
    this.program = program;
    this.memory = new Memory(program.names.length);
    this.live = live.map((slots) => [...slots]);
    this.ready = program.steps.map((step) => ({
      step,
      args: step.kind === "roll" ? [] : step.args.map((term) => this.memory.function(term)),
      assign: step.kind === "set" ? this.assigner(step) : undefined,
      draw: step.kind === "roll" ? drawer(step, this.memory) : undefined,
      certainty: step.kind === "chance" && step.parameter ? certaintyOf(step.parameter) : undefined,
    }));
  }

  private assigner({ sets }: Step): ((p: Params) => void) | undefined {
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
    return (p) => {
      for (const [index, value] of values.map((each) => each(p)).entries())
        slots[sets[index].slot] = value;
    };
  }

  start(): Paused {
    return { step: 0, held: [] };
  }

  private resume({ step, held }: Paused): void {
    const { slots } = this.memory;
    const live = this.live[step];
    for (let i = 0, next = 0; i < live.length && next < held.length; i++) {
      if (held[next] === HAND) {
        const end = next + 2 + held[next + 1];
        slots[live[i]] = held.slice(next + 2, end);
        next = end;
      } else slots[live[i]] = held[next++];
    }
  }

  private pause(state: Paused, step: number): undefined {
    const { slots } = this.memory;
    const held: number[] = [];
    for (const slot of this.live[step]) {
      const value = slots[slot];
      if (typeof value === "number") held.push(value);
      else held.push(HAND, value.length, ...value);
    }
    state.step = step;
    state.held = held;
  }

  /** One turn. It gives the outcome if the program ends, or the values if it returns. */
  turn(p: Params, table: Table, state: Paused): string | number[] | undefined {
    const { ready } = this;
    this.resume(state);
    let rolled = false;
    for (let index = state.step, taken = 0; ; taken++) {
      const now = ready[index++];
      const { step, args } = now;
      switch (step.kind) {
        case "set":
          if (args.length > 0) args[0](p);
          now.assign?.(p);
          break;
        case "jump":
          if (args.length > 0 && args[0](p)) break;
          if (step.to < index && taken > STEPS_A_TURN) return this.pause(state, step.to);
          index = step.to;
          break;
        case "tell":
          table.say?.(this.told(step.telling, index - 1));
          break;
        case "roll":
        case "chance":
          if (rolled) return this.pause(state, index - 1);
          rolled = true;
          this.leaveToChance(now, p, table);
          break;
        case "mark":
          table.mark[step.name]();
          break;
        case "add":
          table.add[step.name](args[0](p));
          break;
        case "end":
          return step.name;
        case "return":
          return args.map((arg) => arg(p));
      }
    }
  }

  private leaveToChance({ step, args, draw, certainty }: Ready, p: Params, table: Table): void {
    if (draw) {
      const { experiment, settle } = draw(p, table.say !== undefined);
      settle(table.perform(experiment));
      return;
    }
    let happens: boolean;
    if (certainty) {
      // Both branches of a named chance are explored, so one that cannot happen must not be named.
      const sure = p[certainty] as number;
      happens =
        sure < 0 ? table.chanceNamed((step as { parameter: string }).parameter) : sure === 1;
    } else {
      const chance = args[0](p);
      if (chance < 0 || chance > 1)
        fail(
          step.at,
          `a chance is from 0% to 100%, not ${inFigures(100 * chance)}%${this.memory.where(step.args[0], p)}`,
        );
      happens = table.chance(chance);
    }
    this.memory.slots[step.sets[0].slot] = happens ? 1 : 0;
  }

  /** Runs a program that returns values, to its end. One that rolls nothing needs no table. */
  values(p: Params, table = {} as Table): number[] {
    const state = this.start();
    for (let turn = 0; turn < MOST_TURNS; turn++) {
      const values = this.turn(p, table, state);
      if (values) return values as number[];
    }
    throw this.endless(state);
  }

  text(number: number): string {
    return this.program.texts[number];
  }

  /** A line of `explain`, which is empty if there is nothing to say. */
  private told({ at, shows }: Telling, index: number): string {
    const line = at
      ? `${at.source.place === undefined ? "" : `Line ${lineOf(at)}: `}${textOf(at)}`
      : "";
    if (!shows || !this.live[index].includes(shows.slot)) return line;
    const value = this.memory.slots[shows.slot] as number;
    const shown =
      shows.type === "truth"
        ? value
          ? "yes"
          : "no"
        : shows.type === "text"
          ? `"${this.text(value)}"`
          : inFigures(value);
    return line.endsWith(` ${shown}`) && shows.type !== "truth"
      ? line
      : `${line} → ${shown}`.trim();
  }

  /** The live values of a state, by the author's names for them. */
  fieldsOf(state: Paused): [name: string, value: string][] {
    this.resume(state);
    const fields = new Map<string, string>();
    for (const slot of this.live[state.step]) {
      const name = this.program.names[slot];
      fields.set(name, `${fields.get(name) ?? ""} ${this.memory.slots[slot]}`);
    }
    return [...fields];
  }

  /** The error for a trial that is still in this state when its turns run out. */
  endless({ step }: Paused): RulesError {
    const { steps } = this.program;
    const loop = steps.findLast(
      (each, index) => each.kind === "jump" && each.to <= step && index >= step,
    );
    return new RulesError(
      (loop ?? steps[step]).at,
      `a trial was still in this loop after ${grouped(MOST_TURNS)} passes or rolls, which is the limit. Can it always finish?`,
    );
  }
}
