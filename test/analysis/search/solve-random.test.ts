import fc from "fast-check";
import { builtInSystems, run, solve as solveUnchecked } from "ritual-odds";
import { describe, expect, test } from "vitest";
import { paramsOf } from "../../support/arbitrary.js";
import { memoized } from "../../support/memo.js";
import { storable } from "../../support/stored.js";
import { oneWorker } from "../../support/workers.js";

const solve = storable(solveUnchecked);
const between = (min, max) => fc.integer({ min, max });

/** Terms short enough for the exact engine, with an order small enough to run short of givers. */
const SHORT_TERM = fc.record({
  duration: fc.constant("month"),
  days: between(1, 6),
  method: fc.constantFrom("tended", "anchored"),
  "month-cost": between(1, 3),
  "recovery-days": between(1, 3),
  "qp-per-bonus": between(1, 3),
  "bonus-per-magery": between(0, 1),
  "great-every": between(0, 3),
  order: between(0, 12),
  congregation: between(0, 6),
  qp: between(0, 3),
  attendance: fc.constantFrom(1, 1, 0.7),
  wither: fc.boolean(),
  "tended-roll": fc.constantFrom("once", "daily"),
});

/** Dice that explode on most faces are slow to compute, and are no harder to search. */
const RARE_EXPLOSIONS = fc.record({ "explode-on": between(9, 10) });
const QUICK = { "ceremony-upkeep": SHORT_TERM, "roll-keep": RARE_EXPLOSIONS };

function typed(system, name, value) {
  return system.parameters[name].kind === "chance" ? `${(value * 100).toFixed(2)}%` : value;
}

/** A situation, and some neighbouring values of one of `names` to look among. */
function questionsOf(system, names) {
  const extra = QUICK[system.name] ?? fc.constant({});
  return fc
    .tuple(paramsOf(system, true), extra, fc.constantFrom(...names), between(1, 3))
    .map(([params, more, name, stride]) => {
      const { kind, min, max, choices } = system.parameters[name];
      const given = Object.entries({ ...params, ...more }).filter(
        ([key]) => key !== name && !system.parameters[key].replaces?.includes(name),
      );
      const set = Object.fromEntries(given.map(([key, value]) => [key, typed(system, key, value)]));
      const most =
        {
          rokugan: 7,
          "ceremony-upkeep": name === "days" ? 5 : 24,
          "roll-keep": name === "tn" ? 40 : 12,
        }[system.name] ?? 40;
      const values = {
        whole: `${name === "explode-on" ? 7 : min}..${Math.min(max, min + most * (max > 999 && most > 24 ? stride : 1))}`,
        decimal: `${min}..${min + stride}:0.05`,
        chance: "0%..100%:10%",
        switch: "false,true",
        choice: Object.keys(choices ?? {}).join(),
      }[kind];
      return { set, name, values };
    });
}

/** Where a target is put: on which quantity, and by which of the values that it takes. */
const AIMS = fc.array(
  fc.record({ quantity: fc.nat(), place: fc.nat(), sign: fc.constantFrom(">=", "<=", ">", "<") }),
  { minLength: 1, maxLength: 3 },
);

function amountOf(cell, { name, kind }) {
  return kind === "fact" ? cell.facts[name] : cell.measures[name].value;
}

/** A fact's target is one of its values. One on the odds is just beside one, so that rounding has no say. */
function targetFor({ cells, glossary }, { quantity: which, place, sign }, offset) {
  const quantities = glossary.quantities.filter(({ name }) => name !== "unfunded");
  const quantity = quantities[which % quantities.length];
  const legal = cells.filter(({ status }) => status === "ok");
  const near = (legal.length > 0 && amountOf(legal[place % legal.length], quantity)) || 0;
  if (quantity.kind === "fact") {
    const bound = Number(near.toFixed(3));
    return { quantity, sign, bound, text: `${quantity.name}${sign}${bound}` };
  }
  const beside = Number(near.toFixed(4)) + (place % 2 ? offset : -offset);
  const bound = quantity.kind === "tally" ? beside : Math.min(0.9998763, Math.abs(beside));
  const number = quantity.kind === "tally" ? bound.toFixed(7) : `${(bound * 100).toFixed(5)}%`;
  return { quantity, sign, bound, text: `${quantity.name}${sign}${number}` };
}

function isRolled(cell) {
  return cell.status === "ok" && !cell.unfunded && cell.measures.rites?.value !== 0;
}

