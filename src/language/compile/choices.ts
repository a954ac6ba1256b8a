// `choose`, as a step that the players decide, or as the formula of a habit.
import { listed } from "../../words.js";
import { fail, textOf } from "../source.js";
import type { Formula, Statement } from "../syntax/tree.js";
import type { Circle } from "./circle.js";
import { END, LoopCompiler } from "./loops.js";
import { commonType, eitherText, type Held, type Typed, type Variable } from "./scope.js";
import {
  applied,
  type ChoiceForm,
  constant,
  type Operation,
  type Term,
  type Type,
} from "./steps.js";

type Choose = Statement & { kind: "choose" };

/** A choice's options as terms, and what kind of thing it gives. */
interface Offer extends Omit<Typed, "term"> {
  form: ChoiceForm;
  args: Term[];
}

export abstract class ChoiceCompiler extends LoopCompiler {
  /** By choice: the names that are set wherever it is made, which its habit may use. */
  readonly choices = new Map<string, string[]>();

  private offerOf({ options: { kind, of }, at }: Choose): Offer {
    const held = (term: Term, formula: Formula): Term =>
      of.length > 1 ? this.out.settle(term, formula.at) : term;
    if (kind === "truth") return { form: kind, type: kind, args: [] };
    if (kind === "range")
      return { form: kind, type: "number", args: of.map((end) => held(this.whole(end, END), end)) };
    if (kind === "dice") return { form: kind, type: "roll", args: [this.hand(of[0])] };
    const group = of.length === 1 && this.groupNamed(of[0]);
    if (group)
      return { form: "person", type: "person", args: [(this.circle as Circle).group(group, at)] };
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
        term: held(type === "number" ? this.asNumber(typed, each.at) : typed.term, each),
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

  /** A habit that is just one of the `options` needs no quotes, which a shell would take off. A name comes first. */
  private withQuotes(habit: Formula, options: readonly string[] = []): Formula {
    if (habit.kind !== "name" || !options.includes(habit.name)) return habit;
    const { name, at } = habit;
    const { variables, assigned } = this.frame;
    const isName = variables.has(name) || assigned.has(name) || this.outer(name);
    return isName ? habit : { kind: "text", value: name, at };
  }

  /** A habit's value, which must be among the options. */
  private habitual(name: string, { form, type, args, ...rest }: Offer, habit: Formula): Typed {
    const { at } = habit;
    if (form === "truth") return { type, term: this.condition(habit) };
    const of = (op: Operation, ...parts: Term[]): Term => applied(op, parts, at);
    const given = args.map((arg) => this.out.settle(arg, at));
    const typed = this.value(this.withQuotes(habit, rest.choices));
    const fits = type === "number" ? /number|truth|roll/.test(typed.type) : typed.type === type;
    if (!fits)
      fail(
        at,
        `${name} is ${type === "roll" ? "some dice" : type === "truth" ? "true or false" : `a ${type}`}, and this is not`,
      );
    const term = this.out.settle(type === "number" ? this.asNumber(typed, at) : typed.term, at);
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
    const problem = `this habit gives ${shown ? "#, which is" : "what is"} not among the options for ${name}${
      form === "range"
        ? ". Keep it within them, with min and max"
        : rest.choices
          ? `: ${listed(
              rest.choices.map((each) => `"${each}"`),
              "or",
            )}`
          : ""
    }`;
    const texts = type === "text" ? this.out.program.texts : undefined;
    this.out.emit({
      kind: "set",
      at,
      args: [applied("require", [shown ? term : constant(0), isOption], at, { problem, texts })],
    });
    return { ...rest, type, term };
  }

  /** `watched` hold the scores so far that bear on what the players play for, and so on what they choose. */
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
      ? this.habitual(name, offer, habit)
      : this.open(statement, offer, watched, visible);
    this.set(target, typed, at);
    this.tell(at, { shows: out.shownOf(this.frame.variables.get(name) as Variable, typed.type) });
  }

  private open(
    { target: { name }, options, at }: Choose,
    { form, args, ...typed }: Offer,
    watched: Term[],
    visible: Variable[],
  ): Typed {
    const { out } = this;
    const slot = out.slot(name, typed.type === "person" ? "person" : undefined);
    const types = new Map<number, Type>(this.circle?.statTypes);
    for (const variable of visible) {
      const { type } = out.flow.held.get(variable) as Typed;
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
      written: options.of.map((each) => textOf(each.at)),
      args: [...args, ...watched],
      sets,
    });
    return { ...typed, term: { op: "slot", slot } };
  }
}
