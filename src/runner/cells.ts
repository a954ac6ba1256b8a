// Makes the cells of a result, in two steps: what is known with no dice, and then the odds.
import type { CellOdds } from "../engine/batches.js";
import { BEST_PLAY, type Cell, type LegalCell, type Unmet } from "../result.js";
import { rulesReplacedIn } from "../scenario/rulebook.js";
import { inspectCell, type SettledCell } from "../scenario/settle.js";
import type { System } from "../systems/definition.js";
import { writtenParams } from "../systems/written.js";
import type { Premises } from "./premises.js";

/** All that is known of a cell with no dice: whether it is legal and funded, its roll and its facts. A legal one is added to `premises`. */
export function cellOf(settled: SettledCell, premises?: Premises): Cell {
  const { variant, case: caseName } = settled;
  const { situation, inspection } = inspectCell(settled);
  const { system } = situation;
  const { illegal, unfunded, roll, facts, remarks } = inspection;
  const params = Object.assign(
    writtenParams(system, situation.params, false),
    rulesReplacedIn(system),
  );
  if (illegal)
    return {
      variant,
      case: caseName,
      params,
      status: "illegal",
      reason: illegal.reason,
      parameter: illegal.parameter,
      ...("incomparable" in illegal && { incomparable: true }),
    };
  const cell: LegalCell = {
    variant,
    case: caseName,
    params,
    status: "ok",
    trials: undefined,
    roll,
    unfunded,
    remarks,
    facts,
    measures: {},
  };
  if (system.play) {
    const { choices, habits } = system.play;
    cell.choices = { ...Object.fromEntries(choices.map((name) => [name, BEST_PLAY])), ...habits };
  }
  premises?.add(cell, settled.given, inspection);
  return cell;
}

/** Why a cell with a condition has no figures, if it has none. */
function whyUnmet({ when, measures, trials }: LegalCell): Unmet | undefined {
  if (!when || Object.keys(measures).length > 0) return undefined;
  if (when.certain && when.value === 0) return "impossible";
  return trials ? "unseen" : "too rare";
}

/** Puts a cell's odds into it, and returns it. `system` is the cell's own. */
export function withOdds(system: System, cell: LegalCell, odds: CellOdds): LegalCell {
  Object.assign(cell, odds);
  if (cell.exploit) return Object.assign(cell, { unmet: "exploit" });
  if (cell.when) {
    if (cell.unfunded) cell.when.certain = true;
    // Some chances are 0 or 1 just by the condition, as success is under `when success`.
    for (const name of system.condition?.settles ?? []) {
      const estimate = system.tallies?.[name] ? undefined : cell.measures[name];
      if (!estimate) continue;
      const value = Math.round(estimate.value);
      Object.assign(estimate, { value, low: value, high: value, certain: true });
      if (estimate.exact !== undefined) estimate.exact = value;
    }
    // A search answers a cell more than once, and these may be left from the last time.
    Object.assign(cell, { met: odds.met, unmet: whyUnmet(cell) });
  }
  if (!system.unfunded) return cell;
  // Funding follows from the parameters, so no engine is in doubt about it.
  for (const name in cell.measures)
    if (cell.unfunded || name === "unfunded") cell.measures[name].certain = true;
  return cell;
}
