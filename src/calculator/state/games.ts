// The built-in games as the page knows them: their descriptions and their rule texts. They cannot be
// played here, as the compiler is only in the workers.
import { games } from "../../games/index.js";
import { described, fileOfGame, textOfGame } from "../../language/systems/game/text.js";
import type { Link } from "../../scenario/link/index.js";
import { underGame } from "../../scenario/link/read.js";
import { uncompiled, withText } from "../../scenario/link/rules.js";
import type { NamedRule, System } from "../../systems/definition.js";
import type { Game } from "../../systems/game.js";
import { trusted } from "../../systems/trust.js";

function systemOf(game: Game): System {
  const system = { ...uncompiled(game.name), ...game, derive: undefined } as System;
  let namedRules: Record<string, NamedRule> | undefined;
  // A text is parsed only once its game is shown.
  const get = (): typeof namedRules => {
    namedRules ??= described(fileOfGame(game).defines);
    return namedRules;
  };
  return trusted(Object.defineProperty(system, "namedRules", { get }));
}

export const GAMES: readonly System[] = games.map(systemOf);

/** The game whose page a link is on, whether or not its rules have been edited. Own rules have none. */
export function gameOf({ system }: Pick<Link, "system">): System | undefined {
  return GAMES.find(({ name }) => name === system.name);
}

/** A game's rules as they are written, in a file that extends the game. */
export function writtenText(name: string): string | undefined {
  const game = games.find((each) => each.name === name);
  return game && textOfGame(game);
}

/** Whether the first thing that a rule file extends is this game. */
export function extendsGame(text: string, { name }: System): boolean {
  return /^extends\s+["“]?([^\s#"”]+)/im.exec(text)?.[1].toLowerCase() === name;
}

/**
 * A link on a game's page, with the rules put back as written. Whatever only the edited rules
 * declared is dropped.
 */
export function asWritten(link: Link): Link {
  const game = gameOf(link);
  return game && link.text !== undefined ? underGame(withText(link, undefined), game) : link;
}
