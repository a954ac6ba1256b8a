import type { JSX } from "preact";
import type { System } from "../systems/definition.js";
import { builtInSystems } from "../systems/index.js";
import { lastSystem } from "./memory.js";

const GAMES = [...new Set(builtInSystems.map(({ game }) => game ?? ""))];

/** The game, and then which of its questions. */
export function Picker({
  system,
  onPick,
}: {
  system: System;
  onPick(system: System): void;
}): JSX.Element {
  const of = (game?: string): System[] => builtInSystems.filter((each) => each.game === game);
  return (
    <nav class="picker" aria-label="Game and question">
      <div class="games">
        {GAMES.map((game) => (
          <button
            key={game}
            type="button"
            aria-pressed={game === system.game}
            onClick={() => game === system.game || onPick(lastSystem(game))}
          >
            {game.split(/[: ]/)[0]}
          </button>
        ))}
      </div>
      <select
        id="system"
        aria-label="Question"
        value={system.name}
        onChange={({ currentTarget }) => onPick(of(system.game)[currentTarget.selectedIndex])}
      >
        {of(system.game).map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </nav>
  );
}
