// The library. Everything here runs in a browser as well as in Node.

export type { Best, Wish } from "./analysis/best/index.js";
export type { Diff } from "./analysis/diff/index.js";
export type { Line, Trace as Telling } from "./analysis/explain.js";
export { formatMeasure } from "./analysis/figures/figure-text.js";
export { type Finding, findingsOf } from "./analysis/findings/index.js";
export type { Lever, Sensitivity, Step } from "./analysis/sensitivity.js";
export type { Goal } from "./analysis/solve/index.js";
export type { Tuning, Wishes } from "./analysis/tune/index.js";
export { count } from "./dice/readings/count.js";
export { highest, lowest } from "./dice/readings/ends.js";
export { matches } from "./dice/readings/matches.js";
export type { Reading } from "./dice/readings/reading.js";
export { sum } from "./dice/readings/sum.js";
export { type DiceOptions, dice, type Roll, together } from "./dice/roll.js";
export type { PoolRoll, Trial } from "./dice/trial.js";
export type { Progress, WorkOptions } from "./engine/workers/context.js";
export { InputError, RunError } from "./errors.js";
export {
  builtInSystems,
  ceremony,
  ceremonyUpkeep,
  demon,
  demonLearning,
  pool,
  rokugan,
  rollKeep,
  threeD6,
} from "./language/built-in.js";
export { compileRules, RulesError, type RulesOptions } from "./language/index.js";
export {
  best,
  diff,
  explain,
  type Question,
  run,
  sensitivity,
  solve,
  times,
  tune,
} from "./library.js";
export { toCsv } from "./render/data/csv.js";
export { toJson } from "./render/data/json.js";
export { toScenarioFile } from "./render/data/scenario-file.js";
export {
  rulesAsMarkdown,
  rulesAsText,
  tellingAsText,
  toFigure,
  toReport,
  toTable,
  toText,
  toText as bestAsText,
  toText as sensitivityAsText,
  toText as tuningAsText,
} from "./render/library.js";
export type {
  FigureOptions,
  PageOptions,
  PrintOptions,
  ReportOptions,
  TableFormat,
} from "./render/options.js";
export type {
  Cell,
  Engine,
  Estimate,
  IllegalCell,
  Interval,
  LegalCell,
  Quantity,
  Result as Repeated,
  Result,
} from "./result.js";
export type { RunOptions } from "./runner/run.js";
export { scenarioSchema } from "./scenario/files/schema.js";
export { amend, defineSystem } from "./systems/define.js";
export type { System } from "./systems/definition.js";
export {
  automatic,
  chance,
  choice,
  decimal,
  members,
  optional,
  roster,
  toggle,
  whole,
} from "./systems/parameters.js";
export { version } from "./version.js";
