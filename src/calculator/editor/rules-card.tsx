// The card that holds the editor. On the page for own rules it has any text. On a game's page it has
// that game's rules, and an edit there keeps the situation and the party.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Fault } from "../../../workers/calculator/messages.js";
import { sourceOf } from "../../language/source.js";
import { rollsIn } from "../../language/syntax/rolls.js";
import { type Link, writeLink } from "../../scenario/link/index.js";
import { uncompiled, withText } from "../../scenario/link/rules.js";
import { systemName } from "../../scenario/parse/names.js";
import { Download } from "../controls/download.js";
import { Fold } from "../controls/fold.js";
import { OpenFile, readScenario } from "../controls/open-file.js";
import { ShelfList } from "../controls/shelf-list.js";
import { typingGroup } from "../controls/use-typing.js";
import { asWritten, extendsGame, GAMES, gameOf, writtenText } from "../state/games.js";
import { parseLink } from "../state/outlines.js";
import { type Navigation, tab } from "../state/use-navigation.js";
import { Editor } from "./editor.js";
import { type Example, ROLLS, RULE_FILES, UNNAMED } from "./examples.js";
import { MissingBase } from "./missing-base.js";
import { Primer } from "./primer.js";

type CardProps = Navigation & { fault?: Fault };

/**
 * A link with other rules. Rules that extend the game on show stay on its page, with the values
 * that the game itself has parameters for. Any others open on the page for own rules, and keep only
 * the settings, and the pin if it was made there.
 */
function withOtherRules(now: Link, name: string, text: string): Link {
  const game = gameOf(now);
  if (game && extendsGame(text, game)) {
    const plain = asWritten(now);
    if (text === writtenText(game.name)) return plain;
    return parseLink(writeLink(withText(plain, text))).link;
  }
  const { pin, pinRules, settings } = now;
  const unread = now.unread?.filter(([key]) => key.startsWith("pin."));
  const system = uncompiled(systemName(name, GAMES));
  const link = {
    system,
    text,
    set: {},
    view: {},
    settings,
    ...(!game && { pin, pinRules, unread }),
  };
  return parseLink(writeLink(link)).link;
}

function StartFrom(props: {
  groups: Record<string, Example[]>;
  onPick(text: string): void;
}): JSX.Element | null {
  const all = Object.values(props.groups).flat();
  if (all.length === 0) return null;
  return (
    <select
      aria-label="Start from"
      onChange={({ currentTarget }) => {
        const [, text] = all[currentTarget.selectedIndex - 1];
        currentTarget.selectedIndex = 0;
        props.onPick(text);
      }}
    >
      <option>Start from an example…</option>
      {Object.entries(props.groups).map(([heading, items]) => (
        <optgroup key={heading} label={heading}>
          {items.map(([label], index) => (
            <option key={index}>{label}</option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

/** All that the card has once it is unfolded. */
function Unfolded(props: CardProps & { text: string }): JSX.Element {
  const { link, text, fault, shelf, ids, change, open, refresh, undo, redo } = props;
  const game = gameOf(link);
  const edited = link.text !== undefined;
  const allDrafts = shelf.all("draft");
  const drafts = allDrafts.filter(
    (draft) => !game || draft.id === ids.draft || extendsGame(draft.text, game),
  );
  const examples: Record<string, Example[]> = game
    ? { "House rules": RULE_FILES.filter(([, example]) => extendsGame(example, game)) }
    : { Rolls: ROLLS, "Rule files": RULE_FILES };
  const openRules = (name: string, rules: string, draft?: string): void =>
    open(withOtherRules(link, name, rules), { draft, typed: false });
  const openFile = async (content: string, file: string): Promise<void> => {
    if (/\.(ya?ml|json)$/i.test(file)) return open(...(await readScenario(content, file)));
    openRules(file.replace(/\.txt$/i, "").slice(-64), sourceOf(content, file).text);
  };
  return (
    <>
      {game && (
        <div class="heading">
          <p class="small">
            {edited
              ? "The odds follow your changes."
              : "The odds are worked out from this text. Change any of it."}
          </p>
          {edited && (
            <button type="button" class="plain" onClick={() => change(asWritten)}>
              Put back as written
            </button>
          )}
        </div>
      )}
      <Editor
        text={text}
        fault={fault}
        undo={undo}
        redo={redo}
        onText={(typed, startsStep) =>
          change((now) => withText(now, typed), typingGroup("rules", startsStep))
        }
      />
      {fault && (
        <MissingBase
          text={text}
          drafts={allDrafts.filter(({ id }) => id !== ids.draft)}
          onText={(whole) => change((now) => withText(now, whole))}
        />
      )}
      <div class="buttons">
        <StartFrom groups={examples} onPick={(example) => openRules(UNNAMED, example)} />
        <OpenFile label="Open rules" onText={openFile} />
        <Download
          label="Save rules"
          name={`${link.system.name}.rules`}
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
          onOpen={(item) => item.id === ids.draft || openRules(item.system, item.text, item.id)}
        />
      </Fold>
      <Primer />
    </>
  );
}

/** It starts folded unless the text is a roll or is being written here, so a GM sees just a calculator. */
export function RulesCard(props: CardProps): JSX.Element {
  const { link, ids } = props;
  const written = writtenText(link.system.name);
  const text = link.text ?? written ?? "";
  const fault = link.text === undefined ? undefined : props.fault;
  const isRoll = written === undefined && rollsIn(text) !== undefined;
  // The tab remembers the text that it had unfolded, so that a reload does not fold it.
  const [unfolded, setUnfolded] = useState(
    isRoll || ids.typed === true || tab.get("writing") === text,
  );
  useLayoutEffect(() => {
    if (fault || isRoll) setUnfolded(true);
  }, [fault, isRoll]);
  useLayoutEffect(() => {
    tab.set("writing", unfolded ? text : "");
    document.body.classList.toggle("writing", unfolded);
    return () => document.body.classList.remove("writing");
  }, [unfolded, text]);
  return (
    <details
      class="card fold rules"
      open={unfolded}
      onToggle={({ currentTarget }) => setUnfolded(currentTarget.open)}
    >
      <summary id="rules-card">
        <span>The rules</span> {written && text !== written && <span class="count">changed</span>}
      </summary>
      {unfolded && <Unfolded {...props} text={text} fault={fault} />}
    </details>
  );
}
