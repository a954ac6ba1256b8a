// The part of the front end that compiles `choose`. With no habit it becomes an instruction at
// which the players decide. With a habit, a formula that says what they take, it becomes an
// assignment and a check that the value is one of the options.
import { listed } from "../../../words.js";
import { fail, textOf } from "../../source.js";
import type { Formula, Statement } from "../../syntax/tree.js";
import {
  applied,
  type ChoiceForm,
  constant,
  type Operation,
  type Term,
  type Type,
} from "../program.js";
import type { CircleCompiler } from "./circle.js";
import { END, LoopCompiler } from "./loops.js";
import { commonType, eitherText, type Held, type Typed, type Variable } from "./scope.js";

type Choose = Statement & { kind: "choose" };

/** A choice's options as terms, and what kind of thing it gives. */
interface Offer extends Omit<Typed, "term"> {
  form: ChoiceForm;
  args: Term[];
}

export abstract class ChoiceCompiler extends LoopCompiler {
  /**
   * By choice: the names that are assigned at every place where it is made. Its habit may use
   * those.
   */
  readonly choices = new Map<string, string[]>();

  /** The names of the steps that are being inlined, from the outermost in. */
  protected abstract get stepsUnderWay(): string[];

  private offerOf({ options: { kind, of }, at }: Choose): Offer {
    const stored = (term: Term, formula: Formula): Term =>
      of.length > 1 ? this.out.toTemporary(term, formula.at) : term;
    if (kind === "truth") return { form: kind, type: kind, args: [] };
    if (kind === "range")
      return {
        form: kind,
        type: "number",
        args: of.map((end) => stored(this.whole(end, END), end)),
      };
    if (kind === "dice") return { form: kind, type: "roll", args: [this.hand(of[0])] };
    const group = of.length === 1 && this.groupNamed(of[0]);
    if (group)
      return {
        form: "person",
        type: "person",
        args: [(this.circle as CircleCompiler).group(group, at)],
      };
    if (of.length === 1)
      fail(
        of[0].at,
        'a choice is in a range such as 0..3, in some values with commas between, or in helpers. For dice, write "from"',
      );
    const values = of.map((each): Typed => {
      const typed = this.value(each);
      const type = typed.type === "roll" ? "number" : typed.type;
      return {
        ...typed,
        type,
        term: stored(type === "number" ? this.asNumber(typed, each.at) : typed.term, each),
      };
    });
    const type = values.map((each): Held["type"] => each.type).reduce(commonType);
    if (type === "mixed" || type === "list")
      fail(at, "the options of a choice are all numbers, all texts or all people");
    const texts = values.map((each) => each.texts).reduce(eitherText);
    return {
      form: "values",
      type,
      texts,
      choices: texts?.map(({ text }) => text),
      args: values.map(({ term }) => term),
    };
  }

  /**
   * Lets a habit that is just one of the text `options` go without quotes, which a shell would
   * strip. If that word is also a name, it stays a name.
   */
  private withQuotes(habit: Formula, options: readonly string[] = []): Formula {
    if (habit.kind !== "name" || !options.includes(habit.name)) return habit;
    const { name, at } = habit;
    const { variables, assigned } = this.frame;
    const isName = variables.has(name) || assigned.has(name) || this.outer(name);
    return isName ? habit : { kind: "text", value: name, at };
  }

  /** Compiles a habit, with a check that its value is among the options. */
  private byHabit(name: string, { form, type, args, ...rest }: Offer, habit: Formula): Typed {
    const { at } = habit;
    if (form === "truth") return { type, term: this.condition(habit) };
    const of = (op: Operation, ...parts: Term[]): Term => applied(op, parts, at);
    const given = args.map((arg) => this.out.toTemporary(arg, at));
    const typed = this.value(this.withQuotes(habit, rest.choices));
    const fits = type === "number" ? /number|truth|roll/.test(typed.type) : typed.type === type;
    if (!fits)
      fail(
        at,
        `${name} is ${type === "roll" ? "some dice" : type === "truth" ? "true or false" : `a ${type}`}, and this is not`,
      );
    const term = this.out.toTemporary(
      type === "number" ? this.asNumber(typed, at) : typed.term,
      at,
    );
    const isOption = {
      range: () =>
        of(
          "and",
          of("=", term, of("floor", term)),
          of("and", of(">=", term, given[0]), of("<=", term, given[1])),
        ),
      values: () =>
        given.map((value) => of("=", term, value)).reduce((all, each) => of("or", all, each)),
      person: () => of("!=", of("common", given[0], of("alone", term)), constant(0)),
      dice: () => of("=", of("size", of("without", term, given[0])), constant(0)),
    }[form]();
    const shown = type === "number" || type === "text";
    const quotedOptions = rest.choices?.map((each) => `"${each}"`);
    const hint =
      form === "range"
        ? ". Keep it within them, with min and max"
        : quotedOptions && `: ${listed(quotedOptions, "or")}`;
    const problem = `this habit gives ${shown ? "#, which is" : "what is"} not among the options for ${name}${hint ?? ""}`;
    const texts = type === "text" ? this.out.program.texts : undefined;
    this.out.check(
      applied("require", [shown ? term : constant(0), isOption], at, { problem, texts }),
      at,
    );
    return { ...rest, type, term };
  }

  /**
   * `watched` are the scores so far that the goal depends on. They are kept live here, as the best
   * option may depend on them.
   */
  protected choose(statement: Choose, habit: Formula | undefined, watched: Term[]): void {
    const { out } = this;
    const { target, at } = statement;
    const { name } = target;
    const visible = [...this.frame.variables.values()].filter(
      (each) => !/^(list|mixed)$/.test(out.flow.held.get(each)?.type ?? "mixed"),
    );
    const names = visible.map((each) => each.name);
    this.choices.set(
      name,
      (this.choices.get(name) ?? names).filter((each) => names.includes(each)),
    );
    this.tell(at, { at });
    const offer = this.offerOf(statement);
    const typed = habit
      ? this.byHabit(name, offer, habit)
      : this.byPlayers(statement, offer, watched, visible);
    this.set(target, typed, at);
    this.tell(at, { shows: out.shownOf(this.frame.variables.get(name) as Variable, typed.type) });
  }

  /**
   * Emits the instruction at which the players decide. `visible` are the variables that they can
   * see.
   */
  private byPlayers(
    { target: { name }, options, at }: Choose,
    { form, args, ...typed }: Offer,
    watched: Term[],
    visible: Variable[],
  ): Typed {
    const { out } = this;
    const slot = out.slot(name, typed.type === "person" ? "person" : undefined);
    const types = new Map<number, Type>(this.circle?.statTypes);
    for (const variable of visible) {
      const { type, alias } = out.flow.held.get(variable) as Held & { type: Type };
      if (alias?.op === "slot" && out.program.names[alias.slot] === variable.name)
        types.set(alias.slot, type);
      types.set(
        type === "person" ? variable.person : variable.slot,
        type === "roll" ? "number" : type,
      );
      if (type === "roll") types.set(variable.hand, type);
    }
    const sets = [{ slot, term: { op: "rolled" } as Term }];
    out.emit({
      kind: "choose",
      at,
      name,
      form,
      type: typed.type,
      options: args.length,
      types,
      steps: this.stepsUnderWay,
      written: options.of.map((each) => textOf(each.at)),
      args: [...args, ...watched],
      sets,
    });
    return { ...typed, term: { op: "slot", slot } };
  }
}
