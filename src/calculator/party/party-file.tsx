import type { JSX } from "preact";
import { InputError } from "../../errors.js";
import { fileNameFrom } from "../../render/data/file-name.js";
import { type Link, writeLink } from "../../scenario/link/index.js";
import { isPartyKey } from "../../scenario/link/party.js";
import { hasUserRules } from "../../scenario/link/rules.js";
import { Download } from "../controls/download.js";
import { OpenFile, readScenario } from "../controls/open-file.js";
import { parseLink } from "../state/outlines.js";
import type { Navigation } from "../state/use-navigation.js";
import { fileJob } from "../work/client.js";

/** Saves the party and its ritual as the file that the command reads. `link` has no circle's values in it. */
export function SaveParty({ link, shelf, ids }: Navigation): JSX.Element {
  const name = shelf.get(ids.party)?.name;
  return (
    <Download
      label="Save party"
      name={`${fileNameFrom(name ?? "") || "party"}.yaml`}
      type="application/yaml"
      busy={false}
      text={() => fileJob("savedParty", writeLink(link), name)}
    />
  );
}

/** A file's link, under the rules on show if the file has none of its own and its party fits them. */
function underRulesOf(now: Link, opened: Link): Link {
  const { system, text, formulas } = now;
  // The file was saved under these very rules, so it stays on this page.
  if (text !== undefined && opened.text === text)
    return parseLink(writeLink({ ...opened, system: { ...opened.system, name: system.name } }))
      .link;
  const base = system.party?.extended?.base ?? system.party;
  if (hasUserRules(opened) || !hasUserRules(now) || opened.system.party !== base) return opened;
  const added = Object.entries(now.set).filter(([name]) => !(name in opened.system.parameters));
  const set = { ...Object.fromEntries(added), ...opened.set };
  const { link, problems } = parseLink(writeLink({ ...opened, system, text, formulas, set }));
  if (problems.length > 0) throw new InputError(`It does not fit these rules. ${problems[0]}`);
  return link;
}

export function OpenParty({ link, open }: Navigation): JSX.Element {
  const read = async (text: string, name: string): Promise<void> => {
    if (/\.rules(\.txt)?$/i.test(name))
      throw new InputError(`${name} is a rule file. Choose Own rules, and then Open rules`);
    const [opened, opening] = await readScenario(text, name, link.text);
    if (!opened.party && !opened.unread?.some(([key]) => isPartyKey(key)))
      throw new InputError(`${name} has no party`);
    open(underRulesOf(link, opened), opening);
  };
  return <OpenFile label="Open party" onText={read} />;
}
