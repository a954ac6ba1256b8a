// Two systems of one game, such as a ceremony and its upkeep, are siblings. A change on one's page
// is also made on the other's, for the values, formulas and party that mean the same in both.

import type { Link } from "../../scenario/link/index.js";
import { givenOrDefault, withValues } from "../../scenario/link/situation.js";
import type { System } from "../../systems/definition.js";
import { alternatives, isNumeric, type Params } from "../../systems/parameters.js";
import { GAMES } from "./games.js";
import type { PageState } from "./page-state.js";

/** The other systems of a link's game. A link whose rules have been edited has none. */
export function siblingsOf({ system, text }: Link): System[] {
  if (text !== undefined) return [];
  return GAMES.filter((each) => each !== system && each.game === system.game);
}

/**
 * The values to copy to the `other` system, if any value has changed. All shared ones are copied,
 * as the two systems' defaults may differ. A choice whose options differ is copied only when it
 * changes.
 */
function sharedValues(before: Link, now: Link, other: System): Params {
  const [was, is] = [before, now].map(({ system, set }) => givenOrDefault(system, set));
  if (Object.keys(is).every((name) => is[name] === was[name])) return {};
  const shared = Object.entries(is).filter(([name, value]) => {
    const [theirs, ours] = [other.parameters[name], now.system.parameters[name]];
    if (theirs === ours) return true;
    if (!theirs?.shared || !ours.shared) return false;
    return isNumeric(theirs) || (value !== was[name] && alternatives(theirs).includes(value));
  });
  return Object.fromEntries(shared);
}

function sharedFormulas(before: Link, now: Link, other: Link): Link["formulas"] {
  const formulas = Object.keys(other.system.namedRules ?? {}).flatMap((name) => {
    const changed = now.formulas?.[name] !== before.formulas?.[name];
    const formula = (changed ? now : other).formulas?.[name];
    return formula === undefined ? [] : [[name, formula]];
  });
  return formulas.length > 0 ? Object.fromEntries(formulas) : undefined;
}

/** The state of a sibling's page, `other`, with its share of the change from `before` to `now`. */
export function afterSharing(before: PageState, now: PageState, other: PageState): PageState {
  const { system, text } = other.link;
  if (text !== undefined) return other;
  const link = {
    ...withValues(other.link, sharedValues(before.link, now.link, system)),
    formulas: sharedFormulas(before.link, now.link, other.link),
  };
  const { party, circle } = now.link;
  if (system.party !== now.link.system.party || !(party ?? before.link.party))
    return { ...other, link };
  return { link: { ...link, party, circle }, party: now.party };
}
