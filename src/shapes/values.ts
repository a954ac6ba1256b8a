// Each shape that is stored as JSON is declared once in this folder, as a valibot schema. Its type
// and the check of a stored file both come from that. A field that an earlier version did not write
// must be optional. This file has the building blocks.

import * as v from "valibot";

export type TypeOf<Shape extends v.GenericSchema> = v.InferOutput<Shape>;

export const text = v.string();
export const texts = v.array(text);
export const number = v.pipe(v.number(), v.finite());
/** A whole number from 0 up. */
export const natural = v.pipe(v.number(), v.integer(), v.minValue(0));
/** A whole number from 1 up. */
export const count = v.pipe(natural, v.minValue(1));
export const flag = v.boolean();
/** A field that is either true or left out. */
export const trueIfSet = v.optional(v.literal(true));

/**
 * A value as a scenario file would have it: a chance is "2%", and an unset value is a word such as
 * "auto".
 */
export const written = v.union([number, text, flag]);
export const params = v.record(text, written);
export const engine = v.picklist(["simulate", "exact"]);

/** A list with at least one item. */
export function nonEmpty<Item extends v.GenericSchema>(
  item: Item,
): v.GenericSchema<unknown, TypeOf<Item>[]> {
  return v.pipe(v.array(item), v.minLength(1));
}

/** An index into a list of so many items. */
export function indexInto(items: number): v.GenericSchema<number> {
  return v.pipe(natural, v.maxValue(items - 1));
}

export function oneOf(names: string[]): v.GenericSchema<string> {
  return v.picklist(names);
}

/**
 * The first field of some JSON that does not fit a shape. A fault with no field is put down to a
 * cell's "status".
 */
export function faultyField(shape: v.GenericSchema, json: unknown): string | undefined {
  const { issues } = v.safeParse(shape, json, { abortEarly: true });
  return issues && String(issues[0].path?.[0].key ?? "status");
}
