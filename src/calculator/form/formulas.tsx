import type { JSX } from "preact";
import type { Fault } from "../../../workers/calculator/messages.js";
import type { FormInfo } from "../../analysis/advice/standing.js";
import type { Link } from "../../scenario/link.js";
import { LONGEST_FORMULA } from "../../scenario/link-rules.js";
import type { NamedRule } from "../../systems/definition.js";
import { capitalised, listed, nameInWords } from "../../words.js";
import { Fold } from "../controls/fold.js";
import { typingGroup } from "../controls/use-typing.js";
import type { Change } from "../state/use-navigation.js";

interface FormulasProps {
  link: Link;
  info: FormInfo;
  faults: Fault[];
  change: Change;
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

function Formula({
  name,
  rule,
  link,
  faults,
  change,
}: FormulasProps & { name: string; rule: NamedRule }): JSX.Element {
  const id = `rule-${name}`;
  const fault = faults.find((each) => each.rule === name);
  const { formula, sees = [] } = rule;
  const typed = link.formulas?.[name] ?? "";
  return (
    <div class="formula">
      <div class="naming">
        <label for={id}>{nameInWords(name)}</label>
        <small id={`${id}-about`}>
          {capitalised(rule.help)}.{sees.length > 0 && ` It can use ${listed(sees)}.`}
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

/** A field for each of a built-in system's named rules. A rule file changes its own in its text. */
export function Formulas(props: FormulasProps): JSX.Element | null {
  const { system, text, formulas = {} } = props.link;
  const rules = Object.entries(system.namedRules ?? {}).filter(
    ([name]) => text === undefined || name in formulas,
  );
  if (rules.length === 0) return null;
  return (
    <Fold
      heading="Formulas in place of rules"
      changed={Object.keys(formulas).length}
      needed={props.faults.some(({ rule }) => rule)}
    >
      <p class="small">
        In a formula, <code>written</code> is the rule as it stands: <code>written + 1</code> is one
        more, and <code>max(written, written)</code> the better of two rolls.
      </p>
      {rules.map(([name, rule]) => (
        <Formula key={name} {...props} name={name} rule={rule} />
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
  const { system, formulas = {} } = props.link;
  return (
    <Fold
      heading="Habits and goal"
      changed={Object.keys(formulas).length}
      needed={Object.keys(formulas).length > 0}
    >
      <p class="small">
        A habit is a formula that makes a choice, such as <code>true</code>, in place of best play.
        The other choices are still played as well as can be.
      </p>
      {Object.entries(system.namedRules ?? {}).map(([name, rule]) => (
        <Formula key={name} {...props} name={name} rule={rule} />
      ))}
    </Fold>
  );
}
