import type { JSX } from "preact";
import { GAMES, gameOf } from "../state/games.js";
import { OWN_RULES } from "../state/page-state.js";
import type { Navigation } from "../state/use-navigation.js";

const NAMES = [...new Set(GAMES.map(({ game }) => game ?? "")), OWN_RULES];

/**
 * A button for each game, and a menu of the chosen game's systems. Own rules show their title in
 * place of the menu.
 */
export function Picker({ link, pick }: Pick<Navigation, "link" | "pick">): JSX.Element {
  const { system } = link;
  const present = gameOf(link)?.game ?? OWN_RULES;
  const questions = GAMES.filter(({ game }) => game === present);
  return (
    <nav class="picker" aria-label="Game and question">
      <div class="games">
        {NAMES.map((game) => (
          <button
            key={game}
            type="button"
            aria-pressed={game === present}
            onClick={() => game === present || pick({ game })}
          >
            {game === OWN_RULES ? game : game.split(/[: ]/)[0]}
          </button>
        ))}
      </div>
      {present === OWN_RULES ? (
        <p class="title">
          <bdi>{system.title}</bdi>
        </p>
      ) : (
        <select
          id="system"
          aria-label="Question"
          value={system.name}
          onChange={({ currentTarget }) => pick({ page: currentTarget.value })}
        >
          {questions.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
      )}
    </nav>
  );
}
