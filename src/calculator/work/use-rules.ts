import { useEffect, useState } from "preact/hooks";
import type { Fault, RulesCheck } from "../../../workers/calculator/messages.js";
import { writeLink } from "../../scenario/link/index.js";
import { hasUserRules, isCompiled } from "../../scenario/link/rules.js";
import { rememberOutline } from "../state/outlines.js";
import type { Navigation } from "../state/use-navigation.js";
import { askOnce, sentRules, watchWorkers } from "./client.js";
import { useWork } from "./use-work.js";

/**
 * Milliseconds after the last key until a text is compiled, and from then until its mistakes are
 * shown. The second wait keeps a half-typed word from being marked.
 */
const TO_COMPILE = 120;
const TO_COMPLAIN = 500;
/** Work that takes longer than this can be stopped. */
const TO_OFFER_STOP = 1000;

/** Whether the rules on show can be run, and the means to stop them. */
export interface RulesState {
  pause?: "checking" | "halted";
  faults: Fault[];
  /** `stop` is there while work is taking long, and `goOn` once it has been stopped. */
  stop?(): void;
  goOn?(): void;
  /** Stops the work on this link, whether or not it has been long. */
  halt(): void;
}

function useRunningLong(): boolean {
  const [long, setLong] = useState(false);
  useEffect(() => {
    let timer: number | undefined;
    return watchWorkers((running) => {
      if (running) timer ??= window.setTimeout(() => setLong(true), TO_OFFER_STOP);
      else {
        clearTimeout(timer);
        timer = undefined;
        setLong(false);
      }
    });
  }, []);
  return long;
}

/** Has a worker compile a link's rules whenever they change, and holds all other work back until they are sound. */
export function useRules({ link, reread }: Navigation): RulesState {
  const { pinRules } = link;
  const rules = [link, ...(pinRules?.text === undefined ? [] : [pinRules])].map(sentRules);
  const waiting = [link, pinRules].some((each) => each && !isCompiled(each.system));
  const { value, error, finished } = useWork<Fault[]>(
    JSON.stringify(rules),
    async (signal, show) => {
      const all = await askOnce<RulesCheck[]>({ name: "check", rules }, signal);
      for (const [index, { outline }] of all.entries())
        if (outline) rememberOutline(rules[index].system, rules[index].text as string, outline);
      if (all.some(({ outline }) => outline)) reread();
      const [{ faults }] = all;
      if (faults.length > 0 && !waiting) await new Promise((go) => setTimeout(go, TO_COMPLAIN));
      show(faults);
    },
    waiting || !hasUserRules(link) ? 0 : TO_COMPILE,
  );
  const long = useRunningLong();
  const key = writeLink(link);
  const [stoppedAt, setStoppedAt] = useState<string>();
  useEffect(() => setStoppedAt(undefined), [key]);

  const halt = (): void => setStoppedAt(key);
  const faults = !finished ? [] : error ? [{ problem: error }] : (value ?? []);
  if (faults.length > 0) return { pause: "halted", faults, halt };
  if (stoppedAt === key)
    return { pause: "halted", faults, halt, goOn: () => setStoppedAt(undefined) };
  if (!finished) return { pause: "checking", faults, halt };
  return { faults, halt, stop: long ? halt : undefined };
}
