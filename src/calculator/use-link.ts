import { useEffect, useState } from "preact/hooks";
import { type Link, readLink, writeLink } from "../scenario/link.js";
import { builtInSystems } from "../systems/index.js";

export type Change = (change: (link: Link) => Link) => void;

function readLocation(): ReturnType<typeof readLink> {
  return readLink(location.hash, builtInSystems);
}

let pending: ReturnType<typeof setTimeout> | undefined;

function record(link: Link, fresh = false): void {
  clearTimeout(pending);
  try {
    history[fresh ? "pushState" : "replaceState"](null, "", `#${writeLink(link)}`);
  } catch {
    // Safari refuses more than a hundred changes in half a minute.
    pending = setTimeout(() => record(link), 1000);
  }
}

/** The page's whole state, kept in the URL's fragment. `problems` are those of the link as it was opened. */
export function useLink(): { link: Link; problems: string[]; change: Change } {
  const [state, setState] = useState(readLocation);
  useEffect(() => {
    const follow = (): void => setState(readLocation());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const change: Change = (edit) =>
    setState(({ link }) => {
      const next = edit(link);
      // Another game, or starting over, would lose the party: the Back button brings it back.
      const cleared = Object.keys(link.set).length > 1 && Object.keys(next.set).length === 0;
      record(next, cleared || next.system !== link.system);
      return { link: next, problems: [] };
    });
  return { ...state, change };
}
