import type { Glossary, Quantity } from "../result.js";
import type { System } from "../systems/definition.js";

/** A system's measures and then its facts. */
export function quantitiesOf({ outcomes, events, tallies, facts }: System): Quantity[] {
  const groups = { outcome: outcomes, event: events, tally: tallies, fact: facts };
  return Object.entries(groups).flatMap(([kind, group]) =>
    Object.entries(group ?? {}).map(([name, { label, help, tone, featured }]) => ({
      name,
      kind: kind as Quantity["kind"],
      label,
      help,
      tone,
      featured,
    })),
  );
}

export function glossaryOf(system: System): Glossary {
  const terms = Object.entries(system.parameters).map(
    ([name, { kind, label, phrase, help, basis, choices }]) => [
      name,
      { kind, label, phrase, help, basis, choices },
    ],
  );
  return {
    title: system.title,
    parameters: Object.fromEntries(terms),
    quantities: quantitiesOf(system),
  };
}
