// Lists of numbers: `gifts = list(7)` starts one, `gifts[3]` reads a place, and `gifts[3] = 2` sets it.
// A list is not a value, so it cannot be copied or handed on. Its variable's own slot holds its
// length, and one more slot holds its numbers.
import { fail, textOf } from "../../../source.js";
import type { FormulaOf, Statement } from "../../../syntax/tree.js";
import { applied, constant, type Need, type Term } from "../../program.js";
import type { Variable } from "../scope.js";
import type { FormulaContext } from "./context.js";

/** The compiled player gives a list the same room as a stat of a circle. */
const LONGEST_LIST = 30;

const LENGTH: Need = { what: "the length of a list", least: 1, most: LONGEST_LIST };
const PLACE: Need = { what: "a place in a list", least: 1, most: LONGEST_LIST };

/** Makes a variable a list of zeros, from the formula `list(length)`. */
export function startList(
  compiler: FormulaContext,
  variable: Variable,
  call: FormulaOf<"call">,
): void {
  const { out } = compiler;
  const { args, at } = call;
  if (args.length !== 1) fail(at, "list takes a length, and gives that many zeros: list(7)");
  out.assign(variable, { type: "number", term: compiler.whole(args[0], LENGTH) }, at);
  const { term: length } = out.valueOf(variable, at) as { term: Term };
  variable.list ??= out.slot(variable.name);
  out.program.lists.add(variable.list);
  out.set(variable.list, applied("zeros", [length], at), at);
  out.flow.held.set(variable, { ...out.flow.held.get(variable), type: "list" });
}

/** The list that an item such as `gifts[3]` is in, and the item's index there, from 0. */
function locate(
  compiler: FormulaContext,
  { list: name, place, at }: FormulaOf<"item">,
): [list: Term & { op: "slot" }, index: Term] {
  const { out } = compiler;
  const variable = compiler.variableNamed(name.name);
  const held = variable && out.flow.held.get(variable);
  if (variable?.list === undefined || held?.type !== "list")
    fail(
      name.at,
      `${name.name} ${variable?.list === undefined ? "is not" : "may not be"} a list here. To start one, write ${name.name} = list(7) further up, outside any block`,
    );
  const number = out.toTemporary(compiler.whole(place, PLACE), place.at);
  const length = held.alias ?? { op: "slot", slot: variable.slot };
  const checked = applied("require", [number, applied("<=", [number, length], at)], at, {
    problem: `the list ${name.name} is too short to have a place #`,
  });
  return [{ op: "slot", slot: variable.list }, applied("-", [checked, constant(1)], at)];
}

export function readItem(compiler: FormulaContext, item: FormulaOf<"item">): Term {
  return applied("item", locate(compiler, item), item.at, { name: textOf(item.at) });
}

/** Works out an item's new value, and returns the slot that has it and the function that then stores it. */
export function putItem(
  compiler: FormulaContext,
  { item, sign, value, at }: Statement & { kind: "put" },
): { slot: number; store(): void } {
  const { out } = compiler;
  const [list, index] = locate(compiler, item);
  const name = textOf(item.at);
  const number = compiler.number(value);
  const old = applied("item", [list, index], item.at, { name });
  const slot = out.slot(name);
  out.set(slot, sign ? applied(sign, [old, number], at) : number, at);
  const changed = applied("with", [list, index, { op: "slot", slot }], at);
  return { slot, store: () => out.set(list.slot, changed, at) };
}
