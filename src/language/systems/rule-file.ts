// From a rule file's text to its system, with whatever it extends beneath it.
import { checkDefinition } from "../../systems/check.js";
import type { System } from "../../systems/definition.js";
import { nameInWords } from "../../words.js";
import type { Source } from "../source.js";
import { type ReadText, type Stack, stackOf } from "./file/bases.js";
import { wordsOf } from "./file/declarations.js";
import { checkSlips } from "./file/slips.js";
import { fileOfGame } from "./game/text.js";
import { onPlugIn } from "./plug-in.js";
import { type RuleSet, systemOfText } from "./rule-set.js";

export interface CompiledFile {
  system: System;
  /** The system that it starts from, if it names one. */
  base?: System;
  /** The texts of the files that it extends. */
  texts: Stack["texts"];
}

export function systemOfFile(
  source: Source,
  name: string,
  systems: readonly System[],
  read: ReadText,
): CompiledFile {
  const stack = stackOf(
    source,
    read,
    systems.map((each) => each.name),
  );
  const { files, texts } = stack;
  const top = { source, from: 0, to: 0 };
  const base = systems.find((each) => each.name === stack.system?.name);
  const [title, ...titlesBelow] = files.toReversed().map((file) => wordsOf(file.title ?? "", top));
  const baseTitle = titlesBelow.find(Boolean) ?? base?.title;
  const heading = {
    name,
    title: title || (baseTitle ? `${baseTitle}, with house rules` : nameInWords(name)),
  };
  // A base that was compiled from text is compiled again with the files on top. A plug-in has no
  // text, and so no `origin`.
  const baseRules = base?.origin as RuleSet | undefined;
  const origin = { ...baseRules, heading, top, files: [...(baseRules?.files ?? []), ...files] };
  const system =
    base && !baseRules
      ? { ...files.reduce(onPlugIn, base), ...heading }
      : Object.defineProperty(systemOfText(origin), "origin", { value: origin });
  checkSlips(baseRules?.game ? [fileOfGame(baseRules.game), ...files] : files);
  checkDefinition(system);
  return { system, base, texts };
}
