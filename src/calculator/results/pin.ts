import { settingsIn } from "../../render/sentences/situation.js";
import { glossaryOf } from "../../scenario/glossary.js";
import { withCircleSet } from "../../scenario/link/circle.js";
import type { Link } from "../../scenario/link/index.js";
import { hasUserRules } from "../../scenario/link/rules.js";
import { givenOrDefault } from "../../scenario/link/situation.js";
import { writtenParams } from "../../systems/written.js";
import { asWritten, gameOf } from "../state/games.js";

/** What a link's odds are shown beside: what is pinned, or else the same situation under the written rules, if it has others. */
export function comparedWith(link: Link): Link | undefined {
  const { system, text, pin, pinRules = { system }, formulas = {}, view, settings } = link;
  if (pin) return { ...pinRules, set: pin, view, settings };
  const isChanged = Object.keys(formulas).length > 0 || (gameOf(link) && text !== undefined);
  return isChanged ? asWritten({ ...link, formulas: undefined }) : undefined;
}

/** What the odds that a link is compared with are called. */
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
  const { system: then, text: textThen, formulas: formulasThen = {} } = link.pinRules ?? { system };
  const [before, now] = [givenOrDefault(then, pin), givenOrDefault(system, set)];
  const values = Object.entries(before).filter(([name, value]) => {
    // A value that is derived from the others is not mentioned, and nor is the lack of a roster.
    const { default: usual, kind } = then.parameters[name];
    const derived = usual === null && !(name in pin) && !(name in set);
    return value !== now[name] && !derived && !(kind === "roster" && value === null);
  });
  const rules = Object.keys({ ...formulasThen, ...formulas })
    .filter((name) => formulas[name] !== formulasThen[name])
    .map((name) => [name, formulasThen[name] ?? "as written"]);
  const other = {
    ...writtenParams(then, Object.fromEntries(values)),
    ...Object.fromEntries(rules),
  };
  const glossary = glossaryOf(then, [], Object.keys(other));
  return [
    ...(textThen === text
      ? []
      : [textThen === undefined ? "the written rules" : "the earlier rules"]),
    ...settingsIn({ glossary }, other),
  ];
}
