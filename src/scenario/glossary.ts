// A glossary lists the names and labels of a system's parameters and quantities. A quantity is what can
// be reported of a cell: an outcome, an event, a tally or a fact. Each result carries a glossary.
import { InputError } from "../errors.js";
import type { Glossary, Quantity } from "../result.js";
import type { System } from "../systems/definition.js";
import { nameInWords } from "../words.js";

export const WORTH: Quantity = {
  name: "worth",
  kind: "tally",
  label: "Worth",
  help: "what the players play for",
  tone: "good",
  featured: true,
  worth: true,
};

/**
 * A game with choices also reports the mean of what the players play for. That is left out if one of the
 * `declared` measures is the same thing, or if there is a condition, as the mean is over all trials.
 */
function worthQuantities({ play, condition }: System, declared: Quantity[]): Quantity[] {
  const has = (name: string): boolean =>
    declared.some((each) => each.name === name && each.kind !== "fact");
  if (!play || condition || has(play.for.replace(/^-\s*/, ""))) return [];
  return declared.some(({ name }) => name === WORTH.name)
    ? [{ ...WORTH, name: "play-worth", label: "Worth of play" }]
    : [WORTH];
}

/** A system's measures and then its facts. */
export function quantitiesOf(system: System): Quantity[] {
  const { outcomes, events, tallies, facts } = system;
  const groups = { outcome: outcomes, event: events, tally: tallies, fact: facts };
  const declared: Quantity[] = Object.entries(groups).flatMap(([kind, group]) =>
    Object.entries(group ?? {}).map(([name, { label, help, tone, featured }]) => ({
      name,
      kind: kind as Quantity["kind"],
      label,
      help,
      tone,
      featured,
    })),
  );
  return declared.toSpliced(
    declared.length - Object.keys(facts ?? {}).length,
    0,
    ...worthQuantities(system, declared),
  );
}

/**
 * The quantity that a search optimises by default: the players' goal in a game with choices, or
 * else the first outcome. A sole outcome is certain, so a featured quantity is then preferred.
 */
export function aimOf(system: System): Quantity {
  const quantities = quantitiesOf(system);
  const [, minus, name] = /^(-?)\s*(.*)/.exec(system.play?.for ?? "") ?? [];
  const goal = quantities.find((each) => each.name === name && each.kind !== "fact");
  if (goal) return { ...goal, tone: minus ? "bad" : "good" };
  const isCertain = Object.keys(system.outcomes).length === 1;
  const shown = isCertain ? quantities.find(({ featured }) => featured) : undefined;
  return quantities.find(({ worth }) => worth) ?? shown ?? quantities[0];
}

/** Each kind in words, in the order in which the kinds are listed. */
const KINDS: Record<Quantity["kind"], string> = {
  outcome: "a chance",
  event: "a chance",
  tally: "a mean",
  fact: "a fact",
};

/** The quantities of several systems, sorted by kind. Of two with one name, the first is kept. */
export function quantitiesAmong(systems: System[]): Quantity[] {
  const all = systems.flatMap(quantitiesOf);
  const first = all.filter((one) => all.find(({ name }) => name === one.name) === one);
  const sorted = Object.keys(KINDS).flatMap((kind) => first.filter((each) => each.kind === kind));
  // Rules with no `end`, such as a roll for a total, have the one outcome "done", which says nothing.
  const onlyDone =
    "recipe" in systems[0] && sorted[0].name === "done" && /event|tally/.test(sorted[1]?.kind);
  return onlyDone ? sorted.slice(1) : sorted;
}

/** Refuses systems that use one name for unlike things, which would then be compared. */
export function checkComparable([base, ...others]: System[]): void {
  if (others.length === 0) return;
  const known = quantitiesAmong([base, ...others]);
  for (const system of others) {
    for (const { name, kind } of quantitiesOf(system)) {
      const first = KINDS[known.find((each) => each.name === name)?.kind ?? kind];
      if (first !== KINDS[kind])
        throw new InputError(
          `${name} is ${KINDS[kind]} in ${system.name}, but ${first} in the rules that it is compared with. Give one of them another name`,
        );
    }
  }
}

/** The glossary of a system and of the `others` that it is compared with. `rules` are the named rules that are replaced. */
export function glossaryOf(system: System, others: System[] = [], rules: string[] = []): Glossary {
  const parameters: Glossary["parameters"] = {};
  for (const each of [system, ...others]) {
    for (const [name, parameter] of Object.entries(each.parameters)) {
      const { kind, label, phrase, help, basis, choices } = parameter;
      if (!Object.hasOwn(parameters, name))
        parameters[name] = { kind, label, phrase, help, basis, choices };
    }
  }
  for (const name of rules) parameters[name] ??= { kind: "rule", label: nameInWords(name) };
  return { title: system.title, parameters, quantities: quantitiesAmong([system, ...others]) };
}
