// Every option of the command, with its help. Each command takes some of them (see commands/index.ts).

import { type Command, Option } from "commander";
import { at, InputError } from "../errors.js";
import { parseWorkers } from "../scenario/parse/settings.js";
import type { System } from "../systems/definition.js";

/** What was typed for each option. The commands parse the texts, with the parser that files use. */
export interface CommandOptions {
  trials?: string;
  precision?: string;
  seed?: string;
  workers?: string;
  engine?: string;
  distribution?: true;
  format?: string;
  out?: string;
  title?: string;
  measure?: string[];
  variant?: string[];
  when?: string;
  rows?: string;
  columns?: string;
  decimals?: string;
  shade?: true;
  paper?: string;
  font?: string;
  for?: string;
  target?: string[];
  largest?: true;
  until?: string;
  vary?: string[];
  top?: string;
  sort?: string;
  times?: string;
  width?: string;
  grey?: true;
  caption?: string;
  label?: string[];
  note?: string[];
  chart?: string;
}

export const OPTIONS: Record<keyof CommandOptions, [value: string, help: string]> = {
  trials: ["<n>", "trials a cell, such as 250k or 1e7 (default: 1M, or fewer for long trials)"],
  precision: ["<chance>", "run each cell until every chance is within ± this, such as 0.1%"],
  seed: ["<n>", "the same seed gives the same numbers (default: 1)"],
  workers: ["<n>", "worker threads (default: one for each core)"],
  engine: ["<name>", "exact, or simulate to show only simulated figures"],
  distribution: ["", "keep the whole distribution of every tally"],
  format: ["<name>", "the output's format (default: from --out, or else text)"],
  out: ["<path>", "where to write (default: standard output)"],
  title: ["<text>", "the heading"],
  measure: [
    "<names>",
    'the measures or facts to show, such as success,backlash; "name = formula" defines one',
  ],
  variant: ["<rule>", 'a house rule to compare, such as "gentler: break-tn=3"; may be repeated'],
  when: ["<condition>", 'count only the trials that meet this, such as backlash or "wounds >= 5"'],
  rows: ["<axis>", "the axis down the side, or cases, variants or measures"],
  columns: ["<axis>", "the axis along the top, or measures"],
  decimals: ["<n>", "decimal places, 0 to 8"],
  shade: ["", "shade the cells in greys"],
  paper: ["<size>", "a4, a5, letter, or a size such as 6x9in or 148x210mm (default: a4)"],
  font: ["<file>", "a TrueType or OpenType file, for the type of a PDF or a PNG"],
  for: ["<parameter>", "what to solve for; congregation=0..500 narrows the search"],
  target: ["<goal>", 'such as "success >= 95%", in quotes; may be repeated'],
  largest: ["", "find the largest value, not the least"],
  vary: ["<parameter>", "a rule to change, perhaps with values: effort-cap=5..20; may be repeated"],
  top: ["<n>", "keep only the first so many"],
  sort: ["<measure>", "put the cases in order of this measure, the best first"],
  times: ["<n>", "ask about so many rituals: a chance becomes at least once, and a mean adds up"],
  width: ["<size>", "a picture's width, such as 85mm or 3.5in"],
  grey: ["", "for print in black and white"],
  caption: ["<text>", "a caption"],
  label: ["<words>", 'your own word for a name, such as "participants: Shugenja"; may be repeated'],
  note: ["<text>", "a footnote, in place of the generated ones; may be repeated"],
  chart: [
    "<name>",
    "values, changes, outcomes, exactly, at-least, at-most, side-by-side or sensitivity",
  ],
  until: ["<outcome>", "tell the first trial with this outcome or event"],
};

/** What an option means to one command, where that is not what it means to the rest. */
export type OptionHelp = Partial<Record<keyof CommandOptions, string>>;

const REPEATABLE = ["measure", "variant", "target", "vary", "label", "note"];

/** A system may have a parameter with one of these names, and the flag is then the parameter's. */
export const ALSO_PARAMETERS =
  "when vary top sort times width grey caption label note chart paper font".split(" ");

export const ENGINE_OPTIONS = ["trials", "precision", "seed", "engine", "workers"] as const;
export const OUTPUT_OPTIONS = ["measure", "when", "title", "format", "out"] as const;
export const PAGE_OPTIONS = ["paper", "width", "font"] as const;
export const VIEW_OPTIONS = ["times", "sort", "top"] as const;
export const WORDING_OPTIONS = ["caption", "label", "note"] as const;
export const TABLE_OPTIONS = [
  "rows",
  "columns",
  "decimals",
  "shade",
  ...PAGE_OPTIONS,
  ...WORDING_OPTIONS,
] as const;

/** Commander's parser for an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addOptions(
  command: Command,
  names: readonly (keyof CommandOptions)[],
  own: OptionHelp = {},
): Command {
  for (const name of names) {
    const [value, help] = OPTIONS[name];
    const once = (text: string, earlier: unknown): string => {
      if (earlier !== undefined) throw new InputError(`--${name} is given twice`);
      if (text.startsWith("--")) throw new InputError(`--${name} needs a value before ${text}`);
      return text;
    };
    const option = new Option(`--${name} ${value}`.trim(), own[name] ?? help);
    if (REPEATABLE.includes(name)) option.argParser(collect);
    else if (value) option.argParser(once);
    command.addOption(option);
  }
  return command;
}

export function workersOf({ workers }: CommandOptions): number | undefined {
  return workers === undefined ? undefined : at("--workers", () => parseWorkers(workers));
}

/** One use of the command, with its options picked out. */
export interface Invocation {
  /** The other arguments: a subject, then the parameters' flags. */
  args: string[];
  options: CommandOptions;
  /** The options that this command takes. */
  optionNames: readonly string[];
  /** The paths given with `--plugin`. */
  plugins: string[];
  /** The built-in systems and those of the plug-ins. */
  systems: readonly System[];
}
