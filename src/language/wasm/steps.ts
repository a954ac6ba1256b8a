// The code for a program's steps. Slots are locals, and jumps become WebAssembly's nested blocks and loops.

import { anyShareOf, shareOf } from "../../systems/party.js";
import { only, union } from "../compile/bounds.js";
import type { Notation } from "../compile/notation.js";
import {
  type Applied,
  type Assignment,
  type InputTerm,
  isLuck,
  type Step,
  type Term,
} from "../compile/steps.js";
import type { Survey } from "../compile/survey.js";
import { MOST_HELD, STEPS_A_TURN } from "../run/machine.js";
import { RulesError } from "../source.js";
import type { Binomials } from "./binomials.js";
import { branchFreeRuns, isAdditive, through } from "./branches.js";
import type { Choices } from "./choices.js";
import type { List } from "./circle.js";
import { groupsIn, Thrower } from "./dice.js";
import type { Code } from "./folding.js";
import {
  as,
  type Frame,
  increase,
  type Local,
  type NumberType,
  UNFIT,
  type Value,
} from "./frame.js";
import { read } from "./hands.js";
import type { Additive } from "./packed.js";
import { Terms } from "./terms.js";
import type { Trays } from "./trays.js";

/** What a program's steps need of the function around them. */
export interface Surroundings {
  frame: Frame;
  trays: Trays;
  binomials: Binomials;
  choices: Choices;
  input(term: InputTerm): Value;
  list(term: InputTerm): List;
  /** By seat: the locals of people's shares of a tally, if those are kept. */
  shares(name: string, scoreOf: typeof shareOf): Local[];
  /** The local of an event or a tally. */
  score(name: string): Local;
  /** Code that notes the outcome. */
  end(outcome: string): string;
  return(value: Value): string;
  /** Code that counts a pass of a loop, as so many steps. */
  pass(steps: number): string;
}

/** The most dice from the top of a roll that a term looks at. */
function depthOf(term: Term, terms: Terms): number {
  if (!("args" in term)) return Infinity;
  const [hand, dice] = term.args;
  if (hand.op !== "rolled") return depthOf(hand, terms);
  return term.keep?.end === "highest" && !term.keep.drop ? terms.boundsOf(dice).most : Infinity;
}

export class StepWriter {
  private readonly steps: Step[];
  private readonly live: number[][];
  private readonly survey: Survey;
  private readonly around: Surroundings;
  private readonly frame: Frame;
  private readonly terms: Terms;
  private readonly spoilable = new Map<number, Local>();
  private readonly runs: Map<number, number>;
  /** By its first step: the last step of each loop. */
  private readonly loops = new Map<number, number>();
  private readonly targets = new Set<number>();
  /** In a run with no branch: the slots that a trial which skips the step in hand may yet read. */
  private keeps: Set<number> | undefined;

  constructor({ program, live }: Code, survey: Survey, around: Surroundings) {
    const { steps } = program;
    this.steps = steps;
    this.live = live;
    this.survey = survey;
    this.around = around;
    this.frame = around.frame;
    this.terms = new Terms(
      around.frame,
      survey,
      around.input,
      this.spoilable,
      program,
      around.list,
    );
    this.runs = branchFreeRuns(steps, survey);
    for (let index = 0, runEnd = 0; index < steps.length; index++) {
      const step = steps[index];
      runEnd = this.runs.get(index) ?? runEnd;
      if (step.kind !== "jump") continue;
      if (step.to <= index) this.loops.set(step.to, index);
      else if (through(steps, step.to) > runEnd) this.targets.add(through(steps, step.to));
    }
  }

  /** A slot is found to be spoilable only where it is set, which in a loop may be after it is read. */
  write(): string {
    for (;;) {
      const { size } = this.spoilable;
      const code = this.level(0, this.steps.length, false);
      if (this.spoilable.size === size) return `block $to${this.steps.length} ${code} end`;
    }
  }

  /** The steps of one loop, or of the whole program. A block ends at each step that a jump goes forward to. */
  private level(from: number, to: number, isLoop: boolean): string {
    const parts: string[] = [];
    const labels: string[] = [];
    for (let index = from; index < to; ) {
      const isOwnTop = isLoop && index === from;
      if (this.targets.has(index) && !isOwnTop) {
        parts.push("end");
        labels.push(`block $to${index}`);
      }
      const last = isOwnTop ? undefined : this.loops.get(index);
      const end = last === undefined ? (this.runs.get(index) ?? index + 1) : last + 1;
      if (last !== undefined) parts.push(`loop $top${index} ${this.level(index, end, true)} end`);
      else parts.push(this.runs.has(index) ? this.branchFree(index, end) : this.step(index));
      index = end;
    }
    return `${labels.reverse().join(" ")} ${parts.join("\n")}`;
  }

