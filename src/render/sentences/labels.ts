// Puts a publisher's own words into a result. Labels rename parameters, their values and measures,
// as in `participants: Shugenja`. `reworded` applies them to a copy of the result, so that tables
// and charts need know nothing of labels.

import { type Dimension, dimensionsOf } from "../../analysis/figures/grid.js";
import { type Tagged, upgraded } from "../../analysis/stored/upgrade.js";
import { targetText } from "../../analysis/targets/text.js";
import { timesSuffix } from "../../analysis/transforms/times.js";
import { check, isObject, isTexts } from "../../arguments.js";
import { at, InputError } from "../../errors.js";
import type {
  Assumed,
  Glossary,
  GlossaryEntry,
  Result,
  Written,
  WrittenAxis,
  WrittenLayer,
  WrittenParams,
} from "../../result.js";
import { type Label, labelOf } from "../../scenario/layout.js";
import { nameAmong, plain } from "../../scenario/parse/names.js";
import { parseChance } from "../../scenario/parse/settings.js";
import { parseSwitch } from "../../scenario/parse/values.js";
import { percentText, wordedAny } from "../../systems/written.js";
import { quoted } from "../../words.js";
import { settingsIn } from "./situation.js";

/**
 * An object such as `{ participants: "Shugenja", "day=great": "High feast" }`, or a list from a
 * file, where each label also knows its line.
 */
export type Labels = Readonly<Record<string, string>> | readonly Label[];

export interface Wording {
  labels?: Labels;
  /** In place of the title. */
  caption?: string;
  /** In place of the generated footnotes. */
  notes?: readonly string[];
}

export function checkWording({ labels = {}, caption = "", notes = [] }: Wording): void {
  const listed = Array.isArray(labels) && labels.every(isObject);
  check(listed || isObject(labels), 'labels must be an object, such as { ring: "Circle" }');
  check(isTexts([caption]) && isTexts(notes), "a caption is a text, and notes are a list of texts");
}

/**
 * Other things that can have a label: the headings over the cases and the variants, and the name of
 * the base rules.
 */
const HEADINGS = ["cases", "variants", "base"];

function namesIn({ parameters, quantities }: Glossary): string[] {
  return [...Object.keys(parameters), ...quantities.map(({ name }) => name), ...HEADINGS];
}

/** A parameter's value as it was typed in a label, in the form in which a result stores it. */
function writtenAs({ kind, choices, label }: GlossaryEntry, typed: string): string {
  const text = plain(typed);
  if (choices) return nameAmong(text, Object.keys(choices), `a value of ${label}`);
  if (kind === "switch") return String(parseSwitch(text));
  if (!/^[-+.\d]/.test(text) || kind === "roster") return text;
  if (kind === "chance") return percentText(parseChance(text));
  if (Number.isFinite(Number(text))) return String(Number(text));
  throw new InputError(`${quoted(typed)} is not a value of ${label}`);
}

export function labelsIn(labels: Labels = []): readonly Label[] {
  return Array.isArray(labels)
    ? labels
    : Object.entries(labels).map(([name, text]) => labelOf(name, String(text), "labels"));
}

function isSameRoll(a: string, b: string): boolean {
  return plain(a).replaceAll(" ", "") === plain(b).replaceAll(" ", "");
}

/**
 * Each label's text, keyed by "name" or "name=value". It refuses a label for something that the
 * glossary does not have.
 */
export function resolveLabels(glossary: Glossary, labels: Labels = []): Map<string, string> {
  const keyOf = (typed: string): string => {
    const rolls = Object.entries(glossary.parameters.formula?.choices ?? {});
    const roll = rolls.find(([, text]) => isSameRoll(text, typed));
    if (roll) return `formula=${roll[0]}`;
    const [name, value] = typed.split(/=(.*)/);
    if (value === undefined)
      return nameAmong(name, namesIn(glossary), "a parameter, measure or fact here");
    const parameter = nameAmong(name, Object.keys(glossary.parameters), "a parameter here");
    return `${parameter}=${writtenAs(glossary.parameters[parameter], value)}`;
  };
  return new Map(
    labelsIn(labels).map(({ name, text, place }) => [at(place, () => keyOf(name)), text]),
  );
}

/**
 * How a relabelled parameter reads in a sentence, with "#" for its value. One that was a count, as
 * in "8 participants", stays one: "8 shugenja". Any other has no phrase, and so reads "Mastery 6".
 */
function phraseFor({ phrase }: GlossaryEntry, label: string): GlossaryEntry["phrase"] {
  if (!Array.isArray(phrase) || label.includes("#")) return undefined;
  const many = `# ${/^.\P{Lu}*$/u.test(label) ? label.toLowerCase() : label}`;
  return [label.endsWith("s") ? `${label} #` : many, many];
}

