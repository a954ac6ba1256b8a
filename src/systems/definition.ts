import type { Roller } from "../dice/roller.js";
import type { Trial } from "../dice/trial.js";
import type { Basis, Parameter, Params, Value } from "./parameters.js";
import type { PartyRules } from "./party.js";
import type { Decision, Standing, Vocabulary } from "./play.js";
import type { SeatedCircle, SharedRules } from "./shared-rules.js";

export interface Measure {
  label: string;
  help?: string;
  /** Whether the players want more of it or less. */
  tone?: "good" | "bad";
  /** Whether sweeps and reports show it first, beside the headline outcome. */
  featured?: boolean;
}

export type Range = [least: number, most: number];

export interface TallyMeasure<Context = Params> extends Measure {
  /**
   * The least and the most that one trial can come to, so that a simulated mean's interval allows
   * for what was too rare to come up. Infinity stands for the thin tail of exploding dice.
   */
  range?(p: Context): Range;
  /** @internal Whether it counts what is spent, and not what is suffered. Less is better, but it is no harm. */
  effort?: boolean;
  /** A size that it cannot pass in one trial (a million if not given), for exact error bounds. */
  ceiling?: number;
}

/** A reading of the rules that is not a parameter. */
export interface Ruling<Context> {
  basis: Basis;
  text: string;
  /** Whether it bears on a situation. It always does if this is left out. */
  when?(p: Context): boolean;
  /** @internal The step of a game's text that carries it out. It is not listed once a file has rewritten that step. */
  step?: string;
}

export interface Illegal {
  /** The parameter to change. */
  parameter: string;
  reason: string;
}

/** Parameters that have no effect here, and why: `[["tn-base"], "tn is given"]`. */
export type Idle = readonly [names: readonly string[], why: string];

/** Another way to read a question, which one value of a parameter would choose. */
export interface OtherReading {
  parameter: string;
  value: Value;
  /** What the answer takes for granted instead. */
  assumed: string;
  /** The other reading's name, to open a sentence: "With the ten-dice rule". */
  name: string;
}

/** A part of the rules that can be replaced by its name: a define, a step, a choice, or a plug-in's function. */
export interface NamedRule {
  help: string;
  /** The names that it is handed. */
  sees?: readonly string[];
  /** The rule as it stands, if that is one formula. */
  formula?: string;
  /** @internal Whether it is a choice of the players', for which a formula is a habit. */
  isChoice?: boolean;
}

/** @internal How a trial ended: its outcome, and each event and tally by name. */
export interface Ending {
  outcome: string;
  score(name: string): number;
}

/** @internal A formula over how a trial ended. True is 1. */
export interface EndFormula {
  /** The events and tallies that it reads. */
  reads: readonly string[];
  of(p: Params, ending: Ending): number;
  /** The values of the parameters and facts that it reads. */
  inputs(p: Params): unknown[];
  /** What it can come to, given the same of each tally. */
  bounds(p: Params, tally: (name: string) => Range): Range;
}

/** @internal What the players of a game with choices want. */
export interface Play {
  /** The formula whose mean they make as high as they can, as it was written and compiled. */
  for: string;
  goal: EndFormula;
  /** The tallies of the goal whose every point is worth the same. */
  linear: string[];
  /** The choices that have no habit. */
  choices: string[];
  /** The formulas of the others, as they were written. */
  habits: Record<string, string>;
  /** The same game with some habits. */
  withHabits?(habits: Record<string, string>): System;
}

/** @internal Every decision, by its key. A situation that follows it has its `get` as `p.policy`. */
export type Policy = Map<string, Decision<State>>;

/** @internal Some trials that a player has played. */
export interface Block {
  played: number;
  /** For each tally: the values that its histogram has no place for. */
  others: Float64Array[];
  /** If it left the next trial to the system's own turns: that trial's luck so far, as numbers from [0, 1). */
  luck?: number[];
}

/** @internal Plays whole trials. */
export interface Player {
  /** Takes a situation, and seeds its dice. Returns whether it can play that one. */
  begin(p: Params, source: Roller): boolean;
  /** Plays up to so many trials. If they must be `brief` and one is not, it gives nothing. */
  play(trials: number, brief?: boolean): Block | undefined;
  /** Of the trials that count, since it was last asked: how many had each outcome and event. `take` is lent each tally's histogram, from its `least` value up. */
  drain(take: (tally: number, least: number, counts: Int32Array) => void): number[];
}

export const MOST_TURNS = 200_000;

/** All that a trial remembers between turns. */
export type State = Record<string, number | boolean | string | number[]>;

export type Definitions = Record<string, Parameter>;
export type ValuesOf<P extends Definitions> = { readonly [Name in keyof P]: P[Name]["default"] };
/** The parameters, with what `derive` worked out from them. */
export type Context<P extends Definitions, Derived> = Omit<ValuesOf<P>, keyof Derived> & Derived;

