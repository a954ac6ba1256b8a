// The top class of the compiler's front end. It compiles a rule file's own statements, inlines a step wherever a
// line says `do` or `try`, and compiles the lines that keep score or change the circle.
import { counted, listed } from "../../../words.js";
import { didYouMean, fail, type Span, textOf } from "../../source.js";
import {
  type Call,
  everyStatement,
  type Formula,
  type Name,
  type RuleFile,
  type Statement,
  type StepDefinition,
} from "../../syntax/tree.js";
import { AMOUNT, applied, constant, type Term } from "../program.js";
import { ChoiceCompiler } from "./choices.js";
import type { CircleCompiler } from "./circle.js";
import type { Frame, Names, Typed, Variable } from "./scope.js";
import { assignedIn } from "./statements.js";

export const WRITTEN = "written";
/** The outcome of rules that come to no `end`. */
export const DONE = "done";

/** The statements and steps of some files, one on top of another. In each list a later version replaces the one before, which is its `written`. */
export interface Procedure {
  bodies: Statement[][];
  steps: Map<string, StepDefinition[]>;
  /** The declared measures. `end botch` means the outcome botch if it is one of these, even if a name `botch` holds a text. */
  measures: Set<string>;
  /** By choice: the formula that is followed in place of best play. */
  habits?: Map<string, Formula>;
  /** The events and tallies that bear on what the players choose, and so are remembered as the trial goes. */
  watched?: { kind: "mark" | "add"; name: string }[];
  /** The text of the game that the files extend, and what its lines can name. They share only the names that it shares. */
  game?: { file: RuleFile; names: Names };
}

/** A place where an outcome, an event or a tally is scored. */
export interface Scoring {
  kind: "end" | "mark" | "add";
  target: Name;
  /** Whether it is a person's share of a tally. */
  personal?: boolean;
}

/** The version of a step, or of the files' own statements, that is being inlined. */
interface Layer {
  versions: StepDefinition[];
  index: number;
}

export function callsWritten(body: Statement[]): boolean {
  return everyStatement(body).some((each) => "call" in each && each.call.name === WRITTEN);
}

export class Compiler extends ChoiceCompiler {
  /** In the order in which they are written out. An `end` inside a `try` is not among them. */
  readonly scorings: Scoring[] = [];
  /** The last of a user's steps to be inlined that replaces another without carrying it out, and from which a trial can go on. */
  lastRewritten: StepDefinition | undefined;
  protected setBySteps: Variable[] = [];
  private procedure: Procedure = { bodies: [], steps: new Map(), measures: new Set() };
  private readonly shared = new Map<string, Variable>();
  private readonly layers: Layer[] = [];
  /** For each `watched` event or tally: the slot that holds its value so far. */
  private readonly soFar = new Map<string, Term & { op: "slot" }>();

  run(procedure: Procedure): void {
    const { bodies, steps } = procedure;
    this.procedure = procedure;
    for (const name of bodies.flatMap((body) => [...assignedIn(body)]))
      if (!this.isCircleWord(name)) this.shared.set(name, this.out.variable(name));
    this.setBySteps = [...this.shared.values()];
    for (const body of [...bodies, ...[...steps.values()].flat().map((step) => step.body)])
      this.noteNames(body);
    for (const { kind, name } of procedure.watched ?? []) {
      const slot = this.out.slot(`${name} so far`);
      this.soFar.set(`${kind} ${name}`, { op: "slot", slot });
      this.out.emit({ kind: "set", at: bodies[0][0].at, sets: [{ slot, term: constant(0) }] });
    }
    const versions = bodies.map((body) => ({ name: "", at: body[0].at, takes: [], body }));
    this.carryOut({ versions, index: versions.length - 1 }, []);
  }

  /** What the step or the statements at a place can name, before they set anything. */
  private surroundingsOf({ source }: Span): Pick<Frame, "variables" | "outer"> {
    const { game } = this.procedure;
    const isGames = source === game?.file.body[0].at.source;
    const outer = isGames ? game.names : this.names;
    const visible = isGames ? assignedIn(game.file.body) : this.shared;
    const shared = [...this.shared].filter(([name]) => visible.has(name) && !outer.has(name));
    return { variables: new Map(shared), outer };
  }

  /** Refuses a line of the top file's that follows a `do written` which always ends the trial. A last `end` does no harm. */
  protected override checkGoesOn(statement: Statement, rest: Statement[]): void {
    const [next] = rest;
    if (statement.kind !== "do" || statement.call.name !== WRITTEN || !next) return;
    if (this.out.flow.reached || next.at.source !== this.top.source) return;
    if (next.kind !== "end" || rest.length > 1)
      fail(
        next.at,
        'this line is never reached, as "do written" always ends the trial here. To go on afterward, write how = try written, and finish with end how',
      );
  }

