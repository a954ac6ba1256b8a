// The text of `ritual-odds --help`, and the part of a command's help that describes a system.
import { aligned, paragraphs } from "../render/formats/columns.js";
import { write } from "../render/formats/text.js";
import type { System } from "../systems/definition.js";

/** What most people come for, each with a command to try. */
const FIRST_STEPS = [
  ["Get tonight's odds", "rokugan --ring 4 --insight 3 --participants 5 --distraction 2%"],
  ["See what you can set", "rules rokugan"],
  ["Use a page instead", "calculator"],
  ["Try a house rule", 'rokugan --distraction 2% --variant "gentler: break-tn=3"'],
  ["Print a table", "table pool --dice 1..10 --difficulty 4..9 --out pool.pdf"],
];

/** The headings under which the commands are listed. */
const GROUPS = {
  odds: "Commands for the odds",
  rules: "Commands for the rules",
  search: "Commands that search",
  print: "Commands that print and share",
};

export type Purpose = keyof typeof GROUPS;

function indented(rows: string[][]): string[] {
  return aligned(rows, "l").map((line) => `  ${line}`);
}

export function mainHelp(
  verbs: Record<string, { purpose: Purpose; summary: string }>,
  systems: readonly System[],
): string {
  const groups = Object.entries(GROUPS).map(([key, heading]) => {
    const commands = Object.entries(verbs).filter(([, { purpose }]) => purpose === key);
    return [heading, ...indented(commands.map(([name, { summary }]) => [name, summary]))];
  });
  return paragraphs([
    [
      "The odds of group rituals in Rokugan, Demon: the Fallen, Ceremony & Circles, or your own game.",
    ],
    indented(FIRST_STEPS.map(([wish, command]) => [wish, `ritual-odds ${command}`])),
    [
      "Usage: ritual-odds [command] <system> [--name value ...]",
      "A value is 4 or 2%. A range (1..6, 0..60:5) or a list (2,3,5) gives the odds at each value.",
      "Add --out odds.html for a report with charts, or --help for all that you can set.",
    ],
    [
      "Systems",
      ...indented([
        ...systems.map(({ name, title }) => [name, title]),
        ["<file.rules>", "Your own rules, or your changes to one of these"],
      ]),
    ],
    ...groups,
    ["For what a rule file cannot say, --plugin <file> loads a system written in JavaScript."],
  ]);
}

/** A system's parameters and choices, as flags. */
export async function systemHelp(system: System): Promise<string> {
  const { choiceListing, parameterListings } = await import("../render/answers/rules.js");
  const blocks = [...parameterListings(system, "--"), ...choiceListing(system, "--")];
  return `\n${write({ look: "sheet", title: "", blocks })}`;
}
