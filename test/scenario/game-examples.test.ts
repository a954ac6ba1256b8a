// The examples that extend a game, each against a recursion that shares no code with the product.
import { run } from "ritual-odds";
import { expect, test } from "vitest";
import { oneWorker } from "../support/workers.js";

const cellOf = async (system, set) =>
  (await run({ system, set, engine: "exact" }, oneWorker)).cells[0];
const upTo = (most) => Array.from({ length: most + 1 }, (_, index) => index);
const total = (values) => values.reduce((sum, value) => sum + value, 0);
const ways = (n, k) => (k === 0 ? 1 : (ways(n - 1, k - 1) * n) / k);

function memoized(compute) {
  const known = new Map();
  return (...inputs) => {
    const key = inputs.join();
    if (!known.has(key)) known.set(key, compute(...inputs));
    return known.get(key);
  };
}

/** The chance that an exploding d10 comes to this value, and that it comes to no more. */
const exploding = (value) => (value % 10 === 0 ? 0 : 0.1 ** Math.ceil(value / 10));
const explodingAtMost = (value) => total(upTo(value).map(exploding));

/** The chance that none of the dice is above `face`, and that the best of them add up to under `target`. */
const fallsShort = memoized((dice, keep, target, face) => {
  if (target <= 0) return 0;
  if (dice === 0 || keep === 0) return explodingAtMost(face) ** dice;
  if (face === 0) return 0;
  const withSoMany = (showing) => {
    const kept = Math.min(showing, keep);
    const rest = fallsShort(dice - showing, keep - kept, target - kept * face, face - 1);
    return ways(dice, showing) * exploding(face) ** showing * rest;
  };
  return total(upTo(dice).map(withSoMany));
});
const meets = (dice, keep, target) => 1 - fallsShort(dice, keep, target, target);

/** Everyone is alike, so a circle is just its size. */
const CIRCLE = {
  ring: 4,
  "helper-ring": 4,
  insight: 3,
  willpower: 3,
  "helper-willpower": 3,
  participants: 5,
  distraction: 0.05,
};

/**
 * The chance that a ritual of that circle succeeds, with Void Points spent as well as can be.
 * A state is the actions left, the circle's size, the helpers still to be tested in this action,
 * and the leader's Void Points.
 */
function rokuganSuccess({ mastery, points, takeover }) {
  const breaks = CIRCLE.distraction;
  const held = (size, extra) => meets(3 + size - 1 + extra, 3 + extra, 5 * size);
  const action = memoized((left, size, saved) => {
    const spare = Math.min(1, saved);
    if (left === 0) return meets(4 + 2 * (size - 1) + spare, 3 + spare, 5 * mastery);
    const rescued = takeover && size > 1 ? held(size, 0) * helpers(left, size - 1, size - 2, 0) : 0;
    return breaks * rescued + (1 - breaks) * helpers(left, size, size - 1, saved);
  });
  const helpers = memoized((left, size, untested, saved) => {
    if (untested === 0) return action(left - 1, size, saved);
    const options = upTo(Math.min(1, saved)).map(
      (spent) => held(size, spent) * helpers(left, size - 1, untested - 1, saved - spent),
    );
    return breaks * Math.max(...options) + (1 - breaks) * helpers(left, size, untested - 1, saved);
  });
  return action(mastery, CIRCLE.participants, points);
}

test.each([
  [4, 0],
  [4, 1],
  [6, 1],
  [6, 2],
])("rokugan-void at Mastery %i with %i Void Points", async (mastery, points) => {
  const { measures } = await cellOf("rokugan-void", { ...CIRCLE, mastery, void: points });
  expect(measures.success.value).toBeCloseTo(rokuganSuccess({ mastery, points }), 9);
});

test.each([
  [4, "true", 0.74272376207],
  [6, "false", 0.46002586478],
])(
  "in rokugan-void at Mastery %i, the better habit is spend = %s",
  async (mastery, spend, best) => {
    const set = {
      ring: 5,
      insight: 3,
      participants: 5,
      "helper-ring": 4,
      distraction: "5%",
      mastery,
    };
    const success = async (habit) =>
      (await cellOf("rokugan-void", { ...set, ...habit })).measures.success.value;
    expect(await success({})).toBeCloseTo(best, 9);
    expect(await success({ spend })).toBeGreaterThan(await success({ spend: `not ${spend}` }));
  },
);

