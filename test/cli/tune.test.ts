import { resolve } from "node:path";
import { expect, test } from "vitest";
import { inProcessSandbox } from "../support/in-process.js";

const { cli, json } = inProcessSandbox();
const lastOdds = ({ cells }, count) =>
  cells.slice(-count).map(({ measures }) => measures.ruin.value);

test.each([
  [
    `"${resolve("examples/blades-group-action.rules")}" --crew 3..5 --measure "ruin = trauma and not success"`,
    "--vary stress-left --vary rating",
  ],
  [
    'rokugan --ring 3..5 --participants "ring - 1" --distraction 2% --measure "ruin = backlash and not success"',
    "--vary break-tn",
  ],
])("a proposal's variant gives its odds again: %s", async (question, vary) => {
  const tuned = await json(`tune ${question} ${vary} --target "ruin<=1%" --top 1`);
  const [{ meets, variant }] = tuned.proposals;
  const again = await json(`run ${question} --variant "${variant}" --engine exact`);
  expect(meets).toBe(true);
  expect(Math.max(...lastOdds(again, 3))).toBeLessThanOrEqual(0.01);
  expect(lastOdds(tuned, 3)).toEqual(lastOdds(again, 3).map((odds) => expect.closeTo(odds, 12)));
});

test("a report shades the targets, and its command makes it again; a miss exits with 1", async () => {
  const { code, out } = await cli(
    'tune pool --dice 2..5 --vary difficulty --target "success in 20%..21% at dice=3..4" --top 2 --format html',
  );
  expect(code).toBe(1);
  expect(out).toContain("None of the 8 changes meets the target.");
  expect(out).toMatch(/fill="#dde5d0"[^>]*><rect/);
  const text = out.replace(/<[^>]*>/g, "").replaceAll("&quot;", '"');
  const [, command] = /ritual-odds (tune .*?) --out report.html/.exec(text);
  expect((await cli(`${command} --format html`)).out).toBe(out);
});

test("rolls side by side can be cut down to one", async () => {
  const { roll, cases, cells } = await json("roll 3d6 4d6kh3 2d10 --sort total --top 1");
  expect({ roll, cases, cells: cells.length }).toEqual({ roll: ["4d6kh3"], cases: [], cells: 1 });
});
