// A report's card on its assumptions, its method, and how to make it again.

import { timesFlags } from "../../analysis/transforms/times.js";
import type { Result } from "../../result.js";
import { commandOf, programWith, shellWord } from "../data/command.js";
import { partyFile } from "../data/party-file.js";
import { scenarioDocumentOf } from "../data/scenario.js";
import { toScenarioFile } from "../data/scenario-file.js";
import { type Block, list, paragraph, section } from "../document.js";
import { intervalException, methodOf, selfCheckOf, simulationOf } from "../sentences/method.js";

/** What a command other than `run` needs to add, for its result to be made again. */
interface CommandDetails {
  /** The subcommand, such as "tune". */
  verb?: string;
  /**
   * Fields of the result as the user gave them, where the command has since changed them. `tune`,
   * for one, stores its proposals as variants.
   */
  asked?: Partial<Result>;
  /** The command's own flags, each as a name and a value. */
  flags?: string[][];
  /** A party that the question was about. */
  party?: { members: Parameters<typeof partyFile>[1]; needs: string[]; engine?: Result["engine"] };
  /** A paragraph on how much was searched. */
  effort?: string;
}

/**
 * Puts spaces round a target's comparison. PowerShell drops the quotes round a word with no space
 * in it, and cmd then takes its ">" for a redirection.
 */
function spaced(target: string): string {
  return target.replace(/ ?([<>]=?) ?/g, " $1 ");
}

/** The command that makes the report again, after the scenario file that it needs, if any. */
function instructions(
  result: Result,
  { verb, flags = [], ...details }: CommandDetails,
  plugins: string[],
): Block[] {
  const { before, ...order } = result.order ?? {};
  const { circle } = result;
  const party = circle ? { members: circle.party, needs: circle.needs } : details.party;
  const asked = { ...result, ...before, ...details.asked };
  if (circle) Object.assign(asked, { description: undefined }, circle.before);
  const line = party ? undefined : commandOf(asked, plugins, verb);
  const file = party ? "party.yaml" : "study.yaml";
  const options = [...Object.entries(order), ...flags, ["out", "report.html"]].flatMap(
    ([name, value]) =>
      value === undefined
        ? []
        : `--${name} ${shellWord(name === "target" ? spaced(`${value}`) : value)}`,
  );
  const start = line ?? `${programWith(plugins)} ${verb ?? "run"} ${file}`;
  const command: Block = {
    kind: "code",
    text: [start, ...timesFlags(result), ...options].join(" "),
  };
  if (line) return [command];
  const { members, needs = [], ...settings } = party ?? {};
  const text = members
    ? partyFile(
        { ...scenarioDocumentOf(asked), ...settings },
        members,
        needs,
        circle && { leader: circle.leader, with: circle.with },
      )
    : toScenarioFile(asked);
  return [
    ...paragraph(`Save this as ${file}, then run the command under it.`),
    { kind: "code", text },
    command,
  ];
}

export function provenance(
  result: Result,
  plugins: string[] = [],
  details: CommandDetails = {},
): Block {
  const { assumptions, version, notes } = result;
  const method = [
    `${methodOf(result)}, by ritual-odds ${version}.`,
    simulationOf(result) &&
      `Each ± is a 95% interval of the simulation${intervalException(result)}.`,
    selfCheckOf(result),
    ...notes,
  ];
  return section(
    { look: "card" },
    section(
      { heading: "Assumptions" },
      assumptions.length > 0
        ? list(assumptions)
        : paragraph("Nothing here rests on an assumed ruling."),
    ),
    section(
      { heading: "Method" },
      paragraph(details.effort),
      paragraph(method.filter(Boolean).join(" ")),
    ),
    section({ heading: "To make this again" }, instructions(result, details, plugins)),
  );
}
