// Writes the inputs of several circles into a program. An input that is the same for them all becomes a
// constant. One that differs, such as their size, is picked from among its values by a slot.
import { InputError } from "../../../errors.js";
import type { SeatedCircle } from "../../../systems/shared-rules.js";
import {
  applied,
  constant,
  type InputTerm,
  type Program,
  settersOf,
  type Term,
} from "../../compile/program.js";
import type { Span } from "../../source.js";

/** What an input comes to in some of the circles. It is null if reading it is an error. */
type InputValue = number | number[] | null;

/** An input's value in one circle, with people renumbered to their seats in the party. */
function valueIn({ seats, p }: SeatedCircle, input: InputTerm, isGroup: boolean): InputValue {
  let value: number | number[];
  try {
    value = input.read(p);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
  if (!isGroup) return value;
  return seats.reduce((group, seat, place) => group | (((value >> place) & 1) << seat), 0);
}

/** The different values of an input, and which of them each circle has. Lists that agree wherever both have a seat are merged. */
function valuesOf(
  input: InputTerm,
  circles: SeatedCircle[],
  isGroup: boolean,
): { values: InputValue[]; ofCircle: number[] } {
  const values: InputValue[] = [];
  const places = new Map<InputValue, number>();
  const ofCircle = circles.map((circle) => {
    const value = valueIn(circle, input, isGroup);
    if (!Array.isArray(value)) {
      if (!places.has(value)) places.set(value, values.push(value) - 1);
      return places.get(value) as number;
    }
    const { seats } = circle;
    const agrees = (list: InputValue): boolean =>
      Array.isArray(list) && value.every((item, i) => (list[seats[i]] ?? item) === item);
    let place = values.findIndex(agrees);
    if (place < 0) place = values.push([]) - 1;
    for (let i = 0; i < value.length; i++) (values[place] as number[])[seats[i]] = value[i];
    return place;
  });
  return { values, ofCircle };
}

/**
 * A copy of a program that reads nothing from its parameters. For each input that differs between the
 * circles it has a new slot, which says which of the input's values this trial has. `picks` has what
 * each circle starts with in those slots.
 */
export function closedOver(
  program: Program,
  circles: SeatedCircle[],
): { closed: Program; picks: Map<number, number[]> } {
  const names = [...program.names];
  const { kinds } = program.seats;
  const picks = new Map<number, number[]>();
  const setters = settersOf(program.instructions);
  const groups = [...setters].flatMap(([slot, sets]) => (kinds.get(slot) === "group" ? sets : []));
  const replacements = new Map<object, Term>();

  const replace = (input: InputTerm, at: Span): Term => {
    const isGroup = groups.some(({ term }) => term === input);
    const { values, ofCircle } = valuesOf(input, circles, isGroup);
    const terms = values.map((value, place): Term => {
      if (typeof value === "number") return constant(value);
      const list = value && Array.from(value, (each) => each ?? 0);
      const read = list ? () => list : () => input.read(circles[ofCircle.indexOf(place)].p);
      return { ...input, input: {}, read: read as InputTerm["read"] };
    });
    if (terms.length === 1) return terms[0];
    const slot = names.push(input.name) - 1;
    picks.set(
      slot,
      ofCircle.map((place) => place + 1),
    );
    return applied("pick", [{ op: "slot", slot }, ...terms], at);
  };
  const close = (term: Term, at: Span): Term => {
    if ("args" in term) return { ...term, args: term.args.map((arg) => close(arg, at)) };
    // A stat that the rules never change is read straight from its input.
    if (term.op === "slot" && kinds.get(term.slot) === "list") {
      const [first, ...changes] = setters.get(term.slot) ?? [];
      if (changes.length === 0 && first?.term.op === "input") return close(first.term, at);
    }
    if (term.op !== "input") return term;
    if (!replacements.has(term.input)) replacements.set(term.input, replace(term, at));
    return replacements.get(term.input) as Term;
  };
  const instructions = program.instructions.map((instruction) => ({
    ...instruction,
    args: instruction.args.map((term) => close(term, instruction.at)),
    sets: instruction.sets.map((set) => ({ ...set, term: close(set.term, instruction.at) })),
  }));
  return { closed: { ...program, names, instructions }, picks };
}
