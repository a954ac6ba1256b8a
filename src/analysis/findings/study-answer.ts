// Each study of the atlas opens with a written answer. That is a template whose figures are looked
// up in the study's result, so that they cannot go out of date.

import { InputError } from "../../errors.js";
import { BASE, type Result } from "../../result.js";
import { type RunOptions, runScenario } from "../../runner/run.js";
import type { Scenario } from "../../scenario/scenario.js";
import { figureOf } from "../figures/figure.js";
import { dimensionsOf, indexAlong } from "../figures/grid.js";
import { quantitiesNamed } from "../figures/quantities.js";
import { Phrasebook } from "./phrasebook.js";

/** In a study's written answer, `{card at mastery=4}` asks for that cell's card of best play. */
const CARD = /\{card\s+at\s+(.*?)\}/gs;

/** The one cell at a place such as "case=great feast, congregation=26": the base's, unless it names a variant. */
function cellAt({ cells }: Result, place: string): number | undefined {
  const pairs = place.split(/, (?=[\w-]+=)/).map((pair) => pair.split("="));
  const wanted = Object.entries({ variant: BASE, ...Object.fromEntries(pairs) });
  const found = cells.flatMap(({ params, case: name, variant = BASE }, index) => {
    const values: Record<string, unknown> = { ...params, case: name, variant };
    return wanted.every(([key, value]) => String(values[key]) === value) ? index : [];
  });
  return found.length === 1 ? found[0] : undefined;
}

/** A study's written answer, with each `{success at ring=5, participants=4}` replaced by the figure in its table. */
export function filledAnswer(text: string, result: Result): string {
  const phrases = new Phrasebook(result);
  return text
    .replace(CARD, "")
    .trim()
    .replace(/\s+/g, " ")
    .replace(/\{(.*?)\}/g, (whole, inside: string) => {
      const [name, place = ""] = inside.split(/ at (.*)/);
      const [quantity] = quantitiesNamed(result, [name]);
      const cell = cellAt(result, place);
      if (cell === undefined || !quantity || !figureOf(result.cells[cell], quantity))
        throw new InputError(`${whole} does not name one figure of the study`);
      return phrases.printed(name, cell).replace("≈", "about ");
    });
}

/** A sweep's scenario, cut down to one of its cells. That is the last cell of the new one, after the base's if it is a variant's. */
function narrowedTo(scenario: Scenario, result: Result, index: number): Scenario {
  const { axes, cases, variants } = scenario;
  const { variant, case: named } = result.cells[index];
  const places = new Map(dimensionsOf(result).map((each) => [each.name, indexAlong(each, index)]));
  return {
    ...scenario,
    axes: axes.map(({ name, values }) => ({ name, values: [values[places.get(name) as number]] })),
    cases: cases.filter(({ name }) => name === named),
    variants: variants.filter(({ name }) => name === variant),
  };
}

/** Adds advice to each cell whose card a study's written answer asks for. A sweep has none otherwise, as it is slow to find. */
export async function addCards(
  text: string,
  scenario: Scenario,
  result: Result,
  options: RunOptions = {},
): Promise<void> {
  for (const [whole, place] of text.matchAll(CARD)) {
    const index = cellAt(result, place.replace(/\s+/g, " "));
    if (index === undefined) throw new InputError(`${whole} does not name one cell of the study`);
    const alone = narrowedTo(scenario, result, index);
    const advised = (await runScenario(alone, { ...options, advice: true })).cells.at(-1);
    const cell = result.cells[index];
    if (cell.status !== "ok" || advised?.status !== "ok" || !advised.play?.advice?.length)
      throw new InputError(`${whole} names a cell that leaves no choice to best play`);
    cell.play = advised.play;
  }
}
