// `best`: ranking the circles that a party can form.

import { addRisks } from "../../engine/people.js";
import { InputError } from "../../errors.js";
import type { Cell, Quantity, Result, WrittenLayer } from "../../result.js";
import { resultOf } from "../../runner/assemble.js";
import { cellOf } from "../../runner/cells.js";
import { Premises } from "../../runner/premises.js";
import { aimOf, quantitiesOf } from "../../scenario/glossary.js";
import { checkSize, LONGEST_NAME, MOST_CELLS } from "../../scenario/limits.js";
import { type CircleFilter, paramsOf } from "../../scenario/party/circle.js";
import { partyRulesOf, unknownNeeds, writtenStats } from "../../scenario/party/members.js";
import { type PlannedCell, plannedCells } from "../../scenario/plan.js";
import type { Scenario } from "../../scenario/scenario.js";
import { rulebookOf } from "../../scenario/scenario.js";
import type { bestFields } from "../../shapes/best.js";
import type { TypeOf } from "../../shapes/values.js";
import type { System } from "../../systems/definition.js";
import { inFull, type Party, whyNotLead } from "../../systems/party.js";
import { writtenParams } from "../../systems/written.js";
import { grouped, listed, quoted } from "../../words.js";
import { type SearchOptions, withStoppable } from "../search/stopping.js";
import { parseTargets, type Target } from "../targets/parse.js";
import { pointsCounted } from "../targets/scope.js";
import { type Criteria, circlesOf, type Entry, isViable, Ranking } from "./ranking.js";
import {
  nearestOf,
  type PointContext,
  type Standings,
  shownCell,
  standingsOf,
} from "./standings.js";

const USUAL_TOP = 10;
/** The most circles in all, over the points of a sweep. */
const MOST_CIRCLES = 1_000_000;

/** What `best` is asked for. */
export interface Wish {
  /** Comparisons and ranges, as they are typed. */
  targets?: readonly string[];
  /** How many circles to list: 10 unless given, or 1 at each point of a sweep. */
  top?: number;
  /** Whether the trade-off keeps every circle, as a report needs, and not only the unbeaten ones. */
  everyCircle?: boolean;
}

export interface Best extends Result, TypeOf<ReturnType<typeof bestFields>> {}

export function circleName({ leader = "", helpers = [] }: Partial<Cell>): string {
  return helpers.length > 0 ? `${leader} with ${listed(helpers)}` : `${leader} alone`;
}

export function hasAnswer({ cells }: Best): boolean {
  return cells.some((cell) => cell.status === "ok" && !cell.unfunded && !cell.unmet);
}

/** Finishes the cells that the answer shows. */
async function show(context: PointContext, entries: Entry[]): Promise<Cell[]> {
  const { evaluator, premises, criteria } = context;
  for (const { setup } of entries) cellOf(setup, premises);
  await addRisks(evaluator, criteria.party, entries.filter(isViable));
  return entries.map((entry) => shownCell(context, entry));
}

function whyEmpty(ranking: Ranking, some: boolean): string {
  if (some) return "there is no further circle";
  const cell = nearestOf(ranking)?.cell;
  if (cell?.status === "illegal") return "no circle is legal";
  if (cell?.unfunded) return "no circle can pay for it";
  if (cell?.exploit) return cell.exploit;
  return cell?.unmet ? "no circle was seen to meet the condition" : "no circle meets the targets";
}

/** The cell of a sweep's point that has no circle to show. */
function emptyCell(context: PointContext, point: PlannedCell, reason: string): Cell {
  const { variant, case: caseName, given } = point;
  const params = writtenParams(context.evaluator.system, given);
  return { variant, case: caseName, params, status: "illegal", reason, parameter: "party" };
}

/** A listed circle, as a case of the result. */
function caseOf(
  { system, cases }: Scenario,
  party: Party,
  { circle, cell }: Entry,
  place: number,
): WrittenLayer {
  const name = circleName(cell);
  const set = { ...cases[0]?.set, ...paramsOf(system, party, circle) };
  return {
    name: name.length > LONGEST_NAME ? `Circle ${place + 1}` : name,
    set: writtenParams(system, set, false),
  };
}

function criteriaOf(
  scenario: Scenario,
  party: Party,
  wanted: CircleFilter,
  targets: Target[],
): Omit<Criteria, "limits" | "top"> {
  const { system, featured } = scenario;
  const rules = partyRulesOf(system);
  const quantities = quantitiesOf(system);
  const measure = quantities.find(({ name }) => name === featured[0]) ?? aimOf(system);
  const usual = quantities.find(({ name }) => name === rules.risk) ?? quantities[0];
  const feared = [measure, ...targets.map(({ quantity }) => quantity)];
  const circles = circlesOf(rules, party, wanted);
  if (circles.length === 0) {
    const reasons = party.members.map(
      (member) => `${member.name}: ${whyNotLead(rules, member) ?? "left out, as asked"}`,
    );
    throw new InputError(`nobody is left who can lead (${reasons.join("; ")})`);
  }
  return { party, circles, measure, risk: feared.find(({ tone }) => tone === "bad") ?? usual };
}

function targetsOf({ system }: Scenario, typed: readonly string[]): Target[] {
  const targets = typed.length > 0 ? parseTargets(system, typed, "best") : [];
  const trend = targets.find((target) => target.trend);
  if (!trend) return targets;
  throw new InputError(
    `--target: best judges one circle at a time, and ${quoted(trend.typed)} is about a whole sweep`,
  );
}

