import { at, InputError } from "../../errors.js";
import {
  type Label,
  type Layout,
  labelOf,
  layoutParsers,
  parseNotes,
} from "../../scenario/layout.js";
import { quoted } from "../../words.js";
import type { CommandOptions } from "../options.js";

/** Reads `participants: Shugenja` or `day=great: High feast`. With no colon, `=` serves for one. */
function labelFromText(typed: string): Label {
  const parting = typed.includes(":") ? typed.indexOf(":") : typed.lastIndexOf("=");
  if (parting < 0)
    throw new InputError(`${quoted(typed)} should look like "participants: Shugenja"`);
  return labelOf(typed.slice(0, parting), typed.slice(parting + 1), "--label");
}

/** The layout that the options ask for, to be laid over a file's. */
export function layoutIn(options: CommandOptions): Layout {
  const { label = [], note } = options;
  const given = Object.entries(layoutParsers).flatMap(([name, parse]) => {
    const typed = options[name as keyof CommandOptions];
    return typed === undefined ? [] : [[name, at(`--${name}`, () => parse(String(typed)))]];
  });
  return {
    ...Object.fromEntries(given),
    ...(note && { notes: at("--note", () => parseNotes(note)) }),
    labels: at("--label", () => label.map(labelFromText)),
  };
}
