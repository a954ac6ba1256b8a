// Writes a party as a scenario file, for the calculator to save and for a report of `best` to show.

import { Document, isCollection, isMap, visit } from "yaml";
import type { WrittenParams } from "../../result.js";
import type { CircleNames, ScenarioDocument } from "../../scenario/files/document.js";
import { ratingsIn } from "../../systems/party.js";

/** The text of a scenario file with a party, a member to a line. */
export function partyFile(
  scenario: ScenarioDocument,
  members: { name: string; stats: WrittenParams }[],
  needs: string[],
  circle?: CircleNames,
): string {
  const statsOf = (stats: WrittenParams): object =>
    typeof stats.lores === "string" ? { ...stats, lores: ratingsIn(stats.lores) } : stats;
  const document = new Document(
    {
      ...scenario,
      needs: needs.length > 0 ? needs : undefined,
      // An object would put the names "2" and "10" in its own order.
      party: new Map(members.map(({ name, stats }) => [name, statsOf(stats)])),
      circle,
    },
    { aliasDuplicateObjects: false },
  );
  // YAML would leave "//" or "Null" bare, and a scenario file would then read it as something else.
  visit(document, {
    Scalar(_, node) {
      const { value } = node;
      if (typeof value === "string" && /^([^\p{L}\d]|null$)/iu.test(value) && !value.includes("\n"))
        node.type = "QUOTE_DOUBLE";
    },
  });
  const party = document.get("party");
  const lines = isMap(party) ? party.items.map(({ value }) => value) : [];
  for (const node of [...lines, document.get("needs"), document.getIn(["circle", "with"])])
    if (isCollection(node)) node.flow = true;
  return document.toString({ lineWidth: 0, blockQuote: "literal" });
}
