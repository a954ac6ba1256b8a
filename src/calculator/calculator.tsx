// One page of the calculator: the headline, a column of inputs, and a column of results.

import type { JSX } from "preact";
import type { Result } from "../result.js";
import { withCircleSet } from "../scenario/link/circle.js";
import { isCompiled } from "../scenario/link/rules.js";
import { keyOf } from "../scenario/link/situation.js";
import { useFormInfo } from "./form/use-form-info.js";
import { Inputs } from "./inputs.js";
import { Headline } from "./results/headline.js";
import { Results } from "./results/index.js";
import { baselineLink, baselineName } from "./results/pin.js";
import { Slow } from "./results/slow.js";
import type { Navigation } from "./state/use-navigation.js";
import { ask } from "./work/client.js";
import type { RulesState } from "./work/use-rules.js";
import { useWork } from "./work/use-work.js";

const NO_LEADER = { parameter: "party", reason: "nobody who is here can lead" };

interface CalculatorProps {
  navigation: Navigation;
  rules: RulesState;
  /** Whether this browser's dice pass their test. */
  fair: boolean;
}

export function Calculator({ navigation, rules, fair }: CalculatorProps): JSX.Element {
  // The odds are of the link with its circle's stats among its values. What is stored has only the party.
  const link = withCircleSet(navigation.link);
  const [info, infoWork] = useFormInfo(link);
  const leaderless = link.party && !link.circle;
  const illegal = leaderless ? NO_LEADER : info.illegal;
  const answer = useWork<Result>(keyOf(link), (signal, show) =>
    ask("odds", link, {}, { lane: "answer", signal }, show),
  );
  const other = baselineLink(link);
  const otherWork = useWork<Result>(other ? keyOf(other) : false, (signal, show) =>
    ask("odds", other ?? link, {}, { lane: "side", signal }, show),
  );
  const baseline = other && { ...otherWork, name: baselineName(link) };
  const faults = answer.fault ? [answer.fault] : rules.faults;
  const hasSituation = isCompiled(link.system) && !leaderless;
  const shared = { navigation, link, info, answer, illegal };
  return (
    <main>
      <Headline
        answer={{ ...answer, busy: answer.busy || infoWork.busy }}
        baseline={baseline}
        illegal={illegal}
        fault={faults[0]}
        rules={rules}
        undo={navigation.undo}
        redo={navigation.redo}
      >
        <Slow link={link} waiting={answer.busy} rules={rules} />
      </Headline>
      <Inputs {...shared} faults={faults} hasSituation={hasSituation} />
      {hasSituation && (
        <Results
          {...shared}
          hasInfo={infoWork.value !== undefined}
          baseline={baseline}
          fair={fair}
        />
      )}
    </main>
  );
}
