// The circle of a built-in game, with the stats that files add to it. The game's own parameters say how
// many helpers there are, and give the stats that it has. An added stat, such as `void`, brings three more:
// `void` for the leader, `helper-void` for every helper, and `roster-void` for helpers who differ.
import type { Game, GameCircle } from "../../../systems/game.js";
import {
  members,
  type Parameter,
  type Params,
  rosterValue,
  type Value,
} from "../../../systems/parameters.js";
import { isLackedBySome } from "../../../systems/stat-party.js";
import { counted } from "../../../words.js";
import type { CircleInputs } from "../../compile/front-end/circle.js";
import type { Input } from "../../compile/front-end/scope.js";
import { MOST_HELPERS } from "../../compile/seats.js";
import { fail } from "../../source.js";
import { type Formula, type RuleFile, statementsOf, subformulasOf } from "../../syntax/tree.js";
import { parametersOf } from "../file/declarations.js";
import {
  circleInputs,
  helpersParameter,
  leadersParameter,
  type People,
  refuseStatNames,
  rosterOf,
  type Stats,
  statsOf,
} from "../file/people.js";
import { formulasOf } from "../file/slips.js";
import { fieldOf } from "../inputs.js";
import { checkStatChanges, handsOver } from "./stat-changes.js";

/** The first place where some formulas read a stat of anyone but the leader. */
function helpersStatIn(formulas: Formula[], stat: string): Formula | undefined {
  return formulas
    .flatMap(subformulasOf)
    .find(
      (part) =>
        part.kind === "stat" &&
        part.stat.name === stat &&
        !(part.person.kind === "name" && part.person.name === "leader"),
    );
}

/** Whether some files can come to read a stat of anyone but the first leader. */
function readsHelpers(files: RuleFile[], stat: string): boolean {
  return (
    statementsOf(files).some(handsOver) ||
    helpersStatIn(files.flatMap(formulasOf), stat) !== undefined
  );
}

/** The stats whose helpers' values the game's parameters do not give, and that these files need. */
function addedStats(
  { name: game, parameters, tallies = {}, circle }: Game,
  files: RuleFile[],
): Stats {
  const { stats } = circle as GameCircle;
  const declared = files.flatMap((file) => file.stats);
  const others = Object.keys(parameters).filter((name) => !Object.hasOwn(stats, name));
  refuseStatNames(files, others, `a parameter of ${game}`);
  refuseStatNames(files, Object.keys(tallies), `a tally of ${game}`);
  const needed = Object.keys(stats).filter(
    (name) =>
      !stats[name].of && (readsHelpers(files, name) || declared.some((it) => it.name === name)),
  );
  const own = files.map((file) => ({
    ...file,
    stats: file.stats.filter(({ name }) => !(Object.hasOwn(stats, name) && stats[name].of)),
  }));
  return statsOf(own, Object.fromEntries(needed.map((name) => [name, parameters[name]])));
}

/** A `stat` line for one that the game has gives new defaults to its parameters. */
function newDefaults({ parameters, circle }: Game, files: RuleFile[]): Record<string, Parameter> {
  return files.reduce((all, { stats }) => {
    const givens = stats
      .filter(({ name }) => Object.hasOwn(circle?.stats ?? {}, name))
      .flatMap((stat) => [stat, { ...stat, name: `helper-${stat.name}`, label: undefined }]);
    return parametersOf(
      givens.filter(({ name }) => Object.hasOwn(parameters, name)),
      all,
    );
  }, parameters);
}

/** `formulas` are those that a question gives. They cannot add parameters, as a file can. */
export function peopleOfGame(game: Game, files: RuleFile[], formulas: Formula[]): People {
  const circle = game.circle as GameCircle;
  const added = addedStats(game, files);
  for (const [name, { of }] of Object.entries(circle.stats)) {
    const unknown = !of && !Object.hasOwn(added, name) && helpersStatIn(formulas, name);
    if (unknown)
      fail(
        unknown.at,
        `these rules know only the leader's ${name}. For everyone's, add a line to a rule file: stat ${name} = ${game.parameters[name].default}`,
      );
  }
  checkStatChanges(game, files);
  const entries = Object.entries(added);
  // A helper of a kind that lacks one of the game's stats, as a human lacks Faith, has 0 of it.
  const ofHelpers = (name: string, stat: Parameter): Parameter =>
    isLackedBySome(game.party, name) ? { ...stat, min: 0 } : stat;
  const parameters = entries.flatMap(([name, stat]): [string, Parameter][] => [
    [name, leadersParameter(stat)],
    [`helper-${name}`, helpersParameter(ofHelpers(name, stat))],
    [
      `roster-${name}`,
      {
        ...rosterOf([ofHelpers(name, stat)], []),
        label: `Each helper's ${stat.label}`,
        ofParty: true,
      },
    ],
  ]);
  const rowsOf = (p: Params, field: string): number[][] | undefined =>
    p[field] ? members(p[field] as string) : undefined;

  function inputs(all: Record<string, Parameter>, known: Map<string, Input>): CircleInputs {
    const field = (name: string): string => fieldOf(name, all[name]);
    const listOf = (name: string): ((p: Params) => Value[]) => {
      const own = field(name);
      if (!Object.hasOwn(added, name))
        return circle.stats[name].of ?? ((p) => Array(1 + circle.helpers(p)).fill(p[own]));
      const [alike, unlike] = [field(`helper-${name}`), field(`roster-${name}`)];
      return (p) => [
        p[own],
        ...(rowsOf(p, unlike)?.map(([number]) => rosterValue(added[name], number)) ??
          Array(circle.helpers(p)).fill(p[alike])),
      ];
    };
    const stats = Object.keys({ ...circle.stats, ...added }).map((name) => ({
      name,
      // A file may have narrowed the leader's range alone.
      parameter: ofHelpers(name, game.parameters[name] ?? added[name]),
      list: listOf(name),
      follows: circle.stats[name]?.follows?.map(
        (each) => [each, known.get(each) as Input] as const,
      ),
    }));
    return { ...circleInputs(stats, circle.helpers), ofGame: true };
  }

  return {
    ofGame: true,
    stats: added,
    defaults: newDefaults(game, files),
    parameters: Object.fromEntries(
      parameters.filter(([name]) => !Object.hasOwn(game.parameters, name)),
    ),
    inputs,
    illegal(p, all) {
      const helpers = circle.helpers(p);
      if (helpers > MOST_HELPERS) {
        const reason = `${counted(helpers, "helper")}, but rules that tell people apart can have ${MOST_HELPERS}`;
        return { parameter: "", reason };
      }
      for (const [name] of entries) {
        const parameter = `roster-${name}`;
        const listed = rowsOf(p, fieldOf(parameter, all[parameter]))?.length ?? helpers;
        if (listed !== helpers)
          return {
            parameter,
            reason: `${parameter} lists ${counted(listed, "helper")}, but the circle has ${helpers}`,
          };
      }
      return undefined;
    },
  };
}
