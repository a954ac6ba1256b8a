import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { messageOf } from "../../errors.js";
import { textOfFile } from "../../scenario/files/text-file.js";
import { LARGEST_FILE } from "../../scenario/limits.js";
import type { Link } from "../../scenario/link/index.js";
import { listed } from "../../words.js";
import { parseLink } from "../state/outlines.js";
import type { OpenOptions } from "../state/use-navigation.js";
import { fileJob } from "../work/client.js";

/** A scenario file's link, with what to call its party and what to say of the parts that are left out. */
export async function readScenario(
  text: string,
  name: string,
  rules?: string,
): Promise<[Link, OpenOptions]> {
  const { fragment, partyName, lost } = await fileJob("openScenario", text, name, rules);
  const notice = `The calculator has left out some of ${name}: ${listed(lost)}. What you save from here will not have that, so keep the file.`;
  return [parseLink(fragment).link, { partyName, notice: lost.length > 0 ? notice : undefined }];
}

/** A button that asks for a file, and then why that could not be used. */
export function OpenFile({
  label,
  onText,
}: {
  label: string;
  onText(text: string, name: string): Promise<void>;
}): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState("");
  const read = async (input: HTMLInputElement): Promise<void> => {
    const [file] = input.files ?? [];
    // So that the same file, once mended, counts as a change.
    input.value = "";
    if (!file) return;
    try {
      setProblem("");
      const bytes = await file.slice(0, LARGEST_FILE + 1).arrayBuffer();
      await onText(textOfFile(new Uint8Array(bytes), file.name), file.name);
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  return (
    <>
      <button type="button" onClick={() => picker.current?.click()}>
        {label}
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => read(currentTarget)}
      />
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </>
  );
}
