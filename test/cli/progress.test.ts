import { afterEach, expect, test, vi } from "vitest";
import { withProgress } from "../../src/cli/work/progress.js";

afterEach(() => vi.restoreAllMocks());

/** What is written for a run of 50 jobs, with so many done at each time in seconds. */
async function announced(reports, options) {
  const now = vi.spyOn(performance, "now");
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const work = async ({ onProgress }) => {
    for (const [seconds, done] of reports) {
      now.mockReturnValue(seconds * 1000);
      onProgress({ stage: "simulate", done, total: 50 });
    }
  };
  await withProgress({ options: {}, plugins: [] }, work, options);
  return write.mock.calls.join("");
}

const LUMPY = [
  [0, 0],
  [1, 4],
  [2, 4.1],
];

test("a lull between two reports does not make seconds into minutes", async () => {
  expect(await announced(LUMPY)).toBe("Rolling will take about 25 seconds.\n");
});

test("a command that has its own estimate is given no second one", async () => {
  expect(await announced(LUMPY, { announce: false })).toBe("");
});
