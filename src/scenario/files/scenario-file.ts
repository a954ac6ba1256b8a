import { InputError } from "../../errors.js";
import type { Draft } from "../draft.js";
import { LARGEST_FILE } from "../limits.js";
import { draftFromFields } from "./document.js";
import { YamlReader } from "./yaml.js";

/** Reads a scenario file's text, which is YAML or JSON. `name` is for messages. */
export function draftFromYaml(text: string, name: string): Draft {
  if (text.length > LARGEST_FILE)
    throw new InputError(`${name} is larger than 1 MB, the limit for a scenario file`);
  const fields = new YamlReader(text, name).read();
  if (!fields)
    throw new InputError(
      `${name} is not a scenario: it should start with a line such as "system: rokugan"`,
    );
  const has = (key: string): boolean => fields.some((field) => field.name === key);
  if (has("parts") && !["system", "rules", "roll"].some(has)) {
    throw new InputError(
      has("schema")
        ? `${name} is a stored printing of a book, which only diff reads`
        : `${name} is a book, and not a scenario. Use: ritual-odds book`,
    );
  }
  const draft = draftFromFields(fields);
  if (!draft.system && !draft.rules && !draft.roll)
    throw new InputError(`${name} names no system. Add a line such as "system: rokugan"`);
  return draft;
}