function meets(cell, { quantity, sign, bound }) {
  const value = amountOf(cell, quantity);
  return { ">=": value >= bound, "<=": value <= bound, ">": value > bound, "<": value < bound }[
    sign
  ];
}

describe.each(builtInSystems.map((system) => [system.name, system]))("%s", (_, system) => {
  const signed = Object.keys(system.signatures ?? {});
  const names = Object.keys(system.parameters).filter((name) => !system.parameters[name].replaces);
  const sweep = memoized(({ set, name, values }) =>
    run({ system, set, sweep: { [name]: values }, engine: "exact" }, oneWorker),
  );

  test.each([
    ["the default engine", undefined, 60],
    ["the simulator", "simulate", 30],
  ])("with %s, solve claims only what trying every value shows", async (_name, engine, numRuns) => {
    const questions = questionsOf(system, [...names, ...signed, ...signed, ...signed]);
    let proven = 0;
    const property = fc.asyncProperty(
      questions,
      AIMS,
      fc.boolean(),
      async (question, aims, largest) => {
        const { set, name, values } = question;
        const all = await sweep(question);
        const targets = aims.map((aim) => targetFor(all, aim, engine ? 0.0712371 : 0.0001237));
        const ordered = largest ? all.cells.toReversed() : all.cells;
        const hit = ordered.find(
          (cell) => isRolled(cell) && targets.every((each) => meets(cell, each)),
        );
        const goal = {
          for: `${name}=${values}`,
          targets: targets.map(({ text }) => text),
          largest,
        };
        const { cells, search } = await solve(
          { system, set, engine, trials: 2000 },
          goal,
          oneWorker,
        );
        const [cell] = cells;

        expect(search.exhaustive).toBe(true);
        expect(cell.search.proven).toBe(cell.tooClose === undefined);
        if (!engine) expect(cell.search.proven).toBe(true);
        if (!cell.search.proven) return;
        proven++;
        expect(cell.solved ? cell.params : undefined).toEqual(hit?.params);
        if (hit && !engine) expect(cell.measures).toEqual(hit.measures);
        const { evaluated, ruledOut } = cell.search;
        expect(evaluated + ruledOut).toBe(hit ? ordered.indexOf(hit) + 1 : ordered.length);
        if (!cell.search.best) return;
        const [{ quantity, sign }] = targets;
        const score = (each) => (sign[0] === ">" ? 1 : -1) * amountOf(each, quantity);
        const own = score(ordered.find(({ params }) => params[name] === cell.params[name]));
        expect(ordered.filter((each) => isRolled(each) && score(each) > own + 1e-8)).toEqual([]);
      },
    );
    await fc.assert(property, { seed: 11, numRuns });
    expect(proven).toBeGreaterThan(numRuns / 4);
  });

  test.each(signed)("the signature of %s keeps its promise", async (name) => {
    let compared = 0;
    const property = fc.asyncProperty(questionsOf(system, [name]), async (question) => {
      const { cells, glossary } = await sweep(question);
      const measures = glossary.quantities.filter(({ kind }) => kind !== "fact").map((q) => q.name);
      const contextOf = (cell) => {
        const given = { ...question.set, [name]: cell.params[name] };
        const p = {};
        for (const [key, { kind, default: usual }] of Object.entries(system.parameters)) {
          const value = given[key] ?? usual;
          p[key] = kind === "chance" && typeof value === "string" ? parseFloat(value) / 100 : value;
        }
        return { ...p, ...system.derive(p, system.rules) };
      };
      for (const measure of measures) {
        const keys = cells.map((cell) =>
          cell.status === "ok"
            ? `${!cell.unfunded} ${system.signatures[name](contextOf(cell), [measure])}`
            : cell.parameter,
        );
        for (const key of new Set(keys)) {
          const [first, last] = [keys.indexOf(key), keys.lastIndexOf(key)];
          expect(new Set(keys.slice(first, last + 1)).size).toBe(1);
          const alike = cells.slice(first, last + 1).filter(({ status }) => status === "ok");
          for (const cell of alike.slice(1)) {
            expect(cell.measures[measure].value).toBeCloseTo(alike[0].measures[measure].value, 11);
            compared++;
          }
          for (const fact of Object.keys(system.facts)) {
            const ways = alike
              .slice(1)
              .map((cell, i) => Math.sign(cell.facts[fact] - alike[i].facts[fact]));
            expect(ways.includes(1) && ways.includes(-1)).toBe(false);
          }
        }
      }
    });
    await fc.assert(property, { seed: 12, numRuns: 25 });
    expect(compared).toBeGreaterThan(100);
  });
});
