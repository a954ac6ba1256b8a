// The rule text of a built-in game, and the words that describe a text's steps and defines.
import { GAME_TEXTS } from "../../../generated/game-texts.js";
import type { NamedRule } from "../../../systems/definition.js";
import type { Game } from "../../../systems/game.js";
import { oneLine } from "../../../words.js";
import { type Span, sourceOf } from "../../source.js";
import { parseFile } from "../../syntax/file.js";
import type { Define, RuleFile, StepDefinition } from "../../syntax/tree.js";

const parsed = new WeakMap<Game["files"], RuleFile>();

/** The text that is played, under a line that makes a copy of it a rule file. */
export function textOfGame({ name, files }: Game): string {
  const note =
    "# Change what you like. A step or a define that you delete is played as the game has it.";
  return `extends ${name}\n${note}\n\n${files.map((file) => GAME_TEXTS[file]).join("\n")}`;
}

export function fileOfGame(game: Game): RuleFile {
  const file =
    parsed.get(game.files) ??
    parseFile({ ...sourceOf(textOfGame(game), game.name), isBuiltIn: true });
  parsed.set(game.files, file);
  return file;
}

/** The comment just above a line, without its full stop. */
function commentAbove({ source, from }: Span): string {
  const above = source.text.slice(0, source.text.lastIndexOf("\n", from) + 1);
  const lines = above.split("\n").slice(0, -1);
  const comment = lines.slice(lines.findLastIndex((line) => !line.trimStart().startsWith("#")) + 1);
  return oneLine(comment.map((line) => line.replace(/^\s*#+/, "")).join(" ")).replace(/\.$/, "");
}

function formulaOf({ body }: Define | StepDefinition): string | undefined {
  if (Array.isArray(body)) return undefined;
  const { source, from, to } = body.at;
  return oneLine(source.text.slice(from, to).replace(/#[^"\n]*$/gm, "")).replaceAll("( ", "(");
}

/** Steps or defines by name, from the base up. One that replaces another keeps that one's words, if it has none. */
export function described(parts: (Define | StepDefinition)[]): Record<string, NamedRule> {
  const all = new Map<string, NamedRule>();
  for (const part of parts) {
    const below = all.get(part.name);
    all.set(part.name, {
      help: commentAbove(part.at) || (below?.help ?? ""),
      sees: below?.sees ?? part.takes.map(({ name }) => name),
      formula: formulaOf(part),
    });
  }
  return Object.fromEntries(all);
}
