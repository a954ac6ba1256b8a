// The part of the front end that compiles loops (`repeat`, `while`, `for`) and tables (`on`) into
// jumps.
import { quoted } from "../../../words.js";
import { fail, type Span, textOf } from "../../source.js";
import { everyStatement, type Formula, type Row, type Statement } from "../../syntax/tree.js";
import {
  applied,
  constant,
  forks,
  type Need,
  type Operation,
  PASSES_OF,
  type Term,
} from "../program.js";
import type { Exit } from "./builder.js";
import { dieBelow } from "./hands.js";
import { copyOf, type Input, joinHeld, type Typed, type Variable } from "./scope.js";
import { assignedIn, StatementCompiler } from "./statements.js";

const MOST_PASSES = 200_000;
const PASSES: Need = { what: "the number of passes of a loop", least: 0, most: MOST_PASSES };
const ENDLESS: Need = { ...PASSES, what: "this loop does not finish: its passes" };
export const END: Need = { what: "the end of a range", least: -1e9, most: 1e9 };
/**
 * A `for` over at most this many constants is unrolled, so that its name is a constant in each
 * pass.
 */
const MOST_UNROLLED = 6;

type For = Statement & { kind: "for" };

export abstract class LoopCompiler extends StatementCompiler {
  /**
   * The shared variables that a step may set, including those that are out of scope in a loop that
   * calls it.
   */
  protected abstract readonly setBySteps: Variable[];

  /**
   * Emits a loop. `pass` emits the body once, and adds the jumps out of it to `exits`. `counted`
   * and `over` go on the jump back.
   *
   * The types of the variables at the top depend on the body, so they are found as a fixed point:
   * if the body changes one, it is discarded and emitted again with the wider type.
   */
  private loop(
    body: Statement[],
    at: Span,
    counted: boolean,
    pass: (exits: Exit[]) => void,
    over?: number,
  ): void {
    const { out, stops } = this;
    const [top, entry] = [out.next, copyOf(out.flow)];
    const outerExits = [this.returns?.exits, this.trying?.exits].flatMap((exits) =>
      exits ? [{ exits, length: exits.length }] : [],
    );
    // A variable that the body may assign is no longer known to be a constant.
    const callsSteps = everyStatement(body).some((each) => "call" in each);
    const assigned = [...assignedIn(body)].map((name) => this.frame.variables.get(name));
    for (const variable of [...assigned, ...(callsSteps ? this.setBySteps : [])]) {
      const held = variable && entry.held.get(variable);
      if (held) entry.held.set(variable, { type: held.type, texts: held.texts });
    }
    for (let changed = true; changed; ) {
      out.budget.spend(2 * entry.held.size, at);
      out.program.instructions.length = top;
      for (const { exits, length } of outerExits) exits.length = length;
      out.flow = copyOf(entry);
      this.stops = [];
      pass(this.stops);
      changed = false;
      for (const [variable, before] of out.flow.reached ? entry.held : []) {
        const after = joinHeld(before, out.flow.held.get(variable) ?? before);
        if (after.type === before.type && after.texts?.length === before.texts?.length) continue;
        entry.held.set(variable, after);
        changed = true;
      }
    }
    Object.assign(out.jumpForward(at).jump, { to: top, counted, over });
    out.placeLabel(this.stops as Exit[]);
    this.stops = stops;
  }

  protected repeat({ times, body, at }: Statement & { kind: "repeat" }): void {
    const { out } = this;
    // It counts down, so that long and short loops share their last passes.
    const left = this.shown(at, times, PASSES);
    out.program.names[left.slot] = `${PASSES_OF}"${textOf(at)}"`;
    const isInput = times.kind === "name" && !this.frame.variables.has(times.name);
    const least =
      times.kind === "number"
        ? times.value
        : isInput
          ? (this.outer(times.name) as Input | undefined)?.range?.().least
          : 0;
    // The test comes at the bottom, so a loop that may have no passes needs a jump over it.
    const skips = (least ?? 0) >= 1 ? [] : [out.jumpForward(at, left)];
    this.loop(body, at, true, (exits) => {
      out.set(left.slot, applied("-", [left, constant(1)], at), at);
      this.block(body);
      exits.push(out.jumpForward(at, left));
    });
    out.placeLabel(skips);
  }

