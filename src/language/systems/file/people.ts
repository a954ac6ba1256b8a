// The circle of a file that has `stat` lines: its parameters, what a program reads of it, and its party.
import type { Illegal, System } from "../../../systems/definition.js";
import type { Game } from "../../../systems/game.js";
import {
  members,
  type Parameter,
  type Params,
  roster,
  rosterValue,
  type Value,
  whole,
} from "../../../systems/parameters.js";
import type { PartyRules } from "../../../systems/party.js";
import { extendedParty, statParty } from "../../../systems/stat-party.js";
import { CIRCLE_WORDS, type CircleInputs } from "../../compile/front-end/circle.js";
import type { Scoring } from "../../compile/front-end/procedure.js";
import type { Input } from "../../compile/front-end/scope.js";
import { MOST_HELPERS } from "../../compile/seats.js";
import { fail } from "../../source.js";
import type { RuleFile } from "../../syntax/tree.js";
import { fieldOf, parameterInputs } from "../inputs.js";
import { parametersOf } from "./declarations.js";

const MOST_STATS = 12;
const USUAL_HELPERS = 2;
/** What a party's file says of a member besides stats. */
const TAKEN = ["name", "kind", "absent", "knows", "roster", ...CIRCLE_WORDS];

export type Stats = Record<string, Parameter>;

export interface People {
  /** Whether the circle is a game's own. Its `stats` are then just those that files have added. */
  ofGame: boolean;
  stats: Stats;
  /** The parameters that the stats bring, and a game's own with any new defaults. */
  parameters: System["parameters"];
  defaults?: System["parameters"];
  /** Each of these is given all the system's parameters, or their inputs. */
  inputs(parameters: System["parameters"], inputs: Map<string, Input>): CircleInputs;
  illegal?(p: Params, parameters: System["parameters"]): Illegal | undefined;
}

/** Refuses a stat whose name is `taken`. `what` is what has it, as in "a tally of rokugan". */
export function refuseStatNames(files: RuleFile[], taken: string[], what: string): void {
  for (const { name, at } of files.flatMap((file) => file.stats))
    if (taken.includes(name))
      fail(at, `${name} is ${what}, so it cannot name a stat. Try own-${name}`);
}

/** The stats of some files, one on top of another. */
export function statsOf(files: RuleFile[], inherited: Stats = {}): Stats {
  const declared = files.flatMap((file) => file.stats);
  for (const { name, at } of declared)
    if (TAKEN.includes(name)) fail(at, `a stat cannot be named ${name}: choose another name`);
  const stats = files.reduce((all: Stats, file) => parametersOf(file.stats, all), inherited);
  const extra = declared.find(({ name }) => name === Object.keys(stats)[MOST_STATS]);
  if (extra) fail(extra.at, `there are more than ${MOST_STATS} stats, which is the limit`);
  return stats;
}

/** A character's whole numbers can grow, so advice may offer that. */
export function leadersParameter(stat: Parameter): Parameter {
  return stat.kind === "whole" ? { ...stat, whose: "character" } : { ...stat };
}

export function helpersParameter({ help: _, phrase: __, ...stat }: Parameter): Parameter {
  return { ...stat, label: `Helpers' ${stat.label}` };
}

export function rosterOf(stats: Parameter[], replaces: string[]): Parameter {
  const columns = stats.map(({ label, kind, choices, min, max }) => ({
    label,
    kind,
    ...(choices ? { choices, min: 1, max: Object.keys(choices).length } : { min, max }),
  }));
  return roster({
    label: "Unlike helpers",
    help: `each as ${columns.map(({ label }) => label).join("/")}, with spaces between them`,
    whose: "players",
    max: MOST_HELPERS,
    columns,
    replaces,
  });
}

interface StatSource {
  name: string;
  parameter: Parameter;
  /** The leader's value, and then each helper's. */
  list(p: Params): Value[];
  /** The parameters whose names the list may have in place of a number. */
  follows?: (readonly [name: string, input: Input])[];
}

