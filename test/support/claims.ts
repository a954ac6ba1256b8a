import { ok as holds } from "node:assert";
import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";

/**
 * Holds findings against the cells that they speak of, the slow and obvious way. It reads only the
 * stored format, and so shares nothing with the code that finds them.
 */

/** A difference that is called clear is at least so many standard errors, and one that is not, at most so many. */
const [CLEAR, HIDDEN] = [3, 7];
/** A true difference may lie so many standard errors beyond the one that was seen. */
const STRAY = 4.5;

/** A result's cells by their coordinates. With `truth`, values come from there, and noise from `result`. */
export function sheetOf(result, truth = undefined) {
  const sizes = [result.cases.length || 1, ...result.axes.map(({ values }) => values.length)];
  const names = ["case", ...result.axes.map(({ name }) => name)];
  const count = sizes.reduce((product, size) => product * size, 1);
  const coordinates = result.cells.map((_, cell) => {
    const at = { variant: Math.floor(cell / count) };
    for (let i = sizes.length - 1, rest = cell % count; i >= 0; i--) {
      at[names[i]] = rest % sizes[i];
      rest = Math.floor(rest / sizes[i]);
    }
    return at;
  });
  const all = [...result.cells.keys()];
  const quantity = (name) => result.glossary.quantities.find((each) => each.name === name);
  const figure = (source, name, index) => {
    const cell = source.cells[index];
    if (cell.status !== "ok") return {};
    if (quantity(name).kind === "fact") return { value: cell.facts[name], error: 0 };
    const { value, low, high, exact, certain } = cell.measures[name];
    if (exact !== undefined && !cell.simulatedOnly) return { value: exact, error: 0 };
    const constant = Number.isInteger(value) && Math.abs(exact - value) <= 1e-11 * value;
    const still = certain || constant || !cell.trials;
    return { value, error: still ? 0 : Math.max(high - value, value - low) / 1.96 };
  };
  const sheet = {
    result,
    coordinates,
    quantity,
    truthful: truth !== undefined,
    base: all.slice(0, count),
    value: (name, cell) => figure(truth ?? result, name, cell).value,
    error: (name, cell) => figure(result, name, cell).error,
    unpaid: (name, cell) =>
      !!result.cells[cell].unfunded && quantity(name).kind !== "fact" && name !== "unfunded",
    rolled: (name, cells) =>
      cells.filter((cell) => sheet.value(name, cell) !== undefined && !sheet.unpaid(name, cell)),
    position: (axis, cell) =>
      Number.parseFloat(
        result.axes.find(({ name }) => name === axis).values[coordinates[cell][axis]],
      ),
    /** Every cell that differs from this one on nothing but the axis, in rising order. */
    line: (axis, cell) =>
      all
        .filter((other) =>
          ["variant", ...names].every(
            (name) => name === axis || coordinates[other][name] === coordinates[cell][name],
          ),
        )
        .sort((a, b) => sheet.position(axis, a) - sheet.position(axis, b)),
    lines: (axis) =>
      sheet.base
        .filter((cell) => coordinates[cell][axis] === 0)
        .map((cell) => sheet.line(axis, cell)),
  };
  return sheet;
}

/** Comparisons of one quantity. With a `sign` of −1, "above" means lower. */
function scalesOf(sheet, name, sign = 1) {
  const rise = (a, b) => sign * (sheet.value(name, a) - sheet.value(name, b));
  const noise = (...cells) => Math.hypot(...cells.map((cell) => sheet.error(name, cell)));
  const dust = (...cells) =>
    2e-12 * Math.max(1e-8, ...cells.map((cell) => Math.abs(sheet.value(name, cell))));
  const slack = (...cells) =>
    (HIDDEN + (sheet.truthful ? STRAY : 0)) * noise(...cells) + dust(...cells);
  return {
    rise,
    noise,
    dust,
    slack,
    above: (a, b) => rise(a, b) > (sheet.truthful ? 0 : CLEAR * noise(a, b)),
    notAbove: (a, b) => rise(a, b) <= slack(a, b),
  };
}

const wayOf = (sheet, name) => (sheet.quantity(name).tone === "bad" ? -1 : 1);
const stepsOf = (cells) => cells.slice(1).map((cell, i) => [cells[i], cell]);

function expectWithin(sheet, name, cells, margin) {
  const values = cells.map((cell) => sheet.value(name, cell));
  const gap = Math.max(...values) - Math.min(...values);
  holds(gap <= margin + scalesOf(sheet, name).dust(...cells), "within the margin");
  if (margin === 0) holds(scalesOf(sheet, name).noise(...cells) === 0, "no margin, so no noise");
}

/** The track's extreme is among the ties, and nothing else is as good. Gives the track. */
function expectExtreme(sheet, { quantity, axis, sign }, { at, ties }) {
  const track = sheet.rolled(quantity, sheet.line(axis, at));
  const { above, notAbove } = scalesOf(sheet, quantity, sign);
  expect(ties).toContain(at);
  for (const cell of track) {
    if (ties.includes(cell)) holds(notAbove(at, cell) && notAbove(cell, at), "a tie");
    else holds(above(at, cell), "below the extreme");
  }
  return track;
}

