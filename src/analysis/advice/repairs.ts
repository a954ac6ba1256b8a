// The moves that make an illegal situation legal.

import { overlay } from "../../scenario/layers.js";
import { type InspectedSituation, inspectSituation } from "../../scenario/link/situation.js";
import type { System } from "../../systems/definition.js";
import {
  alternatives,
  members,
  type Parameter,
  type Params,
  type Value,
} from "../../systems/parameters.js";
import { listed } from "../../words.js";
import { neighbours } from "../sensitivity.js";
import {
  isPlayerControlled,
  MOST_DISTANCE,
  type Move,
  moveTo,
  rosterMoves,
  rosterValues,
  situationAfter,
} from "./moves.js";

/** One repair mends at most this many faults. */
const MOST_FAULTS = 4;

/** The values that a parameter may go to, the nearest first. Characters only grow. */
function valuesByDistance(parameter: Parameter, from: Value): Value[] {
  if (parameter.kind === "choice") {
    const all = alternatives(parameter);
    const apart = (to: Value): number => Math.abs(all.indexOf(to) - all.indexOf(from));
    return neighbours(parameter, from).sort((a, b) => apart(a) - apart(b));
  }
  if (parameter.kind !== "whole") return neighbours(parameter, from);
  const ways = parameter.whose === "character" ? [1] : [1, -1];
  return Array.from({ length: MOST_DISTANCE }, (_, at) =>
    ways.map((way) => Number(from) + way * (at + 1)),
  )
    .flat()
    .filter((to) => to >= parameter.min && to <= parameter.max);
}

/** Leaving out two helpers, then three and so on. The weakest go first. */
function smallerRosters(name: string, parameter: Parameter, text: string): Move[] {
  const rows = members(text);
  const weakest = [...rows.keys()].sort(
    (a, b) => rows[a][0] - rows[b][0] || rows[a][1] - rows[b][1] || b - a,
  );
  return weakest.slice(1).map((_, at): Move => {
    const gone = weakest.slice(0, at + 2).sort((a, b) => a - b);
    const rest = rows.filter((_, index) => !gone.includes(index));
    return {
      kind: "players",
      label: `Leave out helpers ${listed(gone.map((index) => `${index + 1}`))}`,
      detail: "",
      values: rosterValues(name, parameter, rest, rows[0]),
    };
  });
}

/** For each parameter that `may` be moved, the nearest move after which `passes` holds. */
function nearestMoves(
  system: System,
  set: Params,
  may: (parameter: Parameter, name: string) => boolean,
  passes: (next: InspectedSituation) => boolean,
): Move[] {
  const does = ({ values }: Move): boolean => passes(situationAfter(system, set, values));
  const moves = Object.entries(inspectSituation(system, set).params).flatMap(([name, from]) => {
    const parameter = system.parameters[name];
    if (from === null || !may(parameter, name)) return [];
    if (parameter.kind !== "roster") {
      const all = valuesByDistance(parameter, from).map((to) => moveTo(name, parameter, from, to));
      return all.find(does) ?? [];
    }
    if (parameter.ofParty) {
      const label = `Leave out ${parameter.label.toLowerCase()}`;
      return [{ kind: "players", label, detail: "", values: { [name]: null } } as Move].filter(
        does,
      );
    }
    const steps = rosterMoves(name, parameter, from as string).filter(does);
    return steps.length > 0
      ? steps
      : (smallerRosters(name, parameter, from as string).find(does) ?? []);
  });
  return moves.sort((a, b) => Number(b.kind === "players") - Number(a.kind === "players"));
}

/** One move that makes all of `moves`, in turn. */
export function combined(moves: Move[]): Move {
  if (moves.length === 1) return moves[0];
  return {
    ...Object.assign({}, ...moves),
    label: listed(moves.map(({ label }) => label)),
    detail: moves.flatMap(({ detail }) => detail || []).join("; "),
    values: Object.assign({}, ...moves.map(({ values }) => values)),
  };
}

/**
 * For an illegal situation: the nearest value of each of the players' parameters that makes it
 * legal by itself. If there is none, one move that mends the faults in turn, which may change what
 * the GM sets too. The parameters in `fixed` are left alone.
 */
export function allowingMoves(system: System, set: Params, fixed: string[] = []): Move[] {
  const open = (parameter: Parameter, name: string): boolean =>
    isPlayerControlled(parameter) && !fixed.includes(name);
  const single = nearestMoves(system, set, open, ({ illegal }) => !illegal);
  if (single.length > 0) return single;
  const steps: Move[] = [];
  for (let now = set; steps.length <= MOST_FAULTS; ) {
    const { illegal } = inspectSituation(system, now);
    if (!illegal) return steps.length > 0 ? [combined(steps)] : [];
    const free = (name: string): boolean =>
      !fixed.includes(name) && !steps.some(({ values }) => name in values);
    // The rules name only their first fault, so it counts as mended when they name another parameter.
    const mends = (next: InspectedSituation): boolean =>
      next.illegal?.parameter !== illegal.parameter;
    const [step] = [
      (parameter: Parameter, name: string) => name === illegal.parameter && !parameter.basis,
      isPlayerControlled,
      (parameter: Parameter) => !parameter.basis,
    ].flatMap((may) =>
      nearestMoves(system, now, (each, name) => free(name) && may(each, name), mends),
    );
    if (!step) break;
    steps.push(step);
    now = overlay(system, now, step.values);
  }
  return [];
}
