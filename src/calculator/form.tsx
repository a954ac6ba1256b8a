import type { ComponentChildren, JSX } from "preact";
import { BASES } from "../render/rules.js";
import type { Link } from "../scenario/link.js";
import type { Params } from "../systems/parameters.js";
import { Control } from "./control.js";
import { Fold } from "./fold.js";
import { Roster } from "./roster.js";
import type { Standing } from "./situation.js";

interface FormProps {
  link: Link;
  standing: Standing;
  onValues(values: Params): void;
}

function Controls({
  names,
  link,
  standing,
  onValues,
}: FormProps & { names: string[] }): JSX.Element {
  const { params, illegal, idle, facts } = standing;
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
            parameter={parameter}
            value={params[name]}
            start={facts[name]}
            given={name in link.set}
            illegal={reason}
            idle={idle.get(name)}
            onValue={(value) => onValues({ [name]: value })}
          />
        );
      })}
    </>
  );
}

/** The system's parameters: the usual few first, and the rest and the house rules folded away. */
export function Form(props: FormProps): JSX.Element {
  const { link, standing } = props;
  const { parameters, rulings = [] } = link.system;
  const inForce = Object.keys(parameters).filter((name) => name in standing.params);
  const isFirst = (name: string): boolean => {
    const { primary, replaces } = parameters[name];
    const inUse = standing.params[name] !== null;
    return replaces ? inUse || parameters[replaces[0]].primary === true : primary === true;
  };
  const rest = inForce.filter((name) => !isFirst(name));
  const folded = (heading: string, names: string[], after?: ComponentChildren): ComponentChildren =>
    names.length > 0 && (
      <Fold
        heading={heading}
        changed={names.filter((name) => name in link.set).length}
        needed={names.includes(standing.illegal?.parameter ?? "")}
      >
        <Controls {...props} names={names} />
        {after}
      </Fold>
    );
  return (
    <>
      <Controls {...props} names={inForce.filter(isFirst)} />
      {folded(
        "More about the situation",
        rest.filter((name) => !parameters[name].basis),
      )}
      {folded(
        "House rules",
        rest.filter((name) => parameters[name].basis),
        <ul class="small">
          {rulings.map(({ basis, text }) => (
            <li key={text}>
              {text} <span class={`basis ${basis}`}>{basis}</span>
            </li>
          ))}
          <li>{BASES}</li>
        </ul>,
      )}
    </>
  );
}
