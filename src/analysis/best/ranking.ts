// Ranks every circle that a party can form, at one point of a sweep.
//
// Where it can, it solves all of a leader's circles together (together.ts). The rest are tried exactly, within
// a small limit. Any that are still left are raced: they get ever longer pilot runs, after each of which those
// that are surely beaten are dropped, and only the survivors get their full odds.
import type { Evaluator } from "../../engine/evaluator.js";
import { CHEAP_STATES } from "../../engine/graph/limits.js";
import { pause } from "../../engine/pause.js";
import { type Cell, type LegalCell, type Quantity, unmetIn } from "../../result.js";
import { cellOf, withOdds } from "../../runner/cells.js";
import { type CircleFilter, paramsOf } from "../../scenario/party/circle.js";
import { type PlannedCell, withGiven } from "../../scenario/plan.js";
import { type SettledCell, settle } from "../../scenario/settle.js";
import type { Circle, Party, PartyRules } from "../../systems/party.js";
import { isAbsent, whyNotLead } from "../../systems/party.js";
import { figureOf } from "../figures/figure.js";
import { isSame } from "../figures/noise.js";
import { betterWay } from "../figures/quantities.js";
import { Ladder, type Method, oddsBy } from "../search/ladder.js";
import type { Stopper } from "../search/stopping.js";
import { hasOdds, type Judgement, judge } from "../targets/judge.js";
import { boundsOf, type Limit } from "../targets/limits.js";
import { sortedBy } from "../transforms/sort.js";
import { solveTogether } from "./together.js";

export interface Entry {
  circle: Circle;
  setup: SettledCell;
  cell: Cell;
  /** Set if it was shown to be beaten before it got its full odds. It keeps the odds that showed that. */
  dropped?: true;
}

export type ViableEntry = Entry & { cell: LegalCell };

/** The circles to rank, and what they are judged by. */
export interface Criteria {
  party: Party;
  circles: Circle[];
  measure: Quantity;
  /** What breaks a tie between circles of one size. */
  risk: Quantity;
  /** The targets that a circle must meet. */
  limits: Limit[];
  /** How many of the best are wanted. */
  top: number;
}

/** The first exact pass divides `ALL_STATES` among the circles, and gives each at least `FEWEST_STATES`. */
const ALL_STATES = 10_000_000;
const FEWEST_STATES = 1000;
/** Circles are evaluated this many at a time, so a stop loses at most one batch. */
const BATCH = 2000;
/** After a stop, this many of the circles that have no odds yet get the shortest simulation. */
const PILOTS_AFTER_STOP = 200;
const CIRCLES_BETWEEN_PAUSES = 512;

/** Whether a circle has, or will have, figures: it is legal and funded, and is not known to miss the condition. */
export function isViable(entry: Entry): entry is ViableEntry {
  return entry.cell.status === "ok" && !entry.cell.unfunded && !entry.cell.unmet;
}

function byFewerHelpers(a: Entry, b: Entry): number {
  return a.circle.helpers.length - b.circle.helpers.length;
}

/** A cell's figure, signed so that more is better. */
export function meritOf(cell: Cell, quantity: Quantity): number {
  const figure = figureOf(cell, quantity);
  return figure ? betterWay(quantity) * figure.value : -Number.MAX_VALUE;
}

/** Every choice of a leader and helpers that `wanted` allows. */
export function circlesOf(rules: PartyRules, { members }: Party, wanted: CircleFilter): Circle[] {
  const present = [...members.keys()].filter(
    (place) => !wanted.without.includes(place) && !isAbsent(members[place]),
  );
  const leaders = present.filter(
    (place) => (wanted.leader ?? place) === place && !whyNotLead(rules, members[place]),
  );
  return leaders.flatMap((leader) => {
    let sets: number[][] = [[]];
    for (const place of present.filter((each) => each !== leader)) {
      const joined = sets.map((set) => [...set, place]);
      sets = wanted.with.includes(place) ? joined : [...sets, ...joined];
    }
    return sets.map((helpers) => ({ leader, helpers }));
  });
}

export class Ranking {
  /** Every circle, or after a stop those that were looked at. */
  entries: Entry[] = [];
  private readonly evaluator: Evaluator;
  private readonly ladder: Ladder;
  private readonly stopper: Stopper;
  private readonly criteria: Criteria;

  private constructor(evaluator: Evaluator, stopper: Stopper, criteria: Criteria) {
    this.stopper = stopper;
    this.evaluator = evaluator;
    this.ladder = new Ladder(evaluator);
    this.criteria = criteria;
  }

  static async at(
    evaluator: Evaluator,
    stopper: Stopper,
    point: PlannedCell,
    criteria: Criteria,
  ): Promise<Ranking> {
    const ranking = new Ranking(evaluator, stopper, criteria);
    const { circles, party } = criteria;
    const setups = circles.map((circle) =>
      settle(withGiven(point, paramsOf(point.system, party, circle))),
    );
    const solved = await solveTogether(evaluator, stopper, circles, setups);
    for (const [index, setup] of setups.entries()) {
      const cell = solved[index] ?? cellOf(setup);
      ranking.entries.push({ circle: circles[index], setup, cell });
      if (index % CIRCLES_BETWEEN_PAUSES !== 0) continue;
      await pause();
      stopper.signal?.throwIfAborted();
    }
    await stopper.attempt(() => ranking.findOdds());
    if (stopper.stopped) await ranking.keepEvaluated();
    // A survivor's full simulation may put it off target after all. A dropped circle then rises into the top.
    while (ranking.entries.some(({ dropped }) => dropped)) {
      const risen = ranking
        .ranked()
        .slice(0, criteria.top)
        .filter(({ dropped }) => dropped);
      if (risen.length === 0) break;
      await ranking.reinstate(risen);
    }
    return ranking;
  }

