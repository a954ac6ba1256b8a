import type { ComponentChildren, JSX } from "preact";
import { BASES } from "../render/rules.js";
import type { Link } from "../scenario/link.js";
import type { Params } from "../systems/parameters.js";
import { decidedIn } from "./company.js";
import { Control } from "./control.js";
import { Fold } from "./fold.js";
import { fundingMoves } from "./moves.js";
import { Roster } from "./roster.js";
import type { ReadSituation } from "./situation.js";

interface FormProps {
  link: Link;
  standing: ReadSituation;
  onValues(values: Params, discards?: boolean): void;
}

function Controls({
  names,
  link,
  standing,
  funding,
  onValues,
}: FormProps & { names: string[]; funding: Map<string, string> }): JSX.Element {
  const { params, illegal, idle, context } = standing;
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
            implied={parameter.implied?.(context)}
            given={name in link.set}
            illegal={reason}
            idle={idle.get(name)}
            funding={funding.get(name)}
            onValue={(value, discards) => onValues({ [name]: value }, discards)}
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
  const decided = decidedIn(link);
  const inForce = Object.keys(parameters).filter(
    (name) =>
      name in standing.params &&
      !decided.includes(name) &&
      (!parameters[name].ofParty || name in link.set),
  );
  const isFirst = (name: string): boolean =>
    parameters[parameters[name].replaces?.[0] ?? name].primary === true;
  const rest = inForce.filter((name) => !isFirst(name));
  const funding = new Map(
    fundingMoves(link.system, link.set).map(({ values, label }) => [Object.keys(values)[0], label]),
  );
  const paying = [...funding.keys()];
  const wanted = (name: string): boolean =>
    name === standing.illegal?.parameter ||
    (parameters[name].kind === "roster" && standing.params[name] !== null) ||
    (funding.has(name) && !paying.some(isFirst));
  const folded = (heading: string, names: string[], after?: ComponentChildren): ComponentChildren =>
    names.length > 0 && (
      <Fold
        heading={heading}
        changed={names.filter((name) => name in link.set).length}
        needed={names.some(wanted)}
      >
        <Controls {...props} funding={funding} names={names} />
        {after}
      </Fold>
    );
  return (
    <>
      <Controls {...props} funding={funding} names={inForce.filter(isFirst)} />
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
