// Reads a link. Links are cut short by chat programs and edited by hand, so this keeps whatever it
// can understand, and lists the rest as problems.
import { distance } from "fastest-levenshtein";
import { InputError, messageOf } from "../../errors.js";
import type { System } from "../../systems/definition.js";
import type { Params } from "../../systems/parameters.js";
import { capitalised, quoted } from "../../words.js";
import { exclusiveWith } from "../layers.js";
import { findParameter, findQuantities } from "../parse/lookup.js";
import { nameAmong, plain, systemName, wordsUpTo } from "../parse/names.js";
import { settingParsers } from "../parse/settings.js";
import { parseValues } from "../parse/values.js";
import {
  CHANCES,
  chancesOf,
  FRAME_KEYS,
  type Link,
  LONGEST_LINK,
  SETTING_KEYS,
  VERSION,
  VIEW_KEYS,
  writeLink,
} from "./index.js";
import { isPartyKey, readPartyPairs } from "./party.js";
import {
  AS_WRITTEN,
  isCompiled,
  isFormulaKey,
  isTextKey,
  type LinkRules,
  LONGEST_FORMULA,
  type Pair,
  textOfPair,
  uncompiled,
} from "./rules.js";

/**
 * Gives the system of a text, if that has already been compiled. Reading a link compiles nothing,
 * as the rules may be a stranger's, and slow.
 */
export type SystemOfText = (name: string, text: string) => System | undefined;

export interface ParsedLink {
  link: Link;
  /** What could not be read, in sentences. */
  problems: string[];
}

