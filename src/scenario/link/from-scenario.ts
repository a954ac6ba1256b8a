// From a scenario, as a file or a command gives it, to the link that shows it in the calculator.
import { InputError } from "../../errors.js";
import { counted } from "../../words.js";
import { wordsUpTo } from "../parse/names.js";
import { circleOf } from "../party/circle.js";
import { soleCellOf } from "../plan.js";
import { rulebookOf, type Scenario } from "../scenario.js";
import { hasFormulas, inspectCell, settle } from "../settle.js";
import { inForce, withCircleSet } from "./circle.js";
import { checkedParty, type Link, linkTo } from "./index.js";
import { circleAmong } from "./party.js";
import { LONGEST_FORMULA } from "./rules.js";

/**
 * The calculator's view of a scenario, with its rules and its party. If no leader is named, the
 * circle is everyone present, or the leader alone if only that is legal.
 */
export function linkFrom(scenario: Scenario): Link {
  const { system, text, roll, cases, party, wanted } = scenario;
  const { origin, rules, measures } = rulebookOf(scenario);
  const { engine, trials, seed } = scenario.settings;
  const formulas = { ...rules, ...cases[0]?.rules };
  for (const formula of Object.values(formulas)) wordsUpTo(LONGEST_FORMULA, "a formula", formula);
  const link: Link = {
    ...linkTo(scenario),
    system: origin,
    text: roll?.join("\n") ?? text,
    formulas,
    settings: { engine, trials, seed },
  };
  if (hasFormulas(link.set) || Object.keys(measures).length > 0)
    throw new InputError(
      "the calculator takes formulas for named rules, but not for parameters or measures",
    );
  if (!party || !wanted || !system.party) return link;
  const { leader } = wanted;
  if (leader !== undefined)
    return checkedParty({ ...link, party, circle: circleOf(party, { ...wanted, leader }) });
  const present = [...party.members.keys()].filter((index) => !wanted.without.includes(index));
  const all = circleAmong(system.party, party, present);
  const legal = [all, all && { ...all, helpers: [] }].find(
    (circle) =>
      inForce({ ...link, party, circle }) &&
      !inspectCell(
        settle(soleCellOf({ system, set: withCircleSet({ ...link, party, circle }).set })),
      ).inspection.illegal,
  );
  return checkedParty({ ...link, party, circle: legal ?? all });
}

/** What a scenario has that its link does not, in words. */
export function lostInLink(scenario: Scenario): string[] {
  const { title, description, roll = [], axes, cases, variants, featured, layout } = scenario;
  const { engine, trials, seed, distribution, ...settings } = scenario.settings;
  return [
    title && "its title",
    description && "its description",
    ...axes.map(({ name }) => `all values of ${name} but the middle one`),
    roll.length < 2 && cases.length > 1 && "all cases but the first",
    variants.length > 0 && counted(variants.length, "variant"),
    scenario.rulebook?.when !== linkTo(scenario).view.when && "its condition",
    // A link keeps the first measure. With a party even that is reported, as Save party omits it.
    featured.length > (scenario.party ? 0 : 1) && "its list of measures",
    layout && Object.keys(layout).length > 0 && "its table's layout",
    ...Object.keys(settings).map((name) => `its ${name}`),
  ].filter((part) => typeof part === "string" && part !== "") as string[];
}
