import { expect } from "vitest";

/** Reads the numbers out of a finding's text, and holds each, in order, against its claim. */

const NUMBER = /([<>≈]?)(−?\d+(?:,\d{3})*(?:\.(\d+))?)/g;

function numbersIn(text) {
  return [...text.matchAll(NUMBER)].map(([whole, mark, digits, decimals = ""]) => ({
    whole,
    mark,
    number: Number(digits.replace("−", "-").replaceAll(",", "")),
    // "≈1,100" is rounded to tens at least, and no further than its zeros go.
    unit:
      mark === "≈"
        ? 10 ** (digits.replaceAll(",", "").match(/0*$/)[0].length || 1)
        : 10 ** -decimals.length,
  }));
}

/** For each kind of claim, what each number in its text must be. */
function expectationsOf(sheet) {
  const { result, coordinates } = sheet;
  const scale = (name) => (["outcome", "event"].includes(sheet.quantity(name).kind) ? 100 : 1);
  const is =
    (wanted) =>
    ({ number }) =>
      number === wanted;
  const rounds =
    (wanted) =>
    ({ mark, number, unit }) => {
      if (mark === "<") return wanted < number;
      return mark === ">" ? wanted > number : Math.abs(number - wanted) <= unit * 0.500001;
    };
  const figure = (name, cell) => rounds(sheet.value(name, cell) * scale(name));
  const bound = (name, margin) =>
    margin === 0
      ? []
      : ({ number, unit }) => {
          const spare = number - margin * scale(name);
          return spare > -1e-9 && spare <= unit;
        };
  const on = (axis, cell) => is(sheet.position(axis, cell));
  const where = (cell, but) =>
    result.axes
      .filter(({ name, values }) => name !== but && values.length > 1 && /^-?\d/.test(values[0]))
      .map(({ name }) => on(name, cell));
  const among = (axis, cells) =>
    (cells.length > 3 ? [cells[0], cells.at(-1)] : cells).map((cell) => on(axis, cell));
  const ends = (name, cells) => [figure(name, cells[0]), figure(name, cells.at(-1))];
  const comparison = ({ quantity: first, effects, turned, unchanged, axis }) => {
    const helps = ({ quantity, by }) => (sheet.quantity(quantity).tone === "bad") === by < 0;
    const [main] = effects
      .filter(({ quantity }) => quantity === first)
      .sort((a, b) => Math.abs(b.by) - Math.abs(a.by));
    const leads = (each) => helps(each) === (!main || helps(main));
    return [
      [...effects.filter(leads), ...effects.filter((each) => !leads(each))].map(
        ({ quantity, cell, by }) => {
          const size = Math.abs(by) * scale(quantity);
          return [size < 0.001 ? is(0.001) : rounds(size), where(cell, axis)];
        },
      ),
      [turned.legal, turned.illegal, turned.funded, turned.unfunded].filter(Boolean).map(is),
      unchanged.map(({ quantity, margin }) => bound(quantity, margin)),
    ];
  };
  return {
    flat({ quantity, cells, value, margin }) {
      if (margin === 0) return figure(quantity, cells[0]);
      let stated = 0;
      const remember = ({ number }) => {
        stated = number;
        return true;
      };
      const covers = ({ number }) =>
        Math.abs(number - value * scale(quantity)) + margin * scale(quantity) <= stated + 1e-9;
      return [remember, covers];
    },
    range: ({ quantity, lowest, highest }) =>
      [lowest, highest].map(([cell]) => [figure(quantity, cell), where(cell)]),
    peak: ({ quantity, axis, cells, at, ties, drift }) => [
      among(axis, ties),
      ends(quantity, [at, cells.at(-1)]),
      on(axis, cells.at(-1)),
      where(at, axis),
      drift?.peaks.map((peak) => [among(axis, peak.ties), on(drift.axis, peak.at)]) ?? [],
    ],
    harm: ({ quantity, axis, cells, risks, unmoved }) => [
      among(axis, [cells[0], cells.at(-1)]),
      where(cells[0], axis),
      [quantity, ...risks].map((name) => ends(name, cells)),
      unmoved ? figure(unmoved, cells[0]) : [],
    ],
    dip: ({ quantity, axis, cells, steps }) => [
      among(axis, cells),
      ends(quantity, cells),
      where(cells[0], axis),
      steps > 1 ? is(steps) : [],
    ],
    cliff({ quantity, axis, cells, funding }) {
      const side = (cell) => [
        on(axis, cell),
        sheet.unpaid(quantity, cell) ? [] : figure(quantity, cell),
      ];
      const step = funding ? cells.map(side) : [among(axis, cells), ends(quantity, cells)];
      return [step, where(cells[0], axis)];
    },
    ceiling: ({ quantity, axis, cells, margin }) => [
      figure(quantity, cells[0]),
      on(axis, cells[0]),
      bound(quantity, margin),
      on(axis, cells.at(-1)),
      where(cells[0], axis),
    ],
    idle({ quantity, axis, spans, margin }) {
      const at = (index) =>
        on(
          axis,
          coordinates.findIndex((each) => each[axis] === index),
        );
      const more = spans.length > 4 ? is(spans.length - 4) : [];
      return [spans.slice(0, 4).flat().map(at), bound(quantity, margin), more];
    },
    variant(claim) {
      if (!claim.peak) return comparison(claim);
      const { base, fate, at, ties } = claim.peak;
      const top = fate === "unclear" ? [] : [among(base.axis, ties), figure(base.quantity, at)];
      return [comparison(claim), top, where(at, base.axis)];
    },
    choice: comparison,
  };
}

/** The names of the sweep's cases and variants must hold no digits. */
export function expectFaithfulText(sheet, finding) {
  const { text, kind } = finding;
  const expected = [expectationsOf(sheet)[kind](finding)].flat(Infinity);
  const choices = Object.values(sheet.result.glossary.parameters).flatMap((term) =>
    Object.values(term.choices ?? {}),
  );
  const numbers = numbersIn(choices.reduce((rest, choice) => rest.replaceAll(choice, ""), text));
  expect(numbers, text).toHaveLength(expected.length);
  for (const [i, number] of numbers.entries())
    expect(expected[i](number), `${number.whole} in: ${text}`).toBe(true);
  expect(text).toMatch(/^[A-Z"].*\.$/);
  expect(text).not.toMatch(/undefined|NaN|Infinity|\?| {2}/);
  for (const { quantity, by } of finding.effects ?? []) {
    const { label, kind: of } = sheet.quantity(quantity);
    const named = of === "tally" ? `${label} (mean)` : label;
    expect(text).toContain(`${by > 0 ? "raises" : "lowers"} ${named} by`);
  }
  const skipsUnpaid = sheet.base.some((cell) => sheet.unpaid(finding.quantity, cell));
  if (["flat", "range", "idle"].includes(kind))
    expect(text.includes("when it is funded"), text).toBe(skipsUnpaid);
}
