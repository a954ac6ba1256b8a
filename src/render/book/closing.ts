// What a book says once, at its end: its house rules, the assumed rulings, its marks and its
// method.

import type { Written } from "../../result.js";
import { version } from "../../version.js";
import { listed } from "../../words.js";
import type { Table } from "../document.js";
import { reworded } from "../sentences/labels.js";
import { settingsIn } from "../sentences/situation.js";
import { markNotes } from "../table/notes.js";
import type { Book, Exhibit } from "./book.js";

/** Paragraphs of small print under a heading. Each starts with its `lead`, in bold. */
export interface Remarks {
  kind: "remarks";
  heading: string;
  items: { lead: string; text: string }[];
}

/**
 * Each assumption once. If exhibits assume different values for one rule, each sentence names the
 * exhibits that it holds for.
 */
function assumptionsOf(exhibits: Exhibit[]): string {
  const rules = new Map<string, Map<string, string[]>>();
  for (const { name, result, layout } of exhibits) {
    const { assumptions, assumed = [] } = reworded(result, layout.labels);
    for (const [index, sentence] of assumptions.entries()) {
      const rule = assumed[index].parameter ?? sentence;
      const places = rules.get(rule) ?? new Map();
      rules.set(rule, places.set(sentence, [...(places.get(sentence) ?? []), name]));
    }
  }
  return [...rules.values()]
    .flatMap((places) =>
      [...places].map(([sentence, names]) =>
        places.size > 1 ? `${sentence.slice(0, -1)} (${listed(names)}).` : sentence,
      ),
    )
    .join(" ");
}

/**
 * Whether an exhibit's system has the house rule `name`, and some of its cells give that another
 * value than the book's.
 */
function departs({ result, houseRules }: Exhibit, name: string, value: Written): boolean {
  if (!Object.hasOwn(result.glossary.parameters, name) && !Object.hasOwn(houseRules, name))
    return false;
  const { set, cases, variants, cells } = result;
  if (set[name] !== value) return cells.some(({ params }) => params[name] !== value);
  return [...cases, ...variants].some((layer) => (layer.set[name] ?? value) !== value);
}

/** The house rules of one game's exhibits. Each names any exhibits that depart from it. */
function houseRulesOf(exhibits: Exhibit[]): string {
  const sentences = new Map<string, string>();
  for (const exhibit of exhibits) {
    const { result, layout, houseRules } = exhibit;
    for (const [name, value] of Object.entries(houseRules)) {
      if (result.set[name] !== value) continue;
      const worded = reworded({ ...result, fixed: { [name]: value } }, layout.labels);
      const others = exhibits.filter((each) => departs(each, name, value)).map((each) => each.name);
      const except = others.length > 0 ? ` (but not throughout ${listed(others, "or")})` : "";
      for (const setting of settingsIn(worded, worded.fixed))
        sentences.set(setting, `${setting}${except}.`);
    }
  }
  return [...sentences.values()].join(" ");
}

function bookMethod(exhibits: Exhibit[], simulated: string[]): string {
  const rest = simulated.length > 0 ? "The other odds" : "The odds";
  const exact =
    simulated.length < exhibits.length ? [`${rest} are computed exactly, and then rounded.`] : [];
  return [...simulated, ...exact, `Made with ritual-odds ${version}.`].join(" ");
}

/** The closing remarks. `simulated` has a line on the method of each exhibit that is not exact. */
export function closingOf({ parts }: Book, tables: Table[], simulated: string[]): Remarks[] {
  const exhibits = parts.filter((part) => "result" in part);
  if (exhibits.length === 0) return [];
  const games = [...new Set(exhibits.map(({ game }) => game))];
  const byGame = (lead: string, textOf: (ofGame: Exhibit[]) => string): Remarks["items"] =>
    games.map((game) => ({
      lead: games.length > 1 ? `${lead}: ${game}.` : `${lead}.`,
      text: textOf(exhibits.filter((exhibit) => exhibit.game === game)),
    }));
  // An author's footnotes replace those that explain a table's marks, so they are explained here.
  const unexplained = exhibits.filter(({ kind, layout }) => kind === "table" && layout.notes);
  const marks = new Set(unexplained.flatMap(({ result }) => markNotes(result, tables, false)));
  const shaded = tables.some(({ rows }) =>
    rows.some(({ cells }) => cells.some(({ grey }) => grey)),
  );
  const items = [
    ...byGame("House rules", houseRulesOf),
    ...byGame("Assumed rulings", assumptionsOf),
    {
      lead: "In the tables.",
      text: [...marks, ...(shaded ? ["A darker cell has a higher figure."] : [])].join(" "),
    },
    { lead: "Method.", text: bookMethod(exhibits, simulated) },
  ];
  return [
    {
      kind: "remarks",
      heading: "What these odds rest on",
      items: items.filter(({ text }) => text),
    },
  ];
}
