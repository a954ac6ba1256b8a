import { useEffect, useState } from "preact/hooks";
import { type Link, readLink, writeLink } from "../scenario/link.js";
import { builtInSystems } from "../systems/index.js";

export type Change = (change: (link: Link) => Link) => void;

function readLocation(): ReturnType<typeof readLink> {
  return readLink(location.hash, builtInSystems);
}

let pending: ReturnType<typeof setTimeout> | undefined;

function record(link: Link): void {
  clearTimeout(pending);
  try {
    history.replaceState(null, "", `#${writeLink(link)}`);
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
      record(next);
      return { link: next, problems: [] };
    });
  return { ...state, change };
}
