// What the calculator's form shows beside its fields. It takes the rules to work out, so a worker
// does that, and sends it to the page as plain data.

import { type InspectedSituation, inspectSituation } from "../../scenario/link/situation.js";
import type { System } from "../../systems/definition.js";
import type { Params, Value } from "../../systems/parameters.js";
import { fundingMoves } from "../advice/moves.js";
import { usualNumbers, valuesAround } from "./nearby-axes.js";

export interface FormInfo extends Pick<InspectedSituation, "params" | "illegal" | "idle"> {
  /** The number that the rules use in place of each parameter that is unset. */
  implied: Map<string, number>;
  /** For an unfunded ritual, by parameter: how much more of it would fund the ritual, in words. */
  funding: Map<string, string>;
  /** The form's primary numbers that change which dice are rolled. */
  rolling: string[];
}

function changesRoll(system: System, set: Params, name: string, value: Value): boolean {
  const rolls = valuesAround(system.parameters[name], value, 7).map((near) => {
    try {
      return inspectSituation({ ...system, facts: {} }, { ...set, [name]: near }).roll;
    } catch {
      // The rules fail at that value. The surface reports it, if it shows that cell.
      return undefined;
    }
  });
  return new Set(rolls.filter(Boolean)).size > 1;
}

export function formInfoOf(system: System, set: Params): FormInfo {
  const { params, illegal, idle, context } = inspectSituation(system, set);
  const implied = Object.entries(system.parameters).flatMap(
    ([name, parameter]): [string, number][] =>
      parameter.implied ? [[name, parameter.implied(context)]] : [],
  );
  const funding = fundingMoves(system, set).map(({ values, label }): [string, string] => [
    Object.keys(values)[0],
    label,
  ]);
  return {
    params,
    illegal,
    idle,
    implied: new Map(implied),
    funding: new Map(funding),
    rolling: usualNumbers(system, params).filter((name) =>
      changesRoll(system, set, name, params[name]),
    ),
  };
}