/** A variant with its own system must know the party by the same stats, and have all that circles are `judged` by. */
function checkVariants(scenario: Scenario, judged: Quantity[]): void {
  const kindsOf = ({ party }: System): string => JSON.stringify(party?.kinds);
  for (const variant of scenario.variants.filter(({ other }) => other)) {
    const system = rulebookOf(scenario).systemUnder(variant);
    const refused = (why: string): InputError =>
      new InputError(`best cannot rank circles for ${quoted(variant.name)}, as its rules ${why}`);
    if (kindsOf(system) !== kindsOf(scenario.system))
      throw refused("do not give people the same stats");
    const known = quantitiesOf(system).map(({ name }) => name);
    const lacked = judged.find(({ name }) => !known.includes(name));
    if (lacked) throw refused(`have no ${lacked.name}`);
  }
}

function topOf({ cases, variants }: Scenario, points: number, asked?: number): number {
  if (points === 1) return asked ?? USUAL_TOP;
  const top = asked ?? 1;
  if (top > 1 && cases.length + variants.length > 0)
    throw new InputError("--top: with cases or variants, best gives one circle at each point");
  checkSize(top * points, MOST_CELLS, "a sweep");
  return top;
}

/** Ranks a party's circles, or finds the best at each point of a sweep. The scenario's circle must be left to choose. */
export async function bestOf(
  scenario: Scenario,
  wish: Wish,
  options: SearchOptions = {},
): Promise<Best> {
  const { system, party, wanted } = scenario;
  const rules = partyRulesOf(system);
  if (!party || !wanted)
    throw new InputError('best needs a file with a party: "party:", and a line for each member');
  const targets = targetsOf(scenario, wish.targets ?? []);
  const points = plannedCells(scenario);
  const single = points.length === 1;
  const counted = targets.map((target) => new Set(pointsCounted(system, target, points)));
  const top = topOf(scenario, points.length, wish.top);
  const common = criteriaOf(scenario, party, wanted, targets);
  checkVariants(scenario, [common.measure, ...targets.map(({ quantity }) => quantity)]);
  if (common.circles.length * points.length > MOST_CIRCLES)
    throw new InputError(
      `that is ${grouped(common.circles.length)} circles at each of ${grouped(points.length)} points, and best tries at most ${grouped(MOST_CIRCLES)} in all. Sweep fewer values, or name a --leader`,
    );

  const premises = new Premises(scenario);
  const lists: Cell[][] = [];
  let layers: WrittenLayer[] = [];
  const effort = { dropped: 0, tooClose: 0 };
  let standings: Standings | undefined;
  const unfinished = await withStoppable(scenario, options, async (evaluator, stopper) => {
    for (const [index, point] of points.entries()) {
      const limits = targets.flatMap((target, i) => (counted[i].has(index) ? target.limits : []));
      const criteria = { ...common, limits, top };
      const context = { evaluator, premises, wanted, criteria, targets };
      if (stopper.stopped) {
        lists.push(
          Array.from({ length: top }, () => emptyCell(context, point, "it was not searched")),
        );
        continue;
      }
      const ranking = await Ranking.at(evaluator, stopper, point, criteria);
      const ranked = ranking.ranked();
      const shown = ranked.filter((each) => single || isViable(each)).slice(0, top);
      effort.tooClose += shown.filter((entry) => !ranking.judge(entry).sure).length;
      const cells = await show(context, shown);
      while (!single && cells.length < top)
        cells.push(
          emptyCell(
            context,
            point,
            stopper.stopped ? "no circle was found in time" : whyEmpty(ranking, shown.length > 0),
          ),
        );
      lists.push(cells);
      if (single) {
        standings = await standingsOf(context, ranking, ranked, wish.everyCircle ?? false);
        layers = shown.map((entry, place) => caseOf(scenario, party, entry, place));
      }
      effort.dropped += ranking.entries.filter(({ dropped }) => dropped).length;
    }
    return stopper.stopped;
  });
  if (!single && top > 1)
    for (let place = 1; place <= top; place++) layers.push({ name: `No. ${place}`, set: {} });
  const cells = lists[0].flatMap((_, place) =>
    lists.map((list) => Object.assign(list[place], layers[place] && { case: layers[place].name })),
  );

  const simulated = cells.some((cell) => cell.status === "ok" && cell.trials);
  const result = resultOf(scenario, premises, simulated ? "simulate" : "exact", cells);
  for (const name of rules.decides) delete result.fixed[name];
  const nameOf = (place: number): string => party.members[place].name;
  const stats = rules.kinds.flatMap((kind) => Object.entries(kind.stats));
  return {
    ...result,
    cases: layers.length > 0 ? layers : result.cases,
    notes: [...unknownNeeds(rules, party), ...result.notes],
    best: {
      measure: common.measure.name,
      risk: common.risk.name,
      beside: rules.beside,
      targets: targets.map(({ typed, text, quantity }) => ({
        typed,
        text,
        measure: quantity.name,
      })),
      top,
      engine: scenario.settings.engine,
      party: party.members.map((each) => ({
        name: each.name,
        stats: writtenStats(rules, inFull(rules, each)),
      })),
      stats: Object.fromEntries(stats.map(([name, { label }]) => [name, label])),
      needs: party.needs,
      wanted: {
        leader: wanted.leader === undefined ? undefined : nameOf(wanted.leader),
        with: wanted.with.map(nameOf),
        without: wanted.without.map(nameOf),
      },
      cases: result.cases,
      circles: common.circles.length,
      ...effort,
      ...(unfinished && { unfinished }),
      standings,
    },
  };
}
