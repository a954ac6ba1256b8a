import type { JSX } from "preact";
import type { Result } from "../../result.js";
import { methodOf, selfCheckOf, simulationOf } from "../captions.js";
import { CommandLine } from "../command-line.js";
import { commandOf, programWith } from "../reproduce.js";
import { toScenarioFile } from "../yaml.js";
import { List } from "./parts.js";

/** What the report rests on, and how to make it again. */
export function Provenance({
  result,
  plugins,
}: {
  result: Result;
  plugins: string[];
}): JSX.Element {
  // A sensitivity's variants are its own steps, and were not asked for.
  const verb = "sensitivity" in result ? "sensitivity" : undefined;
  const asked = verb ? { ...result, variants: [] } : result;
  const line = commandOf(asked, plugins, verb);
  const intervals = simulationOf(result) ? " Each ± is a 95% interval of the simulation." : "";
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
      {!line && <pre>{toScenarioFile(asked)}</pre>}
      <CommandLine
        command={`${line ?? `${programWith(plugins)} ${verb ?? "run"} study.yaml`} --out report.html`}
      />
    </section>
  );
}