const atAnEnd = (track, ties) => ties.includes(track[0]) || ties.includes(track.at(-1));

function expectComparison(sheet, claim, pairs) {
  const { cells, featured, glossary } = sheet.result;
  expect(claim.cells).toEqual(pairs.map(([cell]) => cell));
  const state = (cell) => (cells[cell].status !== "ok" ? "x" : cells[cell].unfunded ? "u" : "f");
  const count = (pattern) => pairs.filter(([a, b]) => pattern.test(state(b) + state(a))).length;
  expect(claim.turned).toEqual({
    legal: count(/x[uf]/),
    illegal: count(/[uf]x/),
    funded: count(/uf/),
    unfunded: count(/fu/),
  });
  const names = glossary.quantities
    .filter((each, i) =>
      featured.length > 0 ? featured.includes(each.name) : each.featured || i === 0,
    )
    .map(({ name }) => name);
  for (const name of names) {
    const least = sheet.quantity(name).tone === "good" ? 1 : 2;
    const compared = pairs.filter(
      (pair) =>
        pair.every((cell) => sheet.value(name, cell) !== undefined) &&
        sheet.rolled(name, pair).length >= least,
    );
    const effects = claim.effects.filter(({ quantity }) => quantity === name);
    const unchanged = claim.unchanged.find(({ quantity }) => quantity === name);
    expect(unchanged !== undefined).toBe(compared.length > 0 && effects.length === 0);
    for (const sign of [1, -1]) {
      const { rise, above, slack, dust, noise } = scalesOf(sheet, name, sign);
      const effect = effects.find(({ by }) => sign * by > 0);
      if (effect) {
        const { cell, against, by } = effect;
        expect(compared).toContainEqual([cell, against]);
        holds(above(cell, against), "a real effect");
        const stray = sheet.truthful ? STRAY * noise(cell, against) : 0;
        holds(Math.abs(rise(cell, against) - sign * by) <= stray + dust(cell, against), "its size");
      }
      for (const pair of compared) {
        // Two figures for one situation may differ, if only one is exact. Their truths cannot.
        if (!sheet.truthful && isDeepStrictEqual(...pair.map((cell) => cells[cell].params)))
          continue;
        const most = unchanged
          ? unchanged.margin + dust(...pair)
          : sign * (effect?.by ?? 0) + slack(...pair);
        holds(rise(...pair) <= most, `no larger effect on ${name}`);
      }
    }
  }
}