  protected while({ condition, body, at }: Statement & { kind: "while" }): void {
    const { out } = this;
    const passes = this.counter(textOf(at), constant(0), at);
    const always = condition.kind === "truth" && condition.value;
    const leaves = everyStatement(body).some(({ kind }) => /^(stop|end|return|do)$/.test(kind));
    if (always && !leaves)
      fail(at, "this loop can never finish: it needs a stop or an end inside it");
    this.loop(body, at, false, (exits) => {
      const top = out.next;
      if (!always) exits.push(out.jumpForward(at, this.shown(at, condition)));
      this.block(body);
      // The passes are counted to catch an endless loop. If the loop rolls or chooses they are not,
      // as the count would give every pass a different state.
      if (out.program.instructions.slice(top).some(forks)) return;
      const term = applied("+", [passes, constant(1)], at);
      out.emit({
        kind: "set",
        at,
        args: [out.whole(term, ENDLESS, at)],
        sets: [{ slot: passes.slot, term }],
      });
    });
  }

  /**
   * One pass of a `for`, with its name given a value. The name belongs to the loop. With an
   * `alias`, the name is read from that term, and needs no slot of its own.
   */
  private pass({ target, body, at }: For, typed: Typed, alias?: Term): void {
    const { out } = this;
    const { variables } = this.frame;
    const [outer, variable] = [variables.get(target.name), out.variable(target.name)];
    variables.set(target.name, variable);
    out.assign(variable, typed, at);
    if (alias) out.flow.held.set(variable, { type: typed.type, alias });
    this.tell(at, { at, shows: out.shownOf(variable, typed.type) });
    this.block(body);
    out.flow.held.delete(variable);
    if (outer) variables.set(target.name, outer);
    else variables.delete(target.name);
  }

  protected for(statement: For): void {
    const { target, over, upTo } = statement;
    if (!this.frame.variables.has(target.name)) this.checkSettable(target);
    const group = upTo ? undefined : this.groupNamed(over);
    if (group) this.forPeople(statement, group);
    else if (upTo) this.forNumbers(statement, upTo);
    else this.forDice(statement);
  }

  /** A new slot that starts with a value. */
  private counter(name: string, term: Term, at: Span): Term & { op: "slot" } {
    const slot = this.out.slot(name);
    this.out.set(slot, term, at);
    return { op: "slot", slot };
  }

  /**
   * A pass for each whole number from `first` to `last`, which must not change meanwhile. The
   * loop's name is that number, or what `numberAt` makes of it.
   */
  private countUp(
    statement: For,
    first: Term,
    last: Term,
    numberAt?: (number: Term) => Term,
  ): void {
    const { out } = this;
    const { at, body, target } = statement;
    // Where the loop's name always equals the counter they share a slot, so that advice on a choice
    // can use the author's name.
    const isCounter = !numberAt && !assignedIn(body).has(target.name);
    const name = isCounter ? target.name : `the place of "for ${target.name}"`;
    const number = this.counter(name, first, at);
    this.loop(body, at, true, (exits) => {
      exits.push(out.jumpForward(at, applied("<=", [number, last], at)));
      const term = numberAt?.(number) ?? number;
      this.pass(statement, { type: "number", term }, isCounter ? { ...number, name } : undefined);
      out.set(number.slot, applied("+", [number, constant(1)], at), at);
    });
  }

  private forNumbers(statement: For, upTo: Formula): void {
    const { out } = this;
    const { over, at } = statement;
    const [first, last] = [over, upTo].map((end) => {
      const term = this.whole(end, END);
      return term.op === "value" ? term : this.counter(textOf(end.at), term, at);
    });
    if (
      first.op === "value" &&
      last.op === "value" &&
      last.value >= first.value &&
      last.value - first.value < MOST_UNROLLED
    ) {
      const { stops } = this;
      this.stops = [];
      for (let number = first.value; number <= last.value; number++)
        this.pass(statement, { type: "number", term: constant(number) });
      out.placeLabel(this.stops);
      this.stops = stops;
      return;
    }
    const span = applied(
      "max",
      [constant(0), applied("-", [applied("+", [last, constant(1)], at), first], at)],
      at,
    );
    out.check(out.whole(span, PASSES, at), at);
    this.countUp(statement, first, last);
  }

