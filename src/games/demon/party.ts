// How a party's Fallen and humans become a ritual's parameters, and the part that each of them takes.
import { whole } from "../../systems/parameters.js";
import {
  absent,
  knows,
  type Member,
  type PartyRules,
  type Role,
  ratingsIn,
} from "../../systems/party.js";
import { capitalised, listed } from "../../words.js";
import { parameters } from "./parameters.js";

const FALLEN = 0;

/** The Faith that someone can give. A human pays for each point with one of Willpower. */
function faithOf({ kind, stats }: Member): number {
  return kind === FALLEN
    ? Number(stats["temporary-faith"] ?? stats.faith)
    : Math.min(Number(stats["faith-potential"]), Number(stats.willpower));
}

/** A mudu can do all that a khauiki can, and lowers the cost too. So every helper who may be one is. */
function isMudu(member: Member): boolean {
  return member.kind === FALLEN && faithOf(member) > 0;
}

function dotsIn({ stats }: Member, lore: string): number {
  return ratingsIn(stats.lores).get(lore) ?? 0;
}

/** Whoever of the ankida and the mudu has the most of a Lore. */
function bestIn([ankida, ...helpers]: Member[], lore: string): Member {
  return helpers
    .filter(isMudu)
    .reduce((best, each) => (dotsIn(each, lore) > dotsIn(best, lore) ? each : best), ankida);
}

export const party: PartyRules = {
  kinds: [
    {
      label: "a Fallen",
      stats: {
        faith: parameters.faith,
        "temporary-faith": parameters["temporary-faith"],
        lores: {
          kind: "ratings",
          label: "Lores",
          help: "fire 4, wind 2",
          min: 0,
          max: 5,
          default: null,
        },
        primary: {
          kind: "name",
          label: "Primary Lore",
          help: "fire",
          min: 0,
          max: 0,
          default: null,
        },
        knows: { ...knows, help: "has it by heart; from a record anyone may lead" },
        absent,
      },
    },
    {
      label: "a human",
      cannotLead: "the ankida must be Fallen",
      stats: {
        "faith-potential": parameters["faith-potential"],
        willpower: whole({ label: "Willpower", default: 3, min: 0, max: 10 }),
        absent,
      },
    },
  ],
  decides: [
    ...["faith", "temporary-faith", "lore", "lores", "ankida-lores", "lowest-lore", "primary-lore"],
    ...["by-heart", "mudu", "mudu-faith", "mudu-reserve"],
    ...["khauiki", "khauiki-kind", "khauiki-faith", "faith-potential", "khauiki-reserve"],
  ],
  needs: { label: "Lores needed", example: "fire, wind" },
  readsRecords: true,
  risk: "botch",
  beside: ["cost", "willpower-spent"],
  paramsOf(people, needs) {
    const [ankida, ...helpers] = people;
    const own = needs.map((lore) => dotsIn(ankida, lore));
    const lowest = Math.min(...needs.map((lore) => dotsIn(bestIn(people, lore), lore)));
    const mudu = helpers.filter(isMudu);
    const khauiki = helpers.filter((each) => !isMudu(each));
    const reserveOf = (givers: Member[]): number | null =>
      givers.length > 0 ? givers.reduce((sum, each) => sum + faithOf(each), 0) : null;
    return {
      faith: ankida.stats.faith,
      "temporary-faith": faithOf(ankida),
      lore: Math.max(...own),
      lores: needs.length,
      "ankida-lores": Math.max(1, own.filter((dots) => dots > 0).length),
      "lowest-lore": lowest,
      "primary-lore": needs.includes(ankida.stats.primary as string),
      ...(ankida.stats.knows === false && { "by-heart": false }),
      mudu: mudu.length,
      "mudu-reserve": reserveOf(mudu),
      khauiki: khauiki.length,
      "khauiki-reserve": reserveOf(khauiki),
    };
  },
  describe(people, needs) {
    const held = needs.map((lore) => {
      const best = bestIn(people, lore);
      const dots = dotsIn(best, lore);
      return `${capitalised(lore)} (${dots > 0 ? `${best.name} has ${dots}` : "none of them can bring it"})`;
    });
    return `It needs ${listed(held)}.`;
  },
  rolesOf(people, needs, p) {
    const [ankida] = people;
    const bringer = (lore: string): Member =>
      dotsIn(ankida, lore) >= Number(p.rank) ? ankida : bestIn(people, lore);
    const owed = { mudu: Number(p.fromMudu), khauiki: Number(p.fromKhauiki) };
    const Torment = p.blasphemy ? Number(p.torment) : 0;
    const tormented = Torment > 0 && { gains: { Torment } };
    return people.map((member): Role => {
      const brings = needs.filter((lore) => bringer(lore) === member);
      if (member === ankida)
        return { role: "ankida", brings, pays: { Faith: Number(p["ankida-faith"]) }, ...tormented };
      const role = isMudu(member) ? "mudu" : "khauiki";
      const Faith = Math.min(faithOf(member), owed[role]);
      owed[role] -= Faith;
      return {
        role,
        brings,
        pays: member.kind === FALLEN ? { Faith } : { Faith, Willpower: Faith },
        ...tormented,
      };
    });
  },
};