const CHECKS = {
  flat(sheet, { quantity, cells, value, margin }) {
    expect(cells).toEqual(sheet.rolled(quantity, sheet.base));
    const { dust } = scalesOf(sheet, quantity);
    for (const cell of cells)
      holds(Math.abs(sheet.value(quantity, cell) - value) <= margin + dust(cell), "near the value");
    expectWithin(sheet, quantity, cells, 2 * margin);
  },

  range(sheet, { quantity, cells, lowest, highest }) {
    expect(cells).toEqual(sheet.rolled(quantity, sheet.base));
    const { above, notAbove, rise, dust } = scalesOf(sheet, quantity);
    holds(above(highest[0], lowest[0]), "a real range");
    for (const cell of cells) {
      for (const [over, under] of [
        [cell, highest[0]],
        [lowest[0], cell],
      ]) {
        holds(
          sheet.truthful ? notAbove(over, under) : rise(over, under) <= dust(over, under),
          "inside",
        );
      }
    }
    for (const ties of [lowest, highest])
      holds(notAbove(ties[0], ties.at(-1)) && notAbove(ties.at(-1), ties[0]), "among others");
  },

  peak(sheet, claim) {
    const { axis, cells, drift } = claim;
    expect(cells).toEqual(expectExtreme(sheet, claim, claim));
    for (const peak of [claim, ...(drift?.peaks ?? [])])
      holds(!atAnEnd(expectExtreme(sheet, claim, peak), peak.ties), "in the middle");
    for (const [one, next] of stepsOf(drift?.peaks ?? [])) {
      const [early, late] = drift.later ? [one, next] : [next, one];
      holds(sheet.position(axis, early.ties.at(-1)) < sheet.position(axis, late.ties[0]), "moves");
      holds(sheet.position(drift.axis, one.at) < sheet.position(drift.axis, next.at), "in order");
      const family = sheet.line(drift.axis, claim.at).flatMap((cell) => sheet.line(axis, cell));
      expect(family).toEqual(expect.arrayContaining([one.at, next.at]));
    }
  },

  harm(sheet, { quantity, axis, cells, only, risks, unmoved }) {
    const line = sheet.line(axis, cells[0]);
    expect(cells).toEqual(sheet.rolled(quantity, line));
    const { above, notAbove, rise, dust } = scalesOf(sheet, quantity, wayOf(sheet, quantity));
    holds(above(cells[0], cells.at(-1)), "worse at the end");
    for (const [from, to] of stepsOf(cells)) {
      holds(notAbove(to, from), "no step clearly helps");
      if (!only) continue;
      holds(rise(to, from) <= dust(to, from), "no step helps at all");
      expect(line.indexOf(to)).toBe(line.indexOf(from) + 1);
    }
    for (const risk of risks) holds(scalesOf(sheet, risk).above(cells.at(-1), cells[0]), risk);
    if (unmoved) expectWithin(sheet, unmoved, cells, 0);
  },

  dip(sheet, { quantity, axis, cells, steps, exact }) {
    const { above, rise, dust } = scalesOf(sheet, quantity, wayOf(sheet, quantity));
    const all = sheet.lines(axis).flatMap((line) => stepsOf(sheet.rolled(quantity, line)));
    expect(all).toContainEqual(cells);
    holds(above(...cells), "it hurts");
    const hurting = all.filter((step) => rise(...step) > dust(...step) / 2).length;
    if (exact) expect(steps).toBe(hurting);
    else expect(steps).toBeLessThanOrEqual(hurting);
  },

  cliff(sheet, { quantity, axis, cells, funding }) {
    const line = sheet.line(axis, cells[0]);
    if (funding) {
      expect(
        stepsOf(line.filter((cell) => sheet.result.cells[cell].status === "ok")),
      ).toContainEqual(cells);
      expect(sheet.rolled(quantity, cells)).toHaveLength(1);
      return;
    }
    const slope = ([from, to]) =>
      Math.abs(sheet.value(quantity, to) - sheet.value(quantity, from)) /
      (sheet.position(axis, to) - sheet.position(axis, from));
    const steps = stepsOf(sheet.rolled(quantity, line));
    expect(steps.slice(1, -1)).toContainEqual(cells);
    expect(steps.filter((step) => slope(step) * 2.4999 > slope(cells))).toEqual([cells]);
  },

  ceiling(sheet, { quantity, axis, cells, margin, unbeaten }) {
    const line = sheet.line(axis, cells[0]);
    const { above, notAbove } = scalesOf(sheet, quantity, wayOf(sheet, quantity));
    expect(sheet.rolled(quantity, line).slice(-cells.length)).toEqual(cells);
    expect(line.slice(line.indexOf(cells[0])).slice(0, cells.length)).toEqual(cells);
    expectWithin(sheet, quantity, cells, margin);
    const before = line.slice(0, line.indexOf(cells[0]));
    holds(
      before.some((cell) => above(cells[0], cell)),
      "it climbed",
    );
    for (const cell of unbeaten ? sheet.rolled(quantity, sheet.base) : [])
      holds(notAbove(cell, cells[0]), "nothing does better");
  },

  idle(sheet, { quantity, axis, spans, margin }) {
    const { values } = sheet.result.axes.find(({ name }) => name === axis);
    for (const [from, to] of spans.map((span) => span.map((i) => Number.parseFloat(values[i])))) {
      const inside = (cell) =>
        from <= sheet.position(axis, cell) && sheet.position(axis, cell) <= to;
      const stretches = sheet
        .lines(axis)
        .map((line) => sheet.rolled(quantity, line).filter(inside))
        .filter(({ length }) => length > 1);
      expect(stretches).not.toEqual([]);
      for (const cells of stretches) expectWithin(sheet, quantity, cells, margin);
    }
  },

  variant(sheet, claim) {
    const offset = sheet.result.cells.findIndex(({ variant }) => variant === claim.name);
    expectComparison(
      sheet,
      claim,
      sheet.base.map((cell) => [cell + offset, cell]),
    );
    if (!claim.peak) return;
    const { base, fate, at, ties } = claim.peak;
    const track = expectExtreme(sheet, base, claim.peak);
    expect(sheet.line(base.axis, base.at)).toContain(at - offset);
    expect(atAnEnd(track, ties)).toBe(fate === "gone" || fate === "unclear");
    if (fate === "gone" && ties.length > 1) expectWithin(sheet, base.quantity, ties, 0);
    if (!atAnEnd(track, ties))
      expect(ties.some((cell) => base.ties.includes(cell - offset))).toBe(fate === "stays");
  },

  choice(sheet, claim) {
    const at = (index) =>
      sheet.base.filter((cell) => sheet.coordinates[cell][claim.axis] === index);
    const own = at(sheet.coordinates[claim.cells[0]][claim.axis]);
    expectComparison(
      sheet,
      claim,
      at(0).map((first, i) => [own[i], first]),
    );
  },
};

export const KINDS = Object.keys(CHECKS);

export function expectTrue(sheet, finding) {
  CHECKS[finding.kind](sheet, finding);
  const { exact, kind, quantity, cells } = finding;
  if (exact && kind !== "variant" && kind !== "choice")
    holds(
      cells.every((cell) => sheet.error(quantity, cell) === 0),
      "exact",
    );
}
