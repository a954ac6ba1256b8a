// Type-checks the simple statements and compiles them, and inlines a define wherever it is used.
import { LARGEST_RULE } from "../../../systems/game.js";
import { counted } from "../../../words.js";
import { fail, type Span, textOf } from "../../source.js";
import {
  everyStatement,
  type Formula,
  isScore,
  type Name,
  nameSetBy,
  type Statement,
} from "../../syntax/tree.js";
import { applied, constant, type Need, type Telling, type Term } from "../program.js";
import { type Exit, isSmall } from "./builder.js";
import { isNotation } from "./dice.js";
import { putItem, startList } from "./formulas/lists.js";
import { FormulaCompiler } from "./formulas.js";
import type { Frame, Rule, Typed, Variable } from "./scope.js";

export function assignedIn(body: Statement[]): Set<string> {
  return new Set(everyStatement(body).flatMap((each) => nameSetBy(each)?.name ?? []));
}

/** The jumps that leave a define, a step or a `try`, and the variable that holds its result. */
interface Gathering {
  result?: Variable;
  exits: Exit[];
}

export abstract class StatementCompiler extends FormulaCompiler {
  /** The defines that are being inlined, from the outermost in. */
  private readonly expanding: Rule[] = [];
  protected stops: Exit[] | undefined;
  protected returns: Gathering | undefined;
  protected trying: Required<Gathering> | undefined;
  private readonly main = { assigned: new Set<string>(), scored: new Set<string>() };

  /** Carries out a statement that is a loop or a table, or that only a file's procedure may have. */
  protected abstract act(statement: Statement): void;

  protected get isInDefine(): boolean {
    return this.expanding.length > 0;
  }

  /** Notes the names of some of the file's statements, for advice on a name that is out of its place. */
  protected noteNames(body: Statement[]): void {
    for (const name of assignedIn(body)) this.main.assigned.add(name);
    for (const { target } of everyStatement(body).filter(isScore))
      this.main.scored.add(target.name);
  }

  protected isScored(name: string): boolean {
    return this.main.scored.has(name);
  }

  /**
   * The author of a define on top of a game need not know that it has a circle, so may use `leader`
   * and the like as names.
   */
  private isReserved(name: string): boolean {
    return this.isCircleWord(name) && !(this.isInDefine && this.circle?.isOfGame);
  }

  protected checkSettable({ name, at }: Name): void {
    const outer = this.outer(name);
    if (this.isReserved(name))
      fail(at, `${name} stands for the circle in a file with stats. Choose another name`);
    if (outer)
      fail(
        at,
        `${name} is ${"what" in outer ? outer.what : "a rule or a fact"}, so it cannot be set. Copy it under another name, and change that: my-${name} = ${name}`,
      );
  }

  /** The variable of a name that is about to be set. */
  private settable(target: Name): Variable {
    const { variables } = this.frame;
    if (!variables.has(target.name)) {
      this.checkSettable(target);
      variables.set(target.name, this.out.variable(target.name));
    }
    return variables.get(target.name) as Variable;
  }

  protected set(target: Name, typed: Typed, at: Span): void {
    this.out.assign(this.settable(target), typed, at);
  }

  /** The text that a name holds or gives, if it is a text. */
  protected textNamed({ name, at }: Name): Typed | undefined {
    const { out } = this;
    const [variable, outer] = [this.frame.variables.get(name), this.outer(name)];
    if (
      variable
        ? !out.flow.held.get(variable)?.texts
        : !outer || ("takes" in outer && outer.takes.length > 0)
    )
      return undefined;
    const start = out.next;
    const typed = this.value({ kind: "name", name, at });
    if (typed.type === "text") return typed;
    out.program.instructions.length = start;
    return undefined;
  }

  protected equals(term: Term, value: number, at: Span): Term {
    return applied("=", [term, constant(value)], at);
  }

  /** Gives a name a value, without checking that the author may set it. */
  hold(name: string, typed: Typed, at: Span): void {
    const variable = this.frame.variables.get(name) ?? this.out.variable(name);
    this.frame.variables.set(name, variable);
    this.out.assign(variable, typed, at);
  }