test("in rokugan-void, a helper's Void Point goes on resisting the backlash", async () => {
  const pair = { participants: 2, "forced-break": "helper", spend: "false", "helper-void": 1 };
  const { measures } = await cellOf("rokugan-void", pair);
  const helperWounds = measures.wounds.value - measures["leader-wounds"].value;
  expect(helperWounds).toBeCloseTo(2 * (1 - meets(3, 3, 10)), 9);
});

test("rokugan-takeover goes on under a helper, and only the old leader faces the backlash", async () => {
  const set = { ...CIRCLE, "helper-insight": 3, mastery: 5 };
  const long = await cellOf("rokugan-takeover", set);
  const expected = rokuganSuccess({ mastery: 5, points: 0, takeover: true });
  expect(long.measures.success.value).toBeCloseTo(expected, 9);
  const once = await cellOf("rokugan-takeover", {
    ...set,
    distraction: 0,
    "forced-break": "leader",
  });
  expect(once.measures.backlash.value).toBeCloseTo(1 - meets(3, 3, 25) * meets(7, 3, 25), 9);
});

test.each([
  [3, [38, 33]],
  [6, [70, 70]],
])(
  "with %i shugenja, a takeover moves backlash as the tutorial says",
  async (participants, points) => {
    const set = { ring: 5, insight: 3, "helper-ring": 4, distraction: "5%", participants };
    for (const [index, system] of ["rokugan", "rokugan-takeover"].entries()) {
      const { backlash } = (await cellOf(system, set)).measures;
      expect(Math.abs(100 * backlash.value - points[index])).toBeLessThan(0.6);
    }
  },
);

const THREE_D6 = upTo(215).map((n) => 3 + (n % 6) + (Math.floor(n / 6) % 6) + Math.floor(n / 36));

test.each([
  { skill: 8, stake: 30, congregation: 20, day: "ordinary", retries: 2 },
  { skill: 6, stake: 200, congregation: 25, day: "ordinary", retries: 3 },
  { skill: 5, stake: 60, congregation: 12, day: "lesser", retries: 2 },
  { skill: 8, stake: 5, congregation: 20, day: "ordinary", retries: 2 },
])("ceremony-withering with %j", async (set) => {
  const [cost, value] = [6, set.day === "lesser" ? 1.5 : 1];
  /** The worth of a rite at this bonus, with so many retries left after it. */
  const rite = (bonus, left) => {
    const ordinary = THREE_D6.filter((roll) => roll < 17);
    const successes = ordinary.filter((roll) => roll <= set.skill + bonus).length;
    return (successes * set.stake + (ordinary.length - successes) * guttered(left)) / 216;
  };
  const guttered = memoized((left) => {
    if (left === 0) return 0;
    const toll = (bonus) => Math.ceil((cost + 5 * bonus) / value);
    const affordable = upTo(6).filter((bonus) => toll(bonus) <= set.congregation);
    return Math.max(0, ...affordable.map((bonus) => rite(bonus, left - 1) - toll(bonus)));
  });
  const first = Math.min(6, Math.floor((set.congregation * value - cost) / 5));
  const { play } = await cellOf("ceremony-withering", { ...set, dice: cost, qp: 0 });
  expect(play.worth).toBeCloseTo(rite(first, set.retries), 8);
});

/** The chances that a pool of d10 succeeds, and that it fails without a botch. */
function pool(dice, difficulty, needed) {
  const hit = (11 - difficulty) / 10;
  const chances = { success: 0, failure: 0, botch: 0 };
  for (const hits of upTo(dice))
    for (const ones of upTo(dice - hits)) {
      const missed = hits === 0 && ones > 0 ? "botch" : "failure";
      const orders = ways(dice, hits) * ways(dice - hits, ones);
      chances[hits - ones >= needed ? "success" : missed] +=
        orders * hit ** hits * 0.1 ** ones * (0.9 - hit) ** (dice - hits - ones);
    }
  return chances;
}

test.each([false, true])("demon-run, with blasphemy %s", async (blasphemy) => {
  const from = memoized((night, faith, worked) => {
    if (worked === 2) return 1;
    if (night === 4 || faith === 0) return 0;
    const options = upTo(Math.min(1, faith - 1)).map((spent) => {
      const { success, failure } = pool(8 + 2 * spent, 3 + (blasphemy ? night : 0), 5);
      const left = faith - 1 - spent;
      return success * from(night + 1, left, worked + 1) + failure * from(night + 1, left, worked);
    });
    return Math.max(...options);
  });
  const { measures } = await cellOf("demon-run", { faith: 5, needed: 5, blasphemy });
  expect(measures.success.value).toBeCloseTo(from(0, 5, 0), 9);
});
