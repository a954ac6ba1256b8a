import { existsSync, statSync } from "node:fs";
import { Command } from "commander";
import { InputError } from "../errors.js";
import { builtInSystems } from "../language/built-in.js";
import { looksLikeRoll } from "../language/index.js";
import { isRuleFile, nameAmong, plain } from "../scenario/names.js";
import { exampleNames, subjectOf } from "../scenario/subject.js";
import type { System } from "../systems/definition.js";
import { version } from "../version.js";
import { listed } from "../words.js";
import { runCommand } from "./commands/run.js";
import { type FormatName, SUITED } from "./formats.js";
import { mainHelp, type Purpose, systemHelp } from "./help.js";
import {
  addOptions,
  collect,
  ENGINE_OPTIONS,
  OPTIONS,
  type Options,
  OUTPUT_OPTIONS,
  type OwnHelp,
  PAGE_OPTIONS,
  TABLE_OPTIONS,
  VIEW_OPTIONS,
  WORDING_OPTIONS,
  YIELDING,
} from "./options.js";
import type { Invocation } from "./request.js";
import { readSubject } from "./subject.js";

interface Verb {
  purpose: Purpose;
  summary: string;
  /** What follows its name. Only a command with some takes more than its options. */
  operands?: string;
  options: readonly (keyof Options)[];
  formats?: readonly FormatName[];
  help?: OwnHelp;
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

const VERBS: Record<string, Verb> = {
  calculator: {
    purpose: "odds",
    summary: "make a page that gives the odds as you tap, on a phone or a desktop",
    operands: "[party or rule file]",
    help: {
      out: "where to write (default: calculator.html, or standard output if that is redirected)",
    },
    options: ["out"],
    load: async () => (await import("./commands/calculator.js")).calculatorCommand,
  },
  best: {
    formats: SUITED.odds,
    purpose: "odds",
    summary: "say who of your party should lead, who should help, and who gets hurt",
    operands: "<file> [--leader name] [--with names] [--without names] [--parameter value ...]",
    help: {
      top: "how many circles to list (default: 10, or 1 at each point of a sweep)",
      measure: "what to rank by, and then any others to show (default: success)",
    },
    options: ["target", "top", "variant", ...OUTPUT_OPTIONS, ...PAGE_OPTIONS, ...ENGINE_OPTIONS],
    load: async () => (await import("./commands/best.js")).bestCommand,
  },
  explain: {
    formats: SUITED.explain,
    purpose: "odds",
    summary: "play one ritual, and show every die",
    operands: SUBJECT,
    options: ["until", "when", "seed", "trials", "format", "out", "paper", "font"],
    load: async () => (await import("./commands/explain.js")).explainCommand,
  },
  run: {
    formats: SUITED.odds,
    purpose: "odds",
    summary: "answer a question that you saved in a scenario file, or show a saved result",
    operands: "<file> [--parameter value ...]",
    options: RUN_OPTIONS,
    load: async () => runCommand,
  },
  roll: {
    formats: SUITED.odds,
    purpose: "rules",
    summary: "give the odds of any dice, such as '4d6kh3' or '7k4ro1 >= 30'",
    operands: "'<formula>' ['<formula>' ...] [--name value ...]",
    options: RUN_OPTIONS,
    load: async () => (await import("./commands/roll.js")).rollCommand,
  },
  rules: {
    formats: SUITED.rules,
    purpose: "rules",
    summary: "list what you can change in a system, or copy an example rule file",
    operands: "[system or file]",
    options: ["format", "out", "paper", "font"],
    load: async () => (await import("./commands/rules.js")).rulesCommand,
  },
  schema: {
    purpose: "rules",
    summary: "let your editor check scenario files: write their JSON Schema",
    options: ["out"],
    load: async () => (await import("./commands/schema.js")).schemaCommand,
  },
  solve: {
    formats: SUITED.odds,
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
    load: async () => (await import("./commands/solve.js")).solveCommand,
  },
  tune: {
    formats: SUITED.tune,
    purpose: "search",
    summary: "find the smallest change to the rules that meets your targets",
    operands: SUBJECT,
    help: {
      top: "how many proposals to list (default: 5)",
      target:
        'such as "success >= 95%", "backlash in 15%..30% at participants=5" or "success never falls with participants"; may be repeated',
    },
    options: ["target", "vary", "top", ...OUTPUT_OPTIONS, ...PAGE_OPTIONS, ...ENGINE_OPTIONS],
    load: async () => (await import("./commands/tune.js")).tuneCommand,
  },
  sensitivity: {
    formats: SUITED.odds,
    purpose: "search",
    summary: "rank what matters most, by moving each parameter one step",
    operands: SUBJECT,
    help: {
      measure: "what to rank by, such as backlash (default: the first outcome)",
    },
    options: [...OUTPUT_OPTIONS, ...PAGE_OPTIONS, ...ENGINE_OPTIONS],
    load: async () => (await import("./commands/sensitivity.js")).sensitivityCommand,
  },
  table: {
    formats: SUITED.odds,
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
    load: async () => (await import("./commands/table.js")).tableCommand,
  },
  figure: {
    formats: SUITED.figure,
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
    load: async () => (await import("./commands/figure.js")).figureCommand,
  },
  book: {
    formats: SUITED.book,
    purpose: "print",
    summary: "make a whole appendix of tables and charts from a book file",
    operands: "<file>",
    options: ["grey", "paper", "font", "format", "out", ...ENGINE_OPTIONS],
    load: async () => (await import("./commands/book.js")).bookCommand,
  },
  diff: {
    formats: SUITED.diff,
    purpose: "print",
    summary: "list the odds that changed between two results, scenario files or books",
    operands: "<old> <new>",
    help: {
      measure: "compare only these measures or facts",
      top: "list only the largest so many changes",
    },
    options: ["measure", "top", "format", "out", "paper", "font", "workers"],
    load: async () => (await import("./commands/diff.js")).diffCommand,
  },
  atlas: {
    purpose: "print",
    summary: "write a ready-made website: reports on each game, a GM's sheet and the calculator",
    help: {
      out: "the folder to write (default: atlas)",
      paper: "for the GM's sheet and the appendix: a4, a5, letter, or a size (default: a4)",
    },
    options: ["out", "paper", ...ENGINE_OPTIONS],
    load: async () => (await import("./commands/atlas.js")).atlasCommand,
  },
};

/** Takes `--plugin` out of the arguments, as its systems must be known before the rest can be read. */
async function withPlugins(
  argv: string[],
): Promise<Pick<Invocation, "args" | "plugins" | "systems">> {
  const reader = new Command().exitOverride().option("--plugin <file>", "", collect);
  const { operands, unknown } = reader.parseOptions(
    argv.map((arg) => arg.replace(/^--[^=]+/, (flag) => flag.toLowerCase())),
  );
  const plugins: string[] = reader.opts().plugin ?? [];
  const loaded =
    plugins.length > 0 ? await (await import("./plugins.js")).loadPlugins(plugins) : [];
  const clash = loaded.find(({ name }) => Object.hasOwn(VERBS, name) || name === "help");
  if (clash) throw new InputError(`a system cannot be named ${clash.name}: that is a command`);
  return { args: [...operands, ...unknown], plugins, systems: [...builtInSystems, ...loaded] };
}

/** The command that the first word stands for. A system, a rule file or a roll is its own subject. */
async function verbOf(
  first: string,
  systems: readonly System[],
): Promise<{ name: string; verb: Verb; subject: string[] }> {
  const names = [...systems.map(({ name }) => name), ...Object.keys(VERBS)];
  const isSystem = systems.some(({ name }) => name === plain(first));
  const asSubject = (name: string): { name: string; verb: Verb; subject: string[] } => ({
    name,
    verb: { ...VERBS.run, operands: "[--parameter value ...]" },
    subject: [name],
  });
  if (isRuleFile(first.replace(/\.txt$/i, ""))) return asSubject(first);
  const known = [...names, ...exampleNames()];
  if (!known.includes(plain(first)) && looksLikeRoll(first))
    return { name: "roll", verb: VERBS.roll, subject: [first] };
  if (!known.includes(plain(first)) && existsSync(`${first}.rules`))
    throw new InputError(`to run a rule file, give its whole name: ritual-odds ${first}.rules`);
  const name = nameAmong(first, known, "a system or a command");
  return !isSystem && Object.hasOwn(VERBS, name)
    ? { name, verb: VERBS[name], subject: [] }
    : asSubject(name);
}

function commandFor(name: string, verb: Verb): Command {
  const { formats = [], options, help } = verb;
  const format = `${listed(formats, "or")} (default: from --out, or else ${formats[0]})`;
  return addOptions(new Command(`ritual-odds ${name}`), options, { format, ...help })
    .description(verb.summary)
    .usage(`${verb.operands ?? ""} [options]`.trim())
    .allowUnknownOption(verb.operands !== undefined)
    .allowExcessArguments(verb.operands !== undefined)
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error/, "ritual-odds")) })
    .exitOverride();
}

