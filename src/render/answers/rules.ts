// What `rules` gives: a system's parameters, named rules, steps, measures and rulings.

import { LISTED_EXAMPLES } from "../../generated/listed-examples.js";
import { compileRules, gameTextOf, namedRulesOf, namesInGame } from "../../language/index.js";
import { PLAY_FOR } from "../../language/systems/file/play.js";
import type { RuleSet } from "../../language/systems/rule-set.js";
import type { Quantity } from "../../result.js";
import { quantitiesOf } from "../../scenario/glossary.js";
import type { System } from "../../systems/definition.js";
import type { Parameter } from "../../systems/parameters.js";
import { allowed, worded, written } from "../../systems/written.js";
import { type Block, blocksOf, list, paragraph, rowOf, section } from "../document.js";
import type { Answer } from "./answer.js";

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

/** As it is typed, but for a chance such as 1/6, whose digits never end. */
function defaultText(parameter: Parameter): string {
  const value = written(parameter, parameter.default);
  return parameter.kind === "chance" ? worded(parameter, value) : String(value);
}

function parameterRows({ parameters }: System, houseRules: boolean): string[][] {
  return Object.entries(parameters)
    .filter(([, { basis }]) => Boolean(basis) === houseRules)
    .map(([name, parameter]) => [
      name,
      defaultText(parameter),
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

function isOfPlay({ namedRules = {} }: System, name: string): boolean {
  return name === PLAY_FOR || namedRules[name]?.isChoice === true;
}

function namedRuleRows(system: System): string[][] {
  return namedRulesOf(system).map(({ name, help, sees }) => [name, help, sees.join(", ")]);
}

/** Each step as the line that starts it, and so with its inputs. */
function stepRows({ steps = {} }: System): string[][] {
  return Object.entries(steps).map(([name, { help, sees = [] }]) => [
    sees.length > 0 ? `${name}(${sees.join(", ")})` : name,
    help,
  ]);
}

/** For a terminal: a game's choices and its goal, each with how it stands. */
export function choiceListing(system: System, prefix = ""): Block[] {
  const rows = Object.entries(system.play ? (system.namedRules ?? {}) : {})
    .filter(([name]) => isOfPlay(system, name))
    .map(([name, { help, sees = [], formula = "" }]) => [
      prefix + name,
      formula,
      sees.length > 0 ? `${help} [${sees.join(", ")}]` : help,
    ]);
  return listing(
    ["The play", "default", "meaning [what a habit sees, besides the parameters]"],
    rows,
  );
}

function rulingLines({ rulings = [] }: System): string[] {
  return rulings.map(({ basis, text }) => `${text} (${basis})`);
}

/** A table of words, each row of which starts with a name that can be typed. */
function listing(head: string[], rows: string[][]): Block[] {
  if (rows.length === 0) return [];
  const body = rows.map(([text, ...rest]) => rowOf([{ text, look: "code" }, ...rest]));
  return [{ kind: "table", look: "bare", head, align: "l".repeat(head.length), rows: body }];
}

/** For a terminal, which has room for fewer columns. */
export function parameterListings(system: System, prefix = ""): Block[] {
  const rows = (houseRules: boolean): string[][] =>
    parameterRows(system, houseRules).map(([name, ...rest]) => [
      prefix + name,
      ...rest.slice(0, -2),
      `${rest.at(-1)} [${rest.at(-2)}]`,
    ]);
  return [
    ...listing(["The situation", "default", "meaning [values]"], rows(false)),
    ...listing(["House rules", "default", "basis", "meaning [values]"], rows(true)),
  ];
}

function terminalBlocks(system: System): Block[] {
  const named = namedRuleRows(system)
    .filter(([name]) => !system.play || !isOfPlay(system, name))
    .map(([name, help, sees]) => [name, `${help} [${sees}]`.trim()]);
  // A game's limits list the rules that give numbers first.
  const [example = named[0]?.[0]] = Object.keys(
    (system.origin as RuleSet | undefined)?.game?.limits ?? {},
  );
  const steps = stepRows(system);
  const copy = `ritual-odds rules ${system.name} --out mine.rules`;
  return blocksOf(
    section({ heading: `${system.name}: ${system.title}` }, paragraph(system.summary)),
    parameterListings(system),
    choiceListing(system),
    named.length > 0 &&
      section(
        {},
        listing(["Named rules", "meaning [what its formula sees, besides the parameters]"], named),
        {
          kind: "code",
          text: `A formula replaces one: --variant 'my rule: ${example} = written + 1'`,
        },
      ),
    steps.length > 0 &&
      section({}, listing(["Steps", "meaning"], steps), {
        kind: "code",
        text: `A rule file that extends this can replace any step.${gameTextOf(system) ? `\nTo read or change the whole text: ${copy}` : ""}`,
      }),
    listing(["A step also sees", "meaning"], Object.entries(namesInGame(system))),
    listing(["Measures and facts", "kind", "meaning"], measureRows(system)),
    list(rulingLines(system), { heading: "Rulings" }),
    paragraph(BASES),
  );
}

/** All that can be set in a system, and all that it gives. */
export function rulesBlocks(system: System): Block[] {
  return blocksOf(
    listing(["parameter", "default", "values", "meaning"], parameterRows(system, false)),
    listing(["house rule", "default", "basis", "values", "meaning"], parameterRows(system, true)),
    listing(["named rule", "meaning", "sees, besides the parameters"], namedRuleRows(system)),
    listing(["step", "meaning"], stepRows(system)),
    listing(["a step also sees", "meaning"], Object.entries(namesInGame(system))),
    listing(["result", "kind", "meaning"], measureRows(system)),
    list(rulingLines(system)),
  );
}

function rulesAsJson(system: System): string {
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
    steps: Object.entries(system.steps ?? {}).map(([step, { help, sees }]) => ({
      name: step,
      help,
      sees,
    })),
    quantities: quantitiesOf(system),
    rulings,
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}

function exampleBlocks(examples: Record<string, string>): Block[] {
  const rows = LISTED_EXAMPLES.map((name) => [name, compileRules(examples[name]).title]);
  return blocksOf(
    listing(["Example rule files", "title"], rows),
    section({}, paragraph("Each runs by its name, as a system does. To change one, make a copy:"), {
      kind: "code",
      text: "ritual-odds rules drowned-bell --out mine.rules",
    }),
  );
}

/** What `rules` gives: for one system, or for them all with the `examples`. */
export function rulesAnswer(systems: readonly System[], examples?: Record<string, string>): Answer {
  const pageOf = (system: System): Block[] => [
    { kind: "heading", level: "heading", text: system.name },
    ...rulesBlocks(system),
  ];
  return {
    forPrint: true,
    document: ({ medium }) => ({
      look: "book",
      title: examples ? "Rules" : systems[0].title,
      untitled: true,
      blocks:
        medium === "terminal"
          ? blocksOf(systems.map(terminalBlocks), examples && exampleBlocks(examples))
          : systems.flatMap(pageOf),
    }),
    json: () =>
      examples ? `[\n${systems.map(rulesAsJson).join(",")}]\n` : rulesAsJson(systems[0]),
  };
}