  protected adviceOn(name: string): string {
    if (this.expanding.length > 0 && this.main.assigned.has(name))
      return ` A define sees only the parameters and what it is handed: ${this.expanding.at(-1)?.limits ? `use ${name} in a step instead` : `put ${name} in its brackets`}`;
    if (this.circle?.statNames.includes(name))
      return ` That is a stat, so say whose: leader.${name}`;
    if (this.main.assigned.has(name))
      return ` It belongs to the step that sets it. To share it, give it a first value outside any step: ${name} = 0`;
    if (this.out.program.texts.includes(name) && this.isScored(name))
      return ` As a text, an outcome goes in quotes: "${name}"`;
    if (this.out.program.texts.includes(name)) return ` As a text, it goes in quotes: "${name}"`;
    if (!this.isScored(name)) return "";
    return ` An outcome, event or tally cannot be read back: keep a value of your own as well, as in ${name} = 0`;
  }

  expand(rule: Rule, given: Formula[], at: Span, compile?: (body: Formula) => Typed): Typed {
    const { name, takes, defaultArgs } = rule;
    const args =
      given.length === 0 && defaultArgs
        ? defaultArgs.map((input): Formula => ({ kind: "name", name: input.name, at }))
        : given;
    if (this.expanding.includes(rule))
      fail(
        at,
        `${name} cannot use itself, even by way of another rule. To do something again, use repeat or while`,
      );
    if (args.length !== takes.length)
      fail(
        at,
        `${name} takes ${counted(takes.length, "value")}: ${name}(${takes.map((each) => each.name).join(", ")})`,
      );
    const typed = rule.call ? this.called(rule, args, at) : this.inlined(rule, args, at, compile);
    // A game's own defines are known to stay within its limits, so only a replacement is checked.
    return rule.limits && rule.sees ? this.within(rule, typed) : typed;
  }

  private called({ name, call }: Rule, args: Formula[], at: Span): Typed {
    const numbers = args.map((arg) => this.out.toTemporary(this.number(arg), arg.at));
    this.out.program.callsPlugIn = true;
    return { type: "number", term: applied("plug-in", numbers, at, { name, call }) };
  }

  /**
   * Checks that a replacement for one of a game's defines gives a value within the game's limits.
   */
  private within({ name, limits = {}, body, at: place }: Rule, typed: Typed): Typed {
    const { least = -LARGEST_RULE, most = LARGEST_RULE, isRoll } = limits;
    const at = Array.isArray(body) ? place : body.at;
    if (isRoll && typed.type !== "roll")
      fail(at, `${name} must be dice, and not just a number, as other rules count their faces`);
    if (isRoll) return typed;
    const need = { what: name, least, most };
    return { type: "number", term: this.out.whole(this.asNumber(typed, at), need, at) };
  }

  private inlined(
    rule: Rule,
    args: Formula[],
    at: Span,
    compile = (body: Formula): Typed => this.value(body),
  ): Typed {
    const { out, frame, stops, returns } = this;
    const { name, takes, body } = rule;
    const assigned = Array.isArray(body) ? assignedIn(body) : new Set<string>();
    const inner: Frame = {
      variables: new Map(),
      assigned,
      sees: rule.sees,
      outer: rule.outer ?? this.names,
    };
    out.budget.rules.add(name);
    // What does not roll comes first, so that it is known when the dice are rolled.
    const rolling = args.map((arg) => Number(this.needsInstructions(arg)));
    for (const index of [...args.keys()].sort((a, b) => rolling[a] - rolling[b])) {
      const [variable, typed] = [out.variable(takes[index].name), this.value(args[index])];
      inner.variables.set(variable.name, variable);
      if (rolling[index] || assigned.has(variable.name) || !isSmall(typed.term))
        out.assign(variable, typed, args[index].at);
      else out.flow.held.set(variable, { ...typed, alias: typed.term });
    }
    this.expanding.push(rule);
    [this.frame, this.stops] = [inner, undefined];
    const typed = Array.isArray(body) ? this.returned(rule, body, at) : compile(body);
    [this.frame, this.stops, this.returns] = [frame, stops, returns];
    this.expanding.pop();
    for (const variable of inner.variables.values()) out.flow.held.delete(variable);
    return typed;
  }

  private returned(rule: Rule, body: Statement[], at: Span): Typed {
    const { out } = this;
    const returns = { result: out.variable(rule.name), exits: [] };
    const { reached } = out.flow;
    this.returns = returns;
    out.flow.reached = true;
    this.block(body);
    if (out.flow.reached)
      fail(rule.at, `${rule.name} can finish with no value. Add a last line to it: return ...`);
    out.placeLabel(returns.exits);
    out.flow.reached = reached;
    return this.takeResult(returns.result, at);
  }

