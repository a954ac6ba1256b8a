import fc from "fast-check";
import { builtInSystems, findingsOf, run } from "ritual-odds";
import { expect, test } from "vitest";
import { expectFaithfulText } from "../support/claim-texts.js";
import { expectTrue, KINDS, sheetOf } from "../support/claims.js";
import { anySweep } from "../support/sweeps.js";
import { oneWorker } from "../support/workers.js";

const SWEEPS = 25;

/** A simulation in which every third cell also knows its exact answer. */
function mixed(simulated, exact) {
  const result = structuredClone(simulated);
  for (const [index, cell] of result.cells.entries()) {
    if (index % 3 !== 0 || cell.status !== "ok") continue;
    for (const [name, estimate] of Object.entries(cell.measures))
      estimate.exact = exact.cells[index].measures[name].value;
  }
  return result;
}

test("every finding is true of its cells and of the exact odds, and its text says the same", async () => {
  const seen = { exact: new Set(), simulated: new Set(), mixed: new Set() };
  for (const { name } of Object.values(builtInSystems)) {
    const { glossary } = await run({ system: name, trials: 100 });
    const quantities = glossary.quantities.map((quantity) => quantity.name);
    const sweeps = fc.sample(anySweep(name, quantities), {
      seed: 11,
      numRuns: SWEEPS,
      unbiased: true,
    });
    for (const [index, sweep] of sweeps.entries()) {
      const exact = await run({ ...sweep, engine: "exact" }, oneWorker);
      const simulated = await run({ ...sweep, trials: index % 4 ? 20_000 : 500 }, oneWorker);
      const results = { exact, simulated, mixed: mixed(simulated, exact) };
      for (const [source, result] of Object.entries(results)) {
        const findings = findingsOf(result);
        const [shown, truth] = [sheetOf(result), sheetOf(result, exact)];
        expect(findings.length).toBeLessThanOrEqual(3);
        expect(findings.flatMap((finding) => finding.name ?? []).sort()).toEqual(
          Object.keys(sweep.variants ?? {}).sort(),
        );
        for (const finding of findings) {
          seen[source].add(finding.kind);
          try {
            expectTrue(shown, finding);
            expectTrue(truth, finding);
            expectFaithfulText(shown, finding);
          } catch (cause) {
            throw new Error(`${source} ${JSON.stringify(sweep)}\n${finding.text}`, { cause });
          }
        }
      }
    }
  }
  for (const kinds of Object.values(seen)) expect([...kinds].sort()).toEqual(KINDS.toSorted());
});