  protected override get stepsUnderWay(): string[] {
    return [...new Set(this.layers.map(({ versions }) => versions[0].name).filter(Boolean))];
  }

  /** Inlines a step, or a file's own statements. Any name that is not shared belongs to it. */
  private carryOut(layer: Layer, args: Typed[]): void {
    const { out, frame, stops, returns } = this;
    const { name, takes, body, at } = layer.versions[layer.index];
    const own = takes.map((input) => out.variable(input.name));
    for (const [index, variable] of own.entries()) out.assign(variable, args[index], at);
    const { variables, outer } = this.surroundingsOf(at);
    for (const variable of own) variables.set(variable.name, variable);
    this.frame = { variables, assigned: assignedIn(body), outer };
    this.stops = undefined;
    this.returns = name ? { exits: [] } : undefined;
    this.layers.push(layer);
    this.block(body);
    this.layers.pop();
    out.placeLabel(this.returns?.exits ?? []);
    if (name && layer.index > 0 && out.flow.reached && !callsWritten(body))
      this.lastRewritten = layer.versions[layer.index];
    for (const variable of variables.values())
      if (this.shared.get(variable.name) !== variable) out.flow.held.delete(variable);
    [this.frame, this.stops, this.returns] = [frame, stops, returns];
  }

  private layerOf({ name, at }: Call): Layer {
    const current = this.layers[this.layers.length - 1];
    const { steps } = this.procedure;
    if (name === WRITTEN && (current.index > 0 || !steps.has(name))) {
      if (current.index > 0) return { ...current, index: current.index - 1 };
      const own = current.versions[0].name;
      fail(
        at,
        `nothing is written for this to stand in for: ${own ? `the step ${own} replaces no step` : "these lines replace none"} of a file that this one extends`,
      );
    }
    const versions = steps.get(name);
    if (!versions) {
      const isRule = "body" in (this.outer(name) ?? {});
      const advice = isRule
        ? " That is a define, which gives a value: use it in a formula"
        : didYouMean(name, steps.keys()) ||
          (current.index > 0 ? ` For the lines that these replace, the name is ${WRITTEN}` : "");
      fail(
        at,
        `there is no step named ${name}.${advice || (steps.size > 0 ? ` There are ${listed([...steps.keys()])}` : ` Write one as step ${name}:`)}`,
      );
    }
    if (this.layers.some((layer) => layer.versions === versions))
      fail(
        at,
        `${name} cannot come back to itself. ${current.versions === versions && current.index > 0 ? 'For the step that it replaces, write "do written"' : "To do something again, use repeat or while"}`,
      );
    return { versions, index: versions.length - 1 };
  }

  private perform(call: Call, at: Span): void {
    const layer = this.layerOf(call);
    const { takes } = layer.versions[layer.index];
    const current = this.layers[this.layers.length - 1];
    // `written` is handed the inputs as they now stand, unless it is given others.
    const given: Formula[] =
      layer.versions === current.versions && call.args.length === 0
        ? current.versions[current.index].takes.map(({ name }) => ({
            kind: "name",
            name,
            at: call.at,
          }))
        : call.args;
    if (given.length !== takes.length)
      fail(
        call.at,
        `${call.name} takes ${counted(takes.length, "value")}: ${call.name}${takes.length > 0 ? `(${takes.map(({ name }) => name).join(", ")})` : ""}`,
      );
    this.out.budget.rules.add(`step ${call.name}`);
    this.tell(at, { at });
    const args = given.map((formula, index) => {
      const typed = this.value(formula);
      const rolls = given.slice(index + 1).some((later) => this.needsInstructions(later));
      return rolls ? { ...typed, term: this.out.toTemporary(typed.term, formula.at) } : typed;
    });
    this.carryOut(layer, args);
  }

  private attempt({ target, call, at }: Statement & { kind: "try" }): void {
    const { out, trying } = this;
    const restore = this.circle?.save(at);
    const own = { result: out.variable(target.name), exits: [] };
    this.trying = own;
    this.perform(call, at);
    if (out.flow.reached) this.finish({ name: DONE, at }, at);
    this.trying = trying;
    out.placeLabel(own.exits);
    restore?.();
    const how = this.takeResult(own.result, at);
    this.set(target, { ...how, choices: how.texts?.map(({ text }) => text) }, at);
    this.tell(at, {
      at,
      shows: out.shownOf(this.frame.variables.get(target.name) as Variable, how.type),
    });
  }

