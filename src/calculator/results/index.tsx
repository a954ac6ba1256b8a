import type { JSX } from "preact";
import { isPlayerControlled } from "../../analysis/advice/moves.js";
import type { FormInfo } from "../../analysis/interactive/form-info.js";
import { axisChoices } from "../../analysis/interactive/nearby-axes.js";
import { rollsIn } from "../../language/syntax/rolls.js";
import type { Result } from "../../result.js";
import type { Link } from "../../scenario/link/index.js";
import { hasChoices, hasUserRules } from "../../scenario/link/rules.js";
import type { Illegal } from "../../systems/definition.js";
import { HowToPlay } from "../play/how-to-play.js";
import { WhatNow } from "../play/what-now.js";
import type { Navigation } from "../state/use-navigation.js";
import { Surface } from "../surface/surface.js";
import { Pause, type WorkState } from "../work/use-work.js";
import { Advice } from "./advice.js";
import { Distributions } from "./distributions.js";
import { type Baseline, firstCellIfLegal } from "./figures.js";
import { Keep } from "./keep.js";
import { OddsCard } from "./odds.js";
import { OneRitual } from "./one-ritual.js";
import { SideBySide } from "./side-by-side.js";

interface ResultsProps {
  navigation: Navigation;
  /** With its circle's values. */
  link: Link;
  info: FormInfo;
  /** Whether `info` has come from a worker yet. */
  hasInfo: boolean;
  answer: WorkState<Result>;
  baseline?: Baseline;
  illegal?: Illegal;
  /** Whether this browser's dice pass their test. */
  fair: boolean;
}

/** The column of cards that show results. Which there are depends on the rules. */
export function Results(props: ResultsProps): JSX.Element {
  const { navigation, link, info, hasInfo, answer, baseline, illegal, fair } = props;
  const { change } = navigation;
  const { system, text = "" } = link;
  const cell = illegal ? undefined : firstCellIfLegal(answer.value);
  const showsPlay = hasChoices(system) && cell !== undefined;
  // Nothing can be rolled until best play is found, and there is none in a game that is too large or has an exploit.
  const playable = !hasChoices(system) || (cell !== undefined && cell.exploit === undefined);
  const hasTallies = playable && hasUserRules(link) && Object.keys(system.tallies ?? {}).length > 0;
  const distributions = hasTallies && <Distributions link={link} change={change} />;
  // A roll's total has no outcomes. Its distribution is what was asked for, and so comes first.
  const isTotal = Object.keys(system.outcomes).length === 0;
  // Several rolls have the parameter `formula`, which picks one. That alone is not worth a surface.
  const severalRolls = "formula" in system.parameters && rollsIn(text) !== undefined;
  const hasAxes = hasInfo && axisChoices(link, info.params).length > (severalRolls ? 1 : 0);
  return (
    <div class="results">
      {showsPlay && (
        // Once the game is solved, stopping other work does not stop this.
        <Pause.Provider value={undefined}>
          <WhatNow link={link} solved={!answer.stale} />
        </Pause.Provider>
      )}
      {severalRolls && !hasTallies && <SideBySide link={link} change={change} />}
      {isTotal && distributions}
      <OddsCard
        link={link}
        answer={answer}
        baseline={baseline}
        illegal={illegal !== undefined}
        change={change}
      />
      {showsPlay && <HowToPlay link={link} answer={answer} change={change} />}
      {!isTotal && distributions}
      {hasAxes && <Surface link={link} info={info} change={change} />}
      {Object.values(system.parameters).some(isPlayerControlled) && (
        <Advice link={link} illegal={illegal !== undefined} change={change} />
      )}
      <OneRitual link={link} possible={fair && !illegal && playable} />
      <Keep link={navigation.link} answer={answer} />
    </div>
  );
}
