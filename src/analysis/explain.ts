// `explain`: plays one trial with real dice and tells its story. To find a trial with a given
// outcome, it plays numbered trials in silence until one fits, and then replays that one with
// narration.

import { RealDice } from "../dice/real-dice.js";
import { Roller } from "../dice/roller.js";
import { audit } from "../engine/chain/audit.js";
import { measureNames, TurnRunner } from "../engine/chain/turn-runner.js";
import { pause } from "../engine/pause.js";
import { nameCell } from "../engine/people.js";
import { prepare } from "../engine/play/index.js";
import { withBestPlay } from "../engine/play/plan.js";
import { closeTrial } from "../engine/scorecard.js";
import { at, RunError } from "../errors.js";
import type { Result } from "../result.js";
import { outlineOf } from "../runner/assemble.js";
import { nameAmong } from "../scenario/parse/names.js";
import { checkSingle, type Scenario } from "../scenario/scenario.js";
import { guarded, inRulesOf } from "../systems/guards.js";
import { peopleOf } from "../systems/party.js";
import { identityOf, situationOf } from "../systems/situation.js";
import { isTrusted } from "../systems/trust.js";
import { grouped } from "../words.js";

export interface Line {
  /** The rules' own words, or what some dice showed. */
  kind: "story" | "dice";
  text: string;
}

/** One trial, told from start to end. */
export interface Trace {
  /** The situation that it is a trial of. Its one cell has no measures. */
  outline: Result;
  /** Which trial of the seed this is, from 1. An illegal situation has none. */
  trial?: {
    number: number;
    lines: Line[];
    outcome: string;
    events: string[];
    tallies: Record<string, number>;
  };
}

/**
 * Unless `--trials` is given, the search gives up after `MOST_TRIALS`, or once its turns and the
 * characters of text about its dice add up to `MOST_STEPS`.
 */
const MOST_TRIALS = 200_000;
const MOST_STEPS = 20_000_000;

/**
 * Narrates the seed's first trial that meets the scenario's condition, if it has one, and has the
 * outcome or event `until`, if that is given.
 */
export async function explainScenario(scenario: Scenario, until?: string): Promise<Trace> {
  checkSingle(scenario, "explain");
  const { system, set, settings } = scenario;
  const { outcomes, events, tallies } = measureNames(system);
  const wanted =
    until &&
    at("--until", () =>
      nameAmong(until, [...outcomes, ...events], `an outcome or event of ${system.name}`),
    );
  const outline = outlineOf(scenario);
  if (outline.cells[0].status === "illegal") return { outline };

  const situation = withBestPlay(situationOf(system, set));
  Object.assign(outline.cells[0], prepare(system, set).played);
  const { party, circle } = scenario;
  if (party && circle) {
    nameCell(outline.cells[0], { system, values: set }, party, circle);
    Object.assign(situation.context, { names: peopleOf(party, circle).map(({ name }) => name) });
  }
  const roller = new Roller();
  roller.kernel.setKey(identityOf(situation, outline.seed));
  const dice = new RealDice(roller, situation.context);
  let characters = 0;
  dice.tell = (text) => {
    characters += text.length;
  };
  const p = guarded(system, situation.context);
  if (!isTrusted(system)) inRulesOf(system, () => audit(situation, p));
  const runnerFor = (say?: (line: string) => void): TurnRunner =>
    new TurnRunner(system, p, dice, say);
  /** A trial's outcome and events, or nothing if it fails the condition. */
  const play = (runner: TurnRunner, number: number): string[] => {
    roller.seed(number);
    runner.scores.fill(0);
    const outcome = system.unfunded?.(situation.context)
      ? (system.unfundedEnds ?? "unfunded")
      : outcomes[runner.finish(runner.start())];
    if (!closeTrial(system, p, outcomes.indexOf(outcome), runner.scores)) return [];
    return [outcome, ...events.filter((_, index) => runner.scores[index] > 0)];
  };

  const silent = runnerFor();
  let number = 1;
  const sought = [wanted, outline.when].filter(Boolean).join(" together with ");
  const isSought = (): boolean => play(silent, number).some((name) => !wanted || name === wanted);
  for (; sought && !inRulesOf(system, isSought); number++) {
    // A long search pauses now and then, so that it can be interrupted.
    if (number % 4096 === 0) await pause();
    const overLimit = number >= MOST_TRIALS || silent.turns + characters > MOST_STEPS;
    if (settings.trials ? number < settings.trials : !overLimit) continue;
    throw new RunError(
      `none of the first ${grouped(number)} trials gave ${sought}: it is impossible here, or very rare. --trials looks further`,
    );
  }

  const lines: Line[] = [];
  dice.tell = (told) => {
    for (const text of told.split("\n")) if (text) lines.push({ kind: "dice", text });
  };
  const narrator = runnerFor((text) => text && lines.push({ kind: "story", text }));
  const [outcome, ...happened] = inRulesOf(system, () => play(narrator, number));
  const totals = tallies.map((name, index) => [name, narrator.scores[events.length + index]]);
  return {
    outline,
    trial: { number, lines, outcome, events: happened, tallies: Object.fromEntries(totals) },
  };
}
