import { existsSync, statSync } from "node:fs";
import { Command } from "commander";
import { InputError } from "../errors.js";
import { language, loadLanguage } from "../scenario/language.js";
import { nameAmong, plain } from "../scenario/names.js";
import { exampleNames, isRuleFile, subjectOf } from "../scenario/subject.js";
import type { System } from "../systems/definition.js";
import { builtInSystems } from "../systems/index.js";
import { version } from "../version.js";
import { runCommand } from "./commands/run.js";
import { mainHelp, systemHelp } from "./help.js";
import {
  addOptions,
  collect,
  ENGINE_OPTIONS,
  type Options,
  OUTPUT_OPTIONS,
  type OwnHelp,
  TABLE_OPTIONS,
  VIEW_OPTIONS,
  WORDING_OPTIONS,
  YIELDING,
} from "./options.js";
import type { Invocation } from "./request.js";
import { readSubject } from "./subject.js";

interface Verb {
  summary: string;
  /** What follows its name. Only a command with some takes more than its options. */
  operands?: string;
  options: readonly (keyof Options)[];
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
] as const;

const VERBS: Record<string, Verb> = {
  roll: {
    summary: "give the odds of dice formulas, such as '4d6kh3' or '7k4ro1 >= 30'",
    operands: "'<formula>' ['<formula>' ...] [--name value ...]",
    options: RUN_OPTIONS,
    load: async () => (await import("./commands/roll.js")).rollCommand,
  },
  run: {
    summary: "run a scenario file, as text, json, csv or html",
    operands: "<file> [--parameter value ...]",
    options: RUN_OPTIONS,
    load: async () => runCommand,
  },
  table: {
    summary: "make tables, as text, markdown, dokuwiki, html, latex, csv, svg or pdf",
    operands: SUBJECT,
    options: [...TABLE_OPTIONS, ...VIEW_OPTIONS, ...OUTPUT_OPTIONS, "variant", ...ENGINE_OPTIONS],
    load: async () => (await import("./commands/table.js")).tableCommand,
  },
  solve: {
    summary: "find the least value that meets a target, in any table format or json",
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
    summary: "find the smallest change to the rules that meets targets, as text, html, json or csv",
    operands: SUBJECT,
    help: {
      top: "how many proposals to list (default: 5)",
      target:
        'such as "success>=95%", "backlash in 15%..30% at participants=5" or "success never falls with participants"; may be repeated',
    },
    options: ["target", "vary", "top", ...OUTPUT_OPTIONS, ...ENGINE_OPTIONS],
    load: async () => (await import("./commands/tune.js")).tuneCommand,
  },
  best: {
    summary: "find who of a party should lead and help, as text, html, pdf, json or csv",
    operands: "<file> [--leader name] [--with names] [--without names] [--parameter value ...]",
    help: {
      top: "how many circles to list (default: 10, or 1 at each point of a sweep)",
      measure: "what to rank by, and then any others to show (default: success)",
      paper: "a4 or letter, for the handout (default: a4)",
    },
    options: ["target", "top", "variant", "paper", ...OUTPUT_OPTIONS, ...ENGINE_OPTIONS],
    load: async () => (await import("./commands/best.js")).bestCommand,
  },
  figure: {
    summary: "draw one of a report's charts for print, as svg or pdf",
    operands: SUBJECT,
    help: { format: "svg or pdf (default: from --out, or else svg)" },
    options: [
      "width",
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
    summary: "make an appendix from a book file, as pdf, html, markdown, dokuwiki, latex or json",
    operands: "<file>",
    help: { format: "the output's format (default: from --out, or else markdown)" },
    options: ["grey", "paper", "format", "out", ...ENGINE_OPTIONS],
    load: async () => (await import("./commands/book.js")).bookCommand,
  },
  diff: {
    summary: "list the figures that differ between two results, scenario files or books",
    operands: "<old> <new>",
    options: ["measure", "top", "format", "out", "workers"],
    load: async () => (await import("./commands/diff.js")).diffCommand,
  },
  sensitivity: {
    summary: "rank what one step in each parameter does, as text, html, json or csv",
    operands: SUBJECT,
    options: [...OUTPUT_OPTIONS, ...ENGINE_OPTIONS],
    load: async () => (await import("./commands/sensitivity.js")).sensitivityCommand,
  },
  explain: {
    summary: "tell one ritual die by die, as text or json",
    operands: SUBJECT,
    options: ["until", "seed", "trials", "format", "out"],
    load: async () => (await import("./commands/explain.js")).explainCommand,
  },
  rules: {
    summary: "list a system's parameters, named rules and measures, or copy an example",
    operands: "[system or file]",
    help: { format: "text, markdown or json; or rules, for the text of an example" },
    options: ["format", "out"],
    load: async () => (await import("./commands/rules.js")).rulesCommand,
  },
  schema: {
    summary: "write the JSON Schema of scenario files",
    options: ["out"],
    load: async () => (await import("./commands/schema.js")).schemaCommand,
  },
  atlas: {
    summary: "write the built-in studies into a folder",
    help: {
      out: "the folder to write (default: atlas)",
      paper: "a4 or letter, for the GM's sheet and the appendix (default: a4)",
    },
    options: ["out", "paper", ...ENGINE_OPTIONS],
    load: async () => (await import("./commands/atlas.js")).atlasCommand,
  },
  calculator: {
    summary: "write the live calculator, one HTML file, perhaps starting with a party",
    operands: "[file]",
    help: {
      out: "where to write (default: calculator.html, or standard output if that is redirected)",
    },
    options: ["out"],
    load: async () => (await import("./commands/calculator.js")).calculatorCommand,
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
  if (!isSystem) await loadLanguage();
  const asSubject = (name: string): { name: string; verb: Verb; subject: string[] } => ({
    name,
    verb: { ...VERBS.run, operands: "[--parameter value ...]" },
    subject: [name],
  });
  if (isRuleFile(first.replace(/\.txt$/i, ""))) return asSubject(first);
  const known = [...names, ...exampleNames()];
  if (!known.includes(plain(first)) && language().looksLikeRoll(first))
    return { name: "roll", verb: VERBS.roll, subject: [first] };
  if (!known.includes(plain(first)) && existsSync(`${first}.rules`))
    throw new InputError(`to run a rule file, give its whole name: ritual-odds ${first}.rules`);
  const name = nameAmong(first, known, "a system or a command");
  return !isSystem && Object.hasOwn(VERBS, name)
    ? { name, verb: VERBS[name], subject: [] }
    : asSubject(name);
}

function commandFor(name: string, verb: Verb): Command {
  return addOptions(new Command(`ritual-odds ${name}`), verb.options, verb.help)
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
  const system =
    named.operands && (helping || has(YIELDING.map((option) => `--${option}`)))
      ? await systemIn(name, named, words, systems)
      : undefined;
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
