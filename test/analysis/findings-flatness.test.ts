import { expect, test } from "vitest";
import { commonValue, flatness } from "../../src/analysis/figures/noise.js";

const known = (error, ...values) => values.map((value) => ({ value, error }));

test("exact figures are flat only if they are equal", () => {
  expect(flatness(known(0, 0.3, 0.1 + 0.2))).toMatchObject({ kind: "exact", margin: 0 });
  expect(flatness(known(0, 0.3, 0.300001)).kind).toBe("varies");
});

test("simulated figures are flat within a margin that covers each of them", () => {
  const flat = flatness(known(0.0005, 0.5, 0.5005, 0.4995));
  expect(flat.kind).toBe("close");
  expect(flat.margin).toBeGreaterThan(0.0005 + 3 * 0.0005);
  expect(flat.margin).toBeLessThan(0.003);
  expect(flatness(known(0.0005, 0.5, 0.51)).kind).toBe("varies");
});

test("noise that could hide a difference that matters is not flat", () => {
  for (const values of [
    known(0.002, 0.0073, 0.0047),
    known(0.002, 0.9927, 0.9953),
    known(0.02, 0.5, 0.5),
    [],
  ]) {
    expect(flatness(values).kind).toBe("unsure");
    expect(commonValue(values)).toBeUndefined();
  }
});

test("one exact figure does not make its neighbours exact", () => {
  expect(commonValue([...known(0, 0.0056), ...known(0.0005, 0.008, 0.005)])).toBeUndefined();
  const common = commonValue([...known(0, 0.5), ...known(0.0005, 0.5004)]);
  expect(common.error).toBeGreaterThan(0);
  expect(common.margin).toBeGreaterThan(0.0004);
});
