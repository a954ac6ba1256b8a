// The moves that are open to the players, found with no dice.

import type { Written } from "../../result.js";
import { overlay } from "../../scenario/layers.js";
import { type ReadSituation, readSituation } from "../../scenario/link-situation.js";
import { percentText, worded, written } from "../../scenario/written.js";
import type { System } from "../../systems/definition.js";
import {
  alternatives,
  members,
  type Parameter,
  type Params,
  rosterText,
  rosterValue,
  type Value,
} from "../../systems/parameters.js";
import type { Circle } from "../../systems/party.js";
import { situationOf } from "../../systems/situation.js";
import { grouped, listed } from "../../words.js";
import { leastAbove } from "../search/bisection.js";
import { neighbours } from "../sensitivity.js";

export interface Move {
  /** "Ring", and then "3 → 4". */
  label: string;
  detail: string;
  values: Params;
  /** A choice that is open now, a character's growth, or the least that pays for an unfunded ritual. */
  kind: "players" | "character" | "funding";
  /** The parameter that it raises, if it is one of several payments, of which the least that helps is enough. */
  payment?: string;
  /** The party's circle that it makes, of which `values` are the parameters. */
  circle?: Circle;
}

/** A value is moved by at most this much in search of a better roll, or of a legal one. */
const FURTHEST = 50;

/** How much more to pay where the roll does not show what a payment buys. */
const LUMPS = [2, 3, 5, 10, 20, 50, 100];

/** A way out of an illegal situation mends at most so many faults. */
const MOST_FAULTS = 4;

/** The values that stand for `size` helpers who are all like `row`. */
export function allLike(
  { columns = [], replaces = [], unlisted = 0 }: Parameter,
  row: number[],
  size: number,
): Params {
  const values = [size + unlisted, ...columns.map((column, i) => rosterValue(column, row[i]))];
  return Object.fromEntries(replaces.map((name, index) => [name, values[index]]));
}

/** The values that stand for a roster's rows. A roster cannot be empty, so with no rows only the traits of `last` remain. */
export function rosterValues(
  name: string,
  parameter: Parameter,
  rows: number[][],
  last: number[],
): Params {
  if (rows.length === 0) return allLike(parameter, last, 0);
  return { [name]: rosterText(parameter, rows) };
}

function arrow(parameter: Parameter, from: Value, to: Value): string {
  return [from, to].map((value) => worded(parameter, written(parameter, value))).join(" → ");
}

/** Whether it is the players' to choose, or grows with a character. */
export function isOpen({ whose, basis }: Parameter): boolean {
  return !basis && (whose === "players" || whose === "character");
}

function moveTo(name: string, parameter: Parameter, from: Value, to: Value): Move {
  const { label, help } = parameter;
  const kind = parameter.whose === "character" ? "character" : "players";
  const hint = kind === "players" && help ? ` (${help})` : "";
  return { kind, label, detail: arrow(parameter, from, to) + hint, values: { [name]: to } };
}

/** For each kind of helper: one more, one fewer, and a point in each trait. */
function rosterMoves(name: string, parameter: Parameter, text: string): Move[] {
  const { columns = [], max } = parameter;
  const rows = members(text);
  return rows.flatMap((row, index) => {
    if (rows.findIndex((other) => other.join() === row.join()) < index) return [];
    const helper = `helper ${index + 1}`;
    const traits = columns
      .map(
        (column, place) =>
          `${column.label} ${column.kind === "chance" ? percentText(row[place]) : worded(column, rosterValue(column, row[place]) as Written)}`,
      )
      .join(", ");
    const move = (kind: Move["kind"], label: string, detail: string, next: number[][]): Move[] =>
      next.length > max
        ? []
        : [{ kind, label, detail, values: rosterValues(name, parameter, next, row) }];
    return [
      ...move("players", `Leave out ${helper}`, traits, rows.toSpliced(index, 1)),
      ...move("players", `Another like ${helper}`, traits, [...rows, row]),
      ...columns.flatMap((column, place) => {
        const next = rows.with(index, row.with(place, row[place] + 1));
        const label = `Helper ${index + 1}'s ${column.label}`;
        return (column.kind ?? "whole") === "whole" && row[place] < column.max
          ? move("character", label, `${row[place]} → ${row[place] + 1}`, next)
          : [];
      }),
    ];
  });
}

function after(system: System, set: Params, values: Params): ReadSituation {
  return readSituation(system, overlay(system, set, values));
}

