import type { JSX } from "preact";
import type { Fault } from "../../../workers/calculator/messages.js";
import type { FormInfo } from "../../analysis/interactive/form-info.js";
import { BASES } from "../../render/answers/rules.js";
import { decidedIn } from "../../scenario/link/circle.js";
import type { Link } from "../../scenario/link/index.js";
import { hasChoices } from "../../scenario/link/rules.js";
import { withValues } from "../../scenario/link/situation.js";
import type { Params } from "../../systems/parameters.js";
import { Control } from "../controls/control.js";
import { Fold } from "../controls/fold.js";
import type { ChangeLink } from "../state/use-navigation.js";
import { Formulas, Habits, replaceableNames } from "./formulas.js";
import { Roster } from "./roster.js";

interface FormProps {
  link: Link;
  info: FormInfo;
  faults: Fault[];
  change: ChangeLink;
}

/** Whether the rules are a game's, or extend one. Only a game says where each of its house rules comes from. */
function isGame({ system }: Link): boolean {
  return system.game !== undefined;
}

function Controls({ names, link, info, change }: FormProps & { names: string[] }): JSX.Element {
  const { params, illegal, idle, implied, funding } = info;
  const onValues = (values: Params, ownUndoStep?: boolean): void =>
    change((now) => withValues(now, values), ownUndoStep ? undefined : Object.keys(values).join());
  return (
    <>
      {names.map((name) => {
        const parameter = link.system.parameters[name];
        const reason = illegal?.parameter === name ? illegal.reason : undefined;
        if (parameter.kind === "roster") {
          return (
            <Roster
              key={name}
              name={name}
              parameter={parameter}
              params={params}
              illegal={reason}
              onValues={onValues}
            />
          );
        }
        return (
          <Control
            key={name}
            id={`set-${name}`}
            parameter={isGame(link) ? parameter : { ...parameter, basis: undefined }}
            value={params[name]}
            implied={implied.get(name)}
            given={name in link.set}
            illegal={reason}
            idle={idle.get(name)}
            funding={funding.get(name)}
            onValue={(value, ownUndoStep) => onValues({ [name]: value }, ownUndoStep)}
          />
        );
      })}
    </>
  );
}

/** The system's parameters: the usual few first, and the rest and the house rules folded away. */
export function Form(props: FormProps): JSX.Element {
  const { link, info, faults } = props;
  const { funding } = info;
  const { parameters, rulings = [] } = link.system;
  const game = isGame(link);
  const decided = decidedIn(link);
  const inForce = Object.keys(parameters).filter(
    (name) =>
      name in info.params &&
      !decided.includes(name) &&
      (!parameters[name].ofParty || name in link.set),
  );
  const isPrimary = (name: string): boolean =>
    parameters[parameters[name].replaces?.[0] ?? name].primary === true;
  const rest = inForce.filter((name) => !isPrimary(name));
  const paying = inForce.filter((name) => funding.has(name));
  const needsAttention = (name: string): boolean =>
    name === info.illegal?.parameter ||
    (parameters[name].kind === "roster" && info.params[name] !== null) ||
    (funding.has(name) && !paying.some(isPrimary));
  const more = rest.filter((name) => !parameters[name].basis);
  const house = rest.filter((name) => parameters[name].basis);
  const rules = replaceableNames(link);
  const replaced = rules.filter((name) => link.formulas?.[name] !== undefined);
  const changed = (names: string[]): number => names.filter((name) => name in link.set).length;
  return (
    <>
      <Controls {...props} names={inForce.filter(isPrimary)} />
      {more.length > 0 && (
        <Fold
          heading="More about the situation"
          changed={changed(more)}
          needed={more.some(needsAttention)}
        >
          <Controls {...props} names={more} />
        </Fold>
      )}
      {(house.length > 0 || rules.length > 0) && (
        <Fold
          heading="House rules"
          changed={changed(house) + replaced.length}
          needed={
            house.some(needsAttention) || faults.some(({ rule = "" }) => rules.includes(rule))
          }
        >
          <Controls {...props} names={house} />
          {rules.length > 0 && <Formulas {...props} />}
          {game && (
            <ul class="small">
              {rulings.map(({ basis, text }) => (
                <li key={text}>
                  {text} <span class={`basis ${basis}`}>{basis}</span>
                </li>
              ))}
              <li>{BASES}</li>
            </ul>
          )}
        </Fold>
      )}
      {hasChoices(link.system) && <Habits {...props} />}
    </>
  );
}