/** The circle as a program reads it when a trial starts. */
export function circleInputs(stats: StatSource[], helpers: (p: Params) => number): CircleInputs {
  const numbers = (least: number, most: number, read: (p: Params) => unknown): Input => ({
    type: "number",
    what: "the circle",
    range: () => ({ least, most, whole: true }),
    read: read as Input["read"],
  });
  const inputOf = ({ name, parameter, list, follows }: StatSource): Input => {
    const plain = parameterInputs({ [name]: parameter }).get(name) as Input;
    const input = {
      ...plain,
      what: "a stat",
      isList: true,
      read: list as unknown as Input["read"],
    };
    if (!follows) return input;
    const code = (value: Value): Value =>
      typeof value === "string" ? -1 - follows.findIndex(([each]) => each === value) : value;
    const range = { least: -follows.length, most: parameter.max, whole: false };
    return { ...input, range: () => range, read: (p) => list(p).map(code) as unknown as Value };
  };
  const seats = (p: Params): number[] =>
    Array.from({ length: 1 + helpers(p) }, (_, seat) => (p.scoresPeople ? seat : -1));
  return {
    stats: new Map(stats.map((stat) => [stat.name, inputOf(stat)])),
    follows: new Map(stats.flatMap(({ name, follows }) => (follows ? [[name, follows]] : []))),
    helpers: numbers(0, 2 ** (MOST_HELPERS + 1) - 2, (p) => 2 ** (1 + helpers(p)) - 2),
    owners: { ...numbers(-1, MOST_HELPERS, seats), isList: true },
  };
}

/** The circle of files that have one of their own: the leader's stats, and helpers who are all alike or else on a roster. */
export function ownPeople(files: RuleFile[], game?: Game): People | undefined {
  const stats = statsOf(files);
  const entries = Object.entries(stats);
  if (entries.length === 0) return undefined;
  if (game) refuseStatNames(files, Object.keys(game.parameters), `a parameter of ${game.name}`);
  const alike = entries.map(([name, stat]) => [`helper-${name}`, helpersParameter(stat)] as const);
  const parameters = {
    ...Object.fromEntries(entries.map(([name, stat]) => [name, leadersParameter(stat)])),
    helpers: whole({
      label: "Helpers",
      phrase: ["# helper", "# helpers"],
      default: USUAL_HELPERS,
      min: 0,
      max: MOST_HELPERS,
      primary: true,
      whose: "players",
    }),
    ...Object.fromEntries(alike),
    roster: rosterOf(Object.values(stats), ["helpers", ...alike.map(([name]) => name)]),
  };
  function inputs(all: System["parameters"]): CircleInputs {
    const reader = (name: string): ((p: Params) => Value) => {
      const field = fieldOf(name, all[name]);
      return (p) => p[field];
    };
    const [count, listing] = [reader("helpers"), reader("roster")];
    const rowsOf = (p: Params): number[][] | undefined =>
      listing(p) ? members(listing(p) as string) : undefined;
    const sources = entries.map(([name, parameter], column): StatSource => {
      const [leader, helper] = [reader(name), reader(`helper-${name}`)];
      const others = (p: Params): Value[] =>
        rowsOf(p)?.map((row) => rosterValue(parameter, row[column])) ??
        Array(count(p) as number).fill(helper(p));
      return { name, parameter, list: (p) => [leader(p), ...others(p)] };
    });
    return circleInputs(sources, (p) => rowsOf(p)?.length ?? (count(p) as number));
  }
  return { ofGame: false, stats, parameters, inputs };
}

/** The party of a system that has people. A game's own serves as it is, unless the files have changed what it needs. */
export function partyOf(
  people: People | undefined,
  system: System,
  scorings: Scoring[],
  game?: Game,
): PartyRules | undefined {
  if (!people) return undefined;
  const shared = scorings.flatMap(({ personal, target }) => (personal ? target : []));
  const taken = shared.find(({ name }) => name === "trials");
  if (taken)
    fail(taken.at, "people cannot have shares of a tally named trials: choose another name");
  const shares = [...new Set(shared.map(({ name }) => name))];
  const { parameters, outcomes, events = {}, tallies = {} } = system;
  const measures = Object.entries({ ...events, ...tallies, ...outcomes });
  const [headline] = Object.keys(outcomes);
  const base = people.ofGame ? game?.party : undefined;
  const risk =
    (measures.find(([name]) => name === base?.risk) ??
      measures.find(([, { tone }]) => tone === "bad") ??
      measures.find(([name]) => name !== headline))?.[0] ?? headline;
  if (!base) return statParty({ stats: people.stats, roster: parameters.roster, risk, shares });
  const beside = base.beside.filter((name) => Object.hasOwn({ ...tallies, ...system.facts }, name));
  return extendedParty(base, { stats: people.stats, risk, shares, beside });
}
