// An outline is what the calculator's page knows of a rule file: its names, labels and ranges as
// plain data, and none of its rules. A worker compiles the file and sends the outline, from which
// the page makes a system that cannot be played, but is enough for a form and a link.

import { games } from "../../games/index.js";
import type { System } from "../../systems/definition.js";
import type { Params, Value } from "../../systems/parameters.js";
import type { PartyChanges, StatParty } from "../../systems/party.js";
import { extendedParty, statParty } from "../../systems/stat-party.js";
import { trusted } from "../../systems/trust.js";
import { quantitiesAmong } from "../glossary.js";
import { uncompiled } from "./rules.js";

const DESCRIBING = [
  "title",
  "game",
  "parameters",
  "outcomes",
  "events",
  "tallies",
  "rulings",
  "namedRules",
  "long",
] as const;

export type Outline = Pick<System, (typeof DESCRIBING)[number]> & {
  facts: System["outcomes"];
  /** The built-in system whose kind of party it takes. */
  partyOf?: string;
  /** Or else its own. */
  party?: StatParty;
  /** What a file changes of the built-in system's party. */
  partyChanges?: PartyChanges;
};

/** A value for each of a roll's names. The command asks for them, but a form must start somewhere. */
export function startingValues({ parameters }: System): Params {
  const values: Record<string, Value> = {};
  for (const [name, { default: usual, unset, kind, min, max }] of Object.entries(parameters)) {
    if (usual !== null || unset) continue;
    const number = kind === "chance" ? 0.5 : Math.max(min, Math.min(max, 1));
    values[name] = kind === "switch" ? false : number;
  }
  return values;
}

export function outlineOfSystem(system: System): Outline {
  const { base = system.party, changes: partyChanges } = system.party?.extended ?? {};
  const partyOf = games.find(({ party }) => party && party === base)?.name;
  const described = Object.fromEntries(DESCRIBING.map((key) => [key, system[key]]));
  // JSON leaves out the functions.
  const outline: Outline = JSON.parse(
    JSON.stringify({
      ...described,
      facts: system.facts ?? {},
      partyOf,
      partyChanges,
      party: system.party?.data,
    }),
  );
  for (const [name, value] of Object.entries(startingValues(system)))
    outline.parameters[name].default = value;
  if (quantitiesAmong([system])[0].kind !== "outcome") outline.outcomes = {};
  return outline;
}

export function systemOfOutline(
  name: string,
  { facts, partyOf, partyChanges, party, ...outline }: Outline,
): System {
  const valueless = Object.entries(facts).map(([key, fact]) => [key, { ...fact, of: () => null }]);
  const base = games.find((system) => system.name === partyOf)?.party;
  const ofGame = base && partyChanges ? extendedParty(base, partyChanges) : base;
  return trusted({
    ...uncompiled(name),
    ...outline,
    facts: Object.fromEntries(valueless),
    party: party ? statParty(party) : ofGame,
  });
}