/**
 * All that the dice see of one numeric parameter, as far as the measures named go. It is a promise:
 * where two values have the same signature, legality and funding, so has every value between them.
 * All of those values have the same odds, and no fact both rises and falls across them.
 */
export type Signature<Context = Params> = (
  p: Context,
  measures: readonly string[],
) => number | string | boolean;

export interface Definition<
  P extends Definitions,
  Rules,
  Derived,
  S,
  Outcome extends string,
  Event extends string,
  Tally extends string,
> {
  /** The name on the command line, in kebab-case. */
  name: string;
  title: string;
  /** The game that it belongs to, for grouping. */
  game?: string;
  summary?: string;
  parameters: P;
  /** Small named rules that `amend` can replace. `derive` receives them. */
  rules?: Rules;
  /** @internal What formulas can replace, by kebab-case name. A copy with its own turns might not ask for them, so it does not inherit this. */
  namedRules?: Record<string, NamedRule>;
  /** @internal The steps of its rule text, which a file can replace. */
  steps?: Record<string, NamedRule>;
  /** @internal The rule texts that it is compiled from, as the language keeps them. */
  origin?: object;
  /** @internal The events and tallies that no turn scores, as they follow from how a trial ended. Each may read those before it. */
  endMeasures?: (EndFormula & { name: string })[];
  /** @internal If it is given, only the trials for which it is 1 count. They all agree on the outcomes and events that it `settles`. */
  condition?: EndFormula & { settles: string[] };
  /** @internal If it has choices, with or without habits. */
  play?: Play;
  /** @internal For a compiled system, whose author never sees its states: what its text says of them. */
  states?: {
    fieldsOf(state: State): [name: string, value: string][];
    endless(state: State): Error;
    trapped(states: State[], p?: Params): Error;
    /** The key of the decision that is made from a state, if one is. */
    decisionAt(state: State): string | undefined;
    /** For such a state: its choice, its options in words, and all that the players know. */
    choiceAt(state: State): string;
    optionsAt(state: State, p: Params): string[];
    standingAt(state: State, p: Params): Standing;
    /** For some decisions of one choice. */
    vocabularyOf(decisions: Decision<State>[], p: Params): Vocabulary;
    /** A sentence on the loop of some states, in which the players can raise their `goal` for ever. */
    exploited(states: State[], goal: string): string;
    /** What each tally can come to. An end that the rules do not bound is infinite. */
    bounds(p: Params): Map<string, Range>;
    /** If it has people: rules whose states serve several circles of one leader. */
    shared?(circles: SeatedCircle[]): SharedRules;
    /** A quick way to play whole trials of a system that has these turns, if there is one. */
    player(system: System, only?: Params): Player | undefined;
  };
  /** @internal How a party's members become its parameters. */
  party?: PartyRules;
  /** Works out, once for a situation, whatever the functions below need. */
  derive?(p: ValuesOf<P>, rules: Rules): Derived;
  /** How a trial can end. The first is the headline. */
  outcomes: Record<Outcome, Measure>;
  events?: Record<Event, Measure>;
  tallies?: Record<Tally, TallyMeasure<Context<P, Derived>>>;
  /** What follows with no roll. A fact whose value is null is left out. */
  facts?: Record<string, Measure & { of(p: Context<P, Derived>): number | null }>;
  rulings?: Ruling<Context<P, Derived>>[];
  illegal?(p: Context<P, Derived>): Illegal | undefined;
  /** Why nobody rolls, if so. Every trial then ends in the outcome `unfundedEnds`, and no tally counts. */
  unfunded?(p: Context<P, Derived>): string | undefined;
  /** "unfunded" unless given. */
  unfundedEnds?: NoInfer<Outcome>;
  idle?(p: Context<P, Derived>): (Idle | false)[];
  /** Sentences that the answer should carry, on how the situation was read. */
  remarks?(p: Context<P, Derived>): (string | false)[];
  /** If its parameter was not given, the answer says what it assumed, and a single question is answered both ways. */
  otherReading?(p: Context<P, Derived>): OtherReading | undefined;
  /** The roll in the game's own terms. */
  roll?(p: Context<P, Derived>): string;
  /** For trials that are long: the default number a cell, and how many turns each one takes. */
  long?: { trials: number; turns(p: Context<P, Derived>): number };
  /** By parameter: lets a search answer for a whole run of values by evaluating one. A copy of the system does not inherit them. */
  signatures?: { [Name in keyof P]?: Signature<Context<P, Derived>> };
  /**
   * @internal The outcome of a trial whose dice explode too often for the exact engine to follow, if
   * a higher roll never ends worse. Without it, no outcome of such a trial is known to be certain.
   */
  deepest?: NoInfer<Outcome>;
  start?(p: Context<P, Derived>): S;
  /** One short step of a trial. It returns the outcome, or nothing if the trial goes on. */
  turn(p: Context<P, Derived>, trial: Trial<Event, Tally>, state: S): NoInfer<Outcome> | undefined;
}

/** Any system, as the engines see it. */
export type System = Definition<Definitions, unknown, Params, State, string, string, string>;
