// The exact odds of a leader with every set of some helpers, in one pass.
//
// A circle that loses a helper becomes a smaller circle, so all of them share their endings. This
// starts from the casting roll and goes backward, one participant's test at a time, keeping for each
// set of helpers the expected scores from there on. For n helpers that is n × 2ⁿ steps an action,
// where walking each circle's own chain would take about n × 3ⁿ. The tests hold it to ritual.ts.
import type { Odds } from "../../dice/experiments/experiment.js";
import { rollKeepMeets } from "../../dice/shorthands.js";
import type { CircleOdds } from "../party.js";
import type { Circle } from "./circle.js";

// The places in a row of scores. After these, each person may have a chance of wounds and a mean.
const [SUCCESS, FAILURE, COLLAPSE, INTERRUPTED, WOUNDS, LEADER_WOUNDS] = [0, 1, 2, 3, 4, 5];
const [BACKLASH, UNCLEAN, UNHURT, CLEAN, PEOPLE] = [6, 7, 8, 9, 10];
/** A chance below this may underflow on its way to an outcome. */
const FAINT = 1e-200;

interface Test {
  pass: number;
  fail: number;
}

/** One shugenja's roll against a backlash. */
interface Harm {
  hurt: number;
  unhurt: number;
  wounds: number;
}

class Table {
  readonly width: number;
  readonly rows: Float64Array;
  /** The largest doubt in any one roll's odds. */
  doubt = 0;
  private readonly p: Circle;
  /** The seats of each set of helpers, after the leader's 0. */
  private readonly seats: number[][];
  /** By seat, and then by how many are present. */
  private readonly harms: Harm[][];
  private readonly efforts: Test[];
  private readonly scattered: Float64Array;

  constructor(p: Circle, byPerson: boolean) {
    const everyone = [p, ...p.helpers];
    const sizes = everyone.map((_, index) => index + 1);
    const byPresent = <T>(of: (present: number) => T): T[] => [of(1), ...sizes.map(of)];
    this.p = p;
    this.width = PEOPLE + (byPerson ? 2 * everyone.length : 0);
    this.seats = Array.from({ length: 2 ** p.helpers.length }, (_, set) =>
      [...everyone.keys()].filter((seat) => seat === 0 || set & (1 << (seat - 1))),
    );
    this.harms = everyone.map(({ willpower }) =>
      byPresent((present) => {
        const { pass, fail } = this.test(willpower, willpower, p.rules.willpowerTn(p, present));
        return { hurt: fail, unhurt: pass, wounds: fail * p.rules.wounds(p, present) };
      }),
    );
    this.efforts = byPresent((present) =>
      this.test(
        p.rules.effortDice(p, Math.max(2, present)),
        p.willpower,
        p.rules.willpowerTn(p, present),
      ),
    );
    this.rows = new Float64Array(this.seats.length * this.width);
    this.scattered = new Float64Array(this.rows.length);
    const castings: Test[] = [];
    for (const [set, seats] of this.seats.entries()) {
      const dice = seats.slice(1).reduce((sum, at) => sum + p.helpers[at - 1].dice, p.leaderDice);
      castings[dice] ??= this.test(dice, p.keep, p.target - p.bonus);
      this.cast(set * this.width, castings[dice]);
      this.scatter(set * this.width, seats);
    }
  }

  private test(dice: number, keep: number, tn: number): Test {
    const experiment = rollKeepMeets(dice, keep, tn);
    const { results, chances, doubt, tail } = experiment.odds(Infinity) as Odds;
    const test = { pass: 0, fail: 0 };
    for (const [index, result] of results.entries())
      test[experiment.valueOf(result) ? "pass" : "fail"] += chances[index];
    this.doubt = Math.max(this.doubt, doubt + tail);
    return test;
  }

  private cast(at: number, { pass, fail }: Test): void {
    const { rows } = this;
    rows[at + SUCCESS] = rows[at + CLEAN] = pass;
    rows[at + FAILURE] = rows[at + UNCLEAN] = fail;
    rows[at + UNHURT] = 1;
  }

