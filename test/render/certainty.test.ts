import { expect, test } from "vitest";

import { distributionOf } from "../../src/analysis/figures/figure.js";
import { run } from "../../src/index.js";
import { comparisonOf, distributionRows } from "../../src/render/table/distribution-rows.js";
import { oneWorker } from "../support/workers.js";

const TOTAL = { name: "total", kind: "tally", label: "Total" };

/** Each chance of a roll's table that reads 100%. */
async function certaintiesOf(roll) {
  const rows = distributionRows(distributionOf((await run({ roll }, oneWorker)).cells[0], TOTAL));
  return rows.flatMap((row) =>
    ["exactly", "atLeast", "atMost"]
      .filter((relation) => row[`${relation}Text`] === "100%")
      .map((relation) => `${relation} ${row.label}`),
  );
}

test.each([
  ["5", ["exactly 5", "atLeast 5", "atMost 5"]],
  ["3d6", ["atLeast 3", "atMost 18"]],
  ["d6!", ["atLeast 1"]],
  ["30d6", []],
])("only what is certain of %s reads 100%%", async (roll, expected) => {
  expect(await certaintiesOf(roll)).toEqual(expected);
});

test("a constant beside a roll is certain too", async () => {
  const { values, columns } = comparisonOf(await run({ roll: ["5", "3d6"] }, oneWorker), TOTAL);
  const at = (column, relation, value) => columns[column][`${relation}Text`][values.indexOf(value)];
  expect([at(0, "exactly", 5), at(0, "atLeast", 4), at(0, "atMost", 9)]).toEqual(
    Array(3).fill("100%"),
  );
  expect([at(1, "atMost", 17), at(1, "atMost", 18)]).toEqual(["99.54%", "100%"]);
});
