// Reads and writes scenario files for the page. It is done in a worker, as a file's rules must be
// compiled.

import { builtInSystems } from "../../src/language/built-in.js";
import { partyFile } from "../../src/render/data/party-file.js";
import { draftFromYaml } from "../../src/scenario/files/scenario-file.js";
import { linkFrom, lostInLink } from "../../src/scenario/link/from-scenario.js";
import { writeLink } from "../../src/scenario/link/index.js";
import { readLink } from "../../src/scenario/link/read.js";
import { isRuleFile } from "../../src/scenario/parse/names.js";
import { partyRulesOf, writtenStats } from "../../src/scenario/party/members.js";
import { buildScenario } from "../../src/scenario/scenario.js";
import { peopleOf } from "../../src/systems/party.js";
import { writtenParams } from "../../src/systems/written.js";
import { systemOf } from "./compile.js";

export { toScenarioFile } from "../../src/render/data/scenario-file.js";

export interface Opened {
  /** The file's scenario, as a link. */
  fragment: string;
  /** The file's title, if it has a party to name with it. */
  partyName?: string;
  /** What the file has that a link cannot hold, in words. */
  lost: string[];
}

/**
 * Reads a scenario file. The page cannot fetch a rule file that it names, so `rules` is used in
 * place of that.
 */
export function openScenario(text: string, name: string, rules?: string): Opened {
  const draft = { ...draftFromYaml(text, name), choosing: true, editing: true };
  const file = String(draft.system?.typed);
  if (rules && isRuleFile(file)) draft.rules ??= { name: "rules", typed: rules, file };
  const scenario = buildScenario(draft, builtInSystems);
  const partyName = scenario.party && scenario.title;
  const lost = lostInLink(partyName ? { ...scenario, title: undefined } : scenario);
  return { fragment: writeLink(linkFrom(scenario)), partyName, lost };
}

/** The party of a link and its ritual, as the file that the command reads. */
export function savedParty(fragment: string, title?: string): string {
  const { link } = readLink(fragment, builtInSystems, (system, text) => systemOf({ system, text }));
  const {
    system,
    text,
    formulas,
    set,
    settings,
    circle,
    party = { members: [], needs: [] },
  } = link;
  const rules = partyRulesOf(system);
  const values = Object.entries({ ...writtenParams(system, set), ...formulas }).filter(
    ([name]) => !rules.decides.includes(name),
  );
  const [leader, ...helpers] = circle ? peopleOf(party, circle).map(({ name }) => name) : [];
  const ritual = values.length > 0 ? Object.fromEntries(values) : undefined;
  return partyFile(
    { title, system: system.name, rules: text, set: ritual, when: link.view.when, ...settings },
    party.members.map((member) => ({ name: member.name, stats: writtenStats(rules, member) })),
    party.needs,
    circle && { leader, with: helpers.length > 0 ? helpers : undefined },
  );
}