/** A rule file may have a hundred long names, so a link with one may be longer. */
const LONGEST_OWN = 32_768;
/** The most characters, counting the rules too. */
const LONGEST_WITH_RULES = 400_000;
/** Matches each text and formula in a fragment, with its key as the first group. */
const RULES = /((?:^|[#&])(?:pin\.)?rules?\.[\w-]+=)[^&]*/g;

function withValue(system: System, params: Params, typedName: string, text: string): Params {
  const name = findParameter(system, typedName);
  const values = parseValues(system.parameters[name], text);
  if (values.length > 1) throw new InputError("the calculator takes one value, not a sweep");
  const conflicting =
    values[0] !== null &&
    exclusiveWith(system, name).find((other) => (params[other] ?? null) !== null);
  if (conflicting)
    throw new InputError(`${conflicting} is given too, and a roster lists every helper`);
  return { ...params, [name]: values[0] };
}

function withFormula(rules: LinkRules, typedName: string, text: string): LinkRules {
  const { name: system, namedRules = {} } = rules.system;
  const name = nameAmong(typedName, Object.keys(namedRules), `a named rule of ${system}`);
  wordsUpTo(LONGEST_FORMULA, "a formula", text);
  return text.trim() ? { ...rules, formulas: { ...rules.formulas, [name]: text } } : rules;
}

function readPinned(link: Link, key: string, text: string): void {
  const rules = link.pinRules ?? { system: link.system };
  if (isFormulaKey(key)) link.pinRules = withFormula(rules, key.slice(5), text);
  else link.pin = withValue(rules.system, link.pin ?? {}, key, text);
  link.pin ??= {};
}

function readPair(link: Link, key: string, text: string): void {
  const { system } = link;
  const setting = SETTING_KEYS.find((name) => name === key);
  if (setting) Object.assign(link.settings, { [setting]: settingParsers[setting](text) });
  else if (key === "pin") link.pin ??= {};
  else if (key.startsWith("pin.")) readPinned(link, key.slice(4), text);
  else if (isFormulaKey(key)) Object.assign(link, withFormula(link, key.slice(5), text));
  else if (key.startsWith("view.")) {
    const part = nameAmong(
      key.slice(5),
      VIEW_KEYS,
      "a part of the view",
    ) as (typeof VIEW_KEYS)[number];
    if (part === "chance") link.view.chance = nameAmong(text, CHANCES, "a kind of chance");
    else if (part === "when")
      link.view.when = nameAmong(text, chancesOf(system), "an outcome or event");
    else if (part === "x" || part === "y") link.view[part] = findParameter(system, text);
    else link.view[part] = findQuantities(system, text)[0];
  } else link.set = withValue(system, link.set, key.replace(/^set\./, ""), text);
}

/** Whether a pair is about a system that has not been compiled. */
function mustWait({ system, pinRules }: Link, key: string): boolean {
  if (key === "pin" || SETTING_KEYS.some((name) => name === key)) return false;
  return !isCompiled(key.startsWith("pin.") ? (pinRules?.system ?? system) : system);
}

function readPairs(rules: LinkRules & Pick<Link, "pinRules">, pairs: Pair[]): ParsedLink {
  const { system } = rules;
  const link: Link = { ...rules, set: {}, view: {}, settings: {} };
  const problems: string[] = [];
  const seen = new Set<string>();
  const [ofParty, unread]: Pair[][] = [[], []];
  for (const [key, text] of pairs) {
    try {
      if (seen.has(key)) throw new InputError("it is given twice, and the first is used");
      seen.add(key);
      if (FRAME_KEYS.includes(key) || isTextKey(key)) continue;
      if (mustWait(link, key)) unread.push([key, text]);
      else if (system.party && isPartyKey(key)) ofParty.push([key, text]);
      else readPair(link, key, text);
    } catch (error) {
      problems.push(`${quoted(`${key}=${text}`)}: ${messageOf(error)}`);
    }
  }
  const inParty: string[] = [];
  const found = system.party && readPartyPairs(system.party, ofParty, inParty);
  const named = ofParty.filter(([key]) => /^party\.\d+$/.test(key));
  const lacksSomeone = (found?.party?.members.length ?? 0) < named.length;
  // The rules may be halfway through an edit, so the whole party stays unread until they accept
  // every member.
  if (lacksSomeone && rules.text !== undefined && !isCut(pairs)) {
    unread.push(...ofParty);
    link.misfit = inParty[0];
  } else {
    Object.assign(link, found);
    problems.push(...inParty.map((problem) => `In the party: ${problem}`));
  }
  if (unread.length > 0) link.unread = unread;
  if (link.pinRules) link.pin ??= {};
  return { link, problems };
}

function isPinKey(key: string): boolean {
  return /^pin(\.|$)/.test(key);
}

/**
 * Reads the pairs of a link that has a text, for itself or for its pin. If a text is damaged, the
 * values that depend on it are lost too. `game` is the built-in system that the link names, if any.
 */
function readWithTexts(
  name: string,
  game: System | undefined,
  systemOf: SystemOfText,
  pairs: Pair[],
): ParsedLink {
  const problems: string[] = [];
  const rulesAt = (prefix: string): LinkRules | undefined => {
    const pair = pairs.find(([key]) => isTextKey(key) && key.startsWith(`${prefix}rules.`));
    if (game && (prefix ? pair?.[1] === AS_WRITTEN : !pair)) return { system: game };
    try {
      const text = pair && textOfPair(pair);
      if (text !== undefined) return { system: systemOf(name, text) ?? uncompiled(name), text };
    } catch (error) {
      problems.push(`${prefix && "In what is pinned: "}${capitalised(messageOf(error))}.`);
    }
    return undefined;
  };
  const rules = rulesAt("");
  const empty = game ? { system: game } : { system: uncompiled(name), text: "" };
  if (!rules) return { ...readPairs(empty, []), problems };
  const pinRules = pairs.some(([key]) => isPinKey(key)) ? (rulesAt("pin.") ?? rules) : undefined;
  const unpinned = pairs.filter(([key]) => !isPinKey(key));
  const { link, problems: more } =
    problems.length > 0 ? readPairs(rules, unpinned) : readPairs({ ...rules, pinRules }, pairs);
  return { link, problems: [...problems, ...more] };
}

/**
 * Reads the pairs as the system that they name. If there is none of that name, takes the system
 * that understands most of them, and among equals the one nearest in spelling.
 */
function readAsNearest(systems: readonly System[], name: string, pairs: Pair[]): ParsedLink {
  const named = systems.find((system) => system.name === name);
  if (named) return readPairs({ system: named }, pairs);
  // A name that was cut short is nearest to those that begin with it.
  const nameDistance = ({ link }: ParsedLink): number =>
    link.system.name.startsWith(name) ? 0 : distance(name, link.system.name);
  const [{ link, problems }] = systems
    .map((system) => readPairs({ system }, pairs))
    .sort((a, b) => a.problems.length - b.problems.length || nameDistance(a) - nameDistance(b));
  const fault = name ? `${quoted(name)} is not a system` : "It names no system";
  return { link, problems: [`${fault}, so it is read as ${link.system.name}.`, ...problems] };
}

/**
 * Whether a link has lost its end. One that the page wrote has `start` and `end` marks. In any
 * other, the only sign is a last number that stops at a point or a space.
 */
function isCut(pairs: Pair[]): boolean {
  const has = (name: string): boolean => pairs.some(([key]) => key === name);
  return has("start") ? !has("end") : /^\d+\.$|\d $/.test(pairs[pairs.length - 1][1]);
}

/** Reads what it can of a fragment, and says what it could not. It never throws. */
export function readLink(
  fragment: string,
  systems: readonly System[],
  systemOf: SystemOfText = () => undefined,
): ParsedLink {
  const empty = readPairs({ system: systems[0] }, []);
  const giveUp = (problem: string): ParsedLink => ({ ...empty, problems: [problem] });
  const longest = /(^|[#&])rules\./.test(fragment) ? LONGEST_OWN : LONGEST_LINK;
  if (fragment.length > LONGEST_WITH_RULES || fragment.replace(RULES, "$1").length > longest)
    return giveUp(`It is longer than ${longest} characters, not counting any rules.`);
  // The punctuation of a sentence may have stuck to the end mark.
  const query = fragment.replace(/^#/, "").replace(/&end[.,;:!?)]+$/, "&end");
  const pairs = [...new URLSearchParams(query)].map(([key, text]): Pair => [plain(key), text]);
  if (pairs.length === 0) return empty;

  const version = pairs.find(([key]) => key === "v")?.[1].trim() ?? VERSION;
  if (version !== VERSION)
    return giveUp(
      `It is in format ${quoted(version)}, and this calculator reads format ${VERSION}.`,
    );
  // The last value of a link that is cut short may be only the beginning of one, as 1 is of 10.
  const last = pairs[pairs.length - 1];
  const cut = isCut(pairs);
  const whole = cut && !FRAME_KEYS.includes(last[0]) ? pairs.slice(0, -1) : pairs;
  const name = plain(whole.find(([key]) => key === "system")?.[1] ?? "");
  const game = systems.find((system) => system.name === name);
  const hasText = pairs.some(([key]) => isTextKey(key) && (game || !isPinKey(key)));
  const { link, problems } = hasText
    ? readWithTexts(game?.name ?? systemName(name.slice(0, 64), systems), game, systemOf, whole)
    : readAsNearest(systems, name, whole);
  if (!cut) return { link, problems };
  const place = isTextKey(last[0]) ? "its rules" : quoted(last[1] ? last.join("=") : last[0]);
  return {
    link,
    problems: [
      `It is cut short at ${place}, and only what comes before that is read.`,
      ...problems,
    ],
  };
}

/**
 * A link that has no text, read again as one of a built-in game. Whatever only a rule file had is left
 * out: its parameters, its named rules, and the stats that it added to the party's members.
 */
export function underGame(link: Link, game: System): Link {
  const stats = game.party?.kinds.flatMap((kind) => Object.keys(kind.stats)) ?? [];
  const isAddedStat = (key: string): boolean => {
    const [, stat] = /^party\.\d+\.(.+)/.exec(key) ?? [];
    return stat !== undefined && !stats.includes(stat);
  };
  const pairs = [...new URLSearchParams(writeLink(link))].filter(
    ([key]) => !isAddedStat(key) && !isPinKey(key),
  );
  const { pin, pinRules } = link;
  const unread = link.unread?.filter(([key]) => isPinKey(key));
  const { link: found } = readPairs({ system: game }, pairs);
  return { ...found, ...(pin && { pin, pinRules }), ...(unread?.length && { unread }) };
}
