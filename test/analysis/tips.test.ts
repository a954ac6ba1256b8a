import { run } from "ritual-odds";
import { expect, test } from "vitest";
import { tipsOf } from "../../src/analysis/advice/tips.js";
import { oneWorker } from "../support/workers.js";

const rules = `given dice = 2 in 0..3
good won
bad hurt
if chance(dice / 10): mark hurt
if chance(dice / 4): end won
end lost`;

test("a move that lowers a risk shows what it costs, and is not advised if it gives up all hope", async () => {
  const values = [{ dice: 1 }, { dice: 0 }, { dice: 3 }];
  const result = await run({ rules, engine: "exact", variants: { ...values } }, oneWorker);
  const [won, hurt] = ["won", "hurt"].map((name) =>
    result.glossary.quantities.find((each) => each.name === name),
  );
  const moves = values.map((each) => ({ kind: "players", values: each }));
  expect(tipsOf({}, result, moves, hurt)).toMatchObject([
    {
      values: { dice: 1 },
      gain: expect.closeTo(0.1, 12),
      costs: [[won, { value: expect.closeTo(-0.25, 12) }]],
    },
  ]);
});
