import { distance } from "fastest-levenshtein";
import { InputError, messageOf } from "../errors.js";
import type { Settings } from "../settings.js";
import type { System } from "../systems/definition.js";
import type { Params, Value } from "../systems/parameters.js";
import { capitalised, quoted } from "../words.js";
import { quantitiesOf } from "./glossary.js";
import { overlay, rivalsOf } from "./layers.js";
import { type Company, isPartyKey, partyPairs, readCompany } from "./link-party.js";
import {
  isCompiled,
  isFormulaKey,
  isTextKey,
  LONGEST_FORMULA,
  type Pair,
  type Rules,
  textIn,
  textPair,
  uncompiled,
} from "./link-rules.js";
import { findParameter, findQuantities } from "./lookup.js";
import { nameAmong, plain, systemName, wordsUpTo } from "./names.js";
import type { Scenario } from "./scenario.js";
import { settingParsers } from "./settings.js";
import { parseValues } from "./values.js";
import { written } from "./written.js";

/** Everything that the calculator shows. It all lives in the URL's fragment. */
export interface Link extends Rules, Company {
  set: Params;
  /** A situation to compare with. */
  pin?: Params;
  /** The rules that it was pinned under, unless they are a built-in system's as written. */
  pinRules?: Rules;
  /** `when` is an outcome or an event: the odds are of just the trials that have it. */
  view: Partial<Record<(typeof VIEW)[number], string>>;
  settings: Pick<Settings, "engine" | "trials" | "seed">;
  /** What cannot be read until a text has been compiled, or changed. It is written back as it came. */
  unread?: Pair[];
  /** Why its party is in `unread`, though its rules have been compiled. */
  misfit?: string;
}

/** The system of a text, if that is to hand. Reading a link compiles nothing, as the rules may be a stranger's. */
export type SystemOfText = (name: string, text: string) => System | undefined;

