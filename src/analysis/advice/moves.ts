// A move is a change that the players could make to their situation, such as one more helper or a
// point of skill. This lists the moves without finding any odds. tips.ts then keeps those that
// help.

import type { Written } from "../../result.js";
import { overlay } from "../../scenario/layers.js";
import { type InspectedSituation, inspectSituation } from "../../scenario/link/situation.js";
import type { System } from "../../systems/definition.js";
import {
  members,
  type Parameter,
  type Params,
  rosterText,
  rosterValue,
  type Value,
} from "../../systems/parameters.js";
import type { Circle } from "../../systems/party.js";
import { situationOf } from "../../systems/situation.js";
import { percentText, worded, written } from "../../systems/written.js";
import { grouped } from "../../words.js";
import { leastAbove } from "../search/bisection.js";
import { neighbours } from "../sensitivity.js";

export interface Move {
  /** "Ring", and then "3 → 4". */
  label: string;
  detail: string;
  values: Params;
  /** A choice that is open now, a character's growth, or the least that pays for an unfunded ritual. */
  kind: "players" | "character" | "funding";
  /** Set if it pays more: the parameter that it raises. Only the least such move that helps is shown. */
  payment?: string;
  /** The party's circle that it makes, of which `values` are the parameters. */
  circle?: Circle;
}

/** A value is moved by at most this much in search of a better roll, or of a legal one. */
export const MOST_DISTANCE = 50;

/** The extra payments to try, where the description of the roll does not show what paying more buys. */
const EXTRA_PAYMENTS = [2, 3, 5, 10, 20, 50, 100];

/**
 * The plain parameters that can stand in for a roster of `size` helpers who all have the traits in
 * `row`.
 */
export function allLike(
  { columns = [], replaces = [], unlisted = 0 }: Parameter,
  row: number[],
  size: number,
): Params {
  const values = [size + unlisted, ...columns.map((column, i) => rosterValue(column, row[i]))];
  return Object.fromEntries(replaces.map((name, index) => [name, values[index]]));
}

/**
 * The parameter values for a roster's rows. A roster cannot be empty, so with no rows these are the
 * plain parameters for no helpers, with the traits of `last`.
 */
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

/** Whether the players can change a parameter, by choice or as their characters grow. */
export function isPlayerControlled({ whose, basis }: Parameter): boolean {
  return !basis && (whose === "players" || whose === "character");
}

export function moveTo(name: string, parameter: Parameter, from: Value, to: Value): Move {
  const { label, help } = parameter;
  const kind = parameter.whose === "character" ? "character" : "players";
  const hint = kind === "players" && help ? ` (${help})` : "";
  return { kind, label, detail: arrow(parameter, from, to) + hint, values: { [name]: to } };
}

/** For each kind of helper: one more, one fewer, and a point in each trait. */
export function rosterMoves(name: string, parameter: Parameter, text: string): Move[] {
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

export function situationAfter(system: System, set: Params, values: Params): InspectedSituation {
  return inspectSituation(system, overlay(system, set, values));
}

/**
 * If the ritual is unfunded: for each way to pay, the least increase that funds it, the smallest
 * first.
 */
export function fundingMoves(system: System, set: Params): Move[] {
  const { unfunded, params } = inspectSituation(system, set);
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
      if (to === undefined || situationAfter(system, set, { [name]: to }).illegal) return [];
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

/** Whether the players could make a move here and now. */
export function canMake(system: System, params: Params, { kind, values }: Move): boolean {
  return Object.entries(values).every(
    ([name, to]) =>
      kind === "character" || (system.parameters[name].canChoose?.(to, params) ?? true),
  );
}

/** Every move that is the players' or a character's, and that leaves the ritual legal and funded. */
export function movesOf(system: System, set: Params): Move[] {
  const { params, idle, roll, unfunded } = inspectSituation(system, set);
  const steps = Object.entries(params).flatMap(([name, from]): Move[] => {
    const parameter = system.parameters[name];
    const { whose, pays, max } = parameter;
    if (from === null || idle.has(name) || !isPlayerControlled(parameter)) return [];
    if (parameter.kind === "roster") return rosterMoves(name, parameter, from as string);
    if (pays && unfunded) return [];
    // Characters only grow.
    const values = neighbours(parameter, from).filter(
      (to) => whose === "players" || (to as number) > (from as number),
    );
    if (pays) {
      // It may take several steps of payment to buy a better roll, so offer the least that does.
      const enough = leastAbove(
        from as number,
        Math.min(max, (from as number) + MOST_DISTANCE),
        (to) => situationAfter(system, set, { [name]: to }).roll !== roll,
      );
      const payments =
        enough === undefined ? EXTRA_PAYMENTS.map((more) => (from as number) + more) : [enough];
      values.push(...payments.filter((to) => to <= max && !values.includes(to)));
    }
    return values.map((to) => ({
      ...moveTo(name, parameter, from, to),
      ...(pays && (to as number) > (from as number) && { payment: name }),
    }));
  });
  const open = steps.filter((move) => {
    const next = situationAfter(system, set, move.values);
    return canMake(system, params, move) && !next.illegal && !next.unfunded;
  });
  return [...fundingMoves(system, set), ...open];
}