  protected block(body: Statement[]): void {
    for (const [index, statement] of body.entries()) {
      const { reached } = this.out.flow;
      this.deeper(statement.at, () => this.statement(statement));
      if (reached && statement.kind === "do") this.checkGoesOn(statement, body.slice(index + 1));
    }
  }

  /** Called after a `do` is compiled, with the `rest` of its block. */
  protected abstract checkGoesOn(statement: Statement, rest: Statement[]): void;

  protected tell(at: Span, telling: Telling): void {
    if (!at.source.isBuiltIn) this.out.emit({ kind: "tell", at, telling });
  }

  private say({ words, names, at }: Statement & { kind: "say" }): void {
    const values = names.map((name): Typed => {
      if (this.needsInstructions(name))
        fail(
          name.at,
          `say shows only a name that is set, or a parameter. First write x = ${textOf(name.at)}`,
        );
      const typed = this.value(name);
      return typed.type === "roll" ? { type: "number", term: this.asNumber(typed, at) } : typed;
    });
    const says = { words, types: values.map(({ type }) => type) };
    this.out.emit({ kind: "tell", at, args: values.map(({ term }) => term), telling: { says } });
  }

  /** Compiles a line so that `explain` shows its text before any dice that it rolls, and its value after them. */
  protected told(at: Span, formula: Formula, compile: () => Telling["shows"]): void {
    if (at.from === at.to) return void compile();
    const rolls = this.needsInstructions(formula);
    if (rolls) this.tell(at, { at });
    const shows = compile();
    if (!rolls) this.tell(at, { at, shows });
    else if (shows && !isNotation(formula)) this.tell(at, { shows });
  }

  /** Puts a line's condition or number in a slot, and has `explain` show it. */
  protected shown(at: Span, formula: Formula, need?: Need): Term & { op: "slot" } {
    const slot = this.out.slot(textOf(at));
    this.told(at, formula, () => {
      const term = need ? this.whole(formula, need) : this.condition(formula);
      this.out.emit({ kind: "set", at, sets: [{ slot, term }] });
      return { slot, type: need ? "number" : "truth" };
    });
    return { op: "slot", slot };
  }

  private statement(statement: Statement): void {
    const { out } = this;
    const { at } = statement;
    switch (statement.kind) {
      case "set": {
        const { target, value } = statement;
        if (target.name === "leader" && this.isReserved("leader")) this.act(statement);
        else if (value.kind === "call" && value.name === "list" && !this.outer("list"))
          startList(this, this.settable(target), value);
        else
          this.told(at, value, () => {
            const typed = this.value(value);
            this.set(target, typed, at);
            return out.shownOf(this.frame.variables.get(target.name) as Variable, typed.type);
          });
        return;
      }
      case "put": {
        // The list is changed after the "tell" instruction, as `explain` shows only values that are
        // still live.
        let store = (): void => {};
        this.told(at, statement.value, () => {
          const put = putItem(this, statement);
          store = put.store;
          return { slot: put.slot, type: "number" };
        });
        store();
        return;
      }
      case "if": {
        const done: Exit[] = [];
        for (const arm of statement.arms) {
          const otherwise = out.jumpForward(arm.at, this.shown(arm.at, arm.condition));
          this.block(arm.body);
          done.push(out.jumpForward(arm.at));
          out.placeLabel([otherwise]);
        }
        this.block(statement.otherwise);
        out.placeLabel(done);
        return;
      }
      case "say":
        this.say(statement);
        return;
      case "stop":
        if (!this.stops)
          fail(
            at,
            '"stop" leaves a loop, and this is not in one. To finish the trial, write end and an outcome',
          );
        this.tell(at, { at });
        this.stops.push(out.jumpForward(at));
        return;
      case "return":
        this.return(statement);
        return;
      default:
        this.act(statement);
    }
  }

  private return({ value, at }: Statement & { kind: "return" }): void {
    const { out, returns } = this;
    if (!returns)
      fail(
        at,
        '"return" belongs in a define or a step. To finish the trial, write end and an outcome',
      );
    const { result } = returns;
    if (!result && value)
      fail(value.at, "a step gives no value, so write just return. To pass a value on, set a name");
    if (result && !value) fail(at, "a define gives a value: write return and a formula");
    if (!result || !value) this.tell(at, { at });
    else
      this.told(at, value, () => {
        const typed = this.value(value);
        out.assign(result, typed, at);
        return out.shownOf(result, typed.type === "roll" ? "number" : typed.type);
      });
    returns.exits.push(out.jumpForward(at));
  }
}
