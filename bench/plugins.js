// The benchmark's workloads that are not built-in systems, written as a user would write them.
import { count, defineSystem, dice, matches } from "ritual-odds";

const outcomes = { success: { label: "Success" }, failure: { label: "Failure" } };

function oneRoll(name, roll, target) {
  const turn = (_p, trial) => (trial.roll(roll) >= target ? "success" : "failure");
  return defineSystem({ name, title: name, parameters: {}, outcomes, turn });
}

export const ability = oneRoll("ability", dice(4, 6, { keepHighest: 3 }), 15);
export const emphasis = oneRoll(
  "emphasis",
  dice(7, 10, { rerollOnce: 1, compound: true, keepHighest: 4 }),
  30,
);

export const coven = defineSystem({
  name: "coven",
  title: "A coven's chant",
  parameters: {},
  outcomes,
  tallies: { burns: { label: "Burns" } },
  start: () => ({ verse: 0, power: 0 }),
  turn(_p, trial, state) {
    const { ones, set, high } = trial.roll(dice(3, 8), {
      ones: count(1),
      set: matches(),
      high: count(">=7"),
    });
    if (ones >= 2) return "failure";
    if (set >= 3) trial.add.burns(trial.sum(1, 4));
    state.power += high;
    if (state.power >= 4) return "success";
    return ++state.verse === 5 ? "failure" : undefined;
  },
});

export default [ability, emphasis, coven];
