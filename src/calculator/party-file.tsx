import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { InputError, messageOf } from "../errors.js";
import { partyFile } from "../render/party-file.js";
import { LARGEST_FILE } from "../scenario/limits.js";
import type { Link } from "../scenario/link.js";
import { linkFromFile } from "../scenario/link-file.js";
import { partyRulesOf, writtenStats } from "../scenario/party.js";
import { writtenParams } from "../scenario/written.js";
import { type Circle, type Party, peopleOf } from "../systems/party.js";
import { inForce } from "./company.js";
import { Download } from "./download.js";

function fileOf({ system, set }: Link, party: Party, circle: Circle): string {
  const rules = partyRulesOf(system);
  const own = Object.entries(writtenParams(system, set)).filter(
    ([name]) => !rules.decides.includes(name),
  );
  const [leader, ...helpers] = peopleOf(party, circle).map(({ name }) => name);
  return partyFile(
    { system: system.name, set: own.length > 0 ? Object.fromEntries(own) : undefined },
    party.members.map((member) => ({ name: member.name, stats: writtenStats(rules, member) })),
    party.needs,
    { leader, with: helpers.length > 0 ? helpers : undefined },
  );
}

/** Saves the party and its ritual as the file that the command reads. `link` has no circle's values in it. */
export function SaveParty({ link }: { link: Link }): JSX.Element {
  const now = inForce(link);
  return (
    <Download
      label="Save party"
      name="party.yaml"
      type="application/yaml"
      busy={false}
      text={now && (() => fileOf(link, now.party, now.circle))}
    />
  );
}

export function OpenParty({ onOpen }: { onOpen(link: Link): void }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState("");
  const read = async (input: HTMLInputElement): Promise<void> => {
    const [file] = input.files ?? [];
    // So that the same file, once mended, counts as a change.
    input.value = "";
    if (!file) return;
    try {
      const link = linkFromFile(await file.slice(0, 4 * LARGEST_FILE + 4).text(), file.name);
      if (!link.party) throw new InputError(`${file.name} has no party`);
      setProblem("");
      onOpen(link);
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  return (
    <>
      <button type="button" onClick={() => picker.current?.click()}>
        Open party
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => read(currentTarget)}
      />
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
