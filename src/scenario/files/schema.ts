// The JSON Schema of scenario files, with which an editor checks and completes one.
import { EXAMPLES } from "../../generated/examples.js";
import { namedRulesOf } from "../../language/index.js";
import { MOST_TRIALS } from "../../settings.js";
import type { System } from "../../systems/definition.js";
import { isNumeric, type Parameter } from "../../systems/parameters.js";
import { isRequired } from "../../systems/party.js";
import { allowed, written } from "../../systems/written.js";
import { quantitiesOf } from "../glossary.js";
import { LAYOUT_SCHEMA } from "../layout.js";
import { LARGEST_PARTY, LONGEST_DESCRIPTION, LONGEST_NAME } from "../limits.js";
import { CIRCLE_KEYS } from "../party/circle.js";
import { isText } from "../party/members.js";

type Schema = Record<string, unknown>;

const RULE_FILE = { type: "string", pattern: "\\.rules$" };
const OTHER_RULES = { type: "object", required: ["rules"] };
const DEFINES_MEASURE = { type: "string", pattern: "=" };

function oneOrList(value: Schema): Schema {
  return { anyOf: [value, { type: "array", items: value, minItems: 1 }] };
}

/** Text that is one of `words`, or several with commas between. The enum is what editors offer. */
function wordsSchema(words: (string | boolean)[]): Schema {
  const word = `\\s*(${words.join("|")})\\s*`;
  return { anyOf: [{ enum: words }, { type: "string", pattern: `^${word}(,${word})*$` }] };
}

function valueSchema(parameter: Parameter): Schema {
  const { kind, min, max, unset, choices } = parameter;
  if (kind === "switch") return wordsSchema([true, false, "yes", "no", "on", "off"]);
  if (choices) return wordsSchema(Object.keys(choices));
  if (!isNumeric(parameter)) return { type: ["string", "integer"] };
  const bounds =
    kind === "chance" ? { minimum: 0, exclusiveMaximum: 1 } : { minimum: min, maximum: max };
  const characters = `[-+−0-9.,:e ${kind === "chance" ? "%" : ""}]`;
  return {
    anyOf: [
      { type: kind === "whole" ? "integer" : "number", ...bounds },
      { type: "string", pattern: `^(${characters}${unset ? `|${unset}` : ""})+$` },
    ],
  };
}

function parametersSchema(system: System): Schema {
  const { parameters } = system;
  const rules = namedRulesOf(system).map(({ name }) => [
    name,
    { description: "A named rule: a formula replaces it.", type: ["string", "number", "boolean"] },
  ]);
  const formula = { $ref: `#/definitions/${system.name}.formula` };
  const properties = Object.entries(parameters).map(([name, parameter]) => [
    name,
    {
      description: `${parameter.label}${parameter.help ? `: ${parameter.help}` : ""}. Takes ${allowed(parameter)}.`,
      default: written(parameter, parameter.default),
      ...oneOrList({ anyOf: [valueSchema(parameter), formula] }),
    },
  ]);
  return {
    type: ["object", "null"],
    properties: Object.fromEntries([...rules, ...properties]),
    additionalProperties: false,
  };
}

/** Text that names a parameter, which makes it a formula. */
function formulaSchema({ parameters }: System): Schema {
  return { type: "string", pattern: `(^|[^a-z])(${Object.keys(parameters).join("|")})($|[^a-z])` };
}

function partySchema({ party }: System): Schema | false {
  if (!party) return false;
  const members = party.kinds.map(({ stats }) => ({
    type: "object",
    properties: Object.fromEntries(
      Object.entries(stats).map(([name, stat]) => [
        name,
        { description: stat.label, ...(!isText(stat) && valueSchema(stat)) },
      ]),
    ),
    required: Object.keys(stats).filter((name) => isRequired(stats[name])),
    additionalProperties: false,
  }));
  return { additionalProperties: { anyOf: members } };
}

