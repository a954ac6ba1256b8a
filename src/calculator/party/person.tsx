import type { JSX } from "preact";
import { dutiesOf, entryFor, shareLabel, sharesIn } from "../../render/sentences/people.js";
import type { LegalCell } from "../../result.js";
import { quantitiesOf } from "../../scenario/glossary.js";
import { indicesIn, ledBy, toggled, withStat } from "../../scenario/link/circle.js";
import type { Link } from "../../scenario/link/index.js";
import { partyRulesOf, writtenStats } from "../../scenario/party/members.js";
import { inFull, isAbsent, type Member, type PartyRules, whyNotLead } from "../../systems/party.js";
import { capitalised } from "../../words.js";

function statsText(rules: PartyRules, member: Member): string {
  const { stats } = rules.kinds[member.kind];
  return Object.entries(writtenStats(rules, inFull(rules, member)))
    .filter(([name]) => name !== "absent")
    .map(([name, value]) =>
      name === "knows"
        ? "Does not know the ritual"
        : `${stats[name].label} ${typeof value === "boolean" ? (value ? "yes" : "no") : value}`,
    )
    .join(" · ");
}

/** What taking part means for someone: their risk, or their role and payment. */
function roleOrRisk({ system }: Link, cell: LegalCell | undefined, name: string): string {
  const [risk, role] = [entryFor(cell?.people, name), entryFor(cell?.roles, name)];
  if (role) return `${capitalised(role.role)}: ${dutiesOf(role)}`;
  const shares = sharesIn(risk, quantitiesOf(system));
  return shares
    .map((each) => `${shareLabel(each)} ${each.text}`)
    .join(" · ")
    .replaceAll("· Mean", "· mean");
}

interface PersonProps {
  link: Link;
  member: Member;
  index: number;
  /** The odds of the circle, if it has any. */
  cell?: LegalCell;
  editing: boolean;
  onChange(edit: (link: Link) => Link): void;
  onEdit(button: HTMLElement): void;
}

/** One member's name, and the buttons beside it. */
export function Person(props: PersonProps): JSX.Element {
  const { link, member, index, cell, editing, onChange, onEdit } = props;
  const { name } = member;
  const rules = partyRulesOf(link.system);
  const people = indicesIn(link.circle);
  const [picked, leads, away] = [people.includes(index), people[0] === index, isAbsent(member)];
  const unpicked = away ? "Absent tonight" : "Here, but not in the circle";
  return (
    <>
      <button
        type="button"
        class={away ? "who away" : "who"}
        aria-pressed={picked}
        onClick={() => onChange((now) => toggled(now, index))}
      >
        <b>
          <bdi>{name}</bdi>
        </b>
        <span class="stake figure">
          {picked ? roleOrRisk(link, cell, name) || "Takes part" : unpicked}
        </span>
        <small>{statsText(rules, member)}</small>
      </button>
      <div class="actions">
        <button
          type="button"
          class={leads ? "strong" : undefined}
          aria-label={`${leads ? "Leads" : "Lead"}: ${name}`}
          aria-pressed={leads}
          aria-disabled={whyNotLead(rules, member) !== undefined}
          onClick={() => onChange((now) => ledBy(now, index))}
        >
          {leads ? "Leads" : "Lead"}
        </button>
        <button
          type="button"
          class={away ? "strong" : undefined}
          aria-label={`Absent: ${name}`}
          aria-pressed={away}
          onClick={() => onChange((now) => withStat(now, index, "absent", !away))}
        >
          Absent
        </button>
        <button
          type="button"
          aria-label={`${editing ? "Done" : "Edit"}: ${name}`}
          aria-expanded={editing}
          onClick={({ currentTarget }) => onEdit(currentTarget)}
        >
          {editing ? "Done" : "Edit"}
        </button>
      </div>
    </>
  );
}
