// A built-in game is a rule text, and this description of it: its parameters, labels, limits and rulings.
// The language compiles the two into a system. Nothing here plays a trial.
import type { Context, Definition, Definitions, State } from "./definition.js";
import type { Parameter, Params, Value } from "./parameters.js";

export const LARGEST_RULE = 1e6;

/** What the game requires of one of its defines, and so of any formula that replaces it. */
export interface RuleLimits<P = never> {
  /** A whole number within these bounds, or within `LARGEST_RULE` either way. */
  least?: number;
  most?: number;
  /** Dice to be counted, and not just their total. */
  isRoll?: boolean;
  /** Whether a replacement may take a tally outside the `range` that the description gives. */
  mayExceedRanges?: boolean;
  /**
   * Set if the define is also a JavaScript function among the system's `rules`, which a plug-in can
   * replace. It says when the value is needed: "before" the trial, by `derive` and the like, so
   * that it cannot roll, or only "during" it.
   */
  settled?: "before" | "during";
  /**
   * Reads its value from `p`, if `derive` has worked it out, so that a trial need not do so again.
   */
  derived?(p: P): number;
  /** Set if a trial works it out afresh, despite `derived`, under files that can change the circle. */
  followsCircle?: boolean;
  /** The define's inputs, if they are not just that function's arguments after `p`. */
  inputsOf?(...args: never[]): number[];
}

/** Something that the description works out, and that the text can name. */
export interface GameValue<P = Params> {
  help: string;
  /** It is a whole number unless this says otherwise. */
  kind?: "decimal" | "switch";
  /** The least and the most that it can be in any situation. Narrow bounds make compiled rules quicker. */
  min?: number;
  max?: number;
  of(p: P): number | boolean;
}

/** The people of a game, as its parameters describe them. */
export interface GameCircle<P = Params> {
  /** How many there are besides the leader. */
  helpers(p: P): number;
  /** By the parameter that describes each stat. */
  stats: Record<string, GameStat<P>>;
}

export interface GameStat<P = Params> {
  /**
   * The leader's value, and then each helper's. If this is left out, the parameters give only the leader's,
   * and a file that needs the helpers' gains parameters for them.
   */
  of?(p: P): Value[];
  /**
   * For a stat that is a chance: the parameters that someone with no value of their own falls back
   * on. For such a person, `of` gives the parameter's name in place of a number.
   */
  follows?: string[];
  /** Set if the text reads the parameter and never the stat. It is the line with which a file can make a change to the stat count. */
  appliedBy?: string;
}

type CompiledKeys = "start" | "turn" | "rules" | "namedRules" | "states" | "endMeasures";

/** The keys are those of a system's `Definition`, less the ones that come from the rule text. */
interface Description<P extends Definitions, Rules, Derived, Outcome extends string>
  extends Omit<Definition<P, Rules, Derived, State, Outcome, string, string>, CompiledKeys> {
  /** Its rule text, as the names of the files that are joined to make it. */
  files: string[];
  limits: Record<string, RuleLimits<Context<P, Derived>>>;
  values?: Record<string, GameValue<Context<P, Derived>>>;
  circle?: GameCircle<Context<P, Derived>>;
  /** The events that follow from how a trial ended, as formulas. */
  endEvents?: Record<string, string>;
}

export type RuleFunctions = Record<string, (p: Params, ...args: unknown[]) => unknown>;

/** `Rules` are the text's defines as functions, which `derive` is given. */
export type Game<P extends Definitions = Record<string, Parameter>, Rules = unknown> = Description<
  Definitions,
  unknown,
  Params,
  string
> & {
  parameters: P;
  /** The rules that a plug-in has replaced. */
  rules?: Partial<Rules>;
};

export function defineGame<P extends Definitions, Outcome extends string, Rules, Derived = object>(
  description: Description<P, Rules, Derived, Outcome>,
): Game<P, Rules> {
  return description as unknown as Game<P, Rules>;
}
