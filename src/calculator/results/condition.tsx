import type { JSX } from "preact";
import { isChance } from "../../analysis/figures/quantities.js";
import { quantitiesOf } from "../../scenario/glossary.js";
import type { Link } from "../../scenario/link/index.js";
import { Select } from "../controls/select.js";
import type { ChangeLink } from "../state/use-navigation.js";

/** Narrows the odds to the trials that have one outcome or event. */
export function ConditionPicker({
  link,
  change,
}: {
  link: Link;
  change: ChangeLink;
}): JSX.Element | null {
  const { when = "" } = link.view;
  const chances = quantitiesOf(link.system).filter(isChance);
  if (chances.length === 0 && !when) return null;
  const options = chances.map(({ name, label }) => [name, `When ${label}`]);
  return (
    <div class="selects">
      <Select
        label="Count"
        value={when}
        options={[["", "All trials"], ...options]}
        onPick={(name) =>
          change((now) => ({ ...now, view: { ...now.view, when: name || undefined } }), "view")
        }
      />
    </div>
  );
}

/**
 * If the link has a condition, says that a card's figures are under it, or with `ignored` that they
 * are not.
 */
export function ConditionNote({
  link,
  ignored,
}: {
  link: Link;
  ignored?: boolean;
}): JSX.Element | null {
  const { label } = quantitiesOf(link.system).find(({ name }) => name === link.view.when) ?? {};
  if (!label) return null;
  return (
    <p class="small">
      {ignored ? `This counts all trials, with or without ${label}.` : `Conditional on ${label}.`}
    </p>
  );
}