  /** Writes a run of steps with no branch, but for one at its end if its jumps have not landed by then. */
  private branchFree(from: number, to: number): string {
    const { frame, steps } = this;
    const applies = frame.local("i32");
    // By where they go on: the trials that are skipping the step in hand.
    const skipping = new Map<number, Local>();
    const parts: string[] = [];
    for (let index = from; index < to; index++) {
      const step = steps[index];
      const arriving = skipping.get(index);
      skipping.delete(index);
      if (arriving) parts.push(`${applies} ${arriving} i32.or ${applies.set}`);
      frame.predicate = index > from ? applies : undefined;
      this.keeps = new Set([...skipping.keys()].flatMap((target) => this.live[target] ?? []));
      if (step.kind !== "jump") parts.push(this.step(index));
      if (this.survey.reached.has(step) && (step.kind === "jump" || step.kind === "end")) {
        const target = step.kind === "jump" ? through(steps, step.to) : steps.length;
        const before = skipping.get(target);
        const [skips, stays] = [before ?? frame.local("i32"), frame.temporary("i32")];
        const condition = step.args[0] ? this.terms.truth(step.args[0]) : "i32.const 0";
        const applied = frame.predicate ?? "i32.const 1";
        parts.push(`${condition} ${frame.predicate ? `${applies} i32.and` : ""} ${stays.tee}
          ${applied} i32.xor ${before ? `${before} i32.or` : ""} ${skips.set} ${stays} ${applies.set}`);
        skipping.set(target, skips);
        frame.endStep();
      }
    }
    const next = to < steps.length && through(steps, to);
    for (const target of [...skipping.keys()].filter((each) => each > to && each !== next))
      parts.push(
        steps[to - 1].kind === "end" ? `br $to${target}` : `${applies} i32.eqz br_if $to${target}`,
      );
    [frame.predicate, this.keeps] = [undefined, undefined];
    return parts.join("\n");
  }

  private step(index: number): string {
    const step = this.steps[index];
    if (!this.survey.reached.has(step)) return "";
    const code = `${isLuck(step) ? this.checkHeld(index) : ""} ${this.perform(step, index)}`;
    this.frame.endStep();
    return code;
  }

  private perform(step: Step, index: number): string {
    const { terms, frame, around } = this;
    const [first] = step.args;
    switch (step.kind) {
      case "set":
        return `${first ? `${terms.value(first).code} drop` : ""} ${this.assign(step.sets)}`;
      case "jump":
        if (step.to <= index)
          return `${around.pass(this.leastSteps(step.to, index))} br $top${step.to}`;
        return first
          ? `${terms.truth(first)} i32.eqz br_if $to${through(this.steps, step.to)}`
          : `br $to${through(this.steps, step.to)}`;
      case "tell":
        return "";
      case "roll":
        return step.draws
          ? `${terms.draw(step.args, around.trays)} ${this.assign(step.sets)}`
          : this.roll(step);
      case "chance":
        return this.chance(step);
      case "binomial": {
        const { local } = terms.placeOf(step.sets[0].slot);
        const code = around.binomials.write(step, terms);
        return `${as(local.type as NumberType, { type: "i32", code })} ${local.set}`;
      }
      case "choose": {
        const live = this.live[index];
        if (
          live.some(
            (slot) => !this.survey.slots.has(slot) || terms.circle.isList({ op: "slot", slot }),
          )
        )
          throw UNFIT;
        return around.choices.write(index, live, step.sets[0]?.slot, terms, this.spoilable);
      }
      case "mark":
        return `${around.score(step.name)} ${frame.predicate ?? "i32.const 1"} i32.or ${around.score(step.name).set}`;
      case "add":
        return this.add(step);
      case "end":
        return `${around.end(step.name)} ${frame.predicate ? "" : `br $to${this.steps.length}`}`;
      case "return":
        return first ? around.return(terms.value(first)) : "br $plain";
    }
  }

  private add({ name, args: [amount, owner] }: Step & { name: string }): string {
    const { terms, frame, around } = this;
    const [tally, value] = [around.score(name), terms.value(amount)];
    const shares = owner ? around.shares(name, shareOf) : [];
    if (shares.length === 0) return frame.increase(tally, as(tally.type as NumberType, value));
    const [added, seat] = [frame.temporary("i64"), frame.temporary("i32")];
    const own = shares.map((share, index) =>
      frame.increase(
        share,
        as(share.type as NumberType, {
          type: "i64",
          code: frame.either("i64", `${added}`, "i64.const 0", `${seat} i32.const ${index} i32.eq`),
        }),
      ),
    );
    const gains = `${added} i64.const 0 i64.gt_s ${frame.predicate ?? "i32.const 1"} i32.and`;
    const marks = around
      .shares(name, anyShareOf)
      .map(
        (mark, index) =>
          `${gains} ${seat} i32.const ${index} i32.eq i32.and ${mark} i32.or ${mark.set}`,
      );
    return `${as("i64", value)} ${added.set} ${as("i32", terms.value(owner))} ${seat.set}
      ${frame.increase(tally, as(tally.type as NumberType, added.value))} ${[...own, ...marks].join(" ")}`;
  }

