import fc from "fast-check";
import { builtInSystems, InputError, run } from "ritual-odds";
import { describe, expect, test } from "vitest";
import { writtenParams } from "../../src/systems/written.js";
import { paramsOf } from "../support/arbitrary.js";
import { SIGMAS, standardError } from "../support/statistics.js";
import { oneWorker } from "../support/workers.js";

const refused = (error) => {
  if (!(error instanceof InputError)) throw error;
};

describe.each(builtInSystems.map((system) => [system.name, system]))("%s", (name, system) => {
  const outcomes = Object.keys(system.outcomes);

  test("the two engines agree on random situations", async () => {
    const brief = system.long ? { days: 9, congregation: 6, order: 20, "year-cost": 2 } : {};
    let compared = 0;
    for (const params of fc.sample(paramsOf(system, true), { seed: 5, numRuns: 60 })) {
      const question = { system: name, set: { ...writtenParams(system, params), ...brief } };
      const exact = (await run({ ...question, engine: "exact" }, oneWorker).catch(refused))
        ?.cells[0];
      if (exact?.status !== "ok") continue;
      const [simulated] = (await run({ ...question, trials: 100_000 }, oneWorker)).cells;
      for (const [measure, estimate] of Object.entries(simulated.measures)) {
        const gap = Math.abs(estimate.value - exact.measures[measure].value);
        expect(gap, `${measure} of ${JSON.stringify(question)}`).toBeLessThan(
          SIGMAS * standardError(estimate) + 1e-9,
        );
      }
      expect(outcomes.reduce((sum, outcome) => sum + exact.measures[outcome].value, 0)).toBeCloseTo(
        1,
        10,
      );
      compared++;
    }
    expect(compared).toBeGreaterThan(15);
  });

  test("every parameter works at either end of its range", async () => {
    for (const [parameter, { kind, min, max, choices, columns }] of Object.entries(
      system.parameters,
    )) {
      const rosters = () => [
        columns.map((column) => column.min).join("/"),
        Array(max)
          .fill(columns.map((column) => column.max).join("/"))
          .join(" "),
      ];
      const special = {
        chance: () => ["0%", "100%"],
        switch: () => [true, false],
        choice: () => Object.keys(choices),
        roster: rosters,
      };
      const sweep = { [parameter]: special[kind]?.() ?? [min, max] };
      for (const engine of ["simulate", "exact"]) {
        for (const cell of (await run({ system: name, sweep, engine, trials: 500 }, oneWorker))
          .cells) {
          if (cell.status === "illegal") expect(cell.reason).not.toMatch(/undefined|NaN/);
          else {
            expect(
              outcomes.reduce((sum, outcome) => sum + cell.measures[outcome].value, 0),
            ).toBeCloseTo(1, 10);
            expect(Object.values(cell.facts).every(Number.isFinite)).toBe(true);
          }
        }
      }
    }
  });

  test("a parameter that is said to have no effect has none", async () => {
    for (const [parameter, { kind, min, max, choices }] of Object.entries(system.parameters)) {
      if (kind === "roster") continue;
      const values = {
        chance: ["0%", "50%"],
        switch: [true, false],
        choice: Object.keys(choices ?? {}),
      }[kind] ?? [min, max];
      const { notes, cells } = await run(
        {
          system: name,
          sweep: { [parameter]: values },
          engine: "exact",
          set: system.long && parameter !== "days" ? { days: 5 } : {},
        },
        oneWorker,
      );
      const [first, ...rest] = cells.map(({ status, facts, measures }) => ({
        status,
        facts,
        measures,
      }));
      if (notes.length > 0) for (const other of rest) expect(other, parameter).toEqual(first);
      else expect(cells).toHaveLength(values.length);
    }
  });
});
