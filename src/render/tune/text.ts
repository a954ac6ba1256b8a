import { dimensionsOf, featuredOf, isAxis } from "../../analysis/grid.js";
import type { Tuning } from "../../analysis/tune/index.js";
import { checkResult } from "../../arguments.js";
import { layerLines, settingsIn, spanOf, titleOf } from "../captions.js";
import { bulleted, flowed, paragraphs, wrapped } from "../columns.js";
import { methodNote } from "../table/notes.js";
import { type Account, accountsOf, effortOf, groupsOf, verdictOf } from "./sentences.js";

function accountLines({ heading, margins, effects, flag }: Account): string[] {
  return [
    ...wrapped(heading),
    ...margins.flatMap(({ target, text }) => wrapped(`${target} — ${text}.`, "   - ")),
    ...(effects ? wrapped(effects, "   ") : []),
    ...(flag ? [`   ${flag}`] : []),
  ];
}

export function tuningAsText(result: Tuning): string {
  checkResult(result);
  const accounts = accountsOf(result);
  const axes = dimensionsOf(result).filter(isAxis);
  const over = axes.map((axis) => `${axis.name} (${spanOf(axis)})`);
  return paragraphs([
    [
      titleOf(result),
      ...(result.description ? wrapped(result.description) : []),
      ...flowed(settingsIn(result, result.fixed), " · "),
      ...layerLines({ ...result, variants: [] }).flatMap((line) => wrapped(line)),
      ...(over.length > 0 ? wrapped(`Swept: ${over.join(" × ")}`) : []),
    ],
    wrapped(verdictOf(result)),
    accountLines(accounts[0]),
    ...groupsOf(result).flatMap(({ heading, places }) => [
      [`${heading}:`],
      ...places.map((place) => accountLines(accounts[place])),
    ]),
    effortOf(result).flatMap((note) => wrapped(note)),
    bulleted("Assumed:", result.assumptions),
    wrapped(methodNote(result, featuredOf(result))),
  ]);
}