  /** What one pass of a loop counts for at the least, where a roll counts for a whole turn. */
  private leastSteps(top: number, last: number): number {
    let [rolls, others] = [0, 0];
    for (let index = top; index <= last; index++) {
      const step = this.steps[index];
      if (isLuck(step)) rolls++;
      else others++;
      if (step.kind === "jump" && step.to > index && step.to <= last) {
        // Neither side of an `if` is sure to be taken, and the first ends by jumping over the second.
        const before = this.steps[step.to - 1];
        const hasElse = before.kind === "jump" && before.to > step.to && before.to <= last;
        index = (hasElse ? before.to : step.to) - 1;
      } else if (index > top) index = this.loops.get(index) ?? index;
    }
    return rolls * STEPS_A_TURN || Math.min(others, STEPS_A_TURN);
  }

  /** Gives up if a trial may be remembering more than the limit. */
  private checkHeld(index: number): string {
    const { slots } = this.survey;
    const hands = this.live[index].filter((slot) => slots.get(slot)?.isHand);
    const room = MOST_HELD - this.live[index].length - hands.length;
    if (hands.reduce((all, slot) => all + this.terms.placeOf(slot).most, 0) <= room) return "";
    const sizes = hands.map((slot) => `${this.terms.placeOf(slot).local} i32.add`);
    return this.frame.giveUpIf(`i32.const 0 ${sizes.join(" ")} i32.const ${room} i32.gt_s`);
  }

  private set(slot: number, local: Local, code: string): string {
    return this.keeps?.has(slot) ? this.frame.assign(local, code) : `${code} ${local.set}`;
  }

  /**
   * Makes assignments all at once. Only the first can be to a hand that another reads, so they are stored from the
   * last. A fault in one that is `early` is noted in its local of `spoilt`, which may have been used already.
   */
  private assign(sets: Assignment[], spoilt?: Map<Assignment, Local>): string {
    const { frame, terms } = this;
    const parts = sets.map((set) => {
      const { slot, term, early } = set;
      const { local, address, counts } = terms.placeOf(slot);
      const { guards } = frame;
      const fault = early ? (spoilt?.get(set) ?? frame.temporary("i32")) : undefined;
      frame.spoilt = fault;
      let [work, store] = [fault && !spoilt?.has(set) ? `i32.const 0 ${fault.set}` : "", ""];
      const change = this.keeps?.has(slot) && sets.length === 1 && terms.changeTo(slot, term);
      if (terms.circle.isList(term)) {
        const [changes, stores] = terms.circle.assignment(set);
        [work, store] = [`${work} ${changes}`, stores];
      } else if (counts) {
        const result = frame.temporary("v128");
        const size = frame.temporary("i32");
        work += ` ${terms.counts(term)} ${result.set} ${terms.plainSize(term) ?? terms.faceCounts.size(`${result}`)} ${size.set}`;
        store = `${result} ${counts.set} ${size} ${local.set}`;
      } else if (terms.boundsOf(term).isHand) {
        const hand = terms.hand(term);
        work += ` ${hand.setup}`;
        store = `${terms.hands.copy(hand, address)} ${read(hand.size)} ${local.set}`;
      } else if (change) store = frame.increase(local, as(local.type as NumberType, change));
      else {
        const result = frame.temporary(local.type);
        work += ` ${as(local.type as NumberType, terms.value(term))} ${result.set}`;
        store = this.set(slot, local, `${result}`);
      }
      frame.spoilt = undefined;
      if (fault && (frame.guards > guards || spoilt?.has(set)) && !this.spoilable.has(slot))
        this.spoilable.set(slot, frame.local("i32"));
      const flag = this.spoilable.get(slot);
      return [work, `${store} ${flag ? this.set(slot, flag, `${fault ?? "i32.const 0"}`) : ""}`];
    });
    return [...parts.map(([work]) => work), ...parts.map(([, store]) => store).reverse()].join(" ");
  }

