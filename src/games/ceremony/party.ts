// How a party's gifted casters become a ceremony's parameters.
import { whole } from "../../systems/parameters.js";
import { absent, knows, type PartyRules } from "../../systems/party.js";
import { working } from "./parameters.js";
import type { Seating } from "./seats.js";

export const party: PartyRules = {
  kinds: [
    {
      label: "a gifted caster",
      stats: {
        magery: working.magery,
        skill: working.skill,
        // A whole party's QP then stay within the circle's range.
        qp: whole({ label: "QP", default: 10, min: 0, max: 50_000 }),
        knows,
        absent,
      },
    },
  ],
  decides: ["magery", "skill", "helpers", "helper-magery", "roster", "qp", "pools"],
  risk: "warp",
  beside: ["effective"],
  paramsOf(people) {
    const [leader, ...helpers] = people.map(({ stats }) => stats);
    return {
      magery: leader.magery,
      skill: leader.skill,
      ...(helpers.length > 0
        ? { roster: helpers.map(({ magery }) => magery).join(" ") }
        : { helpers: 0 }),
      qp: people.reduce((sum, { stats }) => sum + Number(stats.qp), 0),
      pools: people.map(({ stats }) => stats.qp).join(" "),
    };
  },
  rolesOf(_people, _needs, p) {
    const { seats = [] } = (p as unknown as { seating: Seating }).seating;
    return seats.map(({ role, gives }) => ({ role, pays: { QP: gives } }));
  },
};
