import { HandRoller } from "../dice/hand-roller.js";
import { pause } from "../engine/patience.js";
import { measureNames, Player } from "../engine/player.js";
import { copyState } from "../engine/state.js";
import { outlineOf } from "../engine/survey.js";
import { at, RunError } from "../errors.js";
import type { Result } from "../result.js";
import { nameAmong } from "../scenario/names.js";
import { checkSingle, type Scenario } from "../scenario/scenario.js";
import { identityOf, inRulesOf, situationOf } from "../systems/situation.js";
import { grouped } from "../words.js";

export interface Line {
  /** The rules' own words, or what some dice showed. */
  kind: "story" | "dice";
  text: string;
}

/** One trial, told from start to end. */
export interface Telling {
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

/** A search gives up after so many trials, or sooner if they come to so many turns or dice. */
const MOST_TRIALS = 200_000;
const MOST_STEPS = 20_000_000;

/** Tells the seed's first trial, or the first that ends in the outcome, or has the event, named by `until`. */
export async function explainScenario(scenario: Scenario, until?: string): Promise<Telling> {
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

  const situation = situationOf(system, set);
  const dice = new HandRoller();
  dice.source.kernel.name(identityOf(situation, outline.seed));
  const play = (player: Player, number: number): string[] => {
    dice.source.seed(number);
    player.scores.fill(0);
    const outcome = outcomes[player.finish(copyState(player.start()))];
    return [outcome, ...events.filter((_, index) => player.scores[index] > 0)];
  };

  const silent = new Player(situation, dice);
  let number = 1;
  for (; wanted && !inRulesOf(system, () => play(silent, number)).includes(wanted); number++) {
    // A long search pauses now and then, so that it can be interrupted.
    if (number % 4096 === 0) await pause();
    const tired = number >= MOST_TRIALS || silent.turns + 4 * dice.rolled > MOST_STEPS;
    if (settings.trials ? number < settings.trials : !tired) continue;
    throw new RunError(
      `none of the first ${grouped(number)} trials gave ${wanted}: it is impossible here, or very rare. --trials looks further`,
    );
  }

  const lines: Line[] = [];
  dice.tell = (text) => lines.push({ kind: "dice", text });
  const narrator = new Player(situation, dice, (text) => lines.push({ kind: "story", text }));
  const [outcome, ...happened] = inRulesOf(system, () => play(narrator, number));
  const totals = tallies.map((name, index) => [name, narrator.scores[events.length + index]]);
  return {
    outline,
    trial: { number, lines, outcome, events: happened, tallies: Object.fromEntries(totals) },
  };
}
