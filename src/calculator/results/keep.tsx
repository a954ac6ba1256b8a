import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { commandOf } from "../../render/data/command.js";
import { CommandLine } from "../../render/formats/html/command-line.js";
import type { Result } from "../../result.js";
import { type Link, writeMarkedLink } from "../../scenario/link/index.js";
import { Card } from "../controls/card.js";
import { Download } from "../controls/download.js";
import { fileJob } from "../work/client.js";
import type { WorkState } from "../work/use-work.js";

const LOCAL =
  " It names a file on this device, so it opens only here. To send links, put this page on a web host and copy them there.";

/** The card for copying the situation as a link or a command, or saving it as a file. */
export function Keep({ link, answer }: { link: Link; answer: WorkState<Result> }): JSX.Element {
  const fragment = writeMarkedLink(link);
  const [said, setSaid] = useState("");
  useLayoutEffect(() => setSaid(""), [fragment]);
  const { value: result, finished } = answer;
  const file = `${link.system.name}.rules`;
  const command =
    result && commandOf(result.rules ? { ...result, rules: undefined, system: file } : result);
  const copy = async (what: string, text: string, after = ""): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setSaid(`The ${what} is copied.${after}`);
    } catch {
      setSaid(`This browser would not copy it. Here is the ${what}: ${text}`);
    }
  };
  return (
    <Card name="keep" heading="Keep this" work={answer}>
      <p class="small">The link holds everything on this page, so a bookmark saves it all.</p>
      <div class="buttons">
        <button
          type="button"
          onClick={() =>
            copy(
              "link",
              new URL(`#${fragment}`, location.href).href,
              location.protocol === "file:" ? LOCAL : "",
            )
          }
        >
          Copy link
        </button>
        <button
          type="button"
          disabled={!finished || !command}
          onClick={() =>
            copy(
              "command",
              command ?? "",
              result?.rules ? ` It reads ${file}, which Save rules writes.` : "",
            )
          }
        >
          Copy command
        </button>
        <Download
          label="Save scenario"
          name={`${link.system.name}.yaml`}
          type="application/yaml"
          busy={!finished}
          text={result && (() => fileJob("toScenarioFile", result))}
        />
      </div>
      <p class="small" role="status">
        {said}
      </p>
      <div class="figure">
        {command && <CommandLine command={command} />}
        {result && !command && (
          <p class="small">
            No command that suits every terminal can hold this. Save the scenario, and run that.
          </p>
        )}
      </div>
    </Card>
  );
}
