import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dice } from "../../src/dice/roll.js";
import { chainOf, dropChain } from "../../src/engine/chain/index.js";
import { hashState, sameState } from "../../src/engine/chain/state.js";
import { exactOddsOf } from "../../src/engine/exact/estimates.js";
import { computeExactly } from "../../src/engine/exact/index.js";
import { perform } from "../../src/engine/workers/job.js";
import { builtInSystems, rokugan } from "../../src/language/built-in.js";
import { defineSystem } from "../../src/systems/define.js";
import { inspect, situationOf } from "../../src/systems/situation.js";
import { paramsOf } from "../support/arbitrary.js";

const outcomes = { win: { label: "Win" }, lose: { label: "Lose" } };
const game = (parts) =>
  defineSystem({ name: "game", title: "Game", parameters: {}, outcomes, ...parts });
const exactly = (system, given = {}) =>
  exactOddsOf(system, computeExactly(situationOf(system, given), false).totals).measures;

describe("states", () => {
  test.each([
    [{ list: [1, 2] }, { list: [1, 3] }],
    [{ list: [1, 2] }, { list: [1, 2, 0] }],
    [{ a: 1 }, { a: 1, b: 1 }],
    [{ a: 1 }, { a: true }],
    [{ a: 0.1 }, { a: 0.10000000001 }],
  ])("%j is not %j", (left, right) => {
    expect([sameState(left, right), sameState(right, left)]).toEqual([false, false]);
    expect(sameState(left, structuredClone(left))).toBe(true);
  });

  test("fractions spread over hashes as whole numbers do", () => {
    const hashes = new Set(
      Array.from({ length: 1000 }, (_, index) => hashState({ v: index / 7e5 })),
    );
    expect(hashes.size).toBeGreaterThan(995);
  });

  test("that differ only inside a list stay apart, and equal ones are one node", () => {
    const chain = chainOf(situationOf(game({ turn: () => "win" }), {}));
    expect(chain.node({ list: [1, 2] })).toBe(chain.node({ list: [1, 2] }));
    expect(chain.node({ list: [1, 2] })).not.toBe(chain.node({ list: [2, 1] }));
  });
});

test("the rules run once for a branch, however many trials take it", () => {
  let turns = 0;
  const system = game({
    turn(_p, trial) {
      turns++;
      return trial.sum(1, 6) > 2 ? "win" : "lose";
    },
  });
  const situation = situationOf(system, {});
  chainOf(situation);
  turns = 0;
  computeExactly(situation, false);
  computeExactly(situation, false);
  expect(turns).toBe(6);
});

describe("probability that is not followed", () => {
  test("is within the bounds, when unlikely states are dropped", () => {
    // After 70 tosses, all heads is a state of 2⁻⁷⁰ in a crowd of 71.
    const { win, lose } = exactly(
      game({
        start: () => ({ tosses: 0, heads: 0 }),
        turn(_p, trial, state) {
          if (state.tosses++ === 70) return state.heads === 70 ? "win" : "lose";
          state.heads += Number(trial.chance(0.5));
        },
      }),
    );
    expect(win.value).toBe(0);
    expect(win.high).toBeGreaterThanOrEqual(2 ** -70);
    expect([win.certain, lose.certain]).toEqual([undefined, undefined]);
  });

  test("is within the bounds, and never reaches the rules, when dice explode too often", () => {
    let highest = 0;
    const { win } = exactly(
      game({
        turn(_p, trial) {
          const total = trial.roll(dice(1, 10, { compound: true }));
          highest = Math.max(highest, total);
          return total > 300 ? "win" : "lose";
        },
      }),
    );
    expect(highest).toBeLessThan(250);
    expect(win).toEqual({ value: 0, low: 0, high: expect.any(Number) });
    expect(win.high).toBeGreaterThanOrEqual(1e-30);
    expect(win.high).toBeLessThan(1e-21);
  });
});

describe("a chain that is kept from cell to cell", () => {
  test("keeps the turns that read nothing which has changed", () => {
    const firstTurn = (given) => {
      const chain = chainOf(situationOf(rokugan, { distraction: 0.02, ...given }));
      computeExactly(situationOf(rokugan, { distraction: 0.02, ...given }), false);
      return chain.turnFrom(chain.start());
    };
    const first = firstTurn({});
    expect(firstTurn({ distraction: 0.07, tn: 33 })).toBe(first);
    expect(firstTurn({ ring: 4 })).not.toBe(first);
    expect(firstTurn({})).toBe(first);
  });

  test.each(builtInSystems.map((system) => [system.name, system]))(
    "gives %s the very numbers of a new one",
    (name, system) => {
      const brief = system.long
        ? { days: 4, congregation: 4, order: 9, "year-cost": 1, attendance: 0.7 }
        : {};
      const risky = name === "rokugan" ? { distraction: 0.05 } : {};
      // Each cell changes a little from the last, as in a sweep.
      const cells = [];
      for (const change of fc.sample(paramsOf(system, true), { seed: 21, numRuns: 40 })) {
        const next = {
          ...risky,
          ...brief,
          ...cells.at(-1),
          ...Object.fromEntries(Object.entries(change).slice(0, 2)),
          ...(system.long && { days: 4 }),
        };
        delete next.roster;
        if (!inspect(situationOf(system, next)).illegal) cells.push(next);
      }
      const works = [
        { engine: "exact", distribution: false, limit: 60_000 },
        { engine: "simulate", distribution: true, seed: 1, trials: 3000, byChunk: false },
      ];
      const answers = (afresh) =>
        cells.flatMap((given) =>
          works.map((work) => {
            if (afresh) dropChain();
            return perform([system], {
              system: { name },
              work,
              pieces: [{ cell: 0, given, from: 0, to: 1 }],
            }).done[0];
          }),
        );
      expect(cells.length).toBeGreaterThan(10);
      expect(answers(false)).toEqual(answers(true));
    },
  );
});
