import { cellsPerVariant } from "../../result.js";
import { counted, listed, quoted } from "../../words.js";
import { knownOf } from "../figures.js";
import { cellName, isUnfunded } from "../grid.js";
import { commonValue, differs, thresholdFor } from "../noise.js";
import { type Finding, greatest, type Subject } from "./subject.js";

/** That the quantity is flat, or else where it is best and worst. */
export function extent(subject: Subject): Finding[] {
  const { points, dimensions, quantity } = subject;
  if (points.length < 2) return [];
  const flat = commonValue(points);
  if (flat) {
    const noise = flat.error > 0 ? ", give or take noise" : "";
    const text = `${quantity.label} is flat: ${subject.say({ ...flat, cell: points[0].cell })} wherever there is a roll${noise}.`;
    return subject.finding("flat", undefined, flat.value === 0 ? 1 : 7, text);
  }
  const [best, worst] = [1, -1].map((direction) => subject.best(points, direction));
  if (subject.gain(worst[0], best[0]) === 0) return [];
  const at = ([first, ...ties]: typeof best): string =>
    `${subject.say(first)} (${cellName(dimensions, first.cell)}${ties.length > 0 ? ", among others" : ""})`;
  const funded = subject.result.cells.some((cell) => isUnfunded(cell, quantity))
    ? ", when it is funded"
    : "";
  const [top, bottom] = quantity.tone ? ["best", "worst"] : ["most", "least"];
  return subject.finding(
    "range",
    undefined,
    4,
    `${quantity.label} is at ${top} ${at(best)} and at ${bottom} ${at(worst)}${funded}.`,
  );
}

/** What each variant does at most, and what it makes legal or illegal. */
export function variantEffects(subject: Subject): Finding[] {
  const { result, quantity, dimensions } = subject;
  const { cells, variants } = result;
  const count = cellsPerVariant(result);
  const threshold = thresholdFor(cells.length);
  return variants.flatMap(({ name }, index) => {
    const own = cells.slice((index + 1) * count, (index + 2) * count);
    const changes = own.flatMap((cell, at) => {
      const [now, before] = [cell, cells[at]].map((each) => knownOf(each, quantity));
      const unrolled = isUnfunded(cell, quantity) && isUnfunded(cells[at], quantity);
      return now && before && !unrolled && differs(now, before, threshold)
        ? [{ at, by: now.value - before.value }]
        : [];
    });
    const effects = [1, -1].flatMap((sign) => {
      const most = greatest(
        changes.filter(({ by }) => sign * by > 0),
        ({ by }) => sign * by,
      );
      if (!most) return [];
      const size =
        count > 1
          ? `up to ${subject.amount(most.by)} (${cellName(dimensions, most.at)})`
          : subject.amount(most.by);
      return [`${sign > 0 ? "raises" : "lowers"} ${quantity.label} by ${size}`];
    });
    const turns = [
      ["illegal", "legal"],
      ["ok", "illegal"],
    ].flatMap(([status, word]) => {
      const turned = own.filter(({ baseStatus }) => baseStatus === status).length;
      return turned > 0 ? [`makes ${counted(turned, "cell")} ${word}`] : [];
    });
    const comparable = own.some(({ status, baseStatus }) => status === "ok" && !baseStatus);
    if (effects.length === 0 && (comparable || turns.length === 0))
      effects.push(
        `makes no ${result.engine === "exact" ? "" : "measurable "}difference to ${quantity.label}`,
      );
    return subject.finding(
      "variant",
      undefined,
      10,
      `${quoted(name)} ${listed([...effects, ...turns])}.`,
    );
  });
}