  /** A draw is compared with the chance by its first 16 bits, and the rest are drawn only if those tie. */
  private chance({ args: [term], sets: [{ slot }] }: Step): string {
    const { frame, terms } = this;
    const { trays } = this.around;
    const value = terms.value(term);
    const [chance, rest] = [frame.temporary("f64"), frame.temporary("f64")];
    const [first, edge, happens] = [0, 1, 2].map(() => frame.temporary("i32"));
    const both = (low: string, high: string): string =>
      `${chance} f64.const 0 f64.${low} ${chance} f64.const 1 f64.${high}`;
    const { least, most } = value.bounds;
    const scaled = `${chance} f64.const 65536 f64.mul`;
    return `${as("f64", value)} ${chance.set} ${least < 0 || most > 1 ? frame.giveUpIf(`${both("lt", "gt")} i32.or`) : ""}
      f64.const 0.5 ${rest.set} ${trays.sixteenBits} ${first.tee}
      ${least === most ? `i32.const ${Math.floor(65_536 * Math.min(1, Math.abs(most)))}` : `${scaled} i32.trunc_sat_f64_s`} ${edge.tee} i32.lt_s ${happens.set}
      ${first} ${edge} i32.eq if void
        ${trays.uniform} ${rest.tee} ${scaled} ${edge} f64.convert_i32_s f64.sub f64.lt ${happens.set}
      end
      ${frame.note(`${first} f64.convert_i32_s ${rest} f64.add f64.const 65536 f64.div`, `${both("gt", "lt")} i32.and`)}
      ${this.set(slot, terms.placeOf(slot).local, `${happens}`)}`;
  }

  /** Whether some values of a roll's numbers may make it illegal, as when every face explodes. */
  private mayBeIllegal({ roll, args, notation }: Step & { kind: "roll" }): boolean {
    const faces = groupsIn(notation as Notation).flatMap(({ sides, reroll, explode }) =>
      reroll || explode ? [sides, reroll?.test.face ?? [], explode?.test?.face ?? []].flat() : [],
    );
    if (faces.some((place) => args[place].op !== "value")) return true;
    try {
      roll(
        args.map((term) => this.terms.boundsOf(term).most),
        {},
      );
      return false;
    } catch (error) {
      if (error instanceof RulesError) return true;
      throw error;
    }
  }

  private roll(step: Step & { kind: "roll" }): string {
    const { frame, terms } = this;
    const { notation, args, sets } = step;
    if (!notation) throw UNFIT;
    const numbers = args.map((term) => terms.whole(term));
    // A roll that does not apply has no dice, as its number of them may be anything.
    const count = "count" in notation ? numbers[notation.count] : undefined;
    if (frame.predicate && typeof count?.[1] === "object")
      count[0] += ` ${count[1]} ${frame.predicate} i32.mul ${count[1].set}`;
    const thrower = new Thrower(
      { ...this.around, hands: terms.hands },
      numbers.map(([, whole]) => whole),
      args.map((term) =>
        frame.predicate && term.op !== "value"
          ? union(terms.boundsOf(term), only(0))
          : terms.boundsOf(term),
      ),
    );
    const ready = `${numbers.map(([setup]) => setup).join(" ")} ${thrower.prepare(notation, this.mayBeIllegal(step))}`;
    if (notation.keep || !sets.every(({ term }) => isAdditive(term))) {
      const depth = Math.max(...sets.map(({ term }) => depthOf(term, terms)));
      const isHeld = sets.some(({ slot }) => terms.placeOf(slot).counts);
      const counts = thrower.counts(notation, terms.faceCounts, depth, isHeld);
      if (counts) {
        terms.rolled = frame.temporary("v128");
        return `${ready} ${counts} ${terms.rolled.set} ${this.assign(sets)}`;
      }
      const hand = thrower.hand(notation, depth);
      terms.rolled = { ...hand, setup: "" };
      return `${ready} ${hand.setup} ${this.assign(sets)}`;
    }
    const spoilt = new Map<Assignment, Local>();
    const readers = sets.map((set) => {
      const [total, fault] = [frame.temporary("i32"), frame.temporary("i32")];
      const { guards } = frame;
      frame.spoilt = fault;
      const { setup, worth, sum } = terms.summandOf(set.term as Applied);
      if (frame.guards > guards) spoilt.set(set, fault);
      frame.spoilt = undefined;
      return { total, worth, sum, setup: `i32.const 0 ${total.tee} ${fault.set} ${setup}` };
    });
    const sums = readers.flatMap(({ sum, total }): [Additive, Local][] =>
      sum ? [[sum, total]] : [],
    );
    const thrown =
      (sums.length === readers.length && thrower.packed(notation, sums)) ||
      thrower.each(notation, (face) =>
        readers.map(({ total, worth }) => increase(total, worth(face))).join(" "),
      );
    for (const [index, { term }] of sets.entries()) terms.totals.set(term, readers[index].total);
    return `${ready} ${readers.map(({ setup }) => setup).join(" ")} ${thrown} ${this.assign(sets, spoilt)}`;
  }
}
