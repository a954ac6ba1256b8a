import type { JSX } from "preact";
import { trialsOf } from "../engine/answer.js";
import type { Link } from "../scenario/link.js";
import { settingParsers } from "../scenario/settings.js";
import { toggle } from "../systems/parameters.js";
import { capitalised } from "../words.js";
import { Control } from "./control.js";
import { Fold } from "./fold.js";
import { scenarioOf } from "./situation.js";
import type { Change } from "./use-link.js";
import { useMistake } from "./use-mistake.js";

const ALWAYS = toggle({
  label: "Always simulate",
  help: "even where the exact odds are quick",
  default: false,
  primary: true,
});

/** The engine, trials and seed. With the same three, the command gives the same numbers. */
export function DiceSettings({ link, change }: { link: Link; change: Change }): JSX.Element {
  const [attempt, mistake] = useMistake();
  const { engine, seed = 1 } = link.settings;
  const settle = (settings: Link["settings"]): void =>
    change((now) => ({ ...now, settings: { ...now.settings, ...settings } }));
  const field = (name: "trials" | "seed", value: number): JSX.Element => (
    <div class="control">
      <label for={name}>{capitalised(name)}</label>
      <input
        id={name}
        key={value}
        type="text"
        defaultValue={value}
        onChange={({ currentTarget }) =>
          attempt(() => settle({ [name]: settingParsers[name](currentTarget.value) }))
        }
      />
    </div>
  );
  return (
    <Fold heading="Simulation">
      <Control
        id="always"
        parameter={ALWAYS}
        value={engine === "simulate"}
        onValue={(on) => settle({ engine: on ? "simulate" : undefined })}
      />
      {field("trials", trialsOf(scenarioOf(link)))}
      {field("seed", seed)}
      {mistake}
    </Fold>
  );
}
