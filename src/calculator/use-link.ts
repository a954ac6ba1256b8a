import { useEffect, useRef, useState } from "preact/hooks";
import { type Link, type LinkReading, readLink, writeMarkedLink } from "../scenario/link.js";
import type { System } from "../systems/definition.js";
import { builtInSystems } from "../systems/index.js";
import { keep, lastSystem, linkOf, startingLink, takeBack, valuesToShare } from "./memory.js";

/**
 * Changes the link. Changes in a row that have the same `run`, such as the steps of a held button,
 * are undone together. One with no `run` discards something, so Back undoes it too.
 */
export type Change = (edit: (link: Link) => Link, run?: string) => void;

export interface Navigation extends LinkReading {
  change: Change;
  pick(system: System): void;
  open(link: Link): void;
  startOver(): void;
  undo(): void;
}

let pending: ReturnType<typeof setTimeout> | undefined;

function record(link: Link, fresh = false): void {
  clearTimeout(pending);
  try {
    history[fresh ? "pushState" : "replaceState"](null, "", `#${writeMarkedLink(link)}`);
  } catch {
    // Safari refuses more than a hundred changes in half a minute.
    pending = setTimeout(() => record(link, fresh), 1000);
  }
}

/** What the address holds, or with no fragment what the page was written with, or else what was last on show. A damaged link stays in the address, to be mended. */
function arrive(): LinkReading {
  clearTimeout(pending);
  const start = document.querySelector<HTMLElement>("#app")?.dataset.start;
  const reading = location.hash
    ? readLink(location.hash, builtInSystems)
    : { link: start ? startingLink(start) : linkOf(lastSystem()), problems: [] };
  const { link, problems } = reading;
  const blank = Object.keys(link.set).length === 0;
  keep(link, blank ? {} : valuesToShare(linkOf(link.system), link));
  if (problems.length === 0) record(link);
  return reading;
}

/** The page's whole state, kept in the URL's fragment. `problems` are those of the link as it was opened. */
export function useLink(): Navigation {
  const [state, setState] = useState(arrive);
  const latest = useRef<{ link: Link; run?: string }>({ link: state.link });
  useEffect(() => {
    const follow = (): void => {
      const reading = arrive();
      latest.current = { link: reading.link };
      setState(reading);
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const show = (link: Link, fresh: boolean, run?: string): void => {
    latest.current = { link, run };
    record(link, fresh);
    setState({ link, problems: [] });
  };
  const open = (link: Link): void => {
    keep(link, {});
    show(link, true);
  };
  return {
    ...state,
    change(edit, run) {
      const before = latest.current;
      const link = edit(before.link);
      if (writeMarkedLink(link) === writeMarkedLink(before.link)) return;
      keep(link, valuesToShare(before.link, link), run !== undefined && run === before.run);
      show(link, run === undefined, run);
    },
    open,
    pick: (system) => open(linkOf(system)),
    startOver: () => open({ ...latest.current.link, set: {} }),
    undo: () => show(takeBack(latest.current.link.system), true),
  };
}
