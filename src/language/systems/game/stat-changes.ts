// Some games roll with a parameter, such as `skill`, and never look at the stat of the same name. A file
// that changed the leader's stat would then change no odds, so it is refused unless it uses the stat itself.
import type { Game } from "../../../systems/game.js";
import { fail } from "../../source.js";
import {
  everyStatement,
  type Formula,
  formulasIn,
  type RuleFile,
  type Statement,
  statementsOf,
  subformulasOf,
} from "../../syntax/tree.js";
import { formulasOf } from "../file/slips.js";

export function handsOver(statement: Statement): boolean {
  return statement.kind === "set" && statement.target.name === "leader";
}

/** Whether some files can change who is in the circle, or anyone's stats. */
export function changesCircle(files: RuleFile[]): boolean {
  return statementsOf(files).some(
    (each) => each.kind === "change" || each.kind === "remove" || handsOver(each),
  );
}

/** The stats whose values some files put to use. To test a stat, or to change it, is not to use it. */
function statsUsedIn(files: RuleFile[]): string[] {
  const uses = statementsOf(files).filter(({ kind }) => ["do", "try", "set"].includes(kind));
  return [...uses.flatMap(formulasIn), ...files.flatMap(({ defines }) => formulasOf({ defines }))]
    .flatMap(subformulasOf)
    .flatMap((part) => (part.kind === "stat" ? part.stat.name : []));
}

/** The statements that change a stat of someone who is a helper, as a loop or a choice picked them from the helpers. */
function changesToHelpers(statements: Statement[]): Statement[] {
  const is = (formula: Formula | undefined, name: string): boolean =>
    formula?.kind === "name" && formula.name === name;
  const changesTo = (name: string, among: Statement[]): Statement[] =>
    among.filter((each) => each.kind === "change" && is(each.person, name));
  return statements.flatMap((each) => {
    if (each.kind === "for" && is(each.over, "helpers"))
      return changesTo(each.target.name, everyStatement(each.body));
    if (each.kind === "choose" && is(each.options.of[0], "helpers"))
      return changesTo(each.target.name, statements);
    return [];
  });
}

export function checkStatChanges({ name: game, circle }: Game, files: RuleFile[]): void {
  const unread = Object.entries(circle?.stats ?? {}).filter(([, { appliedBy }]) => appliedBy);
  const statements = statementsOf(files);
  const [used, ofHelpers] = [statsUsedIn(files), changesToHelpers(statements)];
  for (const [name, { appliedBy }] of unread) {
    const change = statements.find((each) =>
      each.kind === "change"
        ? each.stat.name === name && !ofHelpers.includes(each)
        : handsOver(each),
    );
    if (change && !used.includes(name))
      fail(
        change.at,
        `${game} goes by the ${name} that the trial starts with, and would not see this. To apply it, add a line: ${appliedBy}`,
      );
  }
}