  /** A pass for each die of a roll, from the highest. */
  private forDice(statement: For): void {
    const { over, at, target } = statement;
    const { type, term } = this.value(over);
    if (type !== "roll")
      fail(
        over.at,
        `"for" goes over a range, a roll or some people. To count up to this, write for ${target.name} in 1..${textOf(over.at)}`,
      );
    const hand = this.counter(`the dice of ${textOf(over.at)}`, term, at);
    const last = applied("-", [applied("size", [hand], at), constant(1)], at);
    this.countUp(statement, constant(0), last, (above) => dieBelow(hand, above, at));
  }

  /**
   * A pass for each person of a group, skipping any who have left it by their turn. In `everyone`,
   * the leader is first.
   */
  private forPeople(statement: For, word: string): void {
    const { out } = this;
    const { at, body, target } = statement;
    const circle = this.circle as NonNullable<typeof this.circle>;
    const of = (op: Operation, ...args: Term[]): Term => applied(op, args, at);
    const left = circle.newSlot(
      `who is still to come in "for ${target.name}"`,
      "group",
      circle.group(word, at),
      at,
    );
    const first =
      word === "everyone" ? [circle.newSlot("who led", "person", circle.leader, at)] : [];
    const person: Term = { op: "slot", slot: out.slot(target.name, "person") };
    this.loop(
      body,
      at,
      true,
      (exits) => {
        out.set(left.slot, of("common", left, circle.group(word, at)), at);
        exits.push(out.jumpForward(at, of("!=", left, constant(0))));
        out.set(person.slot, of("next", left, ...first), at);
        out.set(left.slot, of("less", left, of("alone", person)), at);
        this.pass(statement, { type: "person", term: person });
      },
      left.slot,
    );
  }

  /** The test that a table's value is in a row. */
  private inRow({ values }: Row, value: Typed): Term {
    const tests = values.map((each) => {
      const { at } = each;
      if ("text" in each !== (value.type === "text"))
        fail(
          at,
          `this table is on a ${value.type === "text" ? 'text, so each row is one too, in "quotes"' : "number, so a row cannot be a text"}`,
        );
      const is = (sign: Operation, other: number): Term =>
        applied(sign, [value.term, constant(other)], at);
      if (!("text" in each))
        return each.least === each.most
          ? is("=", each.least)
          : applied("and", [is(">=", each.least), is("<=", each.most)], at);
      if (value.choices?.includes(each.text) === false)
        fail(at, `it can only be ${value.choices.map(quoted).join(" or ")}`);
      return is("=", this.out.textNumber(each.text));
    });
    // A balanced tree, so that a long row does not make a deep term.
    while (tests.length > 1) tests.push(applied("or", tests.splice(0, 2), values[0].at));
    return tests[0];
  }

  protected table({ value: formula, rows, at }: Statement & { kind: "on" }): void {
    const { out } = this;
    const variable = out.variable(textOf(formula.at));
    this.told(at, formula, () => {
      const typed = this.value(formula);
      const value: Typed =
        typed.type === "text" ? typed : { type: "number", term: this.asNumber(typed, formula.at) };
      out.assign(variable, value, at);
      return out.shownOf(variable, value.type);
    });
    const value = out.valueOf(variable, at) as Typed;
    const done: Exit[] = [];
    for (const row of rows) {
      const isLast = row === rows.at(-1);
      const test = row.values.length > 0 ? this.inRow(row, value) : undefined;
      const others = test && !isLast ? [out.jumpForward(row.at, test)] : [];
      if (test && isLast) {
        const problem = 'this table has no row for #. Add one, or a last row that starts "else:"';
        const texts = value.type === "text" ? out.program.texts : undefined;
        out.check(applied("require", [value.term, test], at, { problem, texts }), at);
      }
      this.block(row.body);
      done.push(out.jumpForward(row.at));
      out.placeLabel(others);
    }
    out.placeLabel(done);
    out.flow.held.delete(variable);
  }
}