  private wound(rows: Float64Array, at: number, seat: number, hurt: number, wounds: number): void {
    rows[at + WOUNDS] += wounds;
    if (seat === 0) rows[at + LEADER_WOUNDS] += wounds;
    if (this.width === PEOPLE) return;
    rows[at + PEOPLE + 2 * seat] += hurt;
    rows[at + PEOPLE + 2 * seat + 1] += wounds;
  }

  /** What follows the leader's break. */
  private scatter(at: number, seats: number[]): void {
    const rows = this.scattered;
    rows[at + INTERRUPTED] = rows[at + UNCLEAN] = rows[at + UNHURT] = 1;
    for (const seat of seats) {
      const { hurt, unhurt, wounds } = this.harms[seat][seats.length];
      rows[at + BACKLASH] += rows[at + UNHURT] * hurt;
      rows[at + UNHURT] *= unhurt;
      this.wound(rows, at, seat, hurt, wounds);
    }
  }

  /** Goes back over the leader's test. */
  testLeader(chance: number): void {
    const { rows, scattered } = this;
    for (let i = 0; i < rows.length; i++) rows[i] = (1 - chance) * rows[i] + chance * scattered[i];
  }

  /** Goes back over a helper's test in one set. The row of the set without that helper must be of the same moment. */
  testHelper(set: number, seat: number, chance: number): void {
    const { rows, width, p } = this;
    const rest = set ^ (1 << (seat - 1));
    const at = set * width;
    const after = rest * width;
    const present = this.seats[set].length;
    const { hurt, unhurt, wounds } = this.harms[seat][present];
    const holds = chance * this.efforts[present].pass;
    const collapses = chance * this.efforts[present].fail;
    for (let i = 0; i < width; i++) {
      const goesOn = i >= BACKLASH && i < PEOPLE ? holds * unhurt : holds;
      rows[at + i] = (1 - chance) * rows[at + i] + goesOn * rows[after + i];
    }
    rows[at + COLLAPSE] += collapses;
    rows[at + BACKLASH] += collapses + holds * hurt;
    rows[at + UNCLEAN] += collapses + holds * hurt;
    this.wound(rows, at, seat, chance * hurt, chance * wounds);
    const each = collapses * p.rules.wounds(p, present - 1);
    for (const other of this.seats[rest]) this.wound(rows, at, other, collapses, each);
  }
}

export function everyCircle(p: Circle, byPerson: boolean): (helpers: number) => CircleOdds {
  const table = new Table(p, byPerson);
  const sets = 2 ** p.helpers.length;
  for (let action = 0; action < p.actionsToGo; action++) {
    for (let seat = p.helpers.length; seat > 0; seat--) {
      const chance = p.helpers[seat - 1].distraction ?? p.distraction;
      for (let set = 0; set < sets && chance > 0; set++)
        if (set & (1 << (seat - 1))) table.testHelper(set, seat, chance);
    }
    table.testLeader(p["leader-distraction"]);
  }
  if (p["forced-break"] === "leader") table.testLeader(1);
  // From the largest down, so that each set still finds the smaller one as it is after the break.
  for (let set = sets - 1; set > 0 && p["forced-break"] === "helper"; set--)
    table.testHelper(set, Math.log2(set & -set) + 1, 1);

  const focus = 1 - p["leader-distraction"];
  const dropped = focus > 0 && focus ** p.actionsToGo < FAINT ? FAINT : 0;
  const doubt = table.doubt * (2 * p.helpers.length + 1);
  return (helpers) => {
    const row = table.rows.subarray(helpers * table.width, (helpers + 1) * table.width);
    const outcomes = [row[SUCCESS], row[FAILURE], row[COLLAPSE], row[INTERRUPTED]];
    const allBut = (index: number): number =>
      outcomes.reduce((sum, chance, other) => (other === index ? sum : sum + chance), 0);
    return {
      hits: [...outcomes, row[BACKLASH], row[CLEAN]],
      misses: [...outcomes.map((_, index) => allBut(index)), row[UNHURT], row[UNCLEAN]],
      means: [row[WOUNDS], row[LEADER_WOUNDS]],
      dropped,
      doubt,
      people: Array.from({ length: (table.width - PEOPLE) / 2 }, (_, seat) => [
        row[PEOPLE + 2 * seat],
        row[PEOPLE + 2 * seat + 1],
      ]),
    };
  };
}
