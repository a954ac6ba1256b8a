import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { BAD_DICE } from "../analysis/interactive/dice-check.js";
import { messageOf } from "../errors.js";
import { version } from "../version.js";
import { capitalised } from "../words.js";
import { Calculator } from "./calculator.js";
import { Picker } from "./form/picker.js";
import { pageOf } from "./state/page-state.js";
import { useNavigation } from "./state/use-navigation.js";
import { askOnce } from "./work/client.js";
import { useRules } from "./work/use-rules.js";
import { Pause } from "./work/use-work.js";

/** Of a link's problems, no more than this many are listed. */
const MOST_LISTED = 12;

/** The whole page: the choice of game, any warnings, and the calculator for the link on show. */
export function App(): JSX.Element {
  const navigation = useNavigation();
  const { link, problems, notice, shelf, pick } = navigation;
  const rules = useRules(navigation);
  const [failure, forget] = useErrorBoundary((error) => reportError(error));
  useEffect(forget, [link]);
  const [fair, setFair] = useState(true);
  useEffect(() => void askOnce<boolean>({ name: "dice" }).then(setFair, () => {}), []);
  const title = link.text !== undefined && link.system.title;
  useEffect(() => {
    document.title = title ? `${title} · Ritual odds` : "Ritual odds";
  }, [title]);
  return (
    <>
      <header>
        <h1>Ritual odds</h1>
        <Picker link={link} pick={pick} />
        {!fair && (
          <p class="card damaged" role="alert">
            {capitalised(BAD_DICE)}.
          </p>
        )}
        {!shelf.lasts && (
          <p class="card damaged" role="alert">
            This browser is not keeping your parties and drafts: its storage is full or switched
            off. Use Save party or Save rules before you leave.
          </p>
        )}
        {notice && (
          <p class="card damaged" role="alert">
            {notice}
          </p>
        )}
        {problems.length > 0 && (
          <div class="card damaged" role="alert">
            <b>Part of this link could not be read. Check the situation below.</b>
            <ul>
              {problems.slice(0, MOST_LISTED).map((problem, index) => (
                <li key={index}>{problem}</li>
              ))}
              {problems.length > MOST_LISTED && <li>And {problems.length - MOST_LISTED} more.</li>}
            </ul>
          </div>
        )}
      </header>
      <Pause.Provider value={rules.pause}>
        {failure ? (
          <p class="card damaged" role="alert">
            This could not be shown, through a fault in the calculator: {messageOf(failure)}.{" "}
            <button type="button" onClick={navigation.undo}>
              Undo
            </button>
          </p>
        ) : (
          <Calculator key={pageOf(link)} navigation={navigation} rules={rules} fair={fair} />
        )}
      </Pause.Provider>
      <footer class="small">
        ritual-odds {version}, an unofficial aid. It works offline, and sends nothing anywhere.
      </footer>
    </>
  );
}
