// A link is the whole state of a calculator's page: its rules, values, party, view and settings.
// It is written as key=value pairs in the fragment of a URL. This file writes one, and read.ts
// reads one.

import { InputError } from "../../errors.js";
import type { Settings } from "../../settings.js";
import type { System } from "../../systems/definition.js";
import type { Params, Value } from "../../systems/parameters.js";
import { written } from "../../systems/written.js";
import { quantitiesOf } from "../glossary.js";
import { overlay } from "../layers.js";
import type { Scenario } from "../scenario.js";
import { isPartyKey, type PartyAndCircle, partyPairs, readPartyPairs } from "./party.js";
import { AS_WRITTEN, type LinkRules, type Pair, textPair } from "./rules.js";

export interface Link extends LinkRules, PartyAndCircle {
  /** The parameters that have been given a value. */
  set: Params;
  /** The values of a situation that the user has pinned, to compare with. */
  pin?: Params;
  /** The rules that `pin` is under. If they are left out, they are `system` with no formulas. */
  pinRules?: LinkRules;
  /**
   * What the cards show: the heatmap's `x`, `y` and `measure`, and the distribution's `tally` and
   * kind of `chance`. `when` is an outcome or an event: only trials that have it are counted.
   */
  view: Partial<Record<(typeof VIEW_KEYS)[number], string>>;
  settings: Pick<Settings, "engine" | "trials" | "seed">;
  /**
   * The pairs that cannot be read until the text has been compiled or mended. They are written back
   * unchanged.
   */
  unread?: Pair[];
  /** Set if the party does not fit the compiled rules, and so stays in `unread`. It says why. */
  misfit?: string;
}

export const VERSION = "1";
/** The most characters in a link, not counting texts and formulas. */
export const LONGEST_LINK = 8192;
export const VIEW_KEYS = ["x", "y", "measure", "tally", "chance", "when"] as const;
/** The ways to read a distribution. */
export const CHANCES = ["exactly", "at-least", "at-most"];
export const SETTING_KEYS = ["engine", "trials", "seed"] as const;
/** The keys that are about the link itself. One that has `start` is whole only if it has `end` too. */
export const FRAME_KEYS = ["v", "system", "start", "end"];
/** A parameter with one of these names has the key `set.<name>`. */
const TAKEN = [...FRAME_KEYS, "pin", "leader", "with", "needs"];

function pairsOf({ parameters }: System, params: Params, prefix: string): [string, unknown][] {
  // A chance is written as a fraction, as "2%" would have to become "2%25". A bare 1 is not allowed.
  const text = (name: string, value: Value): unknown =>
    parameters[name].kind === "chance" && value !== null && value !== 1
      ? value
      : written(parameters[name], value);
  return Object.entries(params).map(([name, value]) => [
    (prefix || (TAKEN.includes(name) ? "set." : "")) + name,
    text(name, value),
  ]);
}

function formulaPairs({ formulas = {} }: LinkRules, prefix: string): Pair[] {
  return Object.entries(formulas).map(([name, formula]) => [`${prefix}rule.${name}`, formula]);
}

/** `v=1&system=rokugan&ring=5&distraction=0.02`, without the `#`. */
export function writeLink(link: Link): string {
  const { system, text, set, pin, pinRules = { system }, view, settings, unread = [] } = link;
  const pairs: [string, unknown][] = [
    ["v", VERSION],
    ["system", system.name],
    ...(text === undefined ? [] : [textPair(text, "")]),
    ...pairsOf(system, set, ""),
    ...formulaPairs(link, ""),
    ...(system.party ? partyPairs(system.party, link) : []),
    ...(link.pinRules && pinRules.text !== text
      ? [textPair(pinRules.text ?? AS_WRITTEN, "pin.")]
      : []),
    ["pin", pin && "true"],
    ...pairsOf(pinRules.system, pin ?? {}, "pin."),
    ...formulaPairs(pinRules, "pin."),
    ...VIEW_KEYS.map((key): [string, unknown] => [`view.${key}`, view[key]]),
    ...SETTING_KEYS.map((key): [string, unknown] => [key, settings[key]]),
    ...unread,
  ];
  const given = pairs
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [key, String(value)]);
  return new URLSearchParams(given).toString().replaceAll("%2F", "/");
}

/**
 * A link with marks at its start and its end, so that one which has been cut short can be
 * recognised.
 */
export function writeMarkedLink(link: Link): string {
  return `${writeLink(link).replace("&", "&start&")}&end`;
}

/**
 * Checks a link's party by writing it out and reading it back, and throws if that fails. Every
 * change that the form or a file makes to a party passes through here, so they accept just what a
 * link does.
 */
export function checkedParty(link: Link): Link {
  const { system, party, circle } = link;
  if (!system.party || !party) return link;
  // The link's other settings need some room too.
  if (
    writeLink({ system, party, circle, set: {}, view: {}, settings: {} }).length >
    LONGEST_LINK - 2000
  )
    throw new InputError("this party is too long for a link. Shorten some names");
  const problems: string[] = [];
  const read = readPartyPairs(system.party, partyPairs(system.party, link), problems);
  if (problems.length > 0) throw new InputError(problems[0]);
  return { ...link, ...read };
}

/** A link without its party, including any of the party's pairs in `unread`. */
export function withoutParty(link: Link): Link {
  const rest = link.unread?.filter(([key]) => !isPartyKey(key));
  const unread = rest?.length ? rest : undefined;
  return { ...link, party: undefined, circle: undefined, misfit: undefined, unread };
}

/** The names of a system's outcomes and events. */
export function chancesOf(system: System): string[] {
  return quantitiesOf(system).flatMap(({ name, kind }) =>
    kind === "outcome" || kind === "event" ? name : [],
  );
}

/** The calculator's view of a study: the middle of its sweep, over its two longest axes. */
export function linkTo({ system, set, axes, cases, featured, rulebook }: Scenario): Link {
  const middle = axes.map(({ name, values }) => [name, values[Math.floor(values.length / 2)]]);
  const [x, y] = [...axes].reverse().sort((a, b) => b.values.length - a.values.length);
  const when = chancesOf(system).find((name) => name === rulebook?.when);
  return {
    system,
    set: overlay(system, { ...set, ...Object.fromEntries(middle) }, cases[0]?.set ?? {}),
    view: { x: x?.name, y: y?.name, measure: featured[0], when },
    settings: {},
  };
}