/** The part of the schema that applies when a file names this system. */
function ruleFor(system: System): Schema {
  const parameters = { $ref: `#/definitions/${system.name}` };
  const named = { additionalProperties: parameters };
  // A variant with a whole other system may set what only that has.
  const variants = { additionalProperties: { if: OTHER_RULES, else: parameters } };
  const known = wordsSchema(quantitiesOf(system).map(({ name }) => name));
  const measures = oneOrList({ anyOf: [known, DEFINES_MEASURE] });
  return {
    if: { properties: { system: { const: system.name } }, required: ["system"] },
    // biome-ignore lint/suspicious/noThenProperty: "then" is JSON Schema's own keyword.
    then: {
      properties: {
        set: parameters,
        sweep: parameters,
        cases: named,
        variants,
        measures,
        party: partySchema(system),
      },
    },
  };
}

/** The JSON Schema of a scenario file for these systems. */
export function scenarioSchema(systems: readonly System[]): Schema {
  const names = [...systems.map(({ name }) => name), ...Object.keys(EXAMPLES)];
  const section = (description: string): Schema => ({ description, type: ["object", "null"] });
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "ritual-odds scenario",
    type: "object",
    anyOf: ["system", "rules", "roll"].map((key) => ({ required: [key] })),
    additionalProperties: false,
    properties: {
      $schema: { type: "string" },
      system: {
        description:
          "The rules to run: a system, an example, or a .rules file beside or below this.",
        anyOf: [{ enum: names }, { type: "string" }],
      },
      rules: { description: "The text of a rule file, in place of a system.", type: "string" },
      roll: {
        description: "A formula, or several to stand side by side, in place of a system.",
        ...oneOrList({ type: ["string", "number"] }),
      },
      title: { description: "The heading of the report or table.", maxLength: LONGEST_NAME },
      description: {
        description: "A paragraph under that heading.",
        maxLength: LONGEST_DESCRIPTION,
      },
      set: section("Parameters that hold in every cell."),
      sweep: section("Parameters with several values: 1..6, 0..60:5, or a list."),
      cases: section("Named situations, each crossed with the sweep."),
      party: { ...section("Each member's stats, by name."), maxProperties: LARGEST_PARTY },
      needs: {
        description: "For a Demon party: the Lores that the ritual needs.",
        ...oneOrList({ type: "string" }),
      },
      circle: {
        ...section("Who of the party takes part. best chooses for itself."),
        properties: Object.fromEntries(
          CIRCLE_KEYS.map((key) => [key, oneOrList({ type: ["string", "number"] })]),
        ),
        additionalProperties: false,
      },
      variants: section("Named house rules, each compared with the base."),
      measures: {
        description: "The measures and facts to show first. name = formula defines one.",
      },
      when: {
        description: "Counts only the trials that meet this condition: backlash, or wounds >= 5.",
        type: ["string", "boolean"],
      },
      "play-for": {
        description:
          "For a game with choices: what the players play for, such as gold - 2 * wounds.",
        type: "string",
      },
      trials: {
        description: "Trials a cell: 250k, 1M, 1e7.",
        type: ["integer", "string"],
        minimum: 1,
        maximum: MOST_TRIALS,
      },
      precision: {
        description: "Runs each cell until its chances are this tight: 0.1%.",
        type: ["number", "string"],
      },
      seed: {
        description: "The same seed gives the same numbers.",
        type: ["integer", "string"],
        minimum: 0,
      },
      engine: { description: "Roll dice, or compute.", enum: ["simulate", "exact"] },
      ...LAYOUT_SCHEMA,
      distribution: {
        description: "Keeps every tally's distribution.",
        enum: [true, false, "yes", "no", "on", "off"],
      },
    },
    // Beside a text of rules, `system` is only a name for it.
    if: { required: ["rules"] },
    else: { properties: { system: { anyOf: [{ enum: names }, RULE_FILE] } } },
    allOf: systems.map(ruleFor),
    definitions: Object.fromEntries(
      systems.flatMap((system) => [
        [system.name, parametersSchema(system)],
        [`${system.name}.formula`, formulaSchema(system)],
      ]),
    ),
  };
}