  judge({ cell, setup }: Entry): Judgement {
    return judge(cell, this.criteria.limits, setup.system);
  }

  /** The best on the measure first. Equal circles go by fewer people, and then by less risk. */
  inOrder(entries: Entry[]): Entry[] {
    const { measure, risk } = this.criteria;
    const scored = entries.map((entry) => ({ entry, safety: meritOf(entry.cell, risk) }));
    return sortedBy(
      scored,
      ({ entry }) => meritOf(entry.cell, measure),
      (a, b) =>
        byFewerHelpers(a.entry, b.entry) || (isSame(a.safety, b.safety) ? 0 : b.safety - a.safety),
    ).map(({ entry }) => entry);
  }

  /** The circles that meet the targets, the best first. With no targets, those with no figures come last. */
  ranked(): Entry[] {
    const meeting = this.entries.filter((entry) => !unmetIn(entry.cell) && this.judge(entry).met);
    const ranked = this.inOrder(meeting).sort(
      (a, b) => Number(a.dropped ?? false) - Number(b.dropped ?? false),
    );
    if (this.criteria.limits.length > 0) return ranked;
    const figureless = this.entries.filter((each) => each.cell.status === "ok" && !isViable(each));
    return [...ranked, ...figureless.sort(byFewerHelpers)];
  }

  /** Gives each entry the odds that `method` finds for it, and returns those that got none. Alike circles are asked about once. */
  private async answer(entries: Entry[], method: Method, quickStates?: number): Promise<Entry[]> {
    const alike = new Map<string, Entry[]>();
    for (const entry of entries) {
      const key = JSON.stringify(entry.setup.values);
      const group = alike.get(key) ?? [];
      group.push(entry);
      alike.set(key, group);
    }
    const groups = [...alike.values()];
    const answered = new Set<Entry>();
    for (let first = 0; first < groups.length; first += BATCH) {
      const batch = groups.slice(first, first + BATCH);
      const found = await oddsBy(
        this.evaluator,
        method,
        batch.map(([{ setup }]) => setup),
        quickStates,
      );
      for (const [index, odds] of found.entries()) {
        if (!odds) continue;
        for (const entry of batch[index]) {
          withOdds(entry.setup.system, entry.cell as LegalCell, { trials: undefined, ...odds });
          answered.add(entry);
        }
      }
    }
    return entries.filter((entry) => !answered.has(entry));
  }

  /** Gives entries their full odds: exactly where that can be done, unless the scenario names an engine. */
  private async finish(entries: Entry[]): Promise<void> {
    let left = entries;
    for (const method of this.ladder.finalMethods) left = await this.answer(left, method);
    for (const entry of entries) delete entry.dropped;
  }

  /** Gives dropped entries their full odds. After a stop, they keep the odds that they have. */
  async reinstate(entries: Entry[]): Promise<void> {
    await this.stopper.attempt(() => this.finish(entries));
    for (const entry of entries) delete entry.dropped;
  }

  /** After a stop: gives a few more circles a pilot run, and forgets those that still have no odds. */
  private async keepEvaluated(): Promise<void> {
    const isUnseen = ({ cell }: Entry): boolean => cell.status === "ok" && !hasOdds(cell);
    const some = this.entries.filter(isViable).filter(isUnseen).slice(0, PILOTS_AFTER_STOP);
    await this.answer(some, this.ladder.pilots[0]);
    this.entries = this.entries.filter((entry) => !isUnseen(entry));
  }

  private async findOdds(): Promise<void> {
    const { evaluator, criteria } = this;
    const { settings } = evaluator;
    const legal = this.entries.filter(({ cell }) => cell.status === "ok");
    let open = legal.filter(({ cell }) => !hasOdds(cell as LegalCell));
    if (settings.engine === "simulate") {
      if (open.length === 0) return this.finish(this.dropBeaten(legal));
      open = legal;
    }
    if (settings.engine === "exact") return this.finish(open);
    if (!settings.engine) {
      const limit = Math.min(CHEAP_STATES, Math.max(FEWEST_STATES, ALL_STATES / open.length));
      open = await this.answer(open, "quick exact", Math.floor(limit));
    }
    for (const trials of this.ladder.pilots) {
      if (open.length <= criteria.top) break;
      await this.answer(open, trials);
      open = this.dropBeaten(open);
    }
    await this.finish(open);
  }

  /** Marks those of `open` that surely miss a target, or that `top` others surely beat, and returns the rest. */
  private dropBeaten(open: Entry[]): Entry[] {
    const { measure, top } = this.criteria;
    /** The ends of a circle's interval on the measure, signed so that more is better. */
    const meritBounds = ({ cell }: Entry): number[] => {
      const figure = figureOf(cell, measure);
      if (!figure) return [-Infinity];
      const { low, high } = boundsOf(figure, measure);
      return [betterWay(measure) * low, betterWay(measure) * high];
    };
    const lowerBounds = this.entries
      .filter((entry) => {
        const { met, sure } = this.judge(entry);
        return met && sure;
      })
      .map((entry) => Math.min(...meritBounds(entry)))
      .sort((a, b) => b - a);
    const cutoff = lowerBounds[top - 1] ?? -Infinity;
    return open.filter((entry) => {
      const { met, sure } = this.judge(entry);
      const best = Math.max(...meritBounds(entry));
      if (isViable(entry) && ((sure && !met) || (best < cutoff && !isSame(best, cutoff))))
        entry.dropped = true;
      return !entry.dropped;
    });
  }
}
