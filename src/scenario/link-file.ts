import { InputError } from "../errors.js";
import { builtInSystems } from "../systems/index.js";
import { circleOf, withCircle } from "./circle.js";
import { draftFromYaml } from "./file.js";
import { readGiven } from "./given.js";
import { checkLength, type Link, linkTo } from "./link.js";
import { circleAmong } from "./link-party.js";
import { buildScenario } from "./scenario.js";
import { isRuleFile } from "./subject.js";

/** The calculator's view of a scenario file, with its party. If that names no circle, all take part if they may. */
export function linkFromFile(text: string, name: string): Link {
  const draft = { ...draftFromYaml(text, name), choosing: true };
  if (draft.rules || draft.roll || isRuleFile(String(draft.system?.typed)))
    throw new InputError("the calculator holds the built-in systems only");
  const scenario = buildScenario(draft, builtInSystems);
  const { system, party, wanted } = scenario;
  const link = linkTo(scenario);
  if (!party || !wanted || !system.party) return link;
  const { leader } = wanted;
  if (leader !== undefined)
    return checkLength({ ...link, party, circle: circleOf(party, { ...wanted, leader }) });
  const present = [...party.members.keys()].filter((place) => !wanted.without.includes(place));
  const all = circleAmong(system.party, party, present);
  const legal = [all, all && { ...all, helpers: [] }].find(
    (circle) =>
      circle && !readGiven(system, withCircle(system, link.set, party, circle)).reading.illegal,
  );
  return checkLength({ ...link, party, circle: legal ?? all });
}
