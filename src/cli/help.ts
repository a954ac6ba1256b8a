import { aligned, paragraphs } from "../render/columns.js";
import type { System } from "../systems/definition.js";

const EXAMPLES = [
  "rokugan --ring 4 --insight 3 --participants 5 --mastery 6 --distraction 2%",
  "ceremony --magery 1..6 --qp 0..60:5 --out rite.html",
  'rokugan --distraction 2% --variant "gentler: break-tn=3"',
  "table pool --dice 1..10 --difficulty 2..10 --format markdown",
  'solve ceremony --skill 10..14 --for congregation --target "success>=95%"',
  "roll '7k4ro1 >= 30'",
  "roll '3d6' '2d8 + 1'",
  "rules rokugan-ritual --out mine.rules",
  "mine.rules --participants 1..5 --distraction 2%",
  "sensitivity rokugan --distraction 2%",
  "explain rokugan --forced-break helper --seed 3",
];

export async function mainHelp(
  verbs: Record<string, { summary: string }>,
  systems: readonly System[],
): Promise<string> {
  const { systemsAsText } = await import("../render/rules.js");
  return paragraphs([
    ["The odds of group rituals in Rokugan, Demon: the Fallen and Ceremony & Circles."],
    [
      "Usage: ritual-odds <system> [--parameter value ...] [options]",
      "       ritual-odds <file.rules> ...        runs rules that you have written",
      "       ritual-odds <command> ...",
      "       ritual-odds --plugin <file> ...     adds a system of your own",
    ],
    [systemsAsText(systems)],
    [
      "Commands",
      ...aligned(
        Object.entries(verbs).map(([name, { summary }]) => [`  ${name}`, summary]),
        "l",
      ),
    ],
    ["Examples", ...EXAMPLES.map((example) => `  ritual-odds ${example}`)],
    [
      "A value is 4, 2%, a range (1..6, 0..60:5) or a list (2,3,5). Several values make a sweep.",
      '"ritual-odds rules" ends with example rule files, to run by name or to copy and change.',
      "Add --help after a system or a command to see its flags.",
    ],
  ]);
}

export async function systemHelp(system: System): Promise<string> {
  const { parametersAsText } = await import("../render/rules.js");
  return `\n${paragraphs(parametersAsText(system, "--"))}`;
}