/** An assumption as a sentence, without the name of the flag that would change it. */
function assumptionText(
  { parameter = "", values = [], text }: Assumed,
  { parameters }: Glossary,
): string {
  const entry = parameters[parameter];
  if (text !== undefined || !entry) return text ?? `${parameter}: ${values.join(", ")}.`;
  // A choice's label may end in a verb, as "Holy days multiply" does, so "is" cannot follow it.
  const verb = entry.choices || values.length > 1 ? ":" : " is";
  return `${entry.label}${verb} ${wordedAny(entry, values)}.`;
}

/** A result's assumptions, for a reader who has no command line. */
export function assumptionsForReaders(result: Result): string[] {
  return (upgraded(result).assumed ?? []).map((each) => assumptionText(each, result.glossary));
}

/**
 * A copy of a result with `labels` in place of its system's words, and with no flag's name in its
 * assumptions.
 */
export function reworded<Worded extends Result>(given: Worded, labels?: Labels): Worded & Tagged {
  const result = upgraded(given);
  const { glossary, axes, search } = result;
  const texts = resolveLabels(glossary, labels);
  const relabelled = (name: string, entry: GlossaryEntry): GlossaryEntry => {
    // A house rule (a parameter with a `basis`) may share its name with a measure, as "botch" does.
    // The label is then the
    // measure's, unless the house rule is swept.
    const sharesName =
      entry.basis && glossary.quantities.some((quantity) => quantity.name === name);
    const label =
      sharesName && !axes.some((axis) => axis.name === name) ? undefined : texts.get(name);
    const choices = Object.entries(entry.choices ?? {}).map(([value, text]) => [
      value,
      texts.get(`${name}=${value}`) ?? text,
    ]);
    return {
      ...entry,
      ...(label && { label, phrase: phraseFor(entry, label) }),
      ...(entry.choices && { choices: Object.fromEntries(choices) }),
    };
  };
  const parameters = Object.fromEntries(
    Object.entries(glossary.parameters).map(([name, entry]) => [name, relabelled(name, entry)]),
  );
  const quantities = glossary.quantities.map((quantity) => {
    const label = texts.get(quantity.name);
    const suffix = result.times ? timesSuffix(quantity, result.times) : "";
    const keptSuffix = quantity.label.endsWith(suffix) ? suffix : "";
    return label ? { ...quantity, label: label + keptSuffix } : quantity;
  });
  const worded = { ...result, glossary: { ...glossary, parameters, quantities } };

  const valueLabel = (name: string, value: Written): Written =>
    parameters[name]?.choices ? value : (texts.get(`${name}=${value}`) ?? value);
  const paramsOf = (params: WrittenParams): WrittenParams =>
    Object.fromEntries(
      Object.entries(params).map(([name, value]) => [name, valueLabel(name, value)]),
    );
  // A variant that was given no name, and a point of a sorted sweep, are named by what they set.
  const unnamed = ({ name, set }: WrittenLayer): boolean =>
    (name.includes("=") && Object.hasOwn(set, plain(name.split("=")[0]))) ||
    name === settingsIn(result, set).join(", ");
  const layerOf = ({ name, set, inherited }: WrittenLayer): WrittenLayer => ({
    name: unnamed({ name, set }) ? settingsIn(worded, paramsOf(set)).join(", ") : name,
    set: paramsOf(set),
    inherited: inherited && paramsOf(inherited),
  });
  const axisOf = ({ name, values }: WrittenAxis): WrittenAxis => ({
    name,
    values: values.map((value) => valueLabel(name, value)),
  });
  const targetOf = (text: string, index: number): string => {
    const parts = search?.parts?.[index];
    return parts ? targetText({ ...parts, at: parts.at.map(axisOf) }, worded.glossary) : text;
  };
  return {
    ...worded,
    search: search && { ...search, targets: search.targets.map(targetOf) },
    axes: axes.map(axisOf),
    fixed: paramsOf(result.fixed),
    cases: result.cases.map((layer) => {
      // Several rolls are cases, each named by its formula.
      const name = result.roll && texts.get(`formula=${layer.set.formula}`);
      return { ...layerOf(layer), ...(name && { name }) };
    }),
    variants: result.variants.map(layerOf),
    assumptions: assumptionsForReaders(worded),
  };
}

/** A result's dimensions, with the labels for `cases`, `variants` and `base`. */
export function dimensionsIn(result: Result, labels?: Labels): Dimension[] {
  const headings = labelsIn(labels).filter(({ name }) => HEADINGS.includes(plain(name)));
  const texts = resolveLabels(result.glossary, headings);
  return dimensionsOf(result).map((dimension) => {
    const { name, label, labels: values } = dimension;
    if (name === "case") return { ...dimension, label: texts.get("cases") ?? label };
    if (name !== "variant") return dimension;
    return {
      ...dimension,
      label: texts.get("variants") ?? label,
      labels: values.with(0, texts.get("base") ?? values[0]),
    };
  });
}
