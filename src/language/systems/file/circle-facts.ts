// A fact is normally inlined wherever a line uses it. That would be wrong for one such as `count(helpers)`,
// as a fact is about the circle at the start, and helpers may have left since. So each fact that mentions the
// circle is compiled by itself, and the procedure reads it as an input.
import { CIRCLE_WORDS, circles, namesWith } from "../../compile/front-end/circle.js";
import type { Input, Names, Rule } from "../../compile/front-end/scope.js";
import { compile } from "../../compile/index.js";
import type { Budget, Type } from "../../compile/program.js";
import { fail } from "../../source.js";
import { type Define, everyStatement, formulasIn, subformulasOf } from "../../syntax/tree.js";

/** The names that a file's procedure sees, given those that its facts do. */
export function withCircleFacts(names: Names, facts: Define[], budget: Budget): Names {
  if (!circles.has(names)) return names;
  const known = new Map<Rule, boolean>();
  const seesCircle = (rule: Rule): boolean => {
    if (known.has(rule)) return known.get(rule) as boolean;
    known.set(rule, false);
    const { body, sees } = rule;
    const formulas = Array.isArray(body) ? everyStatement(body).flatMap(formulasIn) : [body];
    const found = formulas.flatMap(subformulasOf).some((part) => {
      if (part.kind !== "name" && part.kind !== "call") return false;
      const other = sees?.get(part.name) ?? names.get(part.name);
      return CIRCLE_WORDS.includes(part.name) || (!!other && "body" in other && seesCircle(other));
    });
    known.set(rule, found);
    return found;
  };
  const inputs = new Map<string, Input>();
  for (const { name, at } of facts.filter(seesCircle)) {
    let type = "number" as Type;
    const { machine } = compile(
      names,
      at,
      (compiler) => {
        const typed = compiler.value({ kind: "name", name, at });
        type = typed.type;
        if (type === "roll")
          fail(at, "a fact about the circle cannot hold dice. For their total, add + 0");
        return [typed.term];
      },
      budget,
    );
    const read: Input["read"] = (p) => machine.values(p)[0];
    inputs.set(name, { type: type as Input["type"], what: "a fact", read });
  }
  return namesWith(names, inputs);
}
