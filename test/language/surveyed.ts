// Checks the interval analysis against every value that the interpreter works out.
import { ok } from "node:assert";
import { RealDice } from "../../src/dice/real-dice.js";
import { Roller } from "../../src/dice/roller.js";
import { TurnRunner } from "../../src/engine/chain/turn-runner.js";
import { between, contains, exactly } from "../../src/language/compile/analyses/bounds.js";
import { survey, THOROUGH, valueBounds } from "../../src/language/compile/analyses/survey.js";
import { compileRules, RulesError } from "../../src/language/index.js";
import { Machine } from "../../src/language/run/machine.js";
import { Memory, SPOILT } from "../../src/language/run/terms.js";
import { situationOf } from "../../src/systems/situation.js";

const roller = new Roller();

/** Where there are people, an array may be a stat's list. */
function isWithin(value, bounds, hasLists = false) {
  if (!Array.isArray(value)) return contains({ ...bounds, fewest: 0 }, exactly(value));
  if (hasLists && !bounds.isHand) return value.every((each) => isWithin(each, bounds));
  const fits = contains(between(bounds.fewest, bounds.dice), exactly(value.length));
  return bounds.isHand && fits && value.every((face) => isWithin(face, bounds));
}

/** Plays so many trials, and returns how many values it checked. */
export function checkSurvey(text, given, trials) {
  const { function: functionOf, where } = Memory.prototype;
  const { turn } = Machine.prototype;
  let [surveys, machine, checked] = [[], undefined, 0];
  const check = (value, boundsIn) => {
    for (const bounds of surveys.map(boundsIn))
      ok(
        bounds && isWithin(value, bounds, /^stat |list\(/m.test(text)),
        `${value} is outside ${JSON.stringify(bounds)}`,
      );
    checked += surveys.length;
  };
  Memory.prototype.function = function (term) {
    const evaluate = functionOf.call(this, term);
    return (p) => {
      const value = evaluate(p);
      check(value, ({ terms }) => terms.get(term));
      return value;
    };
  };
  Memory.prototype.where = () => "";
  Machine.prototype.turn = function (p, table, state) {
    // As in `explain`, every step is taken by itself, with real cards.
    const telling = Object.create(table, { say: { value() {} } });
    const outcome = turn.call(this, p, telling, state, 0);
    if (typeof outcome === "object") return outcome;
    machine = this;
    for (const slot of outcome ? [] : this.live[state.instruction])
      if (this.memory.slots[slot] !== SPOILT)
        check(this.memory.slots[slot], ({ slots }) => slots.get(slot));
    return outcome;
  };
  try {
    const system = compileRules(`${text}\n# surveyed`);
    const { context } = situationOf(system, given);
    roller.seed(3);
    const events = Object.keys(system.events ?? {}).length;
    for (let trial = 0; trial < trials; trial++) {
      const runner = new TurnRunner(system, context, new RealDice(roller, context));
      try {
        runner.finish(runner.start());
        for (const [index, name] of Object.keys(system.tallies ?? {}).entries())
          check(runner.scores[events + index], ({ tallies }) => tallies.get(name) ?? exactly(0));
      } catch (error) {
        if (!(error instanceof RulesError)) throw error;
      }
      if (machine && surveys.length === 0)
        surveys = [THOROUGH, { passes: 1, steps: 40 }].map((patience) =>
          survey(machine.program, machine.live, (term) => valueBounds(term, context), patience),
        );
    }
    return checked;
  } finally {
    Object.assign(Memory.prototype, { function: functionOf, where });
    Machine.prototype.turn = turn;
  }
}
