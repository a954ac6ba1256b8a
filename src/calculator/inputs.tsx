import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Fault } from "../../workers/calculator/messages.js";
import type { FormInfo } from "../analysis/interactive/form-info.js";
import type { Result } from "../result.js";
import { decidedIn } from "../scenario/link/circle.js";
import type { Link } from "../scenario/link/index.js";
import type { Illegal } from "../systems/definition.js";
import { Card } from "./controls/card.js";
import { RulesCard } from "./editor/rules-card.js";
import { DiceSettings } from "./form/dice-settings.js";
import { Form } from "./form/form.js";
import { MisfitCard, PartyCard } from "./party/party-card.js";
import { PartyOffer } from "./party/party-shelf.js";
import { gameOf } from "./state/games.js";
import type { Navigation } from "./state/use-navigation.js";
import type { WorkState } from "./work/use-work.js";

interface InputsProps {
  navigation: Navigation;
  /** With its circle's values. */
  link: Link;
  info: FormInfo;
  answer: WorkState<Result>;
  illegal?: Illegal;
  faults: Fault[];
  /** Whether the rules are compiled, and any party has a leader. */
  hasSituation: boolean;
}

/** The column of cards that the user fills in: the rules, the party and the situation. */
export function Inputs(props: InputsProps): JSX.Element {
  const { navigation, link, info, answer, illegal, faults, hasSituation } = props;
  const { change, ids } = navigation;
  const { party, misfit, set, formulas } = navigation.link;
  // True for the one render in which a new party's card first appears.
  const [started, setStarted] = useState(false);
  useEffect(() => setStarted(false), [started]);
  const partyAtFault = !link.circle || decidedIn(link).includes(illegal?.parameter ?? "");
  const untouched = Object.keys(set).length === 0 && !formulas;
  const startOver = (
    <button
      type="button"
      class="plain"
      aria-disabled={untouched}
      onClick={() => untouched || change((now) => ({ ...now, set: {}, formulas: undefined }))}
    >
      Start over
    </button>
  );
  // Own rules come first. A game's come last, as most who use its page never need them.
  const isGame = gameOf(link) !== undefined;
  const rulesCard = <RulesCard {...navigation} fault={faults.find(({ rule }) => !rule)} />;
  return (
    <div class="column">
      <div>
        {!isGame && rulesCard}
        {misfit && <MisfitCard {...navigation} />}
        {party && (
          <PartyCard
            key={ids.party}
            {...navigation}
            party={party}
            answer={answer}
            illegal={partyAtFault ? illegal?.reason : undefined}
            started={started}
          />
        )}
        {hasSituation && (
          <Card name="form" heading="The situation" action={startOver}>
            <Form link={link} info={info} faults={faults} change={change} />
            {link.system.party && !party && !misfit && (
              <PartyOffer {...navigation} onStart={() => setStarted(true)} />
            )}
            <DiceSettings link={link} change={change} />
          </Card>
        )}
        {isGame && rulesCard}
      </div>
    </div>
  );
}