  /** Ends the trial, or inside a `try` just the step that is being tried. */
  private finish(target: Name, at: Span): void {
    const { out, trying } = this;
    if (trying) {
      const { name: text } = target;
      out.assign(
        trying.result,
        { type: "text", term: constant(out.textNumber(text)), texts: [{ text, at: target.at }] },
        at,
      );
      trying.exits.push(out.jumpForward(at));
      return;
    }
    this.scorings.push({ kind: "end", target });
    out.emit({ kind: "end", name: target.name, at });
    out.flow.reached = false;
  }

  /** If its name holds a text, it ends with the outcome that the text names. */
  private end({ target, at }: Statement & { kind: "end" | "mark" }): void {
    const { out } = this;
    const held = this.procedure.measures.has(target.name) ? undefined : this.textNamed(target);
    this.tell(at, { at });
    if (!held?.texts) {
      this.finish(target, at);
      return;
    }
    const { term, texts } = held;
    for (const { text, at: place } of texts) {
      const is = this.equals(term, out.textNumber(text), at);
      const others = text === texts.at(-1)?.text ? [] : [out.jumpForward(at, is)];
      this.finish({ name: text.trim().replace(/\s+/g, "-"), at: place }, at);
      out.placeLabel(others);
    }
  }

  private circleFor(at: Span): CircleCompiler {
    return this.circle ?? this.refusePeople(at);
  }

  private score(statement: Statement & { kind: "mark" | "add" }): void {
    const { kind, target, at } = statement;
    const args: Term[] = [];
    if (statement.kind !== "add") this.tell(at, { at });
    else {
      const { amount, person } = statement;
      if (person && this.circle?.statNames.includes(target.name))
        fail(
          target.at,
          `${target.name} is a stat, and "add" is for a tally. To change it, write ${textOf(person.at)}.${target.name} += ${textOf(amount.at)}. To report it, give the tally another name`,
        );
      args.push(this.shown(at, amount, AMOUNT));
      if (person) args.push(this.circleFor(person.at).ownerOf(this.person(person), at));
    }
    this.scorings.push({ kind, target, personal: args.length > 1 });
    this.out.emit({ kind, name: target.name, at, args });
    const kept = this.soFar.get(`${kind} ${target.name}`);
    if (!kept) return;
    const term = kind === "add" ? applied("+", [kept, args[0]], at) : constant(1);
    this.out.emit({ kind: "set", at, sets: [{ slot: kept.slot, term }] });
  }

  private change({ person, stat, value, at }: Statement & { kind: "change" }): void {
    const circle = this.circleFor(person.at);
    if (!circle.statNames.includes(stat.name) && this.isScored(stat.name))
      fail(
        stat.at,
        `${stat.name} is not a stat. For a person's share of a tally, write add 1 to ${textOf(person.at)}.${stat.name}`,
      );
    // The stat is set after the "tell" instruction, as `explain` shows only values that are still
    // live.
    let store = (): void => {};
    this.told(at, value, () => {
      const typed = this.value(value);
      const [type, set] = circle.change(this.person(person), stat, at);
      if (type !== "number" && typed.type !== type)
        fail(
          value.at,
          `${stat.name} is ${type === "text" ? "a text" : "true or false"}, and this is not`,
        );
      const slot = this.out.slot(stat.name);
      this.out.set(slot, type === "number" ? this.asNumber(typed, value.at) : typed.term, at);
      store = () => set({ op: "slot", slot });
      return { slot, type };
    });
    store();
  }

  protected act(statement: Statement): void {
    const { kind, at } = statement;
    if (kind === "for") this.for(statement);
    else if (kind === "on") this.table(statement);
    else if (kind === "repeat") this.repeat(statement);
    else if (kind === "while") this.while(statement);
    else if (this.isInDefine) {
      const verb = kind === "change" || kind === "set" ? "change the circle" : `"${kind}"`;
      fail(
        at,
        `a define cannot ${verb}. Return a value, and act on it where it is used, or write a step in its place`,
      );
    } else if (kind === "do") this.perform(statement.call, at);
    else if (kind === "try") this.attempt(statement);
    else if (kind === "end") this.end(statement);
    else if (kind === "mark" || kind === "add")
      this.score(statement as Statement & { kind: "mark" | "add" });
    else if (kind === "change") this.change(statement);
    else if (kind === "choose")
      this.choose(statement, this.procedure.habits?.get(statement.target.name), [
        ...this.soFar.values(),
      ]);
    else {
      const person =
        kind === "remove" ? statement.person : (statement as Statement & { kind: "set" }).value;
      const circle = this.circleFor(at);
      const term = this.out.toTemporary(this.person(person), at);
      this.tell(at, {
        at,
        shows: term.op === "slot" ? { slot: term.slot, type: "person" } : undefined,
      });
      circle[kind === "remove" ? "remove" : "handOver"](term, at);
    }
  }
}
