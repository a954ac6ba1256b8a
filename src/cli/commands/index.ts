// Every command: its summary, operands, options and formats, and how to load it.

import type { Purpose } from "../help.js";
import type { Invocation } from "../options.js";
import {
  type CommandOptions,
  ENGINE_OPTIONS,
  type OptionHelp,
  OUTPUT_OPTIONS,
  PAGE_OPTIONS,
  TABLE_OPTIONS,
  VIEW_OPTIONS,
  WORDING_OPTIONS,
} from "../options.js";
import { FORMATS_FOR, type FormatName } from "../output/formats.js";
import { runCommand } from "./run.js";

export interface CommandSpec {
  /** The heading that it is listed under in the main help. */
  purpose: Purpose;
  summary: string;
  /** What follows its name, as its usage line shows that. Without this, it takes only options. */
  operands?: string;
  options: readonly (keyof CommandOptions)[];
  formats?: readonly FormatName[];
  help?: OptionHelp;
  /** Most are loaded only when they are used, which keeps start-up short. */
  load(): Promise<(invocation: Invocation) => Promise<void>>;
}

const SUBJECT = "<system or file> [--parameter value ...]";
const RUN_OPTIONS = [
  ...ENGINE_OPTIONS,
  "variant",
  "distribution",
  ...VIEW_OPTIONS,
  ...OUTPUT_OPTIONS,
  ...PAGE_OPTIONS,
] as const;

export const COMMANDS: Record<string, CommandSpec> = {
  calculator: {
    purpose: "odds",
    summary: "make a page that gives the odds as you tap, on a phone or a desktop",
    operands: "[party or rule file]",
    help: {
      out: "where to write (default: calculator.html, or standard output if that is redirected)",
    },
    options: ["out"],
    load: async () => (await import("./calculator.js")).calculatorCommand,
  },
  best: {
    formats: FORMATS_FOR.odds,
    purpose: "odds",
    summary: "say who of your party should lead, who should help, and who gets hurt",
    operands: "<file> [--leader name] [--with names] [--without names] [--parameter value ...]",
    help: {
      top: "how many circles to list (default: 10, or 1 at each point of a sweep)",
      measure: "what to rank by, and then any others to show (default: success)",
    },
    options: ["target", "top", "variant", ...OUTPUT_OPTIONS, ...PAGE_OPTIONS, ...ENGINE_OPTIONS],
    load: async () => (await import("./best.js")).bestCommand,
  },
  explain: {
    formats: FORMATS_FOR.explain,
    purpose: "odds",
    summary: "play one ritual, and show every die",
    operands: SUBJECT,
    options: ["until", "when", "seed", "trials", "format", "out", "paper", "font"],
    load: async () => (await import("./explain.js")).explainCommand,
  },
  run: {
    formats: FORMATS_FOR.odds,
    purpose: "odds",
    summary: "answer a question that you saved in a scenario file, or show a saved result",
    operands: "<file> [--parameter value ...]",
    options: RUN_OPTIONS,
    load: async () => runCommand,
  },
  roll: {
    formats: FORMATS_FOR.odds,
    purpose: "rules",
    summary: "give the odds of any dice, such as '4d6kh3' or '7k4ro1 >= 30'",
    operands: "'<formula>' ['<formula>' ...] [--name value ...]",
    options: RUN_OPTIONS,
    load: async () => (await import("./roll.js")).rollCommand,
  },
  rules: {
    formats: FORMATS_FOR.rules,
    purpose: "rules",
    summary: "list what you can change in a system, or copy an example rule file",
    operands: "[system or file]",
    options: ["format", "out", "paper", "font"],
    load: async () => (await import("./rules.js")).rulesCommand,
  },
  schema: {
    purpose: "rules",
    summary: "let your editor check scenario files: write their JSON Schema",
    options: ["out"],
    load: async () => (await import("./schema.js")).schemaCommand,
  },
  solve: {
    formats: FORMATS_FOR.odds,
    purpose: "search",
    summary: "find how much you need: the least value that meets a target",
    operands: SUBJECT,
    options: [
      "for",
      "target",
      "largest",
      ...TABLE_OPTIONS,
      ...OUTPUT_OPTIONS,
      "variant",
      ...ENGINE_OPTIONS,
    ],
    load: async () => (await import("./solve.js")).solveCommand,
  },
  tune: {
    formats: FORMATS_FOR.tune,
    purpose: "search",
    summary: "find the smallest change to the rules that meets your targets",
    operands: SUBJECT,
    help: {
      top: "how many proposals to list (default: 5)",
      target:
        'such as "success >= 95%", "backlash in 15%..30% at participants=5" or "success never falls with participants"; may be repeated',
    },
    options: ["target", "vary", "top", ...OUTPUT_OPTIONS, ...PAGE_OPTIONS, ...ENGINE_OPTIONS],
    load: async () => (await import("./tune.js")).tuneCommand,
  },
  sensitivity: {
    formats: FORMATS_FOR.odds,
    purpose: "search",
    summary: "rank what matters most, by moving each parameter one step",
    operands: SUBJECT,
    help: {
      measure: "what to rank by, such as backlash (default: the first outcome)",
    },
    options: [...OUTPUT_OPTIONS, ...PAGE_OPTIONS, ...ENGINE_OPTIONS],
    load: async () => (await import("./sensitivity.js")).sensitivityCommand,
  },
  table: {
    formats: FORMATS_FOR.odds,
    purpose: "print",
    summary: "make a table for a book, a wiki or a spreadsheet",
    operands: SUBJECT,
    help: {
      chart:
        "exactly, at-least or at-most: a tally's distribution; values, for a roll's mean; or card, for how to play",
    },
    options: [
      ...TABLE_OPTIONS,
      "chart",
      ...VIEW_OPTIONS,
      ...OUTPUT_OPTIONS,
      "variant",
      ...ENGINE_OPTIONS,
    ],
    load: async () => (await import("./table.js")).tableCommand,
  },
  figure: {
    formats: FORMATS_FOR.figure,
    purpose: "print",
    summary: "draw one chart for print: a sweep, the outcomes or a distribution",
    operands: SUBJECT,
    options: [
      ...PAGE_OPTIONS,
      "grey",
      "chart",
      "decimals",
      ...WORDING_OPTIONS,
      ...VIEW_OPTIONS,
      ...OUTPUT_OPTIONS,
      "variant",
      ...ENGINE_OPTIONS,
    ],
    load: async () => (await import("./figure.js")).figureCommand,
  },
  book: {
    formats: FORMATS_FOR.book,
    purpose: "print",
    summary: "make a whole appendix of tables and charts from a book file",
    operands: "<file>",
    options: ["grey", "paper", "font", "format", "out", ...ENGINE_OPTIONS],
    load: async () => (await import("./book.js")).bookCommand,
  },
  diff: {
    formats: FORMATS_FOR.diff,
    purpose: "print",
    summary: "list the odds that changed between two results, scenario files or books",
    operands: "<old> <new>",
    help: {
      measure: "compare only these measures or facts",
      top: "list only the largest so many changes",
    },
    options: ["measure", "top", "format", "out", "paper", "font", "workers"],
    load: async () => (await import("./diff.js")).diffCommand,
  },
  atlas: {
    purpose: "print",
    summary: "write a ready-made website: reports on each game, a GM's sheet and the calculator",
    help: {
      out: "the folder to write (default: atlas)",
      paper: "for the GM's sheet and the appendix: a4, a5, letter, or a size (default: a4)",
    },
    options: ["out", "paper", ...ENGINE_OPTIONS],
    load: async () => (await import("./atlas.js")).atlasCommand,
  },
};