/** If the ritual is unfunded, the least of each payment that funds it by itself, the smallest first. */
export function fundingMoves(system: System, set: Params): Move[] {
  const { unfunded, params } = readSituation(system, set);
  if (!unfunded) return [];
  return Object.entries(system.parameters)
    .flatMap(([name, parameter]) => {
      if (!parameter.pays) return [];
      const from = params[name] as number;
      const to = leastAbove(
        from,
        parameter.max,
        (value) => !system.unfunded?.(situationOf(system, { ...set, [name]: value }).context),
      );
      if (to === undefined || after(system, set, { [name]: to }).illegal) return [];
      const more = to - from;
      const [one, many = one] = [parameter.pays].flat();
      const move: Move = {
        kind: "funding",
        label: more === 1 ? `1 more ${one} funds it` : `${grouped(more)} more ${many} fund it`,
        detail: `${parameter.label} ${arrow(parameter, from, to)}`,
        values: { [name]: to },
      };
      return [{ more, move }];
    })
    .sort((a, b) => a.more - b.more)
    .map(({ move }) => move);
}

/** The values that a parameter may go to, the nearest first. Characters only grow. */
function outwards(parameter: Parameter, from: Value): Value[] {
  if (parameter.kind === "choice") {
    const all = alternatives(parameter);
    const apart = (to: Value): number => Math.abs(all.indexOf(to) - all.indexOf(from));
    return neighbours(parameter, from).sort((a, b) => apart(a) - apart(b));
  }
  if (parameter.kind !== "whole") return neighbours(parameter, from);
  const ways = parameter.whose === "character" ? [1] : [1, -1];
  return Array.from({ length: FURTHEST }, (_, at) =>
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
  passes: (next: ReadSituation) => boolean,
): Move[] {
  const does = ({ values }: Move): boolean => passes(after(system, set, values));
  const moves = Object.entries(readSituation(system, set).params).flatMap(([name, from]) => {
    const parameter = system.parameters[name];
    if (from === null || !may(parameter, name)) return [];
    if (parameter.kind !== "roster") {
      const all = outwards(parameter, from).map((to) => moveTo(name, parameter, from, to));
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
export function together(moves: Move[]): Move {
  if (moves.length === 1) return moves[0];
  return {
    ...Object.assign({}, ...moves),
    label: listed(moves.map(({ label }) => label)),
    detail: moves.flatMap(({ detail }) => detail || []).join("; "),
    values: Object.assign({}, ...moves.map(({ values }) => values)),
  };
}

/**
 * For an illegal situation, the nearest value of each parameter that makes it legal by itself. If there is none,
 * one move that mends its faults in turn, even with what the GM sets. The parameters in `fixed` are left alone.
 */
export function allowingMoves(system: System, set: Params, fixed: string[] = []): Move[] {
  const open = (parameter: Parameter, name: string): boolean =>
    isOpen(parameter) && !fixed.includes(name);
  const single = nearestMoves(system, set, open, ({ illegal }) => !illegal);
  if (single.length > 0) return single;
  const steps: Move[] = [];
  for (let now = set; steps.length <= MOST_FAULTS; ) {
    const { illegal } = readSituation(system, now);
    if (!illegal) return steps.length > 0 ? [together(steps)] : [];
    const free = (name: string): boolean =>
      !fixed.includes(name) && !steps.some(({ values }) => name in values);
    // The rules name only their first fault, so it counts as mended when they name another parameter.
    const mends = (next: ReadSituation): boolean => next.illegal?.parameter !== illegal.parameter;
    const [step] = [
      (parameter: Parameter, name: string) => name === illegal.parameter && !parameter.basis,
      isOpen,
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

/** Whether the players could make a move here and now. */
export function canMake(system: System, params: Params, { kind, values }: Move): boolean {
  return Object.entries(values).every(
    ([name, to]) =>
      kind === "character" || (system.parameters[name].canChoose?.(to, params) ?? true),
  );
}

/** Every move that is the players' or a character's, and that leaves the ritual legal and funded. */
export function movesOf(system: System, set: Params): Move[] {
  const { params, idle, roll, unfunded } = readSituation(system, set);
  const steps = Object.entries(params).flatMap(([name, from]): Move[] => {
    const parameter = system.parameters[name];
    const { whose, pays, max } = parameter;
    if (from === null || idle.has(name) || !isOpen(parameter)) return [];
    if (parameter.kind === "roster") return rosterMoves(name, parameter, from as string);
    if (pays && unfunded) return [];
    // Characters only grow.
    const values = neighbours(parameter, from).filter(
      (to) => whose === "players" || (to as number) > (from as number),
    );
    if (pays) {
      // Payment buys a better roll in lumps, which one step may not reach.
      const lump = leastAbove(
        from as number,
        Math.min(max, (from as number) + FURTHEST),
        (to) => after(system, set, { [name]: to }).roll !== roll,
      );
      const lumps = lump === undefined ? LUMPS.map((more) => (from as number) + more) : [lump];
      values.push(...lumps.filter((to) => to <= max && !values.includes(to)));
    }
    return values.map((to) => ({
      ...moveTo(name, parameter, from, to),
      ...(pays && (to as number) > (from as number) && { payment: name }),
    }));
  });
  const open = steps.filter((move) => {
    const next = after(system, set, move.values);
    return canMake(system, params, move) && !next.illegal && !next.unfunded;
  });
  return [...fundingMoves(system, set), ...open];
}
