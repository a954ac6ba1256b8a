import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../errors.js";
import type { Result } from "../../result.js";
import { LARGEST_PARTY } from "../../scenario/limits.js";
import {
  inForce,
  withName,
  withNeeds,
  withNewMember,
  withoutMember,
  withStat,
} from "../../scenario/link/circle.js";
import { type Link, withoutParty } from "../../scenario/link/index.js";
import { partyRulesOf, unknownNeeds } from "../../scenario/party/members.js";
import type { Party } from "../../systems/party.js";
import { capitalised } from "../../words.js";
import { Card } from "../controls/card.js";
import { Problem } from "../controls/control.js";
import { Fold } from "../controls/fold.js";
import { TextField } from "../controls/text-field.js";
import { firstCellIfLegal } from "../results/figures.js";
import type { Navigation } from "../state/use-navigation.js";
import { freshnessOf, type WorkState } from "../work/use-work.js";
import { BestCircle } from "./best-circle.js";
import { MemberEditor } from "./member.js";
import { OpenParty, SaveParty } from "./party-file.js";
import { Parties } from "./party-shelf.js";
import { Person } from "./person.js";

interface CardProps extends Navigation {
  party: Party;
  answer: WorkState<Result>;
  /** Why the circle is not allowed, if the party is the place to mend that. */
  illegal?: string;
  /** Whether the party has just been started, so that its first member is still to be named. */
  started: boolean;
}

/** Shown in place of a party that does not fit the rules on show. */
export function MisfitCard({ link, change }: Navigation): JSX.Element {
  return (
    <Card
      name="party"
      class="party"
      heading="The party"
      action={
        <button type="button" class="plain" onClick={() => change(withoutParty)}>
          Put it away
        </button>
      }
    >
      <p class="problem" role="alert">
        The odds leave the party out until it fits these rules. {link.misfit}
      </p>
    </Card>
  );
}

/** The party: a tap picks someone for the circle, makes them leader, or marks them absent. `link` has no circle's values in it. */
export function PartyCard(props: CardProps): JSX.Element {
  const { link, party, answer, illegal, started, shelf, ids, change } = props;
  const rules = partyRulesOf(link.system);
  const { members } = party;
  const [editing, setEditing] = useState(started ? { index: 0, fresh: true } : undefined);
  /** Why the last tap did nothing, and beside whom to say so. */
  const [refusal, setRefusal] = useState<{ index: number; reason: string }>();
  useEffect(() => setRefusal(undefined), [link]);
  const attempt = (index: number, edit: (link: Link) => Link): boolean => {
    try {
      change(edit);
      return true;
    } catch (error) {
      setRefusal({ index, reason: capitalised(messageOf(error)) });
      return false;
    }
  };
  const warned = useRef<string | undefined>(undefined);
  /**
   * Runs an action that closes the member's editor. If the editor has just refused a value, it
   * stays open the first time, so that the message is seen.
   */
  const leaveEditor = (button: HTMLElement, then: () => void): void => {
    // Taking the focus puts what was being typed in force, or has it refused.
    button.focus({ preventScroll: true });
    // Preact draws the refusal in a microtask, which runs before this one.
    queueMicrotask(() => {
      const problem = document.querySelector(".person .editor .problem");
      const holds = problem && problem.textContent !== warned.current;
      warned.current = holds ? problem.textContent : undefined;
      if (holds) problem.scrollIntoView({ block: "nearest" });
      else then();
    });
  };
  const add = (kind: number): void => {
    if (attempt(members.length - 1, (now) => withNewMember(now, kind)))
      setEditing({ index: members.length, fresh: true });
  };
  const remove = (index: number): void => {
    setEditing(undefined);
    document.getElementById("party")?.focus({ preventScroll: true });
    change((now) => withoutMember(now, index));
  };
  const putAway = (): void => change(withoutParty);
  const waits = link.circle && !inForce(link);
  return (
    <section
      id="party"
      class={`card party ${freshnessOf(answer)}`}
      tabIndex={-1}
      aria-labelledby="party-heading"
    >
      <div class="heading">
        <h2 id="party-heading">
          <bdi>{shelf.get(ids.party)?.name ?? "The party"}</bdi>
        </h2>
        <button
          type="button"
          class="plain"
          onClick={({ currentTarget }) => leaveEditor(currentTarget, putAway)}
        >
          Put it away
        </button>
      </div>
      <p class="small">
        {waits
          ? "The odds leave this party out until you say what the ritual needs."
          : "Tap a name to put them in the circle or take them out. Mark anyone who is not here as absent."}
      </p>
      {rules.needs && (
        <TextField
          id="party-needs"
          label={rules.needs.label}
          text={party.needs.join(", ")}
          example={rules.needs.example}
          onText={(typed) => change((now) => withNeeds(now, typed))}
        />
      )}
      {members.map((member, index) => {
        const isOpen = editing?.index === index;
        return (
          <div key={index} class="person">
            <Person
              link={link}
              member={member}
              index={index}
              cell={inForce(link) && firstCellIfLegal(answer.value)}
              editing={isOpen}
              onChange={(edit) => attempt(index, edit)}
              onEdit={(button) =>
                leaveEditor(button, () => setEditing(isOpen ? undefined : { index, fresh: false }))
              }
            />
            {isOpen && (
              <MemberEditor
                member={member}
                kind={rules.kinds[member.kind]}
                fresh={editing.fresh}
                onName={(typed) => change((now) => withName(now, index, typed), `name ${index}`)}
                onStat={(stat, value) =>
                  change((now) => withStat(now, index, stat, value), `${stat} ${index}`)
                }
                onRemove={() => remove(index)}
              />
            )}
            {refusal?.index === index && (
              <p class="problem" role="alert">
                {refusal.reason}.
              </p>
            )}
          </div>
        );
      })}
      <div class="buttons">
        {rules.kinds.map(({ label }, kind) => (
          <button
            key={label}
            type="button"
            aria-disabled={members.length >= LARGEST_PARTY}
            onClick={({ currentTarget }) => leaveEditor(currentTarget, () => add(kind))}
          >
            Add {label}
          </button>
        ))}
      </div>
      <Problem reason={illegal} />
      {unknownNeeds(rules, party).map((note) => (
        <p key={note} class="small">
          {note}
        </p>
      ))}
      <BestCircle link={link} party={party} change={change} />
      <div class="buttons">
        <SaveParty {...props} />
        <OpenParty {...props} />
      </div>
      <Fold heading="Your parties">
        <p class="small">Each is kept on this device, as you change it, until you remove it.</p>
        <Parties {...props} />
      </Fold>
    </section>
  );
}
