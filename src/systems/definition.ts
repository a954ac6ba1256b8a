// A system is one game's rules as every engine sees them: its parameters, its measures, and a function
// that plays one turn of a trial. A plug-in writes this by hand, and the language compiles it from rule text.
// Throughout, `p` holds a situation's parameters and whatever `derive` has worked out from them. A key marked
// @internal is set only by the language, and is left out of the published types.
import type { Roller } from "../dice/roller.js";
import type { Trial } from "../dice/trial.js";
import type { Basis, Parameter, Params, Value } from "./parameters.js";
import type { PartyRules } from "./party.js";
import type { ChoiceView, Decision, Vocabulary } from "./play.js";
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
  /** @internal Whether it is a cost, such as QP spent, and not a harm, such as wounds. Findings word the two differently. */
  effort?: boolean;
  /** A size that it cannot pass in one trial (a million if not given), for exact error bounds. */
  ceiling?: number;
}

/** A decision on a point that the rules leave open or take for granted, which no parameter can change. */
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

/** A second thing that a question could mean, such as 12k4 under the ten-dice rule. Setting `parameter` to `value` gives it. */
export interface OtherReading {
  parameter: string;
  value: Value;
  /** A sentence on which meaning the main answer has taken. */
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
  /** The values of the parameters and facts that it reads. Two situations that agree on these get the same results from it. */
  inputs(p: Params): unknown[];
  /** The range of its value, given the range of each tally. */
  bounds(p: Params, tally: (name: string) => Range): Range;
}

/** @internal What the players of a game with choices want. */
export interface Objective {
  /** The formula whose mean they make as high as they can, as it was written and compiled. */
  for: string;
  goal: EndFormula;
  /** The tallies in which the goal is linear. Each point of one is a reward, so a state need not remember its total. */
  linear: string[];
  /** The choices that have no habit. */
  choices: string[];
  /** By choice: its habit, as it was written. */
  habits: Record<string, string>;
  /** The same game with some habits. */
  withHabits?(habits: Record<string, string>): System;
}

/** @internal The decision to make in each state, by the state's key. Turns look it up through `p.policy`. */
export type Policy = Map<string, Decision<State>>;

/** @internal What one call to a `Player` did. */
export interface PlayedTrials {
  played: number;
  /** For each tally: the values that its histogram has no place for. */
  others: Float64Array[];
  /** If it gave up on a trial: the random numbers from [0, 1) that the trial had used, so that the interpreter can replay and finish it. */
  luck?: number[];
}

/** @internal A system's rules compiled to WebAssembly, which play whole trials one after another. */
export interface Player {
  /** Takes a situation, and seeds its dice. Returns whether it can play that one. */
  begin(p: Params, source: Roller): boolean;
  /** Plays up to so many trials. With `brief`, it gives nothing if any of them runs long. */
  play(trials: number, brief?: boolean): PlayedTrials | undefined;
  /**
   * Hands over the counts since the last call, and clears them. It returns how many trials had each outcome
   * and event, and calls `take` with each tally's histogram, whose first bin is for the value `least`.
   */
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
 * Sums up all that matters of one numeric parameter, so that a search can skip values. A ceremony's
 * congregation matters only through the bonus that it buys, so the bonus is its signature. The author promises
 * that where two values have the same signature, legality and funding, so has every value between them;
 * that all of those have the same odds for the `measures`; and that no fact both rises and falls across them.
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
  /** @internal The defines and choices of its rule text, which formulas can replace. It is not enumerable, so a plug-in that spreads the system lacks it. */
  namedRules?: Record<string, NamedRule>;
  /** @internal The steps of its rule text, which a file can replace. */
  steps?: Record<string, NamedRule>;
  /** @internal The `RuleSet` that it was compiled from, so that it can be compiled again with a file or formulas on top. */
  origin?: object;
  /** @internal The events and tallies that no turn scores, as they follow from how a trial ended. Each may read those before it. */
  endMeasures?: (EndFormula & { name: string })[];
  /** @internal For `--when`: only the trials that meet it count. `settles` lists the outcomes and events that it leaves in no doubt. */
  condition?: EndFormula & { settles: string[] };
  /** @internal Set if it has choices, with or without habits. */
  play?: Objective;
  /** @internal For a system that is compiled from rule text: what the compiler can tell the engines. */
  states?: {
    /** A state's values, under the names that the author gave them. */
    fieldsOf(state: State): [name: string, value: string][];
    /** The errors for a trial that runs out of turns, and for states that lead only to each other. Each points at the loop. */
    endless(state: State): Error;
    trapped(states: State[], p?: Params): Error;
    /** The key of the decision that is made from a state, if one is. */
    decisionAt(state: State): string | undefined;
    /** For such a state: its choice, its options in words, and all that the players know. */
    choiceAt(state: State): string;
    optionsAt(state: State, p: Params): string[];
    choiceViewAt(state: State, p: Params): ChoiceView;
    /** What a card can test and advise at some decisions of one choice. */
    vocabularyOf(decisions: Decision<State>[], p: Params): Vocabulary;
    /** A sentence on the loop of some states, in which the players can raise their `goal` for ever. */
    exploited(states: State[], goal: string): string;
    /** What each tally can come to. An end that the rules do not bound is infinite. */
    bounds(p: Params): Map<string, Range>;
    /** If it has people: rules whose states serve several circles of one leader. */
    shared?(circles: SeatedCircle[]): SharedRules;
    /** The rules as WebAssembly, unless they cannot be compiled. With `only`, that situation's parameters are written in as constants. */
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
  /** Why the rules forbid this situation, if they do. */
  illegal?(p: Context<P, Derived>): Illegal | undefined;
  /** Why nobody rolls, if so. Every trial then ends in the outcome `unfundedEnds`, and no tally counts. */
  unfunded?(p: Context<P, Derived>): string | undefined;
  /** "unfunded" unless given. */
  unfundedEnds?: NoInfer<Outcome>;
  /** The parameters that have no effect in this situation, which answers then leave out. */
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
   * @internal The exact engine follows exploding dice only so far. If a higher roll never ends worse, this
   * is the outcome of the trials that it did not follow. It lets that outcome be reported as certain.
   */
  deepest?: NoInfer<Outcome>;
  start?(p: Context<P, Derived>): S;
  /** One short step of a trial. It returns the outcome, or nothing if the trial goes on. */
  turn(p: Context<P, Derived>, trial: Trial<Event, Tally>, state: S): NoInfer<Outcome> | undefined;
}

/** Any system, as the engines see it. */
export type System = Definition<Definitions, unknown, Params, State, string, string, string>;
