import { expect, test } from "vitest";
import { AnswerCache } from "../../src/engine/answer-cache.js";

test("finds each answer once for each method, and hands out copies", async () => {
  const cache = new AnswerCache();
  const asked = [];
  const get = (dice, method) =>
    cache.get(
      dice.map((n) => ({ n })),
      method,
      async (cells) => {
        asked.push(cells.map(({ n }) => n));
        return cells.map(({ n }) => ({ measures: { total: { value: n } } }));
      },
    );
  const [first] = await get([1, 2, 1], "exact");
  first.measures.total.value = 99;
  const again = await get([3, 1], "exact");
  await get([1], "simulate");
  expect(again.map(({ measures }) => measures.total.value)).toEqual([3, 1]);
  expect(asked).toEqual([[1, 2], [3], [1]]);
});
