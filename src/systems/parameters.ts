// The kinds of parameter that a system can have, and the functions that declare them.
/** A parameter's value. A chance is a fraction, a roster is its text, and null is "not set". */
export type Value = number | string | boolean | null;
export type Params = Readonly<Record<string, Value>>;

/** Where a house rule comes from: the rule text, the base game, or neither. */
export type Basis = "text" | "game" | "assumed";

/** Who decides a value: the players at the table, a character's growth, or the GM. */
export type Whose = "players" | "character" | "gm";

export interface Described {
  /** Its name in the game's words, for headings and forms. */
  label: string;
  /** How a number reads in a sentence, with # for it: "# dice", or ["# die", "# dice"]. "Label #" unless given. */
  phrase?: string | readonly [one: string, many: string];
  /** Whose decision it is. Advice offers only what is the players' or a character's. A house rule is the GM's. */
  whose?: Whose;
  /** @internal Whether advice may offer this value of a parameter that is the players'. If left out, it may offer any. */
  canChoose?(to: Value, p: Params): boolean;
  /** One line of help. */
  help?: string;
  /** Only a house rule has one. The other parameters describe the situation. */
  basis?: Basis;
  /** One of the few that a GM always sets. */
  primary?: boolean;
  /** Whether the calculator carries its value over to the game's other systems. It always does if they share one definition of it. */
  shared?: boolean;
  /** @internal Whether it is there for a party's circle to set, so that a form need not offer it. */
  ofParty?: boolean;
  /** @internal For a stat: whether a member may leave it out, and so have its default. */
  usual?: boolean;
  /** If raising it can pay for an unfunded ritual, its unit: "QP", or ["giver", "givers"]. */
  pays?: string | readonly [one: string, many: string];
  /** The number that the rules use in its place while it is unset. `p` is what the system's functions receive. */
  implied?(p: object): number;
}

export interface MinMax {
  min: number;
  max: number;
}

export interface RosterColumn extends MinMax {
  label: string;
  /** Whole unless it is given. A switch is written 0 or 1, and a choice as its place from 1. */
  kind?: Parameter["kind"];
  choices?: Parameter["choices"];
}

export interface Parameter<T extends Value = Value> extends Described, MinMax {
  kind: "whole" | "decimal" | "chance" | "switch" | "choice" | "roster";
  default: T;
  /** The word that leaves it unset, if it may be: "none", "all" or "auto". */
  unset?: string;
  /** A choice's values, each with its wording. */
  choices?: Readonly<Record<string, string>>;
  /** The numbers that describe one member of a roster. */
  columns?: readonly RosterColumn[];
  /** What a member of a roster may add after those numbers: a chance of their own. */
  ownChance?: string;
  /** The parameters that a roster stands in for: a head count, then one for each column. */
  replaces?: readonly string[];
  /** How many in that head count are not on the roster, as Rokugan's `participants` includes the leader. */
  unlisted?: number;
}

export function whole(spec: Described & MinMax & { default: number }): Parameter<number> {
  return { ...spec, kind: "whole" };
}

/** A whole number that is not set by default. */
export function optional(spec: Described & MinMax & { unset?: string }): Parameter<number | null> {
  return { unset: "none", ...spec, kind: "whole", default: null };
}

/** A number that follows from the others unless it is given: `derive` fills it in. */
export function automatic(spec: Parameter<number>): Parameter<number | null> {
  return { ...spec, unset: "auto", default: null };
}

export function decimal(spec: Described & MinMax & { default: number }): Parameter<number> {
  return { ...spec, kind: "decimal" };
}

/** A chance, which rules see as a fraction from 0 to 1. */
export function chance(spec: Described & { default: number }): Parameter<number> {
  return { ...spec, kind: "chance", min: 0, max: 1 };
}

export function toggle(spec: Described & { default: boolean }): Parameter<boolean> {
  return { ...spec, kind: "switch", min: 0, max: 1 };
}

export function choice<const Name extends string>(
  spec: Described & { choices: Record<Name, string>; default: NoInfer<Name> },
): Parameter<Name> {
  return { ...spec, kind: "choice", min: 0, max: 0 };
}

/** A list of up to `max` unlike people, such as `4/3 3/2`. Rules read it with `members`. */
export function roster(
  spec: Described & { max: number; columns: RosterColumn[]; replaces: string[] } & Pick<
      Parameter,
      "unlisted" | "ownChance"
    >,
): Parameter<string | null> {
  return { ...spec, kind: "roster", min: 1, default: null, unset: "none" };
}

/** Each member of a roster, as its numbers. */
export function members(text: string): number[][] {
  const numberIn = (text: string): number =>
    text.endsWith("%") ? Number((Number.parseFloat(text) / 100).toPrecision(15)) : Number(text);
  return text.split(" ").map((member) => member.split("/").map(numberIn));
}

/** A stat's value as the number that stands for it in a roster. */
export function rosterNumber({ choices }: RosterColumn, value: Value): number {
  return choices ? Object.keys(choices).indexOf(value as string) + 1 : Number(value);
}

export function rosterValue({ kind, choices }: RosterColumn, number: number): Value {
  return choices ? Object.keys(choices)[number - 1] : kind === "switch" ? number === 1 : number;
}

/** The text of a roster of these members. */
export function rosterText({ columns = [] }: Pick<Parameter, "columns">, rows: number[][]): string {
  const textOf = (number: number, place: number): string =>
    place < columns.length && columns[place].kind !== "chance"
      ? `${number}`
      : `${Number((number * 100).toPrecision(15))}%`;
  return rows.map((row) => row.map(textOf).join("/")).join(" ");
}

export function isNumeric({ kind }: Parameter): boolean {
  return kind === "whole" || kind === "decimal" || kind === "chance";
}

/** Every value of a switch or a choice, and none for the other kinds. */
export function alternatives({ kind, choices }: Parameter): Value[] {
  return kind === "switch" ? [false, true] : Object.keys(choices ?? {});
}