/** The system that a command's arguments are about, if they name one that can be read twice. */
async function systemIn(
  name: string,
  verb: Verb,
  args: string[],
  systems: readonly System[],
): Promise<System | undefined> {
  const options = verb.options.filter((option) => !YIELDING.includes(option));
  const { operands } = commandFor(name, { ...verb, options }).parseOptions(args);
  if (operands.length === 0 || ["book", "diff"].includes(name)) return undefined;
  if (existsSync(operands[0]) && statSync(operands[0]).isFIFO()) return undefined;
  try {
    const { draft } = await readSubject(name === "roll" ? [name, ...operands] : operands, systems);
    return subjectOf(draft, systems).system;
  } catch (error) {
    // The command has the last word on what it can read, such as a stored result.
    if (error instanceof InputError && !isRuleFile(operands[0])) return undefined;
    throw error;
  }
}

export async function runProgram(argv: string[]): Promise<void> {
  const { args, plugins, systems } = await withPlugins(argv);
  const [first = "help", ...rest] = args[0] === "help" && args[1] ? [args[1], "--help"] : args;
  if (["help", "--help", "-h"].includes(first))
    return void process.stdout.write(await mainHelp(VERBS, systems));
  if (["--version", "-V", "-v"].includes(first)) return void process.stdout.write(`${version}\n`);
  if (first.startsWith("-")) throw new InputError(`name a system or a command before ${first}`);
  if (/\.(ya?ml|json)$/i.test(first))
    throw new InputError(`to run a file, write: ritual-odds run ${first}`);

  const { name, verb: named, subject } = await verbOf(first, systems);
  const words = [...subject, ...rest];
  const has = (flags: string[]): boolean => rest.some((arg) => flags.includes(arg.split("=")[0]));
  const helping = has(["--help", "-h"]);
  const foreign = (Object.keys(OPTIONS) as (keyof Options)[]).filter(
    (option) => !named.options.includes(option) && has([`--${option}`]),
  );
  const system =
    named.operands &&
    (helping || foreign.length > 0 || has(YIELDING.map((option) => `--${option}`)))
      ? await systemIn(name, named, words, systems)
      : undefined;
  const stray = foreign.find((option) => !system?.parameters[option]);
  if (stray && !helping) {
    const owners = Object.keys(VERBS).filter((each) => VERBS[each].options.includes(stray));
    const example =
      subject.length > 0
        ? `. Start with one, as in: ritual-odds ${owners.at(-1)} ${subject[0]} ...`
        : "";
    throw new InputError(
      `--${stray} is an option of ${listed(owners)}${example || `, and not of ${name}`}`,
    );
  }
  const verb = {
    ...named,
    summary: (subject.length > 0 && system && (system.summary ?? system.title)) || named.summary,
    options: named.options.filter((option) => !system?.parameters[option]),
  };
  const command = commandFor(name, verb);
  if (system && helping) command.addHelpText("after", await systemHelp(system));
  command.parse(words, { from: "user" });
  const run = await verb.load();
  await run({
    args: command.args,
    options: command.opts(),
    optionNames: verb.options,
    plugins,
    systems,
  });
}
