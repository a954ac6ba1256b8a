// What a book says once, at its end: its house rules, the assumed rulings, its marks and its method.

import { sourcesOf } from "../../analysis/figures.js";
import { version } from "../../version.js";
import { listed } from "../../words.js";
import { settingsIn } from "../captions.js";
import { markNotes, methodNote } from "../table/notes.js";
import type { Table } from "../table/table.js";
import { reworded } from "../wording.js";
import type { Book, Exhibit } from "./book.js";

/** Short paragraphs in small type under a heading, each after a few words in bold. */
export interface Remarks {
  kind: "remarks";
  heading: string;
  items: { lead: string; text: string }[];
}

/** Every sentence once. Where two give one rule different values, each says where it holds. */
function gathered(exhibits: Exhibit[], sentencesOf: (exhibit: Exhibit) => string[]): string {
  const places = new Map<string, string[]>();
  for (const exhibit of exhibits)
    for (const sentence of sentencesOf(exhibit))
      places.set(sentence, [...(places.get(sentence) ?? []), exhibit.name]);
  const ruleOf = (sentence: string): string => sentence.replace(/(: | is (?=[\d−])).*/, "");
  const rules = [...places.keys()].map(ruleOf);
  const sentences = [...places].map(([sentence, names], index) => {
    const first = rules.indexOf(rules[index]);
    const rivalled = first !== rules.lastIndexOf(rules[index]);
    return { first, text: rivalled ? `${sentence.slice(0, -1)} (${listed(names)}).` : sentence };
  });
  return sentences
    .sort((a, b) => a.first - b.first)
    .map(({ text }) => text)
    .join(" ");
}

function houseRulesOf({ result, layout, houseRules }: Exhibit): string[] {
  const kept = Object.entries(houseRules).filter(([name, value]) => result.set[name] === value);
  const worded = reworded({ ...result, fixed: Object.fromEntries(kept) }, layout.labels);
  return settingsIn(worded, worded.fixed).map((setting) => `${setting}.`);
}

function methodOf(exhibits: Exhibit[]): string {
  const simulated = exhibits.filter(({ result }) => sourcesOf(result).simulated > 0);
  const lines = simulated.map(
    ({ name, result }) => `${name}: ${methodNote(result, result.glossary.quantities)}`,
  );
  const rest = simulated.length > 0 ? "The other odds" : "The odds";
  const exact =
    simulated.length < exhibits.length ? [`${rest} are computed exactly, and then rounded.`] : [];
  return [...lines, ...exact, `Made with ritual-odds ${version}.`].join(" ");
}

export function closingOf({ parts }: Book, tables: Table[]): Remarks[] {
  const exhibits = parts.filter((part) => "result" in part);
  if (exhibits.length === 0) return [];
  const games = [...new Set(exhibits.map(({ game }) => game))];
  const byGame = (lead: string, sentencesOf: (exhibit: Exhibit) => string[]): Remarks["items"] =>
    games.map((game) => ({
      lead: games.length > 1 ? `${lead}: ${game}.` : `${lead}.`,
      text: gathered(
        exhibits.filter((exhibit) => exhibit.game === game),
        sentencesOf,
      ),
    }));
  // A table with notes of its own has none on its marks.
  const unexplained = exhibits.filter(({ kind, layout }) => kind === "table" && layout.notes);
  const marks = new Set(unexplained.flatMap(({ result }) => markNotes(result, tables, false)));
  const shaded = tables.some(({ rows }) =>
    rows.some(({ cells }) => cells.some(({ grey }) => grey)),
  );
  const items = [
    ...byGame("House rules", houseRulesOf),
    ...byGame(
      "Assumed rulings",
      ({ result, layout }) => reworded(result, layout.labels).assumptions,
    ),
    {
      lead: "In the tables.",
      text: [...marks, ...(shaded ? ["A darker cell has a higher figure."] : [])].join(" "),
    },
    { lead: "Method.", text: methodOf(exhibits) },
  ];
  return [
    {
      kind: "remarks",
      heading: "What these odds rest on",
      items: items.filter(({ text }) => text),
    },
  ];
}
