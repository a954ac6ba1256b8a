import { existsSync } from "node:fs";
import { InputError } from "../../errors.js";
import { EXAMPLES } from "../../generated/examples.js";
import { gameTextOf } from "../../language/index.js";
import { rulesAnswer } from "../../render/answers/rules.js";
import { type Subject, subjectOf } from "../../scenario/subject.js";
import { readSubject } from "../input/subject.js";
import type { Invocation } from "../options.js";
import { checkOutPath, deliver } from "../output/deliver.js";
import { FORMATS_FOR } from "../output/formats.js";
import { outputOf, publish } from "../output/publish.js";

/** The text of a game, an example or a rule file, as a copy to change. */
function copyOf(subject: Subject | undefined, out: string | undefined): string {
  const text = subject && (subject.text ?? gameTextOf(subject.system));
  if (text === undefined)
    throw new InputError(
      'only a built-in game, an example or a rule file has a text to copy. "ritual-odds rules" lists them',
    );
  // An existing rule file may hold the user's edits, so it is never overwritten.
  if (out && /\.rules$/i.test(out) && existsSync(out))
    throw new InputError(`there is already a ${out}. Give --out another name`);
  return text;
}

export async function rulesCommand({ args, options, systems, plugins }: Invocation): Promise<void> {
  const read = args.length > 0 ? await readSubject(args, systems) : undefined;
  if (read?.flags.length)
    throw new InputError(`rules takes one system's name, and nothing like ${read.flags[0]}`);
  const subject = read && subjectOf(read.draft, systems);
  const output = await outputOf(options, FORMATS_FOR.rules);
  checkOutPath(options.out, [...(read?.draft.files ?? []), ...plugins]);
  if (output.format === "rules") return deliver(options.out, copyOf(subject, options.out));
  await publish(subject ? rulesAnswer([subject.system]) : rulesAnswer(systems, EXAMPLES), output);
}
