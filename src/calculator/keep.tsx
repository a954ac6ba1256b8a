import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CommandLine } from "../render/command-line.js";
import { commandOf } from "../render/reproduce.js";
import { toScenarioFile } from "../render/yaml.js";
import type { Result } from "../result.js";
import { type Link, writeLink } from "../scenario/link.js";
import { Download } from "./download.js";

/** Ways to take the situation away. `result` is its finished answer, if there is one yet. */
export function Keep({ link, result }: { link: Link; result?: Result }): JSX.Element {
  const [said, setSaid] = useState("");
  const command = result && commandOf(result);
  const copy = async (what: string, text: string): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setSaid(`The ${what} is copied.`);
    } catch {
      setSaid(`This browser would not copy it. Here is the ${what}: ${text}`);
    }
  };
  return (
    <section class="card" aria-labelledby="keep-heading">
      <h2 id="keep-heading">Keep this</h2>
      <p class="small">The link holds everything on this page, so a bookmark is a saved party.</p>
      <div class="buttons">
        <button
          type="button"
          onClick={() => copy("link", new URL(`#${writeLink(link)}`, location.href).href)}
        >
          Copy link
        </button>
        <button type="button" disabled={!command} onClick={() => copy("command", command ?? "")}>
          Copy command
        </button>
        <Download
          label="Save scenario"
          name={`${link.system.name}.yaml`}
          type="application/yaml"
          text={result && (() => toScenarioFile(result))}
        />
      </div>
      <p class="small" role="status">
        {said}
      </p>
      {command && <CommandLine command={command} />}
    </section>
  );
}
