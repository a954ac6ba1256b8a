// The baseline: a second situation whose odds are shown beside the present ones. The user can pin
// one, and then change the form.

import { settingsIn } from "../../render/sentences/situation.js";
import { glossaryOf } from "../../scenario/glossary.js";
import { withCircleSet } from "../../scenario/link/circle.js";
import type { Link } from "../../scenario/link/index.js";
import { hasUserRules } from "../../scenario/link/rules.js";
import { givenOrDefault } from "../../scenario/link/situation.js";
import { writtenParams } from "../../systems/written.js";
import { asWritten, gameOf } from "../state/games.js";

/**
 * The link to compare with: the pinned one or, if the user has changed the rules, the same
 * situation under the rules as written.
 */
export function baselineLink(link: Link): Link | undefined {
  const { system, text, pin, pinRules = { system }, formulas = {}, view, settings } = link;
  if (pin) return { ...pinRules, set: pin, view, settings };
  const isChanged = Object.keys(formulas).length > 0 || (gameOf(link) && text !== undefined);
  return isChanged ? asWritten({ ...link, formulas: undefined }) : undefined;
}

/** The baseline's name on the page. */
export function baselineName({ pin }: Link): string {
  return pin ? "pinned" : "as written";
}

/** The rules are pinned with the situation, so that a change to either shows. */
export function withPin(link: Link): Link {
  const { system, text, formulas } = link;
  const pinRules = hasUserRules(link) ? { system, text, formulas } : undefined;
  return { ...link, pin: withCircleSet(link).set, pinRules };
}

export function withoutPin(link: Link): Link {
  const unread = link.unread?.filter(([key]) => !key.startsWith("pin."));
  return { ...link, pin: undefined, pinRules: undefined, unread };
}

/** What the pinned situation has that the present one does not. */
export function pinnedDifferences(link: Link): string[] {
  const { system, text, formulas = {}, set, pin = {} } = link;
  const {
    system: pinnedSystem,
    text: pinnedText,
    formulas: pinnedFormulas = {},
  } = link.pinRules ?? { system };
  const [before, now] = [givenOrDefault(pinnedSystem, pin), givenOrDefault(system, set)];
  const values = Object.entries(before).filter(([name, value]) => {
    // A value that is derived from the others is not mentioned, and nor is the lack of a roster.
    const { default: usual, kind } = pinnedSystem.parameters[name];
    const derived = usual === null && !(name in pin) && !(name in set);
    return value !== now[name] && !derived && !(kind === "roster" && value === null);
  });
  const rules = Object.keys({ ...pinnedFormulas, ...formulas })
    .filter((name) => formulas[name] !== pinnedFormulas[name])
    .map((name) => [name, pinnedFormulas[name] ?? "as written"]);
  const other = {
    ...writtenParams(pinnedSystem, Object.fromEntries(values)),
    ...Object.fromEntries(rules),
  };
  const glossary = glossaryOf(pinnedSystem, [], Object.keys(other));
  return [
    ...(pinnedText === text
      ? []
      : [pinnedText === undefined ? "the written rules" : "the earlier rules"]),
    ...settingsIn({ glossary }, other),
  ];
}
