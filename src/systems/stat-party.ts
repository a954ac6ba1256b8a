// The parties of rule files. Each is made from plain data, so that the calculator's page can have it too.
import { type Parameter, type Params, rosterNumber, rosterText, type Value } from "./parameters.js";
import {
  absent,
  knows,
  type Member,
  type PartyChanges,
  type PartyRules,
  type StatParty,
} from "./party.js";

/** A member may leave out a stat that a file declares, and then has its default. */
function omissible(stats: StatParty["stats"]): Record<string, Parameter> {
  return Object.fromEntries(
    Object.entries(stats).map(([name, stat]) => [name, { ...stat, usual: true }]),
  );
}

function statOf({ stats }: Member, name: string, stat: Parameter): Value {
  return Object.hasOwn(stats, name) ? stats[name] : stat.default;
}

/** Whether a stat belongs to some of a game's kinds of member, and not to others. */
export function isLackedBySome(party: PartyRules | undefined, name: string): boolean {
  return new Set(party?.kinds.map(({ stats }) => Object.hasOwn(stats, name))).size > 1;
}

/** The party of a file that has a circle of its own. */
export function statParty(data: StatParty): PartyRules {
  const { stats, roster, risk, shares } = data;
  const entries = Object.entries(stats);
  return {
    data,
    kinds: [{ label: "a member", stats: { ...omissible(stats), knows, absent } }],
    decides: [...Object.keys(stats), ...(roster.replaces ?? []), "roster"],
    risk,
    beside: shares.filter((name) => name !== risk),
    shares,
    paramsOf(people) {
      const [leader, ...helpers] = people.map((member) =>
        entries.map(([name, stat]) => statOf(member, name, stat)),
      );
      const rows = helpers.map((row) => row.map((value, i) => rosterNumber(entries[i][1], value)));
      return {
        ...Object.fromEntries(entries.map(([name], i) => [name, leader[i]])),
        ...(rows.length > 0 ? { roster: rosterText(roster, rows) } : { helpers: 0 }),
      };
    },
  };
}

/** A game's party under a file that extends the game. It is the very same party if the file changes nothing of it. */
export function extendedParty(base: PartyRules, changes: PartyChanges): PartyRules {
  const { stats, risk } = changes;
  const entries = Object.entries(stats);
  const isKept = (name: string): boolean =>
    changes.shares.includes(base.chanceOfAny?.[name] ?? name);
  const shares = [...new Set([...(base.shares ?? []).filter(isKept), ...changes.shares])];
  const beside = [...new Set([...changes.beside, ...changes.shares])].filter(
    (name) => name !== risk,
  );
  const isSame = `${[risk, beside, shares]}` === `${[base.risk, base.beside, base.shares ?? []]}`;
  if (isSame && entries.length === 0) return base;
  const ofAll = Object.fromEntries(entries.filter(([name]) => !isLackedBySome(base, name)));
  // For each added stat: the leader's parameter, and the helpers' roster.
  const added = (people: Member[]): Params[] =>
    entries.map(([name, stat]) => {
      const [leader, ...helpers] = people.map((member) =>
        statOf(member, name, isLackedBySome(base, name) ? { ...stat, default: 0 } : stat),
      );
      const rows = helpers.map((value) => [rosterNumber(stat, value)]);
      return {
        [name]: leader,
        ...(rows.length > 0 && { [`roster-${name}`]: rosterText({ columns: [stat] }, rows) }),
      };
    });
  return {
    ...base,
    extended: { base, changes },
    kinds: base.kinds.map((kind) => {
      const { knows: knowing, absent: away, ...own } = kind.stats;
      return {
        ...kind,
        stats: {
          // The first spread puts the game's stats first in order, and the second keeps their
          // definitions.
          ...own,
          ...omissible(ofAll),
          ...own,
          ...(knowing && { knows: knowing }),
          absent: away,
        },
      };
    }),
    decides: [
      ...base.decides,
      ...entries.flatMap(([name]) => [name, `helper-${name}`, `roster-${name}`]),
    ],
    risk,
    beside,
    shares,
    paramsOf: (people, needs) => Object.assign({}, base.paramsOf(people, needs), ...added(people)),
  };
}
