import { distance } from "fastest-levenshtein";
import { InputError, messageOf } from "../errors.js";
import type { System } from "../systems/definition.js";
import type { Params, Value } from "../systems/parameters.js";
import { quoted } from "../words.js";
import { overlay, rivalsOf } from "./layers.js";
import { type Company, isPartyKey, partyPairs, readCompany } from "./link-party.js";
import { findParameter, findQuantities } from "./lookup.js";
import { nameAmong, plain } from "./names.js";
import type { Scenario } from "./scenario.js";
import { type Settings, settingParsers } from "./settings.js";
import { parseValues } from "./values.js";
import { written } from "./written.js";

/** Everything that the calculator shows. It all lives in the URL's fragment. */
export interface Link extends Company {
  system: System;
  set: Params;
  /** A situation to compare with. */
  pin?: Params;
  view: { x?: string; y?: string; measure?: string };
  settings: Pick<Settings, "engine" | "trials" | "seed">;
}

const VERSION = "1";
const LONGEST = 8192;
const VIEW = ["x", "y", "measure"] as const;
const SETTINGS = ["engine", "trials", "seed"] as const;
/** The keys that are about the link itself. One that has `start` is whole only if it has `end` too. */
const FRAME = ["v", "system", "start", "end"];

type Pair = [key: string, text: string];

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
  return Object.entries(params).map(([name, value]) => [prefix + name, text(name, value)]);
}

/** `v=1&system=rokugan&ring=5&distraction=0.02`, without the `#`. */
export function writeLink(link: Link): string {
  const { system, set, pin, view, settings } = link;
  const pairs: [string, unknown][] = [
    ["v", VERSION],
    ["system", system.name],
    ...pairsOf(system, set, ""),
    ...(system.party ? partyPairs(system.party, link) : []),
    ["pin", pin && "true"],
    ...pairsOf(system, pin ?? {}, "pin."),
    ...VIEW.map((key): [string, unknown] => [`view.${key}`, view[key]]),
    ...SETTINGS.map((key): [string, unknown] => [key, settings[key]]),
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

/** Refuses a link that could not be read again, once its other settings have had some room too. */
export function checkLength(link: Link): Link {
  if (writeLink({ ...link, set: {}, pin: undefined }).length <= LONGEST - 2000) return link;
  throw new InputError("this party is too long for a link. Shorten some names");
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

function readPair(link: Link, key: string, text: string): void {
  const { system } = link;
  const setting = SETTINGS.find((name) => name === key);
  if (setting) Object.assign(link.settings, { [setting]: settingParsers[setting](text) });
  else if (key === "pin") link.pin ??= {};
  else if (key.startsWith("pin.")) link.pin = withValue(system, link.pin ?? {}, key.slice(4), text);
  else if (key.startsWith("view.")) {
    const part = nameAmong(key.slice(5), VIEW, "a part of the view") as (typeof VIEW)[number];
    link.view[part] =
      part === "measure" ? findQuantities(system, text)[0] : findParameter(system, text);
  } else link.set = withValue(system, link.set, key, text);
}

function readPairs(system: System, pairs: Pair[]): LinkReading {
  const link: Link = { system, set: {}, view: {}, settings: {} };
  const problems: string[] = [];
  const seen = new Set<string>();
  const ofParty: Pair[] = [];
  for (const [key, text] of pairs) {
    try {
      if (seen.has(key)) throw new InputError("it is given twice, and the first is used");
      seen.add(key);
      if (system.party && isPartyKey(key)) ofParty.push([key, text]);
      else if (!FRAME.includes(key)) readPair(link, key, text);
    } catch (error) {
      problems.push(`${quoted(`${key}=${text}`)}: ${messageOf(error)}`);
    }
  }
  if (system.party) Object.assign(link, readCompany(system.party, ofParty, problems));
  return { link, problems };
}

/** Reads the pairs as the system that they name. Failing that, as the one that makes most of them, and is nearest in name. */
function readAsBest(systems: readonly System[], pairs: Pair[]): LinkReading {
  const name = plain(pairs.find(([key]) => key === "system")?.[1] ?? "");
  const named = systems.find((system) => system.name === name);
  if (named) return readPairs(named, pairs);
  // A name that was cut short is nearest to those that begin with it.
  const apart = ({ link }: LinkReading): number =>
    link.system.name.startsWith(name) ? 0 : distance(name, link.system.name);
  const [{ link, problems }] = systems
    .map((system) => readPairs(system, pairs))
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
export function readLink(fragment: string, systems: readonly System[]): LinkReading {
  const empty = readPairs(systems[0], []);
  const giveUp = (problem: string): LinkReading => ({ ...empty, problems: [problem] });
  if (fragment.length > LONGEST) return giveUp(`It is longer than ${LONGEST} characters.`);
  // The punctuation of a sentence may have stuck to the end mark.
  const query = fragment.replace(/^#/, "").replace(/&end[.,;:!?)]+$/, "&end");
  const pairs = [...new URLSearchParams(query)].map(([key, text]): Pair => [plain(key), text]);
  if (pairs.length === 0) return empty;

  const version = pairs.find(([key]) => key === "v")?.[1].trim() ?? VERSION;
  if (version !== VERSION)
    return giveUp(
      `It is in format ${quoted(version)}, and this calculator reads format ${VERSION}.`,
    );
  if (!isCut(pairs)) return readAsBest(systems, pairs);

  // The last value may be only the beginning of one, as 1 is of 10.
  const last = pairs[pairs.length - 1];
  const { link, problems } = readAsBest(
    systems,
    FRAME.includes(last[0]) ? pairs : pairs.slice(0, -1),
  );
  const place = quoted(last[1] ? last.join("=") : last[0]);
  return {
    link,
    problems: [
      `It is cut short at ${place}, and only what comes before that is read.`,
      ...problems,
    ],
  };
}

/** The calculator's view of a study: the middle of its sweep, over its two longest axes. */
export function linkTo({ system, set, axes, cases, featured }: Scenario): Link {
  const middle = axes.map(({ name, values }) => [name, values[Math.floor(values.length / 2)]]);
  const [x, y] = [...axes].reverse().sort((a, b) => b.values.length - a.values.length);
  return {
    system,
    set: overlay(system, { ...set, ...Object.fromEntries(middle) }, cases[0]?.set ?? {}),
    view: { x: x?.name, y: y?.name, measure: featured[0] },
    settings: {},
  };
}
