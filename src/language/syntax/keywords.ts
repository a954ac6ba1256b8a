// The words of the language. This is apart from the parser so that the calculator's editor can
// colour a text without loading that.

/** The words that cannot be names. */
export const KEYWORDS = new Set(
  "if then else or and not true false repeat while stop end mark add to define return".split(" "),
);

/** The words that open a declaration, such as `given ring = 3`. */
export const HEADINGS = "title extends given house good bad illegal fact define".split(" ");
/** The words that open a statement. */
export const STATEMENTS = "if else repeat while stop end mark add return".split(" ");

/** Soft keywords: they open a declaration or a statement, but can still be used as names. */
export const SOFT_HEADINGS = ["step", "stat", "play"];
export const SOFT_STATEMENTS = ["do", "on", "for", "remove", "choose", "say"];

type Arity = [least: number, most: number];

/** The functions whose names a file cannot use for anything else. */
const RESERVED: Record<string, Arity> = {
  abs: [1, 1],
  floor: [1, 1],
  ceil: [1, 1],
  round: [1, 1],
  chance: [1, 1],
  matches: [1, 1],
  min: [2, Infinity],
  max: [2, Infinity],
  highest: [1, 2],
  lowest: [1, 2],
  count: [1, 2],
};

/**
 * How many arguments each function takes. A file's own define hides a function that is not
 * reserved.
 */
export const FUNCTIONS = new Map(
  Object.entries<Arity>({
    ...RESERVED,
    binomial: [2, 2],
    mod: [2, 2],
    pick: [2, Infinity],
    nth: [2, 2],
    only: [2, 2],
    without: [2, 2],
    rolls: [2, 2],
    draw: [1, 2],
    "first-ones": [1, 1],
  }),
);

/** Whether a name can only be a function's. */
export function isOnlyFunction(name: string): boolean {
  return Object.hasOwn(RESERVED, name);
}

/** What ends a line, in any editor or word processor. */
export const LINE_END = /\r\n?|[\n\v\u0085\u2028\u2029]/g;