const VERSION = "1";
/** The most characters, not counting rules and formulas. A rule file may have a hundred long names, and gets more. */
const LONGEST = 8192;
const LONGEST_OWN = 32_768;
const LONGEST_WITH_RULES = 400_000;
const RULES = /((?:^|[#&])(?:pin\.)?rules?\.[\w-]+=)[^&]*/g;
const VIEW = ["x", "y", "measure", "tally", "chance", "when"] as const;
/** The ways to read a distribution. */
export const CHANCES = ["exactly", "at-least", "at-most"];
const SETTINGS = ["engine", "trials", "seed"] as const;
/** The keys that are about the link itself. One that has `start` is whole only if it has `end` too. */
const FRAME = ["v", "system", "start", "end"];
/** A parameter with one of these names has the key `set.<name>`. */
const TAKEN = [...FRAME, "pin", "leader", "with", "needs"];

export interface LinkReading {
  link: Link;
  /** What could not be read, in sentences. */
  problems: string[];
}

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

function formulaPairs({ formulas = {} }: Rules, prefix: string): Pair[] {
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
    ...((pinRules.text ?? text) === text ? [] : [textPair(pinRules.text as string, "pin.")]),
    ["pin", pin && "true"],
    ...pairsOf(pinRules.system, pin ?? {}, "pin."),
    ...formulaPairs(pinRules, "pin."),
    ...VIEW.map((key): [string, unknown] => [`view.${key}`, view[key]]),
    ...SETTINGS.map((key): [string, unknown] => [key, settings[key]]),
    ...unread,
  ];
  const given = pairs
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [key, String(value)]);
  return new URLSearchParams(given).toString().replaceAll("%2F", "/");
}

/** A link for passing on. It marks its start and its end, so that a cut can be told. */
export function writeMarkedLink(link: Link): string {
  return `${writeLink(link).replace("&", "&start&")}&end`;
}

/**
 * A link with its party as that reads back once it is written. It refuses what would not. Every change that a form or
 * a file makes to a party passes through here, so that they accept just what a link does.
 */
export function checkedParty(link: Link): Link {
  const { system, party, circle } = link;
  if (!system.party || !party) return link;
  // The link's other settings need some room too.
  if (writeLink({ system, party, circle, set: {}, view: {}, settings: {} }).length > LONGEST - 2000)
    throw new InputError("this party is too long for a link. Shorten some names");
  const problems: string[] = [];
  const company = readCompany(system.party, partyPairs(system.party, link), problems);
  if (problems.length > 0) throw new InputError(problems[0]);
  return { ...link, ...company };
}

/** A link with no party, whether or not that could be read. */
export function withoutParty(link: Link): Link {
  const rest = link.unread?.filter(([key]) => !isPartyKey(key));
  const unread = rest?.length ? rest : undefined;
  return { ...link, party: undefined, circle: undefined, misfit: undefined, unread };
}

function withValue(system: System, params: Params, typedName: string, text: string): Params {
  const name = findParameter(system, typedName);
  const values = parseValues(system.parameters[name], text);
  if (values.length > 1) throw new InputError("the calculator takes one value, not a sweep");
  const rival =
    values[0] !== null && rivalsOf(system, name).find((other) => (params[other] ?? null) !== null);
  if (rival) throw new InputError(`${rival} is given too, and a roster lists every helper`);
  return { ...params, [name]: values[0] };
}

function withFormula(rules: Rules, typedName: string, text: string): Rules {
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

function chancesOf(system: System): string[] {
  return quantitiesOf(system).flatMap(({ name, kind }) =>
    kind === "outcome" || kind === "event" ? name : [],
  );
}

function readPair(link: Link, key: string, text: string): void {
  const { system } = link;
  const setting = SETTINGS.find((name) => name === key);
  if (setting) Object.assign(link.settings, { [setting]: settingParsers[setting](text) });
  else if (key === "pin") link.pin ??= {};
  else if (key.startsWith("pin.")) readPinned(link, key.slice(4), text);
  else if (isFormulaKey(key)) Object.assign(link, withFormula(link, key.slice(5), text));
  else if (key.startsWith("view.")) {
    const part = nameAmong(key.slice(5), VIEW, "a part of the view") as (typeof VIEW)[number];
    if (part === "chance") link.view.chance = nameAmong(text, CHANCES, "a kind of chance");
    else if (part === "when")
      link.view.when = nameAmong(text, chancesOf(system), "an outcome or event");
    else if (part === "x" || part === "y") link.view[part] = findParameter(system, text);
    else link.view[part] = findQuantities(system, text)[0];
  } else link.set = withValue(system, link.set, key.replace(/^set\./, ""), text);
}

/** Whether a pair is about a system that has not been compiled. */
function mustWait({ system, pinRules }: Link, key: string): boolean {
  if (key === "pin" || SETTINGS.some((name) => name === key)) return false;
  return !isCompiled(key.startsWith("pin.") ? (pinRules?.system ?? system) : system);
}

function readPairs(rules: Rules & Pick<Link, "pinRules">, pairs: Pair[]): LinkReading {
  const { system } = rules;
  const link: Link = { ...rules, set: {}, view: {}, settings: {} };
  const problems: string[] = [];
  const seen = new Set<string>();
  const [ofParty, unread]: Pair[][] = [[], []];
  for (const [key, text] of pairs) {
    try {
      if (seen.has(key)) throw new InputError("it is given twice, and the first is used");
      seen.add(key);
      if (FRAME.includes(key) || isTextKey(key)) continue;
      if (mustWait(link, key)) unread.push([key, text]);
      else if (system.party && isPartyKey(key)) ofParty.push([key, text]);
      else readPair(link, key, text);
    } catch (error) {
      problems.push(`${quoted(`${key}=${text}`)}: ${messageOf(error)}`);
    }
  }
  const inParty: string[] = [];
  const company = system.party && readCompany(system.party, ofParty, inParty);
  const named = ofParty.filter(([key]) => /^party\.\d+$/.test(key));
  const lacksSomeone = (company?.party?.members.length ?? 0) < named.length;
  // The rules may be half way through an edit, so the party waits, whole, until they take all of it.
  if (lacksSomeone && rules.text !== undefined && !isCut(pairs)) {
    unread.push(...ofParty);
    link.misfit = inParty[0];
  } else {
    Object.assign(link, company);
    problems.push(...inParty.map((problem) => `In the party: ${problem}`));
  }
  if (unread.length > 0) link.unread = unread;
  if (link.pinRules) link.pin ??= {};
  return { link, problems };
}

/** Reads the pairs of a link that has rules of its own. If those are lost, so is all that rests on them. */
function readAsOwn(name: string, systemOf: SystemOfText, pairs: Pair[]): LinkReading {
  const problems: string[] = [];
  const rulesAt = (prefix: string): Rules | undefined => {
    const pair = pairs.find(([key]) => isTextKey(key) && key.startsWith(`${prefix}rules.`));
    try {
      const text = pair && textIn(pair);
      if (text !== undefined) return { system: systemOf(name, text) ?? uncompiled(name), text };
    } catch (error) {
      problems.push(`${prefix && "In what is pinned: "}${capitalised(messageOf(error))}.`);
    }
    return undefined;
  };
  const rules = rulesAt("");
  if (!rules) return { ...readPairs({ system: uncompiled(name), text: "" }, []), problems };
  const isPinned = ([key]: Pair): boolean => /^pin(\.|$)/.test(key);
  const pinRules = pairs.some(isPinned) ? (rulesAt("pin.") ?? rules) : undefined;
  const { link, problems: more } =
    problems.length > 0
      ? readPairs(
          rules,
          pairs.filter((pair) => !isPinned(pair)),
        )
      : readPairs({ ...rules, pinRules }, pairs);
  return { link, problems: [...problems, ...more] };
}

/** Reads the pairs as the system that they name. Failing that, as the one that makes most of them, and is nearest in name. */
function readAsBest(systems: readonly System[], name: string, pairs: Pair[]): LinkReading {
  const named = systems.find((system) => system.name === name);
  if (named) return readPairs({ system: named }, pairs);
  // A name that was cut short is nearest to those that begin with it.
  const apart = ({ link }: LinkReading): number =>
    link.system.name.startsWith(name) ? 0 : distance(name, link.system.name);
  const [{ link, problems }] = systems
    .map((system) => readPairs({ system }, pairs))
    .sort((a, b) => a.problems.length - b.problems.length || apart(a) - apart(b));
  const fault = name ? `${quoted(name)} is not a system` : "It names no system";
  return { link, problems: [`${fault}, so it is read as ${link.system.name}.`, ...problems] };
}

/** Whether a link has lost its end. With no marks, only a value that stops at a point or a space shows it. */
function isCut(pairs: Pair[]): boolean {
  const has = (name: string): boolean => pairs.some(([key]) => key === name);
  return has("start") ? !has("end") : /^\d+\.$|\d $/.test(pairs[pairs.length - 1][1]);
}

/** Reads what it can of a fragment, and says what it could not. It never throws. */
export function readLink(
  fragment: string,
  systems: readonly System[],
  systemOf: SystemOfText = () => undefined,
): LinkReading {
  const empty = readPairs({ system: systems[0] }, []);
  const giveUp = (problem: string): LinkReading => ({ ...empty, problems: [problem] });
  const longest = /(^|[#&])rules\./.test(fragment) ? LONGEST_OWN : LONGEST;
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
  const whole = cut && !FRAME.includes(last[0]) ? pairs.slice(0, -1) : pairs;
  const name = plain(whole.find(([key]) => key === "system")?.[1] ?? "");
  const { link, problems } = pairs.some(([key]) => /^rules\.(text|packed)$/.test(key))
    ? readAsOwn(systemName(name.slice(0, 64), systems), systemOf, whole)
    : readAsBest(systems, name, whole);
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
