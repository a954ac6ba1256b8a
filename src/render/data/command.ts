// Works back from a result to the command line that would give it again. The command is quoted so
// that a POSIX shell, PowerShell and cmd all read it alike.

import type { Result, Written } from "../../result.js";
import { scenarioDocumentOf } from "./scenario.js";

/** What a POSIX shell, PowerShell or cmd would act on, even inside double quotes. */
const UNQUOTABLE = /["“”„$`!]|\\(\\|$)|%\w+%/;

/**
 * Whether a text cannot be quoted for all three shells. The "!" of exploding dice is let through:
 * it goes in single quotes, as in the manual, and only cmd misreads those.
 */
function isAwkward(text: string): boolean {
  return UNQUOTABLE.test(
    text.replace(/(d(?:\d+|%|f)|k\d+|r[or][<>=]*\d+|k[hl]\d*|[)}])!!?/gi, "$1"),
  );
}

/**
 * A value as one word of a command, in quotes if it needs them. A comma does, as PowerShell splits
 * a word there.
 */
export function shellWord(value: Written): string {
  const text = String(value);
  if (/^[\w%+./:=-]+$/.test(text)) return text;
  return UNQUOTABLE.test(text) ? `'${text.replaceAll("'", `'\\''`)}'` : `"${text}"`;
}

/**
 * The command that gives this result again. There is none if that takes a scenario file: for cases,
 * a description, a rule file's text, or text that cannot be quoted. `verb` is a subcommand, such as
 * "tune".
 */
export function commandOf(
  result: Result,
  plugins: string[] = [],
  verb?: string,
): string | undefined {
  const { system, rules, roll, set, sweep, cases, variants, description, measures, ...rest } =
    scenarioDocumentOf(result);
  if (cases || description || rules || result.variants.some((each) => each.rules)) return undefined;
  // If a parameter is named "when", --when would set that and not the condition.
  if (result.when !== undefined && Object.hasOwn(result.glossary.parameters, "when"))
    return undefined;
  const subject = result.roll ? ["roll", ...result.roll] : [result.system];
  if (subject.some((word) => isAwkward(word) || word.startsWith("-"))) return undefined;
  const flags = Object.entries({ ...set, ...sweep, measure: measures, ...rest });
  for (const { name, set: changes } of result.variants) {
    const pairs = Object.entries(changes).map((pair) => pair.join("="));
    if (pairs.length === 0 || name.includes("=")) return undefined;
    flags.push(["variant", `${name}: ${pairs.join(", ")}`]);
  }
  if (flags.some(([, value]) => isAwkward(String(value)))) return undefined;
  const words = flags.flatMap(([name, value]) => {
    if (value === undefined) return [];
    return value === true ? [`--${name}`] : [`--${name}`, shellWord(value as Written)];
  });
  return [programWith(plugins), ...(verb ? [verb] : []), ...subject.map(shellWord), ...words].join(
    " ",
  );
}

export function programWith(plugins: string[]): string {
  return ["ritual-odds", ...plugins.map((path) => `--plugin ${shellWord(path)}`)].join(" ");
}
