import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Fault } from "../../../workers/calculator/messages.js";
import { builtInSystems } from "../../language/built-in.js";
import { sourceOf } from "../../language/source.js";
import { rollsIn } from "../../language/syntax/rolls.js";
import { type Link, writeLink } from "../../scenario/link.js";
import { uncompiled } from "../../scenario/link-rules.js";
import { systemName } from "../../scenario/names.js";
import { Download } from "../controls/download.js";
import { Fold } from "../controls/fold.js";
import { OpenFile, readScenario } from "../controls/open-file.js";
import { ShelfList } from "../controls/shelf-list.js";
import { typingGroup } from "../controls/use-typing.js";
import { parseLink } from "../state/outlines.js";
import { type Navigation, tab } from "../state/use-navigation.js";
import { Editor } from "./editor.js";
import { ROLLS, RULE_FILES, UNNAMED } from "./examples.js";
import { MissingBase } from "./missing-base.js";
import { Primer } from "./primer.js";

/** A link with other rules. Its situation goes with the old ones, and what is pinned stays. */
function withOtherRules(now: Link, name: string, text: string): Link {
  const { pin, pinRules, settings } = now;
  const pinned = { pin, pinRules, unread: now.unread?.filter(([key]) => key.startsWith("pin.")) };
  const link = { system: uncompiled(name), text, set: {}, view: {}, settings, ...pinned };
  return parseLink(writeLink(link)).link;
}

function StartFrom({ onPick }: { onPick(text: string): void }): JSX.Element {
  const groups = Object.entries({ Rolls: ROLLS, "Rule files": RULE_FILES });
  const all = groups.flatMap(([, items]) => items);
  return (
    <select
      aria-label="Start from"
      onChange={({ currentTarget }) => {
        const [, text] = all[currentTarget.selectedIndex - 1];
        currentTarget.selectedIndex = 0;
        onPick(text);
      }}
    >
      <option>Start from an example…</option>
      {groups.map(([heading, items]) => (
        <optgroup key={heading} label={heading}>
          {items.map(([label], index) => (
            <option key={index}>{label}</option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

/** The text of a link's own rules. Someone else's rule file starts folded away, so that the page is just its calculator. */
export function RulesCard(props: Navigation & { fault?: Fault }): JSX.Element {
  const { link, fault, shelf, ids, change, open, refresh, undo, redo } = props;
  const { system, text = "" } = link;
  const drafts = shelf.all("draft");
  const isRoll = rollsIn(text) !== undefined;
  const [shown, setShown] = useState(isRoll || ids.typed === true || tab.get("writing") === text);
  useLayoutEffect(() => {
    if (fault || isRoll) setShown(true);
  }, [fault, isRoll]);
  useLayoutEffect(() => {
    tab.set("writing", shown ? text : "");
    document.body.classList.toggle("writing", shown);
    return () => document.body.classList.remove("writing");
  }, [shown, text]);
  const take = (name: string, rules: string, draft?: string): void =>
    open(withOtherRules(link, name, rules), { draft, typed: false });
  const openFile = async (content: string, file: string): Promise<void> => {
    if (/\.(ya?ml|json)$/i.test(file)) return open(...(await readScenario(content, file)));
    const name = systemName(file.replace(/\.txt$/i, "").slice(-64), builtInSystems);
    take(name, sourceOf(content, file).text);
  };
  return (
    <details
      class="card fold rules"
      open={shown}
      onToggle={({ currentTarget }) => setShown(currentTarget.open)}
    >
      <summary id="rules-card">The rules</summary>
      {shown && (
        <>
          <Editor
            text={text}
            fault={fault}
            undo={undo}
            redo={redo}
            onText={(typed, apart) =>
              change((now) => ({ ...now, text: typed }), typingGroup("rules", apart))
            }
          />
          {fault && (
            <MissingBase
              text={text}
              drafts={drafts.filter(({ id }) => id !== ids.draft)}
              onText={(whole) => change((now) => ({ ...now, text: whole }))}
            />
          )}
          <div class="buttons">
            <StartFrom onPick={(example) => take(UNNAMED, example)} />
            <OpenFile label="Open rules" onText={openFile} />
            <Download
              label="Save rules"
              name={`${system.name}.rules`}
              type="application/octet-stream"
              busy={false}
              text={() => text}
            />
          </div>
          <Fold heading={`Your drafts (${drafts.length})`}>
            <p class="small">
              Each is kept on this device until you remove it. If you open one and change it, the
              changes go to a copy.
            </p>
            <ShelfList
              shelf={shelf}
              items={drafts}
              onChanged={refresh}
              shown={ids.draft}
              onOpen={(item) => item.id === ids.draft || take(item.system, item.text, item.id)}
            />
          </Fold>
          <Primer />
        </>
      )}
    </details>
  );
}
