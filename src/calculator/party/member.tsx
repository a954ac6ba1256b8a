import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { isText, parseStat } from "../../scenario/party/members.js";
import type { Value } from "../../systems/parameters.js";
import { isUsual, type Member, type MemberKind } from "../../systems/party.js";
import { Control } from "../controls/control.js";
import { Stepper } from "../controls/stepper.js";
import { TextField } from "../controls/text-field.js";

interface EditorProps {
  member: Member;
  kind: MemberKind;
  /** Whether the name is only a stand-in, to be typed over. */
  fresh: boolean;
  /** These two may throw, to refuse it. */
  onName(typed: string): void;
  onStat(name: string, value: Value): void;
  onRemove(): void;
}

/** One member's name and stats. */
export function MemberEditor({
  member,
  kind,
  fresh,
  onName,
  onStat: set,
  onRemove,
}: EditorProps): JSX.Element {
  const holder = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    const name = fresh ? holder.current?.querySelector("input") : undefined;
    name?.focus();
    name?.select();
  }, []);
  return (
    <fieldset ref={holder} class="editor" aria-label={`${member.name}'s stats`}>
      <TextField id="member-name" label="Name" text={member.name} onText={onName} />
      {Object.entries(kind.stats).map(([name, stat]) => {
        const id = `member-${name}`;
        const value = member.stats[name] ?? (isUsual(stat) ? stat.default : null);
        // The card has a button for this one.
        if (name === "absent") return null;
        if (stat.kind === "switch" || stat.kind === "choice") {
          const control = { id, parameter: stat, value: value ?? stat.default };
          return <Control key={name} {...control} onValue={(next) => set(name, next)} />;
        }
        return isText(stat) ? (
          <TextField
            key={name}
            id={id}
            label={stat.label}
            text={String(value ?? "")}
            example={stat.help}
            onText={(typed) => set(name, parseStat(stat, typed))}
          />
        ) : (
          <div key={name} class="control">
            <div class="naming">
              <label for={id}>{stat.label}</label>{" "}
              {stat.default === null && value !== null && (
                <button
                  type="button"
                  class="plain"
                  aria-label={`Reset ${stat.label}`}
                  onClick={() => set(name, null)}
                >
                  Reset
                </button>
              )}
            </div>
            <Stepper id={id} parameter={stat} value={value} onValue={(next) => set(name, next)} />
          </div>
        );
      })}
      <button type="button" class="plain wide" data-once onClick={onRemove}>
        Remove {member.name}
      </button>
    </fieldset>
  );
}
