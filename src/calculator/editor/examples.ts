// The texts that "Start from an example" offers.
import { EXAMPLES } from "../../generated/examples.js";
import { LISTED_EXAMPLES } from "../../generated/listed-examples.js";

/** The name of rules that came from no file. */
export const UNNAMED = "mine";

export type Example = [label: string, text: string];

export const ROLLS: Example[] = [
  ["The best three of 4d6", "4d6kh3"],
  ["Roll 7, keep 4, against 30", "7k4 >= 30"],
  ["Hits in a pool of any size", "count((dice)d10, >= 7)"],
  ["Three rolls side by side", "3d6\n2d8 + 1\nd20"],
];

const FIRST = `title "A night's vigil"
given watchers = 3 in 1..8
given hours = 4 in 1..12
good dawn
bad dark

light = 0
repeat hours:
  light += count((watchers)d6, >= 5)
  add 1 to candles
  if light >= 5: end dawn
end dark
`;

const EXTENDING = `extends rokugan
title "Rokugan, with Void"
given void-spent = true "The leader spends Void"

# The better of two rolls. "written" is the rule as it stands.
define casting-roll = if void-spent then max(written, written) else written
`;

/** A text's title, or else its file's name, or its first line that says anything. */
export function titleIn(text: string, name?: string): string {
  const title = /^title +["“](.+)["”]/im.exec(text)?.[1] ?? name ?? /\S.*/.exec(text)?.[0] ?? "";
  return title.length > 60 ? `${title.slice(0, 57)}…` : title;
}

export const RULE_FILES = [FIRST, EXTENDING, ...LISTED_EXAMPLES.map((name) => EXAMPLES[name])].map(
  (text): [label: string, text: string] => [titleIn(text), text],
);

export function isExample(text: string): boolean {
  return [...ROLLS, ...RULE_FILES].some(([, example]) => example === text);
}
