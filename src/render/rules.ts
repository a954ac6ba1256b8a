import { compileRules, namedRulesOf } from "../language/index.js";
import type { Quantity } from "../result.js";
import { quantitiesOf } from "../scenario/glossary.js";
import { allowed, written } from "../scenario/written.js";
import type { System } from "../systems/definition.js";
import type { Parameter } from "../systems/parameters.js";
import { aligned, bulleted, paragraphs, widthOf, wrapped } from "./columns.js";
import { escapeMarkdown, markdownTable } from "./table/markdown.js";

const KINDS: Record<Quantity["kind"], string> = {
  outcome: "outcome",
  event: "event",
  tally: "mean",
  fact: "fact",
};

export const BASES =
  "A basis says where a rule comes from: the ritual's own text, the game beneath it, or our assumption.";

function meaningOf({ label, help }: Pick<Parameter, "label" | "help">): string {
  return help ? `${label}: ${help}` : label;
}

/** A parameter in one line, with each choice's wording where that adds something. */
function describeParameter(parameter: Parameter): string {
  const reworded = Object.entries(parameter.choices ?? {}).filter(
    ([name, words]) => !words.toLowerCase().includes(name.replaceAll("-", " ")),
  );
  const choices = reworded.map(([name, words]) => `${name} = ${words}`).join("; ");
  return meaningOf(parameter) + (choices && ` (${choices})`);
}

function parameterRows({ parameters }: System, houseRules: boolean): string[][] {
  return Object.entries(parameters)
    .filter(([, { basis }]) => Boolean(basis) === houseRules)
    .map(([name, parameter]) => [
      name,
      String(written(parameter, parameter.default)),
      ...(parameter.basis ? [parameter.basis] : []),
      allowed(parameter),
      describeParameter(parameter),
    ]);
}

function measureRows(system: System): string[][] {
  return quantitiesOf(system).map((quantity) => [
    quantity.name,
    KINDS[quantity.kind],
    meaningOf(quantity),
  ]);
}

function namedRuleRows(system: System): string[][] {
  return namedRulesOf(system).map(({ name, help, sees }) => [name, help, sees.join(", ")]);
}

function namedRulesAsText(system: System): string[] {
  const rows = namedRuleRows(system).map(([name, help, sees]) => [name, `${help} [${sees}]`]);
  if (rows.length === 0) return [];
  return [
    ...listing(["Named rules", "meaning [what its formula sees, besides the parameters]"], rows),
    `  A formula replaces one: --variant 'my rule: ${rows[0][0]} = written + 1'`,
  ];
}

function rulingLines({ rulings = [] }: System): string[] {
  return rulings.map(({ basis, text }) => `${text} (${basis})`);
}

/** Aligned columns, the last of which wraps. */
function listing(head: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const starts = aligned(
    [head, ...rows].map((row, i) => [(i > 0 ? "  " : "") + row[0], ...row.slice(1, -1), "\0"]),
    "l",
  );
  return [head, ...rows].flatMap((row, i) => {
    const start = starts[i].slice(0, -1);
    return wrapped(row[row.length - 1], start, Math.max(100, widthOf(start) + 40));
  });
}

export function parametersAsText(system: System, prefix = ""): string[][] {
  const rows = (houseRules: boolean): string[][] =>
    parameterRows(system, houseRules).map(([name, ...rest]) => [
      prefix + name,
      ...rest.slice(0, -2),
      `${rest.at(-1)} [${rest.at(-2)}]`,
    ]);
  return [
    listing(["The situation", "default", "meaning [values]"], rows(false)),
    listing(["House rules", "default", "basis", "meaning [values]"], rows(true)),
  ];
}

export function rulesAsText(system: System): string {
  return paragraphs([
    [`${system.name}: ${system.title}`, ...wrapped(system.summary ?? "")].filter(Boolean),
    ...parametersAsText(system),
    namedRulesAsText(system),
    listing(["Measures and facts", "kind", "meaning"], measureRows(system)),
    bulleted("Rulings", rulingLines(system)),
    wrapped(BASES),
  ]);
}

export function rulesAsMarkdown(system: System): string {
  const table = (head: string[], rows: string[][]): string[] =>
    rows.length > 0
      ? markdownTable(
          head,
          rows.map(([name, ...rest]) => [`\`${name}\``, ...rest.map(escapeMarkdown)]),
          "l",
        )
      : [];
  return paragraphs([
    table(["parameter", "default", "values", "meaning"], parameterRows(system, false)),
    table(["house rule", "default", "basis", "values", "meaning"], parameterRows(system, true)),
    table(["named rule", "meaning", "sees, besides the parameters"], namedRuleRows(system)),
    table(["result", "kind", "meaning"], measureRows(system)),
    rulingLines(system).map((line) => `- ${escapeMarkdown(line)}`),
  ]);
}

export function rulesAsJson(system: System): string {
  const { name, title, summary, parameters, rulings = [] } = system;
  const described = Object.entries(parameters).map(([key, parameter]) => [
    key,
    { ...parameter, default: written(parameter, parameter.default) },
  ]);
  const document = {
    name,
    title,
    summary,
    parameters: Object.fromEntries(described),
    namedRules: namedRulesOf(system),
    quantities: quantitiesOf(system),
    rulings,
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}

export function examplesAsText(examples: Record<string, string>): string {
  const rows = Object.entries(examples).map(([name, text]) => [name, compileRules(text).title]);
  return paragraphs([
    listing(["Example rule files", "title"], rows),
    [
      "Each runs by its name, as a system does. To change one, make a copy:",
      "  ritual-odds rules rokugan-ritual --out mine.rules",
    ],
  ]);
}

export function systemsAsText(systems: readonly System[]): string {
  return listing(
    ["Systems", ""],
    systems.map(({ name, summary, title }) => [name, summary ?? title]),
  )
    .map((line) => line.trimEnd())
    .join("\n");
}
