import type { JSX } from "preact";
import type { Fault } from "../../../workers/calculator/messages.js";
import type { FormInfo } from "../../analysis/interactive/form-info.js";
import { PLAY_FOR } from "../../language/systems/file/play.js";
import type { Link } from "../../scenario/link/index.js";
import { LONGEST_FORMULA } from "../../scenario/link/rules.js";
import { capitalised, listed, nameInWords } from "../../words.js";
import { Fold } from "../controls/fold.js";
import { typingGroup } from "../controls/use-typing.js";
import type { ChangeLink } from "../state/use-navigation.js";

interface FormulasProps {
  link: Link;
  info: FormInfo;
  faults: Fault[];
  change: ChangeLink;
}

function withFormula(link: Link, name: string, typed: string): Link {
  const entries = Object.entries({ ...link.formulas, [name]: typed }).filter(([, text]) =>
    text.trim(),
  );
  return { ...link, formulas: entries.length > 0 ? Object.fromEntries(entries) : undefined };
}

function FaultIn({ formula = "", column = 1, length = 0, problem }: Fault): JSX.Element {
  const [from, to] = [column - 1, column - 1 + length];
  return (
    <p class="problem">
      {formula && (
        <code>
          {formula.slice(0, from)}
          <span class="fault">{formula.slice(from, to) || "\u00a0"}</span>
          {formula.slice(to)}
        </code>
      )}
      {problem}
    </p>
  );
}

function Formula({ name, link, faults, change }: FormulasProps & { name: string }): JSX.Element {
  const id = `rule-${name}`;
  const fault = faults.find((each) => each.rule === name);
  const { help, formula, sees = [] } = link.system.namedRules?.[name] ?? {};
  const typed = link.formulas?.[name] ?? "";
  return (
    <div class="formula">
      <div class="naming">
        <label for={id}>{nameInWords(name)}</label>
        <small id={`${id}-about`}>
          {help && `${capitalised(help)}.`}
          {sees.length > 0 && ` It can use ${listed(sees)}.`}
        </small>
      </div>
      {formula && (
        <p class="written">
          <small>As written</small>
          <span>
            <code>{formula}</code>
          </span>
        </p>
      )}
      <div class="written">
        <small aria-hidden="true">New</small>
        <input
          id={id}
          type="text"
          value={typed}
          placeholder="written"
          maxLength={LONGEST_FORMULA}
          autoComplete="off"
          autoCapitalize="off"
          autoCorrect="off"
          spellcheck={false}
          aria-invalid={fault !== undefined}
          aria-describedby={`${id}-about ${id}-fault`}
          onInput={({ currentTarget: { value } }) =>
            change((now) => withFormula(now, name, value), typingGroup(id))
          }
        />
      </div>
      <div id={`${id}-fault`} role="alert">
        {fault && <FaultIn {...fault} />}
      </div>
    </div>
  );
}

/** The names of the defines, or with `ofPlay` those of the choices and the goal. A formula can replace any of them. */
export function replaceableNames({ system }: Link, ofPlay = false): string[] {
  const rules = Object.entries(system.namedRules ?? {});
  return rules.flatMap(([name, { isChoice }]) =>
    Boolean(isChoice || name === PLAY_FOR) === ofPlay ? name : [],
  );
}

/** A field for each of the rules' defines. */
export function Formulas(props: FormulasProps): JSX.Element {
  const { system, formulas = {} } = props.link;
  const names = replaceableNames(props.link);
  return (
    <Fold
      heading="Formulas in place of rules"
      changed={names.filter((name) => Object.hasOwn(formulas, name)).length}
      needed={props.faults.some(({ rule = "" }) => names.includes(rule))}
    >
      <p class="small">
        In a formula, <code>written</code> is the rule as it stands: <code>written + 1</code> is one
        more, and <code>max(written, written)</code> the better of two rolls.
      </p>
      {names.map((name) => (
        <Formula key={name} {...props} name={name} />
      ))}
      <p class="small">
        Every formula can also use{" "}
        {listed(
          Object.keys(system.parameters).filter(
            (name) => props.info.params[name] != null && system.parameters[name].kind !== "roster",
          ),
        )}
        .
      </p>
    </Fold>
  );
}

/** A field for each choice of a rule file, and one for what the players play for. */
export function Habits(props: FormulasProps): JSX.Element {
  const { formulas = {} } = props.link;
  const names = replaceableNames(props.link, true);
  const { length } = names.filter((name) => Object.hasOwn(formulas, name));
  return (
    <Fold heading="Habits and goal" changed={length} needed={length > 0}>
      <p class="small">
        A habit is a formula that makes a choice, such as <code>true</code>, in place of best play.
        The other choices are still played as well as can be.
      </p>
      {names.map((name) => (
        <Formula key={name} {...props} name={name} />
      ))}
    </Fold>
  );
}
