import type { JSX } from "preact";
import type { Result } from "../../result.js";
import { methodOf, selfCheckOf } from "../captions.js";
import { CommandLine } from "../command-line.js";
import { commandOf, programWith } from "../reproduce.js";
import { toScenarioFile } from "../yaml.js";
import { List } from "./parts.js";

/** What the report rests on, and how to make it again. `command` is for one that is not a plain run. */
export function Provenance({
  result,
  plugins,
  command,
}: {
  result: Result;
  plugins: string[];
  command?: string;
}): JSX.Element {
  const line = command ?? commandOf(result, plugins);
  const intervals = result.engine === "simulate" ? " Each ± is a 95% interval." : "";
  return (
    <section class="card">
      <h2>Assumptions</h2>
      {result.assumptions.length > 0 ? (
        <List items={result.assumptions} />
      ) : (
        <p>Nothing here rests on an assumed ruling.</p>
      )}
      <h2>Method</h2>
      <p>
        {methodOf(result)}, by ritual-odds {result.version}.{intervals} {selfCheckOf(result)}{" "}
        {result.notes.join(" ")}
      </p>
      <h2>To make this again</h2>
      {!line && <p>Save this as study.yaml, then run the command under it.</p>}
      {!line && <pre>{toScenarioFile(result)}</pre>}
      <CommandLine
        command={`${line ?? `${programWith(plugins)} run study.yaml`} --out report.html`}
      />
    </section>
  );
}
