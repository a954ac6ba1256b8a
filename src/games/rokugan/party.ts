// How a party's shugenja become a ritual's parameters.
import { automatic, rosterText } from "../../systems/parameters.js";
import { absent, knows, type PartyRules } from "../../systems/party.js";
import { parameters } from "./parameters.js";

const { ring, insight, willpower, distraction } = parameters;

export const party: PartyRules = {
  kinds: [
    {
      label: "a shugenja",
      stats: {
        ring,
        insight,
        willpower,
        distraction: automatic({ ...distraction, label: "Own distraction" }),
        knows,
        absent,
      },
    },
  ],
  decides: [
    "ring",
    "insight",
    "willpower",
    "participants",
    "helper-ring",
    "helper-willpower",
    "roster",
  ],
  risk: "backlash",
  beside: ["wounds"],
  shares: ["wounded", "wounds"],
  chanceOfAny: { wounded: "wounds" },
  paramsOf([leader, ...helpers]) {
    const { ring, insight, willpower, distraction: own } = leader.stats;
    const rows = helpers.map(({ stats }) =>
      [stats.ring, stats.willpower, stats.distraction].filter((each) => typeof each === "number"),
    );
    return {
      ring,
      insight,
      willpower,
      ...(rows.length > 0 ? { roster: rosterText(parameters.roster, rows) } : { participants: 1 }),
      ...(own !== undefined && { "leader-distraction": own }),
    };
  },
};
