import type { JSX } from "preact";
import { InputError } from "../../errors.js";
import type { Link } from "../../scenario/link/index.js";
import { settingParsers } from "../../scenario/parse/settings.js";
import { trialsOf } from "../../settings.js";
import { toggle } from "../../systems/parameters.js";
import { capitalised, quoted } from "../../words.js";
import { Control } from "../controls/control.js";
import { Fold } from "../controls/fold.js";
import { plainNumber } from "../controls/keypad.js";
import { useTyping } from "../controls/use-typing.js";
import type { ChangeLink } from "../state/use-navigation.js";

const ALWAYS = toggle({
  label: "Always simulate",
  help: "even where the exact odds are quick",
  default: false,
  primary: true,
});

function Setting({
  name,
  value,
  onSettings,
}: {
  name: "trials" | "seed";
  value: number;
  onSettings(settings: Link["settings"]): void;
}): JSX.Element {
  const typing = useTyping(capitalised(name), String(value), (typed) => {
    const text = plainNumber(typed, true);
    if (text === "") return;
    // The parser would take "1-5" for a range that is spelled wrongly.
    if (!/^[+-]?[\d. ]+(e\d+|[kmbg])?$/.test(text))
      throw new InputError(`${quoted(typed.trim())} is not a number`);
    onSettings({ [name]: settingParsers[name](text) });
  });
  return (
    <div class="control">
      <label for={name}>{capitalised(name)}</label>
      <div class={typing.pending ? "stepper pending" : "stepper"}>
        <input {...typing.input} id={name} type="text" enterKeyHint="done" autoComplete="off" />
      </div>
      {typing.errorMessage}
    </div>
  );
}

/** The engine, trials and seed. With the same three, the command gives the same numbers. */
export function DiceSettings({ link, change }: { link: Link; change: ChangeLink }): JSX.Element {
  const { engine, seed = 1 } = link.settings;
  const onSettings = (settings: Link["settings"]): void =>
    change(
      (now) => ({ ...now, settings: { ...now.settings, ...settings } }),
      Object.keys(settings).join(),
    );
  return (
    <Fold
      heading="Simulation"
      changed={Object.values(link.settings).filter((each) => each !== undefined).length}
    >
      <Control
        id="always"
        parameter={ALWAYS}
        value={engine === "simulate"}
        onValue={(on) => onSettings({ engine: on ? "simulate" : undefined })}
      />
      <Setting name="trials" value={trialsOf(link)} onSettings={onSettings} />
      <Setting name="seed" value={seed} onSettings={onSettings} />
    </Fold>
  );
}
