// The chain replays a turn once for each branch, in no particular order. That is right only if a
// turn depends on nothing but `p`, its state and its dice. A plug-in is tested
// for that first: some trials are played in order, and their turns are then played again backwards.
import type { DiceExperiment } from "../../dice/experiments/experiment.js";
import { RealDice } from "../../dice/real-dice.js";
import { Roller } from "../../dice/roller.js";
import type { DiceSource } from "../../dice/trial.js";
import { RunError } from "../../errors.js";
import type { State, System } from "../../systems/definition.js";
import { strictTrial } from "../../systems/guards.js";
import type { Params } from "../../systems/parameters.js";
import type { Situation } from "../../systems/situation.js";
import { beat } from "../heartbeat.js";
import { copyState, sameState } from "./state.js";
import { GOES_ON, impureTurn, measureNames, TurnRunner } from "./turn-runner.js";

/** The turns that are played for a system's first cell, and for each later one. */
const FIRST_TURNS = 2000;
const LATER_TURNS = 100;

interface Played {
  before: State;
  luck: Luck[];
  outcome: number;
  after: State;
  scores: string;
}

interface Luck {
  key: string;
  value: unknown;
}

/** Rolls real dice and records the results or, when `replaying`, gives the recorded ones again. */
class Recorder implements DiceSource {
  luck: Luck[] = [];
  replaying = false;
  /** Whether single chances are taken at even odds, so that rare branches are tested too. */
  even = false;
  private readonly dice: RealDice;

  constructor(dice: RealDice) {
    this.dice = dice;
  }

  private decide<Value>(key: string, draw: () => Value): Value {
    if (!this.replaying) this.luck.push({ key, value: draw() });
    const luck = this.replaying ? this.luck.shift() : this.luck.at(-1);
    if (luck?.key !== key) throw impureTurn();
    return luck.value as Value;
  }

  roll<Value>(experiment: DiceExperiment<Value>): Value {
    return this.decide(experiment.key, () => this.dice.roll(experiment));
  }

  count(tries: number, chance: number, enough: number): number {
    const odds = this.even && tries === 1 ? 0.5 : chance;
    return this.decide(`${enough} ${tries} ${chance}`, () => this.dice.count(tries, odds, enough));
  }

  chanceNamed(name: string): boolean {
    return this.decide(name, () => this.dice.chanceNamed(name));
  }
}

/** For each system: the fields that its turns have been seen to set. */
const fieldsSet = new WeakMap<System, Set<string | symbol>>();
let roller: Roller | undefined;

function play(
  runner: TurnRunner,
  state: State,
  seen = state,
): Pick<Played, "outcome" | "after" | "scores"> {
  runner.scores.fill(0);
  const outcome = runner.turn(seen);
  return { outcome, after: copyState(state), scores: runner.scores.join() };
}

/**
 * Catches a turn that forgot its last `return`, and so is played again until it succeeds. A turn may rightly
 * repeat, as after a tie, so this also requires that only one outcome came up, and that its code names no other.
 */
function checkReturns(system: System, played: Played[]): void {
  const { outcomes } = measureNames(system);
  const [only, ...others] = new Set(played.flatMap(({ outcome }) => outcomes[outcome] ?? []));
  const named = outcomes.filter((name) => String(system.turn).includes(name));
  const missing = outcomes.filter((name) => name !== only && name !== "unfunded");
  if (others.length > 0 || named.join() !== only || missing.length === 0) return;
  // A turn that keeps score may be counting its tries.
  const idles = ({ outcome, before, after, scores }: Played): boolean =>
    outcome === GOES_ON && sameState(before, after) && !/[1-9]/.test(scores);
  if (played.some(idles))
    throw new RunError(
      `turn() returns ${only} or nothing, so it is tried again until it gives ${only}. Should it end with return "${missing[0]}"?`,
    );
}

/** Stops the run if a situation's rules depend on anything that the engines cannot see. */
export function audit({ system, context }: Situation, p: Params): void {
  if (system.unfunded?.(p)) return;
  const turns = fieldsSet.has(system) ? LATER_TURNS : FIRST_TURNS;
  const set = fieldsSet.get(system) ?? new Set();
  const missing = new Set<string>();
  const watcher: ProxyHandler<State> = {
    get(state, field) {
      if (typeof field === "string" && !(field in state) && field !== "toJSON") missing.add(field);
      return Reflect.get(state, field);
    },
    set: (state, field, value) => Boolean(set.add(field)) && Reflect.set(state, field, value),
  };
  roller ??= new Roller();
  roller.seed(0);
  const recorder = new Recorder(new RealDice(roller, context));
  const turn: System["turn"] = (given, trial, state) =>
    system.turn(given, strictTrial(trial), state);
  const runner = new TurnRunner({ ...system, turn }, p, recorder);

  const played: Played[] = [];
  const first = runner.start();
  // The last trial is played to its end even past the count of turns, as the fault may be in how it ends.
  for (let trial = 0; played.length < turns || trial < 2; trial++) {
    const state = runner.start();
    if (!sameState(state, first))
      throw new RunError("start() gave two different states. It may depend only on p");
    recorder.even = trial % 2 === 1;
    try {
      for (let outcome = GOES_ON, at = 0; outcome === GOES_ON && at < FIRST_TURNS; at++) {
        beat();
        recorder.luck = [];
        const before = copyState(state);
        played.push({
          before,
          luck: recorder.luck,
          ...play(runner, state, new Proxy(state, watcher)),
        });
        outcome = played[played.length - 1].outcome;
      }
    } catch (error) {
      // Even odds can lead where the real ones never would.
      if (!recorder.even || typeof error === "symbol") throw error;
    }
  }
  const unset = [...missing].find((field) => !set.has(field));
  if (unset) throw new RunError(`state.${unset} is read, but start() does not give it a value`);
  checkReturns(system, played);

  recorder.replaying = true;
  for (const { before, luck, outcome, after, scores } of played.reverse()) {
    recorder.luck = luck;
    const again = play(runner, before);
    const same =
      again.outcome === outcome && again.scores === scores && sameState(again.after, after);
    if (!same || luck.length > 0) throw impureTurn();
  }
  fieldsSet.set(system, set);
}
