// Reads the command line: finds the command, parses its options with commander, and runs it.

import { existsSync, statSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { InputError, messageOf } from "../errors.js";
import { builtInSystems } from "../language/built-in.js";
import { looksLikeRoll } from "../language/index.js";
import { isRuleFile, nameAmong, plain } from "../scenario/parse/names.js";
import { exampleNames, subjectOf } from "../scenario/subject.js";
import type { System } from "../systems/definition.js";
import { version } from "../version.js";
import { listed } from "../words.js";
import { COMMANDS, type CommandSpec } from "./commands/index.js";
import { mainHelp, systemHelp } from "./help.js";
import { readSubject } from "./input/subject.js";
import type { Invocation } from "./options.js";
import { ALSO_PARAMETERS, addOptions, type CommandOptions, collect, OPTIONS } from "./options.js";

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
  const clash = loaded.find(({ name }) => Object.hasOwn(COMMANDS, name) || name === "help");
  if (clash) throw new InputError(`a system cannot be named ${clash.name}: that is a command`);
  return { args: [...operands, ...unknown], plugins, systems: [...builtInSystems, ...loaded] };
}

/** The command that the first word of a command line stands for. */
interface ResolvedCommand {
  name: string;
  spec: CommandSpec;
  /** That word, if it is not a command's name but what to run: a system, a rule file or a roll. */
  subject: string[];
}

function resolveCommand(first: string, systems: readonly System[]): ResolvedCommand {
  const names = [...systems.map(({ name }) => name), ...Object.keys(COMMANDS)];
  const isSystem = systems.some(({ name }) => name === plain(first));
  const asSubject = (name: string): ResolvedCommand => ({
    name,
    spec: { ...COMMANDS.run, operands: "[--parameter value ...]" },
    subject: [name],
  });
  if (isRuleFile(first.replace(/\.txt$/i, ""))) return asSubject(first);
  const known = [...names, ...exampleNames()];
  if (!known.includes(plain(first)) && looksLikeRoll(first))
    return { name: "roll", spec: COMMANDS.roll, subject: [first] };
  if (!known.includes(plain(first)) && existsSync(`${first}.rules`))
    throw new InputError(`to run a rule file, give its whole name: ritual-odds ${first}.rules`);
  const name = nameAmong(first, known, "a system or a command");
  return !isSystem && Object.hasOwn(COMMANDS, name)
    ? { name, spec: COMMANDS[name], subject: [] }
    : asSubject(name);
}

function parserFor(name: string, spec: CommandSpec): Command {
  const { formats = [], options, help } = spec;
  const format = `${listed(formats, "or")} (default: from --out, or else ${formats[0]})`;
  return addOptions(new Command(`ritual-odds ${name}`), options, { format, ...help })
    .description(spec.summary)
    .usage(`${spec.operands ?? ""} [options]`.trim())
    .allowUnknownOption(spec.operands !== undefined)
    .allowExcessArguments(spec.operands !== undefined)
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error/, "ritual-odds")) })
    .exitOverride();
}

/** The system that a command's arguments are about, if any. A pipe is passed over, as the command must still read it. */
async function systemIn(
  { name, spec }: ResolvedCommand,
  args: string[],
  systems: readonly System[],
): Promise<System | undefined> {
  const options = spec.options.filter((option) => !ALSO_PARAMETERS.includes(option));
  const { operands } = parserFor(name, { ...spec, options }).parseOptions(args);
  if (operands.length === 0 || ["book", "diff"].includes(name)) return undefined;
  if (existsSync(operands[0]) && statSync(operands[0]).isFIFO()) return undefined;
  try {
    const { draft } = await readSubject(name === "roll" ? [name, ...operands] : operands, systems);
    return subjectOf(draft, systems).system;
  } catch (error) {
    // The command may read more than this does, such as a stored result, so it is left to report the error.
    if (error instanceof InputError && !isRuleFile(operands[0])) return undefined;
    throw error;
  }
}

/** Refuses an option that belongs to other commands than this one, and says which. */
function refuseOption(option: keyof CommandOptions, { name, subject }: ResolvedCommand): never {
  const owners = Object.keys(COMMANDS).filter((each) => COMMANDS[each].options.includes(option));
  const advice =
    subject.length > 0
      ? `. Start with one, as in: ritual-odds ${owners.at(-1)} ${subject[0]} ...`
      : `, and not of ${name}`;
  throw new InputError(`--${option} is an option of ${listed(owners)}${advice}`);
}

/** Parses the arguments after the first word, and runs the command, or prints its help. */
async function runResolved(
  command: ResolvedCommand,
  rest: string[],
  { plugins, systems }: Pick<Invocation, "plugins" | "systems">,
): Promise<void> {
  const { name, spec, subject } = command;
  const words = [...subject, ...rest];
  const has = (flag: string): boolean => rest.some((arg) => arg.split("=")[0] === flag);
  const wantsHelp = has("--help") || has("-h");
  const given = (Object.keys(OPTIONS) as (keyof CommandOptions)[]).filter((option) =>
    has(`--${option}`),
  );
  const foreign = given.filter((option) => !spec.options.includes(option));

  // A flag may be an option's or a parameter's. Only then, or for help, is the system needed so early.
  const needsSystem =
    wantsHelp || foreign.length > 0 || given.some((option) => ALSO_PARAMETERS.includes(option));
  const system = spec.operands && needsSystem ? await systemIn(command, words, systems) : undefined;
  const isOption = (option: string): boolean => !system?.parameters[option];
  const stray = foreign.find(isOption);
  if (stray && !wantsHelp) refuseOption(stray, command);

  const options = spec.options.filter(isOption);
  const parser = parserFor(name, { ...spec, options });
  if (system && wantsHelp) {
    const summary = subject.length > 0 ? (system.summary ?? system.title) : spec.summary;
    const parameters = (await systemHelp(system)).trimEnd();
    parser.configureHelp({ helpWidth: 100 }).description(`${summary}\n${parameters}`);
  }
  parser.parse(words, { from: "user" });
  const run = await spec.load();
  await run({ args: parser.args, options: parser.opts(), optionNames: options, plugins, systems });
}

async function dispatch(argv: string[]): Promise<void> {
  const { args, ...loaded } = await withPlugins(argv);
  const [first = "help", ...rest] = args[0] === "help" && args[1] ? [args[1], "--help"] : args;
  if (["help", "--help", "-h"].includes(first))
    return void process.stdout.write(mainHelp(COMMANDS, loaded.systems));
  if (["--version", "-V", "-v"].includes(first)) return void process.stdout.write(`${version}\n`);
  if (first.startsWith("-")) throw new InputError(`name a system or a command before ${first}`);
  if (/\.(ya?ml|json)$/i.test(first))
    throw new InputError(`to run a file, write: ritual-odds run ${first}`);
  await runResolved(resolveCommand(first, loaded.systems), rest, loaded);
}

/** Runs one command line. An error is written to standard error, and sets the exit status. */
export async function runProgram(argv: string[]): Promise<void> {
  try {
    await dispatch(argv);
  } catch (error) {
    // Commander has printed its own message already. It also throws after printing help.
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else {
      process.stderr.write(`ritual-odds: ${messageOf(error)}\n`);
      process.exitCode = error instanceof InputError ? 2 : 1;
    }
  }
}
