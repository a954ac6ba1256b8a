// Sentences on the named people of a circle: the role that each takes, what each pays, and the risk
// that each runs.

import { figureText } from "../../analysis/figures/figure-text.js";
import type { Cell, Estimate, Quantity, Risk } from "../../result.js";
import type { Role } from "../../systems/party.js";
import { capitalised, grouped, listed, nameInWords } from "../../words.js";

/**
 * Looks up a person in a cell's `roles` or `people`. A name may be any text, even "constructor".
 */
export function entryFor<T>(byName: Record<string, T> | undefined, name: string): T | undefined {
  return byName && Object.hasOwn(byName, name) ? byName[name] : undefined;
}

/** One person's share of a tally, or the chance that something befalls them. */
export interface Share {
  quantity: Quantity;
  estimate: Estimate;
  text: string;
}

/**
 * One person's risks, each with its figure as text. `quantities` are those of the result's
 * glossary.
 */
export function sharesIn(risk: Risk | undefined, quantities: Quantity[]): Share[] {
  return Object.entries(risk ?? {}).flatMap(([name, estimate]) => {
    if (typeof estimate === "number") return [];
    const tally = quantities.find((each) => each.name === name && each.kind === "tally");
    const quantity = tally ?? { name, kind: "event", label: nameInWords(name) };
    const sampled = risk?.trials !== undefined && !estimate.certain;
    return { quantity, estimate, text: figureText({ ...estimate, sampled }, quantity) };
  });
}

/** "Wounded", or "Mean wounds". */
export function shareLabel({ quantity: { kind, label } }: Share): string {
  return kind === "tally"
    ? `Mean ${label.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase())}`
    : label;
}

function amountsIn(amounts: Record<string, number> = {}): string {
  const some = Object.entries(amounts).filter(([, amount]) => amount > 0);
  return listed(some.map(([what, amount]) => `${grouped(amount)} ${what}`));
}

/** "1 Faith and 1 Willpower". */
export function paymentOf({ pays }: Role): string {
  return amountsIn(pays) || "nothing";
}

/** "2 Torment", or no words. */
export function gainsOf({ gains }: Role): string {
  return amountsIn(gains);
}

export function broughtBy({ brings = [] }: Role): string {
  return listed(brings.map(capitalised));
}

/** "brings Wind and pays 1 Faith". */
export function dutiesOf(role: Role): string {
  const [brought, gained] = [broughtBy(role), gainsOf(role)];
  if (gained)
    return `${brought && `brings ${brought}, `}pays ${paymentOf(role)}, and gains ${gained}`;
  return `${brought && `brings ${brought}, and `}pays ${paymentOf(role)}`;
}

/** One paragraph on everyone's role, if the cell has roles. */
export function rolesIn(cell: Cell): string[] {
  if (cell.status !== "ok" || !cell.roles) return [];
  const parts = Object.entries(cell.roles).map(
    ([name, role]) => `${name}, as ${role.role}, ${dutiesOf(role)}.`,
  );
  return [parts.join(" ")];
}

/** A line for each person's risks, unless nobody runs any. */
export function risksIn(cell: Cell, quantities: Quantity[]): string[] {
  if (cell.status !== "ok") return [];
  const people = Object.entries(cell.people ?? {}).map(
    ([name, risk]) => [name, sharesIn(risk, quantities)] as const,
  );
  const isNothing = ({ estimate }: Share): boolean => !!estimate.certain && estimate.value === 0;
  if (people.every(([, shares]) => shares.every(isNothing))) return [];
  return people.map(([name, shares]) => {
    const chance = shares.find(({ quantity }) => quantity.kind === "event");
    const means = shares.filter((each) => each !== chance);
    const opening = chance
      ? `${name} is ${chance.quantity.name} ${chance.text} of the time.`
      : `${name}'s share.`;
    return [opening, ...means.map((each) => `${shareLabel(each)}: ${each.text}.`)].join(" ");
  });
}
