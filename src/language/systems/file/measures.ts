// The outcomes, events and tallies of a rule file: their labels, their tones, and which of them an answer shows first.
import type { Measure } from "../../../systems/definition.js";
import type { Game } from "../../../systems/game.js";
import { nameInWords } from "../../../words.js";
import { DONE, type Scoring } from "../../compile/front-end/procedure.js";
import { fail } from "../../source.js";
import { isScore, type RuleFile, statementsOf } from "../../syntax/tree.js";
import { applyTones, checkPublic, wordsOf } from "./declarations.js";

const KINDS = { end: "an outcome", mark: "an event", add: "a tally" };

export type MeasureGroups = Record<"outcomes" | "events" | "tallies", Record<string, Measure>>;

/** The labels that some files' lines give their measures. A later file's come before an earlier one's. */
function labelsIn(files: RuleFile[]): Map<string, string> {
  const labels = files.flatMap((file) => {
    const own = new Map<string, string>();
    for (const { target, label, at } of statementsOf([file]).filter(isScore)) {
      const words = wordsOf(label ?? "", at);
      if (words && (own.get(target.name) ?? words) !== words)
        fail(at, `${target.name} already has the label "${own.get(target.name)}". Once is enough`);
      if (words) own.set(target.name, words);
    }
    return [...own];
  });
  return new Map(labels);
}

/** Using an outcome, an event or a tally declares it. */
function kindsOf(scorings: Scoring[], facts: object): Map<string, Scoring["kind"]> {
  const kinds = new Map<string, Scoring["kind"]>();
  for (const { kind, target } of scorings) {
    const known = kinds.get(target.name);
    if (!known) checkPublic(target, kinds.size);
    const other = Object.hasOwn(facts, target.name)
      ? "a fact"
      : known && known !== kind && KINDS[known];
    if (other === "a fact" && target.name === DONE)
      fail(target.at, "done is the outcome of a file with no end, so it cannot name a fact");
    if (other)
      fail(target.at, `${target.name} is already ${other}, so it cannot be ${KINDS[kind]} too`);
    kinds.set(target.name, kind);
  }
  return kinds;
}

/** The measures that a program scores. A game's own come first, as its description has them. */
export function measuresOf(
  scorings: Scoring[],
  files: RuleFile[],
  facts: object,
  game?: Game,
): MeasureGroups {
  const kinds = kindsOf(scorings, facts);
  const labels = labelsIn(files);
  const group = (kind: string, known: Record<string, Measure> = {}): Record<string, Measure> =>
    Object.fromEntries(
      [...new Set([...Object.keys(known), ...kinds.keys()])]
        .filter((name) => kinds.get(name) === kind)
        .map((name) => [
          name,
          { ...known[name], label: labels.get(name) ?? known[name]?.label ?? nameInWords(name) },
        ]),
    );
  return {
    outcomes: group("end", game?.outcomes),
    events: group("mark", game?.events),
    tallies: group("add", game?.tallies),
  };
}

/** Gives measures and facts the tones of the `good` and `bad` lines, and puts first those that the lines name first. */
export function ranked(
  measures: MeasureGroups,
  facts: MeasureGroups["events"],
  files: RuleFile[],
): MeasureGroups {
  const { outcomes, events, tallies } = measures;
  applyTones(files, [outcomes, events, tallies, facts]);
  const tones = files.toReversed().flatMap((each) => each.tones);
  const first = (wanted: string, group: object): string | undefined =>
    tones.find(({ name, tone }) => tone === wanted && Object.hasOwn(group, name))?.name;
  // The first bad measure is shown beside the headline. If there are only two outcomes the other
  // says nothing new, so it is passed over.
  const risks = { ...(Object.keys(outcomes).length > 2 && outcomes), ...events, ...tallies };
  const feared = first("bad", risks);
  if (feared) risks[feared].featured = true;
  if (Object.keys(outcomes).length === 1)
    for (const measure of [...Object.values(tallies), ...Object.values(events)].slice(0, 3))
      measure.featured = true;
  const headline = first("good", outcomes);
  return {
    ...measures,
    outcomes: { ...(headline && { [headline]: outcomes[headline] }), ...outcomes },
  };
}
